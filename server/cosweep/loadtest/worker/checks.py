"""Checks that the server keeps the protocol, from what one client sends and receives. No I/O."""

from collections import OrderedDict
from collections.abc import Iterator
from typing import NamedTuple

from cosweep.client.errors import Garbled
from cosweep.client.mirror import Mirror
from cosweep.loadtest.board import KnownBoard
from cosweep.loadtest.violations import Check
from cosweep.protocol import Diff, ServerMessage, Snapshot

# Not `seq`: the server's may rise with a move that changes nothing, and so is sent to nobody.
_COMPARED = (
    *("round", "deal", "status", "lives", "mines_left", "safe_left"),
    *("started_at", "ended_at", "players"),
)


class CheckFailed(Exception):
    """The server broke the protocol, so nothing more on that connection can be judged."""

    def __init__(self, check: Check, detail: str) -> None:
        super().__init__(detail)
        self.check = check


class Sent(NamedTuple):
    """A command on its way. `cell` is None for a new round."""

    due: float
    round: int
    cell: int | None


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

    def acknowledge(self, ack: int) -> Iterator[Sent]:
        """The commands that this ack accepts. One that repeats an earlier ack accepts none."""
        if ack > self._last_id:
            raise CheckFailed(
                "settled_once", f"An ack came for command {ack}, which was never sent."
            )
        while self.unsettled and next(iter(self.unsettled)) <= ack:
            yield self.unsettled.popitem(last=False)[1]


class AckedReveals:
    """A player's acknowledged reveals of the latest round, which the board must go on showing."""

    def __init__(self, board: KnownBoard) -> None:
        self._board = board
        self._round = 0
        self._cells: list[int] = []

    def add(self, round: int, cell: int, mirror: Mirror) -> None:
        if round > self._round:
            self._round, self._cells = round, []
        self._cells.append(cell)
        self._check([cell], mirror.round, mirror.cells)

    def check_all(self, snapshot: Snapshot) -> None:
        self._check(self._cells, snapshot.round, snapshot.board.encode())

    def _check(self, cells: list[int], round: int, board: bytes | bytearray) -> None:
        if round < self._round:
            raise CheckFailed("reveals_on_board", f"The game went back from round {self._round}.")
        if round > self._round:
            return
        solution = self._board.solution
        for cell in cells:
            if board[cell] != solution[cell]:
                raise CheckFailed(
                    "reveals_on_board",
                    f"Cell {cell} was acknowledged, but shows {chr(board[cell])!r}"
                    f" and not {chr(solution[cell])!r}.",
                )


def apply_checked(mirror: Mirror, message: ServerMessage) -> None:
    """Apply a message, if it follows from those before."""
    if isinstance(message, Diff) and message.seq <= message.from_:
        raise CheckFailed("diffs_chain", f"A diff led from {message.from_} to {message.seq}.")
    try:
        mirror.apply(message)
    except Garbled as error:
        raise CheckFailed("diffs_chain", str(error)) from None


def difference(mirror: Mirror, final: Snapshot) -> str | None:
    """The first way in which a client's game is not the server's."""
    for name in _COMPARED:
        if (ours := getattr(mirror, name)) != (theirs := getattr(final, name)):
            if name == "players":
                return "Its list of players is not the server's."
            return f"Its {name} is {ours!r}, and the server's is {theirs!r}."
    if mirror.cells == (board := final.board.encode()):
        return None
    cell = next(index for index, shown in enumerate(mirror.cells) if shown != board[index])
    return (
        f"Its cell {cell} is {chr(mirror.cells[cell])!r}, and the server's is {chr(board[cell])!r}."
    )
