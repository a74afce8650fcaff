"""How a kind gives the words of a source that it found, for comparing with the sentences that cite it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

TextSort = Literal["opinion", "abstract"]  # an opinion is the whole of what a source says, and an abstract is not


class Place(NamedTuple):
    """Where a passage lies in its source."""

    page: int | None = None
    part: str | None = None  # where it isn't the source's own voice, such as "a dissent"
    is_off_pin: bool = False  # the citation names other pages


@dataclass(frozen=True)
class SourceText:
    """A kind whose sources have pages or parts overrides the methods. Each takes the citing mention's claim."""

    text: str
    sort: TextSort
    name: str = ""  # words of a sentence that only name the source, which its text needn't have

    def preferred(self, claim: Any) -> Sequence[Sequence[tuple[int, int]]]:
        """Return the spans in which a passage is most wanted, in groups from the best."""
        return ()

    def place(self, claim: Any, start: int, end: int) -> Place:
        return Place()

    def excuses(self, claim: Any, sentence: str) -> bool:
        """Tell whether there is a good reason for a sentence to have few of the text's words."""
        return False


# Texts are large, so a judgement holds only the way to get one. Mentions that share the function share one call.
# It may ask a source that has no quota, and returns None if no text is to be had.
TextReader = Callable[[], SourceText | None]
