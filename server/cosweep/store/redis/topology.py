"""Which node holds a key: the only one, the one that Sentinel names, or a cluster's shard."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

from redis.asyncio import Redis
from redis.asyncio.cluster import ClusterNode, NodesManager
from redis.cluster import PRIMARY
from redis.crc import key_slot

from cosweep.store.errors import StoreError, Unavailable
from cosweep.store.redis.address import Address, Endpoint
from cosweep.store.redis.batcher import Batchers
from cosweep.store.redis.connection import connection_arguments, hello_fields, pool_of_one
from cosweep.store.redis.errors import Refused, explaining

T = TypeVar("T")


class Topology:
    """One node that never moves. Subclasses follow nodes that do."""

    def __init__(self, *primaries: Endpoint) -> None:
        self.primaries = list(primaries)

    def describe(self) -> str:
        return f"Redis at {self.primaries[0]}"

    def owner(self, tag: bytes) -> Endpoint:
        """The primary for the keys with this hash tag."""
        return self.primaries[0]

    async def refresh(self) -> None:
        """Ask again where the primaries are."""

    async def close(self) -> None:
        """Let go of any connections of the topology's own."""


class Sentinel(Topology):
    def __init__(self, address: Address) -> None:
        super().__init__()
        self._service = address.service
        self._options = address.sentinel_options
        self._sentinels: dict[Endpoint, Any] = {
            endpoint: Redis.from_pool(pool_of_one(endpoint, self._options))
            for endpoint in address.endpoints
        }

    def describe(self) -> str:
        return f"Redis at {self.primaries[0]}, Sentinel's primary for {self._service!r}"

    async def refresh(self) -> None:
        # redis-py's `discover_master` believes the first answer, but a sentinel that was cut off
        # still names the old primary. The latest epoch is right.
        answers = await _ask_all(list(self._sentinels), self._ask)
        self.primaries = [max(answers)[1]]

    async def close(self) -> None:
        closing = (sentinel.aclose() for sentinel in self._sentinels.values())
        await asyncio.gather(*closing, return_exceptions=True)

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


class Cluster(Topology):
    """redis-py builds the slot map. That takes milliseconds, so it is done only after a change."""

    def __init__(self, seeds: Sequence[Endpoint], batchers: Batchers) -> None:
        super().__init__()
        self._seeds = seeds
        self._batchers = batchers
        self._members: list[Endpoint] = []  # replicas too, since any may be the next primary
        self._slots: dict[int, list[ClusterNode]] = {}
        self._informant: Endpoint | None = None
        self._last_answer: object = None

    def describe(self) -> str:
        return f"Redis Cluster at {', '.join(map(str, self.primaries))}"

    def owner(self, tag: bytes) -> Endpoint:
        # Any node will do for a slot with no known owner: it redirects, or says why not.
        nodes = self._slots.get(key_slot(tag))
        return _endpoint(nodes[0]) if nodes else self.primaries[0]

    async def refresh(self) -> None:
        # Any node that sees a working cluster will do: a wrong answer only costs a redirection.
        answer = None
        if self._informant:
            with contextlib.suppress(Unavailable):
                answer = await self._ask(self._informant)
        if answer is None:
            known = list(dict.fromkeys([*self._seeds, *self._members]))
            answer = (await _ask_all(known, self._ask))[0]
        self._informant, slots = answer
        if slots != self._last_answer:
            await self._load_map(self._informant)
            self._last_answer = slots

    async def _ask(self, node: Endpoint) -> tuple[Endpoint, object]:
        try:
            slots = await self._batchers.ask(node, "CLUSTER", "SLOTS")
        except Refused as refusal:
            if "cluster support disabled" not in refusal.reply:
                raise
            raise Unavailable(
                f"Redis at {node} is not in a cluster; drop +cluster from the URL."
            ) from None
        if not slots:
            raise Unavailable(f"The cluster at {node} has no slots assigned.")
        # A node that is cut off from the rest still names the old primaries.
        state = await self._batchers.ask(node, "CLUSTER", "INFO")
        if self.primaries and b"cluster_state:ok" not in state:
            raise Unavailable(f"The cluster at {node} is down.")
        return node, slots

    async def _load_map(self, node: Endpoint) -> None:
        arguments = connection_arguments(node, self._batchers.options)
        host, port = arguments.pop("host"), arguments.pop("port")
        seed = ClusterNode(host, port, **arguments)
        manager = NodesManager([seed], False, arguments, dynamic_startup_nodes=False)
        try:
            async with explaining(node, self._batchers.options):
                await manager.initialize()
        finally:
            await asyncio.gather(seed.disconnect(), return_exceptions=True)
        self._slots = manager.slots_cache
        self._members = [_endpoint(member) for member in manager.nodes_cache.values()]
        self.primaries = sorted(map(_endpoint, manager.get_nodes_by_server_type(PRIMARY)))


def _endpoint(node: ClusterNode) -> Endpoint:
    return Endpoint(node.host, int(node.port))


async def discover(address: Address, batchers: Batchers) -> Topology:
    topology: Topology
    first = address.endpoints[0]
    if address.shape == "sentinel":
        topology = Sentinel(address)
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


async def _ask_all(nodes: list[Endpoint], ask: Callable[[Endpoint], Awaitable[T]]) -> list[T]:
    """The answers of the nodes that gave one. If none did, the first failure is raised."""
    outcomes = await asyncio.gather(*map(ask, nodes), return_exceptions=True)
    failures = [outcome for outcome in outcomes if isinstance(outcome, BaseException)]
    if len(failures) == len(outcomes):
        raise failures[0]
    return [outcome for outcome in outcomes if not isinstance(outcome, BaseException)]
