"""The lobby, as a sorted set and a hash. They stand apart from the games, and outlast them."""

import asyncio
import contextlib
from collections.abc import Sequence
from typing import Any

from cosweep.store.errors import Unavailable
from cosweep.store.redis import scripts
from cosweep.store.redis.keys import LOBBY_KEYS, LOBBY_TAG, game_keys
from cosweep.store.redis.router import Router

_ORDER, _LISTINGS = LOBBY_KEYS


class RedisLobby:
    def __init__(self, router: Router) -> None:
        self._router = router

    async def put(self, game: str, listing: bytes, number: int, at: int) -> None:
        await run_lobby_script(self._router, scripts.LOBBY_PUT, game, listing, number, at)

    async def withdraw(self, game: str) -> None:
        await run_lobby_script(self._router, scripts.LOBBY_WITHDRAW, game)

    async def games(self) -> list[str]:
        games = await self._router.call(LOBBY_TAG, ("ZRANGE", _ORDER, 0, -1, "REV"))
        return [game.decode() for game in games]

    async def listings(self, games: Sequence[str]) -> dict[str, bytes]:
        if not games:
            return {}
        listings = await self._router.call(LOBBY_TAG, ("HMGET", _LISTINGS, *games))
        alive = await asyncio.gather(*map(self._exists, games))
        if gone := [game for game, exists in zip(games, alive, strict=True) if not exists]:
            with contextlib.suppress(Unavailable):
                await run_lobby_script(self._router, scripts.LOBBY_WITHDRAW, *gone)
        found = zip(games, listings, alive, strict=True)
        return {game: listing for game, listing, exists in found if listing is not None and exists}

    async def _exists(self, game: str) -> bool:
        tag, log, _ = game_keys(game)
        return bool(await self._router.call(tag, ("EXISTS", log)))


async def run_lobby_script(router: Router, script: bytes, *arguments: bytes | str | int) -> Any:
    return await router.call(LOBBY_TAG, ("EVALSHA", script, 2, *LOBBY_KEYS, *arguments))
