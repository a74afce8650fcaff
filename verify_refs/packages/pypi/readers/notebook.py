"""Jupyter notebooks. Each cell is read as text of its own, and what it names is then found in the JSON."""

import re
from collections.abc import Iterable, Iterator

import msgspec
from msgspec import Struct

from verify_refs.packages.extract.items import File, Item, Occurrence, Own
from verify_refs.packages.extract.keywords import Keywords
from verify_refs.packages.extract.readers import anywhere, embedded, prose
from verify_refs.packages.extract.readers.commands import ScriptIndexes, read_commands
from verify_refs.packages.extract.structured import table
from verify_refs.packages.pypi.readers import python_code
from verify_refs.text.spans import blank

_NOT_SHELL = re.compile(r"^(?![ \t]*+(?:[!%]|(?:pip|uv) ))(?<!\\\n).*+", re.MULTILINE)
_SHELL_CELL = re.compile(r"\s*+%%(bash|sh|shell|script (ba)?sh)\b")
_FOREIGN_CELL = re.compile(r"\s*+%%(js|javascript|html|markdown|latex|sql|R|ruby|perl|scala)\b")
_WRITES_MODULE = re.compile(r"\s*+%%(?:writefile|file) (?:-a )?(?:\S*/)?(\w+)\.py")
_CLONES = re.compile(r"git clone [^\n]{0,200}/([\w-]+)")
# Output that was cut short may end in half an emoji, which the parser refuses. Whole ones and other escapes are kept.
_SURROGATES = re.compile(r"(\\\\|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w)|\\u[dD][89a-fA-F]\w\w")
_ESCAPE = re.compile(r"\\(?:u[dD][89abAB]\w\w\\u\w{4}|u\w{4}|.)")


class _Cell(Struct):
    cell_type: str = ""
    source: msgspec.Raw = msgspec.Raw(b'""')


class _Notebook(Struct):
    cells: list[_Cell]
    metadata: dict[str, object] = {}


def read(file: File) -> Iterator[Item]:
    return ScriptIndexes(file.text, is_advice=True).bind(_read_cells(file))


def _read_cells(file: File) -> Iterator[Item]:
    if not file.text.strip():
        return
    file = file.part(_SURROGATES.sub(lambda escape: escape[1] or r"\ufffd", file.text))
    notebook = msgspec.json.decode(file.text, type=_Notebook)
    language = table(notebook.metadata, "kernelspec").get("language", "python")
    position = 0
    for cell in notebook.cells:
        raw = bytes(cell.source).decode()
        source: str | list[str] = msgspec.json.decode(raw, type=str | list[str])
        if not (text := "".join(source).replace("\r", " ")):
            continue
        position = max(file.text.find(raw, position), position)
        items = list(_read_cell(file.part(text), cell.cell_type, "py" in str(language).lower()))
        offsets = _offsets(raw) if items else []
        for item in items:
            yield Occurrence(item.claim, position + offsets[item.start]) if isinstance(item, Occurrence) else item
        position += len(raw)


def _read_cell(cell: File, sort: str, is_python: bool) -> Iterable[Item]:
    if sort != "code":
        return prose.read_markdown(cell)
    is_shell = _SHELL_CELL.match(cell.text)
    found = list(read_commands(cell, cell.text if is_shell else _NOT_SHELL.sub(lambda it: blank(it[0]), cell.text)))
    openings = Keywords(cell.text.encode(errors="replace")).command_openings() if "install" in cell.text else set()
    more = [*embedded.written(cell), *anywhere.commands(cell, openings, is_document=False)]
    placed = {item.start for item in found if isinstance(item, Occurrence)}
    found += (it for it in more if isinstance(it, Occurrence) and it.claim.via != "import" and it.start not in placed)
    if is_shell:
        return found
    found += (Own("pypi", name, "module") for name in _CLONES.findall(cell.text))
    if written := _WRITES_MODULE.match(cell.text):
        found.append(Own("pypi", written[1], "module"))
    return [*found, *python_code.imports(cell.text)] if is_python and not _FOREIGN_CELL.match(cell.text) else found


def _offsets(raw: str) -> list[int]:
    """Returns the offset in the JSON of each character of a cell's text."""
    offsets: list[int] = []
    for string in re.finditer(r'"((?:[^"\\]++|\\.)*+)"', raw):
        place = string.start(1)
        for escape in _ESCAPE.finditer(raw, *string.span(1)):
            offsets += range(place, escape.start() + 1)
            place = escape.end()
        offsets += range(place, string.end(1))
    return offsets
