"""NuGet."""

from pathlib import Path

import pytest

from tests.loopback import Answer
from verify_refs.packages.nuget.registry import GALLERY
from verify_refs.packages.sources.record import Package

CORP = "https://feed.corp.example/v3"
PUBLIC_SOURCE = f'<add key="public" value="{GALLERY.origin()}/v3/index.json"/>'
CORP_SOURCE = f'<add key="corp" value="{CORP}/index.json"/>'


def project(*references, more=""):
    pairs = (reference.split("@") for reference in references)
    items = "".join(f'<PackageReference Include="{name}" Version="{version}"/>\n' for name, version in pairs)
    return f'\ufeff<Project Sdk="Microsoft.NET.Sdk">{more}<ItemGroup>\n{items}</ItemGroup></Project>'


def config(sources, more=""):
    return f"<configuration><packageSources>{sources}</packageSources>{more}</configuration>"


def feed(url, packages, *, paged=False):
    """The version 1.1.0 is always unlisted."""
    known = {name.lower(): (name, versions) for name, versions in {"Newtonsoft.Json": ["13.0.3"], **packages}.items()}

    def answer(asked):
        if asked.path == "/v3/index.json":
            kinds = {"PackageBaseAddress/3.0.0": "flat", "RegistrationsBaseUrl/3.6.0": "details"}
            return Answer({"resources": [{"@type": kind, "@id": f"{url}/{at}/"} for kind, at in kinds.items()]})
        _, at, key, file = asked.path.split("/")
        if key not in known:
            return Answer("", 404)
        name, versions = known[key]
        page = {"items": [{"catalogEntry": {"id": name, "version": it, "listed": it != "1.1.0"}} for it in versions]}
        if file == "new":
            return Answer({"items": page["items"][-1:]})
        if at == "flat" or file == "page":
            return Answer({"versions": versions} if at == "flat" else page)
        pages = [{"@id": f"{url}/details/{key}/{at}", "upper": upper} for at, upper in (("page", "1.9"), ("new", "2"))]
        return Answer({"items": pages if paged else [page]})

    return answer


@pytest.mark.parametrize(
    ("constraint", "chosen"),
    [
        ("", "2.0.0"),
        ("01.0", "1.0.0"),
        ("1.1", "1.2.0.5"),
        ("4", None),
        ("2.5", None),
        ("0.*", "1.0.0"),
        ("[1.1]", None),
        ("[1.0, 1.0]", "1.0.0"),
        ("(1.0,2.0)", "1.2.0.5"),
        ("(2.0,2.5]", None),
        ("1.*", "1.2.0.5"),
        ("9.*", None),
        ("*", "2.0.0"),
        ("3.0.0-RC.*", "3.0.0-rc.1"),
        ("[3.0.0-RC.1]", "3.0.0-rc.1"),
    ],
)
def test_versions(constraint, chosen):
    assert GALLERY.choose(Package("nuget", "a", ("1.0.0", "1.2.0.5", "2.0.0", "3.0.0-rc.1")), constraint) == chosen


def test_a_project_file(extract):
    more = """
        <Sdk Name="Sea.Sdk" Version="1.0"/>
        <PropertyGroup><Two Condition="a">1</Two><Two Condition="b">2</Two></PropertyGroup>
        <ItemGroup>
          <PackageReference Include="Sea.A;Sea.B"><Version>[1,2)</Version></PackageReference>
          <PackageReference Update="@(PackageReference)" PrivateAssets="all"/>
          <PackageReference Remove="Not.This"/>
        </ItemGroup>
    """
    text = project("Sea.Tide@$(TideVersion)", "Sea.Wave@$(Two)", "Acme.Core@1", "Sea.$(Unset)@1", more=more)
    shared = "<Project><PropertyGroup><tideversion>1.4</tideversion></PropertyGroup></Project>"
    found = extract({"a/A.csproj": text, "eng/Versions.props": shared, "b/Acme.Core.csproj": project()})
    assert found.asked == ["Sea.Sdk@[1.0]", "Sea.A@[1,2)", "Sea.B@[1,2)", "Sea.Tide@1.4", "Sea.Wave"]
    assert (found.skipped, len(found.others)) == (["Acme.Core@1"], 1)


@pytest.mark.parametrize(
    ("name", "text", "asked"),
    [
        ("packages.config", '<packages><package id="Sea" version="1.0"/></packages>', "Sea@[1.0]"),
        (
            "packages.lock.json",
            '{"dependencies": {"net": {"Sea": {"resolved": "1"}, "x": {"type": "Project"}}}}',
            "Sea@[1]",
        ),
        (".config/dotnet-tools.json", '{"tools": {"sea": {"version": "1.0"}}}', "sea@[1.0]"),
        ("global.json", '{"msbuild-sdks": {"Sea": "1.0"}}', "Sea@[1.0]"),
        ("app.cs", "#:package Sea@1.*\n", "Sea@1.*"),
        ("app.fsx", '#r "nuget: Sea, 1.0"\n', "Sea@1.0"),
        ("a.sh", "dotnet add src/A.csproj package Sea -v 1.0 --no-restore", "Sea@1.0"),
        ("a.sh", "dotnet tool install -g sea --version 1.0\nnuget install packages.config", "sea@[1.0]"),
        ("a.ps1", "Install-Package -Name Sea -Version 1.0\nInstall-Package git -ProviderName Chocolatey", "Sea@[1.0]"),
        ("README.md", '```xml\n<PackageReference Include="Sea" Version="x.y.z" />\n```', "Sea"),
    ],
)
def test_other_places(extract, name, text, asked):
    assert extract({name: text}).asked == [asked]


def test_chocolateys_list_is_not_nugets(extract):
    assert not extract({"packages.config": '<packages><package id="git"/></packages>'})
    assert not extract({"choco/packages.config": '<packages><package id="git" version="2.0"/></packages>'})


def test_a_nuspec_is_listed_as_not_checked(extract):
    assert extract({"Sea.nuspec": '<package><dependency id="Tide"/></package>'}).skipped == ["Sea.nuspec"]


MAPPING = """<packageSourceMapping><packageSource key="public"><package pattern="*"/><package pattern="Acme.Open"/>
</packageSource><packageSource key="corp"><package pattern="acme.*"/></packageSource></packageSourceMapping>"""
DISABLED = '<disabledPackageSources><add key="public" value="true"/></disabledPackageSources>'


@pytest.mark.parametrize(
    ("settings", "name", "default", "indexes"),
    [
        (config(CORP_SOURCE), "Sea", "also", (CORP,)),
        (config("<clear/>" + CORP_SOURCE), "Sea", "never", (CORP,)),
        (config("<clear/>" + CORP_SOURCE + PUBLIC_SOURCE, DISABLED), "Sea", "never", (CORP,)),
        (config(CORP_SOURCE + PUBLIC_SOURCE, MAPPING), "Acme.Auth", "never", (CORP,)),
        (config(CORP_SOURCE + PUBLIC_SOURCE, MAPPING), "Acme.Open", "also", ()),
        ("<configuration><broken", "Sea", "never", ()),
    ],
)
def test_sources(extract, settings, name, default, indexes):
    route = extract({"src/A.csproj": project(f"{name}@1"), "NUGET.config": settings}).claim(name).route
    assert (route.default, route.indexes) == (default, indexes)


def test_a_property_or_an_option_replaces_the_sources(extract):
    shared = f"<Project><PropertyGroup><RestoreSources>{CORP}/index.json</RestoreSources></PropertyGroup></Project>"
    assert (
        extract({"a/A.csproj": project("Sea@1"), "Directory.Build.props": shared}).claim("Sea").route.default == "never"
    )
    assert extract({"a.sh": "dotnet add package Tide --source ./out"}).claim("Tide").route.default == "never"


@pytest.mark.parametrize("paged", [False, True])
def test_verdicts(command, services, paged):
    services.handlers["nuget"] = feed(services.url("nuget"), {"Sea": ["1.0.0", "1.1.0", "2.0.0"]}, paged=paged)
    outcome = command.check({"A.csproj": project("sea@1.0", "Sea@1.1", "Sea@1.5", "Sea@0.*", "Sea@3", "Fake@1")})
    assert outcome.verdicts == [*["verified"] * 4, "miscited", "nonexistent"]
    severities = [[finding["severity"] for finding in each["findings"]] for each in outcome.references]
    assert severities == [[], ["warning"], ["warning"], ["warning"], ["error"], ["error"]]
    assert [asked.path for asked in services.log].count("/v3/index.json") == 1
    assert b"pkg:nuget/Sea" in services.asked("osv")[0].body


def test_the_users_own_feed_is_asked(command, services):
    services.handlers["toy"] = feed(services.url("toy"), {"Sea": ["1.0.0"]})
    (folder := command.home / ".nuget/NuGet").mkdir(parents=True)
    (folder / "NuGet.Config").write_text(config(f'<add key="own" value="{services.url("toy")}/v3/index.json"/>'))
    assert command.check({"A.csproj": project("Sea@1.0", "Fake@1")}).verdicts == ["verified", "nonexistent"]
    assert {asked.service for asked in services.log} == {"toy"}


def test_a_package_may_be_named_for_chocolate(extract):
    assert extract({"packages.config": '<packages><package id="HotChocolate" version="2"/></packages>'}).asked


@pytest.mark.parametrize(
    ("step", "default", "is_open"),
    [
        ("dotnet restore --configfile ci/feeds.config", "after", True),
        ("dotnet restore --configfile nuget.config", "also", False),
        ("vstsFeed: acme/packages", "also", True),
        ("aws codeartifact login --tool dotnet --domain acme", "also", True),
    ],
)
def test_a_pipeline_may_bring_its_own_feed(extract, step, default, is_open):
    route = extract({"A.csproj": project("Sea@1"), "pipeline.yml": f"steps:\n- {step}"}).claim("Sea").route
    assert (route.default, route.opaque) == (default, is_open)


def test_the_users_additional_settings_are_read(isolated, extract):
    (folder := Path.home() / ".nuget/NuGet/config").mkdir(parents=True)
    (folder / "corp.config").write_text(config(CORP_SOURCE))
    assert extract({"A.csproj": project("Sea@1")}).claim("Sea").route.indexes == (CORP,)
