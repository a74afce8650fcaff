"""A case on each side of every number that decides a verdict or a severity."""

import time
from datetime import UTC, datetime, timedelta

import pytest

from tests.packages import fakes
from verify_refs import configuration
from verify_refs.core.progress import Progress
from verify_refs.packages import plan
from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.judge import similar
from verify_refs.packages.judge.dossier import IndexAnswer, PackageDossier
from verify_refs.packages.judge.verdict import judge
from verify_refs.packages.npm.readers import javascript
from verify_refs.packages.pypi.readers import python_code
from verify_refs.packages.sources.record import Package, is_recent
from verify_refs.pipeline.judging import open_sources


@pytest.mark.parametrize(("days", "is_new"), [(182, True), (183, False)])
def test_a_package_is_new_for_half_a_year(days, is_new):
    assert is_recent((datetime.now(UTC).date() - timedelta(days=days)).isoformat()) is is_new


@pytest.mark.parametrize(("rank", "is_imitated"), [(2999, True), (3000, False)])
def test_only_a_very_popular_name_is_imitated(rank, is_imitated):
    name = next(name for name, place in ECOSYSTEMS["pypi"].registry.ranks.items() if place == rank)
    assert (similar.imitated(ECOSYSTEMS["pypi"].registry, f"{name}q") == name) is is_imitated


def test_a_short_name_is_not_imitated():
    assert (
        similar.imitated(ECOSYSTEMS["pypi"].registry, "numpyq"),
        similar.imitated(ECOSYSTEMS["pypi"].registry, "tqdmq"),
    ) == ("numpy", None)


@pytest.mark.parametrize(("seconds", "requests"), [(590, 1), (610, 2)])
def test_a_miss_is_asked_for_again_after_ten_minutes(isolated, services, monkeypatch, seconds, requests):
    fakes.install(services, [])
    clock = time.time
    for later in (0, seconds):
        monkeypatch.setattr(time, "time", lambda later=later: clock() + later)
        with open_sources(configuration.load(), Progress()) as lookup:
            plan.check([PackageClaim("pypi", "zz-absent", "manifest")], lookup)
    assert [asked.path for asked in services.log].count("/simple/zz-absent/") == requests


@pytest.mark.parametrize(("length", "verdict"), [(1000, "miscited"), (1001, "unchecked")])
def test_a_range_too_long_to_compare_is_not_accused(length, verdict):
    answer = IndexAnswer("npm", "npm", Package("npm", "once", ("1.0.0",)), "2027-01-01", lacks_version=True)
    assert (
        judge(PackageClaim("npm", "once", "manifest", "^2".ljust(length)), PackageDossier((answer,))).verdict == verdict
    )


@pytest.mark.parametrize(("distance", "is_guarded"), [(2950, True), (3050, False)])
def test_a_python_guard_has_to_be_near(distance, is_guarded):
    (occurrence,) = python_code.imports(f"try:\n    x = '{'a' * distance}'\n    import zz_a\n")
    assert bool(occurrence.claim.doubt) is is_guarded


@pytest.mark.parametrize(("blocks", "is_guarded"), [(6, True), (7, False)])
def test_a_javascript_guard_has_to_be_near(blocks, is_guarded):
    (occurrence,) = javascript.imports(f"try {{ {'{' * blocks} require('zz-a') {'}' * blocks} }} catch {{}}")
    assert bool(occurrence.claim.doubt) is is_guarded


@pytest.mark.parametrize(("length", "is_bundle"), [(5000, False), (5001, True)])
def test_very_long_lines_show_a_bundle(length, is_bundle):
    (occurrence,) = javascript.imports("f(require('zz-a'))".ljust(length))
    assert bool(occurrence.claim.doubt) is is_bundle
