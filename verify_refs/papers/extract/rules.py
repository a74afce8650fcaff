"""The findings that need no look-up."""

from verify_refs.core.model import Rule, Severity

UNDEFINED_KEY = Rule(
    "undefined-citation-key",
    Severity.ERROR,
    meaning="A LaTeX or Pandoc file cites a key that none of the project's bibliographies defines.",
    when_wrong="The entry is in a bibliography outside the project, or a macro defines it while the document is built.",
    remedy="Correct the key, or add the work's entry to the bibliography.",
)
DUPLICATE_KEY = Rule(
    "duplicate-citation-key",
    Severity.WARNING,
    meaning="Two entries of one BibTeX file have the same key, so the second can never be cited.",
    when_wrong="The file is a list of works that no document cites by key.",
    remedy="Remove one of the entries, or give it a key of its own.",
)

RULES = (UNDEFINED_KEY, DUPLICATE_KEY)
