import pytest

from verify_refs.cases import BRIEFS
from verify_refs.documents import Source


@pytest.mark.parametrize("rule", ["FRCP Rule 12", "F.R.Civ.P. 12"])
def test_a_text_whose_only_citation_is_a_rule_is_read(rule):
    assert BRIEFS.read(Source("brief.txt", f"Dismissal is proper under {rule} here.".encode()))
