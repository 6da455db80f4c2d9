"""Any one file or frame as rows of text, whatever its format."""

from collections.abc import Iterator
from functools import cached_property

import polars as pl

from toolkit.errors import SkewlensError
from toolkit.options import ReadOptions
from toolkit.readers.contract import ReadContext, SourceFile
from toolkit.readers.decoding import utf8_pieces
from toolkit.readers.formats import jsonl
from toolkit.readers.inputs import Input
from toolkit.readers.journal import Journal
from toolkit.readers.rows import Rows, Unwanted, nothing_unwanted


class RawFile:
    def __init__(
        self, source: Input, options: ReadOptions, context: ReadContext, journal: Journal
    ) -> None:
        self.name = source.name
        self.format = "jsonl"
        self.records = 0
        self._input = source
        self._options = options
        self._journal = journal
        self._context = context

    @cached_property
    def sample(self) -> pl.DataFrame:
        for rows in self._rows(Journal(self._options.skip_bad), nothing_unwanted):
            return rows.frame
        raise SkewlensError(f"{self.name} is empty: it holds no records. Check the path.")

    @property
    def columns(self) -> list[str]:
        return self.sample.columns

    def rows(self, unwanted: Unwanted = nothing_unwanted) -> Iterator[Rows]:
        return self._rows(self._journal, unwanted)

    def label_names(self, column: str) -> list[str]:
        return []

    def described(self) -> SourceFile:
        return SourceFile(self.name, self._input.checksum(), self._input.size, self.records)

    def _rows(self, journal: Journal, unwanted: Unwanted) -> Iterator[Rows]:
        size = self._input.size
        blocks = self._input.blocks(lambda done: self._context.on_progress("Reading", done, size))
        pieces = utf8_pieces(blocks, self.name, self._options.encoding, journal)
        return jsonl.read(pieces, self.name, journal, unwanted)
