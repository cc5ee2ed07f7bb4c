"""The chats, as a ring of fields in each game's checkpoint hash.

That hash already expires with the log, whichever release renews it, and it always exists. A key
that may be absent would make a cluster refuse the game's scripts while its slot moves.
"""

from cosweep.store.chat import Line
from cosweep.store.redis import scripts
from cosweep.store.redis.log import run_script
from cosweep.store.redis.router import Router


class RedisChat:
    def __init__(self, router: Router) -> None:
        self._router = router

    async def append(self, game: str, stamp: str, player: int, data: bytes) -> int:
        return int(await run_script(self._router, scripts.CHAT_APPEND, game, stamp, player, data))

    async def read(self, game: str, after: int = 0) -> list[Line]:
        lines = await run_script(self._router, scripts.CHAT_READ, game, after)
        return [Line(*line) for line in lines]

    async def erase(self, game: str, player: int) -> None:
        await run_script(self._router, scripts.CHAT_ERASE, game, player)
