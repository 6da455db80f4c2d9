"""One JSON object a line. Flat lines are sliced in bulk; Python parses the rest."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

import polars as pl

from toolkit.readers import limits
from toolkit.readers.decoding import ENCODING_REMEDY, NOT_UTF8, is_utf8, unix_line_ends
from toolkit.readers.formats import json_values
from toolkit.readers.formats.jsonl_slices import MOST_KEYS, is_plain_key, slice_lines
from toolkit.readers.journal import Journal
from toolkit.readers.rows import Record, Rows, Unwanted, check_width, stacked


def read(
    pieces: Iterable[bytes], name: str, journal: Journal, unwanted: Unwanted
) -> Iterator[Rows]:
    reader = _Reader(name, journal, unwanted)
    for piece in pieces:
        piece = unix_line_ends(piece)
        yield reader.read(piece if piece.endswith(b"\n") else piece + b"\n")


class _Reader:
    def __init__(self, name: str, journal: Journal, unwanted: Unwanted) -> None:
        self._name = name
        self._journal = journal
        self._unwanted = unwanted
        self._wanted_by_key: dict[str, bool] = {}
        """Every key seen so far, in order."""
        self._next_line = 1

    def read(self, piece: bytes) -> Rows:
        first_line = self._next_line
        if len(piece) > limits.MAX_RECORD_BYTES or not is_utf8(piece):
            typed = piece.split(b"\n")[:-1]
            self._next_line += len(typed)
            return self._parsed(enumerate(typed, first_line))

        if not self._wanted_by_key:
            self._learn_first_line(piece)
        plain = (item for item in self._wanted_by_key.items() if is_plain_key(item[0]))
        sliced = slice_lines(piece, dict(islice(plain, MOST_KEYS)))
        self._next_line += len(sliced.ends)
        lines = pl.Series("line", (~sliced.doubtful).nonzero()[0] + first_line, pl.Int64)
        if not sliced.doubtful.any():
            return Rows(sliced.frame, lines)

        left = sliced.doubtful.nonzero()[0]
        spans = zip(left.tolist(), sliced.starts[left], sliced.ends[left], strict=True)
        parsed = self._parsed((first_line + n, piece[start:end]) for n, start, end in spans)
        rows = stacked([Rows(sliced.frame, lines), parsed])
        return rows.take(rows.lines.arg_sort())

    def _learn_first_line(self, piece: bytes) -> None:
        with suppress(ValueError):
            members = json_values.parse(piece[: piece.index(b"\n")].decode())
            if isinstance(members, dict):
                self._learn(members)

    def _learn(self, keys: Iterable[str]) -> None:
        for key in keys:
            if key not in self._wanted_by_key:
                self._wanted_by_key[key] = not self._unwanted(key)
                check_width(len(self._wanted_by_key), self._name)

    def _parsed(self, lines: Iterable[tuple[int, bytes]]) -> Rows:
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
