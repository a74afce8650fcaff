"""Scanned filings. `python -m benchmarks.scans FILE.pdf...` measures the same on PDFs of your own."""

import json
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.documents import pleading
from benchmarks.timing import Measurement, run_command
from tests.documents import factories
from verify_refs.documents.scans import tesseract

PAGES = 6


def citations(folder, path):
    report = json.loads(run_command(folder, "extract", path, "--format", "json").stdout)
    cases = (each for each in report["references"] if each["kind"] == "case" and each["verdict"] != "skipped")
    return {each["cited"]["citations"][0] for each in cases if each["cited"]["citations"]}


def measure(folder, title, data):
    (clean := folder / "clean.pdf").write_bytes(data)
    (scan := folder / "scan.pdf").write_bytes(factories.saved(factories.scanned(data), "PDF"))
    started = time.perf_counter()
    found = citations(folder, scan)
    seconds = time.perf_counter() - started
    real = citations(folder, clean)
    return Measurement(
        title, seconds, note=f"{len(found & real)} of {len(real)} citations, {len(found - real)} misread"
    )


def measurements(folder: Path) -> Iterator[Measurement]:
    if tesseract.program():
        yield measure(folder, f"Read a {PAGES}-page scan of pleading paper", pleading(random.Random(1), PAGES))


if __name__ == "__main__":
    for name in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as scratch:
            result = measure(Path(scratch), name, Path(name).read_bytes())
        print(f"{name}: {result.note}, {result.seconds:.0f} s")
