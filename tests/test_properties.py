"""What must hold for any layout of a document and any failure of the services."""

import itertools
import re
import textwrap
import zlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import verify_refs
from tests.cases.us import fakes as case_fakes
from tests.loopback import Answer
from tests.packages import fakes as package_fakes
from tests.papers import fakes as paper_fakes
from tests.samples import FIXTURES, INDEX
from verify_refs import Verdict
from verify_refs.net import network
from verify_refs.text.normalise import words

seeded = settings(
    derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
BRIEF = (FIXTURES / "brief.md").read_text(encoding="utf-8")
BIBLIOGRAPHY = (FIXTURES / "references.bib").read_text(encoding="utf-8")
LIST = """References

[1] K. He, X. Zhang, S. Ren, and J. Sun. Deep residual learning for image recognition. In CVPR, pages 770-778, 2016.

[2] Example Research Group. Self-correcting bibliographies through lunar gradient annealing. Journal of Machine Learning
Research, 22(3):1-20, 2021.
"""


def offline(name, text):
    return verify_refs.check(text=text, name=name, offline=True, indexes=INDEX, no_cache=True).references


def outcome(references):
    return [(each.identity, each.verdict, sorted(finding.rule for finding in each.findings)) for each in references]


def respaced(text, width, spaces, line_end):
    gaps = itertools.cycle(spaces)
    paragraphs = [
        paragraph
        if paragraph.startswith(("#", "%"))
        else textwrap.fill(paragraph, width, break_long_words=False, break_on_hyphens=False)
        for paragraph in text.split("\n\n")
    ]
    return re.sub(r"(?<=\S) (?=\S)", lambda _: next(gaps), "\n\n".join(paragraphs)).replace("\n", line_end)


@pytest.mark.parametrize(
    ("name", "text", "odd_space"),
    [
        ("brief.md", BRIEF, "\u00a0"),
        ("brief.txt", BRIEF.replace("*", ""), "\u00a0"),
        ("list.md", LIST, "\u00a0"),
        ("refs.bib", BIBLIOGRAPHY, "\t"),
    ],
    ids=["Markdown brief", "plain brief", "list", "BibTeX"],
)
@settings(seeded, max_examples=30)
@given(
    width=st.integers(25, 200),
    gaps=st.lists(st.integers(0, 3), min_size=1, max_size=7),
    line_end=st.sampled_from(["\n", "\r\n"]),
)
def test_rewrapping_changes_no_verdict_and_each_location_points_at_its_text(
    isolated, name, text, odd_space, width, gaps, line_end
):
    changed = respaced(text, width, [(" ", " ", "  ", odd_space)[gap] for gap in gaps], line_end)
    references = offline(name, changed)
    assert outcome(references) == outcome(offline(name, text))
    assert Verdict.NOT_FOUND in {reference.verdict for reference in references}
    lines = changed.replace("\r", "").split("\n")
    for reference in references:
        place = reference.locations[0]
        there = "\n".join(lines[place.line - 1 :])[place.column - 1 :][: place.end - place.start]
        assert set(words(reference.cited.get("title") or reference.text)) <= set(
            words(there.replace("{", "").replace("}", ""))
        )


FAILURES = [
    Answer("<h1>Unavailable</h1>", 503),
    Answer({"detail": "Throttled"}, 429, {"Retry-After": 36000}),
    Answer("<html>Are you a bot?</html>", headers={"Content-Type": "text/html"}),
    Answer({"message": "maintenance"}),
    Answer('{"results": [{"id"'),
    Answer("", 200),
    Answer("Forbidden", 403),
]


@pytest.fixture
def healthy(isolated, services, monkeypatch):
    monkeypatch.setenv(*next(iter(case_fakes.TOKEN.items())))
    monkeypatch.setattr(network.Network, "_sleep", lambda *_: None)
    for fakes in (case_fakes, paper_fakes, package_fakes):
        fakes.install(services)
    return dict(services.handlers), verify_refs.check(FIXTURES, no_cache=True).references


@settings(seeded, max_examples=40)
@given(failure=st.sampled_from(FAILURES), seed=st.integers(0, 2**16), one_in=st.integers(1, 4))
def test_no_failure_turns_into_a_pass_or_an_accusation(services, healthy, failure, seed, one_in):
    handlers, before = healthy

    def answer(asked):
        fails = zlib.crc32(asked.target.encode() + asked.body, seed) // 7 % one_in == 0
        return failure if fails else handlers[asked.service](asked)

    services.handlers.update(dict.fromkeys(handlers, answer))
    for right, now in zip(before, verify_refs.check(FIXTURES, no_cache=True).references, strict=True):
        is_invented = right.verdict in (Verdict.NONEXISTENT, Verdict.NOT_FOUND)
        allowed = {Verdict.NONEXISTENT, Verdict.NOT_FOUND} if is_invented else {right.verdict}
        assert now.verdict in {*allowed, Verdict.UNCHECKED}, now
        assert now.verdict is not Verdict.VERIFIED or now.findings or not right.findings, now
