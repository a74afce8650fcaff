"""One line for each document: its own JSON report."""

import msgspec

from verify_refs.core.model import Report
from verify_refs.reports.json import JsonReport


def render(report: Report) -> str:
    return msgspec.json.encode(JsonReport.of(report)).decode() + "\n"
