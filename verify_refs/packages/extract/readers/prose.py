"""Documents: Markdown, reStructuredText and plain text, with the code that they quote."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from verify_refs.core.kind import Include, Problem
from verify_refs.packages.extract import formats
from verify_refs.packages.extract.items import File, Item, Occurrence, Own, shifted
from verify_refs.packages.extract.readers.commands import bound, read_commands
from verify_refs.packages.extract.readers.sentences import in_a_block, read_sentences
from verify_refs.packages.extract.readers.shell import INSTALLER
from verify_refs.packages.extract.structured import blank
from verify_refs.packages.extract.survey.scripts import ScriptSettings
from verify_refs.packages.pypi.readers import requirements

_FENCE = re.compile(
    r"^[ \t>]*+(?:[-*+] ++|\d++[.)] ++)?(`{3,}+|~{3,}+)[ \t{.]*+(?:code-\w++\} *+)?([\w+#-]*+)([^`\n]*+)$", re.MULTILINE
)
_DIRECTIVE = re.compile(
    r"^([ \t]*+)(?:\.\. ++(?:code(?:-block)?|sourcecode|prompt):: *+([\w+-]*+).*+|(?!\.\. ).*::[ \t]*+)\n", re.MULTILINE
)
_INLINE = re.compile(r"(?<!`)(`{1,3}+)(?!`)((?:[^`\n]|\n(?!\n))++)\1|<code>([^<]++)</code>")
_QUOTE_MARKS = re.compile(r"^[ \t]*+(?:\.\.\.(?= )|>(?: ?>)*+|In \[\d+\]:|\+(?=\w))", re.MULTILINE)
_FILE_NAME = re.compile(r"(?<![\w-])([A-Za-z_]\w{0,80}+)(?:\.py\b|(?=(?:/\w{1,80}+){1,4}\.py\b))")
_CONTINUED = re.compile(r"^[ \t]++\S.*\\\n(?:.*\\\n)*+.*", re.MULTILINE)
_PYTHON = re.compile(r"i?python[23]?|py[3i]?|pycon|doctest")
_JAVASCRIPT = re.compile(r"[cm]?[jt]sx?|javascript|typescript|node")
_SHELL = re.compile(
    r"(ba|z|fi|pw|power)?sh(ell)?(-session|script)?|console|terminal|ps1?|bat|cmd|doscon|docker(file)?|make(file)?|npm"
    r"|package-install|commandline"
)
_UNTAGGED = re.compile(r"|te?xt|plain(text)?|none|(pip-)?requirements|diff")
_HOLDS_PROSE = re.compile(r"mdx?|markdown|note|tip|hint|warning|important|admonition|tab(s|-set|-item)?|dropdown")
_SURELY_JAVASCRIPT = re.compile(
    r"""^[ \t]*+(?: (?:import|\})[\w ,{}*$]{0,300}\bfrom\ ["'] | import\ ["'][^\n]*;
                  | (?:const|let|var)\ [^=\n]{1,300}=\ *require\( )""",
    re.MULTILINE | re.VERBOSE,
)
_PYTHON_IMPORT = re.compile(
    r"^[ \t]*+(?:import [a-z_][\w.]*+|from [\w.]++ import (?:[(*]|\w++))(?: as \w++|, ?\w++)*+[ \t]*+(?:#.*+)?$", re.M
)
_SURELY_PYTHON = re.compile(r"^[ \t]*+(?:def \w|class \w+[(:]|[\w.]++(?:\(| = )|import \S++ as |pip3? install)", re.M)
_BY_LANGUAGE = {
    **dict.fromkeys(["yaml", "yml"], formats.YAML),
    **dict.fromkeys(["json", "jsonc", "json5", "toml"], formats.SETTINGS),
    **dict.fromkeys(["vue", "svelte", "astro"], formats.COMPONENT),
}


class _Block(NamedTuple):
    language: str
    start: int
    end: int


def read(file: File) -> Iterable[Item]:
    if file.path.lower().endswith(".rst"):
        return _read(file, _indented_blocks(file.text))
    if file.named and requirements.looks_like_requirements(file.text):
        return requirements.read(file)
    if file.named and "```" not in file.text:  # code that was pasted as it is
        return [*read_markdown(file), *_bare_imports(file)]
    return read_markdown(file)


def read_markdown(file: File) -> Iterator[Item]:
    return _read(file, _fenced_blocks(file.text))


def _read(file: File, blocks: Iterable[_Block]) -> Iterator[Item]:
    found: list[Item] = []
    position = 0
    for block in blocks:
        found += shifted(_read_text(file, file.text[position : block.start]), position)
        code = _QUOTE_MARKS.sub(lambda marks: blank(marks[0]), file.text[block.start : block.end])
        found += shifted(_read_block(file.part(code), block.language), block.start)
        position = block.end
    found += shifted(_read_text(file, file.text[position:]), position)
    if any(isinstance(item, Occurrence) and item.claim.via == "import" for item in found):
        yield from (Own("pypi", module, "module") for module in set(_FILE_NAME.findall(file.text)))
    # An excerpt need not be whole, and the files that it speaks of are the reader's.
    kept = (item for item in found if not isinstance(item, Problem | Include))
    yield from bound(kept, ScriptSettings(file.text), is_advice=True)


def _fenced_blocks(text: str) -> Iterator[_Block]:
    opening = None
    around_prose: list[str] = []  # open fences whose content is prose, with fences of its own
    for fence in _FENCE.finditer(text):
        is_bare = not (fence[2] or fence[3].strip())
        if opening:
            if fence[1].startswith(opening[1]):
                yield _Block(opening[2].lower(), opening.end(), fence.start())
                opening = fence if fence[2] else None  # one that names a language shows that the last was left open
        elif is_bare and around_prose and fence[1].startswith(around_prose[-1]):
            around_prose.pop()
        elif _HOLDS_PROSE.fullmatch(fence[2]):
            around_prose.append(fence[1])
        else:
            opening = fence
    if opening:
        yield _Block(opening[2].lower(), opening.end(), len(text))


def _indented_blocks(text: str) -> Iterator[_Block]:
    position = 0
    while directive := _DIRECTIVE.search(text, position):
        body = re.compile(rf"(?:[ \t]*+\n|[ \t]{{{len(directive[1]) + 1}}}.*+\n?)*+").match(text, directive.end())
        position = body.end() if body else directive.end()
        yield _Block((directive[2] or "").lower(), directive.end(), position)


def _read_text(file: File, text: str) -> Iterator[Item]:
    def take(code: re.Match[str]) -> str:
        group = code.lastindex or 0
        line = code[group].replace("\n", " ") if group else code[0]
        found.extend(shifted(read_commands(file, line, in_a_block), code.start(group)))
        return "\0" * len(code[0])

    found: list[Item] = []
    if not INSTALLER.search(text):
        return
    text = _INLINE.sub(take, text)
    if "\\\n" in text:
        text = _CONTINUED.sub(take, text)
    yield from found
    yield from read_sentences(file, text)


def _read_block(block: File, language: str) -> Iterator[Item]:
    if _SHELL.fullmatch(language) or _UNTAGGED.fullmatch(language):
        yield from read_commands(block, block.text, in_a_block)
        yield from read_sentences(block, re.sub(r"(?m)^(?![ \t]*+#).*+", lambda line: blank(line[0]), block.text))
        if _UNTAGGED.fullmatch(language):
            yield from _read_untagged(block)
    elif _PYTHON.fullmatch(language) or _JAVASCRIPT.fullmatch(language):
        yield from _read_text(block, block.text)  # in comments and messages
        yield from (formats.PYTHON if _PYTHON.fullmatch(language) else formats.JAVASCRIPT).read(block)
    elif language in _BY_LANGUAGE:
        yield from _leniently(_BY_LANGUAGE[language], block)
        yield from _read_manifest(block)
    else:
        yield from _read_text(block, block.text)


def _read_untagged(block: File) -> Iterable[Item]:
    if imports := _bare_imports(block):
        return imports
    if formats.format_in(block.text) is formats.SETTINGS:
        return formats.SETTINGS.read(block)
    if block.named and requirements.looks_like_requirements(block.text):
        return requirements.read_list(block, requirements.logical_lines(block.text))
    return _read_manifest(block)


def _bare_imports(block: File) -> list[Item]:
    if "import" not in block.text and "require" not in block.text:
        return []
    if _SURELY_JAVASCRIPT.search(block.text):
        return list(formats.JAVASCRIPT.read(block))
    lines = len(_PYTHON_IMPORT.findall(block.text))
    # One line of a brief may happen to read "import duties".
    is_python = lines > 1 or (lines and (_SURELY_PYTHON.search(block.text) or "\n" not in block.text.strip()))
    return list(formats.PYTHON.read(block)) if is_python else []


def _read_manifest(block: File) -> Iterable[Item]:
    """A project's own docs quote made-up manifests. One in a document that the user names is advice to be checked."""
    guess = formats.format_in(block.text.strip()) if block.named else None
    return _leniently(guess, block) if guess and guess in (formats.PACKAGE_JSON, formats.PYPROJECT) else ()


def _leniently(format_: formats.Format, block: File) -> list[Item]:
    try:
        return list(format_.read(block))
    except formats.MALFORMED:
        return []
