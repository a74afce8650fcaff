"""What a front end asks for, and the units of work that it becomes."""

from collections.abc import Collection, Sequence
from pathlib import Path, PurePath

from msgspec import Struct

from verify_refs.core.settings import ProjectTable
from verify_refs.documents import LAID_OUT_SUFFIXES, Source
from verify_refs.documents.scans import Scan
from verify_refs.pipeline.changes import Base, Earlier


class Job(Struct, frozen=True):
    inputs: Sequence[str | Source]  # paths of files and folders, or text that is already at hand
    look_up: bool = True  # False for `extract`
    changed_since: str | None = None  # a git revision
    keep_text: bool = False  # fills Report.texts and Report.scans
    as_in_folder: bool = False  # named files are chosen as those of a folder are
    # Starting a fresh interpreter runs the caller's main module again, which only our own command is ready for.
    may_spawn: bool = False
    # Where set, nothing outside these folders is read, not even the manifests of a project around them.
    confined_to: Sequence[Path] | None = None
    outputs: Collection[Path] = ()  # what this run will write, so that the last run's report is not taken for an input
    folder: Path | None = None  # text that comes from no file is read as part of the project around this
    reports_all: bool = False  # `changed_since` only says whose settings hold, and what is old is checked too
    base_is_unknown: bool = False  # this is a change that can't be compared, so any setting may be its own
    edits_files: bool = False  # text that names a file is about to replace it, and only what it adds is checked


class Task(Struct, frozen=True):
    """One file to read. It can be sent to a worker process."""

    path: str
    table: ProjectTable
    file: Path | None = None
    data: bytes | None = None  # where it comes from no file
    encoding: str | None = None  # of that, if it is known
    folder: Path | None = None  # where that is meant to be used
    size: int = 0
    named: bool = True
    role: str = ""
    root: Path | None = None
    loose: bool = False
    base: Base | None = None  # set where only a change is checked
    newly_allowed: tuple[str, ...] = ()  # the patterns that it adds to `allow-names`
    earlier: Earlier | None = None  # the file at `changed_since`
    unchanged: bool = False  # since then: it is read for what it includes, and for names that other files now redirect
    reports_all: bool = False  # as in the job
    is_edit: bool = False  # `data` is about to replace the file
    refusal: str | None = None  # why it must not be opened
    scans: dict[int, Scan] = {}  # by page, when it is read again after text recognition

    @property
    def is_laid_out(self) -> bool:
        return PurePath(self.path).suffix.lower() in LAID_OUT_SUFFIXES
