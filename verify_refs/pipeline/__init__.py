"""Discover files > read and extract > look up in batches > judge > merge. It knows no service and no file format."""

from verify_refs.pipeline.job import Job
from verify_refs.pipeline.run import Run, run

__all__ = ["Job", "Run", "run"]
