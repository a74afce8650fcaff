"""What each citation is cited for: the words that a lawyer would expect to find borne out in the source."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verify_refs.legal.citation import Citation
from verify_refs.legal.prose import Prose
from verify_refs.legal.sentences import sentence_end, sentence_start
from verify_refs.text.spans import Span

_SIGNAL = r"(?i:(?:but )?(?:see(?:,? also| generally)?|cf\.?)|accord|compare|contra|e\.g\.|citing|quoting)"
_SIGNALS = rf"(?P<signal>(?:\b{_SIGNAL}[,:]? ){{0,3}})"
_BEFORE_CITATION = re.compile(rf"[(\[]?{_SIGNALS}$")
_LONGEST_SIGNAL = 40  # characters
_BETWEEN_CITATIONS = re.compile(rf"(?:\)?(?P<stop>\.)|[;,]|(?<=\.)|(?= (?:and|with) )) (?:and |with )?{_SIGNALS}")
# With these, the writer doesn't claim that the source says it.
_INDIRECT = re.compile(r"(?i)\b(?:but|cf|generally|compare|contra)\b")
_ENDS_IN_STOP = re.compile(r"[.?!][”’\"')\]]{0,3}\d{0,2}$")
_GOES_ON = re.compile(r",? (?!and |or |see |cert\b)[a-z]")
_BRACKET = re.compile(r"[()]")
_ABOUT_THE_CITATION = re.compile(
    r"(?i)(?:quot|cit|collect|overrul|abrogat|supersed)(?:ing|ed)\b|hereinafter|unpublished|opinion of|plurality"
    r"|.{0,80}\b(?:omitted|added|in original|supplied|cleaned up|altered|removed)\.?$|.{0,40}\bJJ?\.,"
)
_SAME = re.compile(r"(?i)(?:holding (?:the )?)?(?:same|similar)\b")
_IN_A_TABLE = re.compile(r"[ ,]{0,3}(?:(?:\. ?){4}|…|passim\b)")
_CASE_AT_HAND = re.compile(
    r"^(?:(?:[A-Z]\w+,? ){1,2}h|H)ere\b|^In the case at (?:bar|hand)\b"
    r"|\b(?:[Tt]his|[Tt]he (?:instant|present)) (?:case|action|matter|appeal|lawsuit)\b"
    r"|\b(?:[Tt]his|[Tt]he) Court should\b|\b(?:ECF|Dkt\.|Doc\.) (?:No\. )?\d|\b(?:Mr|Mr?s)\. (?!Justice|Chief)"
    r"|(?<![Aa] )\b(?:Plaintiff|Defendant|Appell(?:ant|ee)|Petitioner|Respondent)(?:s?['’]s?)?(?![a-z])"
    r"|(?<=[a-z,] )(?:Plaintiff|Defendant|Appell(?:ant|ee)|Petitioner|Respondent)s\b"
    r"|^(?:Plaintiff|Defendant|Appell(?:ant|ee)|Petitioner|Respondent)s (?!must|may|can|who|bear|need)"
)
# Words that open with a signal are a citation that we didn't recognise.
_UNREAD_CITATION = re.compile(r"(?:See|But see|Cf\.|Accord|E\.g\.)[ ,]")
_QUOTED = re.compile(r"“[^“”]*(?:”|$)|\"[^\"]*\"")
_LOWER_CASE_WORD = re.compile(r"\b[a-z]{2,}")
# By judgement. Fewer words in lower case are a heading or a label, such as "(per curiam)", and state nothing.
FEWEST_WORDS = 5
LONGEST_INTRODUCTION = 8  # words, by judgement: "As the Supreme Court has long since explained in"


class _Cited(NamedTuple):
    """A citation in a string, with the signal that governs it."""

    citation: Citation
    signal: str


def give_out(prose: Prose, citations: Sequence[Citation]) -> None:
    """Set the `proposition` of each citation whose source the writer claims to say something."""
    strings = list(_strings(prose, citations))
    floor = 0
    for number, string in enumerate(strings):
        following = (later[0].citation for later in strings[number + 1 : number + 4] if _cites_a_case(later))
        ceiling = next((citation.start for citation in following), len(prose.text))
        shared = None if _heads_a_row(prose, string) else _sentence(prose, string, floor, ceiling)
        explained = None
        for citation, signal in string:
            explained = _parenthetical(prose.text, citation, explained)
            span = explained or shared
            if span and not _INDIRECT.search(signal) and not _IN_A_TABLE.match(prose.text, citation.close):
                citation.proposition = prose.text[span[0] : span[1]]
        if _cites_a_case(string):
            floor = string[-1].citation.close


def _heads_a_row(prose: Prose, string: list[_Cited]) -> bool:
    """Whether the citations are a table's first cell, so that the words before them are another row's."""
    cells, close = prose.cell_starts, string[-1].citation.close
    ends_cell = bisect_right(cells, close + len(". ")) > bisect_right(cells, close)
    return ends_cell and string[0].citation.start in prose.line_starts


def _cites_a_case(string: list[_Cited]) -> bool:
    """A statute may stand inside a sentence without parting it."""
    return any(one.citation.is_decision for one in string)


def _strings(prose: Prose, citations: Sequence[Citation]) -> Iterator[list[_Cited]]:
    """Group the citations that stand together. One inside another's parenthetical is that source's, and is left out."""
    string: list[_Cited] = []
    for citation in citations:
        close = string[-1].citation.close if string else 0
        if citation.is_name_only or citation.start < close:
            continue
        between = _BETWEEN_CITATIONS.fullmatch(prose.text, close, citation.start) if string else None
        if between and between["signal"]:
            string.append(_Cited(citation, between["signal"]))
        elif between and not between["stop"]:
            string.append(_Cited(citation, string[-1].signal))
        else:
            if string:
                yield string
            string = [_Cited(citation, _lead(prose.text, citation.start)["signal"])]
    if string:
        yield string


def _lead(text: str, start: int) -> re.Match[str]:
    """The opening bracket and the signals before a citation, which may be none."""
    lead = _BEFORE_CITATION.search(text, max(start - _LONGEST_SIGNAL, 0), start)
    assert lead
    return lead


def _parenthetical(text: str, citation: Citation, previous: Span | None) -> Span | None:
    """The parenthetical that explains the decision. "(same)" repeats that of the citation before."""
    depth, start = 0, citation.end
    for bracket in _BRACKET.finditer(text, citation.end, citation.close):
        depth += 1 if bracket[0] == "(" else -1
        if bracket[0] == "(" and depth == 1:
            start = bracket.end()
        elif depth == 0:
            inside = text[start : bracket.start()]
            if _SAME.match(inside):
                return previous
            if _states_something(inside) and not _ABOUT_THE_CITATION.match(inside):
                return start, bracket.start()
    return None


def _sentence(prose: Prose, string: list[_Cited], floor: int, ceiling: int) -> Span | None:
    """The sentence that a string of citations follows, hangs on as a footnote, or is the subject of."""
    text, first, close = prose.text, string[0].citation, string[-1].citation.close
    lead = _lead(text, first.start)
    if anchor := prose.anchor_of_note_at(lead.start()):
        return _stated(text, _sentence_before(prose, 0, anchor))
    start, end = _sentence_before(prose, min(floor, lead.start()), lead.start())
    before = text[start:end]
    follows_a_stop = bool(_ENDS_IN_STOP.search(before[-_LONGEST_SIGNAL:]))
    is_subject = follows_a_stop or len(before.split()) <= LONGEST_INTRODUCTION
    if not lead[0] and is_subject and _GOES_ON.match(text, close):
        # As in "In Roe v. Wade, 410 U.S. 113, the Court held ...".
        rest = min(sentence_end(prose, close), ceiling)
        return _stated(text, (close, max(_lead(text, rest).start(), close)))
    if lead[0] or follows_a_stop or before.endswith((",", ";", ":", "—", "–", "”", '"')):
        return _stated(text, (start, end))
    return None


def _sentence_before(prose: Prose, floor: int, end: int) -> Span:
    """Return the sentence that runs up to `end`, without a heading above it that has no full stop."""
    if end > floor and prose.text[end - 1] == " ":
        end -= 1
    start, paragraph = sentence_start(prose, floor, end), prose.paragraph_start(end - 1)
    above = prose.text[start:paragraph]
    # In plain text and in a PDF, a blank line may be only double spacing.
    is_heading = above.startswith("#") or 2 * len(_LOWER_CASE_WORD.findall(above)) < len(above.split())
    return paragraph if above and (prose.hides_indents or is_heading) else start, end


def _stated(text: str, span: Span) -> Span | None:
    """Trim a span to its words, unless they state nothing or are about the writer's own case."""
    written = text[span[0] : span[1]]
    sentence = written.lstrip(" .,;:)")
    start = span[1] - len(sentence)
    sentence = sentence.rstrip(" ,;:(‖—–")
    if not _states_something(sentence) or _CASE_AT_HAND.search(_QUOTED.sub("", sentence)):
        return None
    return None if _UNREAD_CITATION.match(sentence) else (start, start + len(sentence))


def _states_something(text: str) -> bool:
    return len(_LOWER_CASE_WORD.findall(text)) >= FEWEST_WORDS
