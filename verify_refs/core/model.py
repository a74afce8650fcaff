"""The frozen types that all stages share. Their field names are those of the JSON report."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from verify_refs.core.source_text import TextReader, TextSort

Claim = TypeVar("Claim", bound=Hashable, covariant=True)


class Verdict(StrEnum):
    """What became of a reference. Listed gravest first."""

    NONEXISTENT = "nonexistent"
    NOT_FOUND = "not_found"
    MISCITED = "miscited"
    UNCHECKED = "unchecked"
    VERIFIED = "verified"
    SKIPPED = "skipped"


ACCUSING_VERDICTS = (Verdict.NONEXISTENT, Verdict.NOT_FOUND, Verdict.MISCITED)


class Severity(StrEnum):
    """How much a finding matters. Only an error fails a run."""

    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class ReasonCode(StrEnum):
    """Why something is unchecked."""

    OUTAGE = "outage"
    QUOTA = "quota"
    NO_KEY = "no-key"
    OFFLINE = "offline"
    COVERAGE = "coverage"
    PRIVATE_INDEX = "private-index"
    BY_HAND = "by-hand"
    NOTHING_FOUND = "nothing-found"
    FAULT = "fault"  # verify-refs crashed on it


# What a user can let pass. Nothing is known of what we crashed on, so that never does.
ALLOWABLE = tuple(code for code in ReasonCode if code is not ReasonCode.FAULT)


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Location(Struct, frozen=True):
    """Where a mention stands. Lines, columns and pages count from 1; `start` and `end` index the text as read."""

    path: str
    line: int = 1
    column: int = 1
    page: int | None = None
    start: int = 0
    end: int = 0
    printed_page: str | None = None  # the number on the page itself, which a cover or front matter sets apart
    heading: str | None = None  # in a Word file, the start of the heading above
    opening: str | None = None  # in a word processor's file, the first words of the paragraph


class Comparison(Struct, frozen=True):
    """Something cited beside what the source has: a field, a quotation, or a sentence and the page that it cites."""

    label: str
    cited: str
    found: str


class Finding(Struct, frozen=True):
    """One thing wrong with a mention. With a `reason_code`, a part of it, such as a quotation, went unchecked."""

    rule: str
    severity: Severity
    message: str
    location: Location | None = None  # the pipeline fills in the mention's own
    comparisons: tuple[Comparison, ...] = ()
    reason_code: ReasonCode | None = None


class Rule(Struct, frozen=True):
    """A sort of finding, with the texts that `explain`, SARIF and docs/rules.md show."""

    id: str
    severity: Severity
    meaning: str
    when_wrong: str
    remedy: str

    def finding(
        self,
        message: str,
        *comparisons: Comparison,
        severity: Severity | None = None,
        location: Location | None = None,
        reason_code: ReasonCode | None = None,
    ) -> Finding:
        return Finding(self.id, severity or self.severity, message, location, comparisons, reason_code)


class Evidence(Struct, frozen=True):
    """One source's answer: the record that it gave or, with `record` empty, that it had none."""

    source: str
    summary: str  # one line for people, such as "J.D. v. Azar, 925 F.3d 1291 (D.C. Cir. 2019)" or "No such title"
    url: str | None = None
    record: dict[str, Any] = {}
    checked_at: str | None = None  # when the source answered, or the date of an index
    comparisons: tuple[Comparison, ...] = ()


class Statement(Struct, frozen=True):
    """A sentence that cites a source. It never leaves the machine."""

    text: str  # on one line, without the citation
    location: Location  # of the citation in the running text


class Passage(Struct, frozen=True):
    """Some of a source's own words."""

    text: str
    page: int | None = None  # where it begins
    part: str | None = None  # where it isn't the source's own voice, such as "a dissent"
    is_off_pin: bool = False  # the citation names other pages


class Support(Struct, frozen=True):
    """A citing sentence beside the closest passages of its source. That it isn't weak doesn't make it supported."""

    sentence: str
    location: Location
    compared_with: TextSort | None = None  # None where it was not compared, and then `reason` says why
    reason: str | None = None
    score: float | None = None  # 0 for no word in common; it has no upper limit
    is_weak: bool = False
    passages: tuple[Passage, ...] = ()  # closest first


class Judgement(Struct, frozen=True):
    """What a kind decided about one mention."""

    verdict: Verdict | None  # None only before a look-up
    findings: tuple[Finding, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    reason: str | None = None
    reason_code: ReasonCode | None = None
    search_url: str | None = None  # where a person can look by hand
    read_text: TextReader | None = None  # of the source that was found


class Mention(Struct, Generic[Claim], frozen=True):
    """One place where a document refers to something."""

    kind: str
    text: str
    location: Location
    # Mentions with one identity are one entry of the report, and a sign-off covers that identity. So it holds what is
    # cited, but no pin or quotation, and nothing that re-wrapping or moving the text would change.
    identity: str
    cited: dict[str, Any]
    claim: Claim  # the kind's own frozen account of the mention, which its judge reads
    # What is known with no look-up. With a verdict it is final; without, its findings join those of the look-up.
    decided: Judgement | None = None
    label: str | None = None  # the document's own name for it: "[12]" or a BibTeX key
    tentative: bool = False  # gives way to another kind that claims the same span
    details: tuple[str, ...] = ()  # its own pin and quotations, as written; a new one makes a sign-off lapse
    statements: tuple[Statement, ...] = ()  # what it is cited for


class SignOff(Struct, frozen=True):
    """A person's record that they checked a reference by hand."""

    by: str
    date: str
    reason: str


class Suppression(Struct, frozen=True):
    """Why a reference counts against a run less than it would have."""

    by: Literal["settings", "comment", "sign-off"]
    reason: str
    findings: tuple[Finding, ...] = ()  # as they were
    waives_check: bool = True  # whether it may also stay unchecked
    sign_off: SignOff | None = None


class Reference(Struct, frozen=True):
    """All identical mentions of one thing, with their verdict."""

    kind: str
    text: str
    cited: dict[str, Any]
    locations: tuple[Location, ...]
    verdict: Verdict | None
    identity: str = ""
    label: str | None = None
    details: tuple[str, ...] = ()
    reason: str | None = None
    reason_code: ReasonCode | None = None
    findings: tuple[Finding, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    search_url: str | None = None
    suppressed: Suppression | None = None
    support: tuple[Support, ...] = ()  # one for each sentence that cites it, if it was found

    def has(self, severity: Severity) -> bool:
        return bool(self.findings) and severity in [finding.severity for finding in self.findings]

    @property
    def is_found(self) -> bool:
        return self.verdict in (Verdict.VERIFIED, Verdict.MISCITED)

    @property
    def record(self) -> dict[str, Any]:
        """The first record in the evidence, if the reference was found; otherwise empty."""
        return next((each.record for each in self.evidence if each.record and self.is_found), {})

    @property
    def gaps(self) -> set[ReasonCode]:
        """Why the reference, or a part of it, still needs checking."""
        codes = {finding.reason_code for finding in self.findings if finding.reason_code}
        waived = self.suppressed and self.suppressed.waives_check
        if self.reason_code and self.verdict is Verdict.UNCHECKED and not waived:
            codes.add(self.reason_code)
        return codes


class File(Struct, frozen=True):
    """One input. `error` says why it, or a part of it, could not be read."""

    path: str
    error: str | None = None
    reason_code: ReasonCode | None = None  # `--allow` can let an error pass only if it has one of ALLOWABLE
    sha256: str | None = None
    findings: tuple[Finding, ...] = ()  # about the file itself, such as a setting that a change adds


class Report(Struct, frozen=True):
    """The outcome of a run. Every output format is a view of it."""

    files: tuple[File, ...]
    references: tuple[Reference, ...]
    looked_up: bool = True  # False for `extract`
    allowed: frozenset[ReasonCode] = frozenset()
    excluded_files: int = 0  # left out by the project's settings
    interrupted: bool = False
    created_at: str = ""
    texts: dict[str, str] = {}  # each file's text by path, kept only for views that show it
    scans: dict[str, Any] = {}  # likewise, what text recognition made of its pages, for an annotated copy

    @property
    def summary(self) -> dict[str, int]:
        """How many references have each verdict."""
        counts = Counter(reference.verdict for reference in self.references)
        return {verdict.value: counts[verdict] for verdict in Verdict}

    @property
    def suppressed(self) -> dict[str, int]:
        counts = Counter(reference.suppressed.by for reference in self.references if reference.suppressed)
        return {
            "settings": counts["settings"],
            "comments": counts["comment"],
            "sign_offs": counts["sign-off"],
            "excluded_files": self.excluded_files,
        }

    @property
    def exit_status(self) -> Literal[0, 1, 3]:
        """0 when all is well, 1 for an error, 3 when there is none but the check is incomplete."""
        if any(reference.has(Severity.ERROR) for reference in self.references):
            return 1
        unread = any(file.error and file.reason_code not in self.allowed for file in self.files)
        unchecked = self.looked_up and any(reference.gaps - self.allowed for reference in self.references)
        return 3 if unread or unchecked or self.interrupted else 0

    def file_findings(self) -> list[tuple[Location, Finding]]:
        return [(each.location or Location(file.path), each) for file in self.files for each in file.findings]

    def worst_first(self) -> list[Reference]:
        return sorted(self.references, key=_urgency)

    def findings(self) -> Iterator[tuple[Reference, Finding]]:
        return ((reference, finding) for reference in self.worst_first() for finding in reference.findings)


_GRAVITY: dict[Verdict | None, int] = {verdict: rank for rank, verdict in enumerate([*Verdict, None])}


def gravest(judgements: Iterable[Judgement]) -> Judgement:
    return min(judgements, key=lambda judgement: _GRAVITY[judgement.verdict])


def _urgency(reference: Reference) -> tuple[bool, bool, bool, int]:
    return (
        not reference.has(Severity.ERROR),
        not reference.has(Severity.WARNING),
        not reference.gaps,
        _GRAVITY[reference.verdict],
    )
