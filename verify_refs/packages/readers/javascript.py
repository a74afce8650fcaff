"""The imports of JavaScript and TypeScript.

A pattern finds the candidates, and a parser tells code from comments, strings and templates. Most files have all of
theirs in an opening run of imports, where there is no doubt, and those are never parsed.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from verify_refs.packages.model import Wanted
from verify_refs.packages.places import is_test
from verify_refs.packages.readers import File, Item, Sighting, shifted
from verify_refs.packages.readers.python_code import GUARDED, MADE_BY_A_TEST
from verify_refs.packages.survey.builtins import is_built_into_node

if TYPE_CHECKING:
    from tree_sitter import Node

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
_LOADERS = (b"import", b"require", b"require.resolve")
_LONGEST_WRITTEN_LINE = 5000


def read(file: File) -> Iterator[Item]:
    return imports(file.text, jsx=not file.path.endswith((".ts", ".mts", ".cts")), in_test=is_test(file.path))


def read_component(file: File) -> Iterator[Item]:
    for script in _SCRIPT.finditer(file.text):
        group = script.lastindex or 1
        yield from shifted(imports(script[group], jsx=False), script.start(group))


def imports(text: str, *, jsx: bool = True, in_test: bool = False) -> Iterator[Sighting]:
    candidates = [found for found in _CANDIDATE.finditer(text) if not is_built_into_node(found[1])]
    if not candidates:
        return
    opening = _OPENING.match(text)
    if opening and candidates[-1].end() <= opening.end():
        code = _COMMENT.sub(lambda token: " " * len(token[0]) if token[1] else token[0], opening[0])
        yield from (_sighting(found) for found in candidates if code[found.start(1)] != " ")
        return
    root = _parse(text, jsx)
    is_bundle = len(text) > _LONGEST_WRITTEN_LINE * (text.count("\n") + 1) or "__webpack_require__" in text
    for found in candidates:
        node = root.descendant_for_byte_range(*found.span(1))
        if node and node.type == "string_fragment" and node.start_byte == found.start(1) and _is_imported(node):
            is_late = in_test and "(" in found[0] and opening and found.start() > opening.end()
            doubts = {GUARDED: _is_guarded(node), MADE_BY_A_TEST: is_late, "the file is a bundle": is_bundle}
            yield _sighting(found, next((doubt for doubt, holds in doubts.items() if holds), ""))


def _sighting(found: re.Match[str], doubt: str = "") -> Sighting:
    return Sighting(Wanted("npm", found[1], "import", doubt=doubt), found.start(1))


def _is_imported(fragment: "Node") -> bool:
    holder = fragment.parent and fragment.parent.parent
    if holder and holder.type == "arguments":
        function = holder.parent and holder.parent.child_by_field_name("function")
        return bool(function and function.end_byte - function.start_byte < 20 and function.text in _LOADERS)
    if holder and holder.type in ("import_statement", "export_statement", "import_require_clause"):
        return True
    # In syntax that the grammar lacks, such as Flow's, the word before the string has to do.
    before = fragment.parent and fragment.parent.prev_sibling
    return bool(before and holder and holder.has_error and (before.text or b"").endswith(b"from"))


def _is_guarded(node: "Node | None") -> bool:
    for _ in range(12):  # finding a parent takes time in proportion to the depth
        if not (node := node and node.parent):
            return False
        member = node.child_by_field_name("property")
        if node.type == "try_statement" or (member and member.text == b"catch"):
            return True
    return False


def _parse(text: str, jsx: bool) -> "Node":
    import tree_sitter_typescript as grammars
    from tree_sitter import Language, Parser

    parser = Parser(Language(grammars.language_tsx() if jsx else grammars.language_typescript()))
    # One byte for each character keeps the parser's offsets the same as ours.
    return parser.parse(re.sub(r"[^\0-\x7f]", "_", text.replace("\xa0", " ")).encode()).root_node
