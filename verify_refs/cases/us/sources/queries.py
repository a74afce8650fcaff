"""Searches in CourtListener's query syntax, written so that many can be joined by OR into one request."""

from typing import NamedTuple

from verify_refs.cases import names
from verify_refs.cases.claim import Authority
from verify_refs.cases.record import CaseRecord
from verify_refs.cases.us import courts, dockets, reporters
from verify_refs.cases.us.judge.dossier import OLDEST_SUIT
from verify_refs.text.normalise import words

SURE_TO_MATCH = (
    "(caseName:(united AND states) AND dateFiled:[1990-01-01 TO 2020-12-31]) OR (caseName:smith AND court_id:ca9)"
)


class Query(NamedTuple):
    """Only plain words and numbers go in, since the server mangles quoted words and refuses stray signs."""

    clause: str
    words: tuple[str, ...] = ()
    docket: str | None = None  # its core

    def explains(self, record: CaseRecord) -> bool:
        """Tells whether this query, among those sent with it, may be why the record came back."""
        if self.docket and self.docket == dockets.core(record.docket):
            return True
        return bool(self.words) and self.words[0].removesuffix("s") in _caption_words(record)

    def has_every_word(self, record: CaseRecord) -> bool:
        return bool(self.words) and {word.removesuffix("s") for word in self.words} <= _caption_words(record)


def _caption_words(record: CaseRecord) -> set[str]:
    return {word.removesuffix("s") for word in words(record.searchable)}


def for_opinions(authority: Authority) -> Query | None:
    terms, year = _terms(authority), authority.year or _numbered_year(authority)
    if not terms:
        return None
    clause, court = f"caseName:({' AND '.join(terms.values())})", _federal_court(authority)
    if court and len(terms) == 1:
        clause += f" AND court_id:{court}"
    elif len(terms) == 1 and (in_state := _state_courts(authority)):
        clause += f" AND court_id:({' OR '.join(in_state)})"
    elif court and court != "scotus":
        # A successor in office takes the defendant's place in the caption, and the old name stays in the text.
        plaintiff, defendant = terms.values()
        clause = f"({clause} OR (caseName:{plaintiff} AND {defendant} AND court_id:{court}))"
    dates = f" AND dateFiled:[{year - 1}-01-01 TO {year + 1}-12-31]" if year else ""
    return Query(f"({clause}{dates})", tuple(terms))


def for_dockets(authority: Authority) -> Query | None:
    terms, court, year = _terms(authority), _federal_court(authority), authority.year or _numbered_year(authority)
    number = docket_number(authority)
    ways = [f"(docketNumber:{number} AND court_id:{court})"] if number else []
    if terms and not (number and len(terms) == 1):
        in_court = f" AND court_id:{court}" if court else ""
        # A range of dates would drop the dockets that have none. A lone word needs narrowing, so it rules dates out.
        dates = ""
        if year and len(terms) == 1:
            dates = (
                f" AND NOT dateFiled:[* TO {year - OLDEST_SUIT - 1}-12-31] AND NOT dateFiled:[{year + 1}-01-01 TO *]"
            )
        ways.append(f"(caseName:({' AND '.join(terms.values())}){in_court}{dates})")
    return Query(" OR ".join(ways), tuple(terms), dockets.core(number)) if ways else None


def docket_number(authority: Authority) -> str | None:
    """Gives the cited number as it is filed, if it is a federal court's."""
    return dockets.as_filed(authority.docket) if authority.docket and _federal_court(authority) else None


def _terms(authority: Authority) -> dict[str, str]:
    """Maps each word to search for to the way that the query asks for it."""
    name = authority.name_to_send
    spelt = {word: names.spellings(name, word) for word in names.search_words(name)}
    return {word: f"({' OR '.join(ways)})" if len(ways) > 1 else word for word, ways in spelt.items()}


def _numbered_year(authority: Authority) -> int | None:
    return next((int(cite.volume) for cite in authority.cites if cite.is_numbered), None)


def _federal_court(authority: Authority) -> str | None:
    return authority.court if authority.court and courts.is_federal(authority.court) else None


def _state_courts(authority: Authority) -> list[str]:
    """Lists the state's courts in which the case could be on file. The server adds those below each."""
    if authority.court:
        own = courts.of_state(courts.state(authority.court))
        return [court for court in own if not courts.differ(court, authority.court)]
    return courts.of_state(reporters.state(authority.cites[0], authority.year)) if authority.cites else []
