"""Reads a layout together with whatever the options say of annotators and writers."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from toolkit.core.errors import SkewlensError
from toolkit.readers.annotators import columns, long_table, separate_files, wide_table
from toolkit.readers.annotators.tables import trimmed
from toolkit.readers.columns import LABEL_NAMES, find_column, missing_column
from toolkit.readers.contract import Batch, Reading
from toolkit.readers.job import Job, Layout
from toolkit.readers.nested import column_paths, column_values

_NEED_ANNOTATORS = {
    "trait_columns": "--trait-column",
    **{n: f"--{n.replace('_', '-')}" for n in ("traits_file", "scale", "slots", "one_label")},
}


def read_with_annotators(job: Job, layout: Layout) -> Reading:
    options = job.options
    if options.traits_key and not options.traits_file and not layout.has_annotators:
        raise SkewlensError("--traits-key names a column of the traits file. Add --traits-file.")
    named = options.annotator_column or options.annotator_columns or options.annotations_file
    if options.sample and (layout.has_annotators or named or _is_bare_votes(job, layout)):
        raise SkewlensError(
            "Labels by annotator are held whole, and a sample would leave each annotator few "
            "items. Leave --sample out."
        )
    if layout.has_annotators:
        reading = layout.read(job)
    elif options.annotator_columns:
        reading = wide_table.read(job, layout)
    elif options.annotations_file:
        reading = separate_files.read(job, layout)
    elif options.annotator_column or _is_bare_votes(job, layout):
        reading = long_table.read(job, layout)
    elif given := [flag for name, flag in _NEED_ANNOTATORS.items() if getattr(options, name)]:
        raise SkewlensError(
            f"{' and '.join(given)} would describe annotators, and none are named. "
            "Add --annotator-column, --annotator-columns or --annotations-file."
        )
    else:
        reading = layout.read(job)
        first = job.files[0]
        if layout.name == "table" and (
            hint := wide_table.hint(first.columns) or long_table.hint(first.sample, reading.fields)
        ):
            job.log.note(hint)
    if options.writer_column:
        reading.batches = with_writers(job, reading, reading.batches, options.writer_column)
    return reading


def _is_bare_votes(job: Job, layout: Layout) -> bool:
    """Whether the only columns are item, annotator and label. If so, it sets the annotator's."""
    if layout.name != "table" or job.options.text_columns or len(job.files[0].columns) != 3:
        return False
    kinds = (columns.ITEM_NAMES, columns.ANNOTATOR_NAMES, LABEL_NAMES)
    item, annotator, label = (find_column(job.files[0].columns, *names) for names in kinds)
    if item and annotator and label:
        job.options = replace(job.options, annotator_column=annotator)
    return bool(job.options.annotator_column)


def with_writers(
    job: Job, reading: Reading, batches: Iterator[Batch], column: str
) -> Iterator[Batch]:
    parts, records = [], 0
    seen: dict[str, None] = {}
    for batch in batches:
        seen |= dict.fromkeys(column_paths(batch.columns))
        if (writers := column_values(batch.columns, column)) is not None:
            parts.append(writers.to_frame("writer").with_row_index("record_id", records))
        records += len(batch)
        yield batch
    if not parts:
        raise missing_column(job.files[0].name, column, list(seen), "--writer-column")
    known = pl.concat(parts).with_columns(trimmed(pl.col("writer"))).drop_nulls()
    reading.tables["record_writers"] = known
    if len(known) < records:
        job.log.note(f"Records with no writer in {column!r}: {records - len(known):,}.")
