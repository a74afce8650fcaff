"""DOIs, arXiv ids, PubMed ids, ISBNs and web addresses in text."""

import re
from urllib.parse import unquote

# A DOI ends at any sign beyond Latin letters and hyphens, such as a dash, a raised number or a chatbot's source mark.
_IN_A_DOI = r"(?:(?![\"`|\\^{}])[!-~À-ſ‐‑–−…\u200b\u00ad]|\\_)"
DOI = re.compile(rf"(?<![\d.])10\.\d{{4,9}}(?:\.\d{{1,4}})?(?:/|%2[Ff]){_IN_A_DOI}{{1,300}}")
URL = re.compile(r"(?:https?://|ftp://|\bwww\.)[^\s<>\"“”`]{1,2000}", re.IGNORECASE)
ARXIV_ID = r"(?:\d{4}\.\d{4,5}|[a-z]{2,8}(?:-[a-z]{2,4})?(?:\.[A-Z]{2})?/\d{7})(?:v\d{1,2})?(?!\d)"
ARXIV = re.compile(
    rf"""(?:(?:arxiv|alphaxiv|ar5iv)\.org/(?:abs|pdf|html)/ | huggingface\.co/papers/
        | (?i:ar\ ?xiv)(?i:[\s:.,]{{1,3}}(?:pre-?prints?|e-?prints?|id))?[\s:.,/(\[]{{0,3}}
        | \babs/ | (?=\b(?:hep|astro|cond|gr|nucl|quant|math)-[a-z]{{2,3}}/))({ARXIV_ID})""",
    re.VERBOSE,
)
PMID = re.compile(
    r"(?:\bPMID|\bPubMed(?:\sID)?|pubmed\.ncbi\.nlm\.nih\.gov/|nih\.gov/pubmed/|europepmc\.org/\w+/MED/)"
    r"[:\s]{0,3}(\d{1,9})\b",
    re.IGNORECASE,
)
PMCID = re.compile(r"\bPMC\d{4,9}\b")
ISBN = re.compile(r"(?<![\d-])(?:97[89][- ]?)?(?:\d[- ]?){9}[\dXx](?![\d-])")
_NAMED_ISBN = re.compile(rf"\bISBN(?:-1[03])?[:\s]{{0,3}}({ISBN.pattern})", re.IGNORECASE)
_CLOSERS = {")": "(", "]": "[", ">": "<"}
# What publishers' sites put after the DOI in an address.
_PAGE_OF_A_DOI = re.compile(r"(?:/(?:full|abstract|e?pdf|meta|html|fulltext(?:\.html)?|summary)|\.pdf|/)$")
_PREPRINT_VERSION = re.compile(r"^(10\.1101/[\d.]+)(?:v\d+)?(?:\.(?:full|abstract)[\w.+-]*)?$")
_AFTER_A_DOI = re.compile(
    r"""\]\( | </ | <br | [?&]\w+= | [.,;]?(?:https?://|PMID|PMCID|\[PubMed|\[CrossRef)
    # A note's number, or a chatbot's mark for its source. Old DOIs have brackets too, but go on after them.
    | \[\d{1,3}(?:[,–-]\d{1,3})*\](?!\w) | :?contentReference | \[(?:oai)?cite | \[(?:web|source):""",
    re.IGNORECASE | re.VERBOSE,
)
_HYPHENS = str.maketrans("‐‑–−", "----", "\u200b\u00ad\\")


def trimmed(address: str) -> str:
    """Removes the punctuation of the sentence around it."""
    depths = dict.fromkeys(_CLOSERS.values(), 0)
    for place, character in enumerate(address):
        if character in depths:
            depths[character] += 1
        elif opener := _CLOSERS.get(character):
            depths[opener] -= 1
            if depths[opener] < 0:
                address = address[:place]
                break
    return address.rstrip(".,;:!?'*_([<")


def doi_in(text: str) -> str | None:
    if not (match := DOI.search(text)):
        return None
    doi = unquote(match[0]).replace("&lt;", "<").replace("&gt;", ">").translate(_HYPHENS)
    doi = trimmed(_AFTER_A_DOI.split(doi)[0]).lower()
    if text[: match.start()].endswith(("/", "=")):
        doi = _PREPRINT_VERSION.sub(r"\1", _PAGE_OF_A_DOI.sub("", re.sub(r"#[\w-]+$", "", doi)))
    return doi if doi.partition("/")[2] else None


def arxiv_in(text: str) -> str | None:
    match = ARXIV.search(text)
    return re.sub(r"\.[A-Z]{2}/", "/", match[1]) if match else None


def pmid_in(text: str) -> str | None:
    return match[1] if (match := PMID.search(text)) else None


def pmcid_in(text: str) -> str | None:
    return match[0] if (match := PMCID.search(text)) else None


def isbn_in(text: str) -> str | None:
    """Returns only a number that is called an ISBN."""
    return re.sub("[- ]", "", match[1]).upper() if (match := _NAMED_ISBN.search(text)) else None


def url_in(text: str) -> str | None:
    return trimmed(match[0]) if (match := URL.search(text)) else None
