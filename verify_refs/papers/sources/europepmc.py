"""Europe PMC: a search by title of all that PubMed holds, and of life-science preprints."""

from collections.abc import Sequence

from msgspec import Struct

from verify_refs.lookup import DAY, Lookup, Question
from verify_refs.net import Pool, Rate, Reply, Request
from verify_refs.papers.services import EUROPE_PMC
from verify_refs.papers.sources.pubmed import medline_title
from verify_refs.papers.sources.queries import Answers, Records, any_of, by_phrase, page_of, with_control
from verify_refs.papers.work import Notice, Work, distinct, medline_name, years_in

_POOL = Pool(EUROPE_PMC, rates=(Rate(3, 1),))
_PAGE = 200
_KNOWN = "gapped blast and psi blast a new generation"


class _Result(Struct, rename="camel"):
    id: str
    source: str
    title: str = ""
    author_string: str = ""
    pub_year: str = ""
    journal_title: str = ""
    journal_volume: str = ""
    issue: str = ""
    page_info: str = ""
    doi: str = ""
    pmid: str = ""
    pmcid: str = ""
    pub_type: str = ""

    def work(self) -> Work:
        names = {name: medline_name(name) for name in distinct(self.author_string.removesuffix(".").split(","))}
        return Work(
            EUROPE_PMC.id,
            title=medline_title(self.title),
            authors=tuple(person for name, person in names.items() if person != name),
            groups=tuple(name for name, person in names.items() if person == name),
            years=years_in(self.pub_year),
            venues=distinct([self.journal_title]),
            type="preprint" if self.source == "PPR" or "preprint" in self.pub_type else "article",
            volume=self.journal_volume,
            issue=self.issue,
            pages=self.page_info,
            doi=self.doi.lower(),
            pmid=self.pmid,
            pmcid=self.pmcid,
            url="" if self.doi or self.pmid else f"https://europepmc.org/article/{self.source}/{self.id}",
            notices=(Notice("retraction"),) if "retracted publication" in self.pub_type else (),
        )


class _Results(Struct):
    result: list[_Result] = []


class _Page(Struct, rename="camel"):
    hit_count: int
    result_list: _Results | None = None


def _parse_page(reply: Reply) -> Records:
    page = reply.json(_Page)
    results = page.result_list.result if page.result_list else []
    return page_of([result.work() for result in results], page.hit_count, _PAGE)


def _by_phrases(lookup: Lookup, phrases: Sequence[str]) -> Answers:
    params = {"query": any_of(phrases, "TITLE", "AUTH"), "format": "json", "resultType": "lite"}
    request = Request("/europepmc/webservices/rest/search", {**params, "pageSize": _PAGE})
    return by_phrase(phrases, lookup.network.fetch(_POOL, request, _parse_page))


BY_PHRASE = Question(
    "europepmc-phrase", EUROPE_PMC, Records, with_control(_by_phrases, _KNOWN), _KNOWN, batch=12, hits_last=7 * DAY
)
