"""What a brief cites or quotes that is no country's case, listed so that nothing is passed over in silence."""

import textwrap
from collections.abc import Iterator
from typing import Any

from verify_refs.cases.claim import Authority, CaseClaim, Quotation
from verify_refs.core.model import Judgement, Mention, ReasonCode, Verdict
from verify_refs.legal.brief import Brief
from verify_refs.legal.citation import Citation, QuotedWords
from verify_refs.legal.prose import Prose
from verify_refs.legal.provisions import Provision
from verify_refs.legal.record_cites import RecordCite
from verify_refs.text.normalise import words

_LONGEST_SHOWN = 160  # characters of a quotation
_NOTHING_CITED = dict.fromkeys(("name", "citations", "court", "year", "docket"))


def mentions(brief: Brief) -> Iterator[Mention[Any]]:
    # In a text that cites no law, "Doc. 4" is no citation.
    is_legal = any(one.is_decision or isinstance(one, Provision) for one in brief.citations)
    for one in brief.citations:
        if isinstance(one, RecordCite) and is_legal:
            yield _skipped(brief.prose, one, one.document, "Citations to the record are not checked.")
    yield from (_uncited(brief.prose, quoted) for quoted in brief.uncited_quotations)


def _skipped(prose: Prose, citation: Citation, name: str, reason: str) -> Mention[None]:
    text, location = prose.text[citation.start : citation.end], prose.locate(citation.start, citation.end)
    cited, decided = {**_NOTHING_CITED, "name": name}, Judgement(Verdict.SKIPPED, reason=reason)
    return Mention("case", text, location, "".join(words(name)), cited, None, decided, tentative=True)


def _uncited(prose: Prose, quoted: QuotedWords) -> Mention[CaseClaim]:
    reason = "These words may be a court's, but no citation says which. Cite the source, or check them by hand."
    return Mention(
        "case",
        f"“{textwrap.shorten(quoted.text, _LONGEST_SHOWN, placeholder=' …')}”",
        prose.locate(quoted.start, quoted.end),
        " ".join(["quotation", *words(quoted.text)]),
        {**_NOTHING_CITED, "citations": []},
        CaseClaim(Authority(), quotations=(Quotation(quoted.text, quoted.is_sure),)),
        Judgement(Verdict.UNCHECKED, reason=reason, reason_code=ReasonCode.BY_HAND),
        tentative=True,
    )
