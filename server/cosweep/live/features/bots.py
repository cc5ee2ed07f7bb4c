"""The bots that a host adds. They make only proven moves, through the queue like anyone else."""

import asyncio
import contextlib
from collections.abc import Callable

from cosweep import protocol
from cosweep.core.board import Reveal
from cosweep.core.errors import RateLimited
from cosweep.core.geometry import Cell
from cosweep.game.solo import Action, Flag
from cosweep.live.fanout.connection import Connection
from cosweep.live.room import Room
from cosweep.protocol import describe
from cosweep.solver.teammate import COURTESY_SECONDS, PACE_SECONDS, is_pending, plan_moves

Submit = Callable[[Connection, protocol.Command], None]


class _NoTransport:
    backlogged = True

    def send(self, message: bytes) -> None: ...

    def close(self, code: int) -> None: ...

    def pause(self) -> None: ...

    def resume(self) -> None: ...


class Bots:
    """Only the process that leads the presence runs bots, and only while people are playing."""

    def __init__(self, room: Room, submit: Submit) -> None:
        self._room = room
        self._submit = submit
        self._playing: dict[int, asyncio.Task[None]] = {}

    def sync(self) -> None:
        wanted = set(self._room.bots() if self._room.presence.leads else ())
        for player in self._playing.keys() - wanted:
            self._playing.pop(player).cancel()
            self._room.presence.point(player, None)
        for player in wanted - self._playing.keys():
            self._playing[player] = self._room.start(self._play(player))

    async def _play(self, player: int) -> None:
        room, connection = self._room, Connection(_NoTransport())
        connection.role, connection.player, connection.left = "player", player, True
        studied = None
        while True:
            await asyncio.sleep(PACE_SECONDS)
            if room.state.over or studied == (room.state.deal, room.state.seq):
                continue
            with contextlib.suppress(RateLimited):
                seen = (room.state.deal, room.state.seq)
                await self._take_turn(connection, player)
                studied = seen

    async def _take_turn(self, connection: Connection, player: int) -> None:
        room = self._room
        deal, round, settings = room.state.deal, room.state.round, describe.settings(room.state)
        plan = await room.services.solver.run(
            plan_moves,
            round.rows(),
            settings.mines,
            room.presence.cursor(player) or self._own_corner(player),
            guess=False,
            flags=settings.flags,
            protected=settings.first_click != "any",
        )
        if round.started_at is None:
            await asyncio.sleep(COURTESY_SECONDS)
        for move in plan:
            if room.state.deal != deal or room.state.over:
                return
            if is_pending(move, chr(round.face[round.size.index(move.row, move.col)])):
                room.presence.point(player, Cell(move.row, move.col))
                self._submit(connection, _command(move, deal))
                await asyncio.sleep(PACE_SECONDS)

    def _own_corner(self, player: int) -> Cell:
        """Bots that start apart do not all go for one cell."""
        size = self._room.state.round.size
        return Cell(player % 2 * (size.rows - 1), player // 2 % 2 * (size.cols - 1))


def _command(move: Action, deal: str) -> protocol.Command:
    if isinstance(move, Flag):
        return protocol.Flag(0, move.row, move.col, move.on, deal)
    assert isinstance(move, Reveal)
    return protocol.Reveal(0, move.row, move.col, deal)
