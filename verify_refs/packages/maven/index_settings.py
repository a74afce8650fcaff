"""Maven's settings.xml and Gradle's init scripts, and the route of a name that stands outside a build file."""

import os
import re
from functools import lru_cache

from msgspec.structs import replace

from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.extract import xml_tree
from verify_refs.packages.extract.items import File
from verify_refs.packages.extract.xml_tree import Element
from verify_refs.packages.maven import pom
from verify_refs.packages.maven.build import Build, repositories
from verify_refs.packages.maven.registry import CENTRAL
from verify_refs.packages.maven.script import Script
from verify_refs.packages.sources.index_settings import IndexSettings, UserIndexes, read_settings, with_home
from verify_refs.packages.sources.registry import basic


class MavenIndexSettings(IndexSettings):
    # A project's own settings.xml, or a pipeline that writes one.
    hint_words = "mirrorOf"
    address = r"mirrorOf\W{1,6}(?:\*|external:\*|central)"

    def user_indexes(self) -> UserIndexes:
        settings = read_settings(with_home("~/.m2/settings.xml"), xml_tree.parse) or Element("")
        mirror = next(filter(_mirrors_central, settings.all("settings", "mirrors", "mirror")), None)
        active = {each.text for each in settings.all("settings", "activeprofiles", "*")}
        listed = [
            repository
            for profile in settings.all("settings", "profiles", "profile")
            if profile.value("id") in active or profile.value("activation", "activebydefault") == "true"
            for repository in profile.all("repositories", "*")
        ]
        mirror = mirror or next((each for each in listed if each.value("id") == "central"), None)
        servers = {server.value("id"): server for server in settings.all("settings", "servers", "server")}
        ids = {_url(each): each.value("id") for each in (*listed, *([mirror] if mirror else []))}

        def authorization(url: str) -> str | None:
            server = servers.get(ids.get(url, "")) or Element("")
            user, password = _expanded(server.value("username")), _expanded(server.value("password"))
            # Maven keeps an encrypted password in braces.
            return basic(user, password) if user and not password.startswith("{") else None

        default = _url(mirror) if mirror else ""
        extra = [
            url for url in (*map(_url, listed), *_in_init_scripts()) if url != default and not CENTRAL.is_copy(url)
        ]
        if mirror and "*" in mirror.value("mirrorof"):
            extra = []
        usable = tuple(filter(_is_usable, extra))
        return UserIndexes(
            default if _is_usable(default) else None,
            usable,
            authorization=authorization,
            may_be_linked=lambda _: len(usable) < len(extra),
            is_closed=bool(mirror) and not _is_usable(default),
        )

    def project_route(self, file: File, claim: PackageClaim) -> IndexRoute | None:
        nearest = pom.nearest(file)
        route = nearest.route(claim) if nearest else Build(file, Script("")).route(claim)
        if not route.opaque and _names_a_repository(file.text):
            return replace(route, opaque=True, why_open="The text names another repository, which was not asked.")
        return route

    def unread_part(self, text: str, file_name: str) -> str:
        """A mirror that is well known to be public hides nothing."""
        urls = re.findall(r"<url>\s*+([^<\s]++)", text)
        return "" if urls and all(map(CENTRAL.is_copy, urls)) else text


@lru_cache(maxsize=1)
def _names_a_repository(document: str) -> bool:
    """Instructions often give a repository in one code block, and the dependency in the next."""
    return bool(re.search(r"(?i)jitpack|<repository>|\bmaven ?[({]", document))


def _mirrors_central(mirror: Element) -> bool:
    of = set(mirror.value("mirrorof").replace(" ", "").split(","))
    return "!central" not in of and bool(of & {"*", "external:*", "central"})


def _in_init_scripts() -> list[str]:
    home = with_home(os.environ.get("GRADLE_USER_HOME") or "~/.gradle")
    scripts = (read_settings(path, Script) for path in (*home.glob("init.gradle*"), *home.glob("init.d/*.gradle*")))
    return [each.url.rstrip("/") for script in scripts if script for each in repositories(script) if each.url]


def _url(repository: Element) -> str:
    return _expanded(repository.value("url")).rstrip("/")


def _is_usable(url: str) -> bool:
    return url.startswith("http") and "$" not in url


def _expanded(text: str) -> str:
    return re.sub(r"\$\{env\.(\w++)\}", lambda found: os.environ.get(found[1], found[0]), text)
