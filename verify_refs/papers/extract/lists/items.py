"""What typed and printed lists share: their entries, and the signs of where one ends."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from verify_refs.papers.extract import patterns
from verify_refs.papers.extract.lists.several_works import work_spans
from verify_refs.papers.extract.markdown_marks import plain_line, without_markup
from verify_refs.papers.extract.strings import chat_formats

CAPTION = re.compile(r"(?i:fig(?:ure|\.)|table) (?:[A-Z]?\d+|[IVX]+)(?:[.:|]| [A-Z|]|$)")
# The parts of a paper that may follow its list.
NEXT_SECTION = re.compile(
    r"""(?ix)[\#*_\s]*(?:[A-Z\d]{1,2}[.\d]*\s+)?
    (?: (?:appendi(?:x|ces)|annex|supplementa(?:ry|l)\ (?:materials?|information|methods|figures?|tables?))\b.{0,80}
      | acknowledge?ments? | (?:figure|table)s?(?:\ (?:legends|captions))? | author(?:s['’]?)?\ \w+ | funding
      | (?:competing|conflicts?\ of)\ interests? | supporting\ information | publisher['’]s\ note | biograph\w+
      | about\ the\ authors? | nomenclature | index | notes | (?:\w+\ paper\ )?checklist
      | (?:open\ )?peer\ review.{0,9})
    [:.*_\s]*$"""
)
_IMPRINT = re.compile(r"(?i)©|\(c\) \d|copyright\b|received:? \w+ \w+,? \d{4}|(?:how )?to cite\b|cite this\b|citation:")
_RUN_IN = re.compile(r"(?<=\S\s)\[?(\d{1,4})[\].]\s")
# These limits are judgements, not measurements.
LIKELY, SURE = 2, 3  # weights, of the five signs that `patterns.weight` counts
_LONGEST_WEB_PAGE = 400  # characters in an entry that has few signs
_LONGEST_DOUBT = 5  # items in a row that are no references, after which a list has ended
_FINISHED = re.compile(r"(?:[.)\]\d]|[.?][”\"*_]+|https?://\S+)$")
_WEB_PAGE = re.compile(r"[A-Z][^.:\d]{1,60}\. (?!URL|DOI|ISBN|Avail|Retr|Acc)[A-Z“\"][^.]{8,200}\.[^.]{0,30} https?:")
_RUNS_ON = re.compile(r"(?:[,:;&–-]|\b(?:and|[Ii]n|eds?\.|pp?\.|[Vv]ol\.|[A-Z]\.))$")


@dataclass
class Item:
    """An entry of a list, or a paragraph that may be one. Its lines are without the number or bullet."""

    start: int
    end: int
    lines: list[str] = field(default_factory=list)
    label: str | None = None
    is_marked: bool = False  # it has a number or a bullet
    is_listed: bool = True  # it stands under a heading, rather than being taken for a reference by its looks alone
    in_note: bool = False

    @cached_property
    def text(self) -> str:
        """Returns the item on one line, and without the middle of a long one.

        Not to be read until it has all its lines.
        """
        whole = " ".join(self.lines)
        ends = whole if len(whole) < 1500 else f"{whole[:700]} {whole[-700:]}"
        return plain_line(ends)

    @property
    def number(self) -> int | None:
        digits = (self.label or "").strip("[]")
        return int(digits) if digits.isdecimal() else None

    @cached_property
    def weight(self) -> int:
        return patterns.weight(self.text)

    @cached_property
    def is_surely_a_reference(self) -> bool:
        return self.weight >= SURE and patterns.opens_a_reference(self.text) and not self._is_something_else

    @property
    def _is_something_else(self) -> bool:
        if patterns.is_legal(self.text) or patterns.is_running_text(self.text):
            return True
        return self.text[0].isalpha() and patterns.reads_as_prose(self.text)

    @property
    def is_finished(self) -> bool:
        """Tells whether its lines so far could be a whole reference."""
        last = self.lines[-1][-300:]
        ends = patterns.LINK_WORDS.search(last) or (_FINISHED.search(last) and not _RUNS_ON.search(last[-8:]))
        return bool(ends) and any(
            patterns.YEAR.search(line) or patterns.UNDATED.search(line) or "://" in line for line in self.lines[-9:]
        )

    def add(self, line: str, end: int) -> None:
        self.lines.append(line)
        self.end = end


def label_of(marker: re.Match[str] | None) -> str | None:
    name = marker and (marker["key"] or marker["bracketed"] or marker["number"])
    return f"[{name}]" if name else None


def number_of(marker: re.Match[str] | None) -> int | None:
    digits = re.fullmatch(r"\[[A-Z]?(\d+)\]", label_of(marker) or "")
    return int(digits[1]) if digits else None


def starts_another(item: Item, ahead: Sequence[str]) -> bool:
    """Tells, by words alone, whether the first of the next few lines opens a new entry."""
    if patterns.YEAR.search(item.lines[-1]) and chat_formats.title_first(ahead[:1]):
        return True
    if not item.is_finished or re.match(r"[Ii]n\b|[Ee]d(?:s?\b|ited)|https?:|(?i:doi)\b", ahead[0]):
        return False
    text = without_markup(" ".join(line[:600] for line in ahead))
    if names := patterns.NAMES.match(text):
        # "J. Biol. Chem." looks like a name too. But a reference that has given its year gives no second one so soon.
        return bool(
            patterns.YEAR.search(text) or patterns.UNDATED.search(text) or text.count(",") > 5
        ) and not patterns.VENUE.match(names[0])
    return bool(patterns.DATED_GROUP.match(text) or _WEB_PAGE.match(text) or _has_title_then_names(ahead[0]))


def _has_title_then_names(line: str) -> bool:
    title, _, rest = line.partition(". ")
    return bool(
        title[:1].isupper()
        and " " in title
        and not patterns.VENUE.search(title)
        and patterns.PERSON.match(rest)
        and patterns.YEAR.search(rest)
    )


def run_apart(items: Iterable[Item], body: str) -> Iterator[Item]:
    """Splits numbered entries that share a paragraph, as in some journals and in text that lost its line ends."""
    for item in items:
        if (number := item.number) is None:
            yield item
            continue
        text, label, start, taken = "\n".join(item.lines), item.label, item.start, 0
        for marker in _RUN_IN.finditer(text):
            is_bracketed = marker[0][0] == "[" and text[marker.start() - 2] == "."
            if int(marker[1]) == number + 1 and (is_bracketed or patterns.NAMES.match(text, marker.end())):
                end = max(body.find(marker[0].rstrip(), start + 1, item.end), start)
                yield Item(start, end, text[taken : marker.start()].strip().split("\n"), label, is_marked=True)
                start, taken, number = end, marker.end(), number + 1
                label = f"[{number}]"
        yield Item(start, item.end, text[taken:].split("\n"), label, is_marked=True) if taken else item


def each_work(item: Item, body: str) -> Iterator[Item]:
    """Returns an item for each work that an entry cites, all under the entry's label."""
    text = "\n".join(item.lines)
    spans = work_spans(text)
    if len(spans) == 1:
        yield item
        return
    starts, place = [], item.start
    for start, _ in spans:
        place = max(body.find(text[start : start + 30].partition("\n")[0], place, item.end), place)
        starts.append(place)
        place += 1
    for (start, end), first, last in zip(spans, starts, [*starts[1:], item.end], strict=True):
        yield replace(item, start=first, end=last, lines=text[start:end].strip().rstrip(";,/| ").split("\n"))


def within_list(items: Sequence[Item]) -> Iterator[Item]:
    """Returns those of the items after a heading that belong to its list.

    Prose ends it, and sure references resume it.
    """
    doubted: list[Item] = []
    is_open = True
    for item in (item for item in items if not _IMPRINT.match(item.text)):
        if not item.is_marked and (NEXT_SECTION.match(item.lines[0][:200]) or CAPTION.match(item.text)):
            doubted, is_open = [], False
        elif item.is_surely_a_reference or (is_open and _is_plausible(item, after=len(doubted))):
            # Web pages and the like, with references on both sides.
            between = doubted if is_open else [entry for entry in doubted[-3:] if entry.weight >= LIKELY]
            yield from (entry for entry in between if entry.weight >= 0 and _has_parts(entry))
            yield item
            doubted, is_open = [], True
        else:
            doubted.append(item)
            is_open &= len(doubted) < _LONGEST_DOUBT


def _is_plausible(item: Item, after: int) -> bool:
    """Tells whether an item may be an entry.

    The more doubtful items come before one, the more it must look like a reference.
    """
    if item.is_marked or item.weight >= (SURE if after > 1 else LIKELY) or chat_formats.title_first(item.lines):
        return True
    has_source = patterns.NAMES.match(item.text) or patterns.DATED_GROUP.match(item.text) or "://" in item.text
    return (
        bool(has_source) and not after and len(item.text) < _LONGEST_WEB_PAGE and _has_parts(item) and item.weight >= 0
    )


def _has_parts(item: Item) -> bool:
    """Tells whether it has parts, unlike a subheading or a stray line."""
    return bool(re.search(r"\w[.,:)] \S.* |https?://", item.text))
