"""Commands that set one thing against another."""

from pathlib import Path
from typing import Annotated

import typer

from toolkit.cli import options as o
from toolkit.cli import output

_ROWS_IN_A_TABLE = 10

Side = Annotated[str, typer.Argument(help="A word, quoted phrase, group:NAME or category:NAME.")]
TopEachWay = Annotated[
    int | None,
    typer.Option(help="The clearest rows in each direction. Default: 10 in a table, else all."),
]


def compare(
    a: Side,
    b: Side,
    field: o.Field = None,
    label: o.Label = None,
    top: TopEachWay = None,
    min_count: o.MinCount = 10,
    significant: o.Significant = False,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Show which words go more with one term or group than with another.

    Example: skewlens compare group:men group:women --field hypothesis
    """
    from toolkit.analysis.compare import compare
    from toolkit.render import differences

    table = compare(
        o.database(db),
        a,
        b,
        field=field,
        label=label,
        top=top,
        min_count=min_count,
        significant=significant,
    )
    shown = top or (len(table.rows) if significant else _ROWS_IN_A_TABLE)
    output.show(table, output_format, lambda rows, _: differences.compare(rows, shown))


def concepts(
    a: Side = "group:men",
    b: Side = "group:women",
    lists: Annotated[
        list[str] | None,
        typer.Option(
            "--list",
            help="career, family, violence, appearance, or a file of words. Default: all four.",
        ),
    ] = None,
    field: o.Field = None,
    label: o.Label = None,
    min_count: o.MinCount = 10,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Compare two terms or groups on whole word lists, such as career and family.

    Example: skewlens concepts man woman --list career --list family
    """
    from toolkit.analysis.compare import concepts
    from toolkit.render import differences

    table = concepts(
        o.database(db), a, b, lists=lists, field=field, label=label, min_count=min_count
    )
    output.show(table, output_format, differences.concepts)


def shift(
    terms: o.Terms,
    against: Annotated[
        Path | None, typer.Option(help="Another corpus file, in place of the first field.")
    ] = None,
    field: Annotated[
        str | None, typer.Option(help="The field to measure. Default: the second, or all shared.")
    ] = None,
    against_field: Annotated[str | None, typer.Option(help="The field to subtract.")] = None,
    label: o.Label = None,
    top: TopEachWay = None,
    min_count: o.MinCount = 10,
    significant: o.Significant = False,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Test which associations are stronger in hypotheses than in premises.

    Example: skewlens shift woman
    """
    from toolkit.analysis.shift import shift
    from toolkit.render import differences

    table = shift(
        o.database(db),
        terms,
        against=against,
        field=field,
        against_field=against_field,
        label=label,
        top=top,
        min_count=min_count,
        significant=significant,
    )
    shown = top or (len(table.rows) if significant else _ROWS_IN_A_TABLE)
    output.show(
        table,
        output_format,
        lambda rows, _: differences.shift(rows, shown, two_corpora=bool(against)),
    )
