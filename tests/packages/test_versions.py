import pytest

from verify_refs.net import Reply
from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.judge import similar
from verify_refs.packages.pypi import simple_api
from verify_refs.packages.sources.record import Package


@pytest.mark.parametrize(
    ("constraint", "chosen"),
    [
        ("", "1.10"),
        ("==1.2", "1.2.0"),
        ("1.2", "1.2.0"),
        ("~=1.2.0", "1.2.5"),
        ("~1.2", "1.2.5"),
        ("~1", "1.10"),
        ("^0.2.1", "0.2.9"),
        ("^1.2", "1.10"),
        (">= 0.2 < 1", "0.3.0"),
        ("^9 || 0.3.*", "0.3.0"),
        (">=1.*,!=1.10", "1.2.5"),
        (">1.11", "2.0rc1"),
        ("==1.11", "1.11"),
        ("^3", None),
        ("==latest", None),
    ],
)
def test_python_constraints(constraint, chosen):
    versions = ("1.10", "0.2.9", "0.3.0", "1.2.0", "1.2.5", "1.11", "2.0rc1", "not a version")
    assert (
        ECOSYSTEMS["pypi"].registry.choose(Package("pypi", "a", versions, withdrawn={"1.11": ""}), constraint) == chosen
    )


@pytest.mark.parametrize(
    ("constraint", "chosen"),
    [
        ("*", "2.0.0"),
        ("next", "3.0.0-rc.1"),
        ("^1", "1.2.0"),
        ("~1.3", "1.3.0"),
        ("v1.2.0", "1.2.0"),
        ("^9 || 1.0 - 1.2", "1.2.0"),
        ("^3", None),
        ("beta", None),
    ],
)
def test_npm_ranges(constraint, chosen):
    versions = ("1.2.0", "1.3.0", "2.0.0", "3.0.0-rc.1", "odd")
    package = Package("npm", "a", versions, withdrawn={"1.3.0": "x"}, tags={"latest": "2.0.0", "next": "3.0.0-rc.1"})
    assert ECOSYSTEMS["npm"].registry.choose(package, constraint) == chosen


def page(html):
    return simple_api.project(
        Reply(200, {"content-type": "text/html"}, html.encode(), "https://i.example/s/a-b/"), "a-b"
    )


def test_an_index_that_has_only_html():
    package = page(
        '<a href="../../f/A.B-1.0.tar.gz#sha256=0" data-yanked>x</a>'
        '<a href="a_b-1.0-py3-none-any.whl" data-core-metadata="true">x</a>'
        '<a href="a_b-2.0%2Bcpu-1-py3-none-any.whl?signature=1" data-yanked="a &amp; b" data-core-metadata>x</a>'
    )
    assert (package.versions, package.withdrawn) == (("1.0", "2.0+cpu"), {"2.0+cpu": "a & b"})
    assert package.metadata == {"1.0": "https://i.example/s/a-b/a_b-1.0-py3-none-any.whl.metadata"}


def test_a_yanked_version_that_the_index_spells_in_two_ways():
    body = b'{"name": "a", "versions": ["3.0"], "files": [{"filename": "a-3.zip", "url": "u", "yanked": true}]}'
    package = simple_api.project(Reply(200, {"content-type": "application/json"}, body), "a")
    assert ECOSYSTEMS["pypi"].registry.choose(package, "==3.0") in package.withdrawn


@pytest.mark.parametrize("html", ['<a href="/login">Sign in</a>', "<p>Busy</p>", '<html><a href="a_b-1.zip">'])
def test_any_other_page_is_a_failure(html):
    with pytest.raises(ValueError, match=r"files|short"):
        page(html)


@pytest.mark.parametrize(
    ("ecosystem", "name", "meant"),
    [
        ("pypi", "yaml", "pyyaml"),
        ("pypi", "pil", "pillow"),
        ("pypi", "reqeusts", "requests"),
        ("pypi", "python-numpy", "numpy"),
        ("npm", "Lodash", "lodash"),
        ("npm", "babel-traversee", "babel-traverse"),
    ],
)
def test_what_was_meant(ecosystem, name, meant):
    assert similar.suggestions(ECOSYSTEMS[ecosystem].registry, name)[0] == meant


@pytest.mark.parametrize(
    ("ecosystem", "name", "original"),
    [("pypi", "reqeusts", "requests"), ("pypi", "sux", None), ("pypi", "urllib4", None), ("npm", "@babel/cure", None)],
)
def test_lookalikes(ecosystem, name, original):
    assert similar.imitated(ECOSYSTEMS[ecosystem].registry, name) == original


@pytest.mark.parametrize("place", range(len("cryptography")))
def test_a_slip_is_seen_at_any_place_in_a_name(place):
    head, letter, rest = "cryptography"[:place], "cryptography"[place], "cryptography"[place + 1 :]
    slips = {head + rest, f"{head}q{rest}", f"{head}q{letter}{rest}", head + rest[:1] + letter + rest[1:]}
    for slip in slips - {"cryptography"}:
        assert similar.imitated(ECOSYSTEMS["pypi"].registry, slip) == "cryptography"
