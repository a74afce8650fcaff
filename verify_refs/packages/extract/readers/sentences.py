"""Install commands in running text, where only the wording shows that one starts or ends."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.extract.items import File, Item, Occurrence, shifted
from verify_refs.packages.extract.readers.command_line import Trim
from verify_refs.packages.extract.readers.commands import read_commands
from verify_refs.packages.extract.readers.shell import RUNNERS, Word, worded_commands

_GAP = r"[^\S\n]++"
_COMMAND = re.compile(rf"(?:{worded_commands(_GAP)}|(?P<runner>{'|'.join(RUNNERS)}))(?={_GAP})")
# Up to the end of the sentence, the line, or the quotation or parenthesis that holds the command.
_ARGUMENTS = re.compile(
    r"""(?:[^\S\n]++(?:"[^"\s]++"|'[^'\s]++'|“[^”\s]++”|(?:[^\s"'`()*;,.!?:\\”’—|\0]|[,.!:*](?=[\w=/<>])|(?<=\d)\.\*)++))*+"""
)
_LAUNCHER = r"(?:(?:sudo )?[a-z][\w.]* -m |sudo |[!%])?"
_CUE_WORDS = r"run|running|execute|type|try|use|using|with|via|do|just|simply|please|e\.g\.,?"
_CUE = re.compile(rf"\b(?i:{_CUE_WORDS})\s+{_LAUNCHER}\Z")
_MARK = re.compile(rf"""(?:(?:[:($>"'“‘|]|&&|\*\*)\s*|[*_]){_LAUNCHER}\Z""")
_ALTERNATIVE = re.compile(rf" (?:or|and) {_LAUNCHER}\Z")
_LINE_START = re.compile(rf"(?:\A|\n|\\n)[ \t]*(?:[-*+•#]+|//|\d+[.)])?[ \t]*{_LAUNCHER}\Z")
_LINE_END = re.compile(r"""[ \t]*+(?:[\n\\"()*|]|\Z)""")
_CONNECTIVES = r"to|and|or|if|first|before|then|in|for|from|on|into|inside|instead|as|so|when|which"
_WORD = re.compile(
    rf"""{_CONNECTIVES}|an?|the|its?|them|this|that|these|those|t?here|is|are|was|were|be|been|will|would|can|cannot
    |could|should|may|might|must|do|does|did|has|have|had|not?|of|at|by|with|without|via|after|again|also|only|just|but
    |because|your?|we|our|my|me|any|all|each|every|some|other|such|itself|(some|any|every)thing|whatever|like|up|now
    |commands?|steps?|lines?|output|errors?|fail(s|ed|ing|ure)|work(s|ed|ing)|runs|takes|installs|downloads|uses|needs
    |hangs|breaks|crashes|freezes|stalls|throws|returns|gives|shows|ignores|removes|creates|doesn|won|keeps|stops
    |normally|directly|locally|globally|manually|above|below|etc|time|support|instructions?|packages|dependencies
    |requirements|options|flags""",
    re.VERBOSE | re.IGNORECASE,
)
# In a code block these still show a sentence; the other words may well be packages.
_NEVER_A_PACKAGE = re.compile(r"and|or|the|to|was|with|for|in|failed|fails|will|if")


def read_sentences(file: File, text: str) -> Iterator[Item]:
    end = 0
    for command in _COMMAND.finditer(text):
        before = text[max(command.start() - 60, 0) : command.start()]
        is_alternative = command.start() < end and _ALTERNATIVE.search(before)
        if command.start() < end and not is_alternative:
            continue
        is_set_off = is_alternative or _MARK.search(before)
        is_cued = is_set_off or _CUE.search(before)
        if not (is_cued or _LINE_START.search(before)) or not (arguments := _ARGUMENTS.match(text, command.end())):
            continue
        end = arguments.end()
        line, ends_the_line = text[command.start() : end], _LINE_END.match(text, end)
        trim: Trim = until_a_word if is_set_off else _one_plain_word if is_cued else _unless_worded
        # A runner takes just one argument, so what follows it has to show whether this is a sentence.
        if command["runner"] and (not ends_the_line or any(map(_WORD.fullmatch, line.split()))):
            trim = no_plain_words
        for item in shifted(read_commands(file, line, trim), command.start()) if is_cued or ends_the_line else ():
            if isinstance(item, Occurrence) and trim is _one_plain_word and item.claim.name.isalpha():
                item = Occurrence(replace(item.claim, doubt="it may be a word of the sentence"), item.start)
            yield item


def in_a_block(arguments: list[Word]) -> list[Word]:
    """Drops the words of a sentence, as a block may also hold output or alternatives with words between them."""
    return until_a_word(arguments) if any(_NEVER_A_PACKAGE.fullmatch(word.text) for word in arguments) else arguments


def until_a_word(arguments: list[Word]) -> list[Word]:
    place = next((place for place, word in enumerate(arguments) if _WORD.fullmatch(word.text)), None)
    if place is None or re.fullmatch(_CONNECTIVES, arguments[place].text):
        return arguments[:place]
    return no_plain_words(arguments[:place])


def _one_plain_word(arguments: list[Word]) -> list[Word]:
    """Drops plain words if there are several that are not known packages, as they are the rest of a sentence."""
    arguments = until_a_word(arguments)
    is_known = {word: any(each.registry.is_popular(word.text) for each in ECOSYSTEMS.values()) for word in arguments}
    unknown = [word for word in arguments if word.text.isalpha() and not is_known[word]]
    return arguments if len(unknown) < 2 else no_plain_words(arguments)


def _unless_worded(arguments: list[Word]) -> list[Word]:
    is_sentence = any(_WORD.fullmatch(word.text) for word in arguments)
    return no_plain_words(until_a_word(arguments)) if is_sentence else arguments


def no_plain_words(arguments: list[Word]) -> list[Word]:
    return [word for word in arguments if not word.text.isalpha()]
