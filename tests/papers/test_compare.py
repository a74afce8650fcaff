import pytest

from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.compare import names, people, titles, venues
from verify_refs.papers.compare.titles import TitleMatch
from verify_refs.papers.names import person
from verify_refs.papers.work import Work, plain

RESNET = "Deep Residual Learning for Image Recognition"


@pytest.mark.parametrize(
    ("cited", "found", "expected"),
    [
        ("Deep residual learning for image recognition.", RESNET, "SAME"),
        ("β-VAE: Learning basic visual concepts", "beta-VAE: Learning Basic Visual Concepts", "SAME"),
        ("Explaining the predictions of any classi er", "Explaining the Predictions of Any Classifier", "SAME"),
        (
            "Modelling the behaviour of tumours & organisation",
            "Modeling the behavior of tumors and organization",
            "SAME",
        ),
        ("Vector Quotient Filters", "Vector Quotient Filters: Overcoming the Time/Space Trade-Off", "SAME"),
        ("Ileal-lymphoid-nodular hyperplasia", "RETRACTED: Ileal-lymphoid-nodular hyperplasia", "SAME"),
        ("Ileal-lymphoid-nodular hyperplasia (retracted)", "[Retracted] Ileal-lymphoid-nodular hyperplasia", "SAME"),
        ("Ridge functions with l1 and l0 controls", "Ridge Functions With $\\ell^1$ and $\\ell^0$ Controls", "SAME"),
        ("Berechnung der natürlichen Linienbreite", "Berechnung der nat\ufffdrlichen Linienbreite", "SAME"),
        ("Marketing the Maple Leaf", "16. Marketing the Maple Leaf", "SAME"),
        ("Numerical Recipes, 3rd edition", "Numerical Recipes", "SAME"),
        ("Vector Quotient Filters: Overcoming the Time/Space Trade-Off", "Vector Quotient Filters", "LONGER"),
        ("Frost tolerance and ice formation in Pinus radiata", "Frost tolerance and ice formation in", "LONGER"),
        ("Deep residual learning for image classification", RESNET, "NEAR"),
        ("Deep residual learning towards image recognition", RESNET, "NEAR"),
        ("Improved deep residual learning for image recognition", RESNET, "NEAR"),
        ("Identity mappings in deep residual networks", RESNET, "OTHER"),
        (RESNET, f"Erratum: {RESNET}", "OTHER"),
        ("???", "!!!", "OTHER"),
    ],
)
def test_titles(cited, found, expected):
    assert titles.compare(cited, found) is TitleMatch[expected]


@pytest.mark.parametrize(
    ("string", "expected"),
    [
        ("He K. Deep resid- ual learning for image recognition. CVPR.", True),
        ("He K. 2016 Deep residual learning for image recognition, CVPR.", True),
        ("He K. Deep residual learning for image recognition on phones. CVPR.", False),
        ("He K. Rethinking deep residual learning for image recognition. CVPR.", False),
    ],
)
def test_a_title_in_a_string_must_be_whole(string, expected):
    assert titles.stands_in(RESNET, string, anywhere=False) is expected


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Dollar, P.", "Piotr Dollár", True),
        ("Schmidhuber, Juergen", "Jürgen Schmidhuber", True),
        ("Schoelkopf, B.", "Bernhard Schölkopf", True),
        ("van der Maaten, L.", "Laurens van der Maaten", True),
        ("Maaten, Laurens van der", "van der Maaten, Laurens", True),
        ("Le Cun, Y.", "Yann LeCun", True),
        ("Fei-Fei, Li", "Li, Fei-Fei", True),
        ("Ramón y Cajal, S.", "Santiago Ramón y Cajal", True),
        ("Wakefield, AJ", "Andrew Wakefield", True),
        ("Dally, Bill", "William J. Dally", True),
        ("Chen, Ricky T. Q.", "Tian Qi Chen", True),
        ("Daumé, Hal", "Hal Daumé III", True),
        ("Zhang, Xiangyu", "Yu Zhang", False),
        ("Bengio, Samy", "Yoshua Bengio", False),
        ("Yang, J.", "Yang Liu", False),
        ("Li, J.", "Jian Lu", False),
    ],
)
def test_names(one, other, expected):
    assert names.is_same_person(names.split(one), names.split(other)) is expected


@pytest.mark.parametrize(
    ("cited", "expected"),
    [
        ("K. He; X. Zhang; S. Ren; J. Sun", {}),
        ("K. He; S. Ren; X. Zhang; J. Sun", {}),
        ("K. He; et al.", {}),
        ("K. He; J. Sun", {"omitted": ("Xiangyu Zhang", "Shaoqing Ren")}),
        ("J. Sun; K. He; X. Zhang; S. Ren", {"other_first": True}),
        ("Kaiming He; Ning Zhang; S. Ren; J. Sun", {"renamed": (("Ning Zhang", "Xiangyu Zhang"),)}),
        ("K. He; X. Zhang; S. Ren; J. Sun; R. Girshick", {"strangers": ("R. Girshick",)}),
    ],
)
def test_lists_of_authors(cited, expected):
    authors = tuple(person(name) for name in cited.split("; ") if name != "et al.")
    work = Work("dblp", authors=("Kaiming He", "Xiangyu Zhang", "Shaoqing Ren", "Jian Sun"))
    agreement = people.compare(PaperClaim(authors=authors, et_al="et al." in cited), work)
    faults = {name: getattr(agreement, name) for name in ("renamed", "strangers", "omitted", "other_first")}
    assert {name: fault for name, fault in faults.items() if fault} == expected
    assert agreement.overlaps


@pytest.mark.parametrize("group", ["OpenAI", "NVIDIA", "Gemini Team", "CLIA Consortium"])
def test_a_group_is_not_compared_with_its_members(group):
    assert not people.compare(PaperClaim(authors=(person(group),)), Work("dblp", authors=("Josh Achiam",))).compared


@pytest.mark.parametrize(
    ("cited", "found", "expected"),
    [
        ("NeurIPS", "NIPS", True),
        ("Adv. Neural Inf. Process. Syst.", "NeurIPS", True),
        ("Proc. 38th Int. Conf. Mach. Learn.", "ICML", True),
        ("J. Mach. Learn. Res.", "JMLR", True),
        ("Proc Natl Acad Sci USA", "Proceedings of the National Academy of Sciences", True),
        ("PNAS", "Proceedings of the National Academy of Sciences of the United States of America", True),
        ("N Engl J Med", "The New England Journal of Medicine", True),
        ("Lancet", "Lancet (London, England)", True),
        ("Phys. Rev. Lett.", "Physical Review Letters", True),
        ("Br Med J", "BMJ", True),
        ("ApJ", "The Astrophysical Journal", True),
        ("Findings of the Association for Computational Linguistics: EMNLP 2020", "EMNLP (Findings)", True),
        ("ICML", "CVPR", False),
        ("ACL", "Conference of the North American Chapter of the Association for Computational Linguistics", False),
        ("Nature", "Nature Communications", False),
        ("Science", "Nature", False),
        ("Physical Review A", "Physical Review B", False),
        ("Workshop on Scientific Machine Learning", "ICML", False),
        (
            "International Journal of Representation Learning",
            "International Conference on Learning Representations",
            False,
        ),
    ],
)
def test_venues(cited, found, expected):
    assert venues.agree(cited, found) is expected


@pytest.mark.parametrize(
    ("cited", "found", "expected"),
    [
        ("Management Information Systems Quarterly", "MIS Quarterly", True),
        ("IEEE TSP", "IEEE Transactions on Signal Processing", True),
        ("MMWR Morb Mortal Wkly Rep", "Morbidity and Mortality Weekly Report", True),
        ("J Gerontol A Biol Sci Med Sci", "The Journals of Gerontology: Series A", True),
        ("Obesity (Silver Spring)", "Obesity", True),
        ("Nat Med", "Nature Methods", False),
        ("JAMA Oncology", "JAMA Pediatrics", False),
        ("Journal of Physics", "Journal of Physiology", False),
        ("J Gerontol B Psychol Sci Soc Sci", "The Journals of Gerontology: Series A", False),
        ("Journal of Cancer", "International Journal of Cancer", False),
    ],
)
def test_journals(cited, found, expected):
    assert venues.agree(cited, found, is_journal=True) is expected


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("Squeezing in \n<mml:math display='inline'><mml:mi>Yb</mml:mi><mml:none/></mml:math>", "Squeezing in Yb"),
        ("&lt;title&gt;HIRES&lt;/title&gt;", "HIRES"),
        ("Tumours &amp;amp; <i>KRAS</i>", "Tumours & KRAS"),
        ("When p < 0.05 and n > 3", "When p < 0.05 and n > 3"),
    ],
)
def test_markup_in_records(raw, expected):
    assert plain(raw) == expected
