"""The lobby, as a sorted set and a hash. They stand apart from the games, and outlast them."""

import asyncio
import contextlib
from typing import Any

from cosweep.store.limits import LOBBY_GAMES
from cosweep.store.redis import scripts
from cosweep.store.redis.errors import Refused
from cosweep.store.redis.keys import LOBBY_KEYS, LOBBY_TAG, game_keys
from cosweep.store.redis.router import Router


class RedisLobby:
    def __init__(self, router: Router) -> None:
        self._router = router

    async def put(self, game: str, listing: bytes, at: int) -> None:
        await self._run(scripts.LOBBY_PUT, game, listing, at)

    async def page(self, offset: int, limit: int) -> list[bytes]:
        limit = min(limit, LOBBY_GAMES - offset)
        listings: list[bytes] = []
        expired: list[bytes] = []
        while len(listings) < limit:
            first = offset + len(listings) + len(expired)
            last = first + limit - len(listings) - 1
            page = await self._run(scripts.LOBBY_PAGE, first, last)
            alive = await asyncio.gather(*(self._exists(game.decode()) for game, _ in page))
            for (game, listing), exists in zip(page, alive, strict=True):
                if exists:
                    listings.append(listing)
                else:
                    expired.append(game)
            if len(page) <= last - first:
                break
        if expired:
            with contextlib.suppress(Refused):
                await self._run(scripts.LOBBY_WITHDRAW, *expired)
        return listings

    async def _run(self, script: bytes, *arguments: bytes | str | int) -> Any:
        return await self._router.call(LOBBY_TAG, ("EVALSHA", script, 2, *LOBBY_KEYS, *arguments))

    async def _exists(self, game: str) -> bool:
        tag, log, _ = game_keys(game)
        return bool(await self._router.call(tag, ("EXISTS", log)))
