"""From what the sources said to the verdict on each mention. It asks no source."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from verify_refs.cases import rules
from verify_refs.cases.claim import Authority, CaseClaim
from verify_refs.cases.commonwealth import names, offline_index
from verify_refs.cases.commonwealth.grammar import ForeignCite, Grammar, Paragraphs, cites_of
from verify_refs.cases.commonwealth.paragraphs import ParagraphReading
from verify_refs.cases.commonwealth.source import Decision
from verify_refs.cases.names import NameMatch
from verify_refs.cases.opinion.passages import Passages
from verify_refs.cases.opinion.reading import Reading
from verify_refs.core.model import Comparison, Evidence, Finding, Judgement, ReasonCode, Severity, Verdict
from verify_refs.legal.alterations import opening
from verify_refs.lookup import Gap
from verify_refs.net import Service
from verify_refs.text.normalise import word_set, words

OPENING = 3000  # characters, about a page, in which a judgment lists the parties of joined appeals
_FRENCH = word_set("le la les de des du un une et est que qui ne pas dans pour au aux il elle doit sont")
_ENGLISH = word_set("the of and to is that in not be for it must are")
_OTHER_LANGUAGE = Gap(ReasonCode.COVERAGE, "The source has the decision in the other language only.")


@dataclass
class Hit:
    decision: Decision
    cite: ForeignCite
    source: str
    checked_at: str
    is_unique: bool = True  # no other case can have this citation
    gap: Gap | None = None  # why a text that an index lacks couldn't be fetched

    @property
    def has_text(self) -> bool:
        return bool(self.decision.english or self.decision.french)

    @property
    def title(self) -> str:
        return f"{self.decision.record.title or 'A case with no name'}, {self.cite}"

    @cached_property
    def english(self) -> ParagraphReading:
        gap = _OTHER_LANGUAGE if self.decision.french else self.gap
        return ParagraphReading(self.decision.record, self.decision.english, self.title, gap)

    @cached_property
    def french(self) -> ParagraphReading:
        gap = _OTHER_LANGUAGE if self.decision.english else self.gap
        return ParagraphReading(self.decision.record, self.decision.french, self.title, gap)

    def reading(self, quotation: str) -> ParagraphReading:
        """Return the text that has the quotation or else, since writers translate, the one in its language."""
        quoted = words(quotation)
        is_french = sum(word in _FRENCH for word in quoted) > sum(word in _ENGLISH for word in quoted)
        own, other = (self.french, self.english) if is_french else (self.english, self.french)
        return next((one for one in (own, other) if (found := one.find(quotation)) and found.is_close), own)

    def evidence(self, comparisons: tuple[Comparison, ...] = ()) -> Evidence:
        record, terms = self.decision.record, self.decision.terms
        fields = {"name": record.title, "citations": record.citations, "date": record.date, "terms": terms}
        shown = {name: value for name, value in fields.items() if value}
        summary = f"{self.title}. {terms}" if terms else self.title
        return Evidence(self.source, summary, record.url or None, shown, self.checked_at, comparisons)


class Miss(NamedTuple):
    service: Service
    checked_at: str
    is_complete: bool  # the service holds every decision of that court and year


@dataclass
class Dossier:
    authority: Authority
    cite: ForeignCite  # the one that is looked up
    grammar: Grammar
    hit: Hit | None = None
    miss: Miss | None = None
    gap: Gap | None = None
    near: Hit | None = None  # a case of the cited name, one slip away

    @property
    def likeness(self) -> names.Likeness:
        if not (self.hit and self.authority.name):
            return names.Likeness(NameMatch.UNKNOWN)
        return names.compare(self.authority.name, self.hit.decision.record.name, self.hit.decision.record.full_name)

    @property
    def match(self) -> Hit | None:
        return self.hit if self.likeness.level is NameMatch.SAME else None

    @property
    def is_accused(self) -> bool:
        hit, name = self.hit, self.authority.name or ""
        if not hit:
            return bool(self.miss and self.miss.is_complete)
        if self.likeness.level is not NameMatch.DIFFERENT or self.authority.name_is_guess or not hit.is_unique:
            return False
        if not hit.decision.record.full_name and names.may_be_translated(name, hit.decision.record.name):
            return False
        is_joined = any(names.is_named_in(name, text.text[:OPENING]) for text in (hit.english, hit.french))
        return not is_joined and not self.grammar.may_be_of_another_country(hit.cite, name)


def judge(dossier: Dossier, claim: CaseClaim, nearby: Mapping[Authority, Reading]) -> Judgement:
    """`nearby` has the text of the cases that are cited close to a quotation which this one lacks."""
    if not (hit := dossier.match):
        judgement = _accused(dossier) if dossier.is_accused else _unchecked(dossier)
        if dossier.near and claim.quotations:
            message = "The quotation was not checked, since the case is not at the citation as it is written."
            unread = rules.QUOTE_UNCHECKED.finding(message, reason_code=ReasonCode.BY_HAND)
            return replace(judgement, findings=(*judgement.findings, unread))
        return judgement if claim.is_full else replace(judgement, findings=())
    findings = list(_of_citation(dossier, hit)) if claim.is_full else []
    numbered = hit.french if hit.decision.french and not hit.decision.english else hit.english
    of_pins = [finding for pin in claim.pins if (finding := numbered.examine(pin))]
    paragraphs = tuple(pin for pin in claim.pins if isinstance(pin, Paragraphs))
    comparisons: list[Comparison] = []
    for place in range(len(claim.quotations) or 1):  # each may be in another language
        quotations = claim.quotations[place : place + 1]
        reading = hit.reading(quotations[0].text) if quotations else numbered
        faults, shown = Passages(reading, nearby).examine(
            replace(claim, pins=paragraphs, quotations=quotations), of_pins
        )
        findings += faults
        if quotations and not claim.cites_separate_opinion:
            findings += _of_speaker(reading, quotations[0].text)
        comparisons += shown
    is_sound = all(finding.severity is Severity.NOTE for finding in findings)
    verdict = Verdict.VERIFIED if is_sound else Verdict.MISCITED
    return Judgement(verdict, tuple(dict.fromkeys(findings)), (hit.evidence(tuple(comparisons)),))


def _of_speaker(reading: ParagraphReading, quotation: str) -> Iterator[Finding]:
    """A dissent often has no heading that says so."""
    passage = reading.find(quotation)
    if passage and passage.is_close and reading.has_rival_reasons(passage.start):
        yield rules.PART_UNCHECKED.finding(
            f"Several judges gave reasons. Whether “{opening(quotation)}” is in the majority's was not checked."
        )


def _of_citation(dossier: Dossier, hit: Hit) -> Iterator[Finding]:
    record, grammar = hit.decision.record, dossier.grammar
    if remark := dossier.likeness.remark:
        comparison = Comparison("name", dossier.authority.name or "", record.title)
        yield rules.WRONG_NAME.finding(
            f"The case is called {record.title}, {remark}.", comparison, severity=Severity.NOTE
        )
    held = [grammar.in_english(cite) for one in record.citations if (cite := offline_index.parse(grammar, one))]
    for cite in (one for one in cites_of(dossier.authority) if one != hit.cite):
        english = grammar.in_english(cite)
        theirs = [one for one in held if one.series == english.series]
        if not theirs:
            yield rules.PART_UNCHECKED.finding(f"{cite} was not compared, since the source doesn't list that report.")
        elif english not in theirs:
            message = f"The case is reported at {theirs[0]}, not {cite}."
            yield rules.WRONG_PARALLEL.finding(message, Comparison("citation", str(cite), str(theirs[0])))


def _accused(dossier: Dossier) -> Judgement:
    hit, near, name = dossier.hit, dossier.near, dossier.authority.name or ""
    cite, link = hit.cite if hit else dossier.cite, dossier.grammar.link(dossier.cite)
    if near:
        message = f"The case is {near.title}, not {cite}."
        finding = rules.WRONG_CITATION.finding(message, Comparison("citation", str(cite), str(near.cite)))
        return Judgement(Verdict.MISCITED, (finding,), (near.evidence(),))
    if hit:
        title = hit.decision.record.title
        finding = rules.PAGE_IN_ANOTHER_CASE.finding(f"{cite} is {title.rstrip('.')}.", Comparison("name", name, title))
        return Judgement(Verdict.NONEXISTENT, (finding,), (hit.evidence(),), search_url=link)
    assert dossier.miss
    message = f"{dossier.miss.service.title} holds that court's decisions of {cite.year}, and none is {cite}."
    return Judgement(Verdict.NOT_FOUND, (rules.CASE_NOT_FOUND.finding(message),), _silence(dossier), search_url=link)


def _unchecked(dossier: Dossier) -> Judgement:
    hit, cite, grammar = dossier.hit, dossier.cite, dossier.grammar
    if hit:
        why = (
            "The names give too little to compare"
            if dossier.likeness.level is NameMatch.UNKNOWN
            else "That doesn't bear out the whole of the cited name"
        )
        gap = Gap(ReasonCode.BY_HAND, f"The source has {hit.title}. {why}. Check it by hand.")
    elif dossier.gap:
        gap = dossier.gap
    elif dossier.miss:
        lacks = (
            f"{dossier.miss.service.title} doesn't have {cite}, but it lacks some real cases of that court and year."
        )
        gap = Gap(ReasonCode.COVERAGE, f"{lacks} Check it by hand.")
    else:
        gap = Gap(grammar.not_covered_code, f"No source here holds {cite}. {grammar.not_covered} Check it by hand.")
    impossible = None if hit else grammar.why_not_in_year(cite)
    return replace(
        gap.judgement(),
        findings=(rules.COURT_NOT_IN_YEAR.finding(impossible),) if impossible else (),
        evidence=(hit.evidence(),) if hit else _silence(dossier),
        search_url=grammar.link(cite),
    )


def _silence(dossier: Dossier) -> tuple[Evidence, ...]:
    miss = dossier.miss
    return (Evidence(miss.service.id, f"No case is {dossier.cite}", checked_at=miss.checked_at),) if miss else ()
