"""Documents: Markdown, reStructuredText and plain text, with the code that they quote."""

import re
from collections.abc import Callable, Iterable, Iterator

from verify_refs.core.kind import Include, Problem
from verify_refs.documents.code_blocks import CodeBlock, code_blocks, without_code
from verify_refs.packages.ecosystem import Format
from verify_refs.packages.ecosystems import ECOSYSTEMS, ecosystem_formats
from verify_refs.packages.extract.items import MALFORMED, File, Item, Occurrence, Own, shifted
from verify_refs.packages.extract.readers import embedded, scripts
from verify_refs.packages.extract.readers.commands import ScriptIndexes, read_commands
from verify_refs.packages.extract.readers.sentences import in_a_block, read_sentences
from verify_refs.packages.extract.readers.shell import INSTALLER
from verify_refs.packages.extract.structured import JSON_WITH_A_COMMAND
from verify_refs.text.spans import blank

_DIRECTIVE = re.compile(
    r"^([ \t]*+)(?:\.\. ++(?:code(?:-block)?|sourcecode|prompt):: *+([\w+-]*+).*+|(?!\.\. ).*::[ \t]*+)\n", re.MULTILINE
)
_INLINE = re.compile(r"(?<!`)(`{1,3}+)(?!`)((?:[^`\n]|\n(?!\n))++)\1|<code>([^<]++)</code>")
_QUOTE_MARKS = re.compile(r"^[ \t]*+(?:\.\.\.(?= )|>(?: ?>)*+|In \[\d+\]:|\+(?=\w))", re.MULTILINE)
_DIFF_MARKS = re.compile(r"^(?:-.*+|\+\+\+ .*+|@@.*+|\+)", re.MULTILINE)
_NO_STATEMENT = re.compile(r"""^(?!import .*["'];?$).++""", re.MULTILINE)
_ADVICE = re.compile(
    rf"[Ii]nstall (?:the )?`(?P<name>[^`\s]++)`(?: package| library)? "
    rf"(?:with|using|via) `?(?P<installer>{INSTALLER.pattern})"
)
_CONTINUED = re.compile(r"^[ \t]++\S.*\\\n(?:.*\\\n)*+.*", re.MULTILINE)
_SHELL = re.compile(
    r"(ba|z|fi|pw|power)?sh(ell)?(-session|script)?|console|terminal|ps1?|bat|cmd|doscon|docker(file)?|make(file)?"
    r"|package-install|commandline"
)
_UNTAGGED = re.compile(r"|te?xt|plain(text)?|none|(\w+-)?requirements|diff")
_SETTINGS = ("json", "jsonc", "json5", "toml")
_FORMATS = ecosystem_formats()


def read(file: File) -> Iterable[Item]:
    if file.path.lower().endswith(".rst"):
        return _read(file, _indented_blocks(file.text))
    if file.named and (manifest := _bare_manifest(file)):
        return manifest.read(file)
    if file.named and "```" not in file.text:  # code that was pasted as it is
        return [*read_markdown(file), *_bare_imports(file)]
    if file.path.endswith(".mdx"):  # its own imports stand among the text
        statements = _NO_STATEMENT.sub(lambda line: blank(line[0]), without_code(file.text))
        return [*read_markdown(file), *_bare_imports(file.part(statements))]
    return read_markdown(file)


def read_markdown(file: File) -> Iterator[Item]:
    return _read(file, code_blocks(file.text))


def _read(file: File, blocks: Iterable[CodeBlock]) -> Iterator[Item]:
    found: list[Item] = []
    position = 0
    for block in blocks:
        found += shifted(_read_text(file, file.text[position : block.start]), position)
        code = _QUOTE_MARKS.sub(lambda marks: blank(marks[0]), file.text[block.start : block.end])
        if block.language in ("diff", "patch"):
            code = _DIFF_MARKS.sub(lambda marks: blank(marks[0]), code)
        items = list(_read_block(file.part(code), block.language))
        if not _SHELL.fullmatch(block.language):
            items += embedded.quoted(file.part(code), file.text[position : block.start])
        found += shifted(dict.fromkeys(items), block.start)
        position = block.end
    found += shifted(_read_text(file, file.text[position:]), position)
    found += embedded.bulleted(file.text)
    for name in {item.claim.ecosystem for item in found if isinstance(item, Occurrence) and item.claim.via == "import"}:
        yield from (Own(name, module, "module") for module in ECOSYSTEMS[name].modules_named_in(file.text))
    # An excerpt need not be whole, and the files that it speaks of are the reader's.
    kept = (item for item in found if not isinstance(item, Problem | Include))
    yield from ScriptIndexes(file.text, is_advice=True).bind(kept)


def _indented_blocks(text: str) -> Iterator[CodeBlock]:
    position = 0
    while directive := _DIRECTIVE.search(text, position):
        body = re.compile(rf"(?:[ \t]*+\n|[ \t]{{{len(directive[1]) + 1}}}.*+\n?)*+").match(text, directive.end())
        position = body.end() if body else directive.end()
        yield CodeBlock((directive[2] or "").lower(), directive.end(), position)


def _read_text(file: File, text: str) -> Iterator[Item]:
    def take(code: re.Match[str]) -> str:
        group = code.lastindex or 0
        line = code[group].replace("\n", " ") if group else code[0]
        found.extend(shifted(read_commands(file, line, in_a_block), code.start(group)))
        return "\0" * len(code[0])

    found: list[Item] = []
    if not INSTALLER.search(text):
        return
    for advice in _ADVICE.finditer(text):
        command = f"{advice['installer']} install "
        found += shifted(read_commands(file, command + advice["name"]), advice.start("name") - len(command))
    text = _INLINE.sub(take, text)
    if "\\\n" in text:
        text = _CONTINUED.sub(take, text)
    yield from found
    yield from read_sentences(file, text)


def _read_block(block: File, language: str) -> Iterator[Item]:
    if _SHELL.fullmatch(language) or INSTALLER.fullmatch(language) or _UNTAGGED.fullmatch(language):
        yield from read_commands(block, block.text, in_a_block)
        yield from read_sentences(block, re.sub(r"(?m)^(?![ \t]*+#).*+", lambda line: blank(line[0]), block.text))
        if _UNTAGGED.fullmatch(language):
            yield from _read_untagged(block)
    elif language in ("yaml", "yml", *_SETTINGS):
        yield from _leniently(scripts.read_settings if language in _SETTINGS else scripts.read_yaml, block)
    else:
        yield from _read_text(block, block.text)  # in code, these are its comments and messages
        for format_ in _FORMATS:
            if format_.languages and re.fullmatch(format_.languages, language):
                yield from _leniently(format_.read, block)


def _read_untagged(block: File) -> Iterable[Item]:
    if imports := _bare_imports(block):
        return imports
    if re.search(JSON_WITH_A_COMMAND, block.text):
        return scripts.read_settings(block)
    manifest = _bare_manifest(block)
    return manifest.read(block) if manifest else ()


def _bare_imports(block: File) -> list[Item]:
    formats = [format_ for format_ in _FORMATS if format_.sort == "code" and format_.resembles(block.text)]
    return [item for format_ in formats for item in format_.read(block)]


def _bare_manifest(block: File) -> Format | None:
    return next((each for each in _FORMATS if each.declares and each.resembles(block.text)), None)


def _leniently(read: Callable[[File], Iterable[Item]], block: File) -> list[Item]:
    try:
        return list(read(block))
    except MALFORMED:
        return []
