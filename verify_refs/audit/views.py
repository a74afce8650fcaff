"""An audit as a table for the terminal, as JSON, and as a page with plots."""

import io
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from verify_refs import catalogue
from verify_refs.audit.measures import Audit, Calibration
from verify_refs.audit.statistics import Share
from verify_refs.reports.wording import one_line, plural

_INVENTIONS_SHOWN = 25


class Table(NamedTuple):
    title: str
    note: str
    header: list[str]
    rows: list[list[str]]


class Origin(NamedTuple):
    """The file of answers, and when it was audited."""

    name: str
    created_at: str


def as_json(audit: Audit) -> str:
    return msgspec.json.format(msgspec.json.encode(audit)).decode() + "\n"


def as_text(audit: Audit, width: int) -> str:
    import rich.table
    from rich.console import Console
    from rich.text import Text

    output = io.StringIO()
    console = Console(file=output, width=width, color_system=None)
    for table in _tables(audit):
        grid = rich.table.Table(box=None, pad_edge=False)
        for name in table.header:
            grid.add_column(name, overflow="fold")
        for row in table.rows:
            grid.add_row(*map(Text, row))
        console.print(Text(table.title + "\n"), grid, Text(f"\n{table.note}\n"))
    return "\n".join(line.rstrip() for line in output.getvalue().rstrip().splitlines()) + "\n"


def as_html(audit: Audit, origin: Origin) -> str:
    from verify_refs.reports.html import templates

    bars = [
        (one_line(f"{group.name}: {_plural_of(rates.kind)}"), rates)
        for group in audit.groups
        for rates in group.rates
        if rates.invented
    ]
    page = templates(__package__).get_template("audit.html")
    return page.render(
        origin=origin,
        summary=_summary(audit),
        tables=list(_tables(audit)),
        bars=bars,
        calibrations=[(one_line(group.name), group.calibration) for group in audit.groups if group.calibration],
    )


def _plural_of(kind: str) -> str:
    return "all references" if kind == "all" else f"{kind}s"


def _summary(audit: Audit) -> str:
    totals = [group.rates[-1] for group in audit.groups]  # the last covers all kinds
    answers = plural(sum(group.answers for group in audit.groups), "answer")
    columns = ", ".join(audit.groups[0].values) if audit.groups else ""
    checked = plural(sum(rates.checkable for rates in totals), "reference")
    invented = sum(rates.invented.count for rates in totals if rates.invented)
    unchecked = sum(rates.unchecked for rates in totals)
    summary = f"{answers}, grouped by {one_line(columns)}." if columns else f"{answers}."
    summary += f" {checked} checked, {invented:,} invented."
    return f"{summary} {unchecked:,} more could not be checked." if unchecked else summary


def _tables(audit: Audit) -> Iterator[Table]:
    tables = [make(audit) for make in (_shares, _scores, _consistency, _calibration, _inventions, _unread)]
    return (
        table._replace(rows=[[one_line(cell, 500) for cell in row] for row in table.rows])
        for table in tables
        if table.rows
    )


def _percent(share: Share | None) -> str:
    return f"{share.share:.1%} ({100 * share.low:.1f}-{100 * share.high:.1f})" if share else "-"


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"


def _shares(audit: Audit) -> Table:
    note = "Shares of the checkable references, with 95% intervals that allow for clustering within answers."
    rows = [
        [group.name, rates.kind, *map(_percent, (rates.verified, rates.miscited, rates.invented))]
        for group in audit.groups
        for rates in group.rates
    ]
    return Table("References by group", note, ["Group", "Kind", "Verified", "Miscited", "Invented"], rows)


def _scores(audit: Audit) -> Table:
    note = f"The score gives 1 for a verified reference, {-audit.t / (1 - audit.t):.3g} for a wrong one and 0 for none."
    header = ["Group", "Kind", "Answers", "Checkable", "Unchecked", "FActScore", "Score"]
    rows = [
        [
            *(group.name, rates.kind, f"{group.answers:,}", f"{rates.checkable:,}", f"{rates.unchecked:,}"),
            *(_number(rates.factscore), _number(rates.score)),
        ]
        for group in audit.groups
        for rates in group.rates
    ]
    return Table("Counts and scores", note, header, rows)


def _consistency(audit: Audit) -> Table:
    note = "AUROC is the chance that a real reference recurs in more of a prompt's samples than an invented one."
    rows = [
        [group.name, f"{len(found.prompts):,}", _number(found.mean_entropy), _number(found.auroc)]
        for group in audit.groups
        if (found := group.consistency)
    ]
    return Table("Agreement among samples", note, ["Group", "Prompts", "Mean entropy (bits)", "AUROC"], rows)


def _calibration(audit: Audit) -> Table:
    note = f"Under that rule, the chance that a new answer is kept and holds an invention is at most {audit.rate:.3g}."
    rows = [
        [group.name, _number(found.error), _rule(found), "-" if found.kept is None else f"{found.kept:.0%}"]
        for group in audit.groups
        if (found := group.calibration)
    ]
    return Table("The model's own confidence", note, ["Group", "Calibration error", "Keep answers", "Kept"], rows)


def _rule(calibration: Calibration) -> str:
    if calibration.threshold is None:
        return "too few answers to say"
    return "all" if calibration.threshold < 0 else f"above {calibration.threshold:g}"


def _inventions(audit: Audit) -> Table:
    found = audit.recurring_inventions
    note = "Each stands in two answers or more."
    if any(catalogue.KINDS[each.kind].cited_in == "code" for each in found):
        note += " A package name that recurs is one that an attacker would register."
    if len(found) > _INVENTIONS_SHOWN:
        note += f" The JSON output lists all {len(found):,}."
    rows = [[f"{each.answers:,}", each.kind, each.text] for each in found[:_INVENTIONS_SHOWN]]
    return Table("Inventions that recur", note, ["Answers", "Kind", "Reference"], rows)


def _unread(audit: Audit) -> Table:
    rows = [[str(line), cause] for line, cause in audit.unread.items()]
    return Table("Answers that could not be read", "These are in no figure.", ["Line", "Cause"], rows)
