"""What the words inside a link, or beside an identifier, claim about the work that it leads to."""

import re

from msgspec.structs import replace

from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.extract import identifiers, patterns
from verify_refs.papers.extract.markdown_marks import LINK, plain_line
from verify_refs.papers.names import PARTICLES, printed_list

_SURNAME = rf"(?:(?:{PARTICLES}) ){{0,2}}[A-ZÀ-ÞĀ-Ž][^\W\d_][\w'’-]{{0,30}}"
_OTHERS = r"(?:,? et al\b\.?| and colleagues)"
_AUTHORS = rf"(?P<authors>{_SURNAME}(?P<more>{_OTHERS}|(?:, {_SURNAME}(?=,? (?:and|&)))?,? (?:and|&) {_SURNAME})?)"
_AUTHOR_YEAR = re.compile(rf"(?<![\w'’-]){_AUTHORS}(?:,? [(\[]?(?P<year>{patterns.YEAR_DIGITS})[a-z]?[)\]]?)?\Z")
_AUTHORS_IN_A_SENTENCE = re.compile(
    rf"\b{_SURNAME}{_OTHERS}(?: \(\d{{4}}\))?|\b{_SURNAME} (?:and|&) {_SURNAME},? \(?\d{{4}}\)?"
)
_ANY_SET_OFF = re.compile(r"""[“"]([A-Z][^“”"\n]{10,300})[”"]|(?<![\w*])\*{1,3}([A-Z][^*\n]{10,300})\*""")
_OF_THE_WRITER = re.compile(r"(?i)\b(?:we|our|unlike)\b")
_TITLE_LABEL = re.compile(r"(?i)^[*_]*(?:title|paper|study|article)[*_]*:[*_]* ")
_HEADING = re.compile(r"(?:#{2,6} |\*\*)(?:\d+\. )?([^\n]+?)\**\n")
_ONLY_A_LABEL = re.compile(r"(?i)[\W_]*(?:(?:doi|link|url|source|arxiv|available(?: at)?)[\W_]*)?")
# What leads up to an identifier, and is no part of a title.
_LEAD_IN = re.compile(
    r"""(?ix)(?: (?P<accessed>,?\ (?:accessed|retrieved)\ (?:on\ )?[\w\ ,/-]{4,20}?\d{4}) | \b(?:doi|url|available\ at)
    | [\s,;:(\[<|–—-] | \.(?<!al\.)(?<!\.\.)(?=\ ) )*\Z"""
)
_TITLE_AFTER = re.compile(r"(?: [-–—]|:| (?=[“\"]))\s?(.+)")
_SUBJECT = re.compile(r"(?:^|\. )([A-Z][^.()]{2,60}(?:al\.)? \(\d{4}\))[^.()]*\Z")
_SITE_NAME = re.compile(r"(?: [-–|] [^|–]{2,45}){1,3}\Z")
_SET_OFF = re.compile(r"""(?:[“"](?P<quoted>[^“”"]{10,300})[”"]|\*{1,3}(?P<starred>[^*]{10,300})\*)\**\Z""")
_DESCRIBES = re.compile(
    r"(?i)\b(?:paper|article|preprint|publication|manuscript|this|here|our|link|pdf|arxiv|doi|original|read|see)\b"
)
_OF_A_LABEL = re.compile(
    r"(?i)official|project|page|demo|code|website|homepage|technical|report|full|text|version|slides|video|docs?"
    r"|documentation|details|download|and|the|on|of|with|for|our|model|[\W_]+"
)
# Our choices. Shorter words in a link are mostly a method's or a project's name, and a title in small letters needs
# one more before it is told from a description. An item that is only a link may be a title with one word fewer.
FEWEST_WORDS_OF_A_TITLE = 4
FEWEST_WORDS_OF_A_PLAIN_TITLE = 5


def with_context(paper: PaperClaim, before: str, shown: str, after: str) -> PaperClaim:
    """Adds what nearby words claim.

    `shown` is the text of the identifier's link, if it has one. `before` and `after` are the rest of its line.
    """
    marker = patterns.MARKER.match(f"{before}A")  # a bullet counts only before a word
    lead = before[marker.end() :] if marker else before
    lead = lead.lstrip("| ")
    opens_line = not lead.strip(' *_“"#>')
    ends_line = not LINK.sub("", after).strip("| ").strip(' .,;*_)]>”"')
    if identifiers.URL.search(shown) or patterns.IDENTIFIER.search(shown) or "![" in shown:
        shown = ""
    is_alone = opens_line and (ends_line or bool(re.match(r"[*_”\"]*(?:[.,:]| [-–—(])", after)))
    claimed = _by_authors(paper, plain_line(shown), is_whole=True) or _by_title(paper, shown, is_set_off=is_alone)
    if not claimed and opens_line and (trailing := _TITLE_AFTER.fullmatch(after)):
        claimed = _by_title(paper, trailing[1], is_set_off=False)
    return claimed or _by_words_before(paper, lead, is_entry=ends_line and (bool(marker) or not shown)) or paper


def with_block(paper: PaperClaim, before: str, after: str) -> PaperClaim:
    """Adds what the rest of an item or paragraph claims, where this is its only identifier."""
    marker = patterns.MARKER.match(before.lstrip("#* ") + "A")
    before = before.lstrip("#* ")[marker.end() :] if marker and not marker["bullet"] else before
    first, *later = re.sub(r"^(?:[-*+•]|#+) ", "", before).split("\n")
    if before.startswith("|"):
        cells = (_by_title(paper, cell, is_set_off=False) for cell in f"{before}|{after}".split("|"))
        return next(filter(None, cells), paper)
    # A title on its own line, above a line with nothing but the link.
    is_headed = later and _ONLY_A_LABEL.fullmatch(LINK.sub("", later[-1])) and not patterns.reads_as_prose(first)
    heading = _TITLE_LABEL.sub("", first.strip())
    if is_headed and not heading.endswith(":"):
        marked = _ANY_SET_OFF.match(heading)
        is_called_one = heading != first.strip()  # otherwise it may be the writer's own heading, and can't accuse
        if titled := _by_title(paper, (marked[1] or marked[2]) if marked else heading, is_set_off=is_called_one):
            return titled
    for marked in _ANY_SET_OFF.finditer(f"{before} {after}"):
        if titled := _by_title(paper, marked[1] or marked[2], is_set_off=False):
            return replace(titled, doubtful=True)
    sentence = re.split(r"(?<!\bal)[.?!]\s+(?=[A-Z])", before)[-1]
    names = _AUTHORS_IN_A_SENTENCE.findall(plain_line(sentence))
    if (
        len(names) == 1
        and not _OF_THE_WRITER.search(sentence)
        and (named := _by_authors(paper, names[0], is_whole=True))
    ):
        return replace(named, doubtful=True)  # the identifier may be that of something else in the sentence
    return paper


def with_heading(paper: PaperClaim, above: str, before: str) -> PaperClaim:
    """Adds the heading of a short section, where the identifier is its first and has a paragraph to itself."""
    *_, section = re.split(r"(?m)^(?=#{2,6} |\*\*[^*\n]+\*\*$)", above)
    heading = _HEADING.match(section)
    if not heading or not _ONLY_A_LABEL.fullmatch(before) or "://" in section or patterns.IDENTIFIER.search(section):
        return paper
    return _by_title(paper, heading[1], is_set_off=False) or paper


def _by_words_before(paper: PaperClaim, lead: str, *, is_entry: bool) -> PaperClaim | None:
    lead_in = _LEAD_IN.search(lead, max(len(lead) - 60, 0))
    words = lead[: lead_in.start()] if lead_in else lead
    if set_off := _SET_OFF.search(words):
        title = set_off["quoted"] or set_off["starred"]
        return _by_title(paper, title, is_set_off=not set_off.start() or patterns.is_in_title_case(title))
    if by_authors := _by_authors(paper, plain_line(words), is_whole=False):
        return by_authors
    if (
        lead.endswith("(")
        and (subject := _SUBJECT.search(words))
        and not _OF_THE_WRITER.search(words, subject.start())
        and (named := _by_authors(paper, subject[1], is_whole=True))
    ):
        return replace(named, doubtful=True)  # the identifier may be that of something else in the sentence
    if lead_in and ("accessed" in lead_in[0].lower() or "retrieved" in lead_in[0].lower()):
        # A browser's title for the page, as research assistants list their sources.
        return _by_title(paper, _SITE_NAME.sub("", words), is_set_off=True)
    if is_entry and not (patterns.reads_as_prose(words) or _DESCRIBES.search(words) or "://" in words):
        return _by_title(paper, _SITE_NAME.sub("", words), is_set_off=False)
    return None


def _by_authors(paper: PaperClaim, words: str, *, is_whole: bool) -> PaperClaim | None:
    cited = _AUTHOR_YEAR.search(words.strip("()") if words.startswith("(") else words)
    if not cited or (is_whole and cited.start()) or not (cited["year"] or re.search("et al|colleagues", cited[0])):
        return None
    # One name and a year may be a venue, a month or a product, as in "Nature, 2019".
    if not cited["more"] and (patterns.VENUE.search(cited[0]) or cited[0][1].isupper() or cited[0].count(" ") > 3):
        return None
    if not cited["more"] and not is_whole and not ("(" in cited[0] or words[: cited.start()].endswith("(")):
        return None
    names = cited["authors"].replace(" and colleagues", " et al.")
    authors, et_al = printed_list(re.sub(r",? (?:and|&) |, (?!et)", "; ", names))
    year = int(cited["year"]) if cited["year"] else None
    return replace(
        paper, authors=authors, et_al=et_al, year=year, string=cited[0], doubtful=not cited["more"], from_context=True
    )


def _by_title(paper: PaperClaim, words: str, *, is_set_off: bool) -> PaperClaim | None:
    text = plain_line(words)
    title = re.sub(r"^[(\[](?:PDF|HTML|[\d.v]+)[)\]] ", "", text).strip('“”".,… ')
    count = len(title.split())
    is_title_case = patterns.is_in_title_case(title)
    fewest = FEWEST_WORDS_OF_A_TITLE - 1 if is_set_off and is_title_case else FEWEST_WORDS_OF_A_TITLE
    if count < fewest or title.split()[0].islower() or re.search(r"\bet al\b|and colleagues|`", title):
        return None
    if all(map(_OF_A_LABEL.fullmatch, title.split())):
        return None
    if _DESCRIBES.search(title) and not (is_set_off and count >= FEWEST_WORDS_OF_A_PLAIN_TITLE):
        return None
    is_sure = (is_set_off or text.startswith(("“", '"'))) and (is_title_case or count >= FEWEST_WORDS_OF_A_PLAIN_TITLE)
    is_sure = is_sure and count >= FEWEST_WORDS_OF_A_TITLE
    has_more = _DESCRIBES.search(title) or text.endswith(("...", "…")) or patterns.YEAR.search(title[-6:])
    return replace(paper, title=title, string=title, doubtful=bool(has_more) or not is_sure, from_context=True)
