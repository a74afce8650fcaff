import os
import subprocess
import sys

import pytest

from verify_refs.core.errors import UsageError
from verify_refs.core.storage import write_atomically

REWRITER = """
import itertools, pathlib, sys
from verify_refs.core.storage import write_atomically
for letter in itertools.cycle(b"ab"):
    write_atomically(pathlib.Path(sys.argv[1]), bytes([letter]) * 2_000_000)
    print(flush=True)
"""


def test_a_killed_writer_leaves_a_whole_file(tmp_path):
    with subprocess.Popen([sys.executable, "-c", REWRITER, tmp_path / "file"], stdout=subprocess.PIPE) as process:
        for _ in range(3):
            process.stdout.readline()
        process.kill()
    assert (tmp_path / "file").read_bytes() in (b"a" * 2_000_000, b"b" * 2_000_000)


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UsageError, match="No space left"):
        write_atomically(tmp_path / "file", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root, as in CI, may write to anything
    with pytest.raises(UsageError, match="read-only"):
        write_atomically(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"old"
