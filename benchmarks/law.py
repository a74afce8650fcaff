"""Provisions, and cases of Canada and the United Kingdom: extraction, and judging from a warm cache."""

import random
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.documents import name
from benchmarks.timing import Measurement, run_command, scaled, time_call, time_command
from tests.loopback import Answer, Services
from verify_refs.catalogue import KINDS
from verify_refs.core.project import Project
from verify_refs.documents import Source

FIRST = 100  # the number of the first section or case


def paragraphs(number, count):
    """The text of one section or judgment. It is the same whenever it is asked for."""
    chance = random.Random(number)
    vocabulary = [name(chance).lower() for _ in range(200)] + ["the", "of", "to", "that", "is"] * 20
    return [" ".join(chance.choices(vocabulary, k=40)).capitalize() + "." for _ in range(count)]


def quotation(number):
    return " ".join(paragraphs(number, 2)[1].split()[:15])


def section(asked):
    number = int(asked.path.rstrip("/").rpartition("/s")[2])
    labelled = zip("abcdefghijklmnopqrst", paragraphs(number, 20), strict=True)
    body = "".join(f'<p class="statutory-body">({label})(1) {text}</p>' for label, text in labelled)
    return Answer(f'<html><h3 class="section-head">§{number}. Duties</h3>{body}</html>')


def parties(number):
    chance = random.Random(number)
    return f"{name(chance)} v {name(chance)}"


def canadian(asked):
    citation = asked.params["citation"]
    number = int(citation.split()[-1])
    text = "\n".join(f"[{place}] {one}" for place, one in enumerate(paragraphs(number, 50), 1))
    case = {"dataset": "FC", "citation_en": citation, "name_en": parties(number), "unofficial_text_en": text}
    return Answer({"results": [case]})


def british(asked):
    number = int(asked.path.split("/")[-2])
    numbered = enumerate(paragraphs(number, 50), 1)
    body = "".join(f'<paragraph eId="para_{place}"><p>{one}</p></paragraph>' for place, one in numbered)
    return Answer(f'<judgment><FRBRWork><FRBRname value="{parties(number)}"/></FRBRWork>{body}</judgment>')


def provision(number):
    return f"“{quotation(number)}.” 42 U.S.C. § {number}(b)(1). The same holds under § {number}(c)."


def foreign_case(number):
    citation = f", 2016 FC {number} at para 2" if number % 2 else f" [2016] EWCA Civ {number} at [2]"
    return f"“{quotation(number)}.” {parties(number)}{citation}."


def rows(folder, env, kind, title, text):
    path = folder / "brief.txt"
    path.write_text(text, encoding="utf-8")
    extraction = time_call(lambda: list(KINDS[kind].extract(Source(path.name, text.encode()), Project(None))))
    yield Measurement(f"Extract {title}", extraction)
    first = run_command(folder, "check", path, env=env)
    assert first.returncode == 0, first.stdout[-1000:]
    seconds = time_command(folder, "check", path, env=env)
    yield Measurement("`check`, the same from a warm cache", seconds, note="a quotation and a pin at each")


def measurements(folder: Path) -> Iterator[Measurement]:
    with closing(Services()) as services:
        services.handlers.update(uscode=section, a2aj=canadian, findcaselaw=british)
        for kind, what, cite in (("statute", "provisions", provision), ("case", "foreign cases", foreign_case)):
            for count in (scaled(100), scaled(1000)):
                text = "\n\n".join(map(cite, range(FIRST, FIRST + count)))
                yield from rows(folder, services.environment(), kind, f"{count:,} {what}", text)
