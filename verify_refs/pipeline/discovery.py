"""From the paths that the user gave to the files that are read."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from verify_refs import catalogue
from verify_refs.core import limits
from verify_refs.core.errors import UsageError
from verify_refs.core.kind import Include
from verify_refs.core.model import File
from verify_refs.core.project import Project, is_installed, list_files
from verify_refs.core.settings import Settings
from verify_refs.documents import Source
from verify_refs.documents.chat import is_named_like_a_chat
from verify_refs.pipeline import signoffs, waivers
from verify_refs.pipeline.folder_settings import FolderSettings
from verify_refs.pipeline.job import Job, Task

# Word keeps the first beside an open document, and macOS the second on a drive that isn't its own.
_COMPANIONS = ("~$", "._")


class Discovery:
    def __init__(self, job: Job, settings: Settings) -> None:
        self.excluded = 0
        self._job = job
        self._settings = settings
        self._outputs = {Path(os.path.realpath(output)) for output in job.outputs}
        self._folder_settings: dict[tuple[Path | None, bool], FolderSettings] = {}
        self._projects: dict[Path, Project] = {}
        self._shown_as: dict[Path, str] = {}
        self._included: set[tuple[Path, str]] = set()

    def project(self, task: Task) -> Project:
        return self._folder_settings[task.root, task.loose].project

    def is_excluded(self, task: Task, file: Path) -> bool:
        return self._folder_settings[task.root, task.loose].is_excluded(file)

    def waivers(self) -> Iterator[File]:
        """The settings and sign-offs that the change adds, in the folders that are checked."""
        for folders in self._folder_settings.values():
            yield from waivers.added_in(folders)

    def tasks(self) -> list[Task]:
        """Raises UsageError for a missing path or a wrong setting, before any file is read."""
        return [task for given in self._job.inputs for task in self._tasks_for(given)]

    def follow(self, parent: Task, include: Include) -> Task | str | None:
        """The task for an included file; None if it is read already; or why it can't be."""
        folders = self._folder_settings[parent.root, parent.loose]
        if parent.file is None:
            return f"{include.path} was not read, since this text is in no folder. Check the file itself."
        file = folders.project.file(parent.file.parent / include.path)
        if file is None:
            return f"{include.path} was not read: it is missing, or lies outside the project."
        if file in self._outputs:
            raise UsageError(f"{include.path} is included by {parent.path}, so it can't be an output too.")
        if (file, include.role) in self._included:
            return None
        if len(self._included) >= limits.INCLUDES:
            return f"{include.path} was not read: more than {limits.INCLUDES:,} files are included."
        self._included.add((file, include.role))
        shown = self._shown_as.setdefault(file, os.path.normpath(Path(parent.path).parent / include.path))
        task = self._task(folders, shown, file, named=False)
        return task and replace(task, role=include.role)

    def _tasks_for(self, given: str | Source) -> Iterator[Task]:
        if isinstance(given, Source):
            yield self._at_hand(given)
            return
        path = Path(given)
        self._top(path)
        if not (given and os.path.exists(given)):  # noqa: PTH110 (Path.exists raises for a name that is too long)
            raise UsageError(f"No such file or folder: {given}")
        if path.is_dir():
            yield from self._in_folder(given, path.resolve())
        else:
            file = path.parent.resolve() / path.name
            if file.parent not in self._projects:
                self._projects[file.parent] = self._around(file)
            folders, named = self._settings_of(self._projects[file.parent]), not self._job.as_in_folder
            if named or self._is_chosen(folders, file):
                yield from self._once(folders, given, file, named=named)

    def _at_hand(self, source: Source) -> Task:
        folder = None if source.file else self._folder_of(source)
        # Given as a file in the folder, so that a folder that is no project, such as a home, is not walked whole.
        home = source.file or (folder and folder / "-")
        folders = self._settings_of(self._around(home) if home else Project(None))
        table = folders.table(home)
        if not source.file:  # a project's `kinds` choose among its files, and this text is none of them
            table = replace(table, kinds=self._settings.kinds or self._settings.user.kinds)
        task = Task(_printable(source.path), table, source.file, source.data, source.encoding, folder, len(source.data))
        task = replace(task, is_edit=self._job.edits_files)
        return replace(task, role=source.role, root=folders.project.root, loose=folders.project.loose)

    def _folder_of(self, source: Source) -> Path | None:
        """The job's folder, or the one inside it that a name such as web/package.json points to."""
        if self._job.folder is None:
            return None
        start = self._job.folder.resolve()
        inner = Path(os.path.realpath(start / Path(source.path.replace("\0", "")).parent))
        is_inner = not source.role and inner.is_relative_to(start) and os.path.isdir(inner)  # noqa: PTH112
        return inner if is_inner else start

    def _in_folder(self, given: str, folder: Path) -> Iterator[Task]:
        folders = self._settings_of(self._around(folder))
        # Naming an excluded folder is asking for it.
        obeys = not folders.is_excluded(folder, suffix="/")
        pending, walked = [(given, folder)], {folder}
        for shown, real in pending:  # linked folders join the end, so that a file is shown under its own name
            for name in folders.project.files if real == folders.project.root else list_files(real):
                file, path = real / name, str(Path(shown, name))
                if _is_folder_link(file) and folders.project.relative(file) is not None:
                    target = file.resolve()
                    is_excluded = obeys and (folders.is_excluded(file, "/") or folders.is_excluded(target, "/"))
                    if not (is_excluded or target in walked or is_installed(folders.project.within(target), target)):
                        walked.add(target)
                        pending.append((path, target))
                elif self._is_chosen(folders, file, obeys_excludes=obeys):
                    yield from self._once(folders, path, file, named=False)

    def _is_chosen(self, folders: FolderSettings, file: Path, *, obeys_excludes: bool = True) -> bool:
        if file in self._outputs or file.name.startswith(_COMPANIONS) or signoffs.is_store(file.name):
            return False
        inside = folders.project.within(file)
        wanted = any(kind.wants(inside) for kind in folders.kinds(file)) or is_named_like_a_chat(inside)
        if not (wanted or _may_hide_files(file)):
            return False
        is_excluded = obeys_excludes and (folders.is_excluded(file) or (not wanted and folders.is_excluded(file, "/")))
        self.excluded += is_excluded
        return not is_excluded

    def _once(self, folders: FolderSettings, shown: str, file: Path, *, named: bool) -> Iterator[Task]:
        if file not in self._shown_as and (task := self._task(folders, shown, file, named=named)):
            self._shown_as[file] = shown
            yield task

    def _task(self, folders: FolderSettings, shown: str, file: Path, *, named: bool) -> Task | None:
        project = folders.project
        task = Task(_printable(shown), folders.table(file), file, named=named, root=project.root, loose=project.loose)
        try:
            status = file.stat()
        except FileNotFoundError:
            if not file.is_symlink():
                return None  # deleted, though git still tracks it
            return self._compared(replace(task, refusal="It is a link to something that doesn't exist."), file, folders)
        except OSError as error:
            return replace(task, refusal=f"It could not be opened: {error.strerror}.")
        if not named and file.is_symlink() and project.relative(file) is None:
            refusal = "It is a link to a file or folder outside the project. Name that to check it."
            return self._compared(replace(task, refusal=refusal), file, folders)
        if not named and not stat.S_ISREG(status.st_mode) and os.access(file, os.R_OK):
            return None
        return self._compared(replace(task, size=status.st_size), file, folders)

    def _compared(self, task: Task, file: Path, folders: FolderSettings) -> Task | None:
        """The task, with what the file was when the change began."""
        task = replace(task, newly_allowed=folders.newly_allowed(file))
        if folders.baseline is None:
            return task
        task, earlier = replace(task, base=folders.baseline.base), folders.baseline.earlier(file)
        if earlier is None or (earlier.file != file and folders.is_excluded(earlier.file)):
            return task
        if self._job.reports_all:
            return replace(task, earlier=earlier, reports_all=True)
        if earlier.is_same and task.is_laid_out:
            return None
        # A new name can make a manifest of a text, so a moved file is compared with what it said under its old one.
        return replace(task, earlier=earlier, unchanged=earlier.is_same and earlier.file == file)

    def _around(self, path: Path) -> Project:
        return Project.around(path, catalogue.root_markers(), self._top(path))

    def _top(self, path: Path) -> Path | None:
        """The permitted folder that holds a path, if the job is confined to some."""
        if self._job.confined_to is None:
            return None
        reached = (Path(os.path.realpath(path)), Path(os.path.realpath(path if path.is_dir() else path.parent)))
        for folder in self._job.confined_to:
            if all(each.is_relative_to(folder) for each in reached):
                return folder
        raise UsageError(f"{path} lies outside the folders that may be read.")

    def _settings_of(self, project: Project) -> FolderSettings:
        if (key := (project.root, project.loose)) not in self._folder_settings:
            self._folder_settings[key] = FolderSettings(project, self._settings, self._job)
        return self._folder_settings[key]


def _is_folder_link(file: Path) -> bool:
    return os.path.islink(file) and os.path.isdir(file)  # noqa: PTH112, PTH114 (those of Path can raise)


def _may_hide_files(file: Path) -> bool:
    """Whether the path is a folder that can't be walked, or a broken link that may have led to one."""
    if os.path.isdir(file):  # noqa: PTH112
        return (file.is_symlink() and not is_installed(Path(file.name), file)) or not os.access(file, os.R_OK)
    return not file.suffix and os.path.islink(file) and not os.path.exists(file)  # noqa: PTH110, PTH114


def _printable(path: str) -> str:
    """A name that isn't valid UTF-8 can't go into a report as it is."""
    return path.encode(errors="backslashreplace").decode()
