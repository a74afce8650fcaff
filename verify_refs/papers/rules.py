"""The findings that a look-up of a paper can lead to."""

from verify_refs.core.model import Rule, Severity

NOT_FOUND = Rule(
    "paper-not-found",
    Severity.ERROR,
    meaning="Crossref and OpenAlex, or the field's own index, answered, and none has a work with this title.",
    when_wrong="The work is very new, or appeared at a workshop or in a journal that no index covers.",
    remedy="Find the work itself. If it exists, add its DOI or sign it off; if not, remove it and what rests on it.",
)
UNREGISTERED_IDENTIFIER = Rule(
    "unregistered-identifier",
    Severity.ERROR,
    meaning="The registry itself says that there is no such DOI, arXiv identifier or PubMed number.",
    when_wrong="The identifier was issued in the last few days, or the document's layout broke it.",
    remedy="Copy the identifier from the work's own page.",
)
WRONG_IDENTIFIER = Rule(
    "identifier-of-another-work",
    Severity.ERROR,
    meaning="The DOI, arXiv identifier or PubMed number leads to a work with another title and other authors.",
    when_wrong="The publisher registered wrong details, or the identifier is that of the book that holds the work.",
    remedy="Follow the link, then correct the identifier or the rest of the reference.",
)
WRONG_AUTHORS = Rule(
    "wrong-authors",
    Severity.ERROR,
    meaning="The work exists, but other people wrote it. One wrong name or a list that is cut short is a warning.",
    when_wrong="An author has changed their name, as the message then allows, or another work has the same title.",
    remedy='Copy the authors from the record. End a shortened list with "et al." or "and others".',
)
WRONG_TITLE = Rule(
    "wrong-title",
    Severity.WARNING,
    meaning="The work exists under a title that differs. One that is another, or says the opposite, is an error.",
    when_wrong="The reference gives the title of an earlier version.",
    remedy="Copy the title from the record.",
)
UNCONFIRMED_SUBTITLE = Rule(
    "subtitle-unconfirmed",
    Severity.WARNING,
    meaning="The work exists, but the cited title has a subtitle or other words that no record of it has.",
    when_wrong="The publisher registered the title without its subtitle, as many do.",
    remedy="Compare the title with the work's first page.",
)
WRONG_YEAR = Rule(
    "wrong-year",
    Severity.WARNING,
    meaning="No version of the work is within a year of the cited one. A year that is one off is a note.",
    when_wrong="The reference is to a reprint or a version that no index holds.",
    remedy="Give the year of the version that you used.",
)
WRONG_VENUE = Rule(
    "wrong-venue",
    Severity.WARNING,
    meaning="The work appeared in another journal or at another conference, or only as a preprint.",
    when_wrong="The journal has changed its name, or the work also appeared at a workshop that no index covers.",
    remedy="Give the venue from the record.",
)
WRONG_PLACE = Rule(
    "wrong-volume-or-page",
    Severity.WARNING,
    meaning="The article is in another volume or issue of the journal, or on other pages.",
    when_wrong="The journal has two numberings, such as an old and a new series.",
    remedy="Give the volume, issue and pages from the record.",
)
UNCONFIRMED_VENUE = Rule(
    "venue-unconfirmed",
    Severity.WARNING,
    meaning="The work was found only as a preprint, or as another sort of publication than the one that is cited.",
    when_wrong="It was accepted lately, or the venue is one that the indexes don't cover.",
    remedy="Look for the work in the venue's own contents, or cite the preprint.",
)
NOT_COMPARED = Rule(
    "part-not-compared",
    Severity.NOTE,
    meaning="The work was found, but its records lack a part that the reference gives, or give it in another form.",
    when_wrong="The note says nothing against that part.",
    remedy="Compare that part with the work itself, if it matters.",
)
UNEXPLAINED_TEXT = Rule(
    "unexplained-text",
    Severity.WARNING,
    meaning="The entry also holds an identifier, or words and a year, that are not the found work's.",
    when_wrong="The words are a remark, or tell of a reprint.",
    remedy="Give each work an entry of its own, or check the second one by hand.",
)
RETRACTED = Rule(
    "retracted",
    Severity.ERROR,
    meaning="The work has been retracted. Where the reference itself says so, this is a note.",
    when_wrong="You cite it in order to discuss its retraction.",
    remedy='Read the notice. Remove the reference, or put "(retracted)" after its title.',
)
WITHDRAWN = Rule(
    "withdrawn",
    Severity.WARNING,
    meaning="Its authors or its publisher have withdrawn the work.",
    when_wrong="It was withdrawn only because it was a duplicate, or was merged into another work.",
    remedy="Read the notice, and cite what replaces the work, if anything does.",
)
CONCERN = Rule(
    "expression-of-concern",
    Severity.WARNING,
    meaning="The journal has expressed concern about the work or retracted a part of it, or its notices disagree.",
    when_wrong="The concern has since been resolved, and the publisher hasn't recorded that.",
    remedy="Read the notice before relying on the work.",
)
NOTICES_UNCHECKED = Rule(
    "retraction-unchecked",
    Severity.NOTE,
    meaning="The work was found, but no source that records its retraction or withdrawal could be asked about it.",
    when_wrong="The DOI is not one of Crossref's, which would then have nothing to say about it.",
    remedy="Run again later.",
)

RULES = (
    NOT_FOUND,
    UNREGISTERED_IDENTIFIER,
    WRONG_IDENTIFIER,
    WRONG_AUTHORS,
    WRONG_TITLE,
    UNCONFIRMED_SUBTITLE,
    WRONG_YEAR,
    WRONG_VENUE,
    WRONG_PLACE,
    UNCONFIRMED_VENUE,
    NOT_COMPARED,
    UNEXPLAINED_TEXT,
    RETRACTED,
    WITHDRAWN,
    CONCERN,
    NOTICES_UNCHECKED,
)
