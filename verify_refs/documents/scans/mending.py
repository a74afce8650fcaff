"""Misreadings that can be put right unasked, because what was read is never written and only one thing can be meant.

No digit of a volume or a page is changed into another here: that could turn an invented citation into a real one.
"""

import re

from msgspec.structs import replace

from verify_refs.documents.pdf.printed import PrintedLine, Word

_RULE = re.compile(r"^\|+|\|+$")
# The dots that lead to a page number in a table come out as a string of small round letters.
_LEADER = re.compile(r"\.{3,}[^\s\d]{6,}.*|[.:,]*[.:,acegnorstuv]{25,}.*|(?<=\))\.*[a-z.:]{12,}.*")
# No name ends in these letters and a "v", as "Ivanov", "Conv." and "Univ." end in others.
_RUN_INTO_V = re.compile(r"[A-Z][a-z]{2,}[bcfghkmpstwxyz.]v\.")
_AS_DIGITS = str.maketrans("SOlI|", "50111")
_ORDINAL = re.compile(r"(?<![\w.])([\dSlI|]{1,2})(?=(?:th|st)$)")
_HAVE_SERIES = ("So.", "Supp.", "F.", "A.", "P.", "Ed.", "Cal.", "App.", "Rptr.")
_COURT_AFTER = re.compile(r"(?:Cir|Dist|Dep|App)\b")
_SPELLINGS = [
    (re.compile(pattern), meant)
    for pattern, meant in (
        (r"^U[.,]?[S8$5][S8$]?[.,]{1,2}(?=$|C\b)(?<!US[.,])(?<!S\.,)", "U.S."),
        (r"^[FE][.,]([23])[d4]d?$", r"F.\1d"),
        (r"^F[.,]Ath$", "F.4th"),
        (r"^((?:[A-Z][a-z]?\.){1,2}[23])(?:4|4d|d4)$", r"\1d"),
        (r"^v[,:]$|^y\.$|^v\.[,.]$|^[vy][vy]\.$", "v."),
        (r"^Cir[,:]$", "Cir."),
        (r"^(\(?)[/J1l\[]I?d\.(,?)$", r"\1Id.\2"),
        (r"^Page[l1]D", "PageID"),
    )
]
_NUMBER_WITH_LETTERS = re.compile(r"(?=.*\d)[\dSOlI]{2,4}")
_REPORTER = re.compile(r"U\.S\.|F\.(?:[23]d|4th)?|WL|(?:[A-Z][a-z]?\.){1,2}[23]d")


def mended(lines: list[PrintedLine]) -> list[PrintedLine]:
    """Return a page's lines respelt, and less the rules and dots that were taken for letters."""
    rows = [_respaced(_less_leader([word for word in map(_respelt, line.words) if word.text])) for line in lines]
    texts = ["", *(word.text for row in rows for word in row), ""]
    in_context = map(_in_context, texts, texts[1:], texts[2:])
    return [
        line.part([replace(word, text=next(in_context)) for word in row])
        for line, row in zip(lines, rows, strict=True)
        if row
    ]


def _respelt(word: Word) -> Word:
    text = _RULE.sub("", word.text)
    for pattern, meant in _SPELLINGS:
        text = pattern.sub(meant, text)
    return replace(word, text=text)


def _less_leader(words: list[Word]) -> list[Word]:
    for place, word in enumerate(words):
        if leader := _LEADER.search(word.text):
            pages = [later for later in words[place + 1 :] if re.fullmatch(r"[\d,-]+|passim", later.text)]
            return [*words[:place], replace(word, text=word.text[: leader.start()] + "........"), *pages]
    return words


def _respaced(words: list[Word]) -> list[Word]:
    """Italics lean into the space before "v.", and away from a comma or from the capital that starts a word.

    A long number may be cut in two at a narrow digit.
    """
    spaced: list[Word] = []
    for word in words:
        if spaced and (word.text.startswith(",") or (word.text.islower() and _ends_in_lone_capital(spaced))):
            before = spaced.pop()
            gap = " " if word.text[1:2].isdigit() else ""
            spaced.append(replace(before, text=before.text + word.text[0] + gap + word.text[1:], right=word.right))
        elif word.text[0].isdecimal() and _ends_in_database_number(spaced):
            before = spaced.pop()
            spaced.append(replace(before, text=before.text + word.text, right=word.right))
        elif _RUN_INTO_V.fullmatch(word.text):
            spaced.append(replace(word, text=f"{word.text[:-2]} v."))
        else:
            spaced.append(word)
    return spaced


def _ends_in_database_number(words: list[Word]) -> bool:
    return len(words) > 1 and words[-2].text in ("WL", "LEXIS") and words[-1].text.isdecimal()


def _ends_in_lone_capital(words: list[Word]) -> bool:
    return len(words) > 1 and words[-2].text.lower() == "v." and words[-1].text in ("T", "V", "W", "Y")


def _in_context(before: str, text: str, following: str) -> str:
    if before in _HAVE_SERIES and text in ("24", "34") and following[:1].isdecimal():
        return f"{text[0]}d"  # a page is not followed by another without a comma
    if _COURT_AFTER.match(following):
        return _ORDINAL.sub(lambda number: number[0].translate(_AS_DIGITS), text)
    if _REPORTER.fullmatch(following) and _NUMBER_WITH_LETTERS.fullmatch(text):
        return text.translate(_AS_DIGITS)
    return text
