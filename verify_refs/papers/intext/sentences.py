"""The sentence in which a citation stands."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable

from verify_refs.core.model import Statement
from verify_refs.documents import Document
from verify_refs.text.normalise import squeeze
from verify_refs.text.spans import Span, blanked

_CUT = "\0"  # stands for each character of a citation. Spaces would make a line of citations look like an empty one.
_STOP = r"""[.?!](?<!\bal\.)(?<!\b[A-Z]\.)(?<!\b[ei]\.[ge]\.)(?<!\b(?:cf|vs|Eq|Dr|St|No|pp)\.)(?<!\b(?:Fig|Ref|Sec)\.)
    [”’"')*_]{0,3} (?:[ ~]?\0++(?=\s+[^\sa-z]))? \s++ (?=[^\sa-z\d])"""
_END_IN_PRINT = re.compile(_STOP, re.VERBOSE)  # a page's end leaves empty lines inside a sentence
_END = re.compile(rf"{_STOP} | \n[ \t]*+\n | \t | \n(?=[ ]*+(?:[-*+|\#]|\d+\.)[ ]) | (?m:^\#.*\n)", re.VERBOSE)
_WITH_ITS_BRACKETS = re.compile(
    r"[ ~]?(?:[(\[](?:[Ss]ee|also|e\.g\.|cf\.|[ ,;])*+\0(?:[\0 ,;:\d–-]|pp?\.|and)*+[)\]]|\0(?:[ ,;–-]{0,2}\0)*+)"
)
_CODE_OR_MATHS = re.compile(
    r"(?ms)^(```|~~~).*?(?:^\1|\Z)|`[^`\n]+`|\$\$[^$]+\$\$|\$\S[^$\n]{0,200}(?<=\S)\$|<!--.*?(?:-->|\Z)"
)
_LEFT_OVER = re.compile(r"[;,](?=\))")
_WRAPPED_WORD = re.compile(r"(?<=[a-z])-[ ]*\n\s*(?=[a-z])")
# Our choices. What is longer is a table or a list, and what is shorter is a label; neither states anything.
LONGEST_SENTENCE = 1000  # characters
FEWEST_WORDS = 4


def without_code_or_maths(markdown: str) -> str:
    return blanked(markdown, (match.span() for match in _CODE_OR_MATHS.finditer(markdown)))


class Sentences:
    """The sentences of a text, without the citations at the spans `cut`. `plain` takes away a format's markup."""

    def __init__(self, document: Document, text: str, cut: Iterable[Span], plain: Callable[[str], str] = str) -> None:
        pieces, done = [], 0
        for start, end in sorted(cut):
            if end > done:
                pieces += [text[done:start], _CUT * (end - max(start, done))]
                done = end
        self._document, self._plain, self._text = document, plain, "".join([*pieces, text[done:]])
        ends = (_END_IN_PRINT if document.format == "pdf" else _END).finditer(self._text)
        self._starts = [0, *(end.end() for end in ends), len(text) + 1]
        self._worded: dict[int, str] = {}

    def at(self, start: int, end: int) -> list[Statement]:
        """Returns the statement that a citation is given for, if there is one."""
        number = bisect_right(self._starts, start)
        if number not in self._worded:
            self._worded[number] = self._wording(self._text[self._starts[number - 1] : self._starts[number]])
        sentence = self._worded[number]
        return [Statement(sentence, self._document.locate(start, end))] if sentence else []

    def _wording(self, written: str) -> str:
        sentence = squeeze(_WRAPPED_WORD.sub("", written))
        if len(sentence) - sentence.count(_CUT) > LONGEST_SENTENCE:
            return ""
        sentence = squeeze(self._plain(_WITH_ITS_BRACKETS.sub("", sentence))).lstrip("-*+> ")
        sentence = _LEFT_OVER.sub("", sentence)
        return sentence if len(sentence.split()) >= FEWEST_WORDS else ""
