"""The rules that belong to no one kind."""

from verify_refs.core.model import Rule, Severity

UNCHECKED = Rule(
    "unchecked",
    Severity.WARNING,
    meaning="The reference should be checked and could not be. This says nothing about whether it exists.",
    when_wrong="It is never an accusation. The message gives the reason, such as an outage or a missing key.",
    remedy="Do what the reason says and run again, or check it by hand and record that with `verify-refs accept`.",
)
UNREAD_FILE = Rule(
    "unread-file",
    Severity.WARNING,
    meaning="A file, or a part of one, could not be read, or a document that should hold references showed none.",
    when_wrong="The file holds no references, or is broken on purpose, as test data may be.",
    remedy="Mend or save the file as the message says, or list it under `exclude` in the project's settings.",
)
IGNORE_WITHOUT_REASON = Rule(
    "ignore-without-reason",
    Severity.WARNING,
    meaning="A `verify-refs: ignore` comment gives no reason, so it was not followed.",
    when_wrong="The reason is on another line. It must follow on the comment's own.",
    remedy="Say why in the comment itself, after the word `ignore`.",
)
ADDED_WAIVER = Rule(
    "added-waiver",
    Severity.WARNING,
    meaning="The change adds an ignore comment, a sign-off or a setting, each of which can hide an invented reference.",
    when_wrong="It is never an accusation. It shows a reviewer what to look at.",
    remedy="Confirm that it is justified before you merge. A setting takes effect only after that.",
)
WEAK_SUPPORT = Rule(
    "weak-support",
    Severity.NOTE,
    meaning="The source is real, but no passage of its opinion or abstract is much like the sentence that cites it.",
    when_wrong="The source says it in other words, or a paper says it in its body. Only words are compared.",
    remedy="Read the source, from the closest passage on. If it doesn't say it, cite another or reword the sentence.",
)
READ_FROM_SCAN = Rule(
    "read-from-scan",
    Severity.NOTE,
    meaning="The reference was read from a picture by text recognition. No likely misreading explains its findings.",
    when_wrong="It is never an accusation. A poor scan can be misread in ways that were not tried.",
    remedy="Compare the reference as reported with the page, or check the file from which the page was printed.",
)
GUESSED_ENCODING = Rule(
    "guessed-encoding",
    Severity.NOTE,
    meaning="The reference has letters outside ASCII, in a file that doesn't say which encoding it is in.",
    when_wrong="It is never an accusation. If the letters are shown as you wrote them, the guess was right.",
    remedy="Otherwise save the file as UTF-8, and check it again.",
)
RULES = (UNCHECKED, UNREAD_FILE, READ_FROM_SCAN, GUESSED_ENCODING, IGNORE_WITHOUT_REASON, ADDED_WAIVER, WEAK_SUPPORT)
