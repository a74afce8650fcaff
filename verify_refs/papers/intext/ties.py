"""What every style of citing yields, and what is then said of the entries."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.core.model import Finding, Judgement, Mention, Statement
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.intext.rules import DUPLICATE
from verify_refs.text.normalise import squash
from verify_refs.text.spans import Span

Entry = Mention[PaperClaim]
# Our choice: where the text cites less of a list, it is a reading list or an excerpt, or its style was misread.
# Then no entry is called uncited or a duplicate.
LEAST_SHARE_CITED = 0.5


class Unlisted(Struct, frozen=True):
    """A citation with no entry."""

    span: Span
    text: str
    hint: str = ""
    is_aside: bool = False  # names and a year in brackets, which is a citation whatever the style


@dataclass
class Ties:
    """What one style of citing makes of a text. An entry is known by its place in the list."""

    cited: dict[int, list[Span]] = field(default_factory=dict)
    perhaps_cited: set[int] = field(default_factory=set)  # never called uncited, and given no sentence
    unlisted: list[Unlisted] = field(default_factory=list)
    other_years: list[tuple[int, Span, str]] = field(default_factory=list)  # the entry, and the citation's text
    cut: list[Span] = field(default_factory=list)  # the citations that are no words of their sentences

    def add(self, entry: int, span: Span) -> None:
        self.cited.setdefault(entry, []).append(span)


def amended(entry: Entry, statements: Iterable[Statement] = (), findings: Sequence[Finding] = ()) -> Entry:
    """Returns the entry with its citing sentences, each once, and with findings that leave its look-up to be made."""
    decided = entry.decided
    if findings:
        decided = decided or Judgement(None)
        decided = replace(decided, findings=(*decided.findings, *findings))
    distinct: dict[str, Statement] = {}
    for statement in statements:
        distinct.setdefault(statement.text, statement)
    return replace(entry, statements=tuple(distinct.values()), decided=decided)


def duplicates(entries: Iterable[tuple[int, Entry]]) -> Iterator[tuple[int, Finding]]:
    """Finds the entries that repeat an earlier one. Parts and versions of a work differ in a number or identifier."""
    seen: dict[tuple[str, str, int | None], Entry] = {}
    for place, entry in entries:
        paper = entry.claim
        if not (paper.title and paper.authors):
            continue
        first = seen.setdefault((squash(paper.title), squash(paper.authors[0].family), paper.year), entry)
        pairs = zip(_particulars(paper), _particulars(first.claim), strict=True)
        if first is not entry and not any(one and other and one != other for one, other in pairs):
            name = first.label or f"the entry that begins “{first.text[:40]}”"
            yield place, DUPLICATE.finding(f"This work is already in the reference list, as {name}.")


def _particulars(paper: PaperClaim) -> tuple[str | None, ...]:
    first_page = (paper.pages or "").partition("-")[0]
    return paper.doi, paper.arxiv, paper.volume, first_page, paper.genre, None if paper.doi else paper.url
