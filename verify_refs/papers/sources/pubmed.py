"""PubMed's E-utilities: PMIDs and PMCIDs, and references that give a journal, volume and page but no title."""

from collections.abc import Sequence

from msgspec import Struct

from verify_refs.lookup import Lookup
from verify_refs.net import Pool, Rate, Reply, Request, Service
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.sources.queries import Records, Route, searchable
from verify_refs.papers.work import Notice, Work, distinct, first_page, medline_name, plain, years_in

SERVICE = Service("pubmed", "PubMed", "https://eutils.ncbi.nlm.nih.gov")
_POOL = Pool(SERVICE, at_once=2, rates=(Rate(3, 1),))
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
    pages: str = ""
    pubtype: list[str] = []
    articleids: list[_Id] = []

    def work(self) -> Work:
        ids = {one.idtype: one.value for one in self.articleids}
        pmcid = ids.get("pmc") or ids.get("pmcid", "")
        return Work(
            SERVICE.id,
            title=medline_title(self.title or self.booktitle),
            other_titles=distinct([self.vernaculartitle]),
            authors=tuple(medline_name(one.name) for one in self.authors if one.authtype == "Author"),
            groups=tuple(one.name for one in self.authors if one.authtype == "CollectiveName"),
            years=years_in(self.pubdate, self.epubdate),
            venues=distinct([self.fulljournalname, self.source]),
            type="preprint" if "Preprint" in self.pubtype else "article",
            volume=self.volume,
            pages=self.pages,
            doi=ids.get("doi", "").lower(),
            pmid=ids.get("pubmed") or ids.get("pmid", "").lstrip("0"),  # PMC gives 0 where there is none
            pmcid=pmcid if pmcid.startswith("PMC") else "",
            notices=(Notice("retraction"),) if "Retracted Publication" in self.pubtype else (),
        )


class _Summaries(Struct):
    result: dict[str, _Summary | list[str]]


def medline_title(title: str) -> str:
    """MEDLINE ends a title with a full stop, and puts a translated one in brackets."""
    title = plain(title).removesuffix(".")
    return title[1:-1] if title.startswith("[") and title.endswith("]") else title


def parse_summaries(reply: Reply) -> dict[str, Records]:
    """By number. PubMed lists one that it doesn't know too, with this error."""
    return {
        number: Records(complete=summary.error == _UNKNOWN) if summary.error else Records((summary.work(),))
        for number, summary in reply.json(_Summaries).result.items()
        if isinstance(summary, _Summary)
    }


def _request(lookup: Lookup, tool: str, **params: str) -> Request:
    contact = {"email": lookup.settings.mailto} if lookup.settings.mailto else {}
    return Request(f"/entrez/eutils/{tool}", {**params, "tool": "verify-refs", **contact})


def _summaries(lookup: Lookup, database: str, ids: Sequence[str]) -> list[Records]:
    request = _request(lookup, "esummary.fcgi", db=database, id=",".join(ids), retmode="json")
    answers = lookup.network.fetch(_POOL, request, parse_summaries) if ids else {}
    return [answers.get(number, Records(complete=False)) for number in ids]


def _by_pmid(lookup: Lookup, ids: Sequence[str]) -> list[Records]:
    return _summaries(lookup, "pubmed", ids)


def _by_pmcid(lookup: Lookup, ids: Sequence[str]) -> list[Records]:
    return _summaries(lookup, "pmc", [one.removeprefix("PMC") for one in ids])


def place_query(paper: PaperClaim) -> str:
    fields = [paper.venue, str(paper.year or ""), paper.volume, first_page(paper.pages or "")]
    cleaned = [searchable(field or "", 100) for field in fields]
    return "|".join(cleaned) if all(cleaned) else ""


def _parse_matches(reply: Reply) -> dict[str, str]:
    lines = [line.split("|") for line in reply.body.decode().splitlines() if line.strip()]
    if not lines or any(len(fields) != 7 for fields in lines):
        raise ValueError("not a list of matches")
    return {fields[5]: fields[6].strip() for fields in lines if fields[6].strip().isdecimal()}


def _by_place(lookup: Lookup, places: Sequence[str]) -> list[Records]:
    lines = "\r".join(f"{place}||{number}|" for number, place in enumerate(places))
    request = _request(lookup, "ecitmatch.cgi", db="pubmed", retmode="xml", bdata=lines)
    pmids = lookup.network.fetch(_POOL, request, _parse_matches)
    answers = dict(zip(pmids, _by_pmid(lookup, list(pmids.values())), strict=True))
    return [answers.get(str(number), Records()) for number in range(len(places))]


BY_PMID = Route("pubmed-pmid", SERVICE, "pmid", _by_pmid, batch=150)
BY_PMCID = Route("pubmed-pmcid", SERVICE, "pmcid", _by_pmcid, batch=150)
BY_PLACE = Route("pubmed-place", SERVICE, "place", _by_place, batch=25)
