"""A page of a PDF or of a picture file, as the grey picture that is given to Tesseract."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from numbers import Real

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from verify_refs.core.errors import UnreadableError
from verify_refs.documents.bounds import check_pages
from verify_refs.documents.pdf.engine import opened
from verify_refs.documents.scans import DPI

_FORMATS = ("PNG", "JPEG", "TIFF", "GIF", "WEBP")
_LONGEST_SIDE = 17 * DPI  # ledger paper; a poster or a phone's photograph is reduced to it
_SMALL_SIDE = 5 * DPI  # Tesseract misreads a screenshot's small letters unless they are enlarged
_POINTS_PER_INCH = 72
_LETTER_INCHES = 11
_CELL = 8  # pixels; paper's shade is measured over 5 cells, which is wider than a stroke of any letter
_SHADE = 200  # of 255; darker paper may be taken for ink
_SHADED_SHARE = 0.01
_DARK_PAPER = 80


def count_pages(data: bytes) -> int:
    """Return how many pages a picture file has. The further frames of a JPEG or a GIF are no pages."""
    with _opened_picture(data) as picture:
        count = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
    check_pages(count)
    return count


def of_pdf(data: bytes, number: int) -> tuple[Image.Image, float]:
    """Return a page as it is shown, and its dots an inch. Raises UnreadableError."""
    with opened(data) as pdf, closing(pdf[number - 1]) as page:
        scale = min(DPI / _POINTS_PER_INCH, _LONGEST_SIDE / max(page.get_size()))
        # Annotations are left out, so that the highlights of an earlier check change nothing.
        with closing(page.render(scale, grayscale=True, draw_annots=False)) as bitmap:
            return _on_white(bitmap.to_pil().convert("L")), scale * _POINTS_PER_INCH


def of_picture_file(data: bytes, number: int) -> tuple[Image.Image, float]:
    """Return a page the way up that its camera recorded, and the dots an inch that make it a sheet of paper."""
    with _opened_picture(data) as picture:
        picture.seek(number - 1)
        page = _grey(ImageOps.exif_transpose(picture))
        across, down = (float(one) if isinstance(one, Real) else 0 for one in picture.info.get("dpi", (0, 0)))
    if across > down > 0 and across <= 3 * down:  # a fax has twice as many dots across as down
        page = page.resize((page.width, round(page.height * across / down)))
    if max(page.size) < _SMALL_SIDE:
        page = ImageOps.scale(page, 2)
    page.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    return _on_white(page), max(page.size) / _LETTER_INCHES


def _on_white(page: Image.Image) -> Image.Image:
    """Whiten shadows and shaded cells. Tesseract has one threshold for a page, and drops their text unsaid."""
    small = page.reduce(_CELL)
    levels = ImageStat.Stat(small)
    if levels.median[0] < min(_DARK_PAPER, levels.mean[0]):
        page, small = ImageOps.invert(page), ImageOps.invert(small)  # light letters, as on a dark screen
    paper = small.filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.MinFilter(5))
    if sum(paper.histogram()[:_SHADE]) < _SHADED_SHARE * paper.width * paper.height:
        return page
    ink = ImageChops.subtract(paper.resize(page.size, Image.Resampling.BILINEAR), page)
    return ImageOps.invert(ink.point(lambda level: min(level * 3 // 2, 255)))


def _grey(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I;16"):  # converting would cut its levels off at 255
        return picture.convert("I").point(lambda level: level / 256).convert("L")
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture.convert("L")


@contextmanager
def _opened_picture(data: bytes) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_FORMATS) as picture:
            yield picture
    except Image.DecompressionBombError as error:
        raise UnreadableError("This picture has too many pixels. Save it at 300 dpi.") from error
    except (OSError, ValueError, SyntaxError, EOFError, TypeError) as error:
        raise UnreadableError("This picture is damaged or incomplete. Download or save it again.") from error
