"""The findings that a case citation can draw."""

from verify_refs.core.model import Rule, Severity
from verify_refs.legal import rules as shared

PAGE_IN_ANOTHER_CASE = Rule(
    "page-in-another-case",
    Severity.ERROR,
    "The cited page starts, or lies inside, an opinion with another name.",
    "A case can be reported under a caption that shares no word with its usual name, as consolidated cases are.",
    "Open the linked opinion. If it is the case that you mean, accept the reference; if not, remove the citation.",
)
CASE_NOT_FOUND = Rule(
    "case-not-found",
    Severity.ERROR,
    "The case was looked for by citation, by name and, for a federal court, by docket, and no source has it.",
    "The free sources lack a few real cases in a hundred, mostly unpublished, sealed or very recent ones.",
    "Pull the case from Westlaw, Lexis or the court. If it is real, accept the reference; if not, remove it.",
)
NO_SUCH_REPORTER = Rule(
    "no-such-reporter",
    Severity.ERROR,
    "The reporter never had the cited series, such as F.5th.",
    "A series that began after this release of verify-refs is unknown to it.",
    "Find the case itself and copy its citation, or remove it.",
)
IMPOSSIBLE_VOLUME = Rule(
    "impossible-volume",
    Severity.WARNING,
    "The reporter has no such volume, or was not being published in the cited year.",
    "A footnote mark or a line number can run into the volume, and a few cases are printed years late.",
    "Check the volume, the series and the year against the case itself.",
)
COURT_NOT_IN_YEAR = Rule(
    "court-not-in-year",
    Severity.WARNING,
    "A neutral citation names a year in which its court did not exist, or did not yet number its decisions.",
    "Publishers have given such numbers to older cases, and some of the dates are second-hand.",
    "Find the case itself and copy its citation, or remove it.",
)
WRONG_CITATION = Rule(
    "wrong-citation",
    Severity.WARNING,
    "A case of this name exists, at another page or volume. It is an error unless the two are one slip apart.",
    "Two decisions in one lawsuit share a name, and the sources may hold only the other.",
    "Check that the case found is the one that you mean, and use its citation.",
)
WRONG_NAME = Rule(
    "wrong-case-name",
    Severity.WARNING,
    "The case at this citation has only part of the cited name, and another year or court: an error. It is a note for "
    "an official's successor, a misspelling, or parties the other way round.",
    "Captions change when an official is succeeded, a pseudonym is dropped or cases are joined.",
    "Open the linked opinion and compare the parties.",
)
WRONG_YEAR = Rule(
    "wrong-case-year",
    Severity.WARNING,
    "The case was decided in another year.",
    "A source may give the date of an amended opinion or of a rehearing.",
    "Use the year of the decision.",
)
WRONG_DATE = Rule(
    "wrong-case-date",
    Severity.WARNING,
    "The case was decided on another day of the cited year. It is a note if the source's day is up to a week earlier "
    "or four months later.",
    "A source may give the day on which a decision was entered, amended or argued, or a rehearing denied.",
    "Use the date on the decision itself.",
)
WRONG_JUDGE = Rule(
    "wrong-judge",
    Severity.WARNING,
    "The opinion is signed by another judge than the one that the citation or its sentence names.",
    "A source's text may be badly scanned, or lack a separate opinion.",
    "Correct the name. For a separate opinion, add “concurring” or “dissenting”.",
)
WRONG_COURT = Rule(
    "wrong-court",
    Severity.WARNING,
    "The case was decided by another court.",
    "A source may file a case under a court's later name.",
    "Correct the court, and consider whether the case still binds yours.",
)
WRONG_PARALLEL = Rule(
    "wrong-parallel",
    Severity.WARNING,
    "A parallel citation, or one in the subsequent history, does not lead to this case. It is an error if a "
    "ruling on the merits is cited to another dispute.",
    "A case can change its name on appeal, and a source's own parallel citation can be mistyped.",
    "Correct or remove that citation.",
)
SHORT_FORM_MISMATCH = Rule(
    "short-form-mismatch",
    Severity.WARNING,
    "A short citation's name or volume disagrees with the full citation in the same document.",
    "The short form may use a nickname, or point to a case that is never cited in full.",
    "Make the short form agree with the full citation.",
)
PIN_OUTSIDE_CASE = Rule(
    "pin-outside-case",
    Severity.WARNING,
    "The pin cite is not among the case's pages.",
    'An "Id." may point to something other than the case before it, and a pin may use a parallel reporter\'s pages.',
    "Find the passage and cite its page.",
)
QUOTE_NOT_FOUND = shared.QUOTE_NOT_FOUND
QUOTE_IN_OTHER_CASE = Rule(
    "quote-in-other-case",
    Severity.WARNING,
    "The quoted words are not in the case that they seem to be given to, but are in another that is cited close by.",
    "The sentence may give them to that other case already, in a way that was not understood.",
    "Put the citation of the case that has the words straight after the quotation.",
)
QUOTE_ALTERED = shared.QUOTE_ALTERED
QUOTE_ON_OTHER_PAGE = Rule(
    "quote-on-other-page",
    Severity.WARNING,
    "The quotation is in the opinion, but not on the cited page.",
    "A source's page marks can be missing or misplaced.",
    "Correct the pin cite.",
)
QUOTE_NOT_MAJORITY = Rule(
    "quote-not-majority",
    Severity.WARNING,
    "The quotation is only in a dissent, a concurrence or the headnotes, and the citation doesn't say so. "
    "Or it is the court's own, and is cited to a dissent.",
    "A source may label an opinion wrongly.",
    "Add a parenthetical that names the separate opinion.",
)
PART_UNCHECKED = Rule(
    "case-part-unchecked",
    Severity.NOTE,
    "The case was found, but a part of its citation, such as a party, a pin or a judge, could not be compared.",
    "It makes no claim that the part is wrong.",
    "Check that part by hand.",
)
QUOTE_UNCHECKED = shared.QUOTE_UNCHECKED

ALL = tuple(value for value in list(globals().values()) if isinstance(value, Rule))
