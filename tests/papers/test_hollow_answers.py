"""Services that answer in the right form, but with nothing in it."""

import pytest
from msgspec.structs import replace

from tests.loopback import Answer
from tests.papers import fakes
from tests.papers.judging import claim
from tests.papers.library import ADAM, GELU, GENBANK, INVENTED, LSTM, WAKEFIELD, WORKS, entry, fields_of, outcome
from tests.papers.test_verdicts import outcomes
from verify_refs.core.model import ReasonCode
from verify_refs.core.settings import Settings
from verify_refs.lookup import Cache, Lookup
from verify_refs.net import Network, UnavailableError
from verify_refs.papers import plan
from verify_refs.papers.claim import mention_of

FEED = '<feed xmlns="http://www.w3.org/2005/Atom"><totalResults>{}</totalResults></feed>'


def no_results(count):
    """Each service's page of results, with this count and no items."""
    return {
        "crossref": Answer({"message": {"items": [], "total-results": count}}),
        "openalex": Answer({"meta": {"count": count}, "results": []}),
        "datacite": Answer({"data": [], "meta": {"total": count}}),
        "arxiv": Answer(FEED.format(count)),
        "dblp": Answer({"results": {"bindings": []}, "meta": {"result-size-total": count}}),
        "europepmc": Answer({"hitCount": count, "resultList": {"result": []}}),
        "openlibrary": Answer({"docs": [], "numFound": count}),
    }


@pytest.mark.parametrize("count", [0, 3])
def test_services_that_hold_nothing_accuse_nothing_and_are_not_cached(command, services, count):
    for name, answer in (no_results(count) | {"doi": Answer({"responseCode": 100}, 404)}).items():
        services.handlers[name] = lambda _, answer=answer: answer
    unknown = {"error": "cannot get document summary"}
    services.handlers["pubmed"] = lambda asked: Answer(
        {"result": dict.fromkeys(asked.params["id"].split(","), unknown)}
    )
    real = [fields_of(LSTM), fields_of(LSTM, doi=None), fields_of(ADAM), {"type": "misc", "doi": LSTM.doi}]
    real += [{"type": "misc", "eprint": GELU.arxiv}, {"type": "misc", "pmid": GENBANK.pmid}]
    assert outcomes(command, *real, INVENTED) == ["unchecked outage"] * 7
    fakes.install(services, WORKS)
    assert outcomes(command, *real, INVENTED) == [*["verified"] * 6, "not_found paper-not-found!"]


def test_a_crossref_page_that_falls_short_of_its_count_hides_no_retraction(command, services):
    unmarked = replace(WAKEFIELD, source="doi", title=fields_of(WAKEFIELD)["title"], notices=())
    fakes.install(services, [unmarked])
    short = {"items": [fakes.crossref_item(fakes.RESNET)], "total-results": 2}  # the control is there
    services.handlers["crossref"] = lambda _: Answer({"message": short})
    checked = command.check({"a.bib": entry(fields_of(WAKEFIELD))})
    assert (outcome(checked.references[0]), checked.status) == ("verified retraction-unchecked", 3)
    fakes.install(services, WORKS)
    assert outcome(command.check({"a.bib": entry(fields_of(WAKEFIELD))}).references[0]) == "verified retracted!"


class DownIndex:
    def __getattr__(self, name):
        raise UnavailableError(ReasonCode.OUTAGE, "The index is down.")


def test_an_offline_index_that_fails_is_an_outage():
    settings = Settings(offline=True)
    lookup = Lookup(settings, Network(settings), Cache(None), [DownIndex()])
    mentions = [mention_of(claim(fields), "", None) for fields in (fields_of(LSTM), INVENTED)]
    judgements = plan.check(mentions, lookup)
    lookup.cache.close()
    assert [(one.verdict, one.reason) for one in judgements] == [("unchecked", "The index is down.")] * 2
