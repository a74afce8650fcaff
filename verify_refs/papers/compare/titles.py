"""Titles, across case, punctuation, markup, spelling and subtitles."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache
from itertools import islice

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from verify_refs.papers.compare.languages import LANGUAGE
from verify_refs.text.normalise import fold, words

STOP_WORDS = frozenset(
    words(
        "a an and are as at be but by for from if in into is it no not of on or such that the their then there these "
        "they this to via was will with"
    )
)
_GREEK = {code: unicodedata.name(chr(code)).split()[-1].lower().replace("lamda", "lambda") for code in range(945, 970)}
_TEX_STYLE = re.compile(
    r"\\(?:(?:text|math)[a-z]*|emph|ensuremath|operatorname|boldsymbol|rm|it|bf|cal|[a-z](?=[{ ]))\b"
)
_NOT_A_LETTER = re.compile(r"[\W_]+")
_ASCII_MARKS = bytes(code for code in range(128) if not chr(code).isalnum())
_STATUS = re.compile(
    r"(?i)^\W?(retracted|withdrawn)(?: article| chapter| paper)?\s?[:\])]\s*|\s*[(\[]retracted\b.{0,80}$"
)
_SUBTITLE = re.compile(r"[:?!.;](?:\s|$)|\s[-–—]+\s|—|\s[(\[]")
_EDITION = re.compile(
    r"(?i)[\s,.(]{1,3}(?:\d+(?:st|nd|rd|th|e)|first|second|third|fourth|fifth|revised) ed(?:ition|n)?\b.*"
)
_FORM = (
    r"vol|no|version|extended|short|student|invited|abstracts?|review|poster|editorial|letters?|article|special"
    r"|doctoral|master\S*|unpublished|conference|paper|internet|online|electronic|preprint|dissertation|thesis|ph\.?d"
    r"|data\ ?set|software|computer|video|comment(?:ary)?|news|corrected|published|see|technical|book|serial|sic"
    rf"|(?:in\ )?(?:{LANGUAGE}|English|\w+(?:ese|ian|ish))|in\ press|with\ (?:an?\ )?(?:disc|comm|app|rej|repl|Engl)\w*"
)
# A chapter's number, an article, a footnote's mark, an acronym, or a remark in brackets on the form of the work.
_DECORATION = re.compile(
    r"""(?ix) ^(?:chapter\ \d{1,3}[.:]? | \d{1,3}[.:] | \d{1,3}(?=\ [-–]))\ [-–]?\ ? | ^(?:the|an?)\  | [*†]\d?$
    | \s*\[(?-i:[A-Z/\d]{1,6})\]$ | \s*\((?-i:[\w-]{0,9}[A-Z][\w-]{0,9}[A-Z][\w-]{0,9})\)$"""
    rf"| \s*[(\[](?:{_FORM})\b[^()\[\]]{{0,60}}[)\]]$"
)
# Ligatures that a PDF has no text for, and what British and American spelling differ in.
_VARIABLE = re.compile(r"f+[il]?|(?<=o)u(?=r)|[ao](?=e)|(?<=l)l|and")
_ABOUT_A_WORK = re.compile(
    r"(?i)\W?(?:(?:author |publisher )?correction|erratum|corrigendum|addendum|retraction|expression of concern"
    r"|comments? on|reply to|response to|review of|faculty opinions|f1000prime|supplementary)\b"
)
_ABOUT_IT_AT_THE_END = re.compile(
    r"(?i)[:.(\[—–-] ?(?:an? )?(?:erratum|errata|correction|corrigendum|addendum|comment|reply|rejoinder)\W{0,2}$"
)
_NEGATIONS = frozenset(words("no not non without never cannot"))
_OPPOSITES = (
    {"high", "low"}, {"higher", "lower"}, {"more", "less"}, {"positive", "negative"}, {"increased", "decreased"},
    {"increases", "decreases"}, {"increases", "reduces"}, {"improves", "impairs"}, {"promotes", "inhibits"},
)  # fmt: skip
_FORMULA = re.compile(r"[$\\]")
_CLOSING = re.compile(r"""\s?[.?!,;:"”’'()\[\]*_]""")

# Ratios are rapidfuzz's, from 0 to 100. They and the counts were chosen by eye on the labelled references that
# docs/figures.md names, not optimised. test_thresholds.py has a pair on each side of each.
_NEAR_RATIO = 82  # a word or two of an ordinary title
_UNRELATED_RATIO = 60  # below this, titles that start differently are not compared further
_FORMULA_RATIO = 88  # what two spellings of a short formula leave alike
_ANSWER_RATIO = 70  # only shares out a list of results, so it is generous
_DISTINCTIVE_WORDS = 4
_WORDS_A_SLIP = 5  # one word in so many may differ in a near title
_WORDS_HELD_WHOLE = 5  # a title this long is near one that only adds words to it
_STEM = 6  # letters by which two words count as one
_SHORTEST_TELLING_WORD = 4
_WORDS_BEFORE_A_BREAK = 4  # a shorter title may really end in a small word
_LETTERS_ANYWHERE = 20  # a longer title is no chance run of letters in a string
_SAME_START = 4  # letters, by our judgement
_SHORTEST_MAIN_TITLE = 3  # letters, by our judgement, as in "GAN: ..."
_MOST_BREAKS = 4  # by our judgement, the places at which a subtitle may start
_END_OF_A_REMARK = 5  # letters, by our judgement: all of "reply", the shortest remark, and none of its article


class TitleMatch(IntEnum):
    OTHER = 0
    NEAR = 1  # a word or two differ
    LONGER = 2  # the same, but that the record lacks the cited subtitle
    SAME = 3


def key(title: str) -> str:
    """The letters and digits. Indexes file titles under it, so it must not change."""
    if "\\" in title:
        title = _TEX_STYLE.sub("", title)
    if title.isascii():
        return title.encode().translate(None, _ASCII_MARKS).decode().lower()
    return _NOT_A_LETTER.sub("", fold(title).translate(_GREEK))


def without_status(title: str) -> str:
    """The title without the mark that publishers put on a retracted or withdrawn work."""
    return _STATUS.sub("", title) if "etracted" in (lowered := title.lower()) or "ithdrawn" in lowered else title


def status(title: str) -> str:
    """The word "retracted" or "withdrawn", if the title opens with that mark."""
    return (mark[1] or "").lower() if (mark := _STATUS.match(title)) else ""


def without_edition(title: str) -> str:
    return _EDITION.sub("", title)


def main_part(title: str) -> str:
    return _SUBTITLE.split(title, maxsplit=1)[0]


def content_words(text: str) -> list[str]:
    return [word for word in text.split() if word not in STOP_WORDS and len(word) > 1]


def is_distinctive(title: str) -> bool:
    """Whether two works are unlikely to share it by chance."""
    return len(content_words(" ".join(words(title)))) >= _DISTINCTIVE_WORDS


def answers_search(phrase: str, title: str) -> bool:
    """Whether a search for the opening words of a title may have meant this one."""
    sought = key(phrase)
    opening = key(without_status(title))[: len(sought) + 5]
    return fuzz.ratio(sought, opening) >= _ANSWER_RATIO or key(title).endswith(sought)


def similarity(cited: str, found: str) -> float:
    return fuzz.ratio(key(cited), key(without_status(found)))


def share_words(one: str, other: str) -> bool:
    """Whether two titles have two telling words in common, whatever their endings."""
    return len(_shared_stems(one, other)) > 1


def share_a_word(one: str, other: str) -> bool:
    return bool(_shared_stems(one, other) - {word[:_STEM] for word in STOP_WORDS})


def _shared_stems(one: str, other: str) -> set[str]:
    stems = {word[:_STEM] for word in words(one) if len(word) >= _SHORTEST_TELLING_WORD}
    return stems & {word[:_STEM] for word in words(other)}


def compare(cited: str, found: str) -> TitleMatch:
    cited, found = without_status(cited), without_status(found)
    ours, theirs = key(cited), key(found)
    if not (ours and theirs):
        return TitleMatch.OTHER
    if ours == theirs:
        return TitleMatch.SAME
    ratio = fuzz.ratio(ours, theirs)
    starts_alike = ours[:_SAME_START] == theirs[:_SAME_START]
    if ratio < _UNRELATED_RATIO and not starts_alike and ours not in theirs and theirs not in ours:
        return TitleMatch.OTHER
    is_other_notice = _ABOUT_A_WORK.match(found) and ours[:_STEM] != theirs[:_STEM]
    if is_other_notice and theirs.find(ours[:_LETTERS_ANYWHERE]) > 0:
        return TitleMatch.OTHER
    if (mark := _ABOUT_IT_AT_THE_END.search(found)) and key(mark[0])[-_END_OF_A_REMARK:] not in ours:
        return TitleMatch.OTHER
    if _loose(cited) == _loose(found) or _is_part(cited, found):
        return TitleMatch.SAME
    if _is_part(found, cited) or (ours.startswith(theirs) and is_cut_off(found)):
        return TitleMatch.LONGER
    if 0 < Levenshtein.distance(ours, theirs) <= (cited + found).count("\ufffd"):
        return TitleMatch.SAME  # a letter was lost
    if ratio >= _FORMULA_RATIO and _FORMULA.search(cited + found) and _long_words(cited) <= set(words(found)):
        return TitleMatch.SAME  # no two sources spell a formula alike
    is_near = ratio >= _NEAR_RATIO or _differs_little(words(cited), words(found))
    return TitleMatch.NEAR if is_near else TitleMatch.OTHER


def is_reversed(cited: str, found: str) -> bool:
    """Whether two like titles say opposite things: one has a negation that the other lacks, or a word's opposite."""
    changed = set(words(cited)) ^ set(words(found))
    is_respelt = key(cited).count("non") == key(found).count("non")  # as "non-linear" is for "nonlinear"
    negations = changed & (_NEGATIONS - {"non"} if is_respelt else _NEGATIONS)
    return len(negations) == 1 or any(pair <= changed for pair in _OPPOSITES)


def stands_in(title: str, string: str, *, anywhere: bool) -> bool:
    """Whether a reference string holds the title whole: between punctuation, unless `anywhere`."""
    sought = key(without_status(title))
    letters, gaps = _letters(string)
    start = letters.find(sought) if sought else -1
    if start < 0:
        return len(sought) > _LETTERS_ANYWHERE and anywhere and _loose(title) in _loose(string)
    before, after = gaps.get(start, ""), gaps.get(start + len(sought), "")
    opens = not start or before.strip() or letters[start - 1].isdigit() or start - 1 in gaps or start - 2 in gaps
    closes = start + len(sought) == len(letters) or _CLOSING.match(after)
    return bool(opens and closes) or (anywhere and len(sought) > _LETTERS_ANYWHERE)


def subtitle_in(title: str, string: str) -> str:
    """The words that a colon or a dash joins to the title in a reference string."""
    ending = r"[\W_]*".join(map(re.escape, words(title)[-3:]))
    found = re.search(ending + r'(?::| [-–—]+ |—)([^.?!,;"”*(\[]+)', fold(string))
    return found[1] if found else ""


@lru_cache(256)
def _letters(string: str) -> tuple[str, dict[int, str]]:
    """The string's key, and what stood between its words, by place in that key."""
    pieces = re.split(r"([\W_]+)", fold(string).translate(_GREEK))
    gaps, place = {}, 0
    for word, gap in zip(pieces[::2], pieces[1::2], strict=False):
        place += len(word)
        gaps[place] = gap
    return "".join(pieces[::2]), gaps


def _loose(title: str) -> str:
    return _VARIABLE.sub("", key(_DECORATION.sub("", without_edition(title)))).replace("z", "s").replace("tre", "ter")


def _is_part(part: str, title: str) -> bool:
    """Whether the title is this, then a subtitle."""
    sought = _loose(part)
    return len(sought) >= _SHORTEST_MAIN_TITLE and any(
        _loose(title[: mark.start()]) == sought for mark in islice(_SUBTITLE.finditer(title), _MOST_BREAKS)
    )


def is_cut_off(title: str) -> bool:
    """Whether the title breaks off, as some records do where the italics began."""
    parts = title.lower().split()
    return len(parts) >= _WORDS_BEFORE_A_BREAK and (parts[-1] in STOP_WORDS or parts[-1].endswith(("(", ",")))


def _long_words(title: str) -> set[str]:
    greek = set(_GREEK.values())
    prose = re.sub(r"\$[^$]*\$|\\\w+", " ", title)
    return {word for word in words(prose) if len(word) >= _SHORTEST_TELLING_WORD and word.isalpha()} - greek


def _differs_little(ours: list[str], theirs: list[str]) -> bool:
    shorter, longer = sorted((ours, theirs), key=len)
    distance = Levenshtein.distance(ours, theirs)
    holds_it_whole = len(shorter) >= _WORDS_HELD_WHOLE and distance == len(longer) - len(shorter) <= len(shorter)
    return holds_it_whole or distance <= (len(longer) + 2) // _WORDS_A_SLIP
