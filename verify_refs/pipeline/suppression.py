"""What a project's settings and comments keep from being looked up, or from counting. All of it stays in the report."""

from fnmatch import fnmatchcase
from typing import Any

from msgspec.structs import replace

from verify_refs.core.model import Finding, Judgement, Mention, ReasonCode, Severity, Suppression, Verdict
from verify_refs.core.rules import IGNORE_WITHOUT_REASON
from verify_refs.pipeline.reading import Extracted
from verify_refs.text.normalise import hyphenated

_RANK = {Severity.ERROR: 2, Severity.WARNING: 1, Severity.NOTE: 0}


def before_look_up(mention: Mention[Any], extracted: Extracted) -> tuple[Mention[Any], Suppression | None]:
    """An allowed or ignored name may be private, so it is sent nowhere."""
    ignore = extracted.ignores.get(mention.location.line)
    if ignore and ignore.reason and not ignore.rules:
        suppression = Suppression("comment", f"Ignored by a comment: {ignore.reason}")
    elif pattern := _allowing_pattern(mention, extracted.task.table.allow_names):
        suppression = Suppression("settings", f"Allowed by the setting allow-names ({pattern}).")
    elif not (mention.decided and mention.decided.verdict) and (
        pattern := _allowing_pattern(mention, extracted.task.newly_allowed)
    ):
        reason = f"This change itself adds it to allow-names ({pattern}), so it was not sent. Confirm that it is yours."
        unchecked = Judgement(Verdict.UNCHECKED, reason=reason, reason_code=ReasonCode.PRIVATE_INDEX)
        return replace(mention, decided=unchecked), None
    else:
        return mention, None
    return replace(mention, decided=Judgement(Verdict.SKIPPED, reason=suppression.reason)), suppression


def after_look_up(
    mention: Mention[Any], judgement: Judgement, extracted: Extracted
) -> tuple[Judgement, Suppression | None]:
    ignore, severities = extracted.ignores.get(mention.location.line), extracted.task.table.severity
    if not (ignore or severities):
        return judgement, None
    findings, suppression = judgement.findings, None
    if ignore and not ignore.reason:
        findings += (IGNORE_WITHOUT_REASON.finding("This ignore comment gives no reason, so it was not followed."),)
    elif ignore and (ignored := tuple(finding for finding in findings if finding.rule in ignore.rules)):
        findings = tuple(finding for finding in findings if finding not in ignored)
        suppression = Suppression("comment", f"Ignored by a comment: {ignore.reason}", ignored, waives_check=False)
    if lowered := tuple(finding for finding in findings if _is_lowered(finding, severities.get(finding.rule))):
        earlier = suppression or Suppression("settings", "Lowered by the setting `severity`.", waives_check=False)
        suppression = replace(earlier, findings=earlier.findings + lowered)
    findings = tuple(
        replace(finding, severity=Severity(severities.get(finding.rule, finding.severity)))
        for finding in findings
        if severities.get(finding.rule) != "off"
    )
    return replace(judgement, findings=findings), suppression


def _is_lowered(finding: Finding, severity: str | None) -> bool:
    return severity == "off" or (severity is not None and _RANK[Severity(severity)] < _RANK[finding.severity])


def _allowing_pattern(mention: Mention[Any], patterns: tuple[str, ...]) -> str | None:
    name = patterns and mention.cited.get("name")
    if not isinstance(name, str):
        return None
    for pattern in patterns:
        is_scope = pattern.startswith("@") and "/" not in pattern
        if fnmatchcase(hyphenated(name), hyphenated(pattern) + "/*" * is_scope):
            return pattern
    return None
