"""Which authority each citation means: full forms, short forms, supra, Id. and bare names."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from verify_refs.cases import names, rules
from verify_refs.cases.captions import caption_before
from verify_refs.cases.claim import Authority, Cite, Pin
from verify_refs.cases.names import Likeness
from verify_refs.cases.us import reporters
from verify_refs.cases.us.extract import tails
from verify_refs.cases.us.extract.citations import UsCitation
from verify_refs.core.model import Comparison, Finding
from verify_refs.legal.prose import PART_BREAK, Prose
from verify_refs.text.normalise import squash

_BACK_REFERENCE = re.compile(r"\b(?:(?P<id>[Ii]d ?\.|[Ii]bid\.)|supra\b(?:,? note \d+)?|(?P<bare>(?=,? at \d)))")
# Signs that something which we didn't recognise has been cited, so that an "Id." after it is not the last case.
_OTHER_SOURCE = re.compile(
    r"[§¶‖]|\bat \*?\d|\bpp?\. ?\d|\d{4}\)|https?:|\([A-Z][\w.’' ]{0,30}\d[\d\s,:–-]{0,20}\.?\)"
    r"|\b(?:Br|Mot|Mem|Opp|Op|Ex|Exh|Decl|Dep|Tr|App|Resp|Pet|Rep)\.|\bOpp['’]n|\bat (?:\d+ )?[A-Z]{2,4} \d"
)
_WHICH_OPINION = re.compile(
    r"(?P<court>\((?:majority|opinion of the Court))|dissent|concurr|plurality|opinion of|JJ?\.[,)]", re.IGNORECASE
)
# These three are judgement calls, each with a test on either side.
ID_REACH = 3000  # characters, about a page: an "Id." further from the last case is taken to have lost its referent
LONG_CASE = 100  # pages that a short form or an "Id." may lie past a case's first page and still suit it
BORROWING_REACH = 450  # characters, about two sentences, between a case's name and its bare citation
_LONGEST_CASE = 200  # pages; a short form with the right name and the wrong volume may be this far in
_LONGEST_NICKNAME = 60
_MOST_CANDIDATES = 50  # keeps resolving linear; a short form of any further case is checked on its own
_LOWEST_SHARE_OF_FIRST_PAGE = 0.6  # a lower pin after "Id." is no slip, but a page of something else
_CITING_POSITION = re.compile(r"(?:^|[.;:‖”\"(\[]|\b(?:[Ss]ee|also|[Ii]n|[Uu]nder|[Aa]ccord|\w+ing))\W{0,3}\d{0,3} ?$")
_DEFINED_NAME = re.compile(r"[(\[](?:hereinafter,? )?[“\"]?([A-Z][^()\[\]“”\"]{1,40})[”\"]?[)\]]")


@dataclass
class Resolved:
    citation: UsCitation
    authority: Authority | None  # None for something other than a case
    findings: tuple[Finding, ...] = ()
    is_separate_opinion: bool = False  # the citation, or the one that an "Id." repeats, is of a dissent or concurrence
    is_in_doubt: bool = False  # an "Id." that may mean the last case, or something since that we didn't recognise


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
        alike = [one for one in sharing if names.compare(name or "", one.name or "") >= Likeness.LIKELY]
        return alike or self.nicknames.get(squash(name or ""), [])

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


def back_references(prose: Prose, taken: list[UsCitation]) -> Iterator[UsCitation]:
    text, ends = prose.text, iter(taken)
    floor, upcoming = 0, next(ends, None)
    for found in _BACK_REFERENCE.finditer(text):
        while upcoming and upcoming.start <= found.start():
            floor, upcoming = upcoming.end, next(ends, None)
        if floor > found.start():
            continue
        end = tails.pins_after(text, found.end(), len(text))
        citation = UsCitation(found.start(), end, "id" if found["id"] else "supra", pin_text=text[found.end() : end])
        citation.close = tails.parentheticals_end(text, end)
        if not found["id"]:
            name_end = len(text[max(found.start() - 3, 0) : found.start()].rstrip(" ,(")) + max(found.start() - 3, 0)
            citation.caption = caption_before(prose, min(floor, name_end), name_end)
            citation.start = citation.caption.start if citation.caption else citation.start
        # With no "supra", a name and a page are a citation only where they stand apart from the sentence.
        if found["bare"] is None or (citation.pin_text and _names_a_case(prose, citation)):
            citation.is_bare = found["bare"] is not None
            floor = end
            yield citation


def with_borrowed_names(citations: list[UsCitation]) -> list[UsCitation]:
    """In "Ashcroft v. Iqbal requires more. 556 U.S. 662", the name is in the sentence before its citation."""
    kept: list[UsCitation] = []
    for citation in citations:
        is_near = kept and kept[-1].form == "name" and citation.start - kept[-1].end < BORROWING_REACH
        if is_near and citation.form == "full" and not citation.caption:
            citation.caption, citation.name_is_borrowed = kept.pop().caption, True
        kept.append(citation)
    return kept


def resolve(prose: Prose, citations: list[UsCitation]) -> tuple[list[Resolved], Authorities]:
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
    in_main_text: list[Resolved] = []
    for citation in citations:
        if citation.form == "full":
            one = _full_form(citation, full[id(citation)], known)
            for nickname in _DEFINED_NAME.findall(prose.text, citation.end, citation.close + _LONGEST_NICKNAME):
                known.nicknames[squash(nickname)] = [one.authority] if one.authority else []
        elif citation.form == "short":
            one = _short_form(prose, citation, known)
        elif citation.form == "id":
            one = _id(prose, citation, *_antecedent(prose, citation, outer, in_main_text))
        elif citation.form == "stray":
            one = Resolved(citation, _authority(citation))
        else:
            one = _by_name(prose, citation, known)
        if opinion := _WHICH_OPINION.search(prose.text, citation.end, citation.close):
            one.is_separate_opinion = not opinion["court"]
        resolved.append(one)
        if citation.form != "name" and not (outer and citation.start < outer.citation.close):
            outer = one
            in_main_text += [] if prose.part_at(citation.start).start else [one]
    return resolved, known


def _antecedent(
    prose: Prose, citation: UsCitation, last: Resolved | None, in_main_text: list[Resolved]
) -> tuple[Resolved | None, str]:
    """What a reader met last before an "Id.", and the text since. A note is read where the main text refers to it."""
    text, part = prose.text, prose.part_at(citation.start)
    if not last or last.citation.start >= part.start:
        return last, text[max(last.citation.close, citation.start - ID_REACH - 1) : citation.start] if last else ""
    own_lead = text[part.start : citation.start][: ID_REACH + 1]
    earlier_note = prose.part_at(last.citation.start)
    before = bisect_right(in_main_text, part.anchor or 0, key=lambda one: one.citation.start)
    if part.anchor and before and in_main_text[before - 1].citation.start >= (earlier_note.anchor or 0):
        last = in_main_text[before - 1]
        return last, text[last.citation.close : part.anchor][: ID_REACH + 1] + own_lead
    if not earlier_note.start:
        return None, ""
    return last, text[last.citation.close : part.start][: ID_REACH + 1].removesuffix(PART_BREAK) + own_lead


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
    )


def _full_form(citation: UsCitation, authority: Authority, known: Authorities) -> Resolved:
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
        is_within = first != cite.number and (authority.cite_is_guess or 0 < cite.number - first < LONG_CASE)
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


def _short_form(prose: Prose, citation: UsCitation, known: Authorities) -> Resolved:
    cite, name = citation.cites[0], citation.caption.name if citation.caption else None
    in_volume, named = known.in_volume(cite), known.named(name)
    if cite.is_numbered:
        in_volume = [one for one in in_volume if cite in one.cites]
    fitting = [one for one in in_volume if one in named] or [one for one in in_volume if _is_called(one, name)]
    if fitting := fitting if name else in_volume:
        return _pinned(citation, _nearest(fitting, cite))
    same_reporter = [one for one in named if any(own.series == cite.series for own in one.cites)]
    if same_reporter and not cite.is_numbered:
        meant = _nearest(same_reporter, cite)
        own = next(own for own in meant.cites if own.series == cite.series)
        if 0 <= cite.number - own.number < _LONGEST_CASE:
            message = f"The short form gives volume {cite.volume}, but {meant.name} is cited in full as {own}."
            finding = rules.SHORT_FORM_MISMATCH.finding(message, Comparison("volume", cite.volume, own.volume))
            return Resolved(_without_pins(citation), meant, (finding,))
    if in_volume:
        meant = _nearest(in_volume, cite)
        if not meant.name or not name or not (named or _names_a_case(prose, citation)):
            return _pinned(citation, meant)
        message = f"The short form names {name}, but {meant.name} is the case cited in full from that volume."
        finding = rules.SHORT_FORM_MISMATCH.finding(message, Comparison("name", name, meant.name))
        return Resolved(_without_pins(citation), _authority(citation), (finding,))
    alone = replace(_authority(citation), name=named[0].name if len(named) == 1 else name)
    return Resolved(_without_pins(citation), alone)


def _is_called(authority: Authority, name: str | None) -> bool:
    """Also by initials, which share no word with the name."""
    return names.compare(name or "", authority.name or "") >= Likeness.LIKELY


def _names_a_case(prose: Prose, citation: UsCitation) -> bool:
    """Whether the words before a short form are its name, and not the end of a sentence: "under the Act, 5 U.S. at"."""
    if not citation.caption or citation.caption.is_whole:
        return bool(citation.caption)
    is_telling = any(word.is_telling for party in names.parties(citation.caption.name) for word in party.words)
    stands_apart = _CITING_POSITION.search(prose.text[max(citation.start - 20, 0) : citation.start])
    return is_telling and bool(stands_apart or citation.start in prose.emphasis_starts)


def _nearest(candidates: list[Authority], cite: Cite) -> Authority:
    def distance(authority: Authority) -> tuple[bool, int]:
        first = next((own.number for own in authority.cites if own.series == cite.series), 0)
        return first > cite.number, abs(cite.number - first)

    return min(candidates, key=distance)


def _pinned(citation: UsCitation, authority: Authority) -> Resolved:
    full = {cite.volume_key: cite for cite in authority.cites}
    pins: list[Pin] = [pin for pin in citation.pins if pin.cite.volume_key in full]
    citation.pins = [replace(pin, cite=full[pin.cite.volume_key]) for pin in pins]
    return Resolved(citation, authority)


def _without_pins(citation: UsCitation) -> UsCitation:
    citation.pins = []
    return citation


def _id(prose: Prose, citation: UsCitation, last: Resolved | None, since: str) -> Resolved:
    if not last or not last.authority:
        return Resolved(citation, None, is_in_doubt=bool(last and last.is_in_doubt and not citation.pin_text))
    is_numbered = bool(last.citation.unread) or any(cite.is_numbered for cite in last.authority.cites)
    after = prose.text[citation.end : citation.end + 3]
    if "§" in after or re.match(r":\d", after) or ("¶" in citation.pin_text + after and not is_numbered):
        return Resolved(citation, None)
    resolved = _with_pin_text(citation, last.authority, last.findings != ())
    if any(pin.first < _LOWEST_SHARE_OF_FIRST_PAGE * pin.cite.number for pin in citation.pins):
        return Resolved(citation, None)
    # A page of a case that starts further on than a brief is long shows that the case is meant, whatever came between.
    suits = any(pin.cite.number > LONG_CASE > pin.first - pin.cite.number >= 0 for pin in citation.pins)
    if not suits and (len(since) > ID_REACH or _OTHER_SOURCE.search(since)):
        return Resolved(citation, None, is_in_doubt=True)
    citation.unread = last.citation.unread
    resolved.is_separate_opinion = last.is_separate_opinion
    return resolved


def _by_name(prose: Prose, citation: UsCitation, known: Authorities) -> Resolved:
    caption = citation.caption
    named = known.named(caption.name) if caption else []
    if citation.form == "name":
        if caption and not named:  # with no citation to end it, a name may run on: "Roe v. Wade and Casey"
            named = known.named(caption.name.rpartition(" and ")[0])
        named = [one for one in named if not (citation.year and one.year) or citation.year == one.year]
        return Resolved(citation, named[0] if named else _authority(citation))
    if len({one.cites[:1] for one in named}) == 1:
        resolved = _with_pin_text(citation, named[0])
        # "Ames at 12" may be a page of a witness who shares the case's name.
        suits = any(0 <= pin.first - pin.cite.number < LONG_CASE for pin in citation.pins)
        return resolved if suits or not citation.is_bare else Resolved(citation, None)
    if citation.is_bare:
        return Resolved(citation, None)
    # A "supra" may mean a book or an article, but then its name has stood in the text before.
    if caption and not named and citation.pin_text and prose.text.find(caption.name.split()[0]) == caption.start:
        return Resolved(citation, _authority(citation))
    return Resolved(citation, None, is_in_doubt=bool(named))


def _with_pin_text(citation: UsCitation, authority: Authority, is_in_doubt: bool = False) -> Resolved:
    """With parallel citations, a bare page belongs to the reporter in which it makes most sense."""
    options = [tails.read_pins(citation.pin_text, cite)[:1] for cite in authority.cites]
    pins = [pin for option in options for pin in option]
    if pins and not authority.is_short and not is_in_doubt:
        citation.pins = [min(pins, key=lambda pin: (pin.first < pin.cite.number, abs(pin.first - pin.cite.number)))]
    return Resolved(citation, authority)
