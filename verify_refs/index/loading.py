"""Reading a dump in steps, so that a build can go on after the last one that it finished."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from verify_refs.core.progress import Progress
from verify_refs.index.dump import Dump, DumpFiles, Item
from verify_refs.index.lines import LineReader

Steps = Mapping[str, Sequence[Path]]
_BATCH = 5_000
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
    with closing(LineReader(size)) as lines:
        for name, group in steps.items():
            with TemporaryDirectory(dir=scratch) as folder:
                files = DumpFiles(group, Path(folder), lambda count: progress.advance(_READING, count))
                yield name, _batches(dump, files, lines)


def _batches(dump: Dump, files: DumpFiles, lines: LineReader) -> Iterator[list[Item]]:
    name = files.paths[0].name
    read = next((reader for start, reader in dump.other_files.items() if name.startswith(start)), dump.read)
    if not read:
        assert dump.read_line, "a dump needs a reader"
        yield from lines.read(dump.read_line, files)
        return
    items = iter(read(files))
    while batch := list(islice(items, _BATCH)):
        yield batch
