"""The players' chat. Its lines live in the store, beside the log, and notes say when to read."""

import asyncio
import contextlib
import time

import msgspec

from cosweep import protocol
from cosweep.core.errors import RateLimited
from cosweep.core.sentences import sentence
from cosweep.game.effect import Effect
from cosweep.game.entries import Stored
from cosweep.live.fanout.connection import Connection
from cosweep.live.feature import Feature
from cosweep.live.room import Room
from cosweep.protocol import ChatLine, encode
from cosweep.runtime import clock, ids
from cosweep.store.chat import Line
from cosweep.store.errors import StoreError
from cosweep.store.limits import CHAT_LINES
from cosweep.store.retry import with_retry

# A client that paces itself exactly must not be refused for the network's jitter.
_JITTER = 0.9


class StoredLine(Stored):
    """A line's bytes in the store. Like the log's entries, they may never change their meaning."""

    name: str
    text: str
    at: int
    readers: list[int] | None  # a racer's team; None for every player


_decode = msgspec.msgpack.Decoder(StoredLine).decode


class Chat(Feature):
    topic = "chat"

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._lines: list[Line] = []
        # The id of the last line that each player was brought up to; None if they need all.
        self._told: dict[Connection, int | None] = {}
        self._quiet_until: dict[int, float] = {}  # by seat, so that more tabs do not help
        self._reading = asyncio.Lock()
        self._refresh_due = False

    @property
    def _latest(self) -> int:
        return self._lines[-1].id if self._lines else 0

    async def add(self, connection: Connection, text: str) -> None:
        """Store a line, and then show it."""
        room, state, player = self.room, self.room.state, connection.seat
        seat = state.check_seat(player)
        self._take_turn(player, connection.address)
        readers = state.mode.chat_readers(player)
        data = msgspec.msgpack.encode(StoredLine(seat.name, text, clock.now(), readers))
        stamp, chat = ids.new_secret(), room.services.store.chat
        await with_retry(lambda: chat.append(room.game, stamp, player, data))
        self.send_note(b"said")
        await with_retry(self.refresh)

    async def refresh(self) -> None:
        """Read the store, and bring every player here up to date."""
        async with self._reading:
            self._refresh_due = False
            chat, game, known = self.room.services.store.chat, self.room.game, self._lines[-1:]
            lines = await chat.read(game, known[0].id - 1 if known else 0)
            fits = lines[: len(known)] == known  # a failover may have lost lines
            if not fits or self._erased(self._lines + lines):
                await self._start_over(await chat.read(game))
            else:
                self._lines = (self._lines + lines[len(known) :])[-CHAT_LINES:]
            if self.room.loaded:
                self._deliver()

    def on_join(self, connection: Connection) -> None:
        if connection.player is not None:
            self._told[connection] = None
            self._refresh_soon()

    def on_leave(self, connection: Connection) -> None:
        self._told.pop(connection, None)

    def on_note(self, note: bytes) -> None:
        self._refresh_soon()

    def on_change(self, effect: Effect) -> None:
        if effect.erased is not None:
            self._told = dict.fromkeys(self._told)
            self._refresh_soon()

    def on_tick(self) -> None:
        """Makes up for a lost note, a failed read, or a reader that was skipped."""
        latest = self._latest
        behind = any(told != latest for told in self._told.values())
        if behind or self.room.presence.is_shared:
            self._refresh_soon()

    def _take_turn(self, player: int, address: str) -> None:
        now, pause = time.monotonic(), 1 / self.room.limits.chat_lines_per_second
        self._quiet_until = {seat: end for seat, end in self._quiet_until.items() if end > now}
        if player in self._quiet_until:
            raise RateLimited(sentence("Wait {seconds:g} s between lines of chat.", seconds=pause))
        self.room.services.quotas.rate("chat_lines").take(address)
        self._quiet_until[player] = now + pause * _JITTER

    def _refresh_soon(self) -> None:
        if self._told and self.room.loaded and not self._refresh_due:
            self._refresh_due = True
            self.room.start(self._try_refresh())

    async def _try_refresh(self) -> None:
        # The actor meets the same trouble and deals with it, and the next tick tries again.
        with contextlib.suppress(StoreError):
            await self.refresh()

    def _erased(self, lines: list[Line]) -> set[int]:
        return self.room.state.options.erased.keys() & {line.player for line in lines}

    async def _start_over(self, lines: list[Line]) -> None:
        erased = self._erased(lines)
        for player in erased:
            await self.room.services.store.chat.erase(self.room.game, player)
        self._lines = [line for line in lines if line.player not in erased]
        self._told = dict.fromkeys(self._told)

    def _deliver(self) -> None:
        now = time.monotonic()
        latest = self._latest
        behind = {c: told for c, told in self._told.items() if told != latest}
        since = min((told or 0 for told in behind.values()), default=latest)
        news = [(line, _decode(line.data)) for line in self._lines if line.id > since]
        messages: dict[object, bytes] = {}
        for connection, told in behind.items():
            if connection.transport.backlogged:
                continue
            self._told[connection] = latest
            theirs = [
                ChatLine(line.id, line.player, said.name, said.text, said.at, bool(said.readers))
                for line, said in news
                if line.id > (told or 0) and (not said.readers or connection.player in said.readers)
            ]
            if theirs or told is None:
                key = (told is None, *(line.id for line in theirs))
                if key not in messages:
                    chat = protocol.Chat(lines=theirs, all=told is None)
                    if chat.all and (erased := self.room.state.options.erased):
                        chat.erased = sorted(erased)
                    messages[key] = encode(chat)
                self.room.broadcaster.serve(connection, now)  # its snapshot comes first
                connection.transport.send(messages[key])
