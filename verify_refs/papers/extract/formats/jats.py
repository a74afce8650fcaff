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
            yield listed(_paper(citation), location, f"[{label}]")


def _paper(citation: Element) -> PaperClaim:
    tagged = _tagged(citation)
    if citation.tag == "element-citation" and (tagged.title or tagged.venue):
        return tagged
    if tagged.title and tagged.authors:
        return tagged
    # Publishers leave some references as plain text, or tag only a part of them.
    from verify_refs.papers.extract.strings.parser import parse

    for name in citation.iter("surname", "given-names", "label"):
        name.tail = name.tail or " "
    paper = parse(text_of(citation))
    return replace(paper, doi=tagged.doi or paper.doi, pmid=tagged.pmid or paper.pmid, url=paper.url or tagged.url)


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
