"""A place in a brief that cites something, and the quotations that lean on it."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, NamedTuple

from verify_refs.core.model import Statement
from verify_refs.legal.prose import Prose
from verify_refs.text.spans import Span


class QuotedWords(NamedTuple):
    start: int
    end: int
    text: str
    is_sure: bool  # False where the sentence may be quoting something else, such as the complaint
    is_pinned: bool  # False where the citation is in another sentence, so that its pin is for something else
    is_separate_opinion: bool  # the writer calls them a dissent's or a concurrence's
    nearby: Sequence["Citation"]  # nearest first; the words may be those of one of them
    is_guess: bool = False  # nothing gives the words to the citation, which is only the nearest
    frame: str = ""  # the writer's own words around them, in their sentence
    is_given_to_dissent: bool = False  # their citation says that it is of a dissent
    is_tidied: bool = False  # the writer owns to changes that aren't marked


@dataclass(eq=False)
class Citation:
    """A span of `Prose.text`. Each sort of source has a subclass, by which its kind picks it out of a brief."""

    start: int
    end: int
    _: KW_ONLY
    close: int = 0  # where its parentheticals and history end
    is_id: bool = False
    is_name_only: bool = False  # it names a source in passing, so that no "Id." or quotation leans on it
    is_in_doubt: bool = False  # it may mean a case, but which can't be told
    is_separate_opinion: bool = False  # it, or the citation that it repeats, is of a dissent or concurrence
    quotations: list[QuotedWords] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)  # in quotation marks, but too short to be surely its source's
    proposition: str = ""  # what it is cited for, if the writer claims that its source says so

    def __post_init__(self) -> None:
        self.close = max(self.close, self.end)

    @property
    def source(self) -> Hashable | None:
        """What it cites, if a quotation can be checked against that."""
        return None

    @property
    def is_decision(self) -> bool:
        """Whether its source is one in which a court speaks."""
        return False

    def statements(self, prose: Prose) -> tuple[Statement, ...]:
        """Return what it is cited for, as a mention holds it."""
        return (Statement(self.proposition, prose.locate(self.start, self.end)),) if self.proposition else ()

    def spans(self) -> list[Span]:
        """Return the places where nothing else can be cited."""
        return [(self.start, self.end)]

    def short_names(self) -> Iterable[str]:
        """Return the folded words by which later sentences may speak of its source, such as "iqbal"."""
        return ()

    def repeated_at(self, prose: Prose, id_: "BackReference", *, is_interrupted: bool) -> "Citation":
        """Return what an "Id." after it cites. `is_interrupted` says that something unread may be cited in between."""
        id_.is_in_doubt = self.is_in_doubt and not id_.pin_text
        return id_


@dataclass(eq=False)
class BackReference(Citation):
    """An "Id.", a "supra", or the bare "at 12" that may follow a name, until a source is found for it."""

    form: Literal["id", "supra", "bare"]
    pin_text: str


class Coverage:
    """The characters of a text that some spans take up."""

    def __init__(self, text: str, spans: Iterable[Span]) -> None:
        self._marks = bytearray(len(text) + 1)
        for start, end in spans:
            self._marks[start:end] = b"\1" * (end - start)

    @classmethod
    def of(cls, text: str, citations: Iterable[Citation]) -> "Coverage":
        return cls(text, (span for citation in citations for span in citation.spans()))

    def __contains__(self, place: int) -> bool:
        return bool(self._marks[place])

    def touches(self, start: int, end: int) -> bool:
        """Whether a span begins or ends in a place that is taken."""
        return start in self or end - 1 in self

    def free_from(self, floor: int, end: int) -> int:
        """Return where the free stretch that runs up to `end` begins, looking back no further than `floor`."""
        return max(self._marks.rfind(1, floor, end) + 1, floor)


def in_order(citations: Iterable[Citation]) -> list[Citation]:
    return sorted(citations, key=lambda citation: citation.start)
