"""What a command installs without naming it: the manifests that it installs from, and the scripts that it runs.

This loads before every command, so it imports no reader. Nothing is run, and no variable is expanded.
"""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from verify_refs.agents.hooks.proposals import Command, Proposal, adds_packages, is_installed_from
from verify_refs.agents.hooks.shell_words import simple_commands
from verify_refs.packages.ecosystems import ECOSYSTEMS

_SHELL = re.compile(r"(?:ba|z|da|fi|pw)?sh|powershell|source|\.")
_INTERPRETER = re.compile(r"python[\d.]*|node|tsx")
_PROGRAM_SUFFIXES = (".py", ".js", ".mjs", ".cjs", ".ts")
_EDITS = re.compile(
    r"(?:g?sed|perl|g?awk|yq|ruby)\b.* (?:-[a-zA-Z0]*i|--in-?place)|(?:sponge|patch|ed|dasel|sd) "
    r"|(?:python|node|bun|deno|ruby|php)\S*+ .*(?:(?<!stdout\.)(?<!stderr\.)write|dump(?!s)|put_contents)",
    re.DOTALL,
)
_INSTALLED = {"node_modules", ".venv", "venv", ".nvm"}
_RUNS_SCRIPTS = {**dict.fromkeys(["npm", "pnpm", "yarn", "bun"], "package.json"), "composer": "composer.json"}
_RUNS_RECIPES = {"make": ("GNUmakefile", "Makefile", "makefile"), "just": ("justfile", "Justfile", ".justfile")}
_RULE = re.compile(r"(?m)^@?([^\s:=#][^\n:=#]*+):(?!=)(.*+)\n((?:[ \t].*+\n?|\n)*+)")
# Both are our choice, so that a command is never held up for long.
_MOST_SCRIPTS = 50
_LONGEST_SCRIPT = 200_000  # bytes


class Reach:
    """It is false if nothing is installed that way."""

    def __init__(self, proposals: Sequence[Proposal], folder: str) -> None:
        self.manifests: set[tuple[str, Path]] = set()  # each ecosystem with the folder that its installer runs in
        self.scripts: list[Command] = []  # those that may install something
        self.programs: set[Path] = set()  # likewise
        self.unseen = ""  # a manifest that the command itself rewrites before it installs
        self._followed: set[Command] = set()
        self._start = Path(os.path.realpath(folder))
        for proposal in proposals:
            if isinstance(proposal, Command):
                self._follow(proposal, self._start, is_the_agents=True)

    def __bool__(self) -> bool:
        return bool(self.manifests or self.scripts or self.programs)

    def _follow(self, command: Command, folder: Path, *, is_the_agents: bool = False) -> None:
        folder = _entered(folder, command.folder)
        rewritten: dict[str, str] = {}  # by ecosystem
        for before, words in pairwise([[""], *simple_commands(command.text)]):
            program, arguments = words[0].rpartition("/")[2].removesuffix(".exe"), words[1:]
            if program in ("cd", "pushd") and arguments:
                folder = _entered(folder, arguments[0])
                continue
            here = _entered(folder, _value(arguments, "--prefix", "--cwd", "--dir", "--directory", "--project", "-C"))
            line = re.sub(r"\Apython[\d.]*+ -m ", "", " ".join([program, *arguments]))
            written = _written_unseen(line, words, before) if is_the_agents else []
            for ecosystem in ECOSYSTEMS.values():
                if re.match(ecosystem.syncing, line):
                    self.manifests.add((ecosystem.name, here))
                    self.unseen = self.unseen or rewritten.get(ecosystem.name, "")
                if manifest := next((path for path in written if is_installed_from(path, ecosystem)), None):
                    rewritten[ecosystem.name] = manifest
            for text in self._scripts_of(words, program, here):
                script = Command(text, str(here))
                if script not in self._followed and len(self._followed) < _MOST_SCRIPTS:
                    self._followed.add(script)
                    self.scripts += filter(adds_packages, [script])
                    self._follow(script, here)

    def _scripts_of(self, words: list[str], program: str, folder: Path) -> Iterator[str]:
        named = [word for word in words[1:] if not word.startswith("-")]
        if program in _RUNS_SCRIPTS:
            yield from _named_scripts(folder, _RUNS_SCRIPTS[program], named)
        elif program in _RUNS_RECIPES:
            names = (_value(words, "-f", "--file", "--justfile"), *_RUNS_RECIPES[program])
            yield _recipes(next(filter(None, (_text(folder / name) for name in names)), ""), named)
        elif _SHELL.fullmatch(program) and named:
            yield named[0] if any(re.fullmatch("-[a-z]*c", word) for word in words) else self._own(folder / named[0])
        elif "/" in words[0] or _INTERPRETER.fullmatch(program) or named[:1] == ["run"]:
            for path in (folder / word for word in (words[0], *named[:2]) if "/" in word or "." in word):
                text = self._own(path)
                if path.suffix in (".sh", ".bash", ".ps1") or re.match(r"#!.*sh\b", text):
                    yield text
                elif path.suffix in _PROGRAM_SUFFIXES and "install" in text and adds_packages(Command(text)):
                    self.programs.add(path)

    def _own(self, script: Path) -> str:
        """Returns a script of the project, or a temporary one. An installed tool, such as nvm, is not the agent's."""
        if not (text := _text(script)):
            return ""
        root = next((each for each in self._start.parents if os.path.lexists(each / ".git")), self._start)
        path = script.resolve()
        is_near = path.is_relative_to(root) or path.parent == Path(os.environ.get("TMPDIR") or "/tmp").resolve()
        return text if is_near and _INSTALLED.isdisjoint(path.parts) else ""


def _written_unseen(line: str, words: list[str], before: list[str]) -> list[str]:
    """Returns the files to which a command may give content that can't be known before it has run."""
    if _shows_its_text(words) or (words[0] == "tee" and (_shows_its_text(before) or "<<" in line)):
        return []
    targets = [word for mark, word in pairwise(words) if mark.startswith(">")]
    if words[0] in ("mv", "cp"):
        targets += words[1:] if words[-1] in (".", "./") else words[-1:]
    elif words[0] == "tee":
        targets += words[1:]
    elif words[0] in ("curl", "wget"):
        targets.append(_value(words, "-o", "-O", "--output"))
    elif _EDITS.match(line):
        targets += re.findall(r"[\w./-]++", line)
    return list(dict.fromkeys(targets))


def _shows_its_text(words: list[str]) -> bool:
    """Tells whether what a command prints stands in it, and so is read as the file that it goes to."""
    if words[0] in ("echo", "printf"):
        return not any(word.startswith(("$", "`")) for word in words)
    return words[0] == "cat" and any(word.startswith("<<") for word in words)


def _named_scripts(folder: Path, manifest: str, names: list[str]) -> Iterator[str]:
    text = next(filter(None, (_text(each / manifest) for each in (folder, *folder.parents))), "")
    with suppress(ValueError, AttributeError, RecursionError):
        scripts = json.loads(text).get("scripts", {})
        for script in (scripts.get(prefix + name, ()) for name in names for prefix in ("pre", "", "post")):
            yield from map(str, script if isinstance(script, list | tuple) else [script])


def _recipes(makefile: str, targets: list[str]) -> str:
    """Returns a Makefile with only the rules for some targets, or else its first, and for what they depend on."""
    rules = [rule for rule in _RULE.finditer(makefile) if not rule[1].startswith(".")]
    by_target = {target: rule for rule in rules for target in rule[1].split()}
    pending = [target for target in targets if target in by_target] or [*by_target][:1]
    wanted: set[int] = set()
    while pending:
        if (rule := by_target.get(pending.pop())) and rule.start() not in wanted:
            wanted.add(rule.start())
            pending += f"{rule[2]} {' '.join(re.findall(r'[$][({]MAKE[)}](.*)', rule[3]))}".split()
    return _RULE.sub(lambda rule: rule[3] if rule.start() in wanted else "", makefile)


def _value(words: list[str], *options: str) -> str:
    parts = [part for word in words for part in (word.split("=", 1) if word.startswith("--") else [word])]
    return next((value for option, value in pairwise(parts) if option in options), "")


def _entered(folder: Path, name: str) -> Path:
    if not name:
        return folder
    target = folder / os.path.expanduser(name.replace("\0", ""))  # noqa: PTH111 (Path's raises for an unknown user)
    return Path(os.path.realpath(target)) if os.path.isdir(target) else folder  # noqa: PTH112 (Path's can raise)


def _text(path: Path) -> str:
    with suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size <= _LONGEST_SCRIPT:
            return path.read_text(encoding="utf-8-sig", errors="replace")
    return ""
