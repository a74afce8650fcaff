"""Whether each cited identifier exists, and leads to the cited work."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from verify_refs.model import Comparison, Evidence, Finding, ReasonCode
from verify_refs.net import UnavailableError
from verify_refs.papers import rules
from verify_refs.papers.compare import titles, venues
from verify_refs.papers.compare.match import Match
from verify_refs.papers.judging import wording
from verify_refs.papers.judging.dossier import Dossier
from verify_refs.papers.sources.route import Answer
from verify_refs.papers.work import Work

_REGISTRIES = {"doi": "doi", "arxiv": "arxiv", "pmid": "pubmed", "pmcid": "pubmed"}


class Refutation(Struct, frozen=True):
    field: str
    finding: Finding
    evidence: Evidence


def doubts(dossier: Dossier, versions: Sequence[Match]) -> Iterator[Refutation | UnavailableError]:
    """For each identifier that isn't borne out: what refutes it, or why nothing does."""
    for name, value in dossier.identifiers.items():
        if any(getattr(one.work, name) == value for one in versions) or _is_garbled(dossier, name, versions):
            continue
        comparison = Comparison(wording.IDENTIFIERS[name], value, true_identifier(dossier, name, versions))
        if doubt := _doubt(dossier, name, comparison, versions):
            yield doubt


def true_identifier(dossier: Dossier, name: str, versions: Sequence[Match]) -> str:
    """That of the very version that is cited: a DOI of a preprint or a later copy is not the paper's."""
    wants_preprint = dossier.paper.genre == "preprint"
    fitting = (
        one.work
        for one in versions
        if one.is_reliable
        and (
            name == "arxiv" or (one.year and one.venue is not False and (one.work.type == "preprint") == wants_preprint)
        )
    )
    return next(filter(None, (getattr(work, name) for work in fitting)), "")


def _doubt(
    dossier: Dossier, name: str, comparison: Comparison, versions: Sequence[Match]
) -> Refutation | UnavailableError | None:
    subject, holders = f"The {comparison.label} {comparison.cited}", dossier.holders(name)
    if owner := next((one for one in holders if one.is_reliable and one.work.title), None):
        may_be_retitled = (
            owner.has_other_title and owner.work.type == "preprint" and _is_on_its_subject(owner, versions)
        )
        if versions and (_contains(owner.work, dossier) or may_be_retitled or _is_same_record(owner, versions)):
            return None
        if _contains(owner.work, dossier) or (dossier.paper.doubtful and not owner.authors.compared):
            return _by_hand(f"{subject} is that of {wording.described(owner.work)}, which may or may not be meant.")
        finding = rules.WRONG_IDENTIFIER.finding(f"{subject} belongs to {wording.described(owner.work)}.", comparison)
        return Refutation(name, finding, wording.record_evidence(dossier, owner.work))
    answers = [one for one in dossier.heard if (one.source, one.subject) == (_REGISTRIES[name], name)]
    if holders or any(isinstance(one.outcome, Answer) and one.outcome.registered for one in answers):
        failure = dossier.failure(name, "crossref", "datacite", "doi", "arxiv", "pubmed")
        return failure or (None if versions else _by_hand(f"{subject} exists, but has no record to compare."))
    if denial := next((one for one in answers if one.outcome == Answer()), None):
        finding = rules.UNREGISTERED_IDENTIFIER.finding(f"{subject} does not exist.", comparison)
        return Refutation(name, finding, wording.identifier_evidence(denial))
    return dossier.failure(name) or _by_hand(f"{subject} could not be looked up.")


def _by_hand(reason: str) -> UnavailableError:
    return UnavailableError(ReasonCode.BY_HAND, f"{reason} Check it by hand.")


def _is_garbled(dossier: Dossier, name: str, versions: Sequence[Match]) -> bool:
    """A line break may cut a DOI short, take its hyphen, or join the next word to it."""
    string, cited = dossier.paper.string, dossier.identifiers[name]
    if name != "doi" or not string or dossier.holders(name):
        return False
    dois = (one.work.doi for one in versions if one.work.doi)
    return any(titles.key(doi) in titles.key(string) or doi.startswith(cited) for doi in dois)


def _contains(work: Work, dossier: Dossier) -> bool:
    """Whether this is the book or the proceedings that the reference names as its venue."""
    venue = dossier.paper.venue
    return bool(venue) and work.type in ("book", "other") and venues.agree(venue or "", work.title)


def _is_on_its_subject(owner: Match, versions: Sequence[Match]) -> bool:
    return any(titles.share_words(owner.work.title, one.work.title) for one in versions)


def _is_same_record(owner: Match, versions: Sequence[Match]) -> bool:
    """One source's faulty record of a work that another has right."""
    ids = [(owner.work.doi, "doi"), (owner.work.pmid, "pmid")]
    return any(value and getattr(one.work, name) == value for one in versions for value, name in ids)
