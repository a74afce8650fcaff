"""How long a run waits on services that give no answer."""

import threading
import time

# Together these end a run within a minute when nothing answers: the papers' plan tries five services in a row.
PATIENCE_SECONDS = 24
LAST_CHANCE_SECONDS = 4


class Patience:
    """Counts the time that failed requests have cost since any service last answered."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._lost = 0.0
        self._counted_until = 0.0

    @property
    def is_spent(self) -> bool:
        return self._lost >= PATIENCE_SECONDS

    @property
    def seconds_left(self) -> float:
        """How long the next request may take. Even a spent run gives each service one short try."""
        return max(PATIENCE_SECONDS - self._lost, LAST_CHANCE_SECONDS)

    def lose(self, since: float) -> None:
        """Count a wait that ended in failure just now. Waits that overlap count once."""
        with self._lock:
            now = time.monotonic()
            self._lost += now - max(since, self._counted_until)
            self._counted_until = now

    def regain(self) -> None:
        with self._lock:
            self._lost = 0.0
            self._counted_until = time.monotonic()
