"""A reference's year, volume and pages beside a record's."""

import re
from functools import lru_cache

from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.compare.parts import AGREES, DIFFERS, NOT_COMPARED, Result
from verify_refs.papers.work import Work, first_page
from verify_refs.text.normalise import words

# These limits are judgements, not measurements. test_thresholds.py has a pair on each side of each.
_YEARS_APART = 1  # a work appears online, at its conference and in print in neighbouring years
_LAST_PAGE_SLACK = 1  # indexes differ on whether a closing blank page counts
_LONGEST_ARTICLE = 100  # pages; bounds a pinpoint where the record gives only the first page
_PAGE_DIGITS = 4  # beside a page range, a longer number is an article's number

IDENTIFIER = re.compile(
    r"(?i)(?:https?://|www\.|\b10\.\d{4,9}/)\S+|\b\d{4}\.\d{4,5}(?:v\d+)?|\b(?:pmid|pmcid|is[bs]n)\W*[\w-]+"
)
_RANGE = re.compile(r"(\d{1,9})(?:\s*[-–]+\s*(\d{1,9}))?")


@lru_cache(256)
def _loose_numbers(paper: PaperClaim) -> frozenset[str]:
    """The numbers of a reference string that the parser may have put in the wrong field."""
    text = IDENTIFIER.sub(" ", paper.string or "")
    if paper.title and not paper.doubtful:
        text = text.replace(paper.title, " ")
    if paper.volume and paper.pages and not paper.doubtful:
        text = re.sub(r"(?<=\d)[-–]+\d+|(?<=\d) ?\(\d{1,3}\)|\bno\. ?\d+", " ", text)  # the last page and the issue
    return frozenset([*words(text), *re.findall(r"\d+", text)])


def _stands_loose(number: str, paper: PaperClaim, work: Work) -> bool:
    """Whether the string has the record's volume or first page somewhere, and not each in the other's place."""
    return _loose_numbers(paper).issuperset(words(number) or [number]) and not _are_swapped(paper.string or "", work)


def _are_swapped(string: str, work: Work) -> bool:
    if not (work.volume and work.first_page) or work.volume == work.first_page:
        return False
    page, volume = re.escape(work.first_page), re.escape(work.volume)
    text = IDENTIFIER.sub(" ", string)
    swapped = re.search(rf"(?<!p\. )(?<!p\.)\b{page}(?:[-–]+\d+)?(?: ?\(\d+\))?[:,] ?{volume}\b", text)
    return bool(swapped and not re.search(rf"\b{volume}\b", text[: swapped.start()]))


def year(paper: PaperClaim, work: Work) -> Result:
    if not work.years:
        return NOT_COMPARED
    if paper.year and min(work.years) - _YEARS_APART <= paper.year <= max(work.years) + _YEARS_APART:
        return AGREES
    elsewhere = _loose_numbers(paper) - {work.first_page, work.volume}
    if any(str(one) in elsewhere and str(one) not in work.title for one in work.years):
        return AGREES
    return DIFFERS if paper.year else NOT_COMPARED


def volume(paper: PaperClaim, work: Work) -> Result:
    cited, found = (paper.volume or "").lower().lstrip("0"), work.volume.lower().lstrip("0")
    if not found:
        return NOT_COMPARED
    if found in (cited, f"{cited}({paper.issue})") or _stands_loose(found, paper, work):
        return AGREES
    return DIFFERS if cited.isdecimal() and found.isdecimal() else NOT_COMPARED


def issue(paper: PaperClaim, work: Work) -> Result:
    """A double issue agrees with either of its numbers. Supplements and parts are named in too many ways to differ."""
    if not work.issue:
        return NOT_COMPARED
    cited, found = (
        {number.lstrip("0") for number in re.findall(r"\d+", one)} for one in (paper.issue or "", work.issue)
    )
    if cited & found or words(work.issue) == words(paper.issue or ""):
        return AGREES
    if work.issue.isdecimal() and re.search(rf"\d ?\({work.issue}\)|\bno\. ?{work.issue}\b", paper.string or ""):
        return AGREES  # the parser took another number for it, as in "C-31(12)"
    are_plain = _RANGE.fullmatch(paper.issue or "") and _RANGE.fullmatch(work.issue)
    is_other_number = paper.issue in (work.first_page, work.volume, *map(str, work.years))  # as of the article
    return DIFFERS if are_plain and not (is_other_number or paper.doubtful) else NOT_COMPARED


def starts_alike(paper: PaperClaim, work: Work) -> bool:
    start = work.first_page
    if not start:
        return False
    is_cited = first_page(paper.pages or "").lstrip("0") == start.lstrip("0")
    return is_cited or _stands_loose(start, paper, work)


def pages(paper: PaperClaim, work: Work) -> Result:
    cited, found = _span(paper.pages or ""), _span(work.pages)
    if not (cited and found):
        return AGREES if starts_alike(paper, work) else _lettered_pages(paper, work)
    (start, end), (first, last) = cited, found
    if start == first:
        return DIFFERS if end and last and end > last + _LAST_PAGE_SLACK else AGREES
    if starts_alike(paper, work):
        return AGREES
    # A note cites the pages that it relies on.
    if paper.in_note and first < start and (end or start) <= (last or first + _LONGEST_ARTICLE):
        return AGREES if last else NOT_COMPARED
    if paper.string and last and first < start and (end or start) <= last:
        return NOT_COMPARED  # a list may have been copied from notes
    # Where articles are numbered, the pages of each run from 1.
    is_from_one = (start == 1 and not last) or (first == 1 and bool(last))
    is_number_beside_range = bool(end) != bool(last) and len(str(first if end else start)) > _PAGE_DIGITS
    return NOT_COMPARED if is_from_one or is_number_beside_range else DIFFERS


def _lettered_pages(paper: PaperClaim, work: Work) -> Result:
    """Compares pages such as e1004 or S12, which can differ only if their letters are the same."""
    cited, found = (re.fullmatch(r"([a-z]+)(\d+)", first_page(one)) for one in (paper.pages or "", work.pages))
    return DIFFERS if cited and found and cited[1] == found[1] else NOT_COMPARED


def _span(text: str) -> tuple[int, int | None] | None:
    """The first and the last page, with "485-8" read as 485 to 488."""
    if not (found := _RANGE.fullmatch(text.strip())):
        return None
    start, end = found[1], found[2]
    if not end or end == start:
        return int(start), None
    return int(start), int(start[: max(len(start) - len(end), 0)] + end)
