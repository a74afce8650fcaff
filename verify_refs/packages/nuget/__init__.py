""".NET's packages. Each part is imported only when an input needs it."""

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

_WORDED = ["add package", "package add", "tool install", "tool update", "tool exec", "new install"]
_DOTNET: dict[str, Mode] = dict.fromkeys([*_WORDED, "add * package"], "install")
# Options are compared in lower case, as PowerShell and nuget.exe compare them.
_VALUED = """
    --version -v --source -s --add-source --nuget-source --framework -f --project --package-directory --tool-path
    --configfile --tool-manifest --verbosity --arch -a -version -requiredversion -minimumversion -source -projectname
    -project -outputdirectory -o -configfile -framework -verbosity -dependencyversion -providername -scope -destination
    -fileconflictaction -solutiondirectory -packagesavemode -fallbacksource
"""


def _project(file: File) -> Iterable[Item]:
    from verify_refs.packages.nuget.msbuild import read

    return read(file)


def _project_excerpt(file: File) -> Iterable[Item]:
    from verify_refs.packages.nuget.msbuild import read_excerpt

    return read_excerpt(file)


def _lock(file: File) -> Iterable[Item]:
    from verify_refs.packages.nuget.readers import read_lock

    return read_lock(file)


def _tools(file: File) -> Iterable[Item]:
    from verify_refs.packages.nuget.readers import read_tools

    return read_tools(file)


def _directives(file: File) -> Iterable[Item]:
    from verify_refs.packages.nuget.readers import read_directives

    return read_directives(file)


class DotNet(Ecosystem):
    name = "nuget"
    title = "NuGet"
    formats = (
        Format(
            _project,
            "definition",
            ".csproj .fsproj .vbproj .sqlproj .wixproj .proj .props .targets packages.config",
            content=r"\A\s*+(?:<\?xml[^>]*+>\s*+)?<(?:Project|ItemGroup|packages)[\s>]",
            keywords=(b"<Project", b"<package"),
            read_excerpt=_project_excerpt,
            excerpt=r"<Package(?:Reference|Version)\s",
        ),
        Format(_lock, "lock", "packages.lock.json"),
        Format(_tools, "manifest", "dotnet-tools.json"),
        Format(_tools, "manifest", "global.json", keywords=(b"msbuild-sdks",)),
        Format(
            _directives,
            "code",
            names=".cs .csx .fsx .cake",
            languages="csharp|cs|c#|fsharp|fsx",
            keywords=(b"#:package", b"nuget:"),
        ),
    )
    installers = {
        "dotnet": Installer(_DOTNET, _VALUED, _WORDED),
        "nuget": Installer({"install": "install"}, _VALUED, ["install"], is_a_word=True),
        "install-package": Installer({"": "install"}, _VALUED),
    }
    syncing = r"dotnet (?:restore|build|run|test|publish|add|tool restore)\b|nuget restore"
    root_markers = ("Directory.Build.props", "Directory.Packages.props", "nuget.config", "NuGet.config", "NuGet.Config")

    @cached_property
    def registry(self) -> Registry:
        from verify_refs.packages.nuget.registry import GALLERY

        return GALLERY

    @cached_property
    def index_settings(self) -> IndexSettings:
        from verify_refs.packages.nuget.index_settings import NuGetIndexSettings

        return NuGetIndexSettings()

    @property
    def command(self) -> type[Command]:
        from verify_refs.packages.nuget.commands import NuGetCommand

        return NuGetCommand


ECOSYSTEM = DotNet()
