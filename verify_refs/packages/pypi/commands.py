"""What the options of Python's installers add to a command."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from verify_refs.packages.claim import IndexRoute
from verify_refs.packages.extract.items import File, Installed, Item
from verify_refs.packages.extract.readers.command_line import Command
from verify_refs.packages.extract.readers.shell import Word
from verify_refs.packages.pypi import requirement_lines

_MORE_PACKAGES = ("--with", "--preinstall", "--with-executables-from")
_FILE_OPTIONS = ("-r", "--requirement", "--requirements", "--with-requirements")


class PythonCommand(Command):
    variables = "PIP_|UV_"
    never_a_package = r"(c?python|pypy)[\d.]*"

    def _installed(self, file: File) -> Iterator[Item]:
        includes = [include for path in self._values(*_FILE_OPTIONS) for include in file.include(path.text, 0)]
        for include in includes:
            yield include
            path = posixpath.normpath(posixpath.join(file.folder, include.path.as_posix()))
            yield Installed("pypi", path, self._route(""))
        if editable := self._values("-e", "--editable"):
            yield Installed("pypi", "", self._route(""))
        # A list that is not where the command says was most likely copied there from the project.
        elif self._arguments or self._mode == "options" or not includes:
            yield from super()._installed(file)
        for word in (*self._arguments, *editable) if self._mode != "run" else ():
            yield from requirement_lines.module_at(word.text)

    def _named_by_options(self) -> list[Word]:
        return self._values("--from", "--spec", "--package" if self._mode == "run" else "")

    def _added_by_options(self) -> Iterator[Word]:
        for value in self._values(*_MORE_PACKAGES, "-w" if "--with" in self._valued else ""):
            for part in re.finditer(r"(?:\[[^\[\]]*\]|,(?![A-Za-z])|[^,])++", value.text):
                yield Word(part[0], value.start + part.start())

    def _spelt_out(self, argument: str) -> str:
        """Puts an operator in place of the @ that uvx and Poetry write before a version."""
        if re.search("[:/]", argument):
            return argument
        name, _, version = argument.partition("@")
        if version in ("", "latest", "*"):
            return name
        return name + (version if version[0] in "<>=~^!" else f"=={version}")

    def _route(self, name: str) -> IndexRoute | None:
        return self._route_of_all

    @cached_property
    def _route_of_all(self) -> IndexRoute | None:
        if any(source.text.lower() != "pypi" for source in self._values("--source")):
            return IndexRoute(default="never", opaque=True)
        options = [(option, value.text) for option, values in self._options.items() for value in values]
        passed_on = [(value.text, 0) for value in self._values("--pip-args", "--extra-pip-args")]
        return requirement_lines.route_for(options) or requirement_lines.route_of(passed_on)
