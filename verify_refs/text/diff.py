"""Which words differ between what was cited and what was found."""

import re
from difflib import SequenceMatcher

from verify_refs.text.normalise import fold

Pieces = list[tuple[str, bool]]  # a text in order, each piece with whether it differs
_TOKEN = re.compile(r"(\w+)")


def differing_words(cited: str, found: str) -> tuple[Pieces, Pieces]:
    """Marks the words of each text that the other lacks. Case, accents and punctuation don't count."""
    left, right = _TOKEN.split(cited), _TOKEN.split(found)
    matcher = SequenceMatcher(None, [fold(word) for word in left[1::2]], [fold(word) for word in right[1::2]], False)
    blocks = matcher.get_matching_blocks()
    return (
        _marked(left, {block.a + step for block in blocks for step in range(block.size)}),
        _marked(right, {block.b + step for block in blocks for step in range(block.size)}),
    )


def _marked(tokens: list[str], shared: set[int]) -> Pieces:
    pieces: Pieces = []
    for place, token in enumerate(tokens):
        neighbours = {place // 2} if place % 2 else {place // 2 - 1, place // 2}
        differs = shared.isdisjoint(neighbours) and 0 < place < len(tokens) - 1
        if pieces and pieces[-1][1] == differs:
            pieces[-1] = (pieces[-1][0] + token, differs)
        elif token:
            pieces.append((token, differs))
    return pieces
