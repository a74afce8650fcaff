"""The packages that a project defines, and those that its manifests and lock files declare."""

import re
from collections.abc import Iterable

from verify_refs.core.project import Project
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.ecosystem import Ecosystem, Format
from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.extract import formats, path_roles
from verify_refs.packages.extract.items import MALFORMED, File, Item, Occurrence, Own, text_of

_FIRST_NAME = r"""\bname"? *+[:=] *+["']([\w@./-]+)"""


class Declared:
    """What some files define and declare in one ecosystem, by canonical name."""

    def __init__(self, ecosystem: str) -> None:
        self._ecosystem = ecosystem
        self._canonical = ECOSYSTEMS[ecosystem].registry.canonical
        self.own: dict[str, set[str]] = {"package": set(), "module": set(), "program": set(), "fixture": set()}
        self.examples: set[str] = set()  # those of its packages that lie among the examples
        self.dependencies: dict[str, PackageClaim] = {}  # the declaration that is least open to the public registry
        self.locked_in_public: set[str] = set()
        self.resolved_in_public: set[str] = set()  # those of them whose lock says so, and isn't just silent
        self.direct: dict[str, set[str]] = {}  # by the folder that the manifest serves
        self.elsewhere: dict[str, set[str]] = {}  # by name, the folders that take it from no index
        self.private: dict[str, IndexRoute] = {}  # by folder, the route that shuts out the public registry there

    def add(self, items: Iterable[Item], folder: str = "") -> "Declared":
        for item in items:
            if isinstance(item, Own) and item.ecosystem == self._ecosystem:
                self.own[item.sort].add(self._canonical(item.name))
                if item.sort == "package" and path_roles.is_example(folder):
                    self.examples.add(self._canonical(item.name))
            elif isinstance(item, Occurrence) and item.claim.ecosystem == self._ecosystem:
                self._add_dependency(item.claim, folder)
        return self

    def _add_dependency(self, claim: PackageClaim, folder: str) -> None:
        if claim.via == "import" or claim.program or claim.unread:
            return
        name = self._canonical(claim.name)
        if name not in self.dependencies or privacy(claim) > privacy(self.dependencies[name]):
            self.dependencies[name] = claim
        if claim.elsewhere:
            self.elsewhere.setdefault(name, set()).add(folder)
        if claim.via != "lock":
            self.direct.setdefault(folder, set()).add(name)
        elif not privacy(claim):
            self.locked_in_public.add(name)
            if claim.route:
                self.resolved_in_public.add(name)


def privacy(claim: PackageClaim) -> int:
    """Returns how firmly a declaration keeps a name from the public registry; 0 if not at all."""
    if claim.elsewhere:
        return 2
    if claim.route and ECOSYSTEMS[claim.ecosystem].registry.is_private(claim.route):
        return 3 if claim.route.default == "never" else 1
    return 0


def declared_in(ecosystem: Ecosystem, project: Project) -> Declared:
    """Reads every manifest and lock file that a project has for an ecosystem."""
    declared = Declared(ecosystem.name)
    for path in project.files:
        format_ = formats.format_of(path)
        if not (format_ and format_.declares and format_ in ecosystem.formats):
            continue
        items = _read(ecosystem, format_, File(text_of(project, path), path, project))
        folder = path[: path.rfind("/") + 1].partition("requirements/")[0]
        declared.add(items, folder)
        # A second file of requirements often fetches just a few large packages from their maker's index.
        if path.endswith(tuple(ecosystem.main_manifests)):
            routes = {item.claim.route for item in items if isinstance(item, Occurrence)}
            route = routes.pop() if len(routes) == 1 else None
            if route and route.default == "never" and ecosystem.registry.is_private(route):
                declared.private[folder] = route
    return declared


def _read(ecosystem: Ecosystem, format_: Format, file: File) -> list[Item]:
    try:
        items = list(format_.read(file))
    except MALFORMED:  # reported when that file is read for itself
        name = re.search(_FIRST_NAME, file.text) if format_.sort == "definition" else None
        items = [Own(ecosystem.name, name[1])] if name else []
    if path_roles.is_fixture(file.path):
        return [item._replace(sort="fixture") if isinstance(item, Own) else item for item in items]
    return items
