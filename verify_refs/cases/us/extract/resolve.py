"""Which authority each citation means: full forms, short forms, supra and bare names."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from verify_refs.cases import names, rules
from verify_refs.cases.captions import VERSUS, caption_before, names_a_filing
from verify_refs.cases.claim import Authority, Cite
from verify_refs.cases.names import NameMatch
from verify_refs.cases.us import reporters
from verify_refs.cases.us.extract.citation import LONG_CASE, UsCitation, pins_in, suits
from verify_refs.core.model import Comparison
from verify_refs.legal.citation import BackReference, Citation, in_order
from verify_refs.legal.prose import Prose
from verify_refs.text.normalise import squash

# Both are judgement calls.
BORROWING_REACH = 450  # characters, about two sentences, between a case's name and its bare citation
LONGEST_CASE = 200  # pages; a short form with the right name and the wrong volume may be this far in
_NICKNAME_REACH = 60  # characters after a citation: the longest name that _DEFINED_NAME reads, with its "hereinafter"
_LONGEST_LEAD = 20  # characters that _CITING_POSITION needs
_MOST_CANDIDATES = 50  # keeps resolving linear; a short form of any further case is checked on its own
_CITING_POSITION = re.compile(r"(?:^|[.;:‖”\"(\[]|\b(?:[Ss]ee|also|[Ii]n|[Uu]nder|[Aa]ccord|\w+ing))\W{0,3}\d{0,3} ?$")
_DEFINED_NAME = re.compile(r"[(\[](?:hereinafter,? )?[“\"]?([A-Z][^()\[\]“”\"]{1,40})[”\"]?[)\]]")


class Authorities:
    """The cases that a document cites in full."""

    def __init__(self) -> None:
        self._by_volume: dict[str, list[Authority]] = defaultdict(list)
        self._by_word: dict[str, list[Authority]] = defaultdict(list)
        self.nicknames: dict[str, list[Authority]] = defaultdict(list)  # those that the document itself defines

    def add(self, authority: Authority) -> None:
        groups = [self._by_volume[cite.volume_key] for cite in authority.cites]
        groups += [self._by_word[word] for word in _index_words(authority.name)]
        for group in groups:
            if len(group) < _MOST_CANDIDATES and authority not in group:
                group.append(authority)

    def in_volume(self, cite: Cite) -> list[Authority]:
        return self._by_volume.get(cite.volume_key, [])

    def named(self, name: str | None) -> list[Authority]:
        sharing = dict.fromkeys(one for word in _index_words(name) for one in self._by_word.get(word, ()))
        alike = [one for one in sharing if names.compare(name or "", one.name or "") >= NameMatch.LIKELY]
        return alike or self.nicknames.get(squash(name or ""), [])

    def elsewhere(self, authority: Authority) -> tuple[Cite, ...]:
        """Return the other citations that the document gives for a case of this name."""
        sharing = [self._by_word.get(word, []) for word in _index_words(authority.name)]
        others = [one for one in min(sharing, key=len, default=[]) if one.cites and one.cites[0] not in authority.cites]
        others = [one for one in others if not one.is_sealed]
        return tuple(
            one.cites[0] for one in others if names.compare(authority.name or "", one.name or "") is NameMatch.SAME
        )


def _index_words(name: str | None) -> list[str]:
    every = [word for party in names.parties(name or "") for word in party.words]
    return [word.text for word in [word for word in every if word.is_telling] or every]


def resolve(prose: Prose, written: list[Citation]) -> list[Citation]:
    """Return the citations, which are in the order of the text, with an authority for each American one."""
    citations = _with_borrowed_names(in_order(_with_named_back_references(prose, written)))
    cases = [one for one in citations if isinstance(one, UsCitation)]
    known = Authorities()
    full = {one: _authority(one) for one in cases if one.form == "full"}
    for authority in sorted(full.values(), key=_most_complete_first):
        if not _stands_for(authority, known):
            known.add(_completed(authority, known))
    elsewhere = cache(known.elsewhere)
    for citation in cases:
        match citation.form:
            case "full":
                citation.authority = _full_form(citation, full[citation], known)
                for nickname in _DEFINED_NAME.findall(prose.text, citation.end, citation.close + _NICKNAME_REACH):
                    if not VERSUS.search(nickname):  # two parties are a case's name, and must agree as one
                        known.nicknames[squash(nickname)] = [citation.authority]
            case "short":
                citation.authority = _short_form(prose, citation, known)
            case "name":
                citation.authority = _name_alone(citation, known)
            case "supra" | "bare":
                citation.authority = _back_reference(prose, citation, known)
            case _:
                citation.authority = _authority(citation)
        if citation.authority:
            citation.elsewhere = elsewhere(citation.authority)
    return citations


def _with_named_back_references(prose: Prose, citations: list[Citation]) -> list[Citation]:
    """Return the citations, with the name before each "supra" and bare page made a part of it."""
    kept: list[Citation] = []
    for one in citations:
        if not isinstance(one, BackReference) or one.form == "id":
            kept.append(one)
            continue
        lead_start = max(one.start - len(", ("), 0)
        name_end = lead_start + len(prose.text[lead_start : one.start].rstrip(" ,("))
        caption = caption_before(prose, min(kept[-1].end if kept else 0, name_end), name_end)
        start = caption.start if caption else one.start
        named = UsCitation(start, one.end, one.form, caption, pin_text=one.pin_text, close=one.close)
        # With no "supra", a name and a page are a citation only where they stand apart from the sentence.
        if one.form == "supra" or _names_a_case(prose, named):
            kept.append(named)
    return kept


def _with_borrowed_names(citations: Iterable[Citation]) -> list[Citation]:
    """Join a name to the bare citation after it, as in "Ashcroft v. Iqbal requires more. 556 U.S. 662"."""
    kept: list[Citation] = []
    for citation in citations:
        last = kept[-1] if kept else None
        if isinstance(last, UsCitation) and isinstance(citation, UsCitation):
            is_near = last.form == "name" and citation.start - last.end < BORROWING_REACH
            if is_near and citation.form == "full" and not citation.caption:
                citation.caption, citation.name_is_borrowed = last.caption, True
                kept.pop()
        kept.append(citation)
    return kept


def _most_complete_first(authority: Authority) -> tuple[bool, bool, bool]:
    is_guess = authority.name_is_guess or authority.cite_is_guess or not authority.name
    return is_guess, not authority.year, " v. " not in authority.name_to_send


def _authority(citation: UsCitation) -> Authority:
    caption, cites = citation.caption, citation.cites
    implied = "scotus" if any(map(reporters.is_supreme_court, cites)) else None
    return Authority(
        name=caption.name if caption else None,
        cites=cites,
        court=citation.court or implied,
        year=citation.year,
        docket=citation.docket,
        later_decisions=tuple(citation.later_decisions),
        name_is_guess=bool(caption and (not caption.is_whole or citation.name_is_borrowed)),
        cite_is_guess=any(token.is_guess for token in citation.tokens[:1]),
        is_short=citation.form == "short",
        is_own=citation.is_own,
        is_sealed=citation.is_sealed,
        sure_name=citation.sure_name,
    )


def _full_form(citation: UsCitation, authority: Authority, known: Authorities) -> Authority:
    if meant := _stands_for(authority, known):
        citation.pins = []
        return meant
    return _completed(authority, known)


def _stands_for(authority: Authority, known: Authorities) -> Authority | None:
    """Return the case meant by a short form that lacks its "at", or by a citation that is cut off before its page."""
    is_surely_named = authority.name and not (authority.name_is_guess or authority.cite_is_guess)
    if authority.year or is_surely_named or not authority.cites or authority.cites[0].is_numbered:
        return None
    cite = authority.cites[0]
    for other in known.in_volume(cite):
        first = next(own.number for own in other.cites if own.volume_key == cite.volume_key)
        is_within = first != cite.number and (authority.cite_is_guess or 0 < cite.number - first < LONG_CASE)
        if is_within and other.year and (not authority.name or other in known.named(authority.name)):
            return other
    return None


def _completed(authority: Authority, known: Authorities) -> Authority:
    """Return the fuller citation of the same case elsewhere in the document, if this one adds nothing to it."""
    for other in known.in_volume(authority.cites[0]) if authority.cites else known.named(authority.name):
        claims = ((authority.year, other.year), (authority.court, other.court), (authority.docket, other.docket))
        if any(own and own != theirs for own, theirs in claims):
            continue
        if not {*authority.cites, *authority.history} <= {*other.cites, *other.history}:
            continue
        enough = NameMatch.LIKELY if authority.name_is_guess else NameMatch.SAME
        if not authority.name or names.compare(authority.name, other.name or "") >= enough:
            return other
    return authority


def _short_form(prose: Prose, citation: UsCitation, known: Authorities) -> Authority:
    cite, name = citation.cites[0], citation.caption.name if citation.caption else None
    in_volume, named = known.in_volume(cite), known.named(name)
    if cite.is_numbered:
        in_volume = [one for one in in_volume if cite in one.cites]
    fitting = in_volume
    if name:
        fitting = [one for one in in_volume if one in named] or [one for one in in_volume if _is_called(one, name)]
    if fitting:
        return _pinned(citation, _nearest(fitting, cite))
    if meant := _in_another_volume(citation, named):
        return meant
    if not in_volume:
        citation.pins = []
        return replace(_authority(citation), name=named[0].name if len(named) == 1 else name)
    meant = _nearest(in_volume, cite)
    if not (meant.name and name and (named or _names_a_case(prose, citation))):
        return _pinned(citation, meant)
    message = f"The short form names {name}, but {meant.name} is the case cited in full from that volume."
    _mismatch(citation, message, Comparison("name", name, meant.name))
    return _authority(citation)


def _in_another_volume(citation: UsCitation, named: list[Authority]) -> Authority | None:
    """Return the case that a short form's name and page both fit, though its volume doesn't."""
    cite = citation.cites[0]
    same_reporter = [one for one in named if any(own.series == cite.series for own in one.cites)]
    if not same_reporter or cite.is_numbered:
        return None
    meant = _nearest(same_reporter, cite)
    own = next(own for own in meant.cites if own.series == cite.series)
    if not 0 <= cite.number - own.number < LONGEST_CASE:
        return None
    message = f"The short form gives volume {cite.volume}, but {meant.name} is cited in full as {own}."
    _mismatch(citation, message, Comparison("volume", cite.volume, own.volume))
    return meant


def _mismatch(citation: UsCitation, message: str, comparison: Comparison) -> None:
    citation.findings, citation.pins = (rules.SHORT_FORM_MISMATCH.finding(message, comparison),), []


def _is_called(authority: Authority, name: str | None) -> bool:
    """Whether the name is the authority's, if only by its initials, which share no word with it."""
    return names.compare(name or "", authority.name or "") >= NameMatch.LIKELY


def _names_a_case(prose: Prose, citation: UsCitation) -> bool:
    """Whether the words before a short form are its name, and not the end of a sentence: "under the Act, 5 U.S. at"."""
    if not citation.caption or citation.caption.is_whole:
        return bool(citation.caption)
    is_telling = any(word.is_telling for party in names.parties(citation.caption.name) for word in party.words)
    stands_apart = _CITING_POSITION.search(prose.text[max(citation.start - _LONGEST_LEAD, 0) : citation.start])
    return is_telling and bool(stands_apart or citation.start in prose.emphasis_starts)


def _nearest(candidates: list[Authority], cite: Cite) -> Authority:
    def distance(authority: Authority) -> tuple[bool, int]:
        first = next((own.number for own in authority.cites if own.series == cite.series), 0)
        return first > cite.number, abs(cite.number - first)

    return min(candidates, key=distance)


def _pinned(citation: UsCitation, authority: Authority) -> Authority:
    """Tie a short form's pins to the authority's full citations, and return that authority."""
    full = {cite.volume_key: cite for cite in authority.cites}
    citation.pins = [
        replace(pin, cite=full[pin.cite.volume_key]) for pin in citation.pins if pin.cite.volume_key in full
    ]
    return authority


def _name_alone(citation: UsCitation, known: Authorities) -> Authority:
    name = citation.caption.name if citation.caption else ""
    # With no citation to end it, a name may run on: "Roe v. Wade and Casey".
    named = known.named(name) or known.named(name.rpartition(" and ")[0])
    named = [one for one in named if not (citation.year and one.year) or citation.year == one.year]
    return named[0] if named else _authority(citation)


def _back_reference(prose: Prose, citation: UsCitation, known: Authorities) -> Authority | None:
    caption = citation.caption
    named = known.named(caption.name) if caption else []
    if len({one.cites[:1] for one in named}) == 1:
        citation.pins = pins_in(citation.pin_text, named[0])
        # "Ames at 12" may be a page of a witness who shares the case's name.
        is_too_high_for_a_witness = any(pin.first > pin.cite.number > LONG_CASE for pin in citation.pins)
        if citation.form == "supra" or is_too_high_for_a_witness or any(map(suits, citation.pins)):
            return named[0]
    if citation.form == "bare":
        citation.is_in_doubt = bool(caption and not names_a_filing(caption.name))
        return None
    # A "supra" may mean a book or an article, but then its name has stood in the text before.
    if caption and not named and citation.pin_text and prose.text.find(caption.name.split()[0]) == caption.start:
        return _authority(citation)
    citation.is_in_doubt = bool(named)
    return None
