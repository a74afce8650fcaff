"""From a file to its mentions of packages."""

from collections.abc import Iterator
from pathlib import PurePath

from verify_refs.core.errors import UnreadableError
from verify_refs.core.kind import Found, Include, Problem
from verify_refs.core.model import Judgement, Location, Mention, ReasonCode, Verdict
from verify_refs.core.project import Project
from verify_refs.documents import Document, Source
from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.ecosystems import REGISTRIES
from verify_refs.packages.extract import formats, path_roles
from verify_refs.packages.extract.items import File, Item, Occurrence
from verify_refs.packages.extract.resolve import Surroundings, resolve
from verify_refs.packages.sources.registry import host

_LONGEST_CONSTRAINT = 200
_SYNTAXES = {"JSONDecodeError": "not valid JSON", "TOMLDecodeError": "not valid TOML"}
_BIBLIOGRAPHIES = (".bib", ".bbl", ".ris")
_COMMAND_SIGNS = (b"pip", b"npm", b"npx", b"yarn", b"bun ", b"bunx", b"uv", b"pdm", b"poetry", b"install", b" add ")
_LIST_SIGNS = (b"==", b">=", b"~=", b"ependencies", b"npm:", b"pip", b"pypi")
_UNREAD = "It seems to be installed here, in a form that verify-refs doesn't read. Check it with `check --package`."


def extract(source: Source, project: Project) -> Iterator[Found]:
    if source.role == "package":
        yield _argument(source, project)
        return
    path = _path(source, project)
    format_ = _format(source, path)
    nets = _nets(source, path)
    if not (format_ or nets):
        return
    try:
        document = source.document
    except UnreadableError:
        if not source.named and (path_roles.is_fixture(path) or not format_):
            return
        raise
    # In a brief or a paper only install commands count: its listings are excerpts that the layout has broken up.
    is_typeset = document.format not in ("text", "markdown")
    file = File(document.body if is_typeset else document.text, path, project, source.named and not is_typeset)
    items = _read(format_, file) if format_ else []
    around = Surroundings(file, items, is_document=formats.PROSE in (format_, formats.format_of(path)))
    items = [*items, *_missed(nets, items, around)]
    resolved: dict[PackageClaim, list[PackageClaim]] = {}
    local_imports: set[PackageClaim] = set()  # each is listed once a file
    for item in items:
        if isinstance(item, Occurrence):
            if item.claim not in resolved:
                resolved[item.claim] = resolve(item.claim, around)
            for claim in resolved[item.claim]:
                if claim not in local_imports:
                    yield _mention(claim, _locate(document, item, claim))
                if claim.elsewhere and claim.via == "import":
                    local_imports.add(claim)
        elif isinstance(item, Problem | Include) and not _may_be_broken(source, around):
            yield item


def _may_be_broken(source: Source, around: Surroundings) -> bool:
    return not source.named and (around.is_made_up or path_roles.is_template(around.file.path, around.file.text))


def _path(source: Source, project: Project) -> str:
    """From the project's root. Text that comes from no file counts as lying in the folder that it is used in."""
    return (source.place and project.relative(source.place)) or PurePath(source.path).name


def _format(source: Source, path: str) -> formats.Format | None:
    if source.role:
        return formats.REQUIREMENTS if source.role == "requirements" else None
    format_ = formats.format_of(path) or formats.format_of(source.name if source.named else "")
    if not source.named:
        data = _searchable(source)
        if format_ is formats.BY_FIRST_LINE and not data.startswith(b"#!"):
            return None
        return format_ if format_ and any(sign in data for sign in format_.signs) else None
    if source.suffix in _BIBLIOGRAPHIES:
        return None
    if format_ in (None, formats.BY_FIRST_LINE) and source.format == "text" and source.suffix != ".tex":
        return formats.format_in(source.document.text)
    return format_ or formats.PROSE


def _searchable(source: Source) -> bytes:
    """Bytes in which an ASCII word can be found before they are decoded, also if they are UTF-16."""
    return source.data.replace(b"\0", b"") if b"\0" in source.data[:100] else source.data


def _nets(source: Source, path: str) -> set[str]:
    """Whether to look for `commands` and for `lists` that the file's reader, if it has one, may pass over."""
    format_, data = formats.format_of(path), _searchable(source)
    is_idle = not source.named and (path_roles.is_fixture(path) or path_roles.is_history(path))
    is_code = format_ in (formats.PYTHON, formats.JAVASCRIPT, formats.COMPONENT)
    is_text = format_ or formats.is_configuration(path) or source.format in ("text", "markdown")
    if is_idle or not is_text or format_ in formats.LOCKS or source.suffix in _BIBLIOGRAPHIES:
        return set()
    if is_code and path_roles.is_test(path) and not source.named:  # tests of tools are full of made-up commands
        return set()
    nets = {"commands"} if any(sign in data for sign in _COMMAND_SIGNS) else set()
    may_list = not (is_code or (format_ and format_.declares)) or path.endswith(("setup.py", "noxfile.py"))
    return nets | {"lists"} if may_list and any(sign in data for sign in _LIST_SIGNS) else nets


def _missed(nets: set[str], items: list[Item], around: Surroundings) -> Iterator[Occurrence]:
    """What the nets catch, less the names that the file's own reader has declared or installed."""
    if not nets:
        return
    from verify_refs.packages.extract.readers import unread

    caught = list(unread.commands(around.file, is_document=around.is_document)) if "commands" in nets else []
    caught += unread.lists(around.file) if "lists" in nets else ()
    seen = {_key(item.claim) for item in items if isinstance(item, Occurrence) and item.claim.via != "import"}
    for occurrence in caught:
        if _key(occurrence.claim) not in seen:
            seen.add(_key(occurrence.claim))
            yield occurrence


def _key(claim: PackageClaim) -> tuple[str, str]:
    return claim.ecosystem, REGISTRIES[claim.ecosystem].canonical(claim.name)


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


def _argument(source: Source, project: Project) -> Mention[PackageClaim]:
    text = source.data.decode("utf-8", "replace").strip()
    ecosystem, _, argument = text.partition(":")
    registry = REGISTRIES.get(ecosystem.lower())
    claim = registry.parse(argument, "command") if registry else None
    if not claim or claim.elsewhere:
        raise UnreadableError("Give a package as pypi:NAME, pypi:NAME==VERSION, npm:NAME or npm:NAME@RANGE.")
    resolved = resolve(
        claim, Surroundings(File(text, _path(source, project), project, named=True), (), is_document=False)
    )
    return _mention(resolved[0] if resolved else claim, Location(source.path, end=len(text)))


def _locate(document: Document, occurrence: Occurrence, claim: PackageClaim) -> Location:
    start = min(occurrence.start, len(document.text))
    return document.locate(start, min(start + len(claim.name), len(document.text)))


def _mention(claim: PackageClaim, location: Location) -> Mention[PackageClaim]:
    constraint = claim.constraint[:_LONGEST_CONSTRAINT]
    extras = f"[{','.join(claim.extras)}]" if claim.extras else ""
    joint = "" if not constraint else "@" if claim.ecosystem == "npm" else "" if constraint[0] in "<>=!~" else " "
    rest = extras + joint + constraint
    cited: dict[str, object] = {
        "ecosystem": claim.ecosystem,
        "name": claim.name,
        "constraint": constraint or None,
        "via": claim.via,
    }
    if claim.provider and not claim.elsewhere:
        cited["provider"] = claim.provider
    if claim.route and claim.route.indexes:
        cited["indexes"] = [host(url) for url in claim.route.indexes]
    identity = f"{claim.via} {claim.ecosystem}:{REGISTRIES[claim.ecosystem].canonical(claim.name)}{rest}"
    decided = Judgement(Verdict.SKIPPED, reason=claim.elsewhere) if claim.elsewhere else None
    if claim.unread:
        decided = Judgement(Verdict.UNCHECKED, reason=_UNREAD, reason_code=ReasonCode.BY_HAND)
    return Mention("package", claim.name + rest, location, identity, cited, claim, decided)
