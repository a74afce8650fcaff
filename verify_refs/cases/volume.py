"""The cases of one volume, narrowed to the few that bear on a citation."""

from collections.abc import Iterable

from verify_refs.cases import names
from verify_refs.cases.cited import Cite
from verify_refs.cases.record import CaseRecord
from verify_refs.text.normalise import fold


class Volume:
    def __init__(self, records: Iterable[CaseRecord], like: Cite) -> None:
        self._cases = [(record, _pages(record, like), fold(record.searchable)) for record in records]

    def around(self, cite: Cite, name: str | None) -> tuple[CaseRecord, ...]:
        """Those on the page or the next, and those that have a chief word of the name."""
        page, chief = cite.number, [word.removesuffix("s") for word in names.search_words(name or "")]
        # A name has two chief words at most. With none, every case is a candidate.
        first, second = (chief * 2 or ["", ""])[:2]
        return tuple(
            record
            for record, (start, end), caption in self._cases
            if start - 1 <= page <= end or (name and (first in caption or second in caption))
        )


def _pages(record: CaseRecord, like: Cite) -> tuple[int, int]:
    volume = like.volume_key
    start = next((cite.number for cite in record.cites if cite.volume_key == volume), 0)
    return (record.last_page and record.pages(like)) or (start, start)
