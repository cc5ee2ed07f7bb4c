"""What a spreadsheet or a data frame adds around a grid: empty rows and columns, and labels."""

import numpy as np
from numpy.typing import NDArray

from cosweep.core.minefield import Mask, sum_around
from cosweep.formats.rows import EMPTY, MINES, Line, Row, split


def without_padding(rows: list[Row]) -> list[Row]:
    """Drop wholly empty rows and columns, if the file writes its safe cells out."""
    if not any(EMPTY in row for _, row in rows):
        return rows
    width = max(len(row) for _, row in rows)
    text = "".join(row.ljust(width, EMPTY) for _, row in rows)
    grid = np.frombuffer(text.encode(), np.uint8).reshape(len(rows), width)
    filled = grid != ord(EMPTY)
    kept_rows, kept_cols = filled.any(axis=1), filled.any(axis=0)
    kept = np.ix_(kept_rows, kept_cols)
    if not filled[kept].all() or _empty_is_safe(text, grid, ~filled):
        return rows
    numbers = [number for (number, _), keep in zip(rows, kept_rows, strict=True) if keep]
    return [(n, row.tobytes().decode()) for n, row in zip(numbers, grid[kept], strict=True)]


def _empty_is_safe(text: str, grid: NDArray[np.uint8], empty: Mask) -> bool:
    """Whether the file marks only its mines, or shows counts and leaves the zeros blank."""
    if "0" in text or "." in text:
        return False
    if set(text) <= {"1", EMPTY} or set(text) <= {*MINES, EMPTY}:
        return True
    mines = np.isin(grid, list(MINES.encode()))
    return not sum_around(mines)[empty].any()


def without_labels(lines: list[Line], separator: str) -> list[Line]:
    """Drop a first line that numbers the columns, and a first column that numbers the rows.

    No row of true counts can run `0,1,2` or `1,2,3` to its end.
    """
    if len(lines) < 2 or not separator:
        return lines
    header, body = [field.strip() for field in split(lines[0], separator)], lines[1:]
    cells = len(split(body[0], separator))
    if len(header) == cells > 2 and _counts_up(header):
        return body
    # Anything smaller could as well be a grid of 0s and 1s with an empty corner.
    large = cells > 3 or len(body) > 2
    if len(header) == cells > 2 and large and not header[0] and _counts_up(header[1:]):
        parts = [line.text.partition(separator) for line in body]
        if _counts_up([label.strip(' "') for label, _, _ in parts]):
            return [Line(line.number, part[2]) for line, part in zip(body, parts, strict=True)]
    return lines


def _counts_up(labels: list[str]) -> bool:
    return any(labels == list(map(str, range(first, first + len(labels)))) for first in (0, 1))
