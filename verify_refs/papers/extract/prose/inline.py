"""Papers in running text and links: DOIs, arXiv ids, PubMed ids, and titles given with author and year."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from msgspec.structs import replace

from verify_refs.core.model import Location, Mention
from verify_refs.documents import Document
from verify_refs.documents.code_blocks import code_blocks
from verify_refs.papers.claim import Genre, PaperClaim, mention_of
from verify_refs.papers.extract import identifiers, links, patterns
from verify_refs.papers.extract.markdown_marks import LINK
from verify_refs.papers.extract.prose.blocks import REACH, block_around
from verify_refs.papers.extract.prose.identifier_context import (
    FEWEST_WORDS_OF_A_TITLE,
    with_block,
    with_context,
    with_heading,
)
from verify_refs.papers.extract.prose.unread import is_on_cover, unread_mention
from verify_refs.papers.work import without_version
from verify_refs.text.normalise import squeeze
from verify_refs.text.spans import Span, blanked

_CANDIDATE = re.compile(
    rf"""(?=[`!\[\\1PpaAehHfFnwW])(?:
      `(?P<rst_text>[^`<>]{{1,400}})<(?P<rst_url>[^\s`<>]+)>`_ | (?P<code>`[^`\n]*`(?!_)) | (?P<link>{LINK.pattern})
    | \\href\{{(?P<tex_url>[^\s{{}}]+)\}}\{{(?P<tex_text>[^{{}}]{{1,400}})\}} | {identifiers.URL.pattern}
    | {identifiers.DOI.pattern} | (?=[aA][rR]){identifiers.ARXIV.pattern} | (?i:{identifiers.PMID.pattern})
    | {identifiers.PMCID.pattern} )""",
    re.VERBOSE,
)
# A study titled "A Title". The writer's own, as in a covering letter, may be unpublished, and so is never sent.
_TITLED = re.compile(
    rf"""(?P<own>\b(?i:my|our|this|attached|enclosed)\s(?:\w{{1,20}}\s){{0,2}})?{patterns.TITLED.pattern}
    \*{{0,3}}[“"*](?P<title>[A-Z][^“”"*]{{15,250}}?)[,.]?[”"*]""",
    re.VERBOSE,
)
_TITLE_FOLLOWS = re.compile(
    r"titled(?<=(?:per|udy|cle|iew|int|..,)\stitled)|entitled(?<=(?:per|udy|cle|iew|int|..,)\sentitled)"
)
_SIGN_OF_AN_ADDRESS = re.compile(r"://|10\.\d{4}|[Xx]iv|XIV|PM[IC]|pmid|[Pp]ub[Mm]ed|europepmc|www\.")
# The DOIs that documentation gives as examples.
_EXAMPLE = re.compile(r"^10\.1000/|^10\.5555/12345678|\$|<\w+>$")
# Documentation uses these too, but so does a chatbot that makes an identifier up.
_PLACEHOLDER = re.compile(r"^10\.(?:1234|0000|9999)/|xxx|nnnn|\.\.\.|…|^(?:1234|0000)\.")
_OF_AN_EXAMPLE = re.compile(r"(?i)\b(?:e\.g\b|examples?\b|such as|like\b|replace|your\b|format|placeholder|template)")
_DEFINITION = re.compile(r"(?m)^ {0,3}\[([^\[\]^\n]{1,300})\]: *<?(https?://[^\s>]+)")
_LINK_BY_NAME = re.compile(r"\[([^\[\]\n]{1,400})\](?:\[([^\[\]\n]{0,300})\]|(?![(:]))")
_ONLY_A_DOI = re.compile(rf"(?:doi:|https://doi\.org/)?{identifiers.DOI.pattern}")
_BADGE = re.compile(r"\.(?:svg|png)\b|shields\.io|/badge/")
_AT_A_LINES_END = re.compile(r"\S?[ ]{0,20}\n\s{0,20}(?:[a-z\d./(_-]|[A-Z]+\d)")  # and perhaps carried on in the next
_PART_OF_A_PAPER = re.compile(r"(?:[./-](?:[a-z]{1,6}[.-]?\d{1,4}|\d{3})|v\d+)$")  # such as ".g001" or "/fig-1"
_RUNNING_TEXT = re.compile(r"\b[a-z]{2,}\s[a-z]{2,}[,.]?\s(?:[(\[]|(?<!(?:able|line) at\s))(?i:doi:?\s?)?\Z")
MOST_OWN_IDENTIFIERS = 2  # our choice: those of a paper and of its preprint or an earlier version
_LONGEST_CONTEXT = 400  # characters on each side of an identifier: our choice, which holds any title
_ACCESSED = re.compile(r"(?i), accessed [^/]{6,24}$")


class _Identified(NamedTuple):
    start: int
    end: int
    paper: PaperClaim
    shown: str  # the text of its link, if it has one


def inline_mentions(document: Document, body: str, skipped: Sequence[Span]) -> Iterator[Mention[PaperClaim]]:
    """Finds the papers outside lists.

    `skipped` are the spans, blank in `body`, whose links are read with their entries.
    """
    if document.format != "pdf" and _TITLE_FOLLOWS.search(body) and not patterns.BRIEF.search(body):
        yield from _named_in_passing(document, body)
    found = _identified(document, body, skipped)
    starts = sorted(one.start for one in found)
    names = [_name(one.paper) for one in sorted(found, key=lambda one: one.start)]
    for one in _without_its_own(document, body, found) if document.format == "pdf" else found:
        start, end, paper, shown = one
        location = document.locate(start, end)
        first, last = block_around(body, start, end)
        is_placeholder = _PLACEHOLDER.search(paper.doi or paper.arxiv or "")
        is_code = body[start - 1 : start] == "`"
        if (is_placeholder or is_code) and _OF_AN_EXAMPLE.search(body, first, last):
            continue
        if is_placeholder:
            yield unread_mention(_name(paper) or "", location)
        elif is_code:
            yield from _mention(replace(paper, doi_doubtful=bool(paper.doi)), location)
        elif document.format != "pdf":
            is_alone = len(set(names[bisect_left(starts, first) : bisect_left(starts, last)])) == 1
            yield from _mention(_in_context(one, body, (first, last), is_alone=is_alone), location)
        elif not shown and _AT_A_LINES_END.match(body, end):
            yield from _mention(replace(paper, doi_doubtful=bool(paper.doi)), location)
        else:
            yield from _mention(paper, location)


def _in_context(found: _Identified, body: str, block: Span, *, is_alone: bool) -> PaperClaim:
    """Adds what the identifier's line claims or, failing that, its item or paragraph."""
    paper = with_context(found.paper, *_around(body, found.start, found.end, found.shown))
    before, after = body[block[0] : found.start], body[found.end : block[1]]
    if is_alone and not paper.from_context:
        paper = with_block(paper, before, after)
    if is_alone and not paper.from_context:
        paper = with_heading(paper, body[max(block[0] - REACH, 0) : block[0]], before)
    has_words = len(f"{before} {found.shown} {after}".split()) >= FEWEST_WORDS_OF_A_TITLE
    return replace(paper, in_prose=has_words and not paper.from_context)


def _links_by_name(body: str) -> Iterator[tuple[int, int, str, str]]:
    """Finds Markdown's links whose addresses are defined further on."""
    addresses = {name.lower(): url for name, url in _DEFINITION.findall(body)} if "]:" in body else {}
    for link in _LINK_BY_NAME.finditer(body) if addresses else ():
        if (url := addresses.get((link[2] or link[1]).lower())) and " " in link[1]:
            yield link.start(), link.end(), url, link[1]


def _identified(document: Document, body: str, skipped: Sequence[Span]) -> list[_Identified]:
    """Returns the papers that addresses lead to, whether printed or behind a link."""
    found = list(_links_by_name(body))
    named = {url for _, _, url, _ in found}
    found = sorted([*found, *(one for one in _in_text(body) if one[2] not in named)])
    taken = sorted([*skipped, *((start, end) for start, end, _, _ in found)])
    for link in document.links:
        before = bisect_right(taken, (link.end, 0))
        if not before or taken[before - 1][1] <= link.start:
            found.append((link.start, link.end, link.url, document.text[link.start : link.end]))
    papers = [_Identified(start, end, paper, shown) for start, end, url, shown in found if (paper := _paper(url))]
    if papers and "```" in body:  # even a block of plain text may be a program's output, with example identifiers
        prose = blanked(body, [(block.start, block.end) for block in code_blocks(body)])
        return [one for one in papers if prose[one.start : one.end] == body[one.start : one.end]]
    return papers


def _without_its_own(document: Document, body: str, found: Sequence[_Identified]) -> list[_Identified]:
    """Drops the document's own identifiers.

    A typeset paper prints its own identifier on its cover, outside any sentence. Its figures' DOIs extend it.
    """
    on_cover = [one for one in found if is_on_cover(document, one.start) and not _is_in_a_sentence(body, one.start)]
    own = {_name(one.paper) for one in on_cover}
    if len(own) > MOST_OWN_IDENTIFIERS:
        own = set()  # they are a list of other works
    # Other publishers print it in the running head or foot, which the reader blanks.
    margins = (match for match in identifiers.DOI.finditer(document.text) if document.body[match.start()].isspace())
    own |= {_name(PaperClaim(doi=identifiers.doi_in(match[0]))) for match in margins}
    own.discard(None)
    return [
        one for one in found if own.isdisjoint({_name(one.paper), _PART_OF_A_PAPER.sub("", _name(one.paper) or "")})
    ]


def _is_in_a_sentence(body: str, start: int) -> bool:
    return bool(_RUNNING_TEXT.search(body, max(start - _LONGEST_CONTEXT, 0), start))


def _mention(paper: PaperClaim, location: Location) -> Iterator[Mention[PaperClaim]]:
    if name := _name(paper):
        yield mention_of(paper, f"{paper.string}. {name}" if paper.string else name, location)
    elif paper.title and not paper.doubtful:
        # The link is to a paper, but holds no identifier, so only its title can be looked up.
        yield mention_of(replace(paper, from_context=False), paper.title, location)
    elif paper.string:
        yield unread_mention(paper.string, location)


def title_and_link(entry: str) -> PaperClaim | None:
    """Reads an entry of a list that is only a page's title with its link."""
    found = next(_in_text(entry), None)
    if not found or not (paper := _paper(found[2])) or not _name(paper):
        return None
    start, end, _, shown = found
    is_only_a_link = (
        not entry[:start].strip("*_ ") and not entry[end:].strip("*_. ") and not patterns.NAMES.match(shown)
    )
    if not is_only_a_link and (patterns.NAMES.match(entry) or not _ACCESSED.search(entry, 0, start)):
        return None
    paper = with_context(paper, entry[:start], shown, entry[end:])
    return paper if paper.from_context else None


def _around(body: str, start: int, end: int, shown: str) -> tuple[str, str, str]:
    before = body[max(start - _LONGEST_CONTEXT, 0) : start].rpartition("\n")[2]
    return before, shown, body[end : end + _LONGEST_CONTEXT].partition("\n")[0]


def _name(paper: PaperClaim) -> str | None:
    labelled = {"doi:": paper.doi, "arXiv:": paper.arxiv, "PMID ": paper.pmid, "": paper.pmcid}
    return next((label + value for label, value in labelled.items() if value), None)


def _named_in_passing(document: Document, body: str) -> Iterator[Mention[PaperClaim]]:
    for match in (match for match in _TITLED.finditer(body) if not match["own"]):
        title = squeeze(match["title"])
        yield replace(mention_of(PaperClaim(title), title, document.locate(*match.span("title"))), tentative=True)


def _candidates(body: str) -> Iterator[re.Match[str]]:
    """Searches only the paragraphs that have a sign of an address, as most of a long text has none."""
    end = 0
    while sign := _SIGN_OF_AN_ADDRESS.search(body, end):
        start = max(body.rfind("\n\n", end, sign.start()), end)
        end = gap if (gap := body.find("\n\n", sign.end())) >= 0 else len(body)
        yield from _CANDIDATE.finditer(body, start, end)


def _in_text(body: str) -> Iterator[tuple[int, int, str, str]]:
    for match in _candidates(body):
        if match["link"]:
            # Where a link shows one identifier and leads to another, readers meet both.
            shown = match["text"]
            yield match.start(), match.end(), match["url"], shown
            readers = (identifiers.doi_in, identifiers.arxiv_in, identifiers.pmid_in)
            if any(
                (value := read(shown)) and without_version(value) not in unquote(match["url"]).lower()
                for read in readers
            ):
                yield match.start("text"), match.end("text"), shown, ""
        elif url := match["rst_url"] or match["tex_url"]:
            yield match.start(), match.end(), url, squeeze(match["rst_text"] or match["tex_text"])
        elif match["code"]:
            if _ONLY_A_DOI.fullmatch(code := match["code"].strip("`")):
                yield match.start() + 1, match.end() - 1, code, ""
        else:
            yield match.start(), match.start() + len(identifiers.trimmed(match[0])), match[0], ""


def _paper(address: str) -> PaperClaim | None:
    if _BADGE.search(address):
        return None
    doi, arxiv, pmid = identifiers.doi_in(address), identifiers.arxiv_in(address), identifiers.pmid_in(address)
    pmcid = identifiers.pmcid_in(address)
    if not (doi or arxiv or pmid or pmcid or links.is_of_a_paper(address)) or _EXAMPLE.search(doi or arxiv or ""):
        return None
    genre: Genre = "preprint" if arxiv else "unknown"
    paper = PaperClaim(doi=doi, arxiv=arxiv, pmid=pmid, pmcid=pmcid, genre=genre)
    return paper if _name(paper) else links.with_link_read(replace(paper, url=identifiers.trimmed(address)))
