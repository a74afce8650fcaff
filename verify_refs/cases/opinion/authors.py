"""The judge that a citation names, against the signatures in the opinion's text."""

import re

from rapidfuzz.distance import OSA

from verify_refs.cases import rules
from verify_refs.cases.claim import EN_BANC, PER_CURIAM, PLURALITY, Author
from verify_refs.cases.opinion.reading import TITLE, Reading
from verify_refs.core.model import Comparison, Finding
from verify_refs.text.normalise import squash

_NAME = r"[A-Z][\w'’-]+"
_DELIVERS = re.compile(
    r"(?P<lead>(?:\b[a-z]{2,15}|,) )?(?i:(?:Mr\. )?(?:Chief )?Justice) "
    rf"(?P<name>{_NAME}),? (?:delivered the opinion|announced the judgment) of the Court"
)
_SIGNS = re.compile(
    rf"(?:OPINION |Opinion )?(?:(?P<unsigned>(?i:per curiam))"
    rf"|(?:{_NAME} |[A-Z]\. ){{0,3}}(?P<name>{_NAME})(?:,? Jr\.)?, (?:{TITLE})(?:[.:]|(?<=\.)) (?!\(|dissent|concur))"
)
_SIGNS_OF_A_BENCH = {EN_BANC: r"\b[ei]n banc\b", PLURALITY: "announced the judgment|the plurality"}
_OPENING = 200  # characters at the start of an opinion; further on, a lower court may be telling of another's
_SHORTEST_MISREAD = 6  # letters; by judgement, shorter surnames that differ by one are two judges


def examine(author: Author, reading: Reading | None) -> Finding | None:
    """Gives a finding if another wrote the court's opinion, or if the text doesn't say who did."""
    cited = author.name
    if cited in _SIGNS_OF_A_BENCH:
        is_shown = reading and re.search(_SIGNS_OF_A_BENCH[cited], reading.text, re.IGNORECASE)
        return None if is_shown else rules.PART_UNCHECKED.finding(f"No text to hand bears out “{cited}”.")
    writer = _of_the_court(reading) if reading else None
    is_the_courts = writer is not None and _is_same(cited, writer)
    is_separate = reading is not None and any(_is_same(cited, one) for one in reading.separate_writers)
    if (is_the_courts and not author.is_separate) or (is_separate and author.is_separate is not False):
        return None
    if writer and author.is_separate is False:
        message = f"The court's opinion is {_by(writer)}, not {_by(cited)}."
        return rules.WRONG_JUDGE.finding(message, Comparison("judge", cited, writer))
    if writer and is_the_courts and reading and reading.separate_writers:
        message = f"{cited} wrote the court's opinion, not a separate one."
        return rules.WRONG_JUDGE.finding(message, Comparison("judge", cited, ", ".join(reading.separate_writers)))
    return rules.PART_UNCHECKED.finding(f"The judge was not compared: no text to hand shows an opinion {_by(cited)}.")


def _of_the_court(reading: Reading) -> str | None:
    text = next((one.text for one in reading.opinions if one.type == "majority" and not one.is_footnotes), "")
    if signed := _SIGNS.match(text.lstrip()):
        return PER_CURIAM if signed["unsigned"] else signed["name"]
    delivered = _DELIVERS.search(text, 0, len(text) if reading.record.court == "scotus" else _OPENING)
    # In the middle of a sentence, it is said of another case.
    return delivered["name"] if delivered and not delivered["lead"] else None


def _is_same(cited: str, signed: str) -> bool:
    one, other = squash(cited), squash(signed)
    return one == other or (len(one) >= _SHORTEST_MISREAD and OSA.distance(one, other) == 1)


def _by(name: str) -> str:
    return name if name == PER_CURIAM else f"by {name.title() if name.isupper() else name}"
