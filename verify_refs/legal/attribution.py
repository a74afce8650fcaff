"""Which citation each quotation leans on."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from verify_refs.legal import quoted, speakers
from verify_refs.legal.citation import Citation, Coverage, QuotedWords
from verify_refs.legal.prose import Prose
from verify_refs.legal.provisions import Provision
from verify_refs.legal.sentences import (
    LONGEST_SENTENCE,
    SIGNAL,
    TRAILING_SIGNAL,
    sentence_end,
    sentence_start,
    signal_start,
)

_EDITORS_NOTE = r"[(\[](?i:[\w ,;’']{0,80}(?:added|omitted|original|supplied|ours|mine|cleaned up)|citations?)\.?[)\]]"
_STRAIGHT_TO_CITATION = re.compile(
    rf"[.,;:]? ?\d{{0,2}}(?: ?{_EDITORS_NOTE}[.,;]?){{0,3}} ?(?:[—–(\[-]|--)? ?(?P<signal>{SIGNAL}*)"
)
_SAID_IN = re.compile(r"[,.]? (?P<who>[^.;“”\"]{3,80}?),? (?:in|under) $")
# After a citation, these go on with it. Any other word in lower case makes the case the subject of a new sentence.
_VERB = re.compile(r",? (?!(?:\w+ing|and|at|see|cert|as|per)\b|aff|rev|reh|over|abro|super|vac|mod|amen)[a-z]{2}")
_OPENS_WITH_AUTHORITY = re.compile(r"(?:\w+, )?(?:[Uu]nder|[Pp]er|[Aa]ccording to|[Ii]n the words of) $")
_UNKNOWN_SOURCE = re.compile(r"[. ]*\(?(?:\d[\d/]* )?(?:(?:[A-Z]\S{0,14}|at|,) ){1,5}\d")
_ENDS_IN_STOP = re.compile(r"(?:[a-z]{4}|[\d)])[.?!][”\"]? $")
_WORD = re.compile(r"\w{2,}")

# These are judgement calls, each with a test on either side.
FEWEST_WORDS = 3  # fewer are a term, not a quotation, and are not compared
FEWEST_WORDS_IN_DOUBT = 6  # where the words may be another's, or the writer's own label for something
FEWEST_WORDS_IN_PLAIN_BLOCK = 35  # style guides set off fifty words or more; with no indent, length is the only sign
NEARBY = 600  # characters, about a paragraph, within which a case is taken to be still under discussion
# These only bound the work.
_NEIGHBOURS = 8  # citations on each side of a quotation
_DEEPEST_NESTING = 4  # citations in one parenthetical
_LONGEST_ATTRIBUTION = 80  # characters: "the Court of Appeals for the Second Circuit explained"


class _Owner(NamedTuple):
    citation: Citation | None  # None where the words are given to a court, and no citation says which
    is_sure: bool = False
    is_pinned: bool = True


class Attribution:
    """Decides whose words each quotation of a brief is."""

    def __init__(self, prose: Prose, citations: list[Citation]) -> None:
        self._prose = prose
        self._text = prose.text
        self._cited = [one for one in citations if not one.is_name_only]
        self._starts = [one.start for one in self._cited]
        self._notes = sorted((part.anchor, part.start) for part in prose.parts if part.anchor is not None)
        self._by_short_name = _by_short_name(self._cited)

    def give_out(self) -> list[QuotedWords]:
        """Add each quotation to its citation, and return those of courts that have none."""
        uncited = []
        for start, end, owner in self._owned():
            written, citation = self._text[start:end].strip(), owner.citation
            count = len(_WORD.findall(written))
            if count < (FEWEST_WORDS if owner.is_sure else FEWEST_WORDS_IN_DOUBT):
                continue
            if citation and not (citation.source or citation.is_in_doubt):
                continue
            is_sure = owner.is_sure and count > FEWEST_WORDS
            is_separate = speakers.is_separate_opinion(self._lead(start) + self._said_after(end))
            words = QuotedWords(start, end, written, is_sure, owner.is_pinned, is_separate, self._nearby(start, end))
            if citation and citation.source:
                citation.quotations.append(words)
            else:
                uncited.append(words)
        return uncited

    def _owned(self) -> Iterator[tuple[int, int, _Owner]]:
        set_apart = quoted.blocks(self._prose)
        blocks = [block for span, is_set_off in set_apart if (block := self._block(*span, is_set_off))]
        yield from blocks
        in_blocks = Coverage(self._text, ((start, end) for start, end, owner in blocks if owner.is_sure))
        for start, end in quoted.marked(self._prose):
            is_long_enough = len(_WORD.findall(self._text, start, end)) >= FEWEST_WORDS
            if is_long_enough and start not in in_blocks and (owner := self._owner(start, end)):
                yield start, end, owner

    def _owner(self, start: int, end: int) -> _Owner | None:
        before = bisect_right(self._starts, start)
        if before and start < self._cited[before - 1].end:
            return None  # a nickname or a title inside a citation
        return (
            self._enclosing(start)
            or self._in_note(end + 1)
            or self._straight_after(start, end + 1)
            or self._earlier_in_sentence(start, only_if_sure=True)
            or self._after_sentence(start, end + 1)
            or self._earlier_in_sentence(start)
            or self._under_discussion(start, end + 1)
        )

    def _enclosing(self, start: int) -> _Owner | None:
        """Return the citation in whose parenthetical the quotation stands."""
        before = bisect_right(self._starts, start)
        for one in reversed(self._cited[max(before - _DEEPEST_NESTING, 0) : before]):
            if one.end <= start < one.close:
                lead = self._text[one.end : start].rpartition("(")[2]
                # Whoever first spoke them, words that describe a decision come from its text.
                return _Owner(one, not lead.startswith(("quoting", "citing")))
        return None

    def _in_note(self, end: int) -> _Owner | None:
        """Return the citation that opens the quotation's footnote."""
        note = bisect_left(self._notes, (end - 1, 0))
        if note == len(self._notes) or self._notes[note][0] > end + 2:
            return None
        one = self._next(self._notes[note][1])
        is_first = one and _STRAIGHT_TO_CITATION.fullmatch(self._text, self._notes[note][1], one.start)
        return _Owner(one, True) if is_first else None

    def _straight_after(self, start: int, end: int) -> _Owner | None:
        """Return the citation with nothing before it but a signal, an editor's note or "the Court said in"."""
        one = self._next(end)
        if not one or one.start - end > LONGEST_SENTENCE:
            return None
        if (said := _SAID_IN.fullmatch(self._text, end, one.start)) and speakers.is_court(said["who"]):
            return _Owner(one, True)
        straight = _STRAIGHT_TO_CITATION.fullmatch(self._text, end, one.start)
        if not straight:
            return None
        signal, is_anothers = straight["signal"].strip("(, ").lower(), speakers.is_another(self._lead(start))
        ends_sentence = "." in self._text[end - 2 : end + 1]
        if one.is_decision and not signal and ends_sentence and _VERB.match(self._text, one.close):
            return None if is_anothers or speakers.is_court(self._lead(start)) else _Owner(one)
        return _Owner(one, signal in ("", "quoting") or (signal == "see" and not is_anothers))

    def _after_sentence(self, start: int, end: int) -> _Owner | None:
        """Return the citation that follows the quotation's sentence."""
        one = self._next(end)
        if not one or one.start - end > LONGEST_SENTENCE:
            return None
        close = signal_start(self._text, end, one.start)
        is_citation_sentence = self._text[end:close].rstrip(' ”"’').endswith((".", ","))
        last_word = self._text.rfind(" ", start, end) + 1 or start
        if not is_citation_sentence or sentence_start(self._prose, last_word, close - 1) > last_word:
            return None
        is_courts = speakers.is_court(self._lead(start))
        if close < one.start:
            return None if one.is_decision and speakers.is_another(self._lead(start)) else _Owner(one)
        return _Owner(one, is_courts)

    def _earlier_in_sentence(self, start: int, *, only_if_sure: bool = False) -> _Owner | None:
        """Return the citation earlier in the sentence, as in "In Roe, 410 U.S. 113, the Court held that ..."."""
        one = self._last(start)
        if not one or not 0 < start - one.close < LONGEST_SENTENCE:
            return None
        close = one.close
        lead = self._text[close : start - 1]
        if lead.startswith((".", ";")) or sentence_start(self._prose, close, start - 1) > close:
            return None
        opening = self._text[sentence_start(self._prose, 0, one.start) : one.start]
        is_given = _OPENS_WITH_AUTHORITY.fullmatch(opening) or lead.strip() in (":", "(", "—")
        is_sure = bool(is_given or speakers.speaks(lead)) and not speakers.is_another(lead)
        if isinstance(one, Provision) and speakers.provides(lead):
            is_sure = True
        if only_if_sure and not (is_sure and one.is_decision and not self._is_cited_next(start)):
            return None
        return _Owner(one, is_sure)

    def _is_cited_next(self, start: int) -> bool:
        one = self._next(start)
        return one is not None and one.start <= sentence_end(self._prose, start) + 1

    def _under_discussion(self, start: int, end: int) -> _Owner | None:
        """Return the case that the sentence names, or else the last one cited, where a court is said to be speaking."""
        lead = self._lead(start)
        telling = f"{lead} {self._said_after(end - 1)}"
        named = [one for word in re.findall(r"\b[A-Z]\w+", telling) if (one := self._by_short_name.get(word.lower()))]
        is_given = speakers.speaks(telling) or re.search(r"\b(?:[Uu]nder|[Pp]er) [A-Z]", lead)
        if named and is_given and not speakers.is_another(lead):
            return _Owner(named[-1], speakers.is_court(telling), is_pinned=False)
        if not speakers.is_court(telling):
            return None
        one = self._last(start)
        ends_sentence = "." in self._text[end - 2 : end + 1]
        has_own_source = _UNKNOWN_SOURCE.match(self._text, end if ends_sentence else sentence_end(self._prose, end))
        if one and one.is_decision and start - one.close < NEARBY:
            is_in_doubt = has_own_source or speakers.brings_in_another_court(self._text[one.close : start])
            return _Owner(one, not is_in_doubt, is_pinned=False)
        return None if has_own_source else _Owner(None)

    def _block(self, start: int, end: int, is_set_off: bool) -> tuple[int, int, _Owner] | None:
        """Return a passage with no marks, given to the citation that ends it, follows it or introduces it."""
        text = self._text
        is_introduced, is_marked = text.endswith(": ", 0, start), self._prose.is_marked_as_quoted(start)
        inside = self._cited[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        if inside and end - inside[-1].close <= len(".)"):
            before = text[start : inside[-1].start].rstrip(" (")
            if is_introduced or before.endswith(("—", "–", "-")):
                end = start + len(TRAILING_SIGNAL.sub("", before + " ").rstrip(" —–-"))
                inside.pop()
        lead = self._lead(start) if is_introduced else ""
        is_courts = speakers.speaks(lead) and not speakers.is_another(lead)
        is_long = len(text[start:end].split()) >= FEWEST_WORDS_IN_PLAIN_BLOCK
        # One that holds citations may be the writer's own summary, or a whole pasted answer.
        if not ((is_marked and not inside) or (is_introduced and (is_long or is_courts))):
            return None
        owner = self._after_block(end, is_introduced)
        may_lean_back = is_courts or (is_marked and not speakers.is_another(lead))
        if not owner and may_lean_back and (is_set_off or not inside):
            owner = self._before_block(start, end, is_courts)
        is_set_off = is_set_off or (is_long and self._prose.hides_indents)
        if not owner:
            return None
        return start, end, owner._replace(is_sure=owner.is_sure and is_set_off and (is_courts or is_marked))

    def _after_block(self, end: int, is_introduced: bool) -> _Owner | None:
        one = self._next(end)
        straight = one and _STRAIGHT_TO_CITATION.fullmatch(self._text, end, one.start)
        if not one or not straight or _VERB.match(self._text, one.close):
            return None
        has_dash = any(dash in straight[0] for dash in "—–-")
        is_sentence = "." in self._text[one.close - 1 : one.close + 1]
        # Otherwise the citation may be the heading of what comes next.
        return _Owner(one, not straight["signal"]) if is_introduced or has_dash or is_sentence else None

    def _before_block(self, start: int, end: int, is_courts: bool) -> _Owner | None:
        if is_courts:
            return self._earlier_in_sentence(start) or self._under_discussion(start, end + 1)
        one = self._last(start)
        gap = self._text[one.close : start].strip() if one else None
        return _Owner(one, gap == ":") if gap in ("", ":", ".") else None

    def _nearby(self, start: int, end: int) -> list[Citation]:
        def distance(one: Citation) -> int:
            return max(start - one.close, one.start - end, 0)

        place = bisect_left(self._starts, start)
        around = self._cited[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS]
        return sorted((one for one in around if distance(one) < NEARBY), key=distance)

    def _lead(self, start: int) -> str:
        """Return the quotation's sentence up to its opening mark."""
        mark = max(start - 1, 0)
        lead = self._text[sentence_start(self._prose, 0, mark) : mark]
        return "" if _ENDS_IN_STOP.search(lead[-len("word.” ") :]) else lead

    def _said_after(self, end: int) -> str:
        """Return what follows a quotation that ends in a comma: "the Court said"."""
        if "," not in self._text[end - 1 : end + 2]:
            return ""
        return re.split(r"[.;“\"(]", self._text[end + 1 : end + _LONGEST_ATTRIBUTION])[0]

    def _next(self, position: int) -> Citation | None:
        after = bisect_left(self._starts, position)
        return self._cited[after] if after < len(self._cited) else None

    def _last(self, position: int) -> Citation | None:
        """Return the last citation before a place, or the one in whose parenthetical that stands."""
        before = bisect_right(self._starts, position)
        closed = [one for one in self._cited[max(before - _DEEPEST_NESTING, 0) : before] if one.close <= position]
        last = max(closed, key=lambda one: one.close, default=None)
        return last if last and last.start >= self._prose.part_at(position).start else None


def _by_short_name(cited: list[Citation]) -> dict[str, Citation]:
    """Return each source's first citation, under the words that name that source alone."""
    found: dict[str, dict[Hashable, Citation]] = defaultdict(dict)
    for one in cited:
        for word in one.short_names():
            found[word].setdefault(one.source, one)
    return {word: next(iter(sources.values())) for word, sources in found.items() if len(sources) == 1}
