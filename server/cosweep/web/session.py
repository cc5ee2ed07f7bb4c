"""One socket's messages: decoded, held to the limits, and handed to the room's actor."""

import asyncio
import math
from collections.abc import Callable
from typing import Any

import msgspec

from cosweep.core.errors import NotFound, RateLimited, Refusal
from cosweep.live import rates
from cosweep.live.actor import Actor
from cosweep.live.fanout.connection import Connection
from cosweep.live.inbox import Rejected
from cosweep.live.kind import RoomKind
from cosweep.live.registry import Registry
from cosweep.protocol import VERSION, BadMessage, Clock, Close, CommandId, Time
from cosweep.runtime import clock
from cosweep.web import json_guard

# A socket that sends too much, or nonsense, is not read for this long, so it costs others little.
REST_SECONDS = 0.05


class _Numbered(msgspec.Struct):
    id: CommandId


_decode_id = msgspec.json.Decoder(_Numbered).decode
_UNREADABLE = (ValueError, RecursionError, msgspec.MsgspecError)


class Session:
    """The transport calls `receive` for each message, `drained` after a backlog, then `closed`."""

    __slots__ = (
        "_actor",
        "_connection",
        "_id",
        "_kind",
        "_last",
        "_on_closed",
        "_registry",
        "_timer",
    )

    def __init__(
        self,
        connection: Connection,
        kind: RoomKind[Any],
        id: str,
        registry: Registry,
        on_closed: Callable[[], None],
    ) -> None:
        self._on_closed = on_closed
        self._connection = connection
        self._kind = kind
        self._id = id
        self._registry = registry
        limits = registry.services.limits
        self._actor: Actor[Any] | None = None
        self._last = -math.inf  # the highest command id so far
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
        try:
            if (size := len(text)) > json_guard.MAX_OTHER_BYTES:
                self._check_long(text)
            message = self._kind.decode(text)
        except _UNREADABLE as error:
            cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
            self._refuse_unreadable(_find_id(text), f"This message is not valid: {cause!s:.200}.")
            return
        if (actor := self._actor) is None:
            self._greet(message)
        elif type(message) in self._kind.commands:
            self._command(actor, message, size)
        elif type(message) is self._kind.hello:
            self._refuse_unreadable(None, "Send hello only once.")
        else:
            self._signal(actor, message)

    def turn_away(self, refusal: Refusal) -> None:
        """Close the socket for a limit that the transport has met."""
        self._connection.dismiss(Close.TRY_LATER, refusal)

    def drained(self) -> None:
        if self._actor is not None and not self._connection.left:
            self._actor.room.drained(self._connection)

    def closed(self) -> None:
        self._stop_timer()
        self._on_closed()
        self._connection.left = True
        if self._actor is not None:
            self._actor.room.leave(self._connection)

    def _check_long(self, text: bytes | str) -> None:
        if len(text) > rates.USE_BYTES:
            self._rest()
        json_guard.check_size(text)

    def _greet(self, hello: Any) -> None:
        self._stop_timer()
        if not isinstance(hello, self._kind.hello):
            self._refuse_hello("The first message must be hello.")
        elif hello.v != VERSION:
            self._refuse_hello(f"This server speaks version {VERSION}, not {hello.v}.")
        else:
            try:
                self._actor = self._registry.actor(self._kind, self._id, self._connection.address)
            except NotFound as refusal:
                self._connection.dismiss(Close.NOT_FOUND, refusal)
            else:
                self._actor.submit(self._connection, hello)

    def _command(self, actor: Actor[Any], command: Any, size: int) -> None:
        if command.id <= self._last:
            problem = f"Command ids must rise, but {command.id} came after {self._last}."
            self._refuse(None, BadMessage(problem))
            return
        connection = self._connection
        try:
            work = self._kind.charge(actor.room, connection, command, size)
        except RateLimited as refusal:
            self._refuse(command.id, refusal.with_traceback(None))
            self._rest()
            return
        self._last = command.id
        if work:
            connection.transport.pause()
            actor.room.start(self._submit_in_turn(actor, command, work))
        else:
            actor.submit(connection, command)

    async def _submit_in_turn(self, actor: Actor[Any], command: Any, work: float) -> None:
        """It waits here, with its socket unread, so that the room's other players do not."""
        connection = self._connection
        message = command
        try:
            await actor.room.services.quotas.spend(connection.address, work)
        except RateLimited as refusal:
            message = Rejected(command.id, refusal.with_traceback(None))
        if not connection.left:
            actor.submit(connection, message)
            connection.transport.resume()

    def _signal(self, actor: Actor[Any], signal: Any) -> None:
        connection = self._connection
        if type(signal) is not Clock:
            allowed = self._kind.signal(actor.room, connection, signal)
        elif allowed := rates.allows(actor.room.services, connection, "cursors"):
            # The clock concerns the socket alone, and answers even while the room is loading.
            connection.send(Time(now=clock.now()))
        if not allowed:
            self._rest()

    def _refuse_unreadable(self, command: int | None, problem: str) -> None:
        if self._actor is None:
            self._refuse_hello(problem)
            return
        if command is not None and command <= self._last:
            command = None
        self._refuse(command, BadMessage(problem))

    def _refuse(self, command: int | None, refusal: Refusal) -> None:
        assert self._actor is not None
        if command is not None:
            self._last = command
        self._actor.submit(self._connection, Rejected(command, refusal))
        if not rates.allows(self._registry.services, self._connection, "commands"):
            self._rest()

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
