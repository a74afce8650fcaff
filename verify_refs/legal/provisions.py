"""Where a brief cites statutes, regulations, constitutions and court rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from verify_refs.legal.citation import BackReference, Citation
from verify_refs.legal.prose import Prose

_SECTION = r"\d[\w.:–-]{0,20}(?<![.:-])(?:\(\w{1,5}\)){0,6}"
_CODE_WORD = (
    r"(?:[A-Z][A-Za-z'’]{0,7}\.|Code|Laws?|Act|Const|&|Ohio|Utah|Iowa|Idaho|Alaska|Penal|Civil|[A-Z]{2,6},?"
    r"|(?:art|tit|ch|amend)\. \w{1,6},?)"
)
_FEDERAL_CODE = r"(?:U\. ?S\. ?C\.(?: ?[AS]\.)?|USC|C\. ?F\. ?R\.|CFR)"
_STATUTE = re.compile(
    r"(?=[0-9PU])"  # the look-ahead only saves time
    rf"(?:\b\d{{1,3}} {_FEDERAL_CODE} ?(?:§§? ?|[Pp]t\. |[Ss]ec(?:tion|\.) )?{_SECTION}"
    r"|\b\d{1,3} (?:Fed\.? ?Reg\.?|Federal Register|FR|Cong\. ?Rec\.|Stat\.) \d[\d,]{0,6}(?<!,)"
    r"|\bPub\. ?L\. (?:No\. )?\d+[-–]\d+"
    r"|\bU\. ?S\. Const\.,? (?:art|amend)\. [IVXL\d]+(?:, § ?\d+)?)"
)
_CODE_BEFORE_SECTION = re.compile(rf"(?:\b\d{{1,3}} )?\b(?!Id\.|See\b)(?:{_CODE_WORD} ?){{1,7}},? ?$")
_SECTION_SIGN = re.compile(rf"§§? ?{_SECTION}")
_RULE = re.compile(
    r"(?=[A-Z])"  # the look-ahead only saves time
    r"\b(?:(?:Fed|[A-Z][a-z]{1,4})\. ?R\. ?(?:(?:Civ|Crim|App|Bankr)\. ?P(?:roc?)?|Evid)\.|FRCP|FRAP|FRE|CPLR"
    rf"|Federal Rules? of (?:(?:Civil|Criminal|Appellate|Bankruptcy) Procedure|Evidence)) ?{_SECTION}"
)
_OTHER_SECTION = re.compile(rf",? ?(?:at )?§§? ?(?P<section>{_SECTION})")
_LAST_SECTION = re.compile(rf"{_SECTION}$")
_SUBSECTIONS = re.compile(r"(?:\(\w+\))+$")
_LONGEST_CODE_NAME = 60  # characters: the seven words that _CODE_BEFORE_SECTION reads


@dataclass(eq=False)
class Provision(Citation):
    written: str  # in full, even for an "Id."
    is_court_rule: bool = False

    @property
    def source(self) -> str:
        """The section or rule, without its subsections."""
        return _SUBSECTIONS.sub("", self.written)

    def repeated_at(self, prose: Prose, id_: BackReference, *, is_interrupted: bool) -> Citation:
        """Return the same provision for a plain "Id.", and another section of its code for "Id. § 1985"."""
        if other := _OTHER_SECTION.match(prose.text, id_.end):
            written, end = _LAST_SECTION.sub(other["section"], self.written, count=1), other.end()
        elif is_interrupted or id_.pin_text.lstrip(", ").startswith(("at", "¶")):
            return id_
        else:
            written, end = self.written, id_.end
        return Provision(id_.start, end, written, self.is_court_rule, close=id_.close, is_id=True)


def find(text: str) -> Iterator[Provision]:
    federal = [Provision(*match.span(), match[0]) for match in _STATUTE.finditer(text)]
    yield from federal
    ends = {provision.end for provision in federal}
    for section in _SECTION_SIGN.finditer(text):
        if section.end() in ends:
            continue
        code = _CODE_BEFORE_SECTION.search(text, max(section.start() - _LONGEST_CODE_NAME, 0), section.start())
        if code and "Id." not in code[0]:
            yield Provision(code.start(), section.end(), text[code.start() : section.end()])
    yield from (Provision(*match.span(), match[0], is_court_rule=True) for match in _RULE.finditer(text))
