"""Cheap signs that a line is a reference, or the heading of a list of them. Nothing here loads the tagger."""

import re
from functools import lru_cache

from verify_refs.papers.names import PARTICLES

YEAR_DIGITS = r"(?:1[6-9]|20)\d\d"
# Patterns that scan whole texts open with their possible first characters, so that other places fail at once.
YEAR = re.compile(rf"{YEAR_DIGITS}(?:(?<![\w./-]....)(?=[a-z]?(?!\w|\.\d))|(?<=[a-z]\.(?:19|20)\d\d)(?=[.;]))")
UNDATED = re.compile(r"n\.d\.|\((?:[Ii]n press|[Ff]orthcoming)\)|\. (?:In press|Forthcoming)\.")
# What numbers or bullets an entry: [12], [Knu84], [^note]:, 12., (12), 12), 12 or a bullet.
MARKER = re.compile(
    r"""[ \t>]{0,12}(?:[-*+•·▪◦‣●][ \t]+(?=\\?\[\w+\\?\]\ ))?(?:\.\.\ )?
    (?: \\?\[\ ?\^?(?P<key>[^\[\]\n]{1,40}?)\ ?\\?\](?!\()[:.]?[ \t]*
      | \((?P<bracketed>\d{1,4})\)\.?[ \t]*
      | (?P<number>[A-Z]?(?!(?:19|20)\d\d)\d{1,4})(?:\ ?\\?[.)](?!\d)[ \t]*
        |[ \t]+(?=[^\W\d]|[“"])|(?=[A-Z]\.\ )|[ \t]*$)
      | (?P<bullet>[-*+–](?=[ \t]+[^-–\s])|[•·▪◦‣●])[ \t]* )""",
    re.VERBOSE | re.MULTILINE,
)
_HEADING = re.compile(
    r"""^[ \t#*_■▪|]{0,12}(?:(?:\d{1,2}|[A-Z]|[IVX]{1,5})[.)|\ ]{1,4})?[*_]{0,2}
    (?:(?:selected|supplementa\w+|additional|key|cited|main|methods?|annotated|SI|list\ of|notes\ and|primary|secondary
         |suggested|recommended|academic|relevant|related|data)\ ){0,2}
    (?: r\ ?e\ ?f\ ?e\ ?r\ ?e\ ?n\ ?c\ ?e(?:\ ?s)?(?:\ list|\ cited|\ (?:and|&)\ (?:notes|links|\w+\ readings?))?
      | bibliograph(?:y|ie|ical\ references) | bibliograf[ií]a | (?:literature|works?|sources)\ (?:cited|consulted)
      | literature | literatur(?:verzeichnis)? | literatuur | r[ée]f[ée]rences(?:\ bibliographiques)?
      | refer[eê]ncias(?:\ bibliogr[aá]ficas)? | riferimenti\ bibliografici | (?:список\ )?литератур[аы] | 参考文献
      | citations? | sources | (?:further\ )?readings?(?:\ list)? | publications | papers )
    [ \t:.*_#]{0,12}$""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)

_UPPER = "A-ZÀ-ÖØ-ÞĀ-ſА-Я"
_WORD = rf"(?:[dl]['’])?[{_UPPER}](?:[^\W\d_]|['’´¨`\u0300-\u036f-]){{1,30}}"
_PARTICLES = rf"(?:(?:{PARTICLES})[ -]){{0,2}}"
_SURNAME = rf"{_PARTICLES}{_WORD}(?:\s{_PARTICLES}{_WORD}){{0,2}}"
_INITIALS = rf"(?:[{_UPPER}]\.[ -]{{0,2}}){{1,4}}"
_FULL_NAME = rf"{_WORD}\s(?:{_INITIALS}|[A-Z]\s)?{_SURNAME}"
# Authors in running text, where any capitalised word may be a name.
_NAME_PART = rf"(?:(?:[A-ZÀ-ÞĀ-Ž]\.-?){{1,4}}|St\.|Jr\.|[A-ZÀ-ÞĀ-Ž][\w'’-]{{0,30}}|(?:{PARTICLES})\b)"
_AND_OTHERS = r",?\s(?:et\sal\b\.?|and\scolleagues)"
BYLINE = rf"{_NAME_PART}(?:(?:,?\s(?:and\s|&\s)?|(?<=\.)){_NAME_PART}){{0,80}}+(?:{_AND_OTHERS})?"
# How a list of authors opens, in forms that a sentence seldom has.
NAMES = re.compile(
    rf"""(?!(?:As|See|In|But|And)\s){_SURNAME}
        (?: ,\s?(?:{_INITIALS}|[{_UPPER}]{{1,3}}(?=[,;.]|\s[(&\d]))
          | \s[{_UPPER}](?:\.?[-\s]?[{_UPPER}]){{0,2}}(?:\s(?:Jr|I{{2,3}}))?
            (?:[,.:;]|\s(?:\(?\d|and\s[{_UPPER}dv]|&|et\s))
          | ,?\set\.?\sal\b
          | ,\s{_WORD}(?:\s{_WORD}|\s[A-Z]\.?)?(?:\.\s|,?\sand\s|;\s|,\s{_WORD}[\s,]|\s\(\d|,\set\s)
          | \s(?:and|&)\s{_WORD},?\s\(?\d{{4}} )
    | [A-Z]{{1,3}}\s{_WORD}(?:,|\sand)\s[A-Z]{{1,3}}\s{_WORD}
    | {_INITIALS}{_SURNAME}(?:[,.:;]|\s(?:\(|and\s|&|et\s))
    | {_FULL_NAME}(?:(?:,\s|,?\s(?:and|&)\s){_WORD}\s[{_UPPER}dv]|\.\s[\dA-Z“"]|,\s[“"]|\s\(\d)
    | (?:[-–—_―─]\s?){{2,9}}[.,]?\s?[(\d{_UPPER}“"]""",
    re.VERBOSE,
)
_LOCATOR = re.compile(
    r"""(?=[\dpVvS])(?: \d\ ?\(\d{1,4}(?:[-–]\d+)?\)[,:]?\ ?\w?\d | \d[:,]\ ?[A-Za-z]?\d{1,6}\ ?[-–]{1,2}\ ?[A-Za-z]?\d
    | \d;\ ?\d{1,4}[(:]
    | \b(?:pp?|[Vv]ol|pages|S)[.\ ]\ ?\d | \d,\ \w?\d{1,6}\ \(\d{4}\) | \d\ \(\d{4}\),?\ \d
    | \d{4},\ \d{1,4},\ \d )""",
    re.VERBOSE,
)
# A volume with its pages or its year, as each family of styles prints them.
PLACE_IN_A_JOURNAL = re.compile(
    r"""(?=[\d*_Vv])(?<![\w./:-])(?:
      (?:1[6-9]|20)\d\d(?:\s[A-Z][a-z]{2}(?:\s\d\d?)?)?\s?;\s?\d{1,4}\s?(?:\([^()]{1,12}\))?\s?:\s?[A-Za-z]{0,2}\d+
    | (?:1[6-9]|20)\d\d\**,\s\*?(?!(?:1[6-9]|20)\d\d,\s(?:1[6-9]|20)\d\d\b(?![-–]))\d{1,4}\*?(?:\s?\([\d–-]{1,7}\))?
      [,:]\s?[A-Za-z]?\d++(?![\d,]*\s[a-z]|[-–]\d+:\d)
    | (?<=[A-Za-z.,;)}*_]\s)[*_]{0,2}\d{1,4}[*_]{0,2}
      (?: (?:,\sno\.\s\d{1,4})?\s\((?:[A-Z][a-z]+\s)?(?:1[6-9]|20)\d\d\)[,:]?\s(?:pp?\.\s)?\d+
        | \s?\(\d{1,4}(?:[-–]\d+)?\)[,:]\s?(?:pp?\.\s?)?[A-Za-z]?\d+
        | [,:]\s?[A-Za-z]?\d{1,6}(?:\s?[-–]{1,2}\s?[A-Za-z]?\d+)?\s\((?:1[6-9]|20)\d\d\)
        | (?:,\s|:\s?)(?!(?:19|20)\d\d[-–](?:19|20)\d\d)[A-Za-z]?\d{1,6}[-–]{1,2}[A-Za-z]?\d+(?=[.;,]|\s*$) )
    | [Vv]ol\.\s\d{1,4},\s(?:[Nn]o\.\s\d+,\s)?pp?\.\s\d+ )""",
    re.VERBOSE,
)
# Physicists leave out the authors and the journal that two works share.
SAME_JOURNAL = re.compile(r"(?:[Ii]bid\.?,? )?(?=\d{1,4}, \w?\d{1,6} \(\d{4}\))")
SAME_AUTHORS = r"(?:[Ii]dem|[Ee]adem)"
# The words with which a writer brings in a reference.
SIGNAL = r"\b(?:[Ss]ee(?:\salso)?|[Cc]f\.|[Cc]ompare|(?:[Qq]uoted|[Cc]ited|[Rr]eviewed)\sin)"
# A name with initials, which no town has.
PERSON = re.compile(rf"{_SURNAME}(?:,\s{_INITIALS}|\s[{_UPPER}]{{1,3}}[,.]\s)|{_INITIALS}{_SURNAME}(?:,|\sand|\set)")
VENUE = re.compile(
    r"""\b(?:Journal|Proc(?:eedings)?|Conf(?:erence)?|Trans(?:actions)?|Review|Letters|Symposium|Workshop|Press|Nature
    |Science|Lancet|Annals|Bulletin|Quarterly|Publish\w+|Springer|Wiley|Routledge|Verlag|Universit\w+|[Tt]hesis|Revue
    |[Dd]issertation|Report|Advances\ in|IEEE|ACM|NeurIPS|NIPS|IC[MC][LV]|ICLR|CVPR|ECCV|N?A{0,2}CL|EMNLP|AAAI|KDD|CoRR
    |[Pp]reprint|\w{2,4}[Rr][Xx]iv|arXiv|[Ee]ds?(?=[.)]))\b
    | \b(?:(?<!,\ )J|Rev|Phys|Sci|Res)\ ?\.\ ?[A-Z\d] | [.,”"]\ [Ii]n:?\ [A-Z]
    | [.,(]\ ?[A-Z][a-z]+(?:\ [A-Z][a-z]+)?(?:,\ [A-Z.]{2,4})?\ ?:\ [A-Z]""",
    re.VERBOSE,
)
IDENTIFIER = re.compile(
    r"(?=[1apin])(?:10\.\d{4,9}(?:/|%2F)|arxiv(?::\s?|\.org/\w+/)\w|\bPMID:?\s?\d|\bISBN\b|nih\.gov/\d)", re.I
)
_TITLE_FIRST = re.compile(r"""[“"][^“”"]{15,250}[”"][ ,.]{0,2}(?:\(\d{4}\)\ )?(?:by\ |[-–—(]\ ?)?[A-Z]""")
_SENTENCE = re.compile(
    r"""\b(?:[Ww]e|[Yy]ou|[Oo]ur|I(?=\ [a-z])|is|are|was|were|has|have|had|will|should|can|showed|shows?|found|argued?s?
    |proposed?s?|introduced?s?|[Ss]ee|[Pp]lease|[Tt]hanks|Copyright|Released|Fix(?:ed)?|Added)\b""",
    re.VERBOSE,
)
# An author or an organisation, then a year, as in APA's and Harvard's styles.
DATED_GROUP = re.compile(
    r"[A-Z][^.\d()]{1,100}(?:\([A-Z]+\))?[.,]? \(?(?:(?:19|20)\d\d[a-z]?|n\.d\.)(?:\)[.,:]?|\.) [A-Z“\"]"
)
DATED_AUTHORS = re.compile(r"[^\d()]{4,600}\((?:19|20)\d\d[a-z]?\)[.:] [A-Z“\"]\S* \S+ \S")
TITLED = re.compile(r"\b(?:paper|study|article|review|preprint),?\s(?:en)?titled,?\s")
BRIEF = re.compile(r"(?:TABLE|INDEX|Table|Index) +(?:OF|[Oo]f) +(?:CITED +|Cited +)?(?:AUTHORITIES|Authorities)")
# The links that publishers print after an entry.
LINK_WORDS = re.compile(
    r"""(?=[\[CFGPRW])\[?\b(?:Cross[Rr]ef|PubMed(?:\ Abstract|\ Central)?|Google\ Scholar
    |(?:Publisher|Free|CrossRef)\ Full\ Text
    |Reference\ Source|PMC\ free\ article|Web\ of\ Science|Ref\ list)(?:\]|(?=[\s|]*$|[\s|]+[A-Z][a-z]))[\s|]*""",
    re.VERBOSE,
)
_PARTIES = re.compile(r"\w\.?,? vs?\.? [A-Z]|\b(?:In re|Ex parte)\b")
_REPORTER = re.compile(r"\d (?:[A-Z][A-Za-z.'’]{0,12} ?){1,5}(?:\d(?:d|th) )?\d+(?:, \d+(?:[-–]\d+)?)? ?[(,]|\d WL \d")
_OF_LAW = re.compile(r"§|\b[Ii]d\. at\b|\bsupra\b|\d U\. ?S\. \d|\d F\. ?(?:\dd|4th|Supp)|\bCir\. \d")
_OF_A_COURT = re.compile(
    r"""J\.,?\ (?:concurr|dissent) | ^Opinion\ [A-Z]{3} | ^[^.,]{2,40},\ (?:[A-Z][a-z]+\ ){0,2}(?:Judge|Justice)\.\s
    | ,\ for\ (?:the\ )?(?:plaintiff|defendant|motion)s?\. | \bfor\ (?:the\ )?appell(?:ant|ee)s?\.
    | ^[A-Z][A-Z-]{2}[^()]{0,60}\ v\.\ [A-Z]{3}""",
    re.VERBOSE,
)
_DOCKET = re.compile(r"\bNo\. \d+[-:]")  # standards and reports have such numbers too
BLUEBOOK = re.compile(
    r"""§ | \.{5} | \bF\.\ ?(?:Supp|\dd|4th)\b | \b(?:supra|Id)\b
    | [a-z?”"],\ \d{1,4}\ (?:[A-Z&][A-Za-z.'’]{0,12}\ ){1,6}\d{1,5}(?:,\ \d+(?:[-–]\d+)?)?\ \(\d{4}\)""",
    re.VERBOSE,
)
_SET_OFF_YEAR = re.compile(rf"(?<!\d)[.,;] {YEAR_DIGITS}[a-z]?[.,;]|\({YEAR_DIGITS}[a-z]?\)|\d\(\d+\)")
_YEAR_OR_IDENTIFIER = re.compile(r"1(?:[6-9]\d\d(?<!\d{5})(?!\d)|0\.\d{4})|20\d\d(?<!\d{5})(?!\d)|Xiv|PMID|ISBN")
# Written backwards, so that it is tried at one place only: a court and a day in brackets, a reporter with its pages, a
# section or a docket number, a day of a month, and a sentence's small word.
_BEFORE_ANOTHER_YEAR = re.compile(
    r"""\s*\.(?:riC|ppA|tC)\b | \s[^()]{0,30}\.[DSNEWM]\(\s
    | \(\s+(?:[\d–-]+\s+,)*\d+\s+(?:\.S\s?\.U|\.tC\s?\.S|d\d\s?\.\w{1,4})
    | \s*§ | [-/] | \s,\d\d?\s\.?[a-z]{2,8}[A-Z] | \s(?:fo|eht|ecnis|litnu|morf|dna|ot|nI|ni\s[a-z]+\s)\b""",
    re.VERBOSE,
)
_NARRATIVE = re.compile(r"[^()]{3,100}\(\d{4}\),? (?!published|presented|appeared|available|in\b)[a-z]+ [a-z]+\b")
MOST_VERBS_IN_A_TITLE = 4  # our choice, with pronouns counted too: "What we have found is ..." has four
_LONGEST_HEADING = 80  # characters: more than any heading that the pattern allows, to spare it long lines
LONGEST_SMALL_WORD = 4  # letters in a word that Title Case leaves small: Chicago's rule, for "with" and "from"


def places_of_signs(text: str) -> list[int]:
    """Returns where the identifiers stand, and the years that are not those of a case, a day or a sentence."""
    signs = (sign.start() for sign in _YEAR_OR_IDENTIFIER.finditer(text))
    return [place for place in signs if not _BEFORE_ANOTHER_YEAR.match(text[max(place - 60, 0) : place][::-1])]


def is_heading(line: str) -> bool:
    return len(line) < _LONGEST_HEADING and bool(_HEADING.match(line))


def is_legal(entry: str) -> bool:
    """Tells whether it is a decision, a statute or a court's own line, which the kind for cases reads."""
    if _OF_A_COURT.search(entry) or (_PARTIES.search(entry[:120]) and _REPORTER.search(entry)):
        return True
    return not NAMES.match(entry) and bool(
        _OF_LAW.search(entry) or (_DOCKET.search(entry) and not DATED_GROUP.match(entry))
    )


@lru_cache(4096)  # a PDF's lines are weighed again for each way of splitting its list
def weight(entry: str) -> int:
    """Returns how many signs of a reference one line has.

    A list's worst entry has one; a paragraph of prose seldom two.
    """
    names = opens_a_reference(entry)
    signs = (names, YEAR.search(entry), _LOCATOR.search(entry), VENUE.search(entry), IDENTIFIER.search(entry))
    count = sum(map(bool, signs))
    return count - 2 if not names and reads_as_prose(entry) else count


def is_located(text: str) -> bool:
    return bool(_LOCATOR.search(text) or IDENTIFIER.search(text) or "://" in text)


def is_placed(text: str) -> bool:
    """Tells whether a text gives a volume, or a range of pages."""
    return bool(
        PLACE_IN_A_JOURNAL.search(text) or re.search(r"\b(?:pp|pages)\.? ?\d+ ?[-–]|\b[Vv]ol\. \d|\d \(\d{4}\)", text)
    )


def is_in_title_case(text: str) -> bool:
    small = [word for word in text.split() if word.islower()]
    long = [word for word in small if len(word) > LONGEST_SMALL_WORD and word not in ("through", "between", "among")]
    return len(small) * 2 < len(text.split()) and not long


def opens_a_reference(text: str) -> bool:
    return bool(NAMES.match(text) or _TITLE_FIRST.match(text))


def is_running_text(text: str) -> bool:
    """Tells whether more sentences than a title holds come before any date or number that is set as a reference's."""
    opening = _SET_OFF_YEAR.split(text, maxsplit=1)[0]
    return len(_SENTENCE.findall(opening)) > MOST_VERBS_IN_A_TITLE


def is_narrative(text: str) -> bool:
    """Tells whether the authors and their year are the subject of a sentence, as in "Lee, A. (2024) told us"."""
    return bool(_NARRATIVE.match(text)) and not (is_placed(text) or _LOCATOR.search(text))


def reads_as_prose(text: str) -> bool:
    """Tells whether a text opens with a sentence. A verb further on may be in a title."""
    opening = re.split(r"[.:?“\"] ?(?=[A-Z(\d])|\(?\d{4}\b[a-z]?\)? [A-Z]", text[:300], maxsplit=1)[0]
    return bool(_SENTENCE.search(opening))
