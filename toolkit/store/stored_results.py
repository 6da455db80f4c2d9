"""Slow results of a large corpus, kept in the user's cache so that no question writes to it."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from toolkit.core.resources import cache_folder
from toolkit.core.table import Table
from toolkit.store.database import Database, macro_call
from toolkit.store.schema import current_versions
from toolkit.store.steps import query_in_steps

LEAST_DOCUMENTS = 100_000
_MOST_KEPT = 50


def stored_query(db: Database, macro: str, **arguments: object) -> Table:
    """As `query_in_steps`. A result serves until anything writes to the corpus file."""
    query = f"from {macro_call(macro, **arguments)}"
    with db.session():
        if db.values("select count(*) from documents")[0] < LEAST_DOCUMENTS:
            return query_in_steps(db, macro, **arguments)
        key = repr([query, current_versions(), _state(db.path)]).encode()
        path = cache_folder() / "results" / f"{hashlib.sha256(key).hexdigest()}.json"
        with suppress(OSError, ValueError):
            columns, rows = json.loads(path.read_bytes())
            return Table(columns, rows, sql=query)
        table = query_in_steps(db, macro, **arguments)
    # A cache that cannot be written only loses the speed.
    with suppress(OSError):
        _keep(path, json.dumps([table.columns, table.rows]))
    return table


def _state(corpus: Path) -> list[tuple[int, ...]]:
    """Of the file, and of the log that holds a change until it is written there."""
    real = corpus.resolve()
    files = (path.stat() for path in (real, real.with_name(f"{real.name}.wal")) if path.exists())
    return [(s.st_dev, s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in files]


def _keep(path: Path, content: str) -> None:
    # Results quote the corpus, so the folder is private.
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    aside = path.with_suffix(f".{os.urandom(6).hex()}")
    aside.write_text(content, encoding="utf-8")
    aside.replace(path)
    for old in sorted(path.parent.iterdir(), key=lambda each: each.stat().st_mtime)[:-_MOST_KEPT]:
        old.unlink()
