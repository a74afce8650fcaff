"""Things cited in a brief that are not cases: statutes, rules, the record and law reviews."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_SECTION = r"\d[\w.:–-]{0,20}(?<![.:-])(?:\(\w{1,5}\)){0,6}"
_CODE_WORD = (
    r"(?:[A-Z][A-Za-z'’]{0,7}\.|Code|Laws?|Act|Const|&|Ohio|Utah|Iowa|Idaho|Alaska|Penal|Civil|[A-Z]{2,6},?"
    r"|(?:art|tit|ch|amend)\. \w{1,6},?)"
)
_FEDERAL_CODE = r"(?:U\. ?S\. ?C\.(?: ?[AS]\.)?|USC|C\. ?F\. ?R\.|CFR)"
_STATUTE = re.compile(
    rf"\b\d{{1,3}} {_FEDERAL_CODE} ?(?:§§? ?|[Pp]t\. |[Ss]ec(?:tion|\.) )?{_SECTION}"
    r"|\b\d{1,3} (?:Fed\.? ?Reg\.?|Federal Register|FR|Cong\. ?Rec\.|Stat\.) \d[\d,]{0,6}(?<!,)"
    r"|\bPub\. ?L\. (?:No\. )?\d+[-–]\d+"
    r"|\bU\. ?S\. Const\.,? (?:art|amend)\. [IVXL\d]+(?:, § ?\d+)?"
)
_CODE_BEFORE_SECTION = re.compile(rf"(?:\b\d{{1,3}} )?\b(?!Id\.|See\b)(?:{_CODE_WORD} ?){{1,7}},? ?$")
_SECTION_SIGN = re.compile(rf"§§? ?{_SECTION}")
_RULE = re.compile(
    r"\b(?:(?:Fed|[A-Z][a-z]{1,4})\. ?R\. ?(?:(?:Civ|Crim|App|Bankr)\. ?P(?:roc?)?|Evid)\.|FRCP|FRAP|FRE|CPLR"
    rf"|Federal Rules? of (?:(?:Civil|Criminal|Appellate|Bankruptcy) Procedure|Evidence)) ?{_SECTION}"
)
_RECORD = re.compile(
    r"\b(?P<document>(?:Am\. )?Compl\.|Decl\.|Aff\.|Dep\.|Tr\.|Dkt\.|ECF|Doc\.|Exh?\.|ROA\.?|J\.A\.|A\.R\.|R\.(?= at))"
    r" ?(?:Nos?\. ?|at |¶¶? ?|#)?\d+(?:[-–:]\d+)?"
)
# Each court has its own letters for the record: "3 RR 44", "(2 CT 310.)", "JA 212", "1-ER-23". What they share is that
# they stand as a sentence or a parenthesis of their own, made of short capitalised words and numbers.
_RECORD_SENTENCE = re.compile(
    r"(?:(?<=[.?!] )|(?<=[.?!][”\")] )|(?<=\()|(?<=[Ss]ee )|(?<=; )|(?<=[”\"] ))(?!Id\b|Ibid\b|See\b|Nos?\b)"
    r"(?:(?:Vol\. )?[\dIVX]{1,4}[ .,-]{0,2})?(?P<document>(?:[A-Z][A-Za-z'’]{0,11}\.? ){0,2}"
    r"(?:[A-Z]{1,5}|(?:[A-Z][A-Za-z'’]{0,5}\.){1,3}|Appx|PageID|Record|Transcript|Appendix|Exhibit))"
    r"(?:[ .-]| at | pp?\. ?| ?#)?\d{1,6}a?(?:(?:[-–:]|, )\d{1,6}a?){0,6}(?=[.;)](?!\d))"
)
_JOURNAL = re.compile(
    r"(?<=, )(?P<volume>\d{1,4}) (?P<venue>(?:(?:[A-Z][A-Za-z'’.]{0,14}|&|on|of) ){1,8}?)(?P<page>\d{1,5})"
    r"(?:, ?[\d–-]{1,11}(?: n\. ?\d+)?){0,4} \((?P<year>(?:18|19|20)\d\d)\)"
)
_LAW_JOURNAL = re.compile(
    r"\bL\. ?(?:Rev|J|Q|F)\b|\bJ\. ?L\.|\bL\. &|& L\.|Law (?:Review|Journal)|Legal|Ct\. Rev|Const\.|Crim\. L"
)
_AUTHOR = r"(?:[A-Z][\w'’.-]{0,20} ){1,4}?[A-Z][\w'’-]{1,20}(?:,? Jr\.)?"
_AFTER_SIGNAL = r"(?:^|(?<=[.;‖”\d] )|(?<=\()|(?<=[Ss]ee )|(?<=also )|(?<=generally )|(?<=e\.g\., )|(?<=ing ))"
_AUTHORS = rf"{_AUTHOR}(?:(?:,| &| and) {_AUTHOR}(?=, | &| and)){{0,3}}(?: et al\.)?"
_BYLINE = re.compile(
    rf"{_AFTER_SIGNAL}(?!See |Cf\. |But |Accord |Compare )(?P<authors>{_AUTHORS}|Note|Comment), "
    r"(?:(?:Note|Comment|Essay), )?(?P<title>(?:(?![a-z]{3}\. [A-Z])[^;‖]){4,250}), $"
)
_SMALL_WORDS = frozenset(
    """about above across after against along among around before behind below between beyond from into like near onto
    over parte post ante than through toward towards under until upon versus with within without""".split()  # noqa: SIM905
)
_REACH = 350
RECORD = "Citations to the record are not checked."


class Other(NamedTuple):
    start: int
    end: int
    name: str  # mentions of one name are one entry of the report
    reason: str


class Article(NamedTuple):
    start: int
    end: int
    fields: dict[str, object]


def other_sources(text: str) -> list[Other]:
    law = "Statutes, regulations and constitutions are not checked."
    found = [Other(*match.span(), match[0], law) for match in _STATUTE.finditer(text)]
    ends = {other.end for other in found}
    for section in _SECTION_SIGN.finditer(text):
        code = (
            None
            if section.end() in ends
            else _CODE_BEFORE_SECTION.search(text, max(section.start() - 60, 0), section.start())
        )
        if code and "Id." not in code[0]:
            found.append(Other(code.start(), section.end(), text[code.start() : section.end()], law))
    found += [Other(*match.span(), match[0], "Court rules are not checked.") for match in _RULE.finditer(text)]
    found += [Other(*match.span(), match["document"], RECORD) for match in _RECORD.finditer(text)]
    return sorted(other._replace(name=re.sub(r"(?:\(\w+\))+$", "", other.name)) for other in found)


def record_sentences(text: str) -> list[Other]:
    """What may be citations to the record, by their shape. A citation of anything else that overlaps one wins."""
    return [Other(*match.span(), match["document"], RECORD) for match in _RECORD_SENTENCE.finditer(text)]


def articles(text: str, journal_starts: set[int], law_starts: set[int]) -> Iterator[Article]:
    """Articles cited as lawyers cite them. eyecite saw a journal at `journal_starts`, some of which are law."""
    for found in _JOURNAL.finditer(text):
        if found.start() not in law_starts and (found.start() in journal_starts or _LAW_JOURNAL.search(found["venue"])):
            byline = _byline(text, found.start())
            authors = re.split(r", (?!Jr)| & | and ", byline["authors"].removesuffix(" et al.")) if byline else []
            fields = {
                "title": byline["title"].strip('“”"') if byline else None,
                "authors": [author for author in authors if author not in ("Note", "Comment")],
                "year": int(found["year"]),
                "venue": found["venue"].strip(),
                "volume": found["volume"],
                "pages": found["page"],
                "genre": "law-review",
            }
            yield Article(byline.start() if byline else found.start(), found.end(), fields)


def _byline(text: str, end: int) -> re.Match[str] | None:
    """The authors and title before a journal. What reads as a sentence is left out, since a title gets sent."""
    start = max(end - _REACH, 0)
    while byline := _BYLINE.search(text, start, end):
        if _is_title(byline["title"]):
            return byline
        start = byline.end("authors")
    return None


def _is_title(written: str) -> bool:
    """Lawyers capitalise every word of a title but the small ones, or else put it in quotation marks."""
    if written.startswith(("“", '"')) and written.endswith(("”", '"')):
        return True
    in_lower_case = {word for word in re.findall(r"(?<![\w'’-])[a-z]+\b", written) if len(word) > 3}
    return not written[0].islower() and in_lower_case <= _SMALL_WORDS
