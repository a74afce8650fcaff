"""The name that goes with a citation, read backwards from it."""

import re
from itertools import pairwise
from typing import NamedTuple

from verify_refs.cases.names import vocabulary
from verify_refs.legal.abbreviations import COMPANY_FORMS, is_abbreviation
from verify_refs.legal.prose import Prose
from verify_refs.text.normalise import squash, squeeze, word_set

# A capital V is an initial where a "v." or another initial comes next.
VERSUS = re.compile(r" (?:v ?\.|vs\.?|v|versus|V[Ss]\.?|V\.(?! vs?\.? |[A-Z]\.))(?: |(?<=\.)(?=[A-Z]))")
PROCEEDING = re.compile(
    r"\b(?:In [Rr]e:?|IN RE:?|Ex [Pp]arte|(?:In (?:the )?)?(?:Matter|Interest|Marriage) of"
    r"|(?:Estate|Application|Petition|Adoption|Guardianship|Conservatorship|Appeal) of) "
)
# These are judgement calls. None was fitted to data.
LONGEST_NAME = 260  # characters
LONGEST_UNKNOWN_ABBREVIATION = 8  # characters with the point, as in "Assur."; a longer word ends a sentence
LONGEST_PARTY_WITH_A_PLAIN_WORD = 6  # words, as in "Acme health Plan"; a longer run with one is prose
LONGEST_INITIALISM = 4  # letters, as in "NLRB"; a longer word in capitals at a line's end is a heading's
_WORDS_TO_ANOTHER_VERSUS = 5  # how far back the "v." of "Roe v. Wade and Doe" is looked for
_LOWER_CASE = vocabulary.CONNECTORS | word_set("ux vir dba aka fka ano re parte behalf through des etc")
_JOINING = (vocabulary.CONNECTORS - {"in", "by", "at", "with", "upon", "a", "an", "on"}) | {"ux", "dba", "aka", "fka"}
_GO_ON_WITH_A_PREPOSITION = {"for", "bank", "citizens", "committee", "comm", "commission", "commn", "council"}
_FILINGS = word_set("compl complaint order mot motion br brief mem op opinion judgment tr")
_PAPERS = _FILINGS | word_set(
    "answer reply response resp opposition opp oppn memorandum memo petition pet declaration decl affidavit aff "
    "deposition dep depo transcript record exhibit ex appendix app report rep rec letter email agreement contract "
    "policy manual guidance rule notice plan ante post id"
)
_ENDS_OF_HEADINGS = {"Appeals", "Court", "Courts", "Circuit", "Decisions", "Jurisdictions", "Opinions", "Caselaw"}
_SIGNALS = {"see", "id", "ibid", "in", "cf", "eg", "also"}
OPENERS = word_set(
    """see cf eg accord compare contra but also id ibid supra in under as and although though because since while when
    where whereas if unlike like following applying citing quoting per from for to with on by both neither nor after
    before however thus therefore moreover further furthermore similarly likewise finally accordingly indeed here there
    then hence consequently notably additionally recently later instead rather nevertheless nonetheless yet so or cases
    case cited authorities page pages passim that this these such despite given consider recall even only unless
    until pursuant relying held overruling discussing again specifically importantly"""
)
INTRODUCES_A_CASE = re.compile(
    r"see|also|generally|accord|compare|contra|in|on|upon|under|and|or|cases?|passim"
    r"|(?:cit|quot|invok|overrul|decid|follow|discuss|distinguish)(?:e?s|ed|ing)|appl(?:ies|ied|ying)"
)
_ORDINAL_OPENER = re.compile(r"(?:First|Second|Third|Fourth|Fifth|Next|Last|Now|Today|Still|Court|Circuit),")
_WORD_SHAPE = re.compile(
    r"(?:[A-Za-z]{1,3}[-'’]?|[‘’'])?[A-ZÀ-Þ\d$#][^\s;:!?“”\"()\[\]‖|—\x97]*|&|[-–/,.]|\([A-Z][\w.]*\),?"
)
_LEADER = re.compile(r"\.\.|…|\. \.")


class Caption(NamedTuple):
    start: int
    name: str
    is_whole: bool  # both parties, or "In re" and one


def caption_before(prose: Prose, floor: int, end: int) -> Caption | None:
    """Return the name that ends at `end` and starts no earlier than `floor`."""
    floor = max(floor, end - LONGEST_NAME)
    text = prose.text
    for versus in reversed(list(VERSUS.finditer(text, floor, end))):
        if _is_party(text[versus.end() : end]) and (start := party_start(prose, floor, versus.start())) is not None:
            if versus[0] == " V. " and _is_an_initial(text, floor, versus.start(), end):
                continue
            return Caption(start, _tidy(f"{text[start : versus.start()]} v. {text[versus.end() : end]}"), True)
    for proceeding in PROCEEDING.finditer(text, floor, end):
        if _is_party(text[proceeding.end() : end]):
            return Caption(proceeding.start(), _tidy(text[proceeding.start() : end]), True)
    start = party_start(prose, floor, end)
    return None if start is None else Caption(start, _tidy(text[start:end]), False)


def names_a_filing(name: str) -> bool:
    """Whether the name before a bare page is a paper's and no case's: "Pike Decl.", "Reply" or "JA"."""
    return name.isupper() or not name[0].isalpha() or any(squash(word) in _PAPERS for word in name.split())


def _is_an_initial(text: str, floor: int, place: int, end: int) -> bool:
    """Whether the "V." at `place` is in a party's name, since a "v." or an "In re" goes with the same name."""
    earlier = [*VERSUS.finditer(text, floor, place + 1), *PROCEEDING.finditer(text, floor, place)]
    return any(_is_party(text[one.end() : end]) for one in earlier if not one[0].startswith("Estate"))


def _after_clause(text: str, start: int, end: int) -> int:
    """Return where a party begins, if its seeming first words end a clause: "As we told Ames, Pike v. Ruddle".

    In the middle of a sentence a comma counts as the end of a clause unless the name needs it.
    """
    before = word_before(text, start).lower()
    if not before.isalpha() or INTRODUCES_A_CASE.fullmatch(before):
        return start
    for comma in re.finditer(", ", text[start:end]):
        clause, rest = text[start : start + comma.start()], text[start + comma.end() : end]
        is_firm = before in OPENERS and " & " in rest  # "to Sears, Roebuck & Co."
        if not (is_firm or _is_one_name(clause, rest.partition(", ")[0])):
            return start + comma.end()
    return start


def word_before(text: str, place: int) -> str:
    return text[text.rfind(" ", 0, max(place - 1, 0)) + 1 : place].strip()


def _is_one_name(before_comma: str, after_comma: str) -> bool:
    """Whether a comma is a name's own, as in "Acme, Inc.", "Cook County, Ill." and "Secretary, Dep't of Labor"."""
    before, after = set(map(squash, before_comma.split())), set(map(squash, after_comma.split()))
    is_place = after <= vocabulary.STATE_WORDS and not before.isdisjoint(vocabulary.LOCALITIES)
    is_suffix = (
        after <= vocabulary.EMPTY - vocabulary.SOVEREIGNS or squash(after_comma.partition(" ")[0]) in COMPANY_FORMS
    )
    return is_place or is_suffix or before <= vocabulary.COMMON | vocabulary.EMPTY


def party_start(prose: Prose, floor: int, end: int) -> int | None:
    """Return where the party that ends at `end` begins."""
    words = prose.text[floor:end].split(" ")
    start, position, taken = None, end + 1, list[str]()
    for word in reversed(words):
        position -= len(word) + 1
        bare = word if _WORD_SHAPE.fullmatch(word) else re.split(r"[(\[“\"—\x97]|--", word)[-1]
        if not word:
            continue
        if not _may_precede(bare, taken, words):
            break
        taken.append(bare)
        if _WORD_SHAPE.fullmatch(bare) and (bare[0].isalpha() or _is_named_number(bare, taken)):
            start = position + len(word) - len(bare)
        if bare != word or (start == position and _begins_here(prose, position)):
            break
    if start is None:
        return None
    prefix = re.search(r"(?:In [Rr]e:?|Ex [Pp]arte|In the) $", prose.text[max(floor, start - len("Ex parte ")) : start])
    is_prefix = prefix and (prefix[0] != "In the " or prose.text.startswith(("Matter of", "Interest of"), start))
    if prefix and is_prefix:
        return start - len(prefix[0])
    return start if _begins_here(prose, start) else _after_clause(prose.text, start, end)


def party_end(text: str, start: int) -> int | None:
    """Return where a party that begins at `start` ends, when no citation follows to mark it."""
    end, position = None, start
    words = text[start : start + LONGEST_NAME].split(" ")
    for word, following in zip(words, [*words[1:], ""], strict=True):
        bare = re.split(r"[;:!?”\")\]—]|['’]s\b", word)[0]
        if bare not in _JOINING:
            if not _WORD_SHAPE.fullmatch(bare) or (not bare[0].isalpha() and bare != "&"):
                break
            stops = _ends_sentence(bare.rstrip(","))
            end = position + len(bare.rstrip(",.") if stops else bare.rstrip(","))
            if stops or bare != word or (bare.endswith(",") and squash(following) not in COMPANY_FORMS):
                break
        position += len(word) + 1
    return end


def _ends_sentence(word: str) -> bool:
    return word.endswith(".") and not is_abbreviation(word)


def _may_precede(word: str, taken: list[str], context: list[str]) -> bool:
    """Whether a word belongs to the same party as those after it, which `taken` holds last first."""
    if not word or _LEADER.search(word):
        return False
    plain, before = squash(word), "".join(context[-len(taken) - 2 : -len(taken) - 1])
    is_capitalised = bool(_WORD_SHAPE.fullmatch(word))
    if not taken:
        return plain not in _SIGNALS if is_capitalised else word.endswith(".") and plain in _LOWER_CASE
    if is_capitalised:
        return _continues_name(word, taken, before)
    if plain in ("in", "on", "a"):
        return squash(before) in _GO_ON_WITH_A_PREPOSITION
    return plain in _JOINING and (plain != "and" or _and_joins_one_party(taken, context))


def _continues_name(word: str, taken: list[str], before: str) -> bool:
    plain, following = squash(word), squash(taken[-1])
    if (plain in OPENERS and following not in COMPANY_FORMS) or _ORDINAL_OPENER.fullmatch(word):
        return False
    if word in ("-", "–") or (word.endswith(",") and before in ("Justice", "Judge")):
        return False
    if word.endswith(",") and (taken[-1] in ("and", "the", "for", "to") or plain in _FILINGS):
        return False
    if plain.isdecimal():
        # A number after a capitalised word is in the name. Any other is a page, a footnote's mark or a table's cell.
        return before == "No." or (before.istitle() and before.isalpha() and not word.endswith("."))
    if _ends_sentence(word):
        # An abbreviation that we don't know is followed by others, as in "Assur. Co."
        return word[0].isalpha() and len(word) <= LONGEST_UNKNOWN_ABBREVIATION and all(map(is_abbreviation, taken))
    return True


def _and_joins_one_party(taken: list[str], context: list[str]) -> bool:
    """Whether "and" is inside the name of a firm or body, and not between two cases' names."""
    return not {"v.", "v"} & set(context[-len(taken) - _WORDS_TO_ANOTHER_VERSUS :]) and any(
        squash(word) in vocabulary.COMMON or squash(word) in COMPANY_FORMS for word in taken
    )


def _is_named_number(word: str, taken: list[str]) -> bool:
    """ "3M" and "999" can be parties; a number before a name is more often a page or a footnote's mark."""
    return word[0].isdigit() and (len(taken) == 1 or any(character.isalpha() for character in word))


def _begins_here(prose: Prose, position: int) -> bool:
    if position in prose.emphasis_starts:
        return True
    if position not in prose.line_starts:
        return False
    # A name may wrap, even across a page, but it doesn't run on from a heading.
    word = word_before(prose.text, position)
    if word in _ENDS_OF_HEADINGS or word == "COURT":
        return True
    runs_on = word.endswith((",", ".", "&")) or word.islower() or squash(word) in vocabulary.COMMON
    goes_on_in_capitals = prose.text[position : position + LONGEST_INITIALISM].isupper()
    is_heading = word.isupper() and len(word) > LONGEST_INITIALISM and not goes_on_in_capitals
    return not runs_on and (position in prose.paragraph_starts or is_heading)


def _is_party(text: str) -> bool:
    """Whether all the text between "v." and a citation can be one party."""
    words = re.sub(r"\([^()]{1,80}\)", "", text).split()
    if not words or re.search(r"[;:“”\"‖|()]|\.\.|…", " ".join(words)):
        return False
    plain_words = [word for word in words if word.islower() and squash(word) not in _LOWER_CASE and word[0].isalpha()]
    is_short = len(words) <= LONGEST_PARTY_WITH_A_PLAIN_WORD and not any(word.endswith(",") for word in words[:-1])
    if len(plain_words) > (1 if is_short else 0) or plain_words == words:
        return False
    if words[-1].islower() and words[-1] in {*plain_words, *_LOWER_CASE}:
        return False
    return not any(
        (_ends_sentence(word) and len(word) > LONGEST_UNKNOWN_ABBREVIATION and not is_abbreviation(after))
        or (word.endswith(".") and after.rstrip(",.") in ("See", "In", "The", "Id"))
        for word, after in pairwise(words)
    )


def _tidy(name: str) -> str:
    return re.sub(r" (?=[,.])", "", squeeze(name)).strip(" ,")
