"""The parts of a project where made-up or foreign names are at home. Paths are POSIX, from its root.

An application may call a folder `snapshots`, `news`, `templates` or `vendor`, so a common word excuses nothing alone.
"""

import re
from collections.abc import Callable

_SUITES = r"unit|integration|e2e|end[-_]to[-_]end|functional|acceptance|smoke|regression|system|perf\w*|load|browser"
_TESTS = rf"(?:^|/)(?:_*tests?_*|t|spec|e2e|testing|(?:{_SUITES})[-_]tests?|tests?[-_](?:{_SUITES}))/"
_TEST_FILE = rf"{_TESTS}|(?:^|/)(?:test_[^/]*|conftest)\.py$|[._](?:test|spec)\.\w+$"
_DATA_WORDS = (
    r"[\w.-]*fixtures?|mocks?|snapshots?|playgrounds?|data|(?:test[-_]?)?cases|samples?|examples?|resources|assets"
    r"|inputs?|files|roots|projects?|templates?"
)
_FIXTURES = (
    r"(?:^|/)(?:__\w*(?:fixtures?|mocks?|snapshots?)__|test[-_]?(?:data|fixtures?))/"
    rf"|{_TESTS}(?:[^/]+/)*?_*(?:{_DATA_WORDS})_*/"
)
# A folder below the tests holds a made-up project, unless it is named for a suite.
_BELOW_TESTS = rf"{_TESTS}(?!(?:requirements|{_SUITES})/[^/]+$)[^/]+/"
_TEMPLATES = r"(?:^|/)[\w.-]*templates?[\w.-]*/"
_SLOT = r"\{\{|\{%|<%|\$\{|__[A-Z_]+__"
_BORROWED = r"(?:^|/)(?:_vendor|_?vendored|typeshed|site-packages)/"
_MAYBE_BORROWED = r"(?:^|(?<=/))(?:vendor|third[-_]?party|extern|dist|compiled)/"
_PAST = r"change-?logs?|changes|history|news|release[-_]?notes|whats-?new"
_HISTORY = (
    rf"(?i)(?:^|/)(?:{_PAST})(?:[-_.]v?\d[\w.]*|\.[\w-]+)?\.(?:md|rst|txt)$"
    rf"|(?:^|(?:^|/)docs?/)(?:{_PAST})(?:\.d)?/(?!readme)[^/]+\.(?:md|rst)$"
)
_SURELY_A_CHANGELOG = r"(?i)change-?log|release|whats-?new|\d\.\d|/\d+\.\w+\.\w+$"
_VERSION_HEADING = r"(?im)^[#=*\[ ]*+(?:[\w-]++ ){0,3}\[?v?\d++\.\d|^\W*+unreleased\b"
_EXAMPLES = r"(?:^|/)(?:examples?|samples?|demos?)/"
_OTHER_MANAGER = r"(?:^|[/._-])(?:apt|deb|rpm|yum|apk|brew|conda)(?:[._-]requirements)?\.txt$"
_DOCUMENTATION = r"(?:^|/)(?:docs?|documentation|website|site|guides?)/|\.rst$"
# Why a miss is only a warning.
FIXTURE = "this is a test's fixture"
GUARDED = "the import is guarded"
MADE_BY_A_TEST = "a test may make the module itself"


def is_test(path: str) -> bool:
    return bool(re.search(_TEST_FILE, path))


def is_documentation(path: str) -> bool:
    return bool(re.search(_DOCUMENTATION, path))


def is_history(path: str, text: Callable[[], str]) -> bool:
    """Tells whether this is a changelog. A chat's log may be called `history` too, so that word needs versions."""
    return bool(
        re.search(_HISTORY, path) and (re.search(_SURELY_A_CHANGELOG, path) or re.search(_VERSION_HEADING, text()))
    )


def is_example(path: str) -> bool:
    return _lies_in(_EXAMPLES, path)


def is_fixture(path: str) -> bool:
    return _lies_in(_FIXTURES, path)


def is_test_data(path: str) -> bool:
    """Tells whether a manifest or a script here is likely to belong to a made-up project."""
    return is_fixture(path) or _lies_in(_BELOW_TESTS, path)


def is_template(path: str, text: str) -> bool:
    """Tells whether a file is yet to be filled in, so that it need not parse."""
    return "{{" in path or bool(_lies_in(_TEMPLATES, path) and re.search(_SLOT, text))


def is_for_another_manager(path: str) -> bool:
    return bool(re.search(_OTHER_MANAGER, path))


def is_borrowed(path: str, is_a_root: Callable[[str], bool]) -> bool:
    """Tells whether this is copied or built code. A folder such as `vendor` says so only at the root of a package."""
    holders = (path[: folder.start()] for folder in re.finditer(_MAYBE_BORROWED, path))
    return _lies_in(_BORROWED, path) or any(not holder or is_a_root(holder) for holder in holders)


def _lies_in(folders: str, path: str) -> bool:
    """A short run seldom leaves the project's root, and is spared compiling these patterns."""
    return "/" in path and re.search(folders, path) is not None
