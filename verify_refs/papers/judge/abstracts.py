"""A found paper's abstract, as the text that citing sentences are compared with."""

from collections.abc import Iterable

from verify_refs.core.source_text import SourceText, TextReader
from verify_refs.papers.work import Work

# By judgement. Fewer words are a placeholder, such as "No abstract available", or a teaser that names no subject.
SHORTEST_ABSTRACT = 25


def reader(versions: Iterable[Work]) -> TextReader | None:
    """Return the title and abstract of the first version that has one."""
    work = next((one for one in versions if len(one.abstract.split()) >= SHORTEST_ABSTRACT), None)
    if not work:
        return None
    return lambda: SourceText(f"{work.title.rstrip('.')}. {work.abstract}", "abstract", " ".join(work.authors))
