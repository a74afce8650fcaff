"""Where a brief cites statutes, regulations, constitutions and court rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from verify_refs.legal import federal, speakers
from verify_refs.legal.abbreviations import is_abbreviation
from verify_refs.legal.citation import BackReference, Citation, Coverage
from verify_refs.legal.federal import Place
from verify_refs.legal.pinpoints import parentheticals_end
from verify_refs.legal.prose import Prose
from verify_refs.text.normalise import word_set

_SECTION = r"\d[\w.:–-]{0,20}(?<![.:-])(?:\(\w{1,5}\)){0,6}"
_CODE_WORD = (
    r"(?:[A-Z][A-Za-z'’]{0,7}\.|Code|Laws?|Act|Const|&|Ohio|Utah|Iowa|Idaho|Alaska|Penal|Civil|[A-Z]{2,6},?"
    r"|(?:art|tit|ch|amend)\. \w{1,6},?)"
)
_UNSECTIONED = re.compile(
    r"(?=[0-9UED])"  # the look-ahead only saves time
    r"(?:\b\d{1,3} Cong\. ?Rec\. \d[\d,]{0,6}(?<!,)|\bU\. ?S\. Const\.,? (?:art|amend)\. [IVXL\d]+(?:, § ?\d+)?"
    r"|\bE(?:xec(?:\.|utive) Order|\.O\.) (?:No\. ?)?\d{1,2},?\d{3}\b|\bDFARS \d{3}\.[\d-]{1,12}\b)"
)
_CODE_BEFORE_SECTION = re.compile(rf"(?:\b\d{{1,3}} )?\b(?!Id\.|See\b)(?:{_CODE_WORD} ?){{1,7}},? ?$")
_SECTION_SIGN = re.compile(rf"§§? ?{_SECTION}")
_RULE = re.compile(
    r"(?=[A-Z])"  # the look-ahead only saves time
    r"\b(?:[A-Z][a-z]{1,4}\. ?R\. ?(?:(?:Civ|Crim|App|Bankr)\. ?P(?:roc?)?|Evid)\.|CPLR|(?:Sup\. Ct|Cir)\. R\."
    rf"|Local (?:(?:Civil|Criminal|Bankruptcy) )?Rule|L\.? ?(?:Civ\. ?)?R\.?(?= ?\d+[.-]\d)) ?{_SECTION}"
)
_OTHER_SECTION = re.compile(rf",? ?(?:at )?(?P<signs>§§?) ?(?P<section>{_SECTION})")
_LAST_SECTION = re.compile(rf"{_SECTION}$")
_SUBSECTIONS = re.compile(r"(?:\(\w+\))+$")
_BARE = re.compile(rf"(?=[§SsR])(?P<sign>§§? ?|\b[Ss]ections? |\b(?P<rule>Rules? ))(?P<number>{_SECTION})")
_STATES_NUMBER = re.compile(r"\d+-\d+-\d")
_HAS_PIN = re.compile(r"(?:\b[Ii](?:bi)?d ?\.|\bP(?:ub|\.)[^§;]{1,20}\d[-–]\d{1,4}),? ?(?:at )?$")  # an Id., or a law
_NAME_BEFORE = re.compile(r"(?<![\w’'])(?P<word>[A-Z][\w-]*+(?:\.[A-Z]\w*+)*+)(?P<stop>\.?)\)?,? $")
_RULES_BEFORE = re.compile(
    r"\b(?:Local(?: \w+)?|Court|Ct\.|Circuit|Cir\.|Model|Conduct|Practice|Commission|Exchange|[A-Z]{3,5}) $"
)
_NAME_AFTER = re.compile(r" of (?:the |this |that |its |their )?(?:\d{4} )?(?:[A-Z]|agreement|contract|lease|policy)")
_NO_NAMES = word_set(
    "see under per the a an any in of to for by from with and or but both because while although since if when as that "
    "cf accord compare also here thus first second third finally moreover however further likewise federal violates"
)
_OPENS_CITATION = re.compile(r"(?:[.;?!”\"] |\(|\b[Ss]ee(?: also)? )$")
_ENDS_CITATION = re.compile(r"[.;)]| \(| ‖|$")
_LONGEST_LIST = 20  # sections that one "Id." can mean; it only bounds the work
_LONGEST_CODE_NAME = 60  # characters: the seven words that _CODE_BEFORE_SECTION reads


@dataclass(eq=False)
class Provision(Citation):
    written: str  # in full, even for an "Id."
    places: tuple[Place, ...] = ()  # what it names, if it is federal or bare
    is_court_rule: bool = False
    is_of_named_text: bool = False  # it names no code, but a contract, a treatise or the like
    is_unread: bool = False  # it is federal, and its section could not be told

    @property
    def is_bare(self) -> bool:
        """Whether it has only a number, as "§ 355(b)" and "Rule 56" do."""
        return bool(self.places) and self.places[0].is_bare

    @property
    def source(self) -> str:
        """The section or rule, without its subsections."""
        return _SUBSECTIONS.sub("", self.written)

    def repeated_at(self, prose: Prose, id_: BackReference, *, is_interrupted: bool) -> Citation:
        """Return the same provision for a plain "Id.", and another section of its code for "Id. § 1985"."""
        last = self.places[-1] if self.places else None
        has_pages = last is not None and last.code in (federal.REGISTER, federal.STATUTES)
        other = _OTHER_SECTION.match(prose.text, id_.end)
        if len(self.places) > _LONGEST_LIST and not other:
            id_.is_in_doubt = True
            return id_
        places = [one._replace(start=id_.start, end=id_.end) for one in self.places[:_LONGEST_LIST]]
        written, end = self.written, id_.end
        if other:
            written, end = _LAST_SECTION.sub(other["section"], self.written, count=1), other.end()
            if last and last.code in (federal.USC, federal.CFR):
                # The section may be one of the act, or of another code that was cited beside this one.
                head = Place(id_.start, other.start("section"), last.code, last.title, "", is_guess=True)
                head = head._replace(is_in_appendix=last.is_in_appendix, is_bare=last.is_bare)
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
    unread = (match for match in federal.UNREAD.finditer(text) if not taken.touches(*match.span()))
    found += [Provision(*match.span(), match[0], is_unread=True) for match in unread]
    taken = Coverage.of(text, found)
    found += [one for one in _others(text, taken) if not taken.touches(one.start, one.end)]
    return [*found, *(one for one in bare(text, Coverage.of(text, found)) if not one.is_name_only)]


def _others(text: str, taken: Coverage) -> Iterator[Provision]:
    """Yield the states' statutes, and their courts' rules and local ones."""
    for section in _SECTION_SIGN.finditer(text):
        if section.start() in taken:
            continue
        code = _CODE_BEFORE_SECTION.search(text, max(section.start() - _LONGEST_CODE_NAME, 0), section.start())
        if code and "Id." not in code[0]:
            yield Provision(code.start(), section.end(), text[code.start() : section.end()])
    yield from (Provision(*match.span(), match[0], is_court_rule=True) for match in _RULE.finditer(text))


def bare(text: str, taken: Coverage) -> Iterator[Provision]:
    """Yield the sections and rules that name no code. One that a sentence only speaks of is `is_name_only`."""
    for found in _BARE.finditer(text):
        start, is_rule = found.start(), bool(found["rule"])
        lead = text[max(start - _LONGEST_CODE_NAME, 0) : start]
        if taken.touches(*found.span()) or _HAS_PIN.search(lead):
            continue
        code = "" if is_rule else federal.CFR if "." in found["number"] else federal.USC
        head = Place(start, found.start("number"), code, "", "", is_bare=True)
        places = federal.read_list(text, head, is_plural=found["sign"].rstrip().endswith(("s", "§§")))
        if not places or places[-1].end < found.end() or _STATES_NUMBER.match(found["number"]):
            places = [head._replace(end=found.end(), code="", number=_SUBSECTIONS.sub("", found["number"]))]
        end = places[-1].end
        is_named = bool((_RULES_BEFORE.search if is_rule else _follows_a_name)(lead) or _NAME_AFTER.match(text, end))
        stands_alone = _OPENS_CITATION.search(lead) and _ENDS_CITATION.match(text, end)
        is_cited = not is_named and bool(stands_alone or speakers.provides(text[end : end + _LONGEST_CODE_NAME]))
        close = parentheticals_end(text, end) if is_cited else end
        written = text[start:end]
        yield Provision(start, end, written, tuple(places), is_rule, is_named, close=close, is_name_only=not is_cited)


def _follows_a_name(lead: str) -> bool:
    name = _NAME_BEFORE.search(lead)
    if not name or name["word"].lower() in _NO_NAMES:
        return False
    return not name["stop"] or is_abbreviation(f"{name['word']}.")
