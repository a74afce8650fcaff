"""The folder that an input belongs to, seen as git would see it. Nothing in it is run, and no path leads out of it."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from verify_refs.core.errors import UsageError
from verify_refs.core.settings import PROJECT_FILE

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

Context = TypeVar("Context")
_NEVER_WALKED = {".git", ".hg", ".svn", "node_modules", "__pycache__"}
_ENVIRONMENT_PARTS = (
    "pyvenv.cfg",
    "bin/",
    "Scripts/",
    "lib/python",
    "lib/pypy",
    "lib64",
    "Lib/site-packages/",
    "include/",
    "share/",
    "etc/",
)
_LOOSE_DEPTH = 2


class Project:
    """`root` is None for text that comes from no file. A `loose` root is only the folder that a file lies in."""

    def __init__(self, root: Path | None, *, loose: bool = False, markers: Sequence[str] = ()) -> None:
        self.root = root
        self.loose = loose
        self._markers = markers  # the names of the files that show a folder to be a project's root
        self.surveys_asked = 0  # a rise shows that what was just extracted depends on other files
        self._surveys: dict[object, Any] = {}

    @classmethod
    def around(cls, path: Path, markers: Sequence[str], top: Path | None = None) -> "Project":
        """The checkout that holds a file or folder; else the outermost folder with a manifest; else its own folder."""
        path = path.parent.resolve() / path.name if path.is_file() else path.resolve()
        folder = next((each for each in (path, *path.parents) if each.is_dir()), path)  # a file may be yet to come
        # A home folder may be a repository of dotfiles, or hold a stray package.json.
        home = Path(os.path.expanduser("~")).resolve()  # noqa: PTH111 (Path.home raises for a user who has none)
        above = [parent for parent in (folder, *folder.parents) if not home.is_relative_to(parent)]
        above = [parent for parent in above if top is None or parent.is_relative_to(top)]
        if checkout := next((parent for parent in above if (parent / ".git").exists()), None):
            return cls(checkout, markers=markers)
        marked = [parent for parent in above if any((parent / marker).is_file() for marker in (PROJECT_FILE, *markers))]
        if marked:
            return cls(marked[-1], markers=markers)
        return cls(folder, loose=not path.is_dir(), markers=markers)

    @property
    def is_checkout(self) -> bool:
        return self.root is not None and (self.root / ".git").exists()

    @cached_property
    def is_partial(self) -> bool:
        """Whether the root is only the permitted part of a larger project, whose other settings can't be seen."""
        return self.root is not None and Project.around(self.root, self._markers).root != self.root

    @property
    def folders_above(self) -> Sequence[Path]:
        """The folders that hold the root, nearest first; none if they are out of reach."""
        return self.root.parents if self.root and not self.is_partial else ()

    @cached_property
    def files(self) -> tuple[str, ...]:
        """Every file, as a POSIX path from the root. Of a loose root, which may be a whole disk, only the nearest."""
        if self.root is None:
            return ()
        return tuple(_walk(self.root, "", (), _LOOSE_DEPTH)) if self.loose else list_files(self.root)

    def survey(self, surveyor: "Callable[[Project], Context]") -> Context:
        """What `surveyor` makes of the project, worked out once, when an extractor first needs it."""
        self.surveys_asked += 1
        if surveyor not in self._surveys:
            self._surveys[surveyor] = surveyor(self)
        context: Context = self._surveys[surveyor]
        return context

    def relative(self, path: Path) -> str | None:
        """The POSIX path from the root, with links followed; None if that leads outside."""
        real = Path(os.path.realpath(path))
        return real.relative_to(self.root).as_posix() if self.root and real.is_relative_to(self.root) else None

    def within(self, path: Path) -> Path:
        """An absolute path as seen from the root, so that the folders above the project say nothing about it."""
        return Path(*path.parts[len(self.root.parts) :]) if self.root else path

    def file(self, path: str | Path) -> Path | None:
        """The ordinary file at a path (absolute, or from the root), unless it is missing or lies outside."""
        try:
            inside = self.root and self.relative(self.root / path)
            return self.root / inside if self.root and inside and (self.root / inside).is_file() else None
        except (OSError, ValueError):  # a name that is too long or holds a NUL
            return None


def git(folder: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    """Git's output. Only commands that start no hook, filter or pager of the repository's belong here."""
    return _run_git(folder, *arguments, stdin=stdin)[0]


def _run_git(folder: Path, *arguments: str, stdin: bytes = b"") -> tuple[bytes, bytes]:
    import subprocess

    # Windows would otherwise look for git.exe in the working folder first.
    os.environ.setdefault("NoDefaultCurrentDirectoryInExePath", "1")
    guards = ["-c", "core.fsmonitor=false", "-c", "protocol.allow=never"]
    environment = {**os.environ, "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "GIT_OPTIONAL_LOCKS": "0"}
    environment["LC_ALL"] = "C"  # its warnings are read
    try:
        done = subprocess.run(
            ["git", "-C", str(folder), *guards, *arguments], input=stdin, capture_output=True, env=environment
        )
    except OSError as error:
        raise UsageError(f"git could not be started: {error.strerror}.") from error
    if done.returncode:
        raise UsageError("git: " + done.stderr.decode(errors="replace").strip().partition("\n")[0])
    return done.stdout, done.stderr


def list_files(folder: Path) -> tuple[str, ...]:
    """The files under a folder that git tracks or would offer to, as sorted POSIX paths from it."""
    if any((parent / ".git").exists() for parent in (folder, *folder.parents)):
        try:
            listed, warnings = _run_git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        except UsageError:  # no git here, or a checkout that it distrusts
            listed = warnings = b""
        if b"could not open directory" in warnings:  # git passes over it, and we must name it
            locked = (name for name in _walk(folder, "", (), depth=-1) if not os.access(folder / name, os.R_OK))
            listed += b"\0".join(map(os.fsencode, locked))
        # Nothing is listed when the user names a folder that is itself ignored.
        if names := {os.fsdecode(name) for name in listed.split(b"\0") if name}:
            return tuple(sorted(without_installed(folder, names)))
    return tuple(sorted(_walk(folder, "", (), depth=-1)))


def is_installed(inside: Path, folder: Path) -> bool:
    """Whether a folder, whose path in the project is `inside`, belongs to an installer or to git."""
    return not _NEVER_WALKED.isdisjoint(inside.parts) or os.path.lexists(folder / "pyvenv.cfg")


def without_installed(folder: Path, names: set[str]) -> Iterator[str]:
    # Only what an installer puts there is left out, or adding one empty file would hide a folder of code.
    homes = [name.removesuffix("pyvenv.cfg") for name in names if name.endswith("/pyvenv.cfg")]
    environments = tuple(f"{home}{part}" for home in homes for part in _ENVIRONMENT_PARTS)
    for name in names:
        if name.endswith("/"):  # a repository inside this one
            yield from (name + inner for inner in list_files(folder / name))
        elif not name.startswith(environments) and _NEVER_WALKED.isdisjoint(name.split("/")):
            yield name


def _walk(folder: Path, prefix: str, ignores: "tuple[tuple[str, GitIgnoreSpec], ...]", depth: int) -> Iterator[str]:
    pending = [(folder, prefix, ignores, depth)]
    while pending:
        folder, prefix, ignores, depth = pending.pop()
        try:
            entries = {entry.name: entry for entry in os.scandir(folder)}
        except OSError:
            yield prefix.rstrip("/")  # opening it will name the cause
            continue
        if prefix and "pyvenv.cfg" in entries:
            continue
        if ".gitignore" in entries and entries[".gitignore"].is_file(follow_symlinks=False):
            lines = (folder / ".gitignore").read_text(encoding="utf-8-sig", errors="replace").splitlines()
            ignores = ((prefix, patterns(lines)), *ignores)
        for name, entry in entries.items():
            is_folder = entry.is_dir(follow_symlinks=False)
            path = f"{prefix}{name}/" if is_folder else prefix + name
            if name in _NEVER_WALKED or _is_ignored(path, ignores):
                continue
            if not is_folder:
                yield path
            elif depth:
                pending.append((folder / name, path, ignores, depth - 1))


def patterns(lines: list[str]) -> "GitIgnoreSpec":
    """Patterns in .gitignore's syntax. Like git, this passes over one that is malformed."""
    from pathspec import GitIgnoreSpec

    spec = GitIgnoreSpec([])
    for line in lines:
        try:
            spec += GitIgnoreSpec.from_lines([line])
        except ValueError:
            continue
    return spec


def _is_ignored(path: str, ignores: "tuple[tuple[str, GitIgnoreSpec], ...]") -> bool:
    """The nearest .gitignore that speaks of the path decides."""
    answers = (spec.check_file(path.removeprefix(prefix)).include for prefix, spec in ignores)
    return next((answer for answer in answers if answer is not None), False)
