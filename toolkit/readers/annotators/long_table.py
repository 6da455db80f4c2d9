"""One row for each label: the rows of an item become one record."""

import shlex
from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from toolkit.core.errors import SkewlensError
from toolkit.readers.annotators import columns
from toolkit.readers.annotators.tables import annotated
from toolkit.readers.batching import concat
from toolkit.readers.columns import find_column, listed
from toolkit.readers.contract import Batch, Reading
from toolkit.readers.job import Job, Layout

# In a table that is sorted by annotator, the first rows repeat only some of their texts.
_MOST_DISTINCT = 0.9


def read(job: Job, layout: Layout) -> Reading:
    one_hot = columns.one_hot_columns(job.files[0].columns, job.options.label_column)
    columns.allow_no_text(job, layout, list(one_hot))
    reading = layout.read(job.with_options(label_column="") if one_hot else job)
    reading.batches = _items(job, reading, reading.batches, one_hot)
    return reading


def hint(sample: pl.DataFrame, fields: list[str]) -> str | None:
    """A note for a table whose texts come again and again, each time with another person."""
    name = find_column(sample.columns, *columns.ANNOTATOR_NAMES, "user_id")
    if name is None or name in fields or not set(fields) <= set(sample.columns):
        return None
    pairs = sample.select(pl.selectors.by_name(name, *fields)).drop_nulls().unique()
    if pairs.drop(name).n_unique() >= _MOST_DISTINCT * len(pairs):
        return None
    return (
        f"Texts repeat with different values of {name!r}, and each row is a record. If those are "
        f"annotators, pass --annotator-column {shlex.quote(name)} to compare them."
    )


def _items(
    job: Job, reading: Reading, batches: Iterator[Batch], one_hot: dict[str, str]
) -> Iterator[Batch]:
    # An item's rows may lie anywhere, so all are held at once.
    if not (held := list(filter(len, batches))):
        return
    rows, options, file = concat(held), job.options, job.files[0].name
    rest = rows.columns
    annotator_column = options.annotator_column or ""
    annotators = columns.ids(columns.pick(rest, file, [annotator_column], "--annotator-column"))
    labels = columns.from_one_hot(rest, one_hot, file) if one_hot else rows.labels
    if (nameless := annotators.is_null() & labels.is_not_null()).any():
        raise SkewlensError(
            f"{file}: {nameless.sum():,} labels have no annotator in {annotator_column!r}, first "
            f"in data row {nameless.arg_true()[0] + 1}. Fill them in, or remove those rows."
        )
    traits = columns.traits_from_files(job)
    if traits is None and options.trait_columns:
        traits = columns.trait_frame(rest, file, annotators, options.trait_columns)

    ids = columns.ids(rows.ids)
    record_id = _record_numbers(job, rows.texts, ids)
    first = record_id.is_first_distinct()
    used = [find_column(rest.columns, name) for name in (annotator_column, *options.trait_columns)]
    rest = rest.drop(*filter(None, used), *one_hot)
    varying = [column.name for column in rest if _varies(column.to_frame(), record_id).any()]
    if own := [name for name in varying if name not in job.added_columns]:
        job.log.note(
            f"Not kept, as they vary within an item: {listed(own)}. One that describes the "
            "annotator can be kept with --trait-column."
        )
    items = replace(rows, ids=ids, columns=rest.drop(varying))[first.arg_true()]
    start = 0
    for source in job.files:
        firsts = first.slice(start, source.records)
        start, source.records = start + source.records, int(firsts.sum())
    annotations = pl.DataFrame({"record_id": record_id, "annotator": annotators, "label": labels})
    yield annotated(job, reading, items, annotations, traits)


def _record_numbers(job: Job, texts: pl.DataFrame, ids: pl.Series) -> pl.Series:
    """Each row's record, numbered in order of first appearance."""
    file, by_text = job.files[0].name, ids.null_count() == len(ids)
    if by_text:
        job.log.note("With no --id-column, rows that have the same text are one item.")
    elif ids.null_count():
        raise SkewlensError(
            f"{file}: {ids.null_count():,} rows have no item id, first data row "
            f"{ids.is_null().arg_true()[0] + 1}. Fill them in, or pass --id-column '' to tell "
            "items by their text."
        )
    keys = texts if by_text else ids.to_frame()
    rows = keys.select(key=pl.struct(pl.all())).with_row_index("row")
    record_id = rows.select(pl.col("row").min().over("key").rank("dense") - 1).to_series()
    if (clash := _varies(texts, record_id)).any():
        raise SkewlensError(
            f"{file}: rows with the id {ids.filter(clash)[0]!r} have different texts, so the id "
            "does not name an item. Choose another --id-column, or pass --id-column '' to tell "
            "items by their text."
        )
    return record_id


def _varies(frame: pl.DataFrame, record_id: pl.Series) -> pl.Series:
    """For each row: whether it differs from its record's first."""
    first_rows = record_id.is_first_distinct().arg_true().gather(record_id)
    differs = [column.ne_missing(column.gather(first_rows)) for column in frame]
    return pl.DataFrame(differs).select(pl.any_horizontal(pl.all())).to_series()
