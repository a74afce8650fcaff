"""A second look at what is accused in a scan, where the mistake may be text recognition's and not the writer's.

It knows no kind: words are replaced wherever a claim holds them, and the claim's own kind judges the result. A reading
that fits only ever leads to `unchecked`, because the page may say just what was read.
"""

import dataclasses
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from verify_refs import catalogue
from verify_refs.core.model import ACCUSING_VERDICTS, Finding, Judgement, ReasonCode, Severity, Verdict
from verify_refs.core.rules import READ_FROM_SCAN
from verify_refs.lookup import Lookup
from verify_refs.net import side_by_side
from verify_refs.pipeline.faults import check_in_isolation
from verify_refs.pipeline.items import Context, Item
from verify_refs.text.misreading import WORD, corrections, readings

# Tesseract's confidence, of 100. Of about 1,400 numbers on 97 pages of filings at 200 dpi, none from 90 up had a wrong
# digit that made it a number found nowhere on its page. Below 30, about one in four was wrong.
_DOUBTFUL = 90
_ILLEGIBLE = 30
_MOST_READINGS = 12  # of one mention; each may cost a request
_QUOTED_WITHIN = 3_000  # characters from its citation: about a page
_PIN_WITHIN = 20  # characters after it
_NO_ANSWER = (ReasonCode.OUTAGE, ReasonCode.QUOTA, ReasonCode.FAULT)

Reading = Mapping[str, str]  # what the page may have in place of each word that was read


def reconsider(items: Sequence[Item], context: Context) -> None:
    """Withdraw each accusation that a likely misreading explains, and say of the others that they rest on a scan."""
    accused = [item for item in items if item.file.scanned and _charges(item.judgement) and _words_near(item, 0, 0)]
    by_kind: dict[str, list[Item]] = {}
    for item in accused:
        by_kind.setdefault(item.mention.kind, []).append(item)
    side_by_side(partial(_reconsider_kind, context.lookup), by_kind.values(), on_interrupt=context.interrupt)


def _reconsider_kind(lookup: Lookup | None, items: Sequence[Item]) -> None:
    doubts = _doubts_after_retrial(items, lookup) if lookup else {}
    for number, item in enumerate(items):
        if doubt := doubts.get(number) or _illegible_word(item):
            _withdraw(item, doubt)
        else:
            note = READ_FROM_SCAN.finding("This was read from a scan. Compare it with the page before you act.")
            item.judgement = replace(item.judgement, findings=(*item.judgement.findings, note))


def _charges(judgement: Judgement) -> list[Finding]:
    """Return the findings that accuse, errors first."""
    found = [each for each in judgement.findings if each.severity is not Severity.NOTE and not each.reason_code]
    errors = [each for each in found if each.severity is Severity.ERROR]
    return errors or (found if judgement.verdict in ACCUSING_VERDICTS else [])


def _words_near(item: Item, before: int, after: int) -> list[tuple[int, str]]:
    """Return the confidence and the text of each scanned word in and around a mention, the least certain first."""
    scanned, location = item.file.scanned, item.mention.location
    first = bisect_left(scanned, location.start - before + 1, key=lambda word: word.start + len(word.text))
    last = bisect_left(scanned, location.end + after, key=lambda word: word.start)
    return sorted({(word.confidence, part) for word in scanned[first:last] for part in WORD.findall(word.text)})


def _doubts_after_retrial(items: Sequence[Item], lookup: Lookup) -> dict[int, str]:
    """Judge the items' other readings together. Return a sentence, by item, for each that one of them may clear."""
    trials = [
        (number, reading, replace(item.mention, claim=_reread(item.mention.claim, reading)))
        for number, item in enumerate(items)
        for reading in islice(_likely_readings(item), _MOST_READINGS)
    ]
    if not trials:
        return {}
    judgements = check_in_isolation(catalogue.KINDS[items[0].mention.kind], [each for *_, each in trials], lookup)
    fitting: dict[int, str] = {}
    unanswered: dict[int, str] = {}
    for (number, reading, _), judgement in zip(trials, judgements, strict=True):
        swaps = " and ".join(f"“{meant}” for “{read}”" for read, meant in reading.items())
        if _clears(judgement, items[number].judgement):
            fitting.setdefault(number, f"It fits a source if the page has {swaps}.")
        elif judgement.reason_code in _NO_ANSWER:
            unanswered.setdefault(number, f"The page may have {swaps}, which could not be looked up.")
    return unanswered | fitting


def _clears(retrial: Judgement, first: Judgement) -> bool:
    if retrial.verdict not in (Verdict.VERIFIED, Verdict.MISCITED):
        return False
    left = _charges(retrial)
    if not left:
        return True
    # A reading that spoils a citation which was found also stops its quotation from being compared.
    is_new = not {each.rule for each in left} <= {each.rule for each in first.findings}
    is_milder = left[0].severity is Severity.WARNING and _charges(first)[0].severity is Severity.ERROR
    return is_milder and not (is_new and first.verdict is Verdict.MISCITED)


def _likely_readings(item: Item) -> Iterator[Reading]:
    """Yield first the source's own words where they look like those read, and then one confusion at a time."""
    claim = item.mention.claim
    if item.mention.decided and item.mention.decided.verdict:
        return
    doubtful = {word for sureness, word in _words_near(item, _QUOTED_WITHIN, _QUOTED_WITHIN) if sureness < _DOUBTFUL}
    suggested: dict[str, str] = {}
    for compared in (each for finding in item.judgement.findings for each in finding.comparisons):
        suggested |= corrections(compared.cited, compared.found, doubtful)
    if _reread(claim, suggested) != claim:
        yield suggested
    own = {word: sureness for sureness, word in reversed(_words_near(item, 0, _PIN_WITHIN)) if sureness < _DOUBTFUL}
    # Names and titles are compared leniently, and one wrong digit leads to another work altogether. Words that are as
    # doubtful as each other take turns.
    ranked = sorted(
        (word.isalpha(), sureness, rank, word, reading)
        for word, sureness in own.items()
        if _holds(claim, word)
        for rank, reading in enumerate(readings(word))
    )
    yield from ({**suggested, word: reading} for *_, word, reading in ranked)


def _illegible_word(item: Item) -> str | None:
    """Name a word of the mention that is too uncertain to accuse on."""
    # What was decided unasked, such as a reporter that doesn't exist, has had no retrial.
    is_untried = bool(item.mention.decided and item.mention.decided.verdict)
    for sureness, word in _words_near(item, 0, 0):
        if sureness < (_DOUBTFUL if is_untried else _ILLEGIBLE) and (is_untried or _holds(item.mention.claim, word)):
            return f"“{word}” was hard to make out."
    return None


def _withdraw(item: Item, doubt: str) -> None:
    charge = _charges(item.judgement)[0].message
    reason = f"It comes from a scan, and may have been misread. {doubt} Look at the page. As it was read: {charge}"
    item.judgement = replace(
        item.judgement, verdict=Verdict.UNCHECKED, findings=(), reason=reason, reason_code=ReasonCode.BY_HAND
    )


def _holds(claim: Any, word: str) -> bool:
    return bool(_reread(claim, {word: "0"}) != claim)


def _reread(value: Any, reading: Reading) -> Any:
    """Return a claim, or a part of one, with whole words and numbers replaced."""
    if type(value) is str:
        return WORD.sub(lambda word: reading.get(word[0], word[0]), value)
    if type(value) is int:
        meant = reading.get(str(value), "")
        return int(meant) if meant.isdecimal() else value
    if isinstance(value, Struct):
        return replace(value, **{name: _reread(part, reading) for name, part in asdict(value).items()})
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        names = [field.name for field in dataclasses.fields(value) if field.init]
        return dataclasses.replace(value, **{name: _reread(getattr(value, name), reading) for name in names})
    if isinstance(value, tuple | frozenset):
        parts = (_reread(part, reading) for part in value)
        return getattr(value, "_make", type(value))(parts)  # a named tuple is made by `_make`
    return value
