"""arXiv: the authority on its own identifiers, earlier titles and withdrawals."""

import re
from collections.abc import Callable, Sequence
from xml.etree import ElementTree

from msgspec.structs import replace

from verify_refs.lookup import DAY, Lookup
from verify_refs.net import Pool, Rate, Reply, Request, Service
from verify_refs.papers.sources.queries import Records, Route, any_of, by_identifier, by_phrase
from verify_refs.papers.work import Notice, Work, plain, without_version, years_in

SERVICE = Service("arxiv", "arXiv", "https://export.arxiv.org")
_POOL = Pool(SERVICE, rates=(Rate(1, 3),), throttles=(406,))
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
_MOST_VERSIONS = 10


def parse_feed(reply: Reply) -> Records:
    try:
        feed = ElementTree.fromstring(reply.body)
    except (ElementTree.ParseError, LookupError) as error:  # the second is for an unknown encoding
        raise ValueError("not XML") from error
    if feed.tag != f"{_ATOM}feed":
        raise ValueError("not a feed")
    entries = feed.findall(f"{_ATOM}entry")
    works = tuple(_work(entry) for entry in entries if entry.findtext(f"{_ATOM}title"))
    return Records(works, int(feed.findtext("{*}totalResults") or 0) <= len(entries))


def _work(entry: ElementTree.Element) -> Work:
    name = entry.findtext(f"{_ATOM}id", "").partition("/abs/")[2]
    if not name:
        raise ValueError("an error in the place of an entry")
    updated = entry.findtext(f"{_ATOM}updated", "")[:10]
    return Work(
        SERVICE.id,
        title=plain(entry.findtext(f"{_ATOM}title")),
        authors=tuple(plain(author.text) for author in entry.iterfind(f"{_ATOM}author/{_ATOM}name")),
        years=years_in(entry.findtext(f"{_ATOM}published"), updated),
        venues=("arXiv",),
        type="preprint",
        arxiv=without_version(name),
        url=f"https://arxiv.org/abs/{name}",
        notices=(Notice("withdrawal", updated),) if _WITHDRAWN.search(entry.findtext("{*}comment", "")) else (),
    )


def _is_well_formed(name: str) -> bool:
    """One that isn't would fail a whole request. Numbers have had five digits since 2015."""
    parts = _ID.fullmatch(name)
    return bool(parts and (not parts[1] or (parts[1] >= "0704" and len(parts[2]) == 4 + (parts[1] >= "1501"))))


def _parse_whole_feed(reply: Reply) -> Records:
    if not (answer := parse_feed(reply)).complete:
        raise ValueError("entries are missing")
    return answer


def _query(lookup: Lookup, parse: Callable[[Reply], Records], **params: str | int) -> Records:
    return lookup.network.fetch(_POOL, Request("/api/query", params, {"Accept": "application/atom+xml"}), parse)


def _entries(lookup: Lookup, names: Sequence[str]) -> Sequence[Work]:
    return _query(lookup, _parse_whole_feed, id_list=",".join(names), max_results=len(names)).works if names else ()


def _by_id(lookup: Lookup, ids: Sequence[str]) -> list[Records]:
    return by_identifier("arxiv", ids, _entries(lookup, list(filter(_is_well_formed, ids))))


def revised(work: Work) -> str:
    """The identifier with its version, if arXiv has an earlier one."""
    name = work.url.partition("/abs/")[2]
    return name if work.source == SERVICE.id and name not in (work.arxiv, f"{work.arxiv}v1") else ""


def _earlier_versions(lookup: Lookup, latest: Sequence[str]) -> list[Records]:
    counts = {name: int(version) for name, _, version in (one.rpartition("v") for one in latest)}
    names = [f"{name}v{n}" for name, count in counts.items() for n in range(1, min(count, _MOST_VERSIONS))]
    works = [replace(work, notices=()) for work in _entries(lookup, names)]  # a later version undoes a withdrawal
    return by_identifier("arxiv", [without_version(one) for one in latest], works)


def _by_phrases(lookup: Lookup, phrases: Sequence[str]) -> list[Records]:
    found = _query(lookup, parse_feed, search_query=any_of(phrases, "ti", "au"), max_results=100)
    return by_phrase(phrases, found.works, complete=found.complete)


BY_ID = Route("arxiv-id", SERVICE, "arxiv", _by_id, batch=50)
VERSIONS = Route("arxiv-versions", SERVICE, "arxiv", _earlier_versions, batch=10, hits_last=30 * DAY)
BY_PHRASE = Route("arxiv-phrase", SERVICE, "title", _by_phrases, batch=10)
