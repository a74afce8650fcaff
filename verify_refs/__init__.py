"""Finds invented court cases, statutes, papers and packages, and shows the evidence."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from verify_refs.api import check, check_async, extract, extract_async
    from verify_refs.core.errors import UsageError
    from verify_refs.core.model import Reference, Report, Verdict

__version__ = "0.2.0"
__all__ = ["Reference", "Report", "UsageError", "Verdict", "check", "check_async", "extract", "extract_async"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imported on first use, so that the command starts quickly."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("verify_refs.api"), name)
