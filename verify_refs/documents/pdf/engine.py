"""Opening a PDF with pdfium."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import pypdfium2 as pdfium

from verify_refs.core.errors import UnreadableError
from verify_refs.documents.bounds import check_pages

_LOCK = threading.RLock()  # pdfium is not thread-safe, even across documents
_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)


@contextmanager
def opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    """The document, for this thread alone. Nothing that comes from it may be used after the block."""
    with _LOCK:
        try:
            pdf = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if error.err_code in _LOCKED:
                raise UnreadableError(
                    "This PDF is encrypted. Open it with its password, and save or print a copy without one."
                ) from error
            raise UnreadableError("This PDF is damaged or incomplete. Download or export it again.") from error
        try:
            check_pages(len(pdf))
            yield pdf
        finally:
            pdf.close()
