"""Writing a file so that a crash or a full disk leaves the old one whole."""

import errno
import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from verify_refs.core.errors import UsageError
from verify_refs.core.settings import cache_dir


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace a file in one step. It keeps its permissions, unless `private` limits it to its owner."""
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if private else 0o666)) as file:
            if path.exists() and not private:
                draft.chmod(path.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise UsageError(f"{path} could not be written: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def locked(path: Path, seconds: float = 10) -> Iterator[None]:
    """Keep other runs from changing a file between our reading and our writing it."""
    import filelock

    folder = cache_dir() / "locks"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = filelock.FileLock(folder / hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest(), seconds)
        held = lock.acquire()
    except filelock.Timeout as error:
        raise UsageError(f"Another run is writing {path}. Try again when it has finished.") from error
    except OSError as error:
        raise UsageError(f"{folder} could not be written: {error.strerror}.") from error
    with held:
        yield
