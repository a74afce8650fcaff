"""The reference list of a JATS article."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from verify_refs.core.kind import Found
from verify_refs.core.project import Project
from verify_refs.documents import Source
from verify_refs.papers.claim import Author, PaperClaim
from verify_refs.papers.extract.entries import Entry, by_name, listed
from verify_refs.papers.extract.formats.xml_tree import Element, first_text, located, text_of
from verify_refs.papers.extract.lists.several_works import work_spans
from verify_refs.papers.extract.prose.unread import unread_mention
from verify_refs.papers.extract.strings.parser import parse_each
from verify_refs.papers.names import person
from verify_refs.text.normalise import squeeze

_CITATIONS = ("element-citation", "mixed-citation", "nlm-citation", "citation")
_HREF = "{http://www.w3.org/1999/xlink}href"
_GENRES = by_name(
    {
        "article": "journal article-journal",
        "conference": "confproc conf-proc conference conf-paper paper-conference",
        "book": "book",
        "chapter": "chapter",
        "thesis": "thesis",
        "report": "report gov working-paper",
        "preprint": "preprint eprint",
        "dataset": "data dataset database",
        "standard": "standard std patent",
        "web": "web webpage website blog newspaper",
        "software": "software",
        "legal": "legal-case legislation",
        "personal": "commun personal-communication",
    }
)


def read(source: Source, project: Project) -> Iterator[Found]:
    if "<ref-list" not in source.document.text:  # DocBook also calls its root "article" or "book"
        return
    for number, (ref, location) in enumerate(located(source.document, "ref"), 1):
        label = re.sub(r"^\(?(\w+)\)$", r"\1", text_of(ref.find("label")).strip("[].")) or str(number)
        citations = list(ref.iter(*_CITATIONS))
        if ref.find("citation-alternatives") is not None:
            citations = citations[:1]
        for citation in citations or [ref]:
            papers = _papers(citation)
            yield from (listed(paper, location, f"[{label}]") for paper in papers)
            for title in map(text_of, citation.findall("article-title")[len(papers) :]):
                yield replace(unread_mention(title, location), label=f"[{label}]")


def _papers(citation: Element) -> list[PaperClaim]:
    """Returns each work of a citation. Publishers leave some as plain text, or tag only a part of them."""
    tagged = _tagged(citation)
    if citation.tag == "element-citation" and (tagged.title or tagged.venue):
        return [tagged]
    for name in citation.iter("surname", "given-names", "label", "pub-id"):
        name.tail = name.tail or " "
    text = re.sub(r" (?=[.,;])", "", text_of(citation))
    if len(work_spans(text)) == 1 and tagged.title and tagged.authors:
        return [tagged]
    paper, *others = parse_each(text)
    if others:  # a tagged identifier may be that of any of the works, so it is checked on its own
        is_read = any(work.doi == tagged.doi for work in (paper, *others))
        return [paper, *others] if is_read or not tagged.doi else [paper, *others, PaperClaim(doi=tagged.doi)]
    return [replace(paper, doi=tagged.doi or paper.doi, pmid=tagged.pmid or paper.pmid, url=paper.url or tagged.url)]


def _tagged(citation: Element) -> PaperClaim:
    def text(*paths: str) -> str:
        return first_text(citation, *(f".//{path}" for path in paths))

    genre = _GENRES.get(citation.get("publication-type") or citation.get("citation-type") or "", "unknown")
    title, venue = text("article-title", "chapter-title", "part-title", "data-title"), text("source", "conf-name")
    if not title and genre not in ("article", "conference") and not text("volume"):
        title, venue = venue, ""
    if genre == "book" and venue:
        genre = "chapter"
    links = {link.get("ext-link-type"): link.get(_HREF) or text_of(link) for link in citation.iter("ext-link", "uri")}
    return Entry(
        genre=genre,
        title=title.removesuffix("."),
        authors=(_authors(citation), citation.find(".//etal") is not None),
        date=text("year", "date"),
        venue=venue,
        volume=text("volume"),
        issue=text("issue"),
        pages="-".join(filter(None, [text("fpage", "page-range", "elocation-id"), text("lpage")])),
        doi=text("pub-id[@pub-id-type='doi']") or links.get("doi", ""),
        arxiv=text("pub-id[@pub-id-type='arxiv']"),
        pmid=text("pub-id[@pub-id-type='pmid']"),
        pmcid=text("pub-id[@pub-id-type='pmcid']"),
        isbn=text("isbn", "pub-id[@pub-id-type='isbn']"),
        url=" ".join(links.values()),
        remarks=squeeze(" ".join(map(text_of, citation.iter("comment", "publisher-name")))),
    ).paper()


def _authors(citation: Element) -> tuple[Author, ...]:
    groups = [group for group in citation.iter("person-group") if group.get("person-group-type", "author") == "author"]
    authors = []
    for name in (name for parent in (citation, *groups) for name in parent):
        if name.tag == "collab":
            authors.append(Author(text_of(name), is_group=True))
        elif name.tag in ("name", "string-name"):
            family = text_of(name.find("surname"))
            authors.append(Author(family, text_of(name.find("given-names"))) if family else person(text_of(name)))
    return tuple(authors)
