"""Text recognition between two readings of a file. It works page by page, so the time limit is each page's own."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from verify_refs.core.errors import UnreadableError, describe_crash
from verify_refs.core.kind import Problem
from verify_refs.core.progress import SCANS, Progress
from verify_refs.documents.formats import format_of
from verify_refs.documents.scans import Scan
from verify_refs.pipeline.job import Task
from verify_refs.pipeline.reading import Extracted, bytes_of

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

    from PIL.Image import Image

Drawing = tuple["Image", float]  # a page, and its dots an inch
_FILES_AHEAD = 50  # so that a pile of one-page pictures keeps every core busy


def draw(task: Task, page: int) -> Drawing:
    """Return a page's picture. A decoder may crash, so this is for a worker process. Raises UnreadableError."""
    from verify_refs.documents.scans import pictures

    data = bytes_of(task)
    is_pdf = format_of(data, ".pdf") == "pdf"
    return pictures.of_pdf(data, page) if is_pdf else pictures.of_picture_file(data, page)


class Recognition:
    """Runs Tesseract on the scanned pages that readers report, one page on each core."""

    def __init__(self, progress: Progress, is_stopped: Callable[[], bool]) -> None:
        self._progress = progress
        self._is_stopped = is_stopped
        self._threads: ThreadPoolExecutor | None = None

    def complete(
        self,
        results: Iterable[Extracted],
        draw_page: Callable[[Task, int], Drawing],
        read_again: Callable[[Task], Extracted],
    ) -> Iterator[Extracted]:
        """Yield the results in order, each with its scanned pages read. Once stopped, it yields no unfinished one."""
        waiting: deque[tuple[Extracted, dict[int, Future[Scan]]]] = deque()
        try:
            for result in results:
                waiting.append((result, self._start(result, draw_page)))
                while waiting and (len(waiting) > _FILES_AHEAD or all(each.done() for each in waiting[0][1].values())):
                    yield from self._finish(*waiting.popleft(), read_again)
            while waiting:
                yield from self._finish(*waiting.popleft(), read_again)
        finally:
            if self._threads:
                self._threads.shutdown(cancel_futures=True)

    def _start(self, result: Extracted, draw_page: Callable[[Task, int], Drawing]) -> "dict[int, Future[Scan]]":
        if not result.to_recognise:
            return {}
        from concurrent.futures import ThreadPoolExecutor

        from verify_refs.core.processes import cores
        from verify_refs.documents.scans import tesseract

        if not tesseract.program():
            return {}  # the reader has already said how to get it

        def recognise(page: int) -> Scan:
            try:
                return tesseract.recognise(*draw_page(result.task, page))
            except UnreadableError:
                return Scan(failure="a picture that is damaged or too large. Download or scan it again.")
            finally:
                self._progress.advance(SCANS)

        self._threads = self._threads or ThreadPoolExecutor(cores())
        self._progress.expect(SCANS, len(result.to_recognise))
        return {page: self._threads.submit(recognise, page) for page in result.to_recognise}

    def _finish(
        self, result: Extracted, pages: "dict[int, Future[Scan]]", read_again: Callable[[Task], Extracted]
    ) -> Iterator[Extracted]:
        if not pages:
            yield result
            return
        from concurrent.futures import wait

        while wait(pages.values(), 0.2).not_done:  # on Windows only a timed wait hears Ctrl-C
            if self._is_stopped():
                return
        try:
            scans = {page: future.result() for page, future in pages.items()}
        except Exception as error:
            yield Extracted(
                result.task, problems=[Problem(f"It could not be read. {describe_crash(error)}")], has_fault=True
            )
        else:
            yield read_again(replace(result.task, scans=scans))
