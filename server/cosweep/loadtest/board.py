"""The board that a load test plays, and the cells that are worth revealing on it.

The test lays the mines itself. So it never loses, and it knows what every cell must show.
"""

import random
from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from cosweep.client.mirror import Mirror
from cosweep.core.board import Board
from cosweep.core.geometry import Cell, Size
from cosweep.core.placement import SeededPlacement
from cosweep.core.symbols import HIDDEN, MINE, ZERO

_SEED = 1  # every run plays the same board, so that runs can be compared
_AS_GRID = str.maketrans("012345678", "." * 9)


class KnownBoard(Struct, frozen=True):
    """A board whose solution the test knows, with the cells to reveal on it.

    `targets` holds one zero of each opening, and each number that no opening uncovers.
    In whatever order they are revealed, each opens something new, and the last one wins.
    """

    cols: int
    solution: bytes
    targets: list[int]

    @classmethod
    def lay(cls, rows: int, cols: int, mines: int) -> Self:
        size = Size(rows, cols)
        field = SeededPlacement(_SEED).lay(size, mines, Cell(0, 0), "any")
        board = Board(size, mines)
        board.lay(field)
        targets = []
        for index, content in enumerate(field.cells):
            if content == ZERO and board.visible[index] == HIDDEN:
                targets.append(index)
                board.reveal([index])
        targets += [
            index
            for index, content in enumerate(field.cells)
            if content != MINE and board.visible[index] == HIDDEN
        ]
        random.Random(_SEED).shuffle(targets)
        return cls(cols, field.cells, targets)

    @property
    def layout(self) -> str:
        size = Size(len(self.solution) // self.cols, self.cols)
        return "\n".join(size.split(self.solution.decode().translate(_AS_GRID)))

    def useful_reveals(self, round: int, board: str) -> int:
        """How many reveals it took to get to this board, every earlier round being won."""
        opened = sum(ord(board[index]) != HIDDEN for index in self.targets)
        return (round - 1) * len(self.targets) + opened


class TargetQueue:
    """Targets still to be revealed, refilled at each round. Players may share one."""

    def __init__(self, targets: Sequence[int]) -> None:
        self._targets = targets
        self._round = 0
        self._left: list[int] = []

    def take(self, mirror: Mirror) -> int | None:
        """A target that this player sees hidden, or None until the next round."""
        if mirror.round > self._round:
            self._round, self._left = mirror.round, list(self._targets)
        while self._left and mirror.round == self._round:
            if mirror.cells[cell := self._left.pop()] == HIDDEN:
                return cell
        return None

    def put_back(self, round: int, cell: int) -> None:
        if round == self._round:
            self._left.append(cell)
