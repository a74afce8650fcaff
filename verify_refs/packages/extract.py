"""From a file to its mentions of packages."""

from collections.abc import Iterator
from pathlib import PurePath

from verify_refs.documents import Document, Source
from verify_refs.errors import UnreadableError
from verify_refs.kind import Found, Include, Problem
from verify_refs.model import Judgement, Location, Mention, Verdict
from verify_refs.packages import formats, places
from verify_refs.packages.model import Wanted
from verify_refs.packages.readers import File, Item, Sighting
from verify_refs.packages.registries import REGISTRIES
from verify_refs.packages.registries.registry import host
from verify_refs.packages.resolve import Surroundings, resolve
from verify_refs.project import Project

_LONGEST_CONSTRAINT = 200
_SYNTAXES = {"JSONDecodeError": "not valid JSON", "TOMLDecodeError": "not valid TOML"}
_BIBLIOGRAPHIES = (".bib", ".bbl", ".ris")


def extract(source: Source, project: Project) -> Iterator[Found]:
    if source.role == "package":
        yield _argument(source, project)
        return
    path = (source.file and project.relative(source.file)) or PurePath(source.path).name
    format_ = _format(source, path)
    if format_ is None:
        return
    try:
        document = source.document
    except UnreadableError:
        if not source.named and places.is_fixture(path):
            return
        raise
    # In a brief or a paper only install commands count: its listings are excerpts that the layout has broken up.
    is_typeset = document.format not in ("text", "markdown")
    file = File(document.body if is_typeset else document.text, path, project, source.named and not is_typeset)
    items = _read(format_, file)
    around = Surroundings(file, items, is_document=format_ is formats.PROSE)
    resolved: dict[Wanted, list[Wanted]] = {}
    local_imports: set[Wanted] = set()  # each is listed once a file
    for item in items:
        if isinstance(item, Sighting):
            if item.wanted not in resolved:
                resolved[item.wanted] = resolve(item.wanted, around)
            for wanted in resolved[item.wanted]:
                if wanted not in local_imports:
                    yield _mention(wanted, _locate(document, item, wanted))
                if wanted.elsewhere and wanted.via == "import":
                    local_imports.add(wanted)
        elif isinstance(item, Problem | Include) and not _may_be_broken(source, around):
            yield item


def _may_be_broken(source: Source, around: Surroundings) -> bool:
    return not source.named and (around.is_made_up or places.is_template(around.file.path, around.file.text))


def _format(source: Source, path: str) -> formats.Format | None:
    if source.role:
        return formats.REQUIREMENTS if source.role == "requirements" else None
    format_ = formats.format_of(path) or formats.format_of(source.name if source.named else "")
    if not source.named:
        data = source.data.replace(b"\0", b"") if b"\0" in source.data[:100] else source.data  # UTF-16
        if format_ is formats.BY_FIRST_LINE and not data.startswith(b"#!"):
            return None
        return format_ if format_ and any(sign in data for sign in format_.signs) else None
    if source.suffix in _BIBLIOGRAPHIES:
        return None
    if format_ in (None, formats.BY_FIRST_LINE) and source.format == "text" and source.suffix != ".tex":
        return formats.format_in(source.document.text)
    return format_ or formats.PROSE


def _read(format_: formats.Format, file: File) -> list[Item]:
    items: list[Item] = []
    try:
        for item in format_.read(file):
            items.append(item)
    except ValueError as error:
        what = _SYNTAXES.get(type(error).__name__, "malformed")
        items.append(Problem(f"It is {what}, so its packages were not all read: {error}."))
    except formats.MALFORMED:
        items.append(
            Problem("A part of it has the wrong shape or is nested too deeply, so its packages were not all read.")
        )
    return items


def _argument(source: Source, project: Project) -> Mention[Wanted]:
    text = source.data.decode("utf-8", "replace").strip()
    ecosystem, _, argument = text.partition(":")
    registry = REGISTRIES.get(ecosystem.lower())
    wanted = registry.parse(argument, "command") if registry else None
    if not wanted or wanted.elsewhere:
        raise UnreadableError("Give a package as pypi:NAME, pypi:NAME==VERSION, npm:NAME or npm:NAME@RANGE.")
    resolved = resolve(wanted, Surroundings(File(text, "", project, named=True), (), is_document=False))
    return _mention(resolved[0] if resolved else wanted, Location(source.path, end=len(text)))


def _locate(document: Document, sighting: Sighting, wanted: Wanted) -> Location:
    start = min(sighting.start, len(document.text))
    return document.locate(start, min(start + len(wanted.name), len(document.text)))


def _mention(wanted: Wanted, location: Location) -> Mention[Wanted]:
    constraint = wanted.constraint[:_LONGEST_CONSTRAINT]
    extras = f"[{','.join(wanted.extras)}]" if wanted.extras else ""
    joint = "" if not constraint else "@" if wanted.ecosystem == "npm" else "" if constraint[0] in "<>=!~" else " "
    rest = extras + joint + constraint
    cited: dict[str, object] = {
        "ecosystem": wanted.ecosystem,
        "name": wanted.name,
        "constraint": constraint or None,
        "via": wanted.via,
    }
    if wanted.provider and not wanted.elsewhere:
        cited["provider"] = wanted.provider
    if wanted.route and wanted.route.indexes:
        cited["indexes"] = [host(url) for url in wanted.route.indexes]
    identity = f"{wanted.via} {wanted.ecosystem}:{REGISTRIES[wanted.ecosystem].canonical(wanted.name)}{rest}"
    decided = Judgement(Verdict.SKIPPED, reason=wanted.elsewhere) if wanted.elsewhere else None
    return Mention("package", wanted.name + rest, location, identity, cited, wanted, decided)
