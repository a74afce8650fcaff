"""What a project's settings and comments keep from being looked up, or from counting. All of it stays in the report."""

from fnmatch import fnmatchcase
from typing import Any

from msgspec.structs import replace

from verify_refs.model import Finding, Judgement, Mention, Severity, Suppression, Verdict
from verify_refs.pipeline.reading import Extracted
from verify_refs.rules import IGNORE_WITHOUT_REASON
from verify_refs.settings import ProjectTable
from verify_refs.text.normalise import hyphenated

_RANK = {Severity.ERROR: 2, Severity.WARNING: 1, Severity.NOTE: 0}


def before_look_up(mention: Mention[Any], extracted: Extracted) -> tuple[Mention[Any], Suppression | None]:
    """An allowed or ignored name may be private, so it is sent nowhere."""
    ignore = extracted.ignores.get(mention.location.line)
    if ignore and ignore.reason and not ignore.rules:
        suppression = Suppression("comment", f"Ignored by a comment: {ignore.reason}")
    elif pattern := _allowing_pattern(mention, extracted.task.table):
        suppression = Suppression("settings", f"Allowed by the setting allow-names ({pattern}).")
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


def _allowing_pattern(mention: Mention[Any], table: ProjectTable) -> str | None:
    name = table.allow_names and mention.cited.get("name")
    if not isinstance(name, str):
        return None
    for pattern in table.allow_names:
        is_scope = pattern.startswith("@") and "/" not in pattern
        if fnmatchcase(hyphenated(name), hyphenated(pattern) + "/*" * is_scope):
            return pattern
    return None
