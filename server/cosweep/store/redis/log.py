"""The logs, as one stream for each game. The rules are in the Lua scripts."""

import logging
from typing import Any

from cosweep.store.errors import Diverged, Missing
from cosweep.store.log import Entry, Position
from cosweep.store.redis import scripts
from cosweep.store.redis.bus import RedisBus
from cosweep.store.redis.errors import Refused
from cosweep.store.redis.keys import game_keys
from cosweep.store.redis.router import Router

logger = logging.getLogger(__name__)


class RedisLog:
    def __init__(self, router: Router, bus: RedisBus, expiry_seconds: int | None) -> None:
        self._router = router
        self._bus = bus
        self._expiry_ms = b"" if expiry_seconds is None else b"%d" % (expiry_seconds * 1000)
        self._has_warned = False

    async def create(self, game: str, stamp: str, data: bytes) -> None:
        await run_script(self._router, scripts.CREATE, game, stamp, data, self._expiry_ms)

    async def append(self, game: str, after: Position, stamp: str, data: bytes) -> list[Entry]:
        tag, log, checkpoint = game_keys(game)
        command = (
            "EVALSHA",
            scripts.APPEND,
            b"2",
            log,
            checkpoint,
            *after,
            stamp,
            data,
            self._expiry_ms,
        )
        reply = await self._router.call(tag, command + self._bus.publish_arguments(game))
        if type(reply) is int:
            return [Entry(Position(reply, stamp), data)]
        if len(_accepted(reply, game)) % 3:
            self._warn_once(Refused(self._router.topology.owner(tag), reply.pop()))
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

    def _warn_once(self, refusal: Refused) -> None:
        if not self._has_warned:
            self._has_warned = True
            logger.warning("Moves cannot be published, so other servers see them late. %s", refusal)


async def run_script(
    router: Router, script: bytes, game: str, *arguments: bytes | str | int
) -> Any:
    """Run a script on a game's two keys, and raise its refusal if it returns one."""
    tag, log, checkpoint = game_keys(game)
    command = "EVALSHA", script, 2, log, checkpoint, *arguments
    return _accepted(await router.call(tag, command), game)


def _accepted(reply: Any, game: str) -> Any:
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
