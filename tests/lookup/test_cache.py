import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from verify_refs.lookup.cache import FILE_NAME, Cache, Row

WRITER = """
import sys, pathlib
from verify_refs.lookup.cache import Cache, Row
cache = Cache(pathlib.Path(sys.argv[1]))
for number in range(int(sys.argv[2]), int(sys.argv[3])):
    cache.put("numbers here", [Row(str(number), b"1", 0, 1e12)])
    print(number, flush=True)
"""


def rows(count):
    return [Row(str(number), b"1" * 100, 0, 1e12) for number in range(count)]


def writer(folder, start, stop):
    return subprocess.Popen([sys.executable, "-c", WRITER, folder, str(start), str(stop)], stdout=subprocess.PIPE)


def overwrite_the_start(folder):
    (folder / FILE_NAME).write_bytes(b"not a database" * 100)


def overwrite_the_middle(folder):
    with closing(Cache(folder)) as cache:
        cache.put("numbers here", rows(2000))
    data = (folder / FILE_NAME).read_bytes()
    (folder / FILE_NAME).write_bytes(data[:4096] + b"\xff" * (len(data) - 4096))


def write_another_table(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        database.execute("CREATE TABLE answers (shelf, key, value, fetched, expires)")


DAMAGE = [overwrite_the_start, overwrite_the_middle, write_another_table]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_is_replaced(tmp_path, damage):
    damage(tmp_path)
    with closing(Cache(tmp_path)) as cache:
        assert cache.get("numbers here", ["0"]) == []
        cache.put("numbers here", rows(1))
    assert Cache(tmp_path).get("numbers here", ["0"]) == rows(1)


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_can_be_cleared(command, damage):
    (folder := command.home / "cache").mkdir()
    damage(folder)
    assert command("cache", "clear").status == 0
    assert not list(folder.iterdir())


def test_two_runs_can_write_at_once(tmp_path):
    for process in [writer(tmp_path, 0, 300), writer(tmp_path, 300, 600)]:
        process.communicate()
    assert Cache(tmp_path).counts() == {"numbers": 600}


def test_a_killed_run_loses_nothing_that_it_had_stored(tmp_path):
    with writer(tmp_path, 0, 10**7) as process:
        stored = [process.stdout.readline().strip().decode() for _ in range(200)]
        process.kill()
    assert len(Cache(tmp_path).get("numbers here", stored)) == 200


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_it_is_private_in_a_folder_that_is_not(tmp_path):
    with closing(Cache(tmp_path)):
        assert {file.stat().st_mode & 0o077 for file in tmp_path.iterdir()} == {0}
