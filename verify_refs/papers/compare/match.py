"""One reference beside one record: is it the same work?"""

from msgspec import Struct

from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.compare import languages, leftovers, numbers, people, titles, venues
from verify_refs.papers.compare.parts import AGREES, DIFFERS, NOT_COMPARED, Result
from verify_refs.papers.compare.titles import TitleMatch
from verify_refs.papers.services import CROSSREF, UNRELIABLE
from verify_refs.papers.work import IDENTIFIERS, Identifier, Work, first_page, without_version
from verify_refs.text.language import is_english

_PAPERS = ("article", "conference", "preprint")
_OTHER_SORTS = ("book", "thesis", "report", "web", "dataset")
_IN_A_VENUE = ("article", "conference", "law-review", "unknown")
# These counts are judgements, not measurements. test_thresholds.py has a pair on each side of each.
_DIFFERENCES_OF_A_LOOK_ALIKE = 2  # among venue, year and place, beside a title that differs: no slip does all that
_WORDS_OF_A_TITLE = 2  # fewer words that the record lacks may be a misread journal or name
_WORDS_OF_A_DOUBTFUL_TITLE = 4
_SHORTEST_SUBTITLE = 9  # characters; a shorter venue, such as "Memory", may be in the title by chance


class Match(Struct, frozen=True):
    work: Work
    title: TitleMatch | None  # None where either side has none, or one may translate the other
    authors: people.Agreement
    year: Result
    venue: Result
    volume: Result
    issue: Result
    pages: Result
    is_translated: bool  # the titles are in two languages, and the rest points to this record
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
        if self.is_translated:
            return True
        is_placed = self.by_place and self.year is not DIFFERS
        if self.title is None:
            return self.by_identifier or (is_placed and (self.authors.compared or self.venue is AGREES))
        if self.title is TitleMatch.OTHER or self.is_look_alike:
            return False
        if self.title is TitleMatch.NEAR and self.authors.compared:
            return self._has_same_people and not self.is_other_sort
        if self.by_identifier or is_placed or self._has_venue_and_year:
            return True
        if self.is_other_sort:  # a book's review, or the paper that came of a thesis
            return self.authors.compared and not self.authors.faults and self.year is not DIFFERS
        if titles.is_distinctive(self.work.title):
            return self.authors.compared or self.title is TitleMatch.SAME
        # Many works share a short title, and many people a surname.
        is_that_time = self.year is not DIFFERS or self.work.type == "book"  # which has editions
        return self._has_same_people and (self.authors.shared > 1 or is_that_time or self.venue is AGREES)

    @property
    def is_cut_off(self) -> bool:
        """Whether the record's title breaks off, so that it can't contradict the rest of the cited one."""
        is_pinned = self.by_identifier or self.by_place
        return self.title is TitleMatch.LONGER and is_pinned and titles.is_cut_off(self.work.title)

    @property
    def is_look_alike(self) -> bool:
        """Whether the reference resembles this work, but describes another publication."""
        if self.title not in (TitleMatch.NEAR, TitleMatch.LONGER) or self.by_identifier:
            return False
        place = DIFFERS if DIFFERS in (self.volume, self.pages) else NOT_COMPARED
        return [self.venue, self.year, place].count(DIFFERS) >= _DIFFERENCES_OF_A_LOOK_ALIKE

    @property
    def has_other_title(self) -> bool:
        """Whether all but the title points to this record."""
        is_pointed_at = self.by_identifier or (self.by_place and self._has_venue_and_year)
        return is_pointed_at and self.title is TitleMatch.OTHER and self._has_same_people

    @property
    def has_other_authors(self) -> bool:
        """Whether all but the authors points to this record."""
        if not self.authors.compared or self.authors.overlaps:
            return False
        if self.title is None:
            return self.by_place and self._has_venue_and_year
        if self.by_identifier:
            return self.title >= TitleMatch.NEAR
        is_marked_out = titles.is_distinctive(self.work.title) or self._has_venue_and_year
        return self.title is TitleMatch.SAME and is_marked_out

    @property
    def _has_venue_and_year(self) -> bool:
        return self.venue is AGREES and self.year is AGREES

    @property
    def rank(self) -> tuple[int, ...]:
        """A sort key that is higher for the version that the reference describes best."""
        is_titled = self.title is None or self.title >= TitleMatch.LONGER
        place = (self.venue is AGREES, self.year is not DIFFERS, self.by_place)
        soundness = (self.is_reliable, self.work.type != "preprint", self.work.source == CROSSREF.id)
        return (is_titled, self.by_identifier, *place, -self.authors.faults, *soundness)

    @property
    def _has_same_people(self) -> bool:
        return self.authors.shared > len(self.authors.strangers) + len(self.authors.renamed)


def match(paper: PaperClaim, work: Work) -> Match | None:
    """Compares each part. Gives None for a record that has nothing to do with the reference."""
    by_identifier = any(getattr(work, name) == value for name, value in identifiers(paper).items())
    title, volume = _compare_titles(paper, work), numbers.volume(paper, work)
    by_place = volume is AGREES and numbers.starts_alike(paper, work)
    is_near_place = not paper.title and _is_near_place(paper, work)
    if not (title or by_identifier or volume is AGREES or is_near_place):
        return None
    if title is TitleMatch.OTHER and _title_is_misread(paper, work, by_place=by_place):
        title = None
    if title is TitleMatch.OTHER and not (by_identifier or paper.doubtful or people.may_overlap(paper, work)):
        return None  # a thousand works may share a year, a volume and a first page
    authors, year, venue = people.compare(paper, work), numbers.year(paper, work), _venue(paper, work)
    pages = numbers.pages(paper, work)
    if paper.title and not work.title and not authors.compared:
        title = TitleMatch.OTHER  # a blank record, as of a figure, bears nothing out
    all_else_agrees = authors.compared and not authors.faults and year is AGREES and venue is AGREES
    by_place = by_place or (is_near_place and all_else_agrees)
    is_pointed_at = (by_identifier and authors.overlaps) or (all_else_agrees and pages is not DIFFERS)
    is_translated = title is TitleMatch.OTHER and is_pointed_at and _is_in_other_language(paper, work)
    if is_translated:
        title = None
    elif not (title or by_identifier or by_place or is_near_place):
        return None
    is_other_sort = paper.genre in _OTHER_SORTS and work.type in _PAPERS and not by_identifier
    issue = numbers.issue(paper, work)
    return Match(
        work, title, authors, year, venue, volume, issue, pages, is_translated, by_identifier, by_place, is_other_sort
    )


def _is_in_other_language(paper: PaperClaim, work: Work) -> bool:
    if is_english(paper.title) != is_english(work.title):
        return True
    # Two translations of one title differ, but not in every word.
    return languages.is_declared_foreign(paper) and titles.share_words(paper.title or "", work.title)


def identifiers(paper: PaperClaim) -> dict[Identifier, str]:
    """The cited identifiers as records give them."""
    cited = {name: value for name in IDENTIFIERS if (value := getattr(paper, name))}
    if paper.arxiv:
        cited["arxiv"] = without_version(paper.arxiv)
    return cited


def _compare_titles(paper: PaperClaim, work: Work) -> TitleMatch | None:
    found = [title for title in (work.title, *work.other_titles) if title]
    best = max((titles.compare(paper.title, title) for title in found), default=None) if paper.title else None
    if best is TitleMatch.SAME and paper.string and not any(titles.main_part(one) != one for one in found):
        return TitleMatch.LONGER if _adds_subtitle(paper, work.title, work) else best
    if best is not TitleMatch.SAME and paper.string:
        anywhere = paper.doubtful or not paper.title
        for title in found:
            if _may_stand(title, paper) and titles.stands_in(title, paper.string, anywhere=anywhere):
                is_longer = not anywhere and leftovers.adds_to_title(paper.title or "", title, work)
                return TitleMatch.LONGER if is_longer or _adds_subtitle(paper, title, work) else TitleMatch.SAME
    return best


def _adds_subtitle(paper: PaperClaim, title: str, work: Work) -> bool:
    """Whether the string goes on after the title with words that the parser gave to no field that is compared."""
    subtitle = titles.subtitle_in(title, paper.string or "")
    is_venue = titles.key(subtitle) in titles.key(paper.venue or "") and not paper.doubtful
    return not is_venue and bool(leftovers.unexplained(subtitle, work))


def _may_stand(title: str, paper: PaperClaim) -> bool:
    """Whether to look for the title in the string. A book or an issue may be called after the cited venue."""
    return not (paper.venue and paper.title and not paper.doubtful and titles.key(title) in titles.key(paper.venue))


def _title_is_misread(paper: PaperClaim, work: Work, *, by_place: bool) -> bool:
    """Whether the parser took the journal or some names for a title, as it may in a style without titles."""
    if not paper.string or not paper.title:
        return False
    if any(venues.agree(paper.title, venue) for venue in work.venues):
        return True
    least = _WORDS_OF_A_DOUBTFUL_TITLE if paper.doubtful and by_place else _WORDS_OF_A_TITLE
    return len(leftovers.unexplained(paper.title, work, beside_title=True)) < least


def _is_near_place(paper: PaperClaim, work: Work) -> bool:
    """Whether the one number that the reference gives, as for a chapter, is the record's page or volume."""
    given = list(filter(None, [paper.volume, first_page(paper.pages or "")]))
    return len(given) == 1 and given[0] in (work.first_page, work.volume)


def _venue(paper: PaperClaim, work: Work) -> Result:
    if work.type == "preprint":
        return AGREES if paper.genre == "preprint" else NOT_COMPARED
    found = list(filter(venues.is_informative, work.venues))
    if not paper.venue or not found:
        return NOT_COMPARED
    is_journal = work.type == "article" and paper.genre != "conference"
    if any(venues.agree(paper.venue, venue, is_journal=is_journal) for venue in found):
        return AGREES
    # A parse that got the record's very title has parted the fields in the right places.
    is_sure = not paper.doubtful or titles.key(paper.title or "\0") == titles.key(work.title)
    rest = (paper.string or "").rpartition(paper.title or "\0")[2] if is_sure else paper.string or ""
    holds_end_of_title = titles.key(" ".join(work.title.split()[-1:]) + found[0]) in titles.key(paper.venue)
    for venue in found:
        is_other_journal = is_sure and is_journal and not holds_end_of_title and venues.adds_words(paper.venue, venue)
        if venues.stands_in(venue, rest) and not is_other_journal:
            return AGREES
    return DIFFERS if is_sure and _can_differ(paper, paper.venue, work) else NOT_COMPARED


def _can_differ(paper: PaperClaim, venue: str, work: Work) -> bool:
    """Whether two names that don't agree must be two venues."""
    is_no_journal = venues.is_publisher(venue) or (paper.genre == "preprint" and not paper.arxiv)
    if is_no_journal and work.type == "article" and paper.volume == work.volume:
        return True  # the volume is the journal's, so this stands in the journal's place
    if not venues.is_informative(venue):
        return False
    if paper.string and len(venue) >= _SHORTEST_SUBTITLE and titles.key(venue) in titles.key(work.title):
        return False  # the parser took the subtitle for it
    if work.type == "article":
        return paper.genre in _IN_A_VENUE or bool(paper.volume and paper.genre != "preprint")
    if any(map(venues.is_known, work.venues)):
        return paper.genre in _IN_A_VENUE
    # A chapter is cited by its book or by its series, and a volume of proceedings may not bear its meeting's acronym.
    is_chapter = work.type == "other" and paper.genre != "conference" and not (paper.volume and work.volume)
    is_acronym = venues.is_unknown_acronym(venue) and not any(map(venues.is_unknown_acronym, work.venues))
    return paper.genre in _IN_A_VENUE and not is_chapter and not is_acronym


def names_a_venue(paper: PaperClaim) -> bool:
    """Whether the reference claims that a certain journal or conference published the work."""
    return paper.genre in _IN_A_VENUE and not paper.doubtful and venues.is_informative(paper.venue or "")
