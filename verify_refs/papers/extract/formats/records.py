"""Papers as records in YAML or JSON: a CITATION.cff file's references, or a list that a program or chatbot wrote."""

import re
from collections.abc import Iterator

import yaml

from verify_refs.core.kind import Found, Problem
from verify_refs.core.project import Project
from verify_refs.documents import Source
from verify_refs.papers.extract.entries import listed
from verify_refs.papers.extract.formats import table_columns
from verify_refs.papers.extract.prose.unread import unread_mention
from verify_refs.text.spans import blank

_NO_YAML = re.compile(r"(?m)[\t\xa0]|^```\w*$")  # what pasting adds: odd spaces, and a chatbot's fence


def read(source: Source, project: Project) -> Iterator[Found]:
    document = source.document
    try:
        pending = list(
            yaml.compose_all(_NO_YAML.sub(lambda text: blank(text[0]), document.text), Loader=yaml.SafeLoader)
        )
    except (yaml.YAMLError, RecursionError):
        yield Problem("It is not valid YAML or JSON, so the papers in it were not read.")
        return
    own = pending[:] if source.suffix == ".cff" else []  # the top of that file describes the project itself
    seen: set[int] = set()  # an alias may repeat a node, or hold itself
    while pending:
        node = pending.pop()
        if id(node) in seen or isinstance(node, yaml.ScalarNode):
            continue
        seen.add(id(node))
        if isinstance(node, yaml.SequenceNode):
            pending += reversed(node.value)
            continue
        names = [table_columns.field_of(str(key.value)) for key, _ in node.value]
        if node in own or "title" not in names or not table_columns.are_of_papers(names, is_asked_for=True):
            pending += [value for _, value in reversed(node.value)]
            continue
        paper = table_columns.entry_of(names, [_text(value) for _, value in node.value]).paper()
        found = listed(paper, document.locate(node.start_mark.index, node.end_mark.index), None)
        may_be_private = not {"venue", "doi", "pmid"}.intersection(names) and not own
        yield unread_mention(found.text, found.location) if may_be_private and not isinstance(found, Problem) else found


def _text(node: yaml.Node) -> str:
    if isinstance(node, yaml.SequenceNode):
        return "".join(f"{_name(item)};" for item in node.value)
    return _name(node)


def _name(node: yaml.Node) -> str:
    """Returns a plain value, or the name that a record of a person or a meeting gives."""
    if not isinstance(node, yaml.MappingNode):
        return node.value.encode(errors="replace").decode() if isinstance(node.value, str) else ""
    parts = {str(key.value).removesuffix("-names"): value for key, value in node.value}
    found = (parts.get(part) for part in ("name", "family", "given"))
    return ", ".join(_name(part) for part in found if isinstance(part, yaml.ScalarNode))
