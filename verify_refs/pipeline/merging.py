"""From judged mentions to the entries of a report."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from verify_refs.core.model import Evidence, Reference, gravest
from verify_refs.pipeline.items import Item

Value = TypeVar("Value")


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
    if len(group) == 1:
        return _alone(group[0])
    worst = gravest(each.judgement for each in group)
    each_alone = [_alone(each) for each in group]
    return replace(
        _joined(each_alone),
        verdict=worst.verdict,
        reason=worst.reason,
        reason_code=worst.reason_code,
        evidence=_distinct([worst.evidence, *(each.evidence for each in each_alone)]),
        search_url=worst.search_url or next((each.search_url for each in each_alone if each.search_url), None),
    )


def _alone(item: Item) -> Reference:
    mention, judgement = item.mention, item.judgement
    findings = [each if each.location else replace(each, location=mention.location) for each in judgement.findings]
    return Reference(
        kind=mention.kind,
        text=mention.text,
        cited=mention.cited,
        locations=(mention.location,),
        verdict=judgement.verdict,
        identity=mention.identity,
        label=mention.label,
        details=_once_each(mention.details),
        reason=judgement.reason,
        reason_code=judgement.reason_code,
        findings=_once_each(findings),
        evidence=_distinct([judgement.evidence]),
        search_url=judgement.search_url or None,
        suppressed=item.suppression,
        support=_once_each(item.support),
    )


def _joined(group: Sequence[Reference]) -> Reference:
    return replace(
        group[0],
        details=_once_each([detail for each in group for detail in each.details]),
        locations=_once_each([location for each in group for location in each.locations]),
        findings=_once_each([finding for each in group for finding in each.findings]),
        evidence=_distinct(each.evidence for each in group),
        support=_once_each([one for each in group for one in each.support]),
    )


def _once_each(values: Sequence[Value]) -> tuple[Value, ...]:
    return tuple(dict.fromkeys(values) if len(values) > 1 else values)


def _distinct(lists: Iterable[tuple[Evidence, ...]]) -> tuple[Evidence, ...]:
    by_content = {(one.source, one.url, one.summary, one.comparisons): one for evidence in lists for one in evidence}
    return tuple(by_content.values())
