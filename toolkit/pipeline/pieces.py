"""Sources for a corpus of overlapping phrases, whose files do not name their sentences."""

from toolkit.store.connection import Connection

# Layouts that may hold every node of each sentence's parse as a record.
PHRASE_LAYOUTS = ("sst2", "sst-phrases")

# A text's container must hold its rarest word. Looking only where that is rare bounds the work,
# and what is missed is short phrases of common words, which many sentences share anyway.
_FIND_CONTAINERS = """
create temp table containers as
with spelled as (
    select
        tokens.doc_id,
        ' ' || string_agg(tokens.word_id, ' ' order by tokens.token_number) || ' ' as word_ids,
        count(*) as size,
        arg_min(tokens.word_id, (frequency.docs, tokens.word_id)) as rarest,
        min(frequency.docs) as rarest_docs
    from tokens
    inner join document_frequency as frequency using (field_id, word_id)
    group by tokens.doc_id
)
select piece.doc_id, arg_max(whole.doc_id, (whole.size, -whole.doc_id)) as source_id
from spelled as piece
inner join postings on piece.rarest = postings.word_id
inner join spelled as whole on postings.doc_id = whole.doc_id
where piece.rarest_docs <= 300 and contains(whole.word_ids, piece.word_ids)
group by piece.doc_id
"""
_SET_SOURCES = """
update documents set source_id = containers.source_id
from containers where documents.doc_id = containers.doc_id;
update records set source_id = documents.source_id
from record_texts inner join documents using (doc_id)
where records.record_id = record_texts.record_id
"""


def group_pieces(connection: Connection) -> list[str]:
    """Where most texts are pieces of others, make the longest that holds each its source."""
    connection.execute(_FIND_CONTAINERS)
    ((pieces, documents),) = connection.execute(
        "select count(*) filter (doc_id != source_id), (select count(*) from documents)"
        " from containers"
    ).fetchall()
    if 2 * pieces <= documents:
        return []
    connection.execute(_SET_SOURCES)
    return [
        f"{pieces:,} of {documents:,} texts are pieces of longer ones. They all count, but the "
        "tests take the pieces of one sentence as one source. Trust `sources` over `joint`."
    ]
