import pytest

from verify_refs.core import progress
from verify_refs.core.progress import READING, REFERENCES, Step, Tally


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = 100.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(progress, "time", clock := Clock())
    return clock


def test_references_are_counted_once_and_requests_not_at_all():
    tally = Tally()
    tally.expect(READING, 1)
    tally.advance(READING)
    tally.looking_up([("a", "Iqbal"), ("a", "Iqbal"), ("b", "Twombly"), ("c", "Twombly"), ("d", "Erie")])
    tally.expect("Crossref", 7)
    tally.settled("a")
    tally.settled("abz")
    assert tally.steps() == [Step(READING, 1, 1, 0), Step(REFERENCES, 1, 3, 0)]


def test_the_time_left_goes_by_the_pace_after_the_cache_has_answered(clock):
    tally = Tally()
    tally.looking_up(enumerate(range(100)))
    clock.now += 1.9
    tally.settled(range(80))
    assert tally.seconds_left() is None
    clock.now += 10.1
    tally.settled(range(85))
    assert tally.seconds_left() == 30
    tally.wait("CourtListener", 50)
    assert (tally.seconds_left(), tally.longest_wait()) == (50, ("CourtListener", 50))
