"""The real command, against services that hold a few real records."""

import pytest
from msgspec.structs import replace

from tests.loopback import ROOT, Answer
from tests.papers import fakes
from tests.papers.library import (
    ADAM,
    ADAM_PREPRINT,
    DEEP_LEARNING,
    GELU,
    GELU_AT_FIRST,
    GENBANK,
    INVENTED,
    KUHN,
    LSTM,
    RESNET,
    SHANNON,
    WAKEFIELD,
    WORKS,
    entry,
    fields_of,
    outcome,
)
from verify_refs.papers.work import Notice

OTHER_PEOPLE = "Hochreiter, Sepp and Schmidhuber, Jürgen"
NO_SUCH_DOI = "10.0000/none"
CASES = [
    (fields_of(RESNET), "verified"),
    (fields_of(RESNET, doi=None, booktitle="CVPR", year="2015", author="He, K. and others"), "verified wrong-year"),
    (fields_of(ADAM, booktitle="International Conference on Learning Representations"), "verified"),
    (fields_of(ADAM_PREPRINT, journal="arXiv preprint arXiv:1412.6980"), "verified"),
    (fields_of(ADAM_PREPRINT, doi="10.48550/arXiv.1412.6980"), "verified"),
    (fields_of(GELU_AT_FIRST, eprint=GELU.arxiv), "verified"),
    (fields_of(GENBANK, pmid=GENBANK.pmid), "verified"),
    (fields_of(GENBANK, title=None), "verified"),
    (fields_of(SHANNON, title=None, doi=None, journal="Bell Syst. Tech. J."), "verified"),
    (fields_of(SHANNON, title=None, doi=None, volume=None), "verified"),
    (fields_of(SHANNON, title=None, doi=None, pages="623"), "unchecked by-hand"),
    (fields_of(GENBANK, pages=None), "verified"),
    (fields_of(KUHN, type="book", year="1996"), "verified"),
    ({"type": "misc", "doi": LSTM.doi}, "verified"),
    (fields_of(LSTM, year="1998"), "verified wrong-year"),
    (fields_of(GELU, eprint=GELU.arxiv, journal="Neural Computation"), "verified venue-unconfirmed"),
    (fields_of(WAKEFIELD), "verified retracted!"),
    (fields_of(WAKEFIELD, doi=None), "verified retracted!"),
    (fields_of(WAKEFIELD, title=WAKEFIELD.title), "verified retracted"),
    (fields_of(RESNET, year="2019"), "miscited wrong-year"),
    (fields_of(RESNET, doi=None, booktitle="ICML"), "miscited wrong-venue"),
    (fields_of(ADAM, booktitle="NeurIPS"), "miscited wrong-venue"),
    (fields_of(GELU, eprint=GELU.arxiv, booktitle="ICML"), "miscited wrong-venue"),
    (fields_of(RESNET, doi=None, title="Deep residual learning for image classification"), "miscited wrong-title"),
    (fields_of(RESNET, title=INVENTED["title"]), "miscited wrong-title!"),
    (fields_of(RESNET, author="He, Kaiming and Sun, Jian"), "miscited wrong-authors"),
    (fields_of(RESNET, author="He, Di and Zhang, Ning and Ren, Xiang and Sun, Chen"), "miscited wrong-authors!"),
    (fields_of(RESNET, doi=None, author=OTHER_PEOPLE), "miscited wrong-authors!"),
    (fields_of(LSTM, volume="12", pages="2451--2471"), "miscited wrong-volume-or-page wrong-volume-or-page"),
    (fields_of(RESNET, doi=LSTM.doi), "miscited identifier-of-another-work!"),
    (fields_of(RESNET, doi=NO_SUCH_DOI), "miscited unregistered-identifier!"),
    (fields_of(ADAM_PREPRINT, eprint=GELU.arxiv), "miscited identifier-of-another-work!"),
    (INVENTED, "not_found paper-not-found!"),
    (INVENTED | {"author": OTHER_PEOPLE}, "not_found paper-not-found!"),
    (INVENTED | {"doi": NO_SUCH_DOI}, "nonexistent unregistered-identifier! paper-not-found!"),
    (INVENTED | {"doi": LSTM.doi}, "nonexistent identifier-of-another-work! paper-not-found!"),
    (INVENTED | {"eprint": "2413.00001"}, "nonexistent unregistered-identifier! paper-not-found!"),
    (INVENTED | {"pmid": "99999999"}, "nonexistent unregistered-identifier! paper-not-found!"),
    ({"type": "misc", "doi": NO_SUCH_DOI}, "nonexistent unregistered-identifier!"),
    (INVENTED | {"journal": "Harper's Magazine"}, "unchecked by-hand"),
    (INVENTED | {"journal": "IEEE Communications Magazine"}, "not_found paper-not-found!"),
    (INVENTED | {"journal": "Scientometrics, in press", "year": ""}, "unchecked by-hand"),
    (INVENTED | {"journal": "Scientometrics, in press"}, "not_found paper-not-found!"),
    (INVENTED | {"title": "Review of The Sleepwalkers, by C. Clark"}, "unchecked by-hand"),
    (fields_of(SHANNON, title="Review of Cybernetics, by N. Wiener"), "verified"),
    (INVENTED | {"year": "1950"}, "unchecked by-hand"),
    (INVENTED | {"journal": "Harvard Law Review"}, "unchecked by-hand"),
    (INVENTED | {"title": "Die Dichte der Fußnoten und der Rückzug der Gletscher"}, "unchecked by-hand"),
    (INVENTED | {"type": "misc", "journal": ""}, "unchecked by-hand"),
    (INVENTED | {"type": "phdthesis"}, "unchecked by-hand"),
    (INVENTED | {"type": "book", "doi": NO_SUCH_DOI}, "unchecked by-hand unregistered-identifier!"),
    # The book shares its title, its year nearly, and one author with an article.
    (
        {"type": "book", "title": DEEP_LEARNING.title, "year": "2016"}
        | {"author": "Goodfellow, Ian and Bengio, Yoshua and Courville, Aaron"},
        "unchecked by-hand",
    ),
    (INVENTED | {"type": "online", "url": "https://example.org/post"}, "unchecked by-hand"),
    (INVENTED | {"type": "online", "url": "https://example.org/post", "year": ""}, "skipped"),
    (INVENTED | {"type": "software"}, "skipped"),
]


def outcomes(command, *entries, options=()):
    files = {f"{number:03}.bib": entry(fields) for number, fields in enumerate(entries)}
    references = command.check(files, *options).references
    by_path = {location["path"][-7:]: reference for reference in references for location in reference["locations"]}
    return [outcome(by_path[name]) for name in files]


def test_verdicts_and_a_warm_run_that_sends_nothing(command, services):
    fakes.install(services, WORKS)
    entries = [fields for fields, _ in CASES]
    assert list(zip(entries, outcomes(command, *entries), strict=True)) == CASES
    services.log.clear()
    assert outcomes(command, *entries) == [expected for _, expected in CASES]
    assert not services.log


def test_the_sample_is_judged_alike_from_its_index_and_from_services(command, services):
    fakes.install(services)
    bibliography = ROOT / "fixtures/references.bib"
    live = command("check", bibliography, "--format", "json")
    services.log.clear()
    index = ROOT / "fixtures/sample-index.jsonl"
    offline = command("check", bibliography, "--format", "json", "--offline", "--no-cache", "--index", index)
    assert not services.log
    assert offline.verdicts == ["verified"] * 4 + ["miscited"] * 2 + ["verified", "not_found", "nonexistent"]
    assert live.verdicts == offline.verdicts


def test_a_fault_is_shown_beside_the_record(command, services):
    fakes.install(services, WORKS)
    (reference,) = command.check({"a.bib": entry(fields_of(LSTM, year="2007"))}).references
    (finding,), (evidence,) = reference["findings"], reference["evidence"]
    assert finding["message"] == "The work dates from 1997, not 2007."
    assert finding["comparisons"] == [{"label": "year", "cited": "2007", "found": "1997"}]
    assert (evidence["source"], evidence["url"]) == ("crossref", f"https://doi.org/{LSTM.doi}")


def test_identifiers_and_titles_go_in_batches(command, services):
    works = [replace(LSTM, title=f"Long short-term memory number {n}", doi=f"10.1162/{n}") for n in range(60)]
    fakes.install(services, works)
    entries = [fields_of(work) for work in works[:45]] + [fields_of(work, doi=None) for work in works[45:]]
    assert set(outcomes(command, *entries)) == {"verified"}
    assert sorted(asked.service for asked in services.log) == ["crossref", "crossref", "openalex"]


@pytest.mark.parametrize(
    "fault", [Answer("down", 503), Answer("<html>Are you a robot?</html>"), Answer({"message": "maintenance"})]
)
def test_a_failure_is_no_miss_and_is_not_kept(command, services, fault):
    fakes.install(services, WORKS)
    working = dict(services.handlers)
    services.handlers.update(dict.fromkeys(working, lambda _: fault))
    entries = fields_of(RESNET), INVENTED | {"doi": NO_SUCH_DOI}
    assert outcomes(command, *entries) == ["unchecked outage"] * 2
    services.handlers.update(working)
    assert [each.split()[0] for each in outcomes(command, *entries)] == ["verified", "nonexistent"]


def test_with_openalex_spent_only_a_field_with_its_own_index_is_decided(command, services):
    fakes.install(services, WORKS)
    services.handlers["openalex"] = lambda _: Answer({"reason": "daily_budget"}, 429)
    in_computing, in_medicine = INVENTED | {"booktitle": "ICML"}, INVENTED | {"journal": "Clinical Cancer Research"}
    assert outcomes(command, fields_of(RESNET, doi=None), in_computing, in_medicine, INVENTED) == [
        "verified",
        "not_found paper-not-found!",
        "not_found paper-not-found!",
        "unchecked quota",
    ]


@pytest.mark.parametrize(("down", "work"), [("dblp", ADAM), ("europepmc", GENBANK)])
def test_a_work_is_not_missing_while_its_fields_index_is_down(command, services, down, work):
    fakes.install(services, [work])
    del services.handlers[down]
    assert outcomes(command, fields_of(work), INVENTED) == ["unchecked outage", "not_found paper-not-found!"]


@pytest.mark.parametrize("meta", [{"count": 5000}, {"count": 0, "timed_out": True}])
def test_a_list_that_is_cut_off_proves_nothing(command, services, meta):
    fakes.install(services, WORKS)
    services.handlers["openalex"] = lambda _: Answer({"meta": meta, "results": []})
    assert outcomes(command, INVENTED)[0].startswith("unchecked")


def test_dblp_is_not_believed_when_it_misses_a_known_title(command, services):
    fakes.install(services, WORKS)
    services.handlers["dblp"] = lambda _: Answer({"results": {"bindings": []}})
    assert outcomes(command, fields_of(ADAM)) == ["verified venue-unconfirmed"]
    assert command("check", ".").status == 3


@pytest.mark.parametrize("spoilt", ["crossref", "openalex"])
def test_one_bad_record_accuses_nothing(command, services, spoilt):
    sound = "openalex" if spoilt == "crossref" else "crossref"
    fakes.install(services, [replace(RESNET, source=spoilt, title=LSTM.title), replace(RESNET, source=sound)])
    assert outcomes(command, fields_of(RESNET), fields_of(RESNET, doi=None)) == ["verified"] * 2


def test_openalex_alone_is_no_ground_for_a_mismatch(command, services):
    fakes.install(services, [replace(LSTM, source="openalex", doi="", years=(2025,))])
    assert outcomes(command, fields_of(LSTM, doi=None)) == ["unchecked by-hand"]


def test_every_namesake_is_weighed(command, services):
    fakes.install(services, [replace(RESNET, authors=LSTM.authors, doi="10.1109/other"), RESNET])
    assert outcomes(command, fields_of(RESNET, doi=None)) == ["verified"]


def test_the_doi_of_a_sibling_by_the_same_authors_is_another_works(command, services):
    sequel = replace(RESNET, title="Identity Mappings in Deep Residual Networks", doi="10.1007/978-3-319-46493-0_38")
    part_two = replace(RESNET, title=f"{RESNET.title} II", doi="10.1109/ii")
    fakes.install(services, [RESNET, sequel, part_two])
    entries = (fields_of(RESNET, doi=other.doi) for other in (sequel, part_two))
    assert outcomes(command, *entries) == ["miscited identifier-of-another-work!"] * 2


def test_dois_of_other_agencies_and_with_commas(command, services):
    elsewhere, comma = replace(LSTM, source="doi", doi="10.3254/1"), replace(SHANNON, doi="10.1002/a,b")
    silent = replace(DEEP_LEARNING, source="an agency with no records")
    fakes.install(services, [elsewhere, comma, silent])
    assert outcomes(command, *map(fields_of, [elsewhere, comma, silent])) == [
        "verified",
        "verified",
        "unchecked by-hand",
    ]


def test_a_blank_record_verifies_nothing(command, services):
    fakes.install(services, [replace(LSTM, title="", authors=())])
    assert outcomes(command, INVENTED | {"doi": LSTM.doi}) == ["unchecked by-hand"]


def test_a_doi_that_a_line_break_may_have_spoilt_is_only_noted(command, services):
    fakes.install(services, WORKS)
    string = "Hochreiter S, Schmidhuber J. Long short-term memory. Neural Comput. 1997;9:1735-80. doi:10.1162/neco.\n"
    (reference,) = command.check({"paper.txt": f"References\n\n1. {string}1997.9.8.7351\n"}).references
    assert outcome(reference) == "verified unregistered-identifier"


def test_notices(command, services):
    retraction, reinstatement = Notice("retraction", "2001-01-01"), Notice("reinstatement", "2002-01-01")
    works = [
        replace(LSTM, doi="10.1162/reinstated", notices=(retraction, reinstatement)),
        replace(LSTM, doi="10.1162/again", notices=(retraction, reinstatement, Notice("retraction", "2003-01-01"))),
        replace(LSTM, doi="10.1162/concern", notices=(Notice("concern", "2001-01-01"),)),
        replace(LSTM, doi="10.1162/corrected", notices=(Notice("correction", "2001-01-01"),)),
    ]
    fakes.install(services, [*works, replace(GELU, notices=(Notice("withdrawal"),))])
    assert outcomes(command, *map(fields_of, works), fields_of(GELU, eprint=GELU.arxiv)) == [
        "verified",
        "verified retracted!",
        "verified expression-of-concern",
        "verified",
        "verified withdrawn",
    ]


def test_a_work_is_not_passed_while_its_retraction_may_be_hidden(command, services):
    fakes.install(services, [replace(LSTM, source="doi")])
    del services.handlers["crossref"]
    checked = command.check({"a.bib": entry(fields_of(LSTM))})
    assert (outcome(checked.references[0]), checked.status) == ("verified retraction-unchecked", 3)


def test_strings(command, services):
    fakes.install(services, WORKS)
    strings = [
        "He, K., Zhang, X., Ren, S. & Sun, J. Deep residual learning for image recognition. Proc. CVPR 770–778 (2016).",
        "Y. LeCun, Y. Bengio, and G. Hinton, Nature 521, 436 (2015).",
        "Hochreiter S, Schmidhuber J. Long short-term memory. Neural Comput. 1997;9:1735-80. "
        "doi:10.1162/neco.1997.9. 8.1735",
    ]
    listed = "".join(f"{number}. {string}\n" for number, string in enumerate(strings, 1))
    assert command.check({"paper.md": f"## References\n\n{listed}"}).verdicts == ["verified"] * 3


def test_a_title_is_sent_as_words_and_the_key_only_to_its_service(command, services):
    fakes.install(services, WORKS)
    title = 'Why "footnotes", OR glaciers | type:book AND (retreat*)? ' + "long " * 500
    command.check({"a.bib": entry(INVENTED | {"title": title})}, env={"OPENALEX_API_KEY": "secret"})
    phrases, *_ = (asked.params["filter"] for asked in services.asked("openalex"))
    assert phrases.startswith('title.search:"why footnotes or glaciers type book and retreat long')
    assert all(len(asked.target) < 2000 and "secret" not in asked.target for asked in services.log)
    assert {asked.service for asked in services.log if "authorization" in asked.headers} == {"openalex"}


def test_doctor_tries_each_service(command, services):
    fakes.install(services, WORKS)
    del services.handlers["arxiv"]
    said = " ".join(command("doctor", "--only", "papers").stdout.split())
    assert "99 searches left today" in said
    assert "arXiv answered with HTTP 503" in said
    assert len({asked.service for asked in services.log}) == 9
