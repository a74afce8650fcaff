"""A file that another file writes or quotes is read as that file."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress

from verify_refs.core.kind import Include, Problem
from verify_refs.packages.ecosystem import Format
from verify_refs.packages.ecosystems import ECOSYSTEMS, ecosystem_formats
from verify_refs.packages.extract.formats import format_of
from verify_refs.packages.extract.items import MALFORMED, File, Item, Occurrence, shifted, unread
from verify_refs.text.spans import blank

_PATH = r"""["']?([^\s"'<>|;&]++)["']?"""
_TEE = "tee(?: -a| --append)? "
_HEREDOC = re.compile(r"""<<(?<!<<<)[-~]? *+["'\\]?([A-Za-z_]\w*+)["']?""")
_TARGET = re.compile(rf"(?:(?<![\d&>])>>?|\b{_TEE}|^\s*+COPY <<\S++ ) *+{_PATH}")
_FROM_INPUT = re.compile(r"-r +(?:/dev/stdin|-)\s")
_ECHO = re.compile(
    rf"""\b(?:echo|printf)(?: -[en]++)? ++("[^"]*+"|'[^']*+'|[^\s"'>|;&]++) *+(?:>>?|\| *+{_TEE}) *+{_PATH}"""
)
_WRITE_CALL = re.compile(
    r'''\((?:(?<=\bPath\()|(?<=\bopen\()|(?<=\bwriteFile\()|(?<=\bwriteFileSync\())
        ["']([\w./-]++)["'](?:, *+["'][wa]["'])?
        (?:\)\.write(?:_text)?\(|\)\ as\ \w++:\s*+\w++\.write\(|,\ *+)
        ("""(?:[^"]|"(?!""))*+"""|"[^"\n]*+"|'[^'\n]*+'|`[^`]*+`)''',
    re.VERBOSE,
)
_CELL = re.compile(rf"^[ \t]*+%%(?:writefile|file)(?: -a)? ++{_PATH}.*+\n((?:(?![ \t]*+```).*+\n?)*+)", re.MULTILINE)
_YAML_VALUE = re.compile(r"^( *+)([\w./-]++): \|[-+]?\n((?:\1 .*+\n?|\n)++)", re.MULTILINE)  # as in a ConfigMap
_SPEAKS_OF_PACKAGES = re.compile(r"(?i)dependencies|requirements|packages|libraries")
_OF_THE_SYSTEM = re.compile(r"(?i)system|native|\b(?:apt|brew|debian|ubuntu|linux|os)\b")
_BULLETS = re.compile(r"(?m)(?:^(?:[-*+]|\d++\.) .*+\n?)++")
_NAME_IN_A_BULLET = re.compile(
    r"(?m)^\S++ ++[*`]*+((?:@[\w.-]++/)?[a-z][a-z\d_.-]*+)(?<!\.)[*`]*+(?= *+(?:$|[:(<>=~–—]|- ))"
)
# A README lists these among its requirements, but no registry's package is meant.
_PLATFORM = re.compile(r"(?:python|node(?:\.?js)?|ruby|php|java|go|rust|cuda|cudnn|gcc|git|make|linux|ubuntu)[\d.]*+")
_FILE_NAME = re.compile(r"[\w./-]*\w")
_FEWEST_BULLETS = 3  # our choice; fewer are too few for most of them to show an ecosystem
_LOOK_BACK = 300  # characters above a block in which its name may stand; our choice, about one long sentence


def read_as(file: File, format_: Format, text: str, name: str = "") -> list[Item] | None:
    """Returns what a text names, if it is a file of this format or an excerpt of one."""
    part = File(text, posixpath.normpath(posixpath.join(file.folder, name)) if name else file.path, file.project)
    with suppress(*MALFORMED):
        items: list[Item] = [item for item in format_.read(part) if not isinstance(item, Include)]
        is_whole = not any(isinstance(item, Problem) for item in items)
        if is_whole and (items or not format_.read_excerpt):
            return items
    return list(format_.read_excerpt(part)) if format_.read_excerpt else None


def written(file: File) -> Iterator[Item]:
    """Reads the files that a script writes: by a heredoc, `echo`, `%%writefile` or a program's call."""
    for name, text, start in _written(file.text):
        format_ = format_of(name) if name else next(each for each in ecosystem_formats() if each.role)
        if format_ and (format_.declares or format_.sort == "code"):
            items = read_as(file, format_, text, posixpath.basename(name))
            if items is None and format_.role:  # a list with some lines that the script fills in
                items = [item for item in format_.read(file.part(text)) if isinstance(item, Occurrence)]
            yield from shifted(items or (), start)


def _written(script: str) -> Iterator[tuple[str, str, int]]:
    """Yields each file's name, text and offset. A list that an installer reads from its input has no name."""
    position = 0
    while (heredoc := _HEREDOC.search(script, position)) and (start := script.find("\n", heredoc.end()) + 1):
        line, position = script[script.rfind("\n", 0, heredoc.start()) + 1 : start], start
        if (target := _TARGET.search(line)) or _FROM_INPUT.search(line):
            end = re.compile(rf"^[ \t]*+{heredoc[1]}[ \t]*+$", re.MULTILINE).search(script, start)
            position = end.start() if end else len(script)
            yield target[1] if target else "", script[start:position], start
    for echo in _ECHO.finditer(script) if "echo " in script or "printf " in script else ():
        yield echo[2], _unquoted(echo[1]), echo.start(1)
    for call in _WRITE_CALL.finditer(script):
        yield call[1], _unquoted(call[2]), call.start(2)
    for value in _YAML_VALUE.finditer(script) if ": |" in script else ():
        if "." in value[2]:
            yield value[2], value[3], value.start(3)
    for cell in _CELL.finditer(script) if "%%" in script else ():
        yield cell[1], cell[2], cell.start(2)


def _unquoted(string: str) -> str:
    bare = re.sub(r"""\A("{3}|["'`])(.*)\1\Z""", lambda it: blank(it[1]) + it[2], string, flags=re.DOTALL)
    return bare.replace("\\n", " \n").replace('\\"', ' "')


def quoted(block: File, above: str) -> list[Item]:
    """Reads a document's code block as the manifest that its title, the sentence above it or its content shows."""
    first_line = block.text.lstrip().partition("\n")[0][:_LOOK_BACK]
    *_, heading, sentence, fence = ["", "", "", *filter(str.strip, above[-_LOOK_BACK:].split("\n"))]
    sentence = f"{heading} {sentence}" if heading.startswith(("#", "**")) else sentence
    comment = first_line if first_line.lstrip().startswith(("#", "//", "<!--")) else ""
    for name in _FILE_NAME.findall(f"{sentence} {fence} {comment}")[::-1]:
        format_ = format_of(name)
        if format_ and format_.declares and (items := read_as(block, format_, block.text, posixpath.basename(name))):
            return items
    flush = re.sub(r"(?m)^[ \t]++", "", block.text).strip()
    for format_ in ecosystem_formats():
        signs = filter(None, (format_.content, format_.excerpt))
        if any(re.search(sign, flush, re.MULTILINE) for sign in signs):
            return read_as(block, format_, block.text) or [] if format_.sort == "definition" else []
    words = list(re.finditer(r"(\S++)", block.text)) if _SPEAKS_OF_PACKAGES.search(sentence) else []
    return _bare_names(words) if len(words) == sum(1 for line in block.text.split("\n") if line.strip()) else []


def bulleted(text: str) -> Iterator[Item]:
    """Reads a list with a name at the head of each item, under a line that speaks of packages."""
    for listed in _BULLETS.finditer(text):
        *_, above = ["", *text[max(listed.start() - _LOOK_BACK, 0) : listed.start()].strip().split("\n")]
        if _SPEAKS_OF_PACKAGES.search(above) and not _OF_THE_SYSTEM.search(above):
            names = list(_NAME_IN_A_BULLET.finditer(text, *listed.span()))
            items = listed[0].strip().count("\n") + 1
            if items >= _FEWEST_BULLETS and 2 * len(names) > items:
                yield from _bare_names(names)


def _bare_names(words: list[re.Match[str]]) -> list[Item]:
    """Reads a list of names, if most of them are popular in one ecosystem."""
    words = [word for word in words if not _PLATFORM.fullmatch(word[1])]
    for ecosystem in ECOSYSTEMS.values():
        if 2 * sum(ecosystem.registry.is_popular(word[1]) for word in words) > len(words):
            claims = ((ecosystem.registry.parse(word[1], "manifest"), word.start(1)) for word in words)
            return [unread(Occurrence(claim, start)) for claim, start in claims if claim]
    return []
