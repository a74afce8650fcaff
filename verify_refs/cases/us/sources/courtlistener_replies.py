"""CourtListener's replies, as far as we read them."""

from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.cases.record import LONGEST_CAPTION, CaseRecord, Opinion
from verify_refs.cases.us import links
from verify_refs.cases.us.sources.opinion_html import opinion_type, read_opinions
from verify_refs.net import Reply
from verify_refs.text.normalise import squeeze

CLUSTER_FIELDS = "id,case_name,case_name_full,date_filed,date_filed_is_approximate,citations,absolute_url"
TEXT_FIELDS = "type,html_with_citations,xml_harvard,plain_text"


class _Citation(Struct):
    volume: str | int
    reporter: str
    page: str


class Cluster(Struct):
    id: int
    case_name: str | None = None
    case_name_full: str | None = None
    date_filed: str | None = None
    date_filed_is_approximate: bool = False
    citations: list[_Citation] = []
    absolute_url: str | None = None

    def record(self) -> CaseRecord:
        return CaseRecord(
            name=(self.case_name or "")[:LONGEST_CAPTION],
            citations=tuple(f"{one.volume} {one.reporter} {one.page}" for one in self.citations),
            date=(self.date_filed or "")[: 4 if self.date_filed_is_approximate else 10],
            full_name=(self.case_name_full or "")[:LONGEST_CAPTION],
            url=_link(self.absolute_url),
            id=f"courtlistener:{self.id}",
        )


class LookedUp(Struct):
    start_index: int
    status: int
    clusters: list[Cluster]
    normalized_citations: list[str] = []


class Result(
    Struct, rename={"name": "caseName", "name_full": "caseNameFull", "date": "dateFiled", "number": "docketNumber"}
):
    """An opinion or a docket."""

    name: str | None
    name_full: str | None = None
    case_name_full: str | None = None
    date: str | None = None
    number: str | None = None
    court_id: str | None = None
    citation: list[str] | None = None
    cluster_id: int | None = None
    absolute_url: str | None = None
    docket_absolute_url: str | None = None

    def record(self) -> CaseRecord:
        return CaseRecord(
            name=(self.name or "")[:LONGEST_CAPTION],
            citations=tuple(self.citation or ()),
            date=(self.date or "")[:10],
            court=self.court_id or "",
            docket=self.number or "",
            full_name=(self.name_full or self.case_name_full or "")[:LONGEST_CAPTION],
            url=_link(self.absolute_url if self.cluster_id else self.docket_absolute_url),
            id=f"courtlistener:{self.cluster_id}" if self.cluster_id else "",
            is_docket=not self.cluster_id,
        )


class Results(Struct):
    results: list[Result]
    next: str | None
    count: int | None = None


class _Text(Struct):
    type: str
    html_with_citations: str | None = None
    xml_harvard: str | None = None
    plain_text: str | None = None

    def opinions(self) -> tuple[Opinion, ...]:
        if html := self.html_with_citations or self.xml_harvard:
            return read_opinions(html, opinion_type(self.type))
        return (Opinion(squeeze(self.plain_text), opinion_type(self.type)),) if self.plain_text else ()


class _Texts(Struct):
    results: list[_Text]
    next: str | None = None


class Window(Struct):
    scope: str
    limit: int
    remaining: int
    window_seconds: int


class Usage(Struct):
    current_usage: list[Window]


class _Throttled(Struct):
    wait_until: datetime | None = None


def read_texts(reply: Reply) -> tuple[Opinion, ...]:
    page = reply.json(_Texts)
    texts = [(text.type, text.opinions()) for text in page.results]
    # A cluster may hold its opinions twice: one by one, and run together with no word of who wrote which.
    separate = [(kind, opinions) for kind, opinions in texts if "combined" not in kind]
    has_lead = any(opinion_type(kind) == "majority" for kind, _ in separate)
    is_separate = has_lead and all(opinions for _, opinions in separate)
    is_combined = any(opinions for kind, opinions in texts if "combined" in kind)
    is_excerpt = bool(page.next) or not (is_separate or is_combined)
    chosen = separate if is_separate else texts
    return tuple(replace(opinion, is_excerpt=is_excerpt) for _, opinions in chosen for opinion in opinions)


def told_to_wait(reply: Reply) -> float | None:
    """The throttle on citations names a time in its body, and sends no Retry-After."""
    until = reply.json(_Throttled).wait_until
    return max((until.astimezone(UTC) - datetime.now(UTC)).total_seconds(), 0) if until else None


def _link(path: str | None) -> str:
    return links.COURTLISTENER + path if path and path.startswith("/") else ""
