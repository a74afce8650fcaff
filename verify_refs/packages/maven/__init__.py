"""The JVM's artifacts, as Maven and Gradle declare them. Each part is imported only when an input needs it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from verify_refs.packages.ecosystem import Ecosystem, Format, Installer, Mode

if TYPE_CHECKING:
    from verify_refs.packages.extract.items import File, Item
    from verify_refs.packages.extract.readers.command_line import Command
    from verify_refs.packages.sources.index_settings import IndexSettings
    from verify_refs.packages.sources.registry import Registry

_GOALS: dict[str, Mode] = dict.fromkeys(["dependency:get", "dependency:copy", "dependency:unpack"], "options")
_MVN = Installer(_GOALS, "-D --define -f --file -s --settings -P -pl -T", [*_GOALS])


def _pom(file: File) -> Iterable[Item]:
    from verify_refs.packages.maven.pom import read

    return read(file)


def _pom_excerpt(file: File) -> Iterable[Item]:
    from verify_refs.packages.maven.pom import read_excerpt

    return read_excerpt(file)


def _script(file: File) -> Iterable[Item]:
    from verify_refs.packages.maven.gradle import read_script

    return read_script(file)


def _catalog(file: File) -> Iterable[Item]:
    from verify_refs.packages.maven.gradle import read_catalog

    return read_catalog(file)


def _lock(file: File) -> Iterable[Item]:
    from verify_refs.packages.maven.gradle import read_lock

    return read_lock(file)


class Jvm(Ecosystem):
    name = "maven"
    title = "Maven Central"
    osv_word = "Maven"
    example = "GROUP:ARTIFACT:VERSION"
    formats = (
        Format(
            _pom,
            "definition",
            "pom.xml .pom",
            path=r"\.mvn/extensions\.xml$",
            content=r"\A\s*+(?:<\?xml[^>]*+>\s*+)?<(?:project|dependenc\w++|plugins?|parent|build)[\s>]",
            read_excerpt=_pom_excerpt,
            excerpt="<artifactId>",
        ),
        Format(
            _script,
            "definition",
            ".gradle",
            path=r"\.gradle\.kts$|(?:buildsrc|build-logic)/.*\.(?:kt|groovy)$",
            content=r"\A\s*+(?:plugins|dependencies|buildscript|repositories) \{",
            excerpt=r"""^(?:\w*[iI]mplementation|api|compile(?:Only)?|runtimeOnly)[ (]++["'][\w.-]++:""",
        ),
        Format(_catalog, "definition", path=r"\.versions\.toml$", content=r"\A\s*+\[(?:versions|libraries)\]"),
        Format(_lock, "lock", ".lockfile", content=r"\A# This is a Gradle generated file"),
    )
    installers = {"mvn": _MVN, "mvnw": _MVN}
    syncing = r"(?:mvn|gradle)w?\b"
    root_markers = manifests = ("pom.xml", "settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts")
    generated = r"target/.*meta-inf/maven/"

    @cached_property
    def registry(self) -> Registry:
        from verify_refs.packages.maven.registry import CENTRAL

        return CENTRAL

    @cached_property
    def index_settings(self) -> IndexSettings:
        from verify_refs.packages.maven.index_settings import MavenIndexSettings

        return MavenIndexSettings()

    @property
    def command(self) -> type[Command]:
        from verify_refs.packages.maven.commands import MavenCommand

        return MavenCommand


ECOSYSTEM = Jvm()
