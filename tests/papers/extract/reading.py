from verify_refs.core.kind import Problem
from verify_refs.core.model import Mention
from verify_refs.core.project import Project
from verify_refs.documents import Source
from verify_refs.papers import KIND


def found_in(content, name, named=True):
    data = content.encode() if isinstance(content, str) else content
    return list(KIND.extract(Source(name, data, named=named), Project(None)))


def mentions(content, name="paper.txt", named=True):
    return [found for found in found_in(content, name, named) if isinstance(found, Mention)]


def problems(content, name):
    return [(found.line, found.message) for found in found_in(content, name) if isinstance(found, Problem)]


def titles(content, name="paper.txt"):
    return [(mention.label, mention.claim.title) for mention in mentions(content, name)]


def only(content, name="paper.txt"):
    (mention,) = mentions(content, name)
    return mention.claim


def fields(paper, expected):
    """The paper's fields that `expected` names, with authors as "Family, Given"."""
    authors = [f"{author.family}, {author.given}".strip(", ") for author in paper.authors]
    return {name: authors if name == "authors" else getattr(paper, name) for name in expected}
