"""Following the primary that Sentinel names."""

import asyncio
import contextlib
from typing import Any

from redis.asyncio import Redis

from cosweep.store.errors import Unavailable
from cosweep.store.redis.address import Address, Endpoint
from cosweep.store.redis.batcher import Batchers
from cosweep.store.redis.connection import pool_of_one
from cosweep.store.redis.errors import Refused, explaining
from cosweep.store.redis.subscriber import Subscriber
from cosweep.store.redis.topology import Topology, ask_all

# The channels on which a sentinel announces a failover.
_BEGUN = b"+elected-leader"
_SUCCEEDED = b"+promoted-slave", b"+switch-master"
_GIVEN_UP = b"-failover-abort-no-good-slave", b"-failover-abort-slave-timeout"

_LONGEST_FAILOVER_SECONDS = 10  # in case its end is never announced
_RETRY_SECONDS = 1


class Sentinel(Topology):
    def __init__(self, address: Address, batchers: Batchers) -> None:
        super().__init__()
        self._batchers = batchers
        self._service = address.service
        self._options = address.sentinel_options
        self._sentinels: dict[Endpoint, Any] = {
            endpoint: Redis.from_pool(pool_of_one(endpoint, self._options))
            for endpoint in address.endpoints
        }
        self._listening = [asyncio.create_task(self._listen(each)) for each in self._sentinels]

    def describe(self) -> str:
        return f"Redis at {self.primaries[0]}, Sentinel's primary for {self._service!r}"

    async def refresh(self) -> None:
        # redis-py's `discover_master` believes the first answer, but a sentinel that was cut off
        # still names the old primary. The latest epoch is right.
        answers = await ask_all(list(self._sentinels), self._ask)
        primaries = [max(answers)[1]]
        if primaries != self.primaries:
            self._batchers.resume()
        self.primaries = primaries

    async def close(self) -> None:
        for task in self._listening:
            task.cancel()
        closing = (sentinel.aclose() for sentinel in self._sentinels.values())
        await asyncio.gather(*self._listening, *closing, return_exceptions=True)

    async def _listen(self, endpoint: Endpoint) -> None:
        """A sentinel that is away is not reported, since `refresh` manages without it."""
        while True:
            with contextlib.suppress(Unavailable):
                subscriber = await Subscriber.open(endpoint, self._options, self._on_announcement)
                try:
                    for channel in (_BEGUN, *_SUCCEEDED, *_GIVEN_UP):
                        subscriber.post(("SUBSCRIBE", channel))
                    await subscriber.ended.wait()
                finally:
                    await subscriber.close()
            await asyncio.sleep(_RETRY_SECONDS)

    def _on_announcement(self, channel: bytes, details: bytes) -> None:
        if self._service.encode() not in details.split():
            return
        if channel == _BEGUN:
            # A planned failover leaves the old primary running. Whatever it acknowledged after
            # its replica's promotion, a moment from now, would be lost.
            self._batchers.suspend(_LONGEST_FAILOVER_SECONDS)
        elif channel in _GIVEN_UP:
            self._batchers.resume()
        self._announced.set()

    async def _ask(self, endpoint: Endpoint) -> tuple[int, Endpoint]:
        sentinel = self._sentinels[endpoint]
        try:
            async with explaining(endpoint, self._options):
                # This names a promoted replica at once, and the state only when a failover ends.
                place = await sentinel.sentinel_get_master_addr_by_name(
                    self._service, return_responses=True
                )
                if place is None:
                    raise Unavailable(
                        f"The sentinel at {endpoint} knows no service {self._service!r}."
                    )
                state = await sentinel.sentinel_master(self._service, return_responses=True)
        except Refused as refusal:
            if "unknown command" not in refusal.reply:
                raise
            raise Unavailable(
                f"{endpoint} is not a sentinel; list the sentinels in the URL."
            ) from None
        return state["config-epoch"], Endpoint(place[0].decode(), place[1])
