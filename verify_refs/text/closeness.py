"""How close a source comes to a sentence, and in which passages. It compares words, and knows nothing of meaning."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from verify_refs.text.spans import Span
from verify_refs.text.stems import sentence_spans, stems, weights

_CAPITALISED = re.compile(r"(?<=[\w,.] )[A-Z][a-z]+")
# The weight of a stem that about one opinion in fifty has. A capitalised word that weighs more is taken for a name.
_WEIGHT_OF_A_NAME = 3.5
# Scores below these are weak support. docs/support.md says how each was chosen.
WEAK_IN_AN_OPINION = 0.7  # about one in seventeen of courts' own citing sentences scores less
WEAK_IN_AN_ABSTRACT = 0.18  # an abstract leaves most things out, so only another subject scores so little
# A sentence that weighs less, such as "That is the rule", has no subject for a source to lack. Below this weight
# its score would be less than its share, so that even a source's own words could seem weak.
LEAST_WEIGHT = 1.0
# These shape what is shown, and decide nothing. They are by judgement.
MOST_PASSAGES = 3
PREFERRED_IF_WITHIN = 0.75  # a passage in a preferred place comes first if it is at least this close, next to the best
NEIGHBOUR_ADDS = 0.15  # a neighbouring sentence is shown if it brings this share of the sentence's weight


class Passage(NamedTuple):
    """A sentence of the source, with a neighbour or two where they have more of the words."""

    start: int
    end: int
    share: float  # of the citing sentence's weight that it holds


class Closeness(NamedTuple):
    """A sentence against a source."""

    share: float  # from 0, for no word in common, to 1, for one of the source's own sentences
    weight: float  # of the sentence's words: how much it says that a source could lack
    passages: tuple[Passage, ...]

    @property
    def score(self) -> float:
        """The share, with credit for length: the more a sentence says, the less of it one passage can hold."""
        return self.share * math.cbrt(self.weight)

    def is_weak(self, threshold: float) -> bool:
        """Whether the source says nothing like the sentence. The opposite is no proof that it says the same."""
        return self.weight >= LEAST_WEIGHT and self.score < threshold


class Searchable:
    """A source's text, prepared once for all the sentences that cite it."""

    def __init__(self, text: str) -> None:
        self._spans = list(sentence_spans(text))
        sentences = [stems(text[start:end]) for start, end in self._spans]
        self._sentences = [frozenset(sentence) for sentence in sentences]
        self._running = f" {' '.join(map(' '.join, sentences))} "

    def compare(self, sentence: str, *, name: str = "", preferred: Sequence[Sequence[Span]] = ()) -> Closeness:
        """Score a sentence, and find its closest passages.

        `name` is the source's own, which it needn't repeat. `preferred` lists the places where a passage is most
        wanted, best first: the cited pages, say, and then the court's own opinion. They don't change the score.
        """
        said = [stem for stem in stems(sentence) if len(stem) > 1]
        wanted = self._weigh(said, sentence, name)
        total = sum(wanted.values())
        if not total or not self._sentences:
            return Closeness(0.0, total, ())

        def share(found: Iterable[str]) -> float:
            return sum(map(wanted.__getitem__, found)) / total

        telling = frozenset(stem for stem, weight in wanted.items() if weight)
        held = [telling & own for own in self._sentences]
        padded = [frozenset(), *held, frozenset()]
        alone = [share(own) for own in held]
        around = [share(before | own | after) for before, own, after in zip(padded, held, padded[2:], strict=False)]
        anywhere = share(frozenset().union(*held))
        overall = fmean((max(alone), max(around), anywhere, self._share_of_phrases(said, wanted)))

        passages: list[Passage] = []
        for place in self._ranked(alone, around, preferred):
            first = place - 1 if share(padded[place] - held[place]) >= NEIGHBOUR_ADDS else place
            last = place + 1 if share(padded[place + 2] - held[place] - held[first]) >= NEIGHBOUR_ADDS else place
            start, end = self._spans[first][0], self._spans[last][1]
            if all(end <= other.start or other.end <= start for other in passages):
                passages.append(Passage(start, end, share(held[first] | held[place] | held[last])))
            if len(passages) == MOST_PASSAGES:
                break
        return Closeness(overall, total, tuple(passages))

    def _weigh(self, said: list[str], sentence: str, name: str) -> dict[str, float]:
        """Weigh each stem. The source's name counts for nothing, and nor does a person whom it never mentions."""
        table, own_name = weights(), set(stems(name))
        wanted = {stem: table.of(stem) for stem in said}
        for stem in wanted.keys() & stems(" ".join(_CAPITALISED.findall(sentence))):
            if stem in own_name or (wanted[stem] >= _WEIGHT_OF_A_NAME and f" {stem} " not in self._running):
                wanted[stem] = 0.0
        return wanted

    def _share_of_phrases(self, said: list[str], wanted: dict[str, float]) -> float:
        """How many pairs of neighbouring words the source has too. A pair weighs as much as its lighter word."""
        pairs = {f" {one} {other} ": min(wanted[one], wanted[other]) for one, other in pairwise(said)}
        found = sum(weight for pair, weight in pairs.items() if weight and pair in self._running)
        return found / sum(pairs.values()) if found else 0.0

    def _ranked(self, alone: list[float], around: list[float], preferred: Sequence[Sequence[Span]]) -> list[int]:
        """The sentences that have any of the words, closest first, except that a preferred one may lead."""
        merit = {place: own + around[place] / 2 for place, own in enumerate(alone) if own}
        ranked = sorted(merit, key=merit.__getitem__, reverse=True)
        good = [place for place in ranked if merit[place] >= PREFERRED_IF_WITHIN * merit[ranked[0]]]
        for spans in preferred:
            for place in good:
                start, end = self._spans[place]
                if any(start < last and first < end for first, last in spans):
                    return [place, *ranked]
        return ranked
