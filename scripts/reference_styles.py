"""Prints bibliographic records in many citation styles, with each character's field, as training data."""

import random
import re
from collections.abc import Callable
from typing import Any

Record = dict[str, Any]
Name = Callable[[str, str], str]


def _initials(given: str, stop: str = ".", gap: str = " ") -> str:
    return gap.join("-".join(part[0] + stop for part in word.split("-") if part) for word in given.split())


NAMES: dict[str, Name] = {
    "full": lambda given, family: f"{given} {family}",
    "inverted": lambda given, family: f"{family}, {given}",
    "initials": lambda given, family: f"{_initials(given)} {family}",
    "tight": lambda given, family: f"{_initials(given, gap='')} {family}",
    "apa": lambda given, family: f"{family}, {_initials(given)}",
    "harvard": lambda given, family: f"{family}, {_initials(given, gap='')}",
    "dotted": lambda given, family: f"{family} {_initials(given, gap='')}",
    "vancouver": lambda given, family: f"{family} {_initials(given, '', '')}",
    "surname": lambda given, family: family,
}
# The form of the first name and of the others, what parts them, what comes before the last, and the whole reference.
# <...> is printed for journals, [[...]] for proceedings; a part between two bars is left out if a field of it is empty.
STYLES = [
    ("full", "full", ", ", ", and ", "{A}. {T}. <{J}|, {V}|({I})|:{P}|>[[In {C}|, pages {P}|]], {Y}."),
    ("full", "full", ", ", ", and ", "{A}. {T}. <{J}|, {V}|({I})|:{P}|>[[In {C}|, pp. {P}|. {B}|]], {Y}."),
    ("full", "full", ", ", ", and ", "{A}. {Y}. {T}. <{J}|, {V}|({I})|:{P}|>[[In {C}|, pages {P}|, {L}. {B}|]]."),
    ("full", "full", ", ", ", and ", "{A}. {Y}. {T}. <{J}| {V}|, {I}| ({Y})|, {P}|>[[In {C}|. {B}, {L}|, {P}|]]."),
    ("full", "full", ", ", " and ", "{A}. {T}. <{J}>[[{C}]], {Y}."),
    ("full", "full", ", ", ", and ", "{A}. {T}, {Y}."),
    ("full", "full", ", ", ", and ", "{A}. {T}. {Y}."),
    ("full", "full", ", ", ", ", "{A}: {T}. <{J}| {V}|({I})|: {P}| ({Y})>[[{C} {Y}|: {P}|]]"),
    ("full", "full", ", ", " and ", "{A}. “{T}”. In: <{J}| {V}|.{I}| ({Y})>[[{C}. {Y}]]|, pp. {P}|."),
    ("full", "full", ", ", ", and ", "{A}, {T}, <{J}| {V}| ({Y})|, no. {I}|, {P}|>[[{C}, {Y}|, pp. {P}|]]."),
    ("initials", "initials", ", ", ", and ", "{A}. {T}. <{J}|, {V}|({I})|:{P}|>[[In {C}|, pages {P}|]], {Y}."),
    ("initials", "initials", ", ", ", and ", "{A}, “{T},” <{J}|, vol. {V}|, no. {I}|>[[in {C}]]|, pp. {P}|, {Y}."),
    ("initials", "initials", ", ", ", and ", "{A}, {T}, <{J}| {V}|, {P}|>[[in {C}]] ({Y})."),
    ("initials", "initials", ", ", ", ", "{A}, {T}. <{J}| {V}|, {P}|>[[{C}]] ({Y})."),
    ("tight", "tight", ", ", ", ", "{A}, {T}, <{J}| {V}| ({I})| ({Y})| {P}|>[[in: {C}|, {B}|, {Y}|, pp. {P}|]]."),
    ("apa", "apa", ", ", ", & ", "{A} ({Y}). {T}. <{J}|, {V}|({I})|, {P}|>[[In {C}| (pp. {P})|. {B}|]]."),
    ("apa", "apa", ", ", ", & ", "{A} ({Y}). {T}. <{J}>[[{C}]]."),
    ("apa", "apa", ", ", " and ", "{A} {T}. <{J}|, {V}|({I})|:{P}|>[[In {C}|, pp. {P}|]], {Y}."),
    ("apa", "apa", ", ", " & ", "{A} {T}. <{J}| {V}|, {P}|>[[In {C}| {P}|]] ({Y})."),
    ("apa", "apa", "; ", "; and ", "{A} {Y}. {T}. <{J}|, {V}|({I})|: {P}|>[[In {C}|, {P}|]]."),
    ("apa", "apa", ", ", ", and ", "{A}: {T}, <{J}|, {V}|>[[in: {C}]]|, {P}|, {Y}."),
    ("apa", "initials", ", ", ", and ", "{A} ({Y}), {T}, <{J}|, {V}|({I})|>[[in {C}]]|, {P}|."),
    ("harvard", "harvard", "; ", "; ", "{A} {T}. <{J} {Y}|, {V}|, {P}|>[[In {C}|, {L}|, {Y}|; pp. {P}|]]."),
    ("harvard", "harvard", ", ", ", ", "{A}: {T}. <{J}| {V}|({I})|, {P}|>[[In: {C}|, pp. {P}|. {B}, {L}|]] ({Y})"),
    ("harvard", "harvard", ", ", ", ", "{A}, {Y}. {T}. <{J}| {V}| ({I})|, {P}|>[[In: {C}|, pp. {P}|]]."),
    ("harvard", "harvard", ", ", " and ", "{A} ({Y}) ‘{T}’, <{J}|, {V}|({I})|>[[in {C}]]|, pp. {P}|."),
    ("dotted", "dotted", ", ", " & ", "{A} ({Y}) {T}. <{J}|, {V}|>[[{C}]]|, {P}|."),
    ("vancouver", "vancouver", ", ", ", ", "{A}. {T}. <{J}. {Y}|;{V}|({I})|:{P}|>[[In: {C}; {Y}|. p. {P}|]]."),
    ("vancouver", "vancouver", ", ", ", ", "{A}. {Y} {T}. <{J}| {V}|>[[In {C}]]|, {P}|."),
    ("vancouver", "vancouver", ", ", ", ", "{A}. {Y}. {T}. <{J}| {V}|({I})|:{P}|>[[In: {C}|. {L}: {B}|, {P}|]]"),
    ("inverted", "full", ", ", ", and ", "{A}. {Y}. “{T}.” <{J}| {V}| ({I})|: {P}|>[[In {C}|, {P}|]]."),
    ("inverted", "full", ", ", ", and ", '{A}. "{T}." <{J}|, vol. {V}|, no. {I}|>[[{C}]], {Y}|, pp. {P}|.'),
    ("inverted", "inverted", ", ", ", and ", "{A}. {T}. <{J}|, {V}|({I})|:{P}|>[[In {C}|, pp. {P}|]], {Y}."),
    ("inverted", "inverted", "; ", "; ", "{A} ({Y}): {T}. In: <{J}| {V}| ({I})|>[[{C}]]|, S. {P}|."),
    ("full", "full", ", ", ", and ", '"{T}" by {A} ({Y})|{D}|'),
    ("full", "full", ", ", " and ", '"{T}" by {A}, <{J}>[[{C}]], {Y}.|{D}|'),
    ("surname", "surname", ", ", " & ", '"{T}" ({A}, {Y})|{D}|'),
    ("surname", "surname", ", ", " & ", '"{T}" – {A}, <{J}>[[{C}]] {Y}'),
    ("surname", "surname", ", ", " and ", '{A} ({Y}), "{T}", <{J}>[[{C}]].|{D}|'),
    ("surname", "surname", ", ", " and ", "{A}, {T}, <{J}>[[{C}]] {Y}"),
    ("apa", "apa", ", ", ", & ", "{A} ({Y}). {T}. <{J}|, {V}|({I})|, {P}|>[[{C}]].|{D}|"),
    ("harvard", "harvard", "; ", "; ", "{A} {J} {Y}|, {V}| ({I})|, {P}|."),
    ("tight", "tight", ", ", ", and ", "{A}, {J}| {V}|, {P}| ({Y})."),
    ("tight", "tight", ", ", ", ", "{A}, {J}| {V}| ({Y})| {P}|."),
    ("initials", "initials", ", ", " and ", "{A}, {J}, {Y}|, {V}|, {P}|."),
    ("apa", "apa", ", ", ", & ", "{A} {Y}, {J}|, {V}|, {P}|"),
]
LABELS = {"A": "author", "T": "title", "J": "journal", "C": "container", "Y": "date", "V": "volume", "I": "volume"}
LABELS |= {"P": "pages", "B": "publisher", "L": "place", "D": "note"}
PUBLISHERS = ["Springer", "IEEE", "ACM", "PMLR", "Association for Computational Linguistics", "AAAI Press", "MIT Press"]
PLACES = ["Online", "New York, NY, USA", "Berlin, Heidelberg", "Vancouver, Canada", "Florence, Italy", "Cham", "Seoul"]
GROUPS = ["OpenAI", "World Health Organization", "R Core Team", "Gemini Team", "DeepSeek-AI", "IPCC", "Anthropic"]
REMARKS = [
    " - This paper introduces {}.",
    " This study examines {}.",
    ": a survey of {}.",
    " – The authors discuss {}.",
]
TAILS = [" doi: {doi}.", " https://doi.org/{doi}", " doi:{doi}", " URL https://example.org/a.", " [CrossRef] [PubMed]"]


def printed(record: Record, remark: str, chance: random.Random) -> tuple[str, list[str]] | None:
    """A reference, and a label for each of its characters. None if the style that was drawn doesn't suit the record."""
    *name_forms, template = chance.choice(STYLES[:7] if record.get("arxiv") and chance.random() < 0.4 else STYLES)
    values = _values(record, remark, chance) | {"A": _authors(record, *name_forms, chance)}
    in_proceedings = "proceedings" in record.get("type", "") or "conference" in record.get("type", "")
    if "{T}" not in template and (in_proceedings or record.get("arxiv")):
        return None
    template = re.sub(r"<.*?>|\[\[|\]\]" if in_proceedings else r"\[\[.*?\]\]|[<>]", "", template)
    text, labels = "", []
    for part in template.split("|"):
        if all(values[field] for field in re.findall(r"\{(\w)\}", part)):
            for place, piece in enumerate(re.split(r"\{(\w)\}", part)):
                # A title's question mark, or an initial's full stop, takes the place of the style's own stop.
                addition = values[piece] if place % 2 else piece.removeprefix("." * text.endswith((".", "?", "!")))
                text += addition
                labels += [LABELS[piece] if place % 2 else ""] * len(addition)
    tail = chance.choice(TAILS).format(doi=record.get("doi", "10.1000/1")) if chance.random() < 0.25 else ""
    return text + tail, labels + ["note"] * len(tail)


def _values(record: Record, remark: str, chance: random.Random) -> dict[str, str]:
    title, venue = record["title"].rstrip("."), record.get("venue", "")
    if chance.random() < 0.5:
        title = re.sub(r"(?<!^)(?<![:?.] )\b[A-Z][a-z]*\b", lambda word: word[0].lower(), title)
    if arxiv := record.get("arxiv"):
        venue = chance.choice([f"arXiv preprint arXiv:{arxiv}"] * 3 + [f"arXiv:{arxiv}", f"CoRR, abs/{arxiv}", "arXiv"])
    elif (short := re.search(r"\b[A-Z]{3,7}\b", venue)) and chance.random() < 0.5:
        venue = chance.choice(["", "", "Proc. ", "Proceedings of "]) + short[0]
    elif chance.random() < 0.7:
        venue = venue.partition(", ")[0]
    return {
        "T": title,
        "J": venue,
        "C": venue,
        "Y": f"{record['year']}{chance.choice('ab') if chance.random() < 0.06 else ''}",
        "V": record.get("volume", ""),
        "I": record.get("issue", "") if record.get("volume") else "",
        "P": re.sub("-+", chance.choice("-––"), record.get("pages", "")) if chance.random() < 0.85 else "",
        "B": chance.choice(PUBLISHERS) if chance.random() < 0.3 else "",
        "L": chance.choice(PLACES) if chance.random() < 0.4 else "",
        "D": chance.choice(REMARKS).format(remark.lower().rstrip(".")) if chance.random() < 0.5 else "",
    }


def _authors(record: Record, first: str, others: str, comma: str, last: str, chance: random.Random) -> str:
    if chance.random() < 0.03:
        return chance.choice(GROUPS)
    names = [
        NAMES[others if place else first](author["given"], author["family"])
        if author.get("given")
        else author["family"]
        for place, author in enumerate(record["authors"])
    ]
    kept = chance.choice([1, 1, 3, 6, 10, 10, 10, 10])
    if len(names) > max(kept, 2):
        return comma.join(names[:kept]) + chance.choice([" et al.", ", et al."])
    last = last.lstrip(",") if len(names) == 2 and first != "inverted" and last != ", " else last
    return comma.join(names[:-1]) + last + names[-1] if len(names) > 1 else names[0]
