"""Advice in the page's own words. Messages are written for the command line, where there are options and variables."""

import re

from msgspec.structs import replace

from verify_refs import catalogue
from verify_refs.core.model import Finding, Reference, Report

_SENTENCE_END = re.compile(r"(?<=[.?!])\s(?=[A-Z`])|\n")
_FOR_THE_TERMINAL = re.compile(
    r"`(?:verify-refs|git) |(?<!\S)`?--(?:allow|offline|index|text-budget|no-cache|format|only|package|trust)\b"
    r"|`trusted-indexes`|\b(?:VERIFY_REFS_\w+|[A-Z]+_API_(?:TOKEN|KEY)|SSL_CERT_FILE)\b"
)
_REWORDED = [
    (re.compile(pattern), words)
    for pattern, words in [
        (r"because of --offline\. Run without it to check this\.", "because verify-refs was started offline."),
        (r"(?:[Gg]et a free token[^`]*|[Rr]un )`verify-refs login \w+`", "Choose “Enter a free key” on the page"),
        (r"Check [A-Z_]+, or Choose", "Choose"),
        (r": Choose", ". Choose"),
        (r", or raise --text-budget", ""),
        (r"; VERIFY_REFS_DEBUG=1 shows where", ""),
        (r" \((?:SSL_CERT_FILE [^()]*|HTTP \d{3})\)", ""),
        (r"answered with HTTP \d{3}", "is not working just now"),
        (r"It is not text in a known encoding.*", "It is not a document that can be read. Save it as DOCX or PDF."),
        (r"The run was interrupted", "The check was stopped"),
        (r"\bRun (?:it )?again\b", "Check again"),
        (r"\b(CourtListener|for want of a) token\b", r"\1 key"),
    ]
]


def in_plain_words(message: str) -> str:
    """A sentence that still needs a terminal after rewording is left out."""
    for pattern, words in _REWORDED:
        message = pattern.sub(words, message)
    if not _FOR_THE_TERMINAL.search(message):
        return message
    kept = [sentence for sentence in _SENTENCE_END.split(message) if not _FOR_THE_TERMINAL.search(sentence)]
    return " ".join(kept) or "This needs a change in how verify-refs is set up. Ask whoever installed it."


def reworded(report: Report) -> Report:
    files = tuple(replace(file, error=file.error and in_plain_words(file.error)) for file in report.files)
    return replace(report, files=files, references=tuple(map(_reference, report.references)))


def _reference(reference: Reference) -> Reference:
    return replace(
        reference,
        reason=reference.reason and in_plain_words(reference.reason),
        findings=tuple(_finding(each, reference) for each in reference.findings),
    )


def _finding(finding: Finding, reference: Reference) -> Finding:
    """Reword a finding that gives advice. Any other may quote the document, whose words must not change."""
    gives_advice = finding.reason_code or catalogue.KINDS[reference.kind].cited_in == "code"
    return replace(finding, message=in_plain_words(finding.message)) if gives_advice else finding
