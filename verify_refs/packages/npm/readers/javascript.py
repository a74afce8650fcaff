"""The imports of JavaScript and TypeScript.

A pattern finds the candidates, and a parser tells code from comments, strings and templates. Most files have all of
theirs in an opening run of imports, where there is no doubt, and those are never parsed.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from verify_refs.core import limits
from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.extract.items import File, Item, Occurrence, shifted
from verify_refs.packages.extract.path_roles import GUARDED, MADE_BY_A_TEST, is_test
from verify_refs.packages.npm.builtin_modules import is_built_into_node

if TYPE_CHECKING:
    from tree_sitter import Node, TreeCursor

_CANDIDATE = re.compile(
    r"""(?:from|import|require(?:\.resolve)?)\s*+(?:\(\s*+(?:/\*[^*]{0,200}\*/\s*+)?)?
        ["'`]([@\w][^"'`\s]{0,300}+)["'`]""",
    re.VERBOSE,
)
_OPENING = re.compile(
    r"""(?: [\s;]++ | //[^\n]*+ | /\*(?:[^*]++|\*(?!/))*+\*/ | \#![^\n]*+ | ["']use\ \w+["']
          | (?:import|export(?=\s*+(?:type\s*+)?[{*]))\b[\w\s,{}*$]*+["'][^"'\n]*+["']
          | (?:(?:const|let|var)\b[\w\s,{}:$]*+=\s*+(?:\w++\((?!["']))?)?require\(["'][^"'\n]*+["']\)\)?(?:\.\w++)?
        )*+""",
    re.VERBOSE,
)
_COMMENT = re.compile(r"""["'][^"'\n]*+["']|(//[^\n]*+|/\*(?:[^*]++|\*(?!/))*+\*/)""")
_SCRIPT = re.compile(r"<script\b(?:\"[^\"]{0,300}+\"|[^<>\"])*+>((?:[^<]++|<(?!/script))*+)|\A---\n((?s:.*?))\n---")
_UNCLOSED = re.compile(r"\[(?:[^\]\n\\]++|\\.)*+")
_STATEMENT = re.compile(r"""\s*+(?:(?:import|export|\})[\w ,{}*$]*+|(?:const|let|var) [^=]++= *+require\()["']""")
_LOADERS = (b"import", b"require", b"require.resolve")
# Both are our choice, not measurements.
_LONGEST_WRITTEN_LINE = 5000  # characters; a file whose lines are longer on average was made by a bundler
_GUARD_DEPTH = 13  # syntax nodes up to a `try`; one further out guards a whole program, not this import


def read(file: File) -> Iterator[Item]:
    return imports(file.text, jsx=not file.path.endswith((".ts", ".mts", ".cts")), in_test=is_test(file.path))


def read_component(file: File) -> Iterator[Item]:
    for script in _SCRIPT.finditer(file.text):
        group = script.lastindex or 1
        yield from shifted(imports(script[group], jsx=False), script.start(group))


def read_page(file: File) -> Iterator[Item]:
    """Reads the modules of a web page. Its other scripts can import nothing."""
    for script in _SCRIPT.finditer(file.text):
        if script[1] and "module" in file.text[script.start() : script.start(1)]:
            yield from shifted(imports(script[1], jsx=False), script.start(1))


def imports(text: str, *, jsx: bool = True, in_test: bool = False) -> Iterator[Occurrence]:
    candidates = [found for found in _CANDIDATE.finditer(text) if not is_built_into_node(found[1])]
    if not candidates:
        return
    opening = _OPENING.match(text)
    if opening and candidates[-1].end() <= opening.end():
        code = _COMMENT.sub(lambda token: " " * len(token[0]) if token[1] else token[0], opening[0])
        yield from (_occurrence(found) for found in candidates if code[found.start(1)] != " ")
        return
    root = _parse(text, jsx)
    cursor, path = root.walk(), [root]
    is_bundle = len(text) > _LONGEST_WRITTEN_LINE * (text.count("\n") + 1) or "__webpack_require__" in text
    for found in candidates:
        _move(cursor, path, found.start(1))
        is_string = path[-1].type == "string_fragment" and path[-1].start_byte == found.start(1)
        if (is_string and _is_imported(path, found)) or (root.has_error and _is_lost_statement(path, found)):
            is_late = in_test and "(" in found[0] and opening and found.start() > opening.end()
            doubts = {
                GUARDED: any(map(_guards, path[-_GUARD_DEPTH:])),
                MADE_BY_A_TEST: is_late,
                "the file is a bundle": is_bundle,
            }
            yield _occurrence(found, next((doubt for doubt, holds in doubts.items() if holds), ""))


def _occurrence(found: re.Match[str], doubt: str = "") -> Occurrence:
    return Occurrence(PackageClaim("npm", found[1], "import", doubt=doubt), found.start(1))


def _move(cursor: "TreeCursor", path: "list[Node]", offset: int) -> None:
    """Go on to a later offset, keeping the path from the root: to ask a node for its parent is to search for it."""
    while len(path) > 1 and path[-1].end_byte <= offset:
        path.pop()
        if cursor.goto_next_sibling() and cursor.node:
            path.append(cursor.node)
        else:
            cursor.goto_parent()
    while path[-1].start_byte <= offset and cursor.goto_first_child_for_byte(offset) is not None and cursor.node:
        path.append(cursor.node)


def _is_imported(path: "list[Node]", found: re.Match[str]) -> bool:
    holder = path[-3] if len(path) > 2 else path[0]
    if holder.type == "arguments":
        function = path[-4].child_by_field_name("function")
        return bool(function and function.end_byte - function.start_byte < 20 and function.text in _LOADERS)
    if holder.type in ("import_statement", "export_statement", "import_require_clause"):
        return True
    # In syntax that the grammar lacks, such as Flow's, the word before the string has to do.
    return holder.has_error and found[0].startswith("from") and "(" not in found[0]


def _is_lost_statement(path: "list[Node]", found: re.Match[str]) -> bool:
    """Tells whether this is an import on a line of its own that the parser gave up on, after an error before it."""
    if path[-1].type == "comment" or any(node.type == "template_string" for node in path[-2:]):
        return False
    earliest = max(found.start() - _LONGEST_WRITTEN_LINE, 0)
    line_start = max(found.string.rfind("\n", earliest, found.start()) + 1, earliest)
    return bool(_STATEMENT.fullmatch(found.string, line_start, found.start(1)))


def _guards(node: "Node") -> bool:
    member = node.child_by_field_name("property") if node.type == "member_expression" else None
    return (node.type == "try_statement" and not _gives_up(node)) or bool(member and member.text == b"catch")


def _gives_up(attempt: "Node") -> bool:
    """Tells whether a `try` has no handler, or one that throws or exits."""
    handler = attempt.child_by_field_name("handler")
    body = handler.child_by_field_name("body") if handler else None
    return not body or any((each.text or b"").startswith((b"throw", b"process.exit(")) for each in body.children)


def _without_open_brackets(run: re.Match[str]) -> str:
    """Blanks a long run of open brackets. The parser would search the rest of the line for the end of each."""
    return run[0].replace("[", " ") if run[0].count("[") > limits.NESTING else run[0]


def _parse(text: str, jsx: bool) -> "Node":
    import tree_sitter_typescript as grammars
    from tree_sitter import Language, Parser

    parser = Parser(Language(grammars.language_tsx() if jsx else grammars.language_typescript()))
    # One byte for each character keeps the parser's offsets the same as ours.
    source = re.sub(r"[^\0-\x7f]", "_", text.replace("\xa0", " "))
    source = _UNCLOSED.sub(_without_open_brackets, source) if "[" in source else source
    # The parser would search to the end of the file again for each comment that is left open.
    return parser.parse(f"{source}\n/**/".encode()).root_node
