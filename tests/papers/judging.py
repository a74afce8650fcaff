"""Judging a reference against given records, with no look-up."""

from tests.papers.extract.reading import only
from tests.papers.library import entry
from verify_refs.lookup import Answered
from verify_refs.papers.extract.strings.parser import parse
from verify_refs.papers.judge import verdict
from verify_refs.papers.judge.dossier import Consultation, PaperDossier
from verify_refs.papers.services import CROSSREF, DATACITE, DBLP, DOI_ORG, EUROPE_PMC, OPENALEX
from verify_refs.papers.sources.queries import Records


def claim(cited):
    if isinstance(cited, dict):
        return only(entry(cited), "a.bib")
    return parse(cited) if isinstance(cited, str) else cited


def judged(cited, *works):
    """Every source answers, and holds just these records."""
    dossier = PaperDossier(claim(cited))
    for service in (CROSSREF, OPENALEX, DBLP, EUROPE_PMC, DATACITE):
        dossier.add(Consultation(service, "title", "", Answered(Records(works), "")))
    dossier.add(Consultation(OPENALEX, "wording", "", Answered(Records(), "")))
    if doi := dossier.paper.doi:
        handle = Records(registered=any(work.doi == doi for work in works))
        dossier.add(Consultation(DOI_ORG, "doi", doi, Answered(handle, "")))
    return verdict.judge(dossier)


def told(cited, *works):
    """The verdict, then each rule, with "!" for an error."""
    judgement = judged(cited, *works)
    rules = (f"{one.rule}!" if one.severity == "error" else one.rule for one in judgement.findings)
    return " ".join([judgement.verdict, *rules])
