"""IndexHints that a project installs from an index of its own, in files and commands that no reader understands.

Build tools and pipelines are too many to parse, but they all spell an index in a few ways. A sign says too little to
route a name, so it only keeps little-used names away from the public registry.
"""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Literal

from verify_refs.core.project import Project
from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.ecosystems import REGISTRIES
from verify_refs.packages.extract import formats, path_roles
from verify_refs.packages.extract.items import File, Installed, Item, Occurrence, text_of, upwards
from verify_refs.packages.extract.readers.shell import INSTALLER
from verify_refs.packages.extract.survey.scripts import MANIFESTS, NPM_FILES, served_by
from verify_refs.packages.sources.registry import host, without_credentials

# A setting whose value is an index, and the paths at which the usual servers keep one.
_ADDRESS = {
    "pypi": re.compile(
        r"""(?: index[-_]?urls? | (?:pip|uv|pypi)_(?:default_)?index | \bindexes(?:\.add)? | indexserver
              | pypi_(?:mirror_)?url | pypi_mirror | --(?:default-)?index(?=[ =]["']?http)
              | (?<=pip)3?\ install\b.{0,200}?\ -i
            )\b["']?[=:,( \t][\s"'\[=:-]*+(?:[\w-]++\s*+=\s*+)?(?=https?:|[$%{]|var\.|os\.|env\b)
          | /\+?simple/?(?=["'\s,\]]|$) | /api/pypi/ | /packages/pypi\b""",
        re.VERBOSE | re.IGNORECASE,
    ),
    "npm": re.compile(
        r"""(?: (?:npm|yarn|bun)[\w.-]{0,20}?registry(?:_?server|_?url)? | (?:npm|yarn|bun)\b.{0,80}?[ "'-]registry
              | @[\w.-]++:registry
            )\b["']?[=:, \t][\s"'=:]*+(?=https?:|[$%{])
          | /api/npm/ | /packages/npm\b | /npm/registry\b | /repository/npm""",
        re.VERBOSE | re.IGNORECASE,
    ),
}
_NPMRC_ADDRESS = re.compile(r"(?i)registry(?:server)?\W++(?=http)|registry *+= *+\$")
# A command or task that signs an installer in to an index, or hands it settings that the project doesn't hold.
_SIGN_IN = {
    "pypi": re.compile(
        r"""codeartifact\b.*--tool[ =]pip | PipAuthenticate@ | \b(?:jf|jfrog)\ (?:rt\ )?(?:pip|poetry)
          | keyrings\.google-artifact | artifacts-keyring | poetry\ source\ add
          | \b(?:PIP|UV)_(?:INDEX_URL|DEFAULT_INDEX)\s*+$ | type:\ python-index
          | PIP_CONFIG_FILE(?!.*/dev/null) | UV_CONFIG_FILE | UV_INDEX_\w+_PASSWORD | \bid=pip[._-]?conf
          | (?P<settings>pip\.(?:conf|ini))\b""",
        re.VERBOSE,
    ),
    "npm": re.compile(
        r"""codeartifact\b.*--tool[ =]npm | [nN]pmAuthenticate@ | \b(?:jf|jfrog)\ (?:rt\ )?(?:p?npm|yarn)
          | NPM_CONFIG_REGISTRY\s*+$ | type:\ npm-registry | npmrcConfig
          | vsts-npm-auth | (?<!keyrings\.)google-artifactregistry-auth | customFeed | \bid=\.?npmrc
          | (?:\bCOPY|\bADD|\bcp|\bmv|\bln|secrets\.\w*NPMRC|\$\{?\w*NPMRC)\b.*(?P<settings>\.npmrc)\b""",
        re.VERBOSE,
    ),
}
_WORTH_READING = re.compile(r"(?i)index|simple|pip|pypi|poetry|uv_|keyring|npm|registry")
_URL = re.compile(r"""https?://[^\s"'`,\\\]<>]++""")
_SCOPE = re.compile(r"(?:(@[\w.-]++):registry|--(?:scope|namespace)[ =]@?([\w.-]++))")
_NOT_AN_INSTALL = re.compile(r"(?i)\w publish\b(?!-)|publish[-_]?(?:url|config)|\bupload\b|twine|registry-url:")
_COMMENT = re.compile(r"(?m)^[ \t]*+(?:[#;]|// ).*+")
# Tables of pyproject.toml that have readers, and a list that goes on over several lines.
_READ_TABLE = re.compile(r"(?m)^\[+(?:tool\.(?:uv|poetry|pdm)|project)\b.*+(?:\n(?!\[).*+)*+")
_LIST = re.compile(r"=\s*+\[[^\[\]]*+\]|=(?:[ \t]*+\n[ \t]++http\S*+)++")
_READ_SETTINGS = {"pypi": ("pip.conf", "pip.ini", "uv.toml", "Pipfile"), "npm": tuple(NPM_FILES)}
_INSTRUCTIONS = re.compile(r"(?i)(?:readme|contributing|install|agents|claude)(?:\.\w+)?")
_SETS_UP = re.compile(r"config set|codeartifact login")
_LOOPBACK = ("localhost", "127.0.0.1", "0.0.0.0")


class IndexHints:
    """The signs of one ecosystem, each bearing on the folder that its file serves and on all below it."""

    def __init__(self, ecosystem: str, project: Project) -> None:
        self._ecosystem = ecosystem
        self._project = project
        self._routes: dict[tuple[str, str], IndexRoute] = {}  # by folder and scope
        self._names = {posixpath.basename(path) for path in project.files}
        for path in project.files:
            for line, is_extra in self._unread_lines(path):
                self._take(line, path, "also" if is_extra else "after")

    def route(self, folder: str, name: str) -> IndexRoute | None:
        scope = name.partition("/")[0]
        found = (self._routes.get((prefix, key)) for prefix in upwards(folder) for key in (scope, ""))
        return next(filter(None, found), None)

    def _unread_lines(self, path: str) -> Iterator[tuple[str, bool]]:
        """Each line with a sign, and whether it is known to add an index that is asked beside the public one."""
        folder, name = posixpath.split(path)
        is_advice = bool(_INSTRUCTIONS.fullmatch(name))
        if not (is_advice or formats.is_configuration(path)) or path_roles.is_test_data(path):
            return
        text = text_of(self._project, path)
        if not _WORTH_READING.search(text):
            return
        has_manifest = any(self._project.file(posixpath.join(folder, each)) for each in MANIFESTS[self._ecosystem])
        if name in _READ_SETTINGS[self._ecosystem] and (has_manifest or not folder):
            return
        file = File(text, path, self._project)
        text = _COMMENT.sub("", _READ_TABLE.sub("", text) if name == "pyproject.toml" else text)
        lines = _LIST.sub(lambda listed: listed[0].replace("\n", " "), text).replace("\\\n", " ").split("\n")
        if is_advice:
            lines = [line for line in lines if has_manifest and _SETS_UP.search(line)]
        signs = [line for line in lines if self._is_sign(line, name)]
        routed = self._routed_items(file) if signs and not is_advice else []
        is_extra = bool(routed) and all(each.route and each.route.default == "also" for each in routed)
        for line in signs:
            # A command's own option binds what it installs. A variable may also reach commands that we can't see.
            is_option = INSTALLER.search(line) and re.search(r" (?:-i|--[\w@:-]*(?:index|registry))", line)
            is_read = routed and (is_option or any(isinstance(item, Installed) for item in routed))
            if not is_read or self._signs_in(line):
                yield line, is_extra and "extra" in line.lower()

    def _is_sign(self, line: str, name: str) -> bool:
        if not _WORTH_READING.search(line) or _NOT_AN_INSTALL.search(line):
            return False
        is_npmrc = self._ecosystem == "npm" and re.search("(?:npm|yarn)rc", name + line)
        if _ADDRESS[self._ecosystem].search(line) or (is_npmrc and _NPMRC_ADDRESS.search(line)):
            return bool(self._private_urls(line)) or not _URL.search(line)
        return self._signs_in(line) and not _URL.search(line)

    def _signs_in(self, line: str) -> bool:
        found = _SIGN_IN[self._ecosystem].search(line)
        # Settings that the project holds speak for themselves.
        return found is not None and found["settings"] not in self._names

    def _private_urls(self, line: str) -> list[str]:
        registry = REGISTRIES[self._ecosystem]
        urls = (without_credentials(url).rstrip("/)") for url in _URL.findall(line))
        return [
            url for url in urls if not (registry.is_copy(url) or registry.is_publisher(url) or host(url) in _LOOPBACK)
        ]

    def _routed_items(self, file: File) -> list[PackageClaim | Installed]:
        """What the file's own reader binds to an index."""
        items: list[Item] = []
        if format_ := formats.format_of(file.path):
            with suppress(*formats.MALFORMED):
                items = list(format_.read(file))
        claims = [item.claim for item in items if isinstance(item, Occurrence)]
        installs = [item for item in items if isinstance(item, Installed)]
        both: list[PackageClaim | Installed] = [*claims, *installs]
        return [each for each in both if each.route and each.ecosystem == self._ecosystem]

    def _take(self, line: str, path: str, order: Literal["also", "after"]) -> None:
        urls = tuple(self._private_urls(line)[:1])
        named = _SCOPE.search(line) if self._ecosystem == "npm" else None
        scope = (named[1] or f"@{named[2]}") if named else ""
        key = (served_by(File("", path, self._project), self._ecosystem), scope)
        route = IndexRoute(urls, order, opaque=not urls, hinted_by=path)
        # The sign that hides more wins, and then one with an address, which the user can trust.
        self._routes[key] = min(self._routes.get(key, route), route, key=lambda it: (it.default == "also", it.opaque))


SIGNS = {ecosystem: partial(IndexHints, ecosystem) for ecosystem in MANIFESTS}  # for Project.survey
