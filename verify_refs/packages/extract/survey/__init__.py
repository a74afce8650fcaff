"""What a project says about itself. Each part is worked out once, when a file first needs it."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar

from verify_refs.core.project import Project
from verify_refs.packages.ecosystem import Ecosystem
from verify_refs.packages.ecosystems import ECOSYSTEMS

Context = TypeVar("Context")


def survey(project: Project, surveyor: Callable[[Ecosystem, Project], Context], ecosystem: str) -> Context:
    """Returns what `surveyor` makes of one ecosystem in a project, which is worked out once."""
    context: Context = project.survey(_for_ecosystem(surveyor, ecosystem))
    return context


@cache
def _for_ecosystem(surveyor: Callable[[Ecosystem, Project], Any], ecosystem: str) -> Callable[[Project], Any]:
    return partial(surveyor, ECOSYSTEMS[ecosystem])
