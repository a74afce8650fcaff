"""Reading documents, annotating them, and the HTML report."""

import random
import textwrap
import zipfile
from collections.abc import Iterator
from pathlib import Path

import pypdfium2 as pdfium
from lxml import etree

from benchmarks.timing import Measurement, time_call
from tests.documents import factories
from verify_refs.core.model import Comparison, Evidence, File, Finding, Location, Reference, Report, Severity, Verdict
from verify_refs.documents import Source
from verify_refs.reports import html
from verify_refs.reports.annotate import annotated_copy

SYLLABLES = ["bar", "den", "ford", "gal", "har", "kin", "lor", "man", "nel", "ros", "ston", "wil"]
WORDS = ["the", "court", "held", "that", "a", "claim", "must", "be", "plausible", "and", "evidence", "of", "which"]
BARE_PDFIUM = "import sys, pypdfium2; [p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(sys.argv[1])]"


def name(chance):
    return "".join(chance.choices(SYLLABLES, k=3)).capitalize()


def sentence(chance, length=40):
    return " ".join(chance.choices(WORDS, k=length)).capitalize() + "."


def citation(chance):
    where = f"{chance.randint(1, 900)} F.3d {chance.randint(1, 1400)}"
    return f"{name(chance)} v. {name(chance)}, {where} (9th Cir. {chance.randint(1994, 2018)})"


def argument(chance, paragraphs):
    return [f"{sentence(chance)} See {citation(chance)}. {sentence(chance)}" for _ in range(paragraphs)]


def pleading(chance, pages):
    """28 numbered lines a page, with a stamp, a foot and about four citations."""
    rows = textwrap.wrap(" ".join(argument(chance, 6 * pages)), 88)
    return factories.pdf(
        *(
            factories.text(150, 20, f"Case 1:24-cv-00100 Document 9 Filed 03/02/26 Page {page + 1} of {pages}")
            + factories.lines(map(str, range(1, 29)), x=40, y=72, step=23)
            + factories.lines(rows[28 * page : 28 * page + 28], y=72, step=23)
            + factories.text(72, 750, f"MOTION TO DISMISS - {page + 1}")
            for page in range(pages)
        )
    )


def article(chance, pages):
    """Two columns of 60 lines, ending in 80 references."""
    references = [
        f"[{number}] A. {name(chance)} and B. {name(chance)}. {sentence(chance, 9)} "
        f"Journal of {name(chance)}, {number}(2):10-19, {chance.randint(1990, 2024)}."
        for number in range(1, 81)
    ]
    listed = ["References", *(row for reference in references for row in textwrap.wrap(reference, 58))]
    rows = (
        textwrap.wrap(" ".join(sentence(chance) for _ in range(40 * pages)), 58)[: 120 * pages - len(listed)] + listed
    )
    columns = [
        factories.lines(rows[start : start + 60], x=54 + 260 * (start // 60 % 2), y=60, step=11, size=9)
        for start in range(0, len(rows), 60)
    ]
    return factories.pdf(*(b"".join(columns[start : start + 2]) for start in range(0, len(columns), 2)))


def report_on(source, citations):
    """One reference in five has an error, and every one has evidence and a comparison."""
    references, start = [], 0
    for number, cited in enumerate(citations):
        start = source.document.text.index(cited, start)
        compared = (Comparison("case name", cited, cited.replace(" v. ", " Corp. v. ")),)
        wrong = (Finding("wrong-name", Severity.ERROR, "The case has another name.", None, compared),)[
            : number % 5 == 0
        ]
        evidence = Evidence(
            "caselaw", cited, f"https://example.org/{number}", {}, "2027-01-01", () if wrong else compared
        )
        location = Location(source.path, number + 1, 1, None, start, start + len(cited))
        verdict = Verdict.MISCITED if wrong else Verdict.VERIFIED
        references.append(Reference("case", cited, {}, (location,), verdict, findings=wrong, evidence=(evidence,)))
    return Report((File(source.path),), tuple(references), texts={source.path: source.document.text})


def read(path):
    return Source(path.name, path.read_bytes()).document.body


def bare_pdfium(path):
    return [page.get_textpage().get_text_range() for page in pdfium.PdfDocument(path)]


def bare_lxml(path):
    with zipfile.ZipFile(path) as archive:
        return "".join(etree.fromstring(archive.read("word/document.xml")).itertext())


def measurements(folder: Path) -> Iterator[Measurement]:
    chance = random.Random(1)
    for title, data in (
        ("a 100-page PDF brief on pleading paper", pleading(chance, 100)),
        ("a 30-page PDF paper in two columns", article(chance, 30)),
    ):
        (path := folder / "document.pdf").write_bytes(data)
        floor = time_call(lambda path=path: bare_pdfium(path))
        yield Measurement(f"Read {title}", time_call(lambda path=path: read(path)), floor, "pdfium's text alone")

    citations = [citation(chance) for _ in range(10_000)]
    paragraphs = (factories.paragraph(sentence(chance, 15), factories.run(cited, "<w:i/>"), ".") for cited in citations)
    (path := folder / "document.docx").write_bytes(factories.docx(*paragraphs))
    floor = time_call(lambda: bare_lxml(path))
    yield Measurement("Read a DOCX of 10,000 paragraphs", time_call(lambda: read(path)), floor, "lxml's text alone")
    source = Source(path.name, path.read_bytes())
    report = report_on(source, citations)
    yield Measurement("Add 2,000 comments to it", time_call(lambda: annotated_copy(source, report)))
    seconds, size = time_call(lambda: html.render(report)), len(html.render(report)) / 1e6
    yield Measurement("HTML report of its 10,000 references, with the text", seconds, target=2, note=f"{size:.0f} MB")
