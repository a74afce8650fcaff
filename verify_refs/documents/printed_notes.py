"""What footnotes at the foot of a page have in common, in a PDF and in text that was taken from one."""

import re
from collections.abc import Iterable

from verify_refs.documents.document import Note
from verify_refs.text.spans import Span

_NUMBER = re.compile(r"\d+")
_FINISHED = re.compile(r"[.?!…][”’\")\]]*$|https?://\S+$")
_CUT_CITATION = re.compile(r"(?:\d (?:[A-Z][A-Za-z]{0,6}\. ?){1,3}|\bv\.|\([^()]{0,40}\.)$")


def is_unfinished(note: str) -> bool:
    """Whether a note stops in the middle of a sentence, as one does that runs over to the next page."""
    return bool(_CUT_CITATION.search(note[-60:])) or not _FINISHED.search(note[-200:])


def number_spans(text: str, notes: Iterable[Note]) -> list[Span]:
    """A note's label and its mark, which would pass for the page or the volume of a citation that the note cuts."""
    places = (place for note in notes if note.anchor is not None for place in (note.start, note.anchor))
    return [number.span() for place in places if (number := _NUMBER.match(text, place))]
