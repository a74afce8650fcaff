"""Parts a reference from the writer's own words after it, which must never be sent to an index."""

import re

from verify_refs.papers.extract import identifiers, patterns
from verify_refs.papers.extract.strings.features import lexicon
from verify_refs.papers.extract.strings.fields import Fields
from verify_refs.papers.names import GROUP
from verify_refs.text.normalise import fold
from verify_refs.text.spans import blank

_BREAK = re.compile(
    r"""(?P<comma>,\ ) | (?<!\b[A-Z])[.;!?][”"’]?\ (?![(\[]) | (?<=\d):\ (?=[^\W\d])
    | \ [-–—|]{1,2}\ | (?<=[\d).])—(?=[^\W\d])
    | \ (?=[(\[{]|//|[#%←→]|<[-!]|[-=]>|TODO|NB\b) | (?P<space>(?<=[\d)\]/])\ (?=[^\W\d]))""",
    re.VERBOSE,
)
_IDENTIFIER = re.compile(
    rf"""(?=[\dA-Zacdfghmnqw])(?:
      {identifiers.URL.pattern} | (?i:doi:\ ?)?{identifiers.DOI.pattern} | {identifiers.ARXIV.pattern}
    | PMID:?\ ?\d+ | {identifiers.PMCID.pattern} | ISBN[-:\ \d]{{10,22}}X? )""",
    re.VERBOSE,
)
# What the judge must still hear of, wherever it stands.
_STANDING = re.compile(r"(?i:\bretracted\b|\(in press\))|[(\[][Ii]n [A-Z][a-z]+(?:ese|an|ish|ch|ic)[)\]]")
# The words that citation styles put after a title.
_OF_A_STYLE = re.compile(
    r"""(?ix) of|the|and|for|in|on|at|to|from|by|with|as|an|et|al|de[rnsl]?|und|für|des|du|l[ae]s?|di|van|von
    | pp|pages?|vols?|volumes?|nos?|nr|number|issue|parts?|pt|suppl\w*|article|art|id|chap\w*|ch|sec\w*|ser\w*|ff
    | ed[sn]?|edit\w+|rev\w*|trans\w*|reprint\w*|orig\w*|work|publi\w+|press|print|ahead|epub|ecollection|online
    | first|second|third|st|nd|rd|th|doi|url|isbn|issn|pmid|pmcid|pubmed|arxiv|preprint|abs|medline|central|org
    | cs|stat|math
    | availab\w+|retrieved|accessed|access|cited|viewed|visited|updated|last|date|internet|web|pdf|html|version
    | errat\w+|correction|corrigendum|discussion|quiz|abstract|retract\w+|forthcoming|appear|accepted|submitted
    | thesis|dissertation|doctoral|master|unpublished|manuscript|technical|report|paper|presented|package|software
    | data|set|dataset|computer|conference|proceedings|workshop|symposium|international|annual|meeting|advance
    | jan\w*|feb\w*|mar|march|apr\w*|may|june?|july?|aug\w*|sept?\w*|oct\w*|nov\w*|dec|december
    | english|german|french|spanish|portuguese|italian|russian|chinese|japanese|korean|polish|dutch|turkish"""
)
_WORD = re.compile(r"(?<![^\s(\[“\"])[^\W\d_]{2,}(?=[.,;:!?)\]”\"]*(?:\s|$))")
_SIGN_OF_A_NOTE = re.compile(
    r"""^\W*(?:TODO|FIXME|N\.?B\b|Notes?(?::|\ to\b)|Comment:|Summary:|Annotation:) | ^\[\w+:\ [a-z]
    | ^(?://|[#%←→]|<[-!]|[-=]>)
    | \b(?:[Ww]e|[Oo]ur|[Mm]y)\b | ^(?:This|I)\ [a-z]""",
    re.VERBOSE,
)
# A note may stand anywhere in an entry. Styles put words in brackets too, but give no orders and don't shout.
_NOTE_IN_BRACKETS = re.compile(
    r"""\ \[(?: [A-Z]{2,20}(?:\ [A-Z]{2,20}){2,12}[!?]?
    | (?i:todo|fixme|check|verify|confirm|ask)[:\ ][^\[\]]{1,200}
    | [^\[\]]{1,80}\ (?i:to\ (?:check|verify|confirm)) )\](?!\()""",
    re.VERBOSE,
)
_AS_AN_EXAMPLE = re.compile(r"(?:such as|e\.g\.,?|for example,?|like) (?:doi: ?|https://doi\.org/)?10\.(?:1000|1234)/")
_YEAR_AFTER_A_SOURCE = re.compile(r"\b[a-z]{4}.*[.?”\"] (?:in )?[A-Z].{2,80}[,.;] \(?(?:19|20)\d\d\)?\W*$")
_GAP = re.compile(r"[.,]? (?:[-–—] |(?=\S))")
_ENDS_IN_A_NAME = re.compile(r"\b[A-Z][^\W\d]{2,}$")
_TITLE_CASE_NAME = re.compile(r"[A-Z][a-z]{2,} (?:of |and |& )?[A-Z][a-z]{4,}$")
_PUBLISHER = re.compile(r"\b(?:Press|Publishers?|Publishing|Verlag|Routledge|Springer|Wiley|Elsevier|Sage)$")
# "Town: Publisher", "Publisher, Town", "(ICML)", or the "p." that follows a count of pages.
_IMPRINT_OR_ACRONYM = re.compile(r"[:,] [A-Z]|^\(\S+\)|^p\. ")
_RUNS_ON = re.compile(r"(?:which|but|though|although|see|shows?)\b")
_SMALL_WORDS = re.compile(r"\b[a-z]+\b")
_PAGE_RANGE = re.compile(r"\b(?:pp|pages)\.? ?\d+ ?[-–]")
# Our choice: one word may end a venue, as in "Frontiers in psychology" or "Environ. Pollut.", but not two.
FEWEST_WORDS_OF_A_REMARK = 2
# Our choice: characters after the year, past which anything is a remark. A chapter with many editors takes half of it.
LONGEST_ENDING = 1000
_SHORTEST_WHOLE_WORD = 4  # letters: a shorter word may be a piece of one that a PDF split, as in "Int ernational"


def without_remark(string: str) -> str:
    """Returns a reference on one line, up to any remark. The identifiers that follow the remark stay."""
    string = _NOTE_IN_BRACKETS.sub(lambda note: note[0] if _STANDING.search(note[0]) else "", string)
    string = _AS_AN_EXAMPLE.split(string)[0]
    end = _start_of_remark(string)
    end = _start_of_stray_words(string[:end]) or end
    if end is None:
        return string
    reference, rest = string[:end].rstrip(" ,;:"), string[end:]
    kept = [*_STANDING.findall(rest), *(identifiers.trimmed(one[0]) for one in _IDENTIFIER.finditer(rest))]
    return " ".join([reference, *kept])


def _start_of_remark(string: str) -> int | None:
    dated = patterns.YEAR.search(string) or patterns.UNDATED.search(string) or _IDENTIFIER.search(string)
    if not dated:
        return None
    after_addresses = (address.end() for address in _IDENTIFIER.finditer(string))
    breaks = {mark.end(): mark.lastgroup for mark in _BREAK.finditer(string, dated.end())}
    breaks |= {end + 1: None for end in after_addresses if dated.end() <= end < len(string)}
    starts = sorted(breaks)
    ends = [start for start in starts if not breaks[start]]
    for start in starts:
        if start > dated.end() + LONGEST_ENDING:
            return start
        end = next((end for end in ends if end > start), len(string))
        if _is_remark(string[:start], string[start:end], string[start:], is_run_on=bool(breaks[start])):
            return len(string[:start].rstrip(" -–—|"))
    return None


def _start_of_stray_words(string: str) -> int | None:
    """Finds words after a whole source that name no part of one, however they are written or joined to it."""
    words = _IDENTIFIER.sub(lambda identifier: blank(identifier[0]), string).rstrip()
    if not patterns.YEAR.search(words):
        return None
    # Volumes and pages belong to a reference, and so does whatever stands before them.
    start = max(number.end() for number in re.finditer(r"\d+", words))
    for gap in _GAP.finditer(words, start, start + LONGEST_ENDING):
        before, rest = string[: gap.start()], words[gap.end() : start + LONGEST_ENDING]
        if _is_stray(before, gap[0], rest) and _is_whole(before, string):
            return gap.end() - 1
    return None


def _is_stray(before: str, gap: str, rest: str) -> bool:
    words = [word for word in _WORD.findall(rest) if not _OF_A_STYLE.fullmatch(word)]
    foreign = [word for word in words if not names_a_source(word)]
    if not foreign or before.count("(") > before.count(")") or _IMPRINT_OR_ACRONYM.search(rest):
        return False
    is_several = len(words) >= FEWEST_WORDS_OF_A_REMARK
    if _PUBLISHER.search(before[-20:]):
        return is_several or gap not in (" ", ", ")  # one word may be a town
    if before.rstrip(")]")[-1:].isdigit():
        may_be_a_venue = patterns.VENUE.search(rest) and not (gap == ". " and patterns.VENUE.search(before))
        return not may_be_a_venue and (is_several or gap not in (" ", ", "))
    if gap not in (" ", ". ") or not _ENDS_IN_A_NAME.search(before[-40:]):
        return False  # a town may follow a comma, and a subtitle a dash
    if gap == " " and not rest.startswith(("(", "[")):
        return _changes_case(before, rest, foreign)
    # One more word after a full stop may be the rest of an abbreviated name.
    is_closed = bool(_TITLE_CASE_NAME.search(before[-80:]))
    return is_closed or (is_several and gap == ". " and ". " not in rest and not patterns.VENUE.search(rest))


def _changes_case(before: str, rest: str, foreign: list[str]) -> bool:
    """Tells whether run-on words are a note.

    A source's name is in one case throughout, so words in another that are run on to it are the writer's.
    """
    first = rest.partition(" ")[0]
    if first != foreign[0] or len(before.rpartition(" ")[2]) < _SHORTEST_WHOLE_WORD or "." in rest.rstrip("."):
        return False
    if first.isupper():
        return len(foreign) >= FEWEST_WORDS_OF_A_REMARK and rest.isupper() and not before.isupper()
    small = [word for word in foreign if word.islower()]
    is_titled = bool(_TITLE_CASE_NAME.search(before[-80:]))
    return bool(small) and len(foreign) >= FEWEST_WORDS_OF_A_REMARK and (is_titled or len(small) < len(foreign))


def names_a_source(word: str) -> bool:
    return not {"v", "p"}.isdisjoint(lexicon().get(fold(word), "")) or bool(patterns.VENUE.fullmatch(word))


def _is_whole(reference: str, string: str) -> bool:
    """Tells whether the start of a string has a source, and the title that all of it has."""
    fields = Fields(f"{reference}.")
    if not fields.all("title"):
        return bool(fields.all("journal") and patterns.PLACE_IN_A_JOURNAL.search(reference))
    title, whole_title = fields.first("title"), Fields(string).first("title")
    # The tagger takes a source and a wordy note that runs on from it for more of the title.
    is_named = _PUBLISHER.search(reference) or _TITLE_CASE_NAME.search(reference[-80:])
    has_swallowed = is_named and whole_title.startswith(f"{reference[reference.find(title) :]} ")
    return _has_a_source(fields) and (title == whole_title or bool(has_swallowed))


def _is_remark(before: str, clause: str, rest: str, *, is_run_on: bool) -> bool:
    """Tells whether a clause starts a remark.

    `clause` opens `rest`. It is run on if only a comma or a space stands before it.
    """
    strange = [word for word in _WORD.findall(_IDENTIFIER.sub(" ", clause)) if not _OF_A_STYLE.fullmatch(word)]
    is_signed = bool(_SIGN_OF_A_NOTE.search(clause))
    if not (strange or is_signed) or before.count("“") > before.count("”"):
        return False
    if is_run_on and not (before.rstrip(" ,)")[-1:].isdigit() or _RUNS_ON.match(clause)):
        return False
    small = sum(word.islower() for word in strange)
    is_aside = before.endswith(("- ", "– ", "— ", "; ")) or clause.startswith(("(", "[")) or is_run_on
    is_wordy = is_signed or small >= FEWEST_WORDS_OF_A_REMARK or (is_aside and small > 0)
    if patterns.PLACE_IN_A_JOURNAL.search(before) or _IDENTIFIER.search(before):
        return _may_follow_a_whole_reference(before, clause, rest, is_wordy=is_wordy)
    if patterns.is_placed(rest) and not (_PAGE_RANGE.search(before) or (is_signed and patterns.VENUE.search(before))):
        return False
    is_a_sentence = is_signed or patterns.reads_as_prose(clause) or bool(_RUNS_ON.match(clause))
    if not is_a_sentence and _has_more_of_a_source(clause, rest):
        return False
    ends_with_its_year = bool(_YEAR_AFTER_A_SOURCE.search(before[-250:])) and not is_run_on
    if not (is_wordy or ends_with_its_year) or before.endswith(": "):
        return False
    fields = Fields(before.strip())
    if is_signed and not is_run_on and not patterns.VENUE.search(rest):
        return bool(fields.all("title"))
    return bool(fields.all("title")) and _has_a_source(fields) and (is_a_sentence or not patterns.is_placed(rest))


def _may_follow_a_whole_reference(before: str, clause: str, rest: str, *, is_wordy: bool) -> bool:
    if not is_wordy and (patterns.VENUE.search(clause) or patterns.is_placed(rest)):
        return False
    fields = Fields(before.strip())
    # A few styles put the title last, mostly in quotes.
    return bool(fields.all("title")) or (is_wordy and bool(fields.all("journal")) and clause[0] not in "“\"‘'")


def _has_more_of_a_source(clause: str, rest: str) -> bool:
    is_named = patterns.VENUE.search(f"{clause.title()} {rest}") or GROUP.search(_SMALL_WORDS.sub("", clause))
    return bool(is_named or re.search(r"\d[-–]\d", _IDENTIFIER.sub("", rest)))


def _has_a_source(fields: Fields) -> bool:
    """Tells whether a venue or publisher stands apart from the title.

    The tagger finds one in any title that is cut short.
    """
    spans = (span for label in ("journal", "container", "publisher") for span in fields.all(label))
    sources = (span for span in spans if span.end > span.start)
    return any(re.search(r"[.,?:”\"’] (?:[Ii]n:? )?$", fields.text[: span.start]) for span in sources)
