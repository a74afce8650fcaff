"""A text as sentences of word stems, and how much each stem says about a subject. See tables/CREDITS.md."""

import gzip
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import msgspec
import tantivy

WEIGHTS = Path(__file__).with_name("tables") / "stem-weights.json.gz"

# A stop after a short capitalised word or a lone letter is taken for an abbreviation's: "Supp.", "Fig.", "v.".
_SENTENCE_END = re.compile(
    r"[.?!](?<!\b[A-Za-z]\.)(?<!\b[A-Z][a-z]\.)(?<!\b[A-Z][a-z]{2}\.)(?<!\b[A-Z][a-z]{3}\.)"
    r"[”’\"')\]]{0,3}\d{0,2}\s++(?=[“\"‘(\[]{0,2}[A-Z])"
)
# A word that the end of a line broke, and the brackets of "[t]he".
_WITHIN_A_WORD = re.compile(r"-\s++(?=[a-z])|[\[\]\u00ad]")
# In characters, and by judgement. A shorter piece is a heading or a citation, and joins the next one.
# A longer one has lost its stops, and is cut so that it can't match everything.
SHORTEST_SENTENCE = 45
LONGEST_SENTENCE = 700


class Weights(msgspec.Struct, frozen=True):
    """How much each stem says about a sentence's subject."""

    unknown: float  # for a stem that is too rare to be listed
    stems: dict[str, float]

    def of(self, stem: str) -> float:
        return self.stems.get(stem, self.unknown)


@cache
def weights() -> Weights:
    return msgspec.json.decode(gzip.decompress(WEIGHTS.read_bytes()), type=Weights)


def stems(text: str) -> list[str]:
    """The words in order, folded and cut to their English stems."""
    return _analyzer().analyze(_WITHIN_A_WORD.sub("", text))


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and ends. Together they cover the text."""
    start = 0
    for end in (*(stop.end() for stop in _SENTENCE_END.finditer(text)), len(text)):
        while end - start > LONGEST_SENTENCE:
            limit = start + LONGEST_SENTENCE
            cut = text.rfind(" ", start + LONGEST_SENTENCE // 2, limit) + 1 or limit
            yield start, cut
            start = cut
        if end - start >= SHORTEST_SENTENCE or start < end == len(text):
            yield start, end
            start = end


@cache
def _analyzer() -> tantivy.TextAnalyzer:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    for step in (tantivy.Filter.lowercase(), tantivy.Filter.ascii_fold(), tantivy.Filter.stemmer("english")):
        builder = builder.filter(step)
    return builder.build()
