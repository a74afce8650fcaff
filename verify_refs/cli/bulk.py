"""`--format jsonl`: a line for each document as it is finished, then a ranking."""

import sys
from collections import Counter
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import IO

from verify_refs.cli.progress import progress_on_stderr
from verify_refs.core.model import Report, Severity
from verify_refs.core.settings import Settings
from verify_refs.pipeline import Job, Run
from verify_refs.pipeline.journal import Journal
from verify_refs.reports import jsonl, wording
from verify_refs.text.phrases import listed

_FILES_NAMED = 20


class _Stream:
    def __init__(self, file: Path | None, stack: ExitStack) -> None:
        self.documents = 0
        self.verdicts: Counter[str] = Counter()
        self.statuses: Counter[int] = Counter()
        self.suppressed = 0
        self.ranking: list[tuple[int, int, int, str]] = []
        self._file = file
        self._stack = stack

    @cached_property
    def _output(self) -> IO[bytes]:
        """The file is opened for its first line, so that a run that is refused leaves it as it was."""
        return self._stack.enter_context(self._file.open("wb")) if self._file else sys.stdout.buffer

    def flush(self) -> None:
        self._output.flush()

    def write(self, document: Report) -> None:
        self._output.write(jsonl.render(document).encode())
        self.flush()
        references = document.references
        self.documents += 1
        self.verdicts.update(wording.VERDICTS[reference.verdict] for reference in references)
        self.suppressed += sum(document.suppressed.values())
        self.statuses[document.exit_status] += 1
        if document.exit_status:
            errors = sum(reference.has(Severity.ERROR) for reference in references)
            self.ranking.append(
                (errors, sum(bool(each.gaps) for each in references), len(references), document.files[0].path)
            )


def stream(job: Job, settings: Settings, file: Path | None) -> int:
    with progress_on_stderr() as progress:
        run, journal, completed = Run(job, settings, progress), Journal(job, settings), False
        try:
            with ExitStack() as stack:
                lines = _Stream(file, stack)
                run.leave_out(lambda task: _replayed(journal.get(task), lines))
                for document in run.documents():
                    lines.write(document)
                    if document.files[0].path not in run.linked:
                        journal.put(document)
                lines.flush()  # with no documents, this empties the last run's file
            completed = not run.interrupted
        finally:
            journal.close(completed=completed)
    _summarise(lines, run, to_stdout=file is not None)
    if lines.statuses[1]:
        return 1
    return 3 if lines.statuses[3] or run.interrupted else 0


def _replayed(document: Report | None, lines: _Stream) -> bool:
    if document:
        lines.write(document)
    return document is not None


def _summarise(lines: _Stream, run: Run, *, to_stdout: bool) -> None:
    ranked = sorted(lines.ranking, key=lambda row: (-row[0], -row[1], row[3]))
    rows = ["Errors  Unchecked  References  Document"] if ranked else []
    for errors, unchecked, total, path in ranked if to_stdout else ranked[:_FILES_NAMED]:
        rows.append(f"{errors:6}  {unchecked:9}  {total:10}  {wording.one_line(path)}")
    documents = wording.plural(lines.documents, "document")
    verdicts = ", ".join(f"{name}: {count:,}" for name, count in lines.verdicts.most_common())
    rows += [
        f"{documents}: {lines.statuses[1]:,} with errors, {lines.statuses[3]:,} incomplete.",
        f"References: {verdicts or 'none found'}.",
    ]
    if lines.suppressed or run.excluded_files:
        rows.append(f"Suppressed: {lines.suppressed:,}. Files excluded by settings: {run.excluded_files:,}.")
    if unread := run.unread_files():
        rows.append(wording.one_line(f"Not read: {listed((file.path for file in unread), most=_FILES_NAMED)}."))
    if run.interrupted:
        rows.append(wording.INTERRUPTED)
    print("\n".join(rows), file=sys.stdout if to_stdout else sys.stderr)
