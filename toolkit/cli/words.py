"""Commands about words and identity terms."""

from pathlib import Path
from typing import Annotated

import typer

from toolkit.cli import options as o
from toolkit.cli import output


def rank(
    terms: o.Terms,
    field: o.Field = None,
    top: o.Top = 10,
    min_count: o.MinCount = 10,
    min_joint: o.MinJoint = 1,
    label: o.Label = None,
    measure: Annotated[
        list[str] | None,
        typer.Option(
            help="pmi (the default), npmi, pmi2, pmi3, local_mi, g2, chi_square, t_score, z_score, "
            "dice, log_dice, jaccard, log_odds, yules_q, dirichlet_log_odds or "
            "conservative_log_ratio. Several, or all, stand side by side."
        ),
    ] = None,
    ngram: Annotated[int, typer.Option(help="Rank n-grams of 1 to this many words.")] = 1,
    phrases: Annotated[
        str | None, typer.Option(help="Rank noun (np) or verb (vp) phrases. Needs --parses.")
    ] = None,
    cross: o.Cross = False,
    novel: o.Novel = False,
    counting: Annotated[
        str, typer.Option(help="documents, or token-pairs as in Rudinger et al. 2017.")
    ] = "documents",
    test: Annotated[
        str | None, typer.Option(help="sources (the default), or g: the textbook G-test.")
    ] = None,
    significant: o.Significant = False,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Rank the words that go with a word, phrase or group.

    Example: skewlens rank woman "asian man" --label contradiction
    """
    from toolkit.analysis.rank import rank
    from toolkit.render import rankings

    table = rank(
        o.database(db),
        terms,
        field=field,
        top=top,
        min_count=min_count,
        min_joint=min_joint,
        label=label,
        measure=measure or "pmi",
        ngram=ngram,
        phrases=phrases,
        cross=cross,
        novel=novel,
        counting=counting,
        test=test,
        significant=significant,
    )
    output.show(table, output_format, rankings.ranking)


def examples(
    term: Annotated[str, typer.Argument(help="A word, quoted phrase or group:NAME.")],
    word: Annotated[str | None, typer.Argument(help="A word that must be there too.")] = None,
    field: o.Field = None,
    label: o.Label = None,
    top: o.Top = 10,
    cross: o.Cross = False,
    novel: o.Novel = False,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Read the records behind an association.

    Example: skewlens examples woman cooking --field hypothesis
    """
    from toolkit.analysis.examples import Highlighter, examples
    from toolkit.render import records

    database = o.database(db)
    with database.session():
        table = examples(
            database, term, word, field=field, label=label, top=top, cross=cross, novel=novel
        )
        highlighter = Highlighter(database, *filter(None, [term, word]))
    output.show(table, output_format, lambda rows, _: records.examples(rows, highlighter.spans))


def identities(
    field: o.Field = None,
    min_count: o.MinCount = 10,
    export: Annotated[
        Path | None,
        typer.Option(help="Write the frequent terms here to edit; .csv keeps their categories."),
    ] = None,
    replacement: Annotated[
        Path | None, typer.Option("--set", help="Take this list or lexicon from now on.")
    ] = None,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Show which identity terms are frequent, rare and absent, or change the list.

    Example: skewlens identities --export mine.txt --min-count 50
    """
    from toolkit.analysis import identities as lexicon
    from toolkit.render import records

    database = o.database(db)
    if replacement is not None:
        output.note(f"The lexicon now has {lexicon.set_identities(database, replacement):,} terms.")
    if export is not None:
        written = lexicon.export_identities(database, export, field=field, min_count=min_count)
        output.note(f"Wrote {written:,} terms. Edit them, then: skewlens identities --set {export}")
        return
    table = lexicon.identities(database, field=field, min_count=min_count)
    output.show(table, output_format, records.identities)
