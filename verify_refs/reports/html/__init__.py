"""The report as one web page, which needs no other file and asks for nothing from outside."""

import base64
import hashlib
from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from verify_refs import __version__
from verify_refs.core.model import Report
from verify_refs.reports import support, wording
from verify_refs.reports.html.ledger import Ledger, marked_difference, moment
from verify_refs.reports.html.marked_text import marked_texts


def render(report: Report) -> str:
    return render_page(templates(), "report.html", report)


def render_page(environment: Environment, name: str, report: Report, **context: Any) -> str:
    """The report in a template that is report.html, or extends it."""
    ledger = Ledger(report)
    page = environment.get_template(name).render(report=report, ledger=ledger, texts=marked_texts(ledger), **context)
    return page.encode(errors="replace").decode()


@cache
def templates(*packages: str) -> Environment:
    """Our templates, and those of further packages."""
    loader = ChoiceLoader([PackageLoader(package) for package in (__name__, *packages)])
    environment = Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
    )

    def inline(*names: str) -> Markup:
        return Markup("".join(loader.get_source(environment, name)[0] for name in names))

    environment.globals |= {"version": __version__, "wording": wording, "support": support, "inline": inline}
    environment.filters |= {
        "line": wording.one_line,
        "link": wording.safe_link,
        "file_name": wording.file_name,
        "difference": marked_difference,
        "digest": _digest,
        "moment": moment,
    }
    return environment


def _digest(source: str) -> str:
    """How a content security policy names the one script or style sheet that it allows."""
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
