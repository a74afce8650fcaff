"""Thousands of documents in one run, and how time and memory grow with the input. Peak memory needs POSIX."""

import gzip
import json
import random
import subprocess
import sys
import time

from benchmarks.documents import argument, name, pleading
from benchmarks.papers_offline import RECORDS, as_crossref, papers
from benchmarks.timing import COMMAND, Measurement, environment, scaled, time_python
from tests.samples import OFFLINE
from verify_refs.core.processes import cores

BARE_READING = """
import eyecite, multiprocessing, pathlib, pypdfium2, sys
def read(path):
    return len(eyecite.get_citations(" ".join(p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(path))))
multiprocessing.get_context("fork").Pool().map(read, list(pathlib.Path(sys.argv[1]).iterdir()))
"""
# A child's peak counts the size of its parent, so a small process starts the command.
PEAK_MEMORY = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def cost(folder, *arguments):
    """Seconds, and the megabytes of the largest process."""
    started = time.perf_counter()
    measured = [sys.executable, "-c", PEAK_MEMORY, COMMAND, *map(str, arguments)]
    status, kilobytes = map(int, subprocess.check_output(measured, env=environment(folder)).split())
    if status == 2:
        raise RuntimeError(f"wrong usage: {arguments}")
    return time.perf_counter() - started, kilobytes / 1000


def written(folder, files):
    folder.mkdir()
    for file, content in files:
        (folder / file).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def growth(folder, work, size, make, *options):
    """At ten times the size, neither time nor memory should grow more than twelve times."""
    size = scaled(size)
    (seconds, memory), (more_seconds, more_memory) = (
        cost(folder, "check", written(folder / f"{work} {count}", make(count)), *OFFLINE, *options)
        for count in (size, 10 * size)
    )
    note = f"{more_seconds / seconds:.1f} times a tenth of it; {more_memory:.0f} MB against {memory:.0f} MB"
    return Measurement(f"Offline check of {10 * size:,} {work}", more_seconds, target=12 * seconds, note=note)


def measurements(folder):
    chance = random.Random(2)
    filings = written(folder / "filings", ((f"{number}.pdf", pleading(chance, 10)) for number in range(scaled(1000))))
    seconds, memory = cost(folder, "check", filings, *OFFLINE, "--format", "jsonl")
    floor = time_python(BARE_READING, filings, repeat=1), f"pdfium and eyecite on {cores()} cores"
    yield Measurement(
        f"Offline check of {scaled(1000):,} PDFs of ten pages", seconds, *floor, target=300, note=f"{memory:.0f} MB"
    )

    def documents(count):
        return ((f"{number}.txt", "\n\n".join(argument(chance, 5))) for number in range(count))

    def brief(count):
        return [("brief.txt", "\n\n".join(argument(chance, count)))]

    def bibliography(count):
        entry = "@article{{k{0}, title={{{1.title}}}, author={{{1.authors[0]}}}, year={1.year}, doi={{{1.doi}}}}}\n"
        return [("refs.bib", "".join(entry.format(*each) for each in enumerate(papers(count))))]

    def lock(count):
        entries = {f"node_modules/{name(chance).lower()}{number}": {"version": "1.0.0"} for number in range(count)}
        return [("package-lock.json", json.dumps({"lockfileVersion": 3, "packages": entries}, indent=2))]

    yield growth(folder, "documents, as jsonl", 2000, documents, "--format", "jsonl")
    yield growth(folder, "citations in a brief", 300, brief)
    yield growth(folder, "BibTeX entries", 1000, bibliography)
    yield growth(folder, "locked packages", 1500, lock)

    with gzip.open(dump := folder / "works.gz", "wt", compresslevel=1, encoding="utf-8") as file:
        file.writelines(map(as_crossref, papers(RECORDS)))
    seconds, memory = cost(folder, "index", "build", "crossref", dump, "-o", folder / "index")
    yield Measurement(
        f"Memory to index {RECORDS:,} papers", seconds, target=15, note=f"{memory:.0f} MB in the largest process"
    )
