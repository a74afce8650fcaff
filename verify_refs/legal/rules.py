"""The findings that a quotation can draw, whether it is of a case or of a statute."""

from verify_refs.core.model import Rule, Severity

QUOTE_NOT_FOUND = Rule(
    "quote-not-found",
    Severity.ERROR,
    "The quoted words are not in the opinion or provision. "
    "Where the sentence may be quoting something else, it is a warning and the run is incomplete.",
    "The source's text may be badly scanned or incomplete, or the words may come from a headnote or from a statute "
    "as it once stood.",
    "Compare the nearest passage. Quote it exactly, or drop the quotation marks.",
)
QUOTE_ALTERED = Rule(
    "quote-altered",
    Severity.WARNING,
    "The passage is in the source, but a word is changed, its parts are out of order, or a gap or a bracket may "
    "change its sense. It is an error if the sense is reversed or several words are added unmarked.",
    "The source's text is an uncorrected scan, and a negation in a gap may bear only on words that are left out.",
    "Restore the source's words, or mark a change that keeps the sense with brackets or an ellipsis.",
)
QUOTE_UNCHECKED = Rule(
    "quote-unchecked",
    Severity.NOTE,
    "The quotation was not compared with its source. The source's text was not to be had, or the words are not in "
    "the nearest authority and nothing says whose they are.",
    "It makes no claim that the quotation is wrong.",
    "Do what the message says, or compare the quotation by hand and accept the reference.",
)
