"""Checks that the server keeps the protocol, from what one client sends and receives. No I/O."""

from array import array
from collections import OrderedDict, deque
from typing import NamedTuple

from msgspec import Struct

from cosweep.client.mirror import Mirror
from cosweep.loadtest.board import KnownBoard
from cosweep.loadtest.mix import Move
from cosweep.loadtest.violations import Check
from cosweep.protocol import Snapshot

# All that a snapshot holds but the board, which is compared by cell, and `seq`: the server's may
# rise with a move that changes nothing, and so is sent to nobody.
COMPARED = [name for name in Snapshot.__struct_fields__ if name not in ("ack", "seq", "board")]


class CheckFailed(Exception):
    """The server broke the protocol, so nothing more on that connection can be judged."""

    def __init__(self, check: Check, detail: str) -> None:
        super().__init__(detail)
        self.check = check


class Sent(Struct, frozen=True, gc=False):
    """A command on its way. `target` and `move` are None for a new round."""

    due: float
    round: int
    deal: str
    target: int | None
    move: Move | None = None


class PendingCommands:
    """One connection's commands, from sent to settled."""

    def __init__(self) -> None:
        self.unsettled: OrderedDict[int, Sent] = OrderedDict()
        self._last_id = 0

    def add(self, sent: Sent) -> int:
        """Returns the id to send it with."""
        self._last_id += 1
        self.unsettled[self._last_id] = sent
        return self._last_id

    def refuse(self, id: int) -> Sent:
        if id in self.unsettled:
            return self.unsettled.pop(id)
        fault = "was settled already" if 0 < id <= self._last_id else "was never sent"
        raise CheckFailed("settled_once", f"An error came for command {id}, which {fault}.")

    def acknowledge(self, ack: int) -> list[Sent]:
        """The commands that this ack accepts. One that repeats an earlier ack accepts none."""
        if ack > self._last_id:
            raise CheckFailed(
                "settled_once", f"An ack came for command {ack}, which was never sent."
            )
        accepted, unsettled = [], self.unsettled
        while unsettled and next(iter(unsettled)) <= ack:
            accepted.append(unsettled.popitem(last=False)[1])
        return accepted


class _AckedRound(NamedTuple):
    number: int
    deal: str | None  # None if the round was over when its first ack came
    cells: "array[int]"


class AckedReveals:
    """A player's acknowledged moves of the latest rounds, which the game must never lose."""

    def __init__(self, board: KnownBoard, rounds_kept: int = 1) -> None:
        self._solution = board.solution.replace(b"*", b"F")  # all that is done to a mine
        self._rounds = deque[_AckedRound](maxlen=rounds_kept)

    def check(self, round: int, cell: int, mirror: Mirror) -> None:
        """The mirror holds the message with the ack, so it must show the cell."""
        if mirror.round < round:
            raise CheckFailed("reveals_on_board", f"The game went back from round {round}.")
        if mirror.round == round and mirror.cells[cell] != self._solution[cell]:
            raise CheckFailed(
                "reveals_on_board",
                f"Cell {cell} was acknowledged, but shows {chr(mirror.cells[cell])!r}"
                f" and not {chr(self._solution[cell])!r}.",
            )

    def add(self, round: int, cell: int, mirror: Mirror) -> None:
        self.check(round, cell, mirror)
        if not self._rounds or self._rounds[-1].number != round:
            deal = mirror.deal if mirror.round == round else None
            self._rounds.append(_AckedRound(round, deal, array("I")))
        self._rounds[-1].cells.append(cell)

    def remove_lost(self, game: Mirror | None) -> list[tuple[int, int]]:
        """Those that a game no longer holds, as round and cell. None is a game that is gone."""
        lost: list[tuple[int, int]] = []
        while self._rounds and (game is None or self._rounds[-1].number >= game.round):
            number, deal, cells = self._rounds.pop()
            # A round of that number under another deal was started anew after the loss.
            if game and number == game.round and deal in (None, game.deal):
                shown, solution = game.cells, self._solution
                lost[:0] = [(number, cell) for cell in cells if shown[cell] != solution[cell]]
                if kept := array("I", [cell for cell in cells if shown[cell] == solution[cell]]):
                    self._rounds.append(_AckedRound(number, deal, kept))
                break
            lost[:0] = [(number, cell) for cell in cells]
        return lost


def difference(mirror: Mirror, final: Mirror) -> str | None:
    """The first way in which a client's game is not the server's."""
    for name in COMPARED:
        ours, theirs = getattr(mirror, name), getattr(final, name)
        if ours == theirs:
            continue
        if isinstance(theirs, int | str):
            return f"Its {name} is {ours!r}, and the server's is {theirs!r}."
        return f"It differs from the server in {name}."
    if mirror.cells == final.cells:
        return None
    cell = next(index for index, shown in enumerate(mirror.cells) if shown != final.cells[index])
    ours, theirs = chr(mirror.cells[cell]), chr(final.cells[cell])
    return f"Its cell {cell} is {ours!r}, and the server's is {theirs!r}."
