"""Reading a dump in steps, so that a build can go on after the last one that it finished."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from verify_refs.core import limits
from verify_refs.core.progress import Progress
from verify_refs.index.dump import BATCH, BLOCK, Dump, DumpError, DumpFiles, Item, Job
from verify_refs.index.jobs import Workers
from verify_refs.index.jsonl import items_of

Steps = Mapping[str, Sequence[Path]]
_READING = "Reading the dump"


def steps_of(dump: Dump, paths: Sequence[Path]) -> Steps:
    """The files that are read together, under a name that changes when one of them does."""
    groups = [tuple(paths)] if dump.joins_files else [(path,) for path in paths]
    return {
        repr([(path.resolve(), path.stat().st_size, path.stat().st_mtime_ns) for path in group]): group
        for group in groups
    }


def read_steps(
    dump: Dump, steps: Steps, scratch: Path | None, progress: Progress
) -> Iterator[tuple[str, Iterator[list[Item]]]]:
    """Each step's name and its items in batches. A join spills into `scratch`, or the system's temporary folder."""
    size = sum(path.stat().st_size for group in steps.values() for path in group)
    progress.expect(_READING, size)
    with closing(Workers(size)) as workers:
        for name, group in steps.items():
            # After a failure, jobs that are still running may have its files open.
            with TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as folder:
                files = DumpFiles(group, Path(folder), lambda count: progress.advance(_READING, count))
                yield name, _batches(dump, files, workers)


def _batches(dump: Dump, files: DumpFiles, workers: Workers) -> Iterator[list[Item]]:
    name = files.paths[0].name
    if read := next((reader for start, reader in dump.other_files.items() if name.startswith(start)), dump.read):
        items = iter(read(files))
        while batch := list(islice(items, BATCH)):
            yield batch
    elif dump.split:
        workers.start(dump.split.__module__)
        yield from workers.run(dump.split(files))
    else:
        assert dump.read_line, "a dump needs a reader"
        yield from workers.run(_split_lines(dump.read_line, files))


def _split_lines(read_line: Callable[[bytes], Iterable[Item]], files: DumpFiles) -> Iterator[Job]:
    for path in files.paths:
        line = 1
        with files.open(path) as stream:
            while block := stream.read(BLOCK):
                last_line = line + block.count(b"\n")
                rest = stream.readline(limits.DUMP_LINE_BYTES)
                if len(rest) == limits.DUMP_LINE_BYTES:
                    raise DumpError(path, last_line, "this line is too long to be one record.")
                yield partial(items_of, read_line, path, line, block + rest)
                line = last_line + 1
