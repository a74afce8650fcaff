"""Inline comments such as `# verify-refs: ignore[yanked] pinned until the fix is out`."""

import re

from msgspec import Struct

from verify_refs.documents import Document

_COMMENT = re.compile(
    r"(?:#|//|%|<!--|/\*|;|\.\.)[ \t]{0,8}verify-refs:[ \t]{0,8}ignore"
    r"(?:\[(?P<rules>[\w, -]{1,300})\]|\b)(?P<reason>.*)"
)


class Ignore(Struct, frozen=True):
    rules: frozenset[str]  # with none, the reference is not even looked up
    reason: str


def ignores_in(document: Document) -> dict[int, Ignore]:
    """Return the ignore comments by the line that each covers: its own or, if it stands alone, the next."""
    if "verify-refs:" not in document.text:
        return {}
    ignores = {}
    for match in _COMMENT.finditer(document.text):
        line = document.locate(match.start(), match.end()).line
        before = document.text[document.text.rfind("\n", 0, match.start()) + 1 : match.start()]
        reason = re.split(r"-->|\*/", match["reason"], maxsplit=1)[0].strip(" \t:-–—")
        rules = frozenset((match["rules"] or "").replace(",", " ").split())
        ignores[line if before.strip(" \t#/%;{") else line + 1] = Ignore(rules, reason[:300])
    return ignores
