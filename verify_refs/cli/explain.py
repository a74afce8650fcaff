"""`explain`."""

import sys

import click

from verify_refs.core.errors import UsageError


def _rule_names(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    from verify_refs import catalogue

    return [name for name in catalogue.rules() if name.startswith(start)]


@click.command(short_help="Say what a rule means and what to do about it.")
@click.argument("rule", required=False, shell_complete=_rule_names)
@click.option("--markdown", is_flag=True, help="Write every rule in full, as Markdown.")
def explain(rule: str | None, markdown: bool) -> None:
    """Say what RULE means, when it is wrong and what to do. With no RULE, list them all."""
    from difflib import get_close_matches

    from verify_refs import catalogue
    from verify_refs.cli.outputs import emit
    from verify_refs.reports import rulebook
    from verify_refs.reports.text import Page

    if markdown:
        emit(rulebook.as_markdown())
        return
    page, rules = Page(sys.stdout), catalogue.rules()
    if rule is None:
        for heading, listed in rulebook.by_heading().items():
            page.add(heading, style="bold")
            for each in listed:
                page.add(each.meaning, 2, lead=f"{each.id}: ", lead_style="cyan")
    elif found := rules.get(rule.strip("[]").lower()):
        page.add(f"{found.id} ({found.severity})", style="bold")
        for paragraph in rulebook.paragraphs(found):
            page.gap()
            page.add(paragraph)
    else:
        guess = "".join(f" Did you mean {name}?" for name in get_close_matches(rule, rules, 1))
        raise UsageError(f"No such rule: {rule}.{guess} `verify-refs explain` lists them.")
    emit(str(page), as_utf8=False)
