"""The project as it stood where a change began."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from verify_refs import limits
from verify_refs.errors import UsageError
from verify_refs.project import git


class Earlier(NamedTuple):
    file: Path  # another than today's, if it was moved
    object: str  # git's name for its content
    is_same: bool


class Baseline:
    """Files are compared by hash, since `git diff` would run whatever filters the checkout has set up."""

    def __init__(self, root: Path, revision: str) -> None:
        try:
            commit = git(root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}").decode().strip()
        except UsageError as error:
            remedy = "It needs a git checkout that holds that revision; fetch it first."
            raise UsageError(f"--changed-since can't find {revision} in {root}. {remedy}") from error
        with suppress(UsageError):  # a shallow clone has no common ancestor, so compare with the revision itself
            commit = git(root, "merge-base", commit, "HEAD").decode().strip()
        rows = (row.partition(b"\t") for row in git(root, "ls-tree", "-r", "-z", commit).split(b"\0") if row)
        self._objects = {
            root / os.fsdecode(name): facts.split()[2].decode() for facts, _, name in rows if b" blob " in facts
        }
        # A file that was only moved adds nothing. One that was copied may: its old place could be test data.
        self._moved = {name: file for file, name in self._objects.items() if not os.path.lexists(file)}
        self._algorithm = "sha1" if len(commit) == 40 else "sha256"

    def earlier(self, file: Path) -> Earlier | None:
        if name := self._objects.get(file):
            return Earlier(file, name, name == self._name_of(file))
        if self._moved and (name := self._name_of(file)) and name in self._moved:
            return Earlier(self._moved[name], name, is_same=True)
        return None

    def _name_of(self, file: Path) -> str | None:
        try:
            if file.lstat().st_size > limits.FILE_BYTES:
                return None
            data = os.fsencode(file.readlink()) if file.is_symlink() else file.read_bytes()
        except OSError:
            return None
        return hashlib.new(self._algorithm, b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()


def content(root: Path, name: str) -> bytes:
    return git(root, "cat-file", "blob", name)
