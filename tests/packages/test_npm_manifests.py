import json

import pytest
from packageurl.contrib import purl2url, url2purl

from verify_refs.packages.claim import IndexRoute
from verify_refs.packages.ecosystems import ECOSYSTEMS

PRIVATE = "https://npm.example"
TARBALL = purl2url.get_download_url("pkg:npm/once@1.4.0")
YARN_HOST = next(route for route in url2purl.purl_router.route_map if "//registry.yarn" in route).split("/")[2]


def manifest(**fields):
    return json.dumps(fields, indent=2)


@pytest.mark.parametrize(
    ("fields", "asked"),
    [
        ({"dependencies": {"once": "^1"}, "peerDependencies": {"JSONStream": "*"}}, ["once@^1", "JSONStream@*"]),
        (
            {"dependencies": {"old": "npm:@a1/b@^3", "once": "npm:^1.4", "c1": "npm:c2"}},
            ["@a1/b@^3", "once@^1.4", "c2"],
        ),
        ({"dependencies": {"a": "u/r#v2", "b": "file:../b", "c": "workspace:*", "d": "d.tgz", "//": "note"}}, []),
        ({"overrides": {"a1": {".": "1.0.0", "b1@<2": "$b1"}}}, ["a1@1.0.0", "b1"]),
        ({"resolutions": {"**/@s/a": "1", "@s/b/c": "2", "d@npm:^1": "3", "e": "link:e"}}, ["@s/a@1", "c@2", "d@3"]),
        ({"pnpm": {"overrides": {"a@1>b": "2", "c@>=1 <2": "3", "d": "-"}}}, ["b@2", "c@3"]),
        ({"scripts": {"a": "tsc && npx -y serve dist", "b": "npm run a"}}, ["serve"]),
        ({"workspaces": {"catalog": {"vue": "^3"}}, "dependencies": {"vue": "catalog:"}}, ["vue@^3", "vue@^3"]),
    ],
)
def test_package_json(extract, fields, asked):
    assert extract({"package.json": manifest(**fields)}).asked == asked


def test_catalogs_and_members_of_a_workspace(extract):
    dependencies = {"vue": "catalog:", "react": "catalog:old", "@acme/core": "^2"}
    files = {
        "apps/a/package.json": manifest(dependencies=dependencies),
        "core/package.json": manifest(name="@acme/core"),
        "pnpm-workspace.yaml": "catalog:\n  vue: ^3.4\ncatalogs:\n  old:\n    react: 17.x\n",
    }
    found = extract(files)
    assert (found.asked, found.skipped) == (["vue@^3.4", "react@17.x"], ["@acme/core@^2"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "package-lock.json",
            manifest(
                packages={
                    "": {"name": "app"},
                    "node_modules/own": {"resolved": "libs/own", "link": True},
                    "node_modules/a/node_modules/once": {"version": "1.4.0", "resolved": TARBALL},
                }
            ),
        ),
        (
            "npm-shrinkwrap.json",
            manifest(dependencies={"own": {"version": "file:own", "dependencies": {"once": {"version": "1.4.0"}}}}),
        ),
        (
            "yarn.lock",
            f'# yarn lockfile v1\n\n"old@npm:once@^1", once@^1.3:\n  version "1.4.0"\n'
            f'  resolved "https://{YARN_HOST}/once/-/once-1.4.0.tgz#0"\n  dependencies:\n    version "9"\n\n'
            'own@u/r:\n  version "1.0.0"\n  resolved "https://git.example/u/r/tar.gz/0"\n',
        ),
        (
            "yarn.lock",
            '__metadata:\n  version: 8\n\n"once@npm:^1":\n  version: 1.4.0\n  resolution: "once@npm:1.4.0"\n\n'
            '"own@workspace:.":\n  version: 0.0.0-use.local\n  resolution: "own@workspace:."\n',
        ),
        *(
            (
                "pnpm-lock.yaml",
                f"lockfileVersion: 9\npackages:\n\n  {key}:\n    resolution: {{integrity: x}}\n\n"
                "  own@file:own:\n    resolution: {directory: own, type: directory}\n",
            )
            for key in ("once@1.4.0", "'/once@1.4.0(a@1.0.0)'", "/once/1.4.0_a@1.0.0")
        ),
        ("bun.lock", '{"packages": {\n"once": ["once@1.4.0", "", {}, "x"],\n"own": ["own@workspace:own"],\n},}'),
    ],
)
def test_lock_files(extract, name, text):
    found = extract({name: text})
    assert (found.asked, found.skipped, found.claim("once").route) == (["once@1.4.0"], ["own"], IndexRoute())


@pytest.mark.parametrize(
    "settings",
    [
        {".npmrc": f"; ours\n@acme:registry = {PRIVATE}/\n//npm.example/:_authToken=${{TOKEN}}\n"},
        {".yarnrc": f'"@acme:registry" "{PRIVATE}"\n'},
        {".yarnrc.yml": f"npmScopes:\n  acme:\n    npmRegistryServer: {PRIVATE}\n"},
        {"pnpm-workspace.yaml": f"registries:\n  '@acme': {PRIVATE}\n"},
        {"bunfig.toml": f'[install.scopes]\nacme = {{ url = "{PRIVATE}" }}\n'},
        {"yarn.lock": f'"@acme/ui@1":\n  version "1.0.0"\n  resolved "{PRIVATE}/@acme%2fui/-/ui-1.0.0.tgz"\n'},
    ],
)
def test_a_scope_with_its_own_registry(extract, settings):
    found = extract({"web/package.json": manifest(dependencies={"@acme/ui": "1", "once": "1"}), **settings})
    assert [mention.claim.route for mention in found] == [IndexRoute((PRIVATE,), "never"), IndexRoute()]


def test_a_patched_package_is_still_the_registrys(extract):
    lock = "".join(f'"a":\n  version: 1.0.0\n  resolution: "rare-one@{how}"\n' for how in ("npm:1.0.0", "patch:x"))
    files = {
        "package.json": manifest(dependencies={"rare-one": "1"}),
        "yarn.lock": f"__metadata:\n  version: 8\n{lock}",
    }
    assert extract(files).asked == ["rare-one@1"]


@pytest.mark.parametrize("ecosystem", ECOSYSTEMS)
def test_a_host_that_only_looks_public_is_private(ecosystem):
    registry = ECOSYSTEMS[ecosystem].registry
    origin = registry.origin()
    assert registry.is_public(f"{origin}/x")
    for lookalike in (f"{origin}.acme.example", f"{origin}@acme.example", origin.replace("//", "//test.")):
        assert not registry.is_public(f"{lookalike}/x")


def test_a_scope_may_start_with_a_mark(extract):
    found = extract({"package.json": '{"dependencies": {"@_zz/a": "1", "@-zz/b": "1"}}'})
    assert (found.asked, found.others) == (["@_zz/a@1", "@-zz/b@1"], [])


def test_buns_binary_lock_is_reported_as_unread(command):
    (command.folder / "bun.lockb").write_bytes(b"#!/usr/bin/env bun\nbun-lockfile-format-v0\n\x02\0\0\0\xff")
    outcome = command.check({"package.json": "{}"}, "--offline")
    (unread,) = (file for file in outcome.report["files"] if file["error"])
    assert (outcome.status, unread["reason_code"], "--save-text-lockfile" in unread["error"]) == (3, "coverage", True)
