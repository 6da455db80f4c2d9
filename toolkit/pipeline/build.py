"""Sources to a finished corpus file."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import polars as pl

from toolkit import readers
from toolkit.errors import SkewlensError
from toolkit.limits import Limits
from toolkit.pipeline.recipe import Recipe
from toolkit.pipeline.tables import TableMaker
from toolkit.pipeline.writer import CorpusWriter
from toolkit.readers.contract import ReadContext


def build(
    sources: Sequence[Any],
    recipe: Recipe,
    writer: CorpusWriter,
    context: ReadContext,
    limits: Limits,
    *,
    synthetic: bool,
) -> list[str]:
    """Read the sources into the writer and finish its file; returns notes for the user."""
    reading = readers.read(sources, recipe.reading, context)
    writer.reserved_names = [f"text_{field}" for field in reading.fields]
    stop_words = set(recipe.stop_words) - {entry.term for entry in recipe.lexicon}
    maker = TableMaker(reading, recipe.spelling, stop_words, context.scratch, limits)
    for batch in reading.batches:
        for table, frame in maker.rows(batch):
            writer.append(table, frame)
    if not maker.n_records:
        raise SkewlensError("The sources hold no records. Check the path and the options.")

    context.on_progress("Counting", 0, None)
    for table, frame in maker.last_rows():
        writer.append(table, frame)
    files = pl.DataFrame([asdict(file) for file in reading.files])
    writer.append("source_files", files.with_row_index("file_id"))
    writer.append("skipped_rows", pl.DataFrame([asdict(row) for row in reading.skipped]))
    writer.append("stop_words", pl.DataFrame({"word": recipe.stop_words}))
    writer.append("identity_terms", pl.DataFrame(recipe.lexicon))
    for table, frame in reading.tables.items():
        writer.append(table, frame)
    settings = {
        **recipe.settings(),
        **reading.settings,
        "layout": reading.layout,
        "source_field": reading.source_field or "",
        "synthetic": str(synthetic or reading.synthetic).lower(),
    }
    return [*reading.notes, *maker.notes(), *writer.finish(settings)]
