"""Receiving messages through redis-py's `PubSub`."""

import asyncio
from collections.abc import Callable
from typing import Self

from redis.asyncio.client import PubSub

from cosweep.store.redis.address import ConnectOptions, Endpoint, Timeouts
from cosweep.store.redis.connection import pool_of_one
from cosweep.store.redis.errors import explaining
from cosweep.store.redis.multiplexer import Multiplexer

OnMessage = Callable[[bytes, bytes], None]


class Subscriber(Multiplexer):
    """Takes SUBSCRIBE and UNSUBSCRIBE, each with one channel.

    It ends at the first error. `PubSub` would go on, and nobody would know what was missed.
    """

    def __init__(
        self, pubsub: PubSub, endpoint: Endpoint, timeouts: Timeouts, on_message: OnMessage
    ) -> None:
        super().__init__(endpoint, timeouts)
        self._pubsub = pubsub
        self._on_message = on_message
        self._outbox_filled = asyncio.Event()
        self._start(self._write_forever)
        self._start(self._read_forever)

    @classmethod
    async def open(cls, endpoint: Endpoint, options: ConnectOptions, on_message: OnMessage) -> Self:
        pubsub = PubSub(pool_of_one(endpoint, options))
        async with explaining(endpoint, options):
            await pubsub.connect()  # type: ignore[no-untyped-call]
        return cls(pubsub, endpoint, options.timeouts, on_message)

    @property
    def found_full(self) -> bool:
        """Whether it ended because Redis is full. Redis 8.8 then takes no new subscription."""
        return self.refusal is not None and self.refusal.code == "OOM"

    def _flush(self) -> None:
        self._outbox_filled.set()

    async def _write_forever(self) -> None:
        while await self._outbox_filled.wait():
            self._outbox_filled.clear()
            commands, self._outbox = self._outbox, []
            for command in commands:
                await self._pubsub.execute_command(*command)

    async def _read_forever(self) -> None:
        while True:
            message = await self._pubsub.get_message(timeout=None)
            if message and message["type"] == "message":
                self._quiet_seconds = 0
                self._on_message(message["channel"], message["data"])
            elif message:
                self._settle(None)

    async def _disconnect(self) -> None:
        await self._pubsub.aclose()
