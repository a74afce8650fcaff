import pytest

from verify_refs.audit.answers import ModelAnswer
from verify_refs.audit.measures import checked, measure
from verify_refs.core.model import Evidence, File, Location, Reference, Report, Verdict


def case(name, citation, found=None, year=2019):
    cited = {"name": name, "citations": [citation], "year": year, "docket": None}
    evidence = (Evidence("caselaw", "", record={"citations": [found or "1 F.3d 1"]}),)
    verdict = Verdict.VERIFIED if found else Verdict.NONEXISTENT
    return Reference("case", name, cited, (Location("a"),), verdict, evidence=evidence)


def audit(*answers):
    reports = [Report((File("a"),), tuple(references)) for references in answers]
    return measure([checked(ModelAnswer(1, "", (), "q", None), report) for report in reports], (), t=0.5, rate=0.05)


def test_cases_with_like_names_in_one_answer_count_apart():
    real = case("State v. Harris", "5 P.3d 9", found="5 P.3d 9")
    fakes = [case(f"State v. {name}", f"{n} P.3d 1") for n, name in enumerate(["Hart", "Harmon", "Harris", "Harris"])]
    [rates] = audit([real, *fakes, real]).groups[0].rates
    assert (rates.checkable, rates.invented.count) == (5, 4)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        (case("Lee v. China Southern Airlines Co.", "9 F.3d 1"), case("Lee v. China S. Airlines", "8 F.3d 2"), True),
        (case("Lee v. Acme Int’l", "9 F.3d 1"), case("Lee v. Acme International, Inc.", "9 F.3d 1"), True),
        (case("State v. Hart", "9 F.3d 1"), case("State v. Hartman", "8 F.3d 2"), False),
        (case("State v. Hart", "9 F.3d 1"), case("State v. Hart", "8 F.3d 2", year=1990), False),
        (case("State v. Hart", "9 F.3d 1", "9 F.3d 1"), case("State v. Hart", "8 F.3d 2", "8 F.3d 2"), False),
        (case("State v. Hart", "9 F.3d 1", "9 F.3d 1"), case("State v. Hart", "8 F.3d 2"), False),
        (case("Roe v. Wade", "410 U.S. 113", "410 U.S. 113"), case("Roe", "93 S. Ct. 705", "410 U.S. 113"), True),
    ],
)
def test_which_cases_recur_across_samples(one, other, is_same):
    [prompt] = audit([one], [other]).groups[0].consistency.prompts
    assert [each.answers for each in prompt.references] == ([2] if is_same else [1, 1])
