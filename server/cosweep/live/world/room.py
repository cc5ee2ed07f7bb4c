"""The world as one process holds it."""

import asyncio
import contextlib

from cosweep.live.fanout.connection import Connection, server_connection
from cosweep.live.kind import BaseRoom, Submit
from cosweep.live.timers import Throttle
from cosweep.live.world.company import TOPIC, Company
from cosweep.live.world.fanout import Fanout
from cosweep.live.world.journal import WorldJournal, batch_of
from cosweep.live.world.lookout import Lookout
from cosweep.live.world.reader import Reader
from cosweep.live.world.succession import Succession
from cosweep.protocol import Close
from cosweep.protocol.world import Leader, World
from cosweep.runtime import ids
from cosweep.runtime.services import Services
from cosweep.store.errors import Diverged, Missing
from cosweep.store.retry import with_retry
from cosweep.world import entries
from cosweep.world.seats import Seat, name_of
from cosweep.world.state import LEADERS, Effect, WorldState

_DEPARTURE_SECONDS = 1.0
_ROLL_CALL_SECONDS = 0.7


class Chores:
    """The room's own command: store what no visitor asked for."""

    id = None


class WorldRoom(BaseRoom):
    made_on_demand = True

    journal: WorldJournal
    state: WorldState
    """The journal's, once the room has been loaded; like `lookout`."""
    lookout: Lookout
    roll_call: asyncio.Task[None]
    """Done once other processes have had time to say who is online."""

    def __init__(self, id: str, services: Services, submit: Submit) -> None:
        super().__init__(id, services, submit)
        self.journal = WorldJournal(id, services.store.log, self._applied)
        self.fanout = Fanout(self)
        self.company = Company(self)
        self.succession = Succession(self, self._ask_for_chores)
        self._departed: set[int] = set()  # seats whose leaving is not stored yet
        self._departures = Throttle(_DEPARTURE_SECONDS, self._ask_for_chores)
        self._status = ""

    @property
    def busy(self) -> bool:
        return self.succession.under_way or bool(self._departed)

    async def load(self, *, again: bool) -> None:
        """Nobody pays for it, since one load serves every visitor."""
        self.loaded = False
        try:
            await self.journal.load()
        except Missing:
            await self._create()
            await self.journal.load()
        self.state, self.loaded = self.journal.state, True
        self.roll_call = self.start(asyncio.sleep(_ROLL_CALL_SECONDS))
        self._start_over()

    def describe(self) -> World:
        state, land = self.state, self.state.land
        return World(
            number=state.number,
            deal=state.deal,
            status=state.status,
            rows=land.size.rows,
            cols=land.size.cols,
            mines=land.mines,
            safe_left=land.safe_left,
            started_at=state.started_at,
            ended_at=state.ended_at,
            next_at=self.succession.next_at,
            diggers=len(self.company.online),
            leaders=named(state.seats.leaders(LEADERS)),
        )

    async def do_chores(self) -> None:
        events, departed = self.succession.events(), sorted(self._departed)
        if departed:
            events.append(entries.Left(departed))
        if events:
            await self.journal.append(events)
        self._departed.difference_update(departed)
        self.succession.follow()

    def seat(self, reader: Reader, seat: Seat, token: str) -> None:
        reader.token, reader.connection.player, reader.connection.token = token, seat.id, seat.token
        self.company.arrive(seat.id)

    def diggers_changed(self) -> None:
        if self.loaded:
            self.lookout.overview_is_behind = True
            self.fanout.world_changed()

    def everyone(self) -> list[Connection]:
        return list(self.fanout.readers)

    def leave(self, connection: Connection) -> None:
        if connection in self.fanout.readers:
            self.fanout.remove(connection)
            if connection.player is not None:
                self.company.leave(connection.player)
                self._departed.add(connection.player)
                self._departures.request()

    def drained(self, connection: Connection) -> None:
        self.fanout.visit(connection)

    def deliver_note(self, topic: str, note: bytes) -> None:
        if topic == TOPIC and self.loaded:
            self.company.hear(note)

    def tick(self) -> None:
        self.company.tick()

    def close(self) -> None:
        for connection in self.everyone():
            self.fanout.remove(connection)
        super().close()
        for part in (self.fanout, self.company, self.succession, self._departures):
            part.close()

    async def _create(self) -> None:
        data = entries.encode(batch_of(await self.succession.first_events()))
        # The stamp tells this log from one that was reset, and from another process's attempt.
        stamp = ids.new_secret()
        with contextlib.suppress(Diverged):
            await with_retry(lambda: self.services.store.log.create(self.id, stamp, data))

    def _ask_for_chores(self) -> None:
        self.submit(server_connection(None), Chores())

    def _applied(self, effect: Effect) -> None:
        if not self.loaded:
            return
        if effect.replaced:
            self._start_over()
            return
        if effect.unseated:
            self._dismiss_the_unseated()
        self.lookout.record(effect)
        self.fanout.record(effect)
        if self._status != self.state.status:
            self._status = self.state.status
            self.succession.follow()

    def _start_over(self) -> None:
        self._status = self.state.status
        self.lookout = Lookout(self.state, self.company.online)
        self._dismiss_the_unseated()
        self.company.forget_pointers()
        self.fanout.start_over(self.state)
        self.succession.follow()

    def _dismiss_the_unseated(self) -> None:
        """Those whose seat is gone connect again, and learn it from their `welcome`."""
        by_token = self.state.seats.by_token
        for connection in self.everyone():
            if connection.token is not None:
                seat = by_token.get(connection.token)
                if seat is None or seat.id != connection.player:
                    self.leave(connection)
                    connection.dismiss(Close.RESTART)


def named(leaders: list[tuple[int, int]]) -> list[Leader]:
    return [Leader(player, name_of(player), points) for player, points in leaders]
