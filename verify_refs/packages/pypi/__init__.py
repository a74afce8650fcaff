"""Python's packages, from PyPI or any index with its simple API."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from verify_refs.packages.ecosystem import Ecosystem
from verify_refs.packages.pypi.formats import FORMATS
from verify_refs.packages.pypi.installers import INSTALLERS

if TYPE_CHECKING:
    from verify_refs.packages.claim import PackageClaim
    from verify_refs.packages.extract.items import File, Occurrence
    from verify_refs.packages.extract.readers.command_line import Command
    from verify_refs.packages.extract.surroundings import Surroundings
    from verify_refs.packages.sources.index_settings import IndexSettings
    from verify_refs.packages.sources.registry import Registry

_IN_A_PATH = r"(?<![\w-])([A-Za-z_]\w{0,80}+)(?:\.py\b|(?=(?:/\w{1,80}+){1,4}\.py\b))"
_IN_A_TREE = r"(?m)(?:[─-] |^ *+)([A-Za-z_]\w{0,80}+)/[ \t]*+(?:#.*+)?$"  # a folder, in a drawing of the project


class Python(Ecosystem):
    name = "pypi"
    title = "PyPI"
    example = "NAME==VERSION"
    formats = FORMATS
    installers = INSTALLERS
    wrappers = dict.fromkeys(
        [
            r"rye add(?=[ \t])",
            r"pixi add(?=[ \t])(?=.{0,5}--pypi)",
            *(rf"{call}install\(\[?" for call in (r"session\.", r"s\.", r"micropip\.", "uv_pip_", "pip_")),
            r"""pip\.main\(\[["']install(?=["'],)""",
            r"PythonVirtualenvOperator\([^()]{0,500}?requirements=\[",
            r"task\.virtualenv\([^()]{0,500}?requirements=\[",
        ],
        "pip install",
    )
    launchers = ("poetry", "pdm", "pipenv", "hatch", "conda", "mamba", "micromamba", "pixi", "uv")
    syncing = (
        r"(?:uv )?pip[\d.]* install(?: .*)? (?:-[er]|--requirement|\.)|(?:uv pip |pip-)sync|(?:tox|nox|hatch)\b"
        r"|(?:uv|poetry|pdm|pipenv|pixi|rye)\b.* (?:sync|install|lock|update|add)\b|(?:uv|pixi) run\b"
    )
    root_markers = ("pyproject.toml", "setup.py")
    manifests = (*root_markers, "setup.cfg", "requirements.txt")
    main_manifests = ("requirements.txt", "requirements.in", "Pipfile")
    configuration = r"\.pip$|custom_components/\w+/manifest\.json$"
    task_files = ("noxfile.py", "tasks.py", "fabfile.py")
    list_keywords = (b"==", b">=", b"~=", b"ependencies", b"pip", b"pypi")
    address_keywords = (b" -m ", b" -c ")
    page_folder = "/project/"
    code_with_lists = ("setup.py", "noxfile.py")
    hook_words = r"python|mypy|flake8|pylint|pyright|black|isort|mdformat|bandit|pydocstyle|codespell|ansible|yamllint"
    fetches_own_package = True
    modules_are_packages = True

    @cached_property
    def registry(self) -> Registry:
        from verify_refs.packages.pypi.registry import PYPI

        return PYPI

    @cached_property
    def index_settings(self) -> IndexSettings:
        from verify_refs.packages.pypi.index_settings import PythonIndexSettings

        return PythonIndexSettings()

    @property
    def command(self) -> type[Command]:
        from verify_refs.packages.pypi.commands import PythonCommand

        return PythonCommand

    def unread_lists(self, file: File) -> Iterable[Occurrence]:
        from verify_refs.packages.pypi.readers.unread import lists

        return lists(file)

    def named_by_address(self, file: File) -> Iterable[Occurrence]:
        from verify_refs.packages.pypi.readers import interpreter

        return interpreter.read(file)

    def resolve_import(self, claim: PackageClaim, around: Surroundings) -> Sequence[PackageClaim]:
        from verify_refs.packages.pypi.imports import resolve_import

        return resolve_import(claim, around)

    def modules_named_in(self, document: str) -> Iterable[str]:
        return [*re.findall(_IN_A_PATH, document), *re.findall(_IN_A_TREE, document)]


ECOSYSTEM = Python()
