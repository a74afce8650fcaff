"""One reference beside one record: is it the same work?"""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from verify_refs.papers.cited import CitedPaper
from verify_refs.papers.compare import people, titles, venues
from verify_refs.papers.compare.titles import Likeness
from verify_refs.papers.work import Work, first_page, without_version
from verify_refs.text.normalise import words

# These may confirm a reference, but have been seen to hold wrong titles, authors and years.
UNRELIABLE = frozenset({"openalex", "openlibrary", "retraction-watch"})
_PAPERS = ("article", "conference", "preprint")


class Match(Struct, frozen=True):
    work: Work
    title: Likeness | None  # None where either side has none
    authors: people.Agreement
    year: bool | None  # within one year
    venue: bool | None
    by_identifier: bool
    by_place: bool  # the volume and the first page agree
    is_other_sort: bool  # a paper, where a book, thesis or report is cited

    @property
    def is_reliable(self) -> bool:
        return self.work.source not in UNRELIABLE

    @property
    def is_version(self) -> bool:
        """Whether it is the cited work, in this version or another, however well it is cited."""
        if self.authors.compared and not self.authors.overlaps:
            return False
        is_placed = self.by_place and self.year is not False
        if self.title is None:
            return self.by_identifier or (is_placed and (self.authors.compared or bool(self.venue)))
        if self.title is Likeness.OTHER:
            return False
        if self.title is Likeness.NEAR and self.authors.compared:
            return self._has_same_people and not self.is_other_sort
        if self.by_identifier or is_placed or (self.venue and self.year):
            return True
        if self.is_other_sort:  # a book's review, or the paper that came of a thesis
            return self.authors.compared and not self.authors.faults and self.year is not False
        if titles.is_distinctive(self.work.title):
            return self.authors.compared or self.title is Likeness.SAME
        # Many works share a short title, and many people a surname.
        is_that_time = self.year is not False or self.work.type == "book"  # which has editions
        return self._has_same_people and (self.authors.shared > 1 or is_that_time or bool(self.venue))

    @property
    def has_other_title(self) -> bool:
        """Whether all but the title points to this record."""
        is_pointed_at = self.by_identifier or (self.by_place and bool(self.year) and bool(self.venue))
        return is_pointed_at and self.title is Likeness.OTHER and self._has_same_people

    @property
    def has_other_authors(self) -> bool:
        """Whether all but the authors points to this record."""
        if not self.authors.compared or self.authors.overlaps:
            return False
        if self.title is None:
            return self.by_place and bool(self.year) and bool(self.venue)
        if self.by_identifier:
            return self.title >= Likeness.NEAR
        is_marked_out = titles.is_distinctive(self.work.title) or bool(self.venue and self.year)
        return self.title is Likeness.SAME and is_marked_out

    @property
    def rank(self) -> tuple[int, ...]:
        """Higher for the version that the reference describes best."""
        is_titled = self.title is None or self.title >= Likeness.LONGER
        is_published, is_registered = self.work.type != "preprint", self.work.source == "crossref"
        place = (self.venue is True, self.year is not False, self.by_place)
        return (
            is_titled,
            self.by_identifier,
            *place,
            -self.authors.faults,
            self.is_reliable,
            is_published,
            is_registered,
        )

    @property
    def _has_same_people(self) -> bool:
        return self.authors.shared > len(self.authors.strangers) + len(self.authors.renamed)


def match(paper: CitedPaper, work: Work) -> Match | None:
    """None for a record that has nothing to do with the reference."""
    by_identifier = any(getattr(work, name) == value for name, value in identifiers(paper))
    title, by_place = _title_likeness(paper, work), _is_at_place(paper, work)
    is_near_place = not by_place and not paper.title and _is_near_place(paper, work)
    if not (title or by_identifier or by_place or is_near_place):
        return None
    if title is Likeness.OTHER and _title_is_misread(paper, work):
        title = None
    authors, year, venue = people.compare(paper, work), _year_agrees(paper, work), _venue_agrees(paper, work)
    if paper.title and not work.title and not authors.compared:
        title = Likeness.OTHER  # a blank record, as of a figure, bears nothing out
    by_place = by_place or bool(is_near_place and authors.compared and not authors.faults and year and venue)
    is_other_sort = paper.genre in ("book", "thesis", "report") and work.type in _PAPERS and not by_identifier
    return Match(work, title, authors, year, venue, by_identifier, by_place, is_other_sort)


def identifiers(paper: CitedPaper) -> Iterator[tuple[str, str]]:
    if paper.doi:
        yield "doi", paper.doi
    if paper.arxiv:
        yield "arxiv", without_version(paper.arxiv)
    if paper.pmid:
        yield "pmid", paper.pmid
    if paper.pmcid:
        yield "pmcid", paper.pmcid


def numbers_in(paper: CitedPaper) -> frozenset[str]:
    """All that may be a year, a volume or a page in a reference string."""
    return _tokens(paper.string or "")


@lru_cache(256)
def _tokens(string: str) -> frozenset[str]:
    return frozenset([*words(string), *re.findall(r"\d+", string)])


def _title_likeness(paper: CitedPaper, work: Work) -> Likeness | None:
    found = [title for title in (work.title, *work.other_titles) if title]
    best = max((titles.likeness(paper.title, title) for title in found), default=None) if paper.title else None
    if best is not Likeness.SAME and paper.string:
        anywhere = paper.doubtful or not paper.title
        if any(titles.stands_in(title, paper.string, anywhere=anywhere) for title in found if _may_stand(title, paper)):
            return Likeness.SAME
    return best


def _may_stand(title: str, paper: CitedPaper) -> bool:
    """A book or an issue may be called after the journal or the proceedings that a reference names."""
    return not (paper.venue and paper.title and not paper.doubtful and titles.key(title) in titles.key(paper.venue))


def _title_is_misread(paper: CitedPaper, work: Work) -> bool:
    """In a style without titles, a parser may take the journal or some names for one."""
    if not paper.string or not paper.title:
        return False
    known = set(words(" ".join([*work.authors, *work.groups, *work.venues])))
    unexplained = [word for word in words(paper.title) if len(word) > 3 and word.isalpha() and word not in known]
    is_venue = any(venues.agree(paper.title, venue) for venue in work.venues)
    return is_venue or len(unexplained) < (4 if paper.doubtful else 2)


def _is_at_place(paper: CitedPaper, work: Work) -> bool:
    if not (work.volume and work.pages):
        return False
    if paper.volume == work.volume and first_page(paper.pages or "") == work.first_page:
        return True
    place = words(f"{work.volume} {work.first_page}")
    return bool(paper.string and place) and _tokens(paper.string or "").issuperset(place)


def _is_near_place(paper: CitedPaper, work: Work) -> bool:
    """Whether the one number that the reference gives, as for a chapter, is the record's page or volume."""
    numbers = list(filter(None, [paper.volume, first_page(paper.pages or "")]))
    return len(numbers) == 1 and numbers[0] in (work.first_page, work.volume)


def _year_agrees(paper: CitedPaper, work: Work) -> bool | None:
    """A work appears online, at its conference and in print in neighbouring years."""
    if not work.years:
        return None
    if paper.year and min(work.years) - 1 <= paper.year <= max(work.years) + 1:
        return True
    if any(str(year) in numbers_in(paper) and str(year) not in work.title for year in work.years):
        return True
    return False if paper.year else None


def _venue_agrees(paper: CitedPaper, work: Work) -> bool | None:
    if work.type == "preprint":
        return True if paper.genre == "preprint" else None
    if not paper.venue or not (found := list(filter(venues.is_informative, work.venues))):
        return None
    if any(venues.agree(paper.venue, venue) for venue in found):
        return True
    if paper.string:
        rest = paper.string if paper.doubtful else paper.string.replace(paper.title or "\0", " ")
        if any(venues.stands_in(venue, rest) for venue in found):
            return True
    # A chapter is cited by its book or by its series, and a record may have only the one.
    is_chapter = work.type == "other" and paper.genre != "conference" and not any(map(venues.is_known, found))
    is_part_of_title = paper.string and len(paper.venue) > 8 and titles.key(paper.venue) in titles.key(work.title)
    return False if names_a_venue(paper) and not (is_chapter or is_part_of_title) else None


def names_a_venue(paper: CitedPaper) -> bool:
    """Whether the reference claims that a certain journal or conference published the work."""
    is_paper = paper.genre in ("article", "conference", "law-review", "unknown")
    return is_paper and not paper.doubtful and bool(paper.venue) and venues.is_informative(paper.venue or "")
