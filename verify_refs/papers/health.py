"""For `doctor`: one cheap question to each service, about a work that it is known to hold."""

from collections.abc import Callable
from functools import partial

from verify_refs.lookup import Health, Lookup
from verify_refs.net import Reply, Request, Service, UnavailableError, side_by_side
from verify_refs.papers.sources import arxiv, crossref, datacite, dblp, doi, europepmc, openalex, openlibrary, pubmed
from verify_refs.papers.sources.queries import Route

_DOI = "10.1109/cvpr.2016.90"
_CREDITS_A_SEARCH = 10
_PROBES = (
    (datacite.BY_ARXIV, "1512.03385"),
    (doi.HANDLE, _DOI),
    (arxiv.BY_ID, "1512.03385"),
    (dblp.BY_TITLE, dblp.KNOWN_TITLE),
    (pubmed.BY_PMID, "23193287"),
    (europepmc.BY_PHRASE, "gapped blast and psi blast"),
    (openlibrary.BY_TITLE, "kuhn|the structure of scientific revolutions"),
)


def health(lookup: Lookup) -> list[Health]:
    probes: list[tuple[Service, Callable[[Lookup], Health]]] = [
        (crossref.SERVICE, _crossref),
        (openalex.SERVICE, _openalex),
    ]
    probes += [(route.service, partial(_answers, route, key)) for route, key in _PROBES]

    def attempt(probe: tuple[Service, Callable[[Lookup], Health]]) -> Health:
        service, ask = probe
        try:
            return ask(lookup)
        except UnavailableError as failure:
            return Health(service.title, False, "gives no answer", failure.reason)

    return side_by_side(attempt, probes, len(probes))


def _answers(route: Route, key: str, lookup: Lookup) -> Health:
    route.fetch(lookup, [key])
    return Health(route.service.title, True, "answers")


def _crossref(lookup: Lookup) -> Health:
    crossref.BY_DOI.fetch(lookup, [_DOI])
    if lookup.settings.mailto:
        return Health(crossref.SERVICE.title, True, "answers; your address is sent, for 3 searches a second")
    advice = "Set VERIFY_REFS_MAILTO to your e-mail address for three times the speed."
    return Health(crossref.SERVICE.title, True, "answers; 1 search a second", advice)


def _openalex(lookup: Lookup) -> Health:
    def searches_left(reply: Reply) -> int | None:
        openalex.parse_list(reply)
        credits = reply.headers.get("x-ratelimit-remaining", "")
        return int(credits) // _CREDITS_A_SEARCH if credits.isdecimal() else None

    key = openalex.authorization(lookup)
    request = Request("/works", {"filter": f"doi:{_DOI}", "select": "id,title"}, key)
    left = lookup.network.fetch(openalex.pool(lookup, searching=False), request, searches_left)
    status = ["answers", "key valid" if key else "no key", *([] if left is None else [f"{left} searches left today"])]
    return Health(openalex.SERVICE.title, left != 0, "; ".join(status), "" if key else openalex.KEY_ADVICE)
