"""From a file to its mentions of packages."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from verify_refs.core.errors import UnreadableError
from verify_refs.core.kind import Found, Include, Problem
from verify_refs.core.model import Judgement, Location, Mention, ReasonCode, Verdict
from verify_refs.core.project import Project
from verify_refs.documents import Document, Source
from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.ecosystem import Format
from verify_refs.packages.ecosystems import ECOSYSTEMS, ecosystem_formats
from verify_refs.packages.extract import formats, path_roles, unsupported
from verify_refs.packages.extract.items import MALFORMED, File, Item, Occurrence, Own
from verify_refs.packages.extract.resolve import resolve
from verify_refs.packages.extract.second_pass import SecondPass
from verify_refs.packages.extract.surroundings import Surroundings
from verify_refs.packages.sources.registry import host
from verify_refs.text.phrases import listed

_LONGEST_CONSTRAINT = 200
_SYNTAXES = {"JSONDecodeError": "not valid JSON", "TOMLDecodeError": "not valid TOML"}
_DIFF = r"(?:(?!```|--- ).*+\n)*+--- .*+\n\+\+\+ .*+\n@@ "  # and no fence before it, as in a document
_UNREAD = "It may be no public package, so it was not sent. If it is meant as one, check it with `check --package`."


class _Markup(Source):
    """A file as it is written. A page's scripts, and settings that hold a chat, are no part of the text shown."""

    format = "text"
    is_chat = False


def extract(source: Source, project: Project) -> Iterator[Found]:
    if source.role == "package":
        yield _argument(source, project)
        return
    path = _path(source, project)
    if source.suffix in (".html", ".htm") and not source.role:
        yield from _extract(_Markup(source.path, source.data, source.file, named=False), project, path)
        if not source.named:
            return
    if source.is_chat and formats.format_of(path):
        yield from _extract(_Markup(source.path, source.data, source.file), project, path)
    yield from _extract(source, project, path)


def _extract(source: Source, project: Project, path: str) -> Iterator[Found]:
    format_, data = _format(source, path), _searchable(source)
    is_text = formats.format_of(path) or formats.is_configuration(path) or source.format in ("text", "markdown")
    second_pass = SecondPass(path, data if is_text and not source.is_bibliography else b"", named=source.named)
    has_others = second_pass.applies and (
        unsupported.manifest_of(path) or second_pass.keywords.hold_any(unsupported.KEYWORDS)
    )
    if not (format_ or second_pass or has_others):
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
    if file.named and not formats.format_of(path) and re.match(_DIFF, file.text):
        yield from _in_a_diff(source, file)
        return
    items = _read(format_, file) if format_ else []
    is_document = formats.PROSE in (format_, formats.format_of(path))
    items += list(second_pass.missed(file, items, is_document=is_document))
    yield from _resolved(source, items, Surroundings(file, items, is_document=is_document))
    for ecosystem, name, start in unsupported.found_in(path, file.text) if has_others else ():
        yield _unsupported_mention(ecosystem, name, document.locate(start, start))


def _in_a_diff(source: Source, diff: File) -> Iterator[Found]:
    """Reads each file of a diff under its own name, and keeps what the added lines name."""
    from verify_refs.packages.extract.readers import diffs, embedded

    sides = list(diffs.new_sides(diff.text))
    paths = " ".join(side.path for side in sides)
    made = [Own(it.name, module, "module") for it in ECOSYSTEMS.values() for module in it.modules_named_in(paths)]
    for side in sides:
        file, format_ = File(side.text, side.path, diff.project), formats.format_of(side.path)
        items = embedded.read_as(file, format_, side.text) if format_ else []
        if items is None:
            yield Problem(f"The diff shows too little of {side.path} to read its packages. Check the whole file.")
            items = [item for item in _read(format_, file) if isinstance(item, Occurrence)] if format_ else []
        is_document = format_ is formats.PROSE
        items += list(
            SecondPass(side.path, side.text.encode(), named=False).missed(file, items, is_document=is_document)
        )
        placed = ((item.claim, side.added_at(item.start)) for item in items if isinstance(item, Occurrence))
        added: list[Item] = [Occurrence(claim, start) for claim, start in placed if start is not None]
        yield from _resolved(source, added, Surroundings(file, [*items, *made], is_document=is_document))
        for ecosystem, name, offset in unsupported.found_in(side.path, side.text):
            start = side.added_at(offset) or 0
            yield _unsupported_mention(ecosystem, name, source.document.locate(start, start))


def _resolved(source: Source, items: list[Item], around: Surroundings) -> Iterator[Found]:
    resolved: dict[PackageClaim, list[PackageClaim]] = {}
    local_imports: set[PackageClaim] = set()  # each is listed once a file
    for item in items:
        if isinstance(item, Occurrence):
            if item.claim not in resolved:
                resolved[item.claim] = resolve(item.claim, around)
            for claim in resolved[item.claim]:
                if claim not in local_imports:
                    yield _mention(claim, _locate(source.document, item, claim))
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
    if source.is_chat:
        return formats.PROSE
    format_ = formats.format_of(path) or formats.format_of(source.name if source.named else "")
    if not source.named:
        data = _searchable(source)
        if format_ is formats.BY_FIRST_LINE and not data.startswith(b"#!"):
            return None
        return format_ if format_ and any(word in data for word in format_.keywords) else None
    if source.is_bibliography:
        return None
    if source.format == "html":
        return formats.PROSE
    if format_ in (None, formats.BY_FIRST_LINE) and source.format == "text" and source.suffix != ".tex":
        return formats.format_in(source.document.text)
    return format_ or formats.PROSE


def _searchable(source: Source) -> bytes:
    """Returns bytes in which an ASCII word can be found before they are decoded, also if they are UTF-16."""
    return source.data.replace(b"\0", b"") if b"\0" in source.data[:100] else source.data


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
    if claim.unread or claim.question:
        decided = Judgement(Verdict.UNCHECKED, reason=claim.question or _UNREAD, reason_code=ReasonCode.BY_HAND)
    return Mention("package", claim.name + rest, location, identity, cited, claim, decided)


def _unsupported_mention(ecosystem: unsupported.Unsupported, name: str, location: Location) -> Mention[PackageClaim]:
    claim = PackageClaim(ecosystem.name, name, "manifest" if unsupported.manifest_of(name) else "command")
    what = "this file's" if claim.via == "manifest" else "this command's"
    reason = f"verify-refs doesn't check {ecosystem.title} packages. Check {what} by hand, or pass --allow coverage."
    cited: dict[str, object] = {"ecosystem": ecosystem.name, "name": name, "constraint": None, "via": claim.via}
    decided = Judgement(Verdict.UNCHECKED, reason=reason, reason_code=ReasonCode.COVERAGE)
    return Mention("package", name, location, f"{claim.via} {ecosystem.name}:{name}", cited, claim, decided)
