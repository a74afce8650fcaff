"""Courts, from the ways that lawyers and sources abbreviate them to CourtListener's ids."""

import re
from functools import cache, lru_cache
from typing import Any

from verify_refs.text.normalise import squash

_CIRCUIT = re.compile(r"(?:ca(\d\d?)|(\d\d?)(?:st|nd|rd|th|d)?cir(?:cuit)?(?:unit[ab])?)")
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh".split()  # noqa: SIM905
# Matched against the letters and digits alone.
_LOCAL_FORMS = (
    (r"(ny)?(appdiv|appellatedivision)?(\d(st|nd|rd|th|d)|first|second|third|fourth)dep(artmen)?t", "nyappdiv"),
    (r"nyappdiv.*", "nyappdiv"),
    (r"(ny)?courtofappeals(ny)|nycourtofappeals", "ny"),
    (r"fla\d(st|nd|rd|th|d)(dca|distctapp)|fla(dca|app).*", "fladistctapp"),
    (r"tex(ct|civ)?app.*", "texapp"),
    (r"cal(ct)?app(\d.*)?", "calctapp"),
    (r"ill(ct)?app.*", "illappct"),
    (r"mo(ct)?app.*", "moctapp"),
    (r"la(ct)?app.*", "lactapp"),
    (r"ohio(ct)?app.*", "ohioctapp"),
    (r"pasuper", "pasuperct"),
    (r"us|ussupct", "scotus"),
    (r"cadc|dccircuit", "cadc"),
    (r"cafed|federalcircuit", "cafc"),
    (r"dc", "dc"),
)
_COMPILED_FORMS = [(re.compile(pattern), court) for pattern, court in _LOCAL_FORMS]
_LONG_STATE_NAMES = {"calif": "cal", "penn": "pa", "wisc": "wis", "ore": "or", "texas": "tex", "hawaii": "haw"}
_COURT_OF_APPEALS = re.compile(r"ca(?:\d+|dc|fc)|scotus")
_RENAMED_HIGH_COURTS = {"Kentucky", "Maryland"}
_SHOWN_AS = {"scotus": "U.S.", "ca3": "3d Cir.", "ny": "N.Y.", "dc": "D.C."}


@cache
def _courts() -> dict[str, dict[str, Any]]:
    import courts_db

    return {court["id"]: court for court in courts_db.courts}


@cache
def _by_abbreviation() -> dict[str, str]:
    # Where courts share an abbreviation, the shortest id is the main one.
    longest_first = sorted(_courts().values(), key=lambda court: -len(court["id"]))
    return {squash(court["citation_string"]): court["id"] for court in longest_first if court["citation_string"]}


@lru_cache(maxsize=4096)
def court_id(written: str) -> str | None:
    """Return the id of the court, if the abbreviation names one beyond doubt."""
    text = squash(written).removesuffix("supremecourt")
    for number, ordinal in enumerate(_ORDINALS, 1):
        text = text.replace(f"{ordinal}cir", f"{number}cir")
    text = re.sub(r"^bap(\d+\w\w?cir)$", r"\1bap", text)
    if circuit := _CIRCUIT.fullmatch(text):
        number = int(circuit[1] or circuit[2])
        return f"ca{number}" if 1 <= number <= len(_ORDINALS) else None
    if local := next((court for form, court in _COMPILED_FORMS if form.fullmatch(text)), None):
        return local
    spellings = [text, re.sub(r"(?<!ct)app$", "ctapp", text)]
    spellings += [text.removesuffix(long) + short for long, short in _LONG_STATE_NAMES.items() if text.endswith(long)]
    return next((_by_abbreviation()[spelling] for spelling in spellings if spelling in _by_abbreviation()), None)


def is_known(court: str) -> bool:
    return court in _courts()


def is_federal(court: str) -> bool:
    return _courts().get(court, {}).get("system") == "federal"


def federal() -> list[str]:
    return list(filter(is_federal, _courts()))


def is_federal_appellate(court: str) -> bool:
    return bool(_COURT_OF_APPEALS.fullmatch(court))


def state(court: str) -> str | None:
    facts = _courts().get(court, {})
    return facts["location"] if facts.get("system") == "state" else None


@cache
def of_state(name: str | None) -> list[str]:
    """List the courts at the head of each branch of a state's system."""
    return sorted({_lineage(court)[-1] for court in _courts() if state(court) == name}) if name else []


def abbreviation(court: str) -> str:
    facts = _courts().get(court, {})
    return str(_SHOWN_AS.get(court) or facts.get("citation_string") or facts.get("name") or court)


def differ(one: str | None, other: str | None) -> bool:
    """Whether two courts are known, and neither is a part or an earlier form of the other."""
    if not one or not other or one == other or one not in _courts() or other not in _courts():
        return False
    if one in _lineage(other) or other in _lineage(one):
        return False
    first, second = _courts()[one], _courts()[other]
    if first["location"] != second["location"] or first["system"] != second["system"]:
        return True
    if first["system"] == "federal":
        return first["type"] == second["type"] or is_federal_appellate(one) or is_federal_appellate(other)
    # A state's lower courts have had too many names to be told apart safely, and so have some of the highest.
    return first["type"] == second["type"] == "appellate" and first["location"] not in _RENAMED_HIGH_COURTS


def _lineage(court: str) -> list[str]:
    parent = _courts().get(court, {}).get("parent")
    return [court, *(_lineage(parent) if parent else ())]
