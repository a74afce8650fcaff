"""The packages that install commands name."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from msgspec.structs import replace

from verify_refs.packages.claim import IndexRoute, PackageClaim
from verify_refs.packages.ecosystems import REGISTRIES
from verify_refs.packages.extract.items import File, Installed, Item, Occurrence, shifted
from verify_refs.packages.extract.readers.shell import Word, commands
from verify_refs.packages.extract.survey.scripts import ScriptSettings, softened
from verify_refs.packages.npm.registry import NPM, split
from verify_refs.packages.pypi.installers import INSTALLERS, Installer, Mode
from verify_refs.packages.pypi.readers import requirements

# What may stand before a program: a prompt, a keyword, an assignment, or a program that runs it, with its options.
_LEAD = re.compile(
    r"""[-+@!{❯➜]++ | \S*[$>%] | [^\s@]++@\S*\# | if|then|else|elif|do|until|while | RUN|CMD|ENTRYPOINT|ONBUILD
      | [!%@-]?(?:sudo|env|time|exec|command|call|cmd|nohup|nice|retry|timeout|corepack|cross-env|PS|wsl|gosu|su-exec)
      | (?:run|script|command|cmd|entry|install): | /[ck] | -\S+ | \d+[smh]? | \w++=.*""",
    re.VERBOSE | re.DOTALL,
)
_TAKES_A_USER = ("-u", "gosu", "su-exec")
_RUNS_PIP = ("poetry", "pdm", "pipenv", "hatch", "conda", "mamba", "micromamba", "pixi", "uv")
_PROGRAM = re.compile(
    r"(?:.*[/\\])?(?:-m(?=pip))?[!%@+-]*+(?:\$[({]?)?([a-z]++)(?:[\d.]*|\.exe|\.cmd)[)}]?", re.IGNORECASE
)
_REDIRECTION = re.compile(r"\d?>|<(?![A-Za-z])|=")
_PACKAGE_OPTIONS = ("--from", "--spec", "--package")  # they name the package, so the argument is just a program
_MORE_PACKAGES = ("--with", "--preinstall", "--with-executables-from")
_FILE_OPTIONS = ("-r", "--requirement", "--requirements", "--with-requirements")
_SCRIPT_OPTION = re.compile(r"-l?[eux]*c")
# A slot for the reader's own version, or a redirection that looks like one.
_NO_VERSION = re.compile(r"[$%{]|[<>][A-Za-z/&]|\b[xX]\.[xXyY]|\.[yYzZ]\b|[A-Z]{3}|version|^\W*(tag|[vxXN])?$|\.\.\.")
_NO_PACKAGE = re.compile(r".*\.(txt|toml|lock|json|ya?ml|md|sh|in|cfg)|v?[\d.]+|(c?python|pypy)[\d.]*|true|false")
Trim = Callable[[list[Word]], list[Word]]


def read_commands(file: File, text: str, trim: Trim = list) -> Iterator[Item]:
    """`trim` is given the arguments that would be packages, and drops those that are words of a sentence."""
    for words in commands(text):
        yield from read_command(file, words, trim)


def read_command(file: File, words: list[Word], trim: Trim = list) -> Iterator[Item]:
    for place, word in enumerate(words):
        if word.quoted and place and _SCRIPT_OPTION.fullmatch(words[place - 1].text):  # sh -c "..."
            if not re.search("py", words[max(place - 2, 0)].text):
                yield from shifted(read_commands(file, word.text), word.start)
        elif "$(" in word.text and " " in (inner := word.text.partition("$(")[2].partition(")")[0]):
            yield from shifted(read_commands(file, inner.replace("$", "%")), word.start + word.text.find("$(") + 2)
    place = _program_at(words)
    if place < len(words) and (installer := INSTALLERS.get(_program(words[place]))):
        arguments = takewhile(lambda word: word.quoted or not _REDIRECTION.match(word.text), words[place + 1 :])
        yield from _Command(installer, [*map(_as_option, words[:place]), *arguments]).read(file, trim)


def bound(items: Iterable[Item], settings: ScriptSettings, *, is_advice: bool = False) -> Iterator[Item]:
    """A script that sets an index for itself binds all of its commands. A document may offer one as a choice."""
    for item in items:
        if isinstance(item, Occurrence) and item.claim.via == "command" and not item.claim.route:
            route = settings.route(item.claim.ecosystem, item.claim.name)
            item = Occurrence(replace(item.claim, route=softened(route) if route and is_advice else route), item.start)
        elif isinstance(item, Installed) and not item.route:
            item = item._replace(route=settings.route(item.ecosystem))
        yield item


def _as_option(word: Word) -> Word:
    """A variable that is set for one command, as the option that it stands for."""
    setting = re.match(r"(?:PIP|UV|(?i:npm_config))_(\w++)=(.*)", word.text)
    return Word(f"--{setting[1].lower().replace('_', '-')}={setting[2]}" if setting else "--", word.start)


def _program(word: Word) -> str:
    name = _PROGRAM.fullmatch(word.text) if len(word.text) < 300 else None
    return name[1].lower() if name else ""


def _leads(word: Word) -> bool:
    return len(word.text) < 2000 and bool(_LEAD.fullmatch(word.text)) and _program(word) not in INSTALLERS


def _program_at(words: list[Word]) -> int:
    place = 0
    while place < len(words) and _leads(words[place]):
        place += 2 if words[place].text in _TAKES_A_USER else 1
    texts = [word.text for word in words[place : place + 8]]
    if "-mpip" in texts:
        return place + texts.index("-mpip")
    if "-m" in texts[:-1] and re.search(r"(?i)py|[${]", " ".join(texts[: texts.index("-m")])):
        module = texts.index("-m") + 1
        if texts[module] in INSTALLERS:
            return place + module
    if texts[1:2] == ["run"] and texts[0] in _RUNS_PIP and "pip" in texts:
        return place + texts.index("pip")
    # An agent's command that registers a server: `... mcp add NAME -- npx ...`
    if "--" in texts[:-1] and "mcp" in texts[:3]:
        return place + texts.index("--") + 1
    return place


class _Command:
    def __init__(self, installer: Installer, words: list[Word]) -> None:
        self._installer = installer
        self._registry = REGISTRIES[installer.ecosystem]
        self._options: dict[str, list[Word]] = {}
        self._arguments: list[Word] = []
        self._mode: Mode | None = installer.verbs.get("")
        pending = iter(words)
        for word in pending:
            if word.text.startswith(("-", "–", "—")):  # a word processor turns -- into a dash
                self._take_option(word._replace(text=re.sub("^[–—]", "--", word.text)), pending)
            elif not self._take_argument(word):
                break

    def _take_option(self, word: Word, pending: Iterator[Word]) -> None:
        valued = self._installer.valued | ({"-p"} if self._mode == "run" else set())
        name, equals, value = word.text.partition("=")
        if not name.startswith("--"):  # letters, of which the first that takes a value takes the rest
            place = next((place for place, letter in enumerate(word.text) if f"-{letter}" in valued), None)
            if place is not None:
                name, value = f"-{word.text[place]}", word.text[place + 1 :].removeprefix("=")
                equals = value
        is_next = not equals and (name in valued or name.endswith(":registry"))
        given = next(pending, Word("", 0)) if is_next else Word(value, word.start + len(word.text) - len(value))
        self._options.setdefault(name, []).append(given)

    def _take_argument(self, word: Word) -> bool:
        """Whether later words can still be the installer's."""
        self._arguments.append(word)
        if self._mode:
            return self._mode in ("install", "inject")
        texts = [argument.text for argument in self._arguments]
        verb = "workspace * add" if texts[::2] == ["workspace", "add"] else " ".join(texts)
        if mode := self._installer.verbs.get(verb):
            self._mode, self._arguments = mode, []
        return len(self._arguments) < 3

    def _values(self, *names: str) -> list[Word]:
        return [value for name in names for value in self._options.get(name, ())]

    def read(self, file: File, trim: Trim) -> Iterator[Item]:
        if not self._mode and not self._arguments and self._installer is INSTALLERS["yarn"]:
            self._mode = "options"
        if not self._mode or self._values("--no-install", "--no", "--help", "-h"):
            return
        is_python, runs = self._installer.ecosystem == "pypi", self._mode == "run"
        route = self._python_route() if is_python else None
        yield from self._manifests(file, route if is_python else self._npm_route(""))
        for word in (*self._arguments, *self._values("-e", "--editable")) if is_python and not runs else ():
            yield from requirements.module_at(word.text)
        named = self._values(*_PACKAGE_OPTIONS, "" if is_python else "-p") if runs else self._values("--from", "--spec")
        arguments = [] if named or self._mode == "options" else trim(self._arguments[self._mode == "inject" :])
        for word in (*named, *self._more_packages(), *arguments):
            if claim := self._claim(word.text):
                is_program = runs and word in arguments[:1] and not claim.constraint
                route = route if is_python else self._npm_route(claim.name)
                yield Occurrence(replace(claim, route=route, program=is_program), word.start)

    def _manifests(self, file: File, route: IndexRoute | None) -> Iterator[Item]:
        ecosystem = self._installer.ecosystem
        listed = self._values(*_FILE_OPTIONS) if ecosystem == "pypi" else []
        includes = [include for path in listed for include in file.include(path.text, 0)]
        for include in includes:
            yield include
            yield Installed(ecosystem, posixpath.normpath(posixpath.join(file.folder, include.path.as_posix())), route)
        # A list that is not where the command says was most likely copied there from the project.
        is_bare = self._mode == "install" and not (self._arguments or includes)
        is_local = self._mode == "install" and any(word.text.startswith((".", "/")) for word in self._arguments)
        if is_bare or is_local or self._mode == "options" or self._values("-e", "--editable"):
            yield Installed(ecosystem, "", route)

    def _more_packages(self) -> Iterator[Word]:
        for value in self._values(*_MORE_PACKAGES, "-w" if "--with" in self._installer.valued else ""):
            for part in re.finditer(r"(?:\[[^\[\]]*\]|,(?![A-Za-z])|[^,])++", value.text):
                yield Word(part[0], value.start + part.start())

    def _claim(self, text: str) -> PackageClaim | None:
        text = text.rstrip(",").strip("“”‘’")
        if self._mode == "create":
            text = _initialiser(text)
        elif self._installer.ecosystem == "pypi" and not re.search("[:/]", text):
            text = _with_version_operator(text)
        claim = self._registry.parse(text, "command")
        if not claim or _NO_PACKAGE.fullmatch(claim.name):
            return None
        return replace(claim, constraint="") if _NO_VERSION.search(claim.constraint) else claim

    def _npm_route(self, name: str) -> IndexRoute | None:
        urls = self._values(f"--{name.partition('/')[0]}:registry") or self._values("--registry")
        return NPM.route([urls[-1].text]) if urls else None

    def _python_route(self) -> IndexRoute | None:
        if any(source.text.lower() != "pypi" for source in self._values("--source")):
            return IndexRoute(default="never", opaque=True)
        options = [(option, value.text) for option, values in self._options.items() for value in values]
        passed_on = [(value.text, 0) for value in self._values("--pip-args", "--extra-pip-args")]
        return requirements.route_for(options) or requirements.route_of(passed_on)


def _initialiser(text: str) -> str:
    """The package behind `npm create TEXT`."""
    name, version = split(text)
    scope, _, rest = name.rpartition("/")
    if name.startswith("@"):
        name = f"{scope}/create-{rest}" if scope else f"{name}/create"
    elif NPM.is_name(name):
        name = f"create-{name}"
    return f"{name}@{version}" if version else name


def _with_version_operator(text: str) -> str:
    """uvx and Poetry write a version after an @."""
    name, _, version = text.partition("@")
    if version in ("", "latest", "*"):
        return name
    return name + (version if version[0] in "<>=~^!" else f"=={version}")
