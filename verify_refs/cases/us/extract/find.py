"""Running the readers of American citations over a brief, and settling the places that several of them claim."""

import re
from collections.abc import Sequence

from verify_refs.cases.names import vocabulary
from verify_refs.cases.us.extract import articles, foreign, recognise, strays
from verify_refs.cases.us.extract.citation import UsCitation
from verify_refs.cases.us.extract.own_case import mark_own
from verify_refs.cases.us.extract.sure_names import mark_sure_names
from verify_refs.cases.us.extract.tokens import find_tokens
from verify_refs.legal.citation import Citation, Coverage, in_order
from verify_refs.legal.prose import Prose
from verify_refs.text.normalise import words

_LEGAL_CONTEXT = re.compile(
    r"\b(?:held|[Cc]ourts?|ruled|holding|precedents?|overruled|leading case|[Pp]laintiffs?"
    r"|Cir\.|Circuit|Chancery|Case No\.|\d-c[vr]-\d+)(?!\w)"
)
_CASES_FOLLOW = re.compile(r"(?<![Uu]se )(?<![Tt]est )\b(?:[Cc]ases|[Cc]ase ?[Ll]aw|[Aa]uthorities)\b")
_VOLUME = re.compile(r", \d{1,4} [A-Z]")
CONTEXT_REACH = 200  # characters, by judgement a sentence, in which a legal word shows that "A v. B" is a case


def find(prose: Prose, taken: Sequence[Citation], non_cases: Sequence[Citation]) -> list[Citation]:
    text = prose.text
    tokens = list(find_tokens(text))
    abroad = foreign.spans(text, tokens)
    not_american = Coverage(text, [*abroad, *(span for one in taken for span in one.spans())])
    tokens = [token for token in tokens if token.end - 1 not in not_american]
    journal_starts = {token.start for token in tokens if token.sort == "journal"}
    law_reviews = list(articles.find(text, journal_starts, {one.start for one in non_cases}))
    others = [*taken, *non_cases, *law_reviews]
    in_others = Coverage.of(text, others)
    tokens = [token for token in tokens if token.sort == "case" or token.start not in in_others]
    cases = recognise.reported(prose, [token for token in tokens if token.sort != "journal"])
    is_legal = any(one.tokens[0].sort == "case" and (one.year or one.caption) for one in cases)
    unreported = [one for one in recognise.unreported(prose, in_order([*cases, *taken])) if one.start not in in_others]
    cases += [one for one in unreported if not one.is_name_only or _names_a_case(prose, one, is_legal)]
    unread = list(strays.find(prose, [*cases, *others], abroad))
    in_unread = Coverage.of(text, unread)
    cases = [one for one in cases if not (one.is_name_only and one.end - 1 in in_unread)] + unread
    cases += recognise.lone_names(prose, Coverage.of(text, [*cases, *others]))
    if is_legal:
        cases += recognise.spoken_names(prose, Coverage.of(text, [*cases, *others]))
    mark_sure_names(prose, cases)
    mark_own(prose, cases)
    return [*cases, *law_reviews]


def _names_a_case(prose: Prose, citation: UsCitation, is_legal: bool) -> bool:
    """Whether a name with no citation is a case's, and neither the document's own caption nor "Python v. Java"."""
    text, name = prose.text, citation.caption.name if citation.caption else ""
    if (
        name.replace(" v", "").isupper()
        or not vocabulary.ROLES.isdisjoint(words(name))
        or name.endswith(("Number", "No.", "Case"))
    ):
        return False
    nearby = _LEGAL_CONTEXT.search(text, max(citation.start - CONTEXT_REACH, 0), citation.end + CONTEXT_REACH)
    lead = _CASES_FOLLOW.search(text, max(citation.start - CONTEXT_REACH, 0), citation.start)
    # Lawyers alone write "v.", and they set the name in italics, follow it with a volume or date it.
    is_set_as_a_case = " v. " in name and (
        citation.start in prose.emphasis_starts or citation.year or _VOLUME.match(text, citation.end)
    )
    return is_legal or bool(citation.court or nearby or (citation.year and lead) or is_set_as_a_case)
