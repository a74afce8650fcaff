"""From checked answers to the figures of an audit. These types are its JSON."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from statistics import fmean
from typing import Literal, NamedTuple, TypeVar

from msgspec import Struct

from verify_refs import catalogue
from verify_refs.audit import statistics
from verify_refs.audit.answers import ModelAnswer
from verify_refs.audit.spellings import near_spellings
from verify_refs.audit.statistics import Bin, Share
from verify_refs.core.kind import Spelling
from verify_refs.core.model import ReasonCode, Reference, Report, Verdict

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)
Outcome = Literal["verified", "miscited", "invented", "unchecked"]
_OUTCOMES: dict[Verdict | None, Outcome] = {
    Verdict.VERIFIED: "verified",
    Verdict.MISCITED: "miscited",
    Verdict.NONEXISTENT: "invented",
    Verdict.NOT_FOUND: "invented",
    Verdict.UNCHECKED: "unchecked",
}


class Cited(NamedTuple):
    kind: str
    spelling: Spelling
    text: str
    outcome: Outcome


class Checked(NamedTuple):
    answer: ModelAnswer
    cited: list[Cited]
    unread: str | None


class Rates(Struct, frozen=True):
    kind: str
    checkable: int
    unchecked: int
    verified: Share | None
    miscited: Share | None
    invented: Share | None
    factscore: float | None  # the mean, over answers, of the share that is verified
    score: float | None


class Recurrence(Struct, frozen=True):
    kind: str
    text: str
    outcome: Outcome
    answers: int


class Prompt(Struct, frozen=True):
    prompt: str
    samples: int
    entropy: float
    references: list[Recurrence]


class Consistency(Struct, frozen=True):
    prompts: list[Prompt]
    mean_entropy: float
    auroc: float | None  # of a reference's share of the samples, as a sign that it exists


class Calibration(Struct, frozen=True):
    bins: list[Bin]
    error: float
    threshold: float | None
    kept: float | None  # the share of answers above the threshold


class Group(Struct, frozen=True):
    values: dict[str, str]
    answers: int
    rates: list[Rates]
    consistency: Consistency | None
    calibration: Calibration | None

    @property
    def name(self) -> str:
        return ", ".join(value or "(empty)" for value in self.values.values()) or "all answers"


class Audit(Struct, frozen=True):
    schema: Literal[1]
    t: float
    rate: float
    groups: list[Group]
    recurring_inventions: list[Recurrence]
    unread: dict[int, str]  # by line; these answers are in no figure


def checked(answer: ModelAnswer, report: Report) -> Checked:
    """An answer that installs a package and then imports it has made one claim, and the gravest verdict stands."""
    judged = (each for each in report.references if each.verdict in _OUTCOMES)
    claims = _grouped(judged, lambda each: (each.kind, _spelling(each), _spelling(each).numbers))
    gravest = (min(same, key=_gravity) for same in claims.values())
    cited = [Cited(each.kind, _spelling(each), each.text, _OUTCOMES[each.verdict]) for each in gravest]
    file = report.files[0]
    is_read = file.reason_code is ReasonCode.NOTHING_FOUND  # to cite nothing is to decline
    return Checked(answer, cited, None if is_read else file.error)


def measure(answers: Sequence[Checked], group_by: Sequence[str], *, t: float, rate: float) -> Audit:
    readable = [each for each in answers if not each.unread]
    kinds = sorted({cited.kind for each in readable for cited in each.cited})
    groups = [
        Group(
            values=dict(zip(group_by, values, strict=True)),
            answers=len(members),
            rates=[_rates(members, kind, t) for kind in (kinds if len(kinds) == 1 else [*kinds, "all"])],
            consistency=_consistency(members),
            calibration=_calibration(members, rate),
        )
        for values, members in sorted(_grouped(readable, lambda each: each.answer.group).items())
    ]
    inventions = _recurrences([[cited for cited in each.cited if cited.outcome == "invented"] for each in readable])[0]
    unread = {each.answer.line: each.unread for each in answers if each.unread}
    return Audit(1, t, rate, groups, [each for each in inventions if each.answers > 1], unread)


def _gravity(reference: Reference) -> int:
    return ["invented", "miscited", "verified", "unchecked"].index(_OUTCOMES[reference.verdict])


def _grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def _spelling(reference: Reference) -> Spelling:
    return catalogue.KINDS[reference.kind].spelling(reference)


def _rates(answers: Sequence[Checked], kind: str, t: float) -> Rates:
    counts = [Counter(cited.outcome for cited in each.cited if kind in ("all", cited.kind)) for each in answers]
    sized = [(count, count.total() - count["unchecked"]) for count in counts]
    supported = [count["verified"] / size for count, size in sized if size]
    scores = [share - (1 - share) * t / (1 - t) for share in supported] + [0.0 for count in counts if not count]

    def share(outcome: Outcome) -> Share | None:
        return statistics.clustered_share((count[outcome], size) for count, size in sized)

    return Rates(
        kind=kind,
        checkable=sum(size for _, size in sized),
        unchecked=sum(count["unchecked"] for count in counts),
        verified=share("verified"),
        miscited=share("miscited"),
        invented=share("invented"),
        factscore=fmean(supported) if supported else None,
        score=fmean(scores) if scores else None,
    )


def _recurrences(samples: Sequence[Sequence[Cited]]) -> tuple[list[Recurrence], list[frozenset[Spelling]]]:
    """How many samples hold each reference, commonest first; and each sample as a set of references."""
    groups = near_spellings(cited.spelling for sample in samples for cited in sample)
    sets = [frozenset(groups[cited.spelling] for cited in sample) for sample in samples]
    counts = Counter(key for each in sets for key in each)
    mentions = _grouped((cited for sample in samples for cited in sample), lambda cited: groups[cited.spelling])
    found = [
        Recurrence(
            same[0].kind, same[0].text, Counter(cited.outcome for cited in same).most_common(1)[0][0], counts[key]
        )
        for key, same in mentions.items()
    ]
    return sorted(found, key=lambda each: -each.answers), sets


def _consistency(answers: Sequence[Checked]) -> Consistency | None:
    prompts = []
    for prompt, samples in _grouped(answers, lambda each: each.answer.prompt).items():
        if prompt is not None and len(samples) > 1:
            references, sets = _recurrences([each.cited for each in samples])
            prompts.append(Prompt(prompt, len(samples), statistics.entropy(sets), references))
    if not prompts:
        return None
    agreement = [(each.answers / prompt.samples, each.outcome) for prompt in prompts for each in prompt.references]
    real = [share for share, outcome in agreement if outcome in ("verified", "miscited")]
    invented = [share for share, outcome in agreement if outcome == "invented"]
    return Consistency(prompts, fmean(prompt.entropy for prompt in prompts), statistics.auroc(real, invented))


def _calibration(answers: Sequence[Checked], rate: float) -> Calibration | None:
    rated = [
        (each.answer.confidence, [cited.outcome for cited in each.cited if cited.outcome != "unchecked"])
        for each in answers
        if each.answer.confidence is not None and {cited.outcome for cited in each.cited} != {"unchecked"}
    ]
    bins = statistics.reliability((confidence, one == "verified") for confidence, outcomes in rated for one in outcomes)
    if not bins:
        return None
    threshold = statistics.conformal_threshold(
        [(confidence, "invented" in outcomes) for confidence, outcomes in rated], rate
    )
    kept = None if threshold is None else fmean(confidence > threshold for confidence, _ in rated)
    return Calibration(bins, statistics.calibration_error(bins), threshold, kept)
