"""What a link to a publisher or a host of papers says about the work."""

import re

from msgspec.structs import replace

from verify_refs.papers.claim import Genre, PaperClaim
from verify_refs.papers.extract import genres, identifiers
from verify_refs.text.normalise import words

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
_JOURNAL = re.compile(
    r"\b(?:Journal|Letters|Transactions|Annals|Quarterly|Frontiers in|Lancet|JAMA|BMJ|PL[Oo]S)\b"
    r"|^(?:Nature|Science$|Cell\b)"
)
_HOST = re.compile(r"(?:\w+://)?([^/]*)")


def is_of_a_paper(address: str) -> bool:
    return bool(_PAGE_OF_A_PAPER.search(address) or _doi_behind(address))


def with_link_read(paper: PaperClaim) -> PaperClaim:
    """Applies what the link says. A work on a publisher's site is no web page, and its address may give its DOI."""
    address = paper.url
    if not address or not is_of_a_paper(address):
        return replace(paper, genre=_genre_with_a_link(paper, address)) if address and paper.genre == "web" else paper
    paper = replace(paper, is_published=True)
    if paper.genre == "web":
        paper = replace(paper, genre="article" if paper.venue else "unknown")
    if not paper.doi and (doi := _doi_behind(address)):
        return replace(paper, doi=doi, doi_inferred=True, doi_doubtful=True)
    return paper


def _genre_with_a_link(paper: PaperClaim, address: str) -> Genre:
    """Tells a web page from a paper that only has a link.

    A page's source is the site that it is on. What may be either is a report, which is looked up but never accused.
    """
    if not (paper.title and paper.authors and paper.authors[0].given) or genres.outside_journals(paper.venue or ""):
        return "web"
    if not paper.venue or identifiers.URL.match(paper.venue):
        return "report" if address.lower().endswith(".pdf") else "web"
    if paper.volume:
        return "article"
    is_its_site = _names_the_site(paper.venue, address)
    if _JOURNAL.search(paper.venue):
        return "report" if is_its_site else "article"
    return "web" if is_its_site else "report"


def _names_the_site(venue: str, address: str) -> bool:
    """Tells whether the host is called after the venue: by its initials, or by some of its words."""
    host = _HOST.findall(address.lower())[0].replace("-", "")
    name = [word for word in words(venue) if word not in ("the", "of", "and")]
    forms = ["".join(word[0] for word in name), "".join(name[:2]), "".join(name[-2:])]
    return any(len(form) > 2 and form in host for form in forms) or not set(name).isdisjoint(host.split("."))


def _doi_behind(address: str) -> str | None:
    return next((doi.format(match[1]) for site, doi in _DOI_FROM if (match := site.search(address.lower()))), None)
