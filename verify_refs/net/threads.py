"""Asking side by side. The gates set the pace; these only keep enough requests waiting at them."""

import threading
from collections.abc import Callable, Iterable
from typing import TypeVar

from verify_refs.net.service import UnavailableError

Item = TypeVar("Item")
Result = TypeVar("Result")


def side_by_side(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    at_once: int = 8,
    *,
    on_interrupt: Callable[[], None] | None = None,
) -> list[Result]:
    """Return `work` applied to each item, in order. The first exception is raised once the threads have ended.

    With `on_interrupt`, the first Ctrl-C calls that to cut the work short, and the results are still returned.
    """
    numbered = list(enumerate(items))
    if len(numbered) <= 1 and on_interrupt is None:
        return [work(item) for _, item in numbered]
    pending = iter(numbered)
    results: dict[int, Result] = {}
    errors: list[BaseException] = []

    def take_turns(finished: threading.Event) -> None:
        try:
            while not errors and (next_up := next(pending, None)):
                results[next_up[0]] = work(next_up[1])
        except BaseException as error:
            errors.append(error)
        finally:
            finished.set()

    # Daemons, unlike an executor's threads, don't hold the process back after a second Ctrl-C.
    endings = [threading.Event() for _ in numbered[:at_once]]
    for ending in endings:
        threading.Thread(target=take_turns, args=(ending,), daemon=True).start()
    try:
        _wait_for(endings)
    except KeyboardInterrupt:
        if on_interrupt is None:
            raise
        on_interrupt()
        _wait_for(endings)
    if errors:
        raise errors[0]
    return [results[place] for place, _ in numbered]


def _wait_for(endings: list[threading.Event]) -> None:
    """Before Python 3.13 an interrupted `Thread.join` can't be repeated. On Windows only a timed wait hears Ctrl-C."""
    for ending in endings:
        while not ending.wait(0.2):
            pass


def attempt_each(
    work: Callable[[Item], Result], items: Iterable[Item], at_once: int = 8
) -> list[Result | UnavailableError]:
    """Like `side_by_side`, with each failure in the place of its result."""

    def attempt(item: Item) -> Result | UnavailableError:
        try:
            return work(item)
        except UnavailableError as failure:
            return failure

    return side_by_side(attempt, items, at_once)
