"""A second look at what is accused in a file that isn't Unicode, where a few accents can't show its encoding."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from verify_refs.core.model import ACCUSING_VERDICTS, Comparison, ReasonCode, Verdict
from verify_refs.core.rules import GUESSED_ENCODING
from verify_refs.pipeline.items import Context, Item

_WORD = r"[A-Za-z\x80-\U0010ffff]+"  # a misread letter can come out as any sign
_MARKS = "“”‘’–—§¶…\xa0"  # which a writer does put around a word
_REMEDY = "Save it as UTF-8 and check again."


def reconsider(items: Sequence[Item], _: Context) -> None:
    """Withdraw an accusation where the source shows that letters were misread, and name the guess beside the others."""
    for item in items:
        judgement, encoding = item.judgement, item.file.guessed_encoding
        if not encoding or judgement.verdict not in ACCUSING_VERDICTS:
            continue
        guess = f"The file is not in Unicode, and was read as {encoding}"
        misread = ((finding, _misread(each)) for finding in judgement.findings for each in finding.comparisons)
        if found := next((each for each in misread if each[1]), None):
            reason = f"{guess}, which gives {found[1]}. {_REMEDY} As it was read: {found[0].message}"
            item.judgement = replace(
                judgement, verdict=Verdict.UNCHECKED, findings=(), reason=reason, reason_code=ReasonCode.BY_HAND
            )
        elif word := next((word for word in _words(item.mention.text) if not word.replace("’", "").isascii()), None):
            note = GUESSED_ENCODING.finding(f"{guess}. If “{word}” is not what it says: {_REMEDY}")
            item.judgement = replace(judgement, findings=(*judgement.findings, note))


def _misread(compared: Comparison) -> str | None:
    """Describe a cited word that has one of the source's spelling, but for its letters outside ASCII."""
    known = _words(compared.found)
    for word in _words(compared.cited):
        if word.isascii() or word in known:
            continue
        for meant in known:
            if len(meant) == len(word) and all(map(_may_be_read_for, word, meant)):
                return f"“{word}” where the source has “{meant}”"
    return None


def _may_be_read_for(read: str, meant: str) -> bool:
    return read.casefold() == meant.casefold() or (not read.isascii() and meant.isalpha())


def _words(text: str) -> list[str]:
    """Return the words that have a plain letter to compare by."""
    words = (word.strip(_MARKS) for word in re.findall(_WORD, text))
    return [word for word in words if re.search("[A-Za-z]", word)]
