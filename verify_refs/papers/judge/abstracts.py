"""A found paper's abstract, as the text that citing sentences are compared with."""

import re
from collections.abc import Iterable

from verify_refs.core.source_text import SourceText, TextReader
from verify_refs.papers.work import Work

# By judgement. Fewer words are a placeholder, such as "No abstract available", or a teaser that names no subject.
SHORTEST_ABSTRACT = 25
_BORROWS_A_METHOD = re.compile(
    r"(?i)\bas (?:\w+ly )?(?:described|outlined|detailed|reported|implemented|in)\b"
    r"|\bdescribed (?:previously|elsewhere)"
    r"|\bwe (?:\w+ )?(?:used?|follow(?:ed)?|adopt(?:ed)?|employ(?:ed)?|appl(?:y|ied))\b"
    r"|\bw(?:as|ere) (?:\w+ ){1,3}(?:using|according to|following)\b"
)


class _Abstract(SourceText):
    def excuses(self, claim: object, sentence: str) -> bool:
        """A method or a tool is often taken from a paper on another subject."""
        return bool(_BORROWS_A_METHOD.search(sentence))


def reader(versions: Iterable[Work]) -> TextReader | None:
    """Return the title and abstract of the first version that has one."""
    work = next((one for one in versions if len(one.abstract.split()) >= SHORTEST_ABSTRACT), None)
    if not work:
        return None
    return lambda: _Abstract(f"{work.title.rstrip('.')}. {work.abstract}", "abstract", " ".join(work.authors))
