"""Readers: from files, folders, URLs and frames to batches of records."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from toolkit.errors import SkewlensError
from toolkit.options import ReadOptions
from toolkit.readers.batching import regrouped
from toolkit.readers.contract import Batch, ReadContext, Reading
from toolkit.readers.inputs import Input
from toolkit.readers.job import Job
from toolkit.readers.journal import Journal
from toolkit.readers.labels import LabelSpeller
from toolkit.readers.layouts import choose_layout
from toolkit.readers.raw import RawFile

__all__ = ["Source", "checksums", "read"]

Source = str | Path | Any


def _inputs(sources: Sequence[Source]) -> list[Input]:
    for source in sources:
        if not Path(source).is_file():
            raise SkewlensError(f"{source} does not exist. Check the path.")
    return [Input.of_file(Path(source)) for source in sources]


def read(sources: Sequence[Source], options: ReadOptions, context: ReadContext) -> Reading:
    journal = Journal(options.skip_bad)
    files = [RawFile(source, options, context, journal) for source in _inputs(sources)]
    job = Job(options, context, journal, LabelSpeller(journal), files)
    reading = choose_layout(job).read(job)
    reading.batches = _finished(job, reading, reading.batches)
    return reading


def checksums(
    sources: Sequence[Source], options: ReadOptions, context: ReadContext
) -> list[str] | None:
    return [source.checksum() for source in _inputs(sources)]


def _finished(job: Job, reading: Reading, batches: Iterator[Batch]) -> Iterator[Batch]:
    yield from regrouped(batches, job.context.batch_bytes)
    reading.files[:] = [file.described() for file in job.files]
