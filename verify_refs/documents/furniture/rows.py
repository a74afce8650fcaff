"""The lines of a text, as the search for furniture sees them."""

import re
from typing import NamedTuple

_ROW = re.compile(r"\S[^\n\f]*")
# "410 U.S. 113", "12 F. Supp. 2d 5", "2019 WL 123": the number in front may be a volume.
VOLUME_AND_REPORTER = re.compile(
    r"\d{1,4}\s+(?!Cir\.)(?:[A-Z][A-Za-z.'’&]{0,11}+ ?|\d(?:d|st|nd|rd|th) ?){1,5}(?<=\s)\d"
)


class Row(NamedTuple):
    """A line that isn't empty, less its indent."""

    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def rows_of(text: str) -> list[Row]:
    return [Row(match.start(), match[0].rstrip()) for match in _ROW.finditer(text)]
