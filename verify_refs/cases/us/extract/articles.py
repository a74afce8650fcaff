"""Law review articles as lawyers cite them, to be handed to the papers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from verify_refs.cases.captions import OPENERS
from verify_refs.legal.citation import Citation
from verify_refs.legal.sentences import signal_start
from verify_refs.text.normalise import word_set, words

_JOURNAL = re.compile(
    r"(?<=, )(?P<volume>\d{1,4}) (?P<venue>(?:(?:[A-Z][A-Za-z'’.]{0,14}|&|on|of) ){1,8}?)(?P<page>\d{1,5})"
    r"(?:, ?[\d–-]{1,11}(?: n\. ?\d+)?){0,4} \((?P<year>(?:18|19|20)\d\d)\)"
)
_LAW_JOURNAL = re.compile(
    r"\bL\. ?(?:Rev|J|Q|F)\b|\bJ\. ?L\.|\bL\. &|& L\.|Law (?:Review|Journal)|Legal|Ct\. Rev|Const\.|Crim\. L"
)
_AUTHOR = r"(?:[A-Z][\w'’.-]{0,20} ){1,4}?[A-Z][\w'’-]{1,20}(?:,? Jr\.)?"
_AFTER_SIGNAL = r"(?:^|(?<=[.;‖”\d] )|(?<=\()|(?<=[Ss]ee )|(?<=also )|(?<=generally )|(?<=e\.g\., )|(?<=ing ))"
_AUTHORS = rf"{_AUTHOR}(?:(?:,| &| and) {_AUTHOR}(?=, | &| and)){{0,3}}(?: et al\.)?"
_BYLINE = re.compile(
    rf"{_AFTER_SIGNAL}(?!See |Cf\. |But |Accord |Compare )(?P<authors>{_AUTHORS}|Note|Comment), "
    r"(?:(?:Note|Comment|Essay), )?(?P<title>(?:(?![a-z]{3}\. [A-Z])[^;‖]){4,250}), $"
)
_SMALL_WORDS = word_set(
    """about above across after against along among around before behind below between beyond from into like near onto
    over parte post ante than through toward towards under until upon versus with within without"""
)
_LONGEST_BYLINE = 350  # characters: the longest title that _BYLINE reads, and a few authors


@dataclass(eq=False)
class Article(Citation):
    fields: dict[str, object]


def find(text: str, journal_starts: set[int], law_starts: set[int]) -> Iterator[Article]:
    """Yield each article. eyecite saw a journal at `journal_starts`, some of which are law."""
    for found in _JOURNAL.finditer(text):
        if found.start() not in law_starts and (found.start() in journal_starts or _LAW_JOURNAL.search(found["venue"])):
            byline = _byline(text, found.start())
            start = _first_author(byline) if byline else found.start()
            written = text[start : byline.end("authors")].removesuffix(" et al.") if byline else ""
            authors = re.split(r", (?!Jr)| & | and ", written) if byline else []
            fields = {
                "title": byline["title"].strip('“”"') if byline else None,
                "authors": [author for author in authors if author not in ("Note", "Comment")],
                "year": int(found["year"]),
                "venue": found["venue"].strip(),
                "volume": found["volume"],
                "pages": found["page"],
                "genre": "law-review",
            }
            yield Article(start, found.end(), fields)


def _byline(text: str, end: int) -> re.Match[str] | None:
    """Return the authors and title before a journal. What reads as a sentence is left out, as a title is sent."""
    start = max(end - _LONGEST_BYLINE, 0)
    while byline := _BYLINE.search(text, start, end):
        if _is_title(byline["title"]):
            return byline
        start = byline.end("authors")
    return None


def _first_author(byline: re.Match[str]) -> int:
    """Return where the authors begin. A surname is sent, and the first may be a client's: "For Ann Pike, Lee Ames".

    So names before a comma count only after a signal, or in a list that ends with "&" and has no word such as "for".
    """
    written = byline["authors"]
    is_list = " & " in written or " and " in written
    has_signal = signal_start(byline.string, 0, byline.start()) < byline.start()
    if has_signal or (is_list and OPENERS.isdisjoint(words(written.replace(" and ", " ")))):
        return byline.start()
    return byline.start() + max((comma.end() for comma in re.finditer(", (?!Jr)", written)), default=0)


def _is_title(written: str) -> bool:
    """Whether it is written as a title: in quotation marks, or with capitals on all but the small words."""
    if written.startswith(("“", '"')) and written.endswith(("”", '"')):
        return True
    in_lower_case = set(re.findall(r"(?<![\w'’-])[a-z]{4,}\b", written))
    return not written[0].islower() and in_lower_case <= _SMALL_WORDS
