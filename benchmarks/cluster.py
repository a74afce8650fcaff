"""An index in the OpenSearch at TEST_OPENSEARCH_URL: loading it, and asking it from one and from several clients."""

import gzip
import os
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial

from benchmarks.papers_offline import RECORDS, as_crossref, papers
from benchmarks.timing import Measurement, run_command, scaled
from verify_refs.index.opening import open_index

ASKED = scaled(2000)


def ask(url, by, wanted):
    """When one client began and ended."""
    with closing(open_index(url, {})) as index:
        started = time.time()
        for paper in wanted:
            found = index.get("paper", f"doi:{paper.doi}") if by == "DOI" else index.search("paper", paper.title[:-2])
            assert found
        return started, time.time()


def measurements(folder):
    if not (cluster := os.environ.get("TEST_OPENSEARCH_URL")):
        return
    url, dump, sample = f"{cluster}/benchmark", folder / "works.gz", []
    with gzip.open(dump, "wt", compresslevel=1, encoding="utf-8") as file:
        for number, paper in enumerate(papers(RECORDS)):
            file.write(as_crossref(paper))
            if number % (RECORDS // (2 * ASKED)) == 0:
                sample.append(paper)
    started = time.perf_counter()
    run_command(folder, "index", "build", "crossref", dump, "-o", url)
    seconds = time.perf_counter() - started
    with closing(open_index(url, {})) as index:
        yield Measurement(f"Load {RECORDS:,} papers into OpenSearch", seconds, note=f"{index.size() / 1e6:.0f} MB")
    for by in ("DOI", "inexact title"):
        for clients, wanted in ((1, sample[:ASKED]), (4, sample[ASKED:])):
            with ProcessPoolExecutor(clients) as pool:
                spans = list(pool.map(partial(ask, url, by), [wanted[turn::clients] for turn in range(clients)]))
            seconds = max(end for _, end in spans) - min(start for start, _ in spans)
            name = f"Ask OpenSearch for {len(wanted):,} papers by {by}, {clients} at a time"
            yield Measurement(name, seconds, note=f"{len(wanted) / seconds:,.0f} a second")
