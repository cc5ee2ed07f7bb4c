"""The daily boards, each as a hash and two sorted sets.

The hash has the field `board`, `result:ID` for each result that is in a table or was struck, and
`by:CREW:PUBLISHER` with the number of results that each publisher has added.
A table's members are an id and its data, joined by a newline.
"""

from collections.abc import Sequence
from typing import Any

from cosweep.store.daily import Crew, Day, Result, Share, Standing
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

    async def add(self, day: Day, result: Result, share: Share | None = None) -> bool:
        tag, board, _, _ = day_keys(day)
        keys = board, _table(day, result.crew)
        counted = (f"by:{result.crew}:{share.publisher}", share.most) if share else ("", 0)
        command = "EVALSHA", scripts.DAILY_ADD, 2, *keys, result.score, member(result), *counted
        refusal: bytes | None = await self._router.call(tag, command)
        if refusal == b"missing":
            raise Missing(day.date)
        return refusal != b"spent"

    async def results(self, day: Day, crew: Crew, limit: int) -> list[Result]:
        command = "ZRANGE", _table(day, crew), 0, limit - 1, "WITHSCORES"
        return read_table(crew, await self._router.call(day_keys(day)[0], command))

    async def standing(self, day: Day, result: Result) -> Standing:
        tag, board, _, _ = day_keys(day)
        keys = board, _table(day, result.crew)
        command = "EVALSHA", scripts.DAILY_STANDING, 2, *keys, result.score, result.id
        ahead, known, *found = await self._router.call(tag, command)
        listed = result._replace(data=found[0].partition(b"\n")[2]) if found else None
        return Standing(ahead, listed, struck=bool(known) and not found)

    async def rewrite(self, day: Day, result: Result, data: bytes) -> None:
        members = member(result), member(result._replace(data=data))
        command = "EVALSHA", scripts.DAILY_REWRITE, 1, _table(day, result.crew), *members
        await self._router.call(day_keys(day)[0], command)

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
