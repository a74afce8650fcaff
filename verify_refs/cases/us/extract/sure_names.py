"""The part of a case's name that may be sent to a search.

A name is read by its capitals, so it can take in a heading's words or a client's name: "We Told Ames Pike v. Ruddle".
A search needs only one word of each party, and that is drawn from the words that can be nothing else.
"""

import re
from collections import defaultdict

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
_OUTLINE_NUMBER = re.compile(r"(?:[A-Z]|[IVX]+|\d+)\. ")
_LEADER = re.compile(r" ?(?:(?:\. ?){4}|…)")


def mark_sure_names(prose: Prose, citations: list[UsCitation]) -> None:
    """Set `sure_name` on each full citation."""
    by_name = defaultdict(list)
    for citation in citations:
        if citation.form == "full" and citation.caption:
            by_name[citation.caption.name].append(citation)
    for name, alike in by_name.items():
        # Running text would not join a name alike in two different sentences.
        is_repeated = len({word_before(prose.text, one.start).lower() for one in alike}) > 1
        is_heading = _OUTLINE_NUMBER.match(name)  # which a table of contents repeats
        is_whole = not is_heading and (is_repeated or any(_is_entry_of_a_table(prose, one) for one in alike))
        for citation in alike:
            citation.sure_name = _sure_name(prose, citation, name, is_whole=is_whole)


def _is_entry_of_a_table(prose: Prose, citation: UsCitation) -> bool:
    return citation.start in prose.line_starts and bool(_LEADER.match(prose.text, citation.close))


def _sure_name(prose: Prose, citation: UsCitation, name: str, *, is_whole: bool) -> str:
    """Return the name, cut down to the words that surely belong to it. `is_whole` vouches for its first party."""
    first, _, second = name.partition(" v. ")
    if not second:
        proceeding = PROCEEDING.match(name)
        return _opening(name[proceeding.end() :]) if proceeding else ""
    opening = _opening(second)
    if ending := _ending(prose, citation, _RELATOR.sub("", first).split(), is_whole=is_whole):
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


def _ending(prose: Prose, citation: UsCitation, words: list[str], *, is_whole: bool) -> str:
    """Return the first party from its last word that a search could use, or nothing if that may be the text's."""
    while words and squash(words[-1]) in _SUFFIXES:
        words.pop()
    telling = [place for place, word in enumerate(words) if _is_telling(word)]
    if telling and telling[-1] == len(words) - 1:
        return words[-1].rstrip(",")
    party = " ".join(words[telling[-1] if telling else 0 :])
    if is_whole:
        return party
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
