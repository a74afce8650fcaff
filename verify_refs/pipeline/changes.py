"""The project as it stood where a change began."""

import hashlib
import os
import shutil
import tempfile
import weakref
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from verify_refs.core import limits
from verify_refs.core.errors import UsageError
from verify_refs.core.project import Project, git, without_installed
from verify_refs.documents.formats import LFS_POINTER

_LFS_POINTER_BYTES = 1024  # the most that Git LFS's specification allows


class Earlier(NamedTuple):
    file: Path  # another than today's, if it was moved
    object: str  # git's name for its content
    is_same: bool


class _Blob(NamedTuple):
    object: str
    size: int
    is_link: bool


class Base(Struct, frozen=True):
    """Where a change began. It can be sent to a worker process."""

    commit: str
    scratch: Path  # for copies of the files that have changed since

    def __call__(self, project: Project) -> "PastProject":
        """Return the project as it was. This is a survey, so that each process lists the commit once."""
        assert project.root
        return PastProject(project, project.root, self)


class PastProject(Project):
    """A project with its files as they were. They are compared by hash, since `git diff` would run its filters."""

    def __init__(self, present: Project, root: Path, base: Base) -> None:
        super().__init__(root)
        self._present = present
        self._root = root
        self._scratch = base.scratch
        self._algorithm = "sha1" if len(base.commit) == 40 else "sha256"
        self._found: dict[str, Path | None] = {}
        self._submodules: set[str] = set()
        self.blobs: dict[str, _Blob] = {}
        for row in filter(None, git(root, "ls-tree", "-r", "-l", "-z", base.commit).split(b"\0")):
            facts, _, name = os.fsdecode(row).partition("\t")
            mode, sort, object_, size = facts.split()
            if sort == "blob":
                self.blobs[name] = _Blob(object_, int(size) if size.isdecimal() else 0, mode == "120000")
            else:
                self._submodules.add(name)

    @cached_property
    def files(self) -> tuple[str, ...]:
        return tuple(sorted(without_installed(self._root, self.blobs.keys() | self._submodules)))

    @cached_property
    def _listed_now(self) -> frozenset[str]:
        return frozenset(self._present.files)

    def relative(self, path: Path) -> str | None:
        is_copy = path.is_relative_to(self._scratch)
        return super().relative(self._root / path.relative_to(self._scratch) if is_copy else path)

    def file(self, path: str | Path) -> Path | None:
        """Today's file where that is the same, and otherwise a copy of the old one."""
        try:
            name = self.relative(self._root / path)
            if name and name not in self._found:
                self._found[name] = self._as_it_was(name)
        except (OSError, ValueError, UsageError):  # the last, in a partial clone that lacks the old file
            return None
        return self._found[name] if name else None

    def _as_it_was(self, name: str) -> Path | None:
        if (blob := self.blobs.get(name)) is None:
            # Of a file that git ignores there is no history, and it is no part of the change.
            return None if name in self._listed_now else self._present.file(name)
        if self.name_of(self._root / name) == blob.object:
            return self._present.file(name)
        if blob.is_link or blob.size > limits.FILE_BYTES:
            return None
        (copy := self._scratch / name).parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=self._scratch, delete=False) as draft:  # another worker may be reading
            draft.write(content(self._root, blob.object))
        return Path(draft.name).replace(copy)

    def name_of(self, file: Path) -> str | None:
        """What git would call the content that a file has now."""
        try:
            if file.lstat().st_size > limits.FILE_BYTES or not (file.is_symlink() or file.is_file()):
                return None
            data = os.fsencode(file.readlink()) if file.is_symlink() else file.read_bytes()
        except OSError:
            return None
        return hashlib.new(self._algorithm, b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()


class Baseline:
    """Which files a change touches, and what they were before."""

    def __init__(self, project: Project, root: Path, revision: str) -> None:
        try:
            commit = git(root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}").decode().strip()
        except UsageError as error:
            remedy = "It needs a git checkout that holds that revision; fetch it first."
            raise UsageError(f"--changed-since can't find {revision} in {root}. {remedy}") from error
        with suppress(UsageError):  # a shallow clone has no common ancestor, so compare with the revision itself
            commit = git(root, "merge-base", commit, "HEAD").decode().strip()
        self.base = Base(commit, Path(tempfile.mkdtemp(prefix="verify-refs-")).resolve())
        weakref.finalize(self, shutil.rmtree, self.base.scratch, ignore_errors=True)
        self.past = project.survey(self.base)
        self._root = root
        self._blobs = {root / name: blob for name, blob in self.past.blobs.items()}
        # A file that was only moved adds nothing. One that was copied may: its old place could be test data.
        self._moved = {blob.object: file for file, blob in self._blobs.items() if not os.path.lexists(file)}

    def earlier(self, file: Path) -> Earlier | None:
        if blob := self._blobs.get(file):
            return Earlier(file, blob.object, blob.object == self.past.name_of(file) or self._points_to(blob, file))
        if self._moved and (name := self.past.name_of(file)) and name in self._moved:
            return Earlier(self._moved[name], name, is_same=True)
        return None

    def _points_to(self, blob: _Blob, file: Path) -> bool:
        """Whether the commit holds a Git LFS pointer to this very content."""
        with suppress(OSError, UsageError):
            if blob.size < _LFS_POINTER_BYTES <= file.stat().st_size <= limits.FILE_BYTES:
                pointer = LFS_POINTER.fullmatch(content(self._root, blob.object))
                return pointer is not None and pointer["hash"].decode() == hashlib.sha256(file.read_bytes()).hexdigest()
        return False


def content(root: Path, name: str) -> bytes:
    return git(root, "cat-file", "blob", name)
