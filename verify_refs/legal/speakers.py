"""Whose words the text around a quotation says that they are."""

import re

SAYS = (
    r"(?:h[eo]lds?|holding|explain(?:s|ed|ing)|stat(?:es|ed|ing)|wr[oi]tes?|sa(?:id|ys)|observ(?:es|ed)|not(?:es|ed)"
    r"|reason(?:s|ed)|conclud(?:es|ed)|emphasi[sz](?:es|ed)|declar(?:es|ed)|recogni[sz](?:es|ed)|rul(?:ed)|added"
    r"|put it|teaches|instruct(?:s|ed)|warn(?:s|ed)|caution(?:s|ed)|stress(?:es|ed)|ma[dk]es? clear|found|continued"
    r"|announced|reiterated|(?:re)?affirmed|clarified|opined|stands for|requires)"
)
_SPEAKS = re.compile(rf"\b{SAYS}\b")
_PROVIDES = re.compile(r",? (?:which )?(?:\w+ly |also )?(?:provides|reads|defines|prohibits|authori[sz]es)\b")
_COURT = r"(?:[Cc]ourt|Circuit|majority|panel|opinion|dissent|plurality|[Jj]ustices?(?: [A-Z]\w+)?)"
_COURT_SPEAKS = re.compile(
    rf"\b{_COURT}\b[^.;“”\"]{{0,60}}?\b{SAYS}\b"
    rf"|\b{SAYS} (?:the (?:\w+ )?{_COURT}\b|(?:Chief )?Justice )|^It {SAYS}\b"
)
_ANOTHER_SPEAKS = re.compile(
    r"\b(?:testif|alleg(?:es?|ed that|ing)\b|argu(?:es?|ed|ing)\b|contend|assert(?:s|ed|ing)?\b|admit|told\b|insist"
    r"|claim(?:s|ed|ing) (?:that|to)\b|swore\b|complain(?:s|ed)\b"
    r"|(?:allegation|assertion|contention|argument|averment|accusation)s? (?:that|of|is|are)\b|claim that\b|testimony"
    r"|(?:[Pp]laintiff|[Dd]efendant|[Aa]ppell(?:ant|ee)|[Pp]etitioner|[Rr]espondent|witness|officer|counsel|[Ss]tatute"
    rf"|contract|[Aa]greement|policy|[Cc]omplaint|letter|email|Act|regulation|[Rr]ule)s? (?:\w+ly |also )?(?:{SAYS}"
    r"|provid|reads?\b|defin)"
    r"|(?:[Tt]he|[Tt]his|[Tt]hat) (?:statute|contract|[Aa]greement|policy|[Cc]omplaint|letter|email|Act|regulation)"
    r" (?:\w+ly |also )?[a-z]+(?:s|ed) +$)"
)
# "A plaintiff must allege" states the law, and reports nobody's words.
_DUTY = re.compile(
    r"\b(?:must|need|may|should|can|cannot|shall|to)(?: not| only| \w+ly)* \w+"
    r"|\b[Aa]n? (?:\w+ )?(?:plaintiff|defendant|party|complaint|court|officer)\b(?: \w+){0,2}"
)
_ANOTHER_PAPER = re.compile(r"\b(?:[Tt]he (?:statute|provision)\b|[Dd]eclaration\b|Report\b|[A-Z]{2,5} at \d)")
_COURT_OF_THIS_SUIT = re.compile(r"(?i:\b(?:district|trial|lower|bankruptcy|superior|family) court|\bcourt below)")
_ANOTHER_COURT = re.compile(
    r"\b(?:[Hh]ere|[Tt]his (?:Court|case)|[Bb]elow|[Aa]nother|[Oo]ther courts|[Ll]ater)\b| v\.? "
)
_SEPARATE_OPINION = re.compile(r"\b(?:dissent|concurr(?:ing|ence|ed)|plurality)", re.IGNORECASE)


def speaks(text: str) -> bool:
    """Whether the text has a verb by which a decision is quoted."""
    return bool(_SPEAKS.search(text))


def provides(text: str) -> bool:
    """Whether the text opens with a verb by which a statute is quoted."""
    return bool(_PROVIDES.match(text))


def is_court(text: str) -> bool:
    """Whether a court is the one who speaks, and not the one that this suit came from."""
    return bool(_COURT_SPEAKS.search(text)) and not is_another(text)


def is_another(text: str) -> bool:
    """Whether a party, a witness, a statute, a paper or the court below is the one who speaks."""
    return bool(_ANOTHER_SPEAKS.search(text) or _COURT_OF_THIS_SUIT.search(text))


def is_surely_another(text: str) -> bool:
    """Whether the text reports what such a one said, and doesn't only say what one must do."""
    reported = _DUTY.sub("", text)
    if _COURT_OF_THIS_SUIT.search(reported):
        return speaks(reported)
    is_about_a_court = re.search(rf"\b(?:{_COURT}s?|held|holding)\b", reported)
    return not is_about_a_court and bool(_ANOTHER_SPEAKS.search(reported) or _ANOTHER_PAPER.search(reported))


def brings_in_another_court(text: str) -> bool:
    """Whether "the court" after this text may be another than the one cited before it."""
    return bool(_ANOTHER_COURT.search(text) or _COURT_OF_THIS_SUIT.search(text))


def is_separate_opinion(text: str) -> bool:
    return bool(_SEPARATE_OPINION.search(text))
