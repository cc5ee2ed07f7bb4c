"""The memos, as fields of each game's checkpoint hash, for the same reasons as the chat."""

from collections.abc import Mapping
from itertools import chain

from cosweep.store.redis import scripts
from cosweep.store.redis.log import run_script
from cosweep.store.redis.router import Router


class RedisMemos:
    def __init__(self, router: Router) -> None:
        self._router = router

    async def read(self, game: str) -> dict[str, bytes]:
        return await self.update(game, {})

    async def update(self, game: str, changes: Mapping[str, bytes]) -> dict[str, bytes]:
        flat: chain[str | bytes] = chain.from_iterable(changes.items())
        memos = await run_script(self._router, scripts.MEMOS, game, *flat)
        return {name.decode(): value for name, value in memos}
