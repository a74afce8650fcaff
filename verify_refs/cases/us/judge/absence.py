"""The verdict on a case that no source has at its citation under its name."""

from msgspec.structs import replace

from verify_refs.cases import rules
from verify_refs.cases.claim import Cite
from verify_refs.cases.names import NameMatch
from verify_refs.cases.us import links, reporters
from verify_refs.cases.us.judge import consolidated, details, evidence, near_matches
from verify_refs.cases.us.judge.dossier import CaseDossier, Hit
from verify_refs.cases.us.judge.evidence import cite_of, describe
from verify_refs.core.model import Comparison, Finding, Judgement, ReasonCode, Severity, Verdict
from verify_refs.lookup import Gap

_TOO_COMMON = Gap(ReasonCode.BY_HAND, "The name is too common to rule out a slip in the citation. Check it by hand.")
_HALF_NAMES = {
    NameMatch.UNKNOWN: "whose name can't be compared with the cited one",
    NameMatch.ALIKE: "which lacks some words of the cited name",
}


def judge(dossier: CaseDossier) -> Judgement:
    authority = dossier.authority
    cite = authority.cites[0] if authority.cites else None
    if authority.is_short:
        return _short_form(dossier, cite)
    if not authority.name:
        return _nothing_to_compare(dossier, cite)
    if hit := unpaged_match(dossier):
        return _without_page(dossier, cite, hit)
    if cite and (moved := near_matches.at_other_citation(dossier)):
        return _miscited(dossier, cite, *moved, Severity.WARNING)
    if half := near_matches.half_match(dossier):
        return _other_name(dossier, *half)
    held = next(((own, hit) for own in authority.cites if (hit := near_matches.holder(dossier, own))), None)
    if authority.name_is_guess or authority.cite_is_guess:
        return _in_doubt(dossier, held)
    return _on_anothers_page(dossier, *held) if held else _on_unknown_page(dossier, cite)


def unpaged_match(dossier: CaseDossier) -> Hit | None:
    """Finds a case that is cited by its docket number, or before it had a page."""
    cites = dossier.authority.cites
    return near_matches.awaiting_page(dossier, cites[0]) if cites else near_matches.docket_match(dossier)


def _without_page(dossier: CaseDossier, cite: Cite | None, hit: Hit) -> Judgement:
    """Judges a case that was cited, and found, by its docket number or before it had a page."""
    real = hit.record.cite_in(cite) if cite else None
    if cite and real and real.volume != cite.volume:
        return _miscited(dossier, cite, hit, real, Severity.WARNING)
    findings = list(details.of_name(dossier, hit))
    if cite and not real:
        findings.append(
            rules.PART_UNCHECKED.finding(f"The case was found, but no source confirms volume {cite.volume}.")
        )
    if hit.record.is_docket:
        findings.append(rules.PART_UNCHECKED.finding("The lawsuit was found, but not the decision or its date."))
    else:
        findings += details.of_decision(dossier, hit)
    verdict = Verdict.VERIFIED if all(one.severity is Severity.NOTE for one in findings) else Verdict.MISCITED
    if any(one.reason_code for one in findings) and verdict is Verdict.VERIFIED:
        return _by_hand(dossier, findings[0].message, hit)
    return Judgement(verdict, tuple(findings), (evidence.of_hit(hit),))


def _miscited(dossier: CaseDossier, cite: Cite, hit: Hit, real: Cite, severity: Severity) -> Judgement:
    message = f"{hit.record.title} is at {real}, not {cite}."
    finding = rules.WRONG_CITATION.finding(message, Comparison("citation", str(cite), str(real)), severity=severity)
    other = near_matches.holder(dossier, cite)
    shown = (evidence.of_hit(hit, real), *([evidence.of_hit(other, cite)] if other else []))
    return Judgement(
        Verdict.MISCITED, (finding, *details.of_name(dossier, hit), *details.of_decision(dossier, hit)), shown
    )


def _other_name(dossier: CaseDossier, cite: Cite, hit: Hit) -> Judgement:
    """Captions change, so half a name is left to a person, unless the court or the year is wrong as well."""
    how = _HALF_NAMES.get(hit.name_match, "which shares only one party with the cited name")
    message = f"The case at {cite} is {describe(hit.record, cite)}, {how}."
    if dossier.fits(hit.record) or dossier.authority.name_is_guess:
        return _by_hand(dossier, f"{message} Check it by hand.", hit)
    comparison = Comparison("name", dossier.authority.name or "", hit.record.title)
    findings = (
        rules.WRONG_NAME.finding(message, comparison, severity=Severity.ERROR),
        *details.of_decision(dossier, hit),
    )
    return Judgement(Verdict.MISCITED, findings, (evidence.of_hit(hit, cite),))


def _on_anothers_page(dossier: CaseDossier, cite: Cite, hit: Hit) -> Judgement:
    for namesake in near_matches.namesakes(dossier):
        real = namesake.record.cite_in(cite)
        if real and namesake.name_match is NameMatch.SAME and not near_matches.has_common_name(dossier):
            return _miscited(dossier, cite, namesake, real, Severity.ERROR)
    if consolidated.is_among(dossier.authority.name or "", dossier.consolidated_captions):
        reason = f"{cite} is filed as {hit.record.title}, and seems to decide this case too. Check it by hand."
        return _by_hand(dossier, reason, hit)
    if sharer := near_matches.page_sharer(dossier, cite, hit):
        reason = f"{describe(sharer.record)} exists, and may share {cite} with {hit.record.title}. Check it by hand."
        return _by_hand(dossier, reason, sharer)
    is_ruled_out = dossier.was_asked("name") or (dossier.was_asked("volume", cite) and not dossier.failure("typos"))
    # It may be a real case with a typo in its citation, or one that was decided together with the case that is there.
    gap = dossier.failure("consolidation") if is_ruled_out else dossier.failure()
    is_cut_off = any(listing.route == "name" and listing.is_cut_off for listing in dossier.listings)
    if is_cut_off and not is_ruled_out:
        gap = gap or _TOO_COMMON
    if gap:
        warning = _page_finding(dossier, cite, hit, Severity.WARNING)
        return replace(_failed(dossier, gap), findings=(warning,), evidence=(evidence.of_hit(hit, cite),))
    shown = (evidence.of_hit(hit, cite), *evidence.of_silence(dossier))
    verdict = Verdict.NONEXISTENT if is_ruled_out else Verdict.MISCITED
    return Judgement(verdict, (_page_finding(dossier, cite, hit),), shown, search_url=links.search(dossier.authority))


def _page_finding(dossier: CaseDossier, cite: Cite, hit: Hit, severity: Severity | None = None) -> Finding:
    record, pages = hit.record, hit.record.pages(cite)
    if pages and not record.starts_at(cite):
        message = f"{cite} is a page inside {record.title} (pages {pages[0]}-{pages[1]})."
    else:
        message = f"{cite} is another case: {describe(record, cite)}."
    comparison = Comparison("name", dossier.authority.name or "", record.title)
    return rules.PAGE_IN_ANOTHER_CASE.finding(message, comparison, severity=severity)


def _on_unknown_page(dossier: CaseDossier, cite: Cite | None) -> Judgement:
    inside = near_matches.guessed_holder(dossier, cite)
    if hit := near_matches.unplaced_namesake(dossier, cite):
        what = f"that it is at {cite}" if cite else "its docket number"
        return _by_hand(dossier, f"{describe(hit.record)} exists, but no free source confirms {what}.", hit)
    if unchecked := _unanswered(dossier, cite):
        return unchecked
    if cite and not near_matches.has_common_name(dossier):
        for hit in near_matches.namesakes(dossier):
            if (real := hit.record.cite_in(cite)) and hit.name_match is NameMatch.SAME:
                return _other_decision(dossier, cite, hit, real)
    ways = "citation, name or docket" if dossier.may_be_federal else "citation or name"
    message = f"No source has this case, by {ways}" if cite else "No source has this case, by name or docket"
    if cite and inside:
        message += f", and {cite} seems to be a page inside {inside.record.title}, {cite_of(inside.record, cite)}"
    elif numbered := next(
        (hit for hit in dossier.hits("docket") if near_matches.has_docket(dossier, hit) and dossier.fits(hit.record)),
        None,
    ):
        message, inside = f"{message}, and its docket number is that of {numbered.record.title}", numbered
    shown = (*([evidence.of_hit(inside, cite)] if inside else []), *evidence.of_silence(dossier))
    finding = rules.CASE_NOT_FOUND.finding(message + ".")
    return Judgement(Verdict.NOT_FOUND, (finding,), shown, search_url=links.search(dossier.authority))


def _other_decision(dossier: CaseDossier, cite: Cite, hit: Hit, real: Cite) -> Judgement:
    """Judges a name found at a quite different citation. A suit has many decisions, so both may be real."""
    message = f"No source has {cite}; {hit.record.title} is at {real}."
    comparison = Comparison("citation", str(cite), str(real))
    finding = rules.WRONG_CITATION.finding(message, comparison, severity=Severity.ERROR)
    return Judgement(Verdict.MISCITED, (finding,), (evidence.of_hit(hit, real), *evidence.of_silence(dossier)))


def _unanswered(dossier: CaseDossier, cite: Cite | None) -> Judgement | None:
    """Gives an `unchecked` judgement where the sources' silence proves nothing."""
    asked = all(dossier.was_asked("citation", own) for own in dossier.authority.cites)
    searched = dossier.was_asked("name") and (dossier.was_asked("docket") or not dossier.may_be_federal)
    gap = dossier.failure() if asked and searched else dossier.gap
    if gap:
        return _failed(dossier, gap)
    if cite and not cite.page:
        return _by_hand(dossier, "It has no page yet, and was not found by name. Check it by hand.")
    if not asked or (cite and not reporters.is_covered(cite.reporter)):
        return _by_hand(
            dossier,
            f"No source here holds all of the reports that {cite} is in. Check it by hand.",
            code=ReasonCode.COVERAGE,
        )
    if dossier.authority.is_own:
        return _by_hand(dossier, "It is from the document's own case, whose name is never sent. Check it by hand.")
    if not searched:
        return _by_hand(
            dossier, "No source has this citation, and no word of the name is fit to search by. Check it by hand."
        )
    if cite and (starting := dossier.starting_at(cite)):
        reason = f"{cite} is a page of orders, which no source lists in full. Check it by hand."
        return _by_hand(dossier, reason, starting[0]) if reporters.is_supreme_court(cite) else None
    if cite and cite.is_numbered and not dossier.authority.court and "Matter of" in (dossier.authority.name or ""):
        return _by_hand(dossier, "It may be an agency's decision, which no source here holds. Check it by hand.")
    if not cite and not dossier.may_be_federal:
        return _by_hand(dossier, "No source here has the states' dockets. Check it by hand.", code=ReasonCode.COVERAGE)
    return None


def _nothing_to_compare(dossier: CaseDossier, cite: Cite | None) -> Judgement:
    hits = [hit for own in dossier.authority.cites for hit in dossier.starting_at(own)]
    if hits:
        reason = f"No case name stands with this citation to compare. It is {describe(hits[0].record, cite)}."
        return _by_hand(dossier, reason, hits[0])
    if gap := dossier.gap:
        return _failed(dossier, gap)
    return _by_hand(dossier, "No source has this citation, and it has no name to search by.")


def _short_form(dossier: CaseDossier, cite: Cite | None) -> Judgement:
    """Judges a lone short form. A whole name on another case's page is an error; one word may be a nickname."""
    held = near_matches.holder(dossier, cite) if cite and dossier.authority.name else None
    if not cite or not held:
        return _by_hand(dossier, "It is cited only in short form, and could not be placed. Add the full citation.")
    if dossier.authority.name_is_guess or held.name_match is not NameMatch.DIFFERENT:
        reason = f"It is cited only in short form, to a page of {describe(held.record, cite)}. Add the full citation."
        return _by_hand(dossier, reason, held)
    return Judgement(Verdict.MISCITED, (_page_finding(dossier, cite, held),), (evidence.of_hit(held, cite),))


def _in_doubt(dossier: CaseDossier, held: tuple[Cite, Hit] | None) -> Judgement:
    """Judges a name or citation that we may have misread, with nothing worse than a warning."""
    if not held and (gap := dossier.gap):
        return _failed(dossier, gap)
    is_name = dossier.authority.name_is_guess
    doubt = "its full name doesn't stand beside it" if is_name else "it may have been misread"
    judgement = _by_hand(
        dossier, f"No source has it at this citation, but {doubt}. Check it by hand.", held and held[1]
    )
    return replace(judgement, findings=(_page_finding(dossier, *held, Severity.WARNING),)) if held else judgement


def _failed(dossier: CaseDossier, gap: Gap) -> Judgement:
    return replace(gap.judgement(), search_url=links.search(dossier.authority))


def _by_hand(
    dossier: CaseDossier, reason: str, hit: Hit | None = None, code: ReasonCode = ReasonCode.BY_HAND
) -> Judgement:
    shown = (evidence.of_hit(hit),) if hit else ()
    return Judgement(Verdict.UNCHECKED, (), shown, reason, code, links.search(dossier.authority))
