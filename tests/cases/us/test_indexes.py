import bz2
import csv
import io
import json
import zipfile

import pytest

from tests.cases.us import fakes, world
from tests.cases.us.fakes import TOKEN
from verify_refs.cases.claim import Authority, CaseClaim, Cite
from verify_refs.cases.us import plan
from verify_refs.cases.us.sources import courtlistener_dump
from verify_refs.core.progress import Progress
from verify_refs.core.settings import Settings
from verify_refs.index.dump import BATCH, DumpError, DumpFiles
from verify_refs.pipeline.judging import open_sources

QUOTED = "“A limit on liability does bind a traveler.” Harlow v. Dunmore Freight, 500 F.3d 100, 101 (9th Cir. 2007)."
INSIDE = "Tolliver v. Brandt, 500 F.3d 105 (9th Cir. 2007)."


def table(header, rows):
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL, escapechar="\\", doublequote=False, lineterminator="\n")
    text.write(header + "\n")
    writer.writerows(rows)
    return bz2.compress(text.getvalue().encode())


def bulk_files():
    records = list(enumerate(world.RECORDS, 1))
    citations = [(0, *fakes.split(cite), number) for number, record in records for cite in record["citations"]]
    clusters = [
        (number, record["date"], record["name"], "", 'Line one,\n"two"', number + 100)
        for number, record in records
        if not record.get("is_docket")
    ]
    dockets = [(number + 100, one["court"], one.get("docket", ""), one["name"], one["date"]) for number, one in records]
    return {
        "citations.csv.bz2": table("id,volume,reporter,page,cluster_id", citations),
        "clusters.csv.bz2": table("id,date_filed,case_name,case_name_full,summary,docket_id", clusters),
        "dockets.csv.bz2": table("id,court_id,docket_number,case_name,date_filed", dockets),
    }


def volume_files():
    files = {}
    for (slug, volume), cases in fakes.Caselaw(world.RECORDS).volumes.items():
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr("metadata/VolumeMetadata.json", json.dumps({"volume_number": volume}))
            archive.writestr("metadata/CasesMetadata.json", json.dumps(list(map(fakes.caselaw_case, cases.values()))))
            for name, record in cases.items():
                archive.writestr(f"html/{name}.html", fakes.caselaw_html(record))
        files[f"{slug}/{volume}.zip"] = packed.getvalue()
    return files


def build(command, source, files, *options):
    command.write(files)
    folder = command.home / source
    outcome = command("index", "build", source, *files, "-o", folder, *options)
    assert outcome.status == 0, outcome.stderr
    return folder


def test_indexes_and_services_give_the_same_verdicts(command, services):
    bulk = build(command, "courtlistener", bulk_files(), "--complete", "--date", "2026-09-30")
    volumes = build(command, "caselaw", volume_files())
    briefs = {**world.files(), "98.txt": INSIDE, "99.txt": QUOTED}
    command.write(briefs)
    check = ("check", *briefs, "--format", "jsonl", "--only", "cases", "--no-cache")

    offline = world.by_line(command(*check, "--offline", "--index", bulk, "--index", volumes))
    assert not services.log
    fakes.install(services, world.RECORDS)
    assert offline == world.by_line(command(*check, env=TOKEN))
    assert offline[-2:] == [("nonexistent", ["page-in-another-case"]), ("miscited", ["quote-altered"])]


@pytest.mark.parametrize("options", [("--date", "2026-09-30"), ("--complete", "--date", "2019-12-31")])
def test_silence_outside_the_coverage_is_unchecked(command, options):
    index = build(command, "courtlistener", bulk_files(), *options)
    text = "Tolliver v. Brandt, 2020 WL 123456 (S.D.N.Y. May 1, 2020)."
    outcome = command("check", "-", "--format", "json", "--offline", "--index", index, stdin=text)
    assert (outcome.verdicts, outcome.references[0]["reason_code"]) == (["unchecked"], "offline")


def test_a_suit_with_one_opinion_on_file_may_have_made_later_orders(command):
    index = build(command, "courtlistener", bulk_files(), "--complete", "--date", "2026-09-30")
    text = "Quarles v. Benning Tool Co., 2024 WL 123456 (S.D.N.Y. May 1, 2024)."
    assert command("check", "-", "--format", "json", "--offline", "--index", index, stdin=text).verdicts == [
        "unchecked"
    ]


def test_a_service_is_asked_about_what_the_index_lacks(command, services):
    index = build(command, "courtlistener", bulk_files(), "--complete", "--date", "2026-09-30")
    fakes.install(services, [world.case("Tolliver v. Brandt", ["2020 WL 123456"], "2020-05-01", "nysd")])
    text = "Tolliver v. Brandt, 2020 WL 123456 (S.D.N.Y. May 1, 2020). Ames v. Corvin, 410 U.S. 20 (1973)."
    outcome = command("check", "-", "--format", "json", "--index", index, stdin=text, env=TOKEN)
    assert outcome.verdicts == ["verified", "verified"]
    assert not any(b"410" in asked.body or "410" in asked.path for asked in services.log)


@pytest.mark.parametrize(
    ("source", "files", "said"),
    [
        ("courtlistener", {"citations.csv.bz2": bulk_files()["citations.csv.bz2"]}, "opinion-clusters file"),
        ("courtlistener", {"courts.csv": "id,short_name\n"}, "courts.csv, line 1"),
        ("caselaw", {"500.zip": volume_files()["f3d/500.zip"][:300]}, "damaged"),
    ],
)
def test_a_wrong_file_is_named(command, source, files, said):
    command.write(files)
    outcome = command("index", "build", source, *files, "-o", command.home / "index")
    assert outcome.status == 2
    assert said in " ".join(outcome.stderr.split())


def judged(isolated, records, scopes, *authorities):
    """Judges in this process, against a small index of our own format."""
    header = {"format": "verify-refs-index", "version": 1, "source": "ours", "date": "2027-01-01"}
    lines = [{"kind": "case", "record": one} for one in records] + [{"kind": "case", "scope": one} for one in scopes]
    isolated.write({"cases.jsonl": "\n".join(map(json.dumps, [header, *lines]))})
    with open_sources(Settings(offline=True, indexes=(isolated.folder / "cases.jsonl",)), Progress()) as lookup:
        return [judgement.verdict for judgement in plan.check(list(map(CaseClaim, authorities)), lookup)]


@pytest.mark.parametrize(("orders", "verdict_on_a_fake"), [(9997, "nonexistent"), (9999, "miscited")])
def test_a_real_case_late_in_a_long_volume_is_not_called_nonexistent(isolated, orders, verdict_on_a_fake):
    records = [
        world.case("Ames v. Corvin", ["500 U.S. 20"], "1991", "scotus"),
        *[world.case("Doe v. Roe", ["500 U.S. 950"], "1991", "scotus")] * orders,
        world.case("Harlow v. Dunmore", ["500 U.S. 960"], "1991", "scotus"),
    ]
    cited = [Authority(name, (Cite("500", "U.S.", "20"),)) for name in ("Tolliver v. Brandt", "Harlow v. Dunmore")]
    assert judged(isolated, records, ["volume 500 us"], *cited) == [verdict_on_a_fake, "miscited"]


@pytest.mark.parametrize("others", [0, 17, 18])
def test_a_name_is_narrowed_by_year_and_court_alike_whether_it_has_few_bearers_or_many(isolated, others):
    name, number = "Harlow v. Dunmore", (Cite("2020", "WL", "123456"),)
    records = [
        *[world.case(name, [], "1950", "ca9")] * others,
        world.case(name, [], "2019", "nysd"),
        {"name": name, "date": "2018", "court": "cand", "is_docket": True},
    ]
    cited = [
        Authority(name, number, "nysd", 2020),
        Authority(name, number, "nysd", 2021),
        Authority(name, number, "cand", 2021),
        Authority("Tolliver v. Brandt", number, "nysd", 2020),
    ]
    verdicts = judged(isolated, records, ["opinions", "federal dockets"], *cited)
    assert verdicts == ["unchecked", "not_found", "unchecked", "not_found"]


def test_tables_are_joined_across_the_pieces_that_jobs_take(isolated):
    numbers = range(1, 2 * BATCH + 2)
    isolated.write(
        {
            "citations": table("volume,reporter,page,cluster_id", [(1, "F.", n, n) for n in reversed(numbers)]),
            "clusters": table(
                "id,date_filed,case_name,case_name_full,docket_id", [(n, "1900", f"In re {n}", "", -n) for n in numbers]
            ),
            "dockets": table(
                "id,court_id,docket_number,case_name,date_filed",
                [(-n, ("ca9", "nysd", "ny")[n % 3], n, "", "") for n in reversed(numbers)],
            ),
        }
    )
    files = DumpFiles(sorted(isolated.folder.iterdir()), isolated.home, lambda _: None)
    records = [json.loads(entry.record) for job in courtlistener_dump.split(files) for entry in job()]
    cases = [(one["name"], one["citations"], one["docket"]) for one in records if "is_docket" not in one]
    assert cases == [(f"In re {n}", [f"1 F. {n}"], str(n)) for n in numbers]
    assert {int(one["docket"]) for one in records if "is_docket" in one} == set(numbers[::3])


def test_a_damaged_table_is_named_before_the_others_are_read_to_their_ends(isolated):
    dockets = "id,court_id,docket_number,case_name,date_filed\n" + f"1,ca9,92-1,{'x' * 100},1992\n" * 200_000
    isolated.write({**bulk_files(), "citations.csv.bz2": "volume,reporter,page,cluster_id\n1,F.\n", "more": dockets})
    read = []
    with pytest.raises(DumpError, match="line 2: 2 values"):
        list(courtlistener_dump.split(DumpFiles(sorted(isolated.folder.iterdir()), isolated.home, read.append)))
    assert sum(read) < len(dockets)
