"""arXiv: the authority on its own identifiers, earlier titles and withdrawals."""

import re
from collections.abc import Sequence
from xml.etree import ElementTree

from msgspec.structs import replace

from verify_refs.lookup import DAY, Lookup, Question, whole_page
from verify_refs.net import Pool, Rate, Reply, Request
from verify_refs.papers.services import ARXIV
from verify_refs.papers.sources.queries import (
    KNOWN_ARXIV,
    KNOWN_PHRASE,
    Answers,
    Records,
    any_of,
    by_identifier,
    by_phrase,
    with_control,
)
from verify_refs.papers.work import Notice, Work, plain, plain_abstract, without_version, years_in

_POOL = Pool(ARXIV, rates=(Rate(1, 3),), throttles=(406,))
_ATOM = "{http://www.w3.org/2005/Atom}"
_OLD_ARCHIVES = (
    "acc-phys|adap-org|alg-geom|ao-sci|astro-ph|atom-ph|bayes-an|chao-dyn|chem-ph|cmp-lg|comp-gas|cond-mat|cs|dg-ga"
    "|funct-an|gr-qc|hep-ex|hep-lat|hep-ph|hep-th|math|math-ph|mtrl-th|nlin|nucl-ex|nucl-th|patt-sol|physics|plasm-ph"
    "|q-alg|q-bio|quant-ph|solv-int|supr-con"
)
_MONTH = r"\d\d(?:0[1-9]|1[0-2])"
_ID = re.compile(rf"({_MONTH})\.(\d{{4,5}})|(?:{_OLD_ARCHIVES})/{_MONTH}\d{{3}}")
_WITHDRAWN = re.compile(
    r"(?i)^\W*withdrawn\b|\b(?:paper|article|manuscript|submission|preprint|work) (?:has been|is|was) withdrawn"
    r"(?! from)|\bwe (?:have )?withdrawn? this"
)
_FIRST_NUMBERED_MONTH = "0704"
_FIRST_MONTH_OF_FIVE_DIGITS = "1501"
_MOST_VERSIONS = 10


def parse_feed(reply: Reply, page_size: int) -> Records:
    try:
        feed = ElementTree.fromstring(reply.body)
    except (ElementTree.ParseError, LookupError) as error:  # the second is for an unknown encoding
        raise ValueError("not XML") from error
    if feed.tag != f"{_ATOM}feed":
        raise ValueError("not a feed")
    entries = feed.findall(f"{_ATOM}entry")
    stated = int(feed.findtext("{*}totalResults") or 0)
    titled = [entry for entry in whole_page(entries, stated, page_size) if entry.findtext(f"{_ATOM}title")]
    return Records(tuple(map(_work, titled)), stated <= len(entries))


def _work(entry: ElementTree.Element) -> Work:
    name = entry.findtext(f"{_ATOM}id", "").partition("/abs/")[2]
    if not name:
        raise ValueError("an error in the place of an entry")
    updated = entry.findtext(f"{_ATOM}updated", "")[:10]
    return Work(
        ARXIV.id,
        title=plain(entry.findtext(f"{_ATOM}title")),
        authors=tuple(plain(author.text) for author in entry.iterfind(f"{_ATOM}author/{_ATOM}name")),
        years=years_in(entry.findtext(f"{_ATOM}published"), updated),
        venues=("arXiv",),
        type="preprint",
        arxiv=without_version(name),
        url=f"https://arxiv.org/abs/{name}",
        notices=(Notice("withdrawal", updated),) if _WITHDRAWN.search(entry.findtext("{*}comment", "")) else (),
        abstract=plain_abstract(entry.findtext(f"{_ATOM}summary")),
    )


def _is_well_formed(name: str) -> bool:
    """An identifier that is not well formed would fail a whole request."""
    if not (parts := _ID.fullmatch(name)):
        return False
    month, number = parts.groups()
    if not month:
        return True
    return month >= _FIRST_NUMBERED_MONTH and len(number) == (5 if month >= _FIRST_MONTH_OF_FIVE_DIGITS else 4)


def _query(lookup: Lookup, most: int, **params: str) -> Records:
    request = Request("/api/query", {**params, "max_results": most}, {"Accept": "application/atom+xml"})
    return lookup.network.fetch(_POOL, request, lambda reply: parse_feed(reply, most))


def _entries(lookup: Lookup, names: Sequence[str]) -> Sequence[Work]:
    return _query(lookup, len(names), id_list=",".join(names)).works if names else ()


def _by_id(lookup: Lookup, ids: Sequence[str]) -> Answers:
    return by_identifier("arxiv", ids, _entries(lookup, list(filter(_is_well_formed, ids))))


def revised(work: Work) -> str:
    """The identifier with its version, if arXiv has an earlier one."""
    name = work.url.partition("/abs/")[2]
    return name if work.source == ARXIV.id and name not in (work.arxiv, f"{work.arxiv}v1") else ""


def _earlier_versions(lookup: Lookup, latest: Sequence[str]) -> Answers:
    counts = {name: int(version) for name, _, version in (one.rpartition("v") for one in latest)}
    names = [f"{name}v{n}" for name, count in counts.items() for n in range(1, min(count, _MOST_VERSIONS))]
    works = [replace(work, notices=()) for work in _entries(lookup, names)]  # a later version undoes a withdrawal
    return [(one, Records(tuple(work for work in works if work.arxiv == without_version(one)))) for one in latest]


def _by_version(lookup: Lookup, names: Sequence[str]) -> Answers:
    works = _entries(lookup, names)
    return [(name, Records(tuple(work for work in works if work.url.endswith(f"/{name}")))) for name in names]


def _by_phrases(lookup: Lookup, phrases: Sequence[str]) -> Answers:
    return by_phrase(phrases, _query(lookup, 100, search_query=any_of(phrases, "ti", "au")))


BY_ID = Question("arxiv-id", ARXIV, Records, with_control(_by_id, KNOWN_ARXIV), KNOWN_ARXIV, batch=50)
VERSIONS = Question("arxiv-versions", ARXIV, Records, _earlier_versions, BY_ID, batch=10, hits_last=30 * DAY)
BY_VERSION = Question("arxiv-version", ARXIV, Records, _by_version, BY_ID, batch=50)
BY_PHRASE = Question("arxiv-phrase", ARXIV, Records, with_control(_by_phrases, KNOWN_PHRASE), BY_ID, batch=10)
