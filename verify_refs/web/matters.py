"""Where the page keeps sign-offs. An upload has no folder, so they belong to a matter: the drafts of one document."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from verify_refs.core import settings
from verify_refs.core.errors import UsageError
from verify_refs.core.storage import locked, write_atomically
from verify_refs.pipeline import signoffs
from verify_refs.web.drafts import Draft

_DRAFTS_SUFFIX = ".drafts.json"
_CHANGING = threading.RLock()


class _Drafts(Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1]
    drafts: tuple[Draft, ...]  # oldest first


def _folder() -> Path:
    return settings.user_file().parent / "sign-offs"


@dataclass
class Matter:
    """Two files, named by the SHA-256 of the first draft. Release 0.1.0 wrote only the first, the sign-offs."""

    id: str

    @property
    def store(self) -> Path:
        return signoffs.store_for(_folder() / self.id)

    @property
    def drafts_file(self) -> Path:
        return _folder() / (self.id + _DRAFTS_SUFFIX)

    @cached_property
    def accepted(self) -> tuple[signoffs.Accepted, ...]:
        return signoffs.load(self.store)

    @cached_property
    def drafts(self) -> tuple[Draft, ...]:
        return self._stored_drafts()

    def holds(self, draft: Draft) -> bool:
        return any(each.sha256 == draft.sha256 for each in self.drafts)

    def add(self, *drafts: Draft) -> None:
        self._rewrite(drafts, drafts)

    def remove(self, draft: Draft) -> None:
        self._rewrite([draft], [])

    def _stored_drafts(self) -> tuple[Draft, ...]:
        try:
            return msgspec.json.decode(self.drafts_file.read_bytes(), type=_Drafts).drafts
        except FileNotFoundError:
            return ()
        except (OSError, msgspec.DecodeError) as error:
            remedy = "Delete it, or upgrade verify-refs if a later version wrote it."
            raise UsageError(f"The list of drafts in {self.drafts_file} can't be read ({error}). {remedy}") from error

    def _rewrite(self, removed: Sequence[Draft], added: Sequence[Draft]) -> None:
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        gone = {draft.sha256 for draft in removed}
        with locked(self.drafts_file):
            self.drafts = (*(draft for draft in self._stored_drafts() if draft.sha256 not in gone), *added)
            write_atomically(self.drafts_file, msgspec.json.encode(_Drafts(1, self.drafts)), private=True)


class Matters:
    """All matters, read once. Make one for each request, as another tab or server may change them."""

    @cached_property
    def all(self) -> list[Matter]:
        """Most recently signed first. A damaged one stands in the way of no other."""
        readable = []
        stores = sorted(_folder().glob("*" + signoffs.SUFFIX), key=lambda store: -store.stat().st_mtime)
        for matter in (Matter(signoffs.document_named_by(store.name)) for store in stores):
            with suppress(UsageError):
                _ = matter.drafts, matter.accepted
                readable.append(matter)
        return readable

    def of(self, draft: Draft) -> Matter:
        """The matter that it is known or seen to belong to, or else a new one, of which nothing is stored yet."""
        with _CHANGING:
            if known := next((matter for matter in self.all if matter.holds(draft)), None):
                # A check that was stopped before it read the draft could record none of its runs.
                if draft.runs and not any(each.runs for each in known.drafts if each.sha256 == draft.sha256):
                    known.add(draft)
                return known
            matter = Matter(draft.sha256)
            if not matter.store.exists():
                continued = [each for each in self.all if _is_continued_by(each, draft)]
                if len(continued) != 1:  # of two that fit, only the user knows which is meant
                    return matter
                [matter] = continued
            matter.add(draft)
            return matter

    def store_for(self, draft: Draft) -> Path:
        """Return the file in which to write a sign-off for the draft."""
        with _CHANGING:
            if not (matter := self.of(draft)).holds(draft):
                matter.add(draft)
            return matter.store

    def join(self, draft: Draft, matter_id: str) -> None:
        """The user says that the draft, and so any other that goes with it, belongs to this matter."""
        with _CHANGING:
            chosen, own = next((each for each in self.all if each.id == matter_id), None), self.of(draft)
            if chosen is None:
                raise UsageError("Those sign-offs have changed since this page was loaded. Load it again.")
            if chosen.id != own.id:
                signoffs.add(chosen.store, own.accepted)
                chosen.add(*(own.drafts or [draft]))
                own.store.unlink(missing_ok=True)
                own.drafts_file.unlink(missing_ok=True)

    def separate(self, draft: Draft) -> None:
        """The user says that the draft is another matter. It takes along what was signed off in it."""
        with _CHANGING:
            shared, own = self.of(draft), Matter(draft.sha256)
            if shared.id != own.id:
                own.add(draft)
                signoffs.add(own.store, [entry for entry in shared.accepted if entry.draft == draft.sha256])
                signoffs.remove(shared.store, lambda entry: entry.draft == draft.sha256)
                shared.remove(draft)


def _is_continued_by(matter: Matter, draft: Draft) -> bool:
    """Whether a draft belongs to the matter.

    It must agree in names with each like draft, or one with no caption would lead to any other matter.
    """
    alike = [each for each in matter.drafts if draft.resembles(each)]
    # Where the user has let a later draft swap a name, the earlier spelling no longer counts.
    current = [each for at, each in enumerate(alike) if not any(one.swaps_a_name_of(each) for one in alike[at + 1 :])]
    return bool(current) and not any(map(draft.swaps_a_name_of, current))
