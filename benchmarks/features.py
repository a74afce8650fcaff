"""Legislation, cases abroad, manuscripts and the other ecosystems, small and large, through each interface.

Every reference is in an index that the settings name, so these rows time our own work and no service's.
"""

import json
import random
from string import ascii_lowercase

from benchmarks.interfaces import through_each_interface
from benchmarks.timing import run_command, scaled
from tests.loopback import Services

HEADER = {"format": "verify-refs-index", "version": 1, "source": "the benchmark", "date": "2027-01-01"}
_CHANCE = random.Random(18)
_WORDS = ["".join(_CHANCE.choices(ascii_lowercase, k=_CHANCE.randint(5, 9))) for _ in range(3000)]
# Each file's start, its line for a name, and its end.
MANIFESTS = {
    "cargo": ("Cargo.toml", "[dependencies]\n", '{} = "1.2"\n', ""),
    "golang": ("go.mod", "module example.com/app\n", "require {} v1.2.0\n", ""),
    "gem": ("Gemfile", "", "gem '{}', '~> 1.2'\n", ""),
    "maven": (
        "pom.xml",
        "<project><dependencies>\n",
        "<dependency><groupId>org.sea</groupId><artifactId>{}</artifactId><version>1.2.0</version></dependency>\n",
        "</dependencies></project>",
    ),
    "nuget": (
        "app.csproj",
        "<Project><ItemGroup>\n",
        '<PackageReference Include="{}" Version="1.2.0"/>\n',
        "</ItemGroup></Project>",
    ),
    "composer": ("composer.json", '{"require": {\n', '"{}": "^1.2",\n', '"php": "*"}}'),
}
PREFIXES = {"golang": "github.com/sea/", "composer": "sea/"}


def prose(count):
    words = zip(_CHANCE.choices(_WORDS, k=count), _CHANCE.choices(["the", "of", "and", "to"], k=count), strict=True)
    return " ".join(f"{word} {link}" for word, link in words) + " end"


def name():
    return _CHANCE.choice(_WORDS).title()


def legislation(count):
    sections = {
        f"42 U.S.C. § {1000 + number}": [f"({label}) {prose(30)}." for label in "abcd"] for number in range(count)
    }
    text = "".join(f"The Act says “{parts[1][4:-1]}.” {cite}(b). {prose(20)}.\n\n" for cite, parts in sections.items())
    return "brief.txt", text, [("statute", {"citation": cite, "paragraphs": parts}) for cite, parts in sections.items()]


def cases_abroad(count):
    cases = {f"2019 ONCA {number + 1}": f"{name()} v. {name()}" for number in range(count)}
    text = "".join(f"It is so that {prose(20)}: {title}, {cite} at para 3.\n\n" for cite, title in cases.items())
    opinions = [{"text": f"{prose(600)}.", "type": "majority", "pages": [[500 * at, at + 1] for at in range(9)]}]
    records = [
        ("case", {"country": "ca", "name": title, "citations": [cite], "opinions": opinions})
        for cite, title in cases.items()
    ]
    return "factum.txt", text, records


def manuscript(count):
    works = [
        {"source": "crossref", "title": prose(4).capitalize(), "authors": [f"{name()}, Ann", f"{name()}, Al"]}
        | {"years": [2015], "venues": ["Nature"], "type": "article", "volume": str(number + 1), "pages": "10-19"}
        | {"doi": f"10.1038/n{count}x{number}", "abstract": f"{prose(40)}. {prose(40)}."}
        for number in range(count)
    ]
    body = "".join(f"It was found that {prose(10)} [{number + 1}].\n\n" for number in range(count))
    entries = "".join(
        f"[{number + 1}] {' and '.join('A. ' + each.split(',')[0] for each in work['authors'])}. {work['title']}. "
        f"Nature, {work['volume']}:10-19, 2015. doi:{work['doi']}\n\n"
        for number, work in enumerate(works)
    )
    return "paper.md", f"# Results\n\n{body}# References\n\n{entries}", [("paper", work) for work in works]


def dependencies(ecosystem, count):
    file, start, line, end = MANIFESTS[ecosystem]
    names = [f"{PREFIXES.get(ecosystem, '')}tide{number}" for number in range(count)]
    owner, version = "org.sea:" * (ecosystem == "maven"), "v1.2.0" if ecosystem == "golang" else "1.2.0"
    records = [("package", {"ecosystem": ecosystem, "name": owner + each, "versions": [version]}) for each in names]
    return file, start + "".join(map(line.format, names)) + end, records


def inputs(count):
    yield "provisions with quotations", legislation(count)
    yield "Canadian cases", cases_abroad(count)
    yield "papers with citing sentences", manuscript(count)
    for ecosystem in MANIFESTS:
        yield f"{ecosystem} dependencies", dependencies(ecosystem, count)


def measurements(folder):
    services = Services()
    try:
        for count in (10, scaled(1000)):
            for number, (title, made) in enumerate(inputs(count)):
                home = folder / f"{count}-{number}"
                file = prepare(home, *made, services.environment())
                yield from through_each_interface(home, file, f"{count:,} {title}", services.environment())
    finally:
        services.close()


def prepare(home, name, text, records, urls):
    """Writes the input, its index and the settings, and makes sure that all of it is verified."""
    file, settings = home / "work" / name, home / ".config/verify-refs/settings.toml"
    lines = [HEADER, *({"kind": kind, "record": record} for kind, record in records)]
    contents = {file: text, home / "records.jsonl": "\n".join(map(json.dumps, lines)), settings: ""}
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")
    run_command(home, "index", "build", "jsonl", home / "records.jsonl", "-o", home / "index")
    settings.write_text(f"indexes = [{json.dumps(str(home / 'index'))}]", encoding="utf-8")
    summary = json.loads(run_command(home, "check", file, "--format", "json", env=urls).stdout)["summary"]
    if summary["verified"] != len(records):
        raise RuntimeError(f"{name}: {summary}")
    return file
