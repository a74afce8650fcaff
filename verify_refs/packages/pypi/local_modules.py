"""The project's own Python modules, and whether an import can reach one that has its name."""

import posixpath
import re
from functools import cache, cached_property, lru_cache, partial

from verify_refs.core.project import Project
from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.extract import formats, path_roles
from verify_refs.packages.extract.items import File, text_of

_SUFFIXES = (".py", ".pyi", ".pyx", ".pxd", ".pyw", ".so", ".pyd")
# Folders that installers, test runners and hosts put on the path with no setting.
_SOURCE_ROOTS = ("", "src", "lib", "libs", "python", "source", "test", "tests", "plugins", "dags", "site-packages")
_SETS_THE_PATH = re.compile(
    r"(?i)(?:sys\.path|python_?path|mypy_path|extra_?paths|package[-_]dir|\b(?:where|from) *=).*+(?:\n[ \t].*+)*+"
)


class PythonModules:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._homes: dict[str, set[str]] = {}  # the folders that hold a module or package of each name
        self._files: dict[str, str] = {}  # by path with no suffix
        for path in (path for path in project.files if path.endswith(_SUFFIXES)):
            *folders, name = path.split("/")
            parts = [*folders, name.partition(".")[0]]
            self._files["/".join(parts)] = path
            for depth, part in enumerate(parts):
                self._homes.setdefault(part, set()).add("/".join(parts[:depth]))
        self._packages = self._homes.get("__init__", set())
        self._text_of = lru_cache(maxsize=64)(partial(text_of, project))
        self._has_file = cache(project.file)

    def holds(self, claim: PackageClaim, importer: File, *, is_declared: bool) -> bool:
        """Tells whether the import means a module of the project, and not just something that shares its name."""
        root = self._project.root
        if root and "" in self._packages and claim.name == root.name:
            return True
        homes = self._homes.get(claim.name, set())
        return any(self._reaches(claim, importer, home) for home in (homes - self._packages if is_declared else homes))

    def _reaches(self, claim: PackageClaim, importer: File, home: str) -> bool:
        place = posixpath.join(home, claim.name)
        if path_roles.is_fixture(f"{place}/") and not path_roles.is_test(
            importer.path
        ):  # a stand-in for the real thing
            return False
        if importer.path == self._files.get(place):  # x.py that imports x wraps some other x
            return False
        is_module = place in self._files or place in self._packages
        if home == importer.folder and is_module:
            return True
        if self._has_what_is_taken(claim, home):
            return True
        if home in self._packages:
            return is_module and "sys.path" in importer.text
        if self._is_source_root(home):  # a folder with no __init__.py offers only what lies in it
            first_steps = claim.module.split(".")[1:2] or claim.members
            return is_module or any(place in self._homes.get(step, ()) for step in first_steps)
        is_above = importer.path.startswith(f"{home}/") and not importer.path.startswith(f"{place}/")
        may_be_on_path = is_above or "sys.path" in importer.text or posixpath.basename(home) in self._named_in_settings
        # With no names to go by, a package that lies in no other is most likely the one meant.
        is_bare_package = place in self._packages and claim.module == claim.name and not claim.members
        return is_module and (may_be_on_path or (is_bare_package and not importer.path.startswith(f"{place}/")))

    def _has_what_is_taken(self, claim: PackageClaim, home: str) -> bool:
        """Tells whether the submodule that the import names, or a name that it takes, is really there."""
        place = posixpath.join(home, *claim.module.split("."))
        inner = [f"{place}/{member}" for member in claim.members] + ([place] if "." in claim.module else [])
        if any(path in self._files or path in self._packages for path in inner):
            return True
        source = self._files.get(place) or self._files.get(f"{place}/__init__")
        if not source or not claim.members:
            return False
        names = "|".join(claim.members)
        defines = rf"(?m)^(?:(?:async )?def |class |from \.\S* import .*\b)?(?:{names})\b"
        return bool(re.search(defines, self._text_of(source)))

    def _is_source_root(self, folder: str) -> bool:
        is_usual = posixpath.basename(folder) in _SOURCE_ROOTS
        return is_usual or any(self._has_file(f"{folder}/{name}") for name in ECOSYSTEMS["pypi"].manifests)

    @cached_property
    def _named_in_settings(self) -> set[str]:
        """The words of each setting or statement that adds to Python's path."""
        words: set[str] = set()
        for path in self._project.files:
            if formats.is_configuration(path) or posixpath.basename(path) in ("conftest.py", "setup.py", "conf.py"):
                for setting in _SETS_THE_PATH.findall(text_of(self._project, path)):
                    words.update(re.findall(r"[\w-]+", setting))
        return words
