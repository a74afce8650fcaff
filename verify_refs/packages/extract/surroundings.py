"""What one file, and the project around it, define and declare."""

import posixpath
import re
from collections.abc import Sequence
from functools import cache, cached_property, partial

from msgspec.structs import replace

from verify_refs.core.project import Project
from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.extract import path_roles
from verify_refs.packages.extract.items import File, Item, Own, text_of, upwards
from verify_refs.packages.extract.survey import survey
from verify_refs.packages.extract.survey.declared import Declared, declared_in
from verify_refs.packages.extract.survey.index_hints import IndexHints
from verify_refs.packages.extract.survey.scripts import Scripts
from verify_refs.text.normalise import hyphenated

_SUBMODULE = re.compile(r"(?m)^[ \t]*+(?:path|url)[ \t]*+=.*?([\w.-]+?)(?:\.git)?/?[ \t]*+$")
# Why no registry is concerned.
OWN = "It is one of the project's own packages."
LOCAL = "It is a module of the project, or an alias for one."
SUPPLIED = "A host program or framework supplies it."


class Surroundings:
    def __init__(self, file: File, items: Sequence[Item], *, is_document: bool) -> None:
        self.file = file
        self.is_document = is_document
        self.folders = upwards(file.folder)
        self._items = items
        # Each is by ecosystem.
        self.in_project = cache(partial(survey, file.project, declared_in))
        self.scripts = cache(partial(survey, file.project, Scripts))
        self.index_hints = cache(partial(survey, file.project, IndexHints))
        self._in_file: dict[str, Declared] = {}
        self._nearby: dict[str, set[str]] = {}

    def declarations(self, ecosystem: str) -> tuple[Declared, Declared]:
        """This file's, and the project's."""
        if ecosystem not in self._in_file:
            self._in_file[ecosystem] = Declared(ecosystem).add(self._items)
        return self._in_file[ecosystem], self.in_project(ecosystem)

    def defines(self, ecosystem: str, name: str) -> bool:
        here, project = self.declarations(ecosystem)
        # A document that names x.py and also installs x means the package.
        is_module = name in project.own["module"] or (name in here.own["module"] and name not in here.dependencies)
        return is_module or self.has_package(ecosystem, name) or name in here.own["package"]

    def has_package(self, ecosystem: str, name: str) -> bool:
        """Tells whether the project makes a package of this name. One among its fixtures counts only for its tests."""
        own, path = self.in_project(ecosystem).own, self.file.path
        return name in own["package"] or (
            name in own["fixture"] and (path_roles.is_test(path) or path_roles.is_fixture(path))
        )

    def gives_manifest_of(self, ecosystem: str, name: str) -> bool:
        return (ecosystem, name) in self._packages_here

    @cached_property
    def _packages_here(self) -> set[tuple[str, str]]:
        own = (item for item in self._items if isinstance(item, Own) and item.sort == "package")
        named = ((ECOSYSTEMS[item.ecosystem].registry, item) for item in own)
        return {
            (it.ecosystem, registry.canonical(it.name)) for registry, it in named if not registry.is_popular(it.name)
        }

    def is_submodule(self, name: str) -> bool:
        """Tells whether a git submodule has this name, with or without its scope: acme-core or core for @acme/core."""
        submodules = self.file.project.survey(_submodules)
        spellings = (name.rpartition("/")[2], name.lstrip("@").replace("/", "-"))
        return bool(submodules) and not submodules.isdisjoint(map(hyphenated, spellings))

    @cached_property
    def is_made_up(self) -> bool:
        """Tells whether the file belongs to a project that exists only for a test to read."""
        path = self.file.path
        if not path_roles.is_test_data(path):
            return False
        from verify_refs.packages.extract.survey.installed import InstalledManifests

        is_suite = not path_roles.is_fixture(path) and self.file.folder in self.file.project.survey(_with_tests)
        return not is_suite and path not in self.file.project.survey(InstalledManifests)

    @cached_property
    def is_for_another_manager(self) -> bool:
        return path_roles.is_for_another_manager(self.file.path)

    @cached_property
    def is_borrowed(self) -> bool:
        def is_a_root(prefix: str) -> bool:
            return any(
                self.file.project.file(prefix + name) for each in ECOSYSTEMS.values() for name in each.root_markers
            )

        return path_roles.is_borrowed(self.file.path, is_a_root)

    @cached_property
    def entered(self) -> list[File]:
        """This file as if it lay in each other folder that its commands may run in."""
        from verify_refs.packages.extract.survey.installed import folders_entered

        return [replace(self.file, path=f"{folder}/-") for folder in folders_entered(self.file.text, self.file.folder)]

    def declares(self, ecosystem: str, name: str) -> bool:
        return any(name in declared.dependencies for declared in self.declarations(ecosystem))

    def nearby(self, ecosystem: str) -> set[str]:
        """Returns the direct dependencies of this file and of the manifests above it."""
        if ecosystem not in self._nearby:
            here, project = self.declarations(ecosystem)
            above = (project.direct.get(folder, ()) for folder in self.folders)
            self._nearby[ecosystem] = set(here.dependencies).union(*above)
        return self._nearby[ecosystem]

    def takes_from_elsewhere(self, claim: PackageClaim) -> bool:
        """Tells whether this file, or a manifest or lock above it, takes a name from somewhere other than an index."""
        name = ECOSYSTEMS[claim.ecosystem].registry.canonical(claim.project)
        here, project = self.declarations(claim.ecosystem)
        return name in here.elsewhere or not project.elsewhere.get(name, set()).isdisjoint(self.folders)

    def unless_placeholder(self, claim: PackageClaim) -> PackageClaim:
        if not self.is_document or ECOSYSTEMS[claim.ecosystem].registry.is_popular(claim.name):
            return claim
        from verify_refs.packages.extract.placeholders import is_placeholder, only_starts_like_one

        if claim.via != "import" and not claim.unread and only_starts_like_one(claim.name):
            return replace(claim, question="It may be a placeholder. If it is not, check it with `check --package`.")
        reason = "It is a placeholder for the reader's own name."
        return replace(claim, elsewhere=reason) if is_placeholder(claim.name) else claim


def _with_tests(project: Project) -> set[str]:
    return {folder for folder, name in map(posixpath.split, project.files) if path_roles.is_test(name)}


def _submodules(project: Project) -> set[str]:
    """Returns the names of their folders and repositories. A default checkout in CI leaves them empty."""
    return {hyphenated(name) for name in _SUBMODULE.findall(text_of(project, ".gitmodules"))}
