"""Lists, for a person to check, whatever looks like a reference and was read as none."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from verify_refs.core.model import Judgement, Location, Mention, ReasonCode, Verdict
from verify_refs.documents import Document
from verify_refs.papers.claim import PaperClaim, mention_of
from verify_refs.papers.extract import patterns
from verify_refs.text.normalise import squeeze

_SIGN = re.compile(
    rf"""(?P<place>{patterns.PLACE_IN_A_JOURNAL.pattern})
    # Names, a year and a title.
    | (?P<dated>\b[A-Z]\.\s\({patterns.YEAR_DIGITS}[a-z]?\)[.:])\s[*“"‘]?[A-Z][\w-]*(?:\s[\w,:'’-]+){{2,40}}
    # A title in quotes, then a venue or authors, and a year.
    | [“"‘][A-Z][^“”"‘]{{15,250}}[”"’]\**,?\s(?:(?:by|in|In:?|published\sin|appeared\sin)\s(?:the\s)?|\()?\*?
      (?:Proc|Journal\b|[A-Z][\w ]{{1,40}}\s(?:Journal|Review|Letters|Quarterly|Conference)\b|(?<=by\s)[A-Z]\w+\s[A-Ze])
      [^“”";\n]{{0,120}}?\b{patterns.YEAR_DIGITS}\b
    | \b(?:article|paper|essay)\s[“"‘][A-Z][^“”"‘]{{10,250}}[”"’],?\s\(?(?:in\s)?\*[A-Z]
    # A book's imprint in a note.
    | \([A-Z][\w .,]{{2,30}}:\s[A-Z][^():]{{2,60}},\s{patterns.YEAR_DIGITS}\)(?=,\s(?:pp?\.\s)?\d|[.;])
    # A conference's or a publisher's name, closed by the year.
    | \.\s(?:In:?\s\*?(?:Proc(?:eedings|\.)|Advances\sin)[^.;]{{3,150}}|[\w\s:]{{0,40}}University\sPress)
      [,;.]\s{patterns.YEAR_DIGITS}\.""",
    re.VERBOSE,
)
_AUTHOR = re.compile(r"\bet\sal\b|\b[A-Z]\.[\s,]|[a-z]\s[A-Z]{1,3}[,.]|[A-Z][a-z]+(?:\sand\s|\s&\s|\s|,\s)\*?[A-Z(]")
_OF_THIS_PAPER = re.compile(r"(?i)\bcitation:|\bto cite\b|\bcite (?:this|as)\b|©|\bcopyright\b")
# Lawyers put the volume before the reporter or the law review, so that its page and a pin look like a volume and page.
_REPORTER = re.compile(
    r"""(?: \b\d{1,4}\s+(?:[A-Z&][\w'’]*\s?\.\s*|[A-Z][\w'’]*\s+|\d+(?:d|th)\s+){1,6} | U\.\s?S\.\s+ )
    (?:\d[\d–-]*,\s+){0,5}\Z""",
    re.VERBOSE,
)
_LEADER = re.compile(r"[^\n]{0,200}?(?:\. ?){4}")  # of a table of contents or authorities
_END_OF_A_SENTENCE = re.compile(r"\n\s*\n|\n(?=\s*(?:[-*|]|\d+\.)\s)|\t")
_REST_OF_THE_NUMBERS = re.compile(r"[\d\s,:()–-]{0,30}[\d)]|")
# Our choice: the characters before a sign in which its authors and year are looked for, and which the report shows.
REACH = 200
_AROUND_A_YEAR = 600  # characters: more than the longest sign, or a sign and its reach
_BY_HAND = Judgement(
    Verdict.UNCHECKED,
    reason="This looks like a reference, but could not be read as one, so nothing was sent. Check it by hand.",
    reason_code=ReasonCode.BY_HAND,
)


def unread_mentions(
    document: Document, body: str, read: Sequence[Mention[PaperClaim]]
) -> Iterator[Mention[PaperClaim]]:
    signed = list(_by_signs(document, body, read))
    yield from signed
    if document.format != "pdf" and not patterns.BRIEF.search(body):
        yield from _by_names(document, body, [*read, *signed])


def _by_names(document: Document, body: str, read: Sequence[Mention[PaperClaim]]) -> Iterator[Mention[PaperClaim]]:
    """Lists titles with a surname and a year, unless these cite an entry that was read."""
    from verify_refs.papers.extract.prose.named_works import named_works

    cited = {(author.family, str(one.claim.year)) for one in read for author in one.claim.authors[:1]}
    spans = sorted((mention.location.start, mention.location.end) for mention in read)
    starts, ends = [start for start, _ in spans], sorted(end for _, end in spans)
    for start, end in named_works(body):
        text = squeeze(body[start:end])
        pairs = product(re.findall(r"[\w-]+", text), patterns.YEAR.findall(text))
        if bisect_left(starts, end) <= bisect_right(ends, start) and cited.isdisjoint(pairs):
            yield unread_mention(text, document.locate(start, end))


def _by_signs(document: Document, body: str, read: Sequence[Mention[PaperClaim]]) -> Iterator[Mention[PaperClaim]]:
    """Lists the signs that no mention covers.

    A mention covers the signs inside it, but only one of each sort: a second volume and page is another work's.
    """
    spans = sorted((mention.location.start, mention.location.end) for mention in read)
    starts, ends = [start for start, _ in spans], sorted(end for _, end in spans)
    explained: set[tuple[int, str | None]] = set()
    listed_up_to = previous_end = 0
    for sign in _signs(body):
        nearest, earlier = bisect_left(starts, sign.end()) - 1, bisect_right(ends, sign.start())
        is_inside = nearest >= earlier
        if is_inside and (not sign.lastgroup or (nearest, sign.lastgroup) not in explained):
            explained.add((nearest, sign.lastgroup))
            previous_end = sign.end()
            continue
        if sign.start() < listed_up_to or _is_for_lawyers(body, sign):
            continue
        earliest = max(sign.start() - REACH, listed_up_to, previous_end, ends[earlier - 1] if earlier else 0)
        start, end = _excerpt(body, earliest, sign)
        text = squeeze(body[start:end])
        if _looks_cited(text, needs_author=not is_inside) and not _is_own(document, body, start, end):
            listed_up_to = end
            yield unread_mention(text, document.locate(start, end))


def _signs(body: str) -> Iterator[re.Match[str]]:
    """Yields the signs near years. A reference has a year, and most of a text is far from any."""
    start = end = 0
    for year in patterns.YEAR.finditer(body):
        if year.start() - _AROUND_A_YEAR > end:
            yield from _SIGN.finditer(body, start, end)
            start = year.start() - _AROUND_A_YEAR
        end = year.end() + _AROUND_A_YEAR
    yield from _SIGN.finditer(body, start, end)


def unread_mention(text: str, location: Location) -> Mention[PaperClaim]:
    return replace(mention_of(PaperClaim(string=text), text, location, decided=_BY_HAND), tentative=True)


def _is_for_lawyers(body: str, sign: re.Match[str]) -> bool:
    reporter = _REPORTER.search(body, max(sign.start() - REACH // 2, 0), sign.start())
    return bool((reporter and not patterns.YEAR.match(reporter[0])) or _LEADER.match(body, sign.end()))


def _excerpt(body: str, start: int, sign: re.Match[str]) -> tuple[int, int]:
    start = max([start, *(gap.end() for gap in _END_OF_A_SENTENCE.finditer(body, start, sign.start()))])
    first_word = re.compile(r"(?<!\S)[\w“\"‘*]").search(body, start, sign.start() + 1)
    place = patterns.PLACE_IN_A_JOURNAL.search(body, sign.end(), sign.end() + REACH // 2) if sign["dated"] else None
    rest = _REST_OF_THE_NUMBERS.match(body, place.end() if place else sign.end())
    return first_word.start() if first_word else sign.start(), rest.end() if rest else sign.end()


def _looks_cited(text: str, *, needs_author: bool) -> bool:
    has_author = not needs_author or _AUTHOR.search(text)
    return bool(patterns.YEAR.search(text) and has_author) and not patterns.BLUEBOOK.search(text[-REACH // 2 :])


def _is_own(document: Document, body: str, start: int, end: int) -> bool:
    """Tells whether a citation is the document's own.

    A typeset paper says how to cite it, most often on its first page.
    """
    if document.format != "pdf":
        return False
    return is_on_cover(document, start) or bool(_OF_THIS_PAPER.search(body, max(start - REACH, 0), end))


def is_on_cover(document: Document, place: int) -> bool:
    """Tells whether a place is on the first of several pages, outside the notes."""
    is_on_first = len(document.page_starts) > 1 and document.locate(place, place).page == 1
    return is_on_first and not any(note.start <= place < note.end for note in document.notes)
