"""Services that refuse a form of request, answer only a part of it, or hold look-alikes."""

import pytest
from msgspec.structs import replace

from tests.loopback import Answer
from tests.papers import fakes
from tests.papers.judging import claim
from tests.papers.library import (
    ADAM,
    ADAM_PREPRINT,
    GELU,
    GELU_AT_FIRST,
    INVENTED,
    LSTM,
    RESNET,
    WORKS,
    entry,
    fields_of,
    outcome,
)
from tests.papers.test_verdicts import OTHER_PEOPLE, outcomes
from verify_refs.papers.sources import crossref, openalex, queries
from verify_refs.papers.terms import terms_of
from verify_refs.papers.work import Notice

NOTHING = Answer({"meta": {"count": 0}, "results": []})
OBSCURE = replace(
    LSTM, source="openalex", title="Learning to forget with recurrent gates", doi="", venues=("Kybernetes",)
)


def spoil(services, name, when, answer):
    working = services.handlers[name]
    services.handlers[name] = lambda asked: answer if when(asked) else working(asked)


def has_alternatives(asked):
    return "|" in asked.params["filter"]


def test_alternatives_that_silently_find_nothing_accuse_nothing(command, services):
    fakes.install(services, [OBSCURE])
    spoil(services, "openalex", has_alternatives, NOTHING)
    assert outcomes(command, fields_of(OBSCURE), INVENTED) == ["verified", "not_found paper-not-found!"]


def test_alternatives_that_are_refused_accuse_nothing(command, services):
    fakes.install(services, [OBSCURE])
    spoil(services, "openalex", has_alternatives, Answer({"error": "Invalid query"}, 400))
    with_a_slip = fields_of(OBSCURE, title="Learning to forget with recurring gates")
    assert [each.split()[0] for each in outcomes(command, fields_of(OBSCURE), with_a_slip)] == ["verified", "unchecked"]


def test_a_record_without_authors_is_not_lost_to_the_search_by_surname(command, services):
    fakes.install(services, [replace(OBSCURE, title="Recurrent gates", authors=())])
    assert outcomes(command, fields_of(OBSCURE, title="Recurrent gates")) == ["verified"]


def test_a_record_without_authors_does_not_pass_other_authors(command, services):
    fakes.install(services, [replace(RESNET, source="openalex", authors=()), RESNET])
    assert outcomes(command, fields_of(RESNET, doi=None, author=OTHER_PEOPLE)) == ["miscited wrong-authors!"]


def test_a_namesake_accuses_nothing_when_the_results_are_cut_off(command, services):
    fakes.install(services, [replace(OBSCURE, source="crossref", doi="10.1108/1", authors=RESNET.authors)])
    services.handlers["openalex"] = lambda _: Answer(
        {"meta": {"count": 5000}, "results": [fakes.openalex_item(RESNET)] * 100}
    )
    assert outcomes(command, fields_of(OBSCURE)) == ["unchecked by-hand"]


@pytest.mark.parametrize("form", ["{}: Reply", "{} (Erratum)"])
def test_the_doi_of_a_reply_or_erratum_is_not_the_papers(command, services, form):
    about = replace(RESNET, title=form.format(RESNET.title), doi="10.1109/about")
    fakes.install(services, [about, RESNET])
    found = outcomes(command, fields_of(RESNET, doi=about.doi), fields_of(about))
    assert found == ["miscited identifier-of-another-work!", "verified"]


def test_dblp_is_not_believed_when_it_holds_rows_back(command, services):
    library = fakes.install(services, [ADAM_PREPRINT])
    services.handlers["dblp"] = lambda asked: Answer(library.dblp(asked).body | {"meta": {"result-size-total": 900}})
    assert outcomes(command, fields_of(ADAM)) == ["verified venue-unconfirmed"]


def test_other_punctuation_in_a_title_does_not_make_its_venue_wrong(command, services):
    fakes.install(services, WORKS)
    assert outcomes(command, fields_of(ADAM, title=ADAM.title.replace(":", " -")))[0].startswith("verified")


def test_a_feed_that_lacks_its_entries_refutes_no_identifier(command, services):
    fakes.install(services, [])
    feed = '<feed xmlns="http://www.w3.org/2005/Atom"><totalResults>1</totalResults></feed>'
    services.handlers["arxiv"] = lambda _: Answer(feed)
    assert outcomes(command, {"type": "misc", "eprint": GELU.arxiv}) == ["unchecked outage"]


def test_an_unknown_archive_does_not_spoil_the_batch(command, services):
    fakes.install(services, [GELU])
    empty = Answer('<feed xmlns="http://www.w3.org/2005/Atom"/>')
    spoil(services, "arxiv", lambda asked: "hep-xx" in asked.params.get("id_list", ""), empty)
    found = outcomes(command, *({"type": "misc", "eprint": name} for name in (GELU.arxiv, "hep-xx/9901001")))
    assert found == ["verified", "nonexistent unregistered-identifier!"]


@pytest.mark.parametrize("result", [{"uids": []}, {"uids": ["7"], "7": {"error": "Backend failed"}}])
def test_pubmed_refutes_only_a_number_that_it_calls_unknown(command, services, result):
    fakes.install(services, [])
    services.handlers["pubmed"] = lambda _: Answer({"result": result})
    assert outcomes(command, {"type": "misc", "pmid": "7"}) == ["unchecked outage"]


def test_notices_that_disagree_are_reported_as_that(command, services):
    updates = [{"type": kind, "record-id": 7} for kind in ("retraction", "correction")]
    items = [fakes.crossref_item(LSTM) | {"updated-by": updates}]
    services.handlers["crossref"] = lambda _: Answer({"message": {"items": items}})
    (reference,) = command.check({"a.bib": entry(fields_of(LSTM))}).references
    assert outcome(reference) == "verified expression-of-concern"
    assert "disagree" in reference["findings"][0]["message"]


def test_a_preprint_found_by_its_title_is_asked_about_at_arxiv(command, services):
    fakes.install(services, [ADAM_PREPRINT, replace(ADAM_PREPRINT, source="arxiv", notices=(Notice("withdrawal"),))])
    assert outcomes(command, fields_of(ADAM_PREPRINT)) == ["verified withdrawn"]


def test_a_withdrawal_that_cannot_be_asked_about_is_noted(command, services):
    fakes.install(services, [ADAM_PREPRINT])
    del services.handlers["arxiv"]
    checked = command.check({"a.bib": entry(fields_of(ADAM_PREPRINT, eprint=ADAM_PREPRINT.arxiv))})
    assert (outcome(checked.references[0]), checked.status) == ("verified retraction-unchecked", 0)


def test_an_earlier_title_is_not_accused_while_arxiv_throttles(command, services):
    fakes.install(services, [replace(GELU, source="datacite")])
    services.handlers["arxiv"] = lambda _: Answer("", 406, {"Retry-After": "3600"})
    first, invented = outcomes(command, fields_of(GELU_AT_FIRST, eprint=GELU.arxiv), INVENTED | {"eprint": GELU.arxiv})
    assert first.startswith("unchecked quota")
    assert "identifier-of-another-work!" in invented


@pytest.mark.parametrize("ending", ["Routledge. Project Zebrafinch.", "Marine Ecology Zebrafinch deal"])
def test_only_the_fields_go_to_crossref(ending):
    string = f"Okafor, N. (2019). Tidal mixing in shallow estuaries. {ending}"
    paper = replace(claim(string), string=string)  # as if the note had not been cut off
    for parsed in (paper, replace(paper, doubtful=True)):
        terms = terms_of(replace(parsed, is_published=True))
        assert crossref.title_query(terms) == "tidal mixing in shallow estuaries okafor 2019"


def test_words_are_parted_as_the_indexes_part_them():
    title = "Halocline 2.5: phase_lock in 10,000 U.S. lakes, fast"
    assert queries.indexed_phrase(title) == "halocline 2.5 phase_lock in 10,000 u.s lakes fast"
    assert openalex.words_query(title) == "halocline lakes fast"


@pytest.mark.parametrize("leads_to_publisher", [True, False])
def test_a_doi_is_followed_to_an_agency_but_not_to_its_publisher(command, services, leads_to_publisher):
    fakes.install(services, [replace(LSTM, source="doi")])
    working = services.handlers["doi"]

    def doi_org(asked):
        here = f"http://{asked.headers.get('Host') or asked.headers['host']}"
        if asked.path.startswith("/api/handles/"):
            page = here if leads_to_publisher else "http://127.0.0.1:9"
            return Answer({"responseCode": 1, "values": [{"data": {"value": f"{page}/article"}}]})
        if asked.path == "/onward":
            return Answer(fakes.crossref_item(LSTM) | {"title": LSTM.title})
        return Answer("", 302, {"Location": f"{here}/onward"}) if LSTM.doi in asked.path else working(asked)

    services.handlers["doi"] = doi_org
    assert outcomes(command, fields_of(LSTM)) == ["unchecked by-hand" if leads_to_publisher else "verified"]
    assert any(asked.path == "/onward" for asked in services.log) is not leads_to_publisher
