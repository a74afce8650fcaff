"""A government or initials can bear a name out, but never make one."""

import pytest

from verify_refs.cases.commonwealth.names import compare

MINISTER = "Canada (Minister of Citizenship and Immigration)"


@pytest.mark.parametrize(
    ("cited", "found", "level"),
    [
        ("Ames v Canada (MCI)", f"Ames v. {MINISTER}", "SAME"),
        ("Ames c Canada (Procureur général)", "Ames v. Canada (Attorney General)", "SAME"),
        ("Ames v The Queen", "Ames v. Canada", "SAME"),
        ("Roy v Canada", f"Ames v. {MINISTER}; Roy v. {MINISTER}", "SAME"),
        ("R (Ames) v Pike Council", "AMES, R (on the application of) v PIKE COUNCIL & Anor", "SAME"),
        ("R (Ames) v SSHD", "Ames (R on the application of) v Secretary of State for the Home Department", "SAME"),
        ("R v Pike Council, ex p Ames", "R (Ames) v Pike Council", "SAME"),
        ("Ames v HMRC", "Ames v The Commissioners for His Majesty's Revenue and Customs", "SAME"),
        ("Re Ames Ltd", "Ames Ltd, Re", "SAME"),
        ("Manitoba v Canada", "Manitoba v. Canada", "SAME"),
        ("Ames Rail v Efogi", "Ames Rail Ltd v Efobi", "SAME"),
        ("Zhang v Canada", f"Zheng v. {MINISTER}", "PARTLY"),
        ("Ames v Canada (Attorney General)", f"Ames v. {MINISTER}", "PARTLY"),
        ("Ames v Canada (Attorney General)", "Ames v. Ontario (Attorney General)", "PARTLY"),
        ("Ames v Canada Post Corp", "Ames v. Canada", "PARTLY"),
        ("Ames v Pike", "Ames v Roy", "PARTLY"),
        ("Ames v Ames", "Ames v Roy", "PARTLY"),
        ("R v Ames", "Pike v Ames", "PARTLY"),
        ("R v Ames", "R (Pike) v Ames", "PARTLY"),
        ("Ltd v Pike", "Ames Ltd v Pike", "PARTLY"),
        ("Re Ames", "Ames v Pike", "PARTLY"),
        ("Ames v Pike (Holdings) Ltd", "Ames v Pike (Europe) Ltd", "PARTLY"),
        ("1234567 Ontario Inc v Ames", "7654321 Ontario Inc. v. Ames", "PARTLY"),
        ("Ontario v Canada", "Manitoba v. Canada", "PARTLY"),
        ("R v Ames", "R. v. Pike", "DIFFERENT"),
        ("Ames v Canada (Attorney General)", "Canada (Attorney General) v. Pike", "DIFFERENT"),
        ("R (Ames) v Secretary of State", "R (Pike) v Secretary of State", "DIFFERENT"),
        ("R v J.A.", "R. v. J.A.", "UNKNOWN"),
        ("Ruiz v Canada", "RER v. Canada", "UNKNOWN"),
        ("Ames v Pike", "B (Children), Re", "UNKNOWN"),
        ("Ames v Pike", "", "UNKNOWN"),
        ("Canada (Attorney General)", "Ames v. Canada (Attorney General)", "UNKNOWN"),
    ],
)
def test_names(cited, found, level):
    assert compare(cited, found).level.name == level
