"""Which source is asked when: indexes, then the free source, then CourtListener's quota, and its text last of all."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal

from verify_refs.cases import rules
from verify_refs.cases.claim import Authority, CaseClaim, Cite
from verify_refs.cases.names import NameMatch
from verify_refs.cases.opinion.reading import Reading
from verify_refs.cases.record import CaseRecord, Opinion, is_whole
from verify_refs.cases.us import reporters
from verify_refs.cases.us.judge import citation_typos, consolidated, near_matches
from verify_refs.cases.us.judge.dossier import CaseDossier, Listing
from verify_refs.cases.us.judge.verdict import Judge
from verify_refs.cases.us.sources import queries
from verify_refs.cases.us.sources.caselaw import Caselaw
from verify_refs.cases.us.sources.courtlistener import CourtListener
from verify_refs.cases.us.sources.offline_index import Indexed
from verify_refs.core.model import Judgement
from verify_refs.lookup import Lookup
from verify_refs.net import UnavailableError, side_by_side

_YEARS_IN_A_VOLUME = 2  # by judgement; a case further off in time was meant for a distant volume


def check(claims: Sequence[CaseClaim], lookup: Lookup) -> list[Judgement]:
    by_authority: dict[tuple[Authority, tuple[Cite, ...]], list[CaseClaim]] = {}
    for claim in claims:
        by_authority.setdefault((claim.authority, claim.elsewhere), []).append(claim)
    dossiers = [CaseDossier(*key, claims=own) for key, own in by_authority.items()]
    plan = Plan(lookup)
    plan.establish(dossiers)
    judgements = plan.judge(dossiers)
    return [judgements[id(claim)] for claim in claims]


class Plan:
    def __init__(self, lookup: Lookup) -> None:
        self._indexes = [Indexed(index) for index in lookup.offline_indexes]
        self._caselaw = Caselaw(lookup)
        self._courtlistener = CourtListener(lookup)
        self._progress = lookup.network.progress
        self._threads = 1 if lookup.settings.offline else 8

    def establish(self, dossiers: list[CaseDossier]) -> None:
        """Find each case, or learn all that can be learnt of why it isn't there."""
        # Volume by volume, so that each is read once.
        for dossier in sorted(dossiers, key=lambda one: [cite.volume_key for cite in one.authority.cites[:1]]):
            self._ask_indexes(dossier)
        dossiers = [dossier for dossier in dossiers if not dossier.match or dossier.unconfirmed or dossier.far_pins]
        side_by_side(self._ask_caselaw, dossiers, self._threads)
        self._look_up(dossiers)
        missing = [one for one in dossiers if near_matches.is_worth_searching(one)]
        self._search("name", missing, queries.for_opinions)
        missing = [one for one in missing if near_matches.is_worth_searching_dockets(one)]
        self._search("docket", missing, queries.for_dockets)
        self._ask_courts(dossiers)
        side_by_side(self._ask_companions, [one for one in dossiers if not one.match], self._threads)

    def judge(self, dossiers: list[CaseDossier]) -> dict[int, Judgement]:
        """By the id of each claim. An opinion is held only while its mentions are judged, since they are large."""
        judgements: dict[int, Judgement] = {}

        misquoted: dict[int, tuple[CaseDossier, tuple[Opinion, ...]]] = {}

        def judge(dossier: CaseDossier, opinions: tuple[Opinion, ...] = (), *, is_final: bool = True) -> None:
            mention = Judge(dossier, opinions).mention
            judgements.update((id(claim), mention(claim)) for claim in dossier.claims)
            if _suspects(dossier, judgements):
                misquoted[id(dossier)] = dossier, opinions
            elif is_final:
                self._progress.settled(dossier.claims)

        def judge_with_free_text(dossier: CaseDossier) -> CaseDossier | None:
            opinions = self._free_text(dossier)
            lacks_text = dossier.is_quoted and not is_whole(opinions)
            judge(dossier, opinions, is_final=not lacks_text)
            return dossier if lacks_text else None

        for dossier in dossiers:
            if not dossier.wants_text:
                judge(dossier)
        reading = [dossier for dossier in dossiers if dossier.wants_text]
        # CourtListener's text costs a request, so it is fetched for quotations only.
        lacking = list(filter(None, side_by_side(judge_with_free_text, reading, self._threads)))
        self._courtlistener.look_up(
            one.matched_cite for one in lacking if one.matched_cite and not _copy_at(one, "courtlistener:")
        )
        for dossier in lacking:
            judge(dossier, self._paid_text(dossier) or self._free_text(dossier))
        found = {dossier.authority: dossier for dossier in dossiers if dossier.match}
        for dossier, opinions in misquoted.values():
            nearby = {one: self._read(found[one]) for one in _suspects(dossier, judgements) if one in found}
            mention = Judge(dossier, opinions, nearby).mention
            judgements.update((id(claim), mention(claim)) for claim in dossier.claims)
        return judgements

    def _read(self, dossier: CaseDossier) -> Reading:
        assert dossier.match
        opinions = self._free_text(dossier)
        return Reading(dossier.match.record, opinions if is_whole(opinions) else self._paid_text(dossier) or opinions)

    def _free_text(self, dossier: CaseDossier) -> tuple[Opinion, ...]:
        assert dossier.match and dossier.matched_cite
        record, cite = dossier.match.record, dossier.matched_cite
        stored = self._stored_text(cite, record)
        try:
            if not is_whole(stored) and dossier.match.answer.source.startswith("index"):
                _note(dossier, None if _copy_at(dossier, "caselaw:") else self._caselaw.at(cite))
            if not is_whole(stored) and (copy := _copy_at(dossier, "caselaw:")):
                return self._caselaw.opinions(copy) or stored
        except UnavailableError as failure:
            dossier.text_failure = failure
        return stored

    def _paid_text(self, dossier: CaseDossier) -> tuple[Opinion, ...]:
        if dossier.matched_cite and not _copy_at(dossier, "courtlistener:"):
            answer = self._courtlistener.look_up([dossier.matched_cite])[dossier.matched_cite]
            if isinstance(answer, UnavailableError):
                dossier.text_failure = dossier.text_failure or answer
            else:
                dossier.keep(answer)
        try:
            copy = _copy_at(dossier, "courtlistener:")
            return self._courtlistener.opinions(copy) if copy else ()
        except UnavailableError as failure:
            dossier.text_failure = failure
            return ()

    def _ask_indexes(self, dossier: CaseDossier) -> None:
        authority = dossier.authority
        for index in self._indexes:
            for cite in dossier.unconfirmed:
                dossier.add(index.at(cite, authority))
            for cite in dossier.far_pins:
                dossier.keep(index.volume(cite, None))
            if dossier.match:
                continue
            answers = [index.volume(cite, authority.name) for cite in authority.cites if not cite.is_numbered]
            for answer in (*answers, index.named(authority), *index.recorded_miss(authority)):
                _note(dossier, answer)
            if dossier.may_be_federal:
                _note(dossier, index.docket(authority))

    def _ask_caselaw(self, dossier: CaseDossier) -> None:
        try:
            for cite in dossier.unconfirmed:
                if cite in dossier.unconfirmed:
                    _note(dossier, self._caselaw.at(cite))
                    # Several cases can start on one page, and only the volume's list shows them all.
                    if not dossier.match or _seems_another(dossier, cite):
                        _note(dossier, self._caselaw.volume(cite, dossier.authority.name))
            if not dossier.match and dossier.authority.name and not dossier.authority.is_short:
                self._ask_neighbours(dossier)
        except UnavailableError as failure:
            dossier.failures.append(failure)
            dossier.slips_failure = failure
        # Without an answer, the pin is reported as not compared.
        with suppress(UnavailableError):
            for cite in dossier.far_pins:
                if answer := self._caselaw.volume(cite, None):
                    dossier.keep(answer)
        if dossier.match and not (dossier.unconfirmed or dossier.wants_text):
            self._progress.settled(dossier.claims)

    def _ask_neighbours(self, dossier: CaseDossier) -> None:
        """Before a page that belongs to another case is held against it, look where one slip would have led."""
        year = dossier.authority.year
        for cite in dossier.authority.cites[:1]:
            holder = near_matches.holder(dossier, cite)
            if (
                not holder
                and not reporters.why_no_such_volume(cite)
                and not (year and reporters.why_not_in_year(cite, year))
            ):
                return
            is_far = not holder or bool(year and abs(holder.record.year - year) > _YEARS_IN_A_VOLUME)
            for other in (*dossier.elsewhere, *citation_typos.neighbours(cite, far=is_far)):
                if near_matches.at_other_citation(dossier):
                    return
                _note(dossier, self._caselaw.at(other))

    def _ask_companions(self, dossier: CaseDossier) -> None:
        """Cases that are decided together are filed under the name of one."""
        name = dossier.authority.name
        for cite in dossier.authority.cites if name else ():
            for record in dict.fromkeys(hit.record for hit in dossier.starting_at(cite) if dossier.fits(hit.record)):
                opinions = self._stored_text(cite, record)
                try:
                    if not opinions and record.id.startswith("caselaw:"):
                        opinions = self._caselaw.opinions(record)
                except UnavailableError as failure:
                    dossier.failures.append(failure)
                dossier.is_joined = dossier.is_joined or consolidated.names_as_joined(opinions, name or "")

    def _stored_text(self, cite: Cite, record: CaseRecord) -> tuple[Opinion, ...]:
        return next(filter(None, (index.opinions(cite, record) for index in self._indexes)), ())

    def _look_up(self, dossiers: list[CaseDossier]) -> None:
        wanted = [(dossier, cite) for dossier in dossiers for cite in dossier.unconfirmed]
        wanted += [(dossier, cite) for dossier in dossiers if not dossier.match for cite in dossier.authority.history]
        wanted += [(dossier, cite) for dossier in dossiers if not dossier.match for cite in dossier.elsewhere]
        pinned = [(one, cite) for one in dossiers for cite in one.far_pins if not one.was_asked("volume", cite)]
        answers = self._courtlistener.look_up(cite for _, cite in (*wanted, *pinned) if cite.page)
        for dossier, cite in wanted:
            _note(dossier, answers.get(cite))
        for dossier, cite in pinned:
            if isinstance(answer := answers.get(cite), Listing):
                dossier.keep(answer)

    def _search(
        self,
        question: Literal["name", "docket"],
        dossiers: list[CaseDossier],
        query_for: Callable[[Authority], queries.Query | None],
    ) -> None:
        wanted = [(dossier, query) for dossier in dossiers if (query := query_for(dossier.authority))]
        answers = self._courtlistener.search(question, (query for _, query in wanted))
        for dossier, query in wanted:
            _note(dossier, answers.get(query))

    def _ask_courts(self, dossiers: list[CaseDossier]) -> None:
        wanted = []
        for dossier in dossiers:
            if not dossier.authority.court or any(map(reporters.is_supreme_court, dossier.authority.cites)):
                continue
            half = None if dossier.match else near_matches.half_match(dossier)
            hit = half[1] if half else dossier.match
            if hit and not hit.record.court and hit.answer.source == "courtlistener":
                wanted.append((dossier, hit))
        found = self._courtlistener.courts(hit.record for _, hit in wanted)
        for dossier, hit in wanted:
            court = found.get(hit.record.id, "")
            if isinstance(court, UnavailableError):
                dossier.court_failure = court
                continue
            dossier.courts[hit.record.id] = court
            if dossier.match:
                dossier.match = dossier.hit(hit.record, hit.answer)


def _suspects(dossier: CaseDossier, judgements: dict[int, Judgement]) -> list[Authority]:
    """The cases cited near a quotation that its own case doesn't have."""
    lacking = (
        claim
        for claim in dossier.claims
        if any(finding.rule == rules.QUOTE_NOT_FOUND.id for finding in judgements[id(claim)].findings)
    )
    return list(dict.fromkeys(one for claim in lacking for quotation in claim.quotations for one in quotation.nearby))


def _note(dossier: CaseDossier, answer: Listing | UnavailableError | None) -> None:
    if isinstance(answer, UnavailableError):
        dossier.failures.append(answer)
    elif answer:
        dossier.add(answer)


def _seems_another(dossier: CaseDossier, cite: Cite) -> bool:
    hits = dossier.starting_at(cite)
    return bool(hits) and all(hit.name_match < NameMatch.SUCCEEDED for hit in hits)


def _copy_at(dossier: CaseDossier, prefix: str) -> CaseRecord | None:
    """One source's record of the matched case."""
    hits = [dossier.match, *(hit for cite in dossier.places for hit in dossier.starting_at(cite))]
    return next(
        (
            hit.record
            for hit in hits
            if hit and hit.name_match >= NameMatch.SUCCEEDED and hit.record.id.startswith(prefix)
        ),
        None,
    )
