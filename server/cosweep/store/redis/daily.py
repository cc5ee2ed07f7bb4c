"""The daily boards, each as a hash and two sorted sets.

The hash has the field `board`, and `result:ID` for each result that is in a table or was struck.
A table's members are an id and its data, joined by a newline.
"""

from collections.abc import Sequence
from typing import Any

from cosweep.store.daily import Crew, Day, Result
from cosweep.store.errors import Missing
from cosweep.store.redis import scripts
from cosweep.store.redis.keys import day_keys
from cosweep.store.redis.router import Router


class RedisDaily:
    def __init__(self, router: Router) -> None:
        self._router = router

    async def board(self, day: Day) -> bytes | None:
        tag, board, _, _ = day_keys(day)
        found: bytes | None = await self._router.call(tag, ("HGET", board, "board"))
        return found

    async def deal(self, day: Day, board: bytes, lifetime_ms: int) -> bytes:
        tag, key, _, _ = day_keys(day)
        command = "EVALSHA", scripts.DAILY_DEAL, 1, key, board, lifetime_ms
        return bytes(await self._router.call(tag, command))

    async def add(self, day: Day, result: Result) -> None:
        tag, board, _, _ = day_keys(day)
        keys = board, _table(day, result.crew)
        command = "EVALSHA", scripts.DAILY_ADD, 2, *keys, result.score, member(result)
        if await self._router.call(tag, command) == b"missing":
            raise Missing(day.date)

    async def results(self, day: Day, crew: Crew, limit: int) -> list[Result]:
        command = "ZRANGE", _table(day, crew), 0, limit - 1, "WITHSCORES"
        return read_table(crew, await self._router.call(day_keys(day)[0], command))

    async def strike(self, day: Day, results: Sequence[Result]) -> None:
        for result in results:
            command = "ZREM", _table(day, result.crew), member(result)
            await self._router.call(day_keys(day)[0], command)


def member(result: Result) -> bytes:
    return result.id.encode() + b"\n" + result.data


def read_table(crew: Crew, flat: list[Any]) -> list[Result]:
    members = (each.partition(b"\n") for each in flat[::2])
    return [
        Result(name.decode(), crew, int(float(score)), data)
        for (name, _, data), score in zip(members, flat[1::2], strict=True)
    ]


def _table(day: Day, crew: Crew) -> bytes:
    _, _, solo, team = day_keys(day)
    return solo if crew == "solo" else team
