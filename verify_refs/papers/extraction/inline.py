"""Papers in running text and links: DOIs, arXiv ids, PubMed ids, and titles given with author and year."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from verify_refs.documents import Document
from verify_refs.model import Mention
from verify_refs.papers.cited import Author, CitedPaper, Genre, mention_of
from verify_refs.papers.extraction import identifiers, signs
from verify_refs.papers.extraction.markup import LINK, without_markup

_CANDIDATE = re.compile(
    rf"""(?P<code>(?s:```.*?(?:```|\Z))|`[^`\n]*`(?!_)) | (?P<link>{LINK.pattern}) | {identifiers.URL.pattern}
    | {identifiers.DOI.pattern} | (?i:arxiv):[ ]?{identifiers.ARXIV_ID} | PMID:?[ ]?\d+""",
    re.VERBOSE,
)
# "A Title" (Author et al., 2020), or *A Title* by Author et al. (2020).
_NAMED = re.compile(
    r"""[“"*](?P<title>[A-Z][^“”"*]{15,250}?),?[”"*]{1,3},?\s(?:by\s|\()(?:[A-Z][\w.]{0,20}\s)?(?P<author>[A-Z][\w'’-]{1,30})
    \set\sal\.?,?\s\(?(?P<year>(?:19|20)\d\d)\)?""",
    re.VERBOSE,
)
# A study titled "A Title". The writer's own, as in a covering letter, may be unpublished, and so is never sent.
_TITLED = re.compile(
    rf"""(?P<own>\b(?i:my|our|this|attached|enclosed)\s(?:\w{{1,20}}\s){{0,2}})?{signs.TITLED.pattern}
    \*{{0,3}}[“"*](?P<title>[A-Z][^“”"*]{{15,250}}?)[,.]?[”"*]""",
    re.VERBOSE,
)
# The DOIs and ids that documentation gives as examples.
_EXAMPLE = re.compile(r"^10\.(?:1000|1234|0000|9999)/|^10\.5555/12345678|xxx|\.\.\.|[$…]|<\w+>$|^(?:1234|0000)\.")
_BADGE = re.compile(r"\.(?:svg|png)\b|shields\.io|/badge/")
_AT_A_LINES_END = re.compile(r"\S?[ ]{0,20}\n\s{0,20}(?:[a-z\d./(_-]|[A-Z]+\d)")  # and perhaps carried on in the next
_SMALL_WORDS = 4  # letters, at most, in the words that Title Case leaves small


def inline_mentions(document: Document, body: str, skipped: Sequence[tuple[int, int]]) -> Iterator[Mention[CitedPaper]]:
    """`skipped` are the spans, blank in `body`, whose links are read with their entries."""
    if document.format != "pdf" and ("et al" in body or "titled" in body) and not signs.BRIEF.search(body):
        yield from _named_in_passing(document, body)
    found = list(_in_text(body))
    taken = sorted([*skipped, *((start, end) for start, end, _, _ in found)])
    for link in document.links:
        before = bisect_right(taken, (link.end, 0))
        if not before or taken[before - 1][1] <= link.start:
            found.append((link.start, link.end, link.url, document.text[link.start : link.end]))
    for start, end, address, shown in found:
        location = document.locate(start, end)
        # A typeset paper has its own identifier on its first page.
        is_own = document.format == "pdf" and location.page == 1 and len(document.page_starts) > 1
        if not is_own and (paper := _paper(address, shown)):
            if document.format == "pdf" and not shown and _AT_A_LINES_END.match(body, end):
                paper = replace(paper, doi_doubtful=bool(paper.doi))
            name = f"doi:{paper.doi}" if paper.doi else f"arXiv:{paper.arxiv}" if paper.arxiv else f"PMID {paper.pmid}"
            yield mention_of(paper, f"{paper.title}. {name}" if paper.title else name, location)


def _named_in_passing(document: Document, body: str) -> Iterator[Mention[CitedPaper]]:
    named = set()
    for match in _NAMED.finditer(body):
        if title := _title(match["title"]):
            named.add(match.start("title"))
            text = " ".join(without_markup(match[0]).split())
            paper = CitedPaper(title, (Author(match["author"]),), et_al=True, year=int(match["year"]), string=text)
            yield replace(mention_of(paper, text, document.locate(*match.span())), tentative=True)
    for match in (match for match in _TITLED.finditer(body) if not match["own"] and match.start("title") not in named):
        title = " ".join(match["title"].split())
        yield replace(mention_of(CitedPaper(title), title, document.locate(*match.span("title"))), tentative=True)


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


def _paper(address: str, shown: str) -> CitedPaper | None:
    if _BADGE.search(address):
        return None
    doi, arxiv, pmid = identifiers.doi_in(address), identifiers.arxiv_in(address), identifiers.pmid_in(address)
    if not (doi or arxiv or pmid) or _EXAMPLE.search(doi or arxiv or ""):
        return None
    title = _title(shown)
    genre: Genre = "preprint" if arxiv else "unknown"
    return CitedPaper(title, doi=doi, arxiv=arxiv, pmid=pmid, genre=genre, string=title, doubtful=bool(title))


def _title(shown: str) -> str | None:
    """A link's text, if it is written as a title is. Most links only describe what they lead to."""
    text = " ".join(without_markup(shown).split()).strip('“”". ')
    small = [word for word in text.split() if word.islower()]
    is_a_name = re.search(r"\bet al\b|\d{4}\)?$|://|!\[|\b(?:[Pp]aper|arXiv)\b", text) or "![" in shown
    in_title_case = len(small) * 2 < len(text.split()) and all(len(word) <= _SMALL_WORDS for word in small)
    return text if in_title_case and len(text.split()) > 3 and not is_a_name else None
