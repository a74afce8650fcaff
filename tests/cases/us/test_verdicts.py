from string import ascii_lowercase

import pytest

from tests.cases.us import fakes, world
from tests.cases.us.fakes import TOKEN
from tests.loopback import Answer
from tests.samples import FIXTURES, OFFLINE, VARGHESE
from verify_refs import configuration
from verify_refs.cases import KIND
from verify_refs.lookup import Cache, Lookup
from verify_refs.net import Network

HARLOW = "Harlow v. Dunmore Freight, 500 F.3d 100"
ORRIN = "Orrin v. Talbot Mills, 30 F.4th 200 (11th Cir. 2022)"
INVENTED = "Tolliver v. Brandt, 2020 WL 123456 (S.D.N.Y. May 1, 2020)."


@pytest.fixture
def law(services):
    fakes.install(services, world.RECORDS)
    return services


def check(command, text, *options, env=TOKEN):
    return command("check", "-", "--format", "json", "--only", "cases", *options, stdin=text, env=env)


def findings(outcome):
    return [(one["rule"], one["severity"]) for reference in outcome.references for one in reference["findings"]]


def charged(services):
    return [asked for asked in services.asked("courtlistener") if "api-usage" not in asked.path]


def test_verdicts_in_four_requests(command, law):
    command.write(world.files())
    outcome = command("check", ".", "--format", "jsonl", "--only", "cases", env=TOKEN)
    assert world.by_line(outcome) == [row[1:] for row in world.VERDICTS]
    assert len(charged(law)) == 4


@pytest.mark.parametrize("env", [TOKEN, {}])
def test_varghese_is_on_another_cases_page(command, services, env):
    fakes.install(services)
    outcome = check(command, VARGHESE, env=env)
    assert (outcome.status, outcome.verdicts) == (1, ["nonexistent"])
    assert (
        outcome.references[0]["findings"][0]["message"]
        == "925 F.3d 1339 is a page inside J.D. v. Azar (pages 1291-1349)."
    )
    assert outcome.references[0]["evidence"][0]["url"].startswith("https://case.law/")


def test_an_inner_page_answer_alone_is_no_proof(command, services):
    fakes.install(services)
    services.handlers["caselaw"] = fakes.Caselaw([])
    outcome = check(command, VARGHESE)
    assert outcome.verdicts == ["not_found"]
    assert "seems to be a page inside J.D. v. Azar" in outcome.references[0]["findings"][0]["message"]


def test_a_page_of_orders_is_no_proof(command, services):
    fakes.install(services, [world.case("Ames v. Corvin", ["546 U.S. 1000"], "2005-10-03", "scotus", words=30)])
    assert check(command, "Pike v. Ruddle, 546 U.S. 1000 (2005).").verdicts == ["unchecked"]


def test_one_slip_in_the_volume_is_found_without_a_token(command, services):
    other = world.case("Pike v. Ruddle", ["501 F.3d 100"], "2007-09-01", "ca9")
    fakes.install(services, [*world.RECORDS, other])
    outcome = check(command, "Harlow v. Dunmore Freight, 501 F.3d 100 (9th Cir. 2007).", env={})
    assert outcome.references[0]["findings"][0]["message"].endswith("is at 500 F.3d 100, not 501 F.3d 100.")


def test_a_distant_volume_is_tried_only_for_a_distant_year(command, services):
    fakes.install(services, [*world.RECORDS, world.case("Pike v. Ruddle", ["700 F.3d 100"], "2009-09-01", "ca9")])
    text = "Harlow v. Dunmore Freight, 700 F.3d 100 (9th Cir. {})."
    assert check(command, text.format(2007), env={}).verdicts == ["nonexistent"]
    assert check(command, text.format(2006), env={}).verdicts == ["miscited"]


def test_without_a_token_a_miss_is_unchecked(command, law):
    outcome = check(command, INVENTED, env={})
    assert (outcome.status, outcome.references[0]["reason_code"]) == (3, "no-key")
    assert outcome.references[0]["search_url"]
    assert not law.asked("courtlistener")


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (Answer("<html>Hello</html>"), "outage"),
        (Answer({"results": []}), "outage"),
        (Answer({"detail": "Request was throttled."}, 429, {"Retry-After": 7200}), "quota"),
    ],
)
def test_a_failed_search_is_no_miss_and_the_next_run_resumes(command, law, answer, code):
    working = law.handlers["courtlistener"]
    law.handlers["courtlistener"] = lambda asked: answer if "search" in asked.path else working(asked)
    assert check(command, INVENTED).references[0]["reason_code"] == code
    law.handlers["courtlistener"] = working
    law.log.clear()
    assert check(command, INVENTED).verdicts == ["not_found"]
    assert all("search" in asked.path for asked in charged(law))


def test_a_name_that_overflows_the_search_proves_nothing_and_spoils_no_other(command, services):
    smiths = [world.case("United States v. Smith", [], "1990-01-01", "ca9") for _ in range(90)]
    fakes.install(services, smiths)
    outcome = check(command, f"United States v. Smith, 2020 WL 5 (9th Cir. 2020). {INVENTED}")
    assert outcome.verdicts == ["unchecked", "not_found"]


@pytest.mark.parametrize(("hits", "pages", "verdict"), [(80, 4, "not_found"), (81, 1, "unchecked")])
def test_the_count_decides_whether_a_search_is_read_to_its_end(command, services, hits, pages, verdict):
    fakes.install(services, [world.case("Pike v. Smith Tool Co.", [], "1990-01-01", "ga") for _ in range(hits)])
    outcome = check(command, "State v. Smith, 998 N.W.2d 512 (Iowa 2023).")
    assert outcome.verdicts == [verdict]
    assert sum("iowa" in asked.params.get("q", "") for asked in charged(services)) == pages


@pytest.mark.parametrize(("names", "requests"), [(24, 1), (25, 2)])
def test_rare_names_share_a_search(command, law, names, requests):
    cited = (f"Tolliver v. Brandt{letter}, 998 N.W.2d {ord(letter)} (Iowa 2023)." for letter in ascii_lowercase[:names])
    assert check(command, " ".join(cited)).verdicts == ["not_found"] * names
    assert sum("tolliver" in asked.params.get("q", "") for asked in charged(law)) == requests


def test_a_search_fits_the_servers_request_line(command, law):
    cited = (f"People v. Brandt{letter}, 221 A.D.3d {ord(letter)} (3d Dep't 2023)." for letter in ascii_lowercase)
    check(command, " ".join(cited))
    assert 4000 < max(len(asked.target) for asked in charged(law)) < 6000


def test_a_search_that_is_cut_off_leads_to_no_error_unless_the_volume_is_known(command, services):
    smiths = [world.case("United States v. Smith", [], "1990-01-01", "ca9") for _ in range(90)]
    fakes.install(services, [*world.RECORDS, *smiths])
    text = (
        "United States v. Smith, 30 F.4th 200 (11th Cir. 2022). United States v. Smith, 500 F.3d 112 (9th Cir. 2007)."
    )
    outcome = check(command, text)
    assert outcome.verdicts == ["unchecked", "nonexistent"]
    assert findings(outcome) == [("page-in-another-case", "warning"), ("page-in-another-case", "error")]


def test_only_citations_and_names_are_sent_and_a_second_run_sends_nothing(command, law):
    text = f"Our client disagrees. “The burden of proving notice rests on the carrier.” {HARLOW}. {INVENTED}"
    first = check(command, text)
    sent = " ".join(f"{asked.target} {asked.body}" for asked in law.log)
    assert not any(word in sent for word in ("client", "burden", "test-token"))
    assert not any("authorization" in asked.headers for asked in law.asked("caselaw"))
    law.log.clear()
    assert check(command, text).verdicts == first.verdicts == ["verified", "not_found"]
    assert not law.log


@pytest.mark.parametrize("heading", ["UNITED STATES DISTRICT COURT\n", "Dear Judge,\nRe: "])
def test_the_documents_own_case_is_never_sent(command, law, heading):
    own = "Penhallow v. Quixby, No. 1:24-cv-09876"
    text = f"{heading}{own} (S.D.N.Y.)\n\nSee {own}, 2024 WL 555 (S.D.N.Y. May 1, 2024). {INVENTED}"
    assert check(command, text).verdicts == ["unchecked", "not_found"]
    assert check(command, text.replace(f"See {own}, 2024 WL 555", "We filed it")).verdicts == ["skipped", "not_found"]
    sent = " ".join(f"{asked.target} {asked.body}" for asked in law.log).lower()
    assert not any(word in sent for word in ("penhallow", "quixby", "9876"))


def test_a_case_filed_under_its_companions_name_is_not_accused(command, services):
    note = "Together with No. 06-100, Tolliver Insurance Co. et al. v. Brandt, also on certiorari to the same court."
    opinions = [{"text": f"We follow Pike v. Ruddle. {note}"}]
    fakes.install(services, [world.case("Ames v. Corvin", ["551 U.S. 47"], "2007-06-04", "scotus", opinions=opinions)])
    text = "Tolliver Ins. Co. v. Brandt, 551 U.S. 47 (2007). Pike v. Ruddle, 551 U.S. 47 (2007)."
    assert check(command, text).verdicts == ["unchecked", "nonexistent"]


def test_a_search_that_finds_nothing_for_anyone_is_no_miss(command, law):
    law.handlers["courtlistener"].search = lambda _: {"count": 0, "next": None, "results": []}
    assert check(command, INVENTED).references[0]["reason_code"] == "outage"


def test_a_result_that_the_server_matched_by_another_spelling_is_compared(command, law):
    result = {"caseName": "Toliver v. Brandt", "dateFiled": "2020-05-01", "court_id": "nysd", "cluster_id": 77}
    law.handlers["courtlistener"].search = lambda _: {"count": 1, "next": None, "results": [result]}
    assert "exists, but no free source confirms" in check(command, INVENTED).references[0]["reason"]


def test_a_slip_that_could_not_be_looked_for_is_no_invention(command, services):
    fakes.install(services, [*world.RECORDS, world.case("Pike v. Ruddle", ["501 F.3d 100"], "2007-09-01", "ca9")])
    working = services.handlers["caselaw"]
    services.handlers["caselaw"] = lambda asked: Answer("<html>") if "/f3d/500/" in asked.path else working(asked)
    outcome = check(command, "Harlow v. Dunmore Freight, 501 F.3d 100 (9th Cir. 2007).", env={})
    assert (outcome.status, outcome.references[0]["reason_code"]) == (3, "outage")


def test_a_quotation_is_not_refuted_by_a_dissent_alone(command, law):
    texts = [{"type": "020lead", "plain_text": ""}, {"type": "040dissent", "plain_text": world.DISSENT}]
    law.handlers["courtlistener"].opinions = lambda _: {"next": None, "results": texts}
    outcome = check(command, f"“The burden of proving notice rests on the carrier.” {ORRIN}.")
    assert findings(outcome) == [("quote-unchecked", "note")]


def test_quotations(command, law):
    rows = {
        "“[a] limit . . . does not bind a traveler who had no fair chance to read it.” {}, 101.": [],
        "“A limit on liability does bind a traveler who had no fair chance to read it.” {}.": [
            ("quote-altered", "error")
        ],
        "“The burden of showing notice rests on the carrier.” {}.": [("quote-altered", "warning")],
        "“Carriers are insurers of all that they carry.” {}.": [("quote-not-found", "error")],
        "Plaintiff testified “I was never handed any ticket at all.” See {}.": [("quote-unchecked", "note")],
        "“The burden of proving notice rests on the carrier.” {}, 100.": [("quote-on-other-page", "warning")],
        "“A ticket is a contract, and those who buy one” {}.": [("quote-not-majority", "warning")],
        "“A ticket is a contract, and those who buy one” {} (dissenting opinion).": [],
    }
    outcome = check(command, "\n\n".join(row.format(HARLOW) for row in rows))
    found = [(one["location"]["line"] // 2, one["rule"], one["severity"]) for one in outcome.references[0]["findings"]]
    assert found == [(number, *finding) for number, expected in enumerate(rows.values()) for finding in expected]


def test_a_quotation_is_traced_to_the_case_cited_beside_its_own(command, services):
    other = world.case("Pike v. Ruddle", ["501 F.3d 9"], "2007-09-01", "ca9", opinions=[{"text": world.FIRST_PAGE}])
    fakes.install(services, [*world.RECORDS, other])
    text = f"“The burden of proving notice rests on the carrier.” Pike v. Ruddle, 501 F.3d 9 (2007); see also {HARLOW}."
    assert findings(check(command, text)) == [("quote-in-other-case", "warning")]


def test_a_far_pin_is_looked_for_in_the_volume(command, services):
    pages = {"Pike v. Ruddle": 9, "Ames v. Corvin": 60}
    fakes.install(services, [world.case(name, [f"501 F.3d {page}"], "2007", "ca9") for name, page in pages.items()])
    (finding,) = check(command, "Pike v. Ruddle, 501 F.3d 9, 200 (2007).", env={}).references[0]["findings"]
    assert finding["message"].startswith("Page 200 is past the start of a later case, Ames v. Corvin")


def test_text_from_courtlistener_is_for_quotations_only_and_within_the_budget(command, law):
    quoted = f"“Carriers are insurers of all that they carry.” {ORRIN}."
    check(command, ORRIN.replace("200", "200, 201"))
    spent = check(command, quoted, "--text-budget", 0)
    assert (spent.status, findings(spent)) == (3, [("quote-unchecked", "note")])
    assert not any("opinions" in asked.path for asked in law.log)
    assert findings(check(command, quoted)) == [("quote-not-found", "error")]


def test_the_sample_brief(command):
    outcome = command("check", FIXTURES / "brief.md", "--format", "json", *OFFLINE)
    expected = {"verified": 7, "miscited": 1, "nonexistent": 1, "not_found": 1, "unchecked": 0, "skipped": 0}
    assert outcome.report["summary"] == expected


def test_the_sample_index_accuses_nothing_that_it_lacks(command):
    text = (
        "“Threadbare recitals of the elements of a cause of action” Ashcroft v. Iqbal, 556 U.S. 662, 678 (2009). "
        "Pearson v. Callahan, 555 U.S. 223 (2009). Puckett v. United States, 556 U.S. 129 (2009)."
    )
    outcome = check(command, text, *OFFLINE)
    assert (outcome.status, outcome.verdicts) == (3, ["verified", "unchecked", "unchecked"])


@pytest.mark.parametrize(
    ("env", "said"),
    [(TOKEN, "118 of 125 requests left today"), ({"COURTLISTENER_API_TOKEN": "x"}, "rejected"), ({}, "no token")],
)
def test_doctor(isolated, law, monkeypatch, env, said):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    loaded = configuration.load()
    *_, caselaw, courtlistener = KIND.health(Lookup(loaded, Network(loaded), Cache(None)))
    assert caselaw.ok
    assert said in courtlistener.status
    assert not charged(law)
