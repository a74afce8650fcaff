"""Prints bibliographic records in many citation styles, with each character's field, as training data."""

import random
import re
from collections.abc import Callable
from typing import Any

Record = dict[str, Any]
Example = tuple[str, list[str]]  # a string, and a label for each character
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
    ("dotted", "dotted", ", ", " and ", "{A} {Y} {T} <{J}| {V}|>[[{C}]]| {P}|"),
    ("vancouver", "vancouver", ", ", ", ", "{A} ({Y}) {T}. <{J}| {V}|({I})|: {P}|>[[In: {C}|, pp {P}|]]."),
    ("harvard", "harvard", ", ", ", and ", "{A} ({Y}). {T}. <{J}| {V}|, {P}|>[[In {C}|, {P}|]]."),
    ("harvard", "harvard", "; ", "; ", "{A} {J} {Y}|, {V}| ({I})|, {P}|."),
    ("tight", "tight", ", ", ", and ", "{A}, {J}| {V}|, {P}| ({Y})."),
    ("tight", "tight", ", ", ", ", "{A}, {J}| {V}| ({Y})| {P}|."),
    ("initials", "initials", ", ", " and ", "{A}, {J}, {Y}|, {V}|, {P}|."),
    ("apa", "apa", ", ", ", & ", "{A} {Y}, {J}|, {V}|, {P}|"),
]
# Books, reports, theses, chapters, software and web pages. {K} says what the work is; {E} are editors.
OTHER_STYLES = [
    *["{A}. {T}. {L}: {B}, {Y}.", "{A}. {T}. {L}: {B}; {Y}.", "{A}. {Y}. {T}. {L}: {B}.", "{A}. {T}. {B}, {L}, {Y}."],
    *["{A} ({Y}). {T}| ({N})|. {L}: {B}.", "{A} ({Y}). {T}| ({N})|. {B}.", "{A} ({Y}) {T}|, {N}|. {B}, {L}"],
    *["{A}, {Y}. {T}|, {N}|. {B}, {L}.", "{A}. {T}|, {N}|; {B}: {L}, {Y}|; pp. {P}|.", "{A}. {T}|. {N}|. {B}, {Y}."],
    *["{A}, {T}|, {N}| ({L}: {B}, {Y}).", "{A}, {T} ({B}, {L}, {Y}).", "{A} {T} ({B}, {Y}).", "{A}, {T}, {L} {Y}."],
    *[
        "{A}, {T}|, {N}|, {B}, {L}, {Y}.",
        "{A}: {T}. {B}, {L} ({Y})",
        "{A}. {Y}. {T}. {B}, {L}.",
        "{A}. {T}; {Y}.",
        "{A}. {Y}. {T}. {K}. {L}: {B}|, {P}|.",
        "{A}. {Y}. {T}. {L}: {B}. Available at {U}.",
        "{T}. {L}: {B}, {Y}.",
    ],
    *["{A}. {T}. {K}, {B}, {Y}.", "{A} ({Y}). {T}. {K}, {B}, {L}.", "{A}, {T}, {K}, {B}, {Y}.", "{A}. {Y}. {T}. {K}."],
    *["{A}, “{T},” {K}, {B}, {L}, {Y}.", "{A} ({Y}). {T} [{K}]. {B}. {U}", "{A} ({Y}). {T}. {B}. {U}"],
    *["{A} ({Y}). {T}. Retrieved from {U}", "{A}. {T}. {U}, {Y}. Accessed: 2024-03-12.", "{A}. {T}, {Y}. URL {U}."],
    *["{A}. {Y}. {T}. Available at {U} (accessed 4 May 2021).", "{T}. Available online: {U} (accessed on 2 June {Y})."],
    *["{A}, {T}, {Y}. [Online]. Available: {U}", "{A}. {T} [Internet]. {L}: {B}; {Y}. Available from: {U}"],
    *[
        "{A} ({Y}). {T}. In {E} (Eds.), {C}| (pp. {P})|. {B}.",
        "{A}. {T}. In: {E}, editors. {C}. {L}: {B}; {Y}|. p. {P}|.",
    ],
    *[
        "{A} ({Y}) {T}. In: {E} (eds) {C}. {B}, {L}|, pp {P}|",
        "{A}. {Y}. “{T}.” In {C}, edited by {E}|, {P}|. {L}: {B}.",
    ],
    *[
        "{A}, {T}, in: {E} (Eds.), {C}, {B}, {L}, {Y}|, pp. {P}|.",
        "{A} {T}. In {C}; {E}, Eds.; {B}: {L}, {Y}|; pp. {P}|.",
    ],
]
LABELS = {"A": "author", "T": "title", "J": "journal", "C": "container", "Y": "date", "V": "volume", "I": "volume"}
LABELS |= {
    "P": "pages",
    "B": "publisher",
    "L": "place",
    "D": "note",
    "K": "note",
    "N": "note",
    "U": "note",
    "E": "editor",
}
PUBLISHERS = ["Springer", "IEEE", "ACM", "PMLR", "Association for Computational Linguistics", "AAAI Press", "MIT Press"]
PLACES = ["Online", "New York, NY, USA", "Berlin, Heidelberg", "Vancouver, Canada", "Florence, Italy", "Cham", "Seoul"]
PUBLISHERS += ["Elsevier", "Wiley", "Routledge", "Sage", "Zenodo", "CRC Press", "Springer-Verlag", "Dover", "Penguin"]
KINDS = ["PhD thesis", "Ph.D. dissertation", "Master's thesis", "Technical report", "Tech. Rep. 42", "Working Paper"]
KINDS += ["Doctoral dissertation", "Data set", "Computer software", "R package version 1.2-3", "Unpublished manuscript"]
EDITIONS = ["2nd ed.", "3rd edn", "4th edition", "Second edition", "2 vols", "Version 2.1"]
COUNTRIES = ["USA", "UK", "Germany", "China", "Brazil", "India", "Kenya", "Australia", "The Netherlands", "Switzerland"]
GROUPS = ["OpenAI", "World Health Organization", "R Core Team", "Gemini Team", "DeepSeek-AI", "IPCC", "Anthropic"]
REMARKS = [
    " - This paper introduces {}.",
    " This study examines {}.",
    ": a survey of {}.",
    " – The authors discuss {}.",
]
TAILS = [" doi: {doi}.", " https://doi.org/{doi}", " doi:{doi}", " URL https://example.org/a.", " [CrossRef] [PubMed]"]


def printed(record: Record, other: Record, stock: dict[str, list[str]], chance: random.Random) -> Example | None:
    """A reference, or None if the style that was drawn doesn't suit the record.

    `other` lends editors, a book's name and a remark. `stock` has the publishers, places and journals of real strings.
    """
    *name_forms, template = chance.choice(STYLES[:7] if record.get("arxiv") and chance.random() < 0.4 else STYLES)
    values = _values(record, other["title"], chance) | {"A": _authors(record, *name_forms, chance)}
    in_proceedings = "proceedings" in record.get("type", "") or "conference" in record.get("type", "")
    if chance.random() < 0.3:
        template, values = chance.choice(OTHER_STYLES), values | _other_values(values["T"], other, stock, chance)
        values["E"] = _authors(other, *name_forms, chance)
    elif "{T}" not in template and (in_proceedings or not record.get("volume")):
        return None
    elif record.get("volume") and not in_proceedings and chance.random() < 0.3:
        values["J"] = chance.choice(stock["journal"])
    template = re.sub(r"<.*?>|\[\[|\]\]" if in_proceedings else r"\[\[.*?\]\]|[<>]", "", template)
    text, labels = _filled(template, values)
    tail = chance.choice(TAILS).format(doi=record.get("doi", "10.1000/1")) if chance.random() < 0.25 else ""
    return text + tail, labels + ["note"] * len(tail)


def _filled(template: str, values: dict[str, str]) -> Example:
    text, labels = "", []
    for part in template.split("|"):
        if all(values[field] for field in re.findall(r"\{(\w)\}", part)):
            for place, piece in enumerate(re.split(r"\{(\w)\}", part)):
                # A title's question mark, or an initial's full stop, takes the place of the style's own stop.
                addition = values[piece] if place % 2 else piece.removeprefix("." * text.endswith((".", "?", "!")))
                text += addition
                labels += [LABELS[piece] if place % 2 else ""] * len(addition)
    return text, labels


def _other_values(title: str, other: Record, stock: dict[str, list[str]], chance: random.Random) -> dict[str, str]:
    def shortened(text: str) -> str:
        kept = " ".join(text.split()[: chance.choice([1, 2, 3, 4, 5, 7, 30, 30, 30])])
        return re.sub(r"(?: [a-z]{1,4})*[,:;]?$", "", kept)

    place = chance.choice(stock["place"])
    issuer = chance.choice(stock["publisher"] if chance.random() < 0.8 else PUBLISHERS)
    if chance.random() < 0.25:  # a report comes from a body with a long name
        issuer = ", ".join(chance.sample(stock["group"], chance.choice([1, 1, 2])))
    return {
        "T": shortened(title) + (f", version {chance.randint(1, 9)}" if chance.random() < 0.02 else ""),
        "C": shortened(other["title"]),
        "B": issuer,
        "L": f"{place}, {chance.choice(COUNTRIES)}" if chance.random() < 0.2 else place,
        "K": chance.choice(KINDS),
        "N": chance.choice(EDITIONS) if chance.random() < 0.3 else "",
        "U": "https://example.org/a",
    } | ({"A": chance.choice(GROUPS + stock["group"])} if chance.random() < 0.15 else {})


def _values(record: Record, remark: str, chance: random.Random) -> dict[str, str]:
    title, venue = record["title"].rstrip("."), record.get("venue", "")
    if chance.random() < 0.5:
        title = re.sub(r"(?<!^)(?<![:?.] )\b[A-Z][a-z]*\b", lambda word: word[0].lower(), title)
    if chance.random() < 0.04:  # in the field sciences a title often ends as an address does
        title += f" in {chance.choice(PLACES).partition(',')[0]}, {chance.choice(COUNTRIES)}"
    if chance.random() < 0.1:
        title = title.capitalize()  # as BibTeX's styles print it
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
    if chance.random() < 0.02:
        names = [chance.choice(GROUPS), *names]
    elif chance.random() < 0.02:
        names.append(f"the {chance.choice(['Lipid', 'ALSPAC', 'European Stroke', 'ADNI'])} Study Group")
    kept = chance.choice([1, 1, 3, 6, 10, 10, 10, 10])
    if len(names) > max(kept, 2):
        return comma.join(names[:kept]) + chance.choice(
            [" et al.", ", et al."] * 4 + [f", … {names[-1]}", " and others"]
        )
    last = last.lstrip(",") if len(names) == 2 and first != "inverted" and last != ", " else last
    return comma.join(names[:-1]) + last + names[-1] if len(names) > 1 else names[0]
