"""Cut the values out of flat JSON lines, a whole piece at a time.

Polars' own JSON reader drops keys that its schema lacks, keeps one of two equal keys, rewrites
`1.50` as `1.5`, and spends most of its time on columns that nobody wants. So the known keys are
found by their colons, and a line is accepted only if it is proved to be

    {"key": VALUE, "key": VALUE, ...}

with each key once, and with no quote, backslash or control character that is unaccounted for.
Every other line, valid or not, is doubtful and left to a real parser.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from toolkit.readers.rows import frame_of

Positions = NDArray[np.intp]
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]

_QUOTE, _BACKSLASH, _COLON, _COMMA, _SPACE, _NEWLINE, _OPEN, _CLOSE = b'"\\:, \n{}'
MOST_KEYS = 64
"""The keys of a line are kept as the bits of one number."""
_LONGEST_KEY = 126
_CACHED_BYTES = 2**18

_HEX = "[0-9a-fA-F]"
_UNICODE = (
    rf"\\u(?:[0-9a-cA-CefEF]{_HEX}{{3}}|[dD][0-7]{_HEX}{{2}}"
    rf"|[dD][89abAB]{_HEX}{{2}}\\u[dD][c-fC-F]{_HEX}{{2}})"
)
_STRING = rf'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|{_UNICODE})*"'
_ATOM = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|true|false|null"
_ITEM = rf'(?:"[^"\\]*"|{_ATOM})'
_VALUE = rf"^(?:{_STRING}|{_ATOM}|\[(?:{_ITEM}(?:, {_ITEM})*)?\])$"
_COMPACT_LIST = rf"^\[{_ITEM}(?:,{_ITEM})+\]$"


@dataclass
class Sliced:
    """Lines are counted from 0 within the piece."""

    starts: Positions
    ends: Positions
    doubtful: Flags
    frame: pl.DataFrame
    """A row for each line that is not doubtful."""


@dataclass
class _Members:
    """Each key with its value, in the order of the piece."""

    keys: Positions
    lines: Positions
    starts: Positions
    ends: Positions


def is_plain_key(key: str) -> bool:
    """Whether the key is short and written without escapes."""
    return key.isprintable() and len(key.encode()) <= _LONGEST_KEY and not set(key) & set('"\\')


def slice_lines(piece: bytes, wanted_by_key: Mapping[str, bool]) -> Sliced:
    """Split a piece that ends in a newline, given the plain keys that its lines may use."""
    data = np.frombuffer(piece, np.uint8)
    controls, colons, backslashes, quotes = _find_marks(data, b"\\" in piece)
    is_end = data[controls] == _NEWLINE
    ends = controls[is_end]
    starts = np.concatenate(([0], ends[:-1] + 1))
    doubtful = np.zeros(len(ends), np.bool_)
    doubtful[np.searchsorted(ends, controls[~is_end])] = True

    members = _members(piece, colons, list(wanted_by_key), starts, ends, doubtful)
    doubtful |= np.bincount(members.lines, minlength=len(ends)) == 0
    if doubtful.all():
        return Sliced(starts, ends, doubtful, pl.DataFrame())

    # Most values are strings without escapes, and the count of quotes is all the proof they need.
    simple = (data[members.starts] == _QUOTE) & (data[members.ends - 1] == _QUOTE)
    simple &= members.ends - members.starts >= 2
    simple[np.maximum(np.searchsorted(members.starts, backslashes, "right") - 1, 0)] = False
    others = (~simple).nonzero()[0]
    plain = (simple & np.array([*wanted_by_key.values()])[members.keys]).nonzero()[0]
    # Grouped by key, a column without gaps is one stretch of the cut values.
    plain = plain[np.argsort(members.keys[plain].astype(np.uint8), kind="stable")]
    cut = np.concatenate((others, plain))
    typed = _slices(piece, members.starts[cut] + simple[cut], members.ends[cut] - simple[cut])
    values, valid, inner_quotes = _other_values(typed[: len(others)])
    doubtful[members.lines[others[~valid]]] = True
    expected = np.full(len(simple), 4)
    expected[others] = 2 + inner_quotes
    # No line has fewer quotes than expected, so equal totals prove that none has more.
    if doubtful.any() or expected.sum() != quotes:
        found = np.diff(np.searchsorted((data == _QUOTE).nonzero()[0], ends), prepend=0)
        doubtful |= found != np.bincount(members.lines, expected, len(ends))

    cells = values.append(typed[len(others) :]).extend_constant(None, 1).rechunk()
    picks = np.full((len(wanted_by_key), len(ends)), len(cut), np.uint32)
    picks[members.keys[cut], members.lines[cut]] = np.arange(len(cut))
    picks = picks[:, ~doubtful] if doubtful.any() else picks
    columns = [
        _picked(cells, own).rename(key)
        for (key, wanted), own in zip(wanted_by_key.items(), picks, strict=True)
        if wanted and (own < len(cut)).any()
    ]
    return Sliced(starts, ends, doubtful, frame_of(columns, picks.shape[1]))


def _find_marks(data: Bytes, has_backslash: bool) -> tuple[Positions, Positions, Positions, int]:
    """Where the control characters, colons and backslashes are, and how many quotes."""
    controls, colons, backslashes = [], [], [np.empty(0, np.intp)]
    quotes = 0
    # Block by block, the comparisons stay in the processor's cache.
    for start in range(0, len(data), _CACHED_BYTES):
        block = data[start : start + _CACHED_BYTES]
        controls.append((block < _SPACE).nonzero()[0] + start)
        colons.append((block == _COLON).nonzero()[0] + start)
        quotes += int(np.count_nonzero(block == _QUOTE))
        if has_backslash:
            backslashes.append((block == _BACKSLASH).nonzero()[0] + start)
    return np.concatenate(controls), np.concatenate(colons), np.concatenate(backslashes), quotes


def _members(
    piece: bytes,
    colons: Positions,
    keys: list[str],
    starts: Positions,
    ends: Positions,
    doubtful: Flags,
) -> _Members:
    """Cut the lines at the known keys, and mark those whose punctuation is not as expected."""
    data = np.frombuffer(piece, np.uint8)
    literals = [f'"{key}"'.encode() for key in keys]
    numbers = _key_numbers(piece, colons, literals)
    colons, numbers = colons[numbers >= 0], numbers[numbers >= 0]
    key_starts = colons - np.array([len(literal) for literal in literals], np.intp)[numbers]
    bounds = np.searchsorted(colons, ends)
    counts = np.diff(bounds, prepend=0)
    lines = np.repeat(np.arange(len(ends)), counts)

    used = counts > 0
    firsts, lasts = (bounds - counts)[used], bounds[used] - 1
    doubtful[used] |= (data[starts[used]] != _OPEN) | (key_starts[firsts] != starts[used] + 1)
    value_starts = colons + 1 + (data[colons + 1] == _SPACE)
    value_ends = np.roll(key_starts - 1 - (data[key_starts - 1] == _SPACE), -1)
    value_ends[lasts] = ends[used] - 1
    closers = np.full(len(colons), _COMMA, np.uint8)
    closers[lasts] = _CLOSE
    broken = (data[value_ends] != closers) | (value_ends <= value_starts)
    doubtful[lines[broken]] = True
    value_ends[broken] = value_starts[broken]
    if len(firsts):
        key_sets = np.bitwise_or.reduceat(np.uint64(1) << numbers.astype(np.uint64), firsts)
        doubtful[used] |= np.bitwise_count(key_sets) != counts[used]
    return _Members(numbers, lines, value_starts, value_ends)


def _key_numbers(piece: bytes, colons: Positions, literals: list[bytes]) -> Positions:
    """For each colon, which of the quoted keys it follows, else -1."""
    numbers = np.full(len(colons), -1)
    width = -(-max(map(len, literals), default=8) // 8) * 8
    early = np.searchsorted(colons, width)
    before = np.empty(len(colons), f"V{width}")
    before[:early] = _windows(bytes(width) + piece[:width], width)[colons[:early]]
    if early < len(colons):
        before[early:] = _windows(piece, width)[colons[early:] - width]
    # Eight bytes at a time, starting from the colon, where few keys are alike.
    words = before.view("<u8").reshape(len(colons), width // 8).T[::-1]
    last_words = words[0].copy()
    for number, literal in enumerate(literals):
        hits = _ends_with(last_words, literal).nonzero()[0]
        for step, back in enumerate(range(8, len(literal), 8), 1):
            hits = hits[_ends_with(words[step][hits], literal[:-back])]
        numbers[hits] = number
    return numbers


def _windows(data: bytes, width: int) -> NDArray[np.void]:
    return np.ndarray((len(data) - width + 1,), f"V{width}", data, strides=(1,))


def _ends_with(words: NDArray[np.uint64], literal: bytes) -> Flags:
    tail = literal[-8:]
    matches: Flags = words >> (64 - 8 * len(tail)) == int.from_bytes(tail, "little")
    return matches


def _slices(piece: bytes, starts: Positions, ends: Positions) -> pl.Series:
    if not len(starts):
        return pl.Series(dtype=pl.String)
    cut = pl.lit(pl.Series([piece])).bin.slice(pl.Series(starts), pl.Series(ends - starts))
    return pl.select(cut.cast(pl.String)).to_series()


def _other_values(typed: pl.Series) -> tuple[pl.Series, Flags, NDArray[np.uint32]]:
    """For escaped strings, numbers, constants and lists: cells, validity and counts of quotes."""
    value = pl.first()
    checked = typed.to_frame("cell").with_columns(
        valid=value.str.contains(_VALUE), quotes=value.str.count_matches('"', literal=True)
    )
    if not checked["valid"].all():
        compact = value.str.contains(_COMPACT_LIST)
        spaced = value.str.replace_all(rf"({_ITEM})(?:,|(\]$))", "${1}${2}, ").str.head(-2)
        checked = checked.with_columns(
            cell=pl.when(compact).then(spaced).otherwise(value), valid=pl.col("valid") | compact
        )
    cells, valid = checked["cell"], checked["valid"]
    encoded = (valid & (cells.str.starts_with('"') | (cells == "null"))).arg_true()
    if len(encoded):
        cells = cells.scatter(encoded, cells.gather(encoded).str.json_decode(pl.String))
    return cells, valid.to_numpy(), checked["quotes"].to_numpy()


def _picked(cells: pl.Series, picks: NDArray[np.uint32]) -> pl.Series:
    is_stretch = (np.diff(picks) == 1).all()
    return cells.slice(int(picks[0]), len(picks)) if is_stretch else cells.gather(picks)
