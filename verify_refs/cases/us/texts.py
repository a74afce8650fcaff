"""Fetching a found case's opinions: from an index or the free source, and from CourtListener only for a quotation."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from verify_refs.cases.claim import Authority, Cite
from verify_refs.cases.opinion.reading import Reading
from verify_refs.cases.opinion.source_text import OpinionText
from verify_refs.cases.record import CaseRecord, Opinion, is_whole
from verify_refs.cases.us.judge import evidence
from verify_refs.cases.us.judge.dossier import CaseDossier
from verify_refs.cases.us.sources import caselaw, courtlistener
from verify_refs.cases.us.sources.offline_index import OfflineIndexes
from verify_refs.core.source_text import TextReader
from verify_refs.lookup import Gap, Lookup
from verify_refs.net import side_by_side


def threads(lookup: Lookup) -> int:
    """Threads help only while requests are waiting."""
    return 1 if lookup.settings.offline else caselaw.POOL.at_once


def read_each(
    lookup: Lookup,
    dossiers: list[CaseDossier],
    use: Callable[[CaseDossier, Reading | None, dict[Authority, Reading]], None],
) -> None:
    """Calls `use` once for each dossier, with its text and that of the nearby cases that it may be quoting instead.

    Opinions are large, so each is handed over as soon as nothing more is needed, and then let go.
    """

    def use_or_hold(dossier: CaseDossier) -> tuple[CaseDossier, Reading] | None:
        reading = read_free(lookup, dossier)
        if (dossier.is_quoted and not reading.is_whole) or _possibly_quoted(dossier, reading):
            return dossier, reading
        use(dossier, reading, {})
        return None

    for dossier in dossiers:
        if not dossier.wants_text:
            use(dossier, None, {})
    wanting = [dossier for dossier in dossiers if dossier.wants_text]
    held = list(filter(None, side_by_side(use_or_hold, wanting, threads(lookup))))
    # The budget goes to the quoted cases first, and what is left of it to their neighbours.
    held = _with_paid_text(lookup, held)
    found = {dossier.authority: dossier for dossier in dossiers if dossier.match}
    for dossier, reading in held:
        neighbours = [found[other] for other in _possibly_quoted(dossier, reading) if other in found]
        nearby = _with_paid_text(lookup, [(other, read_free(lookup, other)) for other in neighbours])
        use(dossier, reading, {other.authority: its_text for other, its_text in nearby})


def text_reader(lookup: Lookup, dossier: CaseDossier, reading: Reading | None) -> TextReader | None:
    """Gives the way to a matched case's text for its citing sentences. That never spends CourtListener's quota.

    A text that was read already is let go too, unless getting it again would take another request.
    """
    if not dossier.match:
        return None
    if reading and (reading.is_paid or not lookup.settings.cache_dir):
        return partial(OpinionText.of, reading)
    return lambda: OpinionText.of(read_free(lookup, dossier))


def read_free(lookup: Lookup, dossier: CaseDossier) -> Reading:
    """Fetches a matched case's text from the sources that have no quota."""
    assert dossier.match and dossier.matched_cite
    record, cite = dossier.match.record, dossier.matched_cite
    opinions, gap = free_opinions(lookup, cite, record, dossier.copies)
    if not is_whole(opinions) and not any(map(caselaw.holds, dossier.copies)):
        # An index may have settled the case before the Caselaw Access Project was asked.
        dossier.add_context(listing := caselaw.first_at(lookup, cite))
        if isinstance(listing, Gap):
            gap = listing
        elif any(map(caselaw.holds, dossier.copies)):
            opinions, gap = free_opinions(lookup, cite, record, dossier.copies)
    return Reading(record, opinions, evidence.describe(record), gap)


def free_opinions(
    lookup: Lookup, cite: Cite, record: CaseRecord, copies: Iterable[CaseRecord]
) -> tuple[tuple[Opinion, ...], Gap | None]:
    """Gives the best text that an index or the Caselaw Access Project has, and why there may be a better one."""
    stored = OfflineIndexes(lookup).opinions(cite, record)
    opinions, gap = ((), stored) if isinstance(stored, Gap) else (stored, None)
    copy = next(filter(caselaw.holds, copies), None)
    if is_whole(opinions) or not copy:
        return opinions, gap
    outcome = caselaw.opinions(lookup, copy)
    return (opinions, outcome) if isinstance(outcome, Gap) else (outcome.value or opinions, gap)


def _with_paid_text(lookup: Lookup, held: list[tuple[CaseDossier, Reading]]) -> list[tuple[CaseDossier, Reading]]:
    """Replaces each text that isn't whole by CourtListener's. The cases are looked up there in one request."""
    unknown = [
        (dossier, dossier.matched_cite)
        for dossier, reading in held
        if dossier.matched_cite and not reading.is_whole and not any(map(courtlistener.holds, dossier.copies))
    ]
    listings = courtlistener.at(lookup, (cite for _, cite in unknown))
    for dossier, cite in unknown:
        dossier.add_context(listings[cite])

    def improved(dossier: CaseDossier, free: Reading) -> Reading:
        if free.is_whole:
            return free
        if copy := next(filter(courtlistener.holds, dossier.copies), None):
            outcome = courtlistener.opinions(lookup, copy)
            if isinstance(outcome, Gap):
                return replace(free, gap=outcome)
            return replace(free, opinions=outcome.value or free.opinions, is_paid=True)
        if not free.gap and dossier.matched_cite and isinstance(gap := listings[dossier.matched_cite], Gap):
            return replace(free, gap=gap)
        return free

    return [(dossier, improved(dossier, reading)) for dossier, reading in held]


def _possibly_quoted(dossier: CaseDossier, reading: Reading) -> list[Authority]:
    """Lists the cases that are cited near a quotation which its own case doesn't have."""
    quotations = (quotation for claim in dossier.claims for quotation in claim.quotations if quotation.nearby)
    lacking = (quotation for quotation in quotations if reading.lacks(quotation.text))
    return list(dict.fromkeys(other for quotation in lacking for other in quotation.nearby))
