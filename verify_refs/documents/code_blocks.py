"""Markdown's fenced code blocks, as people and language models really write them."""

import re
from collections.abc import Collection
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from verify_refs.text.spans import blanked

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock

# "python", "{.python}", "{python}", and MyST's "{code-block} python".
_LANGUAGE = re.compile(r"[ \t{.]*+(?:code(?:-\w++)?\} *+)?([\w+#-]*+)")
# What these fences hold is more Markdown, with fences of its own.
_HOLDS_MARKDOWN = re.compile(
    r"mdx?|markdown|note|tip|hint|warning|important|caution|seealso|admonition|tab(s|-set|-item)?|dropdown"
)
_PLAIN_TEXT = ("", "text", "txt", "plain", "plaintext")
_DEEPEST_NESTING = 40  # levels, of which a list takes two; the parser recurses for each


class CodeBlock(NamedTuple):
    """The text between two fences. In a quoted block, each line still has its ">"."""

    language: str  # in lower case; empty if the fence names none
    start: int
    end: int


def code_blocks(markdown: str) -> list[CodeBlock]:
    """Return the blocks in order. One that is left open ends at the next fence, or with its quotation or the text."""
    blocks: list[CodeBlock] = []
    if "```" in markdown or "~~~" in markdown:
        parser = _parser()
        parser.block.parse(markdown, parser, {"blocks": blocks, "wrappers": []}, [])
    return blocks


def without_code(markdown: str, keep: Collection[str] = ()) -> str:
    """Return the text with its blocks made blank, but for plain text and the languages in `keep`."""
    code = [block for block in code_blocks(markdown) if block.language not in (*_PLAIN_TEXT, *keep)]
    return blanked(markdown, [(block.start, block.end) for block in code])


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # With no rule for indented code or HTML, fences count in MkDocs's indented tabs and inside <details> too.
    parser = MarkdownIt("zero", {"maxNesting": 2 * _DEEPEST_NESTING}).enable(["blockquote", "list", "fence"])
    parser.block.ruler.at("fence", _read_fence, {"alt": ["paragraph", "blockquote", "list"]})
    # A quotation ends at its first line without ">". Searching past that for more of it takes quadratic time.
    parser.block.ruler.after("fence", "end_quotation", _end_quotation, {"alt": ["blockquote"]})
    parser.block.ruler.before("blockquote", "skip_too_deep", _skip_too_deep)
    return parser


def _skip_too_deep(state: "StateBlock", line: int, end_line: int, silent: bool) -> bool:
    """Take a line that is nested too deeply for prose. At its own limit, the parser would drop the rest of the text."""
    if state.level < _DEEPEST_NESTING:
        return False
    state.line = line + 1
    return True


def _end_quotation(state: "StateBlock", line: int, end_line: int, silent: bool) -> bool:
    """Say yes when the parser only asks whether a line ends a quotation, and never read a block."""
    return silent


def _read_fence(state: "StateBlock", line: int, end_line: int, silent: bool) -> bool:
    """Read one block. CommonMark's own rule swaps code and prose for the rest of a text after one missing fence."""
    from markdown_it.rules_block import fence

    opens = fence(state, line, line + 1, silent)
    if silent or not opens:
        return opens
    opening, wrappers = state.tokens.pop(), state.env["wrappers"]
    language = _language(opening.info)
    if wrappers and not opening.info.strip() and opening.markup.startswith(wrappers[-1]):
        wrappers.pop()
    elif _HOLDS_MARKDOWN.fullmatch(language):
        wrappers.append(opening.markup)
    else:
        closing = next((each for each in range(line + 1, end_line) if _closes(state, each, opening.markup)), end_line)
        state.env["blocks"].append(CodeBlock(language, state.eMarks[line], state.eMarks[closing - 1]))
        # A fence that names a language opens the next block.
        is_closed = closing < end_line and not _language(_text_of(state, closing).lstrip("`~"))
        state.line = closing + 1 if is_closed else closing
    return True


def _language(info: str) -> str:
    named = _LANGUAGE.match(info)
    return named[1].lower() if named else ""


def _closes(state: "StateBlock", line: int, marker: str) -> bool:
    text = _text_of(state, line)
    return text.startswith(marker) and "`" not in text.lstrip("`")


def _text_of(state: "StateBlock", line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
