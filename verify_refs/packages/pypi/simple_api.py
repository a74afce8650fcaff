"""A Python index's page for a project, in JSON or HTML. Anything that is not that page raises ValueError."""

import re
from collections.abc import Collection
from functools import cache
from html.parser import HTMLParser
from urllib.parse import unquote, urljoin

from msgspec import Struct

from verify_refs.net import Reply
from verify_refs.packages.sources.record import Package, Status
from verify_refs.text.normalise import hyphenated, without_credentials

ACCEPT = "application/vnd.pypi.simple.v1+json, application/vnd.pypi.simple.v1+html;q=0.2, text/html;q=0.01"
_STATUSES: dict[str, Status] = {"archived": "archived", "deprecated": "deprecated", "quarantined": "quarantined"}
_SOURCE_ARCHIVE = re.compile(r"\.(?:tar(?:\.\w+)?|zip|tgz|tbz)$")
_EXTRA = re.compile(r"""^Provides-Extra: *(\S+)|^Requires-Dist:.*\bextra *== *["']([^"']+)""", re.M | re.I)


class _File(Struct, rename="kebab"):
    filename: str
    url: str
    yanked: bool | str | None = False
    upload_time: str | None = None
    core_metadata: bool | dict[str, str] | None = False


class _Status(Struct):
    status: str = "active"


class _Page(Struct, rename="kebab"):
    name: str
    files: list[_File]
    versions: list[str] = []
    project_status: _Status | None = None


class _Links(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.files: list[_File] = []
        self.meta: dict[str, str] = {}
        self.base = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        if tag == "meta":
            self.meta[values.get("name", "")] = values.get("content", "")
        elif tag == "base":
            self.base = values.get("href", "")
        elif tag == "a" and (url := values.get("href", "").partition("#")[0]):
            filename = unquote(url.partition("?")[0].rpartition("/")[2])
            yanked = "data-yanked" in values and (values["data-yanked"] or True)
            described = values.get("data-core-metadata", "false") != "false"
            self.files.append(_File(filename, url, yanked, values.get("data-upload-time"), described))


def project(reply: Reply, name: str) -> Package:
    if "json" in reply.headers.get("content-type", ""):
        page = reply.json(_Page)
        if hyphenated(page.name) != name:
            raise ValueError("another project's page")
        return _package(page, name, reply.url)
    links = _Links()
    links.feed(text := reply.body.decode("utf-8", "replace"))
    if "<html" in text.lower() and "</html>" not in text.lower() and "content-length" not in reply.headers:
        raise ValueError("cut short")
    status = _Status(links.meta.get("pypi:project-status", "active"))
    package = _package(_Page(name, links.files, [], status), name, urljoin(reply.url, links.base))
    if not package.versions and (links.files or "pypi:repository-version" not in links.meta):
        raise ValueError("a page with none of the project's files, such as one for signing in")
    return package


def extras(reply: Reply) -> tuple[str, ...]:
    headers = reply.body.decode("utf-8", "replace").replace("\r\n", "\n").partition("\n\n")[0]
    if not re.search("^Metadata-Version:", headers, re.M | re.I):
        raise ValueError("not core metadata")
    return tuple(sorted({hyphenated(declared or used) for declared, used in _EXTRA.findall(headers)}))


def _package(page: _Page, name: str, base: str) -> Package:
    # Compiling a pattern for each name would take longer than reading most pages.
    prefix = re.compile(rf"(?:[^-_.]++[-_.]++){{{name.count('-')}}}[^-_.]++-")
    is_own = cache(lambda start: hyphenated(start) == f"{name}-")
    releases: dict[str, list[_File]] = {}
    for file in page.files:
        if (start := prefix.match(file.filename)) and is_own(start[0]):
            releases.setdefault(_version(file.filename[start.end() :]), []).append(file)
    # Some indexes list versions that have no file, and the names of some old files don't give theirs.
    versions = (*releases, *_besides(page.versions, releases)) if page.files else ()
    withdrawn = {
        version: next((file.yanked for file in files if isinstance(file.yanked, str)), "")
        for version, files in releases.items()
        if all(file.yanked for file in files)
    }
    # A query may be a signature, which doesn't belong in the cache.
    described = {v: file.url for v, files in releases.items() for file in files if file.core_metadata}
    metadata = {version: _metadata_url(base, url) for version, url in described.items() if "?" not in url}
    uploads = [file.upload_time[:10] for file in page.files if file.upload_time]
    status = _STATUSES.get(page.project_status.status if page.project_status else "", "active")
    created = min(uploads) if len(uploads) == len(page.files) > 0 else None
    return Package("pypi", name, versions, withdrawn=withdrawn, status=status, created=created, metadata=metadata)


def _besides(listed: list[str], known: Collection[str]) -> list[str]:
    """Returns the listed versions that are not among the known ones in any spelling."""
    if not (others := [version for version in listed if version not in known]):
        return []
    from packaging.utils import canonicalize_version

    spellings = set(map(canonicalize_version, known))
    return [version for version in others if canonicalize_version(version) not in spellings]


def _version(rest: str) -> str:
    """Returns the version in what follows the project's name in the name of a file."""
    stem, is_source = _SOURCE_ARCHIVE.subn("", rest)
    version = stem if is_source else re.sub(r"\.(egg|exe|msi|rpm)$", "", rest).partition("-")[0]
    return re.split(r"\.(?:win|linux|macosx)", version)[0]


def _metadata_url(base: str, url: str) -> str:
    whole = url if url.startswith("https://") else urljoin(base, url)
    return without_credentials(whole.partition("#")[0]) + ".metadata"
