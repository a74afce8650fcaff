"""A reference as it stands at each of its mentions."""

from msgspec.structs import replace

from verify_refs.core.model import Finding, Location, Reference, Severity, Verdict
from verify_refs.reports import wording

# A short form repeats its full citation's name and volume, so it shares these faults.
_SHARED_RULES = {"wrong-citation", "wrong-case-name"}


def by_mention(reference: Reference) -> dict[Location, Reference]:
    """Of two mentions of a real case only one may be misquoted, but an invention is one wherever it stands."""
    own: dict[Location, list[Finding]] = {location: [] for location in reference.locations}
    for finding in reference.findings:
        own.setdefault(finding.location or reference.locations[0], []).append(finding)
    shared = _shared_finding(reference)
    for findings in own.values():
        if shared and all(finding.rule != shared.rule for finding in findings):
            findings.insert(0, shared)
    return {location: _with_only(findings, reference) for location, findings in own.items()}


def _shared_finding(reference: Reference) -> Finding | None:
    is_invented = reference.verdict in (Verdict.NONEXISTENT, Verdict.NOT_FOUND)
    findings = (finding for finding, _ in wording.by_message(reference.findings) if not finding.reason_code)
    return next((finding for finding in findings if is_invented or finding.rule in _SHARED_RULES), None)


def _with_only(findings: list[Finding], reference: Reference) -> Reference:
    has_fault = any(finding.severity is not Severity.NOTE and not finding.reason_code for finding in findings)
    is_sound = reference.verdict is Verdict.MISCITED and not has_fault
    verdict = Verdict.VERIFIED if is_sound and not reference.suppressed else reference.verdict
    return replace(reference, verdict=verdict, findings=tuple(findings))
