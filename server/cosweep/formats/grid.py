"""Text grids: a row a line, a character a cell."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from cosweep.core.geometry import MAX_SIDE
from cosweep.core.minefield import Minefield, blend
from cosweep.core.sentences import Sentence, plural, sentence
from cosweep.formats.doubts import find_doubts
from cosweep.formats.errors import BadBoardFile
from cosweep.formats.foreign import no_board_file
from cosweep.formats.padding import without_labels, without_padding
from cosweep.formats.rows import (
    EMPTY,
    MINES,
    SEPARATORS,
    Line,
    Row,
    common_separator,
    read_row,
    too_wide,
)
from cosweep.formats.spaces import fill_spaces
from cosweep.formats.title import foreign_characters, has_words, is_title, size_header

_MAX_LINES = 10 * MAX_SIDE
_CHARACTERS_IN_PROSE = 4
_BLANKS = "".join(SEPARATORS) + '"'
_NO_CLUES = ".0" + EMPTY
_BITS = ("01" + EMPTY).encode()
_MINE_LETTERS = bytes(chr(code) in MINES for code in range(256))
_MINE_BITS = bytes(chr(code) == "1" for code in range(256))


class Grid(NamedTuple):
    minefield: Minefield
    title: str | None  # the first line, if it is no row
    warnings: list[Sentence]


def write_grid(minefield: Minefield) -> str:
    """The board as lines of `*` and `.`, each ended by a line feed."""
    size = minefield.size
    grid = np.full((size.rows, size.cols + 1), ord("."), dtype=np.uint8)
    grid[:, :-1] = blend(grid[:, :-1], np.uint8(ord("*")), minefield.mask)
    grid[:, -1] = ord("\n")
    return grid.tobytes().decode()


def read_grid(text: str) -> Grid:
    """The board in tidied text."""
    text, warnings = fill_spaces(text)
    rows, title = _rows_and_title(text)
    rows = without_padding(rows)
    minefield = _minefield(rows)
    if not minefield.mines and any(row.strip(_NO_CLUES) for _, row in rows):
        raise BadBoardFile(
            sentence("The file has clues, but no mines. Write a * in each mine's place.")
        )
    return Grid(minefield, title, warnings + find_doubts(rows, minefield, title))


def _rows_and_title(text: str) -> tuple[list[Row], str | None]:
    lines, separator = _lines(text)
    first, *rest = without_labels(lines, separator)
    rows = [(line.number, read_row(line, separator)) for line in rest]
    if rows and is_title(first, separator, _common_width(rows)):
        return rows, first.text

    is_size = bool(rows) and _describes(size_header(first.text), without_padding(rows))
    try:
        top = read_row(first, separator)
    except BadBoardFile as fault:
        if is_size:
            return rows, first.text
        if rows and has_words(first.text):
            raise BadBoardFile(
                sentence(
                    "{fault} If this is a title, make it longer than a row.", fault=fault.args[0]
                )
            ) from None
        raise
    is_padded = EMPTY in top and not any(EMPTY in row for _, row in without_padding(rows))
    if is_size and (len(top) != _common_width(rows) or is_padded):
        return rows, first.text

    rows = [(first.number, top), *rows]
    if is_size and not _is_annotated(top, _minefield(without_padding(rows))):
        raise BadBoardFile(
            sentence(
                "This could be the board's size or its first row."
                " Remove it, or write the row in dots."
            ),
            first.number,
        )
    return rows, None


def _lines(text: str) -> tuple[list[Line], str]:
    """The lines that are not blank, and their separator."""
    if text.count("\n") > _MAX_LINES:
        raise BadBoardFile(
            sentence("The file has too many lines; a board has at most {most} rows.", most=MAX_SIDE)
        )
    lines = [Line(*numbered) for numbered in enumerate(text.split("\n"), 1)]
    filled = [line for line in lines if line.text.strip()]
    if not filled:
        raise BadBoardFile(
            sentence("The file is empty. Write a row a line: * for a mine, . for none.")
        )
    if len(filled) > 2 * MAX_SIDE:  # more than any padding
        raise _too_tall(filled[MAX_SIDE].number)
    if _is_prose(filled):
        raise no_board_file()
    first = next((line for line in filled if line.text.strip(_BLANKS)), filled[0])
    if has_words(first.text):  # a sheet's empty rows may come before its title
        lines, filled = lines[first.number - 1 :], filled[filled.index(first) :]
    may_be_title = len(filled) > 1 and (has_words(filled[0].text) or size_header(filled[0].text))
    separator = common_separator(filled[1:] if may_be_title else filled)
    if separator == "\t":
        # Here a line of tabs is a row of empty cells.
        filled = [line for line in lines if line.text.strip() or "\t" in line.text]
    written = [line for line in filled if line.text.strip(_BLANKS)]
    if len(written) > MAX_SIDE + 1:
        raise _too_tall(written[MAX_SIDE + bool(may_be_title)].number)
    return filled, separator


def _is_prose(lines: list[Line]) -> bool:
    """Whether every line has words, and none even starts as a row does."""
    if not all(has_words(line.text) and has_words(line.text.strip()[:3]) for line in lines):
        return False
    return len(foreign_characters("".join(line.text for line in lines))) >= _CHARACTERS_IN_PROSE


def _common_width(rows: list[Row]) -> int:
    return Counter(len(row) for _, row in rows).most_common(1)[0][0]


def _minefield(rows: list[Row]) -> Minefield:
    if len(rows) > MAX_SIDE:
        raise _too_tall(rows[MAX_SIDE][0])
    cols = _common_width(rows)
    for number, row in rows:
        if len(row) > MAX_SIDE:
            raise too_wide(row, number)
        if len(row) != cols:
            model = next(number for number, row in rows if len(row) == cols)
            ragged = plural(
                "This row has {n} cell, but line {line} has {cols}.",
                "This row has {n} cells, but line {line} has {cols}.",
                len(row),
                line=model,
                cols=cols,
            )
            raise BadBoardFile(ragged, number)

    cells_read = "".join(row for _, row in rows).encode()
    is_binary = not cells_read.translate(None, _BITS)
    mask = np.frombuffer(cells_read.translate(_MINE_BITS if is_binary else _MINE_LETTERS), np.bool_)
    if mask.all():
        raise BadBoardFile(sentence("Every cell is a mine, but one must be safe."), rows[0][0])
    return Minefield(mask.reshape(len(rows), cols))


def _describes(numbers: list[int], rows: list[Row]) -> bool:
    """Whether a size header gives these rows' sides, in either order, and their mines if any."""
    if sorted(numbers[:2]) != sorted((len(rows), _common_width(rows))):
        return False
    return numbers[2:] in ([], [_minefield(rows).mines])


def _is_annotated(top: str, minefield: Minefield) -> bool:
    """Whether a first row reads as the true counts of the mines below it."""
    return minefield.cells.startswith(top.encode())


def _too_tall(line: int) -> BadBoardFile:
    return BadBoardFile(sentence("A board has at most {most} rows.", most=MAX_SIDE), line)
