"""The packages that a style sheet imports. A bare path there may also be a file of the project."""

import re
from collections.abc import Iterator

from verify_refs.core.project import Project
from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.extract.items import File, Occurrence, upwards

_IMPORT = re.compile(
    r"""/\*(?s:.*?)(?:\*/|\Z) | (?<![:"'(])//.*+
      | @(?:import|use|forward|plugin)\s++(?:\([\w, ]++\)\s*+)?(?:url\(\s*+)?["']
        (?P<mark>~|pkg:|(?:\.{0,2}/){0,9}node_modules/)?(?P<path>@?\w[\w./-]{0,300}+)["'?]""",
    re.VERBOSE,
)
_FOLDER_OF_BUILDS = re.compile(r"[^/]++/(?:dist|lib|build)/")


def read(file: File) -> Iterator[Occurrence]:
    for found in _IMPORT.finditer(file.text):
        if not (path := found["path"]):
            continue
        claim = PackageClaim("npm", path, "import")
        if found["mark"] or path.startswith("@"):
            yield Occurrence(claim, found.start("path"))
        elif _stem(path) not in file.project.survey(_stems) and (_FOLDER_OF_BUILDS.match(path) or _uses_npm(file)):
            yield Occurrence(PackageClaim("npm", path, "import", unread=True), found.start("path"))


def _uses_npm(file: File) -> bool:
    """Other tools, such as Jekyll and Rails, have their own places to import from."""
    return any(file.project.file(f"{prefix}package.json") for prefix in upwards(file.folder))


def _stem(path: str) -> str:
    """Returns the first part of a path as Sass would match it, with no leading _ and no suffix."""
    return re.sub(r"^_|\.(?:s?css|sass|less)$", "", path.partition("/")[0])


def _stems(project: Project) -> set[str]:
    """Any folder may be on the compiler's path, so each part of a style sheet's path may start an import."""
    sheets = (path for path in project.files if path.endswith((".css", ".scss", ".sass", ".less")))
    return {_stem(part) for path in sheets for part in path.split("/")}
