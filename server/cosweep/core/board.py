"""The rules of revealing: counts, cascades, lives, winning and losing."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from cosweep.core.cascade import cascade
from cosweep.core.errors import InvalidSettings, bad_setting, round_is_over
from cosweep.core.geometry import Size, Span
from cosweep.core.minefield import Mask, Minefield, as_grid, blend
from cosweep.core.sentences import sentence
from cosweep.core.symbols import EXPLODED, HIDDEN, MINE, ZERO

MAX_LIVES = 1_000_000


class Status(StrEnum):
    """Invariant: a round leaves `ongoing` at most once, and then never changes."""

    ONGOING = "ongoing"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True, slots=True)
class Reveal:
    """The action of opening a cell."""

    row: int
    col: int


class Board:
    """A minefield, which is secret, and `visible`, which is all that players may see.

    Invariants:
    - each byte of `visible` is `#`, the count of an open cell, or `X` for a revealed mine;
    - no open zero has a hidden neighbour;
    - `safe_left` counts the hidden safe cells, which makes the win check one comparison;
    - the board is lost exactly when `lives` is 0, and otherwise won when `safe_left` is 0.
    """

    __slots__ = ("lives", "minefield", "mines", "over", "safe_left", "size", "visible")

    def __init__(self, size: Size, mines: int, lives: int = 1) -> None:
        size.check_mines(mines)
        check_lives(lives)
        self.size = size
        self.mines = mines
        self.lives = lives
        self.safe_left = size.cells - mines
        self.over = False
        self.visible = bytearray([HIDDEN]) * size.cells
        self.minefield: Minefield | None = None

    @property
    def status(self) -> Status:
        if not self.over:
            return Status.ONGOING
        return Status.WON if self.lives else Status.LOST

    def check_ongoing(self) -> None:
        if self.over:
            raise round_is_over(self.status)

    def lay(self, minefield: Minefield) -> None:
        """Put the mines down, once."""
        if self.minefield is not None:
            raise ValueError("the mines are laid already")
        if (minefield.size, minefield.mines) != (self.size, self.mines):
            raise bad_setting(
                "placement",
                f"The board is {self.size.rows}×{self.size.cols} with {self.mines} mines,"
                f" but the placement gave {minefield}.",
            )
        self.minefield = minefield

    def reveal(self, indexes: Iterable[int]) -> list[Span]:
        """Open cells as one move, and return spans that cover all that changed.

        The status is settled after the last cell, so a move cannot both win and lose.
        """
        self.check_ongoing()
        return [span for index in indexes for span in self.open(index)]

    def open(self, index: int) -> list[Span]:
        """One cell of a move. The move's other cells may follow, even if this ends the board."""
        field, visible = self.minefield, self.visible
        if field is None:
            raise ValueError("the mines are not laid yet")
        if visible[index] != HIDDEN:
            return []
        content, spans = field.cells[index], [(index, index + 1)]
        if content == ZERO:
            opened, spans = cascade(field, visible, index)
            self.safe_left -= opened
        elif content == MINE:
            visible[index] = EXPLODED
            self.lives = max(self.lives - 1, 0)
        else:
            visible[index] = content
            self.safe_left -= 1
        self.over = not (self.lives and self.safe_left)
        return spans

    @property
    def revealed(self) -> Mask:
        mask: Mask = as_grid(self.size, self.visible) != HIDDEN
        return mask

    def resume(self, minefield: Minefield, revealed: Mask) -> None:
        """Bring a fresh board to where it stood when `revealed` was taken."""
        self.lay(minefield)
        exploded = revealed & minefield.mask
        shown = as_grid(self.size, self.visible)
        opened = blend(shown, as_grid(self.size, minefield.cells), revealed)
        shown[:] = blend(opened, np.uint8(EXPLODED), exploded)
        hits = int(np.count_nonzero(exploded))
        self.lives = max(self.lives - hits, 0)
        self.safe_left -= int(np.count_nonzero(revealed)) - hits
        self.over = not (self.lives and self.safe_left)


def check_lives(lives: int) -> None:
    if not 1 <= lives <= MAX_LIVES:
        raise InvalidSettings(
            sentence(
                "{setting} must be 1 to {most:,}, not {value}.",
                setting="lives",
                most=MAX_LIVES,
                value=lives,
            )
        )
