"""Papers in running text and links: DOIs, arXiv ids, PubMed ids, and titles given with author and year."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from verify_refs.core.model import Location, Mention
from verify_refs.documents import Document
from verify_refs.documents.code_blocks import code_blocks
from verify_refs.papers.claim import Genre, PaperClaim, mention_of
from verify_refs.papers.extract import identifiers, links, patterns
from verify_refs.papers.extract.markdown_marks import LINK
from verify_refs.papers.extract.prose.identifier_context import with_context
from verify_refs.papers.extract.prose.unread import is_on_cover, unread_mention
from verify_refs.text.normalise import squeeze
from verify_refs.text.spans import Span, blanked

_CANDIDATE = re.compile(
    rf"""(?=[`!\[1PaAhHfFwW])(?:
      (?P<code>`[^`\n]*`(?!_)) | (?P<link>{LINK.pattern}) | {identifiers.URL.pattern}
    | {identifiers.DOI.pattern} | (?i:arxiv):[ ]?{identifiers.ARXIV_ID} | PMID:?[ ]?\d+ )""",
    re.VERBOSE,
)
# A study titled "A Title". The writer's own, as in a covering letter, may be unpublished, and so is never sent.
_TITLED = re.compile(
    rf"""(?P<own>\b(?i:my|our|this|attached|enclosed)\s(?:\w{{1,20}}\s){{0,2}})?{patterns.TITLED.pattern}
    \*{{0,3}}[“"*](?P<title>[A-Z][^“”"*]{{15,250}}?)[,.]?[”"*]""",
    re.VERBOSE,
)
# The DOIs and ids that documentation gives as examples.
_EXAMPLE = re.compile(r"^10\.(?:1000|1234|0000|9999)/|^10\.5555/12345678|xxx|\.\.\.|[$…]|<\w+>$|^(?:1234|0000)\.")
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
    if document.format != "pdf" and "titled" in body and not patterns.BRIEF.search(body):
        yield from _named_in_passing(document, body)
    found = _identified(document, body, skipped)
    for start, end, paper, shown in _without_its_own(document, body, found) if document.format == "pdf" else found:
        location = document.locate(start, end)
        if document.format != "pdf":
            yield from _mention(with_context(paper, *_around(body, start, end, shown)), location)
        elif not shown and _AT_A_LINES_END.match(body, end):
            yield from _mention(replace(paper, doi_doubtful=bool(paper.doi)), location)
        else:
            yield from _mention(paper, location)


def _identified(document: Document, body: str, skipped: Sequence[Span]) -> list[_Identified]:
    """Returns the papers that addresses lead to, whether printed or behind a link."""
    found = list(_in_text(body))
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


def _in_text(body: str) -> Iterator[tuple[int, int, str, str]]:
    for match in _CANDIDATE.finditer(body):
        if match["link"]:
            # Where a link shows one DOI and leads to another, readers meet both.
            shown = match["text"]
            yield match.start(), match.end(), match["url"], shown
            if identifiers.doi_in(shown) not in (None, identifiers.doi_in(match["url"])):
                yield match.start("text"), match.end("text"), shown, ""
        elif not match["code"]:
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
