"""Court cases: citations, names, pins and quotations."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from verify_refs.core.kind import Found, Key, Kind, Spelling
from verify_refs.core.model import Judgement, Mention, Reference, Rule
from verify_refs.core.project import Project
from verify_refs.documents import PROSE_SUFFIXES, Source
from verify_refs.lookup import Health, Lookup
from verify_refs.text.normalise import fold

if TYPE_CHECKING:
    from verify_refs.index import Dump, Entry

# A text with none of these holds no citation, and needn't pay for importing eyecite.
_SIGNS = r"""
    v\.(?<=\sv\.)[\s*_]*+[A-Z\d] | v\s\.\s                                    # Roe v. Wade
  | (?:[vV][sS.]{0,2}(?<!\w[vV])|versus)\s++[A-Z][^\n]{0,120}\s[\[(]?\d{1,4}[\])]?[\s-]++[A-Z\d]  # Roe vs Wade 410
  | ,\s++\d{1,4}\s++[A-Z][A-Z&]{1,7}\s[\w.,\s]{0,30}\d\s\([^()\n]{0,30}\d{4}\)         # 288 NLRB 1421 (1988)
  | \d\s[A-Z]{3,5}\s¶ | \d{4}\]\s(?:\d+\s)?[A-Z]{2} | ECLI: | ,\s[A-Z]{3,6}\sNo\. | ,\sB-\d{6}
  | \d\s(?:SC[CR]|[CDW]LR|US)\s\d
  | ,\s++\d{1,4}\s(?:(?:[A-Z][A-Za-z]{0,4}\.|&)\s?){1,4}at\s\d | \d\sus\s\d++\s\(\d{4}\)
  | (?:In\s++[Rr]e|Ex\s++[Pp]arte|Matter\s++of|Estate\s++of)\s++[A-Z]
  | \A\s*+\d{1,4}\s[A-Z][^\n]{0,30}\d[\s.]*+\Z                                    # one citation and nothing else
  | LEXIS\s++\d | Fed\.\s?R\. | -Ohio-\d | IL\sApp
  | \d[\s\u200b]*+(?:
        U\.\s?S\. | S\.\s?Ct | L\.\s?Ed | F\.\s?(?:Supp|App|R\.D) | Fed\. | B\.R\. | WL\s++\d | C\.F\.R\.
      | (?:u\.s\.|s\.\s?ct\.|f\.\s?[234](?:d|th))\s++\d | f\.\s?(?:supp|app)
      | (?:[A-Z][A-Za-z]{0,4}\.\s?){1,4}\d(?:d|th)\b | [A-Z]{1,4}[2-5](?:d|th)\s++\d  # a numbered series
      | (?:[A-Z][A-Za-z'’]{0,9}\.\s?){1,6}\s*+\d[\d\s,–-]{0,25}\([^()\n]{0,40}\d{4}\)  # anything with a year
    )
"""
_NOT_PROSE = re.compile(r"\.(?:pyi?|[cm]?[jt]sx?|jsonl?|lock|toml|ya?ml|cfg|ini?|sh|bib|ris|ipynb)")
_NOT_OF_A_NAME = {"v", "vs", "the", "inc", "co", "corp", "llc", "ltd"}


class Cases(Kind):
    name = "case"
    option = "cases"
    never_checked = "whether a case is still good law, or supports the proposition that it is cited for"
    cited_in = "legal writing"
    keys = (
        Key(
            "courtlistener",
            "CourtListener",
            "COURTLISTENER_API_TOKEN",
            "https://www.courtlistener.com/profile/api-token/",
            "Finds recent and unreported court cases.",
        ),
    )

    def wants(self, path: PurePath) -> bool:
        return path.suffix.lower() in PROSE_SUFFIXES

    def extract(self, source: Source, project: Project) -> Iterable[Found]:
        if _NOT_PROSE.fullmatch(source.suffix) or not re.search(_SIGNS, source.document.body, re.VERBOSE):
            return ()
        from verify_refs.cases.us.extract.mentions import find_mentions

        return find_mentions(source.document)

    def check(self, mentions: Sequence[Mention[Any]], lookup: Lookup) -> Sequence[Judgement]:
        from verify_refs.cases.us.plan import check

        return check([mention.claim for mention in mentions], lookup)

    def rules(self) -> Sequence[Rule]:
        from verify_refs.cases.rules import ALL

        return ALL

    def health(self, lookup: Lookup) -> Iterable[Health]:
        from verify_refs.cases.us.sources.caselaw import Caselaw
        from verify_refs.cases.us.sources.courtlistener import CourtListener

        return Caselaw(lookup).health(), CourtListener(lookup).health()

    def source_titles(self) -> Mapping[str, str]:
        from verify_refs.cases.us.sources import caselaw, courtlistener

        return {each.id: each.title.removeprefix("The ") for each in (caselaw.SERVICE, courtlistener.SERVICE)}

    def spelling(self, reference: Reference) -> Spelling:
        """A case that was found is known by its record; any other by its name, since its numbers tend to wander."""
        cited = reference.cited
        numbers = str(next(iter(cited["citations"] or ()), cited["docket"] or ""))
        if reference.record.get("citations"):
            return Spelling("exact", str(reference.record["citations"][0]), numbers=numbers)
        if reference.is_found or not cited["name"]:
            return Spelling("exact", numbers or reference.text, numbers=numbers)
        words = re.findall(r"\w+(?:['’]\w+)?\.?", fold(cited["name"]))
        parties = " ".join(word for word in words if word.rstrip(".") not in _NOT_OF_A_NAME)
        return Spelling("parties", parties.replace("’", "'"), cited["year"], numbers)

    def dumps(self) -> "Sequence[Dump]":
        from verify_refs.cases.us.sources import caselaw_dump, courtlistener_dump

        return courtlistener_dump.DUMP, caselaw_dump.DUMP

    def index_entry(self, record: bytes) -> "Entry":
        from verify_refs.cases.us.sources.indexed import read_entry

        return read_entry(record)


KIND = Cases()
