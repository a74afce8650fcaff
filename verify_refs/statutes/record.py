"""A provision as a source gives it, and all that the sources said of one citation."""

import re
from dataclasses import dataclass, field

from msgspec import Struct

from verify_refs.core.model import Evidence
from verify_refs.lookup import Gap

# "Vacant office" and "Repeal of inconsistent laws" are headings of sections in force.
_STUB = re.compile(
    r"\[?(?:(Repealed|Omitted|Transferred|Abrogated|Reserved|Vacant|Removed)(?=\]|\.|$| \(| to | Pub)|(Renumbered)\b)"
)


class Record(Struct, frozen=True, omit_defaults=True):
    citation: str
    heading: str = ""
    paragraphs: tuple[str, ...] = ()  # the whole text, or none
    url: str | None = None
    edition: int | None = None  # the year, unless it is the text in force

    @property
    def fate(self) -> str | None:
        """What became of a provision that has left only a stub, such as "repealed"."""
        stub = _STUB.match(self.heading)
        return (stub[1] or stub[2]).lower() if stub else None


@dataclass
class Dossier:
    record: Record | None = None
    evidence: list[Evidence] = field(default_factory=list)
    gap: Gap | None = None  # why a source that should know didn't answer
    is_former: bool = False  # the source of the law in force lacks it, and an earlier edition has it
    is_respelled: bool = False  # the record is of the number with its first label run in: 2000e for 2000(e)


def evidence(source: str, record: Record | None, checked_at: str | None, missed: str = "No such provision") -> Evidence:
    if not record:
        return Evidence(source, missed, checked_at=checked_at)
    summary = f"{record.citation}{f' ({record.edition} ed.)' if record.edition else ''}"
    summary += f": {record.heading}" if record.heading else ": only its number was checked"
    return Evidence(source, summary, record.url, {"citation": record.citation, "heading": record.heading}, checked_at)
