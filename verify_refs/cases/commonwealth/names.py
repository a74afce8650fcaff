"""Comparing Commonwealth case names. The Crown, a minister and initials can bear a name out, but never make one."""

import re
from functools import lru_cache
from typing import NamedTuple

from verify_refs.cases.names import NameMatch
from verify_refs.cases.names.party import Party, read_party
from verify_refs.cases.names.party_match import PartyMatch, has_misspelling, is_known_by, match
from verify_refs.text.normalise import fold, squeeze, word_set, words

VERSUS = re.compile(r"(?:\s|(?<=\)))(?:vs?|c|-v-)\.?\s")
_CAPITAL_VERSUS = re.compile(r"\sVS?\.?\s")
PROCEEDING = re.compile(
    r"\b(?:(?:Reference|In) re|Re|In the [Mm]atter of|Renvoi relatif (?:à|aux?)|Ex parte) |\(Re\)|, Re\b"
)
_AFTER_NAME = re.compile(r"\s\[\d{4}\].*")
_NOISE = re.compile(
    r"\((?:No\.? ?\d+|Nos? [\d &and]+|Rev ?\d*|AP|FC|(?:Appell|Respond|Claim|Defend)\w+"
    r"|A Child|Children|A Minor|Minors)\)"
    r"|(?:&|\band|\bet) (?:an(?:o|othe)?r|ors|others?|autres?|al)\b\.?|\b(?:plc|Limited|Ltée|Pty)\b",
    re.IGNORECASE,
)
_CROWN = r"(?:R|Regina|Rex|The (?:Queen|King))\.?"
_ON_APPLICATION = r"(?:on the application of|oao)"
# In a judicial review the Crown lends its name to the claimant, who is the party that tells.
_CLAIMANT = re.compile(
    rf"{_CROWN},? \((?:{_ON_APPLICATION} )?(?!{_ON_APPLICATION})(.+)\)|{_CROWN},? {_ON_APPLICATION} (.+)"
    rf"|(.+?),? \(?{_CROWN},? \(?{_ON_APPLICATION}\)?",
    re.IGNORECASE,
)
_EX_PARTE = re.compile(rf"{_CROWN} v\.? (.+?)[,;]? [Ee]x p(?:arte|\.)? (.+)")
_REALMS = (
    "canada|ontario|quebec|alberta|british columbia|manitoba|saskatchewan|nova scotia|new brunswick|yukon|nunavut"
    "|newfoundland(?: and labrador)?|prince edward island|northwest territories|commonwealth"
)
_GOVERNMENT = re.compile(
    r"(?:the |l[ea] )?(?:(?:r|regina|rex|(?:(?:her|his) majesty )?the (?:queen|king)"
    r"|(?:sa majeste )?(?:la reine|le roi))\.?$"
    rf"|(?:government of )?(?:{_REALMS})(?: ?\(.*)?$"
    r"|(?:attorney[ -]general|procureure? general|minist(?:er|re|ry)|secretary of state|director of public prosecutions"
    r"|(?:commissioners (?:for|of) )?(?:(?:her|his) majesty's |hm )?revenue (?:and|&) customs)\b"
    r"|(?:hmrc|sshd|sswp|dpp|mci|mnr|mei|ag)$)"
)
_REALM = re.compile(rf"\b(?:{_REALMS})\b")
# Other ways to write an office, so that each shares a word with the usual English one.
_OFFICES = {
    **dict.fromkeys(("mci", "mei", "ci", "ircc", "citoyennete"), "immigration"),
    **dict.fromkeys(("ag", "pg", "procureur", "procureure"), "attorney"),
    **dict.fromkeys(("mnr", "mrn", "hmrc", "revenu"), "revenue"),
    **dict.fromkeys(("psep", "mpsep", "securite"), "safety"),
    "sshd": "home",
    "sswp": "pensions",
    "dpp": "prosecutions",
    "sante": "health",
    "peches": "fisheries",
}
_OF_ANY_OFFICE = word_set(
    "the of and for in right le la l de du des et r regina rex her his s hm majesty queen king sa majeste reine roi "
    "government minister ministre ministry secretary state department general generale national public commissioners"
)
_OF_A_TITLE = word_set("de du des a aux of for")
_INITIALS = re.compile(r"(?:[A-Z][ .()-]*){1,3}(?:\([^()]*\))?")
_DOTTED = re.compile(r"(?<=\b[A-Za-z])[.&](?=[A-Za-z]\b|\)|$)")


class Side(NamedTuple):
    party: Party
    is_government: bool
    is_initials: bool
    realm: str
    office: frozenset[str]

    @property
    def tells(self) -> bool:
        return not (self.is_government or self.is_initials) and bool(self.party.words)


@lru_cache(maxsize=4096)
def sides(name: str) -> tuple[Side, ...]:
    name = squeeze(_NOISE.sub("", name))
    if review := _EX_PARTE.fullmatch(name):
        return _side(review[2]), _side(review[1])
    return tuple(map(_side, (VERSUS if VERSUS.search(name) else _CAPITAL_VERSUS).split(name, maxsplit=1)))


def _side(written: str) -> Side:
    text = PROCEEDING.sub("", written).strip(" ,")
    if claimant := _CLAIMANT.fullmatch(text):
        text = next(filter(None, claimant.groups())).strip()
    folded = _DOTTED.sub("", fold(text))
    is_government = bool(_GOVERNMENT.match(folded))
    realm = _REALM.search(folded)
    office = frozenset(_OFFICES.get(word, word) for word in words(_REALM.sub("", folded))) - _OF_ANY_OFFICE
    is_initials = not is_government and bool(_INITIALS.fullmatch(text))
    # The shared reader drops a last word in brackets, which here may be all that tells two companies apart.
    party = read_party(text.replace("(", "").replace(")", ""))
    return Side(party, is_government, is_initials, realm[0] if realm else "", office)


class Likeness(NamedTuple):
    level: NameMatch
    remark: str = ""  # the allowance by which the names agree


def compare(name: str, *record_names: str) -> Likeness:
    """Tell how far a record bears out the cited name. It may have a name in each language, and list joined appeals."""
    found = [one for joined in record_names for one in _AFTER_NAME.sub("", joined).split(";") if one.strip()]
    each = [_compare(name, one) for one in found]
    return max(each, key=lambda one: (one.level, not one.remark), default=Likeness(NameMatch.UNKNOWN))


def _compare(name: str, other: str) -> Likeness:
    cited, found = sides(name), sides(other)
    is_between_governments = len({side.realm for side in cited if side.is_government} - {""}) == 2
    if not (is_between_governments or all(any(side.tells for side in one) for one in (cited, found))):
        return Likeness(NameMatch.UNKNOWN)
    pairings: list[tuple[tuple[Side, ...], str]] = []
    if len(cited) == len(found) == 2:
        pairings = [(found, ""), (found[::-1], "with the parties the other way round")]
    elif len(cited) == 1 and (len(found) == 1 or not PROCEEDING.search(name)):
        pairings = [((side,), "") for side in found if side.tells]
    for others, remark in pairings:
        pairs = list(zip(cited, others, strict=True))
        if all(_match(*pair) is PartyMatch.AGREES for pair in pairs):
            slips = sum(one.tells and has_misspelling(one.party, two.party) for one, two in pairs)
            if not slips:
                return Likeness(NameMatch.SAME, remark)
            # Zhang is not Zheng, unless another party that tells agrees to the letter.
            if not remark and slips < sum(side.tells for side in cited):
                return Likeness(NameMatch.SAME, "which is spelt otherwise")
    is_shared = any(_match(one, two) > PartyMatch.DIFFERS for one in cited for two in found if not one.is_government)
    return Likeness(NameMatch.PARTLY if is_shared or is_between_governments else NameMatch.DIFFERENT)


def _match(cited: Side, found: Side) -> PartyMatch:
    if cited.is_government and found.is_government:
        is_same_realm = cited.realm == found.realm or not (cited.realm and found.realm)
        is_same_office = not cited.office or not cited.office.isdisjoint(found.office)
        return PartyMatch.AGREES if is_same_realm and is_same_office else PartyMatch.RESEMBLES
    if cited.is_government or not (cited.party.words or cited.is_initials or cited.party.is_sovereign):
        return PartyMatch.DIFFERS
    if found.is_government:  # the end of a long title may be all that was read: "Work and Pensions"
        is_of_office = cited.office and cited.office <= found.office
        return PartyMatch.AGREES if is_of_office else PartyMatch.DIFFERS
    result = match(cited.party, found.party)
    return PartyMatch.RESEMBLES if result is PartyMatch.AGREES and not is_known_by(cited.party, found.party) else result


def is_named_in(name: str, text: str) -> bool:
    """Tell whether a text has all the telling words of one party."""
    held = set(words(text.replace("'", "").replace("’", "")))
    telling = (side.party.telling or side.party.words for side in sides(name) if side.tells)
    return any(all(word.text in held for word in party) for party in telling)


def is_french(name: str) -> bool:
    return bool(re.search(r" c\.? |^Renvoi ", name))


def may_be_translated(name: str, other: str) -> bool:
    """Tell whether the names are in two languages, and a party is a body, whose name changes with the language."""
    has_body = any(side.tells and not _OF_A_TITLE.isdisjoint(side.party.every) for side in sides(name))
    return has_body and is_french(name) != is_french(other)


def short_names(name: str) -> list[str]:
    """Return the words by which a writer may speak of the case: each telling party's first and last."""
    telling = (side.party.telling for side in sides(name) if side.tells)
    return [word.text for party in telling for word in (*party[:1], *party[-1:])]
