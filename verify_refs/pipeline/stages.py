"""What happens to a window's mentions between extraction and merging, in order."""

from collections.abc import Callable, Sequence

from verify_refs.pipeline import guessed_encodings, judging, misreadings, support, suppression
from verify_refs.pipeline.items import Context, Item

Stage = Callable[[Sequence[Item], Context], None]

STAGES: tuple[Stage, ...] = (
    suppression.hold_back_private_names,
    judging.judge,
    misreadings.reconsider,
    guessed_encodings.reconsider,
    support.compare_with_sources,
    suppression.lower_findings,
)
