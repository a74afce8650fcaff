"""Retractions, withdrawals and expressions of concern."""

from collections.abc import Iterator

from verify_refs.core.model import Evidence, Finding, Severity
from verify_refs.papers import rules
from verify_refs.papers.compare import titles
from verify_refs.papers.judge.dossier import PaperDossier
from verify_refs.papers.services import ARXIV, CROSSREF, KNOW_OF_RETRACTIONS
from verify_refs.papers.work import Notice, NoticeType, Work, doi_link

_MARKS: dict[str, NoticeType] = {"retracted": "retraction", "withdrawn": "withdrawal"}
_GRAVEST_FIRST = (
    ("retraction", rules.RETRACTED, "This work was retracted{}."),
    ("withdrawal", rules.WITHDRAWN, "This work was withdrawn{}."),
    ("conflict", rules.CONCERN, "Crossref's notices disagree on whether this work was retracted{}."),
    ("concern", rules.CONCERN, "The journal published an expression of concern about this work{}."),
)


def gravest(dossier: PaperDossier, work: Work) -> Iterator[tuple[Finding, Evidence]]:
    """The gravest notice on this version that no reinstatement has undone."""
    notices = [
        (notice, one.work) for one in dossier.matches if _is_copy(one.work, work) for notice in _notices(one.work)
    ]
    if not notices:
        return
    reinstated = [notice.date for notice, _ in notices if notice.type == "reinstatement"]
    current = [pair for pair in notices if not reinstated or pair[0].date > max(reinstated)]
    for kind, rule, message in _GRAVEST_FIRST:
        if of_kind := [pair for pair in current if pair[0].type == kind]:
            notice, holder = min(of_kind, key=lambda pair: pair[0].date or "9")
            sentence = message.format(f" in {notice.date[:4]}" if notice.date else "")
            severity = Severity.NOTE if _is_acknowledged(dossier, work) else None
            link, checked_at = doi_link(notice.doi) if notice.doi else holder.link, dossier.checked_at[holder]
            yield rule.finding(sentence, severity=severity), Evidence(holder.source, sentence, link, {}, checked_at)
            return


def unasked(dossier: PaperDossier, work: Work) -> Iterator[Finding]:
    """Findings for the notices that a failure may have hidden."""
    sources = {one.work.source for one in dossier.versions}
    gap = dossier.outage("doi", CROSSREF) if sources.isdisjoint(KNOW_OF_RETRACTIONS) else None
    if work.doi and (gap := gap or dossier.offline_index_gap):
        message = f"Whether it has been retracted is not known: {gap.reason}"
        yield rules.NOTICES_UNCHECKED.finding(message, reason_code=gap.code)
    if work.arxiv and work.type == "preprint" and ARXIV.id not in sources and (gap := dossier.outage("arxiv", ARXIV)):
        # With no reason code: a withdrawal would only be a warning, so not knowing of one fails no run either.
        yield rules.NOTICES_UNCHECKED.finding(f"Whether it has been withdrawn is not known: {gap.reason}")


def _notices(work: Work) -> tuple[Notice, ...]:
    marked = _MARKS.get(titles.status(work.title))
    return work.notices or ((Notice(marked),) if marked else ())


def _is_copy(one: Work, other: Work) -> bool:
    """Whether two sources describe the same version."""
    if one is other or (one.doi and one.doi == other.doi) or (one.pmid and one.pmid == other.pmid):
        return True
    return bool(one.arxiv) and one.arxiv == other.arxiv and one.type == other.type


def _is_acknowledged(dossier: PaperDossier, work: Work) -> bool:
    paper = dossier.paper
    cited = (paper.string or f"{paper.title} {paper.venue}").lower()
    return cited.count("retract") > titles.without_status(work.title).lower().count("retract")
