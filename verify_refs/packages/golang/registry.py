"""Go's module proxy, and any other that speaks its protocol."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from msgspec import Struct

from verify_refs.core.model import Finding, ReasonCode
from verify_refs.net import Reply, UnavailableError
from verify_refs.packages.claim import PackageClaim, Via
from verify_refs.packages.golang.directives import directives, prefixes
from verify_refs.packages.rules import FOLDER_NOT_COMPARED, QUERY_NOT_COMPARED, YANKED
from verify_refs.packages.sources.record import Package
from verify_refs.packages.sources.registry import Client, Registry, origin_of, packageurl
from verify_refs.packages.sources.semver import is_prerelease, precedence

FORGES = ("github.com", "gitlab.com", "bitbucket.org")  # their modules are HOST/OWNER/REPOSITORY, or longer
_PATH = re.compile(r"[a-z0-9][a-z0-9-]*+(?:\.[a-z0-9-]++)++(?:/[\w~-][\w.~+-]*+){0,15}", re.ASCII)
_LONGEST_PATH = 300  # our choice
_WHOLE_VERSION = re.compile(r"v?\d{1,20}\.\d{1,20}\.\d{1,20}(?:[-+][\w.+-]{1,200})?", re.ASCII)
_START_OF_A_VERSION = re.compile(r"v\d++(?:\.\d++)?")
_COMPARED = re.compile(rf"|latest|upgrade|patch|{_WHOLE_VERSION.pattern}|{_START_OF_A_VERSION.pattern}")
_MAJOR = re.compile(r"/v(?:[2-9]|[1-9]\d++)(?:/|$)")
_ANY_BELOW = "/..."  # in a key, it marks the path of a package, whose module is one of its prefixes
_ORIGIN_FAILED = re.compile(
    r"(?i)timed? ?out|deadline|connection (?:refused|reset)|temporar|unavailable|unreachable|too many|misbehaving"
    r"|bad gateway|server error|error: (?:5\d\d|429)|\bEOF\b|\btls:"
)


class _OriginFailedError(UnavailableError):
    """The proxy answered, but could not reach the module's own host."""


class _Info(Struct, rename="pascal"):
    version: str


class Proxy(Registry):
    control = "github.com/google/uuid"
    withdrawal = YANKED
    timeout = 70  # a miss makes the proxy visit the origin, which has taken 58 s (golang/go#71414)
    advice_on_a_miss = "a private repository looks the same, so if it is one, add it to GOPRIVATE"

    def origin(self) -> str:
        return _addresses()[0]

    def page(self, name: str) -> str:
        return f"{_addresses()[1]}/{name}"

    def is_name(self, name: str) -> bool:
        is_a_file = name.partition("/")[0].endswith(".go")
        return len(name) <= _LONGEST_PATH and _PATH.fullmatch(name) is not None and not is_a_file

    def parse(self, argument: str, via: Via) -> PackageClaim | None:
        path, _, query = argument.strip().removeprefix("https://").partition("@")
        path = path.removesuffix("...").rstrip("/")
        return PackageClaim("golang", path, via, query) if self.is_name(path) and query != "none" else None

    def key(self, claim: PackageClaim) -> str:
        path = claim.name + _ANY_BELOW if claim.via == "command" else claim.name
        return f"{path}@{claim.constraint}" if _WHOLE_VERSION.fullmatch(claim.constraint) else path

    def holders(self, claim: PackageClaim) -> Iterable[str]:
        return _modules_for(claim.name) if claim.via == "command" else [claim.name]

    def fetch(self, client: Client, name: str) -> Package | None:
        path, _, version = name.partition("@")
        found, failure = None, None
        for module in _modules_for(path.removesuffix(_ANY_BELOW)) if path.endswith(_ANY_BELOW) else [path]:
            try:
                package = _module(client, module, version)
            except _OriginFailedError as error:
                failure = error
                continue
            if package and self.choose(package, version):
                return package
            found = found or package
        if failure:
            raise failure
        return found

    def confirm_miss(self, reply: Reply) -> None:
        # The paths that it quotes may hold any word.
        words = (word for word in reply.body[:4000].decode(errors="replace").split() if "/" not in word)
        if _ORIGIN_FAILED.search(" ".join(words)):
            reason = "Go's proxy could not reach the module's own host. Run again in half an hour."
            raise _OriginFailedError(ReasonCode.OUTAGE, reason, reply.status)

    def choose(self, package: Package, constraint: str) -> str | None:
        if _WHOLE_VERSION.fullmatch(constraint):
            return next((each for each in (constraint, f"{constraint}+incompatible") if each in package.versions), None)
        # Any query but the start of a version may be a branch or a commit, so only the name is judged.
        start = f"{constraint}." if _START_OF_A_VERSION.fullmatch(constraint) else ""
        fitting = [each for each in package.versions if each.startswith(start)]
        return _latest([each for each in fitting if each not in package.withdrawn] or fitting)

    def remarks(self, claim: PackageClaim, package: Package) -> Iterator[Finding]:
        if folder := claim.name.removeprefix(package.name):
            yield FOLDER_NOT_COMPARED.finding(
                f"The module {package.name} exists. Its folder {folder[1:]} was not looked for."
            )
        if not _COMPARED.fullmatch(claim.constraint):
            yield QUERY_NOT_COMPARED.finding(
                f"{package.name} exists, but @{claim.constraint[:100]} was not looked for."
            )


def _modules_for(package: str) -> Iterator[str]:
    for module in prefixes(package):
        # A major version that doesn't exist must not pass as a folder of the first.
        is_too_short = module.partition("/")[0] in FORGES and module.count("/") < 2
        if not (is_too_short or _MAJOR.match(package, len(module))):
            yield module


def _module(client: Client, module: str, version: str) -> Package | None:
    """The list has only tagged versions, and the proxy keeps a version even when its repository is gone."""
    try:
        listed = client.get(_escaped(f"{module}/@v/list"), "text/plain", _versions)
    except _OriginFailedError:
        if version and _resolved(client, f"{module}/@v/{version}.info"):
            return Package("golang", module, (version,), partial=True)
        raise
    versions = list(listed or ())
    if version and version not in versions and _resolved(client, f"{module}/@v/{version}.info"):
        versions.append(version)
    if listed is not None and not versions and (untagged := _resolved(client, f"{module}/@latest")):
        versions.append(untagged)
    if not versions:
        return None
    latest = _latest(listed or [])
    text = client.get(_escaped(f"{module}/@v/{latest}.mod"), "text/plain", _text) if latest else None
    return Package("golang", module, tuple(versions), withdrawn=_retracted(text or "", versions))


def _resolved(client: Client, path: str) -> str | None:
    return client.get(_escaped(path), "application/json", lambda reply: reply.json(_Info).version)


def _text(reply: Reply) -> str:
    return reply.body.decode(errors="replace")


def _versions(reply: Reply) -> list[str]:
    versions = [line.split()[0] for line in _text(reply).splitlines() if line.strip()]
    if not all(map(_WHOLE_VERSION.fullmatch, versions)):
        raise ValueError("not a list of versions")
    return versions


def _latest(versions: list[str]) -> str | None:
    return max(versions, key=lambda it: ("+" not in it, not is_prerelease(it), precedence(it)), default=None)


def _retracted(module_file: str, versions: list[str]) -> dict[str, str]:
    retracted: dict[str, str] = {}
    for line in directives(module_file):
        if line.verb == "retract" and (ends := [precedence(word) for word in line.words if word.startswith("v")]):
            notice = line.comment or "retracted by its author"
            retracted |= {version: notice for version in versions if ends[0] <= precedence(version) <= ends[-1]}
    return retracted


def _escaped(path: str) -> str:
    return re.sub("[A-Z]", lambda capital: f"!{capital[0].lower()}", path)


@cache
def _addresses() -> tuple[str, str]:
    """Returns the origins of the proxy and of the website."""
    urls, purl = packageurl("purl2url"), "pkg:golang/x/y@v1.0.0"
    return origin_of(urls.get_download_url(purl)), origin_of(urls.get_repo_url(purl))


PROXY = Proxy()
