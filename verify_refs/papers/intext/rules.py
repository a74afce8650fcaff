"""The findings about how a manuscript's text and its reference list fit together."""

from verify_refs.core.model import Rule, Severity

UNLISTED = Rule(
    "citation-without-entry",
    Severity.WARNING,
    meaning="The text cites a number, or an author and a year, that the reference list doesn't have.",
    when_wrong="It is no citation, or its entry is in another file or stands under another name.",
    remedy="Find the work and add its entry, or correct or remove the citation. Then check the document again.",
)
UNCITED = Rule(
    "uncited-entry",
    Severity.WARNING,
    meaning="The text cites most entries of the reference list, but not this one.",
    when_wrong="It is cited in a picture or in a separate supplement, or the list also holds further reading.",
    remedy="Cite the work, or remove its entry.",
)
OTHER_YEAR = Rule(
    "citation-year-differs",
    Severity.WARNING,
    meaning="The text cites these authors with another year than their entry has, and never with the entry's year.",
    when_wrong="The text means another work of theirs, which then has no entry and was not checked.",
    remedy="Correct the year that is wrong, or add the other work's entry.",
)
DUPLICATE = Rule(
    "duplicate-entry",
    Severity.WARNING,
    meaning="A manuscript's reference list has one work twice.",
    when_wrong="They are two works with the same first author, title and year, and the entries omit what differs.",
    remedy="Keep one entry, and point the citations of both to it.",
)

RULES = (UNLISTED, UNCITED, OTHER_YEAR, DUPLICATE)
