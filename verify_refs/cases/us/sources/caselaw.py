"""The Caselaw Access Project's static files: free and keyless, up to about 2019, with page ranges and text."""

import re
import threading
from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import quote

from msgspec import Struct

from verify_refs.cases.claim import Cite, page_number, parse_cite
from verify_refs.cases.record import LONGEST_CAPTION, CaseRecord, Opinion
from verify_refs.cases.us import courts, links
from verify_refs.cases.us.judge.dossier import Listing
from verify_refs.cases.us.sources.opinion_html import read_opinions
from verify_refs.cases.us.sources.volume import Volume
from verify_refs.lookup import DAY, Health, Lookup
from verify_refs.lookup.shelf import Kept, Shelf
from verify_refs.net import Pool, Reply, Request, Service, UnavailableError
from verify_refs.text.normalise import squash

Value = TypeVar("Value")
SERVICE = Service("caselaw", "The Caselaw Access Project", "https://static.case.law")
POOL = Pool(SERVICE, at_once=8, timeout=30)
_LIFETIME = 90 * DAY  # the files are frozen


class _Reporter(Struct):
    short_name: str
    slug: str


class _Volume(Struct):
    volume_number: str
    volume_folder: str | None = None


class _Citation(Struct):
    cite: str


class _Court(Struct):
    name_abbreviation: str | None = None


class _Analysis(Struct):
    word_count: int | None = None


class Case(Struct):
    name_abbreviation: str
    file_name: str
    citations: list[_Citation]
    name: str | None = None
    decision_date: str | None = None
    docket_number: str | None = None
    first_page: str | None = None
    last_page: str | None = None
    court: _Court | None = None
    analysis: _Analysis | None = None

    def record(self, slug: str, folder: str) -> CaseRecord:
        # The page range is that of the volume which holds the file, so its citation goes first.
        cites = sorted((one.cite for one in self.citations), key=lambda cite: not self._is_own(cite, folder))
        last_page = re.search(r"\d+$", self.last_page or "")
        has_range = last_page and cites and self._is_own(cites[0], folder)
        return CaseRecord(
            name=self.name_abbreviation,
            citations=tuple(cites),
            date=self.decision_date or "",
            court=courts.court_id(self.court.name_abbreviation or "") or "" if self.court else "",
            docket=self.docket_number or "",
            full_name="" if self.name == self.name_abbreviation else (self.name or "")[:LONGEST_CAPTION],
            last_page=page_number(last_page[0]) if last_page and has_range else 0,
            words=self.analysis.word_count if self.analysis else None,
            url=links.caselaw(slug, folder, self.file_name),
            id=f"caselaw:{slug}/{folder}/{self.file_name}",
        )

    def _is_own(self, written: str, folder: str) -> bool:
        cite = parse_cite(written)
        return bool(cite and cite.page == self.first_page and cite.volume == folder.partition("-")[0])


class Caselaw:
    def __init__(self, lookup: Lookup) -> None:
        self._network = lookup.network
        self._cache = lookup.cache
        self._known: dict[str, Kept[Any] | UnavailableError] = {}
        self._locks: dict[str, threading.Lock] = defaultdict(threading.Lock)

    def at(self, cite: Cite) -> Listing | None:
        """The first case that starts on the page. None if the project doesn't have the volume."""
        found = [self._case(slug, folder, cite) for slug, folder in self._folders(cite)]
        records = tuple(kept.value for kept in found if kept.value)
        return Listing("caselaw", found[0].checked_at, "citation", records, cite, is_whole=False) if found else None

    def volume(self, cite: Cite, name: str | None) -> Listing | None:
        found = [self._cases(slug, folder) for slug, folder in self._folders(cite)]
        records = Volume((record for kept in found for record in kept.value), cite).around(cite, name)
        return Listing("caselaw", found[0].checked_at, "volume", records, cite) if found else None

    def opinions(self, record: CaseRecord) -> tuple[Opinion, ...]:
        def parse(reply: Reply) -> tuple[Opinion, ...]:
            html = reply.body.decode()
            if reply.status == 200 and not ("casebody" in html and "</section>" in html[-200:]):
                raise ValueError("not a case")
            return read_opinions(html) if reply.status == 200 else ()

        volume, _, file_name = record.id.removeprefix("caselaw:").rpartition("/")
        path = f"/{volume}/html/{file_name}.html"
        return self._fetch("caselaw-text", tuple[Opinion, ...], path, parse).value

    def health(self) -> Health:
        try:
            self._network.fetch(POOL, Request("/ReportersMetadata.json"), _slugs)
        except UnavailableError as failure:
            return Health(SERVICE.title, False, failure.reason, "Without it, cases need a CourtListener token.")
        return Health(SERVICE.title, True, "answers; needs no key; holds cases up to about 2019")

    def _folders(self, cite: Cite) -> list[tuple[str, str]]:
        if not cite.number or cite.reporter == "WL" or "LEXIS" in cite.reporter:
            return []
        slugs = self._shared("caselaw-reporters", dict[str, list[str]], "/ReportersMetadata.json", _slugs).value
        # The two reporters called "Ct. Cl." overlap in their volumes; the federal one is the one that is cited.
        return [
            (slug, folder)
            for slug in slugs.get(cite.series, ())
            if slug != "wv-ct-cl"
            for folder in self._volumes(slug).get(cite.volume, ())
        ]

    def _volumes(self, slug: str) -> dict[str, list[str]]:
        def parse(reply: Reply) -> dict[str, list[str]]:
            folders = defaultdict(list)
            for volume in reply.json(list[_Volume]) if reply.status == 200 else ():
                folders[volume.volume_number].append(volume.volume_folder or volume.volume_number)
            return folders

        return self._shared("caselaw-volumes", dict[str, list[str]], f"/{slug}/VolumesMetadata.json", parse).value

    def _case(self, slug: str, folder: str, cite: Cite) -> Kept[CaseRecord | None]:
        def parse(reply: Reply) -> CaseRecord | None:
            return reply.json(Case).record(slug, folder) if reply.status == 200 else None

        return self._shared(
            "caselaw-case", CaseRecord | None, f"/{slug}/{folder}/cases/{cite.number:04}-01.json", parse
        )

    def _cases(self, slug: str, folder: str) -> Kept[list[CaseRecord]]:
        def parse(reply: Reply) -> list[CaseRecord]:
            return [case.record(slug, folder) for case in reply.json(list[Case])]

        path = f"/{slug}/{folder}/CasesMetadata.json"
        return self._shared("caselaw-volume", list[CaseRecord], path, parse, answers=(200,))

    def _shared(
        self, name: str, shape: Any, path: str, parse: Callable[[Reply], Value], answers: tuple[int, ...] = (200, 404)
    ) -> Kept[Value]:
        """Fetched once, however many threads want it at the same time."""
        with self._locks[path]:
            if path not in self._known:
                try:
                    self._known[path] = self._fetch(name, shape, path, parse, answers)
                except UnavailableError as failure:
                    self._known[path] = failure
        known = self._known[path]
        if isinstance(known, UnavailableError):
            raise UnavailableError(known.code, known.reason, known.status)
        return known

    def _fetch(
        self, name: str, shape: Any, path: str, parse: Callable[[Reply], Value], answers: tuple[int, ...] = (200, 404)
    ) -> Kept[Value]:
        shelf: Shelf[Value] = Shelf(self._cache, name, self._network.origin(SERVICE), shape, _LIFETIME)
        request = Request(quote(path), headers={"Accept": "*/*"}, answers=answers)
        return shelf.get_or_fetch(path, lambda: self._network.fetch(POOL, request, parse))


def _slugs(reply: Reply) -> dict[str, list[str]]:
    slugs = defaultdict(list)
    for reporter in reply.json(list[_Reporter]):
        slugs[squash(reporter.short_name)].append(reporter.slug)
    if not slugs:
        raise ValueError("no reporters")
    return slugs
