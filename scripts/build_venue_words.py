"""Rebuild verify_refs/papers/tables/venue-words.txt from the sets that its CREDITS.md describes.

Usage: python scripts/build_venue_words.py DATA
"""

import textwrap
from collections.abc import Iterator
from pathlib import Path

import click
from train_reference_tagger import rows_of

from verify_refs.papers.publication import OFFICE_WORDS, VENUE_WORDS
from verify_refs.text.normalise import words


def venues(data: Path) -> Iterator[str]:
    for name in ("anystyle", "grobid", "pmc-pdf"):
        yield from (row["fields"].get("journal", "") for row in rows_of(data / "strings" / f"{name}.jsonl.gz"))
    for name in ("works-dblp", "works-derived-crossref-styles"):
        for row in rows_of(data / "records" / f"{name}.jsonl.gz"):
            # A book's title may hold any word, and so may the place and the date after a meeting's name.
            if name == "works-dblp" or row.get("volume"):
                yield row.get("venue", "").partition(", ")[0]


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    names = [words(venue) for venue in set(venues(data))]
    known = {word for name in names for word in name if word.isascii() and word.isalpha()}
    known |= {"_".join(name) for name in names if OFFICE_WORDS.issuperset(name)}
    Path(str(VENUE_WORDS)).write_text(textwrap.fill(" ".join(sorted(known)), 120) + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    main()
