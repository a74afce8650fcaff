"""The U.S. Code in force, from the Law Revision Counsel. Its format is temporary, so no miss stands alone."""

from verify_refs.legal.federal import USC
from verify_refs.lookup import Lookup, Question, one_by_one
from verify_refs.net import Pool, Rate, Reply, Request, Service
from verify_refs.statutes import links
from verify_refs.statutes.claim import Cite
from verify_refs.statutes.record import Record
from verify_refs.statutes.sources import code_page

SERVICE = Service("uscode", "The Law Revision Counsel", links.USCODE)
# It publishes no limit. This pace is our own choice, and no more than a browser's for one page.
POOL = Pool(SERVICE, at_once=4, rates=(Rate(8, 1),))
FIRST_SECTION = Cite(USC, "1", "1")


def _fetch(lookup: Lookup, cite: Cite) -> Record | None:
    def parse(reply: Reply) -> Record | None:
        return None if reply.status == 404 else code_page.read(reply.body, cite)

    request = Request(links.section_path(cite), headers={"Accept": "text/html"}, answers=(200, 404))
    return lookup.network.fetch(POOL, request, parse)


SECTION: Question[Cite, Record | None] = Question(
    "code section", SERVICE, Record | None, one_by_one(_fetch), FIRST_SECTION
)
