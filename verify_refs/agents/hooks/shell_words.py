"""A shell's text as the commands that it runs. This loads before every command, so it imports no reader."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"""(?P<gap>\\\n|[^\S\n]++|\#.*+)
      | (?P<word>(?:"(?:[^"\\]|\\.)*+"|'[^']*+'|\\.|[^\s;&|()<>])++|>++|<++) | [\s\S]""",
    re.VERBOSE,
)
_HEREDOC = re.compile(r"""(?<!<)<<-? *+["'\\]?(\w++)["']?(.*+)\n((?s:.*?))(?:^\s*+\1$|\Z)""", re.MULTILINE)
_LEAD = re.compile(
    r"\w++=.*|-.*|\d++[smh]?|[{!]|if|then|else|do|sudo|env|time|timeout|exec|nice|nohup|corepack|php", re.S
)
_SEEKS_OR_RECORDS = re.compile(r"(?:[ef]?grep|rg|git (?:commit|grep|log|tag)|gh (?:pr|issue)) ")
_PRINTS = re.compile(r"@?(?:echo|printf) (?!.*(?:> [^&]|\n))")
_GROUP_IS_SENT_ON = re.compile(r"(?:[})]|\bdone) *+(?:\|(?!\|)|>)")
_LITERAL = re.compile(r"""(?s)'.*'|"(?:(?!\$\(|`).)*+|"\$\(cat <<'(\w++)'\n(?:(?!\n\1\n).)*+\n\1\n *+\)\"""")


def simple_commands(text: str) -> Iterator[list[str]]:
    """Yields the words of each, from its program on. A heredoc is one word, which starts with <<."""
    text = _HEREDOC.sub(lambda found: "'<< {}'{}".format(found[3].replace("'", '"'), found[2]), text)
    words: list[str] = []
    for token in _TOKEN.finditer(f"{text}\n"):
        if token["word"] and (words or not _LEAD.fullmatch(token[0])):
            word = re.sub(r"""\A(["'])(.*)\1\Z""", r"\2", token[0], flags=re.DOTALL)
            words.append(word if words else word.lstrip("@"))
        elif not token.lastgroup and words:
            yield words
            words = []


def without_messages(text: str) -> str:
    """Blanks the quoted words that are only shown, searched for or recorded, such as a commit's message."""
    kept = list(text)
    may_print = not _GROUP_IS_SENT_ON.search(text)
    words: list[re.Match[str]] = []
    for token in _TOKEN.finditer(f"{text}\n"):
        if token["word"] and (words or not _LEAD.fullmatch(token[0])):
            words.append(token)
        elif not token.lastgroup:
            line = " ".join(word[0] for word in words)
            is_shown = may_print and (token[0] in "\n;&" or text.startswith("||", token.start()))
            if _SEEKS_OR_RECORDS.match(line) or (is_shown and _PRINTS.match(line)):
                for word in (word for word in words if _LITERAL.fullmatch(word[0])):
                    kept[word.start() : word.end()] = re.sub(".", " ", word[0])
            words = []
    return "".join(kept)
