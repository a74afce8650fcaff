"""Reading one file and extracting from it. This is the part that worker processes run."""

import hashlib
from bisect import bisect_left
from itertools import accumulate
from pathlib import Path, PurePath
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from verify_refs import catalogue
from verify_refs.core import limits
from verify_refs.core.errors import UnreadableError, UsageError, describe_crash
from verify_refs.core.kind import Found, Handoff, Include, Kind, Problem
from verify_refs.core.model import Finding, Mention, Verdict
from verify_refs.core.project import Project
from verify_refs.core.rules import ADDED_WAIVER
from verify_refs.documents import Source
from verify_refs.documents.document import ScannedWord
from verify_refs.documents.formats import TABLE_SUFFIXES, is_empty_export, is_out_of_reach
from verify_refs.documents.scans import Scan
from verify_refs.pipeline import changes
from verify_refs.pipeline.comments import Ignore, ignores_in
from verify_refs.pipeline.job import Task


class Extracted(Struct):
    task: Task
    mentions: list[Mention[Any]] = []
    problems: list[Problem] = []
    includes: list[Include] = []
    old_includes: set[Path] = set()  # those that it had when the change began
    findings: list[Finding] = []  # about the file itself
    ignores: dict[int, Ignore] = {}
    sha256: str | None = None
    text: str | None = None
    expects_references: bool = False  # finding none here would be suspicious
    is_out_of_reach: bool = False  # the user didn't name it, and its format has no reader
    used_project: bool = False  # other files had a say in what was found
    has_fault: bool = False  # we crashed on it
    to_recognise: tuple[int, ...] = ()  # pages that are pictures
    scanned: tuple[ScannedWord, ...] = ()
    guessed_encoding: str | None = None

    def add_fault(self, message: str) -> None:
        self.problems.append(Problem(message))
        self.has_fault = True


def read(task: Task, project: Project, *, keep_text: bool) -> Extracted:
    """Return all that one file gives. A crash of ours is a problem of that file, and of no other."""
    try:
        return _read(task, project, keep_text=keep_text)
    except UsageError:
        raise
    except Exception as error:
        result = Extracted(task)
        result.add_fault(f"It could not be read. {describe_crash(error)}")
        return result


def _read(task: Task, project: Project, *, keep_text: bool) -> Extracted:
    if _is_large_data_set(task, project):
        return Extracted(task)
    try:
        source = _source(task, task.path, bytes_of(task), task.file, task.scans)
    except UnreadableError as error:
        return Extracted(task, problems=[Problem(str(error))])
    result = _extract(task, source, project)
    result.is_out_of_reach = not (task.named or task.role) and is_out_of_reach(source.data, source.suffix)
    if task.unchanged:
        # It can still mean something new, as when the index that kept a name private is taken out of another file.
        result.mentions = [each for each in result.mentions if result.used_project and not _is_settled(each)]
        if result.mentions:
            _keep_new(result, project)
        if not result.mentions:
            return result
        result.task = replace(task, unchanged=False)
    result.sha256 = hashlib.sha256(source.data).hexdigest()
    # A file that no kind cared to read as a document needs no second opinion, unless the user asked for it.
    if task.named or result.mentions or source.was_read:
        _add_document(result, source, keep_text=keep_text)
    if (task.base or task.is_edit) and not task.unchanged:
        _keep_new(result, project)
    return result


def _source(task: Task, path: str, data: bytes, file: Path | None, scans: dict[int, Scan]) -> Source:
    is_bibliography = PurePath(path).suffix.lower() in catalogue.bibliography_suffixes()
    encoding = task.encoding if data is task.data else None
    return Source(path, data, file, task.named, task.role, task.folder, is_bibliography, scans, encoding)


def _is_large_data_set(task: Task, project: Project) -> bool:
    """Whether a folder's table is too large to read, and its first rows show that it is no export of references."""
    if task.named or task.role or task.refusal or task.file is None or task.size <= limits.FILE_BYTES:
        return False
    if task.file.suffix.lower() not in TABLE_SUFFIXES:
        return False
    try:
        with task.file.open("rb") as file:
            rows = file.read(limits.MEGABYTE).rpartition(b"\n")[0]
    except OSError:
        return False
    found = _extract(task, Source(task.path, rows, task.file, named=False), project)
    return not (found.mentions or found.problems)


def _is_settled(mention: Mention[Any]) -> bool:
    return mention.decided is not None and mention.decided.verdict is Verdict.SKIPPED


def bytes_of(task: Task) -> bytes:
    if task.refusal:
        raise UnreadableError(task.refusal)
    data = task.data
    if data is None and task.file and task.size <= limits.FILE_BYTES:
        try:
            with task.file.open("rb") as file:
                data = file.read() if task.size else file.read(limits.FILE_BYTES + 1)  # a pipe has no size
        except OSError as error:
            raise UnreadableError(f"It could not be opened: {error.strerror}.") from error
    if data is None or len(data) > limits.FILE_BYTES:
        raise UnreadableError(f"It is larger than {limits.FILE_BYTES // limits.MEGABYTE} MB. Split it.")
    return data


def _extract(task: Task, source: Source, project: Project) -> Extracted:
    result, surveys_before = Extracted(task), project.surveys_asked
    # A bare name has its kind for a role, and is checked whichever kinds were chosen.
    kinds = [catalogue.KINDS[task.role]] if task.role in catalogue.KINDS else catalogue.chosen(task.table.kinds)
    for kind in kinds:
        if not (task.named or task.role or source.is_chat or (task.file and kind.wants(project.within(task.file)))):
            continue
        try:
            for found in kind.extract(source, project):
                _file_under(result, found, kinds)
        except UnreadableError as error:
            result.problems.append(Problem(str(error)))
        except Exception as error:
            result.add_fault(f"Its {kind.option} could not be read. {describe_crash(error)}")
    result.mentions = _settle_overlaps(result.mentions)
    result.used_project = project.surveys_asked > surveys_before
    return result


def _file_under(result: Extracted, found: Found, kinds: list[Kind]) -> None:
    if isinstance(found, Mention):
        result.mentions.append(found)
    elif isinstance(found, Problem):
        result.problems.append(found)
    elif isinstance(found, Handoff):
        result.mentions += filter(None, (kind.adopt(found) for kind in kinds if kind.name == found.to))
    else:
        result.includes.append(found)


def _add_document(result: Extracted, source: Source, *, keep_text: bool) -> None:
    try:
        document = source.document
    except UnreadableError as error:
        result.problems.append(Problem(str(error)))
        return
    except Exception as error:
        result.add_fault(f"It could not be read. {describe_crash(error)}")
        return
    result.problems += map(Problem, document.unread)
    result.to_recognise, result.scanned = document.to_recognise, document.scanned
    result.guessed_encoding = source.guessed_encoding
    if keep_text and result.mentions:
        result.text = document.body if document.lines else document.text  # printed, so without line numbers and stamps
    is_bibliography = source.is_bibliography or is_empty_export(document.text, source.suffix)
    result.expects_references = source.named and (document.is_laid_out or is_bibliography)
    # Neither text hidden in the other side's PDF nor a model's own words may switch checks off.
    if not (document.is_laid_out or source.is_chat):
        result.ignores = ignores_in(document)


def _keep_new(result: Extracted, project: Project) -> None:
    """Drop the mentions that the base has too, and point out the ignore comments that it lacks."""
    if result.task.reports_all and not result.ignores:
        return
    old = _as_it_was(result.task, project)
    old_comments = {(each.identity, old.ignores.get(each.location.line)) for each in old.mentions} if old else set()
    for mention in result.mentions:
        ignore = result.ignores.get(mention.location.line)
        if ignore and ignore.reason and (mention.identity, ignore) not in old_comments:
            message = f"This change adds a comment that ignores {mention.text[:200]}: {ignore.reason}"
            result.findings.append(ADDED_WAIVER.finding(message, location=mention.location))
    if old and not result.task.reports_all:
        # A name that an old comment kept from being looked up has never been checked.
        lifted = {each.identity for each in old.mentions if each.location.line in old.ignores}
        lifted -= {each.identity for each in result.mentions if each.location.line in result.ignores}
        known = {
            (each.identity, each.claim) for each in old.mentions if result.task.unchanged or each.identity not in lifted
        }
        result.mentions = [mention for mention in result.mentions if (mention.identity, mention.claim) not in known]
        result.expects_references = False
        result.old_includes = {include.path for include in old.includes}


def _as_it_was(task: Task, project: Project) -> Extracted | None:
    """What the file said before the change: on disk for an edit, and else in the base, among that time's files."""
    try:
        if task.is_edit and task.file and task.file.is_file():
            source = _source(task, task.path, bytes_of(replace(task, data=None, size=0)), task.file, {})
        elif task.root and task.base and task.earlier:
            file, name, is_same = task.earlier
            data = bytes_of(task) if is_same else changes.content(task.root, name)
            source = _source(task, task.path if file == task.file else str(project.within(file)), data, file, {})
        else:
            return None
    except (UsageError, UnreadableError):  # a partial clone lacks the old file: then all of the new one is checked
        return None
    old = _extract(task, source, project.survey(task.base) if task.base else project)
    if old.mentions:
        _add_document(old, source, keep_text=False)
    return old


def _firmness(mention: Mention[Any]) -> int:
    if mention.decided and mention.decided.verdict is Verdict.SKIPPED:
        return 0
    return 1 if mention.tentative else 2


def _settle_overlaps(mentions: list[Mention[Any]]) -> list[Mention[Any]]:
    """Return the mentions in document order, less each that a firmer one of another kind overlaps."""
    mentions = sorted(mentions, key=lambda mention: mention.location.start)
    beaten: set[int] = set()
    for kind, firmness in {(mention.kind, _firmness(mention)) for mention in mentions}:
        rivals = [other.location for other in mentions if other.kind != kind and _firmness(other) > firmness]
        starts = [rival.start for rival in rivals]
        furthest = [0, *accumulate((rival.end for rival in rivals), max)]
        beaten |= {
            number
            for number, mention in enumerate(mentions if rivals else ())
            if (mention.kind, _firmness(mention)) == (kind, firmness)
            and furthest[bisect_left(starts, mention.location.end)] > mention.location.start
        }
    return [mention for number, mention in enumerate(mentions) if number not in beaten]
