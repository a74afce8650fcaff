"""Pages for people."""

from functools import lru_cache
from urllib.parse import quote_plus, urlencode

from verify_refs.cases.claim import Authority
from verify_refs.core import limits

COURTLISTENER = "https://www.courtlistener.com"
REPORTERS = "https://github.com/freelawproject/reporters-db"
_EVERY_STATUS = "stat_Published=on&stat_Unpublished=on&stat_Unknown=on"


@lru_cache(maxsize=64)
def search(authority: Authority) -> str:
    """Return a search that needs no account, among opinions and, for a bare docket number, among dockets."""
    query = authority.name or (f'"{authority.cites[0]}"' if authority.cites else authority.docket or "")
    where = "type=r" if authority.docket and not authority.cites else _EVERY_STATUS
    return f"{COURTLISTENER}/?q={quote_plus(query[: limits.FIELD_CHARACTERS])}&{where}"


def caselaw(slug: str, folder: str, file_name: str) -> str:
    return f"https://case.law/caselaw/?{urlencode({'reporter': slug, 'volume': folder, 'case': file_name})}"
