"""TeX markup as the text that it prints."""

import re
import unicodedata
from functools import cache

from verify_refs.text.normalise import squeeze

BIBITEM = re.compile(r"\\bibitem\s*(?:\[(?:[^\[\]]|\[[^\[\]]{0,99}\]){0,9999}+\])?\s*\{(?P<key>[^{}#]*)\}")
BIBER_ENTRY = re.compile(r"\\entry\{(?P<key>[^{}]*)\}\{(?P<type>\w+)\}")

_ACCENTS = {
    "`": "\u0300",
    "'": "\u0301",
    "^": "\u0302",
    "~": "\u0303",
    "=": "\u0304",
    ".": "\u0307",
    '"': "\u0308",
    "u": "\u0306",
    "r": "\u030a",
    "H": "\u030b",
    "v": "\u030c",
    "d": "\u0323",
    "c": "\u0327",
    "k": "\u0328",
    "b": "\u0331",
    "t": "\u0361",
}
_ACCENTED = re.compile(
    r"""\\(?P<accent>[`'^~=."]|[urHvdckbt](?![A-Za-z]))[\s{]{0,4}
        (?:\\(?P<dotless>[ij])(?![A-Za-z])\ ?|(?P<letter>[^\W\d_]))""",
    re.VERBOSE,
)
_ADDRESS = re.compile(r"\\(?:url|path|nolinkurl)\s?\{([^{}]*)\}|(https?://[^\s{}]+)")
_UNPRINTED = re.compile(
    r"""\\(?:noopsort|noop|label|index|hspace|vspace|hphantom|phantom|color|textcolor|selectlanguage|foreignlanguage
        |BIBforeignlanguage|href|bibinfo|bibfield|begin|end|natexlab|BibitemShut)\*?\s{0,9}\{[^{}]*\}
      | \\(?:penalty|hskip|kern)\s?-?[\d.]+(?:\s?(?:em|pt|ex)(?:\s(?:plus|minus)\s?[\d.]+(?:em|pt|ex)){0,2})?""",
    re.VERBOSE,
)
_MACRO = re.compile(r"\\(?:([A-Za-z@]+)\*?(\s*)|(.))", re.DOTALL)
_SCRIPT = re.compile(r"(?<!\\)[\^_]")
_MATH = re.compile(r"(?<!\\)\$([^$]{1,200})\$")
_PRINTS = {
    **dict.fromkeys([",", ";", ":", " ", "\n", "\\", "newblock", "quad", "qquad", "space", "par", "newline"], " "),
    **dict.fromkeys(["-", "/", "!", "@", "(", ")", "[", "]", "relax", "protect", "allowbreak", "xspace"], ""),
    "TeX": "TeX",
    "LaTeX": "LaTeX",
    "BibTeX": "BibTeX",
    "and": " and ",
    "etal": "et al.",
    "bysame": "———",
    "bibinitperiod": ".",
    "bibinithyphendelim": ".-",
    "bibrangedash": "–",
    "bibrangessep": ", ",
    **dict.fromkeys(["bibinitdelim", "bibnamedelima", "bibnamedelimb", "bibnamedelimd", "bibnamedelimi"], " "),
    "BBA": "&",
    "BPBI": ". ",
    "BHBI": ".-",
    "BCBL": ",",
    "BCBT": ",",
    "BOthers": "et al",
    "BPGS": "pp.",
    "{": "",
    "}": "",
    "i": "ı",
    "doi": " doi:",
    "arxiv": " arXiv:",
    "textquotesingle": "'",
    "slash": "/",
}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "~": " ", "{": "", "}": ""}
_LIGATURE = re.compile("|".join(map(re.escape, _LIGATURES)))
_MARKUP = re.compile(r"[\\{}$~]|--|``|''")
_BRACE = re.compile(r"\\.|[{}]")
_COMMENT = re.compile(r"\\.|https?://[^\s{}]*|(%.*)")


def plain(tex: str) -> str:
    if not _MARKUP.search(tex):
        return squeeze(tex)
    # Splitting gives prose, then the two groups of an address, and so on. In an address "~" and "--" are themselves.
    pieces = _ADDRESS.split(_UNPRINTED.sub("", tex))
    printed = (f" {verbatim(piece)} " if n % 3 else _prose(piece) for n, piece in enumerate(pieces) if piece)
    return unicodedata.normalize("NFC", squeeze("".join(printed)))


def verbatim(tex: str) -> str:
    """Returns an address or identifier, without the escapes that people and exporters add."""
    return re.sub(r"\\(?:url|doi)\b|[\\{}]", "", re.sub(r"\\textunderscore ?", "_", tex)).strip()


def without_comments(tex: str) -> str:
    """Blanks each comment."""
    return _COMMENT.sub(lambda match: " " * len(match[1]) if match[1] else match[0], tex)


def group_at(tex: str, start: int, longest: int = 5_000) -> str:
    """Returns what is inside the braces that open at `start`."""
    depth = 0
    for brace in _BRACE.finditer(tex, start, start + longest):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return tex[start + 1 : brace.start()]
    return tex[start + 1 : start + longest]


def _prose(tex: str) -> str:
    text = _MATH.sub(lambda math: _SCRIPT.sub("", math[1]), tex)
    text = _ACCENTED.sub(lambda match: (match["dotless"] or match["letter"]) + _ACCENTS[match["accent"]], text)
    return _LIGATURE.sub(lambda match: _LIGATURES[match[0]], _MACRO.sub(_printed, text))


def _printed(macro: re.Match[str]) -> str:
    name, gap = macro[1] or macro[3], macro[2] or ""
    if name in _PRINTS:
        return _PRINTS[name]
    if not macro[1]:
        return "" if name in _ACCENTS else name
    symbol = _symbol(name)
    # TeX swallows the space after a macro. Within a word that is meant ("Wei\ss e"); after a symbol it seldom is.
    return symbol if not symbol or unicodedata.name(symbol[0], "").startswith("LATIN") else symbol + gap


_LETTERS = dict(zip("o O l L aa AA ae AE oe OE ss".split(), "øØłŁåÅæÆœŒß", strict=True))  # noqa: SIM905
_STYLE = re.compile(r"em|it|bf|sc|rm|tt|sl|sf|emph|mbox|ensuremath|(?:text|math)(?:it|bf|sc|rm|tt|sl|sf)?|bib\w+")


@cache
def _symbol(name: str) -> str:
    """Returns what a macro prints by itself. The commonest are answered without pylatexenc, which is slow to import."""
    if name in _LETTERS or _STYLE.fullmatch(name):
        return _LETTERS.get(name, "")
    printed = getattr(_symbols().get_macro_spec(name), "simplify_repl", None)  # type: ignore[attr-defined]
    return printed if isinstance(printed, str) and ("%" not in printed or printed == "%") else ""


@cache
def _symbols() -> object:
    from pylatexenc.latex2text import get_default_latex_context_db

    return get_default_latex_context_db()
