"""Finds a title beside a surname and a year. It asks for no venue and no initials, as every reader does."""

import re
from collections.abc import Iterator

from verify_refs.papers.extract import patterns
from verify_refs.papers.extract.markdown_marks import plain_line
from verify_refs.papers.extract.prose.blocks import block_around
from verify_refs.text.spans import Span

_NAME = r"(?!(?:Jan|Febr)uary|March|April|May\b|June|July|August|(?:Septem|Octo|Novem|Decem)ber)[A-ZÀ-Þ][a-zß-ž][\w-]*"
_SEVERAL = rf"{_NAME}(?:,?\s(?:et\sal\b\.?|and\scolleagues)|\s(?:and|&)\s{_NAME})"
_YEAR = rf"{patterns.YEAR_DIGITS}[a-z]?\b"
_CREDIT = re.compile(
    rf"""\b{_SEVERAL}\**(?:,\s[A-Z][\w\ ]{{2,40}}?)?,?\s\(?{_YEAR}\)? | \b{_NAME}\s(?:et\sal\b\.?|and\scolleagues)
    | \({_NAME},\s(?:[A-Z][\w\ ]{{2,40}}?\s)?{_YEAR}\)
    | \b{_NAME}(?:['’]s\s{_YEAR}|\s\({_YEAR}\)(?!,?\sby\s)|\s{_YEAR}(?=,\s[“"*]))
    | \({_YEAR}\),?\s(?:by\s{_NAME}(?:\s{_NAME})*|{_SEVERAL})(?:\sand(?:\s{_NAME})+)?
    | \b{_NAME},\s(?=\*[^*\n]{{15,250}}\*\s\([^()]{{0,60}}{_YEAR}\))""",
    re.VERBOSE,
)
# These lines and brackets are a reference by themselves, as they say where a work appeared.
_VENUE = r"(?P<venue>\*?[A-Z][\w .&]{1,60}?\*?)"
_WITH_A_VENUE = [
    re.compile(pattern)
    for pattern in (
        rf"\({_SEVERAL},\s{_VENUE},?\s{_YEAR}\)",
        rf"\({_SEVERAL},\s{_YEAR},\s{_VENUE}\)",
        rf"(?m)^[^\n]{{20,250}}\n[^\n]{{5,200}}\s-\s{_VENUE},\s{_YEAR}\s-\s\S.*",  # Google Scholar's list
        rf"(?m)^\d+\.\s[^.\n]{{20,250}}\.\s{_NAME}\s{_NAME}(?:,|\sand)[^.\n]{{3,200}}\.\s{_VENUE},?\s{_YEAR}",
        rf"{_YEAR}\s(?:study|paper|article|review)\s(?:published\s)?in\s{_VENUE},?\s\(?[“\"][A-Z][^“”\"]{{15,250}}[”\"]",
    )
]
_SIGN = re.compile(r"et al\b|and colleagues|\d{4} (?:study|paper|article|review) |[”\"*],? by [A-Z]")
_SET_OFF = re.compile(r"""(?<![\w*])(?:[“"]([A-Z][^“”"]{15,250})[”"]|\*{1,2}([A-Z][^*]{15,250})\*{1,2})""")
_CALLED_A_PAPER = re.compile(
    rf"""(?<!our\s)(?<!my\s)\b(?:paper|article|study|preprint),?\s{_SET_OFF.pattern},?\sby\s{_NAME}"""
)
_PAGE_OF_A_QUOTATION = re.compile(r"\bpp?\.\s?\d|\d{4}:\s?\d")
_VERB = re.compile(r"\b(?:is|are|was|were|has|have|had|[Ww]e|[Oo]ur|showed|found|wrote|said)\b")
_OF_LAW = re.compile(r"\sv\.?\s|\bIn re\b|\bAct\b|§")
_DEFENDANTS = re.compile(r"(?i)\b(?:plaintiff|defendant|petitioner|respondent|appell(?:ant|ee))")
# Our choices: the fewest words that are taken for a title, and the most characters between a title and its credit.
FEWEST_WORDS = 4
LONGEST_GAP = 30


def named_works(body: str) -> Iterator[Span]:
    end = 0
    for place in sorted([*patterns.places_of_signs(body), *(sign.start() for sign in _SIGN.finditer(body))]):
        if place < end:
            continue
        start, end = block_around(body, place, place + 1)
        block = body[start:end]
        if not (_OF_LAW.search(block) or _DEFENDANTS.search(block)):
            spans = list(_in_sentences(block)) or _as_an_item(block) or _with_a_venue(block)
            yield from ((start + first, start + last) for first, last in spans)


def _with_a_venue(block: str) -> list[Span]:
    found = (match for pattern in _WITH_A_VENUE for match in pattern.finditer(block))
    return [match.span() for match in found if "*" in match["venue"] or _is_a_venue(match["venue"])]


def _is_a_venue(words: str) -> bool:
    return bool(patterns.VENUE.search(words) or patterns.VENUE.search(words.title()))


def _in_sentences(block: str) -> Iterator[Span]:
    """Finds titles in quotes or italics."""
    for title in _SET_OFF.finditer(block):
        if not _may_be_a_title(title[1] or title[2]) or _PAGE_OF_A_QUOTATION.search(
            block, title.end(), title.end() + 50
        ):
            continue
        for credit in _CREDIT.finditer(block, max(title.start() - 100, 0), title.end() + 300):
            first, second = sorted([title.span(), credit.span()])
            gap = block[first[1] : second[0]]
            # "Such words" (Lee, 2020) inside a sentence are quoted from the work.
            is_quoted = title[1] and first == title.span() and re.match(r" ?\([^\d]", block[title.end() :])
            if (
                first[1] <= second[0]
                and len(gap) <= LONGEST_GAP
                and not (is_quoted or ". " in gap or _VERB.search(gap))
            ):
                yield first[0], second[1]
                break
    yield from (called.span() for called in _CALLED_A_PAPER.finditer(block))


def _as_an_item(block: str) -> list[Span]:
    """Finds an item or a row that is only a title and its credit."""
    line = block.partition("\n")[0].rstrip()
    marker = patterns.MARKER.match(line)
    if line.startswith("|"):
        cells = [plain_line(cell) for cell in line.split("|")]
        is_named = any(map(_CREDIT.fullmatch, cells)) and any(map(_may_be_a_title, cells))
        return [(0, len(line))] if is_named else []
    text = plain_line(line[marker.end() :]) if marker else ""
    for credit in _CREDIT.finditer(text):
        before, after = text[: credit.start()].strip(" (–—-,"), text[credit.end() :].strip(" ):–—-,")
        is_parted = text[: credit.start()].endswith(("(", "– ", "— ", "- ", ", ")) or credit[0].startswith("(")
        opens_a_remark = re.match(r"\)?(?::| [-–—] |$)", text[credit.end() :])
        if marker and _may_be_a_title(before if is_parted and opens_a_remark else "" if before else after):
            return [(marker.end(), len(line))]
    return []


def _may_be_a_title(words: str) -> bool:
    is_long_enough = len(words.split()) >= FEWEST_WORDS
    return is_long_enough and words[0].isupper() and not (_VERB.search(words) or "`" in words or "://" in words)
