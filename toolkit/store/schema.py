"""Bringing a file's tables, views and macros up to this release."""

import os
import re
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from toolkit.core.errors import SkewlensError
from toolkit.core.resources import SQL_DIR, statement
from toolkit.store.connection import Connection, explain, quote_name
from toolkit.store.objects import catalog, record_shipped, set_aside, shipped

# Raise this with any change to a view or macro, so that older files get the change.
VIEWS_VERSION = 5
# The function that fills what a migration adds, from the file's other tables.
_FILLED_BY = (
    (3, "toolkit.pipeline.people", "describe_terms"),
    (7, "toolkit.pipeline.languages", "add_languages"),
    (5, "toolkit.pipeline.relations", "find_relations"),
    (7, "toolkit.pipeline.people", "find_people"),
)


class Versions(NamedTuple):
    schema: int
    views: int


def migration_files() -> dict[int, Path]:
    return {int(path.name[:4]): path for path in sorted((SQL_DIR / "migrations").glob("*.sql"))}


def current_versions() -> Versions:
    return Versions(max(migration_files()), VIEWS_VERSION)


def file_versions(connection: Connection, path: Path) -> Versions:
    """The file's versions, or an error if it is not a corpus that this release can open."""
    import duckdb

    try:
        ((schema, views),) = connection.execute(statement("store/versions")).fetchall()
    except (duckdb.CatalogException, duckdb.BinderException, duckdb.ConversionException):
        schema = views = None
    except duckdb.Error as error:
        raise explain(error, path) from error
    if schema is None or views is None:
        raise SkewlensError(
            f"{path} is a DuckDB file but not a skewlens corpus, and was left alone. "
            "Name another with --db."
        )
    current = current_versions()
    if schema > current.schema or views > current.views:
        raise SkewlensError(
            f"{path} was made by a newer skewlens (schema {schema}, views {views}; this one has "
            f"{current.schema} and {current.views}). Upgrade skewlens to open it."
        )
    return Versions(schema, views)


def create_empty(connection: Connection) -> None:
    apply_migrations(connection, after=0)
    create_views_and_macros(connection)


def upgrade(connection: Connection, versions: Versions) -> list[str]:
    """Migrate and renew in one transaction, which closing the connection undoes on a failure."""
    connection.begin()
    pending = [path for number, path in migration_files().items() if number > versions.schema]
    notes = set_aside(connection, _wanted_names(pending))
    for item in shipped(connection):
        if item.kind != "table":
            connection.execute(item.drop_statement())
    users_objects = set(catalog(connection)) - set(shipped(connection))
    apply_migrations(connection, after=versions.schema)
    create_views_and_macros(connection)
    create_corpus_view(connection)
    for number, module, function in _FILLED_BY:
        if number > versions.schema:
            getattr(import_module(module), function)(connection)
    record_shipped(connection, set(catalog(connection)) - users_objects)
    connection.commit()
    return notes


def apply_migrations(connection: Connection, *, after: int) -> None:
    for number, path in migration_files().items():
        if number > after:
            connection.execute(path.read_text(encoding="utf-8"))
            connection.execute("insert into schema_migrations values (?, ?)", [number, path.name])


def create_views_and_macros(connection: Connection) -> None:
    connection.execute("\n".join(definitions_in_order()).replace("FILE_ID", os.urandom(8).hex()))
    save_settings(connection, {"views_version": str(VIEWS_VERSION)})


def save_settings(connection: Connection, settings: dict[str, str]) -> None:
    names, values = list(settings), list(settings.values())
    connection.execute("delete from settings where name in ?", [names])
    connection.execute("insert into settings select unnest(?), unnest(?)", [names, values])


def create_corpus_view(connection: Connection) -> None:
    """The records as one wide table. Its columns depend on the corpus, so it has no SQL file."""
    fields = connection.execute("select field_id, field from fields order by field_id").fetchall()
    kept = [row[0] for row in connection.execute("describe record_columns").fetchall()][1:]
    columns = {
        "record_id": ("records.record_id", "The order of reading, from 0."),
        "id": ("records.id", "The id in the source."),
        "label": ("records.label", "The class label; null where unlabelled."),
        **{f"text_{name}": (f"t{number}.text", "The text as written.") for number, name in fields},
        **{name: (f"record_columns.{quote_name(name)}", "Kept from the source.") for name in kept},
    }
    if connection.execute("from record_scores limit 1").fetchall():
        name = "label_score" if "score" in map(str.lower, kept) else "score"
        score = "(select score from record_scores where record_id = records.record_id)"
        columns[name] = (score, "The number that the label stands for.")
    selected = ", ".join(f"{value} as {quote_name(name)}" for name, (value, _) in columns.items())
    joins = " ".join(
        f"inner join record_texts as t{number}"
        f" on records.record_id = t{number}.record_id and t{number}.field_id = {number}"
        for number, _ in fields
    )
    comments = "".join(
        f"comment on column corpus.{quote_name(name)} is '{comment}';"
        for name, (_, comment) in columns.items()
    )
    connection.execute(
        f"create view corpus as select {selected} from records {joins}"
        " left join record_columns on records.record_id = record_columns.record_id;"
        "comment on view corpus is 'One row for each record, with all its texts and columns.';"
        + comments
    )


def definitions() -> dict[Path, str]:
    """Each file that defines a view or macro. The others in sql/internal are statements."""
    paths = (p for name in ("internal", "macros", "views") for p in (SQL_DIR / name).rglob("*.sql"))
    texts = {path: path.read_text(encoding="utf-8") for path in sorted(paths)}
    return {p: text for p, text in texts.items() if re.search(r"(?m)^create (view|macro) ", text)}


def definitions_in_order() -> list[str]:
    """Each view and macro after those that it uses."""
    texts = {key: _guarded(text) for key, text in _definitions_by_key().items()}
    uses = {}
    for key, text in texts.items():
        code = re.sub(r"--.*", "", text).partition("\ncomment on")[0]
        macros = {f"{name}(" for name in re.findall(r"\b(\w+)\(", code)}
        relations = set(
            re.findall(r"(?:\bfrom\s+|\bjoin\s+|\b(?:then|else) ')(\w+)(?![\w(])", code)
        )
        uses[key] = sorted((macros | relations) & texts.keys() - {key})
    return [texts[key] for key in TopologicalSorter(uses).static_order()]


def _guarded(definition: str) -> str:
    """A table macro that refuses to read another file's tables: see require_own_file.sql."""
    return re.sub(
        r"(?s)\bas table\b(?P<body>.*);(?P<comment>\s+comment on macro table (?P<name>\w+))",
        r"as table with \g<name>_rows as not materialized (\g<body>\n)"
        r" select * from query_table(require_own_file('FILE_ID', '\g<name>_rows'));\g<comment>",
        definition,
    )


def _definitions_by_key() -> dict[str, str]:
    """A macro's key ends in a bracket, since a view may share its name, as `pmi` does."""
    return {p.stem + "(" * ("create macro" in text): text for p, text in definitions().items()}


def _wanted_names(migrations: list[Path]) -> set[str]:
    statements = "\n".join(path.read_text(encoding="utf-8") for path in migrations)
    tables = re.findall(r"^create table (\w+)", statements, flags=re.MULTILINE)
    return {"corpus", *tables, *_definitions_by_key()}
