"""All that the sources have said about one authority. The plan fills it, and the judge reads it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec.structs import replace

from verify_refs.cases import names
from verify_refs.cases.claim import Authority, CaseClaim, Cite
from verify_refs.cases.names import NameMatch
from verify_refs.cases.record import CaseRecord
from verify_refs.cases.us import courts, reporters
from verify_refs.net import UnavailableError

OLDEST_SUIT = 20  # years between a lawsuit's start and a decision in it; by judgement
_YEARS_ADRIFT = 1  # a case is often dated by its argument, its rehearing or its volume
_USUAL_LENGTH = 50  # pages; by judgement, few opinions are longer, so a pin further on is worth a question

Route = Literal["citation", "volume", "name", "docket"]


class Listing(NamedTuple):
    source: str
    checked_at: str
    question: Route
    records: tuple[CaseRecord, ...]
    cite: Cite | None = None
    is_whole: bool = True  # False where the source may hold more than it gave, so that its silence means nothing


class Hit(NamedTuple):
    record: CaseRecord
    answer: Listing
    name_match: NameMatch = NameMatch.UNKNOWN


@dataclass(slots=True)
class CaseDossier:
    authority: Authority
    elsewhere: tuple[Cite, ...] = ()
    claims: list[CaseClaim] = field(default_factory=list)
    answers: list[Listing] = field(default_factory=list)
    failures: list[UnavailableError] = field(default_factory=list)
    match: Hit | None = None  # the best case of this name at one of its citations
    matched_cite: Cite | None = None
    slips_failure: UnavailableError | None = None  # so the citations one slip away were not all looked at
    is_joined: bool = False  # the opinion at its citation names it as a companion case
    text_failure: UnavailableError | None = None
    court_failure: UnavailableError | None = None
    courts: dict[str, str] = field(default_factory=dict)  # by its id, for a record that came without one
    _starting: dict[str, list[tuple[CaseRecord, Listing]]] = field(default_factory=dict)  # by the key of the citation
    _name_matches: dict[tuple[str, str], NameMatch] = field(default_factory=dict)

    def keep(self, answer: Listing) -> None:
        """File an answer without letting it change the match."""
        self.answers.append(answer)
        for record in answer.records:
            for key in {own.key for own in record.cites}:
                self._starting.setdefault(key, []).append((record, answer))

    def add(self, answer: Listing) -> None:
        self.keep(answer)
        for cite in self.places if answer.records else ():
            for record in answer.records:
                if self._is_at(record, cite, answer):
                    self._consider(self.hit(record, answer), cite)

    def hit(self, record: CaseRecord, answer: Listing) -> Hit:
        if record.id in self.courts:
            record = replace(record, court=self.courts[record.id])
        name, captions = self.authority.name, (record.name, record.full_name)
        if name and captions not in self._name_matches:
            self._name_matches[captions] = names.compare_with_record(name, record)
        return Hit(record, answer, self._name_matches.get(captions, NameMatch.UNKNOWN))

    def hits(self, *questions: Route) -> Iterator[Hit]:
        return (
            self.hit(one, answer) for answer in self.answers if answer.question in questions for one in answer.records
        )

    def starting_at(self, cite: Cite) -> list[Hit]:
        return [self.hit(record, answer) for record, answer in self._starting.get(cite.key, ())]

    def was_asked(self, question: Route, cite: Cite | None = None) -> bool:
        """Whether some source gave its whole answer."""
        return any(one.is_whole and one.question == question and cite in (None, one.cite) for one in self.answers)

    def fits(self, record: CaseRecord) -> bool:
        """Whether nothing but the name and the citation speaks against this being the case."""
        if courts.differ(self.authority.court, record.court):
            return False
        if not self.authority.year or not record.year:
            return True
        later = self.authority.year - record.year
        return 0 <= later <= OLDEST_SUIT if record.is_docket else abs(later) <= _YEARS_ADRIFT

    @property
    def places(self) -> tuple[Cite, ...]:
        """Where a source may have filed the case as it is cited."""
        cites = self.authority.cites
        return (*cites, *filter(None, map(reporters.in_us_reports, cites)))

    @property
    def far_pins(self) -> list[Cite]:
        """The pinned pages that may lie in a later case, since the end of this one isn't known."""
        if not self.match or self.authority.is_short:
            return []
        pins = (pin for claim in self.claims for pin in claim.pins if not self.match.record.pages(pin.cite))
        far = (pin for pin in pins if pin.last - pin.cite.number > _USUAL_LENGTH and not pin.cite.is_numbered)
        return list(dict.fromkeys(replace(pin.cite, page=str(pin.last)) for pin in far))

    @property
    def is_quoted(self) -> bool:
        return any(claim.quotations for claim in self.claims)

    @property
    def wants_text(self) -> bool:
        return bool(self.match) and any(claim.quotations or claim.pins for claim in self.claims)

    @property
    def may_be_federal(self) -> bool:
        court, cites = self.authority.court, self.authority.cites
        if court:
            return court != "scotus" and courts.is_federal(court)
        return not cites or any(reporters.is_federal(cite) or cite.reporter == "WL" for cite in cites)

    @property
    def unconfirmed(self) -> list[Cite]:
        """The citations that no source has yet placed. One in a reporter that the match lists needs no asking."""
        cites, record = self.authority.cites, self.match and self.match.record
        if not record:
            return [cite for cite in self.places if cite.page]
        others = [cite for cite in cites if self.matched_cite not in (cite, reporters.in_us_reports(cite))]
        parallels = [cite for cite in others if not record.cite_in(cite)]
        wanted = [] if self.authority.is_short else [*parallels, *self.authority.history]
        return [cite for cite in wanted if cite.page and not self.starting_at(cite)]

    def _is_at(self, record: CaseRecord, cite: Cite, answer: Listing) -> bool:
        if record.starts_at(cite):
            return True
        pages = record.pages(cite) if self.authority.is_short else None
        if pages:
            return pages[0] <= cite.number <= pages[1]
        return self.authority.is_short and answer.question == "citation" and answer.cite == cite

    def _consider(self, hit: Hit, cite: Cite) -> None:
        if hit.name_match >= NameMatch.SUCCEEDED and (not self.match or self._rank(hit) > self._rank(self.match)):
            self.match, self.matched_cite = hit, cite

    def _rank(self, hit: Hit) -> tuple[int, bool, bool, bool]:
        record = hit.record
        return hit.name_match, record.year == self.authority.year, self.fits(record), bool(record.last_page)
