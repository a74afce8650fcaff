"""The lawsuit that the document itself belongs to, whose caption and number must not leave the machine."""

import re

from verify_refs.cases import dockets
from verify_refs.cases.extract import tails
from verify_refs.cases.extract.citations import Citation
from verify_refs.cases.extract.prose import Prose

# How a filing, a letter or a memo begins.
_HEADING = re.compile(
    r"(?:Re|RE|Subject|Matter):"
    r"|(?:IN THE|UNITED STATES|STATE OF) [A-Z .,]{0,60}?COURT\b|[A-Z]+ COURT OF [A-Z]"
    r"|(?:In the )?United States (?:District |Bankruptcy )?Court\b"
)
_NUMBER = re.compile(tails.DOCKET)
_HEAD = 2500  # characters
_CAPTION = 900


def own_docket(prose: Prose, reported: list[Citation]) -> str | None:
    """The core of the first docket number under the heading, if it comes before any reported case."""
    end = min(reported[0].start, _HEAD) if reported else _HEAD
    starts = sorted(start for start in {0, *prose.line_starts} if start < end)
    heading = next(filter(None, (_HEADING.match(prose.text, start) for start in starts)), None)
    numbers = _NUMBER.finditer(prose.text, heading.end(), min(heading.end() + _CAPTION, end)) if heading else ()
    return next(filter(None, (dockets.core(number[0]) for number in numbers)), None)
