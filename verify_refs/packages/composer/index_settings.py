"""The `repositories` of a project and of its user, which Composer asks in order before Packagist."""

import os
import posixpath
import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from msgspec.structs import replace

from verify_refs.core.project import Project
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.composer.registry import PACKAGIST, site
from verify_refs.packages.extract.items import File, json_of, upwards
from verify_refs.packages.extract.structured import load_json, strings, table, tables
from verify_refs.packages.sources.index_settings import IndexSettings, UserIndexes, read_settings, with_home
from verify_refs.packages.sources.registry import basic, host

# Vendors whose packages are mostly in their own well-known repositories.
# Each is told by the owner's label in its host, and serves no other names.
_SERVED_BY = {"drupal": ("drupal/",), "wpackagist": ("wpackagist-",), "asset-packagist": ("npm-asset/", "bower-asset/")}
_ELSEWHERE = (*(vendor for vendors in _SERVED_BY.values() for vendor in vendors), "magento/")
_WELL_KNOWN = "It may be in its vendor's own repository, which verify-refs can't ask. Check it by hand."
_UNNAMED = "It may come from a git repository or a folder that composer.json names. Check it by hand."


class Repositories:
    """Those of one manifest, and then the user's."""

    def __init__(self, file: File, manifest: dict[str, Any], lock: dict[str, Any]) -> None:
        self._file = file
        self._vendor = str(manifest.get("name", "")).partition("/")[0].lower()
        listed = [*_listed(manifest), *_listed(file.project.survey(_users_config))]
        self._has_public = not any(map(_switches_off, listed))
        locked = [*tables(lock.get("packages")), *tables(lock.get("packages-dev"))]
        self._public = {each.get("name") for each in locked if PACKAGIST.is_copy(str(each.get("notification-url")))}
        # The lock tells which package each of these holds.
        known = {_repository(table(each, key).get("url")) for each in locked for key in ("source", "dist")}
        self._listed = [each for each in listed if "type" in each and _repository(each.get("url") or "?") not in known]

    def defines(self, name: str) -> bool:
        return any(it.get("name") == name for each in self._listed for it in tables(each.get("package")))

    def route(self, name: str, constraint: str) -> IndexRoute:
        name, urls = name.lower(), []
        vendor, is_own = name.partition("/")[0], False
        why_open = _WELL_KNOWN if name.startswith(_ELSEWHERE) else ""
        for each in self._listed:
            if _matches(name, each.get("exclude")) or ("only" in each and not _matches(name, each["only"])):
                continue
            url = str(each.get("url", ""))
            served = _SERVED_BY.get(host(url).rpartition(".")[0].rpartition(".")[2])
            if each["type"] == "composer" and served and "only" not in each:
                urls += [url] if name.startswith(served) else []
            elif each["type"] == "composer":
                if "only" in each and each.get("canonical", True):
                    return PACKAGIST.route([url])
                urls.append(url)
                is_own = is_own or vendor == self._vendor or vendor in _repository(url).replace(".", "/").split("/")
            elif each["type"] != "package" and name not in self._public and not self._is_read(each):
                if self._may_hold(url, name, constraint):
                    return IndexRoute(default="never", opaque=True, why_open=_UNNAMED)
                why_open = _UNNAMED
        route = PACKAGIST.route_among(urls, has_public=self._has_public, why_open=why_open)
        # Composer never asks Packagist about a name that an earlier repository has.
        is_kept = is_own and route.indexes and route.default == "also" and name not in self._public
        return replace(route, default="after") if is_kept else route

    def _is_read(self, repository: dict[str, Any]) -> bool:
        """Tells whether it is a folder of the project, whose manifests give their own names."""
        pattern = posixpath.normpath(posixpath.join(self._file.folder, str(repository.get("url")), "composer.json"))
        return repository["type"] == "path" and self._file.project.survey(_has_file)(pattern)

    def _may_hold(self, url: str, name: str, constraint: str) -> bool:
        """Guesses whether a name is the one that a git repository or an outer folder would tell."""
        vendor, _, package = name.partition("/")
        is_named = not {vendor, package}.isdisjoint(_repository(url).split("/"))
        return is_named or vendor == self._vendor or "dev" in constraint or (constraint == "*" and "://" not in url)


class ComposerIndexSettings(IndexSettings):
    # A script that adds a repository before it installs.
    hint_words = "composer"
    address = r"composer\ (?:global\ )?config\ (?:-\S++\ )*+repo(?:s|sitories)?\."

    def user_indexes(self) -> UserIndexes:
        config = _own("config.json")
        listed = list(_listed(config))
        urls = [str(each.get("url", "")).rstrip("/") for each in listed if each.get("type") == "composer"]
        try:
            secrets = [load_json(os.environ.get("COMPOSER_AUTH") or "{}"), _own("auth.json"), table(config, "config")]
        except ValueError:  # Composer refuses it too
            secrets = []

        def authorization(url: str) -> str | None:
            for each in secrets:
                if login := table(each, "http-basic", host(url)):
                    return basic(str(login.get("username")), str(login.get("password")))
                if token := table(each, "bearer").get(host(url)):
                    return f"Bearer {token}"
            return None

        # Routes say which of these a name goes to.
        is_off = any(map(_switches_off, listed))
        default = urls[-1] if is_off and urls else None
        return UserIndexes(default, (), {url: url for url in urls}, authorization, is_closed=is_off and not urls)

    def project_route(self, file: File, claim: PackageClaim) -> IndexRoute | None:
        paths = (f"{prefix}composer.json" for prefix in upwards(file.folder))
        nearest = File("", next(filter(file.project.file, paths), file.path), file.project)
        repositories = Repositories(nearest, beside(nearest, "composer.json"), beside(nearest, "composer.lock"))
        return repositories.route(claim.name, claim.constraint)


def beside(file: File, name: str) -> dict[str, Any]:
    """Returns a JSON file in the same folder; empty if it is missing or malformed."""
    return file.project.survey(_documents)(posixpath.join(file.folder, name))


def _documents(project: Project) -> Callable[[str], dict[str, Any]]:
    return cache(lambda path: json_of(project, path))


def _has_file(project: Project) -> Callable[[str], bool]:
    return cache(lambda pattern: any(fnmatchcase(path, pattern) for path in project.files))


def _listed(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yields the entries of a list or an object. One under Packagist's own key replaces it."""
    repositories = document.get("repositories")
    yield from tables([*repositories.values()] if isinstance(repositories, dict) else repositories)
    keys = [*table(repositories), *(each.get("name") for each in tables(repositories))]
    if site() in keys or "packagist" in keys:
        yield {"packagist": False}


def _switches_off(entry: dict[str, Any]) -> bool:
    return entry.get(site()) is False or entry.get("packagist") is False


def _matches(name: str, patterns: Any) -> bool:
    return any(fnmatchcase(name, pattern.lower()) for pattern in strings(patterns))


def _repository(url: Any) -> str:
    """Returns what the addresses of one git repository share, whatever their protocol."""
    return re.sub(r"^\w++://|^[^/@]*+@|\.git$", "", str(url).lower().rstrip("/")).replace(":", "/")


def _users_config(_: Project) -> dict[str, Any]:
    return _own("config.json")


def _own(name: str) -> dict[str, Any]:
    usual = [
        f"{os.environ.get('XDG_CONFIG_HOME') or '~/.config'}/composer",
        "~/.composer",
        f"{os.environ.get('APPDATA', '~')}/Composer",
    ]
    homes = [os.environ["COMPOSER_HOME"]] if os.environ.get("COMPOSER_HOME") else usual
    paths = (with_home(home) / name for home in homes)
    return next(filter(None, (read_settings(path, load_json) for path in paths)), {})
