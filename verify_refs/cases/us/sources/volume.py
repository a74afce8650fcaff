"""The cases of one volume, narrowed to the few that bear on a citation."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator

from verify_refs.cases import names
from verify_refs.cases.claim import Cite, page_number
from verify_refs.cases.record import CaseRecord
from verify_refs.text.normalise import words


class Volume:
    def __init__(self, records: Iterable[CaseRecord], like: Cite) -> None:
        self._records = list(records)
        self._spans = sorted(_spans(self._records, like))
        self._longest = max([end - start for start, end, _ in self._spans], default=0)
        self._by_word: dict[str, list[int]] = defaultdict(list)
        for number, record in enumerate(self._records):
            for word in words(record.searchable):
                self._by_word[word].append(number)

    def __len__(self) -> int:
        return len(self._records)

    def around(self, cite: Cite, name: str | None) -> tuple[CaseRecord, ...]:
        """Picks the cases on the page or the next, the last to start before it, and any with a word of the name."""
        page, chief = cite.number, names.search_words(name or "")
        if name and not chief:
            return tuple(self._records)
        near = self._spans[bisect_left(self._spans, (page - self._longest,)) : bisect_left(self._spans, (page + 2,))]
        numbers = {number for _, end, number in near if page <= end}
        if earlier := bisect_left(self._spans, (page,)):
            numbers.add(self._spans[earlier - 1][2])
        for word in chief:
            stem = word.removesuffix("s")
            numbers.update(self._by_word.get(stem + "s", ()), () if stem.endswith("s") else self._by_word.get(stem, ()))
        return tuple([self._records[number] for number in sorted(numbers)])


def _spans(records: list[CaseRecord], like: Cite) -> Iterator[tuple[int, int, int]]:
    """Yields each record's first page, its last as far as that is known, and its place in the list."""
    usual_start = f"{like.volume} {like.reporter} "
    for number, record in enumerate(records):
        if record.last_page and (pages := record.pages(like)):
            yield *pages, number
            continue
        page = page_number(record.citations[0].removeprefix(usual_start)) if record.citations else 0
        if not page and (own := next((cite for cite in record.cites if cite.volume_key == like.volume_key), None)):
            page = own.number
        yield page, page, number
