import json
import zipfile

import msgspec
import pytest

from tests.cases.us import fakes, world
from tests.documents import factories
from verify_refs import configuration, pipeline
from verify_refs.agents import mcp_server
from verify_refs.cases.claim import Authority, CaseClaim, Quotation
from verify_refs.cases.opinion import source_text
from verify_refs.cases.opinion.reading import Reading
from verify_refs.cases.opinion.source_text import OpinionText
from verify_refs.cases.record import CaseRecord, Opinion
from verify_refs.core.model import Judgement, Location, Mention, Statement, Verdict
from verify_refs.documents import Source
from verify_refs.papers.judge import abstracts
from verify_refs.papers.sources import crossref, openalex
from verify_refs.papers.work import Work
from verify_refs.pipeline import support
from verify_refs.pipeline.items import Item
from verify_refs.reports.mentions import by_mention

FILLER = "The parties have briefed the question at length, and we have heard them on it twice. " * 8
PAGES = [world.FIRST_PAGE + FILLER, world.SECOND_PAGE + FILLER, world.THIRD_PAGE]
OPINIONS = [
    {"text": "".join(PAGES), "pages": [[len(PAGES[0]), 101], [len(PAGES[0] + PAGES[1]), 102]]},
    {"text": world.DISSENT, "type": "dissent"},
]
RECORDS = [
    world.case("Harlow v. Dunmore Freight", ["500 F.3d 100"], "2007-08-01", "ca9", last_page=112, opinions=OPINIONS),
    world.case("Orrin v. Talbot Mills, Inc.", ["30 F.4th 200"], "2022-03-04", "ca11", opinions=OPINIONS),
]
HARLOW = "Harlow v. Dunmore Freight, 500 F.3d 100"
ORRIN = "Orrin v. Talbot Mills, 30 F.4th 200 (11th Cir. 2022)"
TRUE = "The carrier bears the burden of proving notice."
UNRELATED = "Punitive damages require <s>malice</s> by a managing agent."
ABSTRACT = "Zebrafish regenerate heart muscle after injury, and we trace the new cells to those that survive it. " * 2


@pytest.fixture
def law(services):
    fakes.install(services, RECORDS)
    return services


def check(command, text, *options):
    command.write({"brief.txt": text})
    return command("check", "brief.txt", "--only", "cases", *options, env=fakes.TOKEN)


def supports(command, text):
    outcome = check(command, text, "--format", "json")
    return outcome, [one for reference in outcome.references for one in reference["support"]]


def test_a_source_that_says_nothing_like_it_gets_a_note_and_no_other_verdict(command, law):
    outcome, (true, unrelated) = supports(command, f"{TRUE} {HARLOW}.\n\n{UNRELATED} Id.")
    (finding,) = outcome.references[0]["findings"]
    assert (outcome.status, outcome.verdicts) == (0, ["verified"])
    assert (finding["rule"], finding["severity"], finding["location"]["line"]) == ("weak-support", "note", 3)
    assert (true["sentence"], true["is_weak"], unrelated["is_weak"]) == (TRUE, False, True)
    assert "The burden of proving notice rests on the carrier." in true["passages"][0]["text"]


def test_a_passage_says_its_page_and_whose_it_is(command, law):
    ticket = "Those who buy a ticket are taken to know the contract."
    _, found = supports(command, f"{TRUE} {HARLOW}, 101. {TRUE} Id. at 100. {ticket} Id.")
    on_pin, off_pin, dissent = (one["passages"][0] for one in found)
    assert (on_pin["page"], on_pin["is_off_pin"], on_pin["part"]) == (101, False, None)
    assert (off_pin["page"], off_pin["is_off_pin"]) == (101, True)
    assert dissent["part"] == "a dissent"


def test_no_quota_is_spent_on_a_sentence_but_a_text_bought_for_a_quotation_is_used(command, law):
    outcome = check(command, f"{UNRELATED} {ORRIN}.")
    assert "0 of 1 citing sentence with the source; 1 had no text to compare." in outcome.stdout
    assert not [asked for asked in law.asked("courtlistener") if "opinions" in asked.path]
    _, found = supports(command, f"{UNRELATED} {ORRIN}. “The burden of proving notice rests on the carrier.” Id.")
    assert [one["is_weak"] for one in found] == [True, False]


def test_every_view_lists_what_to_read_first(command, law):
    text = f"{TRUE} {HARLOW}. {UNRELATED} Id."
    terminal, page = check(command, text).stdout, check(command, text, "--format", "html").stdout
    assert f"Cited for: {UNRELATED}" in terminal.partition("Read these first (1)")[2]
    assert "Notes" not in terminal
    assert TRUE not in terminal
    assert "&lt;s&gt;malice" in page.partition('id="to-read"')[2].partition("</section>")[0]
    assert "<s>malice" not in page
    assert "The burden of proving notice rests" in page.partition('id="ledger"')[2]


def test_a_setting_takes_the_note_off_the_list(command, law):
    command.write({"verify-refs.toml": '[severity]\nweak-support = "off"\n'})
    assert "Read these first" not in check(command, f"{UNRELATED} {HARLOW}.").stdout


def test_an_annotated_copy_has_the_list_and_a_comment_at_the_citation(command, law):
    text = f"Punitive damages require malice by a managing agent. {HARLOW}."
    command.write({"brief.docx": factories.docx(factories.paragraph(factories.run(text)))})
    command("check", "brief.docx", "--only", "cases", "--annotate", "marked.docx")
    comments = zipfile.ZipFile(command.folder / "marked.docx").read("word/comments.xml").decode()
    assert f"Read these first: {HARLOW}." in comments
    assert "READ THIS FIRST" in comments


def test_an_agent_gets_each_sentence_with_its_passages(isolated, law):
    report = pipeline.run(pipeline.Job([Source("a.txt", f"{TRUE} {HARLOW}, 101.".encode())]), configuration.load())
    (cited_for,) = mcp_server._answer(report).references[0].cited_for
    assert (cited_for.sentence, cited_for.is_weak) == (TRUE, False)
    assert cited_for.passages[0].startswith("Closest passage, on page 101: ")


def test_a_mention_with_only_the_note_stays_verified_beside_a_miscited_one(isolated, law):
    text = f"{TRUE} {HARLOW}, 15. {UNRELATED} {HARLOW}."
    (reference,) = pipeline.run(pipeline.Job([Source("a.txt", text.encode())]), configuration.load()).references
    assert [one.verdict for one in by_mention(reference).values()] == ["miscited", "verified"]


def compared(sentence, read_text):
    at = Location("paper.md")
    mention = Mention("paper", "[1]", at, "one", {}, None, statements=(Statement(sentence, at),))
    item = Item(mention, None, Judgement(Verdict.VERIFIED, read_text=read_text))
    support._compare_safely([item])
    return item.support[0]


def test_an_abstract_is_weak_only_on_another_subject():
    reader = abstracts.reader([Work("dblp"), Work("crossref", "Heart repair", abstract=ABSTRACT)])
    assert not compared("Unlike mice, adult zebrafish heal through a dedifferentiation programme.", reader).is_weak
    assert compared("Transformers translate faster than recurrent networks.", reader).is_weak
    assert not compared("Libraries were sequenced and aligned as previously described.", reader).is_weak
    german = compared("Die Zellen des Herzmuskels werden bei einer Verletzung ersetzt.", reader)
    assert (german.is_weak, german.reason) == (False, "The sentence is not in English.")


def test_a_crash_leaves_the_sentence_uncompared_and_says_so():
    found = compared(TRUE, lambda: 1 / 0)
    assert found.compared_with is None
    assert "ZeroDivisionError" in found.reason


def test_a_placeholder_is_no_abstract():
    assert abstracts.reader([Work("arxiv", abstract="word " * abstracts.SHORTEST_ABSTRACT)])
    assert not abstracts.reader([Work("arxiv", abstract="word " * (abstracts.SHORTEST_ABSTRACT - 1))])


@pytest.mark.parametrize(
    ("shape", "reply", "abstract"),
    [
        (
            crossref.Item,
            {"DOI": "10.1/a", "abstract": "<jats:title>Aim</jats:title><jats:p>A.</jats:p><jats:p>B</jats:p>"},
            "A. B",
        ),
        (openalex.Item, {"id": "W1", "title": "T", "abstract_inverted_index": {"b": [1], "a": [0, 2]}}, "a b a"),
        (openalex.Item, {"id": "W1", "title": "T", "abstract_inverted_index": "odd"}, ""),
        (openalex.Item, {"id": "W1", "title": "T"}, ""),
    ],
)
def test_abstracts_are_read_from_replies(shape, reply, abstract):
    assert msgspec.json.decode(json.dumps(reply), type=shape).work().abstract == abstract


def opinion_text(text, **more):
    return OpinionText.of(Reading(CaseRecord("Harlow"), (Opinion(text, **more),), "Harlow"))


def test_a_stub_or_an_excerpt_is_not_compared():
    enough = "x" * source_text.SHORTEST_COMPARED
    assert opinion_text(enough)
    assert not opinion_text(enough[1:])
    assert not opinion_text(enough, is_excerpt=True)


@pytest.mark.parametrize(
    ("quoted", "vouches"),
    [
        ("burden of proving notice rests on the carrier", True),
        ("of proving notice rests on the carrier", False),
        ("the burden of disproving fraud lies always with a seller", False),
    ],
)
def test_only_a_long_true_quotation_vouches_for_its_sentence(quoted, vouches):
    claim = CaseClaim(Authority(), quotations=(Quotation(quoted),))
    assert opinion_text("".join(PAGES)).excuses(claim, quoted) is vouches
