"""The lawsuit that the document itself belongs to, whose parties and number must not leave the machine.

The filing may be sealed, so a doubt counts for privacy. A case that is only presumed to be the document's own is
listed as unchecked, so that no invented one hides here.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from verify_refs.cases import names
from verify_refs.cases.names import vocabulary
from verify_refs.cases.us import dockets
from verify_refs.cases.us.extract import tails
from verify_refs.cases.us.extract.citation import UsCitation
from verify_refs.legal.prose import Prose
from verify_refs.legal.sentences import sentence_end, sentence_start
from verify_refs.text.normalise import squash, words

_LABEL = re.compile(r"\W*(?:re|ref|subject|matter|regarding|our (?:file|ref|matter)|client|caption)\.? ?:", re.I)
_COURT_HEADING = re.compile(r"\W*(?:[A-Z][A-Z .,]{0,60}COURT\b|COURT OF |(?:In the|United States) [\w ]{0,40}Court\b)")
_CAPTION_SIGN = re.compile(
    r"(?i:(?<![\w.])(?:vs?\.?|versus|-?against-?)(?!\w)|\bin re\b|\bmatter of\b"
    r"|\b(?:plaintiff|petitioner|debtor)s?[,.])"
)
_SALUTATION = re.compile(r"\W*(?:Dear\b|Your Honou?r|To the Hon|(?:To|TO|From|FROM):)")
_CONTENTS = re.compile(r"\W*(?:table of|index of) (?:contents|authorities|cases|citations)", re.IGNORECASE)
_SIGNAL = re.compile(r"\b(?:see(?: also| generally)?|cf\.|accord|compare|e\.g\.|citing|quoting),? $", re.IGNORECASE)
_CALLED_OURS = re.compile(
    r"\b(?:(?:we|I|firm|office) represents?|(?:our|my) client(?:['’]s)? (?:in|case|suit|action|appeal)"
    r"|above[- ](?:captioned|referenced|entitled|styled)|(?:our|my) (?:case|matter|suit|lawsuit|action|appeal))\b",
    re.IGNORECASE,
)
_MAY_BE_OURS = re.compile(
    r"\b(?:[Ww]e|[Oo]urs?|I|[Mm]y|client|counsel|[Ss]eal(?:ed)?|SEAL(?:ED)?|below|pending"
    r"|(?:[Tt]his|instant|present|underlying|related) (?:case|matter|suit|lawsuit|action|appeal|proceeding))\b"
)
_SEALED = re.compile(
    r"[(\[](?:(?:order|opinion|filed) )?(?:sealed|under seal)(?: (?:order|opinion|op\.|decision|case|version))?[)\],;]",
    re.IGNORECASE,
)
_FILING = re.compile(r"\b(?:ECF|Dkt|Doc)\b")
_LIST_MARKS = "0123456789.)-•* "
_STAMP = re.compile(r"Case:? (\d[\w:-]{3,30}) +(?:Doc|ECF|Dkt)")
_DOCKET = re.compile(rf"{tails.DOCKET}|\S{{0,12}}\d-\S{{1,30}}")
# A first page of counsel's addresses and a second of parties, at about 3,000 characters a page.
LONGEST_HEAD = 6000
# A caption's line has a few such words at most ("a minor child"), and a line of a sentence has more.
PLAIN_WORDS_IN_PROSE = 4
_LONGEST_LINE = 200  # characters; a longer one is a whole paragraph


def mark_own(prose: Prose, citations: list[UsCitation]) -> None:
    """Set `is_own` on each citation of the document's own lawsuit, and `is_caption` where it only names that suit."""
    text = prose.text
    citations = sorted(citations, key=lambda one: one.start)
    head = list(_head_lines(prose, citations))
    titles, head_end = list(_title_lines(head)), sum(map(len, head))
    is_formal = any(_LABEL.match(line) or _COURT_HEADING.match(line) for line in titles)
    is_letter = any(_SALUTATION.match(line) for line in head)
    caption = " ".join(titles)
    numbers = {_number(found["docket"] or found["bare"] or found[0]) for found in _DOCKET.finditer(caption)}
    numbers |= {_number(stamp[1]) for stamp in [_STAMP.search(prose.with_furniture, 0, LONGEST_HEAD)] if stamp}
    surely_own = _given_as_own(prose, citations, titles, numbers)
    parties = [_words_of(caption)] if _CAPTION_SIGN.search(caption) else []
    sealed = {one for one in citations if _SEALED.search(text, one.end, max(one.close, one.end + len(" [under seal]")))}
    sealed_cites = {cite for one in sealed for cite in one.cites}
    for citation in citations:
        citation.is_sealed = citation in sealed or not sealed_cites.isdisjoint(citation.cites)
    for place, citation in enumerate(citations):
        is_opening = place == 0 and citation.start < LONGEST_HEAD
        is_subject = is_opening and _opens_as_subject(prose, citation, is_letter)
        if citation.is_sealed or is_subject or _is_called_ours(prose, citation):
            numbers.add(_number(citation.docket))
            parties.append(_party_words(citation))
    numbers.discard("")
    presumed = numbers | {_number(one.docket) for one in citations if _names_no_decision(prose, one)}
    parties += [_party_words(one) for one in citations if _number(one.docket) in presumed]
    named = [party for party in {frozenset(party) for party in parties} if party]
    for citation in citations:
        chief = list(_chief_words(citation))
        citation.is_own = _number(citation.docket) in presumed or any(own <= one for own in chief for one in named)
        cites_a_decision = citation.tokens or _is_dated(text, citation)
        is_placed = _number(citation.docket) in surely_own if citation.docket else citation.start < head_end
        citation.is_caption = citation.is_own and is_formal and is_placed and not cites_a_decision


def _given_as_own(prose: Prose, citations: list[UsCitation], titles: list[str], in_titles: set[str]) -> set[str]:
    """Return the numbers of the suits that the document calls its own. Only those may be skipped."""
    suits = [one for one in citations if one.docket]
    openings = [line.lstrip(_LIST_MARKS) for line in titles]
    listed = {
        _number(one.docket)
        for one in suits
        if any(line.startswith(prose.text[one.start : one.end]) for line in openings)
    }
    ours = {_number(one.docket) for one in suits if _is_surely_called_ours(prose, one)}
    return ours | (in_titles - listed if len(listed) > 1 else in_titles)  # a list of cases is no caption


def _is_surely_called_ours(prose: Prose, citation: UsCitation) -> bool:
    return bool(_CALLED_OURS.search(_lead(prose, citation))) and not _has_signal(prose, citation)


def _lead(prose: Prose, citation: UsCitation) -> str:
    return prose.text[sentence_start(prose, 0, citation.start) : citation.start]


def _head_lines(prose: Prose, citations: list[UsCitation]) -> Iterator[str]:
    """Yield the lines before the first decision that is cited, or before the tables."""
    decisions = (one.start for one in citations if one.tokens or _is_dated(prose.text, one) or _has_signal(prose, one))
    end = min(next(decisions, LONGEST_HEAD), LONGEST_HEAD)
    starts = sorted(start for start in {0, *prose.line_starts} if start < end)
    for start, following in pairwise([*starts, None]):
        line = prose.text[start : following or end]
        if _CONTENTS.match(line):
            return
        if following is None and _LABEL.match(line):  # a label covers a decision too
            line = prose.text[start : min((one for one in prose.line_starts if one > end), default=end + _LONGEST_LINE)]
        yield line


def _title_lines(head: list[str]) -> Iterator[str]:
    """Yield the lines that are no running text, until running text follows a caption."""
    has_caption = was_prose = False
    for line in head:
        plain = [word for word in line.split() if word.islower() and squash(word) not in vocabulary.EMPTY]
        is_prose = len(plain) >= PLAIN_WORDS_IN_PROSE and not _LABEL.match(line)
        if is_prose and has_caption and (was_prose or len(line) > _LONGEST_LINE):
            return
        was_prose = is_prose
        has_caption = has_caption or (not is_prose and bool(_CAPTION_SIGN.search(line)))
        yield " ".join(filter(str.isupper, line.split())) if is_prose else line


def _is_called_ours(prose: Prose, citation: UsCitation) -> bool:
    """Whether its own sentence speaks of the case as the writer's."""
    if citation.tokens and not citation.docket:
        return False
    if _is_surely_called_ours(prose, citation):
        return True
    if citation.tokens or not citation.docket:
        return False
    before, after = _lead(prose, citation), prose.text[citation.end : sentence_end(prose, citation.close)]
    return bool(_MAY_BE_OURS.search(f"{before} {after}")) and ("seal" in after or not _has_signal(prose, citation))


def _names_no_decision(prose: Prose, citation: UsCitation) -> bool:
    """Whether it has only a docket number, and neither a decision's day nor both a signal and a year.

    That is how a suit is named. Whether it is the writer's can't be told, wherever it stands.
    """
    if citation.tokens or not citation.docket or _is_alone(prose, citation):
        return False
    if not _is_dated(prose.text, citation):
        return True
    written = prose.text[citation.start : citation.close + len(", ECF")]
    return not tails.FULL_DATE.search(written) and (bool(_FILING.search(written)) or not _has_signal(prose, citation))


def _is_alone(prose: Prose, citation: UsCitation) -> bool:
    """Whether the text is one citation, which the user can only have given to be looked up."""
    return citation.start == 0 and len(prose.text) - citation.close <= len(". ")


def _opens_as_subject(prose: Prose, citation: UsCitation, is_letter: bool) -> bool:
    """Whether the first case, which has only a docket number, may be what the document is about."""
    if citation.tokens or not citation.docket or _has_signal(prose, citation):
        return False
    text = prose.text
    is_in_sentence = text.startswith((".", ",", ";"), citation.close)
    return not _is_alone(prose, citation) and (is_letter or not is_in_sentence or not _is_dated(text, citation))


def _has_signal(prose: Prose, citation: UsCitation) -> bool:
    return bool(_SIGNAL.search(prose.text, max(citation.start - len("see generally, "), 0), citation.start))


def _is_dated(text: str, citation: UsCitation) -> bool:
    return bool(citation.docket and citation.year) and "filed " not in text[citation.start : citation.end]


def _party_words(citation: UsCitation) -> set[str]:
    return _words_of(citation.caption.name) if citation.caption else set()


def _words_of(caption: str) -> set[str]:
    return set(words(caption.replace("'", "").replace("’", "")))


def _chief_words(citation: UsCitation) -> Iterator[set[str]]:
    """Yield the words that the case is known by, and those that a search for it would send."""
    for name in (citation.caption.name, citation.sure_name) if citation.caption else ():
        chief = set(names.search_words(name))
        if len(chief) > 1 or not chief <= vocabulary.COMMON:  # one common word, such as "health", names nobody
            yield chief


def _number(docket: str | None) -> str:
    return dockets.core(docket) or squash(docket or "")
