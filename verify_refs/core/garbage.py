"""Python's search for garbage in cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

NEW_OBJECTS = 100_000  # between two searches, where Python's default is 700 or 2,000; they take some megabytes


@contextmanager
def few_collections() -> Iterator[None]:
    """Marks work that keeps most of what it makes, so that searching it again and again would find nothing."""
    before = gc.get_threshold()
    is_ours = 0 < before[0] < NEW_OBJECTS  # or else the caller, or another thread, has seen to it
    if is_ours:
        gc.set_threshold(NEW_OBJECTS)
    try:
        yield
    finally:
        if is_ours:
            gc.set_threshold(*before)
