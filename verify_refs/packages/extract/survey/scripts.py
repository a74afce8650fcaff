"""The indexes that a project's scripts send its installers to. No variable in them is ever expanded."""

import posixpath
import re
from contextlib import suppress
from typing import TypeGuard

from verify_refs.core.project import Project
from verify_refs.packages.claim import IndexRoute
from verify_refs.packages.ecosystem import Ecosystem, Format
from verify_refs.packages.extract import formats, path_roles
from verify_refs.packages.extract.items import MALFORMED, File, Installed, Occurrence, text_of, upwards
from verify_refs.packages.sources.index_settings import ANY_SCOPE, softened


class Scripts:
    """The indexes from which a project's scripts and workflows install the packages of one ecosystem."""

    def __init__(self, ecosystem: Ecosystem, project: Project) -> None:
        self._ecosystem = ecosystem
        self.by_manifest: dict[str, IndexRoute] = {}
        self._folders: dict[str, IndexRoute] = {}
        self._names: dict[str, IndexRoute] = {}  # packages and scopes
        for path in project.files:
            format_ = formats.format_of(path)
            has_scripts = posixpath.basename(path) in ecosystem.index_settings.script_files
            if format_ and (has_scripts or format_ in (formats.SHELL, formats.YAML)):
                with suppress(*MALFORMED):
                    self._take(format_, File(text_of(project, path), path, project))

    def of_name(self, name: str) -> IndexRoute | None:
        if not self._names:
            return None
        scope = self._ecosystem.registry.scope(name)
        return next(filter(None, map(self._names.get, (name, scope, ANY_SCOPE) if scope else (name,))), None)

    def of_folder(self, folder: str) -> IndexRoute | None:
        return next(filter(None, map(self._folders.get, upwards(folder))), None)

    def _take(self, format_: Format, file: File) -> None:
        ecosystem = self._ecosystem
        if not re.search(ecosystem.index_settings.named_in_script, file.text):
            return
        items = list(format_.read(file))
        installs = [item for item in items if isinstance(item, Installed) and item.ecosystem == ecosystem.name]
        self.by_manifest |= {path: softened(to) for _, path, to in installs if path and to and to.indexes}
        path = file.path
        if path_roles.is_test(path) or path_roles.is_test_data(path) or path_roles.is_template(path, file.text):
            return
        self._folders |= {served_by(file, ecosystem): softened(to) for _, of, to in installs if not of and _lasts(to)}
        claims = (item.claim for item in items if isinstance(item, Occurrence))
        routes = {
            ecosystem.registry.canonical(each.name): each.route for each in claims if each.ecosystem == ecosystem.name
        }
        routes |= ecosystem.index_settings.script_routes(file.text)
        self._names |= {name: to for name, to in routes.items() if _lasts(to)}


def served_by(script: File, ecosystem: Ecosystem) -> str:
    """Returns the nearest folder with a manifest. A script may change folder, so it binds all that lies below."""
    paths = (prefix + name for prefix in upwards(script.folder) for name in ecosystem.manifests)
    return upwards(posixpath.dirname(next(filter(script.project.file, paths), "")))[0]


def _lasts(route: IndexRoute | None) -> TypeGuard[IndexRoute]:
    """Tells whether a route has an index, other than one that is started just to try out a release."""
    return route is not None and any("//localhost" not in url for url in route.indexes)
