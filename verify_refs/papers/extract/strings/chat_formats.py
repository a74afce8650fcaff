"""The forms in which chatbots and reading lists give a paper: its title first, or a line for each field."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.extract import genres, identifiers, patterns
from verify_refs.papers.extract.entries import Entry
from verify_refs.papers.extract.markdown_marks import without_markup
from verify_refs.papers.names import printed_list

_FIELDS = {
    "title": "title|paper|article|book|study",
    "authors": r"authors?|author\(s\)|researchers?|by",
    "venue": "journal|venue|conference|published in|publication|source",
    "date": "year|date|published|publication (?:year|date)",
    "volume": "volume",
    "pages": "pages",
    "other": "doi|link|url|arxiv|pmid|isbn|issue|publisher",
    "remark": r"summary|abstract|description|relevance|notes?|key \w+|findings|contributions?|why [\w ]{1,30}",
}
_LABELLED = re.compile(
    rf"(?i)(?:[-*+•]\s+)?[*_]{{0,2}}(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _FIELDS.items())})"
    r"[*_]{0,2}:[*_]{0,2}(?:\s+|$)"
)
_LEAD = re.compile(
    r"""(?: (?P<mark>\*{1,3}|_{1,2})(?P<marked>[^*_]{2,300})(?P=mark) | [“"](?P<quoted>[^“”"]{8,300})[”"]
          | \[(?P<linked>[^\[\]]{8,300})\](?=\()\S+
          | (?P<plain>[A-Z][^\s.]*(?:\ [^\s.]+){3,30}?)(?=\ by\ [A-Z][^()]{3,200}\(\d{4}\)) )""",
    re.VERBOSE,
)
_BYLINE = re.compile(
    rf"""[\s,.:;–—-]*(?:\((?:19|20)\d\d\)[\s,.:–—-]*)?\(?(?P<by>by\s)?
    (?P<authors>{patterns.BYLINE})""",
    re.VERBOSE,
)
_OF_A_QUOTATION = re.compile(r"\b(?:was|were|had|[Ww]e|[Oo]ur)\b")  # words that a title seldom has
_VENUE_AFTER_NAMES = re.compile(
    r"(?P<authors>[^()\d]{2,300}?(?:(?:and|&) [^,()\d]+|et al\.)), (?P<venue>[A-Z]\w\w[^,()\d]{0,80}?),? \(?\d{4}\b"
)
_REMARK = re.compile(r"(?:This|These) (?:\w+ ){0,3}(?:paper|study|article|review|book|work|survey)|The authors? ")
_TOPIC = re.compile(r"\*\*([^*]{2,80})(?::\*\*|\*\*(?::| [-–—]))\s+")
_ITALIC = re.compile(r"(?<![\w*])[*_]([^*_]{3,200})[*_](?![\w*])")
# A venue's name ends at punctuation, a number, or a word that carries the sentence on.
_VENUE_NAME = r"""((?:(?:J\.\ |Proc\.\ |(?:[A-Z][a-z]{1,6}\.\ )+(?=[A-Z][a-z]{0,6}\.))?[A-Z]|arXiv)[^.,;()\d]{1,120}?)
    (?=(?:\ in)?\ \d|[.,;()]|\ [(\[]|$|\ [-–—]|\ http
    |\ (?:and\ )?(?:which|that|is|was|has|it|we|where|but|as|[a-z]+s\ (?:that|how|the))\b)"""
_PUBLISHED_IN = re.compile(rf"(?:[Pp]ublished|[Pp]resented)\ (?:in|at)\ (?:the\ )?{_VENUE_NAME}", re.VERBOSE)
_AFTER_THE_YEAR = re.compile(rf"[.,]?\ ?\(\d{{4}}\)(?:,|\.(?=[^.]*\.?$))\ (?:[Ii]n\ )?{_VENUE_NAME}", re.VERBOSE)
_NUMBERS = re.compile(
    r"\*?,? (?:[Vv]ol\. )?\*?(?P<volume>\d{1,4})\*?(?: ?\(\d+\))?[,:] ?(?:pp?\. )?(?P<pages>\d+ ?[-–] ?\d+)"
)


class Described(Struct):
    title: str
    authors: str
    venue: str
    date: str
    rest: str  # where identifiers may be
    volume: str = ""
    pages: str = ""

    def paper(self, whole: str) -> PaperClaim:
        """Builds the claim. Its string is made of its fields alone, as `whole` may hold the writer's remarks."""
        entry = Entry(
            title=self.title.strip('“”"*_ .,'),
            authors=printed_list(self.authors),
            date=identifiers.URL.sub("", identifiers.ARXIV.sub("", self.date)),
            venue="" if self.venue.startswith("ISBN") else self.venue.strip(" .,"),
            isbn=identifiers.isbn_in(self.rest) or "",
            volume=self.volume,
            pages=self.pages,
            url=self.rest,
        )
        paper = entry.paper()
        parts = [self.authors.rstrip("."), paper.title, paper.venue, paper.volume, paper.pages, paper.year]
        genre = "personal" if genres.is_private(paper, whole) else paper.genre
        return replace(paper, string=". ".join(str(part) for part in parts if part), uncut=whole, genre=genre)


def is_labelled(line: str) -> bool:
    return ":" in line and bool(_LABELLED.match(line))


def opens_with_title(line: str) -> bool:
    label = _LABELLED.match(line)
    return bool(label and label["title"])


def by_fields(lines: Sequence[str]) -> Described | None:
    """Reads a title, then lines such as "Authors: ..." and "Year: ..."."""
    labels = [label for line in lines[:20] if ":" in line and (label := _LABELLED.match(line))]
    if not any(label["authors"] for label in labels):
        return None
    fields = {label.lastgroup or "": without_markup(label.string[label.end() :]) for label in reversed(labels)}
    title = fields.get("title") or ("" if is_labelled(lines[0]) else without_markup(lines[0]))
    rest = " ".join(without_markup(label.string) for label in labels if not label["remark"] and not label["title"])
    is_published = "venue" in fields or patterns.IDENTIFIER.search(rest) or "title" in fields
    is_dated_paper = re.search(r"(?i)\byear:|et al", rest) or re.search(r"\(\d{4}\)$", title)
    if not (is_published or is_dated_paper) or len(title.split()) < 2:
        return None
    if not patterns.YEAR.search(f"{title} {rest}") and not patterns.IDENTIFIER.search(rest):
        return None
    return of_fields(title, fields, rest)


def field_named(heading: str) -> str | None:
    """Returns the field that a table's column holds, going by the first word of a heading such as "Journal / Venue"."""
    label = _LABELLED.match(f"{re.split(r'[ /(]', without_markup(heading[:100]), maxsplit=1)[0]}:")
    return label.lastgroup if label else None


def of_fields(title: str, fields: Mapping[str, str], rest: str) -> Described:
    date = " ".join([*(fields.get(name, "") for name in ("date", "venue", "authors")), title[-7:]])
    venue = re.split(r",? \(?(?:[Vv]ol\b|\d)", fields.get("venue", ""))[0]
    authors = re.sub(r",? \(?\d{4}\b.*", "", fields.get("authors", ""))
    volume, pages = _numbers_after(venue, fields.get("venue", ""))
    bare_title = re.sub(r" \(\d{4}\)$| https?://\S+$", "", title)
    return Described(
        bare_title, authors, venue, date, f"{rest} {title}", fields.get("volume", volume), fields.get("pages", pages)
    )


def _numbers_after(venue: str, text: str) -> tuple[str, str]:
    numbers = _NUMBERS.match(text.partition(venue)[2]) if venue else None
    return (numbers["volume"], numbers["pages"]) if numbers else ("", "")


def title_first(lines: Sequence[str]) -> Described | None:
    """Reads an entry such as: **A Title** by Ann Author and Bo Author (2020), *Venue*."""
    text = " ".join(re.sub(r"^[-*+•]\s+", "", line) for line in lines[:20])[:3000]
    if not (lead := _LEAD.match(text)):
        return None
    title, marked_rest = (
        without_markup(lead["marked"] or lead["quoted"] or lead["linked"] or lead["plain"]),
        text[lead.end() :],
    )
    rest = without_markup(marked_rest)
    byline = _BYLINE.match(rest)
    if not byline or len(title.split()) < 3 - bool(byline["by"]) or title.endswith(":") or patterns.NAMES.match(title):
        return None
    if lead["quoted"] and not byline["by"] and rest.lstrip().startswith("(") and _OF_A_QUOTATION.search(title):
        return None
    run_in = _VENUE_AFTER_NAMES.match(rest, byline.start("authors"))
    authors = run_in["authors"] if run_in else byline["authors"]
    is_dated = run_in or re.match(r"[.,]? ?\(?(?:19|20)\d\d", rest[byline.end() :])
    is_a_byline = byline["by"] or "et al" in authors or (is_dated and re.search(r", | and | & ", authors))
    if not (is_a_byline or patterns.NAMES.match(rest[byline.start("authors") :])) or not patterns.YEAR.search(
        title + rest
    ):
        return None
    if re.match(r"[.,]? ?\(\d{4}\)\. [^*_]{20,}[.?] [*_][A-Z]", marked_rest.partition(authors[-12:])[2]):
        return None  # a topic in bold, before a whole reference
    venue = _PUBLISHED_IN.search(rest) or _ITALIC.search(marked_rest) or _venue_after_the_year(rest[byline.end() :])
    venue_name = venue[1] if venue and authors[:8] not in venue[1] else ""
    venue_name = run_in["venue"] if run_in else venue_name
    if lead["plain"] and (not venue_name or (patterns.reads_as_prose(title) and not patterns.is_in_title_case(title))):
        return None
    dated_title = re.fullmatch(r"(.*?)(?: \((\d{4})\))?", title)
    assert dated_title
    numbers = _numbers_after(venue_name, rest)
    return Described(dated_title[1], authors, venue_name, dated_title[2] or rest, f"{rest} {lead[0]}", *numbers)


def _venue_after_the_year(text: str) -> re.Match[str] | None:
    venue = _AFTER_THE_YEAR.match(text)
    return venue if venue and patterns.is_in_title_case(venue[1]) else None


def without_remarks(lines: Sequence[str]) -> list[str]:
    """Returns an entry's lines up to the comment that follows it, but with any later line that gives an identifier."""
    topic = _TOPIC.match(lines[0])
    if topic and not patterns.NAMES.match(topic[1]) and patterns.NAMES.match(lines[0], topic.end()):
        lines = [lines[0][topic.end() :], *lines[1:]]
    for place, line in enumerate(lines[1:], 1):
        before = " ".join(lines[max(place - 20, 0) : place])
        is_aside = re.match(r"[-*+•]\s", line) or is_labelled(line) or _REMARK.match(without_markup(line))
        if is_aside and not patterns.IDENTIFIER.search(line) and patterns.weight(without_markup(before)) >= 2:
            return [*lines[:place], *(later for later in lines[place:] if is_labelled(later) and "10." in later)]
    return list(lines)
