"""The checks that the page has started. Documents and reports live in memory alone."""

import hashlib
import secrets
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from verify_refs import pipeline, settings
from verify_refs.documents import Source
from verify_refs.errors import UsageError, describe_crash
from verify_refs.model import Reference, Report
from verify_refs.pipeline import signoffs
from verify_refs.progress import Tally

_KEPT = 10


def _store_of(source: Source) -> Path:
    """An upload has no folder, and another document may have its name, so its sign-offs go by its content."""
    return signoffs.store_for(settings.user_file().parent / "sign-offs" / hashlib.sha256(source.data).hexdigest())


def _with_folder(store: Path) -> Path:
    store.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    return store


def _take_sign_offs(uploads: Sequence[Source]) -> list[Source]:
    """The documents. A file of sign-offs that comes with one, as with a new draft, is added to its own."""
    documents = {source.path: source for source in uploads if not signoffs.is_store(source.path)}
    for upload in (source for source in uploads if signoffs.is_store(source.path)):
        name = upload.path.removesuffix(signoffs.SUFFIX)
        if name not in documents:
            raise UsageError(f"{upload.path} holds the sign-offs of {name}. Choose the two files together.")
        signoffs.add(_with_folder(_store_of(documents[name])), signoffs.parse(upload.data, upload.path))
    return list(documents.values())


class Check:
    def __init__(self, sources: Sequence[Source], chosen: settings.Settings) -> None:
        self.id = secrets.token_urlsafe(9)
        self.sources = sources
        self.stores = {source.path: _store_of(source) for source in sources}
        self.tally = Tally()
        self.finished = False
        self.failure: str | None = None
        self._run = pipeline.Run(pipeline.Job(sources, keep_text=True, may_spawn=True), chosen, self.tally)
        self._documents: list[Report] = []

    def run(self) -> None:
        try:
            self._documents = list(self._run.documents())
        except UsageError as error:
            self.failure = str(error)
        except Exception as error:
            self.failure = describe_crash(error)
        self.finished = True

    def stop(self) -> None:
        """What is not yet looked up becomes unchecked."""
        if not self.finished:
            self._run.interrupt()

    def report(self) -> Report:
        """With the sign-offs as they stand now."""
        return self._run.combine(map(self._signed, self._documents))

    def sign_off(self, key: str, by: str, reason: str) -> None:
        reference = self._reference(key)
        for store in self._stores_for(reference):
            signoffs.accept(_with_folder(store), [reference], by, reason)

    def revoke(self, key: str) -> None:
        reference = self._reference(key)
        for store in filter(Path.exists, self._stores_for(reference)):
            signoffs.revoke(store, [reference])

    def _stores_for(self, reference: Reference) -> set[Path]:
        return {self.stores[location.path] for location in reference.locations}

    def _signed(self, document: Report) -> Report:
        accepted = signoffs.load(self.stores[document.files[0].path])
        return replace(document, references=tuple(signoffs.apply(document.references, accepted)))

    def _reference(self, key: str) -> Reference:
        for reference in self.report().references:
            if key_of(reference) == key:
                return reference
        raise UsageError("The report has changed since this page was loaded. Load it again.")


def key_of(reference: Reference) -> str:
    """Names an entry whatever its place in the report, which a sign-off from another tab may change."""
    first = reference.locations[0]
    facts = ascii((reference.kind, reference.identity, first.path, first.start))
    return hashlib.sha256(facts.encode()).hexdigest()[:20]


class Checks:
    """The latest few. They run one at a time, since two at once would overrun the services' rate limits."""

    def __init__(self, load_settings: Callable[[], settings.Settings]) -> None:
        self.by_id: dict[str, Check] = {}
        self._load_settings = load_settings
        self._turn = threading.Lock()

    def start(self, sources: Sequence[Source]) -> Check:
        finished = [check.id for check in self.by_id.values() if check.finished]
        if len(self.by_id) >= _KEPT:
            if not finished:
                raise UsageError(f"{_KEPT} checks are under way. Wait for one of them to finish.")
            del self.by_id[finished[0]]
        check = Check(_take_sign_offs(sources), self._load_settings())
        self.by_id[check.id] = check
        threading.Thread(target=self._run_in_turn, args=[check], daemon=True).start()
        return check

    def forget(self, check: Check) -> None:
        check.stop()
        self.by_id.pop(check.id, None)

    def _run_in_turn(self, check: Check) -> None:
        with self._turn:
            check.run()
