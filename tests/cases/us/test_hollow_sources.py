"""Sources that answer, but with nothing: they accuse no case, and leave nothing in the cache."""

import pytest

from tests.cases.us import fakes, world
from tests.cases.us.fakes import TOKEN
from tests.cases.us.test_verdicts import HARLOW, INVENTED, ORRIN, charged, check
from tests.loopback import Answer
from verify_refs.cases.claim import Authority, CaseClaim, parse_cite
from verify_refs.cases.us import plan
from verify_refs.core.model import ReasonCode
from verify_refs.core.settings import Settings
from verify_refs.lookup import Cache, Lookup
from verify_refs.net import Network, UnavailableError

MISSING = Answer("<html>Not found</html>", 404)
BRIEF = f"{HARLOW} (9th Cir. 2007). {ORRIN}. {INVENTED}"
TRUTH = ["verified", "verified", "not_found"]
PIKE = world.case("Pike v. Ruddle", ["501 F.3d 100"], "2007-09-01", "ca9")


def without(services, service, part):
    working = services.handlers[service]
    services.handlers[service] = lambda asked: MISSING if part in asked.path else working(asked)


def test_mirrors_that_have_no_file_at_all(command, services):
    services.handlers["caselaw"] = services.handlers["courtlistener"] = lambda _: MISSING
    outcome = check(command, BRIEF)
    assert (outcome.status, outcome.verdicts) == (3, ["unchecked"] * 3)
    fakes.install(services, world.RECORDS)
    assert check(command, BRIEF).verdicts == TRUTH


@pytest.mark.parametrize(
    "hollow",
    [
        {"citation_lookup": lambda _: []},
        {"records": {}, "search": lambda _: {"count": 0, "next": None, "results": []}},
    ],
    ids=["no entries", "no cases"],
)
def test_a_hollow_courtlistener(command, services, hollow):
    fakes.install(services, world.RECORDS)
    vars(services.handlers["courtlistener"]).update(hollow)
    outcome = check(command, f"Ames v. Wexford, 31 F.4th 77 (9th Cir. 2022). {INVENTED}")
    assert [reference["reason_code"] for reference in outcome.references] == ["outage"] * 2
    fakes.install(services, [world.case("Ames v. Wexford", ["31 F.4th 77"], "2022-04-01", "ca9")])
    assert check(command, f"Ames v. Wexford, 31 F.4th 77 (9th Cir. 2022). {INVENTED}").verdicts == TRUTH[1:]


def test_a_search_page_that_falls_short_of_its_count(command, services):
    fakes.install(services, world.RECORDS)
    stranger = {"caseName": "Pike v. Ruddle", "cluster_id": 77}
    services.handlers["courtlistener"].search = lambda _: {"count": 2, "next": None, "results": [stranger]}
    assert check(command, INVENTED).references[0]["reason_code"] == "outage"


def test_a_citation_that_courtlistener_cannot_read_is_no_outage_and_is_asked_once(command, services):
    fakes.install(services, world.RECORDS)
    working = services.handlers["courtlistener"].citation_lookup
    services.handlers["courtlistener"].citation_lookup = lambda params: working(params)[1:]
    assert check(command, INVENTED).references[0]["reason_code"] == "coverage"
    services.log.clear()
    assert check(command, INVENTED).references[0]["reason_code"] == "coverage"
    assert not charged(services)


@pytest.mark.parametrize("lost", ["VolumesMetadata", "/cases/"])
def test_hollow_404s_make_no_invention_of_a_typo(command, services, lost):
    typo = "Harlow v. Dunmore Freight, 501 F.3d 100 (9th Cir. 2007)."
    fakes.install(services, [*world.RECORDS, PIKE])
    without(services, "caselaw", lost)
    outcome = check(command, typo, env={})
    assert (outcome.status, outcome.references[0]["reason_code"]) == (3, "outage")
    fakes.install(services, [*world.RECORDS, PIKE])
    assert check(command, typo, env={}).references[0]["findings"][0]["rule"] == "wrong-citation"


def test_a_hollow_404_for_a_text_accuses_no_quotation_and_no_consolidated_case(command, services):
    joined = PIKE | {"opinions": [{"text": "Together with No. 06-100, Tolliver v. Brandt, also on appeal."}]}
    text = f"“The burden of proving notice rests on the carrier.” {HARLOW}. Tolliver v. Brandt, 501 F.3d 100 (2007)."
    fakes.install(services, [*world.RECORDS, joined])
    without(services, "caselaw", "/html/")
    outcome = check(command, text, env={})
    assert (outcome.status, outcome.references[1]["reason_code"]) == (3, "outage")
    assert [one["rule"] for one in outcome.references[0]["findings"]] == ["quote-unchecked"]
    fakes.install(services, [*world.RECORDS, joined])
    quoted, consolidated = check(command, text, env={}).references
    assert (quoted["findings"], consolidated["reason_code"]) == ([], "by-hand")


def test_an_invention_alone_is_not_asked_about_twice(command, services):
    fakes.install(services, world.RECORDS)
    inside = "Tolliver v. Brandt, 500 F.3d 105 (9th Cir. 2007)."
    assert check(command, inside).verdicts == ["nonexistent"]
    services.log.clear()
    assert check(command, inside).verdicts == ["nonexistent"]
    assert not services.log


def test_no_verdict_depends_on_the_cache(command, services):
    fakes.install(services, world.RECORDS)
    command.write({"briefs/" + name: text for name, text in world.files().items()} | {"not-a-folder": ""})
    cache = command.home / "own-cache"

    def verdicts(folder):
        env = TOKEN | {"VERIFY_REFS_CACHE_DIR": str(folder)}
        return world.by_line(command("check", "briefs", "--format", "jsonl", "--only", "cases", env=env))

    expected = [row[1:] for row in world.VERDICTS]
    assert verdicts(cache) == expected
    services.log.clear()
    assert (verdicts(cache), services.log) == (expected, [])
    for path in filter(lambda path: path.is_file(), cache.rglob("*")):
        path.write_bytes(b"damaged " * 1000)
    assert verdicts(cache) == expected
    assert verdicts(command.folder / "not-a-folder" / "cache") == expected


class FailingIndex:
    def __getattr__(self, name):
        raise UnavailableError(ReasonCode.OUTAGE, "The index is away.")


def test_an_offline_index_that_fails_leaves_a_case_unchecked():
    settings = Settings(offline=True)
    lookup = Lookup(settings, Network(settings), Cache(None), [FailingIndex()])
    (judgement,) = plan.check([CaseClaim(Authority("Pike v. Ruddle", (parse_cite("501 F.3d 9"),)))], lookup)
    assert (judgement.verdict, judgement.reason) == ("unchecked", "The index is away.")
