"""Whole games and days on Redis, with no command that a managed host or a restricted user lacks."""

import itertools
import secrets
from collections.abc import AsyncIterator, Iterable
from functools import partial
from typing import Any

from cosweep.store.archive import DayDump, GameDump, Listed
from cosweep.store.chat import Line
from cosweep.store.daily import Day
from cosweep.store.errors import Missing, Unavailable
from cosweep.store.log import WORLD_LOG, Entry, Position
from cosweep.store.redis import daily, messages, scripts
from cosweep.store.redis.keys import channels, day_keys, game_keys
from cosweep.store.redis.lobby import run_lobby_script
from cosweep.store.redis.log import run_script
from cosweep.store.redis.router import Router
from cosweep.store.retry import with_retry

_SCANNED_AT_ONCE = 1000


class RedisArchive:
    def __init__(self, router: Router) -> None:
        self._router = router

    async def games(self) -> AsyncIterator[str]:
        async for name in self._scan(game_keys("*")[1]):
            if name != WORLD_LOG:
                yield name

    async def dump_game(self, game: str) -> GameDump:
        reply = await run_script(self._router, scripts.DUMP_GAME, game)
        lifetime, first, last, stamp, saved, lines, last_line = reply
        listed = await run_lobby_script(self._router, scripts.DUMP_LISTING, game)
        return GameDump(
            id=game,
            lifetime_ms=None if lifetime < 0 else max(lifetime, 1),
            first=first,
            last=Position(last, stamp.decode()),
            checkpoint=Entry(Position(saved[0], saved[1].decode()), saved[2]) if saved else None,
            chat=[Line(*line) for line in lines],
            last_line=last_line,
            listed=Listed(*listed) if listed else None,
        )

    async def restore_game(
        self, dump: GameDump, pages: Iterable[list[Entry]], over: Position | None = None
    ) -> bool:
        """The entries gather under a key that expires, and that becomes the log in one step."""
        tag, log, checkpoint = game_keys(dump.id)
        if not over and await self._router.call(tag, ("EXISTS", log)):
            return False
        staged = b"%b:import:%b" % (log, secrets.token_hex(6).encode())
        for page in pages:
            fields = (field for position, data in page for field in (*position, data))
            await self._router.call(tag, ("EVALSHA", scripts.STAGE_ENTRIES, 1, staged, *fields))
        # The lobby may be on another node. Listing before the game exists outlasts an interruption,
        # and listing after it outlasts a reader who prunes the lobby in between.
        await self._restore_listing(dump)
        position, state = dump.checkpoint or Entry(Position(0, ""), b"")
        arguments: tuple[Any, ...] = (
            *(dump.last.number - dump.first + 1, dump.lifetime_ms or 0, *position, state),
            *(over or Position(0, "")),
            *(dump.last_line, *itertools.chain.from_iterable(dump.chat)),
        )
        keys = log, checkpoint, staged
        outcome = await self._router.call(
            tag, ("EVALSHA", scripts.RESTORE_GAME, 3, *keys, *arguments)
        )
        if outcome == b"incomplete":
            raise Unavailable("Redis lost part of a game that was being imported.")
        if outcome:
            await self._restore_listing(dump)
        if outcome and over:
            await self._prompt_servers(dump.id)
        return bool(outcome)

    async def delete_game(self, game: str) -> None:
        tag, log, checkpoint = game_keys(game)
        if not await self._router.call(tag, ("DEL", log, checkpoint)):
            raise Missing(game)
        await run_lobby_script(self._router, scripts.LOBBY_WITHDRAW, game)
        await self._prompt_servers(game)

    async def days(self) -> AsyncIterator[Day]:
        async for name in self._scan(day_keys(Day("*", "*"))[1]):
            yield Day(*name.split(":", 1))

    async def dump_day(self, day: Day) -> DayDump:
        if not (reply := await self._run_on_day(scripts.DUMP_DAY, day)):
            raise Missing(day.date)
        lifetime, board, fields, solo, team = reply
        results = daily.read_table("solo", solo) + daily.read_table("team", team)
        ids = {name.decode()[7:] for name in fields if name.startswith(b"result:")}
        struck = sorted(ids - {result.id for result in results})
        return DayDump(day, max(lifetime, 1), board, results, struck)

    async def restore_day(self, dump: DayDump) -> bool:
        rows: list[tuple[str, int, bytes]] = [
            *((result.crew, result.score, daily.member(result)) for result in dump.results),
            *(("struck", 0, f"{name}\n".encode()) for name in dump.struck),
        ]
        arguments = dump.board, dump.lifetime_ms, *(field for row in rows for field in row)
        return bool(await self._run_on_day(scripts.RESTORE_DAY, dump.day, *arguments))

    async def _prompt_servers(self, game: str) -> None:
        name = channels(self._router.options.db, game)[0]
        await self._router.call(game_keys(game)[0], ("PUBLISH", name, messages.READ_THE_LOG))

    async def _restore_listing(self, dump: GameDump) -> None:
        if dump.listed:
            await run_lobby_script(self._router, scripts.RESTORE_LISTING, dump.id, *dump.listed)

    async def _run_on_day(self, script: bytes, day: Day, *arguments: bytes | str | int) -> Any:
        tag, *keys = day_keys(day)
        return await self._router.call(tag, ("EVALSHA", script, len(keys), *keys, *arguments))

    async def _scan(self, pattern: bytes) -> AsyncIterator[str]:
        """What follows the first word of the hash tag, in each key that matches."""
        for node in self._router.topology.primaries:
            cursor = b""
            while cursor != b"0":
                scan = "SCAN", cursor or 0, "MATCH", pattern, "COUNT", _SCANNED_AT_ONCE
                cursor, keys = await with_retry(partial(self._router.batchers.ask, node, *scan))
                for key in keys:
                    yield key.decode().partition("}")[0].split(":", 2)[2]
