"""The other cases that an opinion decides, as its captions and its "Together with" note give them."""

import re
from collections.abc import Iterator

from verify_refs.cases import names
from verify_refs.cases.record import Opinion

_JOINED = re.compile(r"(?:together|consolidated) with Nos?\..{0,600}", re.IGNORECASE)
_CAPTION = re.compile(r"([^\d;]{1,100}) v\. (?=([^\d;,]{1,60}))")
_MATTER = re.compile(r"(?i:In re):? (\S+ .+)")  # one word, such as a surname, turns up by chance
_CAPTIONS_REACH = 1000  # characters, by judgement; further on, a syllabus cites other cases
_BOTH_PARTIES = (names.NameMatch.SAME, names.NameMatch.ALIKE)  # it leads only to a check by hand


def captions(opinions: tuple[Opinion, ...]) -> list[str]:
    return [f"{found[1]} v. {found[2]}" for passage in _passages(opinions) for found in _CAPTION.finditer(passage)]


def is_subject(name: str, opinions: tuple[Opinion, ...]) -> bool:
    """Tells whether an opinion speaks of the matter of an "In re", since each appeal in one is filed by its parties."""
    matter = _MATTER.fullmatch(name)
    return matter is not None and any(matter[1] in opinion.text for opinion in opinions)


def is_among(name: str, captions: list[str]) -> bool:
    return any(names.compare(name, caption) in _BOTH_PARTIES for caption in captions)


def _passages(opinions: tuple[Opinion, ...]) -> Iterator[str]:
    for opinion in opinions:
        if opinion.type == "head-matter" and not opinion.is_footnotes:
            yield opinion.text[:_CAPTIONS_REACH]
        yield from _JOINED.findall(opinion.text)
