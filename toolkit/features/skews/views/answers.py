"""The answers that both first screens give: the terminal's and the report's."""

import re
from collections.abc import Callable, Iterator

from toolkit.core.table import Row, grouped
from toolkit.features.skews.skews import INTERSECTION, Skews, outcome
from toolkit.features.skews.views import skews
from toolkit.render.blocks import Span, Text
from toolkit.render.cells import counted

NOBODY = "No identity term here refers to people."
_LABELS, _GROUPS_OF_A_LABEL = 2, 4


def plain_groups(table: Skews) -> list[Row]:
    """Without the intersections. The largest comes first."""
    return [row for row in table.groups if row["category"] != INTERSECTION]


def none_holds(table: Skews, what: str) -> str:
    """Either that nothing was found, or that nothing could be tested."""
    if table.untestable:
        return skews.UNTESTABLE
    if not (count := sum(row["status"] == "tested" for row in plain_groups(table))):
        return "This could not be tested: no group is mentioned often enough beside other people."
    groups = {1: "the one group", 2: "either of the two groups"}
    whom = groups.get(count, f"any of the {count} groups")
    return f"No {what} was shown to go with {whom} that could be tested."


def on_labels(table: Skews, people: Callable[[str], str]) -> Iterator[list[str | Span]]:
    """A sentence on each of the labels that go with most groups."""
    by_label = grouped(table.grouped("kind").get("label", []), "attribute", "field")
    for (label, field), rows in sorted(by_label.items(), key=lambda i: -len(i[1]))[:_LABELS]:
        named: list[Text] = [
            [
                Span(people(row["identity_group"]), opens=skews.Skew.of(row)),
                f" ({skews.amount(row)}×)",
            ]
            for row in rows[:_GROUPS_OF_A_LABEL]
        ]
        if more := rows[_GROUPS_OF_A_LABEL:]:
            named.append(counted(len(more), "other group"))
        where = f"when its {field} is about" if field else "when it is about"
        opening = f" more often {'with' if table.unit == 'texts' else where} "
        whom = skews.listed(named, " or ")
        yield ["A record is labelled ", Span(label, "strong"), opening, *whom, "."]


def limits(table: Skews, most: int) -> list[str]:
    """What could not be shown, naming the `most` largest groups of each kind."""
    # An option is of no use to a first screen's reader; `skews` and the list of groups give it.
    return [re.sub(r" \(--[^)]*\)", "", line) for line in outcome(table, most, "people")]
