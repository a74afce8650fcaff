"""Rewriting an entry's fields from the record of the version that it means."""

import re

from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.compare import titles, venues
from verify_refs.papers.compare.parts import AGREES
from verify_refs.papers.fixing.entry import BibEntry
from verify_refs.papers.fixing.version import Version
from verify_refs.papers.judge.details import Field
from verify_refs.papers.work import ARXIV_DOI, PREPRINT_SERVER, Work

_INNER_CAPITAL = re.compile(r"\w[A-Z]")
_HOLD_IDENTIFIERS = ("doi", "url", "eprint", "arxiv", "pmid", "pmcid", "journal", "volume", "note", "howpublished")
_VENUE_FIELDS = {"article": ("journal", "journaltitle"), "inproceedings": ("booktitle",), "conference": ("booktitle",)}
# What belongs to one venue, and would be left behind by a change of venue.
_OF_THE_VENUE = ("number", "issue", "publisher", "editor", "series", "address", "issn", "isbn", "crossref")


class UncorrectableError(Exception):
    """A field can't be put right, so the whole entry is left as it was."""


def correct(entry: BibEntry, paper: PaperClaim, version: Version) -> None:
    """Rewrites the wrong fields and identifiers, or raises UncorrectableError."""
    for field in sorted(version.wrong):
        _correct_field(entry, paper, version, field)
    for name, cited in version.wrong_identifiers.items():
        _correct_identifier(entry, cited, _copyable(entry, getattr(version.match.work, name)))


def _copyable(entry: BibEntry, text: str) -> str:
    if not text or not entry.can_hold(text):
        raise UncorrectableError
    return text


def _correct_field(entry: BibEntry, paper: PaperClaim, version: Version, field: Field) -> None:
    work = version.match.work
    match field:
        case "title" if not entry.has("subtitle"):
            entry.set("title", _title(entry, _copyable(entry, titles.without_status(work.title))))
        case "authors" if entry.has("author"):
            _correct_authors(entry, paper, version)
        case "year":
            _correct_year(entry, str(work.years[0]))
        case "venue":
            _correct_venue(entry, paper, version)
        case "volume" | "pages" if not _has_stale_issue(entry, version):
            numbers = _copyable(entry, getattr(work, field)).replace("–", "-")
            entry.set(field, re.sub("-+", "--", entry.tex(numbers)))
        case "issue":
            entry.set("number" if entry.has("number") else "issue", entry.tex(_copyable(entry, work.issue)))
        case _:  # also a subtitle that the record lacks, since the record may be the one at fault
            raise UncorrectableError


def _has_stale_issue(entry: BibEntry, version: Version) -> bool:
    """Whether the record lacks the issue, which can't be right if neither the volume nor the pages are."""
    is_cited = entry.has("number") or entry.has("issue")
    return is_cited and version.wrong >= {"volume", "pages"} and not version.match.work.issue


def _title(entry: BibEntry, title: str) -> str:
    """The title as TeX. Words that were right keep their braces and accents, and a new acronym gets braces."""
    old = entry.get("title")
    if old.startswith("{") and old.endswith("}") and old.count("{") == 1:
        return f"{{{entry.tex(title)}}}"
    braced = {titles.key(word): word for word in old.split() if 0 < word.count("{") == word.count("}")}

    def as_tex(word: str) -> str:
        new = f"{{{entry.tex(word)}}}" if _INNER_CAPITAL.search(word) else entry.tex(word)
        return braced.get(titles.key(word), new)

    return " ".join(map(as_tex, title.split()))


def _correct_year(entry: BibEntry, year: str) -> None:
    """Sets `year` or `date`. An entry may have both: BibTeX prints the one, and Biber the other."""
    date = entry.get("date")
    if entry.has("year") or not date:
        entry.set("year", year)
    if date and not date.startswith(year):
        entry.set("date", year)


def _correct_authors(entry: BibEntry, paper: PaperClaim, version: Version) -> None:
    work, authors = version.match.work, version.match.authors
    # A record may lack later authors or a group, so a name is replaced, but never merely dropped.
    drops_names = authors.added or authors.other_groups or (authors.strangers and not authors.displaced)
    if drops_names:
        raise UncorrectableError
    _copyable(entry, "".join(work.authors))
    names = [*map(entry.tex, work.authors), *(f"{{{entry.tex(group)}}}" for group in work.groups if "," not in group)]
    names = [f"{{{name}}}" if " and " in name and name[0] != "{" else name for name in names]
    if paper.et_al:
        names = [*names[: max(len(paper.authors), 1)], "others"]
    entry.set("author", " and ".join(names))


def _correct_venue(entry: BibEntry, paper: PaperClaim, version: Version) -> None:
    """Replaces the venue, if the type of entry still fits and its other details are of that venue."""
    found = version.match
    fits = entry.type in _VENUE_FIELDS and (entry.type == "article") == (found.work.type == "article")
    numbers = ((paper.volume, found.volume), (paper.pages, found.pages))
    has_other_details = any(map(entry.has, _OF_THE_VENUE)) or any(
        cited and result is not AGREES for cited, result in numbers
    )
    if not fits or (has_other_details and not found.by_place):
        raise UncorrectableError
    venue = _copyable(entry, next(filter(venues.is_informative, found.work.venues)))
    names = _VENUE_FIELDS[entry.type]
    entry.set(next(filter(entry.has, names), names[0]), entry.tex(venue))


def _correct_identifier(entry: BibEntry, wrong: str, right: str) -> None:
    # Exporters escape underscores, and an arXiv identifier's version is that of the other work.
    cited = re.compile(re.escape(wrong).replace("_", r"(?:\\?_|\{\\_\})") + r"(?:v\d+)?(?!\w)", re.IGNORECASE)
    for name in _HOLD_IDENTIFIERS:
        value = entry.get(name)
        found = right if name in ("doi", "url", "eprint") else entry.tex(right)
        if cited.search(value) and not re.search("[{}]", found):
            entry.set(name, cited.sub(found.replace("\\", r"\\"), value))


def missing_doi(paper: PaperClaim, work: Work) -> str:
    """The DOI of the version that is cited, if the entry has none."""
    cites_a_preprint = bool(PREPRINT_SERVER.search(paper.venue or "") or paper.arxiv)
    if paper.doi or cites_a_preprint != (work.type == "preprint"):
        return ""
    doi = work.doi or (ARXIV_DOI + work.arxiv if cites_a_preprint and work.arxiv else "")
    return doi if re.fullmatch(r"[^{}\\\s]+", doi) and doi.isascii() else ""
