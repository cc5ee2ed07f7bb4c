"""The bots that a host adds. Their moves go through the queue like anyone else's."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator, Sequence

from cosweep import protocol
from cosweep.bot_loop import PACE_SECONDS, BotLoop, BotView, TryAgain
from cosweep.core.board import Reveal
from cosweep.core.errors import RateLimited
from cosweep.core.geometry import Cell
from cosweep.game.effect import Effect
from cosweep.game.round import Round
from cosweep.game.solo import Action, Flag
from cosweep.live.fanout.connection import server_connection
from cosweep.live.feature import Feature
from cosweep.live.room import Room
from cosweep.protocol import IdleReason, describe
from cosweep.runtime import clock, costs
from cosweep.runtime.quotas import SMALL_BYTES, too_much_work


class Bots(Feature):
    """Only the process that leads the presence runs bots, and only while people are playing."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._playing: dict[int, asyncio.Task[None]] = {}

    def on_change(self, effect: Effect) -> None:
        if effect.roster_changed:
            self._sync()

    def on_presence(self) -> None:
        self._sync()

    def _sync(self) -> None:
        room, presence = self.room, self.room.presence
        wanted = set(room.state.server_bots if room.loaded and presence.leads else ())
        for player in self._playing.keys() - wanted:
            self._playing.pop(player).cancel()
            presence.point(player, None)
            presence.idle(player, None)
        for player in wanted - self._playing.keys():
            loop = BotLoop(_ServerSeat(room, player), pace=PACE_SECONDS, poll=PACE_SECONDS)
            self._playing[player] = room.start(loop.run())


class _ServerSeat:
    """The `BotSeat` of a bot that runs beside its game's actor."""

    def __init__(self, room: Room, player: int) -> None:
        self._room = room
        self._player = player
        self._presence = room.presence
        self._connection = server_connection(player)

    def view(self) -> BotView | None:
        if not self._room.loaded:
            return None
        state = self._room.state
        with_people = self._has_teammate()
        return BotView(
            deal=state.deal,
            revision=state.seq,
            settings=describe.settings(state),
            started=state.round.started_at is not None,
            blocked=state.why_blocked(self._player, clock.now() + state.clock_lead),
            with_people=with_people,
            may_guess=not with_people,
        )

    def rows(self) -> Sequence[str]:
        with self._within_shares() as payer:
            if not self._room.services.quotas.try_spend(payer, costs.snapshot(self._room.state)):
                raise too_much_work()
        return self._round.rows()

    def face(self, cell: Cell) -> str:
        round = self._round
        return chr(round.face[round.size.index(*cell)])

    def cursor(self) -> Cell:
        """Each bot starts in a corner of its own, so that they do not all go for one cell."""
        player, size = self._player, self._room.state.round.size
        corner = Cell(player % 2 * (size.rows - 1), player // 2 % 2 * (size.cols - 1))
        return self._presence.cursor(player) or corner

    async def solve(self, job: Callable[[], list[Action]]) -> list[Action]:
        """The job holds a copy of the board for as long as it waits."""
        services, cells = self._room.services, self._round.size.cells
        held = cells if cells > SMALL_BYTES else 0
        with self._within_shares() as payer, services.quotas.buffers.hold(payer, held):
            return await services.solver.run(payer, job)

    async def play(self, move: Action, deal: str) -> None:
        with self._within_shares() as payer:
            self._room.services.quotas.store(payer, costs.STORED_MOVE)
        self._presence.point(self._player, Cell(move.row, move.col))
        self._room.submit(self._connection, _command(move, deal))

    def idle(self, reason: IdleReason | None) -> None:
        self._presence.idle(self._player, reason)

    @contextlib.contextmanager
    def _within_shares(self) -> Iterator[str]:
        """Gives the address that pays. If that meets a limit, the turn is taken again."""
        try:
            yield self._room.shares.payer()
        except RateLimited as busy:
            self.idle("busy")
            raise TryAgain from busy

    @property
    def _round(self) -> Round:
        """In a race, its own team's."""
        state = self._room.state
        return state.round_of(state.team_of(self._player))

    def _has_teammate(self) -> bool:
        """Whether a person is there to make the guesses. In a race, a team may have none."""
        state = self._room.state
        return state.mode.has_company(self._player, state.people & self._presence.online)


def _command(move: Action, deal: str) -> protocol.Command:
    if isinstance(move, Flag):
        return protocol.Flag(0, move.row, move.col, move.on, deal)
    assert isinstance(move, Reveal)
    return protocol.Reveal(0, move.row, move.col, deal)
