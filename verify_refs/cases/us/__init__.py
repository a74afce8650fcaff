"""Cases of the United States."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from verify_refs.cases.country import Country
from verify_refs.core.kind import Found, Key
from verify_refs.core.model import Judgement

if TYPE_CHECKING:
    from verify_refs.cases.claim import CaseClaim
    from verify_refs.index import Dump, Entry
    from verify_refs.legal.brief import Brief
    from verify_refs.legal.citation import Citation
    from verify_refs.legal.prose import Prose
    from verify_refs.lookup import Health, Lookup

# A text with none of these holds no citation, and needn't pay for importing eyecite.
_SIGNS = r"""
    v\.(?<=\sv\.)[\s*_]*+[A-Z\d] | v\s\.\s                                    # Roe v. Wade
  | (?:[vV][sS.]{0,2}(?<!\w[vV])|versus)\s++[A-Z][^\n]{0,120}\s[\[(]?\d{1,4}[\])]?[\s-]++[A-Z\d]  # Roe vs Wade 410
  | v(?<=\sv)(?:\s[A-Z][a-z] | (?:s\.?|ersus)\s[A-Z][^\n]{0,120}\d{4}\))      # Roe v Wade; Roe vs. Wade (1973)
  | Cir\.\s\d{4}\) | \((?:[NSEWMC]\.\s?)?D\.[^()\n]{1,30}\d{4}\)                # Roe (5th Cir. 1971)
  | ,\s++\d{1,4}\s++[A-Z][A-Z&]{1,7}\s[\w.,\s]{0,30}\d\s\([^()\n]{0,30}\d{4}\)         # 288 NLRB 1421 (1988)
  | \d\s[A-Z]{3,5}\s¶ | \d{4}\]\s(?:\d+\s)?[A-Z]{2} | ECLI: | ,\s[A-Z]{3,6}\sNo\. | ,\sB-\d{6}
  | \d\s(?:SCC|NZ[A-Z]{2}|US)\s\d
  | ,\s++\d{1,4}\s(?:(?:[A-Z][A-Za-z]{0,4}\.|&)\s?){1,4}at\s\d | \d\sus\s\d++\s\(\d{4}\)
  | (?:In\s++[Rr]e|Ex\s++[Pp]arte|Matter\s++of|Estate\s++of)\s++[A-Z]
  | \A\s*+\d{1,4}\s[A-Z][^\n]{0,30}\d[\s.]*+\Z                                    # one citation and nothing else
  | [”"]\s\(?[A-Z][a-z]++,?\sat\s\d                                               # ” Roe at 153
  | LEXIS\s++\d | -Ohio-\d | IL\sApp
  | \d[\s\u200b]*+(?:
        U\.\s?S\. | S\.\s?Ct | L\.\s?Ed | F\.\s?(?:Supp|App|R\.D) | Fed\. | B\.R\. | WL\s++\d
      | (?:u\.s\.|s\.\s?ct\.|f\.\s?[234](?:d|th))\s++\d | f\.\s?(?:supp|app)
      | (?:[A-Z][A-Za-z]{0,4}\.\s?){1,4}\d(?:[nr]?d|th)\b | [A-Z]{1,4}[2-5](?:d|th)\s++\d  # a numbered series
      | (?:[A-Z][A-Za-z'’]{0,9}\.\s?){1,6}\s*+\d[\d\s,–-]{0,25}\([^()\n]{0,40}\d{4}\)  # anything with a year
    )
"""


class UnitedStates(Country):
    code = "us"
    signs = _SIGNS
    keys = (
        Key(
            "courtlistener",
            "CourtListener",
            "COURTLISTENER_API_TOKEN",
            "https://www.courtlistener.com/profile/api-token/",
            "Finds recent and unreported court cases.",
        ),
    )

    def find(self, prose: "Prose", taken: "Sequence[Citation]", non_cases: "Sequence[Citation]") -> "list[Citation]":
        from verify_refs.cases.us.extract.find import find

        return find(prose, taken, non_cases)

    def resolve(self, prose: "Prose", citations: "list[Citation]") -> "list[Citation]":
        from verify_refs.cases.us.extract.resolve import resolve

        return resolve(prose, citations)

    def mentions(self, brief: "Brief") -> Iterable[Found]:
        from verify_refs.cases.us.extract.mentions import mentions

        return mentions(brief)

    def check(self, claims: "Sequence[CaseClaim]", lookup: "Lookup") -> Sequence[Judgement]:
        from verify_refs.cases.us.plan import check

        return check(claims, lookup)

    def index_entry(self, record: bytes) -> "Entry":
        from verify_refs.cases.us.sources.offline_index import read_entry

        return read_entry(record)

    def health(self, lookup: "Lookup") -> "Iterable[Health]":
        from verify_refs.cases.us.sources import caselaw, courtlistener

        return caselaw.health(lookup), courtlistener.health(lookup)

    def source_titles(self) -> Mapping[str, str]:
        from verify_refs.cases.us.sources import caselaw, courtlistener

        return {each.id: each.title.removeprefix("The ") for each in (caselaw.SERVICE, courtlistener.SERVICE)}

    def dumps(self) -> "Sequence[Dump]":
        from verify_refs.cases.us.sources import caselaw_dump, courtlistener_dump

        return courtlistener_dump.DUMP, caselaw_dump.DUMP


COUNTRY = UnitedStates()
