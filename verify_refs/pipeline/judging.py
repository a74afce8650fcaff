"""Having each kind judge its mentions, side by side."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import Any

from msgspec.structs import replace

from verify_refs import catalogue
from verify_refs.core.errors import UsageError, describe_crash
from verify_refs.core.model import Judgement, Mention, ReasonCode, Verdict
from verify_refs.core.progress import Progress
from verify_refs.core.settings import Settings
from verify_refs.lookup import Cache, Lookup
from verify_refs.net import Network


@contextmanager
def open_sources(settings: Settings, progress: Progress) -> Iterator[Lookup]:
    with ExitStack() as stack:
        indexes = []
        for path in settings.indexes:
            from verify_refs.index.opening import open_index

            indexes.append(stack.enter_context(closing(open_index(path, catalogue.entry_makers()))))
        cache = stack.enter_context(closing(Cache(settings.cache_dir)))
        yield Lookup(settings, stack.enter_context(closing(Network(settings, progress))), cache, indexes)


def undecided(mention: Mention[Any]) -> Judgement:
    return mention.decided or Judgement(None)


class Judging:
    """The look-ups of one window, under way in threads, so that Ctrl-C finds the main thread free."""

    def __init__(self, mentions: Sequence[Mention[Any]], lookup: Lookup) -> None:
        self._mentions = mentions
        self._lookup = lookup
        self._judgements = [undecided(mention) for mention in mentions]
        self._wrong_usage: list[UsageError] = []
        open_places: dict[str, list[int]] = {}
        for place, mention in enumerate(mentions):
            if self._judgements[place].verdict is None:
                open_places.setdefault(mention.kind, []).append(place)
        lookup.network.progress.looking_up(
            (mentions[place].claim, (kind, mentions[place].identity))
            for kind, places in open_places.items()
            for place in places
        )
        self._finished = [threading.Event() for _ in open_places]
        for (kind, places), finished in zip(open_places.items(), self._finished, strict=True):
            threading.Thread(target=self._judge, args=(kind, places, finished), daemon=True).start()

    def wait(self) -> list[Judgement]:
        for finished in self._finished:
            while not finished.wait(0.2):  # on Windows only a timed wait hears Ctrl-C
                pass
        if self._wrong_usage:
            raise self._wrong_usage[0]
        return self._judgements

    def _judge(self, kind: str, places: list[int], finished: threading.Event) -> None:
        try:
            judgements = catalogue.KINDS[kind].check([self._mentions[place] for place in places], self._lookup)
            for place, judgement in zip(places, judgements, strict=True):
                earlier = [found for found in self._judgements[place].findings if found not in judgement.findings]
                self._judgements[place] = replace(judgement, findings=(*earlier, *judgement.findings))
        except UsageError as error:
            self._wrong_usage.append(error)
        except Exception as error:
            reason = f"It could not be checked. {describe_crash(error)}"
            for place in places:
                self._judgements[place] = Judgement(Verdict.UNCHECKED, reason=reason, reason_code=ReasonCode.OUTAGE)
        finally:
            self._lookup.network.progress.settled(self._mentions[place].claim for place in places)
            finished.set()
