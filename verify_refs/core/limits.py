"""Sizes past which input is refused. docs/limits.md states them for users."""

MEGABYTE = 1_000_000

FILE_BYTES = 200 * MEGABYTE
UPLOAD_BYTES = 100 * MEGABYTE  # to the page of `serve`
TEXT_BYTES = 50 * MEGABYTE
EXPANDED_BYTES = 200 * MEGABYTE  # what the parts that we read of one DOCX or ODT archive may unpack to
XML_TAGS = 10_000_000  # in those parts; each takes some 130 bytes of memory, however short it is
PAGES = 5_000
NESTING = 200
INCLUDES = 1_000  # files that the inputs pull in through -r, \input and the like
REFERENCES = 1_000_000  # in one report; --format jsonl streams and has no such limit
REPLY_BYTES = 100 * MEGABYTE
FIELD_CHARACTERS = 300  # the longest title or name that is sent to a service
READ_SECONDS = 120  # for reading one file and extracting from it
DUMP_LINE_BYTES = 100 * MEGABYTE
