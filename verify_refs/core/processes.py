"""What our worker processes have in common."""

import multiprocessing
import os
import signal
import threading


def cores() -> int:
    """How many workers are worth starting. Windows can wait for no more than 60."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(os.cpu_count() or 1, 60)


def follow_parent() -> None:
    """Run first in a worker: it leaves Ctrl-C to the parent, and ends when the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
