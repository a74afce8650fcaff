"""The pages, and what their forms do."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from verify_refs import reports
from verify_refs.configuration import store_key
from verify_refs.core.errors import UnreadableError, UsageError, describe_crash
from verify_refs.core.limits import UPLOAD_BYTES
from verify_refs.core.model import Report
from verify_refs.core.settings import Settings
from verify_refs.documents import Source
from verify_refs.pipeline import signoffs
from verify_refs.reports import annotate, html
from verify_refs.reports.status import Status, outcome
from verify_refs.web.advice import in_plain_words
from verify_refs.web.checks import Attempt, Check, Checks
from verify_refs.web.guard import TOO_LARGE, Guard
from verify_refs.web.keyring import Keyring
from verify_refs.web.matters import Matters
from verify_refs.web.signing import Signing, key_of
from verify_refs.web.uploads import uploaded

_DOWNLOADS = {"html": "html", "csv": "spreadsheet", "json": "json"}  # the format for each suffix
_GONE = "This check has been discarded. Check the document again."


def create_app(port: int, token: str, ticket: str, load_settings: Callable[[], Settings]) -> ASGIApp:
    pages = _Pages(f"/{token}/", load_settings)
    routes = [
        Route("/", pages.home),
        Route("/keys", pages.save_key, methods=["POST"]),
        Route("/checks", pages.start, methods=["POST"]),
        Route("/checks/{id}/", pages.result),
        Route("/checks/{id}/progress", pages.progress),
        Route("/checks/{id}/stop", pages.stop, methods=["POST"]),
        Route("/checks/{id}/again", pages.again, methods=["POST"]),
        Route("/checks/{id}/forget", pages.forget, methods=["POST"]),
        Route("/checks/{id}/sign-off", pages.sign_off, methods=["POST"]),
        Route("/checks/{id}/matter", pages.choose_matter, methods=["POST"]),
        Route("/checks/{id}/report.{format}", pages.download_report),
        Route("/checks/{id}/annotated/{place:int}", pages.download_annotated),
        Route("/checks/{id}/sign-offs/{place:int}", pages.download_sign_offs),
    ]
    handlers = dict.fromkeys([UsageError, UnreadableError, HTTPException, OSError], pages.problem)
    app = Starlette(routes=[Mount(f"/{token}", routes=routes)], exception_handlers={**handlers, 500: pages.problem})
    return Guard(app, port, token, ticket)


class _Pages:
    def __init__(self, home: str, load_settings: Callable[[], Settings]) -> None:
        self._home = home
        self._load_settings = load_settings
        self._checks = Checks(load_settings)
        self._keyring = Keyring(load_settings)
        self._templates = html.templates(__package__)
        self._signer = ""  # the name on the last sign-off, offered for the next

    def _page(self, name: str, status: int = 200, **context: Any) -> Response:
        return HTMLResponse(self._templates.get_template(name).render(home=self._home, **context), status)

    def _go_to(self, path: str) -> Response:
        return RedirectResponse(self._home + path, 303)

    def _check(self, request: Request) -> Check:
        check = self._checks.by_id.get(request.path_params["id"])
        if check is None:
            raise HTTPException(404, _GONE)
        return check

    def _signed(self, request: Request) -> tuple[Signing, Report]:
        """Return the results with the sign-offs as they stand now."""
        attempt = self._check(request).attempt
        if attempt.failure or attempt.state != "finished":
            raise UsageError(attempt.failure or "This check is running again. Try once more when it has finished.")
        signing = Signing(attempt.checked, Matters())
        return signing, attempt.report(signing)

    def _source(self, request: Request) -> Source:
        sources, place = self._check(request).upload.sources, request.path_params["place"]
        if place >= len(sources):
            raise HTTPException(404, _GONE)
        source: Source = sources[place]
        return source

    def problem(self, request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            status, message = error.status_code, error.detail
        elif isinstance(error, UsageError | UnreadableError | OSError):
            status, message = 400, str(error)
        else:
            status, message = 500, describe_crash(error)
        check = self._checks.by_id.get(request.path_params.get("id", ""))
        return self._page("problem.html", status, message=in_plain_words(message), check=check)

    def home(self, request: Request) -> Response:
        checks, matters = list(self._checks.by_id.values()), Matters()
        self._keyring.note_rejections(check.attempt for check in checks)
        return self._page(
            "home.html",
            checks=[(check, *_outcome(check.attempt, matters)) for check in reversed(checks)],
            keys=self._keyring.keys(),
            offline=self._load_settings().offline,
            most_bytes=UPLOAD_BYTES,
            too_large=TOO_LARGE,
        )

    async def save_key(self, request: Request) -> Response:
        form = await _fields(request, "service", "key", "remove")
        if form["remove"]:
            await run_in_threadpool(store_key, form["service"], "")
        else:
            await run_in_threadpool(self._keyring.save, form["service"], form["key"])
        return self._go_to("#keys")

    async def start(self, request: Request) -> Response:
        return self._go_to(f"checks/{self._checks.start(await uploaded(request)).id}/")

    async def again(self, request: Request) -> Response:
        self._checks.repeat(check := self._check(request))
        return self._go_to(f"checks/{check.id}/")

    async def forget(self, request: Request) -> Response:
        if check := self._checks.by_id.get(request.path_params["id"]):  # another tab may have been first
            self._keyring.note_rejections([check.attempt])
            self._checks.forget(check)
        return self._go_to("")

    def stop(self, request: Request) -> Response:
        (check := self._check(request)).attempt.stop()
        return self._go_to(f"checks/{check.id}/")

    async def progress(self, request: Request) -> Response:
        attempt = self._check(request).attempt
        service, seconds = attempt.tally.longest_wait()
        return JSONResponse(
            {
                "finished": attempt.state == "finished",
                "queued": attempt.state == "waiting",
                "tasks": [step._asdict() for step in attempt.tally.steps()],
                "held": {"service": service, "seconds": seconds},
                "secondsLeft": attempt.tally.seconds_left(),
            }
        )

    def result(self, request: Request) -> Response:
        if (check := self._check(request)).attempt.state != "finished":
            return self._page("progress.html", check=check)
        signing, report = self._signed(request)
        read = {file.path for file in report.files if not file.error or file.path in report.texts}
        sources = list(enumerate(check.upload.sources))
        page = html.render_page(
            self._templates,
            "result.html",
            report,
            home=self._home,
            annotatable=[(n, one) for n, one in sources if one.path in read and one.format in annotate.FORMATS],
            with_sign_offs=[(n, one) for n, one in sources if signing.matter_of[one.path].accepted],
            several=len(sources) > 1,
            needs_key=any(not reference.gaps.isdisjoint({"no-key", "quota"}) for reference in report.references),
            signer=self._signer,
            signing=signing,
            key_of=key_of,
        )
        return HTMLResponse(page)

    async def sign_off(self, request: Request) -> Response:
        form = await _fields(request, "key", "by", "reason", "revoke")
        signing, report = await run_in_threadpool(self._signed, request)
        reference = next((each for each in report.references if key_of(each) == form["key"]), None)
        if reference is None:
            raise UsageError("The report has changed since this page was loaded. Load it again.")
        if form["revoke"]:
            await run_in_threadpool(signing.revoke, reference)
        else:
            await run_in_threadpool(signing.sign_off, reference, form["by"], form["reason"])
            self._signer = form["by"]
        return self._go_to(f"checks/{self._check(request).id}/")

    async def choose_matter(self, request: Request) -> Response:
        form = await _fields(request, "draft", "join")
        signing, _ = await run_in_threadpool(self._signed, request)
        if form["join"]:
            await run_in_threadpool(Matters().join, signing.draft(form["draft"]), form["join"])
        else:
            await run_in_threadpool(Matters().separate, signing.draft(form["draft"]))
        return self._go_to(f"checks/{self._check(request).id}/")

    def download_report(self, request: Request) -> Response:
        sources, suffix = self._check(request).upload.sources, request.path_params["format"]
        if suffix not in _DOWNLOADS:
            raise HTTPException(404, "There is no such format.")
        _, report = self._signed(request)
        stem = _file_name(sources[0]).stem if len(sources) == 1 else "references"
        return _download(reports.render(report, _DOWNLOADS[suffix]).encode(errors="replace"), f"{stem}-report.{suffix}")

    def download_annotated(self, request: Request) -> Response:
        source, (_, report) = self._source(request), self._signed(request)
        copy = annotate.annotated_copy(source, report)
        return _download(copy, f"{_file_name(source).stem}-annotated.{source.format}")

    def download_sign_offs(self, request: Request) -> Response:
        source, (signing, _) = self._source(request), self._signed(request)
        return _download(signing.matter_of[source.path].store.read_bytes(), _file_name(source).name + signoffs.SUFFIX)


def _outcome(attempt: Attempt, matters: Matters) -> tuple[Status, str]:
    """A check's line in the list."""
    if attempt.state != "finished":
        return Status.PENDING, "Waiting for its turn" if attempt.state == "waiting" else "Being checked"
    with suppress(UsageError):  # its own page gives the cause
        if not attempt.failure:
            return outcome(attempt.report(Signing(attempt.checked, matters)))
    return Status.OPEN, "It could not be checked"


async def _fields(request: Request, *names: str) -> dict[str, str]:
    async with request.form(max_files=0) as form:
        return {name: str(form.get(name, "")) for name in names}


def _file_name(source: Source) -> PurePosixPath:
    return PurePosixPath("text.txt" if source.path == "-" else source.path)


def _download(content: bytes, name: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, headers={"Content-Disposition": disposition}, media_type="application/octet-stream")
