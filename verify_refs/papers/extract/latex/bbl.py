"""The bibliography that BibTeX or Biber prints for LaTeX, and one that is typed in the same form."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from verify_refs.core.kind import Found
from verify_refs.core.project import Project
from verify_refs.documents import Document, Source
from verify_refs.papers.claim import PaperClaim, mention_of
from verify_refs.papers.extract import identifiers
from verify_refs.papers.extract.entries import listed
from verify_refs.papers.extract.formats import bibtex_fields
from verify_refs.papers.extract.latex.project import TexProject
from verify_refs.papers.extract.latex.to_text import BIBER_ENTRY, BIBITEM, group_at, plain, verbatim, without_comments

_END = re.compile(r"\\end\s*\{(?:thebibliography|mcitethebibliography|references)\}|\\endentry")
_FIELD = re.compile(r"\\(?:field|list)\{(\w+)\}(?:\{\d+\})?\s*(?=\{)")
_VERBATIM = re.compile(r"\\verb\{(\w+)\}((?:\s*\\verb .*)+)")
_NAMES = re.compile(r"\\name\{(author|editor)\}\{\d+\}\{[^{}]*\}\s*(?=\{)")
_NAME_PART = re.compile(r"\b(family|given|prefix)=(?=\{)")
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
# Macros of REVTeX, AAS, ACM, Elsevier and apacite styles whose arguments are not printed as they stand.
_REWRITES = (
    (re.compile(r"\\href\s*@noop\s*\{\}|\\(?:Eprint|showeprint)\s*(?:\{http[^{}]*\}|\[\w+\])"), " "),
    (
        re.compile(r"\\APACinsertmetastar\s*\{[^{}]*\}|\\(?:urlprefix|EndOfBibitem)|\\mciteSet.*|\\showISSN\{[^{}]*\}"),
        "",
    ),
    (re.compile(r"\\APACrefYear(?:MonthDay)?\s*\{([^{}]*)\}(?:\{[^{}]*\}){0,2}"), r"(\1)"),
    (re.compile(r"\\APACjournalVolNumPages\s*\{(.*)\}\{([^{}]*)\}\{([^{}]*)\}\{([^{}]*)\}"), r"\1, \2, \4"),
    (re.compile(rf"\\enquote\s*({_GROUP})"), r"“\1”"),
    (re.compile(rf"\\APACref[ab]title\s*({_GROUP})\s*{_GROUP}"), r"\1"),
    (re.compile(r"\\showISBN\w*"), "ISBN "),
    (re.compile(r"\\(?=(?:apj[ls]?|aj|aap|aaps|mnras|pas[apj]|araa|icarus|jcap|prl|pr[a-e]|nat|ssr)\b)"), ""),
    (re.compile(r"\\leavevmode\s*\\vrule height 2pt depth -1.6pt width 23pt"), "———"),
)


def read(source: Source, project: Project) -> Iterator[Found]:
    if source.named or source.role or not project.survey(TexProject).repeats_a_bib(source.document.text):
        yield from _biber_entries(source.document)
        yield from bibitems(source.document, without_comments(source.document.text))


def bibitems(document: Document, text: str) -> Iterator[Found]:
    """Reads each typed entry. `text` is the document's, with what LaTeX passes over turned to spaces."""
    previous = PaperClaim()
    for item, end in _up_to_the_next(BIBITEM, text):
        from verify_refs.papers.extract.strings.parser import parse_each

        # A comment also swallows its line end.
        tex = re.sub(r"(?<!\\)%(?![0-9A-F]{2}).*\n[ \t]*", "", document.text[item.end() : end])
        linked = identifiers.doi_in(verbatim(tex.replace("}", " ").replace("\\doibase ", "")))
        for pattern, replacement in _REWRITES:
            tex = pattern.sub(replacement, tex)
        entry, key = re.sub(r"(?<=[“(]) ", "", plain(tex)), item["key"].strip()
        works = parse_each(entry, previous)
        previous = works[-1]
        if linked and len(works) == 1 and (previous.doi_inferred or not previous.doi):
            works = [replace(previous, doi=linked, doi_inferred=False, doi_doubtful=False)]
        for paper in works:
            yield mention_of(paper, paper.string or key, document.locate(item.start(), end), label=key)


def _up_to_the_next(opening: re.Pattern[str], text: str) -> Iterator[tuple[re.Match[str], int]]:
    items = list(opening.finditer(text))
    for item, limit in zip(items, [*(item.start() for item in items[1:]), len(text)], strict=False):
        closing = _END.search(text, item.end(), limit)
        yield item, item.end() + len(text[item.end() : closing.start() if closing else limit].rstrip())


def _biber_entries(document: Document) -> Iterator[Found]:
    seen = set()  # an entry is repeated for each order that the document sorts by
    for entry, end in _up_to_the_next(BIBER_ENTRY, document.text):
        if entry["key"] not in seen and entry["type"] != "set":
            seen.add(entry["key"])
            paper = bibtex_fields.paper_of(entry["type"], _biber_fields(document.text[entry.end() : end]))
            yield listed(paper, document.locate(entry.start(), end), entry["key"])


def _biber_fields(entry: str) -> dict[str, str]:
    """Returns the fields as a .bib file would have them."""
    fields = {match[1]: re.sub(r"\s*\\verb ", "", match[2]) for match in _VERBATIM.finditer(entry)}
    entry = without_comments(entry)
    starts = {match[1]: match.end() for match in _FIELD.finditer(entry)}
    fields |= {name: group_at(entry, start) for name, start in starts.items()}
    for match in islice(_NAMES.finditer(entry), 2):
        names = [_biber_name(name) for name in _groups(group_at(entry, match.end(), len(entry)))]
        if f"\\true{{more{match[1]}}}" in entry:
            names.append("others")
        fields[match[1]] = " and ".join(names)
    return fields


def _biber_name(name: str) -> str:
    parts = {part[1]: group_at(name, part.end()) for part in _NAME_PART.finditer(name)}
    if not parts:  # before Biber 2.5: options, then each part followed by its initials
        parts = dict(zip(("family", "given", "prefix"), _groups(name)[1::2], strict=False))
    family = f"{parts.get('prefix', '')} {parts.get('family', '')}".strip()
    return f"{family}, {parts['given']}" if parts.get("given") else family


def _groups(tex: str) -> list[str]:
    groups, place = [], 0
    while (place := tex.find("{", place)) >= 0:
        groups.append(group_at(tex, place))
        place += len(groups[-1]) + 2
    return groups
