"""Names that documents use in place of the reader's own, and places where made-up names are at home."""

import re

from verify_refs.packages.tables import word_set

_GENERIC = word_set("""
    package packages pkg pkgs name names module modules lib library app application project plugin plugins tool dep deps
    dependency dependencies scope org company username user foo bar baz qux spam eggs x y z a b c xx xxx xyz abc n
    something whatever example sample the this other another new some any here path to proj command cmd create repo
    version local private custom extra extras optional missing one two first second
""")
_POSSESSIVE = re.compile(r"(?:^|[-_@/.])(?:my|your|our|some|example)(?:[-_/.]|$)")
_JOINED = re.compile(r"(?:my|your|some|other|example|the)([a-z]+?)s?\d*")
_THINGS = _GENERIC | {
    "site",
    "code",
    "mod",
    "script",
    "api",
    "service",
    "model",
    "file",
    "task",
    "util",
    "config",
    "ext",
}
_TEST_FOLDER = r"(?:^|/)(?:_*tests?_*|t|specs?|e2e|testing|[\w.-]+[-_]tests?|tests?[-_][\w.-]+)/"
_FIXTURE_FOLDER = re.compile(
    r"(?:^|/)_*(?:[\w.-]*fixtures?|test[-_]?data|mocks?|snapshots?|test[-_]?cases|playgrounds?)_*/"
    rf"|{_TEST_FOLDER}(?:[^/]+/)*?(?:data|cases|samples?|examples?|resources|assets|inputs?|files|roots|projects?)/"
)
_UNDER_TESTS = re.compile(rf"{_TEST_FOLDER}[^/]+/")
_TEMPLATE = re.compile(r"(?:^|/)[\w.-]*templates?[\w.-]*/|\{\{")
_BORROWED = re.compile(r"(?:^|/)_?(?:vendor|vendored|third[-_]?party|extern|dist|compiled)/")
_HISTORY = re.compile(r"(?i)(?:^|/)(?:change-?log|changes|history|news|release[-_]?notes|whatsnew)[^/]*(?:/|$)")


def is_placeholder(name: str) -> bool:
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name).lower())
    joined = _JOINED.fullmatch(words[0]) if words else None
    scope = name.partition("/")[0][1:] if name.startswith("@") else ""
    return (
        all(word in _GENERIC for word in words)
        or scope in _GENERIC
        or bool(_POSSESSIVE.search("-".join(words).removeprefix("create-")[:8]))
        or bool(joined and joined[1] in _THINGS)
        or bool(re.search(r"(?:^|[-_/])(?:xxx+|foo|your)(?:[-_/]|$)", name.lower()))
        or (name.isupper() and ("_" in name or "-" in name))
    )


def is_test_data(path: str) -> bool:
    """Whether a manifest here is a test's input, and so may be broken or made up on purpose."""
    # A folder of fixtures at the top is more often a set of working examples.
    return bool(_FIXTURE_FOLDER.search(path.removeprefix("fixtures/")) or _UNDER_TESTS.search(path))


def is_template(path: str) -> bool:
    return bool(_TEMPLATE.search(path))


def doubt_about(path: str, via: str) -> str:
    """Why a miss in this file is only a warning, if it is."""
    if _FIXTURE_FOLDER.search(path) if via == "import" else is_test_data(path):
        return "this is a test's fixture"
    if via == "import" and _BORROWED.search(path):
        return "this is copied or built code"
    if via == "import" and is_template(path):
        return "this is a template"
    return "this is a record of the past" if _HISTORY.search(path) and path.endswith((".md", ".rst", ".txt")) else ""
