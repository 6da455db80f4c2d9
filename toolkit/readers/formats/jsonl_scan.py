"""Find the JSON lines that Polars would not read exactly, without parsing them.

Given a schema, Polars drops other keys, keeps one of two equal keys, and rewrites `1.50` as `1.5`.
Every key ends in a quote and a colon, and colons are rare, so looking at the few bytes around each
colon accounts for every key of every line at a fraction of the cost of a parse. The scan assumes
valid JSON, which Polars checks. Whatever it cannot vouch for, it calls doubtful.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Positions = NDArray[np.intp]
Bytes = NDArray[np.uint8]

_QUOTE, _BACKSLASH, _COLON, _SPACE, _NEWLINE, _BRACKET = b'"\\: \n['
_LONGEST_NUMBER = 32
_CACHED_BYTES = 2**18


def _one_of(characters: bytes) -> NDArray[np.bool_]:
    return np.isin(np.arange(256), list(characters))


_BLANK = _one_of(b" \t")
_STARTS_EXACT_VALUE = _one_of(b'"tfn')
_STARTS_NUMBER = _one_of(b"-0123456789")
_IN_NUMBER = _one_of(b"+-.eE0123456789")


@dataclass
class Scan:
    """Lines are counted from 0 within the piece."""

    ends: Positions
    doubtful: NDArray[np.bool_]
    keys: list[str] = field(default_factory=list)
    """Those of the known keys that occur."""
    lists: dict[str, Positions] = field(default_factory=dict)
    """For a key, the lines where its value is a list."""
    numbers: dict[str, tuple[Positions, NDArray[np.bytes_]]] = field(default_factory=dict)
    """For a key, the lines where its value is a number, and the numbers as typed."""


def is_scannable(key: str) -> bool:
    """Whether the key is written without escapes and cannot be mistaken for punctuation."""
    return key.isprintable() and key[:1] not in " ,:]}" and not set(key) & set('"\\')


def scan(piece: bytes, keys: Iterable[str]) -> Scan:
    """Examine a piece that ends in a newline, given the keys that its lines are known to use."""
    data = np.frombuffer(piece, np.uint8)
    ends, colons = _find(data, _NEWLINE, _COLON)
    found = Scan(ends, np.zeros(len(ends), np.bool_))
    if len(data) < 8:
        found.doubtful[:] = True
        return found

    one_back, two_back, three_back = (data.take(colons - n, mode="clip") for n in (1, 2, 3))
    spaced_keys = _BLANK[one_back] & (_BLANK[two_back] | (two_back == _QUOTE))
    found.doubtful[np.searchsorted(ends, colons[spaced_keys])] = True
    escaped = (two_back == _BACKSLASH) & (three_back != _BACKSLASH)
    colons = colons[(one_back == _QUOTE) & ~escaped]

    # Every eight consecutive bytes as one number, to compare names a word at a time.
    words: NDArray[np.uint64] = np.ndarray((len(data) - 7,), "<u8", piece, strides=(1,))
    last_words = _words_before(words, colons)
    unexplained = np.ones(len(colons), np.bool_)
    for key in keys:
        hits = _occurrences(f'"{key}"'.encode(), colons, last_words, words, data)
        if len(hits):
            unexplained[hits] = False
            _examine_values(key, colons[hits], data, found)
    found.doubtful[np.searchsorted(ends, colons[unexplained])] = True
    return found


def _find(data: Bytes, *characters: int) -> list[Positions]:
    # Block by block, the comparisons stay in the processor's cache.
    found: list[list[Positions]] = [[] for _ in characters]
    for start in range(0, len(data), _CACHED_BYTES):
        block = data[start : start + _CACHED_BYTES]
        for character, positions in zip(characters, found, strict=True):
            positions.append((block == character).nonzero()[0] + start)
    return [np.concatenate(positions) for positions in found]


def _words_before(words: NDArray[np.uint64], ends: Positions) -> NDArray[np.uint64]:
    """The eight bytes before each position, with zeros for those before the piece."""
    found = words[np.maximum(ends - 8, 0)]
    early = np.searchsorted(ends, 8)
    found[:early] <<= (8 * (8 - ends[:early])).astype(np.uint64)
    return found


def _ends_with(words: NDArray[np.uint64], literal: bytes) -> NDArray[np.bool_]:
    tail = literal[-8:]
    matches: NDArray[np.bool_] = words >> (64 - 8 * len(tail)) == int.from_bytes(tail, "little")
    return matches


def _occurrences(
    literal: bytes,
    colons: Positions,
    last_words: NDArray[np.uint64],
    words: NDArray[np.uint64],
    data: Bytes,
) -> Positions:
    """Which of the colons follow exactly this quoted key."""
    hits = _ends_with(last_words, literal).nonzero()[0]
    for back in range(8, len(literal), 8):
        hits = hits[_ends_with(_words_before(words, colons[hits] - back), literal[:-back])]
    real: Positions = hits[data[colons[hits] - len(literal) - 1] != _BACKSLASH]
    return real


def _examine_values(key: str, colons: Positions, data: Bytes, found: Scan) -> None:
    found.keys.append(key)
    lines = np.searchsorted(found.ends, colons)
    found.doubtful[lines[1:][lines[1:] == lines[:-1]]] = True
    starts = colons + 1 + (data[colons + 1] == _SPACE)
    first = data[starts]
    exact = _STARTS_EXACT_VALUE[first]
    if exact.all():
        return
    is_list = first == _BRACKET
    is_number = _STARTS_NUMBER[first] & (starts <= len(data) - _LONGEST_NUMBER)
    found.doubtful[lines[~(exact | is_list | is_number)]] = True
    if is_list.any():
        found.lists[key] = lines[is_list]
    if is_number.any():
        windows = sliding_window_view(data, _LONGEST_NUMBER)[starts[is_number]]
        inside = np.logical_and.accumulate(_IN_NUMBER[windows], axis=1)
        found.doubtful[lines[is_number][inside[:, -1]]] = True
        found.numbers[key] = (
            lines[is_number],
            (windows * inside).view(f"S{_LONGEST_NUMBER}")[:, 0],
        )
