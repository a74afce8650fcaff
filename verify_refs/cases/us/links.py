"""Pages for people."""

from functools import lru_cache
from urllib.parse import urlencode

from verify_refs.cases.claim import Authority
from verify_refs.core import limits

COURTLISTENER = "https://www.courtlistener.com"
REPORTERS = "https://github.com/freelawproject/reporters-db"


@lru_cache(maxsize=64)
def search(authority: Authority) -> str:
    """Return a search that needs no account, among opinions and, for a bare docket number, among dockets."""
    query = authority.name or (f'"{authority.cites[0]}"' if authority.cites else authority.docket or "")
    statuses = dict.fromkeys(("stat_Published", "stat_Unpublished", "stat_Unknown"), "on")
    where = {"type": "r"} if authority.docket and not authority.cites else statuses
    return f"{COURTLISTENER}/?{urlencode({'q': query[: limits.FIELD_CHARACTERS], **where})}"


def caselaw(slug: str, folder: str, file_name: str) -> str:
    return f"https://case.law/caselaw/?{urlencode({'reporter': slug, 'volume': folder, 'case': file_name})}"
