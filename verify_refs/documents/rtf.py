"""Rich Text Format, read as if every tracked change were accepted.

striprtf's converter drops footnotes and keeps deleted text, so only its tables of the format's keywords are used.
"""

import codecs
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

from striprtf.striprtf import charset_map, destinations

from verify_refs.core.errors import UnreadableError
from verify_refs.documents.bounds import check_nesting
from verify_refs.documents.document import Document
from verify_refs.documents.flow import BULLET, Flow

_TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    r"|(?P<bytes>(?:\\'[0-9a-fA-F]{2}[\r\n]*)+)|\\(?P<symbol>.)|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)",
    re.DOTALL,
)
_CHARACTERS = {
    "line": "\n",
    "tab": "\t",
    "emdash": "—",
    "endash": "–",
    "emspace": " ",
    "enspace": " ",
    "qmspace": " ",
    "bullet": "•",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
    "~": "\u00a0",
    "_": "-",
    "{": "{",
    "}": "}",
    "\\": "\\",
}
_PARAGRAPH_ENDS = frozenset({"par", "sect", "page", "\n", "\r"})
_ASIDES = frozenset({"footnote", "shptxt"})
_GATHERED = frozenset({"fldinst", "listtext", "pntext"})  # groups whose text is about the text
_READ = frozenset({"field", "fldrslt", "shp", "shpinst", "ud", "nesttableprops"}) | _ASIDES | _GATHERED
_PASSED_OVER = (destinations | {"shprslt", "nonesttables"}) - _READ


@dataclass
class _Group:
    """What a pair of braces holds: control words with their numbers, text, and further groups."""

    items: "list[_Group | tuple[str, int | None] | str | bytes]" = field(default_factory=list)

    @property
    def words(self) -> list[str]:
        return [item[0] for item in self.items[:3] if isinstance(item, tuple)]


@dataclass
class _State:
    encoding: str = "cp1252"
    fallback: int = 1  # how many characters follow a \u for readers without Unicode
    deleted: bool = False
    hidden: bool = False
    raised: bool = False
    gathered: list[str] | None = None


def read_rtf(path: str, data: bytes) -> Document:
    reader = _Reader()
    reader.group(_parse(data.decode("latin-1")), _State())
    return reader.flow.document(path, "rtf")


def _tokens(source: str) -> Iterator[re.Match[str]]:
    position = source.index("{")
    while token := _TOKEN.search(source, position):
        position = token.end() + (max(int(token["number"] or 0), 0) if token["word"] == "bin" else 0)
        yield token


def _parse(source: str) -> _Group:
    open_groups = [_Group()]
    for token in _tokens(source):
        items = open_groups[-1].items
        if token["brace"] == "{":
            items.append(group := _Group())
            open_groups.append(group)
            check_nesting(len(open_groups))
        elif token["brace"]:
            closed = open_groups.pop()
            if len(open_groups) == 1 and "\\par" not in source[token.end() :]:
                return closed
            if len(open_groups) == 1:
                break
        elif token["text"]:
            items.append(_literal(token["text"].encode("latin-1")))
        elif token["bytes"]:
            items.append(bytes.fromhex(token["bytes"].replace("\\'", "")))
        else:
            items.append((token["word"] or token["symbol"], int(token["number"]) if token["number"] else None))
    raise UnreadableError("This RTF file is damaged or incomplete. Open it in a word processor and save it again.")


def _literal(raw: bytes) -> str | bytes:
    """Text, or bytes in the font's encoding. Programs other than word processors often write UTF-8, unescaped."""
    text = raw.decode(errors="ignore")
    return text if len(text.encode()) == len(raw) else raw


def _codec(name: str | None, default: str) -> str:
    try:
        return codecs.lookup(name).name if name else default
    except LookupError:
        return default


class _Reader:
    def __init__(self) -> None:
        self.flow = Flow()
        self._encoding = "cp1252"
        self._fonts: dict[int | None, str] = {}
        self._to_skip = 0
        self._half = ""  # the first of a pair of surrogates
        self._instruction = ""
        self._row_start: int | None = None
        self._aside = False

    def group(self, group: _Group, outer: _State) -> None:
        state = replace(outer)
        for item in group.items:
            if isinstance(item, _Group):
                self._inner(item, state)
            elif isinstance(item, tuple):
                self._control(*item, state)
            else:
                skipped = min(self._to_skip, len(item))
                self._to_skip -= skipped
                rest = item[skipped:]
                self._write(rest if isinstance(rest, str) else rest.decode(state.encoding, "replace"), state)
        self._to_skip = 0

    def _inner(self, group: _Group, state: _State) -> None:
        words = group.words
        name = next((word for word in words if word != "*"), "")
        if name == "fonttbl":
            self._read_fonts(group)
        elif name == "upr":  # the same text twice, the second time in Unicode
            self.group(_Group(group.items[-1:]), state)
        elif name in _ASIDES and not state.deleted:
            write = self._later(group)
            self.flow.aside(self.flow.note(write) if name == "footnote" else write)
        elif name in _GATHERED:
            self._gather(name, group, state)
        elif name == "field":
            start = self.flow.position
            self.group(group, state)
            if not state.deleted:
                self.flow.add_field(start, self._instruction)
            self._instruction = ""
        elif name in _READ or not (name in _PASSED_OVER or words[:1] == ["*"]):
            self.group(group, state)

    def _later(self, group: _Group) -> Callable[[], None]:
        def write() -> None:
            self._aside = True
            self.group(group, _State(self._encoding))
            self._aside = False

        return write

    def _gather(self, name: str, group: _Group, state: _State) -> None:
        pieces: list[str] = []
        self.group(group, replace(state, gathered=pieces))
        text = "".join(pieces).strip()
        if name == "fldinst":
            self._instruction = text
        elif text:
            self.flow.label(f"{text} " if any(map(str.isalnum, text)) else BULLET)

    def _read_fonts(self, table: _Group) -> None:
        font = None
        entries = (entry.items if isinstance(entry, _Group) else [entry] for entry in table.items)
        for item in chain.from_iterable(entries):
            if isinstance(item, tuple) and item[0] == "f":
                font = item[1]
            elif isinstance(item, tuple) and item[0] == "fcharset" and (item[1] or 0) > 2:
                self._fonts[font] = _codec(charset_map.get(item[1] or 0), self._encoding)

    def _control(self, word: str, number: int | None, state: _State) -> None:
        if word in _CHARACTERS:
            self._write(_CHARACTERS[word], state)
        elif word == "u" and number is not None:
            self._unicode(chr(number % 0x10000), state)
        elif word in _PARAGRAPH_ENDS or word in ("intbl", "cell", "nestcell", "row", "nestrow"):
            if not state.deleted and state.gathered is None:
                self._structure(word)
        else:
            self._format(word, number, state)

    def _format(self, word: str, number: int | None, state: _State) -> None:
        match word:
            case "ansicpg":
                state.encoding = self._encoding = _codec(f"cp{number}", self._encoding)
            case "f":
                state.encoding = self._fonts.get(number, self._encoding)
            case "uc":
                state.fallback = max(number or 0, 0)
            case "deleted" | "mvf":
                state.deleted = number != 0
            case "v":
                state.hidden = number != 0
            case "super" | "sub" | "nosupersub":
                state.raised = word == "super" and number != 0
            case "plain":
                state.deleted = state.hidden = state.raised = False

    def _structure(self, word: str) -> None:
        if word in ("intbl", "cell", "nestcell"):
            if self._row_start is None:
                self._row_start = self.flow.end if word == "intbl" else 0
            if word != "intbl":
                self.flow.cell(self._row_start)
            return
        if word in ("row", "nestrow"):
            self._row_start = None
            self.flow.end_row()
        self.flow.end_paragraph()
        if self._row_start is None and not self._aside:
            self.flow.write_asides()

    def _unicode(self, unit: str, state: _State) -> None:
        if "\ud800" <= unit < "\udc00":
            self._half = unit
        else:
            text, self._half = self._half + unit, ""
            self._write(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"), state)
        self._to_skip = state.fallback

    def _write(self, text: str, state: _State) -> None:
        if state.deleted:
            return
        if state.gathered is not None:
            state.gathered.append(text)
        elif not state.hidden:
            (self.flow.write_raised if state.raised else self.flow.write)(text)
