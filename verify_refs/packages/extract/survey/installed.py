"""The manifests that a project's scripts, pipelines and workspaces install. None of them is a mere fixture."""

import posixpath
import re
from fnmatch import fnmatchcase
from itertools import pairwise

from verify_refs.core.project import Project
from verify_refs.packages.extract import formats, path_roles
from verify_refs.packages.extract.items import text_of
from verify_refs.packages.extract.readers.shell import INSTALLER

_PATH = r"""["']?(?:\$?\{[^{}\n]*+\}+/)?([\w./-]++)"""
_LIST = re.compile(rf"(?:(?<![\w-])(?:-[rc]|--requirements?|--with-requirements|COPY)[ \t=\"',]*+){_PATH}")
_ENTERS = r"\b(?:cd|pushd|dir|chdir|cwd|changedir|working[-_]?[dD]irectory)|--(?:prefix|directory|project)|(?<!\S)-C"
_ENTERED = re.compile(rf"(?:{_ENTERS})[ \t:=(]++{_PATH}")
_FOLDER = re.compile(rf"(?:{_ENTERS}|\b(?:install|context|build)|(?<!\S)-e)[ \t:=(]++{_PATH}")
_WORKSPACES = re.compile(
    r'(?:"workspaces"[^\[\]]{0,40}+|\bmembers\s*+=\s*+)\[([^\[\]]*+)\]|^packages:((?:\n[ -].*+)++)', re.M
)
_MEMBER = re.compile(r"(?<![!\w./*-])[\w.*][\w./*-]*+")


class InstalledManifests:
    def __init__(self, project: Project) -> None:
        self._paths: set[str] = set()  # of manifests, and of their folders
        self._members: list[str] = []  # patterns for folders
        for path in project.files:
            is_list = (format_ := formats.format_of(path)) and format_.role
            if (is_list or formats.is_configuration(path)) and not path_roles.is_fixture(path):
                self._take(text_of(project, path), path)

    def __contains__(self, path: str) -> bool:
        folder = posixpath.dirname(path)
        is_member = any(
            fnmatchcase(folder, pattern) and folder.count("/") == pattern.count("/") for pattern in self._members
        )
        return is_member or path in self._paths or folder in self._paths

    def _take(self, text: str, path: str) -> None:
        folder = posixpath.dirname(path)
        installs = bool(INSTALLER.search(text))
        if path_roles.is_test_data(path) and not installs:
            return
        named = _LIST.findall(text) + (_FOLDER.findall(text) if installs else [])
        self._paths.update(_joined(base, each) for each in named for base in ("", folder))
        if installs and formats.format_of(path) is formats.SHELL and "file" in posixpath.basename(path).lower():
            self._paths.add(folder)  # a Dockerfile or Makefile installs what lies beside it
        for listed in _WORKSPACES.findall(text):
            self._members += (_joined(folder, member) for member in _MEMBER.findall("".join(listed)))


def folders_entered(script: str, folder: str) -> list[str]:
    """Returns where a script's `cd`, `--prefix` and the like may lead: from its own folder, the root, or each other."""
    named = _ENTERED.findall(script)
    paths = [_joined(base, each) for each in named for base in (folder, "")]
    paths += (_joined(folder, f"{first}/{second}") for first, second in pairwise(named))
    return [path for path in dict.fromkeys(paths) if not path.startswith(("/", "..")) and path != "."]


def _joined(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path))
