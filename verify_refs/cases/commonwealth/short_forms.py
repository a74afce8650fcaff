"""Later mentions of a case that is cited in full: "Vavilov, above at para 85", "Ibid" and its name alone."""

import re
from collections import defaultdict
from collections.abc import Iterator

from verify_refs.cases.commonwealth import names
from verify_refs.cases.commonwealth.captions import caption_before
from verify_refs.cases.commonwealth.citation import PARAGRAPH_PINS, ForeignCitation
from verify_refs.cases.names import NameMatch
from verify_refs.legal.citation import BackReference, Citation, Coverage
from verify_refs.legal.prose import Prose
from verify_refs.text.normalise import squash

_BACK = r",? (?:supra|above(?=,| at)|précitée?)(?:,? (?:note|n) \d+)?| \(n \d+\)"
_SHORT_FORM = re.compile(rf"(?=[, ][ aspà(¶])(?P<back>{_BACK})|(?=,? (?:at|aux?|para|¶)){PARAGRAPH_PINS}")
_IBID = re.compile(r"\b[Ii]bid\b(?!\.)")  # with a point, it is every country's
_NICKNAME = re.compile(r" ?[(\[][“\"‘']?([A-Z][^()\[\]“”\"]{1,40}?)[”\"’']?[)\]]")
_MOST_NAMESAKES = 20  # keeps resolving linear


class _Cited:
    """The cases that a document cites in full, by their short names."""

    def __init__(self, text: str, citations: list[ForeignCitation]) -> None:
        self._by_word: dict[str, list[ForeignCitation]] = defaultdict(list)
        self._nicknames: dict[str, ForeignCitation] = {}
        for one in {one.authority: one for one in citations}.values():
            for word in one.short_names():
                if len(self._by_word[word]) < _MOST_NAMESAKES:
                    self._by_word[word].append(one)
        for one in citations:
            if nickname := _NICKNAME.match(text, one.end):
                self._nicknames[squash(nickname[1])] = one

    def named(self, name: str) -> list[ForeignCitation]:
        """Return one citation for each case that may be meant."""
        if squash(name) in self._nicknames:
            return [self._nicknames[squash(name)]]
        sharing = (one for word in names.short_names(name) for one in self._by_word.get(word, ()))
        alike = [one for one in sharing if names.compare(name, one.authority.name or "").level is NameMatch.SAME]
        return list({one.authority.cites[0]: one for one in alike}.values())


def find(prose: Prose, full: list[ForeignCitation], taken: Coverage) -> Iterator[Citation]:
    if not full:
        return
    text, cited, reached = prose.text, _Cited(prose.text, full), 0
    for found in _SHORT_FORM.finditer(text):
        if found.start() < reached or taken.touches(*found.span()):
            continue
        caption = caption_before(prose, taken.free_from(reached, found.start()), found.start())
        meant = cited.named(caption.name) if caption else []
        if caption and meant:
            short = meant[0].shortened(prose, caption.start, found.end() if found["back"] else found.start())
            reached = short.end
            yield short if len(meant) == 1 else Citation(short.start, short.end, is_in_doubt=True)
    yield from (BackReference(*one.span(), "id", "") for one in _IBID.finditer(text) if one.start() not in taken)


def claim_names(prose: Prose, country: str, citations: list[Citation]) -> Iterator[Citation]:
    """Yield the citations, taking over each name with no citation that is of a case of this country."""
    full = [one for one in citations if isinstance(one, ForeignCitation) and one.country == country and one.is_full]
    cited = _Cited(prose.text, full)
    for one in citations:
        meant = cited.named(prose.text[one.start : one.end]) if full and one.is_name_only else []
        if meant:
            yield ForeignCitation(one.start, one.end, country, meant[0].authority, is_full=False, is_name_only=True)
        else:
            yield one
