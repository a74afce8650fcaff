"""Where a brief cites the record of its own lawsuit: a complaint, a transcript, an appendix."""

import re
from dataclasses import dataclass

from verify_refs.legal.citation import Citation

_RECORD = re.compile(
    r"(?=[ACDEJRT])"  # the look-ahead only saves time
    r"\b(?P<document>(?:Am\. )?Compl\.|Decl\.|Aff\.|Dep\.|Tr\.|Dkt\.|ECF|Doc\.|Exh?\.|ROA\.?|J\.A\.|A\.R\.|R\.(?= at))"
    r" ?(?:Nos?\. ?|at |¶¶? ?|#)?\d+(?:[-–:]\d+)?"
)
# Each court has its own letters for the record: "3 RR 44", "(2 CT 310.)", "JA 212", "1-ER-23". What they share is that
# they stand as a sentence or a parenthesis of their own, made of short capitalised words and numbers.
_RECORD_SENTENCE = re.compile(
    r"(?=[A-Z0-9])"  # the look-ahead only saves time
    r"(?:(?<=[.?!] )|(?<=[.?!][”\")] )|(?<=\()|(?<=[Ss]ee )|(?<=; )|(?<=[”\"] ))(?!Id\b|Ibid\b|See\b|Nos?\b)"
    r"(?:(?:Vol\. )?[\dIVX]{1,4}[ .,-]{0,2})?(?P<document>(?:[A-Z][A-Za-z'’]{0,11}\.? ){0,2}"
    r"(?:[A-Z]{1,5}|(?:[A-Z][A-Za-z'’]{0,5}\.){1,3}|Appx|PageID|Record|Transcript|Appendix|Exhibit))"
    r"(?:[ .-]| at | pp?\. ?| ?#)?\d{1,6}a?(?:(?:[-–:]|, )\d{1,6}a?){0,6}(?=[.;)](?!\d))"
)


@dataclass(eq=False)
class RecordCite(Citation):
    document: str  # "Compl."


def find(text: str) -> list[RecordCite]:
    """Return the citations of papers that every court calls by the same names."""
    return [RecordCite(*match.span(), match["document"]) for match in _RECORD.finditer(text)]


def guess(text: str) -> list[Citation]:
    """Return what has only the shape of a record cite. It keeps an "Id." from the case before, and is not listed."""
    return [Citation(*match.span()) for match in _RECORD_SENTENCE.finditer(text)]
