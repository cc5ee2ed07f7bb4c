"""One socket's messages: decoded, held to the limits, and handed to the game's actor."""

import asyncio
from collections.abc import Callable
from typing import Any

import msgspec

from cosweep.core.errors import NotFound, RateLimited, Refusal
from cosweep.live.actor import Actor
from cosweep.live.commands.table import COMMANDS, SIGNALS, CommandRow, Rate, handle_signal
from cosweep.live.fanout.connection import Connection
from cosweep.live.inbox import Rejected
from cosweep.live.registry import Registry
from cosweep.live.room import Room
from cosweep.protocol import (
    VERSION,
    BadMessage,
    Clock,
    Close,
    Command,
    CommandId,
    Hello,
    Signal,
    Time,
)
from cosweep.runtime import clock, costs
from cosweep.runtime.quotas import LIGHT_SECONDS
from cosweep.runtime.rates import Bucket
from cosweep.web import json_guard

# A socket that sends too much, or nonsense, is not read for this long, so it costs others little.
REST_SECONDS = 0.05
# Each this many bytes of a message count as one more use of its rate.
USE_BYTES = 256 * 1024


class _Numbered(msgspec.Struct):
    id: CommandId


_decode = msgspec.json.Decoder(Command | Signal | Hello).decode
_decode_id = msgspec.json.Decoder(_Numbered).decode
_UNREADABLE = (ValueError, RecursionError, msgspec.MsgspecError)


class Session:
    """The transport calls `receive` for each message, `drained` after a backlog, then `closed`."""

    __slots__ = (
        "_actor",
        "_buckets",
        "_connection",
        "_game",
        "_last",
        "_limits",
        "_on_closed",
        "_quotas",
        "_registry",
        "_timer",
    )

    def __init__(
        self,
        connection: Connection,
        game: str,
        registry: Registry,
        on_closed: Callable[[], None],
    ) -> None:
        self._on_closed = on_closed
        self._connection = connection
        self._game = game
        self._registry = registry
        self._limits = limits = registry.services.limits
        self._quotas = registry.services.quotas
        self._actor: Actor | None = None
        self._last: int | None = None  # the highest command id so far
        self._buckets: dict[Rate, Bucket] = {}
        self._timer: asyncio.TimerHandle | None = asyncio.get_running_loop().call_later(
            limits.hello_seconds,
            self._refuse_hello,
            f"Send hello within {limits.hello_seconds:g} seconds of connecting.",
        )

    def receive(self, text: bytes | str | None) -> None:
        """`None` stands for a binary message."""
        if self._connection.left:
            return
        if text is None:
            self._refuse_unreadable(None, "Send JSON in text frames, not binary ones.")
            return
        size = len(text)
        try:
            json_guard.check_size(text)
            message = _decode(text)
        except _UNREADABLE as error:
            cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
            self._refuse_unreadable(_find_id(text), f"This message is not valid: {cause!s:.200}.")
            message = None
        if size > USE_BYTES:
            self._rest()
        if message is None:
            return
        kind = type(message)
        if self._actor is None:
            self._greet(message)
        elif row := COMMANDS.get(kind):
            self._command(message, row, size)
        elif kind is Hello:
            self._refuse_unreadable(None, "Send hello only once.")
        else:
            self._signal(self._actor, message)

    def turn_away(self, refusal: Refusal) -> None:
        """Close the socket for a limit that the transport has met."""
        self._connection.dismiss(Close.TRY_LATER, refusal)

    def drained(self) -> None:
        if self._actor is not None and not self._connection.left:
            self._actor.room.broadcaster.sweep()

    def closed(self) -> None:
        self._stop_timer()
        self._on_closed()
        self._connection.left = True
        if self._actor is not None:
            self._actor.room.leave(self._connection)

    def _greet(self, hello: object) -> None:
        self._stop_timer()
        if not isinstance(hello, Hello):
            self._refuse_hello("The first message must be hello.")
        elif hello.v != VERSION:
            self._refuse_hello(f"This server speaks version {VERSION}, not {hello.v}.")
        else:
            try:
                self._actor = self._registry.actor(self._game, self._connection.address)
            except NotFound as refusal:
                self._connection.dismiss(Close.NOT_FOUND, refusal)
            else:
                self._actor.submit(self._connection, hello)

    def _command(self, command: Any, row: CommandRow, size: int) -> None:
        assert self._actor is not None
        if self._last is not None and command.id <= self._last:
            problem = f"Command ids must rise, but {command.id} came after {self._last}."
            self._refuse(None, BadMessage(problem))
            return
        actor, connection = self._actor, self._connection
        try:
            if self._quotas.limited:
                self._charge(actor.room, row.rate, size)
        except RateLimited as refusal:
            self._refuse(command.id, refusal.with_traceback(None))
            self._rest()
            return
        self._last = command.id
        work = row.cost(actor.room.state) if row.cost and actor.room.loaded else 0
        if work > LIGHT_SECONDS and connection.role in row.roles:
            connection.transport.pause()
            actor.room.start(self._submit_in_turn(actor, command, work))
        else:
            actor.submit(connection, command)

    async def _submit_in_turn(self, actor: Actor, command: Command, work: float) -> None:
        """It waits here, with its socket unread, so that the game's other players do not."""
        connection = self._connection
        message: Command | Rejected = command
        try:
            await self._quotas.spend(connection.address, work)
        except RateLimited as refusal:
            message = Rejected(command.id, refusal.with_traceback(None))
        if not connection.left:
            actor.submit(connection, message)
            connection.transport.resume()

    def _charge(self, room: Room, rate: Rate, size: int) -> None:
        """A command counts against its connection's rate, its address's, and the store's space."""
        connection, bucket = self._connection, self._bucket(rate)
        uses = costs.hint_uses(room.state) if rate == "hints" and room.loaded else 1
        cost = uses + size // USE_BYTES
        if not bucket.take(cost):
            raise bucket.refusal(f"Too many {rate}", cost)
        self._quotas.rate(rate).take(connection.address, cost)
        if connection.role != "watcher":
            stored = costs.STORED_COMMAND + min(size, costs.STORED_TEXT)
            self._quotas.store(connection.address, stored)

    def _signal(self, actor: Actor, signal: Signal) -> None:
        # The clock concerns the socket alone, and answers even while the game is loading.
        is_clock = isinstance(signal, Clock)
        role = self._connection.role
        if not self._allow("cursors" if is_clock else SIGNALS[type(signal)].rate_for(role)):
            self._rest()
        elif is_clock:
            self._connection.send(Time(now=clock.now()))
        else:
            handle_signal(actor.room, self._connection, signal)

    def _refuse_unreadable(self, command: int | None, problem: str) -> None:
        if self._actor is None:
            self._refuse_hello(problem)
            return
        if command is not None and self._last is not None and command <= self._last:
            command = None
        self._refuse(command, BadMessage(problem))

    def _refuse(self, command: int | None, refusal: Refusal) -> None:
        assert self._actor is not None
        if command is not None:
            self._last = command
        self._actor.submit(self._connection, Rejected(command, refusal))
        if not self._allow("commands"):
            self._rest()

    def _allow(self, rate: Rate) -> bool:
        return self._bucket(rate).take() and self._quotas.rate(rate).allows(
            self._connection.address
        )

    def _bucket(self, rate: Rate) -> Bucket:
        bucket = self._buckets.get(rate)
        if bucket is None:
            bucket = self._buckets[rate] = Bucket(*self._limits.rate(rate))
        return bucket

    def _rest(self) -> None:
        transport = self._connection.transport
        transport.pause()
        asyncio.get_running_loop().call_later(REST_SECONDS, transport.resume)

    def _refuse_hello(self, problem: str) -> None:
        self._connection.dismiss(Close.BAD_HELLO, BadMessage(problem))

    def _stop_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None


def _find_id(text: bytes | str) -> int | None:
    try:
        return _decode_id(text).id
    except _UNREADABLE:
        return None
