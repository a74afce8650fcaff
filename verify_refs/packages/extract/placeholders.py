"""Names that documents use in place of the reader's own."""

import re

from verify_refs.text.normalise import word_set

_GENERIC = word_set("""
    package packages pkg pkgs name names module modules lib library app application project plugin plugins tool dep deps
    dependency dependencies scope org company username user usr foo bar baz qux spam eggs x y z a b c xx xxx xyz abc n
    something whatever example sample the this other another new some any here path to proj command cmd create repo
    version local private custom extra extras optional missing one two first second crate crates gem gems gemname owner
    vendor group artifact
""")
_THINGS = _GENERIC | word_set("site code mod script api service model file task util config ext bot client component")
_POSSESSIVES = ("my", "your", "our", "some", "example")
_JOINED = re.compile(r"(?:my|your|some|other|example|the)([a-z]+?)s?")
_EXAMPLE_GROUP = re.compile(r"(?:com|org|net)\.(?:example|(?:my|your)(?:company|org|domain|group))[.:]")
_ANYWHERE = re.compile(r"(?:^|[-_/])(?:[xX]{3,}|foo|your|NAME|PACKAGE|PLUGIN)(?:[-_/]|$)")


def only_starts_like_one(name: str) -> bool:
    """Tells whether nothing but the first word suggests a placeholder, as in my-sql-connector or @app/tide-kit."""
    first, *rest = _words(name) or [""]
    starts_so = first in ("my", "some", "example") or (name.startswith("@") and first in ("app", "tool", "plugin"))
    return starts_so and bool(rest) and not _THINGS.intersection(rest) and not _ANYWHERE.search(name)


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name.removeprefix("create-")).lower())


def is_placeholder(name: str) -> bool:
    words = _words(name)
    if not words or words[0] in _POSSESSIVES or all(word in _GENERIC for word in words):
        return True
    joined = _JOINED.fullmatch(words[0])
    return (
        (name.startswith("@") and name.partition("/")[0][1:] in _GENERIC)
        or bool(joined and joined[1] in _THINGS)
        or bool(_ANYWHERE.search(name) or _EXAMPLE_GROUP.match(name))
        or (name.isupper() and len(words) > 1)
    )
