"""Court cases: citations, names, pins and quotations."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from verify_refs.cases import au, ca, uk, us
from verify_refs.cases.country import Country
from verify_refs.core.kind import Found, Kind, Spelling
from verify_refs.core.model import Judgement, Mention, Reference, Rule
from verify_refs.legal.reader import BriefReader
from verify_refs.text.normalise import fold

if TYPE_CHECKING:
    from verify_refs.core.project import Project
    from verify_refs.documents import Source
    from verify_refs.index import Dump, Entry
    from verify_refs.lookup import Health, Lookup

# An earlier country keeps a citation that two can read. The United States lists what none has read, so it is last.
COUNTRIES: list[Country] = [
    uk.COUNTRY,
    au.COUNTRY,
    ca.COUNTRY,
    us.COUNTRY,
]
# The catalogue hands this to any other kind that reads briefs.
BRIEFS = BriefReader(COUNTRIES)

_NOT_OF_A_NAME = {"v", "vs", "the", "inc", "co", "corp", "llc", "ltd"}


class Cases(Kind):
    name = "case"
    option = "cases"
    never_checked = "whether a case is still good law, or holds what it is cited for (only words are compared)"
    cited_in = "legal writing"
    keys = tuple(key for country in COUNTRIES for key in country.keys)

    def wants(self, path: PurePath) -> bool:
        return BRIEFS.wants(path)

    def extract(self, source: "Source", project: "Project") -> Iterable[Found]:
        brief = BRIEFS.read(source)
        if not brief:
            return ()
        from verify_refs.cases import unlinked

        return [*unlinked.mentions(brief), *(found for country in COUNTRIES for found in country.mentions(brief))]

    def check(self, mentions: Sequence[Mention[Any]], lookup: "Lookup") -> Sequence[Judgement]:
        judged = {}
        for country in COUNTRIES:
            if claims := [mention.claim for mention in mentions if mention.claim.country == country.code]:
                judged[country.code] = iter(country.check(claims, lookup))
        return [next(judged[mention.claim.country]) for mention in mentions]

    def rules(self) -> Sequence[Rule]:
        from verify_refs.cases.rules import ALL

        return ALL

    def health(self, lookup: "Lookup") -> "Iterable[Health]":
        return [health for country in COUNTRIES for health in country.health(lookup)]

    def source_titles(self) -> Mapping[str, str]:
        return {source: title for country in COUNTRIES for source, title in country.source_titles().items()}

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
        return [dump for country in COUNTRIES for dump in country.dumps()]

    def index_entry(self, record: bytes) -> "Entry":
        import msgspec

        from verify_refs.cases.record import CaseRecord

        countries = {country.code: country for country in COUNTRIES}
        code = msgspec.json.decode(record, type=CaseRecord).country
        if code not in countries:
            raise ValueError(f"a case's country must be one of {', '.join(sorted(countries))}")
        return countries[code].index_entry(record)


KIND = Cases()
