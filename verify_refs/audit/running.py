"""Checking each answer as a document of its own."""

from collections.abc import Sequence

from verify_refs.audit import measures
from verify_refs.audit.answers import ModelAnswer
from verify_refs.core.progress import Progress
from verify_refs.core.settings import Settings
from verify_refs.documents import Source
from verify_refs.pipeline import Job, Run


def check_answers(
    answers: Sequence[ModelAnswer], read_as: str, settings: Settings, progress: Progress
) -> list[measures.Checked]:
    by_path = {f"{answer.line}/{read_as}": answer for answer in answers}
    sources = [Source.of_text(path, answer.text) for path, answer in by_path.items()]
    run = Run(Job(sources, may_spawn=True), settings, progress)
    results = [measures.checked(by_path[document.files[0].path], document) for document in run.documents()]
    if run.interrupted:
        raise KeyboardInterrupt  # figures on some of the answers would mislead; the look-ups so far are cached
    return results
