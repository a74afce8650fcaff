"""dblp's SPARQL service: the computing venues that give no DOIs. Its website bars programs, and is only linked to."""

import json
import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from verify_refs.lookup import DAY, Lookup, Question, whole_page
from verify_refs.net import Pool, Rate, Reply, Request
from verify_refs.papers.services import DBLP
from verify_refs.papers.sources.queries import Answers, Records, with_control
from verify_refs.papers.work import Work, WorkType, doi_and_arxiv, plain, years_in
from verify_refs.text.normalise import fold, squeeze

RECORDS = "https://dblp.org/rec/"
_POOL = Pool(DBLP, rates=(Rate(1, 10),), timeout=40)  # the pause that its robots.txt asks for
_TYPES: dict[str, WorkType] = {"article": "article", "inproceedings": "conference", "book": "book"}
_PLAIN_START = re.compile(r"""[a-z0-9 ,:?!()/+.'"-]{0,39}[a-y]""")
_BEFORE_A_MARK = re.compile(r"[a-z0-9 ]{24,39}[a-y]")
_CORR_KEY = re.compile(r"journals/corr/abs-(\d{4})-(\d{4,5})$")
_STRAIGHT_MARKS = str.maketrans("“”‐–—", '""---')
_PER_TITLE = 100
_NEARLY_FULL = 80  # records without authors count towards the limit and are not listed, so such a list may be cut off
# The search relies on titles sorting without regard to case, which dblp doesn't promise. This title shows that they do.
# It is asked for last, so that an answer which stops early lacks it too.
_KNOWN_TITLE = "deep residual learning for image recog"
_RANGE = "{{ SELECT ?pub ?title WHERE {{ ?pub dblp:title ?title . FILTER(?title >= {} && ?title < {}) }} LIMIT {} }}"
_QUERY = """PREFIX dblp: <https://dblp.org/rdf/schema#>
SELECT ?pub ?title ?type ?venue ?year ?doi ?ord ?name WHERE {{
  {ranges}
  ?pub dblp:hasSignature ?signature .
  ?signature dblp:signatureOrdinal ?ord .
  ?signature dblp:signatureDblpName ?name .
  OPTIONAL {{ ?pub dblp:bibtexType ?type }}
  OPTIONAL {{ ?pub dblp:publishedIn ?venue }}
  OPTIONAL {{ ?pub dblp:yearOfPublication ?year }}
  OPTIONAL {{ ?pub dblp:doi ?doi }}
}}"""


class _Term(Struct, frozen=True):
    value: str = ""


class _Row(Struct):
    pub: _Term
    title: _Term
    type: _Term = _Term()
    venue: _Term = _Term()
    year: _Term = _Term()
    doi: _Term = _Term()
    ord: _Term = _Term("0")
    name: _Term = _Term()


class _Bindings(Struct):
    bindings: list[_Row]


class _Meta(Struct, frozen=True, rename="kebab"):
    result_size_total: int = 0


class _Results(Struct):
    results: _Bindings
    meta: _Meta = _Meta()


def work_of(key: str, kind: str, title: str, names: Iterable[str], year: str, venue: str, doi: str) -> Work:
    """Makes a record from the fields that the service and the dump share."""
    doi, arxiv = doi_and_arxiv(doi)
    if not arxiv and (number := _CORR_KEY.match(key)):
        arxiv = f"{number[1]}.{number[2]}"
    return Work(
        DBLP.id,
        title=plain(title).removesuffix("."),
        authors=tuple([name[:-5] if name[-4:].isdecimal() else name for name in names if name]),  # "Wei Wang 0003"
        years=years_in(year),
        venues=(venue,) if venue else (),
        type="preprint" if venue == "CoRR" else _TYPES.get(kind, "other"),
        doi=doi,
        arxiv=arxiv,
        url=RECORDS + key,
    )


def _parse_results(reply: Reply) -> list[Work]:
    records: dict[str, list[_Row]] = {}
    page = reply.json(_Results)
    stated = page.meta.result_size_total  # the rows are not paged
    for row in whole_page(page.results.bindings, stated, stated):
        records.setdefault(row.pub.value.removeprefix(RECORDS), []).append(row)
    return [_work(key, rows) for key, rows in records.items()]


def _work(key: str, rows: Sequence[_Row]) -> Work:
    row, names = rows[0], {int(row.ord.value): row.name.value for row in rows}
    kind, authors = row.type.value.rpartition("#")[2].lower(), [names[place] for place in sorted(names)]
    return work_of(key, kind, row.title.value, authors, row.year.value, row.venue.value, row.doi.value)


def title_start(title: str) -> str:
    """The first 40 characters or fewer. People change punctuation, so it stops before any if enough is left."""
    text = squeeze(fold(title[:200])).translate(_STRAIGHT_MARKS)
    start = _BEFORE_A_MARK.match(text) or _PLAIN_START.match(text)
    return start[0] if start and len(start[0]) >= min(len(text) - 3, 12) else ""


def _by_start(lookup: Lookup, starts: Sequence[str]) -> Answers:
    bounds = [(start, start[:-1] + chr(ord(start[-1]) + 1)) for start in starts]
    query = _QUERY.format(ranges=" UNION ".join(_RANGE.format(*map(json.dumps, pair), _PER_TITLE) for pair in bounds))

    def parse(reply: Reply) -> Answers:
        titled = [(fold(work.title), work) for work in _parse_results(reply)]
        found = {start: tuple(work for title, work in titled if title.startswith(start)) for start in starts}
        if not found[_KNOWN_TITLE]:
            raise ValueError("the known title is missing")
        return [(start, Records(works, len(works) < _NEARLY_FULL)) for start, works in found.items()]

    request = Request("/sparql", headers={"Accept": "application/sparql-results+json"}, form={"query": query})
    return lookup.network.fetch(_POOL, request, parse)


BY_TITLE = Question(
    "dblp-title", DBLP, Records, with_control(_by_start, _KNOWN_TITLE), _KNOWN_TITLE, batch=40, hits_last=7 * DAY
)
