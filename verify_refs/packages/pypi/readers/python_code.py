"""The imports of Python source, and a script's own list of dependencies (PEP 723).

A scanner that knows only strings, comments and import statements is many times as fast as `ast`, and also reads
Python 2, notebook cells and excerpts.
"""

import re
from collections.abc import Iterator

from verify_refs.core.kind import Problem
from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.extract.items import File, Item, Occurrence, shifted
from verify_refs.packages.extract.path_roles import GUARDED, MADE_BY_A_TEST, is_test
from verify_refs.packages.pypi.builtin_modules import standard_library
from verify_refs.text.spans import blank

_GAP = r"(?:[^\S\n]|\\\n)"
_ALIASED = rf"[\w.]++(?:{_GAP}++as{_GAP}++\w++)?{_GAP}*+"
_NEXT_IMPORT = re.compile(
    rf"""
    (?: [^"'\#\n;:]++ | [\n;:](?![^\S\n]*+(?:import|from)[\s\\]) | \#[^\n]*+
      | \"\"\"(?:[^"\\]++|\\.|"(?!""))*+(?:\"\"\")? | '''(?:[^'\\]++|\\.|'(?!''))*+(?:''')?
      | "(?:[^"\\\n]++|\\.)*+"? | '(?:[^'\\\n]++|\\.)*+'?
    )*+
    (?: [\n;:][^\S\n]*+
        (?: from{_GAP}++(?P<module>[A-Za-z_][\w.]*+){_GAP}++import\b{_GAP}*+(?=[(*]|{_ALIASED}(?:[,;\#\n]|\Z))
          | import{_GAP}++(?P<modules>{_ALIASED}(?:,{_GAP}*+{_ALIASED})*+)(?=[\n;\#]|\Z)
        )?
    )?""",
    re.VERBOSE | re.DOTALL,
)
_MODULE = re.compile(r"(?:^|,)[\s\\]*+(([A-Za-z_]\w*+)[\w.]*+)")
_TAKEN = re.compile(r"\((?:[^()#]++|#[^\n]*+)*+|(?:[^\n;#\\]++|\\\n)*+")
_GUARD = re.compile(
    r"try\b|except\b|with\b.*(suppress|raises|optional|import)|(el)?if\b.*(False|sys\.|os\.name"
    r"|platform|version|available|installed|find_spec|\b(PY|IS_|HAS_|HAVE_)|\b(is|has|have)_)"
)
_EXIT = re.compile(r"(?:^|^\S.*; *)(?:raise\b|(?:sys\.|os\._)?exit\()")
_BY_NAME = re.compile(
    r"""(?m)^(?:[^\n#"'`>]*?\b(?:import_module|__import__)\(["'](?=[\w.]++["']\))"""
    r"""|%(?:re)?load_ext )(([A-Za-z]\w*+)[\w.]*+)"""
)
_SCRIPT_BLOCK = re.compile(r"^# /// script\n((?:#(?! ///)(?: .*+)?\n)++)# ///$", re.MULTILINE)
_PATH_CHANGE = re.compile(r"sys\.(?:path(?:\.(?:insert|append|extend)\(| *\+?= |\[)|modules\[[^\n]{1,80}\] = )")
_CHANGES_THE_PATH = "the file changes where Python looks for modules"
_APPS = (
    r"""(?m)^([ \t]*+)([A-Z_]++)(?<=APPS)(?:(?::[^=\n]{1,80}| *+\+?)= *+|\.(?:append|extend|insert)(?=\())"""
    r"""((?:[\w +*]++|[\[(][\[(]?[^\[\]()=]*+[\])])*+)"""
)
_LOOK_BACK = 3000  # characters in which to find a guard; our choice, about two screens, which keeps the search linear


def read(file: File) -> Iterator[Item]:
    if "# /// script" in file.text:
        yield from _script_dependencies(file)
    yield from imports(file.text, in_test=is_test(file.path))
    if "INSTALLED_APPS" in file.text:
        yield from _django_apps(file)


def _django_apps(file: File) -> Iterator[Occurrence]:
    """Reads INSTALLED_APPS, and the lists that it is put together from. Django imports each entry."""
    code = re.sub(r'''#.*+|"""(?s:.*?)(?:"""|\Z)''', lambda comment: blank(comment[0]), file.text)
    lists = list(re.finditer(_APPS, code))
    parts = {part for each in lists if each[2] == "INSTALLED_APPS" for part in re.findall(r"\w++", each[3])}
    doubt = "" if file.path.endswith(".py") else "it may be one of the reader's own apps"
    if is_test(file.path):
        doubt = MADE_BY_A_TEST
    elif _PATH_CHANGE.search(code):
        doubt = _CHANGES_THE_PATH
    for listed in (each for each in lists if each[2] in parts or each[2] == "INSTALLED_APPS"):
        is_guarded = listed[1] and _is_guarded(code, listed.start(2))
        for app in re.compile(r"""["'](([A-Za-z]\w*+)[\w.]*+)["']""").finditer(code, *listed.span(3)):
            if app[2] not in standard_library():
                claim = PackageClaim("pypi", app[2], "import", doubt=GUARDED if is_guarded else doubt, module=app[1])
                yield Occurrence(claim, app.start(1))


def imports(text: str, *, in_test: bool = False) -> Iterator[Occurrence]:
    text = "\n" + text
    path_change = _PATH_CHANGE.search(text, 0, max(text.rfind("import"), 0))
    for name, start, members in _imported(text):
        if name[2] in standard_library():
            continue
        doubt = GUARDED if _is_guarded(text, start) else ""
        if path_change and path_change.start() < start:
            doubt = doubt or _CHANGES_THE_PATH
        if in_test and text[text.rfind("\n", max(start - _LOOK_BACK, 0), start) + 1].isspace():
            doubt = doubt or MADE_BY_A_TEST
        taken = _members(text, members) if members else ()
        yield Occurrence(PackageClaim("pypi", name[2], "import", doubt=doubt, module=name[1], members=taken), start - 1)


def _imported(text: str) -> Iterator[tuple[re.Match[str], int, int | None]]:
    """Yields each module, its offset, and where the names that are taken from it start."""
    last = text.rfind("import")
    for match in _NEXT_IMPORT.finditer(text):
        group = match.lastgroup or "module"
        for name in _MODULE.finditer(match[group] or ""):
            yield name, match.start(group) + name.start(1), match.end() if group == "module" else None
        if match.end() > last:
            break
    if "import_module(" in text or "__import__(" in text or "load_ext " in text:
        # IPython brings two extensions of its own.
        yield from (
            (it, it.start(1), None) for it in _BY_NAME.finditer(text) if it[2] not in ("autoreload", "storemagic")
        )


def _members(text: str, start: int) -> tuple[str, ...]:
    """Returns the names that follow `from x import`."""
    taken = _TAKEN.match(text, start)
    listed = re.sub(r"#.*", "", taken[0].lstrip("(")) if taken else ""
    return tuple(name for _, name in _MODULE.findall(listed))


def _is_guarded(text: str, start: int) -> bool:
    """Tells whether a block that holds this place shows that the import may be expected to fail."""
    earliest = max(start - _LOOK_BACK, 0)
    own = text[max(text.rfind("\n", earliest, start) + 1, earliest) : start]
    if _GUARD.match(own.lstrip()):
        return not _gives_up(own, text, start)
    depth, in_else = len(own) - len(own.lstrip()), False
    for line in reversed(text[earliest : start - len(own)].split("\n")[1:] if depth else ()):
        code = line.lstrip()
        indent = len(line) - len(code)
        if code[:1] not in ("", "#", ")") and (indent < depth or (in_else and indent == depth)):
            if _GUARD.match(code) and not _gives_up(line, text, start):
                return True
            depth, in_else = indent, code.startswith(("else", "elif"))
            if not (depth or in_else):
                break
    return False


def _gives_up(header: str, text: str, start: int) -> bool:
    """Tells whether a block is a `try` whose every handler ends by raising or exiting, and so guards nothing."""
    if not header.lstrip().startswith("try"):
        return False
    indent = header[: len(header) - len(header.lstrip())]
    body = rf".*+\n?(?:(?:{indent}[ \t].*+|[ \t]*+(?:#.*+)?)\n|{indent}[ \t].*+\Z)*+"
    rest = re.compile(rf"{body}((?:{indent}except\b{body})++)").match(text, start, start + _LOOK_BACK)
    handlers = re.findall(rf"{indent}except\b{body}", rest[1]) if rest else []
    return bool(handlers) and all(map(_ends_the_program, handlers))


def _ends_the_program(handler: str) -> bool:
    """Looks only at the handler's own statements, since one within an `if` may not run."""
    first, *lines = filter(str.strip, handler.split("\n"))
    depth = min((len(line) - len(line.lstrip()) for line in lines), default=0)
    return any(_EXIT.search(line) for line in [first.partition(":")[2].lstrip(), *(line[depth:] for line in lines)])


def _script_dependencies(file: File) -> Iterator[Item]:
    from verify_refs.packages.pypi.readers.pyproject import read_script

    if block := _SCRIPT_BLOCK.search(file.text):
        try:
            yield from shifted(read_script(file.part(re.sub("(?m)^#", " ", block[1]))), block.start(1))
        except ValueError as error:
            yield Problem(f"The script's metadata is not valid TOML: {error}.", file.line_at(block.start()))
