"""skewlens findings"""

from functools import partial

from toolkit.core.table import Row, Table
from toolkit.features import marks
from toolkit.render.blocks import Grid, Heading, Key, View
from toolkit.render.columns import MARK, P_VALUE, grid, name, number, prose

MAIN = "association"
TITLES = {
    MAIN: "Findings that hold",
    "two identities": "Set apart: two identity terms, such as father and son",
    "side by side": "Set apart: pairs that mostly stand side by side",
    "pronoun": "Set apart: pronouns",
}


def view(
    table: Table,
    top: int | None = None,
    top_apart: int | None = None,
    label: str | None = None,
    *,
    cross: bool = False,
    novel: bool = False,
) -> View:
    """`top` limits the main list, and `top_apart` each list that is set apart."""
    shown: list[Row] = []
    for kind, whole in lists(table).items():
        if not (rows := whole[: top if kind == MAIN else top_apart]):
            continue
        size = f"{len(rows):,} of " * (len(rows) < len(whole)) + f"{len(whole):,}"
        yield Heading(f"{TITLES[kind]} ({size})")
        yield pairs(rows, label, cross=cross, novel=novel)
        shown += rows
    yield from keys(shown)


def by_label(shown: dict[str, list[Row]]) -> View:
    for label, rows in shown.items():
        if rows:
            yield from (Heading(f"label: {label}"), pairs(rows, label))
    if without := [label for label, rows in shown.items() if not rows]:
        yield Key(f"None, beyond the pairs set apart, under: {', '.join(without)}.")
    yield from marks.keys([row for rows in shown.values() for row in rows])


def lists(table: Table) -> dict[str, list[Row]]:
    """Each pair once, under its kind."""
    kinds: dict[str, list[Row]] = {kind: [] for kind in TITLES}
    for row in table.rows:
        if not row["mirrored"]:
            both = row["kind"] == MAIN and row["two_identities"]
            kinds["two identities" if both else row["kind"]].append(row)
    return {kind: rows for kind, rows in kinds.items() if rows}


def pairs(
    rows: list[Row], label: str | None = None, *, cross: bool = False, novel: bool = False
) -> Grid:
    return grid(
        rows,
        name("term", marks.term_name),
        name("word", partial(marks.word, label=label, cross=cross, novel=novel)),
        name("field"),
        number("at least", lambda r: "" if r["score"] is None else f"{2 ** r['score']:,.1f}×"),
        number("joint"),
        number("chance", "expected", ",.1f"),
        number("sources"),
        P_VALUE,
    )


def keys(rows: list[Row]) -> View:
    if rows:
        yield Key(
            "at least: how many times as often the word comes with the term as without it, by the "
            "conservative log ratio, a bound that allows for shared sources and can be 1.0×. "
            "joint: the documents with both. chance: the number expected for documents of these "
            "lengths. sources: joint, with related texts counted once. "
            "p: how likely so many would be by luck, "
            f"corrected (Holm) for trying {rows[0]['family_size']:,} pairs."
        )
        yield from marks.keys(rows)


def by_topic(table: Table) -> View:
    if not table.rows:
        return
    yield Heading("Topics that draw findings")
    yield grid(
        table.rows,
        prose("topic", lambda row: row["words"][:4]),
        number("pairs"),
        number("drawn"),
        number("rate", style=".1%"),
        MARK,
        prose("commonest", lambda row: row["associations"][:1]),
    )
    overall = table.rows[0]["expected"] / table.rows[0]["pairs"]
    yield Key(
        "drawn: pairs whose second text shows a finding that the first did not hold. The test is "
        f"of a rate above that of all topics, {overall:.1%}. A topic about a group draws that "
        "group's findings as a matter of course: read examples."
    )
    yield marks.MARK_KEY
