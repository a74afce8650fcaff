"""Each part of a reference agrees, differs with a finding, or is reported as not compared."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.papers.judging import claim, judged, told
from tests.papers.library import DEEP_LEARNING, INVENTED, LSTM, RESNET, SHANNON, fields_of
from verify_refs.papers.work import Work

# An invented record, whose DOI holds a year and a volume that it doesn't have.
SILT = Work(
    "crossref",
    "Seasonal transport of silt through tidal inlets",
    authors=("Varga, Ilona", "Miller, Jennifer"),
    years=(2011,),
    venues=("Journal of Ecology",),
    type="article",
    volume="35",
    issue="2",
    pages="505-532",
    doi="10.5555/je.2015.52.7",
)
TITLE = SILT.title
GERMAN = replace(SILT, title="Der Transport von Schlick durch die Seegatten im Jahreslauf")
ALONE = replace(SILT, authors=SILT.authors[:1])


def printed(by="Varga, I., & Miller, J.", year=2011, title=TITLE, venue="J Ecol", place="35(2), 505-532", end=""):
    return f"{by} ({year}). {title}. {venue}, {place}. {end}".strip()


@pytest.mark.parametrize(
    ("cited", "expected"),
    [
        (printed(), "verified"),
        (printed(title=f"{TITLE}: evidence from drowned valleys"), "miscited subtitle-unconfirmed"),
        (printed(title=f"{TITLE} (a randomised trial)"), "miscited subtitle-unconfirmed"),
        (printed(title=f"Muddy waters: {TITLE}"), "miscited subtitle-unconfirmed"),
        (printed(title=TITLE.replace("silt", "sand")), "miscited wrong-title"),
        (printed(title=f"No {TITLE}"), "miscited subtitle-unconfirmed"),
        (printed(title=f"{TITLE} (Wales)"), "miscited subtitle-unconfirmed"),
        (printed(title=f"{TITLE} [Editorial]"), "verified"),
        (printed(title="Why we die", end=f"doi:{SILT.doi}"), "unchecked part-not-compared"),
        (printed(by="Varga, I., Miller, J., & Varga, T."), "miscited wrong-authors"),
        (printed(venue="J Econ"), "miscited wrong-venue"),
        (printed(venue="Ecology"), "miscited wrong-venue"),
        (printed(end="Quill M. Gating of sleep in pilots. Sleep Med. 2011;4:1-9."), "verified unexplained-text"),
        (printed(by="Varga, I., & Miller-Quill, J."), "miscited wrong-authors"),
        (printed(venue="Elsevier"), "miscited wrong-venue"),
        (printed(venue="arXiv"), "miscited wrong-venue"),
        (printed(place="505, 35"), "miscited wrong-volume-or-page wrong-volume-or-page"),
        (printed(place="505(2), 35"), "miscited wrong-volume-or-page wrong-volume-or-page"),
        (printed(place="pp. 505-532, vol. 35"), "verified"),
        (printed(title=f"{TITLE} [considered harmful]"), "miscited subtitle-unconfirmed"),
        (printed(title=f"{TITLE} (with lasers)"), "miscited subtitle-unconfirmed"),
        (printed(title=f"{TITLE} (in mice)"), "miscited subtitle-unconfirmed"),
        (printed(title=f"{TITLE} (with discussion)"), "verified"),
        (printed(title=f"{TITLE} [Internet]"), "verified"),
        (printed(title=f"{TITLE}[J]"), "verified"),
        (printed(place="35(3), 505-532"), "miscited wrong-volume-or-page"),
        (printed(place="35(1-2), 505-532"), "verified"),
        (printed(venue="Lancet"), "miscited wrong-venue"),
        (printed(venue="Journal of Applied Ecology"), "miscited wrong-venue"),
        (printed(venue="International Journal of Ecology"), "miscited wrong-venue"),
        (printed(venue="JAMA"), "miscited wrong-venue"),
        (printed(by="World Health Organization."), "miscited wrong-authors"),
        (printed(by="Varga, I., Miller, J., & World Bank."), "miscited wrong-authors"),
        (printed(by="Varga, I., & Muller, J."), "miscited wrong-authors"),
        (printed(by="Varga, Ilona, and Jenny Miller."), "verified"),
        (printed(by="Anonymous."), "verified"),
        (printed(year=2015, end=f"https://doi.org/{SILT.doi}"), "miscited wrong-year"),
        (printed(place="52, 505-532", end=f"https://doi.org/{SILT.doi}"), "miscited wrong-volume-or-page"),
        (printed(place="36(35), 505-532"), "miscited wrong-volume-or-page part-not-compared"),
        (printed(place="35(2), 505-599"), "miscited wrong-volume-or-page"),
        (printed(place="35(2), 700"), "miscited wrong-volume-or-page"),
        (printed(end=f"doi:{SILT.doi}99"), "miscited unregistered-identifier!"),
        (printed(end=f"doi:{SILT.doi[:-2]}"), "miscited unregistered-identifier!"),
        (printed(title=TITLE.replace("silt", "sand"), venue="Nature", year=2018), "not_found paper-not-found!"),
        (printed(end="See also Quill and Ashgrove, Marine Geology 12 (2020) 44."), "verified unexplained-text"),
        (printed(end="Accessed from the harbour library's server, 3 May 2020."), "verified"),
    ],
)
def test_a_printed_reference(cited, expected):
    assert told(cited, SILT) == expected


@pytest.mark.parametrize(
    ("cited", "found", "expected"),
    [
        ("Varga Osei, Ilona", "Varga, Ilona", "miscited wrong-authors"),
        ("Varga Ney, Ilona", "Varga, Ilona", "verified"),
        ("Varga, Ilona", "Varga Osei, Ilona", "verified"),
        ("Osei Varga, Ilona", "Ilona Osei Varga", "verified"),
        ("Osei Varga, Ilona", "Varga, Ilona O.", "verified"),
    ],
)
def test_a_surname_may_be_shortened_or_parted_otherwise_but_not_added_to(cited, found, expected):
    assert told(fields_of(SILT, author=cited), replace(SILT, authors=(found,))) == expected


@pytest.mark.parametrize("venue", ["Springer", "arXiv"])
def test_a_publisher_or_server_with_no_volume_is_named_as_not_compared(venue):
    assert told(fields_of(SILT, journal=venue, volume=None, pages=None), SILT) == "verified part-not-compared"


@pytest.mark.parametrize("changes", [{"issue": ""}, {"issue": "Suppl 1"}, {"source": "openalex"}])
def test_an_issue_that_no_sound_record_contradicts_is_named_as_not_compared(changes):
    assert told(printed(place="35(3), 505-532"), replace(SILT, **changes)) == "verified part-not-compared"


def test_an_issue_that_the_parser_missed_agrees():
    cited = replace(claim(printed(place="C-35(2), 505-532")), issue="31")
    assert told(cited, SILT) == "verified"


def test_a_look_alike_is_told_what_it_resembles():
    cited = fields_of(SILT, doi=None, title=TITLE.replace("silt", "sand"), journal="Nature", year="2018")
    assert f"It resembles “{TITLE}”" in judged(cited, SILT).findings[0].message


def test_co_authors_added_to_one_author_are_a_warning():
    assert told(printed(by="Varga, I., Quill, M., Ashgrove, D., & Osei, K."), ALONE) == "miscited wrong-authors"


def test_a_stranger_late_in_a_long_list_is_found():
    names = tuple(f"{a}{b}berg, Ann" for a in "BCDFGHKLM" for b in ("al", "en", "ir", "os", "ut", "ya", "ew", "ix"))
    work = replace(SILT, authors=names)
    assert told(fields_of(work), work) == "verified"
    assert told(fields_of(work, author=" and ".join([*names, "Quill, Marta"])), work) == "miscited wrong-authors"


def test_a_few_strangers_among_hundreds_are_only_a_warning():
    names = [f"{a}{b}{c}berg, Ann" for a in "BCDFGHKLM" for b in "aeiou" for c in "lnrstvx"]
    strangers = [f"Quill{a}{b}, Marta" for a in "aeiou" for b in "bcdfghk"]
    work = replace(SILT, authors=tuple(names))
    assert told(fields_of(work, author=" and ".join([*names, *strangers])), work) == "miscited wrong-authors"


@pytest.mark.parametrize("name", ["World Health Organization", "WHO"])
def test_a_group_that_the_record_names_agrees(name):
    work = replace(SILT, groups=("World Health Organization",))
    assert told(fields_of(SILT, author=f"{{{name}}}"), work) == "verified"


def test_a_note_may_cite_pages_inside_the_article():
    def in_note(pages):
        return replace(claim(printed(place=f"35(2), {pages}")), in_note=True)

    assert told(in_note("510-12"), SILT) == "verified"
    assert told(in_note("540-42"), SILT) == "miscited wrong-volume-or-page"


def test_a_translated_title_is_never_an_error_nor_silently_verified():
    assert told(printed(), GERMAN) == "unchecked part-not-compared"
    assert told(printed(end="(in German)"), GERMAN) == "verified part-not-compared"
    assert told(printed(place="61, 12-19"), GERMAN) == "not_found paper-not-found!"


def test_parts_that_the_record_lacks_are_named():
    judgement = judged(fields_of(SILT), replace(SILT, authors=(), venues=(), pages=""))
    assert judgement.verdict == "verified"
    assert [one.message for one in judgement.findings] == [
        "The authors, venue and pages could not be compared with a record."
    ]


def test_a_record_whose_title_breaks_off_contradicts_nothing():
    assert told(printed(), replace(SILT, title="Seasonal transport of silt through (")) == "verified part-not-compared"


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"journal": "International Journal of Legal Medicine"}, "not_found"),
        ({"journal": "Law and Human Behavior"}, "not_found"),
        ({"journal": "Georgetown Journal of Legal Ethics"}, "unchecked"),
        ({"type": "incollection", "journal": "", "booktitle": "Computer Vision - ECCV 2020"}, "not_found"),
        ({"type": "incollection", "journal": "", "booktitle": "A Companion to Glaciers"}, "unchecked"),
    ],
)
def test_only_thinly_indexed_venues_excuse_a_miss(changes, expected):
    assert judged(INVENTED | changes).verdict == expected


def _apa(fields):
    people = (name.split(", ") for name in fields["author"].split(" and "))
    names = ", ".join(f"{parts[0]}, {parts[1][0]}." if parts[1:] else parts[0].strip("{}") for parts in people)
    link = f" https://doi.org/{fields['doi']}" if "doi" in fields else ""
    return "{} ({year}). {title}. {journal}, {volume}, {pages}.{}".format(names, link, **fields)


WORDS = st.sampled_from(["harbour", "quantum", "maternal", "volcanic", "fiscal"])
STRANGERS = st.sampled_from(["Quill, Marta", "Osei, Kwabena", "Li, Wei", "{National Tidal Institute}"])


@st.composite
def changed(draw, fields):
    """The fields with one part changed."""
    title, names = fields["title"].split(), fields["author"].split(" and ")
    title[draw(st.integers(0, len(title) - 1))] = draw(WORDS)
    names[draw(st.integers(0, len(names) - 1))] = draw(STRANGERS)
    start = int(fields["pages"].split("-")[1]) + draw(st.integers(2, 900))
    changes = [
        {"title": " ".join(title)},
        {"title": f"{fields['title']}: a {draw(WORDS)} {draw(WORDS)} study"},
        {"author": " and ".join(names)},
        {"author": f"{fields['author']} and {draw(STRANGERS)}"},
        {"journal": f"{fields['journal']} {draw(st.sampled_from(['Letters', 'Reviews', 'Physics']))}"},
        {"journal": draw(st.sampled_from(["Science", "BMJ", "Annals of Botany"]))},
        {"year": str(int(fields["year"]) + draw(st.sampled_from([-9, -2, 2, 4])))},
        {"volume": str(int(fields["volume"]) + draw(st.integers(1, 60)))},
        {"pages": f"{start}-{start + 9}"},
    ]
    if "doi" in fields:
        changes.append({"doi": fields["doi"] + str(draw(st.integers(0, 999)))})
    return fields | draw(st.sampled_from(changes))


@seed(11)
@settings(max_examples=300, deadline=None, database=None)
@given(st.data(), st.sampled_from([SILT, ALONE, LSTM, SHANNON, DEEP_LEARNING]), st.booleans(), st.booleans())
def test_no_change_to_one_part_leaves_a_reference_verified(data, work, has_doi, is_printed):
    true = fields_of(work, doi=work.doi if has_doi else None)
    write = _apa if is_printed else dict
    assert told(write(true), work, RESNET) == "verified"
    assert judged(write(data.draw(changed(true))), work, RESNET).verdict != "verified"
