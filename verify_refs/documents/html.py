"""Web pages: the text that a browser shows, with code set off as in Markdown, and a map back to the source."""

import re
from html import unescape
from html.parser import HTMLParser

from verify_refs.documents.document import Document
from verify_refs.documents.flow import BULLET, Flow, whole_number

_BLOCKS = frozenset({
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl", "dt",
    "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li",
    "main", "nav", "ol", "option", "p", "section", "summary", "table", "ul",
})  # fmt: skip
_UNSEEN = frozenset({"script", "style", "template", "del"})
_STRAY_ENDING = 8  # characters, too few for a reference
_FENCE = "```"
# The parser resolves character references without saying how long they were, so ampersands are hidden from it.
_AMPERSAND = "\0"
_REFERENCE = r"\0#?\w{1,32};?"
_IN_PROSE = re.compile(rf"(?P<space>[ \t\n\f]+)|{_REFERENCE}|\0|[^ \t\n\f\0]+(?: [^ \t\n\f\0]+)*")
_IN_CODE = re.compile(rf"\n|{_REFERENCE}|\0|[^\n\0]+")


def read_html(path: str, source: str) -> Document:
    reader = _Reader()
    # Browsers take "<![" for the start of a comment; the parser would raise.
    reader.feed(source.replace("&", _AMPERSAND).replace("<![", "<!!"))
    # Closing the parser would take quadratic time over what is left, which a browser doesn't show either.
    if len(reader.rawdata) > _STRAY_ENDING:
        reader.flow.unread.append(
            f"A tag or comment in line {reader.getpos()[0]} never ends, so the rest was not read."
        )
    return reader.flow.document(path, "html", tuple(reader.origins))


def _resolved(text: str) -> str:
    return unescape(text.replace(_AMPERSAND, "&")) if _AMPERSAND in text else text


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.flow = Flow()
        self.origins: list[tuple[int, int, int]] = [(0, 1, 1)]
        self._unseen: str | None = None
        self._space = False
        self._preformatted = self._raised = False
        self._line_open = False  # the last line of a code block has text
        self._next_numbers: list[int | None] = []  # for each open list; None for bullets
        self._link: tuple[int, str] | None = None
        self._row_start = 0
        self._quote_starts: list[int] = []  # of each open <blockquote>

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._unseen or tag in _UNSEEN:
            self._unseen = self._unseen or tag
            return
        attributes = {name: _resolved(value or "") for name, value in attrs}
        if tag == "a":
            self._link = (self.flow.position + (self._space and not self.flow.at_start), attributes.get("href", ""))
        elif tag == "sup":
            self._raised = True
        elif self._preformatted:
            self._code_tag(tag, attributes)
        else:
            self._open(tag, attributes)

    def _code_tag(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "br" or (tag in _BLOCKS and self._line_open):
            self.flow.write("\n")
            self._line_open = False
        elif tag == "code" and self.flow.at_start and (language := _language(attributes)):
            self.flow.label(f"{_FENCE}{language}\n")

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _BLOCKS or tag == "pre":
            self.flow.paragraph()
        match tag:
            case "pre":
                self._preformatted, self._line_open, self._space = True, False, False
                self.flow.label(f"{_FENCE}{_language(attributes)}\n")
            case "code":
                self._write("`", *self.getpos())
                self._space = False
            case "blockquote":
                self._quote_starts.append(self.flow.label_start)
            case "q":
                self._write("“", *self.getpos())
            case "br":
                self.flow.paragraph("\n\n" if self.flow.at_start else "\n")
            case "ol" | "ul":
                self._next_numbers.append(whole_number(attributes.get("start"), 1) if tag == "ol" else None)
            case "li":
                self._item(attributes)
            case "tr":
                self.flow.end_row()
                self._row_start = self.flow.end
            case "td" | "th":
                self.flow.cell(self._row_start)

    def _item(self, attributes: dict[str, str]) -> None:
        if not self._next_numbers or self._next_numbers[-1] is None:
            self.flow.label(BULLET)
        else:
            number = whole_number(attributes.get("value"), self._next_numbers[-1])
            self._next_numbers[-1] = number + 1
            self.flow.label(f"{number}. ")

    def handle_endtag(self, tag: str) -> None:
        if self._unseen:
            self._unseen = None if tag == self._unseen else self._unseen
        elif tag == "a" and self._link:
            self.flow.add_link(*self._link)
            self._link = None
        elif tag == "sup":
            self._raised = False
        elif tag == "pre" and self._preformatted:
            if not self.flow.at_start:
                self.flow.write(f"\n{_FENCE}" if self._line_open else _FENCE)
            self._preformatted = False
            self.flow.end_paragraph()
        elif not self._preformatted:
            self._close(tag)

    def _close(self, tag: str) -> None:
        if tag == "code":
            self.flow.write("`")
        elif tag == "q":
            self.flow.write("”")
        elif tag in ("table", "tr"):
            self.flow.end_row()
        elif tag in _BLOCKS or tag == "title":
            self.flow.end_paragraph()
        if tag == "blockquote" and self._quote_starts:
            start = self._quote_starts.pop()
            if start < self.flow.end and not self._quote_starts:
                self.flow.block_quotes.append((start, self.flow.end))
        if tag in ("ol", "ul") and self._next_numbers:
            self._next_numbers.pop()

    def handle_comment(self, data: str) -> None:
        if "verify-refs:" in data:  # an instruction to us, which the pipeline looks for in the text
            self._write(f"<!--{' '.join(_resolved(data).split())} -->", *self.getpos())

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        line, column = self.getpos()
        for match in (_IN_CODE if self._preformatted else _IN_PROSE).finditer(data):
            piece = match[0]
            if match.lastgroup == "space":
                self._space = True
            elif piece != "\n" or not self.flow.at_start:
                self._write(_resolved(piece), line, column)
                self._line_open = piece != "\n"
            if "\n" in piece:
                line, column = line + piece.count("\n"), len(piece) - piece.rindex("\n") - 1
            else:
                column += len(piece)

    def _write(self, text: str, line: int, column: int) -> None:
        if self._space and not self.flow.at_start:
            self.flow.write(" ")
        self._space = False
        # A list item starts at its number, which the source doesn't have.
        if self.flow.at_start:
            self.origins.append((self.flow.label_start, line, column + 1))
        self.origins.append((self.flow.position, line, column + 1))
        (self.flow.write_raised if self._raised else self.flow.write)(text)


def _language(attributes: dict[str, str]) -> str:
    match = re.search(r"\blang(?:uage)?-(\w{1,20})", attributes.get("class", ""))
    return match[1] if match else ""
