"""The forms in which federal statutes, regulations and rules are cited, and the places that each names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

USC, CFR, PUBLIC_LAW, STATUTES, REGISTER = "U.S.C.", "C.F.R.", "Pub. L.", "Stat.", "Fed. Reg."

_LABEL = r"\((?:\d{1,3}[A-Za-z]?|[a-z]{1,2}|[A-Z]{1,2}|[ivxl]{3,6}|[IVX]{3,4})\)"
# After a space, a label that words follow is the writer's own numbering: "under § 1983 (2) for negligence".
_LABELS = rf"(?:{_LABEL}| {_LABEL}(?! (?!of\b|and\b|or\b)\w)){{0,8}}"
_DASH = r"[-–—‐‑−]"
_CODE_NUMBER = (
    r"(?!\d\d?,\d{3}\b)\d{1,6}+[A-Za-z]{0,4}+"
    rf"(?:(?:{_DASH} ?(?=\d)|{_DASH})(?:\d{{1,6}}+[A-Za-z]{{0,4}}+|l\b)){{0,3}}"
)
_REGULATION_NUMBER = (
    rf"\d{{1,4}}+[a-z]?(?:{_DASH}\d{{1,4}}+)?(?:\.\d{{1,6}}+[A-Za-z]{{0,3}}+\d{{0,2}}+"
    rf"(?:(?:{_LABEL}){{0,3}}{_DASH} ?\d{{1,4}}+[A-Za-z]{{0,2}}+(?!\.\d))?)?"
)
_RULE_NUMBER = r"(?:\d{1,4}+(?:\.\d{1,3}+)?A?|(?<=Supp\. R\. )[A-G])"
_NUMBERS = {USC: _CODE_NUMBER, CFR: _REGULATION_NUMBER}
# The section sign comes also as markup, in the wrong encoding, or as a scanner reads it.
_MARK = r"(?:(?:§ ?§?|(?:&sect;|\\S|Â§|[$¶]){1,2}|(?i:sec(?:tion|t?\.|s\.)?s?|parts?|pts?\.)|ss?\.) ?)"
_RULES = {
    "Fed. R. Civ. P.": (r"Civ(?:il)?", "Civil Procedure", r"F\.? ?R\.? ?C(?:iv)?\.? ?P"),
    "Fed. R. Crim. P.": (r"Cr(?:im)?", "Criminal Procedure", r"F\.? ?R\.? ?Cr(?:im)?\.? ?P"),
    "Fed. R. App. P.": (r"App", "Appellate Procedure", r"F\.? ?R\.? ?A\.? ?P"),
    "Fed. R. Bankr. P.": (r"Bankr?", "Bankruptcy Procedure", r"F\.? ?R\.? ?B\.? ?P"),
    "Fed. R. Evid.": (r"Evid", "Evidence", r"F\.? ?R\.? ?E"),
}
_RULE_NAMES = {
    code: re.compile(
        rf"(?i:Fed\.? ?R(?:ules?)?\.? ?{short}\b\.?(?: ?P(?:roc?)?\b\.?)?|Federal Rules? of {long})|{initials}\.?"
    )
    for code, (short, long, initials) in _RULES.items()
}
_ANY_RULES = "|".join(name.pattern for name in _RULE_NAMES.values())
# Each look-ahead only saves time.
_TITLED = re.compile(
    r"(?=[\dTIF])\b(?:(?:Title )?(?P<title>\d{1,4}),? ?(?:"
    r"(?P<usc>(?i:U\.? ?S\.? ?C(?:ode|\.? ?[AS]\b)?\.?|United States Code))|(?i:C\.? ?F\.? ?R\.?|Code of Federal "
    rf"Regulations))(?P<appendix> ?[Aa]pp(?:endix|x?\.)(?: [IV\d]{{1,2}},?(?= §))?)?,? ?"
    rf"(?:at |\d{{1,3}}F? (?=§))?{_MARK}?"  # a footnote's mark may stand before the section sign
    rf"|(?P<tax>I\.? ?R\.? ?C\.?) ?§§? ?|(?P<treasury>Treas\. Regs?\.) ?{_MARK}?|FAR {_MARK}?(?=\d\d?\.\d{{3}}))(?=\d)"
)
_OF_TITLE = re.compile(
    rf"(?=[Ss§])(?:\b[Ss]ection |§ ?)(?P<number>{_CODE_NUMBER})(?P<labels>{_LABELS}) of [Tt]itle (?P<title>\d{{1,2}})"
    r"(?:,| of the) (?:United States|U\.S\.) Code"
)
_TITLE_FIRST = re.compile(
    rf"(?=T)\bTitle (?P<title>\d{{1,2}}),? (?:[Ss]ection |§ ?)(?P<number>{_CODE_NUMBER})(?P<labels>{_LABELS})"
    r"(?:,| of the) (?:United States|U\.S\.) Code"
)
# Whatever else has a federal code's name and a number: "42 U.S.C. ch. 21", or a section with no title.
UNREAD = re.compile(r"(?=[\dUC])\b(?:\d{1,3} )?(?:U\.S\.C|C\.F\.R)\.,? (?:[^\s\d.]{1,10}\.? ?)?\d[\w.,–-]{0,20}(?<=\w)")
_RULE = re.compile(rf"(?=[Ff])\b(?P<name>{_ANY_RULES}),? ?(?:[Rr]ules? |R\. |§ ?|Supp\. R\. )?(?={_RULE_NUMBER})")
_RULE_FIRST = re.compile(r"(?=R)\b(?i:Rules?) (?=\d)")
_OF_RULES = re.compile(
    rf"(?: (?i:of the) |, )(?P<name>{_ANY_RULES})(?![\w.]|,? ?\d)|(?: of the )(?P<last>{_ANY_RULES})"
)
_PAGE = re.compile(
    r"(?=\d)\b(?P<volume>\d{1,3}A?) (?:(?P<statutes>Stat\.)|(?i:Fed\.? ?Reg\.?|Federal Register)|(?P<initials>FR)) ?"
    r"(?:at )?(?P<page>\d{1,3},\d{3}(?!\d| [A-Z])|\d{1,6}+)"
)
_PUBLIC_LAW = re.compile(
    rf"(?=P)\b(?:Pub(?:lic|\.)? ?L(?:aw|\.)?|P\.L\.) ?(?:No\.? ?)?(?P<congress>\d{{1,3}}) ?{_DASH} ?"
    r"(?P<law>\d{1,4})\b"
)
_AFTER_NUMBER = r"(?!\w| (?:U\.? ?S\.? ?C|C\.? ?F\.? ?R))"  # or it is the title of the next citation
_JOINT = re.compile(rf",? (?:and/or|and|or|&) |, ?|(?P<range> ?{_DASH} ?| (?:to|through) )")
_SIBLING = re.compile(rf"(?:{_LABEL}){{1,8}}")
# A number in a list is followed by a stop, a joint or a small word, and never by a reporter's name or a noun.
_ENDS_MEMBER = re.compile(
    rf"[.;:)\]”\"](?!\d)|,(?!\d{{3}}\b)|{_DASH}| ?\(| ‖|$| (?:and|or|&|to|through|et|of|is|are|do|because|as|for|in)\b"
)
_HYPHENATED_TITLES = {"17", "26", "41", "48"}  # of the C.F.R., in which most hyphens belong to a section's number


class Place(NamedTuple):
    """One section, part, rule, law or page."""

    start: int
    end: int
    code: str  # "U.S.C." or "Fed. R. Civ. P."
    title: str  # or the volume, or the Congress; empty for a rule
    number: str
    labels: tuple[str, ...] = ()  # ("b", "6")
    siblings: tuple[tuple[str, ...], ...] = ()  # "(c)" in "§ 5(b)(1), (c)": each replaces the end of the one before
    is_guess: bool = False  # it may have been misread, so nothing is held against it
    is_in_appendix: bool = False
    is_bare: bool = False  # it names no code, so `title` is empty, and `code` says only which its number looks like


def find(text: str) -> Iterator[list[Place]]:
    """Yield the places of each citation. The first one's span holds the name of the code."""
    for found in _TITLED.finditer(text):
        code = USC if found["usc"] or found["tax"] else CFR
        title = found["title"] or ("26" if found["tax"] or found["treasury"] else "48")
        # A third digit is a footnote's or a line's number that has run into the title.
        head = Place(*found.span(), code, title, "", is_guess=len(title) > 2, is_in_appendix=bool(found["appendix"]))
        is_plural = bool(re.search(r"§ ?§|(?i:s\.?) ?$", found[0]))
        if places := read_list(text, head, is_plural=is_plural):
            yield places
    for found in (*_OF_TITLE.finditer(text), *_TITLE_FIRST.finditer(text)):
        yield [Place(*found.span(), USC, found["title"], _plain(found["number"]), _labels(found["labels"]))]
    yield from _rules(text)
    for found in _PAGE.finditer(text):
        code, page = STATUTES if found["statutes"] else REGISTER, found["page"].replace(",", "")
        yield [Place(*found.span(), code, found["volume"], page, is_guess=bool(found["initials"]))]
    for found in _PUBLIC_LAW.finditer(text):
        yield [Place(*found.span(), PUBLIC_LAW, found["congress"], str(int(found["law"])))]


def _rules(text: str) -> Iterator[list[Place]]:
    named = Place(0, 0, "", "", "")
    for found in _RULE.finditer(text):
        head = named._replace(start=found.start(), end=found.end(), code=_rules_called(found["name"]))
        is_plural = "rules" in found[0].lower()
        if places := read_list(text, head, is_plural=is_plural):
            # In a table of contents, a page number follows the name of the whole set.
            is_page = is_plural and len(places) == 1 and not places[0].labels
            # Florida's rules have the same initials, and numbers such as 1.140.
            is_floridas = "ed" not in found["name"].lower() and "." in places[0].number
            yield [one._replace(is_guess=True) for one in places] if is_page or is_floridas else places
    for found in _RULE_FIRST.finditer(text):
        places = read_list(text, named._replace(start=found.start(), end=found.end()), is_plural="s" in found[0])
        if places and (of := _OF_RULES.match(text, places[-1].end)):
            places[-1] = places[-1]._replace(end=of.end())
            yield [one._replace(code=_rules_called(of["name"] or of["last"])) for one in places]


def _rules_called(name: str) -> str:
    return next(code for code, pattern in _RULE_NAMES.items() if pattern.fullmatch(name))


def read_list(text: str, head: Place, *, is_plural: bool) -> list[Place]:
    """Read the numbers that begin where `head` ends, as in "§§ 157(b)(2), (c), 1331-32 and 1334"."""
    member = re.compile(rf"(?P<number>{_NUMBERS.get(head.code, _RULE_NUMBER)}){_AFTER_NUMBER}(?P<labels>{_LABELS})")
    places = list(_members(head, found)) if (found := member.match(text, head.end)) else []
    while places and (joint := _JOINT.match(text, places[-1].end)):
        last = places[-1]
        if last.labels and (sibling := _SIBLING.match(text, joint.end())):
            if not _ENDS_MEMBER.match(text, sibling.end()):
                break
            places[-1] = last._replace(end=sibling.end(), siblings=(*last.siblings, _labels(sibling[0])))
            continue
        found = member.match(text, joint.end())
        if not found or not (found["labels"] or _ENDS_MEMBER.match(text, found.end())):
            break
        is_alike = head.code != CFR or ("." in found["number"]) == ("." in last.number)
        if not is_alike or not (is_plural or found["labels"] or head.code == CFR):
            break
        is_guess = head.is_guess or not is_plural or bool(joint["range"])
        places += _members(head._replace(start=found.start(), is_guess=is_guess), found)
    return places


def _members(head: Place, found: re.Match[str]) -> Iterator[Place]:
    """Yield a number's place, or both ends of a range. The far end may be a page or a line's number."""
    first, last = _ends(_plain(found["number"]), head)
    # "Rule 56.2 The court" may be Rule 56, a full stop and a footnote's mark.
    is_before_note = (
        not head.title and "." in first and re.match(r" [A-Z]", found.string[found.end() : found.end() + 2])
    )
    is_range_or_section = head.code == USC and re.fullmatch(r"\d+-\d+", first)
    is_guess = bool(head.is_guess or is_before_note or is_range_or_section)
    labels = _labels(found["labels"])
    yield head._replace(end=found.end(), number=first, labels=() if last else labels, is_guess=is_guess)
    if last:
        yield head._replace(start=found.start(), end=found.end(), number=last, labels=labels, is_guess=True)


def _ends(number: str, head: Place) -> tuple[str, str]:
    """Tell a range, such as 1961-68, 78a-78pp or 1614.101-110, from a section, such as 2000e-2 or 1308-1."""
    if head.code == CFR:
        if "." not in number and head.title != "41":  # only that title has parts such as 60-1
            first, _, last = number.partition("-")
            return first, last and _completed(first, last)
        found = re.fullmatch(r"(\d+\.(\d{2,}))-(\d{2,})", number)
        if found and head.title not in _HYPHENATED_TITLES and _completed(found[2], found[3]) > found[2]:
            return found[1], _completed(found[1], found[3])
        return number, ""
    pieces = number.split("-")
    digits = [re.sub(r"\D.*", "", piece) for piece in pieces]
    for place in range(1, len(pieces)):
        is_whole_number = len(digits[place]) >= len(digits[0]) and int(digits[place]) >= int(digits[0])
        if is_whole_number and (pieces[0].isdecimal() or len(digits[0]) > 1):
            return "-".join(pieces[:place]), "-".join(pieces[place:])
    if len(pieces) == 2 and pieces[0].isdecimal() and len(digits[1]) > 1:
        return pieces[0], _completed(pieces[0], digits[1]) + pieces[1][len(digits[1]) :]
    return number, ""


def _completed(first: str, last_digits: str) -> str:
    return first[: -len(last_digits)] + last_digits


def _plain(number: str) -> str:
    """Return a number with ASCII hyphens. A lone "l" after one is a typewriter's or a scanner's 1."""
    return re.sub(r"-l$", "-1", re.sub(rf"{_DASH} ?", "-", number))


def _labels(written: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", written))
