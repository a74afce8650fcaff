"""Turning pieces of a dump into items on all cores, in the dump's order."""

import multiprocessing
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from importlib import import_module

import msgspec

from verify_refs.core import limits
from verify_refs.core.garbage import few_collections
from verify_refs.core.processes import cores, follow_parent
from verify_refs.index.dump import Item, Job

_WORTH_WORKERS = 5 * limits.MEGABYTE
_unpacked = msgspec.msgpack.Decoder(list[Item]).decode


class Workers:
    def __init__(self, total_bytes: int) -> None:
        context = multiprocessing.get_context("spawn")
        worth_it = total_bytes >= _WORTH_WORKERS and cores() > 1
        self._pool = ProcessPoolExecutor(cores(), context, follow_parent) if worth_it else None

    def start(self, module: str) -> None:
        """Has the workers import the module of their jobs while the first of those is still being prepared."""
        if self._pool:
            for _ in range(cores()):
                self._pool.submit(_import, module)

    def run(self, jobs: Iterable[Job]) -> Iterator[list[Item]]:
        if self._pool is None:
            yield from (job() for job in jobs)
            return
        waiting: deque[Future[bytes]] = deque()
        for job in jobs:
            waiting.append(self._pool.submit(_packed, job))
            if len(waiting) > 2 * cores():
                yield _unpacked(waiting.popleft().result())
        while waiting:
            yield _unpacked(waiting.popleft().result())

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _import(module: str) -> None:
    import_module(module)


@few_collections()
def _packed(job: Job) -> bytes:
    """Pickling the items would take several times as long."""
    return msgspec.msgpack.encode(job())
