"""The words of a reference that may be sent. Every search is made from these, and no source sees the claim itself."""

import re

from msgspec import Struct

from verify_refs.papers import publication
from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.compare.numbers import IDENTIFIER
from verify_refs.papers.work import first_page

_ASIDE = re.compile(r" [\[{][^\]}]* | \([^()]* [^()]*\)$")  # several words in brackets may be the writer's own


class Terms(Struct, frozen=True):
    title: str = ""
    surnames: tuple[str, ...] = ()  # of the first people
    year: str = ""
    journal: str = ""
    volume: str = ""
    page: str = ""

    @property
    def first_surname(self) -> str:
        return "".join(self.surnames[:1])


def terms_of(paper: PaperClaim) -> Terms:
    """Returns nothing for a work that may be unpublished, or for a link's text, which may be any words at all."""
    is_link = paper.from_context or (paper.doubtful and not paper.authors and (paper.doi or paper.arxiv or paper.pmid))
    if is_link or not publication.is_shown(paper):
        return Terms()
    # Words before the first name are taken for more of it, so only a surname's last word goes.
    surnames = (author.family.rpartition(" ")[2] for author in paper.authors[:3] if not author.is_group)
    title = _ASIDE.split(paper.title)[0] if paper.title and _is_before_its_source(paper.title, paper) else ""
    venue = paper.venue if paper.doubtful or not title else None  # with a title, the venue need only be compared
    return Terms(
        title=title,
        surnames=tuple(surnames),
        year=str(paper.year or ""),
        journal=venue if venue and _is_before_its_numbers(venue, paper) else "",
        volume=paper.volume or "",
        page=first_page(paper.pages or ""),
    )


def _is_before_its_source(title: str, paper: PaperClaim) -> bool:
    """Tells a title from words after a whole reference, which a parser takes for one in a style without titles."""
    before, found, after = (paper.string or "").partition(title)
    follows_venue = paper.venue and paper.venue in before and paper.venue not in after
    is_quoted = before.rstrip().endswith(("“", '"', "‘", "«"))
    return not found or is_quoted or not (follows_venue or IDENTIFIER.search(before))


def _is_before_its_numbers(venue: str, paper: PaperClaim) -> bool:
    number = paper.volume or first_page(paper.pages or "")
    return bool(number) and (not paper.string or number.lower() in paper.string.partition(venue)[2].lower())
