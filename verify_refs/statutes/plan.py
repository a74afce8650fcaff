"""Which source is asked about a provision, and when. Each provision is asked for once, however often it is cited."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from verify_refs.core.model import Judgement, Verdict
from verify_refs.legal.federal import CFR, USC
from verify_refs.lookup import Gap, Lookup, Question
from verify_refs.net import side_by_side
from verify_refs.statutes import links, tables
from verify_refs.statutes.claim import Cite, StatuteClaim
from verify_refs.statutes.judge import Judge
from verify_refs.statutes.judge.impossible import why_impossible
from verify_refs.statutes.record import Dossier, Record, evidence
from verify_refs.statutes.sources import ecfr, govinfo, offline_index, uscode
from verify_refs.statutes.sources.govinfo import Edition

# Titles 41, 46 and 51 were re-enacted by 2010, and titles 34, 52 and 54 took in other titles' sections after 2012.
_EARLIER_EDITIONS = (2012, govinfo.FIRST_EDITION)
_AT_ONCE = 8  # provisions of one code that wait at its service's gate


def check(claims: Sequence[StatuteClaim], lookup: Lookup) -> list[Judgement]:
    by_cite: dict[Cite, list[StatuteClaim]] = {}
    for claim in claims:
        by_cite.setdefault(claim.cite, []).append(claim)
    dossiers: dict[Cite, Dossier] = {}
    editions: dict[tuple[Cite, int], Record] = {}

    def gather(cite: Cite) -> None:
        dossier = dossiers[cite] = _gather(lookup, cite, by_cite[cite])
        # The edition that a citation names is fetched only if the text in force doesn't bear the citation out.
        for claim in by_cite[cite] if cite.code == USC and dossier.record else ():
            if claim.year and claim.year >= govinfo.FIRST_EDITION and not _bears_out(dossier, [claim]):
                outcome = lookup.ask_one(govinfo.EARLIER, Edition(cite, claim.year))
                if not isinstance(outcome, Gap) and outcome.value:
                    editions[cite, claim.year] = outcome.value

    def gather_code(code: str) -> None:
        side_by_side(gather, [cite for cite in by_cite if cite.code == code], _AT_ONCE)

    side_by_side(gather_code, {cite.code for cite in by_cite})
    return list(map(Judge(dossiers, editions), claims))


def _bears_out(dossier: Dossier, claims: Sequence[StatuteClaim]) -> bool:
    judgements = map(Judge({claims[0].cite: dossier}, {}), claims)
    return all(one.verdict is Verdict.VERIFIED and not one.findings for one in judgements)


def _gather(lookup: Lookup, cite: Cite, claims: Sequence[StatuteClaim]) -> Dossier:
    """An index settles what it bears out. Anything against a citation is taken from it only if no service answers."""
    indexed = offline_index.ask(lookup, cite)
    if indexed and indexed.record and (cite.is_rule or _bears_out(indexed, claims)):
        return indexed
    inquiry = _Inquiry(lookup, cite, {claim.labels[0] for claim in claims if claim.labels})
    if cite.is_rule:
        inquiry.look_up_rule()
    elif not why_impossible(cite):
        ways: dict[str, Callable[[], None]] = {USC: inquiry.ask_for_section, CFR: inquiry.ask_for_regulation}
        ways.get(cite.code, inquiry.ask_for_link)()
    dossier = inquiry.dossier
    is_unanswered = dossier.gap and not dossier.record
    return (
        indexed if indexed and is_unanswered and (indexed.record or indexed.gap or lookup.settings.offline) else dossier
    )


class _Inquiry:
    """Fills one provision's dossier."""

    def __init__(self, lookup: Lookup, cite: Cite, first_labels: set[str]) -> None:
        self._lookup = lookup
        self._cite = cite
        self._first_labels = sorted(first_labels)
        self.dossier = Dossier()

    def look_up_rule(self) -> None:
        if heading := tables.rule_heading(self._cite):
            self._take_from_table(heading)

    def ask_for_link(self) -> None:
        self._ask(govinfo.LINK, self._cite, "No such law or page")

    def ask_for_section(self) -> None:
        cite, dossier = self._cite, self.dossier
        if self._ask(uscode.SECTION, cite, "No such section in force"):
            return
        if not dossier.gap and self._ask_for_other_spellings():
            return
        is_missed = not dossier.gap
        if is_missed and (stub := tables.stub_range(cite)):
            self._take_from_table(f"{stub[2]}. It lies within §§ {stub[0]} to {stub[1]}")
            return
        self._ask(govinfo.LATEST, Edition(cite, None), "No such section in the latest edition")
        for year in _EARLIER_EDITIONS:
            if not dossier.record and not dossier.gap:
                self._ask(govinfo.EARLIER, Edition(cite, year), f"No such section in the {year} edition")
        dossier.is_former = is_missed

    def _ask_for_other_spellings(self) -> bool:
        """Try 2339A for 2339a, which headings in capitals change, and 2000e for 2000(e)."""
        number = self._cite.number
        if number != number.swapcase() and self._ask(uscode.SECTION, replace(self._cite, number=number.swapcase())):
            return True
        run_in = [number + label for label in self._first_labels if number.isdecimal() and label.isalpha()]
        self.dossier.is_respelled = any(self._ask(uscode.SECTION, replace(self._cite, number=one)) for one in run_in)
        return self.dossier.is_respelled

    def ask_for_regulation(self) -> None:
        cite = self._cite
        if not cite.is_part:
            if self._ask(ecfr.TEXT, cite, "No such section in force") or self.dossier.gap:
                return
            # A number may end in a label of its own, as 26 C.F.R. § 48.4061(a) does, or be set in capitals.
            others = [*(f"{cite.number}({label})" for label in self._first_labels), cite.number.lower()]
            if any(self._ask(ecfr.TEXT, replace(cite, number=one)) for one in others if one != cite.number):
                return
        self._ask(ecfr.VERSIONS, cite, f"No version of it since {ecfr.FIRST_YEAR}")
        self.dossier.is_former = not cite.is_part

    def _ask(self, question: Question[Any, Record | None], key: Cite | Edition, missed: str = "") -> bool:
        """Ask, and tell whether the source has a record. `missed` is the evidence to keep if it has none."""
        outcome = self._lookup.ask_one(question, key)
        if isinstance(outcome, Gap):
            self.dossier.gap = self.dossier.gap or outcome
            return False
        if outcome.value or missed:
            self.dossier.evidence.append(evidence(question.service.id, outcome.value, outcome.checked_at, missed))
        self.dossier.record = outcome.value
        return outcome.value is not None

    def _take_from_table(self, heading: str) -> None:
        self.dossier.record = Record(str(self._cite), heading, url=links.page(self._cite))
        self.dossier.evidence.append(evidence(tables.SOURCE, self.dossier.record, None))
