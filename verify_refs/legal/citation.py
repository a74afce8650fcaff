"""A place in a brief that cites something."""

from dataclasses import dataclass, field


@dataclass
class Citation:
    start: int
    end: int
    close: int = field(default=0, kw_only=True)  # where its parentheticals and history end
