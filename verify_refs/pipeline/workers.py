"""Reading many files on all cores, where one that crashes or hangs its reader costs only itself."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from verify_refs import catalogue
from verify_refs.core import limits
from verify_refs.core.errors import UnreadableError
from verify_refs.core.kind import Problem
from verify_refs.core.project import Project
from verify_refs.documents.formats import needs_native_code
from verify_refs.pipeline.job import Job, Task
from verify_refs.pipeline.reading import Extracted, read
from verify_refs.pipeline.recognition import Drawing, Recognition, draw

if TYPE_CHECKING:
    from concurrent.futures import Future

    from pebble import ProcessPool

_WORTH_WORKERS = 1_000_000  # bytes; a laid-out document counts for half of this, whatever its size
_BATCH = 200_000
_COST_OF_A_FILE = 2_000
_BATCHES_AHEAD = 250  # keeps the workers busy while a window is looked up, in bounded memory


def read_all(
    tasks: Sequence[Task], job: Job, project_of: Callable[[Task], Project], recognition: Recognition
) -> Generator[Extracted, None, None]:
    """Yield each task's result, in order."""
    is_much = len(tasks) > 1 and sum(map(_cost, tasks)) >= _WORTH_WORKERS
    may_crash = any(needs_native_code(task.path, task.data or b"") for task in tasks)
    if (is_much or may_crash) and (method := _start_method(job)):
        yield from _in_workers(tasks, method, recognition, keep_text=job.keep_text)
        return

    def read_here(task: Task) -> Extracted:
        return read(task, project_of(task), keep_text=job.keep_text)

    yield from recognition.complete(map(read_here, tasks), draw, read_here)


def _start_method(job: Job) -> str | None:
    import multiprocessing

    if multiprocessing.current_process().daemon:  # the worker of a caller's own pool may start none
        return None
    if sys.platform == "linux" and threading.active_count() == 1:
        return "fork"
    return "spawn" if job.may_spawn else None


def _cost(task: Task) -> int:
    return _WORTH_WORKERS // 2 if task.is_laid_out else task.size + _COST_OF_A_FILE


def _batches(tasks: Sequence[Task]) -> Iterator[list[Task]]:
    batch: list[Task] = []
    cost = 0
    for task in tasks:
        batch.append(task)
        cost += _cost(task)
        if cost >= _BATCH:
            yield batch
            batch, cost = [], 0
    if batch:
        yield batch


def _in_workers(
    tasks: Sequence[Task], method: str, recognition: Recognition, *, keep_text: bool
) -> Iterator[Extracted]:
    import multiprocessing

    import pebble

    from verify_refs.core.processes import cores, follow_parent

    pebble.CONSTS.sleep_unit = 0.005  # its default would add a tenth of a second to each run, twice
    context = multiprocessing.get_context(method)
    pool = pebble.ProcessPool(min(cores(), len(tasks)), initializer=follow_parent, context=context)

    def read_again(task: Task) -> Extracted:
        return next(_in_order(pool, [task], keep_text))

    try:
        yield from recognition.complete(_in_order(pool, tasks, keep_text), partial(_drawn, pool), read_again)
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()


def _in_order(pool: "ProcessPool", tasks: Sequence[Task], keep_text: bool) -> Iterator[Extracted]:
    waiting: deque[tuple[list[Task], Future[list[Extracted]]]] = deque()
    for batch in _batches(tasks):
        waiting.append((batch, _schedule(pool, batch, keep_text)))
        if len(waiting) > _BATCHES_AHEAD:
            yield from _results(pool, *waiting.popleft(), keep_text)
    while waiting:
        yield from _results(pool, *waiting.popleft(), keep_text)


def _drawn(pool: "ProcessPool", task: Task, page: int) -> Drawing:
    from pebble import ProcessExpired

    future: Future[Drawing] = pool.schedule(draw, [task, page], timeout=limits.READ_SECONDS)
    try:
        return future.result()
    except (TimeoutError, ProcessExpired) as error:
        raise UnreadableError("The page could not be drawn.") from error


def _schedule(pool: "ProcessPool", batch: list[Task], keep_text: bool) -> "Future[list[Extracted]]":
    return pool.schedule(_read_batch, [batch, keep_text], timeout=limits.READ_SECONDS)


def _results(
    pool: "ProcessPool", batch: list[Task], future: "Future[list[Extracted]]", keep_text: bool
) -> Iterator[Extracted]:
    from concurrent.futures import wait

    from pebble import ProcessExpired

    while not future.done():
        wait([future], 0.2)  # on Windows only a timed wait hears Ctrl-C
    try:
        yield from future.result()
    except (TimeoutError, ProcessExpired) as error:
        if len(batch) > 1:
            for task, alone in [(task, _schedule(pool, [task], keep_text)) for task in batch]:
                yield from _results(pool, [task], alone, keep_text)
        else:
            slow = isinstance(error, TimeoutError)
            cause = f"Reading it took more than {limits.READ_SECONDS} seconds" if slow else "It crashed its reader"
            yield Extracted(
                batch[0], problems=[Problem(f"{cause}. Save it again, or in another format.")], has_fault=not slow
            )


@cache
def _project(root: Path | None, loose: bool) -> Project:
    return Project(root, loose=loose, markers=catalogue.root_markers())


def _read_batch(batch: list[Task], keep_text: bool) -> list[Extracted]:
    return [read(task, _project(task.root, task.loose), keep_text=keep_text) for task in batch]
