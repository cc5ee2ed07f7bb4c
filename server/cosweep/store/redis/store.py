"""The store that several processes can share."""

from typing import Self

from cosweep.store.archive import Archive
from cosweep.store.bus import Bus
from cosweep.store.chat import Chat
from cosweep.store.daily import Daily
from cosweep.store.lobby import Lobby
from cosweep.store.log import Log
from cosweep.store.memos import Memos
from cosweep.store.redis import checks
from cosweep.store.redis.address import COMMAND_TIMEOUTS, SERVER_TIMEOUTS, parse_url
from cosweep.store.redis.archive import RedisArchive
from cosweep.store.redis.bus import RedisBus
from cosweep.store.redis.chat import RedisChat
from cosweep.store.redis.daily import RedisDaily
from cosweep.store.redis.keys import LOBBY_KEYS, LOBBY_TAG
from cosweep.store.redis.lobby import RedisLobby
from cosweep.store.redis.log import RedisLog
from cosweep.store.redis.memos import RedisMemos
from cosweep.store.redis.router import Router


class RedisStore:
    """A `Store` on one Redis, on Sentinel's primary, or on a cluster."""

    kind = "redis"

    def __init__(self, router: Router, expiry_seconds: int | None) -> None:
        db = router.options.db
        self.description = router.topology.describe() + (f", database {db}" if db else "")
        self._router = router
        self._bus = RedisBus(router)
        self.log: Log = RedisLog(router, self._bus, expiry_seconds)
        self.bus: Bus = self._bus
        self.lobby: Lobby = RedisLobby(router)
        self.chat: Chat = RedisChat(router)
        self.memos: Memos = RedisMemos(router)
        self.daily: Daily = RedisDaily(router)
        self.archive: Archive = RedisArchive(router)

    @classmethod
    async def open(cls, url: str, expiry_seconds: int | None, serving: bool) -> Self:
        router = await Router.open(parse_url(url, SERVER_TIMEOUTS if serving else COMMAND_TIMEOUTS))
        try:
            await checks.require_access(router)
            if serving:
                await checks.warn_of_settings(router)
        except BaseException:
            await router.close()
            raise
        router.batchers.refusals.enabled = serving
        return cls(router, expiry_seconds)

    async def ping(self) -> None:
        # Naming a key makes a cluster that is down say so, which PING would not.
        await self._router.call(LOBBY_TAG, ("EXISTS", LOBBY_KEYS[0]))

    async def close(self) -> None:
        await self._bus.close()
        await self._router.close()
