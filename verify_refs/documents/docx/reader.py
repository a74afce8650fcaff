"""The walk through a Word document's XML."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from verify_refs.documents.archive import Element, attribute, child, name_of
from verify_refs.documents.bounds import check_nesting
from verify_refs.documents.docx.block_quotes import BlockQuotes
from verify_refs.documents.docx.headings import Headings
from verify_refs.documents.docx.numbering import Numbering, value
from verify_refs.documents.docx.package import Package, Part
from verify_refs.documents.flow import Flow
from verify_refs.documents.scans.pasted import unread_scans

# Deleted and moved-away text, properties, and the second copy of a text box that is kept for old versions of Word.
_PASSED_OVER = frozenset(
    {"del", "moveFrom", "pPr", "rPr", "sdtPr", "sdtEndPr", "tblPr", "tblGrid", "trPr", "tcPr", "sectPr", "rt"}
)
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OFF = ("0", "false", "off")
# A volume, an abbreviation and a page. The rest of a margin is the document's own caption, number or identifier.
_CITES = re.compile(r"(?<![\w:/-])\d{1,4}\s(?:(?:[A-Z][A-Za-z']{0,7}\.\s?){1,4}(?:\d(?:d|th)\s)?|WL\s)\d")
_EMBEDDED = "A document embedded in it was not read. Open the file in Word and save it again."


@dataclass
class _OpenField:
    start: int
    instruction: list[str] = field(default_factory=list)
    shown: bool = False  # past its instruction, and in its result


class Reader:
    def __init__(self, package: Package) -> None:
        self.texts: list[tuple[int, Element]] = []  # each w:t, and where its text starts
        self._flow = Flow()
        self._package = package
        self._part = package.main
        self._numbering = Numbering(package)
        self._headings = Headings(package)
        self._block_quotes = BlockQuotes(package)
        self._notes = {
            (sort, attribute(note, "id")): (part, note)
            for sort, part in package.notes.items()
            if part
            for note in part.root
        }
        self._endnotes: list[Callable[[], None]] = []
        self._fields: list[_OpenField] = []
        self._depth = 0
        self._raised = False
        self._rows: list[bool] = []  # for each open row, whether a page began in it
        self._aside = False
        self._handlers: dict[str, Callable[[Element], None]] = {
            "p": self._paragraph,
            "r": self._run,
            "t": self._text,
            "tr": self._row,
            "hyperlink": self._hyperlink,
            "fldSimple": self._simple_field,
            "fldChar": self._field_mark,
            "instrText": self._instruction,
            "footnoteReference": self._note_reference,
            "endnoteReference": self._note_reference,
            "txbxContent": lambda box: self._flow.aside(self._later(self._part, box)),
            "AlternateContent": self._alternatives,
            "lastRenderedPageBreak": self._page_break,
            "altChunk": lambda _: self._flow.unread.append(_EMBEDDED),
        }

    def read(self) -> Flow:
        self._children(self._package.main.root)
        self._flow.unread += unread_scans(self._package.main.root)
        for write in self._endnotes:
            write()
        self._flow.write_asides()
        self._margins()
        return self._flow

    def _margins(self) -> None:
        """Writes last each paragraph of a header or footer that cites something."""
        body_texts = len(self.texts)
        for sort in ("header", "footer"):
            for part in self._package.all_related(self._package.main.name, sort):
                for paragraph in part.root.iter("{*}p"):
                    if _CITES.search("".join(text.text or "" for text in paragraph.iter("{*}t"))):
                        self._flow.aside(self._later(part, paragraph))
        self._flow.write_asides()
        del self.texts[body_texts:]  # Word allows no comment in a margin

    def _children(self, parent: Element) -> None:
        self._depth += 1
        check_nesting(self._depth)
        for element in parent:
            name = name_of(element)
            if handler := self._handlers.get(name):
                handler(element)
            elif name in _CHARACTERS:
                self._flow.write(_CHARACTERS[name])
            elif name not in _PASSED_OVER and len(element):
                self._children(element)
        self._depth -= 1

    def _later(self, part: Part, content: Element) -> Callable[[], None]:
        def write() -> None:
            outer = self._part, self._fields, self._aside
            self._part, self._fields, self._aside = part, [], True
            self._children(content)
            self._part, self._fields, self._aside = outer

        return write

    def _paragraph(self, paragraph: Element) -> None:
        properties = child(paragraph, "pPr")
        mark = child(properties, "rPr")
        runs_on = child(mark, "del") is not None or child(mark, "moveFrom") is not None
        if not runs_on and (label := self._numbering.label(properties)) and self._flow.at_start:
            self._flow.label(label)
        start = self._flow.label_start
        self._children(paragraph)
        if start < self._flow.end and not self._aside and self._headings.include(properties):
            self._flow.headings.append((start, self._flow.end))
        elif start < self._flow.end and self._block_quotes.include(properties):
            self._flow.block_quotes.append((start, self._flow.end))
        if not runs_on:
            self._flow.end_paragraph()
            self._write_asides()

    def _write_asides(self) -> None:
        if not self._rows and not self._aside:
            self._flow.write_asides()

    def _run(self, run: Element) -> None:
        self._raised = False
        if len(run) and name_of(run[0]) == "rPr":
            for setting in run[0].iterchildren("{*}vanish", "{*}vertAlign"):
                if name_of(setting) == "vertAlign":
                    self._raised = value(setting) == "superscript"
                elif value(setting) not in _OFF and child(run, "t") is not None:
                    return
        self._children(run)

    def _text(self, element: Element) -> None:
        text = (element.text or "").replace("\n", " ")
        if self._fields and not self._fields[-1].shown:
            return
        self.texts.append((self._flow.position, element))
        if self._raised:
            self._flow.write_raised(text)
        else:
            self._flow.write(text)

    def _row(self, row: Element) -> None:
        if child(row, "trPr", "del") is not None:
            return
        start = self._flow.end
        self._rows.append(False)
        for cell in row:
            if name_of(cell) != "trPr":
                self._flow.cell(start)
                self._children(cell)
        self._rows.pop()
        self._flow.end_row()
        self._write_asides()

    def _page_break(self, _: Element) -> None:
        # Word marks the break in each cell of a row.
        if not self._aside and not any(self._rows):
            self._flow.page()
            self._rows = [True] * len(self._rows)

    def _hyperlink(self, link: Element) -> None:
        with self._flow.link(self._part.targets.get(attribute(link, "id") or "")):
            self._children(link)

    def _simple_field(self, element: Element) -> None:
        start = self._flow.position
        self._children(element)
        self._flow.add_field(start, attribute(element, "instr") or "")

    def _field_mark(self, mark: Element) -> None:
        sort = attribute(mark, "fldCharType")
        if sort == "begin":
            self._fields.append(_OpenField(self._flow.position))
        elif self._fields and sort == "separate":
            self._fields[-1].shown = True
        elif self._fields and sort == "end":
            closed = self._fields.pop()
            self._flow.add_field(closed.start, "".join(closed.instruction))
        if self._fields and (data := child(mark, "fldData")) is not None:
            self._flow.add_field(self._flow.position, f"fldData {''.join((data.text or '').split())}")

    def _instruction(self, element: Element) -> None:
        if self._fields:
            self._fields[-1].instruction.append(element.text or "")

    def _note_reference(self, reference: Element) -> None:
        sort = name_of(reference).removesuffix("Reference")
        # Each note is taken once, so one that refers to itself ends.
        if note := self._notes.pop((sort, attribute(reference, "id")), None):
            write = self._flow.note(self._later(*note))
            if sort == "endnote":
                self._endnotes.append(write)
            else:
                self._flow.aside(write)

    def _alternatives(self, alternatives: Element) -> None:
        if len(alternatives):
            self._children(alternatives[0])
