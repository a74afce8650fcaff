"""Splitting shell text into commands and words. It has to take prompts, placeholders and Makefiles in its stride."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from verify_refs.packages.ecosystems import ECOSYSTEMS, installer_names

_CAPITALISED = [f"{name.title()}(?= install )" for name in installer_names() if name.islower()]  # by an editor
INSTALLER = re.compile(rf"(?:{'|'.join([*installer_names(), *_CAPITALISED])})[\d.]{{0,5}}\b(?![-/])")
# An installer with no verb runs the package that it is given.
RUNNERS = [name for each in ECOSYSTEMS.values() for name, installer in each.installers.items() if "" in installer.verbs]
_TOKEN = re.compile(
    r"""
      (?P<gap>[^\S\n]++ | (?:\\|(?<=\s)[`^])[ \t]*+\n(?:[ \t]*+\#[^\n]*+\n)*+ | \#[^\n]*+)
    | (?P<word>(?:
          "(?:[^"\\\n]|\\[\s\S])*+" | '[^'\n]*+' | \$\{\{[^\n{}]{0,200}+\}\} | \$\([^\n()]*+\)
        | <[A-Za-z][^<>\n]{0,60}+> | \\[^\n] | [^\s;&|()`\\]
      )++)
    | (?P<end>[\s\S])
    """,
    re.VERBOSE,
)
_COLOUR_CODE = r"\x1b\[[\d;]*+m"  # as in a session that was saved from a terminal
_QUOTED = re.compile(r"""("[^"]*+"|'[^']*+')""")


class Word(NamedTuple):
    text: str  # without its quotes
    start: int
    quoted: bool = False


def commands(text: str) -> Iterator[list[Word]]:
    """Yields the simple commands on each logical line that may run an installer."""
    text = re.sub(_COLOUR_CODE, lambda code: " " * len(code[0]), text) if "\x1b" in text else text
    position = 0
    while hit := INSTALLER.search(text, position):
        words: list[Word] = []
        line_start = max(text.rfind("\n", position, hit.start()) + 1, position)
        for token in _TOKEN.finditer(text, line_start):
            position = token.end()
            if token.lastgroup == "word":
                words.append(_word(token[0], token.start()))
            elif token.lastgroup == "end":
                yield words
                words = []
                if token[0] == "\n":
                    break
        yield words


def _word(source: str, start: int) -> Word:
    text = _QUOTED.sub(lambda quoted: quoted[0][1:-1], source)
    text = text.replace("\u2011", "-").replace("\u2010", "-")  # a chatbot's typography
    quoted = source[0] in "\"'"
    return Word(re.sub(r"\\([\[\]<>=@])", r"\1", text), start + 1 if quoted else start, quoted)


def worded_commands(gap: str, before_verb: str = "", *, creates: bool = True) -> str:
    """Returns a pattern for an installer and a verb that show a command wherever they stand."""
    return "|".join(
        gap.join([rf"{name}[\d.]*+", *verb.split()[:-1], before_verb + verb.split()[-1]])
        for ecosystem in ECOSYSTEMS.values()
        for name, installer in ecosystem.installers.items()
        for verb in installer.worded_verbs
        if creates or installer.verbs[verb] != "create"
    )
