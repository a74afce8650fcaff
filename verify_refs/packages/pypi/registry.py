"""The Python index, and any other that speaks its simple API."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from verify_refs.core import limits
from verify_refs.packages.claim import PackageClaim, Via
from verify_refs.packages.rules import YANKED
from verify_refs.packages.sources.record import Package
from verify_refs.packages.sources.registry import (
    FROM_ELSEWHERE,
    Client,
    Registry,
    host,
    origin_of,
    packageurl,
    purl_type,
)
from verify_refs.text.normalise import hyphenated

if TYPE_CHECKING:
    from packaging.specifiers import SpecifierSet
    from packaging.version import Version

_NAME = r"[A-Za-z0-9](?:[A-Za-z0-9._-]*[A-Za-z0-9])?"
_WHOLE_NAME = re.compile(_NAME)
# Looser than PEP 508 about what follows the name, so that a wrong constraint or marker doesn't hide the name.
_REQUIREMENT = re.compile(
    rf"""(?P<name>(?>{_NAME})) \s*+ (?:\[(?P<extras>[\w\s,.-]*+)\])? \s*+
    (?: (?P<url>@\s*+\S.*) | \(? (?P<constraint>\s*+[<>=!~^][^;()]*+)? \)? \s*+ (?:;.*)? )""",
    re.VERBOSE | re.DOTALL,
)
_ARCHIVES = (".whl", ".zip", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".tar", ".egg")
_canonical = lru_cache(maxsize=2**14)(hyphenated)  # each mention needs it about ten times
_POETRY_CLAUSE = re.compile(r"(\^|~=?|[<>]=?|!=|={1,3})?\s*+v?([^\s,<>=^~]+)")


class PyPI(Registry):
    path = "/simple"
    control = "pip"
    ranks_table = Path(__file__).parent / "tables" / "ranks.json.gz"
    stand_ins_table = Path(__file__).parent / "tables" / "stand-ins.json.gz"
    affixes = (r"^(?:python3?-|py-?)", r"(?:-python3?|-?py)$")
    withdrawal = YANKED

    def origin(self) -> str:
        return origin_of(_project_pages())

    def is_public(self, url: str) -> bool:
        return _is_public_host(host(url))

    def page(self, name: str) -> str:
        return f"{_project_pages()}{self.canonical(name)}/"

    def is_name(self, name: str) -> bool:
        return len(name) <= limits.FIELD_CHARACTERS and _WHOLE_NAME.fullmatch(name) is not None

    def canonical(self, name: str) -> str:
        return _canonical(name)

    def written(self, constraint: str) -> str:
        return constraint if constraint[0] in "<>=!~" else f" {constraint}"

    def parse(self, argument: str, via: Via) -> PackageClaim | None:
        match = _REQUIREMENT.fullmatch(argument.strip())
        if not match or not self.is_name(match["name"]) or match["name"].endswith(_ARCHIVES):
            return None
        extras = tuple((match["extras"] or "").replace(",", " ").split())
        constraint = "".join((match["constraint"] or "").split())
        return PackageClaim(
            "pypi", match["name"], via, constraint, extras, elsewhere=FROM_ELSEWHERE if match["url"] else ""
        )

    def fetch(self, client: Client, name: str) -> Package | None:
        from verify_refs.packages.pypi import simple_api  # a run from the cache needs no HTML parser

        return client.get(f"{name}/", simple_api.ACCEPT, lambda reply: simple_api.project(reply, name))

    def fetch_extras(self, client: Client, url: str) -> tuple[str, ...] | None:
        from verify_refs.packages.pypi import simple_api

        return client.get(url, "*/*", simple_api.extras)

    def is_private_build(self, constraint: str) -> bool:
        return "+" in constraint

    def choose(self, package: Package, constraint: str) -> str | None:
        if (pinned := constraint.lstrip("=")) in package.versions:
            return pinned
        alternatives = specifiers(constraint)
        best_first = sorted(filter(None, map(_release, package.versions)), reverse=True)
        if package.withdrawn:
            best_first.sort(key=lambda release: release.text in package.withdrawn)
        for release in best_first:
            if any(alternative.contains(release.version, prereleases=True) for alternative in alternatives):
                return release.text
        return None


class _Release(NamedTuple):
    """Sorts as installers prefer. The plain numbers decide nearly always, and compare far faster than a Version."""

    is_final: bool
    numbers: tuple[int, ...]
    version: "Version"
    text: str


@lru_cache(maxsize=2**14)  # most projects use the same few thousand numbers
def _release(text: str) -> _Release | None:
    from packaging.version import InvalidVersion, Version

    try:
        version = Version(text)
    except InvalidVersion:  # installers pass over these too
        return None
    numbers = [version.epoch, *version.release]
    while numbers and not numbers[-1]:  # 1.0 and 1.0.0 are one version
        numbers.pop()
    return _Release(not version.is_prerelease, tuple(numbers), version, text)


@lru_cache(maxsize=4096)
def specifiers(constraint: str) -> "tuple[SpecifierSet, ...]":
    """Returns the alternatives that a constraint of PEP 440, Poetry or Pipenv allows; none if it is malformed."""
    from packaging.specifiers import SpecifierSet

    try:
        return tuple(
            SpecifierSet(",".join(_standard(*clause) for clause in _POETRY_CLAUSE.findall(alternative)))
            for alternative in re.split(r"\|\|?", constraint)
        )
    except ValueError:
        return ()


def _standard(operator: str, version: str) -> str:
    from packaging.version import Version

    if version == "*":
        return ""
    if operator in ("", "="):
        return f"=={version.replace('.x', '.*')}"
    if operator in ("==", "!=", "==="):
        return operator + version
    version = version.removesuffix(".*")  # as in ">=3.*", which older installers accept
    if operator not in ("^", "~"):
        return operator + version
    release = Version(version).release
    # A tilde fixes the first two numbers; a caret, everything up to the first that isn't zero.
    fixed = 2 if operator == "~" else next((place + 1 for place, part in enumerate(release) if part), len(release))
    return f">={version},=={'.'.join(map(str, release[:fixed]))}.*"


@cache
def _project_pages() -> str:
    return str(packageurl("purl2url").get_repo_url("pkg:pypi/x")).removesuffix("x/")


@cache
def _is_public_host(name: str) -> bool:
    if name.removeprefix("www.") == host(_project_pages()):
        return True
    # The file host, and the index's former address.
    in_domain = re.fullmatch(r"\w+\.python(hosted)?\.org", name)
    return bool(in_domain) and purl_type(f"https://{name}/packages/source/x/x/x-1.0.tar.gz") == "pypi"


PYPI = PyPI()
