"""The queue of watchers who ask for a seat.

Each process holds the knocks of its own watchers, and lists them in its notes. A knock carries the
digest of a key that only that process knows, so a host on any process can store a seat for it, and
the knock's own process hands the key over when it sees that seat in the log.
"""

import math
import time
from typing import NamedTuple

import msgspec

from cosweep import protocol
from cosweep.core.errors import NotFound
from cosweep.core.sentences import plural, sentence, wording
from cosweep.game.effect import Effect
from cosweep.game.roster import digest
from cosweep.live.fanout.connection import Connection
from cosweep.live.feature import Feature
from cosweep.live.notes import LatestNotes, Note, decode_note
from cosweep.live.presence import SILENCE_SECONDS
from cosweep.live.room import Room
from cosweep.live.timers import Throttle
from cosweep.protocol import Queued, WaitingKnock, encode
from cosweep.runtime import clock, ids
from cosweep.runtime.names import clean_name, new_name

_UPDATE_SECONDS = 0.1
_ARRIVAL_SECONDS = 15.0  # for this long an admitted seat is not given away, though it is offline
_REMEMBER_SECONDS = 2 * SILENCE_SECONDS  # an answer outlasts every note that lists its knock
_CLOSED = sentence("The host has closed the queue for a seat.")


class Knock(NamedTuple):
    """Knocks sort oldest first. Microseconds keep apart those that come together."""

    at: int
    id: str
    name: str
    key: bytes  # a digest
    address: bytes  # a digest too


class Queue(Note):
    knocks: list[Knock]
    declined: list[str]  # other processes' knocks, repeated until those drop them
    barred: dict[bytes, int]  # when each address was last declined
    asks: bool  # a newcomer wants everyone's note


class _Knocker(NamedTuple):
    knock: Knock
    key: str


class Knocks(Feature):
    topic = "knocks"

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._process = room.services.process
        self._own: dict[Connection, _Knocker] = {}
        self._others = LatestNotes[Queue](SILENCE_SECONDS)
        self._declined: dict[str, float] = {}  # by knock; these three hold when each entry ends
        self._admitted: dict[bytes, float] = {}  # by the key's digest
        self._arrivals: dict[int, float] = {}  # by seat
        self._barred: dict[bytes, int] = {}
        self._told: dict[Connection, bytes] = {}  # the last message to each host and knocker
        self._last_at = 0
        self._open = self._asks = self._must_send = False
        self._update = Throttle(_UPDATE_SECONDS, self._share_and_tell)

    @property
    def on_their_way(self) -> set[int]:
        """Seats that were admitted just now, whose players may not have connected yet."""
        return {seat for seat, until in self._arrivals.items() if until > time.monotonic()}

    def knock(self, connection: Connection, name: str) -> None:
        """A second knock keeps its place, and only changes the name."""
        name = clean_name(name)
        if knocker := self._own.get(connection):
            knock = knocker.knock._replace(name=name or knocker.knock.name)
            self._own[connection] = knocker._replace(knock=knock)
        else:
            self._last_at = max(self._last_at + 1, clock.now() * 1000)
            name, key = name or new_name(self._names()), ids.new_secret()
            address = digest(self.room.game + connection.address)
            knock = Knock(self._last_at, ids.new_deal(), name, digest(key), address)
            if reason := self._obstacle(knock, self._waiting()):
                connection.send(_no_place(reason))
                return
            self._own[connection] = _Knocker(knock, key)
        self._changed()

    def withdraw(self, connection: Connection) -> None:
        self._told.pop(connection, None)
        if self._own.pop(connection, None):
            self._changed()

    def find(self, id: str) -> Knock:
        for knock in self._waiting():
            if knock.id == id:
                return knock
        raise NotFound("That watcher is no longer waiting: they left, or have had their answer.")

    def decline(self, knock: Knock) -> None:
        self._barred[knock.address] = clock.now()
        self._declined[knock.id] = time.monotonic() + _REMEMBER_SECONDS
        self._turn_down({knock.id})
        self._changed()

    def on_join(self, connection: Connection) -> None:
        if self._open and connection.role == "host":
            self._update.request()

    def on_leave(self, connection: Connection) -> None:
        self.withdraw(connection)

    def on_reset(self) -> None:
        self._follow_state()

    def on_change(self, effect: Effect) -> None:
        if effect.roster_changed:
            self._follow_state()

    def on_note(self, note: bytes) -> None:
        if queue := decode_note(note, Queue):
            self._others.put(queue)
            for address, at in queue.barred.items():
                self._barred[address] = max(at, self._barred.get(address, 0))
            self._turn_down(set(queue.declined))
            self._must_send |= queue.asks
            self._update.request()

    def on_tick(self) -> None:
        if not self._open:
            return
        now = time.monotonic()
        self._declined = {id: until for id, until in self._declined.items() if until > now}
        self._admitted = {key: until for key, until in self._admitted.items() if until > now}
        self._arrivals = {seat: until for seat, until in self._arrivals.items() if until > now}
        oldest = clock.now() - self.room.limits.declined_seconds * 1000
        self._barred = {address: at for address, at in self._barred.items() if at > oldest}
        self._must_send |= bool(self._own or self._declined or self._barred)
        self._update.request()

    def close(self) -> None:
        self._update.close()
        if self._open:
            self.send_note(msgspec.msgpack.encode(Queue(self._process, [], [], {}, False)))

    def _obstacle(self, knock: Knock, ahead: list[Knock]) -> str | None:
        limits = self.room.limits
        if not self._open:
            return _CLOSED
        since = (knock.at // 1000 - self._barred.get(knock.address, -math.inf)) / 1000
        if 0 <= since < limits.declined_seconds:
            wait = math.ceil(limits.declined_seconds - since)
            return sentence(
                "The host has just said no to this address. Ask again in {n} s.", n=wait
            )
        if sum(other.address == knock.address for other in ahead) >= limits.address_knocks:
            return plural(
                "{n} other at this address is waiting already.",
                "{n} others at this address are waiting already.",
                math.ceil(limits.address_knocks),
            )
        if len(ahead) >= limits.knocks_per_game:
            return sentence("The queue for a seat is full. Ask again later.")
        return None

    def _names(self) -> set[str]:
        seats = self.room.state.roster.seats.values()
        return {seat.name for seat in seats} | {knock.name for knock in self._waiting()}

    def _all(self) -> list[Knock]:
        knocks = [knocker.knock for knocker in self._own.values()]
        return knocks + [knock for queue in self._others.current() for knock in queue.knocks]

    def _waiting(self) -> list[Knock]:
        if not self._open:
            return []
        declined = {id for queue in self._others.current() for id in queue.declined}
        declined.update(self._declined)
        return sorted(
            k for k in self._all() if k.id not in declined and k.key not in self._admitted
        )

    def _follow_state(self) -> None:
        state, now = self.room.state, time.monotonic()
        if self._open != state.options.knocking:
            self._open = self._asks = state.options.knocking
            self._changed()
        if not (knocks := self._all()):
            return
        seats = {seat.token: seat.id for seat in state.roster.seats.values()}
        for knock in knocks:
            if knock.key in seats and knock.key not in self._admitted:
                self._admitted[knock.key] = now + _REMEMBER_SECONDS
                self._arrivals[seats[knock.key]] = now + _ARRIVAL_SECONDS
                self._update.request()
        for connection, (knock, key) in list(self._own.items()):
            if knock.key in seats:
                self._answer(connection, protocol.Admitted(key=key))
            elif not self._open:
                self._answer(connection, _no_place(_CLOSED))

    def _turn_down(self, declined: set[str]) -> None:
        for connection, (knock, _) in list(self._own.items()):
            if knock.id in declined:
                self._answer(connection, protocol.Declined())

    def _answer(self, connection: Connection, answer: protocol.ServerMessage) -> None:
        self.withdraw(connection)
        connection.send(answer)

    def _changed(self) -> None:
        self._must_send = True
        self._update.request()

    def _share_and_tell(self) -> None:
        if self._must_send:
            knocks = [knocker.knock for knocker in self._own.values()]
            queue = Queue(self._process, knocks, list(self._declined), self._barred, self._asks)
            self.send_note(msgspec.msgpack.encode(queue))
            self._must_send = self._asks = False
        waiting, most = self._waiting(), self.room.limits.knocks_per_game
        places = {knock.id: place for place, knock in enumerate(waiting)}
        for connection, (knock, _) in list(self._own.items()):
            if (place := places.get(knock.id)) is None:
                continue
            # Another process's note may have been on its way when this knock was taken.
            if reason := self._obstacle(knock, waiting[:place]):
                self._answer(connection, _no_place(reason))
            else:
                self._tell(connection, encode(Queued(place=place + 1, reason=None)))
        listed = [WaitingKnock(knock.id, knock.name) for knock in waiting[:most]]
        message = encode(protocol.Knocks(waiting=listed))
        for connection in list(self.room.broadcaster.players):
            if connection.role == "host" and (self._open or connection in self._told):
                self._tell(connection, message)

    def _tell(self, connection: Connection, message: bytes) -> None:
        if self._told.get(connection) == message:
            return
        if connection.transport.backlogged or connection.seen is None:
            self._update.request()
        else:
            self._told[connection] = message
            connection.transport.send(message)


def _no_place(reason: str) -> Queued:
    return Queued(place=None, reason=str(reason), **wording(reason))
