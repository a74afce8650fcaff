import pytest

from verify_refs import catalogue
from verify_refs.documents import Source
from verify_refs.statutes.claim import written


def mentions(text, kind="statute"):
    return list(catalogue.KINDS[kind].extract(Source("brief.txt", text.encode()), None))


def read(text):
    """Each citation, with a question mark if nothing may be held against it."""
    return [
        f"{one.claim.cite}{written(one.claim.labels)}{'?' * one.claim.is_guess}" if one.claim else one.decided.verdict
        for one in mentions(text)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sued under 42 USC 1983 for it", ["42 U.S.C. § 1983"]),
        ("42 U. S. C. §2000e–2(a)(1).", ["42 U.S.C. § 2000e-2(a)(1)"]),
        ("42 U.S.C.A. § 2000e-\n2 (a).", ["42 U.S.C. § 2000e-2(a)"]),
        ("42 U.S. Code § 1983", ["42 U.S.C. § 1983"]),
        ("Title 18, United States Code, Section 1343.", ["18 U.S.C. § 1343"]),
        ("section 1343 of title 18, United States Code", ["18 U.S.C. § 1343"]),
        ("Title 42, Section 1983 of the United States Code", ["42 U.S.C. § 1983"]),
        ("42 U.S.C. &sect; 1983; 42 U.S.C. Â§ 1983; 42 U.S.C. $ 1983", ["42 U.S.C. § 1983"] * 3),
        ("\uff14\uff12 U.S.C. § \uff11\uff19", ["42 U.S.C. § 19"]),
        ("42 U.S.C. ch. 21; U.S.C. § 1983; 42 U.S.C. § 1,983", ["unchecked"] * 3),
        ("Fed. R. Civ. Proc., rule 12; F.R.Civ.P. 12; Sup. Ct. R. 10", [*["Fed. R. Civ. P. 12"] * 2, "skipped"]),
        ("See Exec. Order No. 14,110.", ["skipped"]),
        ("under DFARS 252.204-7012 and E.O. 13769", ["skipped"] * 2),
        ("an executive order of 2019", []),
        ("I.R.C. § 501(c)(3)", ["26 U.S.C. § 501(c)(3)"]),
        ("28 U.S.C. §§ 1331, 1343(a), and 1367.", ["28 U.S.C. § 1331", "28 U.S.C. § 1343(a)", "28 U.S.C. § 1367"]),
        ("18 U.S.C. §§ 1961-68.", ["18 U.S.C. § 1961", "18 U.S.C. § 1968?"]),
        ("42 U.S.C. §§ 2000e-2000e-17.", ["42 U.S.C. § 2000e", "42 U.S.C. § 2000e-17?"]),
        ("7 U.S.C. § 1308-1.", ["7 U.S.C. § 1308-1?"]),
        ("15 U.S.C. § 80a-35(b).", ["15 U.S.C. § 80a-35(b)"]),
        ("28 U.S.C. §§ 1331, 30 days later", ["28 U.S.C. § 1331"]),
        ("28 U.S.C. §§ 1331, 42 U.S.C. § 1983", ["28 U.S.C. § 1331", "42 U.S.C. § 1983"]),
        ("under 42 U.S.C. § 1983 (2) for negligence", ["42 U.S.C. § 1983"]),
        ("15 U.S.C. § 45(a)(1).10 And", ["15 U.S.C. § 45(a)(1)"]),
        ("47 U.S.C. 47 U.S.C. 227(b).", ["47 U.S.C. § 227(b)"]),
        ("5 U.S.C.\n 4F\n§ 706(2).", ["5 U.S.C. § 706(2)"]),
        ("law.142 U.S.C. § 1983", ["142 U.S.C. § 1983?"]),
        ("42 U.S.C. § 1983. Id. § 1985(3).", ["42 U.S.C. § 1983", "42 U.S.C. § 1985(3)?"]),
        ("17 CFR 240.10b-5(b)", ["17 C.F.R. § 240.10b-5(b)"]),
        ("Treas. Reg. § 1.401(k)-1(a)", ["26 C.F.R. § 1.401(k)-1(a)"]),
        ("41 C.F.R. § 60-1.4", ["41 C.F.R. § 60-1.4"]),
        ("FAR 52.219-4", ["48 C.F.R. § 52.219-4"]),
        ("29 C.F.R. pt. 1614", ["29 C.F.R. pt. 1614"]),
        ("41 C.F.R. pt. 60-1.", ["41 C.F.R. pt. 60-1"]),
        ("29 C.F.R. §§ 1614.101-110.", ["29 C.F.R. § 1614.101", "29 C.F.R. § 1614.110?"]),
        ("29 C.F.R. §§ 1614.101-1614.110.", ["29 C.F.R. § 1614.101", "29 C.F.R. § 1614.110?"]),
        ("Pub. L. No. 111–148, 124 Stat. 119", ["Pub. L. 111-148", "124 Stat. 119"]),
        ("85 Fed. Reg. 30,026 (2020)", ["85 Fed. Reg. 30026"]),
        ("Fed.R.Civ.P. 12(b)(6)", ["Fed. R. Civ. P. 12(b)(6)"]),
        ("FRE 702", ["Fed. R. Evid. 702"]),
        ("**42 U.S.C. § 1983**", ["42 U.S.C. § 1983"]),
        ("Rule 33 of the Federal Rules of Criminal Procedure.", ["Fed. R. Crim. P. 33"]),
        ("Federal Rules of Evidence 401 and 403.", ["Fed. R. Evid. 401", "Fed. R. Evid. 403"]),
        ("The Federal Rules of Evidence 12\nConclusion", ["Fed. R. Evid. 12?"]),
        ("Fed. R. Civ. P. 56.2 The motion", ["Fed. R. Civ. P. 56.2?"]),
        ("Rule 56.1 applies, as 28 U.S.C. § 2071 allows.", ["28 U.S.C. § 2071", "skipped"]),
    ],
)
def test_a_citation_is_read(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize("cited", ["Cal. Civ. Code § 1714(a)", "Local Rule 56.1", "Tex. R. Civ. P. 166a"])
def test_a_states_or_local_provision_is_skipped_and_its_quotation_counts_as_unchecked(cited):
    *_, one = mentions(f"28 U.S.C. § 1332. “Everyone is responsible for the result of his willful acts.” {cited}.")
    assert one.decided.verdict == "skipped"
    assert [(finding.rule, finding.reason_code) for finding in one.decided.findings] == [
        ("quote-unchecked", "coverage")
    ]


@pytest.mark.parametrize("text", ["50 U.S.C. App. § 2401.", "50 U.S.C. § 1701 note.", "note following 8 U.S.C. § 1101"])
def test_notes_and_appendices_are_left_to_a_person(text):
    assert [one.decided.reason_code for one in mentions(text)] == ["by-hand"]


def test_an_id_with_a_page_gives_its_quotation_to_the_register():
    *_, one = mentions("85 Fed. Reg. 30,026 (2020). “The agency did not weigh the costs at all.” Id. at 30,030.")
    assert (one.identity, len(one.claim.quotations)) == ("85 Fed. Reg. 30026", 1)


def test_the_kind_for_cases_lists_no_provision():
    assert mentions("See 42 U.S.C. § 1983; Cal. Civ. Code § 1714.", "case") == []


@pytest.mark.parametrize(
    ("lead", "is_sure"), [(" states that", True), (", and the agency then notes that it", False), (" provides:", True)]
)
def test_words_are_a_provisions_only_if_it_is_the_speaker(lead, is_sure):
    (one,) = mentions(f"21 U.S.C. § 355{lead} “did not define the term to include a request.”")
    assert [quotation.is_sure for quotation in one.claim.quotations] == [is_sure]


def test_words_in_a_provisions_parenthetical_are_its_own():
    (one,) = mentions("See 47 U.S.C. § 227(b) (barring calls “using any automatic telephone dialing system”).")
    assert [quotation.is_sure for quotation in one.claim.quotations] == [True]


def test_a_table_of_authorities_is_no_block_quotation():
    rows = "".join(f"     § 355({label}) {'.' * 40}3\n" for label in "abcdefgh")
    assert not any(one.claim.quotations for one in mentions(f"Statutes:\n\n{rows}\n21 U.S.C. § 371 {'.' * 40}28\n"))


@pytest.mark.parametrize(
    ("full", "bare", "expected"),
    [
        ("21 U.S.C. § 355", "under § 355(b)", ["21 U.S.C. § 355(b)"]),
        ("42 U.S.C. § 1983", "a Section 1983 claim", ["42 U.S.C. § 1983"]),
        ("42 U.S.C. § 1983", "§§ 1983 and 1985(3)", ["42 U.S.C. § 1983", "42 U.S.C. § 1985(3)?"]),
        ("42 U.S.C. § 1983", "§ 1999", ["42 U.S.C. § 1999?"]),
        ("42 U.S.C. § 1983", "§ 2001", ["unchecked"]),
        ("45 C.F.R. § 155.305", "§ 155.320(c)", ["45 C.F.R. § 155.320(c)?"]),
        ("7 U.S.C. § 100", "§ 100(z)", ["7 U.S.C. § 100(z)"]),
        ("7 U.S.C. § 99", "§ 99(z)", ["7 U.S.C. § 99(z)?"]),
        ("7 U.S.C. § 99", "§ 99(z) of the Lease", ["skipped"]),
        ("7 U.S.C. § 552; 5 U.S.C. § 552", "§ 552(a)", ["unchecked"]),
        ("21 U.S.C. § 355", "section 505(b) of the FDCA, and later § 505(j)", ["skipped", "skipped"]),
        ("21 U.S.C. § 355", "Restatement (Second) of Torts § 402A", ["skipped"]),
        ("21 U.S.C. § 355", "§ 4.2(a)", ["skipped"]),
        ("Pub. L. 111-148, § 1501", "nothing", []),
        ("Cal. Civ. Code § 1714", "§ 1714(a) and § 1668", ["skipped", "skipped"]),
        ("Fed. R. Civ. P. 12", "Rule 12(b)(6)", ["Fed. R. Civ. P. 12(b)(6)"]),
        ("Fed. R. Civ. P. 12; Fed. R. Evid. 702", "Rules 403 and 404", ["Fed. R. Evid. 403?", "Fed. R. Evid. 404?"]),
        ("Fed. R. Civ. P. 12; Fed. R. App. P. 38", "Rule 16", ["unchecked"]),
        ("Fed. R. Evid. 702", "Rule 809", ["unchecked"]),
        ("Fed. R. Civ. P. 12", "Supreme Court Rule 12, and Rule 10b-5", ["skipped", "skipped"]),
        ("Ames v. Pike, 12 F.3d 44 (2d Cir. 1993)", "Rule 56", ["unchecked"]),
    ],
)
def test_a_bare_number_is_tied_to_the_code_that_is_cited_in_full_or_else_listed(full, bare, expected):
    assert read(f"See {full}. They rely on {bare}.") == read(f"See {full}.") + expected


def test_bare_numbers_in_a_text_that_cites_no_law_are_no_citations():
    assert mentions("Hold the Federal Register 7 days. Section 1983 and Rule 56 are in § 4.2.") == []


def test_bare_numbers_make_one_entry_that_names_them(command):
    outcome = command.extract(
        {"brief.txt": "See 28 U.S.C. § 1331. Rule 56, § 1983 and Rule 56(a) apply, as § 4.2 does."}
    )
    listed = [(one["text"], one["verdict"], len(one["locations"])) for one in outcome.references[1:]]
    assert listed == [("Rule 56, § 1983", "unchecked", 3), ("§ 4.2", "skipped", 1)]


@pytest.mark.parametrize("form", ["{} § 355(b).", "Section 355(b) provides that {}", "See § 355(b). {} Id."])
def test_a_quotation_leans_on_a_bare_citation(form):
    *_, one = mentions("See 21 U.S.C. § 355. So be it. " + form.format("“No person shall sell a new drug by night.”"))
    assert (one.identity, len(one.claim.quotations)) == ("21 U.S.C. § 355", 1)


def test_a_rule_that_a_sentence_speaks_of_takes_no_quotation_and_no_id_from_a_case():
    text = "Ames v. Pike, 12 F.3d 44 (2d Cir. 1993). Under Rule 56, “a court must view all facts kindly.” Id. at 45."
    assert [len(one.claim.quotations) for one in mentions(text, "case")] == [0, 1]


@pytest.mark.parametrize(("count", "kind"), [(20, "statute"), (21, "case")])
def test_a_quotation_with_an_id_after_a_very_long_list_is_left_to_a_person(count, kind):
    text = f"42 U.S.C. §§ {', '.join(map(str, range(101, 101 + count)))}. “No person shall sell a drug by night.” Id."
    assert sum(len(one.claim.quotations) for one in mentions(text, kind) if one.claim) == 1
