"""Which authority each citation means: full forms, short forms, supra, Id. and bare names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from verify_refs.cases import names, reporters, rules
from verify_refs.cases.cited import Authority, Cite, Pin
from verify_refs.cases.extract import tails
from verify_refs.cases.extract.captions import caption_before
from verify_refs.cases.extract.citations import Citation
from verify_refs.cases.extract.prose import Prose
from verify_refs.cases.names import Likeness
from verify_refs.model import Comparison, Finding

_BACK_REFERENCE = re.compile(r"\b(?:(?P<id>[Ii]d ?\.|[Ii]bid\.)|supra\b(?:,? note \d+)?)")
# Signs that something which we didn't recognise has been cited, so that an "Id." after it is not the last case.
_OTHER_SOURCE = re.compile(
    r"[§¶‖]|\bat \*?\d|\bpp?\. ?\d|\d{4}\)|https?:|\([A-Z][\w.’' ]{0,30}\d[\d\s,:–-]{0,20}\.?\)"
    r"|\b(?:Br|Mot|Mem|Opp|Op|Ex|Exh|Decl|Dep|Tr|App|Resp|Pet|Rep)\.|\bOpp['’]n"
)
_ID_REACH = 3000
_LONG_CASE = 100  # pages
_BORROWING_REACH = 450
_MOST_CANDIDATES = 50


@dataclass
class Resolved:
    citation: Citation
    authority: Authority | None  # None for something other than a case
    findings: tuple[Finding, ...] = ()


class Authorities:
    """The cases that a document cites in full."""

    def __init__(self) -> None:
        self._by_volume: dict[str, list[Authority]] = defaultdict(list)
        self._by_word: dict[str, list[Authority]] = defaultdict(list)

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
        return [one for one in sharing if names.compare(name or "", one.name or "") >= Likeness.LIKELY]

    def elsewhere(self, authority: Authority) -> tuple[Cite, ...]:
        """The other citations that the document gives for a case of this name."""
        sharing = [self._by_word.get(word, []) for word in _index_words(authority.name)]
        others = [one for one in min(sharing, key=len, default=[]) if one.cites and one.cites[0] not in authority.cites]
        return tuple(
            one.cites[0] for one in others if names.compare(authority.name or "", one.name or "") is Likeness.SAME
        )


def _index_words(name: str | None) -> list[str]:
    every = [word for party in names.parties(name or "") for word in party.words]
    return [word.text for word in [word for word in every if word.is_telling] or every]


def back_references(prose: Prose, taken: list[Citation]) -> Iterator[Citation]:
    text, ends = prose.text, iter(taken)
    floor, upcoming = 0, next(ends, None)
    for found in _BACK_REFERENCE.finditer(text):
        while upcoming and upcoming.start <= found.start():
            floor, upcoming = upcoming.end, next(ends, None)
        if floor > found.start():
            continue
        end = tails.pins_after(text, found.end(), len(text))
        citation = Citation(found.start(), end, "id" if found["id"] else "supra", pin_text=text[found.end() : end])
        citation.close = tails.parentheticals_end(text, end)
        if not found["id"]:
            name_end = len(text[max(found.start() - 3, 0) : found.start()].rstrip(" ,(")) + max(found.start() - 3, 0)
            citation.caption = caption_before(prose, min(floor, name_end), name_end)
            citation.start = citation.caption.start if citation.caption else citation.start
        floor = end
        yield citation


def with_borrowed_names(citations: list[Citation]) -> list[Citation]:
    """In "Ashcroft v. Iqbal requires more. 556 U.S. 662", the name is in the sentence before its citation."""
    kept: list[Citation] = []
    for citation in citations:
        is_near = kept and kept[-1].form == "name" and citation.start - kept[-1].end < _BORROWING_REACH
        if is_near and citation.form == "full" and not citation.caption:
            citation.caption, citation.name_is_borrowed = kept.pop().caption, True
        kept.append(citation)
    return kept


def resolve(prose: Prose, citations: list[Citation]) -> tuple[list[Resolved], Authorities]:
    """`citations` are in the order of the text."""
    known = Authorities()
    full = {id(one): _authority(one) for one in citations if one.form == "full"}
    for authority in sorted(
        full.values(), key=lambda one: (one.name_is_guess or one.cite_is_guess or not one.name, not one.year)
    ):
        if not _stands_for(authority, known):
            known.add(_completed(authority, known))
    resolved: list[Resolved] = []
    outer: Resolved | None = None  # the last citation that isn't inside another's parenthetical
    for citation in citations:
        if citation.form == "full":
            one = _full_form(citation, full[id(citation)], known)
        elif citation.form == "short":
            one = _short_form(citation, known)
        elif citation.form == "id":
            one = _id(prose, citation, outer)
        else:
            one = _by_name(citation, known)
        resolved.append(one)
        if citation.form != "name" and not (outer and citation.start < outer.citation.close):
            outer = one
    return resolved, known


def _authority(citation: Citation) -> Authority:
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
    )


def _full_form(citation: Citation, authority: Authority, known: Authorities) -> Resolved:
    meant = _stands_for(authority, known)
    return Resolved(_without_pins(citation), meant) if meant else Resolved(citation, _completed(authority, known))


def _stands_for(authority: Authority, known: Authorities) -> Authority | None:
    """The case meant by a short form that lacks its "at", or by a citation that is cut off before its page."""
    if (
        authority.year
        or not authority.cites
        or (authority.name and not (authority.name_is_guess or authority.cite_is_guess))
    ):
        return None
    cite = authority.cites[0]
    for other in known.in_volume(cite) if not cite.is_numbered else ():
        first = next(own.number for own in other.cites if own.volume_key == cite.volume_key)
        is_within = first != cite.number and (authority.cite_is_guess or 0 < cite.number - first < _LONG_CASE)
        if is_within and other.year and (not authority.name or other in known.named(authority.name)):
            return other
    return None


def _completed(authority: Authority, known: Authorities) -> Authority:
    """The fuller citation of the same case elsewhere in the document, if this one adds nothing to it."""
    for other in known.in_volume(authority.cites[0]) if authority.cites else known.named(authority.name):
        claims = ((authority.year, other.year), (authority.court, other.court), (authority.docket, other.docket))
        if any(own and own != theirs for own, theirs in claims):
            continue
        if not {*authority.cites, *authority.history} <= {*other.cites, *other.history}:
            continue
        enough = Likeness.LIKELY if authority.name_is_guess else Likeness.SAME
        if not authority.name or names.compare(authority.name, other.name or "") >= enough:
            return other
    return authority


def _short_form(citation: Citation, known: Authorities) -> Resolved:
    cite, name = citation.cites[0], citation.caption.name if citation.caption else None
    in_volume, named = known.in_volume(cite), known.named(name)
    if cite.is_numbered:
        in_volume = [one for one in in_volume if cite in one.cites]
    if fitting := [one for one in in_volume if one in named] or ([] if name else in_volume):
        return _pinned(citation, _nearest(fitting, cite))
    same_reporter = [one for one in named if any(own.series == cite.series for own in one.cites)]
    if same_reporter and not cite.is_numbered:
        meant = _nearest(same_reporter, cite)
        own = next(own for own in meant.cites if own.series == cite.series)
        if 0 <= cite.number - own.number < 200:
            message = f"The short form gives volume {cite.volume}, but {meant.name} is cited in full as {own}."
            finding = rules.SHORT_FORM_MISMATCH.finding(message, Comparison("volume", cite.volume, own.volume))
            return Resolved(_without_pins(citation), meant, (finding,))
    if in_volume:
        meant = _nearest(in_volume, cite)
        if not meant.name or not name or _is_nickname(name, citation, meant, named):
            return _pinned(citation, meant)
        message = f"The short form names {name}, but {meant.name} is the case cited in full from that volume."
        finding = rules.SHORT_FORM_MISMATCH.finding(message, Comparison("name", name, meant.name))
        return Resolved(_without_pins(citation), meant, (finding,))
    alone = replace(_authority(citation), name=named[0].name if len(named) == 1 else name)
    return Resolved(_without_pins(citation), alone)


def _is_nickname(name: str, citation: Citation, meant: Authority, named: list[Authority]) -> bool:
    """A name that no other case here has, with a page that suits the case: "Hobby Lobby II"."""
    cite = citation.cites[0]
    return not named and any(
        own.series == cite.series and 0 <= cite.number - own.number < _LONG_CASE for own in meant.cites
    )


def _nearest(candidates: list[Authority], cite: Cite) -> Authority:
    def distance(authority: Authority) -> tuple[bool, int]:
        first = next((own.number for own in authority.cites if own.series == cite.series), 0)
        return first > cite.number, abs(cite.number - first)

    return min(candidates, key=distance)


def _pinned(citation: Citation, authority: Authority) -> Resolved:
    full = {cite.volume_key: cite for cite in authority.cites}
    pins: list[Pin] = [pin for pin in citation.pins if pin.cite.volume_key in full]
    citation.pins = [replace(pin, cite=full[pin.cite.volume_key]) for pin in pins]
    return Resolved(citation, authority)


def _without_pins(citation: Citation) -> Citation:
    citation.pins = []
    return citation


def _id(prose: Prose, citation: Citation, last: Resolved | None) -> Resolved:
    if not last or not last.authority or citation.start - last.citation.close > _ID_REACH:
        return Resolved(citation, None)
    is_numbered = any(cite.is_numbered for cite in last.authority.cites)
    after = prose.text[citation.end : citation.end + 3]
    if "§" in after or re.match(r":\d", after) or ("¶" in citation.pin_text + after and not is_numbered):
        return Resolved(citation, None)
    if _OTHER_SOURCE.search(prose.text, min(last.citation.close, citation.start), citation.start):
        return Resolved(citation, None)
    resolved = _with_pin_text(citation, last.authority, last.findings != ())
    # "Id. at 4" after a case that starts on page 95 is a page of the record.
    return Resolved(citation, None) if any(pin.first < 0.6 * pin.cite.number for pin in citation.pins) else resolved


def _by_name(citation: Citation, known: Authorities) -> Resolved:
    named = known.named(citation.caption.name) if citation.caption else []
    if citation.form == "name":
        return Resolved(citation, named[0] if named else _authority(citation))
    is_one_case = len({one.cites[:1] for one in named}) == 1
    return _with_pin_text(citation, named[0]) if is_one_case else Resolved(citation, None)


def _with_pin_text(citation: Citation, authority: Authority, is_in_doubt: bool = False) -> Resolved:
    """With parallel citations, a bare page belongs to the reporter in which it makes most sense."""
    options = [tails.read_pins(citation.pin_text, cite)[:1] for cite in authority.cites]
    pins = [pin for option in options for pin in option]
    if pins and not authority.is_short and not is_in_doubt:
        citation.pins = [min(pins, key=lambda pin: (pin.first < pin.cite.number, abs(pin.first - pin.cite.number)))]
    return Resolved(citation, authority)
