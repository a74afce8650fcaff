"""How far the pinpoints and the explanatory parentheticals after a citation run."""

import re

_PAGE = r"\d{1,5}+(?: ?[-–—] ?\d{1,5}+)?"
FOOTNOTE = r"(?:,? ?(?:& |and )?(?:nn?|fn) ?\. ?\d{1,3}(?:[-–]\d{1,3})?)"
_ONE_PIN = (
    rf"(?:(?:at )?(?:pp?\. ?)?(?:\*+ ?|¶+ ?)?(?:{_PAGE}|_{{2,}}+)(?:[-–]\*\d+)?{FOOTNOTE}?"
    rf"(?![\w%/]| ?[A-Z][\w.]{{0,9}} ?[\d§A-Z]))"
)
_PINS = re.compile(rf"(?:(?: ?,(?: and| &)? ?| (?=at |¶|\*)| & ){_ONE_PIN}|{FOOTNOTE}| ?\((?:\d\d?|[a-z])\)){{0,12}}")
LONGEST_PARENTHETICAL = 1500  # characters; by judgement, a bracket that stays open for half a page was never closed
_BRACKET = re.compile(r"[()‖]")


def pins_end(text: str, position: int, limit: int | None = None) -> int:
    """Return where the pages, paragraphs and notes that begin at `position` end."""
    found = _PINS.match(text, position, len(text) if limit is None else limit)
    return found.end() if found else position


def parentheticals_end(text: str, position: int) -> int:
    """Return where the explanatory parentheticals after a citation end."""
    while text.startswith((" (", "("), position):
        depth = 0
        for bracket in _BRACKET.finditer(text, position, position + LONGEST_PARENTHETICAL):
            depth += 1 if bracket[0] == "(" else -1
            if depth == 0 or bracket[0] == "‖":
                break
        if depth or bracket[0] == "‖":
            break
        position = bracket.end()
    return position
