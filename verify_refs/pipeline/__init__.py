"""Discover files > read and extract > the stages > merge. It names no kind, service or file format."""

from verify_refs.pipeline.job import Job
from verify_refs.pipeline.run import Run, run

__all__ = ["Job", "Run", "run"]
