"""Foreign citations that no country's reader has read. Some look just like American ones."""

import re

from verify_refs.cases.us.extract.tokens import Token

_YEAR = r"(?:1[6-9]|20)\d\d"
_SERIES = r"[A-Z][A-Za-z.'’&]{0,9}(?: [A-Z&][A-Za-z.'’]{0,6}){0,3}(?: \(\d(?:d|th|nd|rd)\))?"
# The chief reports and courts of India, New Zealand and the European Union, for when no year in brackets marks them.
_KNOWN = "SCC|ECR|NZ(?:LR|CA|SC|HC)"
_CITATION = re.compile(
    r"(?=[0-9(\[EC])"  # the look-ahead only saves time
    rf"(?:(?P<bracketed>\[{_YEAR}\] (?:\d{{1,3}} )?{_SERIES} \d{{1,5}}\b)"
    rf"|(?:\({_YEAR}\),? )?\b\d{{1,4}} (?:{_KNOWN})(?: \(\d(?:d|th|nd|rd)\))? \d{{1,5}}\b"
    # A neutral citation that was typed in small letters, or with no spaces.
    rf"|\[?\b{_YEAR}\]?(?: [a-z]{{0,4}}(?:[cfhps]c|ca|hl)(?: civ| crim)? |[A-Z]{{2,7}})\d{{1,5}}\b"
    rf"|\bECLI:[A-Z]{{2}}:[\w:.]{{5,30}}\w|\bCase [CT][-‑–]\d{{1,4}}/\d\d\b)"
)
_BEYOND_DOUBT = re.compile(rf"ECLI|Case |\W?{_YEAR}\W* (?:\d+ )?(?:{_KNOWN}) ")
# New York and California also put a year in brackets before the volume, and their reporters have numbered series.
_AMERICAN = re.compile(r"U\.S\.|S\. Ct\.|Cal\.|N\.Y\.|.*\d(?:d|th)$")


def spans(text: str, tokens: list[Token]) -> list[tuple[int, int]]:
    """Return where each foreign citation stands."""
    american = {token.end for token in tokens if token.sort == "case" and _AMERICAN.match(token.cite.reporter)}
    return [found.span() for found in _CITATION.finditer(text) if not (found["bracketed"] and found.end() in american)]


def needs_no_name(written: str) -> bool:
    """Whether it is a citation even with no parties before it. "5 KB 10" and "[2019] BERT 2" are not."""
    return bool(_BEYOND_DOUBT.match(written))
