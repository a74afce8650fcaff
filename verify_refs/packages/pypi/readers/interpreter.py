"""The modules that a command line hands to Python: `python -m x` and `python -c "import x"`."""

import re
from collections.abc import Iterator

from verify_refs.core.project import Project
from verify_refs.packages.extract.formats import format_of
from verify_refs.packages.extract.items import File, Occurrence
from verify_refs.packages.pypi.installers import INSTALLERS
from verify_refs.packages.pypi.readers.python_code import imports

_RUN = re.compile(
    r"""python[\d.]*+ (?:-[A-Zbqsu]++ )*+"""
    r"""(?:-m (?P<module>[A-Za-z]\w*+(?:\.\w++)*+)(?![-$<{/\[])|-c (["'])(?P<code>(?:(?!\2)[^\n])*+)\2)"""
)


def read(file: File) -> Iterator[Occurrence]:
    if (format_ := format_of(file.path)) and format_.sort == "code":  # there it is a usage text
        return
    for run in _RUN.finditer(file.text):
        code, start = run["code"], run.start("code")
        if run["module"]:
            code, start = f"import {run['module']}", run.start("module") - len("import ")
        for claim, offset in imports(code):
            # A command may run in any folder, so any module of the project may be meant.
            if claim.name not in INSTALLERS and claim.name not in file.project.survey(_module_names):
                yield Occurrence(claim, start + offset)


def _module_names(project: Project) -> set[str]:
    return {part for path in project.files if path.endswith(".py") for part in path.removesuffix(".py").split("/")}
