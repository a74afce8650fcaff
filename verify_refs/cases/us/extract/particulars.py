"""What a citation or its sentence says of a case besides its name, place, court and year."""

import re
from collections.abc import Iterator
from functools import cache

from verify_refs.cases.claim import EN_BANC, PER_CURIAM, PLURALITY, Author, Authority, Particulars
from verify_refs.cases.us import courts, reporters
from verify_refs.cases.us.extract import tails
from verify_refs.cases.us.extract.citation import UsCitation
from verify_refs.legal.prose import Prose
from verify_refs.legal.speakers import SAYS
from verify_refs.text.normalise import words

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(rf"(?:\b\d\d? (?=[A-Z][a-z]+\.? {tails.YEAR}))?(?:{tails.FULL_DATE.pattern})")
_ANOTHER_DAY = re.compile(rf"(?i:argued|submitted|heard|amended|modified|corrected|denied)(?: on)?,? {_DATE.pattern}")
_DECIDED_ON = re.compile(
    r"[^\w.;]{0,6}(?:(?:which|that|it|was|is|Date) )*[Dd]ecided(?: by [^.;]{1,50}?)?(?: on| in)?\W{1,4}"
    rf"({_DATE.pattern})"
)
_NUMBERS = r"\d+(?: ?[-–—] ?\*?\d+)?"
_UNPAGED_PIN = re.compile(rf"(?:\*+ ?|¶+ ?|\b(?:nn?|fn) ?\. ?){_NUMBERS}")
_PAGE_PIN = re.compile(rf"\bat {_NUMBERS}")
_SURNAME = r"[A-Z][\w'’-]{1,25}"
_ASIDE = re.compile(r"\((?:[^()]|\([^()]*\))*+\)|\[[^\[\]]*\]")
_JUDGES = re.compile(rf"(?P<names>{_SURNAME}(?:(?:,|,? and|,? &) {_SURNAME}){{0,8}}), (?:[CP]\. ?)?J(?P<several>J)?\.")
_BENCH = re.compile(f"{PER_CURIAM}|{EN_BANC}|{PLURALITY}")
# After other words, as in "appeal from Pike, J.", a judge or a bench may be another decision's.
_LEADS_TO_THE_WRITER = re.compile(r"(?:^|[,;] |\b(?:per|opinion by|unpublished) |[A-Z][\w.]* )$")
_SEPARATELY = re.compile(r"concurr|dissent|\b(?:conc|dis)\. ")
_FOR_THE_BENCH = re.compile(r"(?:,? (?:writing )?for the \w+)?[)\]]")
# An aside with one of these speaks of something else, or of those who only signed on.
_OTHER_MATTER = re.compile(r"[(“\"]| v\. |joined by|with whom|^(?!concurring|dissenting)[a-z]+ing\b")
_COURT = (
    r"(?P<court>(?:[A-Z\d][\w.]{1,14} ){0,4}(?:Court|Circuit|Division|District)"
    r"(?: (?:of|for)(?: the)?(?: [A-Z]\w+){1,3}){0,2})"
)
_WRITER = rf"(?:Chief )?Justice (?P<judge>{_SURNAME})"
_FOR_THE_COURT = r"(?P<leads> for (?:the|a unanimous) (?:[Cc]ourt|majority))?"
_SPEAKER = rf"(?:[Tt]he {_COURT}|{_WRITER}),? (?:\w+ly |so )?(?:{SAYS}|decided|writing){_FOR_THE_COURT}"
_SPEAKS_BEFORE = re.compile(rf"{_SPEAKER}(?: in {tails.YEAR},?)? in $")
_SPEAKS_AFTER = re.compile(rf",? {_SPEAKER}")
_DECIDED_BY = re.compile(
    rf",? \(?(?:(?:which )?was )?decided by the {_COURT}|[ ,;.|–—-]{{1,4}}Court: (?P<label>[^,;|‖:]+)"
)
_COURT_IN_A_CELL = re.compile(
    r"(?: ?\|[^|]{1,12})?? ?\| ((?:[A-Z][\w.]* |of ){0,4}(?:Ct\.|App\.|Court) (?:[A-Z][\w.]* |of ){0,4})\|"
)
_BRACKET = re.compile(r" \[[^\[\]]{1,50}\]")  # New York's "[Pike, J., dissenting]"
_LONGEST_LEAD = 110  # characters that _SPEAKS_BEFORE needs for the longest court's name


def read(prose: Prose, citation: UsCitation, authority: Authority) -> Particulars:
    text = prose.text
    written = text[citation.start : citation.end]
    pins = _UNPAGED_PIN.findall(written)
    if all(cite.is_numbered for cite in authority.cites):
        pins += _PAGE_PIN.findall(written)
    speaker, is_after = _speaker(text, citation)
    court_name = _court_name(text, citation, speaker)
    court = _court_called(court_name, authority)
    if (court and court == authority.court) or (not court and court_name == "Supreme Court"):
        court_name, court = "", None
    return Particulars(
        _date(text, citation),
        court_name,
        court,
        bool(court) and is_after,
        tuple(_authors(text, citation, speaker)),
        tuple(pins),
        tuple(dict.fromkeys(citation.terms)),
        prose.is_linked(citation.start, citation.end),
    )


def _date(text: str, citation: UsCitation) -> str:
    later = None if citation.history_spans else _DECIDED_ON.match(text, citation.close)
    dates = _DATE.findall(_ANOTHER_DAY.sub("", text[citation.start : citation.end])) or ([later[1]] if later else [])
    if not dates or not citation.year:
        return ""
    *numbers, year = map(int, re.findall(r"\d+", dates[-1]))
    if month := re.search("[A-Z][a-z]{2}", dates[-1]):
        numbers.insert(0, _MONTHS.index(month[0].lower()) + 1)
    is_this_decisions = year in (citation.year, citation.year % 100)
    return "-".join(f"{part:02}" for part in (citation.year, *numbers)) if is_this_decisions else ""


def _speaker(text: str, citation: UsCitation) -> tuple[re.Match[str] | None, bool]:
    """Return the court or justice that the sentence gives the decision to, and whether it follows the citation."""
    if text.endswith(" in ", 0, citation.start):
        return _SPEAKS_BEFORE.search(text, max(citation.start - _LONGEST_LEAD, 0), citation.start), False
    if text.endswith("In ", 0, citation.start) and not citation.history_spans:  # or it may be the later court
        return _SPEAKS_AFTER.match(text, citation.close), True
    return None, False


def _court_name(text: str, citation: UsCitation, speaker: re.Match[str] | None) -> str:
    if speaker and speaker["court"] not in (None, "Court", "District Court"):
        return speaker["court"]
    if citation.court or citation.form != "full":
        return ""
    if by := _DECIDED_BY.match(text, citation.close):
        return by["court"] or next(iter(re.findall(_COURT, by["label"])), "")
    if cell := _COURT_IN_A_CELL.match(text, citation.close):
        return cell[1].strip()
    return tails.court_as_written(text[citation.tokens[0].end if citation.tokens else citation.start : citation.end])


def _court_called(name: str, authority: Authority) -> str | None:
    if name == "Supreme Court":  # each state has one too
        return "scotus" if any(map(reporters.is_federal, authority.cites)) else None
    return (courts.court_id(name) or _by_name().get(_key(name))) if name else None


@cache
def _by_name() -> dict[frozenset[str], str]:
    from courts_db import courts as known

    named = {_key(court["name"]): court["id"] for court in sorted(known, key=lambda court: -len(court["id"]))}
    return named | {_key("United States Supreme Court"): "scotus"}


def _key(name: str) -> frozenset[str]:
    """ "Supreme Court of Ohio" is "Ohio Supreme Court"."""
    return frozenset(word.removesuffix("s") for word in words(name)) - {"of", "the", "for"}


def _authors(text: str, citation: UsCitation, speaker: re.Match[str] | None) -> Iterator[Author]:
    if speaker and speaker["judge"]:
        yield Author(speaker["judge"], False if speaker["leads"] else None)
    for aside in _own_asides(text, citation):
        said = _OTHER_MATTER.split(aside[1:-1])[0]
        is_separate = bool(_SEPARATELY.search(aside))
        if judges := _JUDGES.search(said):
            is_the_courts = _FOR_THE_BENCH.match(aside, judges.end() + 1) and _names_writer(said, judges)
            is_either = judges["several"] or not (is_separate or is_the_courts)
            names = re.findall(_SURNAME, judges["names"])
            names = names if judges["several"] else names[-1:]  # "(9th Cir., Pike, J.)"
            yield from (Author(name, None if is_either else is_separate) for name in names)
        yield from (Author(bench[0], False if _names_writer(said, bench) else None) for bench in _BENCH.finditer(said))


def _own_asides(text: str, citation: UsCitation) -> list[str]:
    """Return the citation's parentheticals, less those of the decisions in its history."""
    close = citation.close
    if citation.history_spans:
        close = citation.history_spans[0][0]
    elif bracket := _BRACKET.match(text, close):
        close = bracket.end()
    return _ASIDE.findall(text, citation.tokens[0].end if citation.tokens else citation.start, close)


def _names_writer(aside: str, name: re.Match[str]) -> bool:
    return bool(_LEADS_TO_THE_WRITER.search(aside[: name.start()][-_LONGEST_LEAD:]))
