"""MBF: width, height, a two-byte mine count, then x and y for each mine."""

import re
import struct
from collections.abc import Callable

import numpy as np

from cosweep.core.errors import InvalidSettings
from cosweep.core.minefield import Minefield
from cosweep.core.sentences import sentence
from cosweep.formats.errors import BadBoardFile

MAX_SIDE = 255
_HEADER = struct.Struct(">BBH")
_MAX_HEX_CHARACTERS = 1_000_000
_MAX_STRAY_MINES = 2  # what a line ending or a hand's slip adds
_PAIR = re.compile(r"[0-9a-f]{2}", re.IGNORECASE)
_SPACED_PAIRS = re.compile(r"[\s,;]*+(?:[0-9a-f]{2}(?:[\s,;]++|\Z))++", re.IGNORECASE)
_JOINED_PAIRS = re.compile(r"\s*+(?=[01]*+[2-9a-f])(?:[0-9a-f]{2})++\s*+", re.IGNORECASE)


def write_mbf(minefield: Minefield) -> bytes:
    """The board as binary MBF, its mines row by row."""
    size = minefield.size
    if max(size.rows, size.cols) > MAX_SIDE:
        raise InvalidSettings(
            sentence(
                "MBF holds boards up to {most}×{most}, and this one is {rows}×{cols}."
                " Save it as a text grid.",
                most=MAX_SIDE,
                rows=size.rows,
                cols=size.cols,
            )
        )
    places = np.argwhere(minefield.mask)[:, ::-1].astype(np.uint8)
    return _HEADER.pack(size.cols, size.rows, minefield.mines) + places.tobytes()


def fits_header(data: bytes) -> bool:
    """Whether `data` is exactly as long as its mine count says."""
    return len(data) >= _HEADER.size and len(data) == _length(_HEADER.unpack_from(data)[2])


def resembles_mbf(data: bytes) -> bool:
    """Whether `data` could be an MBF with a fault: of the right length, or with sound mines."""
    if fits_header(data):
        return True
    if len(data) < _HEADER.size:
        return all(data[:2])
    cols, rows, mines = _HEADER.unpack_from(data)
    xs, ys = data[_HEADER.size :: 2], data[_HEADER.size + 1 :: 2]
    on_board = max(xs, default=0) < cols and max(ys, default=0) < rows
    return bool(mines < rows * cols and on_board and len(xs) <= mines + _MAX_STRAY_MINES)


def hex_bytes(text: str) -> bytes | None:
    """The bytes that `text` spells, if it is wholly hex pairs.

    Pairs may run together only on one line that is more than 0s and 1s, which would be a grid.
    """
    if len(text) > _MAX_HEX_CHARACTERS:
        return None
    if _SPACED_PAIRS.fullmatch(text) or _JOINED_PAIRS.fullmatch(text):
        return bytes.fromhex("".join(_PAIR.findall(text)))
    return None


def hex_line(text: str, offset: int) -> int:
    """The line of `text` that spells the byte at `offset`."""
    starts = [pair.start() for pair in _PAIR.finditer(text)]
    return text.count("\n", 0, starts[offset]) + 1


def read_mbf(data: bytes, line_of: Callable[[int], int | None] = lambda _: None) -> Minefield:
    """`line_of` finds the line on which a byte was spelled, for errors in hex."""

    def fault(offset: int, cause: str) -> BadBoardFile:
        return BadBoardFile(cause, line_of(offset))

    if len(data) < _HEADER.size:
        raise fault(0, sentence("This MBF ends within its 4-byte header."))
    cols, rows, mines = _HEADER.unpack_from(data)
    if not fits_header(data):
        raise fault(
            2,
            sentence(
                "This MBF has {length} bytes, but its count of {mines} needs {needed}.",
                length=len(data),
                mines=mines,
                needed=_length(mines),
            ),
        )
    if not (rows and cols):
        raise fault(
            0,
            sentence(
                "This MBF is {cols} wide and {rows} high, but each side is at least 1.",
                cols=cols,
                rows=rows,
            ),
        )
    if mines >= rows * cols:
        raise fault(
            2,
            sentence(
                "This MBF counts {mines} mines in {cells} cells, but one must be safe.",
                mines=mines,
                cells=rows * cols,
            ),
        )

    mask = np.zeros((rows, cols), dtype=np.bool_)
    for offset in range(_HEADER.size, len(data), 2):
        x, y = data[offset : offset + 2]
        if x >= cols or y >= rows:
            raise fault(
                offset,
                sentence(
                    "This MBF has a mine at x={x}, y={y}, off a board {cols} wide, {rows} high.",
                    x=x,
                    y=y,
                    cols=cols,
                    rows=rows,
                ),
            )
        if mask[y, x]:
            raise fault(
                offset, sentence("This MBF lists the mine at x={x}, y={y} twice.", x=x, y=y)
            )
        mask[y, x] = True
    return Minefield(mask)


def _length(mines: int) -> int:
    return _HEADER.size + 2 * mines
