"""GOPROXY and GOPRIVATE, as the user and a project's scripts set them."""

import os
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path

from platformdirs import user_config_path

from verify_refs.core.project import Project
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.extract import formats, path_roles
from verify_refs.packages.extract.items import File, text_of
from verify_refs.packages.extract.survey import survey
from verify_refs.packages.extract.survey.index_hints import IndexHints
from verify_refs.packages.extract.survey.scripts import Scripts
from verify_refs.packages.golang.ownership import Ownership
from verify_refs.packages.golang.registry import PROXY
from verify_refs.packages.sources.index_settings import IndexSettings, UserIndexes, netrc_authorization, read_settings

_PRIVATE = ("GOPRIVATE", "GONOPROXY")
_ASSIGNED = r"""["']?(?:[ \t]*+[?:+]?=|:|\s++value:|[ \t])[ \t]*+["']?"""
_PRIVATE_GLOBS = re.compile(rf"GO(?:PRIVATE|NOPROXY){_ASSIGNED}((?:[\w.*?/~$\[\]-]|, ?)++)")
_PROXIES = re.compile(rf"""GOPROXY{_ASSIGNED}(https?:[^\s"'`\\;]++)""")
_VARIABLE = re.compile(r"\$\{\{[^{}\n]*+\}\}|\$\{\w++\}|\$\(\w++\)|\$\w++")
_WAS_FETCHED = IndexRoute(
    opaque=True,
    why_open="Go's proxy lacks it, but go.sum has its checksum, so it may be private. If it is, add it to GOPRIVATE.",
)


class GoIndexSettings(IndexSettings):
    hint_words = r"GOPROXY|\b(?:jf|jfrog) "
    # A Makefile often just hands on the user's own $GOPROXY, so only a pipeline's variables count.
    address = rf"GOPROXY{_ASSIGNED}(?:https?:|\$\{{\{{)"
    sign_in = r"\b(?:jf|jfrog)\ (?:rt\ )?go\b"

    def user_indexes(self) -> UserIndexes:
        settings = _user_settings()
        globs = _globs_of(settings)
        entries = _entries(settings.get("GOPROXY", ""))
        urls = [url if "://" in url else f"https://{url}" for url in entries if url not in ("direct", "off")]
        own = [url for url in urls if not PROXY.is_public(url)]
        lacks_public = bool(own) and own == urls
        # Go fetches from the repository itself what the user's own proxy lacks.
        goes_direct = lacks_public and "direct" in entries and not any(map(PROXY.is_copy, own))
        return UserIndexes(
            own[-1] if lacks_public else None,
            tuple(own[:-1] if lacks_public else own),
            authorization=netrc_authorization,
            may_be_linked=lambda _: goes_direct,
            withholds=lambda name: _reason("Your") if _matches(globs, name) else "",
            is_closed=bool(entries) and not urls,
        )

    def project_route(self, file: File, claim: PackageClaim) -> IndexRoute | None:
        if route := withheld(file, claim.name):
            return route
        if file.named and file.text[:7].lower() == "golang:":  # given to --package, so the user wants it sent
            return None
        ownership = file.project.survey(Ownership)
        proxy = survey(file.project, Scripts, "golang").of_folder(file.folder)
        proxy = proxy or survey(file.project, IndexHints, "golang").route(file.folder, claim.name)
        if sign := ownership.sign_of_privacy(claim.name, trusts_hosts=file.project.survey(_has_goprivate)):
            remedy = "If it is public, check it with `check --package`. To accept this, pass --allow private-index."
            reason = f"It may be private, since {sign}, so it was kept from Go's public proxy. {remedy}"
            return IndexRoute(proxy.indexes if proxy else (), "after", opaque=True, hinted_by="go.mod", why_open=reason)
        return _WAS_FETCHED if ownership.was_fetched(claim.name) and not proxy else None

    def script_routes(self, script: str) -> dict[str, IndexRoute]:
        urls = [url for proxies in _PROXIES.findall(script) for url in _entries(proxies) if "://" in url]
        route = PROXY.route(urls, order="after")
        return {"": route} if route.indexes else {}


def withheld(file: File, name: str) -> IndexRoute | None:
    """Returns a route to nowhere for a name that the project's own GOPRIVATE covers."""
    is_covered = _matches((*file.project.survey(_project_globs), *_globs_in(file.text)), name)
    return IndexRoute(default="never", withheld=_reason("The project's")) if is_covered else None


def _has_goprivate(project: Project) -> bool:
    return bool(project.survey(_project_globs) or _globs_of(_user_settings()))


def _globs_of(settings: dict[str, str]) -> list[str]:
    return [glob for name in _PRIVATE for glob in settings.get(name, "").split(",") if glob]


def _reason(whose: str) -> str:
    return (
        f"{whose} GOPRIVATE or GONOPROXY covers it, so it was sent nowhere. Pass --allow private-index to accept that."
    )


def _entries(proxies: str) -> list[str]:
    return re.findall(r"[^,|\s]+", proxies)


def _matches(globs: Iterable[str], path: str) -> bool:
    """Each glob is matched against as many leading parts of the path as it has."""
    parts = path.split("/")
    patterns = (glob.strip().rstrip("/").split("/") for glob in globs)
    return any(len(pattern) <= len(parts) and all(map(fnmatchcase, parts, pattern)) for pattern in patterns)


def _user_settings() -> dict[str, str]:
    """Returns the variables, over those that `go env -w` has stored."""
    path = os.environ.get("GOENV") or user_config_path(roaming=True) / "go" / "env"
    stored = read_settings(Path(path), lambda text: dict(re.findall(r"(?m)^(\w+)=(.*)", text))) or {}
    return stored | {name: value for name in ("GOPROXY", *_PRIVATE) if (value := os.environ.get(name))}


def _project_globs(project: Project) -> set[str]:
    paths = (path for path in project.files if formats.is_configuration(path) or path.endswith(".md"))
    return {glob for path in paths if not path_roles.is_test_data(path) for glob in _globs_in(text_of(project, path))}


@lru_cache(maxsize=1)
def _globs_in(text: str) -> frozenset[str]:
    """A variable within a glob may stand for anything. One that is the whole glob says nothing."""
    values = _PRIVATE_GLOBS.findall(_VARIABLE.sub("$", text)) if any(name in text for name in _PRIVATE) else ()
    return frozenset(glob.replace("$", "*") for value in values for glob in value.split(",") if glob.strip(" $"))
