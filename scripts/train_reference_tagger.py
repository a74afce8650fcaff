"""Trains the tagger of reference strings, and scores it on rows that it never saw.

    python scripts/train_reference_tagger.py DATA

verify_refs/papers/extract/strings/model/CREDITS.md says what DATA holds.
"""

import gzip
import json
import random
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import click
import pycrfsuite
from rapidfuzz import fuzz
from reference_styles import Example, printed

from verify_refs.papers.extract.strings import features
from verify_refs.papers.extract.strings.line_breaks import unwrapped
from verify_refs.papers.extract.strings.parser import parse
from verify_refs.papers.names import GROUP
from verify_refs.text.normalise import words

Row = dict[str, Any]
MODEL = Path(str(features.MODEL))
# Of each set's rows with a title, those whose text has the lowest CRC-32 are never trained on.
HELD_OUT = {"anystyle": 1020, "grobid": 1100, "pmc-pdf": 1400}
PMC_ROWS = 4500
PRINTED_ROWS = {"works-dblp": 3500, "works-arxiv": 1500, "works-derived-crossref-styles": 9000}
FIELDS = {
    "title": "title",
    "author": "author authors director producer",
    "editor": "editor translator",
    "container": "container-title book_or_proceedings",
    "journal": "journal",
    "publisher": "publisher orgName",
    "place": "location pubPlace pubplace",
    "date": "date",
    "pages": "pages first_page",
    "volume": "volume issue",
}
LEADS_A_FIELD = {"in", "pp", "p", "page", "pages", "vol", "volume", "no", "number", "issue", "s", "by"}
ENDS_A_FIELD = {"ed", "eds", "editor", "editors", "et", "al"}
MARKED_STARTS = ("title", "journal", "container", "publisher", "note")


def rows_of(path: Path) -> list[Row]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="\n") as lines:
        return [json.loads(line) for line in lines]


def key(title: str) -> str:
    return "".join(words(title))


def aligned(row: Row) -> Example | None:
    """Find each tagged field in its string. A row with a field that can't be placed is of no use."""
    text, fields = unwrapped(row["text"]), row["fields"]
    text = text.removeprefix(fields.get("citation-number", "")).strip()
    labels = [""] * len(text)
    for label, names in FIELDS.items():
        for value in filter(None, (fields.get(name) for name in names.split())):
            pattern = r"(?<![^\W_])" + r"[\W_]*".join(map(re.escape, re.sub(r"[\W_]", "", value))) + r"(?![^\W_])"
            free = (match for match in re.finditer(pattern, text) if not any(labels[match.start() : match.end()]))
            if not (match := next(free, None)):
                return None
            labels[match.start() : match.end()] = [label] * len(match[0])
    if "first_page" in fields:
        return completed(text, labels)
    opening = next(filter(None, labels), "")
    renamed = {opening: "author"} if opening in ("editor", "publisher") and "author" not in labels else {}
    # GROBID files a book's title with those of proceedings.
    if "title" not in labels and "journal" not in labels and not re.search(r"\b[Ii]n\b:? [A-Z]|Proc|Conf", text):
        renamed["container"] = "title"
    if "title" not in labels and not renamed and "journal" not in labels:
        return None
    return text, [renamed.get(label, label) for label in labels]


def completed(text: str, labels: list[str]) -> Example | None:
    """PMC's rows tag no authors, year or issue, and their titles stop at the first italics."""
    title, journal = (re.search(f"{name[0]}+", "".join(label[:1] or " " for label in labels)) for name in "tj")
    years = [year for year in re.finditer(r"\b(?:19|20)\d\d[a-z]?\b", text) if not labels[year.start()]]
    if not title or not journal or len(years) != 1 or "volume" not in labels:
        return None
    if not re.fullmatch(r"\W+", text[title.end() : journal.start()]):
        return None
    labels[: title.start()] = ["author"] * title.start()
    labels[years[0].start() : years[0].end()] = ["date"] * len(years[0][0])
    for place in range(labels.index("volume"), labels.index("pages")):
        labels[place] = labels[place] or "volume"
    return text, labels


def token_labels(tokens: list[features.Token], labels: list[str]) -> list[str]:
    """The sets differ on words such as "In" and "pp.". Here they belong to the field that they introduce."""
    tags = [next(filter(None, labels[token.start + len(token.before) : token.end]), "") for token in tokens]
    for place in reversed(range(len(tags) - 1)):
        if not tags[place] and tokens[place].word in LEADS_A_FIELD:
            tags[place] = tags[place + 1]
    for place in range(1, len(tags)):
        if not tags[place] and (tokens[place].word in ENDS_A_FIELD or tokens[place].shape in ("sign", "dash")):
            tags[place] = tags[place - 1]
    tags = [tag or "note" for tag in tags]
    return ["+" * (tag in MARKED_STARTS and tag != last) + tag for last, tag in zip(["", *tags], tags, strict=False)]


def stock_of(examples: Iterable[Example]) -> dict[str, list[str]]:
    """The distinct values of each field."""
    values = defaultdict(set)
    for text, labels in examples:
        for label, run in groupby(zip(text, labels, strict=True), key=lambda pair: pair[1]):
            values[label].add("".join(character for character, _ in run))
    values["group"] = {
        name for name in values["publisher"] | values["author"] if GROUP.search(name) and "," not in name
    }
    return {label: sorted(found) for label, found in values.items()}


def write_lexicon(records: Iterable[Row], stock: dict[str, list[str]]) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    venues = set()
    for record in records:
        counts["t"].update(words(record["title"]))
        venues.add(record.get("venue", "").partition(", ")[0])
        for author in record["authors"]:
            counts["g"].update(words(author.get("given", "")))
            counts["f"].update(words(author["family"]))
    counts["t"].update(words(" ".join(stock["title"])) * 5)  # the records are mostly of computing; these are not
    counts["v"].update(words(" ".join(sorted(venues.union(stock["journal"])))))
    counts["p"].update(words(" ".join(stock["publisher"] + stock["place"])))
    sizes = {"g": 5000, "f": 7000, "t": 14000, "v": 1200, "p": 350}
    common = {name: dict(counts[name].most_common(size)) for name, size in sizes.items()}
    totals = {name: counts[name].total() for name in sizes}
    classes = defaultdict(list)
    for word in sorted({word for name in sizes for word in common[name] if word.isalpha() and len(word) > 1}):
        shares = {name: common[name].get(word, 0) / totals[name] for name in sizes}
        classes["".join(name for name in sizes if shares[name] > max(shares.values()) / 12)].append(word)
    lines = (
        " ".join([name, *classes[name][start : start + 12]]) + "\n"
        for name in sorted(classes)
        for start in range(0, len(classes[name]), 12)
    )
    (MODEL / "lexicon.txt").write_text("".join(lines), encoding="utf-8", newline="\n")
    features.lexicon.cache_clear()


def printed_examples(
    records: list[Row], count: int, stock: dict[str, list[str]], chance: random.Random
) -> Iterator[Example]:
    usable = [row for row in records if row.get("year") and (row.get("venue") or row.get("arxiv"))]
    for record in chance.choices(usable, k=count):
        if example := printed(record, chance.choice(usable), stock, chance):
            yield example


def train(examples: list[Example], iterations: int) -> None:
    trainer = pycrfsuite.Trainer(verbose=False)
    for text, labels in examples:
        tokens = features.tokens_of(text)
        trainer.append(features.features_of(text, tokens), token_labels(tokens, labels))
    trainer.set_params({"c1": 0.5, "c2": 0.5, "max_iterations": iterations, "feature.minfreq": 2})
    trainer.train(str(MODEL / "references.crfsuite"))


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--iterations", default=150, show_default=True)
def main(data: Path, iterations: int) -> None:
    chance = random.Random(0)
    tagged = {name: rows_of(data / "strings" / f"{name}.jsonl.gz") for name in HELD_OUT}
    held_out = {}
    for name, rows in tagged.items():
        titled = (row for row in rows if key(row["fields"].get("title", "")))
        held_out[name] = sorted(titled, key=lambda row: zlib.crc32(row["text"].encode()))[: HELD_OUT[name]]
    # A held-out work must not come back in another row or style. Nor may one that a test document cites.
    unseen = {key(row["fields"]["title"]) for rows in held_out.values() for row in rows}
    unseen |= {key(row.get("title", "")) for gold in data.glob("documents/*/gold.jsonl") for row in rows_of(gold)}
    unseen.discard("")

    examples: list[Example] = []
    for name, rows in tagged.items():
        usable = [
            example for row in rows if key(row["fields"].get("title", "")) not in unseen if (example := aligned(row))
        ]
        examples += chance.sample(usable, PMC_ROWS) if name == "pmc-pdf" else usable * (2 if name == "anystyle" else 1)
        click.echo(f"{name}: {len(usable)} usable rows")
    records = {
        name: [row for row in rows_of(data / "records" / f"{name}.jsonl.gz") if row.get("authors") and row.get("title")]
        for name in PRINTED_ROWS
    }
    records = {name: [row for row in rows if key(row["title"]) not in unseen] for name, rows in records.items()}
    stock = stock_of(examples)
    write_lexicon((row for rows in records.values() for row in rows), stock)
    for name, count in PRINTED_ROWS.items():
        examples += printed_examples(records[name], count, stock, chance)
    train(examples, iterations)

    for name, rows in held_out.items():
        alike = [fuzz.ratio(key(row["fields"]["title"]), key(parse(row["text"]).title or "")) >= 95 for row in rows]
        click.echo(f"{name}: title right in {sum(alike)} of {len(alike)} held-out rows")


if __name__ == "__main__":
    main()
