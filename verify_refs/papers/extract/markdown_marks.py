"""Markdown's inline marks, which a pasted answer keeps in any kind of file."""

import html
import re

from verify_refs.text.normalise import squeeze

LINK = re.compile(
    r"(?P<image>!)?\[(?P<text>(?:[^\[\]\n]|\[[^\[\]\n]{0,80}\]){0,400}+)\]\((?P<url>(?:[^\s()]|\([^\s()]*\))++)[^()\n]{0,200}\)"
)
_ADDRESS_OR_MARK = re.compile(
    r"""(?=[h1\\*_<])(?:
      (?P<address>https?://[^\s*<>]+(?:<[^\s<>]+>[^\s*<>]+)?|\b10\.\d{4,9}/[^\s*]+) | \\(?P<escaped>[^\w\s])
    | (?<![\w*])\*{1,3}+(?=\S) | (?<=[^\s*]{2})\*{1,3}(?!\w) | \*\*+
    | (?<!\w)_{1,2}(?=[^\s_]) (?![.,]) | (?<=[^\s_])_{1,2}(?!\w)
    | </?(?:i|b|em|strong|su[bp]|span|br|a|p|li)(?:\ [^<>]{0,300})?/?> | <(?=https?://) | \\$ )""",
    re.VERBOSE,
)
# The star after one letter stays in "A* search", but not in "*Physics Letters B*".
_ITALIC_UP_TO_A_LETTER = re.compile(r"(?<![\w*])\*([A-Z][^*\n]{2,100} [A-Z])\*(?![\w*])")
_MARKED = re.compile(r"[*_<\\&]|\]\(")


def without_markup(text: str) -> str:
    """Removes the marks.

    The addresses of links move to the end, where they don't come between a title and its full stop.
    """
    if not _MARKED.search(text):
        return text
    if "](" in text:
        addresses = [link["url"] for link in LINK.finditer(text) if not link["image"] and "://" in link["url"]]
        text = LINK.sub(lambda link: "" if link["image"] else link["text"], text)
        text = " ".join([text, *(address for address in addresses if address not in text)])
    text = _ITALIC_UP_TO_A_LETTER.sub(r"\1", text)
    text = _ADDRESS_OR_MARK.sub(lambda mark: (mark["address"] or mark["escaped"] or "").replace("\\", ""), text)
    return re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), text)


def plain_line(text: str) -> str:
    """Returns the text on one line, without its marks."""
    return squeeze(without_markup(text))
