"""Whether a reference shows that its work was published. One that doesn't may be anyone's private paper."""

import re
from functools import cache
from importlib.resources import files

from verify_refs.papers.claim import PaperClaim
from verify_refs.papers.compare import venues
from verify_refs.papers.compare.numbers import IDENTIFIER
from verify_refs.papers.work import IDENTIFIERS
from verify_refs.text.normalise import words

VENUE_WORDS = files(__package__) / "tables" / "venue-words.txt"
_SERIAL = re.compile(
    r"""\b(?: J(?=\.?\ [A-Z]) | IEEE | ACM | Nature | BMC | JAMA | PL[Oo]S | Co[Rr][Rr] | SSRN | NBER | \w*[Rr][Xx]iv
    | (?i: journal | transactions | annals | proc(?:eedings)? | acta | revue | revista | zeitschrift | lancet
         | frontiers\ in | advances\ in | lecture\ notes | encyclopa?edia | magazine
         | (?:conference|symposium|workshop|congress)\ on | (?:hand|text)book\ of
         | (?:international|joint)\ (?:conference|symposium|congress) ) )\b""",
    re.VERBOSE,
)
_PUBLISHER = re.compile(
    r"""\b(?: (?i: (?<!in\ )press(?!\ [a-z]) | university\ press | publishers | publishing | \w*verlag )
    | [Ww]iley | Springer | (?:Books|Publications)(?=[.,;)]|$) | Éditions | Editora
    | Elsevier | Routledge | Sage | SAGE | Pearson | Prentice | McGraw | Addison | Norton | Penguin | Random\ House
    | Harper\w* | Macmillan | Palgrave | Blackwell | Erlbaum | Guilford | Kaufmann | Chapman | CRC | O['’]Reilly | Dover
    | Freeman | Kluwer | Plenum | Pergamon | Sinauer | Farrar | Knopf | Schuster | Houghton | Jossey | Gruyter | Brill
    | Bloomsbury | Verso | Polity | Vintage | Viking | Cengage | Wadsworth | Lippincott | Saunders | Mosby | Dekker
    | Taylor\ (?:&|and)\ Francis | World\ Scientific | Longman | Allyn | Gallimard | Suhrkamp | Birkh\w+ser | SIAM
    | OECD | UNESCO | UNICEF | FAO | IPCC | WHO | World\ (?:Bank|Health\ Organi[sz]ation) | United\ Nations
    | Zenodo | [Ff]igshare | Dryad | Dataverse | PANGAEA )\b
    | \bIn:?\ .{3,200}?[ (](?:[Ee]ds?|[Ee]ditors?)\b""",
    re.VERBOSE,
)
_LEADING_WORDS = frozenset(
    words("in the published available at paper presented to appear preprint annual first second third")
)
_NO_PART_OF_A_NAME = frozenset(words("at by to with under our target"))
_APPARATUS = re.compile(
    r"\w{1,2}|nos|issue|part|pag|pages?|suppl\w*|art|article|number|preprint|vol|volume|doi|abs|url|online|published|available|eds|edited"
    r"|jan|january|feb|february|mar|march"
    r"|apr|april|may|june?|july?|aug|august|sept?|oct|october|nov|dec|(?:sept|nov|dec)ember"
)
_ACRONYM = re.compile(r"\b[A-Z]{2}\w*")
_PAGE_RANGE = re.compile(r"[,:] \d+ ?[-–] ?\d")  # of a chapter. A pointer into a document has "pp." or "slides"
_JOINED = re.compile(
    r"[.*]?(?:,? \d{4})?(?:, | [(\[]?)(?!which|in press|to appear|forthcoming|accepted|https?:|www)"
    r"(?:(?:in|at|to|by|on|as) )?([a-z]+)\b"
)
_SENTENCE_END = re.compile(r"[a-z]{3}\. [A-Z“]")
_OFFICE_PAPER = re.compile(r"(?i)\b(?:memo(?:randum)?|report|note|slides|deck|exhibit)\b")  # which has numbers too
_NOT_YET = re.compile(r"(?i)\b(?:submi[ts]|under review|rejected|draft)")
_DEGREE = re.compile(r"(?i)\b(?:ph\.? ?d|doctora\w+|master|m\.? ?sc|dissertation|universit\w+)\b")
_FIELD_OF_LEARNING = re.compile(r"\w{3,}(?:olog(?:y|ical|ie)|metrics|ography|iatrics?|omics|sciences?)")
# Journals' names hold these too, but so does any office's name for a meeting, a team or a paper of its own.
# A name with no other word counts only if the table has it whole, as it has "research_policy".
OFFICE_WORDS = frozenset(
    words(
        """a an and at by for from in of on the to with all annual quarterly monthly weekly new first second third final
        internal private closed general global group team board committee council meeting conference workshop seminar
        forum summit session briefing presentation review reviews report reports paper papers note notes letter letters
        bulletin newsletter update summary proposal draft manuscript working discussion document documents record
        records files series study studies survey analysis assessment evaluation audit project program programme plan
        planning strategy strategic business corporate company executive management marketing market sales finance
        financial product products customer service services operations engineering design architecture technical
        technology security safety quality risk legal compliance policy research development data department division
        office laboratory lab personal staff training clinical patient case trial incident investment communication
        communications progress work journal medical affairs"""
    )
)
# A site that anyone can read: the main one of a public body, a university or a society.
_PUBLIC_SITE = re.compile(
    r"(?i)(?:https?://)?(?:www\.)?[\w-]+\.(?:org|gov|edu|int|europa\.eu|(?:ac|edu|gov|org)\.[a-z]{2})(?:/|$)"
)


def is_shown(paper: PaperClaim) -> bool:
    """Tells whether the reference has a positive sign of publication. Words that aren't understood are never one."""
    if paper.genre == "personal":
        return False
    if paper.is_published or paper.isbn or any(getattr(paper, name) for name in IDENTIFIERS):
        return True
    source = _source(paper)
    if _is_placed(paper) and not _OFFICE_PAPER.search(source):
        return True
    if _names_a_venue(paper, source):
        return not _is_qualified(paper)
    if _PUBLISHER.search(source) or _PUBLIC_SITE.match(paper.url or ""):
        return True
    if paper.genre == "thesis":
        return bool(_DEGREE.search(source)) and "in progress" not in source
    return _is_bare(paper)


def _is_bare(paper: PaperClaim) -> bool:
    """Tells whether people, a title and a year are all that is given, which is how BibTeX prints a paper on arXiv."""
    if paper.genre not in ("unknown", "article", "conference", "preprint", "book") or paper.url or not paper.year:
        return False
    # A description may have been cut off as a remark, or taken for more of the title. A chatbot's entry has neither.
    is_remarked_on = paper.uncut and paper.string and paper.uncut[:20] == paper.string[:20]
    may_be_a_remark = paper.doubtful and str(paper.year) in (paper.string or "").partition(paper.title or "\0")[0]
    may_hide_a_source = is_remarked_on or may_be_a_remark or _SENTENCE_END.search(paper.title or "")
    is_by_people = any(not author.is_group and (author.given or paper.et_al) for author in paper.authors)
    return is_by_people and not may_hide_a_source and all(map(_APPARATUS.fullmatch, _telling(_source(paper))))


def _is_qualified(paper: PaperClaim) -> bool:
    """Tells whether words that aren't understood are joined to the venue, as in "Nature, still with the referees"."""
    rest = (paper.uncut or paper.string or "").rpartition(paper.venue)[2] if paper.venue else ""
    joined = _JOINED.match(rest)
    return bool(joined and not _APPARATUS.fullmatch(joined[1])) or bool(_NOT_YET.search(rest))


def _is_placed(paper: PaperClaim) -> bool:
    """Tells whether the reference gives a place in a volume, which "Bay 3, bed 2" does not."""
    if "-" in (paper.pages or "") and _PAGE_RANGE.search(paper.string or ""):
        return True
    page = (paper.pages or paper.issue or "").partition("-")[0]
    if not (paper.volume and page and paper.string):
        return bool(paper.volume and page)
    between = paper.string.rpartition(page)[0].rpartition(paper.volume)[2]
    return all(map(_APPARATUS.fullmatch, _telling(between))) or f"{paper.volume}, {page}" in paper.string


def _source(paper: PaperClaim) -> str:
    """Returns what the reference says after its title, without addresses."""
    if not paper.string:
        return IDENTIFIER.sub(" ", f"{paper.venue or ''} {paper.aside or ''}")
    return IDENTIFIER.sub(" ", paper.string.partition(paper.title)[2] if paper.title else paper.venue or "")


def _names_a_venue(paper: PaperClaim, source: str) -> bool:
    """Tells whether the source opens with a venue. In "Sent to the Journal of ..." something else comes first."""
    venue = paper.venue or ""
    serial = _SERIAL.search(source)
    if serial and _may_lead(_ACRONYM.sub("", source[: serial.start()])):
        return True
    if not venue:
        return _is_known(source)
    return _may_lead(source.partition(venue)[0]) and (_is_learned(venue) or _is_known(venue))


def _is_known(venue: str) -> bool:
    is_aimed_at = re.search(rf"\bfor {_ACRONYM.pattern}|\bfor NeurIPS", venue)
    return venues.is_known(venue) and _NO_PART_OF_A_NAME.isdisjoint(words(venue)) and not is_aimed_at


def _may_lead(text: str) -> bool:
    """Tells whether words may stand before a venue's name, or open one that ends in a word such as "Journal"."""
    name = _telling(text)
    opens_a_name = _NO_PART_OF_A_NAME.isdisjoint(name) and text.istitle() and any(map(_is_learned, name))
    return _LEADING_WORDS.issuperset(name) or opens_a_name or _is_learned(text)


def _is_learned(text: str) -> bool:
    """Tells whether all the words are those of venues' names, and not only such as any office uses."""
    name = _telling(text)
    are_known = all(word in _venue_words() or _FIELD_OF_LEARNING.fullmatch(word) for word in name)
    is_whole = len(name) > 1 and "_".join(name) in _venue_words()
    is_telling = not OFFICE_WORDS.issuperset(name) or (is_whole and not _OFFICE_PAPER.search(text))
    return are_known and is_telling and _NO_PART_OF_A_NAME.isdisjoint(name)


def _telling(text: str) -> list[str]:
    return [word for word in words(text) if word.isalpha()]


@cache
def _venue_words() -> frozenset[str]:
    return frozenset(VENUE_WORDS.read_text(encoding="utf-8").split())
