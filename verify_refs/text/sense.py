"""Whether the words that a quotation adds, drops or swaps change what its source says."""

import re
from collections.abc import Collection

from rapidfuzz.distance import Levenshtein

from verify_refs.text.normalise import fold

NEGATION = re.compile(
    r"\b(?:not(?! only)|no(?!\. ?\d)|never|nor|neither|cannot|without|none|nothing)\b|n['’ ]t\b", re.IGNORECASE
)
_NEGATING_PREFIXES = ("un", "in", "im", "il", "ir", "non", "dis")
# These deny what follows them, though they are no "not".
_CONTRARY = (
    r"in(?:applicable|sufficient|adequate|consistent|capable)|ir(?:relevant|respective)|immaterial|regardless|unless"
    r"|un(?:able|necessary|likely)|(?:fail|refus|declin)\w* to|except|instead of|(?:more|less|rather|other) than"
    r"|hardly|rarely|seldom"
)
_DENIAL = re.compile(rf"\b(?:{_CONTRARY})\b", re.IGNORECASE)
_LIMITER = re.compile(rf"\b(?:only|solely|merely|always|even|{_CONTRARY})\b")
# Each pair has words that no scanner confuses, and of which one side can't stand for the other.
_OPPOSITES = [
    (set(one.split()), set(other.split()))
    for one, other in (
        ("must shall", "may might can could"),
        ("more greater most", "less fewer least"),
        ("all every always", "some few sometimes rarely"),
        ("before", "after"),
        ("if when", "unless"),
        ("with", "against"),
        ("grant granted", "deny denied"),
        ("affirm affirmed", "reverse reversed"),
        ("plaintiff plaintiffs", "defendant defendants"),
        ("prosecution government", "defense defendant accused"),
    )
]
_EDITORS_NOTE = re.compile(r"\b(?:sic|omitted|added|original|supplied|citations?|footnotes?)\b")
# What brackets are usually for: grammar, and saying who is meant.
_PLAIN = re.compile(
    r"(?:that|this|these|those|their|them|they|such|which|have|been|were|does|with|from|when|will|would|also|there"
    r"|part(?:y|ies)|plaintiff|defendant|appell(?:ant|ee)|petitioner|respondent|(?:non)?movant|moving|court|trial"
    r"|district|judge|agency|government|claim|case)s?"
)
_CONTENT_WORD = re.compile(r"[a-z]{4,}")
_WORD = re.compile(r"[a-z]+")
# These are judgement calls, each with a test on either side.
_SHORTEST_NEGATED = 4  # letters; "into" is not the opposite of "to"
FEWEST_NEW_IN_BRACKETS = 2  # words; one is the usual way to say what "it" was
FEWEST_NEW_UNMARKED = 3  # words; fewer may be a slip of the copyist's
_STEM = 5  # letters that two forms of one word share
_LEAST_LIKENESS = 0.6  # of a word to its misreading


def reverses(quoted: str, real: str) -> bool:
    """Whether one side has a negation, or a negating prefix, that the other lacks."""
    if len(NEGATION.findall(quoted)) != len(NEGATION.findall(real)):
        return True
    return differs_by_prefix(quoted, real)


def differs_by_prefix(quoted: str, real: str) -> bool:
    pairs = ((a, b) for one, other in ((quoted, real), (real, quoted)) for a in one.split() for b in other.split())
    return any(
        len(a) >= _SHORTEST_NEGATED and b.endswith(a) and b.removesuffix(a) in _NEGATING_PREFIXES for a, b in pairs
    )


def denies(text: str) -> bool:
    """Whether the text has a word such as "inapplicable" or "more than"."""
    return bool(_DENIAL.search(text))


def swaps_opposites(quoted: str, real: str) -> bool:
    """Whether a word stands in place of its opposite, as "may" for "must"."""
    ours, theirs = set(_WORD.findall(fold(quoted))), set(_WORD.findall(fold(real)))
    added, dropped = ours - theirs, theirs - ours
    return any((added & one and dropped & other) or (added & other and dropped & one) for one, other in _OPPOSITES)


def invents(quoted: str, real: str) -> bool:
    """Whether an unmarked change puts several words of its own in the source's mouth."""
    return _count_new(quoted, real, ()) >= FEWEST_NEW_UNMARKED


def rewords(quoted: str, real: str) -> bool:
    """Whether an unmarked change has as many new words as would put a bracket in doubt."""
    return _count_new(quoted, real, ()) >= FEWEST_NEW_IN_BRACKETS


def bracket_says_more(inserted: str, replaced: str, around: str, names: Collection[str]) -> bool:
    """Whether a bracket does more than mend the grammar or say who is meant. `around` is the source near it."""
    if not inserted or _EDITORS_NOTE.search(inserted):
        return False
    adds_limit = not set(_LIMITER.findall(inserted)) <= set(_LIMITER.findall(fold(replaced)))
    is_new = _count_new(inserted, around, names) >= FEWEST_NEW_IN_BRACKETS
    return adds_limit or is_new or swaps_opposites(inserted, replaced)


def _count_new(quoted: str, real: str, names: Collection[str]) -> int:
    known = set(_WORD.findall(fold(real)))

    def is_known(word: str) -> bool:
        return any(
            word[:_STEM] == one[:_STEM] or Levenshtein.normalized_similarity(word, one) >= _LEAST_LIKENESS
            for one in known
        )

    words = _CONTENT_WORD.findall(quoted)
    return sum(not (word in names or _PLAIN.fullmatch(word) or is_known(word)) for word in words)
