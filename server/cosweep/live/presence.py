"""Who is here, their cursors and their pings: coalesced, shared by notes, and never logged."""

import asyncio
import time
from typing import TYPE_CHECKING

import msgspec

from cosweep import protocol
from cosweep.core.geometry import Cell
from cosweep.game.effect import Effect
from cosweep.live.fanout.connection import Connection
from cosweep.live.feature import Feature
from cosweep.live.inbox import NotReady
from cosweep.live.notes import LatestNotes, Note, decode_note
from cosweep.live.timers import Alarm
from cosweep.protocol import encode
from cosweep.runtime import clock
from cosweep.store.bus import PRESENCE

if TYPE_CHECKING:
    from cosweep.live.room import Room

TICK_SECONDS = 0.06
SILENCE_SECONDS = 12.0  # a process that has sent no note for this long has died
_SECONDS_PER_CONNECTION = 0.0005  # a larger crowd hears less often, which caps what presence costs
_PING_MILLISECONDS = 3000
_ROLL_CALL_TICKS = 12  # how long other processes have to say who is online
_ROLL_CALL_HOLDS_SECONDS = 1.0


class Share(Note):
    """One process's share of the presence."""

    online: list[int] = msgspec.field(default_factory=list)
    people: int = 0  # players who are not bots
    watchers: int = 0
    cursors: list[tuple[int, int, int]] = msgspec.field(default_factory=list)
    pings: list[tuple[int, int, int, int]] = msgspec.field(default_factory=list)
    preparing: bool = False
    asks: bool = False  # a newcomer wants everyone's note
    idle: list[tuple[int, str]] = msgspec.field(default_factory=list)


class Presence(Feature):
    topic = PRESENCE

    def __init__(self, room: "Room") -> None:
        super().__init__(room)
        self._broadcaster = room.broadcaster
        self._own = Share(room.services.process, asks=True)
        self._others = LatestNotes[Share](SILENCE_SECONDS)
        self._cursors: dict[int, Cell] = {}
        self._pings: dict[int, tuple[int, int, int, int]] = {}
        self._idle: dict[int, str] = {}
        self._people: set[Connection] = set()
        self._extra_watchers: set[Connection] = set()
        self._preparing = False
        self._next_tick = Alarm(self._tick)
        self._must_send = False
        self._may_lapse = True  # whether time alone can change what is shown: pings, others' notes
        self._shown: list[bytes] = []  # by feed
        self._watchers_due = 0.0
        self._roll_call: asyncio.Task[None] | None = None
        self._called_seats = 0  # the last seat that the roll call covered
        self._roll_call_holds_until = 0.0

    def on_join(self, connection: Connection) -> None:
        if connection.player and not self.room.state.roster.seats[connection.player].bot:
            self._people.add(connection)
        elif connection.extra and connection.player is None:
            self._extra_watchers.add(connection)
        self.touch()

    def on_leave(self, connection: Connection) -> None:
        self._people.discard(connection)
        self._extra_watchers.discard(connection)
        if connection.player is not None:
            self._cursors.pop(connection.player, None)
            self._idle.pop(connection.player, None)
        self.touch()

    def point(self, player: int, cell: Cell | None) -> None:
        if cell is None:
            self._cursors.pop(player, None)
        else:
            self._cursors[player] = cell
        self.touch()

    def ping(self, player: int, cell: Cell) -> None:
        self._pings[player] = (player, *cell, clock.now())
        self.touch()

    def idle(self, bot: int, reason: protocol.IdleReason | None) -> None:
        """Show why a bot makes no move."""
        if self._idle.get(bot) != reason:
            if reason is None:
                del self._idle[bot]
            else:
                self._idle[bot] = reason
            self.touch()

    def prepare(self, preparing: bool) -> None:
        self._preparing = preparing
        self.touch()

    def on_change(self, effect: Effect) -> None:
        if effect.roster_changed:
            self.touch()

    def on_reset(self) -> None:
        self._cursors.clear()
        self._pings.clear()
        self._idle.clear()
        self.touch()

    def cursor(self, player: int) -> Cell | None:
        return self._cursors.get(player)

    def confirm_absent(self, players: set[int]) -> set[int]:
        """Those of these players who are connected to no process.

        This process may not have heard of them yet, so it raises `NotReady` while it asks.
        """
        absent = players - self.online
        if not absent or self.room.services.store.kind == "sqlite":
            return absent
        if self._roll_call is None and time.monotonic() >= self._roll_call_holds_until:
            self._roll_call = self.room.start(self._call_roll(absent))
        if self._roll_call is not None:
            raise NotReady(self._roll_call)
        return {player for player in absent if player <= self._called_seats}

    async def _call_roll(self, absent: set[int]) -> None:
        last_seat = self.room.state.roster.last_seat
        for tick in range(_ROLL_CALL_TICKS):
            if tick % 4 == 0:  # a note may be lost
                self.send_note(
                    msgspec.msgpack.encode(msgspec.structs.replace(self._own, asks=True))
                )
            await asyncio.sleep(TICK_SECONDS)
            if absent <= self.online:
                break
        else:
            self._called_seats = last_seat
            self._roll_call_holds_until = time.monotonic() + _ROLL_CALL_HOLDS_SECONDS
        self._roll_call = None

    def on_note(self, note: bytes) -> None:
        if other := decode_note(note, Share):
            self._must_send |= other.asks or not self.is_shared
            self._others.put(other)
            self.touch()

    def on_tick(self) -> None:
        """Tell other processes that this one is alive."""
        if self._may_lapse:
            self._must_send = True
            self.touch()
        else:
            self.send_note(msgspec.msgpack.encode(self._own))

    def close(self) -> None:
        self._next_tick.close()
        if self._own.online or self._own.watchers:
            self.send_note(msgspec.msgpack.encode(Share(self._own.process)))

    def _notes(self) -> list[Share]:
        return [self._own, *self._others.current()]

    @property
    def online(self) -> set[int]:
        online = {
            connection.player
            for connection in self._broadcaster.players
            if connection.player is not None
        }
        others = self._others.current()
        online.update(player for note in others for player in note.online)
        if self._people or any(note.people for note in others):
            online.update(self.room.state.server_bots if self.room.loaded else ())
        options = self.room.state.options if self.room.loaded else None
        if options and options.audience == "play" and options.crowd in self.room.state.roster.seats:
            online.add(options.crowd)
        return online

    @property
    def watchers(self) -> int:
        elsewhere = sum(note.watchers for note in self._others.current())
        return self._own_watchers + elsewhere

    @property
    def _own_watchers(self) -> int:
        return len(self._broadcaster.watchers) - len(self._extra_watchers)

    @property
    def is_shared(self) -> bool:
        """Whether another process has been heard serving this game."""
        return bool(self._others.current())

    @property
    def leads(self) -> bool:
        """True on just one of the processes that have people playing, and on no other."""
        with_people = [note.process for note in self._notes() if note.people]
        return bool(with_people) and min(with_people) == self._own.process

    def touch(self) -> None:
        if not self._next_tick.pending:
            wait = max(TICK_SECONDS, len(self._broadcaster.players) * _SECONDS_PER_CONNECTION)
            self._next_tick.set(wait)

    def _tick(self) -> None:
        self._may_lapse = self.is_shared or bool(self._pings)
        self._share()
        if self.room.loaded:
            self._announce(time.monotonic())
        self.room.presence_changed()

    def _announce(self, now: float) -> None:
        messages = [encode(self._message(feed)) for feed in self.room.state.mode.feeds]
        if messages == self._shown:
            return
        to_watchers = now >= self._watchers_due
        if to_watchers:
            self._shown = messages
            self._watchers_due = now + len(self._broadcaster.watchers) * _SECONDS_PER_CONNECTION
        else:
            self._shown = []
            self.touch()
        for feed, message in enumerate(messages):
            self._broadcaster.announce("presence", message, feed=feed, to_watchers=to_watchers)

    def _share(self) -> None:
        recent = clock.now() - _PING_MILLISECONDS
        self._pings = {player: ping for player, ping in self._pings.items() if ping[3] > recent}
        note = Share(
            self._own.process,
            sorted({g.player for g in self._broadcaster.players if g.player is not None}),
            len(self._people),
            self._own_watchers,
            [(player, *cell) for player, cell in self._cursors.items()],
            list(self._pings.values()),
            self._preparing,
            idle=list(self._idle.items()),
        )
        # Arrivals are always told, since they are how other processes learn of this one. Cursors
        # are most of the traffic, and some hosts of Redis bill each command.
        moved = note != self._own and self.is_shared
        if moved or self._must_send or _company(note) != _company(self._own):
            asking = msgspec.structs.replace(note, asks=self._own.asks)
            self.send_note(msgspec.msgpack.encode(asking))
        self._own, self._must_send = note, False

    def _message(self, feed: int) -> protocol.Presence:
        """Cursors, pings and idle bots tell how a team is doing, so only its feed has them."""
        notes, online, state = self._notes(), self.online, self.room.state
        shown = {player for player in online if state.team_of(player) == feed}
        recent = clock.now() - _PING_MILLISECONDS
        cursors = {cursor[0]: cursor for note in notes for cursor in note.cursors}
        return protocol.Presence(
            online=sorted(online),
            watchers=self.watchers,
            cursors=[cursor for player, cursor in cursors.items() if player in shown],
            pings=[
                ping
                for note in notes
                for ping in note.pings
                if ping[3] > recent and state.team_of(ping[0]) == feed
            ],
            preparing=any(note.preparing for note in notes),
            idle=[idle for note in notes for idle in note.idle if idle[0] in shown],
        )


def _company(share: Share) -> tuple[list[int], int, int, bool]:
    return share.online, share.people, share.watchers, share.asks
