"""One installer's command line: its verb, its options and the packages that it names."""

import re
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from verify_refs.packages.claim import IndexRoute
from verify_refs.packages.ecosystem import Ecosystem, Mode
from verify_refs.packages.extract.items import File, Installed, Item, Occurrence
from verify_refs.packages.extract.readers.shell import Word
from verify_refs.text.normalise import word_set

# A slot for the reader's own version, or a redirection that looks like one.
_NO_VERSION = re.compile(r"[$%{]|[<>][A-Za-z/&]|\b[xX]\.[xXyY]|\.[yYzZ]\b|[A-Z]{3}|version|^\W*(tag|[vxXN])?$|\.\.\.")
_NO_PACKAGE = re.compile(r".*\.(txt|toml|lock|json|ya?ml|md|sh|in|cfg)|v?[\d.]+|true|false")
Trim = Callable[[list[Word]], list[Word]]


class Command:
    """Reads what all installers share. An ecosystem's subclass adds its own options."""

    variables = "(?!)"  # a pattern for the start of a variable's name, whose rest is the name of an option
    never_a_package = "(?!)"  # a pattern for arguments that only look like names

    def __init__(self, ecosystem: Ecosystem, program: str, leading: list[Word], words: Iterable[Word]) -> None:
        self._ecosystem = ecosystem
        self._program = program
        self._verbs = ecosystem.installers[program].verbs
        self._valued = word_set(ecosystem.installers[program].valued_options)
        self._options: dict[str, list[Word]] = {}
        self._arguments: list[Word] = []
        self._mode: Mode | None = self._verbs.get("")
        for word in leading:
            if setting := re.match(rf"(?:{self.variables})(\w++)=(.*)", word.text):
                option = f"--{setting[1].lower().replace('_', '-')}"
                self._options.setdefault(option, []).append(Word(setting[2], word.start + setting.start(2)))
        pending = iter(words)
        for word in pending:
            if word.text.startswith(("-", "–", "—")):  # a word processor turns -- into a dash
                self._take_option(word._replace(text=re.sub("^[–—]", "--", word.text)), pending)
            elif not self._take_argument(word):
                break

    def read(self, file: File, trim: Trim) -> Iterator[Item]:
        if not self._mode or self._values("--no-install", "--no", "--help", "-h"):
            return
        yield from self._installed(file)
        named = self._named_by_options()
        arguments = self._arguments[1:] if self._mode == "inject" else self._arguments
        arguments = [] if named or self._mode == "options" else trim(arguments)
        for word in (*named, *self._added_by_options(), *arguments):
            claim = self._ecosystem.registry.parse(self._spelt_out(word.text.rstrip(",").strip("“”‘’")), "command")
            if claim and not (_NO_PACKAGE.fullmatch(claim.name) or re.fullmatch(self.never_a_package, claim.name)):
                constraint = "" if _NO_VERSION.search(claim.constraint) else claim.constraint
                is_program = self._mode == "run" and word in arguments[:1] and not constraint
                route = self._route(claim.name)
                yield Occurrence(replace(claim, constraint=constraint, route=route, program=is_program), word.start)

    def _installed(self, file: File) -> Iterator[Item]:
        """Yields the project's manifest, if the command installs from it."""
        is_local = not self._arguments or any(word.text.startswith((".", "/")) for word in self._arguments)
        if self._mode == "options" or (self._mode == "install" and is_local):
            yield Installed(self._ecosystem.name, "", self._route(""))

    def _named_by_options(self) -> list[Word]:
        """Returns the packages that options name in place of the arguments."""
        return []

    def _added_by_options(self) -> Iterable[Word]:
        return ()

    def _spelt_out(self, argument: str) -> str:
        """Returns an argument in the form that the registry parses."""
        return argument

    def _route(self, name: str) -> IndexRoute | None:
        return None

    def _take_option(self, word: Word, pending: Iterator[Word]) -> None:
        valued = self._valued | ({"-p"} if self._mode == "run" else set())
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
        """Takes a verb or an argument, and tells whether later words can still be the installer's."""
        self._arguments.append(word)
        if self._mode:
            return self._mode in ("install", "inject")
        texts = [argument.text for argument in self._arguments]
        if mode := self._verbs.get(" ".join(texts)) or self._verbs.get(
            f"{texts[0]} * {texts[-1]}" if texts[2:] else "*"
        ):
            self._mode, self._arguments = mode, []
        return len(self._arguments) < 3

    def _values(self, *names: str) -> list[Word]:
        return [value for name in names for value in self._options.get(name, ())]
