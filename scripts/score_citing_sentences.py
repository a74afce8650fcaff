"""Show how courts' own citing sentences score against the opinions that they cite. docs/support.md uses this.

Usage: python scripts/score_citing_sentences.py OPINIONS.jsonl.gz
"""

import argparse
import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from verify_refs.cases import BRIEFS
from verify_refs.cases.claim import parse_cite
from verify_refs.cases.opinion.source_text import SHORTEST_COMPARED
from verify_refs.cases.us.extract.citation import UsCitation
from verify_refs.documents import Source
from verify_refs.text.closeness import WEAK_IN_AN_OPINION, Searchable

Opinion = dict[str, Any]  # `name`, `citations` and `text`


def citing_sentences(opinions: list[Opinion]) -> Iterator[tuple[int, str]]:
    """Yield the number of an opinion, and a sentence in which another cites it.

    An "Id." is left out: in scanned opinions it often points at the record, or at a case in a lost footnote.
    """
    cites = ((parse_cite(text), number) for number, one in enumerate(opinions) for text in one.get("citations", ()))
    numbers = {cite.key: number for cite, number in cites if cite}
    for citing, opinion in enumerate(opinions):
        brief = BRIEFS.read(Source("opinion.txt", opinion["text"].encode()))
        for one in brief.citations if brief else ():
            if isinstance(one, UsCitation) and one.authority and one.proposition and not one.is_id:
                cited = next((numbers[cite.key] for cite in one.authority.cites if cite.key in numbers), citing)
                if cited != citing and not one.authority.is_short:
                    yield cited, one.proposition


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opinions", type=Path, help="compressed JSON Lines with `name`, `citations` and `text`")
    with gzip.open(parser.parse_args().opinions) as lines:
        opinions = [one for one in map(json.loads, lines) if len(one.get("text") or "") >= SHORTEST_COMPARED]
    pairs = set(citing_sentences(opinions))
    sources = {number: Searchable(opinions[number]["text"]) for number in {number for number, _ in pairs}}
    scores = sorted(sources[cited].compare(sentence, name=opinions[cited]["name"]).score for cited, sentence in pairs)
    for percent in (3, 5, 7, 10, 50):
        print(f"{percent}% score less than {scores[len(scores) * percent // 100]:.2f}")
    print(f"{sum(score < WEAK_IN_AN_OPINION for score in scores)} of {len(scores)} score less than the threshold")
