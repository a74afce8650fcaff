"""The name before a Commonwealth citation, whose parties often end in brackets: "R (Miller) v Canada (Health)"."""

import re
from itertools import pairwise

from verify_refs.cases.captions import LONGEST_NAME, Caption, party_start
from verify_refs.cases.commonwealth.names import PROCEEDING, VERSUS
from verify_refs.cases.names import vocabulary
from verify_refs.legal.abbreviations import is_abbreviation
from verify_refs.legal.prose import Prose
from verify_refs.text.normalise import squash, word_set

_BRACKETS = r"\((?:[^()‖]|\([^()‖]*\))*+\)"
_ASIDE = re.compile(rf"{_BRACKETS}|\([^()‖]*$")
_ASIDES_BEFORE = re.compile(rf"(?<=[\w.])(?: {_BRACKETS})+ ?$")
_COMPANY_NUMBER = re.compile(r"(?<![\w.-])(?:\d{5,8}|\d{4}-\d{4}) $")
# The American reader comes later, so its citations aren't marked yet, and no name may reach back over one.
_OTHER_CITATION = re.compile(r"\b\d{1,4} [A-Z][\w.'’& ]{0,24} \*?\d++|\d{4}\)[.,;]|(?:§|No\. \d++[-:]) ?\S+")
_OPENER = re.compile(r"(?:[^()]* in (?!Council)|(?:Voir|Dans|Selon|Aussi|Suivant|Arrêt|Affaire|Et) )*")
_FRENCH_TITLE = re.compile(r"\b[A-ZÉ][a-zà-ÿ]+(?: [a-zà-ÿ][\w'’-]*){1,12}$")  # "Commission des droits de la personne"
_NO_PARTY = re.compile(r"\b(?:Justice|Judge|HHJ|Citation|Référence)\b|\sL?J$")
_IN_NAMES = vocabulary.EMPTY | word_set("des les l d aux au anor ors autres plc ltée ltee p ta")
_MOST_OTHER_WORDS = 3  # in lower case, as in "sp z oo"; by judgement, a party with more is a sentence
_LONGEST_GAP = len(" , (")


def caption_before(prose: Prose, floor: int, start: int) -> Caption | None:
    """Return the name of the citation that begins at `start`."""
    text, floor = prose.text, max(floor, start - LONGEST_NAME - _LONGEST_GAP)
    floor = max((other.end() for other in _OTHER_CITATION.finditer(text, floor, start)), default=floor)
    end = floor + len(text[floor:start].rstrip(" ,:(["))
    for versus in reversed(list(VERSUS.finditer(text, floor, end))):
        if _is_party(text[versus.end() : end]) and (first := _party_start(prose, floor, versus.start())) is not None:
            return Caption(first, text[first:end], True)
    for proceeding in PROCEEDING.finditer(text, floor, end):
        if proceeding[0].endswith(" ") and _is_party(text[proceeding.end() : end], is_subject=True):
            return Caption(proceeding.start(), text[proceeding.start() : end], True)
    first = _party_start(prose, floor, end)
    if first is None or start in prose.paragraph_starts or _NO_PARTY.search(text, first, end):
        return None
    if text[end - 1] == "." and not is_abbreviation(text[first:end].split()[-1]):
        return None
    return Caption(first, text[first:end], text.endswith("(Re)", 0, end))


def _party_start(prose: Prose, floor: int, end: int) -> int | None:
    text, start, last = prose.text, None, end
    while True:
        asides = _ASIDES_BEFORE.search(text, floor, end)
        if start is not None and not asides:
            break
        end = asides.start() if asides else end
        french = _FRENCH_TITLE.search(text, floor, end) if start is None and text.startswith(" c", last) else None
        earlier = french.start() if french else party_start(prose, floor, end)
        if earlier is None:
            break
        start = end = earlier
        if start in prose.emphasis_starts or start in prose.paragraph_starts:
            break
    if start is None:
        return None
    number = _COMPANY_NUMBER.search(text, floor, start)
    opener = _OPENER.match(text, start, last)
    return number.start() if number else opener.end() if opener else start


def _is_party(written: str, *, is_subject: bool = False) -> bool:
    """Whether all the text up to a citation can be one party, or the subject of a reference."""
    words = _ASIDE.sub("", written).split()
    if not words or re.search(r"[;“”\"‖|)]|\.\.|…", " ".join(words)):
        return False
    others = [word for word in words if word.islower() and squash(word) not in _IN_NAMES]
    ends_sentence = any(
        word.endswith(".") and word.istitle() and not (is_abbreviation(word) or is_abbreviation(after))
        for word, after in pairwise(words)
    )
    # Short words in lower case are foreign companies' forms. Longer ones are prose, unless they are French.
    is_prose = any(len(word) > len("oo.") for word in others) and not (is_subject or _is_french(words))
    return not (ends_sentence or is_prose or len(others) > _MOST_OTHER_WORDS)


def _is_french(words: list[str]) -> bool:
    """French names capitalise only their first word: "Commission scolaire de Laval"."""
    has_french_word = any(word in ("de", "des", "du") or word.startswith(("d'", "d’")) for word in words)
    return has_french_word and not any(word.endswith(",") for word in words[:-1])
