"""A case as a source knows it. Indexes store these, so the fields are a lasting format (docs/briefs.md)."""

from functools import lru_cache

from msgspec import Struct

from verify_refs.cases.claim import Cite, page_number, parse_cite
from verify_refs.text.phrases import shortened

LONGEST_CAPTION = 1500
_LONGEST_ORDER = 200  # words; by judgement, a paragraph
# By judgement, and on the safe side: a page of U.S. Reports has about 350 words, and one of F.3d about 800.
_WORDS_SURE_TO_FIT_A_PAGE = 400
_FEWEST_WORDS_A_PAGE = 100
_ORDERS_LISTED_SINCE = 1920  # older reports have opinions as short as any order
_LONGEST_NAME_SHOWN = 110


class CaseRecord(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    citations: tuple[str, ...] = ()
    date: str = ""  # YYYY, YYYY-MM or YYYY-MM-DD
    court: str = ""  # a CourtListener id
    docket: str = ""
    full_name: str = ""
    last_page: int = 0  # in the first citation's reporter
    words: int | None = None  # the length of its text
    url: str = ""
    id: str = ""  # "courtlistener:145875" or "caselaw:us/556/0662-01"
    is_docket: bool = False  # a lawsuit, not a decision in it
    country: str = "us"  # the code of the Country that reads its citations

    @property
    def year(self) -> int:
        return page_number(self.date[:4])

    @property
    def cites(self) -> tuple[Cite, ...]:
        return _parsed(self.citations)

    @property
    def title(self) -> str:
        return shortened(self.name or self.full_name, _LONGEST_NAME_SHOWN)

    @property
    def searchable(self) -> str:
        """Both names, with "O'Neal" as one word."""
        return f"{self.name} {self.full_name}".replace("'", "").replace("’", "")

    @property
    def is_order(self) -> bool:
        return 0 < (self.words or 0) < _LONGEST_ORDER and self.year >= _ORDERS_LISTED_SINCE

    def cite_in(self, other: Cite) -> Cite | None:
        """Gives the case's citation in the reporter of `other`, in the same volume if it has several."""
        alike = [cite for cite in self.cites if cite.reporter == other.reporter or cite.series == other.series]
        if len(alike) == 1:
            return alike[0]
        return min(alike, key=lambda cite: (cite.key != other.key, cite.volume != other.volume), default=None)

    def starts_at(self, cite: Cite) -> bool:
        page = cite.page.lower()
        for written in self.citations:
            if page in written.lower():  # most records that are asked fail here, and are spared being parsed
                return cite.key in _keys(self.citations)
        return False

    def pages(self, cite: Cite) -> tuple[int, int] | None:
        """Gives the case's first and last page in a citation's volume, where both are known."""
        first = self.cites[0] if self.last_page and self.cites else None
        if not first or first.volume_key != cite.volume_key or not 0 < first.number <= self.last_page:
            return None
        # Some sources repeat the first page where they don't know the last.
        is_placeholder = first.number == self.last_page and (self.words or 0) > _WORDS_SURE_TO_FIT_A_PAGE
        return None if is_placeholder else (first.number, self.last_page)

    @property
    def most_pages(self) -> int | None:
        """How many pages its text could fill at the most, with a part of a page at each end."""
        return self.words // _FEWEST_WORDS_A_PAGE + 2 if self.words else None


@lru_cache(maxsize=65536)
def _parsed(citations: tuple[str, ...]) -> tuple[Cite, ...]:
    return tuple(filter(None, map(parse_cite, citations)))


@lru_cache(maxsize=4096)
def _keys(citations: tuple[str, ...]) -> list[str]:
    return [cite.key for cite in _parsed(citations)]


class Opinion(Struct, frozen=True, omit_defaults=True):
    """One opinion of a case, its footnotes, or the matter printed before it."""

    text: str
    type: str = "majority"  # or "concurrence", "dissent", "head-matter"
    pages: tuple[tuple[int, int], ...] = ()  # where in `text` a page begins, and its number
    is_footnotes: bool = False
    is_excerpt: bool = False  # so a quotation that isn't here may still be true


class StoredCase(CaseRecord, frozen=True, omit_defaults=True):
    opinions: tuple[Opinion, ...] = ()


def length(opinions: tuple[Opinion, ...]) -> int:
    """Counts the characters that the judges wrote."""
    return sum(len(opinion.text) for opinion in opinions if opinion.type != "head-matter")


def is_whole(opinions: tuple[Opinion, ...]) -> bool:
    """Tells whether words that aren't in this text can be said not to be in the case."""
    return length(opinions) > 0 and not any(opinion.is_excerpt for opinion in opinions)
