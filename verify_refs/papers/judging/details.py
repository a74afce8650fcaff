"""What is wrong with the reference to a work that was found. A field is right if any version bears it out."""

from collections.abc import Iterator, Sequence
from datetime import date

from msgspec import Struct

from verify_refs.model import Comparison, Finding, Severity
from verify_refs.papers import rules
from verify_refs.papers.cited import CitedPaper
from verify_refs.papers.compare import people, titles, venues
from verify_refs.papers.compare.match import Match, names_a_venue, numbers_in
from verify_refs.papers.compare.titles import Likeness
from verify_refs.papers.judging.coverage import is_book_review, is_english
from verify_refs.papers.judging.dossier import Dossier
from verify_refs.papers.judging.wording import NAMES_SHOWN, authors_of, listed
from verify_refs.papers.sources import dblp
from verify_refs.papers.work import Work, first_page

_YEARS_TO_PRINT = 3  # by which a preprint may precede its published version
_YEARS_TO_INDEX = 2


class Fault(Struct, frozen=True):
    field: str
    finding: Finding
    work: Work  # the record that has it right


def faults(dossier: Dossier, versions: Sequence[Match]) -> list[Fault]:
    paper = dossier.paper
    found = [_title(paper, versions), _authors(paper, versions), _year(paper, versions), _venue(dossier, versions)]
    return [*filter(None, found), *_place(paper, versions)]


def is_unconfirmed(paper: CitedPaper, versions: Sequence[Match]) -> bool:
    """Whether the reference names a venue, and only preprints were found."""
    return all(one.work.type == "preprint" for one in versions) and names_a_venue(paper)


def year_note(paper: CitedPaper, best: Match) -> Iterator[Finding]:
    """Only Crossref gives both the print and the online year, and so can show that neither is meant."""
    work = best.work
    is_dated = work.source == "crossref" and work.type == "article" and best.venue and best.year
    if is_dated and not paper.string and paper.year not in work.years:
        message = f"The publisher dates it {work.years[0]}, not {paper.year}."
        yield rules.WRONG_YEAR.finding(message, _compared("year", paper.year, work.years[0]), severity=Severity.NOTE)


def _compared(label: str, cited: object, found: object) -> Comparison:
    return Comparison(label, str(cited or ""), str(found))


def _title(paper: CitedPaper, versions: Sequence[Match]) -> Fault | None:
    if any(one.title is None or one.title >= Likeness.LONGER for one in versions):
        return None
    best = max(versions, key=lambda one: one.is_reliable)
    if (paper.doubtful and best.title is Likeness.OTHER) or is_book_review(paper):
        return None
    title = titles.without_status(best.work.title)
    may_be_cut = titles.key(paper.title or "").startswith(titles.key(title))
    may_be_retitled = best.work.type == "preprint" or is_english(paper.title) != is_english(title)
    misleads = best.title is Likeness.OTHER and not (may_be_cut or may_be_retitled)
    finding = rules.WRONG_TITLE.finding(
        f"The work's title is “{title}”.",
        _compared("title", paper.title, title),
        severity=Severity.ERROR if misleads else None,
    )
    return Fault("title", finding, best.work)


def _authors(paper: CitedPaper, versions: Sequence[Match]) -> Fault | None:
    compared = [one for one in versions if one.authors.compared]
    if not compared or not all(one.authors.faults for one in compared):
        return None
    closest = min(compared, key=lambda one: (not one.is_reliable, one.authors.faults))
    authors, work = closest.authors, closest.work
    if not authors.overlaps:
        message = f"This work is by {authors_of(work)}, not by the cited authors."
    elif authors.strangers:
        message = (
            f"{listed(authors.strangers)} {'are' if authors.strangers[1:] else 'is'} not among the work's authors."
        )
    elif authors.renamed:
        message = f"The record has {listed([f'{found} (not {cited})' for cited, found in authors.renamed])}."
    elif authors.omitted:
        message = f"The list of authors leaves out {listed(authors.omitted)}, with no “et al.”"
    else:
        message = f"The first author is {people.display(work.authors[0])}."
    wrong = len(authors.strangers) + len(authors.renamed)
    is_largely_wrong = wrong > 1 and 2 * wrong >= authors.shared and (authors.displaced or not authors.strangers)
    misleads = not authors.overlaps or (is_largely_wrong and not paper.doubtful)
    cited = listed([str(author) for author in paper.authors] or [""], NAMES_SHOWN) + " et al." * paper.et_al
    comparison = _compared("authors", cited, authors_of(work, NAMES_SHOWN))
    finding = rules.WRONG_AUTHORS.finding(message, comparison, severity=None if misleads else Severity.WARNING)
    return Fault("authors", finding, work)


def _year(paper: CitedPaper, versions: Sequence[Match]) -> Fault | None:
    published = [
        max(one.work.years) for one in versions if one.venue and one.work.type != "preprint" and one.work.years
    ]
    # A copy that was posted years after publication doesn't date the work.
    is_late = bool(published) and (paper.year or 0) > max(published)
    dated = [one for one in versions if one.year is not None and not (is_late and one.work.type == "preprint")]
    if not dated or not paper.year or any(one.year for one in dated):
        return None
    work = max(dated, key=lambda one: one.is_reliable).work
    is_other_edition = paper.genre in ("book", "chapter", "software", "dataset") or work.type == "book"
    is_its_preprint = paper.genre == "preprint" and work.type != "preprint"
    if (is_other_edition and paper.year <= date.today().year + 1) or (
        is_its_preprint and 0 < min(work.years) - paper.year <= _YEARS_TO_PRINT
    ):
        return None
    message = f"The work dates from {work.years[0]}, not {paper.year}."
    return Fault("year", rules.WRONG_YEAR.finding(message, _compared("year", paper.year, work.years[0])), work)


def _venue(dossier: Dossier, versions: Sequence[Match]) -> Fault | None:
    paper = dossier.paper
    published = [one for one in versions if one.work.type != "preprint"]
    if not paper.venue or any(one.venue or (one.by_place and one.year) for one in published):
        return None
    if conflicting := [one for one in published if one.venue is False]:
        work = max(conflicting, key=lambda one: one.is_reliable).work
        found = next(filter(venues.is_informative, work.venues))
        message = f"The work appeared in {venues.short_name(found)}, not in {venues.short_name(paper.venue)}."
    elif is_unconfirmed(paper, versions) and (index := _would_have_it(dossier, versions[0])):
        work = versions[0].work
        found = next(iter(work.venues), "a preprint server")
        message = f"The work is a preprint, and {index} does not list it in {venues.short_name(paper.venue)}."
    else:
        return None
    return Fault("venue", rules.WRONG_VENUE.finding(message, _compared("venue", paper.venue, found)), work)


def _would_have_it(dossier: Dossier, preprint: Match) -> str | None:
    """The index that has answered, and would by now list the published version if there were one."""
    paper = dossier.paper
    if not paper.year or paper.year > date.today().year - _YEARS_TO_INDEX:
        return None
    if venues.is_known(paper.venue or "") and "workshop" not in f"{paper.venue} {paper.string}".lower():
        # dblp is searched by a title's first characters, so one mark that differs would hide the work.
        is_in_reach = dblp.title_start(paper.title or "") == dblp.title_start(preprint.work.title)
        return "dblp" if dossier.searched("dblp") and is_in_reach else None
    # Papers on arXiv often go on to workshops that nothing indexes, and those on other servers to journals.
    is_bound_for_a_journal = preprint.by_identifier and preprint.work.source == "crossref"
    return "Crossref" if is_bound_for_a_journal and dossier.searched("crossref") else None


def _place(paper: CitedPaper, versions: Sequence[Match]) -> Iterator[Fault]:
    """Only in journals: a conference's proceedings often come in two paginations."""
    in_journal = [one for one in versions if one.venue and one.work.type == "article" and one.is_reliable]
    if not in_journal or paper.genre == "conference" or any(one.by_place for one in versions):
        return
    work, elsewhere = in_journal[0].work, numbers_in(paper)
    if _is_other_number(paper.volume or "", [one.work.volume for one in in_journal], elsewhere):
        message = f"The article is in volume {work.volume}, not {paper.volume}."
        yield Fault("volume", rules.WRONG_PLACE.finding(message, _compared("volume", paper.volume, work.volume)), work)
    # Where articles are numbered, the pages of each run from 1.
    start, starts = first_page(paper.pages or ""), [one.work.first_page for one in in_journal]
    is_range = "-" in (paper.pages or "") and "-" in work.pages
    if is_range and "1" not in (start, *starts) and _is_other_number(start, starts, elsewhere):
        message = f"The article is on pages {work.pages}, not {paper.pages}."
        yield Fault("pages", rules.WRONG_PLACE.finding(message, _compared("pages", paper.pages, work.pages)), work)


def _is_other_number(cited: str, found: Sequence[str], elsewhere: frozenset[str]) -> bool:
    if not (cited.isdecimal() and found[0].isdecimal()):
        return False
    return cited.lstrip("0") not in {one.lstrip("0") for one in found} and elsewhere.isdisjoint(found)
