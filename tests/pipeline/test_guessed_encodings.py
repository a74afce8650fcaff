import json

import pytest

import verify_refs

AUTHORS = ["Müller, Jörg", "García, José", "Wałęsa, Lech", "Łukasiewicz, Jan", "Erdős, Paul", "Sørensen, Åse"]
TITLE = "A study of things in general"
ENTRY = (
    "@article{a,\n author={%s and Smith, John},\n title={%s},\n journal={Nature}, year={2001}, doi={10.1038/s4158%d}}\n"
)


def entry(work, author):
    return ENTRY % (author, TITLE, work)


@pytest.fixture
def check(command):
    works = [
        {"source": "crossref", "title": TITLE, "authors": [name, "Smith, John"], "years": [2001]}
        | {"venues": ["Nature"], "type": "article", "doi": f"10.1038/s4158{number}"}
        for number, name in enumerate(AUTHORS)
    ]
    case = {"name": "Peña v. Muñoz", "citations": ["925 F.3d 1291"], "date": "2019-06-14", "last_page": 1349}
    case |= {"court": "cadc", "words": 9000}
    records = [*({"kind": "paper", "record": work} for work in works), {"kind": "case", "record": case}]
    header = {"format": "verify-refs-index", "version": 1, "source": "a library", "date": "2027-01-01"}
    command.write({"../works.jsonl": "\n".join(map(json.dumps, [header, *records]))})

    def run(files):
        command.write(files)
        result = command("check", *files, "--offline", "--index", "../works.jsonl", "--format", "json")
        assert result.stdout, result.stderr
        return json.loads(result.stdout)["references"]

    return run


def test_a_real_name_is_never_accused_for_its_files_encoding(check):
    saved = [(name, encoding) for name in AUTHORS for encoding in ("cp1252", "cp1250", "mac-roman")]
    files = {
        f"{number}.bib": entry(AUTHORS.index(name), name).encode(encoding)
        for number, (name, encoding) in enumerate(saved)
        if name.encode(encoding, "ignore").decode(encoding) == name
    }
    files["brief.txt"] = "See Peña v. Muñoz, 925 F.3d 1291 (2019).".encode("mac-roman")
    references = check(files)
    assert {each["verdict"] for each in references} == {"verified", "unchecked"}
    reasons = [each["reason"] for each in references if each["verdict"] == "unchecked"]
    assert not [reason for reason in reasons if "Save it as UTF-8" not in reason]
    assert any("“Jšrg” where the source has “Jörg”" in reason for reason in reasons)


@pytest.mark.parametrize(("encoding", "notes"), [("cp1252", ["guessed-encoding"]), ("utf-8", [])])
def test_another_author_is_still_an_error(check, encoding, notes):
    (reference,) = check({"a.bib": entry(0, "Schäfer, Anna").encode(encoding)})
    assert reference["verdict"] == "miscited"
    assert "error" in [each["severity"] for each in reference["findings"]]
    assert [each["rule"] for each in reference["findings"] if each["rule"] == "guessed-encoding"] == notes


def test_a_curly_apostrophe_excuses_no_invented_case(check):
    text = "See Varghese v. Nat’l Ass’n of Pilots, 925 F.3d 1339 (11th Cir. 2019) (it’s so)."
    (reference,) = check({"brief.txt": text.encode("cp1252")})
    assert reference["verdict"] != "unchecked"
    assert [each["severity"] for each in reference["findings"]] == ["error"]


def test_text_that_is_given_as_text_is_never_guessed_at(isolated):
    page = '<html><meta charset="gb18030"><p>See Peña v. Muñoz, 925 F.3d 1291 (2019).</p></html>'
    (reference,) = verify_refs.extract(text=page, name="page.html").references
    assert reference.cited["name"] == "Peña v. Muñoz"
