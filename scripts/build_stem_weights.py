"""Rebuild verify_refs/text/tables/stem-weights.json.gz from the opinions that its CREDITS.md describes.

Usage: python scripts/build_stem_weights.py OPINIONS.jsonl.gz
"""

import argparse
import gzip
import json
import math
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import msgspec

from verify_refs.text.stems import WEIGHTS, Weights, sentence_spans, stems

# Of the powers 1 and 1.5, this one told supported sentences from others slightly better. See docs/support.md.
RARITY_POWER = 1.5
FEWEST_OPINIONS = 2  # a stem of one opinion alone is mostly a name or a scanner's error


def weigh(texts: Iterable[str]) -> Weights:
    """A stem weighs more the fewer opinions have it, and the more of those come back to it.

    The second part tells a subject, such as "easement", from a rare turn of phrase, such as "arguendo".
    """
    having: Counter[str] = Counter()
    repeating: Counter[str] = Counter()
    opinions = 0
    for text in texts:
        opinions += 1
        sentences = Counter(stem for start, end in sentence_spans(text) for stem in set(stems(text[start:end])))
        having.update(sentences.keys())
        repeating.update(stem for stem, count in sentences.items() if count > 1)

    def weight(have: int, repeat: int) -> float:
        rarity = math.log((opinions + 1) / (have + 1))
        return round(rarity**RARITY_POWER * (repeat + 1) / (have + 2), 2)

    listed = sorted(stem for stem, count in having.items() if count >= FEWEST_OPINIONS)
    return Weights(weight(0, 0), {stem: weight(having[stem], repeating[stem]) for stem in listed})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opinions", type=Path, help="compressed JSON Lines; a line with no `text` is passed over")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    with gzip.open(arguments.opinions) as lines:
        table = weigh(text for line in lines if (text := json.loads(line).get("text")))
    arguments.output.write_bytes(gzip.compress(msgspec.json.encode(table), mtime=0))
