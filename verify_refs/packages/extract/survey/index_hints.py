"""Hints that a project installs from an index of its own, in files and commands that no reader understands.

Build tools and pipelines are too many to parse, but they all spell an index in a few ways. A hint says too little to
route a name, so it only keeps little-used names away from the public registry.
"""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from verify_refs.core.project import Project
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.ecosystem import Ecosystem
from verify_refs.packages.extract import formats, path_roles
from verify_refs.packages.extract.items import MALFORMED, File, Installed, Item, Occurrence, text_of, upwards
from verify_refs.packages.extract.survey.scripts import served_by
from verify_refs.packages.sources.registry import host
from verify_refs.text.normalise import without_credentials

_URL = r"""https?://[^\s"'`,\\\]<>]++"""
_NOT_AN_INSTALL = r"(?i)\w publish\b(?!-)|publish[-_]?(?:url|config)|\bupload\b|twine|registry-url:"
_COMMENT = r"(?m)^[ \t]*+(?:[#;]|// ).*+"
# A list that goes on over several lines.
_LIST = r"=\s*+\[[^\[\]]*+\]|=(?:[ \t]*+\n[ \t]++http\S*+)++"
_INSTRUCTIONS = re.compile(r"(?i)(?:readme|contributing|install|agents|claude)(?:\.\w+)?")
_SETS_UP = r"config set|codeartifact login"
_SERVER_PATH = r"https?://\S*/(?:artifactory|repository|_packaging|api/v4)/"
_LOOPBACK = ("localhost", "127.0.0.1", "0.0.0.0")


class IndexHints:
    """The hints of one ecosystem, each bearing on the folder that its file serves and on all below it."""

    def __init__(self, ecosystem: Ecosystem, project: Project) -> None:
        self._ecosystem = ecosystem
        self._settings = ecosystem.index_settings
        self._words = re.compile(self._settings.hint_words, re.IGNORECASE)
        self._project = project
        self._routes: dict[tuple[str, str], IndexRoute] = {}  # by folder and scope
        self._names = {posixpath.basename(path) for path in project.files}
        for path in project.files:
            for line, is_extra in self._unread_lines(path):
                self._take(line, path, "also" if is_extra else "after")
        for path in project.files:
            is_manifest = posixpath.basename(path) in ecosystem.manifests and not path_roles.is_test_data(path)
            if is_manifest and (scope := self._settings.own_scope(text_of(project, path))):
                self._routes.setdefault(("", scope), IndexRoute(default="after", opaque=True, hinted_by=path))

    def route(self, folder: str, name: str) -> IndexRoute | None:
        if not self._routes:
            return None
        scope = self._ecosystem.registry.scope(name)
        found = (self._routes.get((prefix, key)) for prefix in upwards(folder) for key in (scope, ""))
        return next(filter(None, found), None)

    def _unread_lines(self, path: str) -> Iterator[tuple[str, bool]]:
        """Yields each line with a hint, and whether it is known to add an index that is asked beside the public one."""
        folder, name = posixpath.split(path)
        is_advice = bool(_INSTRUCTIONS.fullmatch(name))
        if not (is_advice or formats.is_configuration(path)) or path_roles.is_test_data(path):
            return
        text = text_of(self._project, path)
        if not self._words.search(text):
            return
        has_manifest = any(self._project.file(posixpath.join(folder, each)) for each in self._ecosystem.manifests)
        if name in self._settings.files and (has_manifest or not folder):
            return
        file = File(text, path, self._project)
        text = re.sub(_COMMENT, "", self._settings.unread_part(text, name))
        lines = re.sub(_LIST, lambda listed: listed[0].replace("\n", " "), text).replace("\\\n", " ").split("\n")
        if is_advice:
            lines = [line for line in lines if has_manifest and _is_for_every_install(line)]
        hints = [line for line in lines if self._is_hint(line, name)]
        if not hints:
            return
        from verify_refs.packages.extract.readers.shell import INSTALLER

        routed = [] if is_advice else self._routed_items(file)
        is_extra = bool(routed) and all(each.route and each.route.default == "also" for each in routed)
        for line in hints:
            # A command's own option binds what it installs. A variable may also reach commands that we can't see.
            is_option = INSTALLER.search(line) and re.search(r" (?:-i|--[\w@:-]*(?:index|registry))", line)
            is_read = routed and (is_option or any(isinstance(item, Installed) for item in routed))
            if not is_read or self._signs_in(line):
                yield line, (is_extra and "extra" in line.lower()) or self._adds_index(line)

    def _is_hint(self, line: str, name: str) -> bool:
        if not self._words.search(line) or re.search(_NOT_AN_INSTALL, line):
            return False
        if self._settings.has_address(line, name):
            return bool(self._private_urls(line)) or not re.search(_URL, line)
        return self._signs_in(line) and not re.search(_URL, line)

    def _adds_index(self, line: str) -> bool:
        return bool(re.search(self._settings.adds_index, line, re.VERBOSE)) and not self._signs_in(line)

    def _signs_in(self, line: str) -> bool:
        found = re.search(self._settings.sign_in, line, re.VERBOSE)
        # Settings that the project holds speak for themselves.
        return found is not None and found.groupdict().get("settings") not in self._names

    def _private_urls(self, line: str) -> list[str]:
        registry = self._ecosystem.registry
        urls = (without_credentials(url).rstrip("/)") for url in re.findall(_URL, line))
        return [
            url for url in urls if not (registry.is_copy(url) or registry.is_publisher(url) or host(url) in _LOOPBACK)
        ]

    def _routed_items(self, file: File) -> list[PackageClaim | Installed]:
        """Returns what the file's own reader binds to an index."""
        items: list[Item] = []
        if format_ := formats.format_of(file.path):
            with suppress(*MALFORMED):
                items = list(format_.read(file))
        claims = [item.claim for item in items if isinstance(item, Occurrence)]
        installs = [item for item in items if isinstance(item, Installed)]
        both: list[PackageClaim | Installed] = [*claims, *installs]
        return [each for each in both if each.route and each.ecosystem == self._ecosystem.name]

    def _take(self, line: str, path: str, order: Literal["also", "after"]) -> None:
        urls = tuple(self._private_urls(line)[:1])
        key = (served_by(File("", path, self._project), self._ecosystem), self._settings.hinted_scope(line))
        route = IndexRoute(urls, order, opaque=not urls, hinted_by=path)
        # The hint that hides more wins, and then one with an address, which the user can trust.
        self._routes[key] = min(self._routes.get(key, route), route, key=lambda it: (it.default == "also", it.opaque))


def _is_for_every_install(advice: str) -> bool:
    """Tells whether a README's line sets an index up or gives its address. One command's option is only a choice."""
    return bool(re.search(_SETS_UP, advice) or (re.search(_SERVER_PATH, advice) and not re.search(" -[-i]", advice)))
