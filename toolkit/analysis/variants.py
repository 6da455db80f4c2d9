"""The corpus as another ingest would have made it, without the ingest.

A temporary table or view hides the stored one of its name, so the macros that `rank` uses count
the variant unchanged. All of them end with their connection, and the file stays read-only.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from toolkit.store.connection import Connection, quote_name
from toolkit.store.database import literal
from toolkit.text import Spelling

_BAND_COUNTS = """
select field_id, word_id, length_band, sum({weight})::integer as docs
from {tokens} join {documents} using (field_id, doc_id) where is_first group by all
"""


@contextmanager
def hiding(connection: Connection, **relations: str) -> Iterator[None]:
    """Put views in the place of stored tables for a while."""
    for name, query in relations.items():
        connection.execute(f"create temp view {name} as {query}")
    yield
    for name in relations:
        connection.execute(f"drop view temp.main.{name}")


def stored(connection: Connection, table: str) -> str:
    """A name that reaches the stored table even while it is hidden."""
    ((database,),) = connection.execute("select current_database()").fetchall()
    return f"{quote_name(database)}.main.{table}"


def stem(connection: Connection, spelling: Spelling, field_ids: list[int]) -> dict[str, str]:
    """What `hiding` needs for the fields as `--stem` would have stored them."""
    listed = connection.execute(
        "select word from words union select word from stop_words"
    ).fetchall()
    terms = connection.execute("select term from identity_terms").fetchall()
    _save_stems(connection, "word_stems", {word: spelling.word(word) for (word,) in listed})
    _save_stems(connection, "term_stems", {term: spelling.term(term) for (term,) in terms})
    tables = {
        "stem_ids": "select word_id, stem, min(word_id) over (partition by stem) as stem_id"
        " from words join word_stems on word = spelled",
        "stemmed_tokens": "select tokens.* replace (stem_id as word_id,"
        " token_number = min(token_number) over (partition by doc_id, stem_id) as is_first)"
        f" from tokens join stem_ids using (word_id) where field_id in {literal(field_ids)}",
        "stemmed_counts": _BAND_COUNTS.format(
            weight=1, tokens="stemmed_tokens", documents="documents"
        ),
        "stemmed_stops": "select distinct stem as word"
        " from stop_words join word_stems on word = spelled",
        # Where terms share a stem, the first in the lexicon speaks for it, as in an ingest.
        "stemmed_terms": "select distinct on (stem) identity_terms.* replace (stem as term)"
        " from identity_terms join term_stems on term = spelled order by identity_terms.rowid",
    }
    for name, query in tables.items():
        connection.execute(f"create temp table {name} as {query}")
    return {
        "words": "select word_id, stem as word from stem_ids where word_id = stem_id",
        "tokens": "from stemmed_tokens",
        "word_band_counts": "from stemmed_counts",
        "stop_words": "from stemmed_stops",
        "identity_terms": "from stemmed_terms",
    }


def repeat(connection: Connection, relations: dict[str, str]) -> dict[str, str]:
    """The same relations with every record's text as a document of its own."""
    tokens = f"({relations['tokens']})" if "tokens" in relations else stored(connection, "tokens")
    texts, documents = stored(connection, "record_texts"), stored(connection, "documents")
    n_fields = f"(select count(*) from {stored(connection, 'fields')})"
    own_id = f"(texts.record_id * {n_fields} + texts.field_id) as doc_id"
    repeats = (
        f"(select field_id, doc_id, length_band, count(*) as repeats"
        f" from {documents} join {texts} using (field_id, doc_id) group by all)"
    )
    return relations | {
        "record_texts": f"select * replace ({own_id}) from {texts} as texts"
        " where texts.doc_id is not null",
        "documents": f"select documents.* replace ({own_id}, texts.record_id as record_id)"
        f" from {documents} as documents join {texts} as texts using (doc_id)",
        "tokens": f"select tokens.* replace ({own_id})"
        f" from {tokens} as tokens join {texts} as texts using (doc_id)",
        "word_band_counts": _BAND_COUNTS.format(weight="repeats", tokens=tokens, documents=repeats),
    }


def _save_stems(connection: Connection, table: str, stems: dict[str, str]) -> None:
    # One string each: DuckDB takes a long Python list slowly, and no word holds a line break.
    connection.execute(
        f"create temp table {table} as select"
        " unnest(string_split(?, chr(10))) as spelled, unnest(string_split(?, chr(10))) as stem",
        ["\n".join(stems), "\n".join(stems.values())],
    )
