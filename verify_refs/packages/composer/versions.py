"""Composer's versions and constraints. No library for Python gets its tilde, bare versions and stabilities right."""

import operator
import re
from collections.abc import Callable

Key = tuple[int, ...]  # four numbers, a stability, and that stability's own number
_STABILITIES = {
    "dev": 0,
    "a": 1,
    "alpha": 1,
    "b": 2,
    "beta": 2,
    "rc": 3,
    "": 4,
    "stable": 4,
    "p": 5,
    "pl": 5,
    "patch": 5,
}
_ANY = 9999999  # what Composer puts for the x of a branch such as 2.x-dev
_VERSION = re.compile(
    r"v?(\d{1,14}(?:\.(?:\d{1,14}|[x*])){0,3})[._-]?(stable|beta|b|rc|alpha|a|patch|pl|p)?[.-]?(\d{0,9})([.-]?dev)?",
    re.ASCII,
)
_COMPARISONS = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    **dict.fromkeys(["!=", "<>"], operator.ne),
    **dict.fromkeys(["", "=", "=="], operator.eq),
}


def key(version: str) -> Key:
    """Returns a key that sorts versions from the lowest; empty for a named branch."""
    if not (parts := _VERSION.fullmatch(version.lower().partition("+")[0])):
        return ()
    numbers = [int(part) if part.isdigit() else _ANY for part in parts[1].split(".")]
    numbers += [_ANY if numbers[-1] == _ANY else 0] * (4 - len(numbers))
    return *numbers, _STABILITIES[parts[2] or ("dev" if parts[4] else "")], int(parts[3] or 0)


def is_stable(version: str) -> bool:
    return key(version)[4:5] >= (_STABILITIES["stable"],)


def allowed_by(constraint: str) -> Callable[[str], bool]:
    constraint = re.sub(r" as +\S++|#\S++|@\w++", "", constraint.lower())
    constraint = re.sub(r"(?<=[<>=^~]) +", "", re.sub(r" ++- ++", "…", constraint))
    options = [[_term(term) for term in re.findall(r"[^\s,]++", each)] for each in re.split(r"\|\|?", constraint)]
    return lambda version: any(all(allows(version) for allows in terms) for terms in options)


def _term(term: str) -> Callable[[str], bool]:
    if re.fullmatch(r"v?[x*](?:\.[x*])*", term):
        return lambda _: True
    low, dash, high = term.partition("…")
    written = low.lstrip("<>=!^~")
    sign, bound = low.removesuffix(written), key(written)
    if not bound or (dash and not key(high)):
        spellings = (written, f"dev-{written.removesuffix('-dev')}" if written.endswith("-dev") else written)
        return lambda version: (version.lower() in spellings) != (sign == "!=")
    has_wildcard = _ANY in bound and not written.endswith("dev")
    if sign not in (*_COMPARISONS, "^", "~") or (sign and has_wildcard):  # Composer refuses ~>1.2 and ^1.x
        return lambda _: False
    given = _numbers(written)
    least = bound if re.search(r"[a-uw]", written) else (*(*given, 0, 0, 0)[:4], 0, 0)
    if dash:
        limit = _numbers(high)
    elif sign == "^":
        limit = given[: next((place + 1 for place, number in enumerate(given[:3]) if number), 3)]
    elif sign == "~":
        limit = given[:-1] or given
    elif not sign and written.endswith(("*", "x")):
        limit = given
    else:
        compare = _COMPARISONS[sign]
        # These two take in, and leave out, the pre-releases of their bound.
        return lambda version: bool(key(version)) and compare(key(version), least if sign in (">=", "<") else bound)
    return lambda version: least <= key(version) and key(version)[: len(limit)] <= limit


def _numbers(version: str) -> Key:
    """Returns the numbers that are written out."""
    return tuple(map(int, re.findall(r"\d+", re.split(r"[^\d.]", version.removeprefix("v"))[0])))[:4]
