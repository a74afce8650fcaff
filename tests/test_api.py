import asyncio
import threading

import pytest

import verify_refs
from tests.loopback import Answer
from tests.samples import INDEX, VARGHESE
from verify_refs import Verdict


def test_paths_text_and_names(isolated, pypi):
    isolated.write({"brief.txt": VARGHESE})
    report = verify_refs.check(
        isolated.folder / "brief.txt", text="six\n", name="requirements.txt", packages="pypi:zzfake-a", indexes=INDEX
    )
    assert [each.verdict for each in report.references] == [Verdict.NONEXISTENT, Verdict.VERIFIED, Verdict.NONEXISTENT]
    assert report.exit_status == 1


def test_every_form_works_inside_an_event_loop(isolated, pypi):
    async def notebook():
        plain = verify_refs.check(packages=["pypi:six"])
        return (
            plain,
            await verify_refs.check_async(packages=["pypi:six"]),
            await verify_refs.extract_async(text=VARGHESE),
        )

    verdicts = [report.references[0].verdict for report in asyncio.run(notebook())]
    assert verdicts == [Verdict.VERIFIED, Verdict.VERIFIED, None]


def test_cancelling_ends_the_requests(isolated, services):
    asked, released = threading.Event(), threading.Event()
    services.handlers["pypi"] = lambda _: (asked.set(), released.wait(60), Answer("", 503))[-1]

    async def impatient():
        task = asyncio.create_task(verify_refs.check_async(packages=["pypi:six"]))
        await asyncio.to_thread(asked.wait)
        task.cancel()
        await task

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(impatient())
    released.set()
    assert len(services.log) == 1


@pytest.mark.parametrize("options", [{}, {"text": "", "only": "treaties"}, {"text": "", "indexes": "nowhere"}])
def test_wrong_usage(isolated, options):
    with pytest.raises(verify_refs.UsageError):
        verify_refs.check(**options)


def test_text_belongs_to_the_project_around_the_working_folder(isolated, services):
    isolated.write({".npmrc": "@acme:registry=https://npm.acme.example/\n"})
    [reference] = verify_refs.check(text="npm i @acme/x\n").references
    assert (reference.reason_code, services.log) == ("private-index", [])


def test_a_user_with_no_home_is_told_to_set_one(isolated, monkeypatch):
    monkeypatch.setattr("os.path.expanduser", lambda path: path)
    with pytest.raises(verify_refs.UsageError, match="Set HOME"):
        verify_refs.check(text="nothing")
