"""Having each kind judge its mentions, side by side."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial

from msgspec.structs import replace

from verify_refs import catalogue
from verify_refs.core.progress import Progress
from verify_refs.core.settings import Settings
from verify_refs.lookup import Cache, Lookup
from verify_refs.net import Network, side_by_side
from verify_refs.pipeline.faults import check_in_isolation
from verify_refs.pipeline.items import Context, Item


@contextmanager
def open_sources(settings: Settings, progress: Progress) -> Iterator[Lookup]:
    with ExitStack() as stack:
        indexes = []
        for path in settings.indexes:
            from verify_refs.index.opening import open_index

            indexes.append(stack.enter_context(closing(open_index(path, catalogue.entry_makers()))))
        cache = stack.enter_context(closing(Cache(settings.cache_dir)))
        yield Lookup(settings, stack.enter_context(closing(Network(settings, progress))), cache, indexes)


def judge(items: Sequence[Item], context: Context) -> None:
    """Have each kind look up and judge its undecided mentions. The kinds work side by side."""
    lookup = context.lookup
    if lookup is None:
        return
    undecided = [item for item in items if item.judgement.verdict is None]
    lookup.network.progress.looking_up(
        (item.mention.claim, (item.mention.kind, item.mention.identity)) for item in undecided
    )
    by_kind: dict[str, list[Item]] = {}
    for item in undecided:
        by_kind.setdefault(item.mention.kind, []).append(item)
    side_by_side(partial(_judge_kind, lookup), by_kind.values(), on_interrupt=context.interrupt)


def _judge_kind(lookup: Lookup, items: list[Item]) -> None:
    mentions = [item.mention for item in items]
    judgements = check_in_isolation(catalogue.KINDS[mentions[0].kind], mentions, lookup)
    for item, judgement in zip(items, judgements, strict=True):
        earlier = [finding for finding in item.judgement.findings if finding not in judgement.findings]
        item.judgement = replace(judgement, findings=(*earlier, *judgement.findings)) if earlier else judgement
    lookup.network.progress.settled(mention.claim for mention in mentions)
