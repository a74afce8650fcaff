import json

import pytest

import verify_refs
from verify_refs.cases import BRIEFS
from verify_refs.documents import Source


@pytest.mark.parametrize("rule", ["FRCP Rule 12", "F.R.Civ.P. 12"])
def test_a_text_whose_only_citation_is_a_rule_is_read(rule):
    assert BRIEFS.read(Source("brief.txt", f"Dismissal is proper under {rule} here.".encode()))


@pytest.mark.parametrize("indent", [None, 1])
def test_the_law_in_a_named_json_file_is_read(isolated, indent):
    quoted = "the carrier must give notice of each claim"
    answers = {
        "answer": f'It held that "{quoted}." Peña v. Quill, 373 U.S. 83 (1963).\nSo',
        "also": ["42 U.S.C. § 1983"],
    }
    case, statute = verify_refs.extract(text=json.dumps(answers, indent=indent), name="a.json").references
    assert (case.cited["name"], statute.cited["citations"]) == ("Peña v. Quill", ["42 U.S.C. § 1983"])
    assert ([quoted in detail for detail in case.details], statute.details) == ([True], ())


def test_json_in_a_folder_is_data():
    assert not BRIEFS.read(Source("a.json", b'["Roe v. Wade, 410 U.S. 113 (1973)"]', named=False))
