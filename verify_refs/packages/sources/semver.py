"""Semantic versions, for the ecosystems that use them."""

import re
from collections.abc import Iterable


def precedence(version: str) -> tuple[list[int], bool, list[tuple[bool, str]]]:
    """Returns a key that sorts versions from the lowest to the highest. It accepts any text."""
    release, _, label = version.partition("+")[0].partition("-")
    parts = [(False, part.zfill(20)) if part.isdigit() else (True, part) for part in label.split(".")]
    return [int(number) for number in re.findall(r"[0-9]{1,20}", release)], not label, parts


def is_prerelease(version: str) -> bool:
    return "-" in version.partition("+")[0]


def first_in_range(versions: Iterable[str], constraint: str) -> str | None:
    """Returns the first version that meets a range in npm's syntax."""
    import nodesemver

    try:
        allowed = nodesemver.make_range(constraint, loose=True)
    except (ValueError, TypeError):
        return None
    for version in versions:
        try:
            if allowed.test(version):
                return version
        except (ValueError, TypeError):  # a version from before the registry enforced the format
            continue
    return None
