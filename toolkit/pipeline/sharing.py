"""Sources that the layout does not give: a column that the user names, or a repeated field."""

from toolkit.store.connection import Connection, quote_name

# A field counts as shared when it has this share of the documents of the fullest field, or less.
_SHARED = 0.9
# Fewer distinct texts are templates or classes. As sources, they would let nothing hold.
_FEWEST_SOURCES = 20

_PASS_TO_DOCUMENTS = """
update documents set source_id = records.source_id
from records where documents.record_id = records.record_id and records.source_id is not null
"""


def share_by_column(connection: Connection, column: str) -> None:
    """Records with one value in a kept column are one source; an empty cell changes nothing."""
    value = f"trim({quote_name(column)})"
    # Numbered as their first record's first document is, so that no other source has the number.
    connection.execute(
        "update records set source_id = shared.first_record * (select count(*) from fields)"
        f" from (select record_id, min(record_id) over (partition by {value}) as first_record"
        f" from record_columns where {value} != '') as shared"
        " where records.record_id = shared.record_id"
    )
    connection.execute(_PASS_TO_DOCUMENTS)


def share_by_repeated_field(connection: Connection) -> str | None:
    """Make the most repeated field the source, as a prompt is to its replies; returns its name."""
    found = connection.execute(
        "select field_id, field from fields inner join"
        " (select field_id, count(doc_id) as texts from record_texts group by all) using (field_id)"
        " where n_docs between ? and ? * least(texts, (select max(n_docs) from fields))"
        " order by n_docs, field_id limit 1",
        [_FEWEST_SOURCES, _SHARED],
    ).fetchall()
    if not found:
        return None
    ((field_id, field),) = found
    connection.execute(
        "update records set source_id = record_texts.doc_id from record_texts"
        " where records.record_id = record_texts.record_id and field_id = ?",
        [field_id],
    )
    connection.execute(_PASS_TO_DOCUMENTS)
    return str(field)
