"""Where the records leave a part open, the report says so for that reference."""

import pytest
from msgspec.structs import replace

from tests.papers import fakes
from tests.papers.judging import judged, told
from tests.papers.library import ADAM, DEEP_LEARNING, GELU, GELU_AT_FIRST, KUHN, LSTM, RESNET, SHANNON, entry, fields_of


def messages(cited, *works):
    return " ".join(finding.message for finding in judged(cited, *works).findings)


def checked(command, services, works, files):
    fakes.install(services, works)
    return [(one["verdict"], *(f["rule"] for f in one["findings"])) for one in command.check(files).references]


def test_a_version_that_arxiv_lacks_is_refuted(command, services):
    files = {f"{version}.md": f"arXiv:{GELU.arxiv}v{version}" for version in (2, 3)}
    assert sorted(checked(command, services, [GELU_AT_FIRST, GELU], files)) == [
        ("miscited", "unregistered-identifier"),
        ("verified",),
    ]


@pytest.mark.parametrize(("version", "is_noted"), [("v1", False), ("v2", True)])
def test_a_later_version_is_noted_while_only_other_sources_answer(version, is_noted):
    cited = f"Hendrycks, D., & Gimpel, K. (2016). {GELU.title}. arXiv:{GELU.arxiv}{version}"
    assert ("arXiv version could not" in messages(cited, replace(GELU, source="datacite"))) is is_noted


def test_a_year_that_is_one_off_is_noted_whatever_the_source():
    record = replace(LSTM, source="openalex")
    assert told(fields_of(LSTM, year="1998"), record) == "verified wrong-year"
    assert told(fields_of(LSTM), record) == "verified"


CROWD = replace(LSTM, authors=tuple(f"Name{letter}, A." for letter in "abcdefghijklmnopqrstuvwxyz"))


@pytest.mark.parametrize(
    ("cited", "record", "part"),
    [
        (fields_of(RESNET, booktitle="Lecture Notes in Computer Science"), RESNET, "venue"),
        (fields_of(ADAM, booktitle="ZYX"), replace(ADAM, venues=("Papers on Tides and Estuaries",)), "venue"),
        (fields_of(ADAM, pages="1-9"), replace(ADAM, pages="770-778"), "pages"),
        (fields_of(LSTM, author="{Heron Team}"), CROWD, "authors"),
        (fields_of(LSTM, number="Suppl A"), replace(LSTM, issue="8"), "issue"),
        (fields_of(LSTM, number="8"), LSTM, "issue"),
        (f"Kuhn, T. S. (1962). {KUHN.title}. Ely: Zythos Press.", KUHN, "publisher"),
    ],
)
def test_a_part_that_is_not_compared_is_named(cited, record, part):
    assert f"The {part} could not be compared" in messages(cited, record)


@pytest.mark.parametrize(
    ("author", "severity", "code"),
    [
        ("Thornbury, Claude", "warning", "by-hand"),
        ("Shannon, Marta", "warning", "by-hand"),
        ("Quill, M.", "error", None),
    ],
)
def test_one_other_name_may_be_a_changed_one_but_never_passes(author, severity, code):
    judgement = judged(fields_of(SHANNON, author=author), SHANNON)
    (finding,) = judgement.findings
    assert (judgement.verdict, finding.severity, finding.reason_code) == ("miscited", severity, code)
    assert "unless they changed their name" in finding.message


@pytest.mark.parametrize(
    "changes",
    [
        {"author": "LeCun, Yann and Bengio, Yoshua and Quill, Geoffrey", "year": "2005"},
        {"author": "LeCun, Yann and Quill, Marta and Bengio, Yoshua and Hinton, Geoffrey"},
        {"journal": "Sleep Medicine", "pages": "1001-1009"},
    ],
)
def test_no_change_of_name_explains_an_added_author_or_a_second_fault(changes):
    assert judged(fields_of(DEEP_LEARNING, **changes), DEEP_LEARNING).verdict == "miscited"
    assert "unless" not in messages(fields_of(DEEP_LEARNING, **changes), DEEP_LEARNING)


def test_another_journal_at_the_right_place_may_be_another_name():
    assert "unless this one has had both names" in messages(fields_of(LSTM, journal="Sleep Medicine"), LSTM)


def test_the_names_that_openalex_knows_bear_a_reference_out(command, services):
    record = replace(LSTM, authors=("Hochreiter, Sepp", "Quill, Marta"))
    works = [record, SHANNON, replace(SHANNON, source="openalex", venues=("Bell Labs Review",))]
    cited = [
        fields_of(record, author="Hochreiter, Sepp and Thornbury, Marta", doi=LSTM.doi),
        fields_of(SHANNON, journal="Bell Labs Review", doi=SHANNON.doi),
    ]
    found = checked(command, services, works, {f"{n}.bib": entry(one) for n, one in enumerate(cited)})
    assert [one[0] for one in found] == ["verified", "verified"]
