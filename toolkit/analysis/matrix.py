"""A field's documents as a sparse matrix, for what SQL does badly."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from toolkit.store.database import Database


class WordMatrix(NamedTuple):
    counts: Any
    """A SciPy CSR matrix of token counts, documents × words."""
    doc_ids: NDArray[np.int64]
    """Each row's document, ascending. Documents with no kept word have an empty row."""
    words: list[str]
    """Each column's word, in alphabetical order."""


def word_matrix(
    db: Database, field: str, *, min_count: int = 1, keep_stop_words: bool = False
) -> WordMatrix:
    from scipy.sparse import csr_matrix

    with db.session() as connection:
        (field_id,) = db.values("select field_id from fields where field = ?", [field])
        doc_ids = connection.execute(
            "select doc_id from documents where field_id = ? order by doc_id", [field_id]
        ).fetchnumpy()["doc_id"]
        kept = (
            "select word_id, term, row_number() over (order by term) - 1 as place"
            " from document_frequency"
            " where field_id = $field and docs >= $least and ($stop or not is_stop)"
        )
        options = {"field": field_id, "least": min_count, "stop": keep_stop_words}
        words = db.values(f"select term from ({kept}) order by place", options)
        cells = connection.execute(
            f"select doc_id, place from tokens join ({kept}) using (word_id)"
            " where field_id = $field",
            options,
        ).fetchnumpy()
    rows = np.searchsorted(doc_ids, cells["doc_id"])
    counts = csr_matrix(
        (np.ones(len(rows), np.int32), (rows, cells["place"])), shape=(len(doc_ids), len(words))
    )
    return WordMatrix(counts, np.asarray(doc_ids, np.int64), words)


class TokenStream(NamedTuple):
    """Every token of some documents, in reading order."""

    doc_ids: NDArray[np.int64]
    word_ids: NDArray[np.int64]

    def pairs(self, distance: int) -> NDArray[np.intp]:
        """The places of the tokens whose document goes on for this many more."""
        return np.flatnonzero(self.doc_ids[:-distance] == self.doc_ids[distance:])


def token_stream(db: Database, field: str | None) -> TokenStream:
    with db.session() as connection:
        tokens = connection.execute(
            "select doc_id, word_id from tokens join fields using (field_id)"
            " where $field is null or field = $field order by doc_id, token_number",
            {"field": field},
        ).fetchnumpy()
    return TokenStream(*(np.asarray(tokens[name], np.int64) for name in ("doc_id", "word_id")))
