"""The packages that install commands name."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import takewhile

from msgspec.structs import replace

from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.extract.items import File, Installed, Item, Occurrence, shifted
from verify_refs.packages.extract.readers.command_line import Command, Trim
from verify_refs.packages.extract.readers.shell import Word, commands
from verify_refs.packages.sources.index_settings import softened

# What may stand before a program: a prompt, a keyword, an assignment, or a program that runs it, with its options.
_LEAD = re.compile(
    r"""[-+@!{❯➜]++ | \S*[$>%] | [^\s@]++@\S*\# | if|then|else|elif|do|until|while | RUN|CMD|ENTRYPOINT|ONBUILD
      | [!%@-]?(?:sudo|env|time|exec|command|call|cmd|nohup|nice|retry|timeout|corepack|cross-env|PS|wsl|gosu|su-exec)
      | (?:run|script|command|cmd|entry|install): | php | /[ck] | -\S+ | \d+[smh]? | \w++=.*""",
    re.VERBOSE | re.DOTALL,
)
_TAKES_A_USER = ("-u", "gosu", "su-exec")
_INSTALLERS = {name: ecosystem for ecosystem in ECOSYSTEMS.values() for name in ecosystem.installers}
_PROGRAM = re.compile(
    r"(?:.*[/\\])?(?:-m)?[!%@+-]*+(?:\$[({]?)?([a-z]++(?:-[a-z]++)?)(?:[\d.]*|\.exe|\.cmd|\.phar)[)}]?", re.IGNORECASE
)
_REDIRECTION = re.compile(r"\d?>|<(?![A-Za-z])|=")
_SCRIPT_OPTION = re.compile(r"-l?[eux]*c")


def read_commands(file: File, text: str, trim: Trim = list) -> Iterator[Item]:
    """Reads shell text.

    `trim` is given the arguments that would be packages, and drops those that are words of a sentence.
    """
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
    if place < len(words) and (ecosystem := _INSTALLERS.get(program := _program(words[place]))):
        arguments = takewhile(lambda word: word.quoted or not _REDIRECTION.match(word.text), words[place + 1 :])
        yield from (ecosystem.command or Command)(ecosystem, program, words[:place], arguments).read(file, trim)


class ScriptIndexes:
    """The indexes that one script sets for all of its commands. A document's advice may offer one as a choice."""

    def __init__(self, script: str, *, is_advice: bool = False) -> None:
        self._routes = cache(lambda ecosystem: ECOSYSTEMS[ecosystem].index_settings.script_routes(script))
        self._is_advice = is_advice

    def bind(self, items: Iterable[Item]) -> Iterator[Item]:
        items = list(items)
        # A manifest that the script quotes is likely to be the one that it installs.
        installed = {item.ecosystem: item.route for item in items if isinstance(item, Installed) and item.route}
        for item in items:
            if isinstance(item, Occurrence) and item.claim.via != "import" and not item.claim.route:
                routes, registry = self._routes(item.claim.ecosystem), ECOSYSTEMS[item.claim.ecosystem].registry
                quoted = installed.get(item.claim.ecosystem) if item.claim.via == "manifest" else None
                if route := routes.get(registry.scope(item.claim.name)) or routes.get("") or quoted:
                    item = Occurrence(
                        replace(item.claim, route=softened(route) if self._is_advice else route), item.start
                    )
            elif isinstance(item, Installed) and not item.route:
                item = item._replace(route=self._routes(item.ecosystem).get(""))
            yield item


def _program(word: Word) -> str:
    name = _PROGRAM.fullmatch(word.text) if len(word.text) < 300 else None
    return name[1].lower() if name else ""


def _leads(word: Word) -> bool:
    return len(word.text) < 2000 and bool(_LEAD.fullmatch(word.text)) and _program(word) not in _INSTALLERS


def _program_at(words: list[Word]) -> int:
    place = 0
    while place < len(words) and _leads(words[place]):
        place += 2 if words[place].text in _TAKES_A_USER else 1
    texts = [word.text for word in words[place : place + 8]]
    if "-m" in texts[:-1] and re.search(r"(?i)py|[${]", " ".join(texts[: texts.index("-m")])):
        module = texts.index("-m") + 1
        if texts[module] in _INSTALLERS:
            return place + module
    for offset, text in enumerate(texts):
        if text.startswith("-m") and text[2:] in _INSTALLERS:
            return place + offset
        if offset > 1 and texts[1] == "run" and text in _INSTALLERS and texts[0] in _INSTALLERS[text].launchers:
            return place + offset
    # An agent's command that registers a server: `... mcp add NAME -- RUNNER ...`
    if "--" in texts[:-1] and "mcp" in texts[:3]:
        return place + texts.index("--") + 1
    return place
