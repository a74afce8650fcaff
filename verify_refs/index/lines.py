"""Parsing a dump that has one record a line, on all cores."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path

from verify_refs.core import limits
from verify_refs.core.processes import cores, follow_parent
from verify_refs.index.dump import DumpError, DumpFiles, Item
from verify_refs.index.jsonl import items_of

_BLOCK = 2 * limits.MEGABYTE
_WORTH_WORKERS = 5 * limits.MEGABYTE


class LineReader:
    def __init__(self, total_bytes: int) -> None:
        context = multiprocessing.get_context("spawn")
        worth_it = total_bytes >= _WORTH_WORKERS and cores() > 1
        self._pool = ProcessPoolExecutor(cores(), context, follow_parent) if worth_it else None

    def read(self, read_line: Callable[[bytes], Iterable[Item]], files: DumpFiles) -> Iterator[list[Item]]:
        waiting: deque[Future[list[Item]]] = deque()
        for path in files.paths:
            for first_line, block in _blocks(files, path):
                if self._pool is None:
                    yield items_of(read_line, path, first_line, block)
                    continue
                waiting.append(self._pool.submit(items_of, read_line, path, first_line, block))
                if len(waiting) > 2 * cores():
                    yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _blocks(files: DumpFiles, path: Path) -> Iterator[tuple[int, bytes]]:
    line = 1
    with files.open(path) as stream:
        while block := stream.read(_BLOCK):
            rest = stream.readline(limits.DUMP_LINE_BYTES)
            if len(rest) == limits.DUMP_LINE_BYTES:
                raise DumpError(path, line + block.count(b"\n"), "this line is too long to be one record.")
            yield line, block + rest
            line += block.count(b"\n") + 1
