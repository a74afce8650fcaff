"""Parses people's names, for extraction and comparison alike: one as a database writes it, or a printed list."""

import re
from collections.abc import Iterable, Iterator

from verify_refs.papers.claim import Author
from verify_refs.text.normalise import squeeze

Authors = tuple[tuple[Author, ...], bool]  # with whether the list says that it is cut short

# The small words that open a surname, as alternatives for a pattern.
PARTICLES = "van|von|de[nrl]?|dell[ae]|d[aiou]|d[ao]s|l[ae]|te[nr]?|zu[mr]?|el|al|bin|ibn|af|st"
PARTICLE = re.compile(rf"(?i)(?:{PARTICLES})(?:(?<=st)\.)?")
GROUP = re.compile(
    r"""(?ix)\b(?:consortium|collaborat(?:ion|ors|ive)|group|team|committee|organi[sz]ation|association|society
    |institutes?|university|department|ministry|council|agency|commission|foundation|network|initiative|project
    |investigators|cent(?:er|re)s?|bureau|office|panel|academy|administration|corporation|inc|ltd|nations|union
    |government|services?|contributors|developers|task\ force|alliance|federation|laboratory|programme|authority
    |congress|survey|community|forum|world\ bank|(?-i:[A-Z][a-z]\w+-?AI)|of|for|the)\b"""
)
# "And others" in German, French, Spanish, Portuguese, Italian, Dutch, the Nordic and Slavic languages, Turkish,
# Indonesian, Chinese, Japanese and Korean.
FOREIGN_ET_AL = re.compile(
    r"""\b(?: u\.\ ?a\. | und\ andere\b | et\ (?:coll?\b\.?|autres\b) | [ye]\ (?:otros|outros|altri)\b | [ye]\ cols?\.
    | e\.\ ?a\. | m\.\ ?fl\. | i\ (?:in|wsp|sur|dr)\. | a\ kol\. | [иі]\ др\b\.? | та\ ін\.
    | ve\ (?:ark\.|diğerleri) | vd\. | dkk\b\.? )
    | (?:(?<=[,，])|(?<=[,，A-Z.]\ )|(?<=[\u4e00-\ud7af])\ ?)(?:等|他|ほか|외)(?=[.．。,，:]|\ \(|$)""",
    re.VERBOSE,
)
ET_AL = re.compile(
    rf"(?i:\bet\.? ?all?\b\.?|\b(?:and|&) (?:\d+ )?(?:others|colleagues)\b)|…|\. ?\. ?\.|(?x:{FOREIGN_ET_AL.pattern})"
)
# "IV" after a surname alone is two initials, as in "Ivanov IV".
_SUFFIX = re.compile(r",? \b(?:Jr|Sr|Jnr|II|III|2nd|3rd|4th)\b\.?(?=$|[ ,;])|(?<=\w\w),? IV(?=, [A-Z][a-z]+$)")
_FOURTH = re.compile(r"(?<!\S)([A-Z][a-z]+ (?:[A-Z]\.? )*[A-Z][a-z]+),? IV\b")
_NAMESAKE_NUMBER = re.compile(r" \d{4}\b")  # dblp's "Wei Wang 0003"
_EDITORS = re.compile(r"[(\[]?\b(?:[Ee]ds?|[Ee]ditors?|Hrsg|Hg|dir|[Ee]dited by)\b\.?[)\]]?[.,]?$|\([Ee]ds?\.?\)")
_SEPARATOR = re.compile(r"\s*(;|,|&|·|\band\b|\bAND\b|\bund\b|\bet\b)\s*")
_INITIAL = re.compile(r"[^\W\d_]{1,4}|(?:[^\W\d_]{1,2}\.?-?|[^\W\d_]\.?[-‐][^\W\d_]\.?){1,5}")


def person(name: str) -> Author:
    """Reads one author, who may be a group."""
    name = _without_suffix(name)
    if GROUP.search(name) and not any(map(is_initials, name.partition(",")[2].split())):
        return Author(name, is_group=True)
    return parted(name)


def parted(name: str) -> Author:
    """Parts a person's name, written "Family, Given", "Given Family" or "Family GH"."""
    name = _without_suffix(name)
    family, comma, given = name.partition(",")
    if comma:
        return Author(family.strip(), given.strip(" ,"))
    words = name.split()
    if len(words) < 2:
        return Author(name.rstrip("."))
    if is_initials(words[-1]) and not _all_capitals_surname(words):
        cut = max(1, max((n + 1 for n, word in enumerate(words) if not is_initials(word)), default=1))
        return Author(" ".join(words[:cut]), " ".join(words[cut:]))
    cut = next((n for n, word in enumerate(words[1:-1], 1) if PARTICLE.fullmatch(word)), len(words) - 1)
    if PARTICLE.fullmatch(words[0]) and words[0].islower():
        cut = 0
    return Author(" ".join(words[cut:]).rstrip("."), " ".join(words[:cut]))


def _without_suffix(name: str) -> str:
    name = _SUFFIX.sub("", _FOURTH.sub(r"\1", squeeze(name)))
    return _NAMESAKE_NUMBER.sub("", name).strip(" ,;")


def people(names: Iterable[str]) -> Authors:
    """Reads the names that a database gives one by one."""
    listed = [name.strip() for name in names if name.strip()]
    kept = [ET_AL.sub("", name).strip(" ,") for name in listed if name.lower() != "others"]
    return tuple(person(name) for name in kept if name), kept != listed and _is_cut_short(listed)


def groups(names: Iterable[str]) -> tuple[Author, ...]:
    return tuple(Author(name, is_group=True) for name in names)


def printed_list(text: str) -> Authors:
    """Reads the authors of a reference string, in any of the usual styles."""
    names = _SUFFIX.sub("", _EDITORS.sub("", ET_AL.sub(",", text))).strip(" ,;:(")
    # "J.Smith" and "Smith J.A.Jones B." lose spaces in PDFs.
    names = re.sub(r"(?<=\b[A-Z]\.)(?=[A-Z][a-z]{2})", " ", names)
    if GROUP.search(names) and not any(map(is_initials, re.findall(r"[^\s,;]+", names)[1:])) and "," not in names:
        return (Author(names.rstrip("."), is_group=True),), False
    found = (author for author in _paired(_SEPARATOR.split(names)) if any(map(str.isalpha, author.family)))
    return tuple(found), bool(ET_AL.search(text))


def is_initials(word: str) -> bool:
    """Tells whether a word is initials, such as "J.", "JRR", "J.-P." or "Yu.A."."""
    if not word[:1].isupper() or not _INITIAL.fullmatch(word):
        return False
    letters = word.replace(".", "")
    if letters.isupper():
        return len(letters) <= 4 or "." in word[:-1] or "-" in word
    return "." in word[:-1] or word in ("Yu.", "Th.", "Ch.", "Ph.", "Ya.", "Zh.", "Sh.", "Kh.")


def _all_capitals_surname(words: list[str]) -> bool:
    """Tells whether the last word is a surname. In "J. LI" the last word only looks like initials."""
    return words[0].endswith(".") and is_initials(words[0]) and len(words[-1].rstrip(".")) > 1


def _is_cut_short(names: list[str]) -> bool:
    return any(name.lower() == "others" or ET_AL.search(name) for name in names)


def _paired(pieces: list[str]) -> Iterator[Author]:
    """Yields the people of a list. A comma parts either two people, or one person's surname from the given names."""
    parts, separators = pieces[::2], [*pieces[1::2], ""]
    place, semicolons = 0, ";" in separators
    while place < len(parts):
        part = parts[place]
        following = parts[place + 1] if separators[place] == "," else ""
        if place + 2 < len(parts) and separators[place + 1] == "," and _has_own_initials(following, parts[place + 2]):
            following = ""
        if part and following and _is_inverted(part, following, first=place == 0, semicolons=semicolons):
            yield Author(part, following if is_initials(following.split()[-1]) else following.rstrip("."))
            place += 1
        elif part:
            yield person(part)
        place += 1


def _has_own_initials(name: str, following: str) -> bool:
    return not any(map(is_initials, name.split())) and bool(following) and all(map(is_initials, following.split()))


def _is_inverted(part: str, following: str, *, first: bool, semicolons: bool) -> bool:
    words, given = part.split(), following.split()
    if all(is_initials(word) or PARTICLE.fullmatch(word) for word in given) and is_initials(given[0]):
        # A surname in capitals may look like initials, but has no full stop.
        return not (len(words) > 1 and any(is_initials(word) and (not part.isupper() or "." in word) for word in words))
    if GROUP.search(part) or GROUP.search(following) or (len(words) > 1 and any(map(is_initials, words))):
        return False
    surname_alone = all(PARTICLE.fullmatch(word) for word in words[:-1])
    if is_initials(given[0]) and len(given) > 1:
        return surname_alone and first
    return surname_alone or semicolons or (first and (len(given) == 1 or is_initials(given[-1])))
