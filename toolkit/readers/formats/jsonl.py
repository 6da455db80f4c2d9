"""One JSON object a line. Polars reads the lines that it reads exactly; Python reads the rest."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress

import numpy as np
import polars as pl

from toolkit.readers import limits
from toolkit.readers.decoding import ENCODING_REMEDY, NOT_UTF8, unix_line_ends
from toolkit.readers.formats import json_values
from toolkit.readers.formats.jsonl_scan import Scan, is_scannable, scan
from toolkit.readers.journal import Journal
from toolkit.readers.rows import Record, Rows, Unwanted

_MOST_SCANNED_KEYS = 200
# Polars recurses into nested values, and a stack overflow there would end the process.
_SAFE_BRACKETS = 1_000
_PLAIN_STRING = r'"[^"\\\x00-\x1f]*"'
_PLAIN_LIST = rf"^\[(?:{_PLAIN_STRING}(?:, {_PLAIN_STRING})*)?\]$"


def read(
    pieces: Iterable[bytes], name: str, journal: Journal, unwanted: Unwanted
) -> Iterator[Rows]:
    reader = _Reader(name, journal, unwanted)
    for piece in pieces:
        piece = unix_line_ends(piece)
        rows = reader.read(piece if piece.endswith(b"\n") else piece + b"\n")
        if len(rows):
            yield rows


class _Reader:
    def __init__(self, name: str, journal: Journal, unwanted: Unwanted) -> None:
        self._name = name
        self._journal = journal
        self._unwanted = unwanted
        self._wanted_by_key: dict[str, bool] = {}
        """Every key seen so far, in order."""
        self._next_line = 1

    def read(self, piece: bytes) -> Rows:
        if not self._wanted_by_key:
            self._learn_first_line(piece)
        known = [key for key in self._wanted_by_key if is_scannable(key)]
        found = scan(piece, known[:_MOST_SCANNED_KEYS])
        starts = np.concatenate(([0], found.ends[:-1] + 1))
        first_line = self._next_line
        self._next_line += len(starts)

        quick = None if found.doubtful.all() else self._by_polars(piece, found, starts, first_line)
        if quick is not None and not found.doubtful.any():
            return quick
        left = np.arange(len(starts)) if quick is None else found.doubtful.nonzero()[0]
        spans = zip(left.tolist(), starts[left].tolist(), found.ends[left].tolist(), strict=True)
        exact = self._by_python((first_line + n, piece[start:end]) for n, start, end in spans)
        if quick is None:
            return exact
        quick = quick.filter(pl.Series(~found.doubtful[quick.lines.to_numpy() - first_line]))
        lines = pl.concat([quick.lines, exact.lines])
        order = lines.arg_sort()
        frame = pl.concat([quick.frame, exact.frame], how="diagonal")
        return Rows(frame[order], lines.gather(order))

    def _learn_first_line(self, piece: bytes) -> None:
        with suppress(ValueError):
            members = json_values.parse(piece[: piece.index(b"\n")].decode())
            if isinstance(members, dict):
                self._learn(members)

    def _learn(self, keys: Iterable[str]) -> None:
        for key in keys:
            if key not in self._wanted_by_key:
                self._wanted_by_key[key] = not self._unwanted(key)

    def _by_polars(
        self, piece: bytes, found: Scan, starts: np.ndarray, first_line: int
    ) -> Rows | None:
        """Every line of the piece, marking more of them doubtful; None if Polars cannot."""
        lengths = found.ends - starts
        schema = {key: pl.String for key in found.keys if self._wanted_by_key[key]}
        if not schema or lengths.max() > limits.MAX_RECORD_BYTES:
            return None
        for line in (lengths > _SAFE_BRACKETS).nonzero()[0].tolist():
            span = starts[line], found.ends[line]
            if piece.count(b"[", *span) + piece.count(b"{", *span) > _SAFE_BRACKETS:
                return None
        try:
            frame = pl.read_ndjson(piece, schema=schema)
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
            return None
        filled = lengths.nonzero()[0]
        if frame.height != len(filled):
            return None

        for key, lines in found.lists.items():
            if key in schema:
                lists = frame[key].gather(np.searchsorted(filled, lines))
                lines = lines[~lists.str.contains(_PLAIN_LIST).fill_null(False).to_numpy()]
            found.doubtful[lines] = True
        for key, (lines, typed) in found.numbers.items():
            if key in schema:
                column = frame[key].scatter(np.searchsorted(filled, lines), _as_text(typed))
                frame = frame.with_columns(column)
        if b"\\" in piece:
            # Polars turns half of a surrogate pair into a zero byte.
            zeros = pl.any_horizontal(pl.all().str.contains("\0", literal=True)).fill_null(False)
            found.doubtful[filled[frame.select(zeros).to_series().to_numpy()]] = True
        return Rows(frame, pl.Series("line", filled + first_line, pl.Int64))

    def _by_python(self, lines: Iterable[tuple[int, bytes]]) -> Rows:
        records: list[Record] = []
        numbers = []
        for number, line in lines:
            members = self._parse(number, line) if line.strip(b" \t\x1a") else None
            if members is not None:
                self._learn(members)
                wanted = {key: value for key, value in members.items() if self._wanted_by_key[key]}
                records.append(json_values.to_record(wanted))
                numbers.append(number)
        return Rows.of_records(records, numbers, self._name)

    def _parse(self, number: int, line: bytes) -> dict[str, object] | None:
        remedy = "Mend the line"
        try:
            if len(line) > limits.MAX_RECORD_BYTES:
                raise json_values.JsonRuleError(limits.RECORD_TOO_LARGE)
            # Files joined with `cat` keep their byte order marks.
            text = line.decode().removeprefix("\ufeff")
            members = json_values.parse(text)
            if not isinstance(members, dict):
                raise json_values.JsonRuleError("the line is not a JSON object")
        except UnicodeDecodeError:
            reason, remedy = NOT_UTF8, ENCODING_REMEDY
        except json.JSONDecodeError as error:
            reason = json_values.invalid(error)
            if not line.rstrip().endswith(b"}") and number == self._next_line - 1:
                reason += ", and the file may be truncated"
        except json_values.JsonRuleError as error:
            reason = str(error)
        else:
            if mended := json_values.without_half_characters(members, text):
                self._journal.tally(json_values.HALF_CHARACTERS, 1, f"{self._name}, line {number}")
            return mended or members
        self._journal.reject(self._name, number, reason, line, remedy)
        return None


def _as_text(typed: np.ndarray) -> pl.Series:
    return pl.Series(typed).cast(pl.String).str.strip_chars_end("\0")
