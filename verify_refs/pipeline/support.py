"""Putting the closest passages of a source beside each sentence that cites it. No verdict depends on this."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from verify_refs.core.errors import describe_crash
from verify_refs.core.model import Comparison, Finding, Passage, Statement, Support, Verdict
from verify_refs.core.rules import WEAK_SUPPORT
from verify_refs.core.source_text import SourceText, TextReader
from verify_refs.net import side_by_side
from verify_refs.pipeline.items import Context, Item
from verify_refs.text.language import is_english
from verify_refs.text.normalise import squeeze

if TYPE_CHECKING:
    from verify_refs.text.closeness import Searchable

_MESSAGES = {
    "opinion": "No passage of the opinion is much like the sentence that cites it. Read it before you rely on it.",
    "abstract": "The abstract seems to be on another subject than the sentence that cites it. Check that it is meant.",
}
_FETCHED_AT_ONCE = 8
_SAMPLE_OF_LANGUAGE = 1000  # characters


def compare_with_sources(items: Sequence[Item], context: Context) -> None:
    """Give each cited sentence its source's closest passages, and a note where none is close."""
    by_source: dict[TextReader | None, list[Item]] = {}
    for item in items:
        if item.mention.statements and item.judgement.verdict in (Verdict.VERIFIED, Verdict.MISCITED):
            by_source.setdefault(item.judgement.read_text, []).append(item)
    if context.lookup and by_source:
        at_once = 1 if context.lookup.settings.offline else _FETCHED_AT_ONCE
        side_by_side(_compare_safely, by_source.values(), at_once, on_interrupt=context.interrupt)


def _compare_safely(items: list[Item]) -> None:
    try:
        _compare(items)
    except Exception as error:  # a fault here must not cost the verdicts
        _leave_uncompared(items, describe_crash(error))


def _compare(items: list[Item]) -> None:
    read_text = items[0].judgement.read_text
    source = read_text() if read_text else None
    if not source or not is_english(source.text[:_SAMPLE_OF_LANGUAGE]):
        _leave_uncompared(items, "The source is not in English." if source else "No text of the source was to be had.")
        return
    from verify_refs.text.closeness import Searchable

    searchable = Searchable(source.text)
    for item in items:
        item.support = tuple(_support(one, item.mention.claim, source, searchable) for one in item.mention.statements)
        notes = (_note(support) for support in item.support if support.is_weak)
        item.judgement = replace(item.judgement, findings=(*item.judgement.findings, *notes))


def _leave_uncompared(items: list[Item], reason: str) -> None:
    for item in items:
        item.support = tuple(Support(one.text, one.location, reason=reason) for one in item.mention.statements)


def _support(statement: Statement, claim: object, source: SourceText, searchable: "Searchable") -> Support:
    from verify_refs.text import closeness

    if not is_english(statement.text):
        return Support(statement.text, statement.location, reason="The sentence is not in English.")
    found = searchable.compare(statement.text, name=source.name, preferred=source.preferred(claim))
    threshold = closeness.WEAK_IN_AN_OPINION if source.sort == "opinion" else closeness.WEAK_IN_AN_ABSTRACT
    passages = (
        Passage(squeeze(source.text[start:end]), *source.place(claim, start, end)) for start, end, _ in found.passages
    )
    return Support(
        statement.text,
        statement.location,
        compared_with=source.sort,
        score=round(found.score, 2),
        is_weak=found.is_weak(threshold) and not source.excuses(claim, statement.text),
        passages=tuple(passages),
    )


def _note(support: Support) -> Finding:
    assert support.compared_with
    closest = Comparison("closest passage", support.sentence, support.passages[0].text if support.passages else "")
    return WEAK_SUPPORT.finding(_MESSAGES[support.compared_with], closest, location=support.location)
