"""Output formats, each a thin view of Report."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from verify_refs.core.model import Report

# Each format's module has `render(report) -> str`. The suffixes are those by which --output chooses it.
FORMATS = {
    "text": (".txt",),
    "json": (".json",),
    "jsonl": (".jsonl",),
    "html": (".html", ".htm"),
    "markdown": (".md",),
    "csv": (".csv",),
    "sarif": (".sarif",),
}


def render(report: "Report", name: str) -> str:
    rendered: str = import_module(f"{__name__}.{name}").render(report)
    return rendered
