"""The HTML report's ledger as a spreadsheet for people. The `csv` format has the same rows for programs."""

from collections.abc import Iterator

from verify_refs.core.model import Reference, Report
from verify_refs.reports import wording
from verify_refs.reports.csv import table
from verify_refs.reports.status import Status, headline, status_of

_COLUMNS = ["Status", "Result", "Reference", "File", "Where", "Why", "Sign-off or exception", "Link"]
_LONGEST_CELL = 2_000  # characters, as in the `csv` format


def render(report: Report) -> str:
    return table(_COLUMNS, _rows(report))


def _rows(report: Report) -> Iterator[dict[str, object]]:
    if report.interrupted:
        yield {"Status": Status.OPEN.title, "Result": "Stopped early", "Why": wording.INTERRUPTED}
    for file in report.files:
        if file.error:
            about = {"File": wording.file_name(file.path), "Why": file.error}
            yield {"Status": Status.OPEN.title, "Result": "File not fully checked", **about}
    order = list(Status)
    yield from map(_row, sorted(report.worst_first(), key=lambda reference: order.index(status_of(reference))))
    if report.excluded_files:
        excluded = f"{wording.plural(report.excluded_files, 'file')} excluded by settings"
        yield {"Status": Status.SKIPPED.title, "Why": excluded}


def _row(reference: Reference) -> dict[str, object]:
    status, suppressed = status_of(reference), reference.suppressed
    paths = list(dict.fromkeys(location.path for location in reference.locations))
    place = wording.place_in_file if len(paths) == 1 else wording.place
    findings = wording.by_message(reference.findings + (suppressed.findings if suppressed else ()))
    return {
        "Status": status.title,
        "Result": headline(reference, status).capitalize(),
        "Reference": wording.cited_text(reference, _LONGEST_CELL),
        "File": wording.one_line("; ".join(map(wording.file_name, paths)), _LONGEST_CELL),
        "Where": wording.one_line("; ".join(dict.fromkeys(map(place, reference.locations))), _LONGEST_CELL),
        "Why": " ".join(filter(None, [*(finding.message for finding, _ in findings), reference.reason])),
        "Sign-off or exception": suppressed and suppressed.reason,
        "Link": wording.link_of(reference),
    }
