"""Composer and Packagist."""

import json

import pytest

from tests.loopback import Answer
from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.composer.registry import PACKAGIST, site
from verify_refs.packages.sources.record import Package

CORP = "https://php.corp.example"
NOTIFIED = {"notification-url": f"https://{site()}/downloads/"}
FILES = {
    "monolog/monolog": [{"version": "3.0.0"}],
    "sea/tide": [{"version": "v1.2.0"}],
    "sea/tide~dev": [{"version": "dev-main", "extra": {"branch-alias": {"dev-main": "2.x-dev"}}}],
    "acme/draft~dev": [{"version": "dev-main"}],
    "sea/old": [{"version": "2.0.0", "abandoned": "sea/tide"}, {"version": "1.0.0"}],
}


def packagist(asked):
    if asked.path == "/packages.json":
        return Answer({"metadata-url": "/p2/%package%.json"})
    file = asked.path.removeprefix("/p2/").removesuffix(".json")
    if file not in FILES:
        return Answer("", 404)
    return Answer({"minified": "composer/2.0", "packages": {file.removesuffix("~dev"): FILES[file]}})


def manifest(require, **more):
    return json.dumps({"name": "acme/app", "require": require, **more}, indent=1)


@pytest.mark.parametrize(
    ("constraint", "chosen"),
    [
        ("", "2.0.0.1"),
        ("1.2", "v1.2.0"),
        ("1.3", None),
        ("~1.2", "1.9.0"),
        ("~1.2.0", "v1.2.0"),
        ("^0.3", "0.3.1"),
        ("^0.2", None),
        ("^1.10", None),
        ("^5 | ^1.0", "1.9.0"),
        (">= 1.0, <2.0 !=1.9.0", "v1.2.0"),
        ("1.2.*", "v1.2.0"),
        ("1.0 - 1.9", "1.9.0"),
        ("^3.0@beta", "3.0.0-RC1"),
        (">=3.0.0-beta2 <3.0.0-RC1", "3.0.0-beta2"),
        ("dev-main#abc as 1.0", "dev-main"),
        ("dev-gone", None),
        ("main-dev", "dev-main"),
        ("~>1.2", None),
        ("^1.x", None),
        ("^1.x-dev", None),
        ("^4.x-dev", "4.x-dev"),
        ("4.x-dev", "4.x-dev"),
        ("@dev", "2.0.0.1"),
    ],
)
def test_versions(constraint, chosen):
    versions = ("0.3.1", "v1.2.0", "1.9.0", "2.0.0.1", "3.0.0-beta2", "3.0.0-RC1", "4.x-dev", "dev-main")
    assert PACKAGIST.choose(Package("composer", "a/b", versions), constraint) == chosen


def test_platform_virtual_and_local_names_are_not_asked(extract):
    names = ["php", "ext-json", "php-sea/tide", "psr/log-implementation", "acme/part", "acme/inline", "slip"]
    listed = [{"type": "path", "url": "parts/*"}, {"type": "package", "package": {"name": "acme/inline"}}]
    others = {"parts/a/composer.json": '{"name": "acme/part"}', "vendor/a/b/composer.json": '{"name": "php-sea/tide"}'}
    found = extract({"composer.json": manifest(dict.fromkeys(names, "*"), repositories=listed), **others})
    assert (found.asked, len(found.others)) == (["php-sea/tide:*"], 1)
    assert not found.claim("php-sea/tide").route.opaque


@pytest.mark.parametrize(
    ("repositories", "default", "is_open"),
    [
        ([{"type": "composer", "url": CORP}], "also", True),
        ([{"type": "composer", "url": CORP, "only": ["sea/*"]}], "never", True),
        ([{"type": "composer", "url": CORP, "exclude": ["sea/*"]}], "also", False),
        ([{site(): False}], "never", True),
        ({site(): {"type": "composer", "url": CORP}}, "never", True),
        ([{"type": "vcs", "url": "git@git.corp.example:team/tide.git"}], "never", True),
        ([{"type": "vcs", "url": "git@git.corp.example:team/other.git"}], "also", True),
        ([{"type": "path", "url": "../tide"}], "never", True),
    ],
)
def test_repositories(extract, repositories, default, is_open):
    route = extract({"composer.json": manifest({"sea/tide": "^1"}, repositories=repositories)}).claim("sea/tide").route
    assert (route.default, bool(route.opaque or route.indexes)) == (default, is_open)


def test_a_lock_says_where_each_package_came_from(extract):
    entries = [
        {"name": "sea/tide", "version": "v1.2.0", **NOTIFIED},
        {"name": "sea/branch", "version": "dev-gone", **NOTIFIED},
        {"name": "acme/part", "version": "1", "dist": {"type": "path"}},
        {"name": "acme/paid", "version": "1", "notification-url": f"{CORP}/downloads"},
    ]
    found = extract({"composer.lock": json.dumps({"packages": entries})})
    assert found.asked == ["sea/tide:v1.2.0", "sea/branch", "acme/paid:1"]
    assert found.claim("acme/paid").route.default == "never"


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ('php composer.phar require --dev sea/tide "^1.0" 3f/wave=2 ext-gd', ["sea/tide:^1.0", "3f/wave:2"]),
        ("composer create-project sea/tide apps/shop 1.2", ["sea/tide:1.2"]),
        ('```json\n{\n  "require": {\n    "sea/tide": "^1.0"\n  }\n}\n```', ["sea/tide:^1.0"]),
    ],
)
def test_documents(paste, text, asked):
    assert paste(text if "```" in text else f"```sh\n{text}\n```").asked == asked


def test_verdicts(command, services):
    services.handlers["packagist"] = packagist
    wanted = {"sea/tide": "^2.0@dev", "sea/old": "^1", "monolog/monolog": "^9", "sea/fake": "*", "drupal/views": "*"}
    outcome = command.check({"composer.json": manifest(wanted)})
    assert outcome.verdicts == ["verified", "verified", "miscited", "nonexistent", "unchecked"]
    assert "abandoned for sea/tide" in outcome.references[1]["findings"][0]["message"]
    assert "/p2/sea/old~dev.json" not in [asked.path for asked in services.log]


def test_the_users_mirror_is_asked_in_place_of_packagist(command, services):
    services.handlers["toy"] = packagist
    mirror = {"repositories": {site(): {"type": "composer", "url": services.url("toy")}}}
    (command.home / "config.json").write_text(json.dumps(mirror))
    outcome = command.check({"composer.json": manifest({"sea/tide": "^1"})}, env={"COMPOSER_HOME": str(command.home)})
    assert outcome.verdicts == ["verified"]
    assert not services.asked("packagist")


def test_a_name_without_a_vendor_is_listed_but_not_sent(paste):
    found = paste("Then composer require is run.\n\n```sh\ncomposer require orm php:^8 ext-json sea/tide\n```")
    assert found.asked == ["sea/tide"]
    assert [(each.text, each.decided.verdict) for each in found.mentions if each.decided] == [("orm", "unchecked")]


def test_another_repository_may_have_only_a_file_of_branches(command, services):
    services.handlers["toy"] = packagist
    files = {
        "composer.json": manifest(
            {"acme/draft": "dev-main"}, repositories=[{"type": "composer", "url": services.url("toy")}]
        )
    }
    assert command.check(files, "--trust-index", services.url("toy")).verdicts == ["verified"]


@pytest.mark.parametrize(("constraint", "warnings"), [("^2.0", 1), ("^2.0@dev", 0), ("2.x-dev", 0), (">=1", 0)])
def test_a_range_that_only_a_branch_meets_is_warned_of(constraint, warnings):
    claim = PackageClaim("composer", "a/b", "manifest", constraint)
    assert len(list(PACKAGIST.remarks(claim, Package("composer", "a/b", ("1.0.0", "2.x-dev"))))) == warnings


def test_beside_a_repository_its_owners_names_wait_for_its_answer(extract):
    names = ["acme/ledger", "corp/ledger", "sea/tide"]
    text = manifest(dict.fromkeys(names, "^1"), repositories=[{"type": "composer", "url": CORP}])
    assert [each.claim.route.default for each in extract({"composer.json": text}).mentions] == [
        "after",
        "after",
        "also",
    ]


def test_a_well_known_repository_serves_only_its_own_vendors(extract):
    listed = [{"type": "composer", "url": "https://packages.drupal.example/8"}]
    found = extract({"composer.json": manifest({"acme/tide": "^1", "drupal/views": "^1"}, repositories=listed)})
    routes = [each.claim.route for each in found.mentions]
    assert [(route.default, bool(route.indexes)) for route in routes] == [("also", False), ("also", True)]
