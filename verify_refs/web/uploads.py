"""From a posted form to the sources that are checked."""

from pathlib import PurePosixPath, PureWindowsPath
from typing import NamedTuple

from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from verify_refs.core.errors import UsageError
from verify_refs.core.limits import UPLOAD_BYTES
from verify_refs.documents import Source
from verify_refs.pipeline import signoffs
from verify_refs.reports import wording

_MOST_FILES = 200


class _InMemory(MultiPartParser):
    spool_max_size = UPLOAD_BYTES  # so that no upload ever reaches a temporary file


class Upload(NamedTuple):
    sources: list[Source]
    sign_offs: dict[str, list[signoffs.Accepted]]  # from files that came with the documents, by document

    @property
    def size(self) -> int:
        return sum(len(source.data) for source in self.sources)


async def uploaded(request: Request) -> Upload:
    if not request.headers.get("content-type", "").startswith("multipart/form-data"):
        raise UsageError("The files must be sent as a multipart form.")
    parser = _InMemory(request.headers, request.stream(), max_files=_MOST_FILES, max_part_size=UPLOAD_BYTES)
    try:
        form = await parser.parse()
    except (MultiPartException, ValueError) as error:
        raise UsageError(f"The upload could not be read: {error}") from error
    try:
        return _sorted(await _sources(form))
    finally:
        await form.close()


async def _sources(form: FormData) -> list[Source]:
    sources: dict[str, Source] = {}
    for upload in form.getlist("files"):
        if isinstance(upload, UploadFile) and upload.filename:
            name = _unused(wording.one_line(PureWindowsPath(upload.filename).name) or "file", sources)
            sources[name] = Source(name, await upload.read())
    if isinstance(text := form.get("text"), str) and text.strip():
        sources["-"] = Source.of_text("-", text)
    if not sources:
        raise UsageError("Choose a file, or paste some text.")
    return list(sources.values())


def _sorted(files: list[Source]) -> Upload:
    upload = Upload([source for source in files if not signoffs.is_store(source.path)], {})
    for store in (source for source in files if signoffs.is_store(source.path)):
        document = _document_for(store.path, [source.path for source in upload.sources])
        upload.sign_offs.setdefault(document, []).extend(signoffs.parse(store.data, store.path))
    return upload


def _document_for(store: str, documents: list[str]) -> str:
    """The one of that name, or the only one whose name goes on from it, as "brief v2.docx" does, or the only one."""
    name = signoffs.document_named_by(store)
    if name in documents:
        return name
    fitting = [each for each in documents if each.startswith(PurePosixPath(name).stem)] or documents
    if len(fitting) != 1:
        raise UsageError(f"{store} holds the sign-offs of {name}. Choose it together with one draft of that document.")
    return fitting[0]


def _unused(name: str, taken: dict[str, Source]) -> str:
    """Files from different folders may have one name. A prefix keeps names such as package.json recognisable."""
    copies = sum(PurePosixPath(other).name == name for other in taken) + (name == "-")
    return f"copy {copies + 1}/{name}" if copies else name
