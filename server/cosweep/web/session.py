"""One socket's messages: decoded, held to the limits, and handed to the game's actor."""

import asyncio
from collections.abc import Callable
from typing import Any

import msgspec

from cosweep.core.errors import NotFound, RateLimited, Refusal
from cosweep.live.actor import Actor
from cosweep.live.commands.table import COMMANDS, SIGNALS, Rate, handle_signal
from cosweep.live.fanout.connection import Connection, Transport
from cosweep.live.inbox import Rejected
from cosweep.live.registry import Registry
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
from cosweep.runtime import clock
from cosweep.runtime.limits import Bucket, Limits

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
        "_registry",
        "_timer",
    )

    def __init__(
        self,
        transport: Transport,
        game: str,
        registry: Registry,
        limits: Limits,
        on_closed: Callable[[], None],
    ) -> None:
        self._on_closed = on_closed
        self._connection = Connection(transport)
        self._game = game
        self._registry = registry
        self._limits = limits
        self._actor: Actor | None = None
        self._last: int | None = None  # the highest command id so far
        self._buckets: dict[Rate, Bucket] = {}
        self._timer: asyncio.TimerHandle | None = asyncio.get_running_loop().call_later(
            limits.hello_seconds,
            self._turn_away,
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
            message = _decode(text)
        except _UNREADABLE as error:
            cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
            self._refuse_unreadable(_find_id(text), f"This message is not valid: {cause!s:.200}.")
            return
        if len(text) > USE_BYTES:
            self._rest()
        kind = type(message)
        if self._actor is None:
            self._greet(message)
        elif row := COMMANDS.get(kind):
            self._command(message, row.rate, len(text))
        elif kind is Hello:
            self._refuse_unreadable(None, "Send hello only once.")
        else:
            self._signal(self._actor, message)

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
            self._turn_away("The first message must be hello.")
        elif hello.v != VERSION:
            self._turn_away(f"This server speaks version {VERSION}, not {hello.v}.")
        else:
            try:
                self._actor = self._registry.actor(self._game)
            except NotFound as refusal:
                self._connection.dismiss(Close.NOT_FOUND, refusal)
            else:
                self._actor.submit(self._connection, hello)

    def _command(self, command: Any, rate: Rate, size: int) -> None:
        assert self._actor is not None
        if self._last is not None and command.id <= self._last:
            problem = f"Command ids must rise, but {command.id} came after {self._last}."
            self._refuse(None, BadMessage(problem))
        elif self._allow(rate, 1 + size // USE_BYTES):
            self._last = command.id
            self._actor.submit(self._connection, command)
        else:
            self._refuse(command.id, RateLimited(f"Too many {rate}: wait a moment."))
            self._rest()

    def _signal(self, actor: Actor, signal: Signal) -> None:
        # The clock concerns the socket alone, and answers even while the game is loading.
        is_clock = isinstance(signal, Clock)
        if not self._allow("cursors" if is_clock else SIGNALS[type(signal)].rate):
            self._rest()
        elif is_clock:
            self._connection.send(Time(now=clock.now()))
        else:
            handle_signal(actor.room, self._connection, signal)

    def _refuse_unreadable(self, command: int | None, problem: str) -> None:
        if self._actor is None:
            self._turn_away(problem)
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

    def _allow(self, rate: Rate, cost: int = 1) -> bool:
        bucket = self._buckets.get(rate)
        if bucket is None:
            if rate == "hints":
                bucket = Bucket(self._limits.hints_per_minute / 60, seconds=60)
            else:
                bucket = Bucket(getattr(self._limits, f"{rate}_per_second"))
            self._buckets[rate] = bucket
        return bucket.take(cost)

    def _rest(self) -> None:
        transport = self._connection.transport
        transport.pause()
        asyncio.get_running_loop().call_later(REST_SECONDS, transport.resume)

    def _turn_away(self, problem: str) -> None:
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
