"""PubMed's E-utilities: PMIDs and PMCIDs, and references that give a journal, volume and page but no title."""

from collections.abc import Sequence

from msgspec import Struct

from verify_refs.lookup import Lookup, Question
from verify_refs.net import Pool, Rate, Reply, Request
from verify_refs.papers.services import PUBMED
from verify_refs.papers.sources.queries import Answers, Records, contact, searchable, with_control
from verify_refs.papers.terms import Terms
from verify_refs.papers.work import Notice, Work, distinct, medline_name, plain, years_in

_POOL = Pool(PUBMED, at_once=2, rates=(Rate(3, 1),))
_KNOWN_PMID = "9254694"
_UNKNOWN = "cannot get document summary"


class _Author(Struct):
    name: str
    authtype: str = "Author"


class _Id(Struct):
    idtype: str
    value: str


class _Summary(Struct):
    error: str = ""
    title: str = ""
    vernaculartitle: str = ""
    booktitle: str = ""
    authors: list[_Author] = []
    pubdate: str = ""
    epubdate: str = ""
    source: str = ""
    fulljournalname: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    pubtype: list[str] = []
    articleids: list[_Id] = []

    def work(self) -> Work:
        ids = {one.idtype: one.value for one in self.articleids}
        pmcid = ids.get("pmc") or ids.get("pmcid", "")
        return Work(
            PUBMED.id,
            title=medline_title(self.title or self.booktitle),
            other_titles=distinct([self.vernaculartitle]),
            authors=tuple(medline_name(one.name) for one in self.authors if one.authtype == "Author"),
            groups=tuple(one.name for one in self.authors if one.authtype == "CollectiveName"),
            years=years_in(self.pubdate, self.epubdate),
            venues=distinct([self.fulljournalname, self.source]),
            type="preprint" if "Preprint" in self.pubtype else "article",
            volume=self.volume,
            issue=self.issue,
            pages=self.pages,
            doi=ids.get("doi", "").lower(),
            pmid=ids.get("pubmed") or ids.get("pmid", "").lstrip("0"),  # PMC gives 0 where there is none
            pmcid=pmcid if pmcid.startswith("PMC") else "",
            notices=(Notice("retraction"),) if "Retracted Publication" in self.pubtype else (),
        )


class _Summaries(Struct):
    result: dict[str, _Summary | list[str]]


def medline_title(title: str) -> str:
    """The title without MEDLINE's full stop, or the brackets that it puts around a translation."""
    title = plain(title).removesuffix(".")
    return title[1:-1] if title.startswith("[") and title.endswith("]") else title


def _parse_summaries(reply: Reply) -> dict[str, Records]:
    """The records by number. A number is missing only if PubMed calls it unknown; any other error leaves it out."""
    return {
        number: Records() if summary.error else Records((summary.work(),))
        for number, summary in reply.json(_Summaries).result.items()
        if isinstance(summary, _Summary) and summary.error in ("", _UNKNOWN)
    }


def _request(lookup: Lookup, tool: str, **params: str) -> Request:
    return Request(f"/entrez/eutils/{tool}", {**params, "tool": "verify-refs", **contact(lookup, "email")})


def _summaries(lookup: Lookup, database: str, numbers: dict[str, str]) -> Answers:
    """`numbers` gives each key's number in the database."""
    request = _request(lookup, "esummary.fcgi", db=database, id=",".join(numbers.values()), retmode="json")
    found = lookup.network.fetch(_POOL, request, _parse_summaries) if numbers else {}
    return [(key, found[number]) for key, number in numbers.items() if number in found]


def _by_pmid(lookup: Lookup, ids: Sequence[str]) -> Answers:
    return _summaries(lookup, "pubmed", {one: one for one in ids})


def _by_pmcid(lookup: Lookup, ids: Sequence[str]) -> Answers:
    return _summaries(lookup, "pmc", {one: one.removeprefix("PMC") for one in ids})


def place_query(terms: Terms) -> str:
    cleaned = [searchable(field, 100) for field in (terms.journal, terms.year, terms.volume, terms.page)]
    return "|".join(cleaned) if all(cleaned) else ""


def _parse_matches(reply: Reply) -> dict[str, str]:
    lines = [line.split("|") for line in reply.body.decode().splitlines() if line.strip()]
    if not lines or any(len(fields) != 7 for fields in lines):
        raise ValueError("not a list of matches")
    return {fields[5]: fields[6].strip() for fields in lines if fields[6].strip().isdecimal()}


def _by_place(lookup: Lookup, places: Sequence[str]) -> Answers:
    lines = "\r".join(f"{place}||{number}|" for number, place in enumerate(places))
    request = _request(lookup, "ecitmatch.cgi", db="pubmed", retmode="xml", bdata=lines)
    matches = lookup.network.fetch(_POOL, request, _parse_matches)
    pmids = {place: matches[str(number)] for number, place in enumerate(places) if str(number) in matches}
    yield from ((place, Records()) for place in places if place not in pmids)
    yield from _summaries(lookup, "pubmed", pmids)


BY_PMID = Question("pubmed-pmid", PUBMED, Records, with_control(_by_pmid, _KNOWN_PMID), _KNOWN_PMID, batch=150)
BY_PMCID = Question("pubmed-pmcid", PUBMED, Records, _by_pmcid, BY_PMID, batch=150)
BY_PLACE = Question("pubmed-place", PUBMED, Records, _by_place, BY_PMID, batch=25)
