"""The words of case names, sorted by how much they say about which case is meant."""

from reporters_db import CASE_NAME_ABBREVIATIONS, STATE_ABBREVIATIONS

from verify_refs.cases.claim import squash
from verify_refs.text.normalise import words


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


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
_STATES = {squash(short): words(name) for short, name in STATE_ABBREVIATIONS.items()}

# What each abbreviation can stand for, without its points and apostrophes.
EXPANSIONS: dict[str, set[str]] = {short: set(name) for short, name in _STATES.items()}
for _short, _full in (*CASE_NAME_ABBREVIATIONS.items(), *_MORE_ABBREVIATIONS.items()):
    if squash(_short):
        EXPANSIONS.setdefault(squash(_short), set()).update(map(squash, _full))

TWO_WORD_STATES = {short: name for short, name in _STATES.items() if len(name) > 1}
STATE_WORDS = frozenset(word for name in _STATES.values() for word in name) | frozenset(_STATES)

CONNECTORS = _set("of the and for in on to at by ex rel de del la le van von der du da di y et al a an with upon")
COMPANY_FORMS = _set(
    "inc incorporated corp corporation co cos company companies llc llp lllp lp ltd limited plc pc pa pllc na sa ag nv "
    "bv gmbh fsb"
)
ROLES = _set(
    "plaintiff plaintiffs defendant defendants appellant appellants appellee appellees petitioner petitioners "
    "respondent respondents intervenor intervenors debtor debtors counterclaimant"
)
SOVEREIGNS = _set("state states people commonwealth com commw us usa government govt")
# These carry no weight at all.
EMPTY = (
    CONNECTORS
    | COMPANY_FORMS
    | ROLES
    | SOVEREIGNS
    | _set(
        "re parte matter estate marriage interest application petition etc ux vir jr sr ii iii no nos his her its "
        "others another individually behalf official capacity dba aka fka error as v vs"
    )
)
# Federal officers who are sued by name so often that a successor's name replaces theirs in thousands of captions. One
# who is missing here costs a check by hand.
OFFICE_HOLDERS = {
    "social security": _set("chater apfel barnhart astrue colvin berryhill saul kijakazi omalley dudek bisignano"),
    "health and human services": _set("shalala leavitt sebelius burwell azar becerra"),
    "attorney general": _set("reno ashcroft gonzales mukasey holder lynch sessions whitaker barr garland bondi"),
    "homeland security": _set("chertoff napolitano nielsen mayorkas noem"),
    "veterans affairs": _set("shinseki shulkin wilkie mcdonough"),
    "postmaster general": _set("donahoe dejoy"),
    "secretary of state": _set("tillerson pompeo blinken"),
    "secretary of education": _set("devos cardona"),
}
LOCALITIES = _set("city county cnty cty town township twp village borough parish municipality")
# These can bear a likeness out, but can't make one: "Delta Airlines" is not "Iran Airlines".
COMMON = (
    frozenset(EXPANSIONS)
    | frozenset(word for full in EXPANSIONS.values() for word in full)
    | STATE_WORDS
    | LOCALITIES
    | _set(
        "air airline airlines airways lines line bank trust first united life health healthcare care home homes motor "
        "motors power light gas oil energy water steel union local agency office bureau council court superior police "
        "sheriff warden attorney credit capital holding holdings partners realty store stores supply fire fund church "
        "assurance labor labs foods food sales express wireless title loan loans law dept assn assocs antitrust"
    )
)
# Words that end in a point without ending a sentence, beyond the tables above.
SHORT_FORMS = (
    frozenset(EXPANSIONS)
    | COMPANY_FORMS
    | _set(
        "jr sr dr mr mrs ms mt ft rel al ux nos com commw dept assn natl intl govt comr amer assur acc mil adv advert "
        "cal calif penn wisc ore phila balt chi atty att supt gov sup super ct cir app elect emps fla immigr med mem "
        "mtge pol prof rec reg rep sav stat surg trans unemp vet loc off acct accts cap cred cons const contr conv "
        "crim ed eng est ex fam govs grps hum ident insur intell interst inter leg lit min nav neigh petrol "
        "pet pharms phys prods psych rel res rev ste tele trs trib twn"
    )
) - _set("alaska idaho iowa ohio utah")


def state_name(word: str) -> str:
    """Spell out a state's abbreviation. Any other word is returned as it is."""
    return " ".join(_STATES.get(word, [word]))
