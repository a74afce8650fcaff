"""The parts of a project where made-up or foreign names are at home. Paths are POSIX, from its root."""

import re

_TESTS = r"(?:^|/)(?:_*tests?_*|t|specs?|e2e|testing|[\w.-]+[-_]tests?|tests?[-_][\w.-]+)/"
_TEST_FILE = re.compile(rf"{_TESTS}|(?:^|/)(?:test_[^/]*|conftest)\.py$|[._](?:test|spec)\.\w+$")
_FIXTURES = re.compile(
    r"(?:^|/)_*(?:[\w.-]*fixtures?|test[-_]?data|mocks?|snapshots?|test[-_]?cases|playgrounds?)_*/"
    rf"|{_TESTS}(?:[^/]+/)*?(?:data|cases|samples?|examples?|resources|assets|inputs?|files|roots|projects?)/"
)
_BELOW_TESTS = re.compile(rf"{_TESTS}(?!requirements/)[^/]+/")
_TEMPLATE = re.compile(r"(?:^|/)[\w.-]*templates?[\w.-]*/|\{\{")
_BORROWED = re.compile(r"(?:^|/)_?(?:vendor|vendored|third[-_]?party|extern|dist|compiled|typeshed)/")
_HISTORY = re.compile(r"(?i)(?:^|/)(?:change-?log|changes|history|news|release[-_]?notes|whatsnew).*\.(?:md|rst|txt)$")
_OTHER_MANAGER = re.compile(r"(?:^|[/._-])(?:apt|deb|rpm|yum|apk|brew|conda|system)(?:[._-][^/]*)?\.txt$")
_DOCUMENTATION = re.compile(r"(?:^|/)(?:docs?|documentation|website|site|guides?)/|\.rst$")
FIXTURE = "this is a test's fixture"


def is_test(path: str) -> bool:
    return bool(_TEST_FILE.search(path))


def is_documentation(path: str) -> bool:
    return bool(_DOCUMENTATION.search(path))


def may_be_broken(path: str) -> bool:
    """Whether a file here may be malformed on purpose."""
    return is_test_data(path) or bool(_TEMPLATE.search(path))


def doubt_about(path: str, via: str) -> str:
    """Why a miss in this file is only a warning, if it is."""
    if _FIXTURES.search(path) if via == "import" else is_test_data(path):
        return FIXTURE
    if via == "import" and _BORROWED.search(path):
        return "this is copied or built code"
    if via == "import" and _TEMPLATE.search(path):
        return "this is a template"
    if via == "manifest" and _OTHER_MANAGER.search(path):
        return "the file seems meant for another package manager"
    return "this is a record of the past" if _HISTORY.search(path) else ""


def is_test_data(path: str) -> bool:
    # A folder of fixtures at the top is more often a set of working examples.
    return bool(_FIXTURES.search(path.removeprefix("fixtures/")) or _BELOW_TESTS.search(path))
