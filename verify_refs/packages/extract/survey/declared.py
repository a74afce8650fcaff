"""The packages that a project defines, and those that its manifests and lock files declare."""

import re
from collections.abc import Iterable

from verify_refs.core.project import Project
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.ecosystems import REGISTRIES
from verify_refs.packages.extract import formats, path_roles
from verify_refs.packages.extract.items import File, Item, Occurrence, Own, text_of
from verify_refs.packages.pypi.registry import PYPI

_FIRST_NAME = r"""\bname"? *+[:=] *+["']([\w@./-]+)"""


class Declared:
    """Of one ecosystem, by canonical name."""

    def __init__(self, ecosystem: str) -> None:
        self._ecosystem = ecosystem
        self._canonical = REGISTRIES[ecosystem].canonical
        self.own: dict[str, set[str]] = {"package": set(), "module": set(), "program": set(), "fixture": set()}
        self.dependencies: dict[str, PackageClaim] = {}  # the declaration that is least open to the public registry
        self.locked_in_public: set[str] = set()
        self.resolved_in_public: set[str] = set()  # those of them whose lock says so, and isn't just silent
        self.direct: dict[str, set[str]] = {}  # by the folder that the manifest serves
        self.private: dict[str, IndexRoute] = {}  # by folder, the route that shuts out the public registry there

    def add(self, items: Iterable[Item], folder: str = "") -> "Declared":
        for item in items:
            if isinstance(item, Own) and item.ecosystem == self._ecosystem:
                self.own[item.sort].add(self._canonical(item.name))
            elif isinstance(item, Occurrence) and item.claim.ecosystem == self._ecosystem:
                self._add_dependency(item.claim, folder)
        return self

    def _add_dependency(self, claim: PackageClaim, folder: str) -> None:
        if claim.via == "import" or claim.program:
            return
        name = self._canonical(claim.name)
        if name not in self.dependencies or privacy(claim) > privacy(self.dependencies[name]):
            self.dependencies[name] = claim
        if claim.via != "lock":
            self.direct.setdefault(folder, set()).add(name)
        elif not privacy(claim):
            self.locked_in_public.add(name)
            if claim.route:
                self.resolved_in_public.add(name)


def privacy(claim: PackageClaim) -> int:
    """How firmly a declaration keeps a name from the public registry; 0 if not at all."""
    if claim.elsewhere:
        return 2
    if claim.route and REGISTRIES[claim.ecosystem].is_private(claim.route):
        return 3 if claim.route.default == "never" else 1
    return 0


class Declarations:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._by_ecosystem: dict[str, Declared] = {}

    def of(self, ecosystem: str) -> Declared:
        if ecosystem not in self._by_ecosystem:
            declared = Declared(ecosystem)
            for path in self._project.files:
                if (format_ := formats.format_of(path)) and format_.declares == ecosystem:
                    self._read(declared, format_, path)
            self._by_ecosystem[ecosystem] = declared
        return self._by_ecosystem[ecosystem]

    def _read(self, declared: Declared, format_: formats.Format, path: str) -> None:
        text = text_of(self._project, path)
        try:
            items = list(format_.read(File(text, path, self._project)))
        except formats.MALFORMED:  # reported when that file is read for itself
            is_member = format_ in (formats.PACKAGE_JSON, formats.PYPROJECT)
            items = [Own(format_.declares, name[1])] if is_member and (name := re.search(_FIRST_NAME, text)) else []
        folder = path[: path.rfind("/") + 1].partition("requirements/")[0]
        if path_roles.is_fixture(path):
            items = [item._replace(sort="fixture") if isinstance(item, Own) else item for item in items]
        declared.add(items, folder)
        # A second file of requirements often fetches just a few large packages from their maker's index.
        if path.endswith(("requirements.txt", "requirements.in", "Pipfile")):
            routes = {item.claim.route for item in items if isinstance(item, Occurrence)}
            if len(routes) == 1 and (route := routes.pop()) and route.default == "never" and PYPI.is_private(route):
                declared.private[folder] = route
