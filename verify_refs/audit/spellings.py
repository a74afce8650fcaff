"""Grouping the ways in which samples spell one reference."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process

from verify_refs.model import Reference
from verify_refs.text.normalise import hyphenated, words

_SAME_TITLE = 92


def spelling(reference: Reference) -> str:
    """What is left of a reference without its style, version, pin and other details."""
    cited = reference.cited
    if reference.kind == "package":
        name = hyphenated(cited["name"]) if cited["ecosystem"] == "pypi" else cited["name"]
        return f"{cited['ecosystem']}:{name}"
    if reference.kind == "paper":
        return "paper:" + " ".join(words(cited["title"] or cited["doi"] or cited["arxiv"] or reference.text))
    # An invented case tends to keep its name while its citation wanders; a common name needs its year.
    name = [
        word[:3] for word in words(cited["name"] or "") if word not in ("v", "vs", "the", "inc", "co", "corp", "llc")
    ]
    return "case:" + (f"{' '.join(name)} {cited['year']}" if name else " ".join(cited["citations"]) or reference.text)


def near_spellings(spellings: Iterable[str]) -> dict[str, str]:
    """Each spelling's group, which joins titles that differ by a slip. A package one letter off is another package."""
    groups: dict[str, str] = {}
    titles: list[str] = []
    for each in dict.fromkeys(spellings):
        is_title = each.startswith("paper:")
        match = process.extractOne(each, titles, scorer=fuzz.ratio, score_cutoff=_SAME_TITLE) if is_title else None
        groups[each] = match[0] if match else each
        titles += [each] * (is_title and not match)
    return groups
