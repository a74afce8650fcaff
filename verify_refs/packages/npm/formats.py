"""The files that name JavaScript's packages. Each reader is imported only when a file needs it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from verify_refs.packages.ecosystem import Format

if TYPE_CHECKING:
    from verify_refs.packages.extract.items import File, Item


_IMPORT_WORDS = (b"import", b"require", b"export")
_STYLE_WORDS = (b"@import", b"@use", b"@forward", b"@plugin")
_IMPORT = r"""(?mx)^[ \t]*+(?: (?:import|\})[\w ,{}*$]{0,300}\bfrom\ ["'] | import\ ["'][^\n]*;
                             | (?:const|let|var)\ [^=\n]{1,300}=\ *require\( )"""


def _resembles_javascript(text: str) -> bool:
    return ("import" in text or "require" in text) and bool(re.search(_IMPORT, text))


def _package_json(file: File) -> Iterable[Item]:
    from verify_refs.packages.npm.readers import package_json

    yield from package_json.read(file)
    if "eslintConfig" in file.text:
        from verify_refs.packages.npm.readers import presets

        yield from presets.read_in_manifest(file)


def _presets(file: File) -> Iterable[Item]:
    from verify_refs.packages.npm.readers import presets

    return [*presets.read(file), *(_code(file) if file.path.endswith(("js", "ts")) else ())]


def _package_json_excerpt(file: File) -> Iterable[Item]:
    from verify_refs.packages.npm.readers import unread

    return unread.read_excerpt(file)


def _workspace(file: File) -> Iterable[Item]:
    from verify_refs.packages.npm.readers import package_json

    return package_json.read_workspace(file)


def _npm_lock(file: File) -> Iterable[Item]:
    from verify_refs.packages.npm.readers import locks

    return locks.read_npm(file)


def _yarn_lock(file: File) -> Iterable[Item]:
    from verify_refs.packages.npm.readers import locks

    return locks.read_yarn(file)


def _pnpm_lock(file: File) -> Iterable[Item]:
    from verify_refs.packages.npm.readers import locks

    return locks.read_pnpm(file)


def _bun_lock(file: File) -> Iterable[Item]:
    from verify_refs.packages.npm.readers import locks

    return locks.read_bun(file)


def _code(file: File) -> Iterable[Item]:
    from verify_refs.packages.npm.readers import javascript

    return javascript.read(file)


def _component(file: File) -> Iterable[Item]:
    from verify_refs.packages.npm.readers import javascript

    return [*javascript.read_component(file), *(_styles(file) if "<style" in file.text else ())]


def _styles(file: File) -> Iterable[Item]:
    from verify_refs.packages.npm.readers import styles

    return styles.read(file)


def _page(file: File) -> Iterable[Item]:
    from verify_refs.packages.npm.readers import javascript

    return javascript.read_page(file)


FORMATS = (
    Format(
        _npm_lock, "lock", "package-lock.json npm-shrinkwrap.json", content=r'\A\s*+\{(?s:.*?)"lockfileVersion"\s*:'
    ),
    Format(_yarn_lock, "lock", "yarn.lock", content=r"^(# yarn lockfile v1|__metadata:)$"),
    Format(_pnpm_lock, "lock", "pnpm-lock.yaml", content=r"\AlockfileVersion:"),
    Format(_bun_lock, "lock", "bun.lock bun.lockb"),
    Format(
        _package_json,
        "definition",
        "package.json",
        content=r'\A\s*+\{(?s:.*?)"(?:d|devD|peerD|optionalD)ependencies"\s*:',
        read_excerpt=_package_json_excerpt,
        excerpt=r'^"(?:d|devD|peerD|optionalD)ependencies"\s*:',
    ),
    Format(
        _presets,
        path=r"(?:^|/)(?:\.(?:eslint|babel|prettier)rc|(?:eslint|babel|prettier)\.config|[jt]sconfig(?=.*\.json$))"
        r"(?:[.-][\w-]+)??(?:\.(?:jsonc?|ya?ml|[cm]?[jt]s))?$",
    ),
    Format(_workspace, "manifest", "pnpm-workspace.yaml"),
    Format(
        _code,
        "code",
        ".js .jsx .mjs .cjs .ts .tsx .mts .cts",
        languages=r"[cm]?[jt]sx?|javascript|typescript|node",
        interpreters=r"(node|bun|tsx)\b",
        resembles=_resembles_javascript,
        keywords=_IMPORT_WORDS,
    ),
    Format(_component, "code", ".vue .svelte .astro", languages="vue|svelte|astro", keywords=_IMPORT_WORDS),
    Format(_styles, "code", ".css .scss .sass .less", languages="s?css|sass|less", keywords=_STYLE_WORDS),
    Format(_page, "code", ".html .htm", languages="html", keywords=(b'"module"', b"'module'")),
)
