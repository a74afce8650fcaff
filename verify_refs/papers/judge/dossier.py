"""All that the sources have said about one reference."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.net import UnavailableError
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.compare import titles
from verify_refs.papers.compare.match import Match, identifiers, match
from verify_refs.papers.compare.titles import TitleMatch
from verify_refs.papers.sources.queries import Records, Subject
from verify_refs.papers.work import Work, doi_and_arxiv, without_version

_LONGEST_FIELD = 20_000


class Heard(Struct, frozen=True):
    """A source's answer to one question, or why it gave none."""

    source: str
    subject: Subject
    key: str
    outcome: Records | UnavailableError
    checked_at: str | None = None
    index: str = ""  # the offline index that speaks for the source


class PaperDossier:
    def __init__(self, paper: PaperClaim) -> None:
        self.claim = paper  # as it was given, which is how the pipeline knows it
        self.paper = _with_arxiv_doi_as_id(_within_bounds(paper))
        self.identifiers = dict(identifiers(self.paper))
        self.asked: set[tuple[str, str]] = set()  # routes and keys
        self.heard: list[Heard] = []
        self.matches: list[Match] = []
        self.versions: list[Match] = []  # of the cited work, the best first
        self.origins: dict[Work, Heard] = {}

    def add(self, heard: Heard) -> None:
        self.heard.append(heard)
        if isinstance(heard.outcome, Records):
            for work in heard.outcome.works:
                if work not in self.origins and (found := match(self.paper, work)):
                    self.origins[work] = heard
                    self.matches.append(found)
                    self.versions = self._versions()

    def answers(self, subject: Subject | str, *sources: str) -> list[Records]:
        """From these sources, or from any."""
        outcomes = (
            one.outcome for one in self.heard if one.subject == subject and (not sources or one.source in sources)
        )
        return [outcome for outcome in outcomes if isinstance(outcome, Records)]

    def searched(self, source: str) -> bool:
        """Whether the source has listed all that it holds under the title."""
        return any(answer.complete for answer in self.answers("title", source))

    def failure(self, subject: Subject | str, *sources: str) -> UnavailableError | None:
        """The first among these sources, in their order, or among all."""
        failures = {
            one.source: one.outcome
            for one in self.heard
            if one.subject == subject and isinstance(one.outcome, UnavailableError)
        }
        return next((failures[source] for source in sources or failures if source in failures), None)

    def holders(self, identifier: str) -> list[Match]:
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
        published = [work for work in exact if work.type != "preprint"]
        found = [
            one
            for one in found
            if one.title is not TitleMatch.NEAR
            or not _is_sibling(one, published if one.work.type != "preprint" else exact)
        ]
        # A record that lacks its subtitle can't vouch for one that another record contradicts.
        whole = [titles.key(one.work.title) for one in found if one.title is TitleMatch.NEAR]
        found = [
            replace(one, title=TitleMatch.NEAR)
            if one.title is TitleMatch.LONGER and any(title.startswith(titles.key(one.work.title)) for title in whole)
            else one
            for one in found
        ]
        return sorted(found, key=lambda one: (one.rank, len(one.work.title), one.work.source), reverse=True)


def _is_sibling(near: Match, exact: Sequence[Work]) -> bool:
    """Whether a near title is another work, such as a Part II, given that the cited one has turned up."""
    if not near.by_identifier:
        return bool(exact)
    return near.work.type != "preprint" and any(work.doi not in ("", near.work.doi) for work in exact)


def _within_bounds(paper: PaperClaim) -> PaperClaim:
    """No real field is this long, and comparing is slower than reading."""
    fields = {"title": paper.title, "venue": paper.venue, "string": paper.string}
    cut = {name: text[:_LONGEST_FIELD] for name, text in fields.items() if text and len(text) > _LONGEST_FIELD}
    return replace(paper, **cut) if cut else paper


def _with_arxiv_doi_as_id(paper: PaperClaim) -> PaperClaim:
    arxiv = doi_and_arxiv(paper.doi)[1]
    is_the_same = arxiv and without_version(paper.arxiv or arxiv) == arxiv
    return replace(paper, doi=None, arxiv=paper.arxiv or arxiv) if is_the_same else paper
