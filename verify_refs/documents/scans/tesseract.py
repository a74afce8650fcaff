"""Running Tesseract, which the user installs, on one page."""

import io
import os
import shutil
import subprocess
from typing import TYPE_CHECKING

from verify_refs.core import limits
from verify_refs.documents.scans import DPI, Scan

if TYPE_CHECKING:
    from PIL import Image

HOW_TO_INSTALL = (
    "To read scans, install the free text recognition (OCR) program Tesseract, and check the file again: "
    "`apt install tesseract-ocr` on Debian or Ubuntu, `brew install tesseract` on a Mac, "
    "`winget install UB-Mannheim.TesseractOCR` on Windows."
)
# Trying each doubtful line again as white on black costs time, and filings have no such lines.
_OPTIONS = ("-l", "eng", "--dpi", str(DPI), "-c", "tessedit_create_hocr=1", "-c", "tessedit_do_invert=0")
_TURNS = (0, 90, 180, 270)
_BLANK_INK = 0.0002  # of a page's pixels: specks of dust, and less than one short line of type
_MID_GREY = 128


def program() -> str | None:
    """Return Tesseract's path. Its installer for Windows doesn't put it on the PATH."""
    folders = os.get_exec_path()
    if programs := os.environ.get("PROGRAMFILES"):
        folders.append(os.path.join(programs, "Tesseract-OCR"))  # noqa: PTH118
    # With whole paths, Windows doesn't look in the current folder, which may be an untrusted project.
    paths = (os.path.join(folder, "tesseract") for folder in folders if os.path.isabs(folder))  # noqa: PTH117, PTH118
    return next(filter(None, (shutil.which(path + suffix) for path in paths for suffix in ("", ".exe"))), None)


def recognise(picture: "Image.Image", dpi: float) -> Scan:
    """Read a page. One that makes no sense is tried on its sides and upside down."""
    from verify_refs.documents.scans.hocr import is_legible, rows_of
    from verify_refs.documents.scans.smudges import has_smudge

    for turn in _TURNS:
        turned = picture.rotate(-turn, expand=True)
        try:
            hocr = _run(turned)
        except subprocess.TimeoutExpired:
            return Scan(failure=f"a picture that took more than {limits.READ_SECONDS} seconds to read. Scan it again.")
        except (OSError, subprocess.CalledProcessError):
            cause = "`tesseract --list-langs` must list `eng`, which Debian has in tesseract-ocr-eng."
            return Scan(failure=f"a picture on which Tesseract failed. {cause}")
        rows = rows_of(hocr)
        if is_legible([word for row in rows for word in row.words]):
            return Scan(hocr, turn, dpi, has_smudge=has_smudge(turned, rows))
        if not rows and _is_blank(picture):
            return Scan()
    return Scan(failure="a picture in which no text could be made out. If it is handwriting, check it by hand.")


def _run(picture: "Image.Image") -> bytes:
    # Tesseract takes input that it doesn't know for a list of files and addresses, so it only gets our own pixels.
    picture.save(pixels := io.BytesIO(), "PPM")
    command = [program() or "tesseract", "stdin", "stdout", *_OPTIONS]
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}  # a page on each core is faster than its own threads
    return subprocess.run(
        command, input=pixels.getvalue(), capture_output=True, env=environment, timeout=limits.READ_SECONDS, check=True
    ).stdout


def _is_blank(picture: "Image.Image") -> bool:
    return sum(picture.histogram()[:_MID_GREY]) < _BLANK_INK * picture.width * picture.height
