"""Documents for people to read: their reference lists, managers' fields, quoted BibTeX and inline identifiers."""

import re
from collections.abc import Iterator

from verify_refs.core.kind import Found
from verify_refs.core.model import Mention
from verify_refs.core.project import Project
from verify_refs.documents import Document, Source
from verify_refs.documents.code_blocks import without_code
from verify_refs.text.spans import blanked

# A reference has a year that is set off by punctuation, or an identifier, or stands under a heading, or alone.
_WORTH_READING = re.compile(
    r"""[(.,;:*]\s?(?:1[6-9]|20)\d\d(?![\d-]) | \s(?:1[6-9]|20)\d\d[a-z]?(?:[.,;:)](?!\d)|\s[A-Z][a-z]+\s[a-z]{2,})
    | ['’]s\s(?:19|20)\d\d\s | \d{4};\d+[:(] | [|\t]\s?(?:[A-Z]\w{1,20}\s)?(?:1[6-9]|20)\d\d\s*(?:[|\t]|(?m:$))
    | (?i:references|bibliogra|works\scited|literat) | \A(?=(?s:.{,600})\Z)(?s:.*?)[\w)]\s?[.,]\s*[^\sa-z\d]""",
    re.VERBOSE,
)
_CITED_INLINE = re.compile(
    r"""(?=[1etAaPpsm/])(?: 10\.\d{4} | et\ al | and\ colleagues | paper\ [“"*] | published\ in\ [A-Z*] | PubMed
    | titled\  | [Aa]r[Xx]iv | PMID | pubmed | PMC\d | ssrn
    | anthology | europepmc | mlr\. | /(?:articles?|papers?|publication|stable|document|forum|content)\b )""",
    re.VERBOSE,
)
_TABLE = re.compile(r"\| ?:?--|\t")
_ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_BIBLIOGRAPHY_LANGUAGES = ("bibtex", "bib", "latex", "tex")
_BIBTEX_OPENING = re.compile(
    r"""(?imx)^[ \t>]*(@(?:article|in\w+|book\w*|misc|\w*thesis|\w*report|software|online|unpublished|manual|dataset
    |conference|proceedings)[ ]?\{[^\s,{}]*,)"""
)
_BIBTEX_MARK = re.compile(r"(?m)\\.|[{}]|^[ \t]*(?:```|~~~|@\w+\{)")


def read(source: Source, project: Project) -> Iterator[Found]:
    document = source.document
    if document.format == "markdown" and source.file and (source.suffix == ".qmd" or "bibliography:" in document.text):
        from verify_refs.papers.intext.keyed import read_markdown

        yield from read_markdown(source, source.file, project)
    if document.format in ("text", "markdown") and not _may_cite(document.text):
        return
    body = without_code(_ODD_SPACES.sub(" ", document.body), keep=_BIBLIOGRAPHY_LANGUAGES)
    quoted = list(_bibtex_spans(body)) if document.format != "pdf" else []
    for start, end in quoted:
        from verify_refs.papers.extract.formats.bibtex import read_span

        # A README's template for citing it is often not valid BibTeX, and nothing is lost with it.
        found = read_span(document, start, end, project)
        yield from (entry for entry in found if source.named or isinstance(entry, Mention))
    from verify_refs.papers.extract.prose.unread import unread_mentions

    body = blanked(body, quoted)
    in_text = list(_in_text(source, document, body))
    yield from in_text
    yield from unread_mentions(document, body, [found for found in in_text if isinstance(found, Mention)])


def _may_cite(text: str) -> bool:
    return bool(_CITED_INLINE.search(text) or _WORTH_READING.search(text) or _BIBTEX_OPENING.search(text))


def _in_text(source: Source, document: Document, body: str) -> Iterator[Found]:
    from verify_refs.papers.extract.lists import items_in

    if document.format != "pdf" and _TABLE.search(body):
        from verify_refs.papers.extract.formats.tables import table_mentions

        rows = list(table_mentions(document, body))
        yield from rows
        body = blanked(body, [(row.location.start, row.location.end) for row in rows])
    may_be_bare = source.named or source.suffix == ".txt"
    items = items_in(document, body, may_be_bare=may_be_bare)
    if items or document.fields:
        from verify_refs.papers.extract.lists.mentions import listed_mentions
        from verify_refs.papers.intext.prose import tied

        listed = list(listed_mentions(document, items))
        yield from (found for found in listed if not isinstance(found, Mention))
        yield from tied(document, body, items, [found for found in listed if isinstance(found, Mention)])
    if document.links or _CITED_INLINE.search(body):
        from verify_refs.papers.extract.prose.inline import inline_mentions

        spans = [(item.start, item.end) for item in items]
        yield from inline_mentions(document, blanked(body, spans), skipped=spans)


def _bibtex_spans(body: str) -> Iterator[tuple[int, int]]:
    """Finds quoted BibTeX entries.

    Each entry runs to its closing brace or, if that is missing, to the next entry or the end of its block.
    """
    for opening in _BIBTEX_OPENING.finditer(body):
        depth, end = 1, len(body)
        for mark in _BIBTEX_MARK.finditer(body, opening.end()):
            depth += (mark[0] == "{") - (mark[0] == "}")
            if not depth or len(mark[0]) > 2:
                end = mark.start() if depth else mark.end()
                break
        yield opening.start(1), end
