"""One game's log, on the SQLite store's own tables, behind a network that misbehaves."""

import asyncio
import contextlib
import sqlite3
from dataclasses import dataclass
from functools import partial, partialmethod
from types import SimpleNamespace

from cosweep.store.errors import StoreError, Unavailable
from cosweep.store.sqlite.chat import SqliteChat, shown_lines
from cosweep.store.sqlite.file import LATER_TABLES, SCHEMA
from cosweep.store.sqlite.log import BlockingLog
from cosweep.store.sqlite.memos import SqliteMemos


@dataclass
class Weather:
    """The longest usual delay in seconds, and the chance of each mishap."""

    delay: float = 0.001
    lost_call: float = 0
    late_call: float = 0  # it takes effect after its caller has given up
    lost_reply: float = 0
    lost_news: float = 0


class ShakyLog:
    def __init__(self, dice, wrap_log):
        self.dice = dice
        self.wrap_log = wrap_log  # what each process puts between itself and the log
        self.weather = Weather()
        self.reachable = True
        self.listeners = {}  # by link
        self.history = []  # every entry, the dropped ones too
        self.lost_histories = []
        self.primary, self._replica = (
            sqlite3.connect(":memory:", isolation_level=None) for _ in range(2)
        )
        self.primary.executescript(SCHEMA + LATER_TABLES)
        self._tables = BlockingLog(self.primary, expiry_seconds=0)
        self._replicated = 0

    def replicate(self):
        self.primary.backup(self._replica)
        self._replicated = len(self.history)

    def rewind(self):
        """Fail over to the replica, and tell nobody."""
        self.lost_histories.append(self.history)
        self.history = self.history[: self._replicated]
        self._replica.backup(self.primary)

    def chat(self, game):
        return shown_lines(self.primary, game, 0)

    def close(self):
        self.primary.close()
        self._replica.close()

    def run(self, name, game, *arguments):
        result = getattr(self._tables, name)(game, *arguments)
        for entry in self._tables.read_range(game, len(self.history) + 1, len(self.history) + 1):
            if self.history:
                self.tell("on_entry", self.history[-1].position, entry)
            self.history.append(entry)
        return result

    def tell(self, kind, *news, sender=None):
        """Each copy has its own delay, so news also comes out of order."""
        for link in self.listeners:
            if link is not sender and not self.befalls(self.weather.lost_news):
                asyncio.get_running_loop().call_later(self.delay(), link.hear, kind, news)

    def befalls(self, chance):
        return self.dice.random() < chance

    def delay(self):
        return self.weather.delay * self.dice.random() ** 2


class Link:
    """One process's `Store`, which is its own log and bus."""

    kind = "shared"

    def __init__(self, log):
        self._log = log
        worker = SimpleNamespace(db=log.primary, read=self._send, write=self._send)
        self.chat, self.memos = SqliteChat(worker), SqliteMemos(worker)
        self.log, self.bus = log.wrap_log(self), self
        self.lobby = self

    async def _call(self, *call):
        return await self._send(partial(self._log.run, *call))

    async def _send(self, call):
        log = self._log
        await asyncio.sleep(log.delay())
        if not log.reachable or log.befalls(log.weather.lost_call):
            raise Unavailable("The call was lost.")
        if log.befalls(log.weather.late_call):
            asyncio.get_running_loop().call_later(log.dice.random(), self._run_late, call)
            raise Unavailable("The call is late.")
        result = call()
        await asyncio.sleep(log.delay())
        if log.befalls(log.weather.lost_reply):
            raise Unavailable("The reply was lost.")
        return result

    def _run_late(self, call):
        with contextlib.suppress(StoreError):
            call()

    create = partialmethod(_call, "create")
    append = partialmethod(_call, "append")
    read = partialmethod(_call, "read")
    read_range = partialmethod(_call, "read_range")
    save_checkpoint = partialmethod(_call, "save_checkpoint")
    load_checkpoint = partialmethod(_call, "load_checkpoint")

    async def subscribe(self, game, listener):
        self._log.listeners[self] = listener
        listener.on_gap()

    def unsubscribe(self, game, listener):
        if self._log.listeners.get(self) is listener:
            del self._log.listeners[self]

    def send_note(self, game, topic, note):
        self._log.tell("on_note", topic, note, sender=self)

    async def put(self, *_):
        """No promise about the lobby is simulated."""

    withdraw = put

    def hear(self, kind, news):
        if listener := self._log.listeners.get(self):
            getattr(listener, kind)(*news)
