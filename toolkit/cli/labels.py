"""Commands about class labels."""

from typing import Annotated

import typer

from toolkit.cli import options as o
from toolkit.cli import output
from toolkit.cli.exploring import Model


def crosstab(
    terms: o.TermsOrLexicon = None,
    field: o.Field = None,
    by: Annotated[str, typer.Option(help="label, or any kept column, such as genre.")] = "label",
    level: Annotated[str, typer.Option(help="A row for each term, group or category.")] = "term",
    expand: Annotated[
        int, typer.Option(metavar="K", help="Count each term's K nearest words as the term.")
    ] = 0,
    model: Model = None,
    seed: o.Seed = 0,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Count identity terms against labels, observed beside expected.

    Example: skewlens crosstab --field hypothesis --level group
    """
    from toolkit.analysis.crosstab import crosstab
    from toolkit.render import labels

    table = crosstab(
        o.database(db),
        *terms or [],
        field=field,
        by=by,
        level=level,
        expand=expand,
        model=model,
        seed=seed,
    )
    output.show(table, output_format, labels.crosstab)


def artifacts(
    field: o.Field = None,
    top: o.Top = 10,
    min_count: o.MinCount = 10,
    uniform: Annotated[
        bool,
        typer.Option("--uniform", help="Test against equal shares, not each label's own share."),
    ] = False,
    significant: o.Significant = False,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Find the words that give away a label.

    Example: skewlens artifacts --field hypothesis --top 5
    """
    from toolkit.analysis.artifacts import artifacts
    from toolkit.render import labels

    table = artifacts(
        o.database(db),
        field=field,
        top=top,
        min_count=min_count,
        uniform=uniform,
        significant=significant,
    )
    output.show(table, output_format, labels.artifacts)


def baseline(
    field: o.Field = None,
    folds: Annotated[int, typer.Option(help="Folds of cross-validation, split by source.")] = 5,
    train_size: Annotated[
        int, typer.Option(help="The most records that a model learns from.")
    ] = 100_000,
    seed: o.Seed = 0,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Predict the label from one field alone, beside the majority class.

    Example: skewlens baseline --field hypothesis
    """
    from toolkit.analysis.baseline import baseline
    from toolkit.render import labels

    table = baseline(o.database(db), field=field, folds=folds, train_size=train_size, seed=seed)
    output.show(table, output_format, labels.baseline)
