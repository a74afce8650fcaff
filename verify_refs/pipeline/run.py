"""One run, worked through in windows so that memory doesn't grow with the number of files."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, nullcontext
from typing import Any

from msgspec.structs import replace

from verify_refs.core import limits
from verify_refs.core.errors import UsageError
from verify_refs.core.garbage import few_collections
from verify_refs.core.kind import Problem
from verify_refs.core.model import File, Judgement, ReasonCode, Reference, Report, timestamp
from verify_refs.core.progress import READING, Progress
from verify_refs.core.settings import Settings
from verify_refs.lookup import Lookup
from verify_refs.pipeline import merging, signoffs
from verify_refs.pipeline.discovery import Discovery
from verify_refs.pipeline.items import Context, Item
from verify_refs.pipeline.job import Job, Task
from verify_refs.pipeline.judging import open_sources
from verify_refs.pipeline.reading import Extracted, read
from verify_refs.pipeline.recognition import Recognition
from verify_refs.pipeline.stages import STAGES
from verify_refs.pipeline.workers import read_all

# Large windows make full batches where requests are scarce.
_WINDOW_MENTIONS = 20_000
_WINDOW_FILES = 5_000
_WINDOW_SECONDS = 60  # of reading, which is all that an interrupted run loses
_PROBLEMS_SHOWN = 20
_NOT_READ = "The run was interrupted before this file was read."


def run(job: Job, settings: Settings, progress: Progress | None = None) -> Report:
    """The whole report. After Ctrl-C it holds what was known by then."""
    return Run(job, settings, progress).report()


class Run:
    def __init__(self, job: Job, settings: Settings, progress: Progress | None = None) -> None:
        self.interrupted = False
        self._job = job
        self._settings = settings
        self._progress = progress or Progress()
        self._discovery = Discovery(job, settings)
        self._tasks = self._discovery.tasks()
        self._reported: set[str] = set()
        self._lookup: Lookup | None = None
        self.linked: set[str] = set()  # files whose report depends on other files
        self._blank = Report((), (), job.look_up, settings.allow, created_at=timestamp(time.time()))

    @property
    def excluded_files(self) -> int:
        return self._discovery.excluded

    def unread_files(self) -> list[File]:
        """Return the files that an interruption has kept from being read."""
        left = (task.path for task in self._tasks if not (task.unchanged or task.path in self._reported))
        return [File(path, _NOT_READ) for path in left] if self.interrupted else []

    def leave_out(self, is_done: Callable[[Task], bool]) -> None:
        """Drop the files that an earlier run has finished."""
        self._tasks = [task for task in self._tasks if not (task.file and is_done(task))]

    def interrupt(self) -> None:
        """What Ctrl-C does, from any thread."""
        self.interrupted = True
        if self._lookup:
            self._lookup.network.close()

    def documents(self) -> Iterator[Report]:
        """A report on each file, as its window is finished."""
        sources = open_sources(self._settings, self._progress) if self._job.look_up else nullcontext()
        with sources as lookup, closing(self._read()) as extracted:
            self._lookup = lookup
            while not self.interrupted and (window := self._next_window(extracted)):
                yield from self._through_stages(window, lookup)
        for file in self._discovery.waivers():
            self.linked.add(file.path)
            yield replace(self._blank, files=(file,))

    @few_collections()
    def report(self) -> Report:
        report = self.combine(self.documents())
        return replace(report, files=(*report.files, *self.unread_files()))

    def combine(self, documents: Iterable[Report]) -> Report:
        files: dict[str, File] = {}
        references: list[Reference] = []
        texts: dict[str, str] = {}
        scans: dict[str, Any] = {}
        for document in documents:
            files |= {file.path: _joined(files.get(file.path), file) for file in document.files}
            references += document.references
            texts |= document.texts
            scans |= document.scans
            if len(references) > limits.REFERENCES:
                raise UsageError(f"One report holds at most {limits.REFERENCES:,} references. Use --format jsonl.")
        return replace(
            self._blank,
            files=tuple(files.values()),
            references=merging.across_files(references),
            texts=texts,
            scans=scans,
            excluded_files=self.excluded_files,
            interrupted=self.interrupted,
        )

    def _read(self) -> Generator[Extracted, None, None]:
        self._progress.expect(READING, len(self._tasks))
        recognition = Recognition(self._progress, lambda: self.interrupted)
        with closing(read_all(self._tasks, self._job, self._discovery.project, recognition)) as results:
            for result in results:
                self._progress.advance(READING)
                pending = [result]
                while pending:
                    extracted = pending.pop(0)
                    pending += [self._read_here(task) for task in self._included_by(extracted)]
                    if extracted.used_project:
                        self.linked.add(extracted.task.path)
                    if extracted.has_fault or not extracted.task.unchanged:
                        yield extracted

    def _read_here(self, task: Task) -> Extracted:
        return read(task, self._discovery.project(task), keep_text=self._job.keep_text)

    def _included_by(self, extracted: Extracted) -> Iterator[Task]:
        for include in extracted.includes:
            self.linked.add(extracted.task.path)
            followed = self._discovery.follow(extracted.task, include)
            if isinstance(followed, str):
                extracted.problems.append(Problem(followed, include.line))
            elif followed:
                self.linked.add(followed.path)
                is_new = not extracted.task.unchanged and include.path not in extracted.old_includes
                yield self._as_brought_in(followed) if is_new else followed

    def _as_brought_in(self, task: Task) -> Task:
        """An old file that a change starts to include is new, unless it already meant the same when it stood alone."""
        if task.earlier is None or task.reports_all:
            return task
        whole = replace(task, base=None, earlier=None, unchanged=False)
        alone = self._read_here(replace(whole, role=""))
        is_excluded = task.file is not None and self._discovery.is_excluded(task, task.file)
        return task if alone.mentions and not is_excluded else replace(whole, base=task.base)

    def _next_window(self, results: Iterator[Extracted]) -> list[Extracted]:
        window: dict[str, Extracted] = {}
        mentions, deadline = 0, time.monotonic() + _WINDOW_SECONDS
        try:
            for extracted in results:
                # A file is read again when another includes it, now knowing what it is.
                if (earlier := window.setdefault(extracted.task.path, extracted)) is not extracted:
                    _absorb(earlier, extracted)
                mentions += len(extracted.mentions)
                is_full = mentions >= _WINDOW_MENTIONS or len(window) >= _WINDOW_FILES
                if is_full or self.interrupted or time.monotonic() > deadline:
                    break
        except KeyboardInterrupt:
            self.interrupt()
        return list(window.values())

    def _through_stages(self, window: Sequence[Extracted], lookup: Lookup | None) -> Iterator[Report]:
        by_file = [[Item(each, file, each.decided or Judgement(None)) for each in file.mentions] for file in window]
        items = [item for of_file in by_file for item in of_file]
        if lookup:
            lookup.forget()
        for stage in STAGES:
            stage(items, Context(lookup, self.interrupt))
        for file, of_file in zip(window, by_file, strict=True):
            yield self._document(file, merging.within_file(of_file))

    def _document(self, extracted: Extracted, references: list[Reference]) -> Report:
        task = extracted.task
        self._reported.add(task.path)
        if references and task.file:
            try:
                references = signoffs.apply(references, signoffs.beside(task.file))
            except UsageError as error:  # one damaged file must not end a run over thousands
                extracted.problems.append(Problem(str(error)))
        texts = {} if extracted.text is None else {task.path: extracted.text}
        return replace(
            self._blank,
            files=(_file(extracted),),
            references=tuple(references),
            texts=texts,
            scans={task.path: task.scans} if task.scans and self._job.keep_text else {},
            interrupted=self.interrupted,
        )


def _joined(earlier: File | None, again: File) -> File:
    if earlier is None:
        return again
    findings = tuple(dict.fromkeys(earlier.findings + again.findings))
    return replace(again if again.error else earlier, findings=findings)


def _absorb(earlier: Extracted, again: Extracted) -> None:
    places = {(mention.kind, mention.location) for mention in again.mentions}
    earlier.mentions = [each for each in earlier.mentions if (each.kind, each.location) not in places] + again.mentions
    earlier.findings += again.findings
    earlier.problems += again.problems
    earlier.has_fault |= again.has_fault
    earlier.ignores |= again.ignores
    earlier.text = earlier.text or again.text


def _file(extracted: Extracted) -> File:
    path = extracted.task.path
    causes = [
        f"Line {each.line}: {each.message}" if each.line else each.message for each in dict.fromkeys(extracted.problems)
    ]
    if len(causes) > _PROBLEMS_SHOWN:
        causes[_PROBLEMS_SHOWN:] = [f"And {len(causes) - _PROBLEMS_SHOWN:,} more."]
    if not causes and extracted.expects_references and not extracted.mentions:
        return File(path, "No reference was found in it.", ReasonCode.NOTHING_FOUND, extracted.sha256)
    code = None
    if extracted.has_fault:
        code = ReasonCode.FAULT
    elif causes and extracted.is_out_of_reach and not extracted.mentions:
        code = ReasonCode.COVERAGE
    return File(path, "\n".join(causes) or None, code, extracted.sha256, tuple(dict.fromkeys(extracted.findings)))
