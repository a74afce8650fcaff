"""Which files make up each LaTeX document of a project, and which citation keys it defines."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from verify_refs.core.project import Project
from verify_refs.documents import text_if_readable
from verify_refs.papers.extract.latex.macros import Macros
from verify_refs.papers.extract.latex.to_text import BIBER_ENTRY, BIBITEM, without_comments
from verify_refs.text.spans import blank

_PULL = re.compile(
    r"""\\(?:(?P<tex>input|include|subfile|InputIfFileExists)|(?:sub)?(?:import|inputfrom)\*?\{(?P<folder>[^{}]*)\}
      |bibliography|nobibliography|(?:addbibresource|addglobalbib)(?:\[[^\[\]]*\])?)\s*
      \{(?P<names>(?:[^{}]|\{[^{}]{0,300}\}){1,2000}+)\}
    | \\input[ ]+(?P<bare>[\w./-]+)""",
    re.VERBOSE,
)
_UNTYPESET = re.compile(
    r"""\\begin\{(verbatim|Verbatim|lstlisting|minted|comment)\*?\}.*?(?:\\end\{\1\*?\}|\Z)
    | \\(?:verb|lstinline)\*?([^\w\s{])[^\n]{0,200}?\2 | \\iffalse\b.*?(?:\\fi\b|\\else\b|\Z) | \\end\{document\}.*""",
    re.VERBOSE | re.DOTALL,
)
_BIB_KEY = re.compile(r"@\w+\s*[{(]\s*([^\s,={}]+)\s*,|\bids\s*=\s*[{\"]([^{}\"]*)", re.IGNORECASE)
# These come with TeX, not with the project.
_INSTALLED = re.compile(
    r"IEEE(?:abrv|full)|glyphtounicode.*|xy(?:pic)?|epsf|psfig|amssym.*|pdfcolor|.*\.(?:def|sty|cfg)"
)


class Pull(Struct, frozen=True):
    """A file that a LaTeX file names."""

    start: int
    name: str
    is_bibliography: bool

    @property
    def is_unknown(self) -> bool:
        """Tells whether a macro that is not known supplies the name."""
        return "\\" in self.name


def typeset(tex: str) -> str:
    """Blanks comments, listings and whatever else LaTeX passes over."""
    return _UNTYPESET.sub(lambda match: blank(match[0]), without_comments(tex))


def pulls(tex: str, macros: Macros) -> Iterator[Pull]:
    written = ((match.start(), match) for match in _PULL.finditer(tex) if not re.search(r"[\\#]", match[0][1:]))
    for start, match in (*written, *macros.matches(_PULL, tex)):
        is_bibliography = not (match["tex"] or match["bare"]) and match["folder"] is None
        names = match["names"].split(",") if is_bibliography else [match["names"] or match["bare"]]
        for name in filter(None, (name.strip().strip('"') for name in names)):
            if not _INSTALLED.fullmatch(name):
                yield Pull(start, Path(match["folder"] or "", name).as_posix(), is_bibliography)


def keys_in(text: str) -> set[str]:
    keys = {key.strip() for match in _BIB_KEY.finditer(text) for key in (match[1] or match[2]).split(",")}
    keys |= {match["key"].strip() for pattern in (BIBITEM, BIBER_ENTRY) for match in pattern.finditer(text)}
    return {key.lower() for key in keys}


class Manuscript(Struct):
    main: Path
    files: set[Path]
    keys: set[str]
    is_whole: bool = True  # every bibliography that it names was found


class TexProject:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._texts: dict[Path, str] = {}
        self._macros: dict[Path, Macros] = {}
        self._manuscripts: dict[Path, Manuscript] = {}

    def manuscripts_with(self, file: Path) -> list[Manuscript]:
        """Returns the documents that a file is a part of. One that no document pulls in is its own."""
        manuscripts = (self._manuscript(main) for main in self._mains)
        return [manuscript for manuscript in manuscripts if file in manuscript.files] or [self._manuscript(file)]

    def macros(self, main: Path) -> Macros:
        """Returns the macros of a document: its main file's, and those of files that are no other document's own."""
        if main not in self._macros:
            self._macros[main] = self._shared_macros.extended(self._text(main), job=main.stem)
        return self._macros[main]

    @cached_property
    def _shared_macros(self) -> Macros:
        return Macros(map(self._text, set(self._files(".tex", ".sty", ".cls")).difference(self._mains)))

    def resolve(self, pull: Pull, file: Path, main: Path) -> Path | None:
        """Finds the file that is named.

        LaTeX looks beside the main file. Submissions often leave out the .bib and keep the .bbl made from it.
        """
        names = [pull.name + (".bib" if pull.is_bibliography else ".tex"), pull.name]
        paths = [folder / name for folder in (main.parent, file.parent) for name in names]
        if pull.is_bibliography:
            paths.append(main.with_suffix(".bbl"))
        return next(filter(None, map(self._project.file, paths)), None)

    def repeats_a_bib(self, bbl: str) -> bool:
        """Tells whether a .bbl holds only entries of the project's .bib files, where they are better checked."""
        return keys_in(bbl) <= self._bib_keys

    @cached_property
    def _bib_keys(self) -> set[str]:
        return {key for file in self._files(".bib") for key in keys_in(self._text(file))}

    @cached_property
    def _mains(self) -> list[Path]:
        return [file for file in self._files(".tex", ".ltx") if "\\documentclass" in self._text(file)]

    def _files(self, *suffixes: str) -> list[Path]:
        names = (name for name in self._project.files if name.lower().endswith(suffixes))
        return list(filter(None, map(self._project.file, names)))

    def _manuscript(self, main: Path) -> Manuscript:
        if main in self._manuscripts:
            return self._manuscripts[main]
        manuscript, pending = Manuscript(main, {main}, set()), [main]
        while pending:
            file = pending.pop()
            manuscript.keys |= keys_in(self._text(file))
            for pull in pulls(self._text(file), self.macros(main)):
                found = self.resolve(pull, file, main)
                manuscript.is_whole &= bool(found and self._text(found)) or not pull.is_bibliography
                if found and found not in manuscript.files:
                    manuscript.files.add(found)
                    pending.append(found)
        self._manuscripts[main] = manuscript
        return manuscript

    def _text(self, file: Path) -> str:
        if file not in self._texts:
            text = text_if_readable(file)
            self._texts[file] = text if file.suffix == ".bib" else typeset(text)
        return self._texts[file]
