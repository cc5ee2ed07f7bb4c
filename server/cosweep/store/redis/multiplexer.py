"""One connection shared by all games: commands leave in order, and replies find their callers."""

import abc
import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

import redis

from cosweep.store.errors import Unavailable
from cosweep.store.redis.address import Endpoint, Timeouts
from cosweep.store.redis.errors import CLOSED, Refused, is_reply

Command = tuple[bytes | str | int, ...]

_TICK_SECONDS = 0.25
_MAX_WAITING = 50_000
_SLOWEST_LINK_BYTES_PER_SECOND = 100_000


class Multiplexer(abc.ABC):
    """Never reconnects or resends. When it ends, all its unanswered commands fail."""

    def __init__(self, endpoint: Endpoint, timeouts: Timeouts) -> None:
        self.endpoint = endpoint
        self.ended = asyncio.Event()
        self.cause = ""  # why it ended
        self.refusal: Refused | None = None  # if that is why
        self._timeouts = timeouts
        self._loop = asyncio.get_running_loop()
        self._outbox: list[Command] = []
        self._waiting: deque[asyncio.Future[Any] | None] = deque()
        # Silence is counted in ticks, so that a stall of our own loop is not blamed on Redis.
        self._quiet_seconds = 0.0
        # Redis cannot answer what it has not received. The kernel hides how far an upload has
        # come, so the largest since the last pause is given the time that a slow link needs.
        self._largest_upload = 0
        self._workers: list[asyncio.Task[None]] = []
        self._closing: asyncio.Task[None] | None = None
        self._start(self._watch_forever)

    @abc.abstractmethod
    def _flush(self) -> None:
        """Send the outbox's commands, and see that each one's reply is passed to `_settle`."""

    @abc.abstractmethod
    async def _disconnect(self) -> None: ...

    def send(self, command: Command) -> asyncio.Future[Any]:
        """The reply to come. Raises `Unavailable`, now or when awaited."""
        if self.cause:
            raise Unavailable(self.cause)
        if len(self._waiting) >= _MAX_WAITING:
            raise Unavailable(f"Too many calls are waiting for Redis at {self.endpoint}.")
        reply = self._loop.create_future()
        self._queue(command, reply)
        return reply

    def post(self, command: Command) -> None:
        """Send a command if that is possible, and ignore its reply."""
        if not self.cause and len(self._waiting) < _MAX_WAITING:
            self._queue(command, None)

    def abort(self, what_happened: str) -> None:
        self._end(f"Redis at {self.endpoint} {what_happened}.")

    async def close(self) -> None:
        try:
            await asyncio.sleep(0)  # What is queued leaves first.
        finally:
            self.abort("was disconnected")
        if self._closing:
            await asyncio.shield(self._closing)

    def _queue(self, command: Command, reply: asyncio.Future[Any] | None) -> None:
        if not self._outbox:
            self._loop.call_soon(self._flush)
        if not self._waiting:
            self._quiet_seconds = 0
        self._outbox.append(command)
        self._waiting.append(reply)

    def _settle(self, outcome: Any) -> None:
        self._quiet_seconds = 0
        if self._waiting and (reply := self._waiting.popleft()) and not reply.done():
            if isinstance(outcome, Unavailable):
                reply.set_exception(outcome)
            else:
                reply.set_result(outcome)

    def _end(self, cause: str) -> None:
        if self.cause:
            return
        self.cause = cause
        for worker in self._workers:
            worker.cancel()
        self._outbox.clear()
        while self._waiting:
            self._settle(Unavailable(cause))
        self._closing = asyncio.create_task(self._disconnect())
        self.ended.set()

    def _start(self, work: Callable[[], Awaitable[None]]) -> None:
        """Run this until the connection ends. If it stops first, that ends the connection."""
        self._workers.append(asyncio.create_task(self._until_failure(work)))

    async def _until_failure(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except redis.RedisError as error:
            if is_reply(error):
                self.refusal = Refused(self.endpoint, error)
                self._end(str(self.refusal))
        except Unavailable as error:
            self._end(str(error))
        finally:
            self.abort(CLOSED)

    async def _watch_forever(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            self._quiet_seconds += _TICK_SECONDS
            uploading = self._largest_upload / _SLOWEST_LINK_BYTES_PER_SECOND
            if not self._waiting:
                self._largest_upload = 0
                if self._quiet_seconds > self._timeouts.heartbeat:
                    self.post(("PING",))
            elif self._quiet_seconds - uploading > max(self._timeouts.reply, _TICK_SECONDS):
                self.abort(f"has not answered for {self._timeouts.reply:g} s")
