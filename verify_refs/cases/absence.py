"""The verdict on a case that no source has at its citation under its name."""

from msgspec.structs import replace

from verify_refs.cases import dockets, evidence, links, names, reporters, rules, slips
from verify_refs.cases.cited import Cite
from verify_refs.cases.dossier import Dossier, Hit
from verify_refs.cases.evidence import cite_of, describe
from verify_refs.cases.names import Likeness
from verify_refs.model import Comparison, Finding, Judgement, ReasonCode, Severity, Verdict

_CROWDED_PAGE = 3  # so many different cases start only on a page of orders
_FIRST_PAGE_OF_ORDERS = 901  # in U.S. Reports
_NOT_ASKED = (ReasonCode.OFFLINE, ReasonCode.NO_KEY)


def is_worth_searching(dossier: Dossier) -> bool:
    authority = dossier.authority
    if dossier.match or authority.name_is_guess or authority.is_short or slipped(dossier):
        return False
    return not _half_match(dossier)


def is_worth_searching_dockets(dossier: Dossier) -> bool:
    if not is_worth_searching(dossier) or not dossier.may_be_federal:
        return False
    if not dossier.authority.cites:
        return not _docket_match(dossier)
    cite = dossier.authority.cites[0]
    return not holder(dossier, cite) and not _unplaced_namesake(dossier, cite)


def judge(dossier: Dossier) -> Judgement:
    authority = dossier.authority
    cite = authority.cites[0] if authority.cites else None
    if not authority.name or authority.is_short:
        return _nothing_to_compare(dossier, cite)
    if hit := _docket_match(dossier) if not cite else _awaiting_page(dossier, cite):
        return Judgement(Verdict.VERIFIED, evidence=(evidence.of_hit(hit),))
    if cite and (slip := slipped(dossier)):
        return _miscited(dossier, cite, *slip, is_slip=True)
    if half := _half_match(dossier):
        return _other_name(dossier, *half)
    held = next(((own, hit) for own in authority.cites if (hit := holder(dossier, own))), None)
    if authority.name_is_guess or authority.cite_is_guess:
        return _in_doubt(dossier, held)
    return _on_anothers_page(dossier, *held) if held else _on_unknown_page(dossier, cite)


def holder(dossier: Dossier, cite: Cite) -> Hit | None:
    """The differently named opinion that is known to have the page."""
    if starting := dossier.starting_at(cite):
        if any(hit.likeness is not Likeness.DIFFERENT for hit in starting) or _is_page_of_orders(cite, starting):
            return None
        return starting[0]
    volume = [(record, answer) for answer in dossier.answers if answer.cite == cite for record in answer.records]
    for record, answer in volume:
        first, last = record.pages(cite) or (0, 0)
        # The next case often starts on the page where one ends, and a source may lack it.
        is_last_page = cite.number == last and any(
            other.starts_at(replace(cite, page=str(last + 1))) for other, _ in volume
        )
        if (first < cite.number < last or is_last_page) and not record.is_order:
            hit = dossier.hit(record, answer)
            return hit if hit.likeness is not Likeness.UNKNOWN and hit.likeness < Likeness.LIKELY else None
    return None


def _is_page_of_orders(cite: Cite, starting: list[Hit]) -> bool:
    lengths = [hit.record.is_order for hit in starting if hit.record.words]
    if lengths and all(lengths):
        return True
    captions = {names.search_words(hit.record.title) for hit in starting}
    return len(captions) >= _CROWDED_PAGE or (
        not lengths and cite.reporter == "U.S." and cite.number >= _FIRST_PAGE_OF_ORDERS
    )


def slipped(dossier: Dossier) -> tuple[Hit, Cite] | None:
    """A case of this name in the same volume, one slip away, or where the document cites it elsewhere."""
    found = []
    for answer in dossier.answers:
        for record in answer.records:
            for real in record.cites:
                cited = next(
                    (cite for cite in dossier.authority.cites if cite.page and slips.is_one_slip(cite, real)), None
                )
                if cited or (real in dossier.elsewhere and dossier.fits(record) and _rivals(dossier, real)):
                    hit = dossier.hit(record, answer)
                    if _is_same_case(dossier, hit) and (
                        not cited or cited.volume == real.volume or dossier.fits(record)
                    ):
                        found.append((abs(real.number - (cited or real).number), hit, real))
    return min(found, key=lambda one: (-one[1].likeness, one[0]))[1:] if found else None


def _rivals(dossier: Dossier, real: Cite) -> bool:
    """Whether two citations can't both be right. In different reporters they may be parallels, or two stages of a suit."""
    return any(
        cite.series == real.series or holder(dossier, cite) for cite in dossier.authority.cites if not cite.is_numbered
    )


def _is_same_case(dossier: Dossier, hit: Hit) -> bool:
    """Away from its citation, a case must agree in both parties, unless one of the captions has only one."""
    name = dossier.authority.name or ""
    is_lone = hit.likeness is Likeness.LIKELY and 1 in (len(names.parties(hit.record.title)), len(names.parties(name)))
    is_lone = is_lone and (dossier.authority.name_is_guess or len(names.search_words(name)) > 1)
    return (hit.likeness is Likeness.SAME or is_lone) and names.is_plainly(name, hit.record)


def _half_match(dossier: Dossier) -> tuple[Cite, Hit] | None:
    hits = [(cite, hit) for cite in dossier.authority.cites for hit in dossier.starting_at(cite)]
    halves = [(cite, hit) for cite, hit in hits if hit.likeness in (Likeness.PARTLY, Likeness.UNKNOWN)]
    return max(halves, key=lambda half: half[1].likeness, default=None)


def _namesakes(dossier: Dossier) -> list[Hit]:
    """Cases that could be this one, nearest in time first."""
    year, court = dossier.authority.year or 0, dossier.authority.court

    def may_be(hit: Hit) -> bool:
        is_successor = hit.likeness >= Likeness.SUCCEEDED and hit.record.court == court and hit.record.year == year
        is_successor = is_successor and not _has_common_name(dossier)
        return dossier.fits(hit.record) and (hit.likeness is Likeness.SAME or is_successor or _has_docket(dossier, hit))

    found = [hit for hit in dossier.hits("name", "docket") if hit.likeness >= Likeness.PARTLY and may_be(hit)]
    return sorted(
        found, key=lambda hit: (not _has_docket(dossier, hit), hit.record.is_docket, abs(hit.record.year - year))
    )


def _has_docket(dossier: Dossier, hit: Hit) -> bool:
    cited, found = dossier.authority.docket, hit.record.docket
    return bool(cited and found) and (dockets.core(cited) or cited) == (
        dockets.core(found) or found.removeprefix("No. ")
    )


def _docket_match(dossier: Dossier) -> Hit | None:
    return next(
        (hit for hit in _namesakes(dossier) if _has_docket(dossier, hit) and hit.likeness >= Likeness.SUCCEEDED), None
    )


def _awaiting_page(dossier: Dossier, cite: Cite) -> Hit | None:
    """For "603 U.S. ___", the name, the court and the year are all that there is to compare."""
    authority = dossier.authority
    hits = [] if cite.page else [hit for hit in _namesakes(dossier) if hit.likeness is Likeness.SAME]
    return next((hit for hit in hits if (hit.record.court, hit.record.year) == (authority.court, authority.year)), None)


def _miscited(dossier: Dossier, cite: Cite, hit: Hit, real: Cite, *, is_slip: bool) -> Judgement:
    message = f"{hit.record.title} is at {real}, not {cite}."
    severity = Severity.WARNING if is_slip else Severity.ERROR
    finding = rules.WRONG_CITATION.finding(message, Comparison("citation", str(cite), str(real)), severity=severity)
    other = holder(dossier, cite)
    shown = (evidence.of_hit(hit, real), *([evidence.of_hit(other, cite)] if other else []))
    return Judgement(Verdict.MISCITED, (finding,), shown)


def _other_name(dossier: Dossier, cite: Cite, hit: Hit) -> Judgement:
    if hit.likeness is Likeness.UNKNOWN:
        return _by_hand(dossier, f"{cite} is {describe(hit.record, cite)}, but the names can't be compared.", hit)
    fits = dossier.fits(hit.record)
    finding = rules.WRONG_NAME.finding(
        f"The case at {cite} is {describe(hit.record, cite)}, which shares only one party with the cited name.",
        Comparison("name", dossier.authority.name or "", hit.record.title),
        severity=Severity.WARNING if fits else Severity.ERROR,
        reason_code=ReasonCode.BY_HAND if fits else None,
    )
    return Judgement(Verdict.MISCITED, (finding,), (evidence.of_hit(hit, cite),))


def _on_anothers_page(dossier: Dossier, cite: Cite, hit: Hit) -> Judgement:
    for namesake in _namesakes(dossier):
        real = namesake.record.cite_in(cite)
        if real and namesake.likeness is Likeness.SAME and not _has_common_name(dossier):
            return _miscited(dossier, cite, namesake, real, is_slip=False)
    is_ruled_out = dossier.was_asked("volume", cite) or dossier.was_asked("name")
    shown = (evidence.of_hit(hit, cite), *evidence.of_silence(dossier))
    verdict = Verdict.NONEXISTENT if is_ruled_out else Verdict.MISCITED
    return Judgement(verdict, (_page_finding(dossier, cite, hit),), shown, search_url=links.search(dossier.authority))


def _page_finding(dossier: Dossier, cite: Cite, hit: Hit, severity: Severity | None = None) -> Finding:
    record, pages = hit.record, hit.record.pages(cite)
    if pages and not record.starts_at(cite):
        message = f"{cite} is a page inside {record.title} (pages {pages[0]}-{pages[1]})."
    else:
        message = f"{cite} is another case: {describe(record, cite)}."
    comparison = Comparison("name", dossier.authority.name or "", record.title)
    return rules.PAGE_IN_ANOTHER_CASE.finding(message, comparison, severity=severity)


def _has_common_name(dossier: Dossier) -> bool:
    """ "State v. Smith" has a namesake in most courts and years."""
    return len(names.search_words(dossier.authority.name or "")) < 2


def _unplaced_namesake(dossier: Dossier, cite: Cite | None) -> Hit | None:
    """A source often has a case without its citation. One that it lists elsewhere in this reporter is another matter."""
    if _has_common_name(dossier) and _around(dossier, cite):
        return None
    return next(
        (hit for hit in _namesakes(dossier) if not cite or cite.is_numbered or not hit.record.cite_in(cite)), None
    )


def _on_unknown_page(dossier: Dossier, cite: Cite | None) -> Judgement:
    around = _around(dossier, cite)
    if hit := _unplaced_namesake(dossier, cite):
        what = f"that it is at {cite}" if cite else "its docket number"
        return _by_hand(dossier, f"{describe(hit.record)} exists, but no free source confirms {what}.", hit)
    if unchecked := _unanswered(dossier, cite):
        return unchecked
    if cite and not _has_common_name(dossier):
        for hit in _namesakes(dossier):
            if (real := hit.record.cite_in(cite)) and hit.likeness is Likeness.SAME:
                return _other_decision(dossier, cite, hit, real)
    ways = "citation, name or docket" if dossier.may_be_federal else "citation or name"
    message = f"No source has this case, by {ways}" if cite else "No source has this case, by name or docket"
    if cite and around:
        message += f", and {cite} seems to be a page inside {around.record.title}, {cite_of(around.record, cite)}"
    elif numbered := next(
        (hit for hit in dossier.hits("docket") if _has_docket(dossier, hit) and dossier.fits(hit.record)), None
    ):
        message, around = f"{message}, and its docket number is that of {numbered.record.title}", numbered
    shown = (*([evidence.of_hit(around, cite)] if around else []), *evidence.of_silence(dossier))
    finding = rules.CASE_NOT_FOUND.finding(message + ".")
    return Judgement(Verdict.NOT_FOUND, (finding,), shown, search_url=links.search(dossier.authority))


def _other_decision(dossier: Dossier, cite: Cite, hit: Hit, real: Cite) -> Judgement:
    """The name is at a quite different citation. A suit has many decisions, so the cited one may be real too."""
    message = f"No source has {cite}; {hit.record.title} is at {real}."
    comparison = Comparison("citation", str(cite), str(real))
    finding = rules.WRONG_CITATION.finding(message, comparison, severity=Severity.ERROR)
    return Judgement(Verdict.MISCITED, (finding,), (evidence.of_hit(hit, real), *evidence.of_silence(dossier)))


def _around(dossier: Dossier, cite: Cite | None) -> Hit | None:
    """CourtListener's answer for a page on which no case starts: evidence, but no proof."""
    inner = (
        hit for hit in dossier.hits("citation") if cite and hit.answer.cite == cite and not hit.record.starts_at(cite)
    )
    return next((hit for hit in inner if hit.answer.source == "courtlistener"), None)


def _unanswered(dossier: Dossier, cite: Cite | None) -> Judgement | None:
    """Why silence proves nothing here, if it doesn't."""
    asked = all(dossier.was_asked("citation", own) for own in dossier.authority.cites)
    searched = dossier.was_asked("name") and (dossier.was_asked("docket") or not dossier.may_be_federal)
    failures = [one for one in dossier.failures if one.code not in _NOT_ASKED or not (asked and searched)]
    if failures:
        return _failed(dossier)
    if cite and not cite.page:
        return _by_hand(dossier, "It has no page yet, and was not found by name. Check it by hand.")
    if not asked or (cite and not reporters.is_covered(cite.reporter)):
        return _by_hand(
            dossier,
            f"No source here holds all of the reports that {cite} is in. Check it by hand.",
            code=ReasonCode.COVERAGE,
        )
    if not searched:
        return _by_hand(
            dossier, "No source has this citation, and the name is too common to search for. Check it by hand."
        )
    if cite and (starting := dossier.starting_at(cite)):
        reason = f"{cite} is a page of orders, which no source lists in full. Check it by hand."
        return _by_hand(dossier, reason, starting[0]) if reporters.is_supreme_court(cite) else None
    if cite and cite.is_numbered and not dossier.authority.court and "Matter of" in (dossier.authority.name or ""):
        return _by_hand(dossier, "It may be an agency's decision, which no source here holds. Check it by hand.")
    if not cite and not dossier.may_be_federal:
        return _by_hand(dossier, "No source here has the states' dockets. Check it by hand.", code=ReasonCode.COVERAGE)
    return None


def _nothing_to_compare(dossier: Dossier, cite: Cite | None) -> Judgement:
    hits = [hit for own in dossier.authority.cites for hit in dossier.starting_at(own)]
    if dossier.authority.is_short:
        return _by_hand(dossier, "It is cited only in short form, and could not be placed. Add the full citation.")
    if hits:
        reason = f"No case name stands with this citation to compare. It is {describe(hits[0].record, cite)}."
        return _by_hand(dossier, reason, hits[0])
    return (
        _failed(dossier)
        if dossier.failures
        else _by_hand(dossier, "No source has this citation, and it has no name to search by.")
    )


def _in_doubt(dossier: Dossier, held: tuple[Cite, Hit] | None) -> Judgement:
    """We may have misread the name or the citation, so nothing worse than a warning can follow."""
    doubt = "name" if dossier.authority.name_is_guess else "citation"
    if not held and dossier.failures:
        return _failed(dossier)
    judgement = _by_hand(
        dossier, f"It was not found as read, and its {doubt} is incomplete or damaged.", held and held[1]
    )
    return replace(judgement, findings=(_page_finding(dossier, *held, Severity.WARNING),)) if held else judgement


def _failed(dossier: Dossier) -> Judgement:
    failure = min(reversed(dossier.failures), key=lambda one: one.code in _NOT_ASKED)
    return replace(failure.judgement(), search_url=links.search(dossier.authority))


def _by_hand(dossier: Dossier, reason: str, hit: Hit | None = None, code: ReasonCode = ReasonCode.BY_HAND) -> Judgement:
    shown = (evidence.of_hit(hit),) if hit else ()
    return Judgement(Verdict.UNCHECKED, (), shown, reason, code, links.search(dossier.authority))
