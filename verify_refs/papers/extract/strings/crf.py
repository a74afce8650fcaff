"""A conditional random field that says which field each word of a reference string belongs to."""

import threading
from functools import cache
from itertools import groupby
from typing import Any

from msgspec import Struct

from verify_refs.papers.extract.strings.features import MODEL, features_of, tokens_of

_lock = threading.Lock()


class Span(Struct, frozen=True):
    """A run of words with one label. `sureness` is the model's least probability for them and their neighbours."""

    label: str
    start: int
    end: int
    sureness: float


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
    features = features_of(text, tokens)
    with _lock:
        tagger, _ = _tagger()
        tags: list[str] = tagger.tag(features)
        spans = []
        for label, run in groupby(range(len(tags)), key=lambda place: tags[place].lstrip("+")):
            places = list(run)
            first, last = places[0], places[-1]
            beside = [place for place in (first - 1, last + 1) if label == "title" and 0 <= place < len(tags)]
            chances = [tagger.marginal(tags[place], place) for place in places]
            chances += [1 - tagger.marginal("title", place) - tagger.marginal("+title", place) for place in beside]
            spans.append(Span(label, tokens[first].start, tokens[last].end, min(chances)))
    return spans
