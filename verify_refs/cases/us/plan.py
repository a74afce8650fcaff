"""Which source is asked when: indexes, then the free source, then CourtListener's quota, and its text last of all."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from verify_refs.cases.claim import Authority, CaseClaim, Cite
from verify_refs.cases.names import NameMatch
from verify_refs.cases.opinion.reading import Reading
from verify_refs.cases.us import reporters, texts
from verify_refs.cases.us.judge import citation_typos, consolidated, near_matches, verdict
from verify_refs.cases.us.judge.dossier import CaseDossier, Route
from verify_refs.cases.us.sources import caselaw, courtlistener, queries
from verify_refs.cases.us.sources.offline_index import OfflineIndexes
from verify_refs.core.garbage import few_collections
from verify_refs.core.model import Judgement
from verify_refs.lookup import Gap, Lookup
from verify_refs.net import side_by_side

_YEARS_IN_A_VOLUME = 2  # by judgement; a case further off in time was meant for a distant volume


@few_collections()
def check(claims: Sequence[CaseClaim], lookup: Lookup) -> list[Judgement]:
    dossiers = gather(claims, lookup)
    judgements: dict[CaseClaim, Judgement] = {}

    def judge(dossier: CaseDossier, reading: Reading | None, nearby: dict[Authority, Reading]) -> None:
        read_text = texts.text_reader(lookup, dossier, reading)
        for claim, judgement in zip(dossier.claims, verdict.judge(dossier, reading, nearby), strict=True):
            judgements[claim] = replace(judgement, read_text=read_text)
        lookup.network.progress.settled(dossier.claims)

    texts.read_each(lookup, dossiers, judge)
    return [judgements[claim] for claim in claims]


def gather(claims: Sequence[CaseClaim], lookup: Lookup) -> list[CaseDossier]:
    """Finds each cited case, or learns all that can be learnt of why it isn't there."""
    by_authority: dict[tuple[Authority, tuple[Cite, ...]], list[CaseClaim]] = {}
    for claim in claims:
        by_authority.setdefault((claim.authority, claim.elsewhere), []).append(claim)
    dossiers = [CaseDossier(*key, claims=own) for key, own in by_authority.items()]

    if lookup.offline_indexes:
        _ask_indexes(lookup, dossiers)
    unsettled = [dossier for dossier in dossiers if not dossier.match or dossier.unconfirmed or dossier.far_pins]
    side_by_side(partial(_ask_caselaw, lookup), unsettled, texts.threads(lookup))
    _ask_citations(lookup, unsettled)
    missing = list(filter(_needs_name_search, unsettled))
    _search(lookup, "name", missing, queries.for_opinions)
    _search(lookup, "docket", list(filter(_needs_docket_search, missing)), queries.for_dockets)
    _ask_courts(lookup, unsettled)
    unmatched = [dossier for dossier in unsettled if dossier.authority.name and _is_unexplained(dossier)]
    side_by_side(partial(_ask_consolidations, lookup), sorted(unmatched, key=_volume), texts.threads(lookup))
    return dossiers


def _ask_indexes(lookup: Lookup, dossiers: list[CaseDossier]) -> None:
    dossiers = sorted(dossiers, key=_volume)  # so that each is read once
    indexes = OfflineIndexes(lookup)
    for dossier in dossiers:
        _ask_indexes_by_citation(indexes, dossier)
    missing = [dossier for dossier in dossiers if not dossier.match]
    indexes = OfflineIndexes(lookup, [dossier.authority for dossier in missing])
    for dossier in missing:
        authority = dossier.authority
        for cite in authority.cites:
            if not cite.is_numbered:
                dossier.add(*indexes.in_volume(cite, authority.name))
        dossier.add(*indexes.named(authority))
        if dossier.may_be_federal:
            dossier.add(*indexes.dockets(authority))


def _volume(dossier: CaseDossier) -> str:
    return dossier.authority.cites[0].volume_key if dossier.authority.cites else ""


def _ask_indexes_by_citation(indexes: OfflineIndexes, dossier: CaseDossier) -> None:
    own = dossier.unconfirmed
    for cite in own:
        dossier.add(*indexes.at(cite, dossier.authority))
    if dossier.match:
        for cite in dossier.unconfirmed:
            if cite not in own:
                dossier.add(*indexes.at(cite, dossier.authority))
        for cite in dossier.far_pins:
            dossier.add_context(*indexes.in_volume(cite, None))


def _ask_caselaw(lookup: Lookup, dossier: CaseDossier) -> None:
    for cite in dossier.unconfirmed:
        if cite not in dossier.unconfirmed:
            continue  # a record that came meanwhile lists it
        dossier.add(first := caselaw.first_at(lookup, cite), purpose="typos")
        # Several cases can start on one page, and only the volume's list shows them all.
        if not isinstance(first, Gap) and (not dossier.match or _seems_another_case(dossier, cite)):
            dossier.add(caselaw.in_volume(lookup, cite, dossier.authority.name), purpose="typos")
    authority = dossier.authority
    if not dossier.match and authority.name and authority.cites and not authority.is_short:
        _ask_typos(lookup, dossier, authority.cites[0])
    for cite in dossier.far_pins:
        dossier.add_context(caselaw.in_volume(lookup, cite, None))
    if dossier.match and not (dossier.unconfirmed or dossier.wants_text):
        lookup.network.progress.settled(dossier.claims)


def _seems_another_case(dossier: CaseDossier, cite: Cite) -> bool:
    hits = dossier.starting_at(cite)
    return bool(hits) and all(hit.name_match < NameMatch.SUCCEEDED for hit in hits)


def _ask_typos(lookup: Lookup, dossier: CaseDossier, cite: Cite) -> None:
    """Looks where one typo would have led, before a page that can't be this case's is held against it."""
    year = dossier.authority.year
    if _has_typo_gap(dossier):
        return
    if holder := near_matches.holder(dossier, cite):
        is_far = bool(year and abs(holder.record.year - year) > _YEARS_IN_A_VOLUME)
    elif reporters.why_no_such_volume(cite) or (year and reporters.why_not_in_year(cite, year)):
        is_far = True
    else:
        return
    for other in (*dossier.elsewhere, *citation_typos.neighbours(cite, far=is_far)):
        if _has_typo_gap(dossier) or near_matches.at_other_citation(dossier):
            return
        dossier.add(caselaw.first_at_with_control(lookup, other, holder.record if holder else None), purpose="typos")


def _has_typo_gap(dossier: CaseDossier) -> bool:
    return any(purpose == "typos" for purpose, _ in dossier.gaps)


def _ask_citations(lookup: Lookup, dossiers: list[CaseDossier]) -> None:
    wanted = [(dossier, cite) for dossier in dossiers for cite in dossier.unconfirmed]
    for dossier in dossiers:
        if not dossier.match:
            wanted += [(dossier, cite) for cite in (*dossier.authority.history, *dossier.elsewhere)]
    pinned = [(one, cite) for one in dossiers for cite in one.far_pins if not one.was_asked("volume", cite)]
    listings = courtlistener.at(lookup, (cite for _, cite in (*wanted, *pinned) if cite.page))
    for dossier, cite in wanted:
        dossier.add(listings.get(cite))
    for dossier, cite in pinned:
        dossier.add_context(listings.get(cite))


def _needs_name_search(dossier: CaseDossier) -> bool:
    authority = dossier.authority
    return not (authority.name_is_guess or authority.is_short or authority.is_own) and _is_unexplained(dossier)


def _is_unexplained(dossier: CaseDossier) -> bool:
    return not (dossier.match or near_matches.at_other_citation(dossier) or near_matches.half_match(dossier))


def _needs_docket_search(dossier: CaseDossier) -> bool:
    if not dossier.may_be_federal or not _needs_name_search(dossier):
        return False
    if not dossier.authority.cites:
        return not near_matches.docket_match(dossier)
    cite = dossier.authority.cites[0]
    return not near_matches.holder(dossier, cite) and not near_matches.unplaced_namesake(dossier, cite)


def _search(
    lookup: Lookup, route: Route, dossiers: list[CaseDossier], query_for: Callable[[Authority], queries.Query | None]
) -> None:
    wanted = [(dossier, query) for dossier in dossiers if (query := query_for(dossier.authority))]
    listings = courtlistener.search(lookup, route, (query for _, query in wanted))
    for dossier, query in wanted:
        dossier.add(listings[query])


def _ask_courts(lookup: Lookup, dossiers: list[CaseDossier]) -> None:
    wanted = []
    for dossier in dossiers:
        if not dossier.authority.court or any(map(reporters.is_supreme_court, dossier.authority.cites)):
            continue
        hit = dossier.match
        if not hit and (half := near_matches.half_match(dossier)):
            hit = half[1]
        if hit and not hit.record.court and hit.listing.source == courtlistener.SERVICE.id:
            wanted.append((dossier, hit.record))
    outcomes = courtlistener.courts(lookup, (record for _, record in wanted))
    for dossier, record in wanted:
        if isinstance(outcome := outcomes[record.id], Gap):
            dossier.court_gap = outcome
        else:
            dossier.add_court(record, outcome.value)


def _ask_consolidations(lookup: Lookup, dossier: CaseDossier) -> None:
    """Cases that are decided together are filed under the name of one, so its opinion is read for the others."""
    for cite in dossier.authority.cites:
        for record in dict.fromkeys(hit.record for hit in dossier.starting_at(cite) if dossier.fits(hit.record)):
            opinions, gap = texts.free_opinions(lookup, cite, record, [record])
            dossier.consolidated_captions += consolidated.captions(opinions)
            if (name := dossier.authority.name) and consolidated.is_subject(name, opinions):
                dossier.consolidated_captions.append(name)
            dossier.add(gap, purpose="consolidation")
