import threading
from contextlib import closing
from dataclasses import replace

import pytest

from verify_refs.core.model import ReasonCode
from verify_refs.core.settings import Settings
from verify_refs.lookup import DAY, Answered, Cache, Gap, Lookup, Question, whole_page
from verify_refs.lookup.cache import FILE_NAME
from verify_refs.net import Network, Service, UnavailableError, side_by_side

SERVICE = Service("birds", "The bird list", "https://me:hush@birds.invalid")
DOWN = UnavailableError(ReasonCode.OUTAGE, "It is down.")


class Birds:
    def __init__(self):
        self.held = {"wren": 1, "rook": 2}
        self.sent = []
        self.question = Question("bird", SERVICE, int | None, self.fetch, control="wren", batch=2, at_once=1)

    def fetch(self, lookup, names):
        self.sent.append(list(names))
        for name in names:
            if name == "failure":
                raise DOWN
            if name != "omitted":
                yield name, self.held.get(name)


@pytest.fixture
def birds():
    return Birds()


def lookup_in(folder):
    return Lookup(Settings(), Network(Settings()), Cache(folder))


def ask(folder, question, *keys, **options):
    """One run's values, with a gap's reason in its place."""
    lookup = lookup_in(folder)
    with closing(lookup.cache):
        outcomes = lookup.ask(question, keys, **options)
    return [outcomes[key].reason if isinstance(outcomes[key], Gap) else outcomes[key].value for key in keys]


def test_keys_are_sent_once_in_batches_and_then_come_from_the_cache(tmp_path, birds):
    for _ in range(2):
        assert ask(tmp_path, birds.question, "dodo", "roc", "dodo", "rook") == [None, None, None, 2]
    assert birds.sent == [["dodo", "roc"], ["rook"]]


@pytest.mark.parametrize(("length", "requests"), [(1500, 1), (1501, 2)])
def test_a_batch_fits_in_a_url(tmp_path, birds, length, requests):
    birds.held["a" * length] = 3
    ask(tmp_path, birds.question, "a" * length, "b" * length)
    assert len(birds.sent) == requests


def test_a_miss_with_no_hit_beside_it_needs_the_control(tmp_path, birds):
    lookup = lookup_in(tmp_path)
    assert [lookup.ask_one(birds.question, name).value for name in ("dodo", "roc")] == [None, None]
    assert birds.sent == [["dodo"], ["wren"], ["roc"]]


def test_an_empty_mirror_accuses_nothing_and_leaves_nothing_in_the_cache(tmp_path, birds):
    ask(tmp_path, birds.question, "wren")  # yesterday's hit proves nothing today
    held, birds.held = birds.held, {}
    assert "lacks even what it is known to hold" in ask(tmp_path, birds.question, "rook")[0]
    assert not lookup_in(tmp_path).health(birds.question).ok
    birds.held = held
    assert ask(tmp_path, birds.question, "rook") == [2]
    assert lookup_in(tmp_path).health(birds.question).ok


@pytest.mark.parametrize(("needs_own_hit", "outcome"), [(False, Answered), (True, Gap)])
def test_a_hit_proves_the_whole_service_except_a_question_that_needs_its_own(tmp_path, birds, needs_own_hit, outcome):
    search = replace(birds.question, name="search", control="moa", needs_own_hit=needs_own_hit)
    lookup = lookup_in(tmp_path)
    lookup.ask_one(birds.question, "rook")
    assert type(lookup.ask_one(search, "dodo")) is outcome


def test_a_question_can_borrow_anothers_control(tmp_path, birds):
    assert ask(tmp_path, replace(birds.question, name="song", control=birds.question), "dodo") == [None]
    assert birds.sent == [["dodo"], ["wren"]]


def test_an_unproven_miss_that_accuses_nobody_is_not_cached(tmp_path, birds):
    for _ in range(2):
        assert ask(tmp_path, replace(birds.question, control=None), "dodo") == [None]
    assert birds.sent == [["dodo"], ["dodo"]]


def test_a_failure_or_an_omitted_key_is_a_gap_and_is_not_cached(tmp_path, birds):
    for _ in range(2):
        found = ask(tmp_path, birds.question, "rook", "failure")
        assert found == [2, "It is down."]
        assert "left it out" in ask(tmp_path, birds.question, "omitted")[0]
    assert birds.sent == [["rook", "failure"], ["omitted"], ["failure"], ["omitted"]]


def test_a_miss_lasts_a_day_however_long_hits_last(tmp_path, birds, monkeypatch):
    question = replace(birds.question, hits_last=9 * DAY)
    monkeypatch.setattr("time.time", lambda: 0)
    ask(tmp_path, question, "rook", "dodo")
    birds.held["dodo"] = 3
    monkeypatch.setattr("time.time", lambda: DAY - 1)
    assert ask(tmp_path, question, "rook", "dodo") == [2, None]
    monkeypatch.setattr("time.time", lambda: DAY + 1)
    assert ask(tmp_path, question, "rook", "dodo") == [2, 3]
    assert ask(tmp_path, question, "rook", "dodo", max_age=60) == [2, 3]
    assert birds.sent == [["rook", "dodo"], ["dodo"], ["rook"]]


def test_answers_are_kept_by_address_and_without_its_password(tmp_path, birds):
    ask(tmp_path, birds.question, "rook")
    ask(tmp_path, replace(birds.question, service=Service("birds", "A mirror", "https://mirror.invalid")), "rook")
    assert len(birds.sent) == 2
    assert b"hush" not in (tmp_path / FILE_NAME).read_bytes()


def test_no_answer_depends_on_the_cache(tmp_path, birds):
    (tmp_path / "file").touch()
    assert ask(tmp_path / "file" / "cache", birds.question, "rook", "dodo") == [2, None]
    full = lookup_in(tmp_path)
    full.cache._database.execute("PRAGMA query_only = ON")
    assert [full.ask_one(birds.question, "roc").value for _ in range(2)] == [None, None]
    assert birds.sent[1:] == [["roc"], ["wren"]]


def test_threads_that_want_one_key_share_one_request(tmp_path, birds):
    together, lookup = threading.Barrier(6), lookup_in(tmp_path)

    def ask_with_the_others(_):
        together.wait()
        return lookup.ask_one(birds.question, "rook").value

    assert side_by_side(ask_with_the_others, range(6)) == [2] * 6
    assert birds.sent == [["rook"]]


def test_a_key_that_is_settled_meanwhile_is_not_sent(tmp_path, birds):
    heard = {}
    keys = ["wren", "rook", "dodo"]
    lookup_in(tmp_path).ask(birds.question, keys, is_wanted=lambda _: not heard, on_outcomes=heard.update)
    assert (list(heard), birds.sent) == (["wren", "rook"], [["wren", "rook"]])


def test_a_page_that_falls_short_of_its_own_count_is_garbled():
    assert whole_page([1, 2], stated=2, page_size=5) == whole_page([1, 2], stated=90, page_size=2) == [1, 2]
    with pytest.raises(ValueError, match="fewer results"):
        whole_page([1, 2], stated=3, page_size=5)
