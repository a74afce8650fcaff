"""A Commonwealth case's citation as it is written, with its pins."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from verify_refs.cases.claim import Authority, Cite, Pin
from verify_refs.cases.commonwealth import names
from verify_refs.cases.commonwealth.grammar import Paragraphs
from verify_refs.legal.citation import BackReference, Citation
from verify_refs.legal.pinpoints import parentheticals_end
from verify_refs.legal.prose import Prose

_TO = r"(?: ?[-–—‑] ?| to | à )"
_AND = r"(?:, | and | et | & |, and )"
_PLAIN = rf"\d{{1,4}}+(?:{_TO}\d{{1,4}}+)?(?![\w%/]| [A-Z][\w.]* ?[\d(A-Z])"
_BRACKETED = rf"\[\d{{1,3}}(?:{_TO}\[?\d{{1,3}}|\]{_TO}\[\d{{1,3}})?\]"
_AT = r",? (?:(?:at|aux?|à la) )?"
PARAGRAPH_PINS = (
    rf"{_AT}(?:(?:para(?:graphe?)?s?\.?|parag\.|par\.?|¶¶?) ?{_PLAIN}(?:{_AND}{_PLAIN}){{0,20}}"
    rf"|(?:para(?:graph)?s?\.? )?{_BRACKETED}(?:{_AND}{_BRACKETED}){{0,20}})"
)
_PINS = re.compile(rf"(?P<paragraphs>{PARAGRAPH_PINS})|(?:,? at |, |{_AT}(?=p))(?:pp?\.? ?|pages? )?{_PLAIN}")
_RANGE = re.compile(rf"(\d+)(?:\]?{_TO}\[?(\d+))?")
_SEPARATELY = re.compile(r"[^.;‖]{0,60}?\b(?:dissent|dissiden|concurr|concordant)")


@dataclass(eq=False)
class ForeignCitation(Citation):
    country: str
    authority: Authority
    pins: list[Pin] = field(default_factory=list)
    is_full: bool = True

    @property
    def source(self) -> Authority:
        return self.authority

    @property
    def is_decision(self) -> bool:
        return True

    def short_names(self) -> Iterable[str]:
        return names.short_names(self.authority.name or "") if self.is_full else ()

    def repeated_at(self, prose: Prose, id_: BackReference, *, is_interrupted: bool) -> Citation:
        if is_interrupted:
            id_.is_in_doubt = True
            return id_
        repeat = self.shortened(prose, id_.start, id_.end - len(id_.pin_text))
        repeat.is_id = True
        repeat.is_separate_opinion |= self.is_separate_opinion
        return repeat

    def shortened(self, prose: Prose, start: int, end: int) -> "ForeignCitation":
        """Return a short form of this citation, with the pins that follow `end`."""
        end, pins = read_pins(prose, end, self.authority.cites[0])
        return ForeignCitation(start, end, self.country, self.authority, pins, is_full=False).closed(prose.text)

    def closed(self, text: str) -> "ForeignCitation":
        """Take in what follows: parentheticals, and words such as "Abella J, dissenting"."""
        self.close = parentheticals_end(text, self.end)
        self.is_separate_opinion = bool(_SEPARATELY.match(text, self.end))
        return self


def read_pins(prose: Prose, position: int, cite: Cite) -> tuple[int, list[Pin]]:
    """Return where the pins that begin at `position` end, and the pins."""
    found = _PINS.match(prose.text, position)
    # "[13]" at the head of a paragraph is the document's own number.
    if not found or position + 1 in prose.paragraph_starts:
        return position, []
    sort = Paragraphs if found["paragraphs"] else Pin
    ranges = ((first, last or first) for first, last in _RANGE.findall(found[0]))
    # "112-14" ends at 114.
    return found.end(), [sort(cite, int(first), int(first[: -len(last)] + last)) for first, last in ranges]
