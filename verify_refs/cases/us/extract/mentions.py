"""The mentions of a brief's American cases, with whatever can be decided before any look-up."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from verify_refs.cases import rules
from verify_refs.cases.claim import Authority, CaseClaim, Quotation
from verify_refs.cases.us import links, reporters
from verify_refs.cases.us.extract import particulars, tails
from verify_refs.cases.us.extract.articles import Article
from verify_refs.cases.us.extract.citation import UsCitation
from verify_refs.core.kind import Found, Handoff
from verify_refs.core.model import Evidence, Judgement, Mention, ReasonCode, Verdict
from verify_refs.legal.brief import Brief
from verify_refs.legal.citation import QuotedWords
from verify_refs.legal.prose import Prose
from verify_refs.text.normalise import words

_MOST_NEARBY = 4  # cases to try for a quotation that isn't in its own; each may cost a request for an opinion's text


def mentions(brief: Brief) -> Iterator[Found]:
    prose = brief.prose
    for one in brief.citations:
        if isinstance(one, Article):
            yield Handoff("paper", prose.text[one.start : one.end], prose.locate(one.start, one.end), one.fields)
        elif isinstance(one, UsCitation) and one.authority:
            yield from _case_mentions(prose, one, one.authority)


def _case_mentions(prose: Prose, citation: UsCitation, authority: Authority) -> Iterator[Found]:
    """Yield the citation's mention, and one more for each of the case's quotations that stands apart from it."""
    pinned = [quoted for quoted in citation.quotations if quoted.is_pinned]
    claim = CaseClaim(
        authority,
        tuple(citation.pins),
        tuple(_quotation(quoted, authority) for quoted in pinned),
        is_full=citation.form == "full" or authority.is_short,
        is_id=citation.is_id,
        cites_separate_opinion=citation.is_separate_opinion or any(quoted.is_separate_opinion for quoted in pinned),
        elsewhere=citation.elsewhere,
        particulars=particulars.read(prose, citation, authority),
    )
    mention = _mention(prose, citation, claim)
    yield mention
    for quoted in citation.quotations:
        if not quoted.is_pinned:
            claim = CaseClaim(
                authority,
                quotations=(_quotation(quoted, authority),),
                is_full=False,
                cites_separate_opinion=citation.is_separate_opinion or quoted.is_separate_opinion,
                elsewhere=citation.elsewhere,
            )
            apart = _mention(prose, UsCitation(quoted.start, quoted.end, "supra", unread=citation.unread), claim)
            # It may come before the citation, and the first mention's text names the case in the report.
            yield replace(apart, text=mention.text)


def _quotation(quoted: QuotedWords, own: Authority) -> Quotation:
    nearby = dict.fromkeys(one.authority for one in quoted.nearby if isinstance(one, UsCitation))
    others = [one for one in nearby if one and one.cites and one != own]
    tried = tuple(others[:_MOST_NEARBY])
    return Quotation(
        quoted.text, quoted.is_sure, tried, quoted.is_guess, quoted.frame, quoted.is_given_to_dissent, quoted.is_tidied
    )


def _mention(prose: Prose, citation: UsCitation, claim: CaseClaim) -> Mention[CaseClaim]:
    authority = claim.authority
    written = [f"{c.volume} {c.reporter} at {c.page}" if authority.is_short else str(c) for c in authority.cites]
    written = [citation.unread] if citation.unread else written
    as_written = prose.text[citation.start : citation.end]
    cited: dict[str, Any] = {
        "name": authority.name,
        "citations": written,
        "court": authority.court,
        "year": authority.year,
        "docket": authority.docket,
        "history": [str(cite) for cite in authority.history],
    }
    places = [cite.volume_key if authority.is_short else cite.key for cite in (*authority.cites, *authority.history)]
    places += words(citation.unread)
    parts = [*words(authority.name or ""), *places, authority.docket, authority.court, authority.year]
    decided = _decided(citation, authority) or Judgement(None)
    findings = decided.findings if citation.form == "full" else citation.findings
    return Mention(
        "case",
        f"{authority.name} … {as_written}" if citation.name_is_borrowed else as_written,
        prose.locate(citation.start, citation.end),
        " ".join(str(part) for part in parts if part),
        cited,
        claim,
        replace(decided, findings=findings) if decided.verdict or findings else None,
        details=(
            *(f"at {pin}" for pin in claim.pins),
            *(quotation.text for quotation in claim.quotations),
            *tails.for_sign_off(as_written),
        ),
        tentative=not (_is_surely_a_case(authority) or (authority.cites and " v. " in as_written)),
        statements=citation.statements(prose),
    )


def _is_surely_a_case(authority: Authority) -> bool:
    is_placed = bool(authority.cites or authority.docket)
    return is_placed and bool(authority.court or (authority.name and not authority.name_is_guess))


def _decided(citation: UsCitation, authority: Authority) -> Judgement | None:
    if citation.unread:
        return _by_hand(authority, f"{citation.unread} is no citation that a source here holds. Check it by hand.")
    if authority.is_sealed:
        reason = "It is cited as sealed, so nothing of it is sent. Check it by hand."
        return Judgement(Verdict.UNCHECKED, reason=reason, reason_code=ReasonCode.BY_HAND)
    if citation.is_caption and not authority.cites:
        return Judgement(Verdict.SKIPPED, reason="This is the document's own case, which is never looked up.")
    if authority.is_own and not authority.cites:
        reason = "This may be the document's own case, whose name and number are never sent. Check it by hand."
        return Judgement(Verdict.UNCHECKED, reason=reason, reason_code=ReasonCode.BY_HAND)
    if not authority.cites:
        return None if authority.docket else _by_hand(authority, "The case is named, but not cited. Add its citation.")
    cite = authority.cites[0]
    if not reporters.standard_spelling(cite.reporter):
        return _unknown_reporter(authority)
    why = reporters.why_no_such_volume(cite) or (authority.year and reporters.why_not_in_year(cite, authority.year))
    return Judgement(None, (rules.IMPOSSIBLE_VOLUME.finding(why),)) if why else None


def _unknown_reporter(authority: Authority) -> Judgement:
    cite = authority.cites[0]
    message = reporters.why_no_such_series(cite.reporter)
    if not message:
        return _by_hand(authority, f"{cite.reporter} is not a reporter that any source here covers. Check it by hand.")
    evidence = Evidence("reporters-db", f"No reporter is called {cite.reporter}", links.REPORTERS)
    return Judgement(Verdict.NONEXISTENT, (rules.NO_SUCH_REPORTER.finding(message),), (evidence,))


def _by_hand(authority: Authority, reason: str) -> Judgement:
    return Judgement(
        Verdict.UNCHECKED, reason=reason, reason_code=ReasonCode.BY_HAND, search_url=links.search(authority)
    )
