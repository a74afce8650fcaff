"""SARIF 2.1.0, within the further rules of GitHub's code scanning."""

import hashlib
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec

from verify_refs import __version__, catalogue
from verify_refs.core.model import Report, Rule
from verify_refs.core.project import Project
from verify_refs.reports import rulebook, wording
from verify_refs.reports.alerts import Alert, alerts, path_from

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_MOST_RESULTS = 25_000
# In a message, brackets would make a link and braces a placeholder.
_AS_TEXT = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def render(report: Report) -> str:
    root = Project.around(Path.cwd(), catalogue.root_markers()).root or Path.cwd()
    seen: Counter[str] = Counter()
    found = alerts(report)
    # GitHub ignores SARIF's suppressions and would open an alert for each, so those are only counted.
    live = [alert for alert in found if not alert.suppressed]
    properties = {"summary": report.summary, "suppressed": report.suppressed, "omitted": len(live[_MOST_RESULTS:])}
    run = {
        "tool": {
            "driver": {
                "name": "verify-refs",
                "version": __version__,
                "rules": [*map(_rule, catalogue.rules().values())],
            }
        },
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": not report.interrupted, "exitCode": report.exit_status}],
        "results": [_result(alert, root, seen) for alert in live[:_MOST_RESULTS]],
        "properties": properties,
    }
    return (
        msgspec.json.format(msgspec.json.encode({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})).decode()
        + "\n"
    )


def _rule(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.id.replace("-", " ").capitalize()},
        "fullDescription": {"text": wording.one_line(rule.meaning, 1024)},
        "help": {"text": "\n\n".join(rulebook.paragraphs(rule))},
        "defaultConfiguration": {"level": rule.severity},
    }


def _result(alert: Alert, root: Path, seen: Counter[str]) -> dict[str, Any]:
    location = alert.location
    path = path_from(root, location.path)
    line, column = (location.line, location.column) if alert.has_lines else (1, 1)
    width = max(location.end - location.start, 1) if alert.has_lines else 1
    region = {"startLine": line, "startColumn": column, "endLine": line, "endColumn": column + width}
    uri = Path(path).as_uri() if Path(path).is_absolute() else quote(path)
    result = {
        "ruleId": alert.rule,
        "level": alert.severity,
        "message": {"text": alert.message.translate(_AS_TEXT)},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
    }
    if not alert.has_lines:  # GitHub tells alerts apart by their line, and all of these are on line 1
        subject = f"{path} {alert.rule} {alert.reference.identity if alert.reference else ''}"
        digest = hashlib.sha256(subject.encode()).hexdigest()[:16]
        seen[digest] += 1
        result["partialFingerprints"] = {"primaryLocationLineHash": f"{digest}:{seen[digest]}"}
    return result
