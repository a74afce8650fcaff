"""The checks that the page has started. Documents and reports live in memory alone."""

import datetime
import hashlib
import secrets
import threading
from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from verify_refs import catalogue, pipeline
from verify_refs.core.errors import UsageError, describe_crash
from verify_refs.core.limits import MEGABYTE, UPLOAD_BYTES
from verify_refs.core.model import File, Reference, Report
from verify_refs.core.progress import Tally
from verify_refs.core.settings import Settings
from verify_refs.documents import Source
from verify_refs.pipeline import signoffs
from verify_refs.web import advice
from verify_refs.web.drafts import Draft
from verify_refs.web.matters import Matters
from verify_refs.web.signing import Checked, Signing
from verify_refs.web.uploads import Upload

_MOST_BYTES_HELD = 10 * UPLOAD_BYTES
_NOT_READ = "The check was stopped before this file was read. Choose “Check again” to read it."
_EMPTY = "It is empty. Save or download it again."


class Attempt:
    """One run over a check's files."""

    def __init__(self, upload: Upload, settings: Settings) -> None:
        self.settings = settings
        self.started = datetime.datetime.now()
        self.tally = Tally()
        self.state: Literal["waiting", "running", "finished"] = "waiting"
        self.failure: str | None = None
        self.checked: list[Checked] = []
        self._upload = upload
        self._run = pipeline.Run(pipeline.Job(upload.sources, keep_text=True, may_spawn=True), settings, self.tally)
        self._lock = threading.Lock()

    def run(self) -> None:
        if self._leave_the_queue():
            self._finish(lambda: list(self._run.documents()))

    def stop(self) -> None:
        """What is not yet looked up becomes unchecked."""
        if self.state != "finished":
            self._run.interrupt()
        if self._leave_the_queue():
            self._finish(list)

    def report(self, signing: Signing) -> Report:
        return self._run.combine(signing.documents)

    def _leave_the_queue(self) -> bool:
        with self._lock:
            if was_waiting := self.state == "waiting":
                self.state = "running"
            return was_waiting

    def _finish(self, documents: Callable[[], list[Report]]) -> None:
        try:
            by_path = {document.files[0].path: document for document in documents()}
            self.checked = [_checked(source, by_path.get(source.path)) for source in self._upload.sources]
            for draft, _ in self.checked:
                # Taken once, or "Check again" would bring back a sign-off that has been withdrawn.
                if entries := self._upload.sign_offs.pop(draft.name, None):
                    signoffs.add(Matters().store_for(draft), entries)
        except UsageError as error:
            self.failure = str(error)
        except Exception as error:
            self.failure = describe_crash(error)
        self.state = "finished"


def _checked(source: Source, document: Report | None) -> Checked:
    sha256 = hashlib.sha256(source.data).hexdigest()
    if document is None:
        document = Report((File(source.path, _NOT_READ),), ())
    if not source.data.strip(b" \t\r\n\xef\xbb\xbf"):
        document = replace(document, files=(File(source.path, _EMPTY, sha256=sha256),))
    places = (location for each in document.references if not _may_be_the_caption(each) for location in each.locations)
    draft = Draft.of(sha256, source.path, document.texts.get(source.path, ""), places)
    return Checked(draft, advice.reworded(document))


def _may_be_the_caption(reference: Reference) -> bool:
    """The document's own parties and docket number can be read as a case, and they are what tells matters apart."""
    return catalogue.KINDS[reference.kind].cited_in == "legal writing" and not reference.cited.get("citations")


class Check:
    """An upload and its latest run. Its address outlasts a rerun, so Back and other tabs still lead to it."""

    def __init__(self, upload: Upload, settings: Settings) -> None:
        self.id = secrets.token_urlsafe(9)
        self.upload = upload
        self.attempt = Attempt(upload, settings)


class Checks:
    """The checks that the user hasn't discarded. They run one at a time, to keep within the services' limits."""

    def __init__(self, load_settings: Callable[[], Settings]) -> None:
        self.by_id: dict[str, Check] = {}
        self._load_settings = load_settings
        self._turn = threading.Lock()

    def start(self, upload: Upload) -> Check:
        if upload.size + sum(check.upload.size for check in self.by_id.values()) > _MOST_BYTES_HELD:
            raise UsageError(f"Open checks can hold {_MOST_BYTES_HELD // MEGABYTE:,} MB in all. Discard some first.")
        check = Check(upload, self._load_settings())
        self.by_id[check.id] = check
        self._queue(check.attempt)
        return check

    def repeat(self, check: Check) -> None:
        if check.attempt.state == "finished":
            check.attempt = Attempt(check.upload, self._load_settings())
            self._queue(check.attempt)

    def forget(self, check: Check) -> None:
        check.attempt.stop()
        self.by_id.pop(check.id, None)

    def _queue(self, attempt: Attempt) -> None:
        def run_in_turn() -> None:
            with self._turn:
                attempt.run()

        threading.Thread(target=run_in_turn, daemon=True).start()
