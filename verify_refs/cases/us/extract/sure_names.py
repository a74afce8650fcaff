"""The part of a case's name that may be sent to a search.

A name is read by its capitals, so it can take in a heading's words or a client's name: "We Told Ames Pike v. Ruddle".
A search needs only one word of each party, and that is drawn from the words that can be nothing else.
"""

import re

from verify_refs.cases import names
from verify_refs.cases.captions import INTRODUCES_A_CASE, PROCEEDING, word_before
from verify_refs.cases.names import vocabulary
from verify_refs.cases.us.extract.citation import UsCitation
from verify_refs.legal.abbreviations import COMPANY_FORMS
from verify_refs.legal.prose import Prose
from verify_refs.legal.sentences import signal_start
from verify_refs.text.normalise import squash, word_set

# After a party's own word, and never a party without one.
_SUFFIXES = COMPANY_FORMS | vocabulary.LOCALITIES | word_set("et al ux vir jr sr ii iii usa")
# Where running text can meet a name: after a comma, a possessive, a whole word's stop or a word in lower case.
_SEAM = re.compile(r"(?:,|['’]s|[a-z]{4}\.|(?<!\S)[a-z]\S*)$")
_RELATOR = re.compile(r",? ex rel\b.*")


def sure_name(prose: Prose, citation: UsCitation) -> str:
    """Return the citation's name, cut down to the words that surely belong to it."""
    name = citation.caption.name if citation.caption else ""
    first, _, second = name.partition(" v. ")
    if not second:
        proceeding = PROCEEDING.match(name)
        return _opening(name[proceeding.end() :]) if proceeding else ""
    ending, opening = _ending(prose, citation, _RELATOR.sub("", first).split()), _opening(second)
    if ending:
        return f"{ending} v. {opening}"
    # A source may spell out "FCC" or cut "Commission", so a miss by such a word alone would accuse a real case.
    is_weak = all(word.isupper() or not _is_telling(word) for word in opening.split())
    return "" if is_weak and names.search_words(first) else opening


def _opening(party: str) -> str:
    """Return a party that follows "v." or "In re", as far as its first word that a search could use."""
    words = party.split()
    for count, word in enumerate(words, 1):
        opening = " ".join(words[:count])
        is_plain = word.islower() and squash(word) not in vocabulary.EMPTY
        if is_plain or word.endswith(",") or (_is_telling(word) and not word.isupper()):
            return opening.removesuffix(f" {word}") if is_plain else opening
    return party


def _ending(prose: Prose, citation: UsCitation, words: list[str]) -> str:
    """Return the first party from its last word that a search could use, or nothing if that may be the text's."""
    while words and squash(words[-1]) in _SUFFIXES:
        words.pop()
    telling = [place for place, word in enumerate(words) if _is_telling(word)]
    if telling and telling[-1] == len(words) - 1:
        return words[-1].rstrip(",")
    party = " ".join(words[telling[-1] if telling else 0 :])
    if telling and (_SEAM.search(words[telling[-1]]) or _ends_in_a_government(party)):
        return ""
    if any(_SEAM.search(word) for word in party.split()[:-1] if word != "of"):
        return ""
    start = citation.caption.start if citation.caption else citation.start
    if not prose.paragraph_starts.isdisjoint(range(start + 1, start + len(" ".join(words)))):
        return ""
    has_signal = signal_start(prose.text, 0, start) < start
    return party if has_signal or (telling in ([], [0]) and _stands_apart(prose, citation, start)) else ""


def _is_telling(word: str) -> bool:
    return bool(names.search_words(word)) and bool(names.parties(word)[0].telling)


def _ends_in_a_government(party: str) -> bool:
    """Whether the words after the first are a party by themselves, as in "Ames United States"."""
    return any(rest.is_sovereign for rest in names.parties(party.partition(" ")[2].removeprefix("of ")))


def _stands_apart(prose: Prose, citation: UsCitation, start: int) -> bool:
    """Whether the name follows a word such as "in", or opens a citation that is no subject of a sentence."""
    before = word_before(prose.text, start).lower()
    if before.isalpha() and start not in prose.line_starts:
        return bool(INTRODUCES_A_CASE.fullmatch(before))
    after = prose.text[citation.close : citation.close + len(", is")]
    return not re.match(r",? [a-z]", after) or citation.close + 1 in prose.line_starts
