"""The records that Zotero, Mendeley and EndNote keep in a document's fields."""

import base64
import json
from collections.abc import Iterator
from functools import cached_property

from verify_refs.core.errors import UnreadableError
from verify_refs.core.kind import Found, Problem
from verify_refs.documents import Document
from verify_refs.documents.document import Field
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.extract.entries import listed
from verify_refs.papers.extract.formats import csl
from verify_refs.text.normalise import words

_MENDELEY_CITE = "MENDELEY_CITATION_v3_"


class ManagedCitations:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._cited: list[tuple[Field, PaperClaim]] = []
        self._broken: list[Field] = []
        self._labels: dict[PaperClaim, str | None] = {}
        for field in document.fields:
            try:
                self._cited += ((field, paper) for paper in _papers(field.instruction))
            except (ValueError, TypeError, AttributeError, RecursionError, UnreadableError):
                self._broken.append(field)

    def behind(self, printed: PaperClaim, label: str | None) -> PaperClaim | None:
        """Returns the record from which an entry of the list was printed.

        None for one that was typed in or changed by hand.
        """
        parts = words(printed.string or "") if self._cited else []
        whole, present = "".join(parts), set(parts)
        for paper, title, surname in self._records:
            is_located = not printed.title and {paper.volume, (paper.pages or "").partition("-")[0]} <= present
            agrees = printed.year in (None, paper.year) and printed.doi in (None, paper.doi) and surname in whole
            if agrees and (is_located or (title and title in whole)):
                self._labels[paper] = label
                return paper
        return None

    def mentions(self) -> Iterator[Found]:
        for field, paper in self._cited:
            yield listed(paper, self._document.locate(field.start, field.end), self._labels.get(paper))
        for field in self._broken:
            line = self._document.locate(field.start, field.end).line
            yield Problem("A reference manager's citation is damaged. Refresh the document's citations.", line)

    @cached_property
    def _records(self) -> list[tuple[PaperClaim, str, str]]:
        """Returns the records, longest title first, as one title may be a part of another."""
        papers = sorted(dict.fromkeys(paper for _, paper in self._cited), key=lambda paper: -len(paper.title or ""))
        surnames = (paper.authors[0].family if paper.authors else "" for paper in papers)
        return [
            (paper, "".join(words(paper.title or "")), "".join(words(surname)[-1:]))
            for paper, surname in zip(papers, surnames, strict=True)
        ]


def _papers(instruction: str) -> list[PaperClaim]:
    if instruction.startswith(("fldData ", _MENDELEY_CITE)):
        encoded = instruction.removeprefix("fldData ").removeprefix(_MENDELEY_CITE)
        instruction = base64.b64decode(encoded).decode(errors="replace")
    if (start := instruction.find("<EndNote>")) >= 0:
        from verify_refs.papers.extract.formats import endnote, xml_tree

        xml = instruction[start:].rpartition("</EndNote>")[0] + "</EndNote>"
        return [endnote.paper_of(record) for record in xml_tree.parse(xml).iter("record")]
    if '"citationItems"' in instruction:
        citation, _ = json.JSONDecoder(strict=False).raw_decode(instruction, instruction.index("{"))
        return [csl.paper_of(item["itemData"]) for item in citation.get("citationItems", ()) if "itemData" in item]
    return []
