"""Pages that are pictures of text. A reader says which they are, and reads them once it is given their `Scan`s."""

from typing import NamedTuple

DPI = 300  # what Tesseract's manual recommends; pages are drawn at this


class Scan(NamedTuple):
    """What text recognition made of one page."""

    hocr: bytes = b""  # Tesseract's account of the lines and words; empty for a blank page
    turn: int = 0  # in degrees, clockwise: what made the picture upright
    dpi: float = DPI
    failure: str | None = None  # why it was not read, as the end of a sentence that starts "Page 3 has"
    has_smudge: bool = False  # some ink among its lines gave no words
