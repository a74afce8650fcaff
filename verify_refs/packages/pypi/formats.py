"""The files that name Python's packages. Each reader is imported only when a file needs it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from verify_refs.packages.ecosystem import Format

if TYPE_CHECKING:
    from verify_refs.packages.extract.items import File, Item


_IMPORT = (
    r"(?m)^[ \t]*+(?:import [a-z_][\w.]*+|from [\w.]++ import (?:[(*]|\w++))(?: as \w++|, ?\w++)*+[ \t]*+(?:#.*+)?$"
)
_OTHER_CODE = r"(?m)^[ \t]*+(?:def \w|class \w+[(:]|[\w.]++(?:\(| = )|import \S++ as |pip3? install)"


def _resembles_python(text: str) -> bool:
    imports = len(re.findall(_IMPORT, text)) if "import" in text else 0
    if imports == 1:  # one line of a brief may happen to read "import duties"
        return "\n" not in text.strip() or bool(re.search(_OTHER_CODE, text))
    return imports > 1


def _resembles_requirements(text: str) -> bool:
    from verify_refs.packages.pypi.requirement_lines import looks_like_requirements

    return looks_like_requirements(text)


def _requirements(file: File) -> Iterable[Item]:
    from verify_refs.packages.pypi.readers import requirements

    return requirements.read(file)


def _pyproject(file: File) -> Iterable[Item]:
    from verify_refs.packages.pypi.readers import pyproject

    return pyproject.read(file)


def _pyproject_excerpt(file: File) -> Iterable[Item]:
    from verify_refs.packages.pypi.readers import pyproject

    return pyproject.read_excerpt(file)


def _tool_table(file: File) -> Iterable[Item]:
    from verify_refs.packages.pypi.readers import pyproject

    return pyproject.read_tool(file)


def _ini(file: File) -> Iterable[Item]:
    from verify_refs.packages.pypi.readers import setuptools

    return setuptools.read_ini(file)


def _setup_py(file: File) -> Iterable[Item]:
    from verify_refs.packages.pypi.readers import setuptools

    return setuptools.read_setup_py(file)


def _pipfile(file: File) -> Iterable[Item]:
    from verify_refs.packages.pypi.readers import pipfile

    return pipfile.read(file)


def _lock(file: File) -> Iterable[Item]:
    from verify_refs.packages.pypi.readers import locks

    return locks.read(file)


def _conda(file: File) -> Iterable[Item]:
    from verify_refs.packages.pypi.readers import conda

    return conda.read(file)


def _code(file: File) -> Iterable[Item]:
    from verify_refs.packages.pypi.readers import python_code

    return python_code.read(file)


def _notebook(file: File) -> Iterable[Item]:
    from verify_refs.packages.pypi.readers import notebook

    return notebook.read(file)


FORMATS = (
    Format(
        _requirements,
        "manifest",
        path=r"(requirements|constraints|\breqs)([^/]*|(/[^/]+){1,3})\.(txt|in|pip)$|requirements[^/]*\.lock$",
        resembles=_resembles_requirements,
        role="requirements",
    ),
    Format(
        _lock,
        "lock",
        "uv.lock poetry.lock pdm.lock",
        path=r"(^|/)pylock(\.[^/.]+)?\.toml$|\.py\.lock$",
        content=r"^\[\[packages?\]\]$",
    ),
    Format(
        _pyproject,
        "definition",
        "pyproject.toml",
        content=r"^\[(project|build-system|dependency-groups|tool\.poetry[\w.]*)\]$",
        read_excerpt=_pyproject_excerpt,
        excerpt=r"^dependencies = \[|^\[project\.optional-dependencies\]$",
    ),
    Format(_tool_table, "manifest", "hatch.toml tox.toml pixi.toml"),
    Format(_ini, "manifest", "setup.cfg tox.ini"),
    Format(_setup_py, "manifest", "setup.py"),
    Format(_pipfile, "manifest", "pipfile pipfile.lock", content=r"^\[(dev-)?packages\]$"),
    Format(
        _conda,
        "manifest",
        path=r"(\b|_)(environment|conda|env)(\b|_)[^/]*\.ya?ml$",
        content=r"^ *+- pip:$",
        within_yaml=r"\A(?=(?s:.*?)^dependencies:)(?s:.*?)^ *+- pip:",
    ),
    Format(
        _code,
        "code",
        ".py .pyi .pyw .pyx",
        languages=r"i?python[23]?|py[3i]?|pycon|doctest",
        interpreters="python|uv",
        resembles=_resembles_python,
        keywords=(b"import", b"/// script", b"INSTALLED_APPS"),
    ),
    Format(_notebook, names=".ipynb", content=r'\A\s*+\{(?s:.*?)"cells"\s*:'),
)
