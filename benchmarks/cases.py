"""Court cases: extraction, a brief checked from a warm cache, and building and asking an offline index."""

import csv
import random
import subprocess
import sys
import textwrap
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.documents import BARE_PDFIUM, name
from benchmarks.timing import Measurement, environment, run_command, scaled, time_call, time_command, time_python
from tests.cases.us import fakes
from tests.documents import factories
from tests.loopback import Services
from verify_refs.cases import KIND
from verify_refs.core.progress import Progress
from verify_refs.core.project import Project
from verify_refs.core.settings import Settings
from verify_refs.documents import Source
from verify_refs.pipeline.judging import open_sources

PAGE = 3000  # characters on a page of an opinion
CITED = scaled(10_000)
# In a process of its own, so that the stage pays for its imports and tables as it does for a user.
TIME_SUPPORT = """
import sys, time, verify_refs
from verify_refs.pipeline.support import compare_with_sources
def timed(*arguments):
    started = time.perf_counter()
    compare_with_sources(*arguments)
    spans.append(time.perf_counter() - started)
spans, run = [], sys.modules["verify_refs.pipeline.run"]
run.STAGES = [timed if stage is compare_with_sources else stage for stage in run.STAGES]
report = verify_refs.check(sys.argv[1])
print(sum(spans), sum(bool(one.compared_with) for each in report.references for one in each.support))
"""


def sentences(chance, vocabulary, count):
    return [" ".join(chance.choices(vocabulary, k=22)).capitalize() + "." for _ in range(count)]


def reported_cases(chance, vocabulary, count):
    """Opinions of twenty pages."""
    for number in range(count):
        text, first = " ".join(sentences(chance, vocabulary, 300)), 100 + number
        pages = [[offset, first + offset // PAGE] for offset in range(PAGE, len(text), PAGE)]
        yield {
            "name": f"{name(chance)} v. {name(chance)}",
            "citations": [f"{300 + number} F.3d {first}"],
            "date": "2005-06-07",
            "court": "ca9",
            "last_page": pages[-1][1],
            "opinions": [{"text": text, "pages": pages}],
        }


def argument(chance, vocabulary, cases):
    """Endless paragraphs, each with a full citation and an Id., of which one has a quotation."""
    while True:
        case = chance.choice(cases)
        text, first = case["opinions"][0]["text"], int(case["citations"][0].split()[-1])
        start = text.index(". ", chance.randrange(len(text) - 1000)) + 2
        quoted = text[start : text.index(".", start)]
        said = sentences(chance, vocabulary, 4)
        yield (
            f'{said[0]} {said[1]} "{quoted}." {case["name"]}, {case["citations"][0]}, {first + start // PAGE} '
            f"(9th Cir. 2005). {said[2]} {said[3]} Id. at {first + 2}."
        )


def brief(paragraphs, pages):
    rows = textwrap.wrap(" ".join(next(paragraphs) for _ in range(3 * pages)), 88)
    return factories.pdf(
        *(
            factories.lines(map(str, range(1, 29)), x=40, y=72, step=23)
            + factories.lines(rows[28 * page : 28 * page + 28], y=72, step=23, size=10)
            for page in range(pages)
        )
    )


def extracted(text):
    return list(KIND.extract(Source("brief.txt", text.encode()), Project(None)))


def extraction(paragraphs):
    import eyecite

    for size in (scaled(100_000), scaled(1_000_000)):
        text = "\n\n".join(next(paragraphs) for _ in range(size // 900))[:size]
        pieces = [text[start : start + 20_000] for start in range(0, len(text), 20_000)]
        yield Measurement(
            f"Extract cases from {size // 1000} kB of argument",
            time_call(lambda text=text: extracted(text)),
            time_call(lambda pieces=pieces: list(map(eyecite.get_citations, pieces)), repeat=1),
            "eyecite alone, in 20 kB pieces",
        )


def whole_brief(folder, paragraphs, cases):
    path = folder / "brief.pdf"
    path.write_bytes(brief(paragraphs, pages=100))
    floor = time_python("import eyecite; " + BARE_PDFIUM, path), "import eyecite, and pdfium's text"
    yield Measurement("`extract`, a 100-page PDF brief", time_command(folder, "extract", path), *floor, target=3)
    with closing(Services()) as services:
        fakes.install(services, cases)
        urls = services.environment()
        # The last page can end between a quotation and its citation, which is rightly left unchecked.
        assert run_command(folder, "check", path, env=urls).returncode in (0, 3)
        services.log.clear()
        seconds = time_command(folder, "check", path, env=urls)
        note = f"{len(cases)} opinions, a quotation or a pin at each citation; {len(services.log)} requests"
    yield Measurement("`check`, the same from a warm cache", seconds, *floor, target=4, note=note)


def support_stage(folder, chance, vocabulary, cases):
    folder.mkdir()  # for a cache of its own
    path = folder / "propositions.txt"
    cited = (
        f"{sentence} {case['name']}, {case['citations'][0]} (9th Cir. 2005)."
        for case in cases
        for sentence in sentences(chance, vocabulary, 2)
    )
    path.write_text("\n\n".join(cited), encoding="utf-8")
    with closing(Services()) as services:
        fakes.install(services, cases)
        urls = services.environment()
        run_command(folder, "check", path, env=urls)
        services.log.clear()
        arguments = [sys.executable, "-c", TIME_SUPPORT, path]
        seconds, compared = subprocess.check_output(arguments, env=environment(folder, **urls), text=True).split()
        note = f"{compared} sentences compared with opinions of twenty pages; {len(services.log)} requests"
    assert float(seconds) > 0 and int(compared) >= len(cases), note
    return Measurement(
        f"The support stage, a warm brief of {len(cases)} authorities", float(seconds), target=1, note=note
    )


def bulk_files(folder, chance, count):
    """The three tables, and citations to a few thousand of their cases."""
    headers = {
        "citations": "id,volume,reporter,page,cluster_id",
        "clusters": "id,date_filed,case_name,case_name_full,docket_id",
        "dockets": "id,court_id,docket_number,case_name,date_filed",
    }
    names = [f"{name(chance)} v. {name(chance)}" for _ in range(count)]
    places = [(1 + n // 1000 % 500, "F.3d" if n // 500_000 else "F.2d", 1 + n % 1000) for n in range(count)]
    rows = {
        "citations": ((n, *places[n], n) for n in range(count)),
        "clusters": ((n, "1993-06-07", names[n], "", n) for n in range(count)),
        "dockets": ((n, "ca9", f"92-{n}", names[n], "1992-01-02") for n in range(count)),
    }
    for table, header in headers.items():
        with (folder / f"{table}.csv").open("w", encoding="utf-8", newline="") as file:
            file.write(header + "\n")
            csv.writer(file, quoting=csv.QUOTE_ALL).writerows(rows[table])
    chosen = chance.sample(range(count), CITED)
    cited = "\n\n".join("{}, {} {} {} (9th Cir. 1993).".format(names[n], *places[n]) for n in chosen)
    return [folder / f"{table}.csv" for table in headers], cited


def offline(folder, chance, count):
    files, cited = bulk_files(folder, chance, count)
    index = folder / f"index-{count}"
    built = time_command(folder, "index", "build", "courtlistener", *files, "-o", index, repeat=1)
    floor = time_python(
        "import csv, sys; [sum(1 for _ in csv.reader(open(f))) for f in sys.argv[1:]]", *files, repeat=1
    )
    megabytes = sum(path.stat().st_size for path in index.rglob("*")) // 1_000_000
    target = 15 if count == 1_000_000 else None
    yield Measurement(f"Index {count:,} cases from bulk CSV", built, floor, "csv.reader", target, f"{megabytes} MB")
    invented = "\n\n".join(
        f"{name(chance)} v. {name(chance)}, {chance.randint(1, 100)} F.2d {chance.randint(1, 1500)} (9th Cir. 1993)."
        for _ in range(CITED)
    )
    yield judging(f"Judge {CITED:,} citations offline, among {count:,} cases", index, cited, are_real=True)
    yield judging(f"Judge {CITED:,} invented citations offline, among {count:,} cases", index, invented, are_real=False)


def judging(title, index, text, *, are_real):
    mentions = extracted(text)
    with open_sources(Settings(offline=True, indexes=(index,)), Progress()) as lookup:
        started = time.perf_counter()
        verdicts = {judgement.verdict for judgement in KIND.check(mentions, lookup)}
        seconds = time.perf_counter() - started
    assert (verdicts == {"verified"}) == are_real
    note = f"{len(mentions) / seconds:,.0f} a second"
    return Measurement(title, seconds, target=len(mentions) / 5000, note=note)


def measurements(folder: Path) -> Iterator[Measurement]:
    chance = random.Random(0)
    vocabulary = [name(chance).lower() for _ in range(1500)] + ["the", "of", "to", "that", "is"] * 150
    cases = list(reported_cases(chance, vocabulary, 100))
    paragraphs = argument(chance, vocabulary, cases)
    yield from extraction(paragraphs)
    yield from whole_brief(folder, paragraphs, cases)
    yield support_stage(folder / "support", chance, vocabulary, cases)
    for count in (scaled(100_000), scaled(1_000_000)):
        yield from offline(folder, chance, count)
