"""The words of a reference string, and what the tagger is told about each.

scripts/train_reference_tagger.py makes the files in model/. Run it again after any change here.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files

from msgspec import Struct

from verify_refs.papers.extract.identifiers import ARXIV_ID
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
_SURNAME = r"(?:[a-z]{1,3}['’ ]){0,2}[^\W\d_a-z][\w'’-]+(?: [^\W\d_a-z][\w'’-]*[a-z])??(?:,? (?:Jr|III?)\b\.?)?"
_INITIALS = r"[^\W\d_a-z]\.(?:[ -]{0,2}[^\W\d_a-z]\.)*(?: (?:van|von|de[nr]?|da)\b)*"
_AND = r"(?:[,;]? (?:and|&|…) |[,;] ?)"
# A list of names that are all written one way, or whatever stands before a year that is set off as APA sets it.
_AUTHORS = {
    "dated": re.compile(
        r"(?:(?![a-z]{3}\. [A-Z][a-z]+ | [a-z]+ [a-z]+ [a-z]+ )[^\d“\"?:])+?"
        r"(?=(?:(?<=\.) \(?| \()\d{4}[a-z]?(?:\)[.,:]?|\.) \D)"
    ),
    **{
        style: re.compile(rf"{name}(?:{_AND}{name})*(?:,? et al\b\.?)?")
        for style, name in {
            "inverted": rf"{_SURNAME},? ?{_INITIALS}",
            "bare": rf"{_SURNAME},? [^\W\d_a-z](?:-?[^\W\d_a-z]){{0,3}}(?![\w-])",
            "upright": rf"{_INITIALS} ?{_SURNAME}(?=[,.:;]| (?:and|&|et|\())",
        }.items()
    },
}
_QUOTES = str.maketrans("“”„«»‘’`", '"""""\'\'\'', " ")


class Token(Struct, frozen=True):
    start: int
    end: int
    word: str  # folded
    shape: str
    before: str
    after: str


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
    """Returns common words, each with where it is usual: g(iven name), f(amily), t(itle), v(enue), p(ublisher)."""
    classes: dict[str, str] = {}
    for line in (MODEL / "lexicon.txt").read_text(encoding="utf-8").splitlines():
        name, *words = line.split()
        classes.update(dict.fromkeys(words, name))
    return classes


def features_of(text: str, tokens: Sequence[Token]) -> list[list[str]]:
    known = lexicon()
    kinds = [known.get(token.word) or known.get(token.word.rpartition("-")[2], "?") for token in tokens]
    # Padded, so that place + 2 is the token itself.
    looks = ["^", "^", *(f"{token.before}{token.shape}{token.after}" for token in tokens), "$", "$", "$"]
    words = ["^", "^", *(token.word if token.shape[0] in "aAs" else token.shape for token in tokens), "$", "$"]
    classes = ["^", "^", *kinds, "$", "$"]
    rows = []
    contexts = zip(_phrases(tokens, kinds), _states(tokens), _parts(text, tokens, kinds), strict=True)
    for place, (token, (phrase, state, part)) in enumerate(zip(tokens, contexts, strict=True)):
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
                *(f"at={place * 8 // len(tokens)}", *phrase, *state, *part),
            ]
        )
    return rows


def _ends_phrase(token: Token) -> bool:
    return bool(token.after.strip(")]'")) or token.shape == "year"


def _phrases(tokens: Sequence[Token], kinds: Sequence[str]) -> Iterator[list[str]]:
    """Yields, for each token, what the run of words between two punctuation marks is like, and the runs beside it."""
    ends = [place + 1 for place, token in enumerate(tokens) if _ends_phrase(token) or place == len(tokens) - 1]
    bounds = list(zip([0, *ends], ends, strict=False))
    sketches = ["^", *(_sketch(tokens[start:end], kinds[start:end]) for start, end in bounds), "$"]
    longest = max(bounds, key=lambda bound: bound[1] - bound[0], default=None)
    has_locator = any(token.shape == "range" for token in tokens)
    for number, (start, end) in enumerate(bounds, 1):
        stop, sketch = tokens[start - 1].after if start else "^", sketches[number]
        shared = [f"P={sketch}", f"P.={stop}|{sketch[1:]}|{tokens[end - 1].after}", f"P+={sketches[number + 1]}"]
        shared += [f"Pw={tokens[start].word}" if tokens[start].shape[0] in "aA" else "Pw", f"P-={sketches[number - 1]}"]
        if (start, end) == longest:
            shared.append("longest")
        # The marks that close this phrase and the next two, and how many phrases there are before the next number.
        closers = "|".join(tokens[bound[1] - 1].after for bound in bounds[number - 1 : number + 2])
        numeric = (
            n for n, ahead in enumerate(bounds[number - 1 : number + 4]) if tokens[ahead[1] - 1].shape[0] not in "aA"
        )
        shared += [f"closers={closers}", f"ahead={next(numeric, 5)}{tokens[end - 1].after}{has_locator:d}"]
        yield [*shared, f"first={stop}|{sketch}", f"first-={stop}|{sketches[number - 1]}", f"first+={stop}|{closers}"]
        yield from [shared] * (end - start - 1)


def _sketch(tokens: Sequence[Token], kinds: Sequence[str]) -> str:
    """Returns a phrase's length, its case, and the sort of word that prevails in it."""
    count = len(tokens)
    lower = sum(token.shape == "a" and len(token.word) > 3 for token in tokens)
    votes = {
        "v": sum("v" in kind for kind in kinds) + 0.2 * sum(kind == "v" for kind in kinds),
        "t": sum("t" in kind for kind in kinds) + 0.1,
        "n": sum(kind[0] in "gf" or token.shape in ("A", "AA") for token, kind in zip(tokens, kinds, strict=True)),
        "d": sum(token.shape[0] not in "aA" for token in tokens) + 0.15,
    }
    length = count if count < 4 else 4 if count < 6 else 6 if count < 9 else 9
    names_one = "V" if "v" in kinds else ""
    if any(kind[-1] == "p" and "t" not in kind for kind in kinds):
        names_one += "P"
    return f"{length}{'a' if lower else 'A'}{max(votes, key=votes.__getitem__)}{names_one}"


def _states(tokens: Sequence[Token]) -> Iterator[list[str]]:
    """Yields, for each token, what has been opened or passed before it."""
    quoted = bracketed = dated = after_in = False
    sentences = 0
    has_quote = any('"' in token.before for token in tokens)
    for place, token in enumerate(tokens):
        quoted |= '"' in token.before or "'" in token.before
        bracketed |= "(" in token.before or "[" in token.before
        after_in |= token.word == "in" and place > 0 and bool(tokens[place - 1].after)
        state = [f"q={quoted:d}{has_quote:d}", f"sentences={min(sentences, 4)}{dated:d}"]
        if place and (stop := tokens[place - 1].after):
            state.append(f"opens={stop}|{min(sentences, 3)}{dated:d}{tokens[place - 1].shape}")
        if bracketed:
            state.append("bracketed")
        if after_in:
            state.append("after-in")
        yield state
        quoted &= '"' not in token.after and "'" not in token.after
        bracketed &= ")" not in token.after and "]" not in token.after
        dated |= token.shape == "year"
        sentences += ("." in token.after or "?" in token.after) and len(token.word) > 3 and token.shape != "year"


def _parts(text: str, tokens: Sequence[Token], kinds: Sequence[str]) -> Iterator[list[str]]:
    """Yields, for each token, where a plain reading would put it: among the names, or in which sentence after them."""
    matches = ((match.end(), style) for style, pattern in _AUTHORS.items() if (match := pattern.match(text)))
    names_end, style = max(matches, default=(0, "none"))
    stops = [
        place
        for place, (token, kind) in enumerate(zip(tokens, kinds, strict=True))
        if re.search("[.?!]", token.after) and token.start >= names_end and token.shape != "year"
        if len(token.word) > 2 and (kind != "v" or token.shape == "a")
    ]
    ending = f"{min(len(stops), 4)}{any(token.shape == 'range' for token in tokens):d}"
    mark, sentence, clause, is_first = "", 0, 0, True
    for place, token in enumerate(tokens):
        if token.start < names_end or (is_first and token.shape == "year"):
            mark = token.after[-1:]
            yield [f"named={style}{token.shape == 'year':d}"]
            continue
        where = f"{style != 'none':d}{mark}{min(sentence, 3)}"
        stop = tokens[place - 1].after if place else ""
        part = [f"part={where}{min(clause, 2)}", f"part$={where}{ending}", f"part.={where}{stop}{token.shape}"]
        yield [*part, f"after={style}{mark}"] if is_first else part
        is_first = False
        sentence, clause = (sentence + 1, 0) if place in stops else (sentence, clause + ("," in token.after))
