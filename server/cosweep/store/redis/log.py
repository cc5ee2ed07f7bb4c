"""The logs, as one stream for each game. The rules are in the Lua scripts."""

from typing import Any

from cosweep.store.errors import Diverged, Missing
from cosweep.store.log import Entry, Position
from cosweep.store.redis import scripts
from cosweep.store.redis.bus import RedisBus
from cosweep.store.redis.keys import game_keys
from cosweep.store.redis.router import Router


class RedisLog:
    def __init__(self, router: Router, bus: RedisBus, expiry_seconds: int | None) -> None:
        self._router = router
        self._bus = bus
        self._expiry_ms = "" if expiry_seconds is None else expiry_seconds * 1000

    async def create(self, game: str, stamp: str, data: bytes) -> None:
        await run_script(self._router, scripts.CREATE, game, stamp, data, self._expiry_ms)

    async def append(self, game: str, after: Position, stamp: str, data: bytes) -> list[Entry]:
        arguments = *after, stamp, data, self._expiry_ms, *self._bus.publish_arguments(game)
        reply = await run_script(self._router, scripts.APPEND, game, *arguments)
        if type(reply) is int:
            return [Entry(Position(reply, stamp), data)]
        return _entries(reply)

    async def read(self, game: str, after: Position | None) -> list[Entry]:
        if after is None:
            return await self._page(scripts.READ, game, 1, "+")
        return await self._page(scripts.READ, game, after.number + 1, "+", *after)

    async def read_range(self, game: str, first: int, last: int) -> list[Entry]:
        return await self._page(scripts.READ, game, max(first, 1), max(last, 0))

    async def save_checkpoint(self, game: str, at: Position, data: bytes, keep_from: int) -> None:
        keep_from = max(1, min(keep_from, at.number))
        await run_script(self._router, scripts.SAVE_CHECKPOINT, game, *at, data, keep_from)

    async def load_checkpoint(self, game: str) -> Entry | None:
        found = await self._page(scripts.LOAD_CHECKPOINT, game)
        return found[0] if found else None

    async def _page(self, script: bytes, game: str, *arguments: str | int) -> list[Entry]:
        return _entries(await run_script(self._router, script, game, *arguments))


async def run_script(
    router: Router, script: bytes, game: str, *arguments: bytes | str | int
) -> Any:
    """Run a script on a game's two keys, and raise its refusal if it returns one."""
    tag, log, checkpoint = game_keys(game)
    reply = await router.call(tag, ("EVALSHA", script, 2, log, checkpoint, *arguments))
    if type(reply) is bytes:
        raise Missing(game) if reply == b"missing" else Diverged(game)
    return reply


def _entries(flat: list[Any]) -> list[Entry]:
    """Scripts list entries flat, as number, stamp, data, number and so on."""
    fields = iter(flat)
    return [
        Entry(Position(number, stamp.decode()), data)
        for number, stamp, data in zip(fields, fields, fields, strict=True)
    ]
