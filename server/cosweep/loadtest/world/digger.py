"""A client that digs the world by logic, from its window alone."""

import itertools
import random
from typing import NamedTuple

import numpy as np

from cosweep.client.connection import encode
from cosweep.client.links import Link
from cosweep.core.geometry import Size
from cosweep.loadtest.counters import Recorder
from cosweep.loadtest.worker.checks import CheckFailed
from cosweep.loadtest.worker.client import now
from cosweep.loadtest.worker.timetable import Timetable
from cosweep.loadtest.world.onlooker import Onlooker
from cosweep.protocol import Cursor, Error, Flag, Reveal
from cosweep.protocol.world import Find, Look, Seat, Sit, Spot, WorldCommand, WorldMessage
from cosweep.world.frontier import Frontier

WINDOW_SIDE = 64
MAX_UNSETTLED = 32
_MOVES_PLANNED = 24
_BAND_ROWS = 16


class Sent(NamedTuple):
    command: WorldCommand
    at: float


class Digger(Onlooker):
    """When its window proves nothing, it asks for a spot, and its `followers` look there too."""

    def __init__(self, name: str, link: Link, recorder: Recorder) -> None:
        super().__init__(name, link, recorder)
        self.followers: list[Onlooker] = []
        self._ids = itertools.count(1)
        self._unsettled: dict[int, Sent] = {}
        self._seated = self._playing = self._exploring = False
        self._timetable: Timetable | None = None
        self._proved: list[tuple[int, int, bool]] = []  # row, col, and whether it is a mine
        self._proved_in = ""  # the deal

    async def join(self) -> None:
        await super().join()
        self._send(Sit(next(self._ids)))
        self._send(Find(next(self._ids)))

    def start(self, timetable: Timetable | None) -> None:
        self._timetable, self._playing = timetable, True
        self.act()

    def stop(self) -> None:
        self._playing = False

    def is_settled(self) -> bool:
        return self.violation is not None or not self._unsettled

    def check_settled(self) -> None:
        super().check_settled()
        if self._unsettled:
            detail = f"Command {min(self._unsettled)} was never settled."
            self.fail(CheckFailed("settled_once", detail))

    def act(self) -> None:
        while self._has_a_turn():
            if self._seated and (move := self._next_move()):
                self._make(move)
            elif self._unsettled:
                return  # their answers may prove more
            else:
                self._send((Find if self._seated else Sit)(next(self._ids)))

    def _has_a_turn(self) -> bool:
        if not (self._playing and self.online) or self._exploring:
            return False
        if self._timetable is None:
            due = not self._unsettled
        else:
            due = self._timetable.sent < self._timetable.due
        board = self.mirror
        can_dig = due and board.world.status == "ongoing" and board.complete
        return can_dig and len(self._unsettled) < MAX_UNSETTLED

    def _next_move(self) -> Reveal | Flag | None:
        deal = self.mirror.world.deal
        for proving in (False, True):
            if self._proved_in != deal or (proving and not self._unsettled):
                self._prove()
            while self._proved:
                row, col, mine = self._proved.pop()
                if self.mirror[row, col] == "#":
                    id = next(self._ids)
                    return Flag(id, row, col, True, deal) if mine else Reveal(id, row, col, deal)
        return None

    def _prove(self) -> None:
        board = self.mirror
        top, left, rows, cols = board.window
        self._proved, self._proved_in = [], board.world.deal
        if not board.cells:
            return
        # A number on the window's rim has neighbours that cannot be seen, unless the world ends.
        clues = np.ones((rows, cols), np.bool_)
        clues[0] &= top == 0
        clues[-1] &= top + rows == board.world.rows
        clues[:, 0] &= left == 0
        clues[:, -1] &= left + cols == board.world.cols
        # Pairs are slow, so they come last, and at first in one band of rows.
        band = abs(np.arange(rows)[:, None] - random.randrange(rows)) < _BAND_ROWS / 2
        for where, enough in ((True, 0), (band, 1), (True, 1)):
            frontier = Frontier(Size(rows, cols), board.cells, clues & where, enough)
            cells = [*frontier.safe.tolist(), *np.flatnonzero(frontier.mines).tolist()]
            # In no order, or neighbours would all go for the same cell.
            for at in random.sample(cells, min(len(cells), _MOVES_PLANNED)):
                row, col = divmod(at, cols)
                self._proved.append((top + row, left + col, bool(frontier.mines[row, col])))
            if cells:
                return

    def _make(self, move: Reveal | Flag) -> None:
        self._socket.write(encode(Cursor(move.row, move.col)))
        self._recorder.counters.cursors += 1
        self._send(move)
        if self._timetable:
            self._timetable.sent += 1
        for follower in self.followers:
            if follower.is_timed and follower.online:
                follower.expect((move.row, move.col))

    def _send(self, command: WorldCommand) -> None:
        self._exploring |= isinstance(command, Find | Sit)
        self._unsettled[command.id] = Sent(command, now())
        self._socket.write(encode(command))

    def _on_message(self, message: WorldMessage, ack: int | None) -> None:
        if isinstance(message, Seat):
            self._seated = True
        elif isinstance(message, Spot):
            self._go_to(message)
        elif isinstance(message, Error) and message.id is not None:
            self._count_refusal(message.id, message.code)
        if ack is not None:
            for id in [id for id in self._unsettled if id <= ack]:
                self._count(self._unsettled.pop(id))
        self._exploring &= bool(self._unsettled)
        self.act()

    def _go_to(self, spot: Spot) -> None:
        world, half = self.mirror.world, WINDOW_SIDE // 2
        row = max(min(spot.row - half, world.rows - WINDOW_SIDE), 0)
        col = max(min(spot.col - half, world.cols - WINDOW_SIDE), 0)
        self._proved_in = ""
        for client in (self, *self.followers):
            client.look(Look(row, col, WINDOW_SIDE, WINDOW_SIDE))

    def _count_refusal(self, id: int, code: str) -> None:
        if (sent := self._unsettled.pop(id, None)) is None:
            raise CheckFailed("settled_once", f"Command {id} was settled twice, or never sent.")
        # `world` comes once a second, so a digger goes on asking for a moment after the win.
        if not (isinstance(sent.command, Find) and code in ("game_over", "not_started")):
            self._recorder.counters.count_error(code)

    def _count(self, sent: Sent) -> None:
        move, counters, board = sent.command, self._recorder.counters, self.mirror
        if not isinstance(move, Reveal | Flag):
            return
        counters.to_ack.add(now() - sent.at)
        counters.flags += isinstance(move, Flag)
        counters.reveals += isinstance(move, Reveal)
        cell, wanted = (move.row, move.col), "FX" if isinstance(move, Flag) else "012345678"
        if move.deal == board.world.deal and board[cell] not in wanted:
            detail = f"Its move at {cell} was acknowledged, but the cell shows {board[cell]}."
            raise CheckFailed("reveals_on_board", detail)
