"""A conditional random field that says which field each word of a reference string belongs to.

scripts/train_reference_tagger.py makes the files in model/. Run it again after any change to tokens or features.
"""

import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from typing import Any

from msgspec import Struct

from verify_refs.papers.extraction.identifiers import ARXIV_ID
from verify_refs.text.normalise import fold

MODEL = files(__package__) / "model"
# A word with the punctuation around it. An address or identifier is one word.
_TOKEN = re.compile(
    rf"""(?P<before>[(\[“‘"'«„<¿`]{{0,4}})
    (?: (?P<address>(?:https?://|www\.|10\.\d{{4,9}}/)\S*[^\s.,;)\]>] | {ARXIV_ID})
      | (?P<word>\d+[-–—‐−]+\d+(?![^\W\d]) | [^\W_]+(?:[-‐'’/][^\W_]+)* | [^\s\w]|_+) )
    (?P<after>(?:[.,;:!?)\]”’"'»>]|\ [.,;:!?»](?!\w)){{0,6}})""",
    re.VERBOSE,
)
_SHAPES = re.compile(
    r"""(?P<year>(?:1[6-9]|20)\d\d[a-z]?) | (?P<range>[A-Za-z]{0,2}\d+[-–—‐−]+[A-Za-z]{0,2}\d+)
    | (?P<small>\d{1,2}) | (?P<hundreds>\d{3}) | (?P<number>\d+) | (?P<ordinal>\d+(?:st|nd|rd|th))
    | (?P<code>[A-Za-z]{1,4}\d+) | (?P<digits>.*\d.*) | (?P<dash>[-–—_]+) | (?P<sign>\W)""",
    re.VERBOSE,
)
_QUOTES = str.maketrans("“”„«»‘’`", '"""""\'\'\'', " ")
_lock = threading.Lock()


class Token(Struct, frozen=True):
    start: int
    end: int
    word: str  # folded
    shape: str
    before: str
    after: str


class Span(Struct, frozen=True):
    """A run of words with one label. `sureness` is the model's least probability for them and their neighbours."""

    label: str
    start: int
    end: int
    sureness: float


def tokens_of(text: str) -> list[Token]:
    return [
        Token(
            *match.span(),
            fold(match["word"] or "<address>"),
            _shape(match["word"]) if match["word"] else "address",
            match["before"].translate(_QUOTES),
            match["after"].translate(_QUOTES),
        )
        for match in _TOKEN.finditer(text)
    ]


@lru_cache(maxsize=20_000)
def _shape(word: str) -> str:
    if match := _SHAPES.fullmatch(word):
        return str(match.lastgroup)
    if word.isupper():
        return "A" * min(len(word.replace("-", "")), 4)
    if word.islower():
        return "a"
    return "aA" if word[0].islower() else "Aa" if word[1:].islower() else "Aa-" if "-" in word else "AaA"


@cache
def lexicon() -> dict[str, str]:
    """Common words, each with the places where it is usual: g(iven name), f(amily name), t(itle), v(enue)."""
    classes: dict[str, str] = {}
    for line in (MODEL / "lexicon.txt").read_text(encoding="utf-8").splitlines():
        name, *words = line.split()
        classes.update(dict.fromkeys(words, name))
    return classes


def features_of(tokens: Sequence[Token], known: Mapping[str, str]) -> list[list[str]]:
    kinds = [known.get(token.word) or known.get(token.word.rpartition("-")[2], "?") for token in tokens]
    # Padded, so that place + 2 is the token itself.
    looks = ["^", "^", *(f"{token.before}{token.shape}{token.after}" for token in tokens), "$", "$", "$"]
    words = ["^", "^", *(token.word if token.shape[0] in "aAs" else token.shape for token in tokens), "$", "$"]
    classes = ["^", "^", *kinds, "$", "$"]
    rows = []
    for place, (token, phrase, state) in enumerate(zip(tokens, _phrases(tokens, kinds), _states(tokens), strict=True)):
        here, stop = place + 2, tokens[place - 1].after if place else "^"
        word, look, kind = words[here], looks[here], classes[here]
        rows.append(
            [
                *(f"w={word}", f"w.={word}{token.after}", f"end={word[-3:]}", f"l={look}", f"s={token.shape}"),
                *(f"k={kind}", f"ks={kind}{token.shape}", f"n.={min(len(word), 9)}{token.shape}{token.after}"),
                *(f"p={stop}", f"ps={stop}|{token.before}{token.shape}", f"pw={stop}|{word}", f"pk={stop}|{kind}"),
                *(f"w-1={words[here - 1]}{stop}", f"w+1={token.after}{words[here + 1]}", f"w+2={words[here + 2]}"),
                *(f"w-2={words[here - 2]}", f"l-1={looks[here - 1]}", f"l+1={looks[here + 1]}"),
                *(f"l-2={looks[here - 2]}", f"l+2={looks[here + 2]}", f"l+3={looks[here + 3]}"),
                *(f"ll-={looks[here - 1]}|{look}", f"ll+={look}|{looks[here + 1]}"),
                *(f"k-1={classes[here - 1]}{stop}", f"k+1={token.after}{classes[here + 1]}"),
                *(f"at={place * 8 // len(tokens)}", *phrase, *state),
            ]
        )
    return rows


def _ends_phrase(token: Token) -> bool:
    return bool(token.after.strip(")]'")) or token.shape == "year"


def _phrases(tokens: Sequence[Token], kinds: Sequence[str]) -> Iterator[list[str]]:
    """For each token, what the run of words between two punctuation marks is like, and the runs beside it."""
    ends = [place + 1 for place, token in enumerate(tokens) if _ends_phrase(token) or place == len(tokens) - 1]
    bounds = list(zip([0, *ends], ends, strict=False))
    sketches = ["^", *(_sketch(tokens[start:end], kinds[start:end]) for start, end in bounds), "$"]
    longest = max(bounds, key=lambda bound: bound[1] - bound[0], default=None)
    for number, (start, end) in enumerate(bounds, 1):
        stop, sketch = tokens[start - 1].after if start else "^", sketches[number]
        shared = [f"P={sketch}", f"P.={stop}|{sketch[1:]}|{tokens[end - 1].after}", f"P+={sketches[number + 1]}"]
        shared += [f"Pw={tokens[start].word}" if tokens[start].shape[0] in "aA" else "Pw", f"P-={sketches[number - 1]}"]
        shared += ["longest"] * ((start, end) == longest)
        yield [*shared, f"first={stop}|{sketch}", f"first-={stop}|{sketches[number - 1]}"]
        yield from [shared] * (end - start - 1)


def _sketch(tokens: Sequence[Token], kinds: Sequence[str]) -> str:
    """A phrase's length, its case, and the sort of word that prevails in it."""
    count = len(tokens)
    lower = sum(token.shape == "a" and len(token.word) > 3 for token in tokens)
    votes = {
        "v": sum("v" in kind for kind in kinds) + 0.2 * sum(kind == "v" for kind in kinds),
        "t": sum("t" in kind for kind in kinds) + 0.1,
        "n": sum(kind[0] in "gf" or token.shape in ("A", "AA") for token, kind in zip(tokens, kinds, strict=True)),
        "d": sum(token.shape[0] not in "aA" for token in tokens) + 0.15,
    }
    length = count if count < 4 else 4 if count < 6 else 6 if count < 9 else 9
    return f"{length}{'a' if lower else 'A'}{max(votes, key=votes.__getitem__)}{'V' * ('v' in kinds)}"


def _states(tokens: Sequence[Token]) -> Iterator[list[str]]:
    """For each token, what has been opened or passed before it."""
    quoted = bracketed = dated = after_in = False
    sentences = 0
    has_quote = any('"' in token.before for token in tokens)
    for place, token in enumerate(tokens):
        quoted |= '"' in token.before or "'" in token.before
        bracketed |= "(" in token.before or "[" in token.before
        after_in |= token.word == "in" and place > 0 and bool(tokens[place - 1].after)
        state = [f"q={quoted:d}{has_quote:d}", f"sentences={min(sentences, 4)}{dated:d}"]
        yield state + ["bracketed"] * bracketed + ["after-in"] * after_in
        quoted &= '"' not in token.after and "'" not in token.after
        bracketed &= ")" not in token.after and "]" not in token.after
        dated |= token.shape == "year"
        sentences += ("." in token.after or "?" in token.after) and len(token.word) > 3 and token.shape != "year"


@cache
def _tagger() -> tuple[Any, bytes]:
    from pycrfsuite import Tagger

    # Opened from memory, as CRFsuite can't open every path on Windows. It doesn't copy the bytes, so they are kept.
    tagger, model = Tagger(), (MODEL / "references.crfsuite").read_bytes()
    tagger.open_inmemory(model)
    return tagger, model


def spans_of(text: str) -> list[Span]:
    tokens = tokens_of(text)
    if not tokens:
        return []
    features = features_of(tokens, lexicon())
    with _lock:
        tagger, _ = _tagger()
        tags: list[str] = tagger.tag(features)
        chances: list[float] = [tagger.marginal(tag, place) for place, tag in enumerate(tags)]
        outside_title = [1 - tagger.marginal("title", n) - tagger.marginal("+title", n) for n in range(len(tags))]
    spans = []
    for label, run in groupby(range(len(tags)), key=lambda place: tags[place].lstrip("+")):
        places = list(run)
        first, last = places[0], places[-1]
        beside = [outside_title[n] for n in (first - 1, last + 1) if 0 <= n < len(tags) and label == "title"]
        spans.append(Span(label, tokens[first].start, tokens[last].end, min(chances[first : last + 1] + beside)))
    return spans
