"""Parses one reference string, in any style."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from verify_refs.papers.claim import Author, Genre, PaperClaim
from verify_refs.papers.extract import genres, identifiers, patterns
from verify_refs.papers.extract.entries import page_range
from verify_refs.papers.extract.latex import to_text
from verify_refs.papers.extract.links import with_link_read
from verify_refs.papers.extract.lists.several_works import work_spans
from verify_refs.papers.extract.strings.fields import Fields
from verify_refs.papers.extract.strings.line_breaks import unwrapped
from verify_refs.papers.extract.strings.remarks import without_remark
from verify_refs.papers.names import FOREIGN_ET_AL, PARTICLES, printed_list

LONGEST = 20_000  # characters that are parsed: enough for a thousand authors
SURE = 0.6  # the tagger's least probability for a title and authors that may accuse: a judgement, not a measurement
_MOST_WORDS_OF_A_NAME = 6  # our choice; more are several names, or a piece of the title
_SAME_AUTHORS = re.compile(rf"(?:[-–—_―─] ?){{2,}}[.,:]?|[—―][.,]|(?:{patterns.SAME_AUTHORS}|Id\.)[.,]")
_IBID = re.compile(r"(?<=, )ibid\.?,? (?=\d)")
_TEX = re.compile(r"""\$[^\s$][^$]{0,40}(?<! )\$|\\[a-z]+\{|\{\\|\\['"`^&]""")
_STAND_IN = "Smith, J."  # for the dashes, which the tagger has seldom seen
_QUOTED = re.compile(r"""(?:[“"„«]|‘‘|``|'')(.*?)[.,]?(?:[”"“»]|’’|'')|[‘'`](.*?)[.,]?[’']""")
_AFTER_A_TITLE = re.compile(
    r"""[.,]?\ ?(?: \[(?:[A-Z]{1,2}(?:/OL)?|Internet|Online|Preprint|Data\ ?set)\]
    | \((?:1[6-9]|20)\d\d[a-z]?\)(?<=[.,]\ \(\d{4}\))
    | \(?\b\d+(?:st|nd|rd|th)\ (?:rev\.\ )?ed(?:n|ition)?\b[^()]{0,30}\)? | \b\d+\ vols
    | \((?:No\.|[Tt]ranslated)\ [^()]*\) | \( )$""",
    re.VERBOSE,
)
_BEFORE_A_VENUE = re.compile(r"(?i)^(?:(?:published|presented|appeared|to appear) )?(?:in|at)\b[: ]+")
_NUMBER = re.compile(r"\b[A-Z]?\d+[A-Za-z]?(?:[-–/]\d+)?|\b[IVXLC]+\b")
_PAGES = re.compile(r"[A-Za-z]{0,4}\d[\w.]*(?: ?[-–—−]+ ?[A-Za-z]{0,2}\d+)?")
_BOOKISH = re.compile(
    r"""\b(?:Press|Publish(?:ers?|ing)|Verlag|Books|Wiley|Routledge|Sage|CRC|[Ee]dition|edn|Monograph|Handb(?:ook)?)\b
    | \d(?:st|nd|rd|th)\ ed\b | \b(?:London|New\ York|Oxford|Cambridge|Berlin|Paris|Delhi|Washington):""",
    re.VERBOSE,
)
# "Town: Publisher" straight after the title. A journal's subtitle, as in "Brain: A Journal of ...", says what it is.
_IMPRINT = re.compile(r"^\. [A-Z][a-z]+(?: [A-Z][a-z]+)?: (?![^.]*Journal)[A-Z][\w-]*(?: [\w-]+){2}")
_TALK = re.compile(r"(?i)\b(?:paper|poster|talk) (?:presented|given)\b|\bpresented to\b|\bconference presentation\b")
_NOT_A_NAME = re.compile(rf"[\d:?“”\"]|\b(?!(?:{PARTICLES})\b)[a-z]{{4,}}\b")


def parse(printed: str, previous: Sequence[Author] = (), previous_venue: str | None = None) -> PaperClaim:
    """Parses one reference.

    `previous` are the authors of the entry above, which a dash repeats, as "ibid." repeats its venue.
    """
    string = unwrapped(printed[:LONGEST])
    if previous_venue and (same := patterns.SAME_JOURNAL.match(string)):
        string = f"{', '.join(map(str, previous))}, {previous_venue} {string[same.end() :]}"
    elif previous_venue:
        string = _IBID.sub(lambda _: f"{previous_venue} ", string)
    if _TEX.search(string):  # copied from a page that was typeset with TeX
        string = to_text.plain(string)
    if marker := patterns.MARKER.match(string):
        string = string[marker.end() :]
    uncut, string = string, without_remark(string)
    dashes = _SAME_AUTHORS.match(string)
    tagged = _in_english(_STAND_IN + string[dashes.end() :] if dashes else string)
    fields = Fields(patterns.LINK_WORDS.sub("", tagged))
    authors, et_al = printed_list(re.sub(r"^(?:by\b|[-–—(]) ?", "", patterns.UNDATED.split(fields.first("author"))[0]))
    if dashes:
        authors = (*previous, *authors[1:])
        names = ", ".join(map(str, previous))
        uncut, string = (f"{names}. {text[dashes.end() :].strip()}".lstrip(". ") for text in (uncut, string))
    title, venue = _title(fields.first("title")), _venue(fields.first("journal", "container"))
    numbers = _NUMBER.findall(fields.joined("volume"))
    pages = _PAGES.search(re.sub(r"\b(?:pp?|S)\.", " ", fields.last("pages")))
    # Physicists write "Nature 484, 155 (2012)", where others would put an issue.
    if not pages and not title and (page := re.fullmatch(r"\d+ ?, (\d+)\W*", fields.joined("volume"))):
        pages, numbers = _PAGES.search(page[1]), numbers[:1]
    doi = identifiers.doi_in(string)
    paper = PaperClaim(
        title=title,
        authors=authors,
        et_al=et_al,
        year=_year(fields),
        venue=venue,
        volume=numbers[0] if numbers else None,
        issue=numbers[1] if len(numbers) > 1 else None,
        pages=page_range(pages[0].rstrip(".")) if pages else None,
        doi=doi,
        arxiv=identifiers.arxiv_in(string),
        pmid=identifiers.pmid_in(string),
        pmcid=identifiers.pmcid_in(string),
        isbn=identifiers.isbn_in(string),
        url=identifiers.url_in(string),
        string=string,
        uncut=None if uncut == string else uncut,
        doubtful=_is_doubtful(fields, authors),
        doi_doubtful=doi is not None and _may_be_cut(doi, printed),
    )
    paper = with_link_read(replace(paper, genre=_genre(fields, paper)))
    return replace(paper, genre="personal") if genres.is_private(paper, uncut) else paper


def parse_each(entry: str, previous: PaperClaim | None = None) -> list[PaperClaim]:
    """Parses each work that an entry cites. `previous` is the work above it."""
    papers = [previous or PaperClaim()]
    for start, end in work_spans(entry):
        papers.append(parse(entry[start:end], papers[-1].authors, papers[-1].venue))
    return papers[1:]


def _in_english(string: str) -> str:
    """Translates a foreign "et al.". The tagger knows only "et al." for the end of a list of authors."""
    year = patterns.YEAR.search(string)
    others = FOREIGN_ET_AL.search(string, 0, year.end() if year else len(string))
    if not others or re.search(r"\b[a-z]{4}", string[: others.start()]):
        return string
    return f"{string[: others.start()].rstrip()} et al. {string[others.end() :].lstrip('.．。 ')}"


def _may_be_cut(doi: str, printed: str) -> bool:
    start = printed.lower().rfind(doi)
    return start < 0 or bool(re.match(r"\.?\s+(?!https?:)(?:[a-z]*\d|[a-z]+\.\w)", printed[start + len(doi) :]))


def _title(text: str) -> str | None:
    text = text.strip(" ,;:.-–—")
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[1] or quoted[2] or ""
    elif text[:1] in ("“", '"') and not re.search('[”"]', text[1:]):
        text = text[1:]
    return _AFTER_A_TITLE.sub("", text).strip(" ,;:.") or None


def _venue(text: str) -> str | None:
    venue = _BEFORE_A_VENUE.sub("", text).strip(' ,;:“”"-–—(')
    if venue.count(")") > venue.count("("):
        venue = venue.rstrip(".)")
    if re.match(r"Retrieved|Available|Accessed|ISBN", venue):
        return None
    return (venue if ". " in venue else venue.rstrip(".")) or None


def _year(fields: Fields) -> int | None:
    for text in (fields.joined("date"), fields.joined("container", "journal", "author", "place", "publisher")):
        if year := patterns.YEAR.search(text):
            return int(year[0][:4])
    return None


def _genre(fields: Fields, paper: PaperClaim) -> Genre:
    """Decides what sort of work it is.

    Only an article or a conference paper can be called not found, so those two need the clearest signs.
    """
    journal, container = fields.first("journal"), fields.first("container")
    by_venue = genres.of_venue(f"{journal} {container}")
    if by_venue in ("preprint", "law-review") or (paper.arxiv and not journal and not container):
        return by_venue or "preprint"
    if journal and paper.volume and paper.pages:
        return by_venue or "article"
    beside_title = fields.joined("journal", "container", "publisher", "note", "volume", "pages", "place", "editor")
    # After a venue, a link to the code says nothing about the work itself.
    beside_title = identifiers.URL.sub("", beside_title) if journal or container else beside_title
    if by_venue:
        return "report" if _TALK.search(beside_title) and not paper.doi else by_venue
    if other := genres.outside_journals(beside_title) or genres.of_title(paper.title or ""):
        return other
    if genres.of_venue(fields.joined("note", "publisher")) == "preprint":
        return "preprint"
    return _genre_by_shape(fields, paper, is_bookish=bool(_BOOKISH.search(beside_title)))


def _genre_by_shape(fields: Fields, paper: PaperClaim, *, is_bookish: bool) -> Genre:
    has_imprint = not (paper.volume or paper.doi) and _IMPRINT.search(fields.text.partition(paper.title or "\0")[2])
    is_published = bool(is_bookish or has_imprint) or bool(fields.all("publisher") or fields.all("place"))
    is_by_a_group = (
        not paper.authors or paper.authors[0].is_group or (len(paper.authors) == 1 and not paper.authors[0].given)
    )
    if paper.venue and (fields.all("editor") or (fields.all("container") and is_published)):
        return "chapter"
    is_plain = not (paper.url or is_by_a_group or is_published)
    if fields.all("journal") and (paper.doi or is_plain or ((paper.volume or paper.pages) and not is_published)):
        return "article"
    if paper.url and not paper.doi:
        return "web"
    if is_published:
        return "report" if is_by_a_group else "book"
    return "report" if paper.authors and is_by_a_group and not fields.all("container") and not paper.doi else "unknown"


def _is_doubtful(fields: Fields, authors: Sequence[Author]) -> bool:
    titles, names = fields.all("title"), fields.all("author")
    if len(titles) > 1 or len(names) != 1 or any(span.sureness < SURE for span in (*titles, *names)):
        return True
    if not titles:
        return not (fields.all("journal") and fields.all("volume"))
    people = (str(author) for author in authors if not author.is_group)
    return "\ufffd" in fields.text or any(
        _NOT_A_NAME.search(name) or len(name.split()) > _MOST_WORDS_OF_A_NAME for name in people
    )
