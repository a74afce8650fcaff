"""What is wrong with the reference to a work that was found. A field is right if any version bears it out."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.core.model import Comparison, Finding, ReasonCode, Severity
from verify_refs.net import Service
from verify_refs.papers import rules
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.compare import people, titles, venues
from verify_refs.papers.compare.match import Match, names_a_venue
from verify_refs.papers.compare.parts import AGREES, DIFFERS, NOT_COMPARED, Result
from verify_refs.papers.compare.titles import TitleMatch
from verify_refs.papers.judge.coverage import is_book_review
from verify_refs.papers.judge.dossier import PaperDossier
from verify_refs.papers.judge.wording import NAMES_IN_A_SENTENCE, NAMES_SHOWN, authors_of
from verify_refs.papers.services import CROSSREF, DBLP
from verify_refs.papers.sources import dblp
from verify_refs.papers.work import Work
from verify_refs.text.phrases import listed

# These spans are judgements, not measurements. test_thresholds.py has a pair on each side of each.
_YEARS_TO_PRINT = 3  # by which a preprint may precede its published version
_RIGHT_NAMES_A_WRONG_ONE = 2  # with no more, several wrong names mislead
_YEARS_TO_INDEX = 2  # after which an index would list the published version

_some_of = partial(listed, most=NAMES_IN_A_SENTENCE)

Field = Literal["title", "subtitle", "authors", "year", "venue", "volume", "issue", "pages"]


class Fault(Struct, frozen=True):
    field: Field
    finding: Finding
    work: Work  # the record that has it right
    may_be_renamed: bool = False  # all else agrees, so the author or the journal may only go by another name


def faults(dossier: PaperDossier, versions: Sequence[Match]) -> list[Fault]:
    paper = dossier.paper
    found = [_title(paper, versions), _authors(paper, versions), _year(paper, versions), _venue(dossier, versions)]
    slips = [*filter(None, found), *_place(paper, versions)]
    if len(slips) == 1 and _is_pinned(versions[0]):
        return [_unless_renamed(slips[0], paper, versions)]
    if not _describe_another_work(paper, versions, {fault.field for fault in slips}):
        return slips
    return [replace(slips[0], finding=replace(slips[0].finding, severity=Severity.ERROR)), *slips[1:]]


def _is_pinned(version: Match) -> bool:
    is_pointed_at = version.by_identifier or version.by_place
    return is_pointed_at and version.title in (TitleMatch.SAME, None) and DIFFERS not in (version.volume, version.pages)


def _unless_renamed(fault: Fault, paper: PaperClaim, versions: Sequence[Match]) -> Fault:
    """Rewords a reference's one fault where a change of name would explain it, as no record tells that from a swap."""
    finding, work = fault.finding, fault.work
    authors = next(one.authors for one in versions if one.work == work)
    if fault.field == "venue" and work.type == "article" and venues.is_informative(paper.venue or ""):
        found, cited = (venues.short_name(name or "") for name in (finding.comparisons[0].found, paper.venue))
        message = f"The record has {found}, not {cited}. That is another journal, unless this one has had both names."
    elif fault.field == "authors" and (swap := people.lone_swap(paper, work, authors)):
        author, name = swap
        message = f"The record has {people.display(name)}, not {author}."
        message += " That is someone else, unless they changed their name."
        if finding.severity is Severity.ERROR and people.share_part_of_a_name(author, name):
            finding = replace(finding, severity=Severity.WARNING, reason_code=ReasonCode.BY_HAND)
    else:
        return fault
    return Fault(fault.field, replace(finding, message=message), work, may_be_renamed=True)


def _describe_another_work(paper: PaperClaim, versions: Sequence[Match], wrong: set[Field]) -> bool:
    """Whether differences that are slips on their own together leave a reader no way to the work.

    A meeting's paper often comes again in a journal, under a like title, so only two journals are held to this.
    """
    if paper.genre != "article" or paper.doubtful or "venue" not in wrong:
        return False
    if any(one.by_identifier or one.by_place or one.work.type != "article" for one in versions):
        return False
    return "title" in wrong or ("year" in wrong and all(one.volume is one.pages is DIFFERS for one in versions))


def is_unconfirmed(paper: PaperClaim, versions: Sequence[Match]) -> bool:
    """Whether the reference names a venue, and only preprints were found."""
    return all(one.work.type == "preprint" for one in versions) and names_a_venue(paper)


def year_note(paper: PaperClaim, versions: Sequence[Match]) -> Iterator[Finding]:
    """A note on a year that is one off. Only Crossref gives both years of an article, and dblp a meeting's own."""
    best, work = versions[0], versions[0].work
    if best.year is not AGREES or not paper.year or paper.year in work.years:
        return
    is_exact = (work.source, work.type) in ((CROSSREF.id, "article"), (DBLP.id, "conference"))
    years = {str(year) for one in versions for year in one.work.years}
    is_other_version = is_unconfirmed(paper, versions) or (paper.genre == "preprint" and work.type != "preprint")
    if is_exact and best.venue is AGREES and not paper.doubtful:
        message = f"The publisher dates it {work.years[0]}, not {paper.year}."
    elif not (is_other_version or any(year in f"{paper.year} {paper.string}" for year in years)):
        message = f"The record dates it {work.years[0]}, and none shows {paper.year}, which may be another version's."
    else:
        return
    yield rules.WRONG_YEAR.finding(message, _compared("year", paper.year, work.years[0]), severity=Severity.NOTE)


def _compared(label: str, cited: object, found: object) -> Comparison:
    return Comparison(label, str(cited or ""), str(found))


def _title(paper: PaperClaim, versions: Sequence[Match]) -> Fault | None:
    if any(one.title is TitleMatch.SAME for one in versions) or all(one.title is None for one in versions):
        return None
    if longer := [one for one in versions if one.title is TitleMatch.LONGER]:
        if all(one.is_cut_off for one in longer):
            return None
        work = max(longer, key=lambda one: one.is_reliable).work
        message = f"The record's title is only “{titles.without_status(work.title)}”. No record has the rest."
        finding = rules.UNCONFIRMED_SUBTITLE.finding(message, _compared("title", paper.title, work.title))
        return Fault("subtitle", finding, work)
    best = max((one for one in versions if one.title is not None), key=lambda one: one.is_reliable)
    if (paper.doubtful and best.title is TitleMatch.OTHER) or is_book_review(paper):
        return None
    title = titles.without_status(best.work.title)
    may_be_cut = titles.key(paper.title or "").startswith(titles.key(title))
    may_be_retitled = best.work.type == "preprint"
    is_another = best.title is TitleMatch.OTHER or (not paper.doubtful and titles.is_reversed(paper.title or "", title))
    misleads = is_another and not (may_be_cut or may_be_retitled)
    finding = rules.WRONG_TITLE.finding(
        f"The work's title is “{title}”.",
        _compared("title", paper.title, title),
        severity=Severity.ERROR if misleads else None,
    )
    return Fault("title", finding, best.work)


def _authors(paper: PaperClaim, versions: Sequence[Match]) -> Fault | None:
    compared = [one for one in versions if one.authors.compared or one.authors.other_groups]
    if not compared or not all(one.authors.faults for one in compared):
        return None
    uncompared = [one for one in versions if not one.authors.compared and one.work.groups]
    if any(not (one.authors.faults or one.authors.is_unconfirmed) for one in uncompared):
        return None  # another record names the cited group
    closest = min(compared, key=lambda one: (not one.is_reliable, one.authors.faults))
    authors, work = closest.authors, closest.work
    cited = listed(map(str, paper.authors), most=NAMES_SHOWN)
    if paper.et_al:
        cited += " et al."
    comparison = _compared("authors", cited, authors_of(work, NAMES_SHOWN))
    severity = Severity.ERROR if authors_mislead(paper, authors) else Severity.WARNING
    finding = rules.WRONG_AUTHORS.finding(_about_authors(authors, work), comparison, severity=severity)
    return Fault("authors", finding, work)


def _about_authors(authors: people.Agreement, work: Work) -> str:
    if not authors.overlaps:
        return f"This work is by {authors_of(work)}, not by the cited authors."
    if strangers := [*authors.strangers, *authors.other_groups]:
        return f"{_some_of(strangers)} {'are' if strangers[1:] else 'is'} not among the work's authors."
    if authors.added:
        return f"The record names {authors_of(work)}, but not {_some_of(authors.added)}."
    if respelt := [*authors.renamed, *authors.misspelt]:
        return f"The record has {_some_of([f'{found} (not {cited})' for cited, found in respelt])}."
    if authors.omitted:
        return f"The list of authors leaves out {_some_of(authors.omitted)}, with no “et al.”"
    return f"The first author is {people.display(work.authors[0])}."


def authors_mislead(paper: PaperClaim, authors: people.Agreement) -> bool:
    if not authors.compared:
        return False  # the organisation may be the authors' employer or publisher
    wrong = len(authors.strangers) + len(authors.renamed)
    is_largely_wrong = wrong > 1 and _RIGHT_NAMES_A_WRONG_ONE * wrong >= authors.shared
    # Readers know a work by its first author.
    has_false_lead = authors.displaced and str(paper.authors[0]) in authors.strangers
    only_adds_names = authors.strangers and not authors.displaced
    return not authors.overlaps or ((is_largely_wrong or has_false_lead) and not only_adds_names and not paper.doubtful)


def _year(paper: PaperClaim, versions: Sequence[Match]) -> Fault | None:
    in_venue = (one.work for one in versions if one.venue is AGREES and one.work.type != "preprint")
    published = [year for work in in_venue for year in work.years]
    # A copy that was posted years after publication doesn't date the work.
    is_late = bool(published) and (paper.year or 0) > max(published)
    dated = [one for one in versions if one.year is not NOT_COMPARED and not (is_late and one.work.type == "preprint")]
    if not dated or not paper.year or any(one.year is AGREES for one in dated):
        return None
    work = max(dated, key=lambda one: one.is_reliable).work
    is_other_edition = paper.genre in ("book", "chapter", "software", "dataset") or work.type == "book"
    is_its_preprint = paper.genre == "preprint" and work.type != "preprint"
    if is_other_edition and paper.year <= date.today().year + 1:
        return None
    if is_its_preprint and 0 < min(work.years) - paper.year <= _YEARS_TO_PRINT:
        return None
    message = f"The work dates from {work.years[0]}, not {paper.year}."
    return Fault("year", rules.WRONG_YEAR.finding(message, _compared("year", paper.year, work.years[0])), work)


def _venue(dossier: PaperDossier, versions: Sequence[Match]) -> Fault | None:
    paper = dossier.paper
    published = [one for one in versions if one.work.type != "preprint"]
    if not paper.venue or any(one.venue is AGREES for one in published):
        return None
    if conflicting := [one for one in published if one.venue is DIFFERS]:
        work = max(conflicting, key=lambda one: one.is_reliable).work
        found = next(filter(venues.is_informative, work.venues))
        message = f"The work appeared in {venues.short_name(found)}, not in {venues.short_name(paper.venue)}."
    elif is_unconfirmed(paper, versions) and (service := _would_have_it(dossier, versions[0])):
        work = versions[0].work
        found = next(iter(work.venues), "a preprint server")
        message = f"The work is a preprint, and {service.title} does not list it in {venues.short_name(paper.venue)}."
    else:
        return None
    return Fault("venue", rules.WRONG_VENUE.finding(message, _compared("venue", paper.venue, found)), work)


def _would_have_it(dossier: PaperDossier, preprint: Match) -> Service | None:
    """The service that has answered, and would by now list the published version if there were one."""
    paper = dossier.paper
    if not paper.year or paper.year > date.today().year - _YEARS_TO_INDEX:
        return None
    if venues.is_known(paper.venue or "") and "workshop" not in f"{paper.venue} {paper.string}".lower():
        # dblp is searched by a title's first characters, so one mark that differs would hide the work.
        is_in_reach = dblp.title_start(paper.title or "") == dblp.title_start(preprint.work.title)
        return DBLP if dossier.searched(DBLP) and is_in_reach else None
    # Papers on arXiv often go on to workshops that nothing indexes, and those on other servers to journals.
    is_bound_for_a_journal = preprint.by_identifier and preprint.work.source == CROSSREF.id
    return CROSSREF if is_bound_for_a_journal and dossier.searched(CROSSREF) else None


def _place(paper: PaperClaim, versions: Sequence[Match]) -> Iterator[Fault]:
    """Faults in a journal's volume, issue and pages. A conference's proceedings often come in two paginations."""
    in_journal = [one for one in versions if one.venue is not DIFFERS and one.work.type == "article"]
    in_journal = [one for one in in_journal if one.venue is AGREES] or in_journal
    if paper.genre == "conference":
        in_journal = [one for one in in_journal if one.work.source == CROSSREF.id]  # proceedings that are a journal
    if work := _contradicting([(one, one.volume) for one in in_journal]):
        message = f"The article is in volume {work.volume}, not {paper.volume}."
        yield Fault("volume", rules.WRONG_PLACE.finding(message, _compared("volume", paper.volume, work.volume)), work)
    # Issues are numbered within a volume, and a slip in one is too slight to be left unchecked on OpenAlex's word.
    in_volume = [one for one in in_journal if one.volume is AGREES and (one.is_reliable or one.issue is AGREES)]
    if work := _contradicting([(one, one.issue) for one in in_volume]):
        message = f"The article is in issue {work.issue}, not {paper.issue}."
        yield Fault("issue", rules.WRONG_PLACE.finding(message, _compared("issue", paper.issue, work.issue)), work)
    if work := _contradicting([(one, one.pages) for one in in_journal]):
        message = f"The article is on pages {work.pages}, not {paper.pages}."
        yield Fault("pages", rules.WRONG_PLACE.finding(message, _compared("pages", paper.pages, work.pages)), work)


def _contradicting(results: Sequence[tuple[Match, Result]]) -> Work | None:
    """The soundest record in which a part differs, if none bears that part out."""
    differing = [one for one, result in results if result is DIFFERS]
    if not differing or any(result is AGREES for _, result in results):
        return None
    return max(differing, key=lambda one: one.is_reliable).work
