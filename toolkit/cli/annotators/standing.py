"""Commands that place people and models among the annotators, and act on the result."""

from pathlib import Path
from typing import Annotated

import typer

from toolkit.cli import options as o
from toolkit.cli import output
from toolkit.cli.annotators import options as a
from toolkit.errors import SkewlensError
from toolkit.render import annotators as views

Name = Annotated[str, typer.Argument(help="A person, a model or an annotator.")]


def label(
    name: Annotated[str, typer.Argument(help="Your name. Each team member has their own.")],
    count: Annotated[int, typer.Option(help="How many items to answer in all.")] = 40,
    source: Annotated[
        Path | None, typer.Option("--import", help="A CSV of id, label and perhaps note.")
    ] = None,
    sample: Annotated[
        bool, typer.Option("--sample", help="Print the sample, to fill in and import.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Let the import change earlier answers.")
    ] = False,
    seed: o.Seed = 0,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Label a sample yourself, with a journal. Answers are saved at once; run again to resume.

    Example: skewlens annotators label kim --count 30
    """
    from toolkit.annotators import people
    from toolkit.cli.annotators.prompting import ask_for_labels

    database = o.database(db)
    if source is not None:
        output.show(people.import_labels(database, name, source, replace), output_format)
    elif sample:
        output.show(people.sample(database, name, count, seed), output_format, views.items)
    else:
        ask_for_labels(database, name, people.sample(database, name, count, seed))


def journal(
    name: Annotated[str | None, typer.Argument(help="Default: every person.")] = None,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """The answers and notes that people gave.

    Example: skewlens annotators journal --format csv
    """
    from toolkit.annotators.people import journal

    output.show(journal(o.database(db), name), output_format, views.items)


def differences(
    first: Name,
    second: Name,
    items: a.Items = False,
    top: o.Top = 10,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """The topic × label cells, or the items, where two people or models differ.

    Example: skewlens annotators differences kim sam --items
    """
    from toolkit.annotators.people import differences

    table = differences(o.database(db), first, second, items, top)
    output.show(table, output_format, views.items if items else None)


def model(
    name: Annotated[str, typer.Argument(help="What to call the model.")],
    predictions: Annotated[
        Path | None, typer.Option(help="A file of id and label, from any model.")
    ] = None,
    train: Annotated[
        str | None, typer.Option(help="Train on majority, a position's number, or TRAIT=VALUE.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite predictions imported under this name.")
    ] = False,
    positions: a.Positions = None,
    seed: o.Seed = 0,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Import a model's predictions, or train a TF-IDF classifier that predicts out of fold.

    Example: skewlens annotators model baseline --train majority
    """
    from toolkit.annotators.models import model

    table = model(o.database(db), name, predictions, train, positions, seed, replace)
    output.show(table, output_format)


def locate(
    name: Name,
    top: Annotated[int, typer.Option(help="How many of the nearest annotators.")] = 5,
    positions: a.Positions = None,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Place a person or model: who is nearest, and who is represented least.

    Example: skewlens annotators locate baseline
    """
    from toolkit.annotators.locate import locate

    table = locate(o.database(db), name, top, positions)
    output.show(table, output_format, views.by_heading("kind"))


def export(
    file: Annotated[
        Path | None, typer.Argument(help="A .csv or .json file. Default: only show the changes.")
    ] = None,
    weight: Annotated[
        list[str] | None, typer.Option(metavar="GROUP:W", help=f"{a.GROUP}, and its weight.")
    ] = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="GROUP", help=f"{a.GROUP}, to leave out.")
    ] = None,
    balance: Annotated[
        bool, typer.Option("--balance", help="Give every position the same total weight.")
    ] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file.")] = False,
    positions: a.Positions = None,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Write labels with groups reweighted or left out, and show what changes by identity.

    Example: skewlens annotators export labels.csv --weight 2:3
    """
    from toolkit.analysis.describe import sources
    from toolkit.annotators.aggregation import aggregate, changes
    from toolkit.report.target import require_no_source

    database = o.database(db)
    if file is not None:
        require_no_source(file.expanduser(), sources(database))
    weighting = (database, _weights(weight or []), without or (), balance, positions)
    table = changes(*weighting)
    if file is not None:
        views.save_labels(aggregate(*weighting), file, replace=replace)
    table.notes.append(f"Wrote {file}." if file else "Name a file to save these labels.")
    output.show(table, output_format, views.label_changes)


def statement(
    names: Annotated[
        list[str] | None, typer.Argument(help="People and models. Default: all.")
    ] = None,
    positions: a.Positions = None,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Draft a model card's positionality section in Markdown: figures, and questions for you.

    Example: skewlens annotators statement
    """
    from toolkit.annotators.statement import statement

    table = statement(o.database(db), *names or [], positions=positions)
    if output_format in ("table", "markdown"):
        output.write(views.statement_markdown(table))
    else:
        output.show(table, output_format)


def _weights(typed: list[str]) -> dict[str | int, float]:
    weights: dict[str | int, float] = {}
    for one in typed:
        group, _, number = one.rpartition(":")
        try:
            weights[group] = weights.get(group, 1) * float(number if group else "")
        except ValueError as error:
            raise SkewlensError(
                f"--weight {one} is not GROUP:WEIGHT. Write 2:3 to give position 2 three votes, "
                "or gender=woman:1.5."
            ) from error
    return weights
