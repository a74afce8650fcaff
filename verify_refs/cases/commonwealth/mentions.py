"""The mentions of a brief's cases of one Commonwealth country."""

from collections.abc import Iterator

from verify_refs.cases.claim import CaseClaim, Quotation
from verify_refs.cases.commonwealth.citation import ForeignCitation
from verify_refs.core.model import Judgement, Mention, ReasonCode, Statement, Verdict
from verify_refs.legal.brief import Brief
from verify_refs.legal.citation import QuotedWords
from verify_refs.legal.prose import Prose
from verify_refs.text.normalise import words

_MOST_NEARBY = 4  # cases to try for a quotation that isn't in its own; each may cost a request
_HELD_BACK = Judgement(
    Verdict.UNCHECKED,
    reason="This may be the document's own case, whose citation is never sent. Check it by hand.",
    reason_code=ReasonCode.BY_HAND,
)


def mentions(brief: Brief, country: str) -> Iterator[Mention[CaseClaim]]:
    """Yield each citation's mention, and one more for each of its quotations that stands apart from it."""
    prose = brief.prose
    for one in brief.citations:
        if isinstance(one, ForeignCitation) and one.country == country:
            pinned = [quoted for quoted in one.quotations if quoted.is_pinned]
            yield _mention(prose, one, _claim(one, pinned, is_apart=False), one.statements(prose))
            for quoted in one.quotations:
                if not quoted.is_pinned:
                    yield _mention(prose, quoted, _claim(one, [quoted], is_apart=True), ())


def _claim(citation: ForeignCitation, quotations: list[QuotedWords], *, is_apart: bool) -> CaseClaim:
    return CaseClaim(
        citation.authority,
        () if is_apart else tuple(citation.pins),
        tuple(_quotation(quoted, citation) for quoted in quotations),
        is_full=citation.is_full and not is_apart,
        is_id=citation.is_id,
        cites_separate_opinion=citation.is_separate_opinion or any(one.is_separate_opinion for one in quotations),
        country=citation.country,
    )


def _quotation(quoted: QuotedWords, own: ForeignCitation) -> Quotation:
    compatriots = (one for one in quoted.nearby if isinstance(one, ForeignCitation) and one.country == own.country)
    others = dict.fromkeys(one.authority for one in compatriots if one.authority != own.authority)
    tried = tuple(one for one in others if not one.is_own)[:_MOST_NEARBY]
    return Quotation(quoted.text, quoted.is_sure, tried, quoted.is_guess, quoted.frame, quoted.is_given_to_dissent)


def _mention(
    prose: Prose, place: ForeignCitation | QuotedWords, claim: CaseClaim, statements: tuple[Statement, ...]
) -> Mention[CaseClaim]:
    authority = claim.authority
    written = [str(cite) for cite in authority.cites]
    return Mention(
        "case",
        prose.text[place.start : place.end],
        prose.locate(place.start, place.end),
        " ".join(words(" ".join([authority.name or "", *written]))),
        {
            "name": authority.name,
            "citations": written,
            "court": authority.court,
            "year": authority.year,
            "docket": None,
            "history": [],
            "country": claim.country,
        },
        claim,
        _HELD_BACK if authority.is_own else None,
        details=(*(f"at {pin}" for pin in claim.pins), *(quotation.text for quotation in claim.quotations)),
        statements=statements,
    )
