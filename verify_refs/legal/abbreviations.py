"""The words that lawyers abbreviate, which end in a point without ending a sentence."""

import re
from functools import lru_cache

from reporters_db import CASE_NAME_ABBREVIATIONS, STATE_ABBREVIATIONS

from verify_refs.text.normalise import squash, word_set, words

_INITIALS = re.compile(r"(?:[A-Za-z]{1,2}\.-?)+")
_MORE_ABBREVIATIONS = {
    "Att'y": ["Attorney"],
    "Cty.": ["City"],
    "R.": ["Railroad", "Railway"],
    "Ry.": ["Railroad"],
    "Mt.": ["Mount"],
    "St.": ["Saint"],
    "Ft.": ["Fort"],
    "Ct.": ["Court"],
    "Super.": ["Superior"],
}
STATES = {squash(short): words(name) for short, name in STATE_ABBREVIATIONS.items()}

# What each abbreviation can stand for, without its points and apostrophes.
EXPANSIONS: dict[str, set[str]] = {short: set(name) for short, name in STATES.items()}
for _short, _full in (*CASE_NAME_ABBREVIATIONS.items(), *_MORE_ABBREVIATIONS.items()):
    if squash(_short):
        EXPANSIONS.setdefault(squash(_short), set()).update(map(squash, _full))

COMPANY_FORMS = word_set(
    "inc incorporated corp corporation co cos company companies llc llp lllp lp ltd limited plc pc pa pllc na sa ag nv "
    "bv gmbh fsb"
)
_SHORT_FORMS = (
    frozenset(EXPANSIONS)
    | COMPANY_FORMS
    | word_set(
        "jr sr dr mr mrs ms mt ft rel al ux nos com commw dept assn natl intl govt comr amer assur acc mil adv advert "
        "cal calif penn wisc ore phila balt chi atty att supt gov sup super ct cir app elect emps fla immigr med mem "
        "mtge pol prof rec reg rep sav stat surg trans unemp vet loc off acct accts cap cred cons const contr conv "
        "crim ed eng est ex fam govs grps hum ident insur intell interst inter leg lit min nav neigh petrol "
        "pet pharms phys prods psych rel res rev ste tele trs trib twn"
    )
) - word_set("alaska idaho iowa ohio utah")


@lru_cache(maxsize=8192)
def is_abbreviation(word: str) -> bool:
    plain = squash(word.rpartition("-")[2])
    return bool(
        _INITIALS.fullmatch(word)
        or plain in _SHORT_FORMS
        or plain.removesuffix("s") in _SHORT_FORMS
        or (plain.isalpha() and not word.isupper() and not re.search("[aeiouy]", plain))
    )
