"""Lock files, manifests of tools, and the directives by which a script takes a package."""

import re
from collections.abc import Iterator

from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.extract.items import File, Item, Occurrence
from verify_refs.packages.extract.structured import Offsets, load_json, table
from verify_refs.packages.nuget.versions import exactly, stated
from verify_refs.packages.sources.registry import FROM_ELSEWHERE

_DIRECTIVE = re.compile(
    r"""(?m)^[ \t]*+\#(?::package[ \t]++|r[ \t]++"nuget:[ \t]*+|(?:addin|tool)[ \t]++"?nuget:\?package=)
        ([\w.-]++)(?:(?:@|,[ \t]*+(?:Version=)?|&version=)([^\s"&]++))?""",
    re.VERBOSE,
)


def read_lock(file: File) -> Iterator[Item]:
    starts = {found[1]: found.start(1) for found in re.finditer(r'"([^"\n]++)"\s*+:\s*+\{', file.text)}
    claims = (
        PackageClaim("nuget", name, "lock", elsewhere=FROM_ELSEWHERE)
        if entry.get("type") == "Project"
        else PackageClaim("nuget", name, "lock", exactly(entry.get("resolved", "")))
        for framework in load_json(file.text).get("dependencies", {}).values()
        for name, entry in framework.items()
    )
    return (Occurrence(claim, starts.get(claim.name, 0)) for claim in dict.fromkeys(claims))


def read_tools(file: File) -> Iterator[Item]:
    """Reads dotnet-tools.json, and the SDKs in global.json."""
    document, offsets = load_json(file.text), Offsets(file.text)
    section = "msbuild-sdks" if file.path.lower().endswith("global.json") else "tools"
    for name, entry in document.get(section, {}).items():
        version = entry if isinstance(entry, str) else table(entry).get("version", "")
        yield Occurrence(PackageClaim("nuget", name, "manifest", exactly(version)), offsets.find(section, name))


def read_directives(file: File) -> Iterator[Item]:
    for found in _DIRECTIVE.finditer(file.text):
        yield Occurrence(PackageClaim("nuget", found[1], "manifest", stated(found[2] or "")), found.start(1))
