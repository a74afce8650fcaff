"""Which source is asked when: the indexes, then the country's service, and the citations one slip away last."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from verify_refs.cases.claim import Authority, CaseClaim
from verify_refs.cases.commonwealth import judge, names, offline_index
from verify_refs.cases.commonwealth.grammar import ForeignCite, Grammar, cites_of
from verify_refs.cases.commonwealth.judge import Dossier, Hit
from verify_refs.cases.commonwealth.paragraphs import ParagraphText
from verify_refs.cases.commonwealth.source import CaseSource
from verify_refs.core.model import Judgement
from verify_refs.core.source_text import SourceText
from verify_refs.lookup import Answered, Gap, Lookup
from verify_refs.net import side_by_side

_AT_ONCE = 4


class Plan:
    def __init__(self, grammar: Grammar, source: CaseSource | None, lookup: Lookup) -> None:
        self._grammar, self._source, self._lookup = grammar, source, lookup

    def check(self, claims: Sequence[CaseClaim]) -> list[Judgement]:
        by_authority: dict[Authority, list[CaseClaim]] = defaultdict(list)
        for claim in claims:
            by_authority[claim.authority].append(claim)
        judgements: dict[CaseClaim, Judgement] = {}

        def settle(authority: Authority) -> None:
            judgements.update(self._judge(authority, by_authority[authority]))
            self._lookup.network.progress.settled(by_authority[authority])

        side_by_side(settle, list(by_authority), _AT_ONCE)
        return [judgements[claim] for claim in claims]

    def _judge(self, authority: Authority, claims: list[CaseClaim]) -> Iterator[tuple[CaseClaim, Judgement]]:
        dossier = self._gather(authority, needs_text=any(claim.pins or claim.quotations for claim in claims))
        if dossier.is_accused and authority.name:
            slips = (self._gather(replace(authority, cites=(cite,))).match for cite in self._slips(dossier.cite))
            dossier.near = next(filter(None, slips), None)
        read_text, nearby = None, {}
        if match := dossier.match:
            lacking = [one for claim in claims for one in claim.quotations if match.reading(one.text).lacks(one.text)]
            others = {other: one.text for one in lacking for other in one.nearby}
            hits = {other: self._gather(other, needs_text=True).match for other in others}
            nearby = {other: hit.reading(others[other]) for other, hit in hits.items() if hit}
            # The text is let go, unless getting it again would take another request.
            is_kept = match.has_text and not self._lookup.settings.cache_dir
            read_text = partial(self._text, authority, match if is_kept else None)
        for claim in claims:
            yield claim, replace(judge.judge(dossier, claim, nearby), read_text=read_text)

    def _gather(self, authority: Authority, *, needs_text: bool = False) -> Dossier:
        cites, source = cites_of(authority), self._source
        cite = next((one for one in cites if source and source.addresses(one)), cites[0])
        dossier = Dossier(authority, cite, self._grammar)
        for one in cites:
            for held in self._lookup.ask_indexes(partial(offline_index.at, grammar=self._grammar, cite=one)):
                if isinstance(held, Gap):
                    dossier.gap = held
                elif not dossier.hit:
                    dossier.hit = Hit(held.value, one, f"index:{held.offline_index}", held.checked_at)
        if not source or (dossier.match and (dossier.match.has_text or not needs_text)):
            return dossier
        outcome = source.at(self._lookup, cite)
        if isinstance(outcome, Gap):
            dossier.gap = dossier.gap or outcome  # a failed index matters more than that --offline was given
            if dossier.hit:
                dossier.hit.gap = outcome
        elif isinstance(outcome, Answered) and outcome.value:
            dossier.hit = Hit(outcome.value, cite, source.service.id, outcome.checked_at, source.is_unique(cite))
        elif outcome and not dossier.hit:
            is_complete = source.is_complete(self._lookup, cite)
            dossier.miss = judge.Miss(source.service, outcome.checked_at, is_complete is True)
            if isinstance(is_complete, Gap):
                dossier.gap = dossier.gap or is_complete
        return dossier

    def _slips(self, cite: ForeignCite) -> list[ForeignCite]:
        """Return the citations with the next year, a sister court, or two digits changed round."""
        if not (cite.is_neutral and self._source):
            return []
        digits = cite.page
        swapped = {digits[:at] + digits[at + 1] + digits[at] + digits[at + 2 :] for at in range(len(digits) - 1)}
        return [
            *(replace(cite, year=year, volume=str(year)) for year in (cite.year - 1, cite.year + 1)),
            *self._source.sister_courts(cite),
            *(replace(cite, page=str(int(number))) for number in sorted(swapped - {digits})),
        ]

    def _text(self, authority: Authority, kept: Hit | None) -> SourceText | None:
        """Citing sentences are compared in English only, and a case that is cited in French is not."""
        if any(cite != self._grammar.in_english(cite) for cite in cites_of(authority)) or names.is_french(
            authority.name or ""
        ):
            return None
        hit = kept or self._gather(authority, needs_text=True).match
        return ParagraphText.of(hit.english) if hit else None
