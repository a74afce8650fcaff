"""nuget.config, in which users and projects list their sources and map names to them."""

import os
import posixpath
import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from verify_refs.core.project import Project
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.extract import xml_tree
from verify_refs.packages.extract.items import File, text_of, upwards
from verify_refs.packages.extract.xml_tree import Element
from verify_refs.packages.nuget.registry import GALLERY
from verify_refs.packages.sources.index_settings import UNKNOWN, IndexSettings, UserIndexes, read_settings, with_home
from verify_refs.packages.sources.registry import basic, host

_SPELLINGS = ("nuget.config", "NuGet.config", "NuGet.Config")
_CREDENTIALS = ("username", "cleartextpassword")
_UNASKABLE = "It may come from a folder or an older kind of feed, which can't be asked. Check it by hand."
_UNMAPPED = IndexRoute(default="never", opaque=True, withheld="nuget.config gives it no source, so it may be private.")
# A file that can't be read may have named a private feed.
_UNREADABLE = f'<configuration><packageSources><clear/><add key="" value="{UNKNOWN}"/></packageSources></configuration>'


class Sources(NamedTuple):
    urls: dict[str, str]  # by key, in lower case
    patterns: dict[str, list[str]]  # for names, by the key of their source

    @classmethod
    def merged(cls, layers: Sequence[Element]) -> "Sources":
        """Reads files of settings, from the user's to the nearest."""
        listed = _section(layers, "packagesources")
        disabled = _section(layers, "disabledpackagesources")
        off = {key for key, entry in disabled.items() if entry.attributes.get("value", "").lower() == "true"}
        urls = {key: entry.attributes.get("value", UNKNOWN) for key, entry in listed.items() if key not in off}
        patterns = {
            key: [each.attributes.get("pattern", "").lower() for each in entry.children]
            for key, entry in _section(layers, "packagesourcemapping").items()
        }
        return cls(urls, patterns)

    def changed(self, replaced: Sequence[str], added: Sequence[str]) -> "Sources":
        """Returns the sources after options or properties, which give addresses or keys."""
        given = {each.lower(): self.urls.get(each.lower(), each) for each in (*replaced, *added)}
        return Sources(given if replaced else self.urls | given, {} if replaced else self.patterns)

    def route(self, name: str) -> IndexRoute:
        sources = list(self.urls.values())
        if self.patterns:
            fits = {key: max((_fit(name.lower(), it) for it in each), default=0) for key, each in self.patterns.items()}
            best = max(fits.values())
            sources = [self.urls[key] for key, fit in fits.items() if fit and fit == best and key in self.urls]
        if not sources:
            return _UNMAPPED
        others = [_feed(url) for url in sources if not GALLERY.is_copy(url)]
        why_open = "" if all(others) else _UNASKABLE
        return GALLERY.route_among(others, has_public=len(others) < len(sources), why_open=why_open)


class NuGetIndexSettings(IndexSettings):
    # A pipeline that adds a feed before it restores.
    hint_words = "nuget|dotnet|vstsFeed|RestoreConfigFile"
    adds_index = r"(?i:add\ source|sources\ add|vstsFeed:|codeartifact\ login)"
    address = r"""nuget(?:\.exe)?\ (?:add\ source|sources\ add) | (?:dotnet|nuget)\ restore\b.*\ --?s(?:ource)?\s
        | vstsFeed: | codeartifact\ login"""
    # Settings under another name take the place of all the usual ones.
    sign_in = r"""(?i:(?:restore\b.*\ --?configfile|nugetConfigPath:|<RestoreConfigFile>)
        (?!\ *+["']?(?:\./)?nuget\.config\b))"""

    def user_indexes(self) -> UserIndexes:
        layers = _users_layers()
        urls = Sources.merged(layers).urls
        feeds = {key: feed for key, url in urls.items() if not GALLERY.is_public(url) and (feed := _feed(url))}
        has_public = any(map(GALLERY.is_public, urls.values()))
        secrets = {
            each.tag.replace("_x0020_", " "): _by_key(each.children)
            for layer in layers
            for each in layer.all("configuration", "packagesourcecredentials", "*")
        }

        def authorization(url: str) -> str | None:
            fields = next((secrets.get(key, {}) for key, feed in feeds.items() if feed == url), {})
            user, password = (fields.get(key, Element("")).attributes.get("value", "") for key in _CREDENTIALS)
            return basic(_expanded(user), _expanded(password)) if password else None

        # Routes say which of these a name goes to.
        return UserIndexes(None if has_public else next(iter(feeds.values()), None), (), feeds, authorization)

    def project_route(self, file: File, claim: PackageClaim) -> IndexRoute | None:
        return sources_for(file).route(claim.name)


def sources_for(file: File) -> Sources:
    return file.project.survey(_by_folder)(file.folder)


def _by_folder(project: Project) -> Callable[[str], Sources]:
    above = (
        read_settings(parent / name, xml_tree.parse) for parent in project.folders_above[::-1] for name in _SPELLINGS
    )
    outer = [*_users_layers(), *filter(None, above)]
    listed = [path for path in project.files if path.lower().endswith("nuget.config")]

    @cache
    def layer(prefix: str) -> Element:
        # One that holds a password is often ignored by git, and so not listed.
        paths = [
            *(prefix + name for name in _SPELLINGS),
            *(it for it in listed if it.lower() == f"{prefix.lower()}nuget.config"),
        ]
        try:
            return xml_tree.parse(next(filter(None, (text_of(project, path) for path in paths)), ""))
        except ValueError:
            return xml_tree.parse(_UNREADABLE)

    return cache(lambda folder: Sources.merged([*outer, *map(layer, upwards(folder)[::-1])]))


def _users_layers() -> list[Element]:
    home = Path(os.environ.get("APPDATA") or with_home("~/.nuget"))
    own = read_settings(home / "NuGet" / "NuGet.Config", xml_tree.parse) or Element("")
    # Other programs add their feeds in this folder, and Mono's NuGet has a file of its own.
    paths = [*sorted(home.glob("NuGet/config/*.[cC]onfig")), with_home("~/.config/NuGet/NuGet.Config")]
    more = [*filter(None, (read_settings(path, xml_tree.parse) for path in paths))]
    if own.all("configuration", "packagesources", "*"):
        return [*more, own]
    # NuGet writes this entry on its first run.
    entry = f'<add key="{host(GALLERY.origin()).removeprefix("api.")}" value="{GALLERY.origin()}"/>'
    return [xml_tree.parse(f"<configuration><packageSources>{entry}</packageSources></configuration>"), *more, own]


def _section(layers: Sequence[Element], name: str) -> dict[str, Element]:
    return _by_key([entry for layer in layers for entry in layer.all("configuration", name, "*")])


def _by_key(entries: Sequence[Element]) -> dict[str, Element]:
    found: dict[str, Element] = {}
    for entry in entries:
        key = entry.attributes.get("key", "").lower()
        if entry.tag == "clear":
            found.clear()
        elif entry.tag == "remove":
            found.pop(key, None)
        else:
            found[key] = entry
    return found


def _fit(name: str, pattern: str) -> int:
    """Returns how closely a pattern picks a name out: 0 if it doesn't, and most if it is the name itself."""
    if pattern.endswith("*"):
        return len(pattern) if name.startswith(pattern[:-1]) else 0
    return len(name) + 2 if name == pattern else 0


def _feed(url: str) -> str:
    """Returns the folder of a feed's service index; empty for a source that has none."""
    return posixpath.dirname(url) if url.startswith("http") and url.endswith("/index.json") else ""


def _expanded(text: str) -> str:
    return re.sub(r"%(\w++)%", lambda found: os.environ.get(found[1], found[0]), text)
