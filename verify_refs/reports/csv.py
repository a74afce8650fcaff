"""One row for each reference and each unread file, worst first, for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator

from verify_refs.core.model import Reference, Report
from verify_refs.reports import wording

_COLUMNS = [
    *("verdict", "severity", "kind", "text", "path", "line", "page", "other_places"),
    *("rules", "message", "reason_code", "link", "suppressed"),
]
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def render(report: Report) -> str:
    return table(_COLUMNS, _rows(report))


def table(columns: list[str], rows: Iterable[dict[str, object]]) -> str:
    """CSV in which no cell is taken for a formula."""
    output = io.StringIO()
    output.write("\ufeff")  # without it, Excel takes UTF-8 for the local code page
    writer = csv.DictWriter(output, columns, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows({column: _cell(value) for column, value in row.items()} for row in rows)
    return output.getvalue()


def _rows(report: Report) -> Iterator[dict[str, object]]:
    if report.interrupted:
        yield {"kind": "run", "message": wording.INTERRUPTED}
    for file in report.files:
        if file.error:
            yield {"kind": "file", "path": file.path, "message": file.error, "reason_code": file.reason_code}
    yield from map(_row, report.worst_first())
    if report.excluded_files:
        yield {"kind": "run", "suppressed": f"{wording.plural(report.excluded_files, 'file')} excluded by settings"}


def _row(reference: Reference) -> dict[str, object]:
    findings = [finding for finding, _ in wording.by_message(reference.findings)]
    first = (findings[0].location if findings else None) or reference.locations[0]
    return {
        "verdict": reference.verdict,
        "severity": findings[0].severity if findings else None,
        "kind": reference.kind,
        "text": wording.cited_text(reference, 2000),
        "path": first.path,
        "line": first.line,
        "page": first.page,
        "other_places": wording.places([other for other in reference.locations if other != first], 50),
        "rules": " ".join(dict.fromkeys(finding.rule for finding in findings)),
        "message": " ".join(filter(None, [*(finding.message for finding in findings), reference.reason])),
        "reason_code": " ".join(sorted(reference.gaps)),
        "link": wording.link_of(reference),
        "suppressed": reference.suppressed and reference.suppressed.reason,
    }


def _cell(value: object) -> str:
    text = "" if value is None else wording.one_line(str(value))
    return "'" + text if text.startswith(_FORMULA_STARTS) else text
