"""What a link to a publisher or a host of papers says about the work."""

import re

from msgspec.structs import replace

from verify_refs.papers.claim import PaperClaim

# Sites whose addresses hold the end of the DOI.
_DOI_FROM = (
    (re.compile(r"\bnature\.com/articles/([a-z]*\d[a-z\d.-]*?)(?:\.pdf)?(?:[/?#]|$)"), "10.1038/{}"),
    (re.compile(r"\bjstor\.org/stable/(?:pdf/)?(\d+)(?:\.pdf|[?#]|$)"), "10.2307/{}"),
    (re.compile(r"\bssrn\.com/\S*?abstract(?:_id)?=(\d+)"), "10.2139/ssrn.{}"),
    (re.compile(r"\belifesciences\.org/articles/(\d+)"), "10.7554/elife.{}"),
    (re.compile(r"\bpeerj\.com/articles/(\d+)"), "10.7717/peerj.{}"),
    (re.compile(r"\baclanthology\.org/(\d{4}\.[a-z\d-]+\.\d+|[a-z]1[6-9]-\d{4})"), "10.18653/v1/{}"),
    (re.compile(r"\bpubs\.rsc\.org/\w+/content/article\w+/\d{4}/\w+/(\w+)"), "10.1039/{}"),
    (re.compile(r"\bnber\.org/papers/(w\d+)"), "10.3386/{}"),
)
_PAGE_OF_A_PAPER = re.compile(
    r"""(?ix)\b(?: sciencedirect\.com/science/article | linkinghub\.elsevier\.com | ieeexplore\.ieee\.org/\w
    | openreview\.net/(?:forum|pdf) | semanticscholar\.org/paper | researchgate\.net/publication | jstor\.org/stable
    | (?:proceedings|papers)\.(?:mlr\.press|neurips\.cc|nips\.cc)/\w | openaccess\.thecvf\.com/content
    | jmlr\.org/papers | aclanthology\.org/\w+[.-] | aclweb\.org/anthology/\w | dl\.acm\.org/citation
    | mdpi\.com/\d{4}- | ssrn\.com/\w
    | nature\.com/articles | cambridge\.org/core/journals/[\w-]+/article | academic\.oup\.com/\w+/(?:advance-)?article
    | jamanetwork\.com/journals | bmj\.com/content | muse\.jhu\.edu/article | usenix\.org/conference/\w+/presentation
    | journals\.lww\.com/\w+/(?:fulltext|abstract) | (?:cell|thelancet)\.com/\S+/(?:fulltext|abstract)
    | /index\.php/\w+/article/view/ )"""
)


def is_of_a_paper(address: str) -> bool:
    return bool(_PAGE_OF_A_PAPER.search(address) or _doi_behind(address))


def with_link_read(paper: PaperClaim) -> PaperClaim:
    """Applies what the link says. A work on a publisher's site is no web page, and its address may give its DOI."""
    address = paper.url
    if not address or not is_of_a_paper(address):
        return paper
    if paper.genre == "web":
        paper = replace(paper, genre="article" if paper.venue else "unknown")
    if not paper.doi and (doi := _doi_behind(address)):
        return replace(paper, doi=doi, doi_inferred=True, doi_doubtful=True)
    return paper


def _doi_behind(address: str) -> str | None:
    return next((doi.format(match[1]) for site, doi in _DOI_FROM if (match := site.search(address.lower()))), None)
