"""What a project's settings and comments keep from being looked up, or from counting. All of it stays in the report."""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

from msgspec.structs import replace

from verify_refs.core.model import Finding, Judgement, Mention, ReasonCode, Severity, Suppression, Verdict
from verify_refs.core.rules import IGNORE_WITHOUT_REASON
from verify_refs.pipeline.comments import Ignore
from verify_refs.pipeline.items import Context, Item
from verify_refs.text.normalise import hyphenated

_RANK = {Severity.ERROR: 2, Severity.WARNING: 1, Severity.NOTE: 0}


def hold_back_private_names(items: Sequence[Item], context: Context) -> None:
    """Decide the names that are allowed or ignored. They may be private, so they are sent nowhere."""
    for item in items:
        mention, task = item.mention, item.file.task
        ignore = item.file.ignores.get(mention.location.line)
        if ignore and ignore.reason and not ignore.rules:
            _skip(item, Suppression("comment", f"Ignored by a comment: {ignore.reason}"))
        elif pattern := _allowing_pattern(mention, task.table.allow_names):
            _skip(item, Suppression("settings", f"Allowed by the setting allow-names ({pattern})."))
        elif item.judgement.verdict is None and (pattern := _allowing_pattern(mention, task.newly_allowed)):
            added = f"This change itself adds it to allow-names ({pattern})"
            reason = f"{added}, so it was not sent. Confirm that it is yours."
            item.judgement = Judgement(Verdict.UNCHECKED, reason=reason, reason_code=ReasonCode.PRIVATE_INDEX)


def lower_findings(items: Sequence[Item], context: Context) -> None:
    """Apply the comments that name rules, and then the setting `severity`."""
    for item in items:
        if ignore := item.file.ignores.get(item.mention.location.line):
            _follow_comment(item, ignore)
        if severities := item.file.task.table.severity:
            _apply_severities(item, severities)


def _skip(item: Item, suppression: Suppression) -> None:
    item.judgement = Judgement(Verdict.SKIPPED, reason=suppression.reason)
    item.suppression = suppression


def _follow_comment(item: Item, ignore: Ignore) -> None:
    findings = item.judgement.findings
    if not ignore.reason:
        findings += (IGNORE_WITHOUT_REASON.finding("This ignore comment gives no reason, so it was not followed."),)
    elif ignored := tuple(finding for finding in findings if finding.rule in ignore.rules):
        findings = tuple(finding for finding in findings if finding not in ignored)
        item.suppression = Suppression("comment", f"Ignored by a comment: {ignore.reason}", ignored, waives_check=False)
    item.judgement = replace(item.judgement, findings=findings)


def _apply_severities(item: Item, severities: Mapping[str, str]) -> None:
    findings = item.judgement.findings
    if lowered := tuple(finding for finding in findings if _is_lowered(finding, severities.get(finding.rule))):
        earlier = item.suppression or Suppression("settings", "Lowered by the setting `severity`.", waives_check=False)
        item.suppression = replace(earlier, findings=earlier.findings + lowered)
    findings = tuple(
        replace(finding, severity=Severity(severities.get(finding.rule, finding.severity)))
        for finding in findings
        if severities.get(finding.rule) != "off"
    )
    item.judgement = replace(item.judgement, findings=findings)


def _is_lowered(finding: Finding, severity: str | None) -> bool:
    return severity == "off" or (severity is not None and _RANK[Severity(severity)] < _RANK[finding.severity])


def _allowing_pattern(mention: Mention[Any], patterns: tuple[str, ...]) -> str | None:
    name = patterns and mention.cited.get("name")
    if not isinstance(name, str):
        return None
    for pattern in patterns:
        is_scope = pattern.startswith("@") and "/" not in pattern
        if fnmatchcase(hyphenated(name), hyphenated(f"{pattern}/*" if is_scope else pattern)):
            return pattern
    return None
