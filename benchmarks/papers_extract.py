"""Finding paper references: a long PDF, a large .bib, a typed list and a manuscript, each as a whole process."""

import json
import random
import textwrap
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Measurement, run_command, scaled, time_command, time_python
from tests.documents.factories import lines, pdf

WORDS = "growth tidal sparse network protein signal model coastal learning response gene urban memory trial".split()  # noqa: SIM905
SURNAMES = ["Okafor", "Lindqvist", "Tanaka", "Moreau", "Silva", "Novak", "Haddad", "Brennan", "Kowalski", "Chen"]
READ_PDF = "import sys, pypdfium2 as p; [page.get_textpage().get_text_range() for page in p.PdfDocument(sys.argv[1])]"
READ_BIB = "import sys, bibtexparser; bibtexparser.parse_file(sys.argv[1], parse_stack=[])"
ROWS_IN_A_COLUMN = 60


def works(count):
    chance = random.Random(count)
    for number in range(count):
        title = " ".join(chance.choices(WORDS, k=9)).capitalize()
        yield number + 1, chance.sample(SURNAMES, 4), title, chance.randint(1990, 2024)


def reference(number, surnames, title, year):
    names = ", ".join(f"{surname}, A." for surname in surnames)
    return f"[{number}] {names} ({year}). {title}. Journal of Coastal Research, {number}(2), 101-119."


def entry(number, surnames, title, year):
    names = " and ".join(f"{surname}, Ren{{\\'e}}e" for surname in surnames)
    fields = {"author": names, "title": f"{{GPU}} {title}", "journal": "Journal of Coastal Research", "year": year}
    fields |= {"volume": number, "pages": "101--119", "doi": f"10.5555/coastal.{number}"}
    return f"@article{{key{number},\n" + "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items()) + "}\n"


def paper(pages, references):
    """Two columns of running text, and the list at the end."""
    listed = ["References", *(row for work in works(references) for row in textwrap.wrap(reference(*work), 58))]
    chance = random.Random(0)
    rows = [" ".join(chance.choices(WORDS, k=8)) for _ in range(pages * 2 * ROWS_IN_A_COLUMN - len(listed))] + listed
    columns = [rows[start : start + ROWS_IN_A_COLUMN] for start in range(0, len(rows), ROWS_IN_A_COLUMN)]
    drawn = [lines(column, x=50 + 270 * (n % 2), y=60, step=11, size=8) for n, column in enumerate(columns)]
    return pdf(*(left + right for left, right in zip(drawn[::2], drawn[1::2], strict=True)))


def manuscript(references, *, is_cited):
    """Four sentences for each entry, which cite by author and year."""
    chance, listed = random.Random(0), list(works(references))
    citations = [f" ({surnames[0]}{chr(97 + number % 26)} et al., {year})" for number, surnames, _, year in listed]
    text = [" ".join(chance.choices(WORDS, k=24)).capitalize() + (cited if is_cited else "") for cited in citations * 4]
    entries = (reference(n, [f"{names[0]}{chr(97 + n % 26)}", *names[1:]], *rest) for n, names, *rest in listed)
    return ".\n\n".join(text) + ".\n\n# References\n\n" + "\n\n".join(one.partition(" ")[2] for one in entries)


def timed(folder, name, content, expected):
    (folder / name).write_bytes(content)
    arguments = ("extract", folder / name, "--format", "json")
    found = len(json.loads(run_command(folder, *arguments).stdout)["references"])
    if found != expected:
        raise RuntimeError(f"{name}: {found} references were found, not {expected}")
    return time_command(folder, *arguments)


def measurements(folder: Path) -> Iterator[Measurement]:
    seconds = timed(folder, "paper.pdf", paper(pages=30, references=100), 100)
    floor = time_python(READ_PDF, folder / "paper.pdf")
    yield Measurement("extract a 30-page PDF with 100 references", seconds, floor, "pypdfium2's text alone", target=1)

    count = scaled(10_000)
    seconds = timed(folder, "refs.bib", "\n".join(entry(*work) for work in works(count)).encode(), count)
    floor = time_python(READ_BIB, folder / "refs.bib")
    yield Measurement(f"extract a .bib of {count:,} entries", seconds, floor, "bibtexparser alone", target=5)

    listed = "# References\n\n" + "\n".join(reference(*work) for work in works(1_000))
    seconds = timed(folder, "list.md", listed.encode(), 1_000)
    yield Measurement("extract a typed list of 1,000 references", seconds)

    floor = timed(folder, "uncited.md", manuscript(250, is_cited=False).encode(), 250)
    seconds = timed(folder, "manuscript.md", manuscript(250, is_cited=True).encode(), 250)
    title = "extract a manuscript with 1,000 in-text citations of 250 entries"
    yield Measurement(title, seconds, floor, "the same without the citations")
