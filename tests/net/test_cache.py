import subprocess
import sys
from contextlib import closing

import pytest

from verify_refs.net import DAY, Cache
from verify_refs.net.cache import FILE_NAME

WRITER = """
import sys, pathlib
from verify_refs.net import Cache
shelf = Cache(pathlib.Path(sys.argv[1])).shelf("numbers", "here", int, 1000)
for number in range(int(sys.argv[2]), int(sys.argv[3])):
    shelf.put(str(number), number)
    print(number, flush=True)
"""


def numbers(folder, origin="here", lifetime=DAY):
    return Cache(folder).shelf("numbers", origin, int, lifetime)


def writer(folder, start, stop):
    return subprocess.Popen([sys.executable, "-c", WRITER, folder, str(start), str(stop)], stdout=subprocess.PIPE)


def test_an_answer_is_kept_for_its_own_address_and_lifetime(tmp_path):
    numbers(tmp_path, lifetime=lambda value: DAY if value else -1).put_many({"hit": 1, "miss": 0})
    assert numbers(tmp_path).get_many(["hit", "miss"]).keys() == {"hit"}
    assert numbers(tmp_path, origin="mirror").get("hit") is None


def test_a_password_in_an_address_is_not_stored(tmp_path):
    with closing(Cache(tmp_path)) as cache:
        cache.shelf("numbers", "https://me:hush@mirror.example", int, DAY).put("a", 1)
    assert b"hush" not in (tmp_path / FILE_NAME).read_bytes()


def test_a_damaged_cache_is_replaced(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"not a database" * 100)
    numbers(tmp_path).put("a", 1)
    assert numbers(tmp_path).get("a").value == 1


def test_two_runs_can_write_at_once(tmp_path):
    for process in [writer(tmp_path, 0, 300), writer(tmp_path, 300, 600)]:
        process.communicate()
    assert Cache(tmp_path).counts() == {"numbers": 600}


def test_a_killed_run_loses_nothing_that_it_had_stored(tmp_path):
    with writer(tmp_path, 0, 10**7) as process:
        stored = [process.stdout.readline().strip().decode() for _ in range(200)]
        process.kill()
    assert len(numbers(tmp_path).get_many(stored)) == 200


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_it_is_private_in_a_folder_that_is_not(tmp_path):
    with closing(Cache(tmp_path)):
        assert {file.stat().st_mode & 0o077 for file in tmp_path.iterdir()} == {0}
