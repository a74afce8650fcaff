"""The sign-offs of one check: those that apply, those that have lapsed, and those that the user may ask for."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from verify_refs.core.errors import UsageError
from verify_refs.core.model import Reference, Report
from verify_refs.pipeline import signoffs
from verify_refs.pipeline.signoffs import Accepted
from verify_refs.reports.status import status_of
from verify_refs.web.drafts import Draft
from verify_refs.web.matters import Matter, Matters

_MOST_OFFERS = 3


class Checked(NamedTuple):
    """One upload, and the report on it before any sign-off."""

    draft: Draft
    report: Report


class Link(NamedTuple):
    """An upload, and sign-offs that were made in other documents."""

    draft: Draft
    matter: Matter
    entries: list[Accepted]

    @property
    def documents(self) -> list[str]:
        """The documents in which the sign-offs were made, as far as that was recorded."""
        names = [entry.document for entry in self.entries if entry.document]
        return list(dict.fromkeys(names or [draft.name for draft in self.matter.drafts[:1]]))


def key_of(reference: Reference) -> str:
    """Names an entry whatever its place in the report, which a sign-off from another tab may change."""
    first = reference.locations[0]
    facts = ascii((reference.kind, reference.identity, first.path, first.start))
    return hashlib.sha256(facts.encode()).hexdigest()[:20]


class Signing:
    def __init__(self, checked: Sequence[Checked], matters: Matters) -> None:
        self._checked = checked
        self._matters = matters
        self._drafts = {each.draft.name: each.draft for each in checked}
        self.matter_of = {name: matters.of(draft) for name, draft in self._drafts.items()}
        self.documents = [self._signed(each) for each in checked]

    def sign_off(self, reference: Reference, by: str, reason: str) -> None:
        for draft in self._drafts_citing(reference):
            document = "pasted text" if draft.name == "-" else draft.name
            # The entry may stand for several files, each with pins and quotations of its own.
            cited = [each for each in self._references_in(draft) if _name(each) == _name(reference)]
            signoffs.accept(self._matters.store_for(draft), cited, by, reason, document=document, draft=draft.sha256)

    def revoke(self, reference: Reference) -> None:
        for draft in self._drafts_citing(reference):
            if (matter := self.matter_of[draft.name]).accepted:
                signoffs.revoke(matter.store, [reference])

    def draft(self, sha256: str) -> Draft:
        for draft in self._drafts.values():
            if draft.sha256 == sha256:
                return draft
        raise UsageError("The report has changed since this page was loaded. Load it again.")

    def lapsed(self, reference: Reference) -> Accepted | None:
        """The latest sign-off of the same authority, where it no longer covers the reference."""
        if reference.suppressed:
            return None
        entries = (each for draft in self._drafts_citing(reference) for each in self.matter_of[draft.name].accepted)
        return next((entry for entry in reversed(list(entries)) if _name(entry) == _name(reference)), None)

    def carried(self) -> Iterator[Link]:
        """The sign-offs that came to a later draft from the others."""
        for draft, report in self._checked:
            matter = self.matter_of[draft.name]
            entries = [each for each in _covering(matter, report.references) if each.draft != draft.sha256]
            if entries and matter.id != draft.sha256:
                yield Link(draft, matter, entries)

    def offered(self) -> Iterator[Link]:
        """Other matters whose sign-offs would settle something here. They apply only if the user says so."""
        for (draft, _), signed in zip(self._checked, self.documents, strict=True):
            unsettled = [each for each in signed.references if status_of(each).needs_attention]
            others = (each for each in self._matters.all if each.id != self.matter_of[draft.name].id)
            links = [Link(draft, matter, entries) for matter in others if (entries := _covering(matter, unsettled))]
            yield from sorted(links, key=lambda link: -len(link.entries))[:_MOST_OFFERS]

    def _signed(self, checked: Checked) -> Report:
        draft, report = checked
        references = signoffs.apply(report.references, self.matter_of[draft.name].accepted, draft.sha256)
        return replace(report, references=tuple(references))

    def _drafts_citing(self, reference: Reference) -> list[Draft]:
        return [self._drafts[path] for path in dict.fromkeys(location.path for location in reference.locations)]

    def _references_in(self, draft: Draft) -> Iterator[Reference]:
        return (reference for each in self._checked if each.draft is draft for reference in each.report.references)


def _name(one: Reference | Accepted) -> tuple[str, str]:
    return one.kind, one.identity


def _covering(matter: Matter, references: Sequence[Reference]) -> list[Accepted]:
    """The latest entry for each reference that one covers."""
    cited = {_name(reference): reference for reference in references}
    entries = (each for each in matter.accepted if _name(each) in cited and signoffs.covers(each, cited[_name(each)]))
    return list({_name(entry): entry for entry in entries}.values())
