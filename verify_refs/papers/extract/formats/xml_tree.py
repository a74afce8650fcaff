"""What the readers of XML bibliographies share."""

import html
import re
from collections.abc import Iterator

from lxml import etree

from verify_refs.core.errors import UnreadableError
from verify_refs.core.model import Location
from verify_refs.documents import Document
from verify_refs.text.normalise import squeeze

Element = etree._Element


def parse(xml: str) -> Element:
    """Parses XML. No entity is expanded and no DTD is read.

    `text_of` knows the named characters that JATS takes from its DTD.
    """
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(xml.lstrip().encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableError(f"It is not well-formed XML: {error.msg}.") from error


def text_of(element: Element | None) -> str:
    return "" if element is None else squeeze(html.unescape("".join(element.itertext())))


def first_text(element: Element, *paths: str) -> str:
    """Returns the text at the first of the paths that has any."""
    return next(filter(None, (text_of(element.find(path)) for path in paths)), "")


def located(document: Document, tag: str) -> Iterator[tuple[Element, Location]]:
    """Returns the elements of one name. The parser knows only their lines, and an export is often one long line."""
    elements = list(parse(document.text).iter(f"{{*}}{tag}"))
    marks = re.finditer(rf"<!--.*?-->|(<(?:\w+:)?{tag})[\s/>]", document.text, re.DOTALL)
    starts = [mark.start() for mark in marks if mark[1]]
    for element, start, following in zip(elements, starts, [*starts[1:], len(document.text)], strict=False):
        end = document.text.find(f"</{tag}>", start, following)
        yield element, document.locate(start, max(start, end))
