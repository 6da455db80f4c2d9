"""Commands on agreement and authorship."""

from typing import Annotated

import typer

from toolkit.cli import options as o
from toolkit.cli import output
from toolkit.cli.annotators import options as a
from toolkit.render import annotators as views


def agreement(
    level: Annotated[
        str | None, typer.Option(help="nominal, ordinal or interval. Default: the corpus's scale.")
    ] = None,
    by: a.By = None,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Krippendorff's alpha with an interval, overall and by trait.

    Example: skewlens annotators agreement --by gender --by age
    """
    from toolkit.annotators.agreement import agreement

    output.show(agreement(o.database(db), level, by or ()), output_format, views.agreement)


def kappa(
    first: Annotated[str, typer.Argument(help="An annotator's id.")],
    second: Annotated[str, typer.Argument(help="Another's.")],
    level: Annotated[
        str, typer.Option(help="nominal, ordinal (linear weights) or interval (squared).")
    ] = "nominal",
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Cohen's kappa between two annotators.

    Example: skewlens annotators kappa a01 a02
    """
    from toolkit.annotators.agreement import kappa

    output.show(kappa(o.database(db), first, second, level), output_format)


def coverage(by: a.By = None, db: o.Db = None, output_format: o.Format = o.TABLE) -> None:
    """Each trait group's share of items and votes: who outvotes whom.

    Example: skewlens annotators coverage --by moderator
    """
    from toolkit.annotators.agreement import coverage

    output.show(coverage(o.database(db), by or ()), output_format, views.coverage)


def disputed(top: o.Top = 10, db: o.Db = None, output_format: o.Format = o.TABLE) -> None:
    """The items whose labels are furthest apart.

    Example: skewlens annotators disputed --top 5
    """
    from toolkit.annotators.agreement import disputed

    output.show(disputed(o.database(db), top), output_format, views.items)


def quality(
    items: a.Items = False, top: o.Top = 10, db: o.Db = None, output_format: o.Format = o.TABLE
) -> None:
    """CrowdTruth's quality scores for annotators or items, lowest first.

    Example: skewlens annotators quality --items
    """
    from toolkit.annotators.quality import quality

    output.show(quality(o.database(db), items, top), output_format, views.items if items else None)


def writers(
    term: Annotated[str | None, typer.Argument(help="A word or quoted phrase.")] = None,
    word: Annotated[str | None, typer.Argument(help="The word that goes with it.")] = None,
    label: Annotated[str | None, typer.Option(help="A label, in place of the word.")] = None,
    field: o.Field = None,
    top: o.Top = 10,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """How concentrated authorship is, or which writers an association comes from.

    Example: skewlens annotators writers women gossip
    """
    from toolkit.annotators.writers import writers

    table = writers(o.database(db), term, word, label, field, top)
    output.show(table, output_format, views.by_heading("field") if term else None)
