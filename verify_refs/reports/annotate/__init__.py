"""A copy of a document with a comment on each reference that needs attention."""

from pathlib import Path

from verify_refs.core.errors import UnreadableError, UsageError
from verify_refs.core.model import Report
from verify_refs.documents import Source
from verify_refs.reports.annotate.remarks import AUTHOR, remarks_on

FORMATS = ("docx", "pdf")


def annotated_copy(source: Source, report: Report) -> bytes:
    """`report` must be about these very bytes, under the same path."""
    if source.format not in FORMATS:
        raise UsageError("An annotated copy can be made only of a DOCX or PDF file.")
    remarks = remarks_on(source, report)
    if source.format == "pdf":
        from verify_refs.reports.annotate.pdf import with_highlights

        return with_highlights(source.data, remarks, report.scans.get(source.path, {}))
    from verify_refs.reports.annotate.docx import with_comments

    return with_comments(source.data, remarks, report.created_at)


def check_name(copy: Path, original: Path) -> None:
    """Refuse a name with another format's suffix, under which no program would open the copy."""
    suffix = original.suffix.lower()
    if copy.suffix.lower() not in ("", suffix):
        sort = suffix[1:].upper()
        raise UsageError(f"The annotated copy of a {sort} file is a {sort} file. Name it {copy.with_suffix(suffix)}.")


def is_annotated(data: bytes) -> bool:
    """Whether a file holds comments of ours."""
    from verify_refs.documents.archive import Archive

    if not data.startswith(b"PK"):
        return f"/T({AUTHOR})".encode() in data
    try:
        archive = Archive(data)
        comments = (archive.read(name) for name in archive.entries if name.endswith("comments.xml"))
        return any(f'author="{AUTHOR}"'.encode() in part for part in comments)
    except UnreadableError:
        return False
