"""The judge on dossiers that are filled by hand, with no source and no extraction."""

import random

import pytest
from msgspec.structs import replace

from verify_refs.cases.claim import Authority, CaseClaim, LaterDecision, Pin, Quotation, parse_cite
from verify_refs.cases.opinion.reading import Reading
from verify_refs.cases.record import CaseRecord, Opinion
from verify_refs.cases.us.judge import consolidated
from verify_refs.cases.us.judge.dossier import CaseDossier, Listing
from verify_refs.cases.us.judge.verdict import judge

AT = parse_cite("500 F.3d 100")
CITED = Authority("Harlow v. Dunmore", (AT,), "ca9", 2007)
HARLOW = CaseRecord("Harlow v. Dunmore", (str(AT),), "2007-08-01", "ca9", last_page=112)
ENDLESS = replace(HARLOW, last_page=0)
RULE = "The burden of proving notice rests on the carrier"
PROSE = "We have read the record with care. "


def dossier_of(claim, records, found_by_name=()):
    """As if every source had answered in full."""
    authority = claim.authority
    dossier = CaseDossier(authority, claims=[claim])
    for cite in (*authority.cites, *authority.history):
        dossier.add(Listing("source", "", "citation", tuple(one for one in records if one.starts_at(cite)), cite))
        dossier.add(Listing("source", "", "volume", tuple(records), cite))
    dossier.add(Listing("source", "", "name", tuple(found_by_name)))
    dossier.add(Listing("source", "", "docket", ()))
    return dossier


def judged(claim, *records, found_by_name=(), opinions=(), nearby=None):
    claim = CaseClaim(claim) if isinstance(claim, Authority) else claim
    dossier = dossier_of(claim, records, found_by_name)
    reading = Reading(dossier.match.record, tuple(opinions), "") if dossier.wants_text else None
    (judgement,) = judge(dossier, reading, nearby or {})
    return judgement


def outcome(*arguments, **options):
    """The verdict, and each finding; one that leaves the run incomplete is shown by its reason."""
    judgement = judged(*arguments, **options)
    return " ".join(
        [judgement.verdict, *(f"{one.rule}:{one.reason_code or one.severity}" for one in judgement.findings)]
    )


def pinned(page, **more):
    return CaseClaim(CITED, (Pin(AT, page, page),), **more)


@pytest.mark.parametrize(
    ("changes", "filed_as", "expected"),
    [
        ({"name": "Harlow v. Doe"}, HARLOW.name, "unchecked"),
        ({"name": "Harlow v. Doe", "year": 2008}, HARLOW.name, "unchecked"),
        (
            {"name": "Harlow v. Doe", "year": 2009},
            HARLOW.name,
            "miscited wrong-case-name:error wrong-case-year:warning",
        ),
        ({"name": "In re Harlow", "court": "ca2"}, HARLOW.name, "miscited wrong-case-name:error wrong-court:warning"),
        ({"name": "Dunmore v. Harlow"}, HARLOW.name, "verified wrong-case-name:note"),
        ({"name": "Harlow v. Dunmoor"}, "Harlow v. Dunmor", "verified wrong-case-name:note"),
        ({"name": "Harlow v. Saul"}, "Harlow v. Kijakazi", "verified wrong-case-name:note"),
        ({"name": "Harlow", "name_is_guess": True}, HARLOW.name, "verified"),
        ({"docket": "06-1234"}, HARLOW.name, "verified case-part-unchecked:note"),
        ({}, "In re Dunmore", "unchecked case-part-unchecked:by-hand"),
        ({}, "The Ferry Toll Cases", "unchecked"),
        ({}, "The Good Ship Mary", "unchecked"),
        ({}, "Abel Quarles and Mary Quarles", "nonexistent page-in-another-case:error"),
    ],
)
def test_names(changes, filed_as, expected):
    assert outcome(replace(CITED, **changes), replace(HARLOW, name=filed_as)) == expected


def test_half_a_name_is_shown_with_the_case_that_is_there():
    judgement = judged(replace(CITED, name="Harlow v. United States"), HARLOW)
    assert "Harlow v. Dunmore, 500 F.3d 100 (9th Cir. 2007)" in judgement.reason


@pytest.mark.parametrize(
    ("caption", "full_name", "expected"),
    [
        ("Marianne Harlow and Jonathon Harlow v. Dunmore", "", "verified case-part-unchecked:note"),
        ("Marian Harlow and Jonathon Harlow v. Dunmore", "", "unchecked"),
        ("Marianne Harlow and Jonathon Harlow v. Dunmore, Inc.", "", "unchecked"),
        ("Marianne Harlow and Jonathon Harlow v. Dunmore", "Harlow v. Abel Dunmore", "unchecked"),
    ],
)
def test_only_a_long_caption_with_an_open_end_may_have_been_cut(caption, full_name, expected):
    record = replace(HARLOW, name=caption, full_name=full_name)
    assert outcome(replace(CITED, name="Harlow v. Dunmore Freight"), record) == expected


@pytest.mark.parametrize(
    ("caption", "full_name", "expected"),
    [
        ("Harlow v. Board of Education", "", "verified case-part-unchecked:note"),
        ("Harlow v. Board of Education", "Harlow v. Board of Education of Benning", "unchecked"),
        ("Harlow v. Board of Education of Benning", "", "unchecked"),
        ("Harlow v. Benning Board of Education", "", "unchecked"),
    ],
)
def test_a_place_that_only_a_short_caption_lacks_is_not_compared(caption, full_name, expected):
    record = replace(HARLOW, name=caption, full_name=full_name)
    assert outcome(replace(CITED, name="Harlow v. Board of Education of Dunmore"), record) == expected


@pytest.mark.parametrize(
    ("name", "is_guess", "expected"),
    [
        ("Harlow", True, "verified"),
        ("Pike", True, "unchecked"),
        ("Pike v. Ruddle", False, "miscited page-in-another-case:error"),
    ],
)
def test_a_short_form_is_compared_with_the_case_that_has_its_page(name, is_guess, expected):
    short = Authority(name, (parse_cite("500 F.3d 105"),), name_is_guess=is_guess, is_short=True)
    assert outcome(short, HARLOW) == expected


@pytest.mark.parametrize(
    ("ruling", "there", "date", "expected"),
    [
        ("aff'd", "Dunmore v. Harlow", "2009-03-01", "verified"),
        ("aff'd", "Dunmore v. Harlow", "2012-03-01", "miscited wrong-case-year:warning"),
        ("aff'd", "Dunmore v. Harlow", "2001-03-01", "miscited wrong-parallel:warning"),
        ("aff'd", "Pike v. Ruddle", "2009-03-01", "miscited wrong-parallel:error"),
        ("aff'd", "Harlow v. Ohio", "2009-03-01", "verified case-part-unchecked:by-hand"),
        ("aff'd sub nom.", "Pike v. Ruddle", "2009-03-01", "verified case-part-unchecked:by-hand"),
        ("aff'd", None, "", "verified case-part-unchecked:by-hand"),
        ("cert. denied", None, "", "verified case-part-unchecked:note"),
        ("cert. denied", "Pike v. Ruddle", "2009-03-01", "miscited wrong-parallel:warning"),
    ],
)
def test_history_must_be_of_the_same_dispute(ruling, there, date, expected):
    decision = LaterDecision((parse_cite("555 U.S. 40"),), ruling, ruling.startswith("cert"), year=2009)
    later = [CaseRecord(there, ("555 U.S. 40",), date, "scotus")] if there else []
    assert outcome(replace(CITED, later_decisions=(decision,)), HARLOW, *later) == expected


@pytest.mark.parametrize(
    ("page", "words", "strangers", "expected"),
    [
        (900, None, 1, "nonexistent"),
        (901, None, 1, "unchecked"),
        (40, 200, 1, "nonexistent"),
        (40, 199, 1, "unchecked"),
        (40, None, 2, "nonexistent"),
        (40, None, 3, "unchecked"),
    ],
)
def test_what_makes_a_page_of_orders(page, words, strangers, expected):
    cite = f"555 U.S. {page}"
    captions = ["Pike v. Ruddle", "Ames v. Corvin", "Lyle v. Marston"][:strangers]
    records = [CaseRecord(name, (cite,), "2009", "scotus", words=words) for name in captions]
    assert judged(Authority(CITED.name, (parse_cite(cite),), "scotus", 2009), *records).verdict == expected


@pytest.mark.parametrize(
    ("namesake", "expected"),
    [({}, "unchecked"), ({"court": "ca2"}, "nonexistent"), ({"date": "1999"}, "nonexistent")],
)
def test_two_cases_may_start_on_one_page(namesake, expected):
    uncited = replace(HARLOW, citations=(), **namesake)
    assert judged(CITED, replace(HARLOW, name="Pike v. Ruddle"), found_by_name=[uncited]).verdict == expected


@pytest.mark.parametrize(
    ("filed", "expected"), [("", "unchecked"), ("1987", "unchecked"), ("1986", "not_found"), ("2008", "not_found")]
)
def test_a_docket_fits_unless_its_date_rules_it_out(filed, expected):
    docket = CaseRecord(CITED.name, (), filed, "ca9", is_docket=True)
    assert judged(replace(CITED, cites=(parse_cite("2007 WL 55"),)), found_by_name=[docket]).verdict == expected


@pytest.mark.parametrize(("date", "expected"), [("1900-01-05", "warning"), ("1899-01-05", "note"), ("1900", "note")])
def test_a_year_that_is_one_off(date, expected):
    (finding,) = judged(replace(CITED, year=int(date[:4]) + 1), replace(HARLOW, date=date)).findings
    assert (finding.rule, finding.severity) == ("wrong-case-year", expected)


@pytest.mark.parametrize(
    ("citations", "expected"),
    [
        (("500 F.3d 100",), "verified"),
        (("501 F.3d 100",), "miscited wrong-citation:warning"),
        ((), "verified case-part-unchecked:note"),
    ],
)
def test_the_volume_of_a_case_that_has_no_page_yet(citations, expected):
    cited = replace(CITED, cites=(replace(AT, page=""),))
    assert outcome(cited, found_by_name=[replace(HARLOW, citations=citations)]) == expected


@pytest.mark.parametrize(("start", "is_joined"), [(950, True), (1000, False)])
def test_a_companion_is_named_only_among_the_captions(start, is_joined):
    head = Opinion(";".rjust(start) + " Harlow v. Dunmore, on appeal", "head-matter")
    assert consolidated.is_among(CITED.name, consolidated.captions((head,))) is is_joined


INSIDE, OUTSIDE, NOT_COMPARED = "verified", "miscited pin-outside-case:warning", "verified case-part-unchecked:note"


@pytest.mark.parametrize(
    ("page", "changes", "expected"),
    [
        (112, {}, INSIDE),
        (113, {}, OUTSIDE),
        (800, {"last_page": 0}, NOT_COMPARED),
        (801, {"last_page": 0}, OUTSIDE),
        (101, {"last_page": 100, "words": 400}, OUTSIDE),
        (101, {"last_page": 100, "words": 401}, NOT_COMPARED),
        (132, {"last_page": 100, "words": 3000}, NOT_COMPARED),
        (133, {"last_page": 100, "words": 3000}, OUTSIDE),
    ],
)
def test_pins(page, changes, expected):
    assert outcome(pinned(page), replace(HARLOW, **changes)) == expected


@pytest.mark.parametrize(
    ("page", "name", "expected"),
    [(130, "Pike v. Ruddle", NOT_COMPARED), (131, "Pike v. Ruddle", OUTSIDE), (131, HARLOW.name, NOT_COMPARED)],
)
def test_a_pin_past_the_start_of_a_later_case(page, name, expected):
    assert outcome(pinned(page), ENDLESS, CaseRecord(name, ("500 F.3d 130",))) == expected


@pytest.mark.parametrize(("page", "asked"), [(150, []), (151, ["500 F.3d 151"])])
def test_only_a_far_pin_is_worth_a_question(page, asked):
    assert list(map(str, dossier_of(pinned(page), [ENDLESS]).far_pins)) == asked


@pytest.mark.parametrize(
    ("marks", "expected"),
    [([140], INSIDE), ([141], NOT_COMPARED), ([137, 140], INSIDE), ([136, 140], NOT_COMPARED)],
)
def test_marks_that_leap_are_another_reporters(marks, expected):
    opinion = Opinion(PROSE * 3, pages=tuple((10 * n + 10, page) for n, page in enumerate(marks)))
    assert outcome(pinned(140), ENDLESS, opinions=[opinion]) == expected


@pytest.mark.parametrize(
    ("before", "is_separate"),
    [
        (PROSE * 30 + "Justice Ames, with whom Justice Pike and Justice Lyle join, dissenting.", True),
        (PROSE * 30 + "ABEL Q. AMES, Senior Circuit Judge, concurring in part and dissenting in part:", True),
        (PROSE * 30 + "Ames, J. (dissenting).", True),
        (PROSE * 30 + "MR. JUSTICE AMES, concurring in the result.", True),
        (PROSE * 30 + "See 410 U.S. 20 (Ames, J., dissenting).", False),
        (PROSE * 30 + "That was said by Justice Ames, dissenting.", False),
        (PROSE * 30 + "Justice Ames, dissenting, said otherwise.", False),
        (PROSE * 30 + "Ames, J., dissenting. So I think. Justice Pike delivered the opinion of the Court.", False),
        (PROSE * 27 + "Ames, J., dissenting.", False),  # only announced, at the head of the case
    ],
)
@pytest.mark.parametrize("is_id", [False, True])
def test_a_separate_opinion_is_known_by_its_heading(before, is_separate, is_id):
    claim, opinions = CaseClaim(CITED, quotations=(Quotation(RULE),), is_id=is_id), [Opinion(f"{before} {RULE}.")]
    expected = "miscited quote-not-majority:warning" if is_separate else "verified"
    assert outcome(claim, HARLOW, opinions=opinions) == expected
    assert outcome(replace(claim, cites_separate_opinion=True), HARLOW, opinions=opinions) == "verified"


@pytest.mark.parametrize(("length", "expected"), [(300, "miscited quote-not-majority:warning"), (301, "verified")])
def test_a_heading_is_short(length, expected):
    heading = "Justice Ames, with whom ".ljust(length, "x")
    opinions = [Opinion(f"{PROSE * 30}{heading}, dissenting. {RULE}.")]
    assert outcome(CaseClaim(CITED, quotations=(Quotation(RULE),)), HARLOW, opinions=opinions) == expected


@pytest.mark.parametrize(("length", "expected"), [(500, "miscited quote-not-majority:warning"), (499, "verified")])
def test_headnotes_are_not_the_court_unless_the_opinion_is_among_them(length, expected):
    opinions = [Opinion(RULE, "head-matter"), Opinion((PROSE * 20)[:length])]
    assert outcome(CaseClaim(CITED, quotations=(Quotation(RULE),)), HARLOW, opinions=opinions) == expected


@pytest.mark.parametrize(
    ("its_text", "expected", "said"),
    [
        (RULE, "quote-in-other-case", "is in Pike v. Ruddle, 410 U.S. 20, not in Harlow v. Dunmore."),
        (PROSE, "quote-not-found", "is not in the opinion."),
        ("", "quote-not-found", "Pike v. Ruddle is cited nearby, but its text was not to be had."),
    ],
)
def test_nearby_cases_are_tried_before_a_quotation_is_accused(its_text, expected, said):
    pike = Authority("Pike v. Ruddle")
    nearby = {
        pike: Reading(CaseRecord(pike.name, ("410 U.S. 20",)), (Opinion(its_text),), "Pike v. Ruddle, 410 U.S. 20")
    }
    claim = CaseClaim(CITED, quotations=(Quotation(RULE, nearby=(pike,)),))
    (finding,) = judged(claim, HARLOW, opinions=[Opinion(PROSE)], nearby=nearby).findings
    assert finding.rule == expected
    assert finding.message.endswith(said)


SURNAMES = "Harlow Dunmore Quarles Benning Yardley Sandoval Marston Tolliver Brandt Wexford Okafor Lindqvist".split()  # noqa: SIM905
PARTIES = ["{}", "{} Freight Co.", "{} Savings Bank", "City of {}", "{} County"]
STAND_INS = ["United States", "State", "People", "Ohio", "Doe", "Jane Roe", "Garland", "Commissioner"]


def true_citation(chance):
    """A record, its later history and its text, with a citation that says all that can be said of them."""
    first, second = (chance.choice(PARTIES).format(surname) for surname in chance.sample(SURNAMES[:6], 2))
    volume, page, year = chance.randrange(100, 900), chance.randrange(50, 900), chance.randrange(1995, 2015)
    cites = (parse_cite(f"{volume} F.3d {page}"), parse_cite(f"{volume - 50} U.S. App. D.C. {page + 7}"))
    name, later = f"{first} v. {second}", parse_cite("555 U.S. 40")
    records = [
        CaseRecord(name, tuple(map(str, cites)), f"{year}-05-06", "cadc", last_page=page + 9),
        CaseRecord(name, (str(later),), f"{year + 1}-05-06", "scotus"),
        CaseRecord("Pike v. Ruddle", ("555 U.S. 90",), f"{year + 1}-05-06", "scotus"),
    ]
    opinion = Opinion(f"{PROSE}{RULE}. {PROSE}", pages=((len(PROSE), page + 1), (len(PROSE + RULE) + 2, page + 2)))
    authority = Authority(name, cites, "cadc", year, later_decisions=(LaterDecision((later,), "aff'd", year=year + 1),))
    return CaseClaim(authority, (Pin(cites[0], page + 1, page + 1),), (Quotation(RULE),)), records, [opinion]


def with_one_part_changed(claim, chance):
    authority, (pin,) = claim.authority, claim.pins
    first, second = authority.name.split(" v. ")
    (cite, parallel), (later,) = authority.cites, authority.later_decisions
    stranger, step = chance.choice(SURNAMES[6:]), chance.choice([-7, -2, -1, 1, 3, 40])
    for other in (stranger, *STAND_INS):
        yield replace(claim, authority=replace(authority, name=f"{first} v. {other}"))
        yield replace(claim, authority=replace(authority, name=f"{other} v. {second}"))
    changes = [
        {"name": f"{first} v. {stranger} {second}"},
        {"name": f"{first} v. {second} Logistics LLC"},
        {"name": f"{first} ex rel. {stranger} v. {second}"},
        {"name": f"In re {second}"},
        {"name": f"{second} v. {first}"},
        {"year": authority.year + step},
        {"court": f"ca{chance.randrange(1, 12)}"},
        {"docket": "06-1234"},
        {"cites": (replace(cite, page=str(cite.number + step)), parallel)},
        {"cites": (replace(cite, volume=str(int(cite.volume) + step)), parallel)},
        {"cites": (replace(cite, reporter="F.2d"), parallel)},
        {"cites": (cite, replace(parallel, page=str(parallel.number + step)))},
        {"later_decisions": (replace(later, year=later.year + step),)},
        {"later_decisions": (replace(later, cites=(parse_cite(f"555 U.S. {chance.choice([90, 41])}"),)),)},
    ]
    yield from (replace(claim, authority=replace(authority, **change)) for change in changes)
    yield replace(claim, pins=(replace(pin, first=pin.first + step, last=pin.last + step),))
    words, place = RULE.split(), chance.randrange(1, 8)
    for changed in (
        [*words[:place], stranger, *words[place + 1 :]],
        [*words[:place], *words[place + 1 :]],
        [*words[:place], chance.choice(["not", "[not]", "[never]"]), *words[place:]],
        [*words[5:], ". . .", *words[:5]],
    ):
        yield replace(claim, quotations=(Quotation(" ".join(changed)),))


@pytest.mark.parametrize("seed", range(40))
def test_changing_any_one_part_of_a_true_citation_never_leaves_it_cleanly_verified(seed):
    chance = random.Random(seed)
    claim, records, opinions = true_citation(chance)
    assert outcome(claim, *records, opinions=opinions) == "verified"
    passed = [
        one for one in with_one_part_changed(claim, chance) if outcome(one, *records, opinions=opinions) == "verified"
    ]
    assert passed == []


@pytest.mark.parametrize(("at", "expected"), [("410 U.S. 20", "unchecked"), ("230 Ga. 20", "verified")])
def test_a_state_goes_unnamed_only_in_its_own_courts(at, expected):
    assert outcome(Authority("State v. Harlow", (parse_cite(at),)), CaseRecord("Georgia v. Harlow", (at,))) == expected


@pytest.mark.parametrize(
    ("court", "year", "on_file", "expected"),
    [
        ("ca2", 2008, "ca9", "miscited wrong-case-year:warning wrong-court:warning"),
        ("ca2", 2009, "ca9", "miscited wrong-case-year:warning wrong-court:error"),
        ("texapp", 2007, "", "miscited wrong-court:warning"),
        ("texapp", 1999, "", "miscited wrong-case-year:warning wrong-court:error"),
        ("ca2", 2007, "", "verified case-part-unchecked:note"),
    ],
)
def test_a_wrong_court_is_an_error_with_a_wrong_year(court, year, on_file, expected):
    assert outcome(replace(CITED, court=court, year=year), replace(HARLOW, court=on_file)) == expected


@pytest.mark.parametrize(
    ("parallel", "expected"),
    [
        ("560 U.S. 44", "miscited wrong-parallel:error"),
        ("12 F.4th 44", "miscited wrong-parallel:error"),
        ("2007 WL 4410", "verified case-part-unchecked:by-hand"),
        ("2007 U.S. App. LEXIS 4410", "verified case-part-unchecked:by-hand"),
        ("68 Fed. R. Serv. 3d 44", "verified case-part-unchecked:note"),
    ],
)
def test_a_parallel_must_be_able_to_print_the_case(parallel, expected):
    assert outcome(replace(CITED, cites=(AT, parse_cite(parallel))), HARLOW) == expected


@pytest.mark.parametrize(("page", "verdict"), [(2000, "verified"), (2001, "miscited")])
def test_a_denial_of_review_needs_a_possible_page(page, verdict):
    denial = LaterDecision((parse_cite(f"552 U.S. {page}"),), "cert. denied", is_on_petition=True)
    assert judged(replace(CITED, later_decisions=(denial,)), HARLOW).verdict == verdict


@pytest.mark.parametrize(("party", "notes"), [("Old Dunmore", " case-part-unchecked:note"), ("Ann Dunmore", "")])
def test_a_last_word_alone_gets_a_note_unless_a_given_name_comes_before_it(party, notes):
    assert outcome(CITED, replace(HARLOW, name=f"Harlow v. {party}")) == f"verified{notes}"
