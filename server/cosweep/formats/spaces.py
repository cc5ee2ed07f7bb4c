"""Grids that leave their zeros blank, as a game shows them and the usual exercise prints them."""

import numpy as np
from numpy.typing import NDArray

from cosweep.core.geometry import MAX_SIDE
from cosweep.core.minefield import sum_around
from cosweep.core.sentences import Sentence, sentence
from cosweep.core.symbols import ZERO
from cosweep.formats.rows import MINES
from cosweep.formats.title import has_words, size_header

_DROP_CHARACTERS = str.maketrans("", "", MINES + "12345678 \n")
_SPACE = ord(" ")
_MAX_CHARACTERS = 2 * MAX_SIDE + 1  # a line with a space after every cell

Grid = NDArray[np.uint8]


def fill_spaces(text: str) -> tuple[str, list[Sentence]]:
    """The same lines with a dot for each space that is a cell, and what is doubtful in that."""
    lines = text.split("\n", 2 * MAX_SIDE)
    top = next((at for at, line in enumerate(lines) if line.strip()), 0)
    top = top + 1 if _is_heading(lines[top], sum(map(bool, lines[top + 1 :]))) else 0
    body = "\n".join(lines[top:])
    if " " not in body or body.translate(_DROP_CHARACTERS) or not set(MINES) & set(body):
        return text, []
    rows = {at: line for at, line in enumerate(lines) if at >= top}
    written = {at: line for at, line in rows.items() if line.strip()}
    width = max(map(len, written.values()))
    if width > _MAX_CHARACTERS or "\n" in lines[-1]:
        return text, []
    spaced = {at: line for at, line in rows.items() if at in written or len(line) == width}
    if not _shows_gaps(list(spaced.values())):
        return text, []
    # An editor that trims lines leaves a row of zeros empty, but so does double spacing.
    trimmed = {at: rows[at] for at in range(min(spaced), max(spaced) + 1)}
    for chosen in (trimmed, spaced):
        if (grid := _true_counts(_as_grid(chosen, width))) is not None:
            return _respelled(lines, chosen, grid)
    indents = {len(line) - len(line.lstrip()) for line in written.values()}
    if len(indents) > 1 and all(len(line) == width for line in written.values()):
        return _respelled(lines, spaced, _as_grid(spaced, width))
    return text, []


def _is_heading(line: str, rows: int) -> bool:
    return has_words(line) or (rows > 1 and "x" not in line.lower() and rows in size_header(line))


def _shows_gaps(lines: list[str]) -> bool:
    """Whether the spaces are more than one margin around every row."""
    indents = {len(line) - len(line.lstrip()) for line in lines}
    widths = {len(line.strip()) for line in lines}
    return len(indents) > 1 or len(widths) > 1 or any(" " in line.strip() for line in lines)


def _as_grid(rows: dict[int, str], width: int) -> Grid:
    cells = "".join(row[:width].ljust(width) for row in rows.values())
    return np.frombuffer(cells.encode(), np.uint8).reshape(len(rows), width)


def _true_counts(grid: Grid) -> Grid | None:
    """The part of the grid whose digits and blanks all count their mines truly, if there is one.

    A space may follow every cell, and a margin that touches a mine can only be indentation.
    """
    filled = np.flatnonzero((grid != _SPACE).any(axis=0))
    first, last = int(filled[0]), int(filled[-1])
    step = 2 if len(filled) > 1 and not (np.diff(filled) % 2).any() else 1
    for start in (first % step, first):
        for stop in (None, last + 1):
            part = grid[:, start:stop:step]
            mines = np.isin(part, list(MINES.encode()))
            shown = np.where(part == _SPACE, ZERO, part)
            if (mines | (shown == sum_around(mines) + ZERO)).all():
                return part
    return None


def _respelled(lines: list[str], rows: dict[int, str], grid: Grid) -> tuple[str, list[Sentence]]:
    for at, row in zip(rows, grid, strict=True):
        lines[at] = row.tobytes().decode().replace(" ", ".")
    warnings = []
    if (grid[:, [0, -1]] == _SPACE).all(axis=0).any():
        warnings.append(sentence("The spaces beside every row were read as safe cells."))
    return "\n".join(lines), warnings
