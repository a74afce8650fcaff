"""Whether a reference says that its work is not in English."""

import re

from verify_refs.papers.claim import PaperClaim

LANGUAGE = (
    "(?:Chinese|Japanese|Korean|Russian|German|French|Spanish|Portuguese|Italian|Dutch|Polish|Czech|Turkish|Persian"
    "|Arabic|Hebrew|Greek|Swedish|Danish|Norwegian|Finnish|Hungarian|Ukrainian|Thai)"
)
# "(in Russian)", or the language alone after the numbers, as in the style of the National Library of Medicine.
_IN_A_LANGUAGE = re.compile(
    rf"[(\[](?:Article )?[Ii]n [A-Z][a-z]+(?:ese|an|ish|ch|ic)\b|(?:[\d)]\. |[(\[]|\b[Ii]n ){LANGUAGE}(?:[.)\]]|$)"
)
_NAMES_OF_ENGLISH = ("en", "american", "british", "usen", "uken")


def is_declared_foreign(paper: PaperClaim) -> bool:
    if paper.language and not paper.language.lower().startswith(_NAMES_OF_ENGLISH):
        return True
    beside_title = (paper.string or "").replace(paper.title or "\0", " ")
    return (paper.title or "").startswith("[") or bool(_IN_A_LANGUAGE.search(beside_title))
