"""From judged mentions to the entries of a report."""

from collections.abc import Hashable, Iterable, Sequence

from msgspec.structs import replace

from verify_refs.core.model import Evidence, Reference, gravest
from verify_refs.pipeline.items import Item


def within_file(items: Iterable[Item]) -> list[Reference]:
    """One entry for each identity, with its gravest verdict and all of its findings."""
    groups: dict[Hashable, list[Item]] = {}
    for each in items:
        suppressed_as = each.suppression and each.suppression.reason
        groups.setdefault((each.mention.kind, each.mention.identity, suppressed_as), []).append(each)
    return [_reference(group) for group in groups.values()]


def across_files(references: Iterable[Reference]) -> tuple[Reference, ...]:
    """Join the references that came out alike in several files. One file's finding never shows under another."""
    groups: dict[Hashable, list[Reference]] = {}
    for each in references:
        rules = frozenset((finding.rule, finding.severity) for finding in each.findings)
        outcome = (each.verdict, each.reason, rules, each.suppressed and each.suppressed.reason)
        groups.setdefault((each.kind, each.identity, outcome), []).append(each)
    return tuple(group[0] if len(group) == 1 else _joined(group) for group in groups.values())


def _reference(group: Sequence[Item]) -> Reference:
    first, worst = group[0].mention, gravest(each.judgement for each in group)
    findings = (
        finding if finding.location else replace(finding, location=each.mention.location)
        for each in group
        for finding in each.judgement.findings
    )
    return Reference(
        kind=first.kind,
        text=first.text,
        cited=first.cited,
        locations=tuple(dict.fromkeys(each.mention.location for each in group)),
        verdict=worst.verdict,
        identity=first.identity,
        label=first.label,
        details=tuple(dict.fromkeys(detail for each in group for detail in each.mention.details)),
        reason=worst.reason,
        reason_code=worst.reason_code,
        findings=tuple(dict.fromkeys(findings)),
        evidence=_distinct([worst.evidence, *(each.judgement.evidence for each in group)]),
        search_url=worst.search_url
        or next((each.judgement.search_url for each in group if each.judgement.search_url), None),
        suppressed=group[0].suppression,
        support=tuple(dict.fromkeys(one for each in group for one in each.support)),
    )


def _joined(group: Sequence[Reference]) -> Reference:
    return replace(
        group[0],
        details=tuple(dict.fromkeys(detail for each in group for detail in each.details)),
        locations=tuple(dict.fromkeys(location for each in group for location in each.locations)),
        findings=tuple(dict.fromkeys(finding for each in group for finding in each.findings)),
        evidence=_distinct(each.evidence for each in group),
        support=tuple(dict.fromkeys(one for each in group for one in each.support)),
    )


def _distinct(lists: Iterable[tuple[Evidence, ...]]) -> tuple[Evidence, ...]:
    by_content = {(one.source, one.url, one.summary, one.comparisons): one for evidence in lists for one in evidence}
    return tuple(by_content.values())
