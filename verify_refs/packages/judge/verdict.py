"""A claim and the sources' answers give a verdict."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from verify_refs.core.model import Comparison, Evidence, Finding, Judgement, ReasonCode, Rule, Severity, Verdict
from verify_refs.lookup import Gap
from verify_refs.packages import rules
from verify_refs.packages.claim import PackageClaim
from verify_refs.packages.ecosystems import ECOSYSTEMS
from verify_refs.packages.judge import similar
from verify_refs.packages.judge.dossier import IndexAnswer, PackageDossier
from verify_refs.packages.sources.record import Package, age_in_days, is_recent, version_numbers
from verify_refs.packages.sources.registry import LONGEST_CONSTRAINT, host
from verify_refs.text.phrases import listed

_LONGEST_NOTICE = 200
_GONE = {
    "quarantined": (rules.QUARANTINED, "is quarantined while it is reviewed as possible malware"),
    "unpublished": (rules.UNPUBLISHED, "was unpublished, so there is nothing to install"),
    "held": (rules.SECURITY_HOLDING, "is an empty security placeholder, usually left where malware was removed"),
}
_PRIVATE_BUILD = "A version with a + comes from an index other than the public one, and no index that was asked has it."


def judge(claim: PackageClaim, dossier: PackageDossier) -> Judgement:
    evidence = tuple(_evidence(claim, answer) for answer in dossier.answers)
    best = dossier.best
    if best and best.package:
        if meant := ECOSYSTEMS[claim.ecosystem].registry.respelling(claim, best.package):
            clause = f"{best.title} has no package named {claim.name}; did you mean {meant}"
            return _against(claim, Verdict.NONEXISTENT, rules.NO_SUCH_PACKAGE, clause, evidence, mark="?")
        if best.package.status in _GONE:
            rule, what = _GONE[best.package.status]
            if not claim.provider:  # being well known is no excuse for this
                claim = replace(claim, vouched=False)
            return _against(claim, Verdict.NONEXISTENT, rule, f"{claim.project} {what}", evidence)
        if best.version or not (best.lacks_version or claim.constraint):
            findings = tuple(_remarks(claim, best, best.package, dossier.gap))
            slips = any(f.rule == rules.NO_SUCH_EXTRA.id or f.severity is Severity.ERROR for f in findings)
            return Judgement(Verdict.MISCITED if slips else Verdict.VERIFIED, findings, evidence)
    if dossier.gap:
        unchecked = _unchecked(claim, dossier.gap.reason, dossier.gap.code, evidence)
        return replace(unchecked, findings=tuple(_confusion(claim, dossier)))
    if best and best.package and (best.package.versions or best.package.partial):
        return _without_version(claim, best, best.package, evidence)
    if claim.is_guess and not best:
        reason = (
            f"No known package provides {claim.name}, and {dossier.answers[-1].title} has none named "
            f"{claim.provider}, as that part of the namespace would be. Find the package that provides it."
        )
        return _unchecked(claim, reason, ReasonCode.BY_HAND, evidence)
    return _absent(claim, best or dossier.answers[-1], evidence)


def _unchecked(claim: PackageClaim, reason: str, code: ReasonCode, evidence: tuple[Evidence, ...]) -> Judgement:
    is_public = code is not ReasonCode.PRIVATE_INDEX and not (claim.route and claim.route.indexes)
    page = ECOSYSTEMS[claim.ecosystem].registry.page(claim.project) if is_public else None
    return Judgement(Verdict.UNCHECKED, (), evidence, reason, code, page)


def _confusion(claim: PackageClaim, dossier: PackageDossier) -> Iterator[Finding]:
    """Yields a finding if the installer would also ask the public registry, where the name is still free."""
    asks_both = claim.route and claim.route.default == "also" and dossier.untrusted
    is_free = dossier.answers and not any(answer.package for answer in dossier.answers)
    if asks_both and is_free and claim.via != "import" and not claim.vouched:
        title, other = ECOSYSTEMS[claim.ecosystem].title, host(dossier.untrusted[0]) or "the extra index"
        message = (
            f"{title} has no package named {claim.name}, and the installer asks {title} as well as {other}, so "
            "anyone who registers the name can get their code installed. If it is your own, add it to allow-names, "
            "or trust that index with --trust-index or trusted-indexes"
        )
        yield _finding(claim, rules.CONFUSION, message)


def _finding(claim: PackageClaim, rule: Rule, clause: str, *compared: Comparison, mark: str = ".") -> Finding:
    if claim.doubt:
        return rule.finding(f"{clause} (only a warning, since {claim.doubt}).", *compared, severity=Severity.WARNING)
    return rule.finding(clause + mark, *compared)


def _against(
    claim: PackageClaim,
    verdict: Verdict,
    rule: Rule,
    clause: str,
    evidence: tuple[Evidence, ...],
    *compared: Comparison,
    mark: str = ".",
) -> Judgement:
    if claim.vouched:
        reason = "It is the project's own, or a known project provides it, so the registry's answer doesn't decide."
        return Judgement(Verdict.SKIPPED, (), evidence, reason)
    finding = _finding(claim, rule, clause, *compared, mark=mark)
    return Judgement(verdict, (finding,), evidence)


def _absent(claim: PackageClaim, answer: IndexAnswer, evidence: tuple[Evidence, ...]) -> Judgement:
    registry, name = ECOSYSTEMS[claim.ecosystem].registry, claim.project
    source = answer.title
    if answer.source == "index":
        source = f"{ECOSYSTEMS[claim.ecosystem].title}, as of {answer.checked_at[:10]},"
    lack = "nothing to install under the name" if answer.package else "no package named"
    if claim.via == "import":
        verdict, rule = Verdict.NOT_FOUND, rules.UNPROVIDED_IMPORT
        clause = f"No known package provides {claim.name}, and {source} has {lack} {name}"
    else:
        verdict, rule = Verdict.NONEXISTENT, rules.NO_RELEASES if answer.package else rules.NO_SUCH_PACKAGE
        clause = f"{source} has {lack} {name}"
    if (scope := registry.scope(name)) and answer.public:
        clause += f'; if it is private, add "{scope}/*" to allow-names'
    if registry.advice_on_a_miss:
        clause += f"; {registry.advice_on_a_miss}"
    if meant := similar.suggestions(registry, registry.canonical(name)):
        return _against(claim, verdict, rule, f"{clause}; did you mean {listed(meant, 'or')}", evidence, mark="?")
    return _against(claim, verdict, rule, clause, evidence)


def _without_version(
    claim: PackageClaim, answer: IndexAnswer, package: Package, evidence: tuple[Evidence, ...]
) -> Judgement:
    registry = ECOSYSTEMS[claim.ecosystem].registry
    if answer.public and registry.is_private_build(claim.constraint):
        return _unchecked(claim, _PRIVATE_BUILD, ReasonCode.PRIVATE_INDEX, evidence)
    if len(claim.constraint) > LONGEST_CONSTRAINT:
        reason = f"The name exists, but a constraint of over {LONGEST_CONSTRAINT:,} characters is not compared."
        return _unchecked(claim, reason, ReasonCode.BY_HAND, evidence)
    nearest = _nearest(package, claim.constraint)
    when = f" as of {answer.checked_at[:10]}" if answer.source == "index" else ""
    asked = f"matches {_shortened(claim.constraint)}" if claim.constraint else "can be installed"
    clause = f"{claim.name} exists, but no version{when} {asked}" + (f"; the nearest is {nearest}" if nearest else "")
    compared = Comparison("version", _shortened(claim.constraint), nearest or "")
    return _against(claim, Verdict.MISCITED, rules.NO_SUCH_VERSION, clause, evidence, compared)


def _nearest(package: Package, constraint: str) -> str | None:
    """Returns the last release up to the number that was asked for, or else the first above it."""
    usable = [version for version in package.versions if version not in package.withdrawn] or package.versions
    releases = [version for version in usable if re.fullmatch(r"[\d.]+", version)] or usable
    below = [
        version
        for version in releases
        if not version_numbers(constraint) or version_numbers(version) <= version_numbers(constraint)
    ]
    return max(below, key=version_numbers) if below else min(releases, key=version_numbers, default=None)


def _remarks(claim: PackageClaim, answer: IndexAnswer, package: Package, gap: Gap | None) -> Iterator[Finding]:
    """Yields what is wrong with a package that does exist."""
    registry = ECOSYSTEMS[claim.ecosystem].registry
    yield from _withdrawals(claim, package, answer.version)
    yield from registry.remarks(claim, package)
    if build := claim.build:
        yield rules.BUILD_NOT_COMPARED.finding(
            f"{claim.name} {answer.version} exists. Its build +{build} is on its maker's index, which was not asked."
        )
    if (offered := package.extras.get(answer.version or "")) is not None:
        if unknown := [extra for extra in claim.extras if registry.canonical(extra) not in offered]:
            others = f"it has {_shortened(listed(offered, 'and'))}" if offered else "it has none"
            message = f"{claim.name} {answer.version} has no extra named {listed(unknown, 'or')}; {others}."
            yield rules.NO_SUCH_EXTRA.finding(message)
    elif gap and answer.version:
        yield rules.EXTRAS_UNCHECKED.finding(f"Its extras were not checked: {gap.reason}", reason_code=gap.code)
    if not answer.public or registry.is_popular(claim.project):
        return
    if package.created and is_recent(package.created):
        when = f"on {package.created}, {age_in_days(package.created)} days ago"
        yield rules.NEW_PACKAGE.finding(f"{claim.project} was first published {when}, so look at it before installing.")
    if original := similar.imitated(registry, registry.canonical(claim.project)):
        yield rules.LOOKALIKE.finding(f"{claim.project} is little used, and one slip away from the popular {original}.")


def _withdrawals(claim: PackageClaim, package: Package, version: str | None) -> Iterator[Finding]:
    if claim.provider:  # which project the import comes from is only a guess
        return
    # Nobody chose a version that only a lock file or an import names.
    mild = Severity.NOTE if claim.via in ("lock", "import") else None
    if package.status != "active":
        yield rules.DEPRECATED.finding(f"{claim.name} is {package.status}, so expect no more fixes.", severity=mild)
    if version is None or version not in package.withdrawn:
        return
    notice = _shortened(package.withdrawn[version]).rstrip(".")
    why = f': "{notice}"' if notice else ""
    if ECOSYSTEMS[claim.ecosystem].registry.withdrawal is rules.DEPRECATED:
        yield rules.DEPRECATED.finding(f"{claim.name} {version} is deprecated{why}.", severity=mild)
    elif claim.via == "import" or claim.doubt or re.fullmatch(r"=*[\w.!+-]+", claim.constraint):
        yield rules.YANKED.finding(f"{claim.name} {version} was yanked{why}.")
    else:
        message = f"Every version of {claim.name} that would do was yanked, so none will be installed{why}."
        yield rules.YANKED.finding(message, severity=Severity.ERROR)


def _evidence(claim: PackageClaim, answer: IndexAnswer) -> Evidence:
    url = ECOSYSTEMS[claim.ecosystem].registry.page(claim.project) if answer.public else None
    if not (package := answer.package):
        return Evidence(answer.source, f"{answer.title} has no such name", url, checked_at=answer.checked_at)
    record = {"name": package.name, "version": answer.version, "status": package.status, "created": package.created}
    summary = " ".join(filter(None, [package.name, answer.version]))
    summary += f", first published {package.created}" if package.created else ""
    summary += f", which provides {claim.name}" if claim.provider else ""
    return Evidence(answer.source, summary, url, record, answer.checked_at)


def _shortened(text: str) -> str:
    text = " ".join(text[: 2 * _LONGEST_NOTICE].split())
    return text if len(text) <= _LONGEST_NOTICE else text[:_LONGEST_NOTICE] + "…"
