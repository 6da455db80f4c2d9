"""Commands that probe a finding or a term."""

from typing import Annotated

import typer

from toolkit.cli import options as o
from toolkit.cli import output

Model = Annotated[
    str | None,
    typer.Option(
        metavar="NAME_OR_FOLDER",
        help="A sentence-transformers model in ONNX form. Default: vectors from the corpus.",
    ),
]


def multiverse(
    term: Annotated[str, typer.Argument(help="A word, quoted phrase or group:NAME.")],
    word: Annotated[str, typer.Argument(help="The word that goes with it.")],
    field: o.Field = None,
    label: o.Label = None,
    min_count: Annotated[
        int, typer.Option(help="The default threshold. Half and twice this are tried too.")
    ] = 10,
    cross: o.Cross = False,
    novel: o.Novel = False,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """See whether an association survives other reasonable choices.

    Example: skewlens multiverse woman cooking --field hypothesis
    """
    from toolkit.analysis.multiverse import multiverse
    from toolkit.render import exploring

    table = multiverse(
        o.database(db),
        term,
        word,
        field=field,
        label=label,
        min_count=min_count,
        cross=cross,
        novel=novel,
    )
    output.show(table, output_format, exploring.multiverse)


def similar(
    terms: o.Terms,
    field: Annotated[str | None, typer.Option(help="One text field. Default: all as one.")] = None,
    top: o.Top = 10,
    min_count: o.MinCount = 10,
    model: Model = None,
    seed: o.Seed = 0,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """List the words that are used most like a term.

    Example: skewlens similar woman --top 5
    """
    from toolkit.analysis.similar import similar
    from toolkit.render import exploring

    table = similar(
        o.database(db), terms, field=field, top=top, min_count=min_count, model=model, seed=seed
    )
    output.show(table, output_format, exploring.similar)
