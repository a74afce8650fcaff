"""The mentions of a brief's provisions, with whatever can be decided before any look-up."""

import re
from collections.abc import Iterator
from typing import Any

from verify_refs.core.model import Judgement, Mention, ReasonCode, Verdict
from verify_refs.legal.brief import Brief
from verify_refs.legal.citation import Coverage, QuotedWords
from verify_refs.legal.federal import Place
from verify_refs.legal.prose import Prose
from verify_refs.legal.provisions import Provision, bare
from verify_refs.statutes import links
from verify_refs.statutes.bare import Codes
from verify_refs.statutes.claim import Cite, Quotation, StatuteClaim, written
from verify_refs.statutes.judge.quotations import not_compared
from verify_refs.text.normalise import squash
from verify_refs.text.phrases import shortened

_EDITION = re.compile(
    r"(?:,? et\.? seq\.?|(?:, |[-–])\d[\d,]{0,6})* ?\((?:[A-Z][\w.]{1,9} (?:[IV]+ |\d\d?, )?)?"
    r"(?P<year>1[789]\d\d|20\d\d)(?![-–]\d)"
)
_PIN = re.compile(
    r"(?:,? (?:at )?(?:§§? ?|(?i:sec(?:tion|\.)|tit\.|div\.|sub(?:part|pt\.)|app(?:endix|\.)) )[A-Z\d][\w().-]{0,30}"
    r"(?<![.-])|(?:, | at )\d[\d,–-]{0,15}+(?<!,)(?! ?[A-Z])){1,3}"
)
_FOLLOWING = re.compile(r",? et\.? seq")
_NOTE_AFTER = re.compile(r",? \(?note\b(?! that)")
_NOTE_BEFORE = re.compile(r"[Nn]otes? (?:following|preceding|to|under) $")
_FORMER_BEFORE = re.compile(r"(?i:\b(?:former(?:ly)?|proposed|repealed|then-\w+)(?: codified| found)?(?: at| in)?) $")
_FORMER_AFTER = re.compile(r" ?\((?i:repealed|former|proposed|since|now|current version|superseded|recodified)")
_LONGEST_LIST = 200  # characters of the bare numbers that one entry shows
_LONGEST_LEAD = 40  # characters that the two patterns for what stands before a citation can match


def mentions(brief: Brief) -> Iterator[Mention[Any]]:
    prose = brief.prose
    # What a case quotes or cites is the law of that case's day.
    in_cases = Coverage(prose.text, ((one.end, one.close) for one in brief.citations if one.is_decision))
    quoted = Coverage(prose.text, (words[:2] for one in brief.citations for words in one.quotations))
    provisions = [one for one in brief.citations if isinstance(one, Provision)]
    # In a text that cites no law, "Section 3" is no citation.
    if all(one.is_bare for one in provisions) and not any(one.is_decision for one in brief.citations):
        return
    provisions += bare(prose.text, Coverage.of(prose.text, brief.citations))
    codes = Codes(provisions)
    unknown: list[Provision] = []
    not_federal: list[Provision] = []
    for cited in sorted(provisions, key=lambda one: one.start):
        one = codes.tie(cited) if cited.is_bare else cited
        is_second_hand = one.start in in_cases or one.start in quoted
        is_new = bool(one.quotations) or not one.is_id
        if one.is_bare and is_new:
            (unknown if codes.may_be_federal(one) and not is_second_hand else not_federal).append(one)
        elif one.places and not one.is_bare:
            places = (place for place in one.places if is_new or place.is_guess)
            yield from (_federal(prose, one, place, codes, is_second_hand=is_second_hand) for place in places)
        elif is_new:
            yield _not_looked_up(prose, one)
    yield from _with_no_code(prose, unknown, Verdict.UNCHECKED)
    yield from _with_no_code(prose, not_federal, Verdict.SKIPPED)


def _federal(
    prose: Prose, provision: Provision, place: Place, codes: Codes, *, is_second_hand: bool
) -> Mention[StatuteClaim]:
    text, cite = prose.text, Cite.of(place)
    lead = text[max(provision.start - _LONGEST_LEAD, 0) : provision.start]
    edition = _EDITION.match(text, provision.end)
    is_one_section = not _FOLLOWING.match(text, provision.end) and not provision.places[-1].is_guess
    is_first = place is provision.places[0]
    pin = _PIN.match(text, place.end) if cite.is_number_only and place is provision.places[-1] else None
    claim = StatuteClaim(
        cite,
        place.labels,
        place.siblings,
        tuple(_quotation(words, provision, codes, is_one_section) for words in provision.quotations if is_first),
        int(edition["year"]) if edition else None,
        bool(is_second_hand or _FORMER_BEFORE.search(lead) or _FORMER_AFTER.match(text, provision.end)),
        place.is_guess,
        pin[0].lstrip(", ") if pin else "",
    )
    name, decided = str(cite), None
    if place.is_in_appendix:
        name = name.replace(" §", " app. §")
        decided = _by_hand(claim, "The appendices of the Code are not looked up. Check it by hand.", None)
    elif _NOTE_BEFORE.search(lead) or _NOTE_AFTER.match(text, place.end):
        decided = _by_hand(claim, "It cites a note, and notes are not compared. Check it by hand.", links.page(cite))
    details = (
        *(f"subsection {written(labels)}" for labels in (place.labels, *place.siblings) if labels),
        *(quotation.text for quotation in claim.quotations),
        *([f"edition {claim.year}"] if claim.year else []),
    )
    return Mention(
        "statute",
        f"{name} … {text[place.start : place.end]}"
        if provision.is_id or not is_first or text.startswith(("§", "Section", "section", "Rule"), place.start)
        else text[place.start : place.end],
        prose.locate(place.start, place.end),
        f"{name} note" if decided and not place.is_in_appendix else name,
        {"citations": [name]},
        claim,
        decided,
        details=details,
    )


def _quotation(words: QuotedWords, provision: Provision, codes: Codes, is_one_section: bool) -> Quotation:
    tied = (codes.tie(one) if one.is_bare else one for one in words.nearby if isinstance(one, Provision))
    near = (place for one in tied for place in one.places if not place.is_bare)
    return Quotation(
        words.text,
        words.is_sure and is_one_section,
        words.is_guess,
        words.frame,
        tuple(map(Cite.of, provision.places[1:])),
        tuple(dict.fromkeys(map(Cite.of, near))),
    )


def _by_hand(claim: StatuteClaim, reason: str, url: str | None) -> Judgement:
    findings = tuple(not_compared(one.text, reason, ReasonCode.BY_HAND) for one in claim.quotations)
    return Judgement(Verdict.UNCHECKED, findings, reason=reason, reason_code=ReasonCode.BY_HAND, search_url=url)


def _not_looked_up(prose: Prose, provision: Provision) -> Mention[None]:
    verdict, code = Verdict.SKIPPED, None
    if provision.is_unread:
        verdict, code = Verdict.UNCHECKED, ReasonCode.BY_HAND
        reason = "Its title and section could not be told. Check it by hand."
    elif provision.is_court_rule:
        reason = "Court rules other than the five federal sets are not checked."
    else:
        reason = "State statutes, constitutions, executive orders and acts that are cited only by name are not checked."
    quotations = [words.text for words in provision.quotations]
    unread = tuple(not_compared(one, reason, code or ReasonCode.COVERAGE) for one in quotations)
    return Mention(
        "statute",
        provision.written,
        prose.locate(provision.start, provision.end),
        squash(provision.source),
        {"citations": [provision.source]},
        None,
        Judgement(verdict, unread, reason=reason, reason_code=code),
        tentative=True,
        details=tuple(quotations),
    )


def _with_no_code(prose: Prose, provisions: list[Provision], verdict: Verdict) -> Iterator[Mention[None]]:
    """Yield mentions that make one entry of the report, since a brief may have hundreds."""
    every = (f"{'Rule' if one.is_court_rule else '§'} {place.number}" for one in provisions for place in one.places)
    numbers = shortened(", ".join(dict.fromkeys(every)), _LONGEST_LIST)
    if verdict is Verdict.UNCHECKED:
        reason = "The document doesn't say of which code or rules these are. Cite each in full once, or check by hand."
        identity, code = "no code", ReasonCode.BY_HAND
    else:
        reason = "These name no code, and seem to be a contract's, a state's or a quoted court's. They are not checked."
        identity, code = "no federal code", None
    for one in provisions:
        quotations = [words.text for words in one.quotations] if code else []
        unread = tuple(not_compared(words, "Its code is not named.", ReasonCode.BY_HAND) for words in quotations)
        yield Mention(
            "statute",
            numbers,
            prose.locate(one.start, one.end),
            identity,
            {"citations": []},
            None,
            Judgement(verdict, unread, reason=reason, reason_code=code),
            tentative=True,
            details=(one.written, *quotations),
        )
