"""Sending commands on redis-py's connections, all those of a loop turn in one write.

redis-py's clients hold a connection for each call in flight, and its pipelines cost several times
as much on the path of every move.
"""

import asyncio
import time
from collections.abc import Callable
from typing import Any, cast

import hiredis
import redis
from redis.asyncio.connection import AbstractConnection

from cosweep.store.errors import Unavailable
from cosweep.store.redis.address import ConnectOptions, Endpoint, Timeouts
from cosweep.store.redis.connection import pool_of_one
from cosweep.store.redis.errors import CLOSED, NOT_REDIS, RefusalLog, Refused, explaining
from cosweep.store.redis.multiplexer import Command, Multiplexer

_pack = cast(Callable[[Command], bytes], hiredis.pack_command)

_FAILING_OVER = "is failing over"


class Batcher(Multiplexer, asyncio.Protocol):
    """Takes over the socket of a connection that redis-py has opened and logged in.

    Replies then go from hiredis straight to their callers, through no stream or task.
    """

    def __init__(
        self,
        connection: AbstractConnection,
        endpoint: Endpoint,
        timeouts: Timeouts,
        refusals: RefusalLog,
    ) -> None:
        super().__init__(endpoint, timeouts)
        self._connection = connection
        self._refusals = refusals
        self._replies = hiredis.Reader(
            protocolError=redis.InvalidResponse, replyError=connection._parser.parse_error
        )
        self._socket = cast(Any, connection._writer).transport
        self._socket.set_protocol(self)

    def data_received(self, data: bytes) -> None:
        self._replies.feed(data)
        try:
            while (reply := self._replies.gets()) is not False:
                if isinstance(reply, redis.RedisError):
                    self._refusals.record(reply := Refused(self.endpoint, reply))
                self._settle(reply)
        except redis.InvalidResponse:
            self.abort(NOT_REDIS)

    def connection_lost(self, exc: Exception | None) -> None:
        self.abort(CLOSED)

    def _flush(self) -> None:
        batch = b"".join(map(_pack, self._outbox))
        self._outbox.clear()
        if len(batch) > self._largest_upload:
            self._largest_upload = len(batch)
        if not self._socket.is_closing():  # or else `connection_lost` will fail these commands
            self._socket.write(batch)

    async def _disconnect(self) -> None:
        await self._connection.disconnect(nowait=True)


class Batchers:
    """One batcher for each node, made when it is needed. Callers share an attempt."""

    def __init__(self, options: ConnectOptions) -> None:
        self.options = options
        self.refusals = RefusalLog()
        self._batchers: dict[Endpoint, Batcher] = {}
        self._attempts: dict[Endpoint, asyncio.Task[Batcher | Unavailable]] = {}
        self._closed = False
        self._suspended_until = 0.0

    def ready(self, endpoint: Endpoint) -> Batcher | None:
        batcher = self._batchers.get(endpoint)
        return None if batcher is None or batcher.cause else batcher

    async def connect(self, endpoint: Endpoint) -> Batcher:
        if batcher := self.ready(endpoint):
            return batcher
        if self._closed:
            raise Unavailable("The store is closed.")
        if time.monotonic() < self._suspended_until:
            raise Unavailable(f"Redis at {endpoint} {_FAILING_OVER}.")
        if endpoint not in self._attempts:
            self._attempts[endpoint] = asyncio.create_task(self._attempt(endpoint))
        attempt = self._attempts[endpoint]
        await asyncio.wait([attempt])
        if attempt.cancelled():
            raise Unavailable("The store is closed.")
        if isinstance(outcome := attempt.result(), Unavailable):
            raise outcome.with_traceback(None)
        return outcome

    async def ask(self, endpoint: Endpoint, *command: bytes | str | int) -> Any:
        return await (await self.connect(endpoint)).send(command)

    def drop(self, endpoint: Endpoint, what_happened: str) -> None:
        if batcher := self._batchers.pop(endpoint, None):
            batcher.abort(what_happened)

    def suspend(self, seconds: float) -> None:
        """Send nothing until `resume`, or for this long. Calls fail, and their callers retry."""
        self._suspended_until = time.monotonic() + seconds
        for endpoint in list(self._batchers):
            self.drop(endpoint, _FAILING_OVER)

    def resume(self) -> None:
        self._suspended_until = 0.0

    async def close(self) -> None:
        self._closed = True
        for attempt in self._attempts.values():
            attempt.cancel()
        await asyncio.gather(*(batcher.close() for batcher in self._batchers.values()))

    async def _attempt(self, endpoint: Endpoint) -> Batcher | Unavailable:
        connection = pool_of_one(endpoint, self.options).make_connection()  # type: ignore[no-untyped-call]
        try:
            async with explaining(endpoint, self.options):
                await connection.connect()
        except Unavailable as failure:
            if isinstance(failure, Refused):
                self.refusals.record(failure)
            return failure  # Not raised, since every caller may have left.
        finally:
            del self._attempts[endpoint]
        batcher = Batcher(connection, endpoint, self.options.timeouts, self.refusals)
        self._batchers[endpoint] = batcher
        return batcher
