"""References inside a sentence, found by a title in quotes with authors beside it."""

import re
from collections.abc import Iterator

from msgspec import Struct

from verify_refs.papers.extract import identifiers, patterns

_TITLE = re.compile(
    r"""(?=[*“"‘'])(?<![\w*])(?: \*{0,3}[“"](?P<double>[^\W_a-z][^“”"]{10,300})[”"]\*{0,3}
    | [‘'](?P<single>[^\W_a-z](?:[^‘’'“”"]|['’](?=\w)|(?<=s)['’](?=\ [a-z])){10,300})[’'](?!\w)
    | \*{1,3}(?P<starred>[^\W_a-z][^*“”"]{10,300})\*{1,3} )""",
    re.VERBOSE,
)
_YEAR = f"{patterns.YEAR_DIGITS}[a-z]?"
_BYLINE = re.compile(
    rf""",?\s(?:(?P<dated>\({_YEAR}\)),?\s)?(?:(?:(?:written|authored)\s)?(?P<by>by)\s|[-–—]\s|\()(?P<names>{patterns.BYLINE})
    (?P<year>,?\s\(?{_YEAR}\)?)?""",
    re.VERBOSE,
)
_AUTHORS_BEFORE = re.compile(
    rf"""(?<![\w'’-])(?P<names>{patterns.BYLINE}|{patterns.SAME_AUTHORS})\.?,?(?P<year>\s\(?{_YEAR}\)?)?[.,:]?
    (?P<link>(?:\s[a-z]{{1,12}},?){{0,6}}?\s(?:in|paper|article|study|essay|review|(?:en)?titled|published),?)?\s\Z""",
    re.VERBOSE,
)
# Words that open a sentence, and so look like a first name.
_OPENERS = re.compile(
    r"""(?:(?:As|See|Compare|Contrast|Cf|In|On|For|And|But|Also|Both|Thus|Then|However|Similarly|Likewise|Recently
    |Later|Finally|Moreover|While|When|Although|Unlike|Following|Read|Try|Consider|First|Second|Third),?\s)*""",
    re.VERBOSE,
)
_PUBLISHED = r"(?:,?\s(?:which\swas\s|and\s)?(?:published|presented|appeared)\s(?:in|at)(?:\sthe)?|,?\s[Ii]n:?|[,.])?"
_SOURCE = re.compile(
    rf"""{_PUBLISHED}\s(?P<source>(?=[*_(]?[A-Z]|arXiv)
    (?: \*[^*\n]{{2,150}}\* | {identifiers.URL.pattern} | (?i:doi:\s?)?{identifiers.DOI.pattern} | arXiv(?:\spreprint)?
      | (?:[Vv]ol|[Nn]o|pp?|[Ee]ds?)\. | [A-Z][a-z]{{0,6}}\.(?=\s(?:[A-Z][a-z]{{0,6}}\.|\d)) | [A-Z][\w'’&-]*+
      | (?:of|and|the|in|on|for|&|de|und|für)\b(?!(?<=,\sand)) | e?\d++(?:\.\d+)?(?:st|nd|rd|th)? | \.(?=\s(?:http|doi))
      | [,:()\s_–-] ){{1,90}}+)""",
    re.VERBOSE,
)
_UP_TO_THE_LAST_NUMBER = re.compile(r"(?s).*(?:\d\)?|://\S*[\w/])")
_LOOSE_END = re.compile(r"(?:[\s,:(–-]|\b(?:of|and|the|in|on|for))+\Z")
_LONGEST_BYLINE = 400  # characters before a title: our choice, which holds about twenty full names


class Quoted(Struct, frozen=True):
    start: int
    end: int
    text: str  # the reference, without any words of the sentence between its parts
    has_linking_words: bool = False


def quoted_references(text: str) -> Iterator[Quoted]:
    taken = 0
    for title in _TITLE.finditer(text):
        if title.start() < taken or "\n\n" in title[0]:
            continue
        found = _title_first(text, title) or _authors_first(text, title, taken)
        if found and not patterns.is_legal(found.text):
            taken = found.end
            yield found


def _title_first(text: str, title: re.Match[str]) -> Quoted | None:
    byline = _BYLINE.match(text, title.end())
    if not byline:
        return None
    words = title[title.lastgroup or 0].strip(" ,.")
    # "Such words" (Lee et al., 2020) are more often quoted from the work than its title.
    if not byline["by"] and not patterns.is_in_title_case(words):
        return None
    is_in_brackets = byline[0].count("(") > byline[0].count(")")
    source = _SOURCE.match(text, byline.end())
    is_a_venue = source and (
        re.search("published|presented|appeared", source[0])
        or (source[0][0] == "," and patterns.VENUE.search(source[0]))
        or _is_a_source(source["source"], is_sure=source[0][0] != ".")
    )
    venue = _tidied(source["source"]) if source and is_a_venue else ""
    year = patterns.YEAR.search(f"{byline['dated']} {byline['year']} {venue}")
    if not year or not (venue or re.search(r"et al|, | and | & ", byline["names"])):
        return None
    end = source.start("source") + len(venue) if source and venue else byline.end()
    place = f", published in {venue.rstrip(')') if is_in_brackets else venue}" if venue else ""
    return Quoted(title.start(), end, f"“{words}” by {byline['names']} ({year[0]}){place}")


def _authors_first(text: str, title: re.Match[str], earliest: int) -> Quoted | None:
    source = None if title["starred"] else _SOURCE.match(text, title.end())
    if not source or not _is_a_source(source["source"], is_sure=True):
        return None
    authors = _AUTHORS_BEFORE.search(text, max(earliest, title.start() - _LONGEST_BYLINE), title.start())
    if not authors:
        return None
    venue = _tidied(source["source"])
    names = _OPENERS.sub("", authors["names"], count=1)
    if not names or not patterns.YEAR.search(f"{authors['year']} {venue}"):
        return None
    end = source.start("source") + len(venue)
    head = re.sub(r"['’]s$", "", names) + (authors["year"] or "")
    return Quoted(authors.end("names") - len(names), end, f"{head}, {text[title.start() : end]}", bool(authors["link"]))


def _is_a_source(words: str, *, is_sure: bool) -> bool:
    """Tells whether words name a source.

    After a full stop, a venue's name alone may be the start of the writer's next sentence.
    """
    is_named = patterns.VENUE.search(words) or words.startswith("*")
    return bool(patterns.is_placed(words) or (is_sure and is_named))


def _tidied(source: str) -> str:
    numbered = _UP_TO_THE_LAST_NUMBER.match(source)
    return numbered[0] if numbered else _LOOSE_END.sub("", source)
