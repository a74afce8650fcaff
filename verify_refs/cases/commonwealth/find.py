"""Finding one country's full citations, each with its name, parallels and pins."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from verify_refs.cases.claim import Authority, Pin
from verify_refs.cases.commonwealth import names, own_case, short_forms
from verify_refs.cases.commonwealth.captions import caption_before
from verify_refs.cases.commonwealth.citation import ForeignCitation, read_pins
from verify_refs.cases.commonwealth.grammar import SHAPE, ForeignCite, Grammar, cites_of, report
from verify_refs.cases.names import NameMatch
from verify_refs.legal.citation import Citation, Coverage
from verify_refs.legal.prose import Prose

_SEPARATOR = re.compile(r"[,;:]? ")
_COURT_OR_VENDOR = re.compile(r" ?\((?:CanLII|QL|WL|Lexis|(?:[A-Z][a-z]{0,3}\.? ?){1,2}(?:[A-Z]\.? ?){1,5})\)")
_HISTORY = re.compile(r"[,;]? \(?(?:aff|rev|var|conf|inf|upheld|overturned)[\w'’.]*(?: [a-zé]+){0,4},? ")
_LEGAL_WORD = re.compile(
    r"\b(?:[Cc]ourt|[Cc]our|held|[Jj]udge?ment|[Jj]ugement|arrêt|[Tt]ribunal|[Ss]ee|[Vv]oir|[Dd][eé]cision|paras?)\b"
    r"| [vc]\.? "
)
CONTEXT_REACH = 200  # characters, by judgement a sentence, in which a legal word shows that "2019 CSC 10" is a case
_MOST_PARALLELS = 8  # keeps a table of citations from being read as one case


def find(prose: Prose, grammar: Grammar, taken: Sequence[Citation]) -> list[Citation]:
    text = prose.text
    if not re.search(grammar.signs, text):
        return []
    covered, position = Coverage.of(text, taken), 0
    citations: list[ForeignCitation] = []
    while found := SHAPE.search(text, position):
        position = found.start() + 1
        cite = grammar.read(found)
        if not cite or covered.touches(found.start(), found.end("number")):
            continue
        last = citations[-1] if citations else None
        citation = _read(prose, grammar, found, cite, covered.free_from(last.end if last else 0, found.start()))
        if last and _HISTORY.fullmatch(text, last.close, found.start()):
            citation.start = found.start()
            citation.authority = replace(citation.authority, name=last.authority.name, name_is_guess=True)
        if not grammar.is_everyday(cite) or _is_in_legal_context(text, citation):
            citations.append(citation)
            position = citation.end
    _complete(citations)
    own_case.mark(prose, citations)
    return [*citations, *short_forms.find(prose, citations, Coverage.of(text, [*taken, *citations]))]


def _read(prose: Prose, grammar: Grammar, found: re.Match[str], cite: ForeignCite, floor: int) -> ForeignCitation:
    text, caption = prose.text, caption_before(prose, floor, found.start())
    cites, pins, end = [cite], list[Pin](), _end(text, found, cite)
    while len(cites) <= _MOST_PARALLELS:
        parallel = _parallel(prose, grammar, end, cites)
        if not parallel:
            end, more = read_pins(prose, end, cite)
            pins += more
            end = _past_asides(text, end)
            parallel = _parallel(prose, grammar, end, cites)
        if not parallel:
            break
        cites.append(parallel[0])
        end = parallel[1]
    name = caption.name if caption else None
    authority = Authority(name, tuple(cites), name_is_guess=bool(caption and not caption.is_whole))
    chief = cites_of(authority)[0]
    authority = replace(authority, court=chief.reporter if chief.is_neutral else None, year=chief.year or None)
    return ForeignCitation(caption.start if caption else found.start(), end, grammar.country, authority, pins).closed(
        text
    )


def _parallel(prose: Prose, grammar: Grammar, end: int, cites: list[ForeignCite]) -> tuple[ForeignCite, int] | None:
    """Return another citation of the same case that follows at once, and where it ends."""
    gap = _SEPARATOR.match(prose.text, end)
    found = SHAPE.match(prose.text, gap.end()) if gap else None
    if not found or (gap and gap[0] == " " and found.start() in prose.line_starts):
        return None
    cite = grammar.read(found)
    # A report that is in no table still has a volume, an edition or a word in lower case, which a court's code lacks.
    if not cite and (found["edition"] or (found["open"] and (found["volume"] or not found["series"].isupper()))):
        cite = report(found, found["series"])
    if not cite or any(one.series == cite.series or (_is_courts(one) and _is_courts(cite)) for one in cites):
        return None
    return cite, _end(prose.text, found, cite)


def _is_courts(cite: ForeignCite) -> bool:
    """Whether a court gave the number, and not a vendor. A decision has only one such."""
    return cite.is_neutral and not cite.reporter.startswith(("CanLII", "Carswell"))


def _end(text: str, found: re.Match[str], cite: ForeignCite) -> int:
    return _past_asides(text, found.end() if cite.division else found.end("number"))


def _past_asides(text: str, end: int) -> int:
    while aside := _COURT_OR_VENDOR.match(text, end):
        end = aside.end()
    return end


def _is_in_legal_context(text: str, citation: ForeignCitation) -> bool:
    authority = citation.authority
    if (authority.name and not authority.name_is_guess) or citation.pins or len(authority.cites) > 1:
        return True
    is_alone = citation.start == 0 and len(text) - citation.end <= len(". ")
    return is_alone or bool(
        _LEGAL_WORD.search(text, max(citation.start - CONTEXT_REACH, 0), citation.end + CONTEXT_REACH)
    )


def _complete(citations: list[ForeignCitation]) -> None:
    """Give a citation with no name, or with one party's, the whole name that the document has for it elsewhere."""
    whole = [one.authority for one in citations if one.authority.name and not one.authority.name_is_guess]
    by_cite = {cite: authority for authority in reversed(whole) for cite in authority.cites}
    for citation in citations:
        own = citation.authority
        other = by_cite.get(own.cites[0])
        if not other or not set(own.cites) <= set(other.cites):
            continue
        if not own.name or (own.name_is_guess and names.compare(own.name, other.name or "").level is NameMatch.SAME):
            citation.authority = other
