"""Commands that find positions and say what sets them apart."""

from pathlib import Path
from typing import Annotated

import typer

from toolkit.cli import options as o
from toolkit.cli import output
from toolkit.cli.annotators import options as a
from toolkit.render import annotators as views


def positions(
    method: Annotated[str, typer.Option(help="robust, or paper: UMAP, then DBSCAN.")] = "robust",
    positions: Annotated[int | None, typer.Option(metavar="K", help="Force K positions.")] = None,
    topics: Annotated[int | None, typer.Option(help="How many topics. Default: 10.")] = None,
    seed: o.Seed = 0,
    min_labels: Annotated[int, typer.Option(help="Labels needed for a position.")] = 10,
    shuffles: Annotated[
        int | None, typer.Option(help="Label shuffles in the baseline. Default: 199; paper: 3.")
    ] = None,
    eps: Annotated[float, typer.Option(help="DBSCAN's radius, with --method paper.")] = 0.5,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Find groups of annotators who label alike, and store them for the other commands.

    Example: skewlens annotators positions --topics 10
    """
    from toolkit.annotators.positions import positions as find

    with output.progress() as move:
        move("Finding positions", 0, None)
        table = find(o.database(db), method, positions, topics, seed, min_labels, shuffles, eps)
    output.show(table, output_format, views.position_map)


def evidence(
    positions: a.Positions = None, db: o.Db = None, output_format: o.Format = o.TABLE
) -> None:
    """The checks behind the positions, each beside its shuffled baseline.

    Example: skewlens annotators evidence --format csv
    """
    from toolkit.annotators.positions import evidence

    output.show(evidence(o.database(db), positions), output_format)


def topics(db: o.Db = None, output_format: o.Format = o.TABLE) -> None:
    """The topics under the fingerprints, and how well they fit.

    Example: skewlens annotators topics
    """
    from toolkit.annotators.positions import topics

    output.show(topics(o.database(db)), output_format)


def fingerprints(
    names: Annotated[
        list[str] | None,
        typer.Argument(help="Annotators, people, models, position=N or TRAIT=VALUE."),
    ] = None,
    positions: a.Positions = None,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Which labels go to which topics, for each position or for those named.

    Example: skewlens annotators fingerprints position=2 a01
    """
    from toolkit.annotators.positions import fingerprints

    table = fingerprints(o.database(db), *names or [], positions=positions)
    output.show(table, output_format, views.fingerprints)


def contrast(
    first: a.GroupA = None,
    second: a.GroupB = None,
    labels: a.Labels = None,
    lexicon: Annotated[
        Path | None, typer.Option(help="Lines of a category and its words. Default: Empath.")
    ] = None,
    raw: Annotated[
        bool, typer.Option("--raw", help="Sums, as in the paper, not rates per item seen.")
    ] = False,
    top: o.Top = 10,
    positions: a.Positions = None,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """The lexical categories that set two groups of annotators apart.

    Example: skewlens annotators contrast moderator=yes moderator=no --label 5
    """
    from toolkit.annotators.contrast import contrast

    table = contrast(o.database(db), first, second, labels or (), lexicon, raw, top, positions)
    output.show(table, output_format)
    output.note("'annotators divides' shows the items that divide them most.")


def divides(
    first: a.GroupA = None,
    second: a.GroupB = None,
    top: o.Top = 10,
    positions: a.Positions = None,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """The items that divide two groups of annotators most.

    Example: skewlens annotators divides 1 2 --top 5
    """
    from toolkit.annotators.contrast import divides

    output.show(divides(o.database(db), first, second, top, positions), output_format, views.items)


def identities(
    by: Annotated[
        list[str] | None, typer.Option(metavar="TRAIT", help="Only this trait. Default: all.")
    ] = None,
    labels: a.Labels = None,
    top: o.Top = 20,
    positions: a.Positions = None,
    seed: o.Seed = 0,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Which positions and trait groups label mentions of each identity differently.

    Example: skewlens annotators identities --by moderator
    """
    from toolkit.annotators.identities import identities

    table = identities(o.database(db), by or (), labels or (), top, positions, seed)
    output.show(table, output_format, views.identity_gaps)
