"""Running a large table macro one step at a time.

As one query, DuckDB works on many steps at once, and their hash tables outgrow the memory limit
together. One at a time, each can spill, and is planned with the true sizes of those before it.
"""

import re

from toolkit.core.resources import SQL_DIR
from toolkit.core.table import Table
from toolkit.store.connection import Connection
from toolkit.store.database import Database, macro_call

_MACRO = re.compile(r"(?s)create macro \w+\((.*?)\) as table\s+(?:--[^\n]*\s+)*with (.*?);\n")
# sqlfluff keeps a blank line after each CTE, and indents a macro's own by four spaces.
_CTE = re.compile(r"(?s)(?:--[^\n]*\s+)*(\w+) as (materialized )?\((.*?)\),?\n\n    (?=\S)")
# These are so large that a step which only calls one is run in steps too.
_LARGE_CALL = re.compile(r"\s*select \*\s+from\s+(skew_tests|stratified_sums)(?=\()")


def query_in_steps(db: Database, macro: str, **arguments: object) -> Table:
    """The macro's rows. Each of its materialized CTEs is first made as a temporary table."""
    with db.session() as connection:
        steps = _Steps(connection, f"from {macro_call('step_0', **arguments)}")
        try:
            steps.prepare(macro, 0)
            table = db.query(steps.query)
        finally:
            steps.drop(steps.tables)
    table.sql = f"from {macro_call(macro, **arguments)}"
    return table


class _Steps:
    """`query` calls the temporary macro step_0, which is defined anew for each step."""

    def __init__(self, connection: Connection, query: str) -> None:
        self._connection, self.query = connection, query
        self.tables: list[str] = []

    def prepare(self, macro: str, depth: int) -> None:
        """Make the macro's tables, and leave its last query as the step of this depth."""
        (path,) = SQL_DIR.rglob(f"{macro}.sql")
        ((parameters, rest),) = _MACRO.findall(path.read_text(encoding="utf-8"))
        earlier, plain = len(self.tables), ""

        def define(query: str) -> None:
            # Behind query_table(), DuckDB does not bind the query until it has the arguments.
            self._connection.execute(
                f"create or replace temp macro step_{depth}({parameters}, step_name := 'step')"
                f" as table with {plain} step as not materialized ({query})"
                " from query_table(step_name)"
            )

        while cte := _CTE.match(rest):
            (name, is_materialized, query), rest = cte.groups(), rest[cte.end() :]
            if not is_materialized:
                plain += f"{name} as ({query}),"
                continue
            define(_LARGE_CALL.sub(f"from step_{depth + 1}", query))
            if call := _LARGE_CALL.match(query):
                self.prepare(call[1], depth + 1)
            self._connection.execute(f"create temp table {name} as {self.query}").fetchall()
            self.tables.append(name)
            self.drop([own for own in self.tables[earlier:] if own not in plain + rest])
        define(rest)

    def drop(self, tables: list[str]) -> None:
        for name in list(tables):
            self._connection.execute(f"drop table temp.{name}")
            self.tables.remove(name)
