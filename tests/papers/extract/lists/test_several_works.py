"""No work is judged by its neighbour, and none is lost."""

import random

import pytest

from tests.papers.extract.reading import mentions, only
from verify_refs.core.model import Verdict
from verify_refs.papers.extract.prose.unread import REACH

NAMES = [("Ngozi", "Okafor"), ("Bo", "Chen"), ("Marta", "Volz"), ("Ann", "Lindqvist"), ("Rui", "Silva")]
SUBJECTS = ["Tidal mixing", "Salt transport", "Nesting success", "Sediment loss", "Larval drift"]
PLACES = ["in shallow estuaries", "under rising seas", "on northern mudflats", "after winter storms"]
JOURNALS = ["Marine Ecology", "Journal of Avian Biology", "Oecologia", "Physics Letters B"]
APA = "{family}, {initial}. ({year}). {title}. {journal}, {volume}(2), {pages}"
VANCOUVER = "{family} {initial}. {title}. {journal}. {year};{volume}:{pages}"
ACS = "{family}, {initial}.; Diaz, C. {title}. {journal} {year}, {volume}, {pages}"
CHICAGO = "{given} {family}, “{title},” *{journal}* {volume} ({year}): {pages}"
MHRA = "{initial}. {family}, ‘{title}’, {journal} {volume} ({year}), {pages}"
ARGUED = "As {initial}. {family} argues in “{title},” *{journal}* {volume} ({year}): {pages}, it is so"
CHATTY = '"{title}" by {given} {family} ({year}), published in {journal}'
LISTED, QUOTED = [APA, VANCOUVER, ACS], [CHICAGO, MHRA]
LAYOUTS = {
    "semicolons": (LISTED + QUOTED, "References\n\n1. {}; {}; {}."),
    "letters": (LISTED, "References\n\n(1) (a) {}. (b) {}. (c) {}."),
    "letters after words": (LISTED, "References\n\n[1] For reviews, see: a) {}; b) {}; c) {}."),
    "signals": (LISTED + QUOTED, "References\n\n1. {}. See also {}; and {}."),
    "no line ends": ([APA, VANCOUVER], "References\n\n{}. {}. {}."),
    "no gaps": ([*LISTED, CHATTY], "References:\n{}.\n{}.\n{}."),
    "no gaps or quotes": (
        ["{title} by {given} {family} ({year}), {journal}", "**{title}** – {family} & Diaz, {journal}, {year}"],
        "Sources:\n{}\n{}\n{}",
    ),
    "a note": (LISTED + QUOTED, "So.[^1]\n\n[^1]: See {}, and {}. But compare {}."),
    "sentences of a note": ([ARGUED], "So.[^1]\n\n[^1]: {}. {}. {}."),
    "a long note": (LISTED + QUOTED, "So.[^1]\n\n[^1]: {}. " + "It goes on and on. " * 400 + "See {}; {}."),
    "a paragraph": ([CHATTY, *QUOTED], "Three are worth reading. One is {}. Then there is {}, and lastly {}."),
}


def drawn(seed, styles):
    chance = random.Random(seed)
    style, works = chance.choice(styles), {}
    for (given, family), subject in zip(chance.sample(NAMES, 3), chance.sample(SUBJECTS, 3), strict=True):
        title, page = f"{subject} {chance.choice(PLACES)}", chance.randrange(1, 900)
        numbers = {
            "year": chance.randrange(1975, 2024),
            "volume": chance.randrange(1, 99),
            "pages": f"{page}-{page + 9}",
        }
        names = {"given": given, "initial": given[0], "family": family}
        works[title, family] = style.format(title=title, journal=chance.choice(JOURNALS), **names, **numbers)
    return works


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_work_is_read_on_its_own(layout):
    styles, form = LAYOUTS[layout]
    for seed in range(15):
        works = drawn(seed, styles)
        text = form.format(*works.values())
        found = [mention.claim for mention in mentions(text, "paper.md")]
        assert [(paper.title, paper.authors and paper.authors[0].family) for paper in found] == list(works), text


@pytest.mark.parametrize("joint", [" ", " / ", " and so does ", ", whereas ", "\t", " (against ", "\n", " <br> "])
@pytest.mark.parametrize("opening", ["", "References\n\n", "So.[^1]\n\n[^1]: ", "We follow "])
def test_a_work_among_others_is_always_listed(opening, joint):
    for seed in range(10):
        works = list(drawn(seed, LISTED + QUOTED).values())
        text, pages = opening + joint.join(works), works[1].rpartition(" ")[2].rpartition(":")[2]
        found = mentions(text, "paper.md")
        assert any(pages in one.text if one.decided else one.claim.pages == pages for one in found), text


def test_physicists_leave_out_what_two_works_share():
    found = mentions(
        "References\n\n[1] A. Lee, Phys. Rev. B 47, 9967 (1993); B. Chen, ibid. 48, 12 (1994); 50, 77 (1995)."
    )
    assert [(one.claim.authors[0].family, one.claim.venue, one.claim.volume) for one in found] == [
        ("Lee", "Phys. Rev. B", "47"),
        ("Chen", "Phys. Rev. B", "48"),
        ("Chen", "Phys. Rev. B", "50"),
    ]


def test_a_bibitem_may_hold_two_works():
    item = r"\bibitem{k} A. Lee, Phys. Rev. B 47, 9967 (1993); B. Chen, Nature 48, 12 (1994)."
    assert [(one.label, one.claim.year) for one in mentions(item, "paper.bbl")] == [("k", 1993), ("k", 1994)]


@pytest.mark.parametrize(
    "entry",
    [
        "Lee A, Chen B. Tides. In: Proceedings of Oceans; 2019 Jun 3-5; Boston, MA. New York: IEEE; 2019. p. 1-5.",
        "Lee, A. (2019). The 2004 storm: (a) causes and (b) costs. Marine Ecology, 41(2), 101-119.",
        "Lee, A.; Chen, B.; Diaz, C. Storms of 1987. Mar. Ecol. 2019, 41, 101-119.",
    ],
)
def test_one_work_stays_whole(entry):
    assert only(f"References\n\n1. {entry}").year == 2019


def test_only_a_note_may_give_a_pinpoint():
    entry = "Ann Lee, “Tides of the North,” *Marine Ecology* 41 (2019): 105."
    assert only(f"So.[^1]\n\n[^1]: {entry}", "a.md").in_note
    assert not only(f"# References\n\n{entry}", "a.md").in_note


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.md",
            "So.[^1]\n\n[^1]: It is told by Marta Quill, *The Silt Tax* (Oxford: Clarendon, 2019), 45, at length.",
        ),
        ("a.md", "So.[^1]\n\n[^1]: Noticed by Quill and Ash in their 2019 article “The Silt Tax” (*Ports* 244, p. 3)."),
        ("a.tex", r"So.\footnote{M. Quill, ``The Silt Tax,'' \emph{Ports} 244 (2019): 3--40.}"),
    ],
)
def test_what_no_reader_takes_is_unchecked(name, text):
    assert [("Silt Tax" in one.text, one.decided.verdict) for one in mentions(text, name)] == [
        (True, Verdict.UNCHECKED)
    ]


def test_a_lone_standard():
    entry = "International Maritime Organization. (2010). Safety of pilot ladders (IMO Standard No. 1045:2010)."
    assert only(entry).year == 2010
    assert only(f"We rely on this:\n\n{entry}\n\nIt is binding.").year == 2010


@pytest.mark.parametrize(("gap", "is_listed"), [(REACH - 40, True), (REACH, False)])
def test_the_net_needs_an_author_near_the_numbers(gap, is_listed):
    found = mentions(f"Notes\n\nWe follow Quill M, in {'x' * gap} 2021;44:211-40 on this.")
    assert [(one.decided.verdict, one.decided.reason_code) for one in found] == [
        (Verdict.UNCHECKED, "by-hand")
    ] * is_listed


@pytest.mark.parametrize(
    "text",
    [
        "See Texas v. Johnson, 491 U.S. 397, 404, 405 (1989); Fox v. Ethicon, 35 Cal. 4th 797, 808 (2005).",
        "Seals know their pups (Roux and Jouventin 1987; Charrier et al. 2002, 2003, 2009).",
        'Lee (2019) wrote, "Something is very wrong here." Later Chen (2020) replied.',
        '"The results were awful for us" (Lee et al., 2020).',
        "Released by Ann Lee on May 3, 2021, 10:15-10:45.",
    ],
)
def test_prose_that_cites_no_paper_in_full_is_quiet(text):
    assert mentions(f"Notes\n\n{text}\n\nThe end.") == []


@pytest.mark.parametrize("title", ["{}", "<article-title>{}</article-title>"])
def test_a_jats_citation_with_two_works(title):
    names = ["Tidal mixing in shallow estuaries", "Salt marshes under rising seas"]
    works = [
        f"<name><surname>{surname}</surname><given-names>N</given-names></name>. {title.format(name)}. "
        f"<source>Mar Ecol</source>. <year>2019</year>;41:101-9"
        for surname, name in zip(["Okafor", "Berg"], names, strict=True)
    ]
    xml = f"<article><ref-list><ref><mixed-citation>{'; '.join(works)}.</mixed-citation></ref></ref-list></article>"
    assert [(one.label, one.claim.title) for one in mentions(xml, "a.xml")] == [("[1]", name) for name in names]


def test_a_second_jats_title_that_cant_be_parted_is_listed():
    tags = "<collab>WHO</collab><article-title>Tides</article-title><article-title>Marshes</article-title>"
    xml = f"<article><ref-list><ref><mixed-citation>{tags}</mixed-citation></ref></ref-list></article>"
    assert [(one.claim.title, bool(one.decided)) for one in mentions(xml, "a.xml")] == [("Tides", False), (None, True)]
