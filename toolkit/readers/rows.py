"""Rows of any format, before a layout gives their columns a meaning."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from toolkit.errors import SkewlensError
from toolkit.readers import limits

Unwanted = Callable[[str], bool]
"""Tells, by its name, a column that need not be read."""
Record = Mapping[str, str | None]

_RECORDS_AT_ONCE = 20_000


def nothing_unwanted(column: str) -> bool:
    return False


@dataclass
class Rows:
    frame: pl.DataFrame
    """Only String columns: values as typed, nested values as JSON."""
    lines: pl.Series
    """Where each row starts, from 1: its line, or its position in a format without lines."""

    @classmethod
    def of_columns(
        cls, columns: Mapping[str, Sequence[str | None]], lines: Sequence[int]
    ) -> "Rows":
        series = [pl.Series(name, values, pl.String) for name, values in columns.items()]
        return cls(pl.DataFrame(series, height=len(lines)), pl.Series("line", lines, pl.Int64))

    @classmethod
    def of_records(cls, records: Sequence[Record], lines: Sequence[int], file: str) -> "Rows":
        names = dict.fromkeys(name for record in records for name in record)
        check_width(len(names), file)
        return cls.of_columns({name: [r.get(name) for r in records] for name in names}, lines)

    def __len__(self) -> int:
        return len(self.lines)

    def filter(self, keep: pl.Series) -> "Rows":
        return Rows(self.frame.filter(keep), self.lines.filter(keep))


def check_width(columns: int, file: str) -> None:
    if columns > limits.MAX_COLUMNS:
        raise SkewlensError(
            f"{file}: {limits.TOO_MANY_COLUMNS}. Save it with one record a row and only the "
            "columns that you need."
        )


def gather(records: Iterable[tuple[int, Record]], file: str) -> Iterator[Rows]:
    """Frames from records that come one by one, each with its line."""
    lines: list[int] = []
    held: list[Record] = []
    for line, record in records:
        lines.append(line)
        held.append(record)
        if len(held) == _RECORDS_AT_ONCE:
            yield Rows.of_records(held, lines, file)
            lines, held = [], []
    if held:
        yield Rows.of_records(held, lines, file)
