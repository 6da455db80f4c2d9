"""Text that pdfLaTeX can set, and tables that fit ACL's two columns."""

import re
import unicodedata
from dataclasses import replace
from typing import NamedTuple

from toolkit.render.formats import escape_latex
from toolkit.report.blocks import Cell, Figure, Grid

# What LaTeX's own UTF-8 support can set in T1 and TS1 fonts.
_SETTABLE = "\x00-\xac\xae-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-ț–—‘’‚“”„†‡•…€"
_PIECE = re.compile(f"[^{_SETTABLE}]{{1,2}}|[{_SETTABLE}]+")
_IS_SETTABLE = re.compile(f"[{_SETTABLE}]")
_LONG_WORD_PART = re.compile(r"\S{16}(?=\S{4})")
_LIGATURE = re.compile(r"([-,'])(?=\1)")
# Characters of small type across one column, and lines of it down a page.
_COLUMN_WIDTH, _PAGE_HEIGHT = 58, 44
_HEAD_HEIGHT = 3


class Float(NamedTuple):
    grids: list[Grid]
    is_wide: bool


def escape(text: str) -> str:
    """Other scripts and emoji go in the template's \\nonlatin, with their code points."""
    pieces = []
    for piece in _PIECE.findall(unicodedata.normalize("NFC", text)):
        if _IS_SETTABLE.match(piece):
            pieces.append(_breakable(piece))
        else:
            codes = " ".join(f"U+{ord(character):04X}" for character in piece)
            pieces.append(rf"\nonlatin{{{escape_latex(piece)}}}{{{codes}}}")
    return "".join(pieces)


def floats(figure: Figure) -> list[Float]:
    """The figure's tables, in floats that each fit on a page."""
    pages: list[list[Grid]] = []
    room = 0
    for grid in figure.grids:
        heights = [_height(row, grid.align) for row in grid.rows]
        # A table is parted only if it has to be.
        room -= _HEAD_HEIGHT
        room = room if sum(heights) <= room else 0
        for number, (row, height) in enumerate(zip(grid.rows, heights, strict=True)):
            if height > room:
                pages.append([])
                room = _PAGE_HEIGHT - _HEAD_HEIGHT
            if not number or not pages[-1]:
                pages[-1].append(replace(grid, rows=[]))
            pages[-1][-1].rows.append(row)
            room -= height
    return [Float(grids, any(map(_is_wide, grids))) for grids in pages]


def _height(row: list[Cell], align: str) -> int:
    """In lines, roughly. A code point takes the room of about seven letters."""
    width = (2 * _COLUMN_WIDTH - 22 * align.count("l")) // max(align.count("w"), 1)
    texts = [cell.text for cell, kind in zip(row, align, strict=True) if kind == "w"]
    lengths = (7 * len(text) - 6 * len(_IS_SETTABLE.findall(text)) for text in texts)
    return 1 + max(lengths, default=0) // width


def _breakable(text: str) -> str:
    """A checksum or a URL may break across lines, and `--top` keeps both its hyphens."""
    cuts = [0, *(match.end() for match in _LONG_WORD_PART.finditer(text))]
    parts = (text[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True))
    return r"\allowbreak{}".join(_LIGATURE.sub(r"\1{}", escape_latex(part)) for part in parts)


def _is_wide(grid: Grid) -> bool:
    columns = zip(grid.headers, *([cell.text for cell in row] for row in grid.rows), strict=True)
    return "w" in grid.align or sum(max(map(len, texts)) + 2 for texts in columns) > _COLUMN_WIDTH
