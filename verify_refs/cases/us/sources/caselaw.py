"""The Caselaw Access Project's static files: free and keyless, up to about 2019, with page ranges and text."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar
from urllib.parse import quote

from msgspec import Struct

from verify_refs.cases.claim import Cite, page_number, parse_cite
from verify_refs.cases.record import LONGEST_CAPTION, CaseRecord, Opinion
from verify_refs.cases.us import courts, links
from verify_refs.cases.us.judge.dossier import Listing
from verify_refs.cases.us.sources.opinion_html import read_opinions
from verify_refs.cases.us.sources.volume import Volume
from verify_refs.lookup import DAY, Answered, Gap, Health, Lookup, Outcome, Question, one_by_one
from verify_refs.net import Pool, Reply, Request, Service
from verify_refs.text.normalise import squash

Value = TypeVar("Value")
SERVICE = Service("caselaw", "The Caselaw Access Project", "https://static.case.law")
POOL = Pool(SERVICE, at_once=8, timeout=30)
_LIFETIME = 90 * DAY  # the files are frozen
_REPORTERS_FILE = "ReportersMetadata.json"
_RECORD_ID = re.compile(r"caselaw:([^/]+/[^/]+)/([^/]+)")


class _Reporter(Struct):
    short_name: str
    slug: str


class VolumeMetadata(Struct):
    volume_number: str
    volume_folder: str | None = None
    reporter_slug: str | None = None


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
        court = self.court and courts.court_id(self.court.name_abbreviation or "")
        return CaseRecord(
            name=self.name_abbreviation,
            citations=tuple(cites),
            date=self.decision_date or "",
            court=court or "",
            docket=self.docket_number or "",
            # A caption as printed differs from its short form, so a mere copy of that says nothing more.
            full_name="" if self.name == self.name_abbreviation else (self.name or "")[:LONGEST_CAPTION],
            last_page=page_number(last_page[0]) if last_page and has_range else 0,
            words=self.analysis.word_count if self.analysis else None,
            url=links.caselaw(slug, folder, self.file_name),
            id=f"caselaw:{slug}/{folder}/{self.file_name}",
        )

    def _is_own(self, written: str, folder: str) -> bool:
        cite = parse_cite(written)
        return bool(cite and cite.page == self.first_page and cite.volume == folder.partition("-")[0])


def _read_reporters(reply: Reply, _path: str) -> dict[str, list[str]]:
    slugs = defaultdict(list)
    for reporter in reply.json(list[_Reporter]):
        # The two reporters called "Ct. Cl." overlap in their volumes; the federal one is the one that is cited.
        if reporter.slug != "wv-ct-cl":
            slugs[squash(reporter.short_name)].append(reporter.slug)
    if not slugs:
        raise ValueError("no reporters")
    return slugs


def _read_volumes(reply: Reply, _path: str) -> dict[str, list[str]]:
    folders = defaultdict(list)
    for volume in reply.json(list[VolumeMetadata]):
        folders[volume.volume_number].append(volume.volume_folder or volume.volume_number)
    if not folders:
        raise ValueError("no volumes")
    return folders


def _read_contents(reply: Reply, path: str) -> list[CaseRecord]:
    return [case.record(*path.split("/")[:2]) for case in reply.json(list[Case])]


def _read_case(reply: Reply, path: str) -> list[CaseRecord]:
    return [reply.json(Case).record(*path.split("/")[:2])] if reply.status == 200 else []


def _read_text(reply: Reply, _path: str) -> tuple[Opinion, ...]:
    html = reply.body.decode()
    if "casebody" not in html or "</section>" not in html[-200:]:
        raise ValueError("not a whole case")
    return read_opinions(html)


def _file(
    name: str, shape: Any, read: Callable[[Reply, str], Value], answers: tuple[int, ...] = (200,)
) -> Question[str, Value]:
    """Declares one sort of file, asked for by its path. A 404 for a file that the site itself lists is a failure."""

    def fetch(lookup: Lookup, path: str) -> Value:
        request = Request(quote(f"/{path}"), headers={"Accept": "*/*"}, answers=answers)
        return lookup.network.fetch(POOL, request, lambda reply: read(reply, path))

    return Question(f"caselaw-{name}", SERVICE, shape, one_by_one(fetch), control=None, hits_last=_LIFETIME)


_REPORTERS = replace(_file("reporters", dict[str, list[str]], _read_reporters), control=_REPORTERS_FILE)
_VOLUMES = _file("volumes", dict[str, list[str]], _read_volumes)
_CONTENTS = replace(_file("contents", list[CaseRecord], _read_contents), control=_REPORTERS)
# A mirror may have the lists without the cases, so only another case's file vouches for a missing one.
_CASE = replace(_file("case", list[CaseRecord], _read_case, answers=(200, 404)), needs_own_hit=True)
_TEXT = replace(_file("text", tuple[Opinion, ...], _read_text), is_bulky=True)


def first_at(lookup: Lookup, cite: Cite) -> Listing | Gap | None:
    """Finds the first case that starts on the page. Returns None if the project doesn't have the volume."""
    return _first_at(lookup, _CASE, cite)


def first_at_with_control(lookup: Lookup, cite: Cite, known: CaseRecord | None) -> Listing | Gap | None:
    """Does the same where a miss will count against a citation. `known` is a case whose file must be there."""
    file = _RECORD_ID.fullmatch(known.id) if known else None
    return _first_at(lookup, replace(_CASE, control=_case_path(*file.groups()) if file else _REPORTERS), cite)


def in_volume(lookup: Lookup, cite: Cite, name: str | None) -> Listing | Gap | None:
    """Finds the volume's cases that are near the page or have a word of the name."""
    found = _from_each_folder(lookup, cite, lambda folder: lookup.ask_one(_CONTENTS, _contents_path(folder)))
    if not isinstance(found, Answered):
        return found
    return Listing(SERVICE.id, found.checked_at, "volume", Volume(found.value, cite).around(cite, name), cite)


def holds(record: CaseRecord) -> bool:
    """Tells whether the record is one of the project's, be it from the site or from an offline index."""
    return bool(_RECORD_ID.fullmatch(record.id))


def opinions(lookup: Lookup, record: CaseRecord) -> Outcome[tuple[Opinion, ...]]:
    return lookup.ask_one(_TEXT, _RECORD_ID.sub(r"\1/html/\2.html", record.id))


def health(lookup: Lookup) -> Health:
    status = "answers; needs no key; holds cases up to about 2019"
    return lookup.health(_REPORTERS, status, "Without it, cases need a CourtListener token.")


def _folders(lookup: Lookup, cite: Cite) -> list[str] | Gap:
    """Lists the folders, such as "f3d/925", that hold the citation's volume."""
    if not cite.number or cite.reporter == "WL" or "LEXIS" in cite.reporter:
        return []
    reporters = lookup.ask_one(_REPORTERS, _REPORTERS_FILE)
    if isinstance(reporters, Gap):
        return reporters
    folders = []
    for slug in reporters.value.get(cite.series, ()):
        volumes = lookup.ask_one(_VOLUMES, f"{slug}/VolumesMetadata.json")
        if isinstance(volumes, Gap):
            return volumes
        folders += [f"{slug}/{folder}" for folder in volumes.value.get(cite.volume, ())]
    return folders


def _from_each_folder(
    lookup: Lookup, cite: Cite, ask: Callable[[str], Outcome[list[CaseRecord]]]
) -> Outcome[list[CaseRecord]] | None:
    """Joins the answers for a volume that is split or doubled."""
    folders = _folders(lookup, cite)
    if isinstance(folders, Gap):
        return folders
    answers = []
    for outcome in map(ask, folders):
        if isinstance(outcome, Gap):
            return outcome
        answers.append(outcome)
    return Answered([record for one in answers for record in one.value], answers[0].checked_at) if answers else None


def _first_at(lookup: Lookup, question: Question[str, list[CaseRecord]], cite: Cite) -> Listing | Gap | None:
    file_name = f"{cite.number:04}-01"

    def ask(folder: str) -> Outcome[list[CaseRecord]]:
        # A case's own file only saves fetching its volume's contents, so it isn't needed once those are at hand.
        path = _contents_path(folder)
        if isinstance(contents := lookup.known(_CONTENTS, [path]).get(path), Answered):
            return Answered([one for one in contents.value if one.id.endswith(f"/{file_name}")], contents.checked_at)
        return lookup.ask_one(question, _case_path(folder, file_name))

    found = _from_each_folder(lookup, cite, ask)
    if not isinstance(found, Answered):
        return found
    return Listing(SERVICE.id, found.checked_at, "citation", tuple(found.value), cite, is_whole=False)


def _case_path(folder: str, file_name: str) -> str:
    return f"{folder}/cases/{file_name}.json"


def _contents_path(folder: str) -> str:
    return f"{folder}/CasesMetadata.json"
