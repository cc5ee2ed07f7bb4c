"""The store that several processes can share."""

import logging
from typing import Any, Self

from cosweep.store.limits import LOBBY_CARDS
from cosweep.store.log import Diverged, Entry, Listener, Missing, Position, StoreError, Unavailable
from cosweep.store.redis import scripts
from cosweep.store.redis.address import parse_url
from cosweep.store.redis.bus import Bus
from cosweep.store.redis.connection import Refused
from cosweep.store.redis.keys import LOBBY_KEYS, LOBBY_TAG, channel, game_keys
from cosweep.store.redis.lobby import read_lobby
from cosweep.store.redis.router import Router
from cosweep.store.redis.topology import Cluster

logger = logging.getLogger(__name__)


class RedisStore:
    """A `Store` on one Redis, on Sentinel's primary, or on a cluster."""

    kind = "redis"

    def __init__(self, router: Router, db: int, expiry_seconds: int) -> None:
        self.description = router.topology.describe() + (f", database {db}" if db else "")
        self._router = router
        self._db = db
        self._expiry_ms = expiry_seconds * 1000
        self._clustered = isinstance(router.topology, Cluster)
        self._news = Bus(router)

    @classmethod
    async def open(cls, url: str, expiry_seconds: int) -> Self:
        address = parse_url(url)
        store = cls(await Router.open(address), address.access.db, expiry_seconds)
        try:
            await store._check_rights()
            await store._warn_of_eviction()
        except BaseException:
            await store.close()
            raise
        return store

    async def create(self, game: str, stamp: str, data: bytes) -> None:
        await self._run(scripts.CREATE, game, stamp, data, self._expiry_ms)

    async def append(self, game: str, after: Position, stamp: str, data: bytes) -> list[Entry]:
        name = channel(self._db, game)
        # The script publishes only if it counts other subscribers, but in a cluster it cannot.
        own = -1 if self._clustered else int(self._news.hears(name))
        news = name, self._news.entry_prefix, own
        reply = await self._run(scripts.APPEND, game, *after, stamp, data, self._expiry_ms, *news)
        if type(reply) is int:
            return [Entry(Position(reply, stamp), data)]
        return _entries(reply)

    async def read(self, game: str, after: Position | None) -> list[Entry]:
        if after is None:
            return _entries(await self._run(scripts.READ, game, 1, "+"))
        return _entries(await self._run(scripts.READ, game, after.number + 1, "+", *after))

    async def read_range(self, game: str, first: int, last: int) -> list[Entry]:
        return _entries(await self._run(scripts.READ, game, max(first, 1), max(last, 0)))

    async def save_checkpoint(self, game: str, at: Position, data: bytes, keep_from: int) -> None:
        keep_from = max(1, min(keep_from, at.number))
        await self._run(scripts.SAVE_CHECKPOINT, game, *at, data, keep_from)

    async def load_checkpoint(self, game: str) -> Entry | None:
        found = _entries(await self._run(scripts.LOAD_CHECKPOINT, game))
        return found[0] if found else None

    async def subscribe(self, game: str, listener: Listener) -> None:
        await self._news.subscribe(channel(self._db, game), listener)

    def unsubscribe(self, game: str, listener: Listener) -> None:
        self._news.unsubscribe(channel(self._db, game), listener)

    def publish(self, game: str, note: bytes) -> None:
        message = self._news.note_prefix + note
        self._router.post(game_keys(game)[0], ("PUBLISH", channel(self._db, game), message))

    async def advertise(self, game: str, card: bytes, at: int) -> None:
        command = "EVALSHA", scripts.ADVERTISE, 2, *LOBBY_KEYS, game, card, at
        await self._router.call(LOBBY_TAG, command)

    async def lobby(self, offset: int, limit: int) -> list[bytes]:
        return await read_lobby(self._router, offset, min(limit, LOBBY_CARDS - offset))

    async def ping(self) -> None:
        # Naming a key makes a cluster that is down say so, which PING would not.
        await self._router.call(LOBBY_TAG, ("EXISTS", LOBBY_KEYS[0]))

    async def close(self) -> None:
        self._news.close()
        self._router.close()

    async def _run(self, script: bytes, game: str, *arguments: bytes | str | int) -> Any:
        tag, log, checkpoint = game_keys(game)
        reply = await self._router.call(tag, ("EVALSHA", script, 2, log, checkpoint, *arguments))
        if type(reply) is bytes:
            raise Missing(game) if reply == b"missing" else Diverged(game)
        return reply

    async def _check_rights(self) -> None:
        """A new Redis user may use no channel. Better to say so now than at the first game."""
        tag, log, checkpoint = game_keys("")
        try:
            await self._router.call(tag, ("PUBLISH", channel(self._db, ""), ""))
            await self._router.call(tag, ("EVALSHA", scripts.LOAD_CHECKPOINT, 2, log, checkpoint))
        except Unavailable as failure:
            # Other troubles pass, such as a Redis that is still loading its files.
            if isinstance(failure, Refused) and failure.code == "NOPERM":
                raise StoreError(
                    f"{failure} Its user needs scripts, and the keys and channels named cosweep:*."
                ) from None

    async def _warn_of_eviction(self) -> None:
        for node in self._router.topology.primaries:
            try:
                memory = await self._router.pool.ask(node, "INFO", "memory")
            except Unavailable:
                continue
            policy = memory.decode().partition("maxmemory_policy:")[2].partition("\r")[0]
            if policy not in ("", "noeviction"):
                logger.warning(
                    "Redis at %s has maxmemory-policy %s, and may delete games when it is full. "
                    "Set it to noeviction.",
                    node,
                    policy,
                )


def _entries(flat: list[Any]) -> list[Entry]:
    """Scripts list entries flat, as number, stamp, data, number and so on."""
    fields = iter(flat)
    return [
        Entry(Position(number, stamp.decode()), data)
        for number, stamp, data in zip(fields, fields, fields, strict=True)
    ]
