"""All that the sources have said about one reference."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.core.model import ReasonCode
from verify_refs.lookup import Answered, Gap, Outcome
from verify_refs.net import Service
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.compare import titles
from verify_refs.papers.compare.match import Match, identifiers, match
from verify_refs.papers.compare.titles import TitleMatch
from verify_refs.papers.services import DOI_ORG
from verify_refs.papers.sources.queries import Records, Subject
from verify_refs.papers.terms import Terms, terms_of
from verify_refs.papers.work import Identifier, Work, doi_and_arxiv, version_of, without_version

_LONGEST_FIELD = 20_000


class Consultation(Struct, frozen=True):
    """One question to one source, and what came of it."""

    service: Service | None  # None for an offline index's own records, and its failures
    subject: Subject
    key: str
    outcome: Outcome[Records]


class PaperDossier:
    """The plan fills it, and the judge reads it."""

    def __init__(self, paper: PaperClaim) -> None:
        self.claim = paper  # as it was given, which is how the pipeline knows it
        self.paper = _with_arxiv_doi_as_id(_within_bounds(paper))
        self.identifiers = identifiers(self.paper)
        self.asked: set[tuple[str, str]] = set()  # names of questions, and keys
        self.consultations: list[Consultation] = []
        self.matches: list[Match] = []
        self.versions: list[Match] = []  # of the cited work, the best first
        self.checked_at: dict[Work, str] = {}
        self.offline_index_gap: Gap | None = None  # an index that failed may hold the work, or its retraction

    @cached_property
    def terms(self) -> Terms:
        return terms_of(self.paper)

    def add(self, consultation: Consultation) -> None:
        self.consultations.append(consultation)
        outcome = consultation.outcome
        if isinstance(outcome, Answered):
            known = len(self.matches)
            for work in outcome.value.works:
                if work not in self.checked_at and (found := match(self.paper, work)):
                    self.checked_at[work] = outcome.checked_at
                    self.matches.append(found)
            if len(self.matches) > known:
                self.versions = self._versions()
        elif not consultation.service:
            self.offline_index_gap = outcome

    def answered(self, subject: str, service: Service | None = None) -> list[Answered[Records]]:
        """The answers on a subject from this service, or from any source."""
        asked = (one for one in self.consultations if one.subject == subject and service in (None, one.service))
        return [one.outcome for one in asked if isinstance(one.outcome, Answered)]

    def searched(self, service: Service) -> bool:
        """Whether the service has listed all that it holds under the title."""
        return any(answer.value.complete for answer in self.answered("title", service))

    def is_registered(self) -> bool | None:
        """Whether doi.org knows the cited DOI. None if it hasn't said."""
        answers = self.answered("doi", DOI_ORG)
        return any(answer.value.registered for answer in answers) if answers else None

    def gap(self, subject: str, *services: Service) -> Gap | None:
        """The first gap on a subject among these services, in their order, or among all."""
        asked = (one for one in self.consultations if one.subject == subject)
        gaps = {one.service: one.outcome for one in asked if isinstance(one.outcome, Gap)}
        return next((gaps[service] for service in services or gaps if service in gaps), None)

    def outage(self, subject: str, service: Service) -> Gap | None:
        """The service's gap, unless the user chose to work offline."""
        gap = self.gap(subject, service)
        return gap if gap and gap.code is not ReasonCode.OFFLINE else None

    def lacks_cited_version(self) -> bool:
        """Whether a later version on arXiv is cited than any that a record shows."""
        shown = [one.work.arxiv_version for one in self.holders("arxiv")] if self.paper.arxiv else []
        return bool(shown) and version_of(self.paper.arxiv or "") > max(1, *shown)

    def holders(self, identifier: Identifier) -> list[Match]:
        """The records that bear the cited identifier of this sort."""
        return [one for one in self.matches if getattr(one.work, identifier) == self.identifiers[identifier]]

    def _versions(self) -> list[Match]:
        # A record that names nobody can't vouch for authors whom a fuller record of that DOI contradicts.
        by_others = {one.work.doi for one in self.matches if one.work.doi and one.has_other_authors and one.is_reliable}
        found = [
            one for one in self.matches if one.is_version and (one.authors.compared or one.work.doi not in by_others)
        ]
        if len(found) == 1:
            return found
        exact = [one.work for one in found if one.title is TitleMatch.SAME]
        found = [one for one in found if not _is_sibling(one, exact)]
        # A record that lacks its subtitle can't vouch for one that another record contradicts.
        whole = [titles.key(one.work.title) for one in found if one.title is TitleMatch.NEAR]
        for place, one in enumerate(found):
            if one.title is TitleMatch.LONGER and any(title.startswith(titles.key(one.work.title)) for title in whole):
                found[place] = replace(one, title=TitleMatch.NEAR)
        return sorted(found, key=lambda one: (one.rank, len(one.work.title), one.work.source), reverse=True)


def _is_sibling(near: Match, exact: Sequence[Work]) -> bool:
    """Whether a near title is another work, such as a Part II, given that the cited one has turned up."""
    if near.title is not TitleMatch.NEAR:
        return False
    if near.work.type == "preprint":
        return bool(exact) and not near.by_identifier
    published = [work for work in exact if work.type != "preprint"]
    return any(not near.by_identifier or work.doi not in ("", near.work.doi) for work in published)


def _within_bounds(paper: PaperClaim) -> PaperClaim:
    """The claim with overlong fields cut. No real field is so long, and comparing is slower than reading."""
    fields = {"title": paper.title, "venue": paper.venue, "string": paper.string}
    cut = {name: text[:_LONGEST_FIELD] for name, text in fields.items() if text and len(text) > _LONGEST_FIELD}
    return replace(paper, **cut) if cut else paper


def _with_arxiv_doi_as_id(paper: PaperClaim) -> PaperClaim:
    arxiv = doi_and_arxiv(paper.doi)[1]
    is_the_same = arxiv and without_version(paper.arxiv or arxiv) == arxiv
    return replace(paper, doi=None, arxiv=paper.arxiv or arxiv) if is_the_same else paper
