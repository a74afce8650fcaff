"""What sort of work a reference is. The judge asks other sources about a book than about an article."""

import re

from verify_refs.papers.claim import Genre, PaperClaim
from verify_refs.papers.work import PREPRINT_SERVER


def _signs(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.VERBOSE | re.IGNORECASE)


_PERSONAL = _signs(
    r"""\b(?:personal|private|pers\.)\ (?:comm|correspondence|interview|observation)|\bunpublished\b(?!\ (?:doc|mas|ph))
    |\bin\ preparation\b|\bmanuscript\ submitted|\bsubmitted\ for\ publication"""
)
_PRIVATE = _signs(
    r"""\b(?:internal|confidential|proprietary|in-house|restricted)\ (?:(?!med)\w+\ ){0,2}?
      (?:memo|memorandum|report|doc|document|draft|note|wiki|paper|presentation|slides|deck|review|use
        |communication|analysis|spec|specification|e-?mail|study|data
        |whitepaper|post-?mortem|rfc|publication|manuscript)s?\b(?!\ [a-z])
    | (?:^|[(\[]|[.,;:–—-]\ )(?:[\w-]+[\ -])?(?:internal|confidential)(?=[)\],;]|\.(?!\ ?med)|\ [-–—(\d]|$)
    | \b(?:not\ for|do\ not)\ (?:distribut|circulat|releas|cit|quot|shar|publi)
    | \bunder\ NDA\b | \bon\ file\ (?:with|at)\b | \bdata\ on\ file\b | \bintranet\b | \bembargoed\b
    | \b(?:e-?mail|letter|message|memo\w*|interview\w*|conversation|call)\ (?:to|by|with)\ (?:the\ )?author
    | (?:^|[(\[]|[.,;)”"]\ )(?:(?:grant|funding|research)\ (?:proposal|application)|draft(?:\ manuscript)?
      |rejected|(?:in|under)\ revision|revise\ and\ resubmit
      |unpublished\ (?:data|results|manuscript))(?=[.,;)\]]|\ to\b|$)
    | (?:^|[(\[]|[.,;)”"]\ )(?:(?:preprint|manuscript|paper|draft|to\ be)\ )?
      (?:submitted(?:\ to\b|(?=[.,)]|$))|under\ (?:review|submission)\b|in\ (?:submission|preparation)\b)"""
)
# Papers that pass between people have a description where others have a title.
_DESCRIPTION_OF_PRIVATE_PAPERS = _signs(
    r"""(?:e-?mail|text\ message|memo(?:randum)?|(?:tele)?phone\ (?:call|conversation|interview))\ (?:to|from|with)\b
    | (?:(?:board|meeting)\ )?minutes\ (?:of|from)\b
    | (?:meeting|case|field|lab|clinical|patient)\ notes\ (?:of|from)\b"""
)
_LEGAL = re.compile(
    r"""§|\bU\.\ ?S\.\ ?C\.|\bC\.\ ?F\.\ ?R\.|\bPub(?:lic|\.)\ L(?:aw|\.)|\bFed\.\ Reg\.|\d\ Stat\.\ \d
    |\bOfficial\ Journal\ of\ the\ Europ|\b(?:Regulation|Directive)\ \(?(?:E[UC]|\d{2,4}/\d)
    |\bAct,?\ (?:of\ |No\.\ )?\(?\d{4}\b|\ v\.?\ [A-Z].{0,80}\d\ (?:U\.\ ?S\.|F\.\ ?(?:\dd|4th|Supp)|S\.\ ?Ct\.)""",
    re.VERBOSE,
)
_STANDARD = re.compile(
    r"""\bRFC[\ -]?\d|\b(?:ISO|IEC|ANSI|ASTM|DIN|ETSI|FIPS|BS\ EN|3GPP)\b[\ /:A-Z-]{0,12}\d|\bIEEE\ Std|\bITU-[TR]\b
    |\bW3C\b|\bInternet[-\ ]Draft|\bNIST\ (?:SP|Special)|\bPatent\b|\bPEP\ \d""",
    re.VERBOSE,
)
_THESIS = _signs(r"\b(?:thesis|dissertation|th[eè]se\ de|tesis|doktorarbeit|habilitation)\b|\bdiss\.")
_SOFTWARE = _signs(
    r"""\b(?:R|python|julia|software)\ package\b|\[(?:computer\ )?(?:software|program)|\bR\ Foundation\b
    |\b(?:github|gitlab)\b|\bCRAN\b|\b(?:version|release)\ v?\d+\.\d|\[large\ language\ model|sourceforge"""
)
_DATASET = _signs(r"\[data\ ?(?:set|file|base)\]|\b(?:zenodo|figshare|dryad|dataverse|pangaea|kaggle)\b")
_REPORT = _signs(
    r"""\btech(?:nical|\.)?\ ?(?:rep(?:ort)?|note|memo\w*)\b|\b(?:working|discussion|white|policy|occasional)\ paper\b
    |\b(?:research|final|annual|internal|project|staff)\ report\b|\breport\ (?:no|number|to|for)\b"""
)
_WEB = _signs(
    r"""\bblog|\bwikipedia\b|\b(?:new\ york|financial|los\ angeles)\ times\b|\bwashington\ post\b|\bthe\ guardian\b
    |\bwall\ street\ journal\b|\b(?:bbc|cnn|reuters|forbes|bloomberg|techcrunch|youtube)\b|\bpress\ release\b
    |\bthe\ (?:economist|atlantic|new\ yorker|observer|verge)\b
    |\bweb\ ?(?:site|page)\b|\blesswrong\b|\balignment\ forum\b"""
)
_LAW_REVIEW = re.compile(r"\bL\. ?(?:Rev|J|Q)\b|\bLaw (?:Review|Journal|Quarterly)\b|\bJ\. ?L\. (?:&|[A-Z][a-z]+\.)")
_CONFERENCE = _signs(
    r"""\b(?:proc(?:eedings)?|conf(?:erence)?|symp(?:osium)?|workshop|congress|meeting|colloquium)\b
    |\bneural\ inf|\bfindings\ of\b
    |\b(?:neurips|nips|icml|iclr|cvpr|iccv|eccv|acl|emnlp|naacl|eacl|coling|aaai|ijcai|kdd|sigir|sigmod|icassp|uai
    |aistats|colt|icra|iros|interspeech|miccai|wacv|bmvc|lrec|corl|colm|stoc|focs|soda|osdi|sosp|nsdi|icse)\b"""
)
_JOURNAL_OF_PROCEEDINGS = _signs(r"\bproc\w*\.?\ (?:of\ )?(?:the\ )?(?:nat|r\b|roy|ieee$|am|lond|biol)")

_BY_SIGN: tuple[tuple[re.Pattern[str], Genre], ...] = (
    (_PERSONAL, "personal"),
    (_LEGAL, "legal"),
    (_STANDARD, "standard"),
    (_THESIS, "thesis"),
    (_SOFTWARE, "software"),
    (_DATASET, "dataset"),
    (_REPORT, "report"),
    (_WEB, "web"),
)
# The names that EndNote, Zotero and the databases give their types. The first that fits decides.
_BY_TYPE_NAME: dict[Genre, str] = {
    "web": "web|blog|news|magazine ?article|film|multimedia",
    "conference": "conference|proceedings",
    "chapter": "chapter|section|encyclopedia",
    "book": "^(?:edited |electronic )?book(?:, whole|, edited)?$",
    "thesis": "thesis|dissertation",
    "report": "^report|government",
    "preprint": "preprint",
    "dataset": "dataset|database",
    "standard": "^standard$|^patent",
    "software": "software|program",
    "legal": "^(?:case|statute|bill|hearing)$|^legal",
    "personal": "personal communication|^interview$",
    "article": "article",
}


def of_type_name(name: str, *, has_venue: bool = False) -> Genre:
    unnamed: Genre = "article" if has_venue else "unknown"
    return next((genre for genre, sign in _BY_TYPE_NAME.items() if re.search(sign, name.lower())), unnamed)


def outside_journals(description: str) -> Genre | None:
    """Returns what the words beside a title say, where they say that it is no article or conference paper."""
    return next((genre for sign, genre in _BY_SIGN if sign.search(description)), None)


def is_private(paper: PaperClaim, entry: str) -> bool:
    """Tells whether a source says that it is internal or not yet published.

    `entry` is all that the document says of it.
    """
    if (paper.volume and paper.pages) or paper.genre in ("thesis", "standard", "legal"):
        return False
    if paper.genre == "conference" or paper.volume or paper.pages:
        entry = paper.string or entry  # a remark on a published paper is about something else
    elif _DESCRIPTION_OF_PRIVATE_PAPERS.match(paper.title or ""):
        return True
    if paper.title and paper.venue and not paper.doubtful:
        entry = entry.replace(paper.title, " ".join(re.findall(r"[(\[].*", paper.title)))
    return bool(_PRIVATE.search(entry))


def of_venue(venue: str) -> Genre | None:
    """Returns what a venue's name says, where it is not that of an ordinary journal."""
    if PREPRINT_SERVER.search(venue):
        return "preprint"
    if _LAW_REVIEW.search(venue):
        return "law-review"
    return "conference" if _CONFERENCE.search(venue) and not _JOURNAL_OF_PROCEEDINGS.search(venue) else None


def of_title(title: str) -> Genre | None:
    """Returns the genre that a title shows. Laws and standards are named in what a parser takes for their title."""
    return "legal" if _LEGAL.search(title) else "standard" if _STANDARD.match(title) else None
