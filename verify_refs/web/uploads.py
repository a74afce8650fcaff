"""From a posted form to the sources that are checked."""

from pathlib import PurePosixPath, PureWindowsPath

from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from verify_refs.documents import Source
from verify_refs.errors import UsageError
from verify_refs.limits import UPLOAD_BYTES
from verify_refs.reports import wording

_MOST_FILES = 200


class _InMemory(MultiPartParser):
    spool_max_size = UPLOAD_BYTES  # so that no upload ever reaches a temporary file


async def uploaded_sources(request: Request) -> list[Source]:
    if not request.headers.get("content-type", "").startswith("multipart/form-data"):
        raise UsageError("The files must be sent as a multipart form.")
    parser = _InMemory(request.headers, request.stream(), max_files=_MOST_FILES, max_part_size=UPLOAD_BYTES)
    try:
        form = await parser.parse()
    except (MultiPartException, ValueError) as error:
        raise UsageError(f"The upload could not be read: {error}") from error
    try:
        return await _sources(form)
    finally:
        await form.close()


async def _sources(form: FormData) -> list[Source]:
    sources: dict[str, Source] = {}
    for upload in form.getlist("files"):
        if isinstance(upload, UploadFile) and upload.filename:
            name = _unused(wording.one_line(PureWindowsPath(upload.filename).name) or "file", sources)
            sources[name] = Source(name, await upload.read())
    if isinstance(text := form.get("text"), str) and text.strip():
        sources["-"] = Source("-", text.encode(errors="replace"))
    if not sources:
        raise UsageError("Choose a file, or paste some text.")
    return list(sources.values())


def _unused(name: str, taken: dict[str, Source]) -> str:
    """Files from different folders may have one name. A prefix keeps names such as package.json recognisable."""
    copies = sum(PurePosixPath(other).name == name for other in taken) + (name == "-")
    return f"copy {copies + 1}/{name}" if copies else name
