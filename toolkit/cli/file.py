"""Commands about the corpus file itself."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from toolkit.cli import options as o
from toolkit.cli import output
from toolkit.errors import SkewlensError

# Rich takes seconds to lay out thousands of rows, which nobody reads in a terminal.
_MOST_TABLE_ROWS = 1000


def info(db: o.Db = None, output_format: o.Format = o.TABLE) -> None:
    """Show the corpus's size, labels, sources and settings.

    Example: skewlens info --db snli.duckdb
    """
    from toolkit.analysis import describe
    from toolkit.render import overview

    database = o.database(db)
    with database.session():
        table = describe.info(database)
        origin = describe.sources(database), describe.labels(database), database.settings()
    output.show(
        table,
        output_format,
        lambda rows, _: [*overview.summary(rows, database.path), *overview.origin(*origin)],
    )


def sql(
    query: Annotated[str | None, typer.Argument(help="SQL. Default: --file, else stdin.")] = None,
    file: Annotated[Path | None, typer.Option(help="Read the SQL from this file.")] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow changes to the file.")] = False,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """Run SQL on the corpus, read-only unless --write.

    Example: skewlens sql "from pmi where term = 'woman' order by pmi desc limit 5"
    """
    from toolkit.analysis.query import sql

    table = sql(o.database(db), _statements(query, file), write=write)
    if output_format == o.TABLE and len(table.rows) > _MOST_TABLE_ROWS:
        table.notes.append(
            f"The first {_MOST_TABLE_ROWS:,} of {len(table.rows):,} rows. --format csv gives all."
        )
        del table.rows[_MOST_TABLE_ROWS:]
    if table.columns and not table.rows:
        table.notes.append("No rows.")
    output.show(table, output_format)


def shell(db: o.Db = None) -> None:
    """Open the corpus in the DuckDB shell, read-only.

    Example: skewlens shell --db snli.duckdb
    """
    database = o.database(db)
    with database.session():
        synthetic = " synthetic" if database.settings()["synthetic"] == "true" else ""
    output.note(f"The{synthetic} corpus is read-only here. Try: from identity_pmi limit 5;")
    command = [sys.executable, "-m", "duckdb_cli", "-readonly", str(database.path.absolute())]
    if os.name == "posix":
        os.execv(sys.executable, command)
    import subprocess

    raise typer.Exit(subprocess.call(command))


def schema(
    name: Annotated[str | None, typer.Argument(help="One view, macro or table.")] = None,
    db: o.Db = None,
    output_format: o.Format = o.TABLE,
) -> None:
    """List the views, macros and tables, or the columns of one.

    Example: skewlens schema identity_pmi
    """
    from toolkit.analysis.describe import schema
    from toolkit.render.terminal import plain_table

    table = schema(o.database(db), name)
    shown = None if name else ["name", "kind", "comment"]
    output.show(table, output_format, lambda rows, width: plain_table(rows, width, shown))


def migrate(db: o.Db = None, output_format: o.Format = o.TABLE) -> None:
    """Bring an older corpus file up to this release. Any first use does so too.

    Example: skewlens migrate --db snli.duckdb
    """
    from toolkit.store.schema import current_versions
    from toolkit.table import Table

    before, now = o.database(db).migrate(), current_versions()
    columns = {"part": "VARCHAR", "version_before": "INTEGER", "version": "INTEGER"}
    table = Table.of(columns, zip(now._fields, before, now, strict=True))
    table.notes += ["The file is up to date."] if before == now else []
    output.show(table, output_format)


def _statements(query: str | None, file: Path | None) -> str:
    from toolkit.wordlists import read_text

    if file is not None:
        if query is not None:
            raise SkewlensError("Give a query or --file, not both.")
        return read_text(file)
    if query not in (None, "-"):
        return str(query)
    if query is None and sys.stdin.isatty():
        raise SkewlensError("Give a query, --file, or SQL on stdin. Or try 'skewlens shell'.")
    return sys.stdin.read()
