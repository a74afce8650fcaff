"""Writes docs/report.schema.json from the report's types."""

import json
from pathlib import Path

from verify_refs.reports.json import schema

if __name__ == "__main__":
    path = Path(__file__).parents[1] / "docs" / "report.schema.json"
    path.write_text(json.dumps(schema(), indent=2) + "\n", encoding="utf-8", newline="\n")
