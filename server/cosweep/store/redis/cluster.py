"""Following the shards of a Redis Cluster."""

import asyncio
import contextlib
from collections.abc import Sequence

from redis.asyncio.cluster import ClusterNode, NodesManager
from redis.cluster import PRIMARY
from redis.crc import key_slot

from cosweep.store.errors import Unavailable
from cosweep.store.redis.address import Endpoint
from cosweep.store.redis.batcher import Batchers
from cosweep.store.redis.connection import connection_arguments
from cosweep.store.redis.errors import Refused, explaining
from cosweep.store.redis.topology import Topology, ask_all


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
            answer = (await ask_all(known, self._ask))[0]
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
