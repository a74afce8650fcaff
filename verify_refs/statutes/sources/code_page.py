"""A section of the U.S. Code as HTML, which the Law Revision Counsel and govinfo mark up alike."""

import re

from lxml import etree

from verify_refs.statutes import links, tables
from verify_refs.statutes.claim import Cite
from verify_refs.statutes.record import Record
from verify_refs.text.normalise import squeeze

_HEAD = re.compile(r"\[?§+ ?(?P<number>[^.]*)\. ?(?P<heading>.*)")
_AFTER_THE_TEXT = re.compile(r"source-credit|note-")
_FIELD_AFTER_THE_TEXT = re.compile(r"field-end:statute\b|field-start:(?:sourcecredit|notes)")


def read(body: bytes, cite: Cite, edition: int | None = None) -> Record:
    """Read a page. Raises ValueError unless it is that section's, and whole."""
    root = etree.HTML(body, etree.HTMLParser(encoding="utf-8"))
    heads = [] if root is None else [one for one in root.iter("h3") if "section-head" in one.get("class", "")]
    if root is None or not heads or b"</html>" not in body.lower():
        raise ValueError("not a section's page")
    etree.strip_elements(root, "sup", with_tail=False)  # footnote marks
    head = _HEAD.match(_text(heads[0]))
    if not head or not _names(head["number"], cite):
        raise ValueError("another section's page")
    nodes, paragraphs = list(root.iter()), []
    for node in nodes[nodes.index(heads[0]) + 1 :]:
        if not isinstance(node.tag, str):  # a comment
            if _FIELD_AFTER_THE_TEXT.search(node.text or ""):
                break
        elif _AFTER_THE_TEXT.match(style := node.get("class", "")):
            break
        elif style.startswith("statutory-body") or node.tag in ("h4", "tr"):
            paragraphs.append(_text(node))
    return Record(str(cite), head["heading"], tuple(filter(None, paragraphs)), links.page(cite), edition)


def _names(numbers: str, cite: Cite) -> bool:
    """Tell whether a heading's "5", "3, 4" or "81 to 134" takes in the section."""
    ranges = (member.split(" to ") for member in re.sub("[–‑]", "-", numbers).lower().split(", "))
    number = cite.number.lower()
    return any(number in ends or (len(ends) == 2 and tables.lies_within(number, *ends)) for ends in ranges)


def _text(node: etree._Element) -> str:
    joint = " " if node.tag == "tr" else ""
    return squeeze(re.sub("[\u00ad\u2060]", "", joint.join(map(str, node.itertext()))))
