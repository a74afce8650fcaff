"""NuGet's versions and ranges. univers refuses bare and floating versions, and ranges such as [1.0,1.0]."""

import re
from collections.abc import Callable

from verify_refs.packages.sources.semver import is_prerelease, precedence

_VERSION = re.compile(r"([0-9]{1,10}(?:\.[0-9]{1,10}){0,3})(-[\w.-]++)?(?:\+[\w.-]*+)?", re.ASCII)
_INTERVAL = re.compile(r"([\[(])([^,]*+),([^,\])]*+)([\])])")


def normalised(version: str) -> str:
    """Returns a version as the registry lists it; empty if it is none."""
    if not (parts := _VERSION.fullmatch(version.strip().lower())):
        return ""
    numbers = [*map(int, parts[1].split(".")), 0, 0, 0][:4]
    return ".".join(map(str, numbers if numbers[3] else numbers[:3])) + (parts[2] or "")


def stated(version: str) -> str:
    """Returns a version or range, unless it holds a property or is a slot for the reader's own."""
    return "" if re.search(r"[$%@{<…]|\.\.\.|\b[xXyY]\b|^[^\d*]*$", version) else version.strip()


def exactly(version: str) -> str:
    """Returns the range for a place in which a bare version means itself alone."""
    return f"[{version}]" if normalised(version) else version


def allowed_by(constraint: str) -> Callable[[str], bool]:
    """Returns a test for normalised versions. A bare version allows itself and all later ones."""
    constraint = constraint.replace(" ", "").lower()
    if interval := _INTERVAL.fullmatch(constraint):
        opening, low, high, closing = interval.groups()
    elif constraint.startswith("["):
        return lambda version: version == normalised(constraint.strip("[]"))
    else:
        opening, low, high, closing = "[", constraint, "", ")"
    takes_prereleases = "-" in constraint or not constraint  # with none, the version is set in another place
    # If no version fits a floating one, NuGet takes the next above it.
    if "*" in low:
        low = (re.split("[-*]", low)[0].rstrip(".") or "0") + "-0"
    if any(bound and not normalised(bound) for bound in (low, high)):
        return lambda _: False
    least, most = precedence(normalised(low)), precedence(normalised(high))

    def allows(version: str) -> bool:
        key = precedence(version)
        is_above = not low or key > least or (key == least and opening == "[")
        is_below = not high or key < most or (key == most and closing == "]")
        return is_above and is_below and (takes_prereleases or not is_prerelease(version))

    return allows
