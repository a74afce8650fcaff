"""From a file to its mentions of packages."""

from collections.abc import Iterator
from pathlib import PurePath

from verify_refs.core.errors import UnreadableError
from verify_refs.core.kind import Found, Include, Problem
from verify_refs.core.model import Judgement, Location, Mention, ReasonCode, Verdict
from verify_refs.core.project import Project
from verify_refs.documents import Document, Source
from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.ecosystem import Ecosystem, Format
from verify_refs.packages.ecosystems import ECOSYSTEMS, ecosystem_formats, installer_names
from verify_refs.packages.extract import formats, path_roles
from verify_refs.packages.extract.items import MALFORMED, File, Item, Occurrence
from verify_refs.packages.extract.resolve import resolve
from verify_refs.packages.extract.surroundings import Surroundings
from verify_refs.packages.sources.registry import host
from verify_refs.text.phrases import listed

_LONGEST_CONSTRAINT = 200
_SYNTAXES = {"JSONDecodeError": "not valid JSON", "TOMLDecodeError": "not valid TOML"}
_COMMAND_WORDS = (*(name.encode() for name in installer_names() if name.islower()), b"install", b" add ")
_UNREAD = "It seems to be installed here, in a form that verify-refs doesn't read. Check it with `check --package`."


def extract(source: Source, project: Project) -> Iterator[Found]:
    if source.role == "package":
        yield _argument(source, project)
        return
    path = _path(source, project)
    format_ = _format(source, path)
    has_commands, with_lists = _worth_searching(source, path)
    if not (format_ or has_commands or with_lists):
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
    items = [*items, *_missed(has_commands, with_lists, items, around)]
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
    """Returns the path from the project's root.

    Text that comes from no file counts as lying in the folder that it is used in.
    """
    return (source.place and project.relative(source.place)) or PurePath(source.path).name


def _format(source: Source, path: str) -> Format | None:
    if source.role:
        return next((format_ for format_ in ecosystem_formats() if format_.role == source.role), None)
    format_ = formats.format_of(path) or formats.format_of(source.name if source.named else "")
    if not source.named:
        data = _searchable(source)
        if format_ is formats.BY_FIRST_LINE and not data.startswith(b"#!"):
            return None
        return format_ if format_ and any(word in data for word in format_.keywords) else None
    if source.is_bibliography:
        return None
    if format_ in (None, formats.BY_FIRST_LINE) and source.format == "text" and source.suffix != ".tex":
        return formats.format_in(source.document.text)
    return format_ or formats.PROSE


def _searchable(source: Source) -> bytes:
    """Returns bytes in which an ASCII word can be found before they are decoded, also if they are UTF-16."""
    return source.data.replace(b"\0", b"") if b"\0" in source.data[:100] else source.data


def _worth_searching(source: Source, path: str) -> tuple[bool, list[Ecosystem]]:
    """Tells whether to search a file for commands that its reader may pass over, and for whose lists of packages."""
    format_, data = formats.format_of(path), _searchable(source)
    sort = format_.sort if format_ else "other"
    is_text = format_ or formats.is_configuration(path) or source.format in ("text", "markdown")
    if not is_text or sort == "lock" or source.is_bibliography:
        return False, []
    is_test_code = sort == "code" and path_roles.is_test(path)  # tests of tools are full of made-up commands
    if not source.named and (is_test_code or path_roles.is_fixture(path) or path_roles.is_history(path)):
        return False, []
    with_lists = [
        each
        for each in ECOSYSTEMS.values()
        if (sort == "other" or path.endswith(each.code_with_lists)) and any(word in data for word in each.list_keywords)
    ]
    return any(word in data for word in _COMMAND_WORDS), with_lists


def _missed(
    has_commands: bool, with_lists: list[Ecosystem], items: list[Item], around: Surroundings
) -> Iterator[Occurrence]:
    """Yields what a search of the whole text finds, less the names that the file's own reader has seen."""
    if not (has_commands or with_lists):
        return
    from verify_refs.packages.extract.readers import unread

    caught = list(unread.commands(around.file, is_document=around.is_document)) if has_commands else []
    caught += (each for ecosystem in with_lists for each in unread.lists(around.file, ecosystem))
    seen = {_key(item.claim) for item in items if isinstance(item, Occurrence) and item.claim.via != "import"}
    for occurrence in caught:
        if _key(occurrence.claim) not in seen:
            seen.add(_key(occurrence.claim))
            yield occurrence


def _key(claim: PackageClaim) -> tuple[str, str]:
    return claim.ecosystem, ECOSYSTEMS[claim.ecosystem].registry.canonical(claim.name)


def _read(format_: Format, file: File) -> list[Item]:
    items: list[Item] = []
    try:
        for item in format_.read(file):
            items.append(item)
    except ValueError as error:
        what = _SYNTAXES.get(type(error).__name__, "malformed")
        items.append(Problem(f"It is {what}, so its packages were not all read: {error}."))
    except MALFORMED:
        items.append(
            Problem("A part of it has the wrong shape or is nested too deeply, so its packages were not all read.")
        )
    return items


def _argument(source: Source, project: Project) -> Mention[PackageClaim]:
    text = source.data.decode("utf-8", "replace").strip()
    prefix, _, argument = text.partition(":")
    ecosystem = ECOSYSTEMS.get(prefix.lower())
    claim = ecosystem.registry.parse(argument, "command") if ecosystem else None
    if not claim or claim.elsewhere:
        forms = [f"{name}:{form}" for name, each in ECOSYSTEMS.items() for form in ("NAME", each.example)]
        raise UnreadableError(f"Give a package as {listed(forms, 'or')}.")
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
    registry = ECOSYSTEMS[claim.ecosystem].registry
    rest = extras + (registry.written(constraint) if constraint else "")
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
    identity = f"{claim.via} {claim.ecosystem}:{registry.canonical(claim.name)}{rest}"
    decided = Judgement(Verdict.SKIPPED, reason=claim.elsewhere) if claim.elsewhere else None
    if claim.unread:
        decided = Judgement(Verdict.UNCHECKED, reason=_UNREAD, reason_code=ReasonCode.BY_HAND)
    return Mention("package", claim.name + rest, location, identity, cited, claim, decided)
