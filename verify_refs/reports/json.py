"""The report for programs. docs/report.schema.json describes it."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from verify_refs import __version__
from verify_refs.core.model import File, ReasonCode, Reference, Report


class JsonReport(Struct, frozen=True):
    """The output of `verify-refs check --format json`. Later versions may add fields."""

    schema: Literal[1]
    version: Annotated[str, Meta(description="Of verify-refs.")]
    created_at: str
    looked_up: Annotated[bool, Meta(description="False for `extract`, where most verdicts are null.")]
    interrupted: bool
    exit_status: Literal[0, 1, 3]
    summary: Annotated[dict[str, int], Meta(description="How many references have each verdict.")]
    suppressed: Annotated[dict[str, int], Meta(description="Counts: settings, comments, sign_offs, excluded_files.")]
    allowed: Annotated[list[ReasonCode], Meta(description="What may stay unchecked without exit status 3.")]
    files: tuple[File, ...]
    references: tuple[Reference, ...]

    @classmethod
    def of(cls, report: Report) -> "JsonReport":
        return cls(
            schema=1,
            version=__version__,
            created_at=report.created_at,
            looked_up=report.looked_up,
            interrupted=report.interrupted,
            exit_status=report.exit_status,
            summary=report.summary,
            suppressed=report.suppressed,
            allowed=sorted(report.allowed),
            files=report.files,
            references=report.references,
        )


def render(report: Report) -> str:
    return msgspec.json.format(msgspec.json.encode(JsonReport.of(report))).decode() + "\n"


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(JsonReport)}
