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
