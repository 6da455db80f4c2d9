"""Commands that build a corpus file."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from toolkit.cli import output
from toolkit.cli.ingest_options import with_ingest_options
from toolkit.cli.options import TABLE, Db, Format, MinCount, Top
from toolkit.errors import require_at_least

if TYPE_CHECKING:
    from toolkit.store.database import Database

Sources = Annotated[
    list[str],
    typer.Argument(help="Files, folders, globs, URLs, - for stdin, or demo, snli or multinli."),
]
Replace = Annotated[bool, typer.Option("--replace", help="Overwrite the corpus in the file.")]
Report = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Also write a report: .html, .tex or .md.", readable=False),
]


@with_ingest_options
def ingest(
    sources: Sources,
    db: Db = None,
    replace: Replace = False,
    output_format: Format = TABLE,
    *,
    options: dict[str, Any],
) -> None:
    """Read, deduplicate and tokenise a corpus into one DuckDB file.

    Example: skewlens ingest snli_1.0_train.jsonl --db snli.duckdb
    """
    from toolkit.analysis.describe import info
    from toolkit.render.overview import summary

    database = _build(sources, db, options, replace=replace, reuse=False)
    output.show(info(database), output_format, lambda table, _: summary(table, database.path))


@with_ingest_options
def audit(
    sources: Sources,
    db: Db = None,
    replace: Replace = False,
    top: Top = 5,
    min_count: MinCount = 10,
    report: Report = None,
    output_format: Format = TABLE,
    *,
    options: dict[str, Any],
) -> None:
    """Ingest a corpus, then show what goes with each identity term and what holds.

    Example: skewlens audit demo
    """
    from toolkit.analysis import describe, findings
    from toolkit.render import overview

    require_at_least("--top", top, 1)
    require_at_least("--min-count", min_count, 0)
    if report is not None:
        from toolkit.report.target import check_target
        from toolkit.store.database import database_path

        check_target(report, [database_path(db), *sources, *options.values()], replace=replace)
    database = _build(sources, db, options, replace=replace, reuse=True)
    with database.session():
        info = describe.info(database)
        output.draw(lambda _: overview.summary(info, database.path), stderr=True)
        for note in info.notes:
            output.note(note)
        with output.progress() as move:
            move("Ranking", 0, None)
            result = findings.audit(
                database, top=top, min_count=min_count, with_findings=output_format == TABLE
            )
        synthetic = database.settings()["synthetic"] == "true"
    where = f" --db {shlex.quote(str(db))}" if db else ""
    output.show(
        result.rankings,
        output_format,
        lambda table, width: overview.audit(table, result.findings, info, width, where, synthetic),
    )
    if report is not None:
        from toolkit.cli.report import write_and_announce

        aside = output_format != TABLE
        if not aside:
            output.write("\n")
        write_and_announce(database, report, stderr=aside, min_count=min_count, replace=replace)


def _build(
    sources: list[str], db: Path | None, options: dict[str, Any], *, replace: bool, reuse: bool
) -> "Database":
    from toolkit.pipeline import run_ingest

    with output.progress() as move:
        database, notes = run_ingest(
            sources, db, replace=replace, reuse=reuse, on_progress=move, **options
        )
    for note in notes:
        output.note(note)
    return database
