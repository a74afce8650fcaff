"""An index in a real OpenSearch, at TEST_OPENSEARCH_URL. .ci/run starts one."""

import json
import os
import secrets
from base64 import b64encode
from contextlib import closing
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.index.test_building import HEADER, packages
from tests.loopback import Answer
from tests.samples import FIXTURES, INDEX, by_name
from verify_refs.core.progress import Progress
from verify_refs.index import Dump, Entry, Miss, Scope
from verify_refs.index.cluster import connection
from verify_refs.index.cluster.building import Part, build
from verify_refs.index.cluster.reading import ClusterIndex
from verify_refs.index.dump import Removal
from verify_refs.index.interface import Manifest
from verify_refs.net import UnavailableError

CLUSTER = os.environ.get("TEST_OPENSEARCH_URL")
MANIFEST = Manifest("verify-refs-index", 1, "x", "2027-01-01")
pytestmark = pytest.mark.skipif(not CLUSTER, reason="TEST_OPENSEARCH_URL names no cluster")


def send(method, path, body=None):
    request = Request(CLUSTER + path, body or None, {"Content-Type": "application/json"}, method=method)
    with build_opener(ProxyHandler({})).open(request) as reply:
        return json.load(reply)


@pytest.fixture
def name():
    yield (name := f"test-{secrets.token_hex(4)}")
    send("DELETE", f"/{name}*")


@pytest.fixture
def url(name):
    return f"{CLUSTER}/{name}"


@pytest.fixture
def gateway(services, name):
    """The index's URL by way of a server whose handler a test can wrap."""
    services.handlers["toy"] = lambda asked: Answer(send(asked.method, asked.target, asked.body))
    return f"{services.url('toy')}/{name}"


def load(isolated, url, read, files="a", part=None):
    isolated.write({file: "x" for file in files if not (isolated.folder / file).exists()})
    paths = [isolated.folder / file for file in files]
    return build(Dump("x", "", read=read), paths, url, MANIFEST, part or Part(), complete=False, progress=Progress())


def verdicts(command, url):
    return by_name(command.check({"requirements.txt": "old-one\nnew-1\nnew-2\n"}, "--offline", "--index", url))


def test_each_kind_is_judged_as_from_the_index_on_disk_and_nothing_else_is_contacted(command, services, url):
    for target in (url, "../disk"):
        assert "Date:      2027-01-01" in command("index", "build", "jsonl", INDEX, "-o", target).stdout
    shared, own = (
        command("check", FIXTURES, "--offline", "--index", path, "--format", "json") for path in (url, "../disk")
    )
    assert shared.references == own.references
    judged = {(each["kind"], each["verdict"]) for each in shared.references}
    assert judged >= {
        (kind, verdict) for kind in ("case", "paper", "package") for verdict in ("verified", "nonexistent")
    }
    assert not services.log


def test_readers_see_the_old_index_until_every_part_is_in(command, url, name):
    command.write({f"../{each}": packages([each]) for each in ("old-one", "new-1", "new-2")})
    command("index", "build", "jsonl", "../old-one", "-o", url)
    options = ("-o", url, "--date", "2027-01-02", "--part")
    assert "parts are in too: 1." in command("index", "build", "jsonl", "../new-2", *options, "2/2").stdout
    assert verdicts(command, url) == {"old-one": "verified", "new-1": "unchecked", "new-2": "unchecked"}
    assert "2 packages" in command("index", "build", "jsonl", "../new-1", *options, "1/2").stdout
    assert verdicts(command, url) == {"old-one": "unchecked", "new-1": "verified", "new-2": "verified"}
    assert len(send("GET", f"/{name}-*")) == 1


def test_machines_can_load_their_parts_at_once(command, url):
    command.write({f"../{each}": packages([f"new-{each}"]) for each in "123"})
    options = ("-o", url, "--date", "2027-01-02", "--part")
    machines = [command.start("index", "build", "jsonl", f"../{each}", *options, f"{each}/3") for each in "123"]
    assert [(machine.communicate()[1], machine.returncode) for machine in machines] == [(b"", 0)] * 3
    assert "3 packages" in command("index", "info", url).stdout


def test_a_load_goes_on_after_its_last_whole_file_and_keeps_nothing_of_a_changed_one(isolated, url):
    read, stop_at = [], ["b"]

    def entries(files):
        read.append(file := files.paths[0].name)
        yield from [Entry("paper", file.encode() * 1000, ["key"])] * (6000 if file in stop_at else 1)
        if file in stop_at:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load(isolated, url, entries, "abc")
    stop_at.clear()
    isolated.write({"b": "mended"})
    assert (load(isolated, url, entries, "abc"), read) == ([], list("abbc"))
    with closing(ClusterIndex(url)) as index:
        assert [record[:1] for record in index.get("paper", "key")] == [b"a", b"b", b"c"]


def test_keys_words_misses_scopes_and_removals_mean_what_they_do_on_disk(isolated, url):
    items = [
        Removal("paper", "gone"),
        Entry("paper", b"1", ["one", "k" * 40_000], "Tidal Gâting"),
        Entry("paper", b"2", ["gone"], "Tidal flats"),
        Entry("case", b"3", ["one"], "Tidal v. Gating"),
        Miss("paper", "absent", "2026-05-06"),
        Scope("case", "volume 1"),
    ]
    load(isolated, url, lambda _: items)
    with closing(ClusterIndex(url)) as index:
        assert index.get("paper", "one") == index.get("paper", "k" * 40_000) == [b"1"]
        assert index.search("paper", "tidal gating, misspelt") == [b"1"]
        assert index.search("paper", "tidal misspelt", every_word=True) == index.search("paper", "?") == []
        assert (index.missed("paper", "absent"), index.missed("case", "absent")) == ("2026-05-06", None)
        assert (index.covers("case", "volume 1"), index.covers("paper", "volume 1")) == (True, False)
        assert (index.manifest.records, index.scope_names()) == ({"paper": 1, "case": 1}, ["volume 1"])


def test_a_result_from_only_some_shards_is_a_failure(isolated, services, url, gateway, monkeypatch):
    monkeypatch.setattr(connection, "_RETRY_SECONDS", 0)
    load(isolated, url, lambda _: [Entry("paper", b"1", ["one"])])
    with closing(ClusterIndex(gateway)) as index:
        some = {"timed_out": False, "_shards": {"total": 2, "successful": 1}, "hits": {"hits": []}}
        services.handlers["toy"] = lambda _: Answer(some)
        with pytest.raises(UnavailableError, match="no whole answer"):
            index.get("paper", "one")


def test_a_cluster_that_fails_in_mid_run_accuses_nothing_and_loses_nothing(command, services, url, gateway):
    command("index", "build", "jsonl", INDEX, "-o", url)
    whole = command("check", FIXTURES, "--offline", "--index", url, "--format", "json")
    working = services.handlers["toy"]
    services.handlers["toy"] = lambda asked: Answer({}, 404) if "_search" in asked.path else working(asked)
    broken = command("check", FIXTURES, "--offline", "--index", gateway, "--format", "json")
    assert [each["locations"] for each in broken.references] == [each["locations"] for each in whole.references]
    needing_records = [each for each in broken.references if not each["findings"] and each["verdict"] != "skipped"]
    assert {(each["verdict"], each["reason_code"]) for each in needing_records} == {("unchecked", "outage")}
    verified = [each["text"] for each in broken.references if each["verdict"] == "verified"]
    assert verified == ["Fed. R. Civ. P. 12(b)(6)"]  # which the shipped table has


def test_a_login_is_sent_and_never_shown(command, services, url, gateway):
    command("index", "build", "jsonl", INDEX, "-o", url)
    outcomes = [
        command("index", "info", gateway.replace("://", "://me:hush@")),
        command("index", "info", gateway, env={"VERIFY_REFS_OPENSEARCH_LOGIN": "me:hush"}),
    ]
    assert {asked.headers["authorization"] for asked in services.log} == {f"Basic {b64encode(b'me:hush').decode()}"}
    services.handlers["toy"] = lambda _: Answer({}, 401)
    outcomes.append(command("check", FIXTURES, "--offline", "--index", gateway.replace("://", "://me:hush@")))
    assert [outcome.status for outcome in outcomes] == [0, 0, 2]
    assert not any("hush" in outcome.stdout + outcome.stderr for outcome in outcomes)


def test_a_dead_node_among_those_named_is_passed_over(command, url):
    command("index", "build", "jsonl", INDEX, "-o", url)
    assert command("index", "info", url.replace("://", "://127.0.0.1:1,")).status == 0


def test_someone_elses_index_and_an_empty_dump_replace_nothing(command, url, name):
    send("PUT", f"/{name}")
    assert "something other than our index" in command("index", "build", "jsonl", INDEX, "-o", url).stderr
    assert "not a finished index" in command("index", "info", url).stderr
    command.write({"empty": HEADER})
    command("index", "build", "jsonl", INDEX, "-o", f"{url}-ours")
    assert "no record" in command("index", "build", "jsonl", "empty", "-o", f"{url}-ours").stderr
    assert "cases" in command("index", "info", f"{url}-ours").stdout
