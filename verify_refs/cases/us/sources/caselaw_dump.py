"""The Caselaw Access Project's volumes, as the zip files that static.case.law serves, with their text."""

import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from verify_refs.cases.record import CaseRecord, Opinion, StoredCase
from verify_refs.cases.us.sources import offline_index
from verify_refs.cases.us.sources.caselaw import Case, VolumeMetadata
from verify_refs.cases.us.sources.opinion_html import opinion_type, read_opinions
from verify_refs.core import limits
from verify_refs.index import Dump, DumpError, DumpFiles, Item


class _Opinion(Struct):
    text: str
    type: str | None = None


class _Body(Struct):
    opinions: list[_Opinion] = []
    head_matter: str = ""


class _CaseFile(Struct):
    casebody: _Body


def read(files: DumpFiles) -> Iterator[Item]:
    for path in files.paths:
        try:
            with files.open(path) as stream, zipfile.ZipFile(stream) as archive:
                yield from _Archive(archive, path).items()
        except (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError) as error:
            raise DumpError(path, None, f"not a volume's zip file, or a damaged one ({error}).") from error
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise DumpError(path, None, f"it holds a file that is not in the project's format ({error}).") from error


class _Archive:
    def __init__(self, archive: zipfile.ZipFile, path: Path) -> None:
        self._archive = archive
        self._path = path
        self._members = {member.filename.rpartition("/")[2]: member for member in archive.infolist()}

    def items(self) -> Iterator[Item]:
        listing, about = self._read("CasesMetadata.json"), self._read("VolumeMetadata.json")
        if not listing or not about:
            raise DumpError(self._path, None, "not a volume: it has no CasesMetadata.json and VolumeMetadata.json.")
        volume = msgspec.json.decode(about, type=VolumeMetadata)
        # Older files don't name their reporter, but the site keeps each in a folder of that name.
        slug, folder = volume.reporter_slug or self._path.resolve().parent.name, volume.volume_folder or self._path.stem
        cases = msgspec.json.decode(listing, type=list[Case])
        records = [case.record(slug, folder) for case in cases]
        for case, record in zip(cases, records, strict=True):
            yield offline_index.entry(
                StoredCase(**msgspec.structs.asdict(record), opinions=self._opinions(case.file_name))
            )
        if folder == volume.volume_number:
            yield from _scope(records)

    def _opinions(self, file_name: str) -> tuple[Opinion, ...]:
        """Only the HTML marks the pages."""
        if html := self._read(f"{file_name}.html"):
            return read_opinions(html.decode())
        written = self._read(f"{file_name}.json")
        body = msgspec.json.decode(written, type=_CaseFile).casebody if written else _Body()
        opinions = [Opinion(one.text, opinion_type(one.type or "")) for one in body.opinions]
        return (Opinion(body.head_matter, "head-matter"), *opinions) if opinions else ()

    def _read(self, name: str) -> bytes | None:
        member = self._members.get(name)
        if member and member.file_size > limits.EXPANDED_BYTES:
            raise DumpError(
                self._path, None, f"{name} unpacks to more than {limits.EXPANDED_BYTES // limits.MEGABYTE} MB."
            )
        return self._archive.read(member) if member else None


def _scope(records: list[CaseRecord]) -> list[Item]:
    scopes = Counter(offline_index.volume_scope(record.cites[0]) for record in records if record.cites)
    return [scope for scope, _ in scopes.most_common(1)]


DUMP = Dump("caselaw", "The Caselaw Access Project's volumes (REPORTER/VOLUME.zip), with their text", read=read)
