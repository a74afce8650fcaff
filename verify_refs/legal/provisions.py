"""Where a brief cites statutes, regulations, constitutions and court rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from verify_refs.legal import federal
from verify_refs.legal.citation import BackReference, Citation, Coverage
from verify_refs.legal.federal import Place
from verify_refs.legal.pinpoints import parentheticals_end
from verify_refs.legal.prose import Prose

_SECTION = r"\d[\w.:–-]{0,20}(?<![.:-])(?:\(\w{1,5}\)){0,6}"
_CODE_WORD = (
    r"(?:[A-Z][A-Za-z'’]{0,7}\.|Code|Laws?|Act|Const|&|Ohio|Utah|Iowa|Idaho|Alaska|Penal|Civil|[A-Z]{2,6},?"
    r"|(?:art|tit|ch|amend)\. \w{1,6},?)"
)
_UNSECTIONED = re.compile(
    r"(?=[0-9U])"  # the look-ahead only saves time
    r"(?:\b\d{1,3} Cong\. ?Rec\. \d[\d,]{0,6}(?<!,)|\bU\. ?S\. Const\.,? (?:art|amend)\. [IVXL\d]+(?:, § ?\d+)?)"
)
_CODE_BEFORE_SECTION = re.compile(rf"(?:\b\d{{1,3}} )?\b(?!Id\.|See\b)(?:{_CODE_WORD} ?){{1,7}},? ?$")
_SECTION_SIGN = re.compile(rf"§§? ?{_SECTION}")
_RULE = re.compile(
    r"(?=[A-Z])"  # the look-ahead only saves time
    r"\b(?:[A-Z][a-z]{1,4}\. ?R\. ?(?:(?:Civ|Crim|App|Bankr)\. ?P(?:roc?)?|Evid)\.|CPLR"
    rf"|Local (?:(?:Civil|Criminal|Bankruptcy) )?Rule|L\.? ?(?:Civ\. ?)?R\.?(?= ?\d+[.-]\d)) ?{_SECTION}"
)
_OTHER_SECTION = re.compile(rf",? ?(?:at )?(?P<signs>§§?) ?(?P<section>{_SECTION})")
_LAST_SECTION = re.compile(rf"{_SECTION}$")
_SUBSECTIONS = re.compile(r"(?:\(\w+\))+$")
_LONGEST_CODE_NAME = 60  # characters: the seven words that _CODE_BEFORE_SECTION reads


@dataclass(eq=False)
class Provision(Citation):
    written: str  # in full, even for an "Id."
    places: tuple[Place, ...] = ()  # what it names, if it is federal
    is_court_rule: bool = False

    @property
    def source(self) -> str:
        """The section or rule, without its subsections."""
        return _SUBSECTIONS.sub("", self.written)

    def repeated_at(self, prose: Prose, id_: BackReference, *, is_interrupted: bool) -> Citation:
        """Return the same provision for a plain "Id.", and another section of its code for "Id. § 1985"."""
        last = self.places[-1] if self.places else None
        has_pages = last is not None and last.code in (federal.REGISTER, federal.STATUTES)
        places = [one._replace(start=id_.start, end=id_.end) for one in self.places]
        written, end = self.written, id_.end
        if other := _OTHER_SECTION.match(prose.text, id_.end):
            written, end = _LAST_SECTION.sub(other["section"], self.written, count=1), other.end()
            if last and last.code in (federal.USC, federal.CFR):
                # The section may be one of the act, or of another code that was cited beside this one.
                head = Place(id_.start, other.start("section"), last.code, last.title, "", is_guess=True)
                head = head._replace(is_in_appendix=last.is_in_appendix)
                places = federal.read_list(prose.text, head, is_plural=other["signs"] == "§§")
        elif is_interrupted or (id_.pin_text.lstrip(", ").startswith(("at", "¶")) and not has_pages):
            return id_
        return Provision(id_.start, end, written, tuple(places), self.is_court_rule, close=id_.close, is_id=True)


def find(text: str) -> list[Provision]:
    found = []
    for places in federal.find(text):
        start, end = places[0].start, places[-1].end
        found.append(Provision(start, end, text[start:end], tuple(places), close=parentheticals_end(text, end)))
    found += [Provision(*match.span(), match[0]) for match in _UNSECTIONED.finditer(text)]
    taken = Coverage.of(text, found)
    return [*found, *(one for one in _others(text, taken) if not taken.touches(one.start, one.end))]


def _others(text: str, taken: Coverage) -> Iterator[Provision]:
    """Yield the states' statutes, and their courts' rules and local ones."""
    for section in _SECTION_SIGN.finditer(text):
        if section.start() in taken:
            continue
        code = _CODE_BEFORE_SECTION.search(text, max(section.start() - _LONGEST_CODE_NAME, 0), section.start())
        if code and "Id." not in code[0]:
            yield Provision(code.start(), section.end(), text[code.start() : section.end()])
    yield from (Provision(*match.span(), match[0], is_court_rule=True) for match in _RULE.finditer(text))
