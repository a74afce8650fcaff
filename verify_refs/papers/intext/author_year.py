"""Ties citations by author and year to their entries."""

import re
from collections import defaultdict
from collections.abc import Sequence

from verify_refs.papers.extract import patterns
from verify_refs.papers.intext.bylines import Citation, citations, name_words
from verify_refs.papers.intext.ties import Entry, Ties, Unlisted
from verify_refs.papers.names import PARTICLE
from verify_refs.text.spans import blanked

_YEAR = re.compile(rf"(?<!\d)({patterns.YEAR_DIGITS})([a-z]\b)?(?!\d)")
_FIRST_AUTHOR = re.compile(r"[^,;(\d]{0,100}?(?=[,;(\d]|\w\w\.\s|\sand\s|\s&|$)(?:\w\w)?")
_SMALL_WORDS = frozenset({"the", "of", "for", "on", "and", "in"})
_SHORTEST_RESPELT = 5  # letters, our choice: shorter names, such as Li and Liu, differ by a letter all the time
_MOST_NAMESAKES = 50  # our choice: entries compared for one citation, which keeps the work linear
_REACH = 300  # characters from a name to its year, in a part of the list that was not read as an entry


class _Listed:
    """An entry as a citation would name it. Its text counts as well as its fields, which may be parsed wrongly."""

    def __init__(self, entry: Entry) -> None:
        self.paper = paper = entry.claim
        opening = _FIRST_AUTHOR.match(entry.text)
        head = name_words(opening[0]) if opening else []
        self.family = _telling(name_words(paper.authors[0].family)) if paper.authors else []
        initials = "".join(word[0] for word in head if word not in _SMALL_WORDS)
        self.leading = {*self.family, *_telling(head), initials}
        self.words = set(name_words(entry.text))
        self.letters = dict(reversed(_YEAR.findall(entry.text)))  # each year in it, with its letter
        self.is_by_people = bool(self.family and paper.year and patterns.NAMES.match(entry.text)) and not (
            paper.authors[0].is_group or paper.doubtful
        )
        self.is_one_work = self.is_by_people and len(self.letters) == 1

    def has_authors(self, names: Sequence[Sequence[str]], *, has_others: bool) -> bool:
        count = len(self.paper.authors)
        is_as_many = (count > len(names) or self.paper.et_al) if has_others else count == len(names)
        return is_as_many and all(self.words.intersection(name) for name in names)


class _List:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = [_Listed(entry) for entry in entries]
        self._led_by: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._holding: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._resembling: dict[tuple[str, str], list[int]] = defaultdict(list)
        for place, entry in enumerate(self.entries):
            for year in [*entry.letters] or ["undated"]:
                for word in entry.leading:
                    self._led_by[word, year].append(place)
                for word in entry.words:
                    self._holding[word, year].append(place)
                for word in {spelling for name in entry.leading for spelling in _respellings(name)}:
                    self._resembling[word, year].append(place)
            for word in entry.family:
                self._led_by[word, "any"].append(place)

    def led_by(self, name: Sequence[str], year: str) -> list[int]:
        return _among(self._led_by, _telling(name), year)

    def resembling(self, name: Sequence[str], year: str, cited: set[int]) -> list[int]:
        """Returns that year's entries which open with the name but for a letter, or have it further on.

        A co-author of a work that is rightly cited elsewhere is no reason for doubt.
        """
        holding = _among(self._holding, _telling(name), year)
        holding = [place for place in holding if place not in cited or not self.entries[place].is_one_work]
        spellings = [spelling for word in [*_telling(name), "".join(name)] for spelling in _respellings(word)]
        return holding + _among(self._resembling, spellings, year) + self.led_by(name, "undated")

    def meant_by(self, citation: Citation) -> list[int]:
        for names in _bylines(citation):
            places = self.led_by(names[0], citation.year[:4])
            letter = citation.year[4:]
            lettered = [place for place in places if self.entries[place].letters[citation.year[:4]] == letter]
            if places := lettered or places:
                return self.with_authors(places, names, citation) or places
        return []

    def in_other_years(self, citation: Citation) -> list[int]:
        found = (self.with_authors(self.led_by(names[0], "any"), names, citation) for names in _bylines(citation))
        return next(filter(None, found), [])

    def slipped(self, citation: Citation) -> list[int]:
        """Returns the entries of one author that are a letter and a year from the citation."""
        spellings, year = list(_respellings("".join(citation.names[0]))), int(citation.year[:4])
        near = (place for other in (year - 1, year + 1) for place in _among(self._resembling, spellings, str(other)))
        is_single = len(citation.names) == 1 and not citation.has_others
        return [place for place in near if is_single and len(self.entries[place].paper.authors) == 1]

    def with_authors(self, places: list[int], names: Sequence[Sequence[str]], citation: Citation) -> list[int]:
        return [place for place in places if self.entries[place].has_authors(names, has_others=citation.has_others)]


def by_author_and_year(text: str, entries: Sequence[Entry]) -> Ties:
    """Ties the citations of `text`, which has the list made blank."""
    listed, ties, loose = _List(entries), Ties(), []
    found = list(citations(text))
    for citation in found:
        places = listed.meant_by(citation)
        ties.perhaps_cited.update(places)
        if len(places) == 1:
            ties.add(places[0], citation.span)
        elif not places:
            loose.append(citation)
    if not found:
        return ties
    ties.cut = [citation.span for citation in found if citation.is_aside]
    rest = blanked(text, [citation.span for citation in found])
    _explain(loose, listed, ties, rest, entries[0].location.start)
    # A name that stands outside every citation may belong to one in a form that is not read, or cut by a figure.
    elsewhere = set(name_words(rest))
    for place, entry in enumerate(listed.entries):
        if not entry.is_by_people or elsewhere.intersection(entry.family):
            ties.perhaps_cited.add(place)
    return ties


def _explain(loose: Sequence[Citation], listed: _List, ties: Ties, rest: str, list_start: int) -> None:
    """Decides, of the citations that match no entry, which have the wrong year and which have no entry."""
    ordinary = set(re.findall(r"\b[a-z]+\b", rest))
    unread = _unread_entries(rest, list_start)
    cited = set(ties.perhaps_cited)
    for citation in loose:
        year, names = citation.year[:4], citation.names
        text = f"{citation.written} ({citation.year})"
        resembling = [place for byline in _bylines(citation) for place in listed.resembling(byline[0], year, cited)]
        others = listed.in_other_years(citation)
        uncited = [place for place in others or listed.slipped(citation) if place not in cited]
        ties.perhaps_cited.update(resembling, uncited)
        is_ordinary = citation.is_bare and any(ordinary.issuperset(name[-1:]) for name in names[-2:])
        is_acronym = citation.written.isupper()
        if resembling or not citation.is_sure or any((word, year) in unread for word in names[0]):
            continue
        if len(uncited) == 1 and listed.entries[uncited[0]].is_by_people:
            ties.other_years.append((uncited[0], citation.span, text))
            ties.add(uncited[0], citation.span)
        elif not (is_ordinary or is_acronym):
            years = sorted({str(listed.entries[place].paper.year) for place in others})
            hint = f" It has these authors with {', '.join(years)}." if years else ""
            ties.unlisted.append(Unlisted(citation.span, text, hint, citation.is_aside))


def _unread_entries(rest: str, list_start: int) -> set[tuple[str, str]]:
    """Returns each word and year of what may be entries that were missed: a line that opens as one does."""
    pairs: set[tuple[str, str]] = set()
    for line in re.compile(r"(?m)^[ \t]*+(?=\S)").finditer(rest, list_start):
        opening = rest[line.end() : line.end() + _REACH]
        if (year := _YEAR.search(opening)) and (names := patterns.NAMES.match(opening)):
            pairs.update((word, year[1]) for word in name_words(names[0]))
    return pairs


def _bylines(citation: Citation) -> list[Sequence[Sequence[str]]]:
    """Returns the lists of authors that may be meant. In "In Africa, Hoare (1999)" the first name is no author's."""
    names = citation.names
    is_whole = citation.is_aside and citation.is_sure and not citation.has_others
    return [names] if is_whole else [names[first:] for first in range(len(names))]


def _telling(name: Sequence[str]) -> list[str]:
    telling = [word for word in name if len(word) > 1 and word not in _SMALL_WORDS and not PARTICLE.fullmatch(word)]
    return telling or list(name[-1:])


def _respellings(word: str) -> set[str]:
    """Returns the word with each letter left out in turn. Two words that are one slip apart share one of these."""
    if len(word) < _SHORTEST_RESPELT:
        return {word}
    return {word, *(word[:gap] + word[gap + 1 :] for gap in range(len(word)))}


def _among(index: dict[tuple[str, str], list[int]], keys: Sequence[str], year: str) -> list[int]:
    return sorted({place for key in keys for place in index.get((key, year), [])[:_MOST_NAMESAKES]})
