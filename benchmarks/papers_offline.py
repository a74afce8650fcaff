"""Building indexes of papers from generated dumps, and judging references against them with no network."""

import gc
import gzip
import json
import random
import time
from itertools import accumulate

from msgspec.structs import replace

from benchmarks.timing import Measurement, run_command, scaled, time_call
from verify_refs.core.model import Location, Verdict
from verify_refs.core.progress import Progress
from verify_refs.core.settings import Settings
from verify_refs.papers.claim import Author, PaperClaim, mention_of
from verify_refs.papers.plan import check
from verify_refs.pipeline.judging import open_sources

RECORDS = scaled(1_000_000)
ASKED = scaled(3000)
_SYLLABLES = [consonant + vowel for consonant in "bcdghklmnprstv" for vowel in "aeiou"]


def papers(count):
    """The same ones each time. The words of their titles follow Zipf's law, as real ones do."""
    draw = random.Random(1)
    words = ["".join(draw.choices(_SYLLABLES, k=draw.randint(2, 5))) for _ in range(100_000)]
    names, weights = [word.title() for word in words], list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    journals = [f"Journal of {' '.join(draw.choices(names, k=2))}" for _ in range(2000)]
    for number in range(count):
        yield PaperClaim(
            title=" ".join(draw.choices(words, cum_weights=weights, k=draw.randint(6, 14))).capitalize(),
            authors=tuple(Author(*draw.choices(names, k=2)) for _ in range(draw.randint(1, 7))),
            year=draw.randint(1980, 2025),
            venue=draw.choice(journals),
            volume=str(draw.randint(1, 90)),
            pages=f"{number % 900 + 2}-{number % 900 + 12}",
            doi=f"10.{1000 + number % 7919}/x.{number}",
            genre="article",
        )


def as_crossref(paper):
    item = {
        "DOI": paper.doi,
        "type": "journal-article",
        "title": [paper.title],
        "author": [{"given": one.given, "family": one.family, "affiliation": []} for one in paper.authors],
        "issued": {"date-parts": [[paper.year, 6]]},
        "container-title": [paper.venue],
        "volume": paper.volume,
        "page": paper.pages,
    }
    return json.dumps(item) + "\n"


def as_openalex(paper):
    first, last = paper.pages.split("-")
    item = {
        "id": "https://openalex.org/W1",
        "doi": f"https://doi.org/{paper.doi}",
        "title": paper.title,
        "publication_year": paper.year,
        "type": "article",
        "authorships": [{"raw_author_name": str(one), "author": {"display_name": str(one)}} for one in paper.authors],
        "primary_location": {"source": {"display_name": paper.venue, "type": "journal"}},
        "biblio": {"volume": paper.volume, "first_page": first, "last_page": last},
    }
    return json.dumps(item) + "\n"


def as_dblp(paper):
    authors = "".join(f"<author>{one}</author>\n" for one in paper.authors)
    return (
        f'<article key="journals/{paper.doi}">\n{authors}<title>{paper.title}.</title>\n<pages>{paper.pages}</pages>\n'
        f"<year>{paper.year}</year>\n<volume>{paper.volume}</volume>\n<journal>{paper.venue}</journal>\n"
        f"<ee>https://doi.org/{paper.doi}</ee>\n</article>"
    )


FORMATS = {
    "crossref": ("", as_crossref, ""),
    "openalex": ("", as_openalex, ""),
    "dblp": ('<?xml version="1.0"?>\n<!DOCTYPE dblp SYSTEM "dblp.dtd">\n<dblp>\n', as_dblp, "</dblp>"),
}


def build(folder, source, count):
    """The index's folder, and how long it took beside only unpacking the dump."""
    dump, index = folder / f"{source}-{count}.gz", folder / f"{source}-{count}.index"
    head, write, tail = FORMATS[source]
    with gzip.open(dump, "wt", compresslevel=1, encoding="utf-8") as file:
        file.write(head)
        file.writelines(map(write, papers(count)))
        file.write(tail)

    def unpack():
        with gzip.open(dump) as file:
            while file.read(1 << 20):
                pass

    arguments = ["index", "build", source, dump, "-o", index, "--complete", "--date", "2026-06-01"]
    seconds = time_call(lambda: run_command(folder, *arguments), 1)
    size = sum(path.stat().st_size for path in index.rglob("*")) // 1_000_000
    name, target = f"Index {count:,} papers from {source}", 15 * count / 1_000_000
    return index, Measurement(name, seconds, time_call(unpack, 1), "unpacking", target, f"{size} MB on disk")


def judge(index, count, what, cited, per_second, is_right):
    mentions = [mention_of(paper, "", Location("refs.bib")) for paper in cited]
    with open_sources(Settings(offline=True, indexes=(index,)), Progress()) as lookup:
        gc.collect()  # or the garbage of generating the dump is charged to whichever look-up comes next
        started = time.perf_counter()
        judgements = check(mentions, lookup)
        seconds = time.perf_counter() - started
    right = sum(map(is_right, judgements))
    note = f"{len(cited) / seconds:,.0f} a second; {right:,} of {len(cited):,} found"
    return Measurement(f"Judge {what} among {count:,}", seconds, target=len(cited) / per_second, note=note)


def look_ups(index, count):
    cited = [paper for number, paper in enumerate(papers(count)) if number % max(count // ASKED, 1) == 0][:ASKED]
    titled = [replace(paper, doi=None) for paper in cited]
    slipped = [replace(paper, title=paper.title.partition(" ")[2], volume=None, pages=None) for paper in titled[:600]]

    def is_verified(judgement):
        return judgement.verdict is Verdict.VERIFIED

    yield judge(index, count, "DOIs", cited, 2000, is_verified)
    yield judge(index, count, "exact titles", titled, 300, is_verified)
    yield judge(
        index, count, "titles with a word missing", slipped, 300, lambda one: any(e.record for e in one.evidence)
    )


def measurements(folder):
    tenth, _ = build(folder, "crossref", RECORDS // 10)
    yield from look_ups(tenth, RECORDS // 10)
    for source in FORMATS:
        index, built = build(folder, source, RECORDS)
        yield built
        if source == "crossref":
            yield from look_ups(index, RECORDS)
