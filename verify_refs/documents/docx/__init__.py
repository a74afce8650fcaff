"""Word documents, read as if every tracked change were accepted."""

from verify_refs.documents.archive import Archive
from verify_refs.documents.document import Document
from verify_refs.documents.docx.package import Package
from verify_refs.documents.docx.reader import Reader


def read_docx(path: str, data: bytes) -> Document:
    return Reader(Package(Archive(data))).read().document(path, "docx")
