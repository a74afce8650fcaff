"""The pages, and what their forms do."""

import os
from collections.abc import Callable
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

from verify_refs import keys, reports
from verify_refs.documents import Source
from verify_refs.errors import UnreadableError, UsageError, describe_crash
from verify_refs.limits import UPLOAD_BYTES
from verify_refs.pipeline import signoffs
from verify_refs.reports import annotate, html
from verify_refs.settings import KEY_VARIABLES, Settings
from verify_refs.web.checks import Check, Checks, key_of
from verify_refs.web.guard import TOO_LARGE, Guard
from verify_refs.web.uploads import uploaded_sources

_DOWNLOADS = ("html", "csv", "json")
_GONE = "This check is no longer in memory. Check the document again."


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
        self._templates = html.templates(__package__)
        self._signer = ""  # the name on the last sign-off, offered for the next

    def _page(self, name: str, status: int = 200, **context: Any) -> Response:
        return HTMLResponse(self._templates.get_template(name).render(home=self._home, **context), status)

    def _go_to(self, path: str) -> Response:
        return RedirectResponse(self._home + path, 303)

    def _check(self, request: Request, *, finished: bool = True) -> Check:
        check = self._checks.by_id.get(request.path_params["id"])
        if check is None:
            raise HTTPException(404, _GONE)
        if finished and (check.failure or not check.finished):
            raise UsageError(check.failure or "This check has not finished yet.")
        return check

    def _source(self, request: Request) -> Source:
        sources, place = self._check(request).sources, request.path_params["place"]
        if place >= len(sources):
            raise HTTPException(404, _GONE)
        source: Source = sources[place]
        return source

    def problem(self, request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            return self._page("problem.html", error.status_code, message=error.detail)
        if isinstance(error, UsageError | UnreadableError | OSError):
            return self._page("problem.html", 400, message=str(error))
        return self._page("problem.html", 500, message=describe_crash(error))

    async def home(self, request: Request) -> Response:
        settings = self._load_settings()
        return self._page(
            "home.html",
            checks=list(reversed(self._checks.by_id.values())),
            has_key={service: service in settings.keys for service in keys.KEY_PAGES},
            from_environment={service for service, name in KEY_VARIABLES.items() if os.environ.get(name, "").strip()},
            key_pages=keys.KEY_PAGES,
            offline=settings.offline,
            most_bytes=UPLOAD_BYTES,
            too_large=TOO_LARGE,
        )

    async def save_key(self, request: Request) -> Response:
        form = await _fields(request, "service", "key", "remove")
        if not (form["key"].strip() or form["remove"]):
            raise UsageError("Paste the key before you save it.")
        await run_in_threadpool(keys.store_key, form["service"], "" if form["remove"] else form["key"])
        return self._go_to("#keys")

    async def start(self, request: Request) -> Response:
        return self._go_to(f"checks/{self._checks.start(await uploaded_sources(request)).id}/")

    async def again(self, request: Request) -> Response:
        check = self._check(request, finished=False)
        repeated = self._checks.start(check.sources)
        self._checks.forget(check)
        return self._go_to(f"checks/{repeated.id}/")

    async def forget(self, request: Request) -> Response:
        self._checks.forget(self._check(request, finished=False))
        return self._go_to("")

    async def stop(self, request: Request) -> Response:
        (check := self._check(request, finished=False)).stop()
        return self._go_to(f"checks/{check.id}/")

    async def progress(self, request: Request) -> Response:
        check = self._check(request, finished=False)
        return JSONResponse({"finished": check.finished, "tasks": [step._asdict() for step in check.tally.steps()]})

    def result(self, request: Request) -> Response:
        if not (check := self._check(request, finished=False)).finished:
            return self._page("progress.html", check=check)
        report = self._check(request).report()
        read = {file.path for file in report.files if not file.error or file.path in report.texts}
        sources = list(enumerate(check.sources))
        page = html.render_page(
            self._templates,
            "result.html",
            report,
            home=self._home,
            annotatable=[(n, one) for n, one in sources if one.path in read and one.format in annotate.FORMATS],
            with_sign_offs=[(n, one) for n, one in sources if signoffs.load(check.stores[one.path])],
            several=len(sources) > 1,
            needs_key=any(not reference.gaps.isdisjoint({"no-key", "quota"}) for reference in report.references),
            signer=self._signer,
            key_of=key_of,
        )
        return HTMLResponse(page)

    async def sign_off(self, request: Request) -> Response:
        check, form = self._check(request), await _fields(request, "key", "by", "reason", "revoke")
        if form["revoke"]:
            await run_in_threadpool(check.revoke, form["key"])
        else:
            await run_in_threadpool(check.sign_off, form["key"], form["by"], form["reason"])
            self._signer = form["by"]
        return self._go_to(f"checks/{check.id}/")

    def download_report(self, request: Request) -> Response:
        check, format = self._check(request), request.path_params["format"]
        if format not in _DOWNLOADS:
            raise HTTPException(404, "There is no such format.")
        stem = _file_name(check.sources[0]).stem if len(check.sources) == 1 else "references"
        return _download(reports.render(check.report(), format).encode(errors="replace"), f"{stem}-report.{format}")

    def download_annotated(self, request: Request) -> Response:
        source = self._source(request)
        copy = annotate.annotated_copy(source, self._check(request).report())
        return _download(copy, f"{_file_name(source).stem}-annotated.{source.format}")

    def download_sign_offs(self, request: Request) -> Response:
        source = self._source(request)
        store = self._check(request).stores[source.path]
        return _download(store.read_bytes(), _file_name(source).name + signoffs.SUFFIX)


async def _fields(request: Request, *names: str) -> dict[str, str]:
    async with request.form(max_files=0) as form:
        return {name: str(form.get(name, "")) for name in names}


def _file_name(source: Source) -> PurePosixPath:
    return PurePosixPath("text.txt" if source.path == "-" else source.path)


def _download(content: bytes, name: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, headers={"Content-Disposition": disposition}, media_type="application/octet-stream")
