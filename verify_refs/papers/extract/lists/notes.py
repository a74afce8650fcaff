"""References in footnotes and endnotes, apart from one another and from the writer's remarks."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from verify_refs.documents import Document
from verify_refs.papers.extract import patterns
from verify_refs.papers.extract.lists import classify
from verify_refs.papers.extract.lists.items import Item, each_work
from verify_refs.papers.extract.prose.quoted_titles import quoted_references

_MARKDOWN_NOTE = re.compile(r"(?m)^\[\^[^\]\s]{1,40}\]:(.*(?:\n(?!\[\^).+|\n+(?: {4}|\t).+)*)")
_BETWEEN = re.compile(
    rf"""(?: (?<![\s.][A-Z]\.)(?<!\s[A-Z])(?P<semicolon>;\s)(?:and\s)?
    | {patterns.SIGNAL}(?:,?\s(?:e\.g\.|for\sexample))?,?\s
    | (?P<sentence>(?<=[\d)]\.)\s(?!Availab|Retriev|Accessed|See\s)(?=[A-Z][a-z]*,?\s[a-z])) )(?=[A-ZÀ-Þ])""",
    re.VERBOSE,
)
_ABOUT_THIS_PAPER = re.compile(r"\b(?:Correspondence|Received|Funding):|\w@\w")


def with_notes(document: Document, body: str, items: Sequence[Item]) -> list[Item]:
    """Returns the items, and those of the notes.

    A note that was taken whole gives way to the references that it holds.
    """
    kept = dict(enumerate(sorted(items, key=lambda item: item.start)))
    starts, ends = [item.start for item in kept.values()], [item.end for item in kept.values()]
    found: list[Item] = []
    for start, end in _spans(document, body):
        overlapping = [
            place for place in range(bisect_left(ends, start + 1), bisect_left(starts, end)) if place in kept
        ]
        if any(kept[place].is_listed for place in overlapping):
            continue
        cited = [item for clause in _clauses(body, start, end) for item in _cited_in(clause, body)]
        if cited and len(cited) >= len(overlapping):
            cited[0].label = kept[overlapping[0]].label if overlapping else None
            found += cited
            for place in overlapping:
                del kept[place]
    return sorted([*kept.values(), *found], key=lambda item: item.start) if found else list(items)


def _spans(document: Document, body: str) -> list[tuple[int, int]]:
    if document.format == "markdown":
        return [note.span(1) for note in _MARKDOWN_NOTE.finditer(body)]
    return [(note.start, note.end) for note in document.notes]


def _clauses(body: str, start: int, end: int) -> Iterator[Item]:
    cuts = [(start, start)]
    for mark in _BETWEEN.finditer(body, start, end):
        # Semicolons also stand between authors, and full stops before titles.
        before = " ".join(body[max(cuts[-1][1], mark.start() - 600) : mark.start()].split())
        if not mark.lastgroup or (patterns.YEAR.search(before) and (mark["semicolon"] or patterns.is_located(before))):
            cuts.append(mark.span())
    for (_, first), (last, _) in pairwise([*cuts, (end, end)]):
        text = body[first:last]
        if lines := [line.strip() for line in text.split("\n") if line.strip()]:
            yield Item(last - len(text.lstrip()), first + len(text.rstrip()), lines, is_listed=False, in_note=True)


def _cited_in(clause: Item, body: str) -> Iterator[Item]:
    for item in each_work(clause, body):
        # Words such as "argued in" between the authors and the title would be parsed as part of either.
        quoted = list(quoted_references(body[item.start : item.end]))
        if _is_cited(item) and not any(found.has_linking_words for found in quoted):
            yield item
            continue
        for found in quoted:
            yield replace(item, start=item.start + found.start, end=item.start + found.end, lines=[found.text])


def _is_cited(item: Item) -> bool:
    """Tells whether a clause is a reference.

    The authors' addresses have a reference's other signs, but no year, or only that of the paper's submission.
    """
    is_dated = patterns.YEAR.search(_ABOUT_THIS_PAPER.split(item.text)[0])
    return bool(is_dated) and item.is_surely_a_reference and classify.is_plainly_cited(item)
