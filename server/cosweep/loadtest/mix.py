"""`--mix`: numbers that players flag around and chord, where they would else reveal each cell."""

from typing import Literal, NamedTuple

from msgspec import Struct

from cosweep.core.geometry import Size
from cosweep.core.symbols import HIDDEN, MINE, ZERO


class Move(NamedTuple):
    kind: Literal["reveal", "flag", "chord"]
    aim: int
    shows: int  # a cell that stays hidden until this move is made


class ChordPlan(Struct, frozen=True, array_like=True):
    """The neighbours of a number that is to be revealed, flagged around and chorded."""

    mines: list[int]
    safe: list[int]  # the first is opened by nothing but this chord

    def next_move(self, number: int, cells: bytearray) -> Move | None:
        """It goes by the board alone, so any player can take over after a refusal or a loss."""
        if cells[number] == HIDDEN:
            return Move("reveal", number, number)
        if cells[self.safe[0]] != HIDDEN:
            return None
        for mine in self.mines:
            if cells[mine] == HIDDEN:
                return Move("flag", mine, mine)
        return Move("chord", number, self.safe[0])


def plan_chords(size: Size, solution: bytes, targets: list[int]) -> dict[int, ChordPlan]:
    """As many as fit without touching an opening or each other's cells.

    So every chord opens something, and no round ends while a flag is still on its way.
    """
    chords, is_target, taken = {}, set(targets), set[int]()
    for number in targets:
        if number in taken or solution[number] == ZERO:
            continue
        around = size.neighbours(number)
        safe = [cell for cell in around if solution[cell] != MINE]
        safe.sort(key=lambda cell: cell not in is_target)
        if safe and safe[0] in is_target and taken.isdisjoint(safe):
            chords[number] = ChordPlan([cell for cell in around if solution[cell] == MINE], safe)
            taken.update([number, *safe])
    return chords
