"""The Python API. It runs no event loop of its own, so the plain forms also work inside one, as in Jupyter."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TypedDict, Unpack

from verify_refs import catalogue, configuration
from verify_refs.core.errors import UsageError
from verify_refs.core.model import ALLOWABLE, ReasonCode, Reference, Report, Verdict
from verify_refs.core.settings import Settings, index_address
from verify_refs.documents import Source
from verify_refs.pipeline import Job, Run

__all__ = ["Reference", "Report", "UsageError", "Verdict", "check", "check_async", "extract", "extract_async"]

PathLike = str | os.PathLike[str]


class Options(TypedDict, total=False):
    text: str | bytes  # a document to check in place of, or beside, the paths
    name: str  # the file name that `text` is read as, such as "requirements.txt"
    packages: Iterable[str]  # such as "pypi:requests"
    only: str | Iterable[str]
    changed_since: str
    offline: bool
    indexes: PathLike | Iterable[PathLike]
    trusted_indexes: str | Iterable[str]
    no_cache: bool
    allow: str | Iterable[str]


def check(*paths: PathLike, **options: Unpack[Options]) -> Report:
    """Look up every reference in files, folders or `text`. Raises UsageError for a wrong path or setting."""
    return _finish(_prepare(paths, options, look_up=True))


def extract(*paths: PathLike, **options: Unpack[Options]) -> Report:
    """The same report with no look-ups: what was found, and so what `check` would send."""
    return _finish(_prepare(paths, options, look_up=False))


async def check_async(*paths: PathLike, **options: Unpack[Options]) -> Report:
    """`check`, without holding up the event loop. Cancelling it ends its requests."""
    return await _in_thread(paths, options, look_up=True)


async def extract_async(*paths: PathLike, **options: Unpack[Options]) -> Report:
    """`extract`, without holding up the event loop."""
    return await _in_thread(paths, options, look_up=False)


def _prepare(paths: tuple[PathLike, ...], options: Options, *, look_up: bool) -> Run:
    return Run(*job_for(paths, options, look_up=look_up))


def job_for(paths: Iterable[PathLike], options: Options, *, look_up: bool) -> tuple[Job, Settings]:
    """What a call asks for. This is for the Action, and is no part of the public API."""
    if unknown := sorted(options.keys() - Options.__annotations__.keys()):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
    inputs: list[str | Source] = [os.fspath(path) for path in paths]
    if (text := options.get("text")) is not None:
        name = options.get("name", "-")
        inputs.append(Source(name, text) if isinstance(text, bytes) else Source.of_text(name, text))
    inputs += [Source(name, name.encode(), role="package") for name in _each(options.get("packages", ()))]
    if not inputs:
        raise UsageError("Give a path, `text` or `packages` to check.")
    chosen = configuration.load(
        kinds=_among("only", options.get("only", ()), catalogue.options()),
        offline=options.get("offline"),
        indexes=tuple(map(index_address, _each(options.get("indexes", ())))),
        trusted_indexes=_each(options.get("trusted_indexes", ())),
        no_cache=options.get("no_cache", False),
        allow=frozenset(map(ReasonCode, _among("allow", options.get("allow", ()), ALLOWABLE))),
    )
    return Job(inputs, look_up, options.get("changed_since"), folder=Path()), chosen


def _each(values: PathLike | Iterable[PathLike]) -> tuple[str, ...]:
    return (os.fspath(values),) if isinstance(values, str | os.PathLike) else tuple(map(str, values))


def _among(option: str, values: str | Iterable[str], choices: tuple[str, ...]) -> tuple[str, ...]:
    given = _each(values)
    configuration.check_among(f"`{option}`", given, choices)
    return given


def _finish(run: Run) -> Report:
    report = run.report()
    if report.interrupted:
        raise KeyboardInterrupt  # the caller's loop must stop too
    return report


async def _in_thread(paths: tuple[PathLike, ...], options: Options, *, look_up: bool) -> Report:
    import asyncio

    run = await asyncio.to_thread(_prepare, paths, options, look_up=look_up)
    try:
        return await asyncio.to_thread(run.report)
    except asyncio.CancelledError:
        run.interrupt()
        raise
