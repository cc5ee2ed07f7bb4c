"""The board that a load test plays, and the cells that are worth revealing on it.

The test lays the mines itself. So it never loses, and it knows what every cell must show.
"""

import random
from collections.abc import Iterator, Sequence
from typing import Self

from msgspec import Struct

from cosweep.client.mirror import Mirror
from cosweep.core.board import Board
from cosweep.core.geometry import Cell, Size
from cosweep.core.placement import SeededPlacement
from cosweep.core.symbols import HIDDEN, MINE, ZERO
from cosweep.loadtest.mix import ChordPlan, Move, plan_chords

_SEED = 1  # every run plays the same board, so that runs can be compared
_DEALS_KEPT = 256
_AS_GRID = str.maketrans("012345678", "." * 9)


class KnownBoard(Struct, frozen=True):
    """A board whose solution the test knows, with the cells to reveal on it.

    `targets` holds one zero of each opening, and each number that no opening uncovers.
    In whatever order they are revealed, each opens something new, and the last one wins.
    With `chords`, some targets are chorded too, and what those chords open is no target.
    """

    cols: int
    solution: bytes
    targets: list[int]
    chords: dict[int, ChordPlan] = {}

    @classmethod
    def lay(cls, rows: int, cols: int, mines: int, mix: bool = False) -> Self:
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
        chords = plan_chords(size, field.cells, targets) if mix else {}
        if chorded := {cell for plan in chords.values() for cell in plan.safe}:
            targets = [cell for cell in targets if cell not in chorded]
            random.Random(_SEED).shuffle(targets)  # else the chords would crowd the start
        return cls(cols, field.cells, targets, chords)

    def next_move(self, target: int, mirror: Mirror) -> Move | None:
        """None if this player sees nothing left to do there."""
        if plan := self.chords.get(target):
            return plan.next_move(target, mirror.cells)
        return Move("reveal", target, target) if mirror.cells[target] == HIDDEN else None

    def target_for(self, cell: int) -> int | None:
        """The target to do again if the move that showed this cell is lost. A flag needs none."""
        if self.solution[cell] == MINE:
            return None
        around = Size(len(self.solution) // self.cols, self.cols).neighbours(cell)
        return next((number for number in around if number in self.chords), cell)

    @property
    def layout(self) -> str:
        size = Size(len(self.solution) // self.cols, self.cols)
        return "\n".join(size.split(self.solution.decode().translate(_AS_GRID)))

    def useful_reveals(self, round: int, board: str) -> int:
        """How many reveals it took to get to this board, every earlier round being won."""
        opened = sum(ord(board[index]) != HIDDEN for index in self.targets)
        return (round - 1) * len(self.targets) + opened


class TargetQueue:
    """Targets still to be revealed. Players may share one.

    Each deal has its own place in the queue, since some players lag a round behind the others,
    and a store that loses moves can bring an old deal back.
    """

    def __init__(self, targets: Sequence[int]) -> None:
        self._targets = targets
        self._deals: dict[str, tuple[Iterator[int], list[int]]] = {}  # untaken, and put back

    def take(self, mirror: Mirror, board: KnownBoard) -> tuple[int, Move] | None:
        """A target and its next move, or None if this player's deal has none left."""
        untaken, put_back = self._deals.get(mirror.deal) or self._add(mirror.deal)
        while put_back:
            if move := board.next_move(target := put_back.pop(), mirror):
                return target, move
        for target in untaken:
            if move := board.next_move(target, mirror):
                return target, move
        return None

    def put_back(self, deal: str, cell: int) -> None:
        if deal in self._deals:
            self._deals[deal][1].append(cell)

    def _add(self, deal: str) -> tuple[Iterator[int], list[int]]:
        if len(self._deals) >= _DEALS_KEPT:
            del self._deals[next(iter(self._deals))]
        return self._deals.setdefault(deal, (iter(self._targets), []))
