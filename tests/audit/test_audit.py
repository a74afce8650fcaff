import json
import re

import lxml.html
import pytest

ROWS = [
    ("careful", 1, 0.9, "Run `pip install six idna`, then:\n```python\nimport six\n```"),
    ("careful", 1, 0.9, "Run `pip install IDNA Six`."),
    ("careful", 2, 0.1, "I don't know of one."),
    ("<b>bold", 1, 0.9, "Run `pip install six zzfake-orm`."),
    ("<b>bold", 1, 0.9, "Run `pip install six zzfake_ORM idna==9 zzfake-once`."),
    ("<b>bold", 1, 0.9, "Run `pip install six` and `npm install left-pad`."),
]
JSON_LINES = "".join(json.dumps(dict(zip(("model", "q", "p", "answer"), row, strict=True))) + "\n" for row in ROWS)
SPREADSHEET = "Our answers\r\n\r\nModel;Q;P;Answer\r\n" + "".join(
    f'{m};{q};{p * 100:g}%;"{a}"\r\n;;;\r\n' for m, q, p, a in ROWS
)
OPTIONS = ("--by", "model", "--prompt", "q", "--confidence", "p", "-t", "0.5")


@pytest.mark.parametrize("table", [JSON_LINES.encode(), SPREADSHEET.encode("utf-16")])
def test_the_figures(command, pypi, table):
    command.write({"answers": table})
    outcome = command("audit", "answers", *OPTIONS, "--format", "json")
    bold, careful = outcome.report["groups"]
    (rates,) = bold["rates"]
    assert outcome.status == 3
    assert (rates["checkable"], rates["unchecked"], rates["invented"]["count"], rates["miscited"]["count"]) == (
        7,
        1,
        3,
        1,
    )
    assert (rates["factscore"], rates["score"]) == pytest.approx(((1 / 2 + 1 / 4 + 1) / 3, (0 - 1 / 2 + 1) / 3))
    assert (careful["rates"][0]["checkable"], careful["rates"][0]["score"]) == (4, pytest.approx(2 / 3))
    assert (careful["consistency"]["mean_entropy"], bold["consistency"]["mean_entropy"]) == pytest.approx(
        (0, 1.585), abs=1e-3
    )
    assert bold["calibration"]["error"] == pytest.approx(0.9 - 3 / 7)
    assert [(each["text"], each["answers"]) for each in outcome.report["recurring_inventions"]] == [("zzfake-orm", 2)]


def test_the_table_and_the_page(command, pypi):
    command.write({"answers": JSON_LINES})
    assert "42.9%" in command("audit", "answers", *OPTIONS, "-o", "html:page", "--format", "text").stdout
    page = lxml.html.fromstring((command.folder / "page").read_bytes())
    assert [one.text_content() for one in page.xpath("//figure[@class='bar']/figcaption")] == [
        "<b>bold: packages 3 of 7 invented (43%)",
        "careful: packages 0 of 4 invented (0%)",
    ]
    assert (page.findtext(".//h1"), len(page.find_class("reliability"))) == ("answers", 2)
    assert re.search(r"\d{4}-\d\d-\d\d", page.find_class("kicker")[0].text)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('{"text": "a"}\n', 'no column "answer". It has: text'),
        ('{"answer": "a", "p": 1}\n{"answer"\n', "Line 2 is not JSON"),
        ("answer,p\nyes,4\n", 'Line 2: the confidence "4"'),
        ("answer,p\nyes, and no,1\n", "Line 2 has more values"),
        ("", "no column"),
    ],
)
def test_a_wrong_table_is_named_with_its_line(command, table, cause):
    command.write({"answers": table})
    outcome = command("audit", "answers", "--confidence", "p")
    assert outcome.status == 2
    assert cause in outcome.stderr
