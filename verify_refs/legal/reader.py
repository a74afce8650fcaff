"""The way in to legal/. It imports nothing heavy until a text shows a sign of a citation."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from verify_refs.text.spans import blank

if TYPE_CHECKING:
    from verify_refs.documents import Source
    from verify_refs.legal.brief import Brief
    from verify_refs.legal.citation import Citation
    from verify_refs.legal.prose import Prose

_NOT_PROSE = re.compile(r"\.(?:pyi?|[cm]?[jt]sx?|jsonl?|lock|toml|ya?ml|cfg|ini?|sh|bib|ris|ipynb)")
_TEX_LAW = r"""
    [\s~]v\.(?:\\?\s|~)+[A-Z] | In[\s~]re[\s~] | Ex[\s~]parte[\s~] | \.[2-5](?:d|th)(?:\\?\s|~)+\d
  | \d(?:\\?\s|~)+(?: U\.S\. | S\.(?:\\?\s|~)?Ct\. | F\.(?:\\?\s|~)?Supp | C\.F\.R\. | WL\b )
"""
_TEX_SIGNS = {"\\S": "§ ", "\\P": "¶ "}
_TEX_MARKUP = re.compile(
    r"(?P<accented>(?:(?<=\w)\{)?\\[`'\"^~]\{?[A-Za-z]\}?)|(?<!\\)%.*|\\[A-Za-z]+\*?|\\(?=[\s&%])|[{}~]"
)
_JSON_MARKUP = r'\\u(?P<code>(?![dD][89a-fA-F])[0-9a-fA-F]{4})|\\.|"(?:\w++"\s*+:)?|[{}]'
_SIGNS_OF_PROVISIONS = r"""
    F(?: (?:ed|ED)\.?\s?R(?:ules?)?[.\s] | (?i:ederal\s++R(?:ules?\s++of|egister\s++\d))
       | \.?R\.?(?:C(?:r|rim|iv)?\.?P|[AB]\.?P|E)\.?\s++(?:Rule\s++)?\d | AR\s++\d\d?\.\d{3} )
  | \d,?[\s\u200b]*+(?: (?i:U\.?\s?S\.?\s?C | C\.?\s?F\.?\s?R\b) | Fed\.?\s?Reg | (?:Stat\.|FR)\s++\d )
  | P(?:ub(?:lic|\.)?\s*+L(?:aw|\.)?|\.L\.)\s*+(?:No\.?\s*+)?\d | United\s++States\s++Code | Treas\.\s++Reg
  | E(?:xec(?:\.|utive)\s++Order|\.O\.)\s++(?:No\.\s*+)?\d | DFARS\s++\d | U\.\s?S\.\s++Const\.
  | §(?:(?<=Code\s§)|(?<=(?:Ann|R\.C|tat)\.\s§)|(?<=(?:Law|IRC)\s§)|(?<=Laws\s§)) | Local\s++(?:Civil\s++)?Rule\s++\d
"""


class CaseReader(ABC):
    """Reads one country's citations of cases."""

    signs: str  # a verbose pattern, cheap to search for; a text that lacks it cites none of them

    @abstractmethod
    def find(
        self, prose: "Prose", taken: "Sequence[Citation]", non_cases: "Sequence[Citation]"
    ) -> "Iterable[Citation]":
        """Return citations that keep clear of the earlier readers' `taken`. They win over `non_cases`."""

    def resolve(self, prose: "Prose", citations: "list[Citation]") -> "Iterable[Citation]":
        """Return the brief's citations, with a source for its own short forms and in place of its own "supra"s."""
        return citations


class BriefReader:
    """Reads a file once for all the kinds that share it, so that they agree on whose each "Id." and quotation is."""

    def __init__(self, readers: Sequence[CaseReader]) -> None:
        self._readers = readers
        self._briefs: WeakKeyDictionary[Source, Brief | None] = WeakKeyDictionary()

    def wants(self, path: PurePath) -> bool:
        """Whether a file in a folder may be a brief, by its name."""
        from verify_refs.documents import PROSE_SUFFIXES

        return path.suffix.lower() in PROSE_SUFFIXES or path.suffix.lower() == ".tex"

    def read(self, source: "Source") -> "Brief | None":
        """Return None for a file that shows no sign of a citation."""
        if (_NOT_PROSE.fullmatch(source.suffix) and not _is_law_in_json(source)) or source.is_package_list:
            return None
        try:
            return self._briefs[source]
        except KeyError:
            brief = self._briefs[source] = self._read(source)
            return brief

    def _read(self, source: "Source") -> "Brief | None":
        document = source.document
        if source.suffix == ".tex":
            # Most are science, whose journals look like reporters, so it takes a sign that only law has.
            if not re.search(_TEX_LAW, document.text, re.VERBOSE):
                return None
            document = replace(document, text=_TEX_MARKUP.sub(_as_printed, document.text))
        elif _is_law_in_json(source):
            document = replace(document, text=re.sub(_JSON_MARKUP, _as_meant, document.text))
        signs = [*(reader.signs for reader in self._readers), _SIGNS_OF_PROVISIONS]
        if not any(re.search(pattern, document.body, re.VERBOSE) for pattern in signs):
            return None
        from verify_refs.legal.brief import read_brief

        return read_brief(document, self._readers)


def _is_law_in_json(source: "Source") -> bool:
    """Whether it is JSON that the user named, such as a model's saved answer, and has a sign that only law has."""
    is_named_json = source.named and source.suffix in (".json", ".jsonl")
    return is_named_json and any(sign in source.document.text for sign in (" v. ", " v ", " U.S.", " C.F.R."))


def _as_meant(markup: re.Match[str]) -> str:
    """Return plain text as long as a key or an escape of JSON."""
    if markup["code"] and (letter := chr(int(markup["code"], 16))).isprintable():
        return letter.ljust(len(markup[0]), "\u200b")
    return '\u200b"' if markup[0] == '\\"' else blank(markup[0])


def _as_printed(markup: re.Match[str]) -> str:
    """Return plain text as long as the markup. An accent leaves its letter and invisible spaces, to keep its word."""
    if markup["accented"]:
        return markup[0].rstrip("}")[-1].ljust(len(markup[0]), "\u200b")
    return _TEX_SIGNS.get(markup[0]) or blank(markup[0])
