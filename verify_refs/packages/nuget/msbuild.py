"""MSBuild's project files, with the properties that they use, and packages.config."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from verify_refs.core.project import Project
from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.extract import xml_tree
from verify_refs.packages.extract.items import File, Item, Occurrence, Own, text_of, unknown_name
from verify_refs.packages.extract.xml_tree import Element
from verify_refs.packages.nuget.index_settings import sources_for
from verify_refs.packages.nuget.registry import GALLERY
from verify_refs.packages.nuget.versions import exactly, stated
from verify_refs.packages.sources.registry import LONGEST_CONSTRAINT

_REFERENCES = "PackageReference|PackageVersion|GlobalPackageReference|PackageDownload|DotNetCliToolReference"
_TAGS = _REFERENCES.lower().split("|")
_PROPERTY = re.compile(r"\$\(([\w.-]++)\)")
_CHOCOLATEY = re.compile(r"(?i)(?<![a-z])choco(?:latey)?(?![a-z])")
_DEEPEST = 10  # properties within properties; our choice, which ends a cycle
Properties = dict[str, set[str]]  # conditions aren't evaluated, so a name may have several values


def read(file: File) -> Iterator[Item]:
    is_for_a_framework = "targetFramework" in file.text
    if file.path.endswith(".config") and _CHOCOLATEY.search(f"{file.path} {file.text}") and not is_for_a_framework:
        return  # a system's package manager, which uses the same format
    document = xml_tree.parse(file.text)
    stem, suffix = posixpath.splitext(posixpath.basename(file.path))
    own = _properties(document) | {"msbuildprojectname": {stem}}
    expand = partial(_expanded, own, file.project)
    if suffix.endswith("proj"):
        yield from (Own("nuget", expand(name)) for name in own.get("packageid") or own.get("assemblyname") or [stem])
    replaced, added = (
        [url for value in own.get(name) or _shared_above(file, name) for url in _sources_in(expand(value))]
        for name in ("restoresources", "restoreadditionalprojectsources")
    )
    for element in document.walk():
        for written, version in _declared(element):
            for name in filter(None, map(str.strip, expand(written).split(";"))):
                start = max(file.text.find(name, element.start, element.start + LONGEST_CONSTRAINT), element.start)
                if GALLERY.is_name(name):
                    route = sources_for(file).changed(replaced, added).route(name) if replaced or added else None
                    yield Occurrence(
                        PackageClaim("nuget", name, "manifest", stated(expand(version)), route=route), start
                    )
                elif not re.search(r"[@%]\(|\*", name):  # which stand for items that are declared elsewhere
                    yield unknown_name(file, name, start)


def read_excerpt(file: File) -> list[Occurrence]:
    with suppress(ValueError):
        items = read(file.part(xml_tree.whole_elements(file.text, _REFERENCES)))
        return [item for item in items if isinstance(item, Occurrence)]
    return []


def _declared(element: Element) -> Iterator[tuple[str, str]]:
    """Yields the names and the version that an element asks for."""

    def field(name: str) -> str:
        return element.attributes.get(name) or element.value(name)

    if element.tag in _TAGS:
        yield field("include") or field("update"), field("versionoverride") or field("version")
    elif element.tag == "package" and field("version"):  # only Chocolatey's file may leave the version out
        yield element.attributes.get("id", ""), exactly(field("version"))
    elif element.tag in ("project", "import", "sdk"):
        # An SDK with no version comes with .NET, or has its version in global.json.
        for sdk in element.attributes.get("name" if element.tag == "sdk" else "sdk", "").split(";"):
            name, _, version = sdk.partition("/")
            if version := version or element.attributes.get("version", ""):
                yield name, exactly(version)


def _sources_in(value: str) -> list[str]:
    return [each for each in map(str.strip, value.split(";")) if each and not each.lower().startswith("$(restore")]


def _expanded(own: Properties, project: Project, text: str) -> str:
    def value(found: re.Match[str]) -> str:
        name = found[1].lower()
        values = own.get(name) or set().union(*(each.get(name, ()) for each in project.survey(_shared).values()))
        return next(iter(values)) if len(values) == 1 and not name.startswith("restore") else found[0]

    for _ in range(_DEEPEST if "$(" in text else 0):
        text = _PROPERTY.sub(value, text)[:LONGEST_CONSTRAINT]
    return text


def _properties(document: Element) -> Properties:
    found: Properties = {}
    for group in (element for element in document.walk() if element.tag == "propertygroup"):
        for each in group.children:
            found.setdefault(each.tag, set()).add(each.text)
    return found


def _shared(project: Project) -> dict[str, Properties]:
    """Returns the properties of each file that a project file may import."""
    found = {}
    for path in project.files:
        if path.endswith((".props", ".targets")):
            with suppress(ValueError):  # reported when that file is read for itself
                found[path] = _properties(xml_tree.parse(text_of(project, path)))
    return found


def _shared_above(file: File, name: str) -> list[str]:
    """Returns a property's values in the files that may apply: all but the Directory.* files of other folders."""
    return sorted(
        value
        for path, properties in file.project.survey(_shared).items()
        if name in properties and file.path.startswith(path.partition("Directory.")[0] if "Directory." in path else "")
        for value in properties[name]
    )
