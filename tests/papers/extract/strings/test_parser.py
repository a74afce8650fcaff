import pytest

from tests.papers.extract.reading import fields, only
from verify_refs.core.kind import Handoff
from verify_refs.core.model import Location
from verify_refs.papers import KIND
from verify_refs.papers.extract.identifiers import doi_in
from verify_refs.papers.names import printed_list

TITLE = "Tidal mixing of nutrients in shallow estuaries"


@pytest.mark.parametrize(
    "string",
    [
        f"Okafor, N., & Silva, M. (2019). {TITLE}. Marine Ecology, 41(2), 101–119.",
        f"Okafor N, Silva M. {TITLE}. Mar Ecol. 2019;41(2):101-119.",
        f"Okafor N, Silva M: {TITLE}. Mar Ecol 2019, 41:101-119.",
        f"[7] N. Okafor and M. Silva, “{TITLE},” Marine Ecology, vol. 41, no. 2, pp. 101–119, 2019.",
        f"N. Okafor, M. Silva, {TITLE}, Mar. Ecol. 41 (2019) 101–119.",
        f"Okafor, N. & Silva, M. {TITLE}. Mar. Ecol. 41, 101–119 (2019).",
        f"Okafor, N.; Silva, M. {TITLE}. Mar. Ecol. 2019, 41, 101–119.",
        f'Okafor, Ngozi, and Marta Silva. 2019. "{TITLE}." Marine Ecology 41 (2): 101–119.',
        f"Ngozi Okafor and Marta Silva. {TITLE}. Marine Ecology, 41(2):101–119, 2019.",
        f"Okafor, N. and Silva, M. (2019) ‘{TITLE}’, Marine Ecology, 41(2), pp. 101–119.",
        "Okafor N, Silva M (2019) Tidal mixing of nu-\ntrients in shallow\nestuaries. Mar Ecol 41:101–\n119",
        f"412 Ngozi Okafor and Marta Silva. {TITLE[:15]}\n413 {TITLE[16:]}. Marine Ecology, 41:101–119,\n414 2019.",
    ],
)
def test_one_article_in_many_styles(string):
    paper = only(string)
    expected = {"title": TITLE, "year": 2019, "volume": "41", "pages": "101-119", "genre": "article", "doubtful": False}
    assert fields(paper, expected) == expected
    assert [author.family for author in paper.authors] == ["Okafor", "Silva"]


@pytest.mark.parametrize(
    ("string", "expected"),
    [
        ("N. Okafor, Nature 484, 155 (2012).", {"title": None, "venue": "Nature", "volume": "484", "pages": "155"}),
        (
            "Okafor, N. (2019). Can a tide really mix an estuary? Proceedings of ACL, 4791–4800.",
            {"title": "Can a tide really mix an estuary?", "genre": "conference"},
        ),
        ("Okafor et. al. Tides are all you need. NeurIPS, 2017.", {"authors": ["Okafor"], "et_al": True}),
        (
            "Dai, Y., and Pan, R. Neap: Rethinking early exits for model serving. CoRR abs/2312.05385 (2023).",
            {"title": "Neap: Rethinking early exits for model serving", "arxiv": "2312.05385", "genre": "preprint"},
        ),
        (f"M¨uller, J. (2019). {TITLE}. Mar Ecol, 4, 1–9.", {"authors": ["Müller, J."]}),
        (f"Okafor N. {TITLE}. Mar Ecol. 2019;4:1-9. PMID: 22358837 [PubMed]", {"pmid": "22358837"}),
        (f"Okafor N. {TITLE}. Mar Ecol. 2019;4:1-9. doi:10.1007/s1-2", {"doi": "10.1007/s1-2", "doi_doubtful": False}),
        (
            f"Okafor N. {TITLE}. Mar Ecol. 2019;4:1-9. doi: 10.1007/978-3-319-\n46493-0_38",
            {"doi": "10.1007/978-3-319-46493-0_38", "doi_doubtful": True},
        ),
        (f"Okafor N. {TITLE}. Science 2019;4:1-9. doi: 10.1126/sci-\nence.1072702", {"doi": "10.1126/science.1072702"}),
        ("Okafor, N. (1962). The Tides of Africa. Chicago: University of Chicago Press.", {"genre": "book"}),
        (f"Okafor, N. (2019). {TITLE}. Paper presented at the Tide Conference, Lagos.", {"genre": "report"}),
        (f"Min Zhang, et al., {TITLE}, Heliyon 10 (2) (2024) e24315.", {"genre": "article", "venue": "Heliyon"}),
        (f"N. Okafor. {TITLE}. PhD thesis, University of Lagos, 2019.", {"genre": "thesis", "title": TITLE}),
        ("N. Okafor (ed.). The Tide Table Interchange Format. RFC 8259, IETF, 2017.", {"genre": "standard"}),
        ("Okafor, N. (2020). Reading a tide table. Retrieved from https://example.org/tides", {"genre": "web"}),
        ("Okafor, N. (2020). tides: Predict sea levels. R package version 1.2.", {"genre": "software"}),
    ],
)
def test_fields(string, expected):
    assert fields(only(string), expected) == expected


def test_two_references_run_together_are_doubtful():
    assert only(f"Okafor N (2019) {TITLE}. Mar Ecol 4:1–9 Silva M (2001) Salt in the sea. Nature 5:3–4").doubtful


def test_hundreds_of_authors_leave_the_title_clear():
    paper = only(f"{'Ngozi Okafor, Marta Silva, ' * 150}and Bo Chen. {TITLE}. Nature, 4:1–9, 2019.")
    assert (paper.title, len(paper.authors)) == (TITLE, 301)


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("van der Berg, A. B., & O'Neil, J.-P.", [("van der Berg", "A. B."), ("O'Neil", "J.-P.")]),
        ("Driggers WB III, de la Torre JL", [("Driggers", "WB"), ("de la Torre", "JL")]),
        ("Zhang, Wei, Yan Du, and Bo Li", [("Zhang", "Wei"), ("Du", "Yan"), ("Li", "Bo")]),
        ("J. LI and K.-F. Wong (eds.)", [("LI", "J."), ("Wong", "K.-F.")]),
        ("Food and Agriculture Organization.", [("Food and Agriculture Organization", "")]),
        ("Tide Lab, McFarland, M., & Roy, D.", [("Lab", "Tide"), ("McFarland", "M."), ("Roy", "D.")]),
        ("OpenAI, Josh Achiam", [("OpenAI", ""), ("Achiam", "Josh")]),
    ],
)
def test_names(printed, expected):
    assert [(author.family, author.given) for author in printed_list(printed)[0]] == expected


@pytest.mark.parametrize(
    ("text", "doi"),
    [
        ("(see 10.1016/0360-3016(89)90972-3).", "10.1016/0360-3016(89)90972-3"),
        (
            "doi:10.1002/(SICI)1097-4571(199410)45:9<656::A>3.0.CO;2-1.",
            "10.1002/(sici)1097-4571(199410)45:9<656::a>3.0.co;2-1",
        ),
        ("<https://doi.org/10.25300/MISQ/2018/13239>", "10.25300/misq/2018/13239"),
        ("https://example.org/a?doi=10.3390%2fani15010003&partner=40", "10.3390/ani15010003"),
        ("https://www.frontiersin.org/articles/10.3389/fpsyg.2014.01582/full", "10.3389/fpsyg.2014.01582"),
        ("https://www.biorxiv.org/content/10.1101/2024.02.01.578496v2.full", "10.1101/2024.02.01.578496"),
        ("version 3.10.1234/5", None),
    ],
)
def test_where_a_doi_ends(text, doi):
    assert doi_in(text) == doi


def test_a_law_review_is_taken_over_from_a_brief():
    cited = {"title": "Tides", "authors": ["Ann B. Lee"], "year": 1987, "venue": "Harv. L. Rev.", "volume": 100}
    mention = KIND.adopt(Handoff("paper", "Ann B. Lee, Tides, 100 Harv. L. Rev. 1", Location("brief.txt"), cited))
    expected = {"authors": ["Lee, Ann B."], "volume": "100", "genre": "law-review", "year": 1987}
    assert fields(mention.claim, expected) == expected
