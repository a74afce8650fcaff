"""Turns the entries of a document's lists into mentions."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from verify_refs.core.kind import Found, Problem
from verify_refs.documents import Document
from verify_refs.papers.claim import PaperClaim, mention_of
from verify_refs.papers.extract import identifiers, patterns
from verify_refs.papers.extract.formats.citation_managers import ManagedCitations
from verify_refs.papers.extract.lists import Item
from verify_refs.papers.extract.markdown_marks import without_markup
from verify_refs.papers.extract.prose.inline import title_and_link
from verify_refs.papers.extract.prose.unread import unread_mention
from verify_refs.papers.extract.strings import chat_formats
from verify_refs.papers.extract.strings.line_breaks import unwrapped
from verify_refs.papers.extract.strings.parser import parse
from verify_refs.papers.extract.strings.remarks import names_a_source
from verify_refs.text.normalise import squeeze, words
from verify_refs.text.phrases import listed

# Publishers' link servers and search pages carry the DOI of the citing paper.
_PASSES_ON = re.compile(r"refhub\.|linkout|getFTRLinkout|scholar\.google|crossmark", re.IGNORECASE)
_SUBMITTED = re.compile(
    r"(?i)[\s*_(.,]*(?:(?:preprint|manuscript|draft|to be) )?(?:submitted (?:to|for)|under review)\b| submission\b"
)
_PUBLISHED_IN = re.compile(r"(?i)\b(?:(?:published|appeared) in|journal\W{0,2}:)\W{1,6}(?:the \W{0,3})?$")
_BEFORE_A_BOLD_TITLE = re.compile(r"^[^*]{2,80}(?=\*\*[^*]{10,300}\*\*,? by [A-Z])")
_HIGHEST_FIRST_NUMBER = 5  # our choice: a list that starts higher carries another on


def listed_mentions(document: Document, items: Sequence[Item]) -> Iterator[Found]:
    managed = ManagedCitations(document)
    links = sorted(document.links, key=lambda link: link.start)
    link_starts = [link.start for link in links]
    paper = PaperClaim()
    for item in items:
        location = document.locate(item.start, item.end)
        if not item.text:
            yield Problem(f"The reference {item.label or 'here'} has no text.", location.line)
            continue
        if item.weight < 0 and not patterns.is_located(item.text) and not _is_described(item):
            # Some fields put their notes among their references.
            yield replace(unread_mention(item.text, location), label=item.label)
            continue
        paper = _paper(item, paper, is_typed=document.format != "pdf")
        if _may_be_a_note(item, paper, document):
            yield replace(unread_mention(item.text, location), label=item.label)
            continue
        inside = links[bisect_left(link_starts, item.start) : bisect_left(link_starts, item.end)]
        paper = replace(_with_links(paper, [link.url for link in inside]), in_note=item.in_note)
        if paper.venue and _PUBLISHED_IN.search(
            squeeze(document.body[item.start : item.end]).partition(paper.venue)[0]
        ):
            paper = replace(paper, is_published=True)
        if not item.is_listed and _SUBMITTED.match(document.body, item.end):
            paper = replace(paper, genre="personal")  # the manuscript's own title and authors
        text = item.text if paper.from_context else paper.string or item.text
        mention = mention_of(managed.behind(paper, item.label) or paper, text, location, label=item.label)
        yield mention if item.is_listed else replace(mention, tentative=True)
    yield from managed.mentions()
    if document.format == "pdf" and (missing := _missing_numbers(items)):
        numbers = listed(map(str, missing), "or", most=10)
        yield Problem(
            f"Its reference list has no entry numbered {numbers}, or none that could be read. Look there by hand."
        )


def _may_be_a_note(item: Item, paper: PaperClaim, document: Document) -> bool:
    """Tells whether nothing shows that what opens with a name and a year was ever published. It is then not sent."""
    if patterns.is_narrative(item.text):
        return not patterns.IDENTIFIER.search(item.text)
    is_located = patterns.is_located(item.text) or patterns.is_placed(item.text)
    if (
        is_located
        or paper.genre == "personal"
        or not (patterns.DATED_AUTHORS.match(item.text) and patterns.PERSON.match(item.text))
    ):
        return False
    is_all_of_the_file = not (document.body[: item.start].strip() or document.body[item.end :].strip())
    if item.is_listed or is_all_of_the_file or _is_described(item) or patterns.VENUE.search(item.text):
        return False
    source = item.text.rpartition(paper.title)[2] if paper.title else item.text
    return not any(map(names_a_source, words(source)))


def _is_described(item: Item) -> bool:
    return bool(chat_formats.by_fields(item.lines) or chat_formats.title_first(item.lines))


def _missing_numbers(items: Sequence[Item]) -> list[int]:
    numbers = {item.number for item in items if item.number is not None}
    first, last = min(numbers, default=0), max(numbers, default=0)
    # A supplement's list may carry on from its paper's, and an excerpt may leave most numbers out.
    first = 1 if first <= _HIGHEST_FIRST_NUMBER else first
    return sorted(set(range(first, last)) - numbers) if last - first < 2 * len(numbers) else []


def _paper(item: Item, previous: PaperClaim, *, is_typed: bool) -> PaperClaim:
    if not is_typed:
        return parse("\n".join(item.lines), previous.authors, previous.venue)
    if linked := title_and_link(" ".join(item.lines)):
        return linked
    if described := chat_formats.by_fields(item.lines):
        return described.paper(unwrapped(item.text))
    paper = parse(without_markup("\n".join(chat_formats.without_remarks(item.lines))), previous.authors, previous.venue)
    described = chat_formats.title_first([_BEFORE_A_BOLD_TITLE.sub("", item.lines[0]), *item.lines[1:]])
    return described.paper(unwrapped(item.text)) if described else paper


def _with_links(paper: PaperClaim, addresses: Sequence[str]) -> PaperClaim:
    """Adds the identifiers behind links.

    A link has a DOI whole, where print may wrap it or leave it out. If the two differ, the printed one holds.
    """
    linked = next(filter(None, (identifiers.doi_in(url) for url in addresses if not _PASSES_ON.search(url))), None)
    if linked and paper.doi:
        printed, whole = "".join(words(paper.doi)), "".join(words(linked))
        is_mended = whole in "".join(words(paper.string or "")) and (
            whole.startswith(printed) or printed.startswith(whole)
        )
        # The link of a wrapped DOI may itself stop at the line's end, when a program made it from the printed text.
        linked = linked if is_mended and (len(whole) >= len(printed) or printed[len(whole) :].isalpha()) else None
    arxiv = paper.arxiv or next(filter(None, map(identifiers.arxiv_in, addresses)), None)
    return replace(paper, doi=linked or paper.doi, doi_doubtful=paper.doi_doubtful and not linked, arxiv=arxiv)
