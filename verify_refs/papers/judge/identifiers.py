"""Whether each cited identifier exists, and leads to the cited work."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.core.model import Comparison, Evidence, Finding, ReasonCode, Severity
from verify_refs.lookup import Gap
from verify_refs.papers import rules
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.compare import people, titles, venues
from verify_refs.papers.compare.match import Match
from verify_refs.papers.compare.parts import AGREES, DIFFERS
from verify_refs.papers.judge import wording
from verify_refs.papers.judge.dossier import PaperDossier
from verify_refs.papers.services import ARXIV, CROSSREF, DATACITE, DOI_ORG, PUBMED, REGISTRIES
from verify_refs.papers.work import IDENTIFIERS, Identifier, Work, version_of, without_version

# The rest of a publisher's address, or the next word of the reference with its space lost.
_AFTER_A_DOI = r"(?:[/.][A-Za-z]{3}|\.?[A-Z][A-Za-z]{2})"
# One title in ten shares a word with another by chance, so one word is enough only in a label that sounds like one.
_INFORMAL = re.compile(
    r"(?i)^(?:why|how|what)\b|\b(?:good|great|nice|useful|classic|overview|intro|explainer|summary)\b"
)


class Refutation(Struct, frozen=True):
    finding: Finding
    evidence: Evidence

    @property
    def is_certain(self) -> bool:
        return self.finding.severity is not Severity.NOTE


def doubts(dossier: PaperDossier, versions: Sequence[Match]) -> Iterator[Refutation | Gap]:
    """For each identifier that isn't borne out: what refutes it, or why nothing does."""
    for name, value in dossier.identifiers.items():
        if any(getattr(one.work, name) == value for one in versions) or _is_garbled(dossier, name, versions):
            continue
        comparison = Comparison(IDENTIFIERS[name], value, _true_identifier(dossier, name, versions))
        doubt = _doubt(dossier, name, comparison, versions)
        if name == "doi" and dossier.paper.doi_inferred:
            # The DOI is our guess from a link, so only another work's record of it counts against the reference.
            if doubt and (dossier.holders(name) or not (versions or isinstance(doubt, Refutation))):
                yield doubt
        elif isinstance(doubt, Refutation) and name == "doi" and dossier.paper.doi_doubtful:
            message = f"{doubt.finding.message.removesuffix('.')}, but a break in it may have been misread."
            yield replace(doubt, finding=replace(doubt.finding, severity=Severity.NOTE, message=message))
        elif doubt:
            yield doubt
    if dossier.lacks_cited_version():
        yield from _of_a_version(dossier)


def _of_a_version(dossier: PaperDossier) -> Iterator[Refutation | Gap]:
    cited = dossier.paper.arxiv or ""
    if denials := dossier.answered("version"):
        newest = max(one.work.arxiv_version for one in dossier.holders("arxiv"))
        comparison = Comparison(IDENTIFIERS["arxiv"], cited, f"{without_version(cited)}v{newest}")
        message = f"arXiv has no version {version_of(cited)} of this paper. Its newest is version {newest}."
        finding = rules.UNREGISTERED_IDENTIFIER.finding(message, comparison)
        yield Refutation(finding, wording.identifier_evidence("arxiv", cited, denials[0]))
    elif gap := dossier.gap("version"):
        yield gap


def _true_identifier(dossier: PaperDossier, name: Identifier, versions: Sequence[Match]) -> str:
    """The identifier of the very version that is cited. The DOI of a preprint or a later copy is not the paper's."""

    def is_cited(one: Match) -> bool:
        is_that_sort = (one.work.type == "preprint") == (dossier.paper.genre == "preprint")
        return name == "arxiv" or (one.year is AGREES and one.venue is not DIFFERS and is_that_sort)

    return next(filter(None, (getattr(one.work, name) for one in versions if one.is_reliable and is_cited(one))), "")


def _doubt(
    dossier: PaperDossier, name: Identifier, comparison: Comparison, versions: Sequence[Match]
) -> Refutation | Gap | None:
    subject, holders = f"The {comparison.label} {comparison.cited}", dossier.holders(name)
    if owner := next((one for one in holders if one.is_reliable and one.work.title), None):
        if versions and (_contains(owner.work, dossier) or any(_is_same_work(owner, one.work) for one in versions)):
            return None
        if _contains(owner.work, dossier) or _may_describe(dossier.paper, owner):
            return _by_hand(f"{subject} is that of {wording.described(owner.work)}, which may or may not be meant.")
        finding = rules.WRONG_IDENTIFIER.finding(f"{subject} belongs to {wording.described(owner.work)}.", comparison)
        return Refutation(finding, wording.record_evidence(dossier, owner.work))
    if holders or (name == "doi" and dossier.is_registered()):
        gap = dossier.gap(name, CROSSREF, DATACITE, DOI_ORG, ARXIV, PUBMED)
        return gap or (None if versions else _by_hand(f"{subject} exists, but has no record to compare."))
    if denial := next((one for one in dossier.answered(name, REGISTRIES[name]) if not one.value), None):
        finding = rules.UNREGISTERED_IDENTIFIER.finding(f"{subject} does not exist.", comparison)
        return Refutation(finding, wording.identifier_evidence(name, comparison.cited, denial))
    return dossier.gap(name) or _by_hand(f"{subject} could not be looked up.")


def _may_describe(paper: PaperClaim, owner: Match) -> bool:
    """Whether the cited words may be the writer's own account of the identifier's work, and no other work's title."""
    shares_enough = titles.share_a_word if _INFORMAL.search(paper.title or "") else titles.share_words
    if paper.from_context and not paper.authors and shares_enough(paper.title or "", owner.work.title):
        return True
    names_its_author = any(f"{people.surname(name)} et al" in (paper.string or "") for name in owner.work.authors[:1])
    return paper.doubtful and (names_its_author or not owner.authors.compared)


def _by_hand(reason: str) -> Gap:
    return Gap(ReasonCode.BY_HAND, f"{reason} Check it by hand.")


def _is_garbled(dossier: PaperDossier, name: Identifier, versions: Sequence[Match]) -> bool:
    """Whether a line break may have cut the right DOI short, taken its hyphen, or joined the next word to it."""
    string, cited = dossier.paper.string, dossier.identifiers[name]
    if name != "doi" or not string or dossier.holders(name):
        return False
    dois = [one.work.doi for one in versions if one.work.doi]
    if any(re.search(f"(?i:{re.escape(doi)}){_AFTER_A_DOI}", string) for doi in dois):
        return True
    is_broken = dossier.paper.doi_doubtful
    return is_broken and any(titles.key(doi) in titles.key(string) or doi.startswith(cited) for doi in dois)


def _contains(work: Work, dossier: PaperDossier) -> bool:
    """Whether this is the book or the proceedings that the reference names as its venue."""
    venue = dossier.paper.venue
    return bool(venue) and work.type in ("book", "other") and venues.agree(venue or "", work.title)


def _is_same_work(owner: Match, version: Work) -> bool:
    """Whether the identifier's record is a retitled preprint of this version, or a faulty record of it."""
    work = owner.work
    if owner.has_other_title and work.type == "preprint" and titles.share_words(work.title, version.title):
        return True
    return bool(work.doi and work.doi == version.doi) or bool(work.pmid and work.pmid == version.pmid)
