"""From a document to its mentions, with whatever can be decided before any look-up."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from verify_refs.cases import rules
from verify_refs.cases.claim import Authority, CaseClaim
from verify_refs.cases.names import vocabulary
from verify_refs.cases.us import links, reporters
from verify_refs.cases.us.extract import citations, foreign, others, resolve, strays, tails
from verify_refs.cases.us.extract.citations import UsCitation
from verify_refs.cases.us.extract.own_case import mark_own
from verify_refs.cases.us.extract.quotations import Apart, Attribution
from verify_refs.cases.us.extract.resolve import Resolved
from verify_refs.cases.us.extract.tokens import find_tokens
from verify_refs.core.kind import Found, Handoff
from verify_refs.core.model import Evidence, Judgement, Mention, ReasonCode, Verdict
from verify_refs.documents import Document
from verify_refs.legal.prose import Prose
from verify_refs.legal.sentences import supported_sentence
from verify_refs.text.normalise import words

_LEGAL_CONTEXT = re.compile(
    r"\b(?:held|[Cc]ourts?|ruled|holding|precedents?|overruled|[Pp]laintiffs?|Cir\.|Case No\.|\d-c[vr]-\d+)(?!\w)"
)
_LONGEST_SHOWN = 160  # characters of a quotation that is listed by itself
_CONTEXT = 200


def find_mentions(document: Document) -> Iterator[Found]:
    prose = Prose(document)
    text = prose.text
    tokens = list(find_tokens(text))
    abroad = foreign.spans(text, tokens)
    foreign_places = _covered(abroad)
    tokens = [token for token in tokens if token.end - 1 not in foreign_places]
    sources = others.other_sources(text)
    journals = {token.start for token in tokens if token.sort == "journal"}
    articles = list(others.articles(text, journals, {source.start for source in sources}))
    not_cases = _covered([*_spans(articles), *_spans(sources)])
    tokens = [token for token in tokens if token.sort == "case" or token.start not in not_cases]
    found = citations.reported(prose, [token for token in tokens if token.sort != "journal"])
    is_legal = any(one.tokens[0].sort == "case" and (one.year or one.caption) for one in found)
    unreported = [one for one in citations.unreported(prose, found) if one.start not in not_cases]
    found += [one for one in unreported if one.form != "name" or _names_a_case(text, one, is_legal)]
    unread = list(strays.find(prose, [*found, *_as_others([*articles, *sources])], abroad))
    unread_places = _covered(_spans(unread))
    found = [*(one for one in found if one.form != "name" or one.end - 1 not in unread_places), *unread]
    mark_own(prose, found)
    cases = _covered([*_spans(found), *(span for one in found for span in one.history_spans)])
    sources = _clear_of(cases, sources)
    if found or any(source.reason != others.RECORD for source in sources):
        yield from (_skipped(prose, source) for source in sources)
    for article in articles:
        yield Handoff("paper", text[article.start : article.end], prose.locate(*article[:2]), article.fields)
    record = _clear_of(cases | not_cases, others.record_sentences(text))
    found += _as_others([*articles, *sources, *record])
    yield from _case_mentions(prose, sorted(found, key=lambda one: one.start))


def _as_others(sources: Sequence[others.Article | others.Other]) -> list[UsCitation]:
    return [UsCitation(start, end, "other", close=end) for start, end in _spans(sources)]


def _clear_of(places: set[int], sources: list[others.Other]) -> list[others.Other]:
    return [source for source in sources if source.start not in places and source.end - 1 not in places]


def _spans(found: Sequence[UsCitation | others.Article | others.Other]) -> list[tuple[int, int]]:
    return [(one.start, one.end) for one in found]


def _covered(spans: list[tuple[int, int]]) -> set[int]:
    return {place for start, end in spans for place in range(start, end)}


def _names_a_case(text: str, citation: UsCitation, is_legal: bool) -> bool:
    """Not the document's own caption, and not "Python v. Java"."""
    name = citation.caption.name if citation.caption else ""
    if (
        name.replace(" v", "").isupper()
        or not vocabulary.ROLES.isdisjoint(words(name))
        or name.endswith(("Number", "No.", "Case"))
    ):
        return False
    nearby = _LEGAL_CONTEXT.search(text, max(citation.start - _CONTEXT, 0), citation.end + _CONTEXT)
    return is_legal or bool(citation.court or nearby)


def _skipped(prose: Prose, source: others.Other) -> Mention[None]:
    cited = {"name": source.name, "citations": None, "court": None, "year": None, "docket": None}
    text, location = prose.text[source.start : source.end], prose.locate(source.start, source.end)
    decided = Judgement(Verdict.SKIPPED, reason=source.reason)
    return Mention("case", text, location, "".join(words(source.name)), cited, None, decided, tentative=True)


def _case_mentions(prose: Prose, found: list[UsCitation]) -> Iterator[Mention[CaseClaim]]:
    found = sorted([*found, *resolve.back_references(prose, found)], key=lambda one: one.start)
    found = resolve.with_borrowed_names(found)
    resolved, known = resolve.resolve(prose, found)
    attribution = Attribution(prose, resolved)
    floors = dict(zip(map(id, found), [0, *(one.close for one in found)], strict=False))
    for one in resolved:
        if authority := one.authority:
            citation = one.citation
            floor = min(floors[id(citation)], citation.start)
            claim = CaseClaim(
                authority,
                tuple(citation.pins),
                tuple(attribution.of.get(citation.start, ())) if citation.form != "name" else (),
                supported_sentence(prose, floor, citation) if citation.pins else "",
                is_full=citation.form == "full" or authority.is_short,
                is_id=citation.form == "id",
                cites_separate_opinion=one.is_separate_opinion or citation.start in attribution.of_separate_opinions,
                elsewhere=known.elsewhere(authority),
            )
            yield _mention(prose, one, claim)
    for apart in attribution.apart:
        yield _quotation_mention(prose, apart, known)


def _quotation_mention(prose: Prose, apart: Apart, known: resolve.Authorities) -> Mention[CaseClaim]:
    """A quotation with no citation of its own is one more mention of its case, or else is listed by itself."""
    source = apart.source
    if source and source.authority:
        claim = CaseClaim(
            source.authority,
            quotations=(apart.quotation,),
            is_full=False,
            cites_separate_opinion=apart.is_separate_opinion or source.is_separate_opinion,
            elsewhere=known.elsewhere(source.authority),
        )
        place = UsCitation(apart.start, apart.end, "supra", unread=source.citation.unread)
        return _mention(prose, Resolved(place, source.authority), claim)
    reason = "These words may be a court's, but no citation says which. Cite the source, or check them by hand."
    text = apart.quotation.text
    return Mention(
        "case",
        f"“{textwrap.shorten(text, _LONGEST_SHOWN, placeholder=' …')}”",
        prose.locate(apart.start, apart.end),
        " ".join(["quotation", *words(text)]),
        {"name": None, "citations": [], "court": None, "year": None, "docket": None},
        CaseClaim(Authority(), quotations=(apart.quotation,)),
        Judgement(Verdict.UNCHECKED, reason=reason, reason_code=ReasonCode.BY_HAND),
        tentative=True,
    )


def _mention(prose: Prose, resolved: Resolved, claim: CaseClaim) -> Mention[CaseClaim]:
    citation, authority = resolved.citation, claim.authority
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
    findings = decided.findings if citation.form == "full" else resolved.findings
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
            *tails.particulars(as_written),
        ),
        tentative=not _is_surely_a_case(authority),
    )


def _is_surely_a_case(authority: Authority) -> bool:
    is_placed = bool(authority.cites or authority.docket)
    return is_placed and bool(authority.court or (authority.name and not authority.name_is_guess))


def _decided(citation: UsCitation, authority: Authority) -> Judgement | None:
    if citation.unread:
        return _by_hand(authority, f"{citation.unread} is no citation that a source here holds. Check it by hand.")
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
