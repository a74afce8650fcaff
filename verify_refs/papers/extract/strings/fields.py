"""A reference string in tagged parts, with rules for the few things that rules do better than the tagger."""

import re

from msgspec.structs import replace

from verify_refs.papers.extract import patterns
from verify_refs.papers.extract.strings.crf import Span, spans_of
from verify_refs.papers.extract.strings.features import lexicon
from verify_refs.papers.names import PARTICLES
from verify_refs.text.normalise import fold

# Quotes mark a title more surely than the tagger can. It is shown this in the title's place, and tags the rest.
_ANY_TITLE = "Effects of temperature on the growth of plants"
_TITLE_IN_QUOTES = tuple(
    re.compile(
        rf"(?:^|(?<=[.,:)\d] )){opening}(\S.{{3,400}}?)(?:[.,]{closing}|{closing}[.,]|(?<=[?!]){closing})(?= |$)"
    )
    for opening, closing in (('[“"]', '[”"]'), ("„", "[“”]"), ("« ?", " ?»"), ("[‘']", "[’']"))
)
_SHORT_NAME = re.compile(r", (?:[A-Z]\.[ -]?){1,4} ([^\s,]*[^\s,.]:)$")
_NOT_NAMES = re.compile(rf'\b(?!(?:others|{PARTICLES})\b)[a-z]{{4,}}\b|[“"]|[a-z]{{3}}\. .*: $')
_SUBTITLE = re.compile(
    r" (?!(?i:in|paper|presented|to|arxiv|by|published|dans)\b)[^.,(:\d]{0,200}? [a-z]{4}[^.,(\d]{0,200}[.?] [A-Z]"
)
# The middle of a list of hundreds of authors.
_CROWD = re.compile(r"(?:[^,;:]{1,50}[,;] ){6}((?:(?:[^,;:]{1,50}[,;] ){2}){10,})(?:[^,;:]{1,50}[,;] ){12}")
_REST_OF_A_TITLE = re.compile(r"[^.?!\d]{0,200}?\b([^\W\d]{4,})\)?\.(?= [A-Z][^\d]{3})")
_NO_TITLE = re.compile(r"(?i)available|retrieved|accessed|url\b|doi\b|arxiv|isbn|pmid")


class Fields:
    """The text of each label's spans."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.spans = _tagged(text)
        self._mend_short_name()
        self._mend_middle_initial()
        self._mend_title_end()
        self._mend_missing_title()
        self._mend_missing_journal()

    def _mend_short_name(self) -> None:
        """Moves a title's first word out of the authors.

        In "Dai, Y. Apparate: Rethinking exits", the method's name looks like one more author.
        """
        if [span.label for span in self.spans[:2]] == ["author", "title"]:
            names, title = self.spans[:2]
            if (name := _SHORT_NAME.search(self.text, 0, names.end)) and re.match(r"[^.,]+, [A-Z]\.", self.text):
                self.spans[:2] = replace(names, end=name.start(1) - 1), replace(title, start=name.start(1))

    def _mend_middle_initial(self) -> None:
        """Moves a surname out of the title.

        In "Thomas M. Cover. Elements of Information Theory", the surname looks like a title.
        """
        if len(self.spans) > 2 and self.spans[1].label == "title" and self.spans[2].label in ("journal", "container"):
            names, surname, title = self.spans[:3]
            if re.fullmatch(r"[A-Z][a-z]+ (?:[A-Z]\. )+[A-Z][a-z]+\.", self.text[: surname.end]) and not self.all(
                "volume"
            ):
                self.spans[:3] = replace(names, end=surname.end), replace(title, label="title")

    def _mend_title_end(self) -> None:
        """Moves the title's end to its full stop.

        A style that opens the title after a full stop or colon also closes it with a full stop.
        """
        place = next((place for place, span in enumerate(self.spans) if span.label == "title"), 0)
        title = self.spans[place] if place else None
        if not title or not re.search(
            r"(?:[a-z]{2}\.|[A-Z]{2}\.|:|\d[a-z]?\)?\.|\d\)) $", self.text[: title.start][-9:]
        ):
            return
        words = self.text[title.start : title.end]
        rest = None if re.search(r"[.?!;”\"’»]$", words) else _REST_OF_A_TITLE.match(self.text, title.end)
        if rest and not patterns.VENUE.search(rest[0]) and not lexicon().get(fold(rest[1]), "t").startswith("v"):
            later = [
                replace(span, start=max(span.start, rest.end() + 1)) for span in self.spans if span.end > rest.end() + 1
            ]
            if any(span.label in ("journal", "container") for span in later):
                self.spans[place:] = [replace(title, end=rest.end()), *later]

    def _mend_missing_journal(self) -> None:
        """Relabels a journal that passed for something else.

        A journal's name of one strange word looks like a publisher or a town, but those have no volume and page.
        """
        labels = " ".join(span.label for span in self.spans)
        if re.search(r"title (?:publisher |place ){1,2}(?:date )?volume (?:date )?pages", labels) and not self.all(
            "journal"
        ):
            place = [span.label for span in self.spans].index("title") + 1
            self.spans[place] = replace(self.spans[place], label="journal")

    def _mend_missing_title(self) -> None:
        """Supplies a title that the tagger missed.

        Only a reference by volume and page goes without a title. In any other, it is the first thing unexplained.
        """
        if self.all("title") or (self.all("journal") and (self.all("volume") or self.all("pages"))):
            return
        for place, span in enumerate(self.spans):
            words = self.text[span.start : span.end]
            if span.label not in ("author", "date") and words[0].isupper() and not _NO_TITLE.match(words):
                if not (span.label in ("journal", "container") and patterns.VENUE.search(words)):
                    sentence = re.split(r"(?<=\w\w)\. | https?:", words)[0]
                    self.spans.insert(place, Span("title", span.start, span.start + len(sentence), sureness=0))
                    self.spans[place + 1] = replace(span, start=span.start + len(sentence) + 1)
                return

    def all(self, label: str) -> list[Span]:
        return [span for span in self.spans if span.label == label]

    def first(self, *labels: str) -> str:
        spans = (span for label in labels for span in self.all(label))
        return next((self.text[span.start : span.end] for span in spans), "")

    def last(self, label: str) -> str:
        return next((self.text[span.start : span.end] for span in reversed(self.all(label))), "")

    def joined(self, *labels: str) -> str:
        return " ".join(self.text[span.start : span.end] for span in self.spans if span.label in labels)


def _tagged(text: str) -> list[Span]:
    if crowd := _CROWD.match(text):
        return _tagged_with("", text, *crowd.span(1))
    quoted = _quoted_title(text)
    if not quoted:
        return spans_of(text)
    start, end = quoted.span()
    spans = _tagged_with(_ANY_TITLE, text, *quoted.span(1))
    before = [replace(span, end=min(span.end, start)) for span in spans if span.start < start]
    after = [replace(span, start=max(span.start, end + 1)) for span in spans if span.end > end + 1]
    # What the tagger took for more of the title is where the work appeared.
    after = [replace(span, label="container") if span.label == "title" else span for span in after]
    return [*(span for span in before if span.label != "title"), Span("title", *quoted.span(1), sureness=1), *after]


def _tagged_with(stand_in: str, text: str, start: int, end: int) -> list[Span]:
    """Returns the spans of a text, found while other words stand in for a part of it."""
    shift = end - start - len(stand_in)

    def restored(place: int) -> int:
        return place + shift if place > start else place

    spans = spans_of(text[:start] + stand_in + text[end:])
    return [replace(span, start=restored(span.start), end=restored(span.end)) for span in spans]


def _quoted_title(text: str) -> re.Match[str] | None:
    """Returns the first words in quotes, if only names and a date come before them, and no subtitle after."""
    quotes = filter(None, (pattern.search(text) for pattern in _TITLE_IN_QUOTES))
    quoted = min(quotes, key=lambda match: match.start(), default=None)
    if not quoted or " " not in quoted[1] or _NOT_NAMES.search(text, 0, quoted.start()):
        return None
    subtitle = _SUBTITLE.match(text, quoted.end())
    return None if subtitle and not patterns.VENUE.search(subtitle[0]) else quoted
