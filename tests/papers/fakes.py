"""Small stand-ins for the scholarly services. Each holds the records that name it as their source."""

import json
import re
from urllib.parse import unquote
from xml.sax.saxutils import escape

import msgspec
from msgspec.structs import replace

from tests.loopback import ROOT, Answer
from verify_refs.papers.compare.people import display
from verify_refs.papers.work import ARXIV_DOI, Work
from verify_refs.text.normalise import words

RESNET = Work(
    "dblp",
    "Deep Residual Learning for Image Recognition",
    authors=("Kaiming He", "Xiangyu Zhang", "Shaoqing Ren", "Jian Sun"),
    years=(2016,),
    venues=("CVPR",),
    type="conference",
    doi="10.1109/cvpr.2016.90",
)

_RESNET_PREPRINT = replace(RESNET, years=(2015,), venues=("arXiv",), type="preprint", doi="", arxiv="1512.03385")
_BLAST = Work(
    "pubmed",
    "Gapped BLAST and PSI-BLAST: a new generation of protein database search programs",
    authors=("Altschul, S. F.",),
    years=(1997,),
    venues=("Nucleic Acids Res",),
    pmid="9254694",
)
NAMES_NOW = {"Quill, Marta": "Marta Thornbury"}  # OpenAlex's profiles of people who have changed their name


def sample():
    lines = map(json.loads, (ROOT / "fixtures/sample-index.jsonl").read_text(encoding="utf-8").splitlines())
    return [msgspec.convert(line["record"], Work) for line in lines if line.get("kind") == "paper" and "record" in line]


def install(services, works=None):
    library = Library(sample() if works is None else works)
    for name in ("crossref", "openalex", "datacite", "doi", "arxiv", "dblp", "pubmed", "europepmc", "openlibrary"):
        services.handlers[name] = getattr(library, name)
    return library


def crossref_item(work):
    kinds = {"article": "journal-article", "conference": "proceedings-article", "preprint": "posted-content"}
    notices = {"concern": "expression_of_concern"}
    return {
        "DOI": work.doi,
        "type": kinds.get(work.type, work.type),
        "title": [work.title],
        "author": [dict(zip(("family", "given"), name.split(", "), strict=False)) for name in work.authors],
        "issued": {"date-parts": [[work.years[0]]]},
        "container-title": list(work.venues[:1]),
        "volume": work.volume,
        "issue": work.issue,
        "page": work.pages,
        "updated-by": [
            {"type": notices.get(one.type, one.type), "DOI": one.doi, "updated": {"date-parts": [one.date.split("-")]}}
            for one in work.notices
        ],
    }


def openalex_item(work):
    return {
        "id": "https://openalex.org/W1",
        "doi": f"https://doi.org/{work.doi}" if work.doi else None,
        "title": work.title,
        "publication_year": work.years[0],
        "type": {"conference": "conference-paper"}.get(work.type, work.type),
        "authorships": [
            {"raw_author_name": display(name), "author": {"display_name": NAMES_NOW.get(name, display(name))}}
            for name in work.authors
        ],
        "primary_location": {"source": None, "raw_source_name": next(iter(work.venues), None)},
        "is_retracted": any(notice.type == "retraction" for notice in work.notices),
    }


def dblp_element(work):
    tag, venue = ("inproceedings", "booktitle") if work.type == "conference" else ("article", "journal")
    fields = [*(("author", display(name)) for name in work.authors), ("title", f"{work.title}.")]
    fields += [("year", str(work.years[0])), (venue, work.venues[0]), ("ee", f"https://doi.org/{work.doi}")]
    children = "".join(f"<{name}>{escape(text)}</{name}>\n" for name, text in fields)
    return f'<{tag} mdate="2020-01-01" key="{_dblp_key(work)}">\n{children}</{tag}>'


def _dblp_key(work):
    return f"conf/x/{''.join(words(work.title))[:20]}{work.years[0]}"


def _holds(work, text):
    return set(words(text)) <= set(words(work.title))


def _holds_a_phrase(work, query):
    return any(_holds(work, phrase) for phrase in re.findall(r'"([^"]+)"', query))


class Library:
    def __init__(self, works):
        self.works = list(works)

    def of(self, *sources):
        return [work for work in self.works if work.source in sources]

    @staticmethod
    def with_control(works, control):
        """Every real service holds the work by which the product tells that it is not empty."""
        is_held = any((work.doi, work.arxiv, work.pmid) == (control.doi, control.arxiv, control.pmid) for work in works)
        return works if is_held else [*works, control]

    def crossref(self, asked):
        works, params = self.of("crossref"), asked.params
        if asked.path != "/works":
            found = [work for work in works if work.doi == unquote(asked.path.removeprefix("/works/"))]
            return Answer({"message": crossref_item(found[0])}) if found else Answer("Resource not found.", 404)
        if "query.bibliographic" not in params:
            works = [
                work for work in self.with_control(works, RESNET) if f"doi:{work.doi}" in params["filter"].split(",")
            ]
        return Answer({"message": {"items": [crossref_item(work) for work in works]}})  # a search finds everything

    def openalex(self, asked):
        """It also holds all that Crossref does, but for what it has its own record of."""
        own = self.of("openalex")
        works = own + [work for work in self.of("crossref") if work.doi not in {one.doi for one in own}]
        filters = dict(part.split(":", 1) for part in asked.params["filter"].split(","))
        if "doi" in filters:
            works = [work for work in self.with_control(works, RESNET) if work.doi in filters["doi"].split("|")]
        else:
            author = set(words(filters.get("raw_author_name.search", "")))
            works = [work for work in works if any(_holds(work, part) for part in filters["title.search"].split("|"))]
            works = [work for work in works if author <= set(words(" ".join(work.authors)))]
        body = {"meta": {"count": len(works)}, "results": [openalex_item(work) for work in works]}
        return Answer(body, headers={"X-RateLimit-Remaining": 990})

    def datacite(self, asked):
        ids, query = asked.params.get("ids", "").split(","), asked.params.get("query", "")
        attributes = [
            {
                "doi": work.doi or ARXIV_DOI + work.arxiv,
                "titles": [{"title": work.title}],
                "creators": [{"name": name} for name in work.authors],
                "publicationYear": work.years[0],
            }
            for work in self.with_control(self.of("datacite"), _RESNET_PREPRINT)
            if (work.doi or ARXIV_DOI + work.arxiv) in ids
            or (work is not _RESNET_PREPRINT and _holds_a_phrase(work, query))
        ]
        return Answer({"data": [{"attributes": one} for one in attributes], "meta": {"total": len(attributes)}})

    def doi(self, asked):
        doi = unquote(asked.path.removeprefix("/api/handles")[1:])
        work = next((work for work in [*self.works, RESNET] if work.doi == doi), None)
        if asked.path.startswith("/api/handles/"):
            return Answer({"responseCode": 1}) if work else Answer({"responseCode": 100}, 404)
        if work.source != "doi":
            return Answer("<html>The publisher's page</html>")
        return Answer(crossref_item(work) | {"title": work.title})

    def arxiv(self, asked):
        """Records with one identifier are its versions, in order."""
        entries, works = [], self.with_control(self.of("arxiv") or self.of("datacite"), _RESNET_PREPRINT)
        for name in asked.params.get("id_list", "").split(","):
            number, _, version = name.partition("v")
            versions = [work for work in works if number and work.arxiv == number]
            if versions and int(version or 0) <= len(versions):
                place = int(version or len(versions))
                work = versions[place - 1]
                authors = "".join(f"<author><name>{display(one)}</name></author>" for one in work.authors)
                comment = "<comment>This paper has been withdrawn by the author</comment>" * bool(work.notices)
                entries.append(
                    f"<entry><id>http://arxiv.org/abs/{number}v{place}</id><title>{escape(work.title)}</title>"
                    f"<published>{work.years[0]}-01-01</published>{authors}{comment}</entry>"
                )
        return Answer(f'<feed xmlns="http://www.w3.org/2005/Atom">{"".join(entries)}</feed>')

    def dblp(self, asked):
        starts = tuple(map(json.loads, re.findall(r'>= ("(?:\\.|[^"\\])*")', asked.params["query"])))
        rows = [
            {
                "pub": f"https://dblp.org/rec/{_dblp_key(work)}",
                "title": f"{work.title}.",
                "type": "bibtex#Inproceedings" if work.type == "conference" else "bibtex#Article",
                "venue": work.venues[0],
                "year": str(work.years[0]),
                "doi": f"https://doi.org/{work.doi.upper()}",
                "ord": str(place),
                "name": f"{display(name)} 0001",
            }
            for work in dict.fromkeys([RESNET, *self.of("dblp")])
            for place, name in enumerate(work.authors, 1)
            if work.title.lower().startswith(starts)
        ]
        bindings = [{name: {"value": value} for name, value in row.items()} for row in reversed(rows)]
        return Answer({"results": {"bindings": bindings}})

    def pubmed(self, asked):
        works = self.with_control(self.of("pubmed"), _BLAST)
        if "bdata" in asked.params:
            places = {(work.volume, work.first_page): work.pmid for work in works}
            lines = asked.params["bdata"].split("\r")
            return Answer("".join(f"{line}{places.get(tuple(line.split('|')[2:4]), 'NOT_FOUND')}\n" for line in lines))
        summaries = {
            work.pmid: {
                "title": f"{work.title}.",
                "authors": [{"name": name} for name in _medline_names(work)],
                "pubdate": f"{work.years[0]} Jan",
                "source": work.venues[-1],
                "volume": work.volume,
                "pages": work.pages,
                "articleids": [{"idtype": "pubmed", "value": work.pmid}, {"idtype": "doi", "value": work.doi}],
            }
            for work in works
        }
        ids = asked.params["id"].split(",")
        unknown = {"error": "cannot get document summary"}
        return Answer({"result": {"uids": ids, **{uid: summaries.get(uid, unknown) for uid in ids}}})

    def europepmc(self, asked):
        results = [
            {
                "id": work.pmid,
                "source": "MED",
                "pmid": work.pmid,
                "doi": work.doi,
                "title": f"{work.title}.",
                "authorString": ", ".join(_medline_names(work)) + ".",
                "pubYear": str(work.years[0]),
                "journalTitle": work.venues[-1],
                "journalVolume": work.volume,
                "pageInfo": work.pages,
            }
            for work in self.with_control(self.of("pubmed"), _BLAST)
            if _holds_a_phrase(work, asked.params["query"])
        ]
        return Answer({"hitCount": len(results), "resultList": {"result": results}})

    def openlibrary(self, asked):
        books = [
            {"key": "/works/OL1W", "title": work.title, "author_name": work.authors, "publish_year": work.years}
            for work in self.of("openlibrary")
            if _holds(work, asked.params.get("title", ""))
        ]
        if "bibkeys" not in asked.params:
            return Answer({"docs": books})
        editions = ({"title": book["title"], "authors": [{"name": book["author_name"][0]}]} for book in books)
        return Answer(dict(zip(asked.params["bibkeys"].split(","), editions, strict=False)))


def _medline_names(work):
    parted = (name.partition(", ") for name in work.authors)
    return [f"{family} {''.join(word[0] for word in words(given)).upper()}" for family, _, given in parted]
