"""The words of case names, sorted by how much they say about which case is meant."""

from verify_refs.legal.abbreviations import COMPANY_FORMS, EXPANSIONS, STATES
from verify_refs.text.normalise import word_set

TWO_WORD_STATES = {short: name for short, name in STATES.items() if len(name) > 1}
STATE_WORDS = frozenset(word for name in STATES.values() for word in name) | frozenset(STATES)
# Standing alone, "North" or "York" is somebody's surname.
PARTS_OF_STATE_NAMES = frozenset(
    word for name in TWO_WORD_STATES.values() for word in name if [word] not in STATES.values()
)

CONNECTORS = word_set("of the and for in on to at by ex rel de del la le van von der du da di y et al a an with upon")
ROLES = word_set(
    "plaintiff plaintiffs defendant defendants appellant appellants appellee appellees petitioner petitioners "
    "respondent respondents intervenor intervenors debtor debtors counterclaimant"
)
SOVEREIGNS = word_set("state states people commonwealth com commw us usa government govt")
# These carry no weight at all.
EMPTY = (
    CONNECTORS
    | COMPANY_FORMS
    | ROLES
    | SOVEREIGNS
    | word_set(
        "re parte matter estate marriage interest application petition etc ux vir jr sr ii iii no nos his her its "
        "others another individually behalf official capacity dba aka fka error as v vs"
    )
)
# Federal officers who are sued by name so often that a successor's name replaces theirs in thousands of captions. One
# who is missing here costs a check by hand.
OFFICE_HOLDERS = {
    "social security": word_set("chater apfel barnhart astrue colvin berryhill saul kijakazi omalley dudek bisignano"),
    "health and human services": word_set("shalala leavitt sebelius burwell azar becerra"),
    "attorney general": word_set("reno ashcroft gonzales mukasey holder lynch sessions whitaker barr garland bondi"),
    "homeland security": word_set("chertoff napolitano nielsen mayorkas noem"),
    "veterans affairs": word_set("shinseki shulkin wilkie mcdonough"),
    "postmaster general": word_set("donahoe dejoy"),
    "secretary of state": word_set("tillerson pompeo blinken"),
    "secretary of education": word_set("devos cardona"),
}
LOCALITIES = word_set("city county cnty cty town township twp village borough parish municipality")
# These can bear a likeness out, but can't make one: "Delta Airlines" is not "Iran Airlines".
COMMON = (
    frozenset(EXPANSIONS)
    | frozenset(word for full in EXPANSIONS.values() for word in full)
    | STATE_WORDS
    | LOCALITIES
    | word_set(
        "air airline airlines airways lines line bank trust first united life health healthcare care home homes motor "
        "motors power light gas oil energy water steel union local agency office bureau council court superior police "
        "sheriff warden attorney credit capital holding holdings partners realty store stores supply fire fund church "
        "assurance labor labs foods food sales express wireless title loan loans law dept assn assocs antitrust"
    )
)


def state_name(word: str) -> str:
    """Spell out a state's abbreviation. Any other word is returned as it is."""
    return " ".join(STATES.get(word, [word]))
