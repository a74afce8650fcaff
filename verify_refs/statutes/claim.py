"""A provision as its document cites it: what extraction hands to the judge."""

import re

from msgspec import Struct

from verify_refs.legal.federal import CFR, PUBLIC_LAW, REGISTER, STATUTES, USC, Place

Labels = tuple[str, ...]


class Cite(Struct, frozen=True):
    """A section, part, rule, law or page."""

    code: str
    title: str  # or the volume, or the Congress; empty for a rule
    number: str

    @classmethod
    def of(cls, place: Place) -> "Cite":
        # Digits may be typed at full width.
        title, number = (re.sub(r"\d", lambda digit: str(int(digit[0])), one) for one in (place.title, place.number))
        return cls(place.code, title.lstrip("0") or title, number)

    def __str__(self) -> str:
        if self.code == PUBLIC_LAW:
            return f"{self.code} {self.title}-{self.number}"
        if self.code in (USC, CFR):
            return f"{self.title} {self.code} {'pt.' if self.is_part else '§'} {self.number}"
        return f"{self.title} {self.code} {self.number}".lstrip()

    @property
    def is_part(self) -> bool:
        return self.code == CFR and "." not in self.number

    @property
    def is_number_only(self) -> bool:
        """Whether the services say that it exists, and nothing of what it holds."""
        return self.is_part or self.code in (PUBLIC_LAW, STATUTES, REGISTER)

    @property
    def is_rule(self) -> bool:
        return not self.title


class Quotation(Struct, frozen=True):
    text: str
    is_sure: bool = True  # False where the sentence may be quoting something else
    is_guess: bool = False  # the words may be no quotation at all
    frame: str = ""  # the writer's own words around it; they never leave the machine
    companions: tuple[Cite, ...] = ()  # cited in one list with this one, so the words may as well be theirs
    nearby: tuple[Cite, ...] = ()


class StatuteClaim(Struct, frozen=True):
    cite: Cite
    labels: Labels = ()
    siblings: tuple[Labels, ...] = ()  # each replaces the end of the path before it
    quotations: tuple[Quotation, ...] = ()
    year: int | None = None  # of the edition that it names
    is_historical: bool = False  # it is called former or proposed, or another authority cites it
    is_guess: bool = False  # it may have been misread
    pin: str = ""  # a part that no source's answer shows, such as a law's section or a notice's page


def written(labels: Labels) -> str:
    return "".join(f"({label})" for label in labels)
