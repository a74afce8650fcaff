"""The rules in words, for `explain`, SARIF and docs/rules.md alike."""

from verify_refs import catalogue
from verify_refs.core.model import Rule
from verify_refs.core.rules import RULES


def paragraphs(rule: Rule) -> list[str]:
    return [rule.meaning, f"When it is wrong: {rule.when_wrong}", f"What to do: {rule.remedy}"]


def by_heading() -> dict[str, list[Rule]]:
    return {kind.option.capitalize(): list(kind.rules()) for kind in catalogue.KINDS.values()} | {"All kinds": [*RULES]}


def as_markdown() -> str:
    blocks = [
        "# Rules",
        "Each finding names one of these. The severity is the usual one, and [settings](settings.md) can change it.\n"
        "`verify-refs explain --markdown` writes this page.",
    ]
    for heading, rules in by_heading().items():
        blocks.append(f"## {heading}")
        for rule in rules:
            meaning, *others = paragraphs(rule)
            blocks += [f"### {rule.id}", f"*{rule.severity.capitalize()}.* {meaning}"]
            blocks.append("\n".join(f"- {other}" for other in others))
    return "\n\n".join(blocks) + "\n"
