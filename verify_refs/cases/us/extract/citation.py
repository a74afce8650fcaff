"""An American case's citation as it is written, the authority that it means, and what an "Id." after it means."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from verify_refs.cases import names
from verify_refs.cases.captions import Caption
from verify_refs.cases.claim import Authority, Cite, LaterDecision, Pin
from verify_refs.cases.us.extract import tails
from verify_refs.cases.us.extract.tokens import Token
from verify_refs.core.model import Finding
from verify_refs.legal.citation import BackReference, Citation
from verify_refs.legal.prose import Prose
from verify_refs.text.spans import Span

# Both are judgement calls.
LONG_CASE = 100  # pages that a short form or an "Id." may lie past a case's first page and still suit it
LOWEST_SHARE_OF_FIRST_PAGE = 0.6  # a lower pin after "Id." is no slip, but a page of something else
_SECTION_OR_LINE = re.compile(r".{0,2}§|:\d")


@dataclass(eq=False)
class UsCitation(Citation):
    form: Literal["full", "short", "supra", "bare", "id", "name", "stray"]
    caption: Caption | None = None
    tokens: list[Token] = field(default_factory=list)
    pins: list[Pin] = field(default_factory=list)
    pin_text: str = ""  # for a form whose reporter is known only once it is resolved
    court: str | None = None
    year: int | None = None
    docket: str | None = None
    later_decisions: list[LaterDecision] = field(default_factory=list)
    history_spans: list[Span] = field(default_factory=list)
    unread: str = ""  # for a stray, what stands in place of a citation that we can read
    name_is_borrowed: bool = False
    sure_name: str = ""  # the part of the name that can't be running text
    is_own: bool = False  # it is, or may be, of the document's own lawsuit
    is_sealed: bool = False
    is_caption: bool = False  # it only names that lawsuit, and cites no decision
    # Resolving sets these.
    authority: Authority | None = None
    elsewhere: tuple[Cite, ...] = ()
    findings: tuple[Finding, ...] = ()

    @property
    def cites(self) -> tuple[Cite, ...]:
        return tuple(token.cite for token in self.tokens)

    @property
    def source(self) -> Authority | None:
        return self.authority

    @property
    def is_decision(self) -> bool:
        return self.authority is not None

    def spans(self) -> list[Span]:
        return [(self.start, self.end), *self.history_spans]

    def short_names(self) -> Iterable[str]:
        if self.form != "full" or not self.authority or self.authority.is_own:
            return ()
        first_words = [word for party in names.parties(self.authority.name or "") for word in party.words[:1]]
        return [word.text for word in first_words if word.is_telling]

    def repeated_at(self, prose: Prose, id_: BackReference, *, is_interrupted: bool) -> Citation:
        if self.form == "bare" and self.is_in_doubt:  # another page of the same unknown source
            id_.is_in_doubt = True
            return id_
        if not self.authority:
            return super().repeated_at(prose, id_, is_interrupted=is_interrupted)
        has_paragraphs = bool(self.unread) or any(cite.is_numbered for cite in self.authority.cites)
        after = prose.text[id_.end : id_.end + len(", ¶")]
        if _SECTION_OR_LINE.match(after) or ("¶" in id_.pin_text + after and not has_paragraphs):
            return id_
        pins = [] if self.findings else pins_in(id_.pin_text, self.authority)
        if any(pin.first < LOWEST_SHARE_OF_FIRST_PAGE * pin.cite.number for pin in pins):
            return id_
        # A page that suits the case, and is too high for a brief's, shows that the case is meant after all.
        if is_interrupted and not any(suits(pin) and pin.cite.number > LONG_CASE for pin in pins):
            id_.is_in_doubt = True
            return id_
        repeat = UsCitation(id_.start, id_.end, "id", pins=pins, unread=self.unread, close=id_.close, is_id=True)
        repeat.authority, repeat.elsewhere = self.authority, self.elsewhere
        repeat.is_separate_opinion = self.is_separate_opinion
        return repeat


def suits(pin: Pin) -> bool:
    """Whether the page could be one of its case's."""
    return 0 <= pin.first - pin.cite.number < LONG_CASE


def pins_in(pin_text: str, authority: Authority) -> list[Pin]:
    """Read each page of a pin that names no reporter, as one of the reporter in which it makes most sense."""
    readings = filter(None, (tails.read_pins(pin_text, cite) for cite in authority.cites if not authority.is_short))
    pins = [
        min(page, key=lambda pin: (pin.first < pin.cite.number, abs(pin.first - pin.cite.number)))
        for page in zip(*readings, strict=True)
    ]
    # A later number that is below the case's first page is more likely the volume of the next citation.
    return pins[:1] + [pin for pin in pins[1:] if pin.first >= pin.cite.number]
