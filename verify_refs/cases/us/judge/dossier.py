"""All that the sources have said about one authority. The plan fills it, and the judge reads it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Literal, TypeVar, TypeVarTuple

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.cases import names
from verify_refs.cases.claim import Authority, CaseClaim, Cite
from verify_refs.cases.names import NameMatch
from verify_refs.cases.record import CaseRecord
from verify_refs.cases.us import courts, reporters
from verify_refs.core.model import ReasonCode
from verify_refs.lookup import Gap

OLDEST_SUIT = 20  # years between a lawsuit's start and a decision in it; by judgement
YEARS_ADRIFT = 1  # a case is often dated by its argument, its rehearing or its volume
_USUAL_LENGTH = 50  # pages; by judgement, few opinions are longer, so a pin further on is worth a question
_NOT_ASKED = (ReasonCode.OFFLINE, ReasonCode.NO_KEY)
_UNASKED = object()

Conclusion = TypeVar("Conclusion")
Arguments = TypeVarTuple("Arguments")
Route = Literal["citation", "volume", "name", "docket"]
# What a failed request was for: to find the case, to rule out a typo in its citation, or to see whether it was
# consolidated with the case that is there.
Purpose = Literal["case", "typos", "consolidation"]


class Listing(Struct, frozen=True, gc=False):
    """The cases that one source gave when it was asked by one route."""

    source: str
    checked_at: str
    route: Route
    records: tuple[CaseRecord, ...]
    cite: Cite | None = None
    is_whole: bool = True  # False where the source may hold more than it gave, so that its silence means nothing
    is_cut_off: bool = False  # the source had more results than were read
    guesses_pages: bool = False  # for a page on which no case starts, the source gives one that seems to contain it


class Hit(Struct, frozen=True, gc=False):
    record: CaseRecord
    listing: Listing
    name_match: NameMatch


def kept_until_more_is_known(
    conclude: "Callable[[CaseDossier, *Arguments], Conclusion]",
) -> "Callable[[CaseDossier, *Arguments], Conclusion]":
    """Saves what a function makes of a dossier's records, since the plan and the judge ask the same things."""

    @wraps(conclude)
    def kept(dossier: "CaseDossier", *arguments: *Arguments) -> Conclusion:
        conclusion: Conclusion = dossier.conclusions.get(question := (conclude, arguments), _UNASKED)
        if conclusion is _UNASKED:
            conclusion = dossier.conclusions[question] = conclude(dossier, *arguments)
        return conclusion

    return kept


@dataclass(slots=True)
class CaseDossier:
    authority: Authority
    elsewhere: tuple[Cite, ...] = ()
    claims: list[CaseClaim] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)
    gaps: list[tuple[Purpose, Gap]] = field(default_factory=list)
    consolidated_captions: list[str] = field(default_factory=list)  # in the opinions that start at its citations
    court_gap: Gap | None = None
    match: Hit | None = None  # the best case of this name at one of its citations
    matched_cite: Cite | None = None
    conclusions: dict[object, Any] = field(default_factory=dict)  # see `kept_until_more_is_known`
    _courts: dict[str, str] = field(default_factory=dict)  # by its id, for a record that came without one
    _name_matches: dict[tuple[str, str], NameMatch] = field(default_factory=dict)
    places: tuple[Cite, ...] = field(init=False)  # where a source may have filed the case as it is cited

    def __post_init__(self) -> None:
        cites = self.authority.cites
        self.places = (*cites, *filter(None, map(reporters.in_us_reports, cites)))

    def add(self, *outcomes: Listing | Gap | None, purpose: Purpose = "case") -> None:
        """Files what sources said, and takes the best record at one of the citations for the match."""
        for outcome in outcomes:
            if isinstance(outcome, Gap):
                self.gaps.append((purpose, outcome))
            elif outcome:
                self.listings.append(outcome)
                if outcome.records:
                    self.conclusions.clear()
                    self._update_match(outcome)

    def add_context(self, *outcomes: Listing | Gap | None) -> None:
        """Files listings that can't change the match. A gap is dropped: the pin that needed it is "not compared"."""
        for listing in outcomes:
            if isinstance(listing, Listing):
                self.listings.append(listing)
                self.conclusions.clear()

    def add_court(self, record: CaseRecord, court: str) -> None:
        self._courts[record.id] = court
        self.conclusions.clear()
        if self.match:
            self.match = self.hit(self.match.record, self.match.listing)

    def hit(self, record: CaseRecord, listing: Listing) -> Hit:
        if record.id in self._courts:
            record = replace(record, court=self._courts[record.id])
        name, captions = self.authority.name, (record.name, record.full_name)
        if (name_match := self._name_matches.get(captions)) is None:
            name_match = self._name_matches[captions] = _compare_names(name, record) if name else NameMatch.UNKNOWN
        return Hit(record, listing, name_match)

    def hits(self, *routes: Route) -> list[Hit]:
        return [self.hit(record, one) for one in self.listings if one.route in routes for record in one.records]

    @kept_until_more_is_known
    def starting_at(self, cite: Cite) -> list[Hit]:
        return [self.hit(record, one) for one in self.listings for record in one.records if record.starts_at(cite)]

    def was_asked(self, route: Route, cite: Cite | None = None) -> bool:
        """Tells whether some source gave its whole answer by this route."""
        return any(one.is_whole and one.route == route and cite in (None, one.cite) for one in self.listings)

    def failure(self, purpose: Purpose | None = None) -> Gap | None:
        """Gives the latest gap left by a source that was asked and failed, rather than by one that is switched off."""
        failures = (gap for own, gap in reversed(self.gaps) if purpose in (None, own) and gap.code not in _NOT_ASKED)
        return next(failures, None)

    @property
    def gap(self) -> Gap | None:
        """The gap that is most worth telling the user."""
        return (self.failure() or self.gaps[-1][1]) if self.gaps else None

    def fits(self, record: CaseRecord) -> bool:
        """Tells whether nothing but the name and the citation speaks against this being the case."""
        if courts.differ(self.authority.court, record.court):
            return False
        if not self.authority.year or not record.year:
            return True
        later = self.authority.year - record.year
        return 0 <= later <= OLDEST_SUIT if record.is_docket else abs(later) <= YEARS_ADRIFT

    @property
    def copies(self) -> list[CaseRecord]:
        """Each source's record of the matched case, the match itself first."""
        hits = [self.match, *(hit for cite in self.places for hit in self.starting_at(cite))]
        return [hit.record for hit in hits if hit and hit.name_match >= NameMatch.SUCCEEDED]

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
        return bool(self.match) and any(claim.wants_text for claim in self.claims)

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

    def _update_match(self, listing: Listing) -> None:
        for cite in self.places:
            for record in listing.records:
                if record.starts_at(cite) or (self.authority.is_short and _is_within(record, cite, listing)):
                    hit = self.hit(record, listing)
                    is_best = not self.match or self._rank(hit) > self._rank(self.match)
                    if is_best and hit.name_match >= NameMatch.SUCCEEDED:
                        self.match, self.matched_cite = hit, cite

    def _rank(self, hit: Hit) -> tuple[int, bool, bool, bool]:
        record = hit.record
        return hit.name_match, record.year == self.authority.year, self.fits(record), bool(record.last_page)


def _is_within(record: CaseRecord, cite: Cite, listing: Listing) -> bool:
    if pages := record.pages(cite):
        return pages[0] <= cite.number <= pages[1]
    return listing.route == "citation" and listing.cite == cite


def _compare_names(name: str, record: CaseRecord) -> NameMatch:
    """A state is "State" only in its own courts. In the Supreme Court, "State v. Evans" is not Georgia v. Evans."""
    found = names.compare_with_record(name, record)
    may_differ = found > names.ALIKE and any(map(reporters.is_supreme_court, record.cites))
    return names.ALIKE if may_differ and names.leaves_state_unnamed(name, record) else found
