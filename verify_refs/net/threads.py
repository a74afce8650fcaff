"""Asking side by side. The gates set the pace; these only keep enough requests waiting at them."""

import threading
from collections.abc import Callable, Iterable
from typing import TypeVar

from verify_refs.net.service import UnavailableError

Item = TypeVar("Item")
Result = TypeVar("Result")


def side_by_side(work: Callable[[Item], Result], items: Iterable[Item], at_once: int = 8) -> list[Result]:
    """`work` applied to each item, in order. The first exception is raised once the threads have ended."""
    numbered = list(enumerate(items))
    if len(numbered) <= 1:
        return [work(item) for _, item in numbered]
    pending = iter(numbered)
    results: dict[int, Result] = {}
    errors: list[BaseException] = []

    def take_turns() -> None:
        try:
            while not errors and (next_up := next(pending, None)):
                results[next_up[0]] = work(next_up[1])
        except BaseException as error:
            errors.append(error)

    # Daemons, unlike an executor's threads, don't hold the process back after a second Ctrl-C.
    threads = [threading.Thread(target=take_turns, daemon=True) for _ in numbered[:at_once]]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    if errors:
        raise errors[0]
    return [results[place] for place, _ in numbered]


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
