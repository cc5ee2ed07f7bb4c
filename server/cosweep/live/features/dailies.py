"""Tells everyone in a game of its daily wins, and keeps erased names out of their tables."""

import asyncio
import contextlib
import time
from functools import partial

from cosweep import protocol
from cosweep.core.errors import Forbidden, Refusal
from cosweep.game.daily import expires_at
from cosweep.game.effect import Effect
from cosweep.game.entries import Unreadable
from cosweep.game.standings import PastRound
from cosweep.live import daily
from cosweep.live.daily_wins import Win, describe_win, read_win, result_id
from cosweep.live.fanout.connection import Connection
from cosweep.live.feature import Feature
from cosweep.live.room import Room
from cosweep.protocol.daily import DailyWin
from cosweep.runtime import clock, costs
from cosweep.store.daily import Day
from cosweep.store.errors import StoreError
from cosweep.store.retry import with_retry

_SECONDS_BETWEEN_UPDATES = 0.5
_FRESH_SECONDS = 30  # Others publish too, and a table closes, with no word to this game.
_MEMO = "published:"  # then a round's number; the memo's value is its DATE/DIFFICULTY


class Dailies(Feature):
    topic = "daily"

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        # By a round's number and end, since a failover can undo a round and let it end anew.
        self._wins: dict[tuple[int, int | None], Win | None] = {}
        self._told: list[DailyWin] = []
        self._stale = False
        self._fresh_until = 0.0
        self._updating: asyncio.Task[None] | None = None
        self._in_order = asyncio.Lock()

    async def win(self, past: PastRound, payer: str) -> Win | None:
        """None unless that was a daily round. Raises what `read_win` does."""
        known = self._wins.get((past.round, past.ended_at))
        return known or await read_win(self.room.services, self.room.game, past, payer)

    async def describe(self, payer: str) -> list[DailyWin]:
        """The wins among the rounds that the game keeps, the oldest first."""
        room, told = self.room, []
        for win in await self._kept_wins(payer):
            room.services.quotas.owe(payer, costs.LISTING_PAGE)
            told.append((await describe_win(room.services.store, room.state, win))[0])
        return told

    async def announce(self, payer: str) -> None:
        async with self._in_order:
            wins = await self.describe(payer)
            self._fresh_until = time.monotonic() + _FRESH_SECONDS
            if wins != self._told and self.room.loaded:
                self._told = wins
                self.room.broadcaster.announce("daily", protocol.encode(protocol.Daily(wins=wins)))

    async def remember(self, win: Win) -> None:
        """Note where a result will be, since its round may be dropped before a name is erased."""
        published = await self._published()
        expired = [round for round, day in published.items() if expires_at(day.date) < clock.now()]
        changes = {f"{_MEMO}{round}": b"" for round in expired}
        changes[f"{_MEMO}{win.round}"] = "/".join(win.day).encode()
        await with_retry(partial(self.room.services.store.memos.update, self.room.game, changes))

    async def withhold(self, player: int, name: str | None, payer: str) -> None:
        """Take an erased player out of every result that this game has published."""
        services = self.room.services
        # An imported game has no memos, and nor has one that an earlier release published from.
        kept = {win.round: win.day for win in await self._kept_wins(payer)}
        for round, day in (kept | await self._published()).items():
            services.quotas.owe(payer, costs.WHOLE_DAILY_TABLES)
            result = result_id(self.room.game, round)
            await with_retry(
                partial(daily.withhold_name, services.store, day, result, player, name)
            )
        if kept:
            self.tables_changed()

    def tables_changed(self) -> None:
        self._update_soon()
        self.send_note(b"changed")

    def on_reset(self) -> None:
        self._update_soon()

    def on_change(self, effect: Effect) -> None:
        if effect.ended or self._told:
            self._update_soon()

    def on_join(self, connection: Connection) -> None:
        if self._stale or self._told:
            self._update_soon()

    def on_note(self, note: bytes) -> None:
        self._update_soon()

    def on_tick(self) -> None:
        if self._stale or (self._told and time.monotonic() > self._fresh_until):
            self._update_soon()

    async def _published(self) -> dict[int, Day]:
        memos = await with_retry(partial(self.room.services.store.memos.read, self.room.game))
        return {
            int(name.removeprefix(_MEMO)): Day(*value.decode().split("/"))
            for name, value in memos.items()
            if name.startswith(_MEMO)
        }

    async def _kept_wins(self, payer: str) -> list[Win]:
        rounds = self.room.state.finished_rounds() if self._has_played_one() else []
        won = {(past.round, past.ended_at): past for past in rounds if past.status == "won"}
        for key, past in won.items():
            if key not in self._wins:
                win = None
                with contextlib.suppress(Forbidden, Unreadable):  # too long, or a later release's
                    win = await self.win(past, payer)
                self._wins[key] = win
        self._wins = {key: self._wins[key] for key in won if key in self._wins}
        return [win for win in self._wins.values() if win]

    def _has_played_one(self) -> bool:
        """A game lists the daily boards that it has started, so most games need never look."""
        return bool(self.room.state.options.dailies or self.room.state.daily_board or self._told)

    def _update_soon(self) -> None:
        room = self.room
        self._stale = room.loaded and self._has_played_one()
        has_readers = room.broadcaster.players or room.broadcaster.watchers
        if self._stale and has_readers and self._updating is None:
            self._updating = room.start(self._update())

    async def _update(self) -> None:
        try:
            while self._stale and self.room.loaded:
                self._stale = False
                await self.announce(self.room.shares.payer())
                if self._told:
                    await asyncio.sleep(_SECONDS_BETWEEN_UPDATES)
        except (Refusal, StoreError):
            self._stale = True  # The next tick tries again.
        finally:
            self._updating = None
