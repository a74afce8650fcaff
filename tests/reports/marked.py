"""A small report on a document, for the views that mark references where they stand."""

import hashlib
import re

from verify_refs.core.model import (
    Comparison,
    Evidence,
    File,
    Finding,
    ReasonCode,
    Reference,
    Report,
    Severity,
    Verdict,
)

FAKE = "Varghese v. China Southern Airlines Co., 925 F.3d 1339 (11th Cir. 2019)"
SLIP = "Celotex Corp. v. Catrett, 477 U.S. 317 (1989)"
OPEN = "Durden v. KLM, 2017 WL 2418825"
GOOD = "Ashcroft v. Iqbal, 556 U.S. 662 (2009)"
INSIDE = "925 F.3d 1339 is a page inside J.D. v. Azar (pages 1291-1349)."
WRONG_YEAR = "The case was decided in 1986, not 1989."
NO_KEY = "Westlaw numbers can be looked up only with a CourtListener token."

_OUTCOMES = {
    GOOD: {"verdict": Verdict.VERIFIED, "evidence": (Evidence("caselaw", GOOD, "https://example.org/iqbal"),)},
    OPEN: {
        "verdict": Verdict.UNCHECKED,
        "reason": NO_KEY,
        "reason_code": ReasonCode.NO_KEY,
        "search_url": "https://example.org/?q=Durden",
    },
    SLIP: {
        "verdict": Verdict.MISCITED,
        "findings": (
            Finding("wrong-year", Severity.WARNING, WRONG_YEAR, None, (Comparison("date", "June 1989", "June 1986"),)),
        ),
    },
    FAKE: {
        "verdict": Verdict.NONEXISTENT,
        "findings": (Finding("page-in-another-case", Severity.ERROR, INSIDE),),
        "evidence": (
            Evidence("caselaw", "J.D. v. Azar", "https://example.org/azar", checked_at="2027-01-01T09:30:00Z"),
        ),
    },
}


def report_on(source):
    """With a reference for each of the four citations that the document has, however it is wrapped."""
    document, references = source.document, []
    for cited, outcome in _OUTCOMES.items():
        matches = re.finditer(r"\s+".join(map(re.escape, cited.split())), document.body)
        if locations := tuple(document.locate(*match.span()) for match in matches):
            references.append(Reference("case", cited, {}, locations, identity=cited, **outcome))
    files = (File(source.path, sha256=hashlib.sha256(source.data).hexdigest()),)
    return Report(files, tuple(references), created_at="2027-01-02T10:00:00Z", texts={source.path: document.text})
