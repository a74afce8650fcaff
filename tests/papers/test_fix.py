import json

import msgspec
import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.papers import fakes
from tests.papers.library import ADAM, ADAM_PREPRINT, GELU, INVENTED, LSTM, RESNET, SHANNON, WORKS, entry, fields_of
from tests.papers.test_verdicts import OTHER_PEOPLE
from verify_refs import pipeline
from verify_refs.core.settings import Settings
from verify_refs.documents import Source
from verify_refs.papers import fixing

BEFORE = """% Jürgen's papers
@string{nc = "Neural Computation"}

@Article{lstm,
  Author  = "Hochreiter, Sepp",  % and who else?
  Title   = {Long {Short-Term} Memory},
  Journal = nc,
  Year    = 2007,
  doi     = {10.1162/neco.1997.9.8.1735},
  note    = {a, b = {c}}
}
Some words between entries.
@inproceedings{resnet, title = {{Deep} Residual Learning towards Image Recognition}, booktitle = {CVPR},
  author = {He, Kaiming and others}, date = {2016-06}}
"""


@pytest.fixture
def fix(command, services):
    fakes.install(services, WORKS)

    def run(content, *options):
        command.write({"refs.bib": content})
        result = command("fix", "refs.bib", *options)
        return result, (command.folder / "refs.bib").read_bytes()

    return run


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp1252", "\r\n"), ("utf-16", "\n")]
)
def test_only_the_wrong_values_change(fix, encoding, line_end):
    before = BEFORE
    after = before.replace("2007", "1997").replace("towards", "for")
    after = after.replace('"Hochreiter, Sepp"', '"Hochreiter, Sepp and Schmidhuber, Jürgen"')
    if encoding == "cp1252":
        after = after.replace(
            '"Hochreiter, Sepp and Schmidhuber, Jürgen"', r"{Hochreiter, Sepp and Schmidhuber, J{\"u}rgen}"
        )
    result, written = fix(before.replace("\n", line_end).encode(encoding), "--write")
    assert written == after.replace("\n", line_end).encode(encoding)
    assert result.status == 0
    assert "Changed 2 entries." in result.stderr


def test_without_write_it_only_shows_the_diff(fix):
    before = entry(fields_of(RESNET, doi=LSTM.doi, url=f"https://doi.org/{LSTM.doi}"))
    result, written = fix(before)
    assert written == before.encode()
    added = [line for line in result.stdout.splitlines() if line.startswith("+ ")]
    assert added == [f"+  doi = {{{RESNET.doi}}},", f"+  url = {{https://doi.org/{RESNET.doi}}},"]
    assert result.status == 1


def test_what_may_be_invented_or_was_waived_is_left(fix):
    entries = [
        INVENTED,
        INVENTED | {"doi": LSTM.doi},
        fields_of(RESNET, title=INVENTED["title"]),
        fields_of(RESNET, doi=None, author=OTHER_PEOPLE),
        fields_of(RESNET, doi=None, title="Deep residual learning for image classification", year="2021"),
        fields_of(RESNET, doi=None, title=f"{RESNET.title} II"),
        fields_of(GELU, eprint=GELU.arxiv, booktitle="ICML"),
    ]
    before = "".join(entry(fields, f"k{number}") for number, fields in enumerate(entries))
    before += "% verify-refs: ignore a reprint\n" + entry(fields_of(LSTM, year="2007"), "waived")
    result, written = fix(before, "--write", "--add-dois")
    assert written == before.encode()
    assert result.stderr.count("Left for you") == len(entries)


def test_an_entry_ends_as_one_version_or_is_left(fix, services):
    earlier = replace(LSTM, type="conference", venues=("NIPS",), years=(1994,), volume="", pages="473-479", doi="")
    fakes.install(services, [earlier, ADAM_PREPRINT, SHANNON, RESNET])
    entries = [
        fields_of(LSTM, doi=None, author=f"{OTHER_PEOPLE} and Gers, Felix"),
        fields_of(ADAM, year="2019", booktitle="Workshop on Step Sizes"),
        fields_of(SHANNON, author="Shannon, C. E. and Weaver, Warren"),
        fields_of(SHANNON, title=f"{SHANNON.title}: the noisy channel", year="1958"),
        fields_of(SHANNON, volume="3", number="7", pages="1000--1009"),
        fields_of(RESNET, doi=None, booktitle="ICML", pages=None, publisher="PMLR"),
    ]
    before = "".join(entry(fields, f"k{number}") for number, fields in enumerate(entries))
    result, written = fix(before, "--write")
    assert written == before.encode()
    assert result.stderr.count("Left for you") == len(entries)


@pytest.mark.parametrize("volume", ["9", "12"])
def test_an_issue_is_corrected(fix, services, volume):
    fakes.install(services, [replace(LSTM, issue="8")])
    before, after = fields_of(LSTM, volume=volume, number="3"), fields_of(LSTM, number="8")
    assert fix(entry(before), "--write")[1].decode().count("number = {8}") == 1
    assert fix(entry(after), "--write")[1].decode() == entry(after)


def test_a_long_list_of_authors_is_compared_and_written_whole(fix, services):
    work = replace(LSTM, authors=tuple(f"{a}{b}berg, Ann" for a in "BCDFGH" for b in ("al", "en", "ir", "os", "ut")))
    fakes.install(services, [work])
    right = entry(fields_of(work))
    assert fix(right.replace("{1997}", "{2007}"), "--write")[1].decode() == right
    assert fix(right.replace("Hosberg, Ann", "Hosberg, Tom"), "--write")[1].decode() == right


def test_et_al_is_kept(fix):
    def cited(second):
        return entry(fields_of(LSTM, author=f"Hochreiter, Sepp and {second} and others"))

    assert fix(cited("Schmidhuber, Hans"), "--write")[1].decode() == cited(r"Schmidhuber, J{\"u}rgen")


@pytest.mark.parametrize(("word", "is_slip"), [("Communicating", True), ("Computation", True), ("Signals", False)])
def test_only_a_slip_in_a_title_is_corrected(check, word, is_slip):
    before = entry(fields_of(SHANNON, title=f"A Mathematical Theory of {word}")).encode()
    assert bool(fixing.fix(before, check, add_dois=False).corrected) is is_slip


def test_a_file_of_mixed_encoding_is_never_written(fix):
    before = entry(fields_of(LSTM, year="2007")).encode() + "% Müller\n".encode("latin-1")
    result, written = fix(before, "--write")
    assert (result.status, written) == (2, before)
    assert "mixes UTF-8" in result.stderr


def test_dois_are_added_on_request_and_only_that_versions(fix):
    before = entry(fields_of(LSTM, doi=None)) + entry(fields_of(ADAM), "adam")
    assert fix(before, "--write")[1] == before.encode()
    assert fix(before, "--write", "--add-dois")[1].decode() == entry(fields_of(LSTM)) + entry(fields_of(ADAM), "adam")


def test_a_records_text_stays_text(fix, services):
    fakes.install(services, [replace(LSTM, venues=("R&D {100%} #1",))])
    before = entry(fields_of(LSTM, author="Hochreiter, Sepp", volume=None))
    written = fix(before, "--write")[1].decode("ascii")
    assert r"journal = {R\&D (100\%) \#1}," in written
    assert r"Schmidhuber, J{\"u}rgen" in written


def test_an_inherited_field_is_overridden_in_the_entry(fix):
    child = fields_of(RESNET, year=None, crossref="parent")
    parent = entry({"type": "xdata", "year": "2020"}, "parent")
    assert fix(entry(child) + parent, "--write")[1].decode() == entry(child | {"year": "2016"}) + parent


def test_other_files_are_refused(command):
    command.write({"paper.md": "Text"})
    assert command("fix", "paper.md").status == 2
    assert command("fix", "missing.bib").status == 2


SLIPS = {
    "year": ["2031", "1990"],
    "journal": ["Science"],
    "booktitle": ["ICML"],
    "volume": ["77"],
    "pages": ["5--9"],
    "doi": [None, RESNET.doi, SHANNON.doi],
    "author": ["Hochreiter, Sepp", "Sun, Jian and others", OTHER_PEOPLE],
    "title": ["Long Short-Term Memories", "Deep Residual Learning towards Image Recognition"],
}


@st.composite
def spoilt(draw):
    fields = fields_of(draw(st.sampled_from([RESNET, LSTM, SHANNON])))
    for name in draw(st.lists(st.sampled_from(sorted(fields)), max_size=3)):
        fields[name] = draw(st.sampled_from(SLIPS[name]))
    return {name: value for name, value in fields.items() if value}


@pytest.fixture
def check(isolated, tmp_path):
    lines = [{"format": "verify-refs-index", "version": 1, "source": "test", "date": "2040-01-01"}]
    lines += [{"kind": "paper", "record": msgspec.to_builtins(work)} for work in (RESNET, LSTM, SHANNON)]
    lines += [{"kind": "paper", "scope": scope} for scope in ("crossref", "openalex")]
    (index := tmp_path / "index.jsonl").write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
    chosen = Settings(offline=True, indexes=(index,), kinds=("papers",))
    return lambda data: pipeline.run(pipeline.Job([Source("refs.bib", data)]), chosen)


@seed(4)
@settings(max_examples=40, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(entries=st.lists(spoilt(), min_size=1, max_size=4), line_end=st.sampled_from(["\n", "\r\n"]), dois=st.booleans())
def test_a_second_run_changes_nothing_more(check, entries, line_end, dois):
    text = "".join(f"% entry {number}\n{entry(fields, f'k{number}')}" for number, fields in enumerate(entries))
    once = fixing.fix(text.replace("\n", line_end).encode(), check, add_dois=dois)
    assert fixing.fix(once.data, check, add_dois=dois).data == once.data
    assert sum(len(reference.locations) for reference in once.report.references) == len(entries)
    assert all(one.verdict == "verified" for one in once.report.references if one.label in once.corrected)
    assert once.data.count(b"% entry") == len(entries)
    assert once.data.count(b"\n") == once.data.count(line_end.encode())


def test_a_date_beside_the_year_is_corrected_too(command, services):
    fakes.install(services, WORKS)
    command.write({"a.bib": entry(fields_of(LSTM, year="2007", date="2007-11-15"))})
    command("fix", "a.bib", "--write")
    assert (command.folder / "a.bib").read_text(encoding="utf-8") == entry(fields_of(LSTM, date="1997"))
