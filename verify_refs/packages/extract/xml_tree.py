"""XML with the offsets of its elements. No DTD is read, so no entity is defined. A malformed file raises ValueError."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from verify_refs.core import limits
from verify_refs.text.spans import blank

_PROLOGUE = re.compile(r"<\?xml\s[^<>]*+>|<!DOCTYPE[^<>\[]*+>")
_WRAPPER = "<_>"  # lets an excerpt have several roots, and makes a DTD a syntax error


@dataclass(eq=False)
class Element:
    """The names of tags and attributes are in lower case, and without a prefix."""

    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    start: int = 0
    children: list["Element"] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.parts).strip()

    def all(self, *path: str) -> list["Element"]:
        """Returns the elements at a path below this one, in which * stands for any tag."""
        found = [self]
        for tag in path:
            found = [child for element in found for child in element.children if tag in ("*", child.tag)]
        return found

    def value(self, *path: str) -> str:
        return next((element.text for element in self.all(*path)), "")

    def walk(self) -> Iterator["Element"]:
        for child in self.children:
            yield child
            yield from child.walk()


def parse(text: str) -> Element:
    """Returns an element whose children are the text's roots."""
    data = (_WRAPPER + _PROLOGUE.sub(lambda found: blank(found[0]), text) + "</_>").encode(errors="replace")
    parser, top = expat.ParserCreate("utf-8"), Element("")
    parser.UseForeignDTD(True)  # then HTML's named characters, which Maven allows, are passed over
    opened, byte, offset = [top], 0, -len(_WRAPPER)

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal byte, offset
        if len(opened) > limits.NESTING:
            raise ValueError("it is nested too deeply")
        offset += len(data[byte : parser.CurrentByteIndex].decode())
        byte = parser.CurrentByteIndex
        lowered = {name.lower(): value.strip() for name, value in attributes.items()}
        element = Element(tag.rpartition(":")[2].lower(), lowered, offset)
        opened[-1].children.append(element)
        opened.append(element)

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: opened.pop()
    parser.CharacterDataHandler = lambda part: opened[-1].parts.append(part)
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        raise ValueError(f"the XML can't be parsed at line {error.lineno} ({expat.ErrorString(error.code)})") from None
    return top.children[0]


def whole_elements(excerpt: str, tags: str) -> str:
    """Blanks all of an excerpt but its complete elements of some tags, which are given as a pattern."""
    element = rf"<(?P<tag>{tags})\b(?:[^<>]*/>|(?:(?!<(?P=tag)\b).)*?</(?P=tag)>)"
    pattern = re.compile(rf"<!--.*?(?:-->|\Z)|({element})|.[^<]*+", re.DOTALL)
    return pattern.sub(lambda found: found[1] or blank(found[0]), excerpt)
