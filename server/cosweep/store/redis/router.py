"""Taking each command to the node that holds its keys, and following the primaries as they move."""

import asyncio
import contextlib
import logging
import random
from typing import Any, Self

from cosweep.store.errors import OutOfSpace, StoreError, Unavailable
from cosweep.store.redis.address import Address, Endpoint
from cosweep.store.redis.batcher import Batchers
from cosweep.store.redis.cluster import Cluster
from cosweep.store.redis.connection import hello_fields
from cosweep.store.redis.errors import Refused
from cosweep.store.redis.multiplexer import Command
from cosweep.store.redis.scripts import SOURCES
from cosweep.store.redis.sentinel import Sentinel
from cosweep.store.redis.subscriber import OnMessage, Subscriber
from cosweep.store.redis.topology import Topology

logger = logging.getLogger(__name__)

_MAX_REDIRECTS = 4


class Router:
    def __init__(self, batchers: Batchers, topology: Topology) -> None:
        self.batchers = batchers
        self.options = batchers.options
        self.topology = topology
        self.clustered = isinstance(topology, Cluster)
        self._subscriber: Subscriber | None = None
        self._following = asyncio.create_task(self._follow())

    @classmethod
    async def open(cls, address: Address) -> Self:
        batchers = Batchers(address.options)
        try:
            return cls(batchers, await _discover(address, batchers))
        except BaseException:
            await batchers.close()
            raise

    async def call(self, tag: bytes, command: Command) -> Any:
        """Run a command whose keys have this hash tag.

        It is sent again only after Redis has said that it did not run it.
        """
        node = self.topology.owner(tag)
        migrating = False
        for _ in range(_MAX_REDIRECTS):
            batcher = self.batchers.ready(node) or await self.batchers.connect(node)
            if migrating:
                batcher.post(("ASKING",))
            try:
                return await batcher.send(command)
            except Refused as refusal:
                if refusal.code == "NOSCRIPT":
                    command = ("EVAL", SOURCES[command[1]], *command[2:])
                elif refusal.redirect:
                    node, migrating = refusal.redirect, refusal.code == "ASK"
                elif refusal.code == "OOM":
                    raise OutOfSpace(str(refusal)) from None
                else:
                    if refusal.code == "READONLY":
                        # Connecting afresh finds the new primary behind a managed host's name.
                        self._leave(node)
                    raise
        raise Unavailable("Redis keeps redirecting, as it may while a cluster changes.")

    def post(self, tag: bytes, command: Command) -> None:
        """Send a command that may be lost."""
        if batcher := self.batchers.ready(self.topology.owner(tag)):
            batcher.post(command)

    async def subscriber(self, on_message: OnMessage) -> Subscriber:
        """A connection for subscriptions. A cluster carries messages to all its nodes."""
        node = random.choice(self.topology.primaries)
        self._subscriber = await Subscriber.open(node, self.options, on_message)
        if node not in self.topology.primaries:
            self._leave(node)
        return self._subscriber

    async def close(self) -> None:
        self._following.cancel()
        await self.batchers.close()
        await self.topology.close()

    async def _follow(self) -> None:
        while True:
            await self.topology.until_refresh_is_due()
            before = self.topology.primaries
            with contextlib.suppress(Unavailable):
                await self.topology.refresh()
            if self.topology.primaries != before:
                logger.warning("The store is now %s.", self.topology.describe())
                for node in set(before) - set(self.topology.primaries):
                    self._leave(node)

    def _leave(self, node: Endpoint) -> None:
        self.batchers.drop(node, "is no longer a primary")
        if self._subscriber and self._subscriber.endpoint == node:
            self._subscriber.abort("is no longer a primary")


async def _discover(address: Address, batchers: Batchers) -> Topology:
    topology: Topology
    first = address.endpoints[0]
    if address.shape == "sentinel":
        topology = Sentinel(address, batchers)
    elif address.shape == "cluster":
        topology = Cluster(address.endpoints, batchers)
    else:
        mode = hello_fields(await batchers.ask(first, "HELLO", 2))[b"mode"]
        if mode == b"sentinel":
            raise StoreError(f"{first} is a sentinel; use redis+sentinel://{first}/SERVICE.")
        if mode == b"cluster" and first.port is None:
            raise StoreError("Redis is in a cluster, so the URL must give a host and a port.")
        topology = Cluster([first], batchers) if mode == b"cluster" else Topology(first)
    try:
        await topology.refresh()
    except BaseException:
        await topology.close()
        raise
    return topology
