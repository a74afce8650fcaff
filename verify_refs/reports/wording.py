"""What every format for people says in the same words."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from urllib.parse import quote

from verify_refs import catalogue
from verify_refs.core.kind import Kind
from verify_refs.core.model import Finding, Location, Reference, Report, Severity, Verdict
from verify_refs.text.normalise import squeeze

VERDICTS: dict[Verdict | None, str] = {
    Verdict.NONEXISTENT: "does not exist",
    Verdict.NOT_FOUND: "not found",
    Verdict.MISCITED: "miscited",
    Verdict.UNCHECKED: "unchecked",
    Verdict.VERIFIED: "verified",
    Verdict.SKIPPED: "skipped",
    None: "to look up",
}
INTERRUPTED = "The check was interrupted, so this is only what was known by then. Check again to go on."
TO_REVIEW = "To review"  # the title over findings about files
_SUPPRESSORS = {"comments": "ignored by comments", "settings": "allowed or lowered by settings"}
_GRAVITY = {severity: rank for rank, severity in enumerate(Severity)}
# Control characters, and those that reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def one_line(text: str, limit: int | None = None) -> str:
    """Text from a document or a service, made fit to print."""
    text = squeeze(text)
    if not text.isprintable():
        text = _UNPRINTABLE.sub("\ufffd", text)
    return text if limit is None or len(text) <= limit else text[: limit - 3].rstrip() + "..."


def file_name(path: str) -> str:
    return "Your text" if path == "-" else one_line(path)


def place(location: Location) -> str:
    if location.page or location.opening:
        return one_line(f"{location.path}, {place_in_file(location)}")
    return one_line(f"{location.path}:{location.line}")


def place_in_file(location: Location) -> str:
    """Say where to look, on paper or in a word processor."""
    parts = []
    if location.printed_page not in (None, str(location.page)):
        parts.append(f"page {location.printed_page} (PDF page {location.page})")
    elif location.page:
        parts.append(f"page {location.page}")
    elif location.heading:
        parts.append(f"under “{location.heading}”")
    if location.opening:
        parts.append(f"¶ “{location.opening}”")
    return one_line(", ".join(parts)) or f"line {location.line}"


def places(locations: Iterable[Location], limit: int = 4) -> str:
    distinct = list(dict.fromkeys(map(place, locations)))
    return "; ".join(distinct[:limit]) + (f" and {len(distinct) - limit:,} more" if len(distinct) > limit else "")


def cited_text(reference: Reference, limit: int = 300) -> str:
    text, label = one_line(reference.text, limit), one_line(reference.label or "", 80)
    if not label or text.startswith(label):
        return text
    return f"{label} {text}" if label.startswith("[") else f"[{label.rstrip('.')}] {text}"


def safe_link(url: str | None) -> str | None:
    """The address if it is http(s), with nothing in it that could end an attribute or a Markdown link."""
    if url and url.lower().startswith(("http://", "https://")):
        return quote(url, safe="%/:?#@!$&*+,;=~-._", errors="replace")
    return None


def link_of(reference: Reference) -> str | None:
    """The one link worth following: the record behind the verdict, or else a search."""
    records = [evidence.url for evidence in reference.evidence if evidence.record]
    others = [evidence.url for evidence in reference.evidence]
    return next(filter(None, map(safe_link, [*records, reference.search_url, *others])), None)


def by_message(findings: Iterable[Finding]) -> list[tuple[Finding, list[Location]]]:
    """Return each distinct finding with all of its locations, gravest first."""
    groups: dict[object, tuple[Finding, list[Location]]] = {}
    for finding in sorted(findings, key=lambda finding: _GRAVITY[finding.severity]):
        _, places = groups.setdefault((finding.rule, finding.message, finding.comparisons), (finding, []))
        places += [finding.location] if finding.location else []
    return list(groups.values())


def counts_line(report: Report) -> str:
    """How many references have each verdict, and what those counts leave out."""
    counts = Counter(VERDICTS[reference.verdict] for reference in report.references)
    partly = sum(bool(each.gaps) and each.verdict is not Verdict.UNCHECKED for each in report.references)
    asides = {
        "checked only in part": partly,
        **{
            omission.lower(): sum(any(it.summary == omission for it in each.evidence) for each in report.references)
            for kind in kinds_in(report)
            for omission in kind.omissions
        },
        "signed off": report.suppressed["sign_offs"],
        "let through against the evidence": sum(map(is_overridden, report.references)),
    }
    return summary_line(report, counted({name: counts[name] for name in VERDICTS.values()}), counted(asides))


def summary_line(report: Report, counts: list[str], asides: list[str]) -> str:
    """The counts, then the asides, then the files that were not read and all that settings and comments suppress."""
    total, files = len(report.references), plural(len(report.files), "file")
    line = (
        f"{plural(total, 'reference')} in {files}: {', '.join(counts)}."
        if total
        else f"No references found in {files}."
    )
    asides = [*asides, *counted({words: report.suppressed[name] for name, words in _SUPPRESSORS.items()})]
    if unread := sum(bool(file.error) for file in report.files):
        asides.append(f"{plural(unread, 'file')} not fully checked")
    if report.excluded_files:
        asides.append(f"{plural(report.excluded_files, 'file')} excluded by settings")
    if asides:
        line += f" {', '.join(asides)}."
    return f"{line} Interrupted." if report.interrupted else line


def counted(counts: Mapping[str, int]) -> list[str]:
    """Return a phrase such as "2 do not exist" for each count above zero."""
    return [f"{count:,} {_agreeing(words, count)}" for words, count in counts.items() if count]


def is_overridden(reference: Reference) -> bool:
    """Whether a sign-off or a setting clears an error that rests on a source's record, and not on its silence."""
    if not reference.suppressed or reference.has(Severity.ERROR) or reference.verdict is Verdict.NOT_FOUND:
        return False
    return any(finding.severity is Severity.ERROR for finding in reference.suppressed.findings)


def kinds_in(report: Report) -> list[Kind]:
    present = {reference.kind for reference in report.references}
    return [kind for kind in catalogue.KINDS.values() if kind.name in present]


def never_checked(report: Report, cited_in: str | None = None) -> str | None:
    """Return the limits of the report's kinds, or only of those that are cited in one sort of text."""
    limits = [kind.never_checked for kind in kinds_in(report) if cited_in in (None, kind.cited_in)]
    return f"Never checked: {'; '.join(limits)}." if limits and report.looked_up else None


def _agreeing(verdict: str, count: int) -> str:
    return "do not exist" if count > 1 and verdict == VERDICTS[Verdict.NONEXISTENT] else verdict


def what_is_left(reference: Reference) -> str:
    """Why a reference, or a part of it, is still to be checked by hand."""
    own = reference.reason if reference.verdict is Verdict.UNCHECKED else None
    parts = [own, *(finding.message for finding in reference.findings if finding.reason_code)]
    return one_line(" ".join(dict.fromkeys(filter(None, parts))))
