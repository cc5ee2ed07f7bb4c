"""Cells and sizes. Inside the engine a cell is its index, counted row by row."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from cosweep.core.errors import InvalidSettings, OutOfBounds
from cosweep.core.sentences import paraphrased, sentence

MAX_SIDE = 1000

Span = tuple[int, int]
"""The cells from one index up to, but without, another."""


class Cell(NamedTuple):
    """A place on the board, counted from 0."""

    row: int
    col: int


@dataclass(frozen=True, slots=True)
class Size:
    """A board's shape. Invariant: each side is 1 to 1000."""

    rows: int
    cols: int

    def __post_init__(self) -> None:
        for name, side in (("rows", self.rows), ("cols", self.cols)):
            if not 1 <= side <= MAX_SIDE:
                raise InvalidSettings(
                    sentence(
                        "{setting} must be 1 to {most}, not {value}.",
                        setting=name,
                        most=MAX_SIDE,
                        value=int(side),
                    )
                )
            object.__setattr__(self, name, operator.index(side))

    @property
    def cells(self) -> int:
        return self.rows * self.cols

    def holds(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows and 0 <= col < self.cols

    @property
    def centre(self) -> Cell:
        return Cell(self.rows // 2, self.cols // 2)

    def index(self, row: int, col: int) -> int:
        if 0 <= row < self.rows and 0 <= col < self.cols:
            # NumPy's small integers would wrap around, to another cell.
            return operator.index(row) * self.cols + operator.index(col)
        bounds = f"row is 0 to {self.rows - 1}, col 0 to {self.cols - 1}"
        general = sentence("That cell is off the board.")
        raise OutOfBounds(paraphrased(f"That cell is off the board: {bounds}.", general))

    def cell(self, index: int) -> Cell:
        return Cell(*divmod(index, self.cols))

    def split(self, text: str) -> list[str]:
        """The rows of a text that has a character for each cell."""
        return [text[start : start + self.cols] for start in range(0, len(text), self.cols)]

    def neighbours(self, index: int) -> list[int]:
        """The up to eight cells around one, in rising order."""
        cols = self.cols
        row, col = divmod(index, cols)
        if 0 < row < self.rows - 1 and 0 < col < cols - 1:
            up, down = index - cols, index + cols
            return [up - 1, up, up + 1, index - 1, index + 1, down - 1, down, down + 1]
        return [
            r * cols + c
            for r in range(max(row - 1, 0), min(row + 2, self.rows))
            for c in range(max(col - 1, 0), min(col + 2, cols))
            if r != row or c != col
        ]

    def check_mines(self, mines: int) -> None:
        """Refuse a mine count that leaves no safe cell."""
        if not 0 <= mines < self.cells:
            raise InvalidSettings(
                sentence(
                    "{setting} must be 0 to {most} on a {rows}×{cols} board, not {value}.",
                    setting="mines",
                    most=self.cells - 1,
                    rows=self.rows,
                    cols=self.cols,
                    value=int(mines),
                )
            )


def merge_spans(spans: Iterable[Span], gap: int = 0) -> list[Span]:
    """Sort spans, and join those that have at most `gap` cells between them."""
    merged: list[Span] = []
    reach = -1
    for span in sorted(spans):
        if span[0] > reach:
            merged.append(span)
            reach = span[1] + gap
        elif span[1] + gap > reach:
            merged[-1] = (merged[-1][0], span[1])
            reach = span[1] + gap
    return merged
