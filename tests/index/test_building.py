import bz2
import gzip
import json
import time
from contextlib import closing

import pytest

from tests.samples import FIXTURES, INDEX, by_name
from verify_refs import catalogue
from verify_refs.core.errors import UsageError
from verify_refs.core.progress import Progress
from verify_refs.index import Dump, Entry
from verify_refs.index.disk.building import build
from verify_refs.index.dump import Removal
from verify_refs.index.interface import Manifest
from verify_refs.index.opening import open_index

HEADER = json.dumps({"format": "verify-refs-index", "version": 1, "source": "ours", "date": "2027-01-01"}) + "\n"


def packages(names):
    records = ({"kind": "package", "record": {"ecosystem": "pypi", "name": name, "versions": ["1"]}} for name in names)
    return (HEADER + "".join(json.dumps(record) + "\n" for record in records)).encode()


def verdicts(command):
    return by_name(command.check({"requirements.txt": "old-one\nnew-7\n"}, "--offline", "--index", "../index"))


@pytest.fixture
def old_index(command):
    command.write({"../old.jsonl": packages(["old-one"])})
    assert command("index", "build", "jsonl", "../old.jsonl", "-o", "../index").status == 0
    return {"old-one": "verified", "new-7": "unchecked"}


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress])
def test_a_built_index_judges_as_the_file_that_it_was_built_from(command, compress):
    command.write({"dump": compress(INDEX.read_bytes())})
    assert "Date:      2027-01-01" in command("index", "build", "jsonl", "dump").stdout
    built, loaded = (command("check", FIXTURES, "--offline", "--index", path).stdout for path in ("jsonl.index", INDEX))
    assert built == loaded
    assert "Varghese" in built


@pytest.mark.parametrize(
    ("dump", "cause"),
    [
        (packages(["new-7"]) + b'{"kind": "package", "record": {"name": 3}}\n', "dump, line 3: "),
        (packages(f"new-{number}" for number in range(80_000)) + b"oops\n", "dump, line 80002: "),
        (gzip.compress(packages(f"new-{number}" for number in range(30_000)))[:-20], "cut short"),
        (b"name,title\n", "dump, line 1: "),
        (HEADER.replace('"version": 1', '"version": 2').encode(), "Upgrade verify-refs"),
        (HEADER.encode(), "no record"),
    ],
    ids=["wrong record", "in a worker", "cut short", "wrong file", "later format", "empty"],
)
def test_a_damaged_dump_is_named_and_the_old_index_stays(command, old_index, dump, cause):
    command.write({"../dump": dump})
    outcome = command("index", "build", "jsonl", "../dump", "-o", "../index")
    assert (outcome.status, verdicts(command)) == (2, old_index)
    assert cause in outcome.stderr


def test_a_killed_build_leaves_the_old_index_and_can_be_run_again(command, old_index):
    command.write({"../dump": packages(f"new-{number}" for number in range(150_000))})
    arguments, target = ("index", "build", "jsonl", "../dump", "-o", "../index"), command.folder / "../index"
    with command.start(*arguments) as process:
        while process.poll() is None and not list(target.glob("draft-*/scratch")):
            time.sleep(0.01)
        process.kill()
    assert verdicts(command) == old_index
    assert command(*arguments).status == 0
    assert verdicts(command) == {"old-one": "unchecked", "new-7": "verified"}
    assert len(list(target.iterdir())) == 2


def test_a_build_goes_on_after_the_last_file_that_it_finished(isolated):
    isolated.write(dict.fromkeys("abc", "x"))
    read, stop_at = [], ["b"]

    def entries(files):
        read.append(name := files.paths[0].name)
        yield from [Entry("paper", name.encode(), ["key"], f"title {name}")] * 6000
        if name in stop_at:
            raise KeyboardInterrupt

    def run():
        paths, manifest = (
            [isolated.folder / name for name in "abc"],
            Manifest("verify-refs-index", 1, "x", "2027-01-01"),
        )
        return build(
            Dump("x", "", read=entries), paths, isolated.home / "index", manifest, complete=False, progress=Progress()
        )

    with pytest.raises(KeyboardInterrupt):
        run()
    stop_at.clear()
    assert (run().records, read) == ({"paper": 18_000}, list("abbc"))
    with closing(open_index(isolated.home / "index", catalogue.entry_makers())) as index:
        assert index.search("paper", "Title C, misspelt", 1) == [b"c"]
        assert index.search("paper", "title c misspelt", every_word=True) == index.search("paper", "?") == []


def test_a_full_disk_while_indexing_is_named_and_the_reading_is_kept(isolated, monkeypatch):
    isolated.write({"a": "x"})
    read = []

    def entries(files):
        read.append(files.paths[0].name)
        yield Entry("paper", b"a", ["key"], "a title")

    def full(*arguments):
        raise ValueError("An IO error occurred: 'No space left on device'")

    def run():
        dump, manifest = Dump("x", "", read=entries), Manifest("verify-refs-index", 1, "x", "2027-01-01")
        return build(dump, [isolated.folder / "a"], isolated.home / "i", manifest, complete=False, progress=Progress())

    with monkeypatch.context() as patch, pytest.raises(UsageError, match="No space left"):
        patch.setattr("verify_refs.index.disk.store.index_words", full)
        run()
    assert (run().records, read) == ({"paper": 1}, ["a"])


def test_a_number_in_a_name_that_is_no_date_is_not_taken_for_one(command):
    command.write({"2024-02-03/job-2024-02-39.txt": "six\n"})
    assert "2024-02-03" in command("index", "build", "pypi-names", "2024-02-03").stdout


def test_a_folder_that_is_no_index_is_not_written_into(command):
    command.write({"notes/thesis.txt": "mine"})
    assert command("index", "build", "jsonl", INDEX, "-o", "notes").status == 2
    assert [path.name for path in (command.folder / "notes").iterdir()] == ["thesis.txt"]


def test_a_search_finds_the_words_of_any_script_and_no_removed_record(isolated):
    texts = ['Self-Attention_IS\0"\\all', "Tidal GÂTING of Łódź", "हिन्दी व्याकरण", "x" * 60, "Tidal flats"]
    items = [Removal("paper", "4"), *(Entry("paper", b"%d" % n, [str(n)], text) for n, text in enumerate(texts))]
    isolated.write({"a": "x"})
    dump, manifest = Dump("x", "", read=lambda _: items), Manifest("verify-refs-index", 1, "x", "2027-01-01")
    built = build(dump, [isolated.folder / "a"], isolated.home / "i", manifest, complete=False, progress=Progress())
    assert built.records == {"paper": 4}
    with closing(open_index(isolated.home / "i", {})) as index:
        found = index.search_each("paper", ["is attention ALL", "tidal", "lodz gating", *texts[2:]], 5)
        assert list(found) == [[b"0"], [b"1"], [b"1"], [b"2"], [b"3"], []]
        assert index.get("paper", "4") == []
