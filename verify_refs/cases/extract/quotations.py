"""Which citation each quotation leans on."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator

from verify_refs.cases.cited import Quotation
from verify_refs.cases.extract.citations import Citation
from verify_refs.cases.extract.prose import Prose
from verify_refs.cases.extract.sentences import LONGEST_SENTENCE, SIGNAL, TRAILING_SIGNAL, sentence_start

_MARK = re.compile(r"[“”\"‖]")
_STRAIGHT_TO_CITATION = re.compile(rf"[.,;:]? ?\d{{0,2}} ?[—–(\[-]? ?(?P<signal>{SIGNAL}*)")
_COURT_SPEAKS = re.compile(
    r"\b(?:held|holds|holding|explained|stated|wrote|said|observed|noted|reasoned|concluded|emphasized|declared"
    r"|recognized|ruled)(?: that|:|,)? (?:\w+ ){0,3}$"
)
_NOT_THE_COURT = re.compile(
    r"\b(?:quoting|citing|[Pp]laintiff|[Dd]efendant|[Aa]ppell(?:ant|ee)|statute|contract|testif|alleg)"
)
_LONGEST = 3000
_FEWEST_WORDS = 3
_FEWEST_WORDS_IN_DOUBT = 6
_FEWEST_WORDS_IN_BLOCK = 35


def quoted_spans(text: str) -> Iterator[tuple[int, int]]:
    """The outermost quotations, without their marks."""
    opened: list[int] = []
    for mark in _MARK.finditer(text):
        place = mark.start()
        if mark[0] == "‖" or (opened and place - opened[0] > _LONGEST):
            opened.clear()
        before, after = text[place - 1 : place] or " ", text[place + 1 : place + 2]
        if mark[0] == "“" or (mark[0] == '"' and before in " ([—‘" and (after != " " or not opened)):
            # A mark that is never closed must not swallow the quotations after it.
            is_nested = opened and not text[opened[-1] : place].strip(" ‘'")
            opened = (
                [*opened, place + 1]
                if is_nested or (opened and "‘" in text[opened[-1] : place][-200:])
                else [place + 1]
            )
        elif opened and mark[0] != "‖":
            start = opened.pop()
            if not opened:
                yield start, place


class Attribution:
    """`of[start]` holds the quotations of the citation that begins there."""

    def __init__(self, prose: Prose, citations: list[Citation]) -> None:
        self._prose = prose
        self._text = prose.text
        self._citations = [citation for citation in citations if citation.form != "name"]
        self._starts = [citation.start for citation in self._citations]
        self._notes = sorted((part.anchor, part.start) for part in prose.parts if part.anchor is not None)
        self.of: dict[int, list[Quotation]] = defaultdict(list)
        for start, end in quoted_spans(prose.text):
            self._add(start, end)
        for citation in self._citations:
            self._add_block(citation)

    def _add(self, start: int, end: int) -> None:
        owner, is_sure = (
            self._enclosing(start) or self._following(start, end + 1) or self._preceding(start) or (None, False)
        )
        quoted = self._text[start:end].strip()
        words = len(re.findall(r"\w{2,}", quoted))
        if owner and words >= (_FEWEST_WORDS if is_sure else _FEWEST_WORDS_IN_DOUBT):
            self.of[owner.start].append(Quotation(quoted, is_sure and words > _FEWEST_WORDS))

    def _enclosing(self, start: int) -> tuple[Citation, bool] | None:
        """The citation in whose parenthetical the quotation stands."""
        before = bisect_right(self._starts, start)
        for citation in reversed(self._citations[max(before - 4, 0) : before]):
            if citation.end <= start < citation.close:
                lead = self._text[citation.end : start].rpartition("(")[2]
                return citation, len(lead) < 3 or not _NOT_THE_COURT.search(lead)
        return None

    def _following(self, start: int, end: int) -> tuple[Citation, bool] | None:
        """The citation that comes straight after the quotation, or after its sentence, or in its footnote."""
        note = bisect_left(self._notes, (end - 1, 0))
        if note < len(self._notes) and self._notes[note][0] <= end + 2:
            in_note = self._next(self._notes[note][1])
            if in_note and _STRAIGHT_TO_CITATION.fullmatch(self._text, self._notes[note][1], in_note.start):
                return in_note, True
        citation = self._next(end)
        if not citation or citation.start - end > LONGEST_SENTENCE:
            return None
        if straight := _STRAIGHT_TO_CITATION.fullmatch(self._text, end, citation.start):
            signal = straight["signal"].strip("( ").lower()
            speaker = _NOT_THE_COURT.search(self._text, sentence_start(self._prose, 0, start - 1), start)
            return citation, signal in ("", "quoting") or (signal == "see" and not speaker)
        lead = TRAILING_SIGNAL.search(self._text, max(end, citation.start - 30), citation.start)
        close = lead.start() if lead else citation.start
        is_citation_sentence = self._text[end:close].rstrip(' ”"’').endswith((".", ","))
        last_word = self._text.rfind(" ", start, end) + 1 or start
        is_same_sentence = sentence_start(self._prose, last_word, close - 1) <= last_word
        return (citation, False) if is_citation_sentence and is_same_sentence and not (lead and lead[0]) else None

    def _preceding(self, start: int) -> tuple[Citation, bool] | None:
        """The citation earlier in the sentence, as in "In Roe, 410 U.S. 113, the Court held that ..."."""
        before = bisect_right(self._starts, start)
        citation = self._citations[before - 1] if before else None
        if not citation or not 0 < start - citation.close < LONGEST_SENTENCE:
            return None
        lead = self._text[citation.close : start - 1]
        if lead.startswith((".", ";")) or sentence_start(self._prose, citation.close, start - 1) > citation.close:
            return None
        return citation, bool(_COURT_SPEAKS.search(lead)) and not _NOT_THE_COURT.search(lead)

    def _add_block(self, citation: Citation) -> None:
        """An indented passage or a paragraph, with no marks, set between a colon and a citation."""
        start = self._prose.block_before(citation.start)
        if start is None:
            return
        block = self._text[start : citation.start].strip()
        is_introduced = self._text[max(start - 2, 0) : start] == ": "
        if (
            is_introduced
            and len(block) < _LONGEST
            and len(block.split()) >= _FEWEST_WORDS_IN_BLOCK
            and block[0] not in '“"'
        ):
            self.of[citation.start] = [Quotation(block, is_sure=False)]

    def _next(self, position: int) -> Citation | None:
        after = bisect_left(self._starts, position)
        return self._citations[after] if after < len(self._citations) else None
