"""A unified diff, as the files that it leaves behind."""

import re
from bisect import bisect_right
from collections.abc import Iterator

_HEADER = re.compile(r'^--- .*+\n\+\+\+ "?(?:[biw]/)?([^\t\n"]++).*+\n', re.MULTILINE)
_KEPT_LINE = re.compile(r"^([+ ])(.*+\n?)", re.MULTILINE)


class NewSide:
    """The lines of one file that a diff adds, with those around them."""

    def __init__(self, path: str, lines: list[re.Match[str]]) -> None:
        self.path = path
        self.text = "".join(line[2] for line in lines)
        self._lines = lines
        self._starts = [0]
        for line in lines:
            self._starts.append(self._starts[-1] + len(line[2]))

    def added_at(self, offset: int) -> int | None:
        """Returns where an offset of the text lies in the diff; None if its line was there before."""
        place = min(bisect_right(self._starts, offset), len(self._lines)) - 1
        line = self._lines[place]
        return line.start(2) + offset - self._starts[place] if line[1] == "+" else None


def new_sides(diff: str) -> Iterator[NewSide]:
    headers = list(_HEADER.finditer(diff))
    ends = [*(header.start() for header in headers[1:]), len(diff)]
    for header, end in zip(headers, ends, strict=False):
        if lines := list(_KEPT_LINE.finditer(diff, header.end(), end)):
            yield NewSide(header[1], lines)
