"""govinfo's link service: the Code's annual editions, public laws, the Statutes at Large and the Federal Register."""

from dataclasses import replace
from typing import NamedTuple

from verify_refs.legal.federal import PUBLIC_LAW
from verify_refs.lookup import DAY, Lookup, Question, one_by_one
from verify_refs.net import Pool, Rate, Reply, Request, Service
from verify_refs.statutes import links
from verify_refs.statutes.claim import Cite
from verify_refs.statutes.record import Record
from verify_refs.statutes.sources import code_page
from verify_refs.statutes.sources.uscode import FIRST_SECTION

SERVICE = Service("govinfo", "govinfo", links.GOVINFO)
POOL = Pool(SERVICE, at_once=4, rates=(Rate(8, 1),))  # it publishes no limit, so the pace is our own choice
FIRST_EDITION = 1994
_HTML = {"Accept": "text/html, */*"}
_ERRORS = (400, 404)
_REDIRECTS = (301, 302, 303, 307, 308)


class Edition(NamedTuple):
    cite: Cite
    year: int | None  # None for the latest

    def __str__(self) -> str:
        return f"{self.cite} {self.year}"


def _from_error(reply: Reply, cite: Cite, year: int | None = None) -> Record | None:
    """Read an error page, of which only one is a miss."""
    if b"multiple results found" in reply.body.lower():
        return Record(str(cite), url=links.page(cite), edition=year)
    if b"no results found" not in reply.body.lower():
        raise ValueError("an error that isn't a miss")
    return None


def _fetch_section(lookup: Lookup, edition: Edition) -> Record | None:
    cite, year = edition

    def parse(reply: Reply) -> Record | None:
        return _from_error(reply, cite, year) if reply.status in _ERRORS else code_page.read(reply.body, cite, year)

    params: dict[str, str | int] = {"link-type": "html", "year": year} if year else {"link-type": "html"}
    return lookup.network.fetch(POOL, Request(links.link_path(cite), params, _HTML, answers=(200, *_ERRORS)), parse)


def _fetch_link(lookup: Lookup, cite: Cite) -> Record | None:
    """Ask where a law or page is. The redirect is the answer, and the PDF that it leads to is not fetched."""

    def parse(reply: Reply) -> Record | None:
        if reply.status in _ERRORS:
            return _from_error(reply, cite)
        if "/content/pkg/" not in reply.headers.get("location", ""):
            raise ValueError("a redirect to no document")
        return Record(str(cite), url=links.page(cite))

    request = Request(links.link_path(cite), headers=_HTML, answers=(*_REDIRECTS, *_ERRORS))
    return lookup.network.fetch(POOL, request, parse)


LATEST: Question[Edition, Record | None] = Question(
    "latest edition",
    SERVICE,
    Record | None,
    one_by_one(_fetch_section),
    Edition(FIRST_SECTION, None),
    needs_own_hit=True,
)
EARLIER = replace(LATEST, name="earlier edition", control=Edition(FIRST_SECTION, FIRST_EDITION), hits_last=90 * DAY)
LINK: Question[Cite, Record | None] = Question(
    "link",
    SERVICE,
    Record | None,
    one_by_one(_fetch_link),
    Cite(PUBLIC_LAW, "111", "148"),
    needs_own_hit=True,
    hits_last=90 * DAY,
)
