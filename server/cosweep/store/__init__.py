"""What a server keeps and shares, in Redis or SQLite. The store moves bytes and knows no rules."""

from typing import Protocol

from cosweep.store.archive import Archive
from cosweep.store.bus import Bus
from cosweep.store.chat import Chat
from cosweep.store.daily import Daily
from cosweep.store.lobby import Lobby
from cosweep.store.log import Log
from cosweep.store.memos import Memos


class Store(Protocol):
    """Calls never resend a write by themselves, and raise `Unavailable` rather than hang."""

    log: Log
    bus: Bus
    lobby: Lobby
    chat: Chat
    memos: Memos
    daily: Daily
    archive: Archive

    @property
    def kind(self) -> str:
        """`redis` or `sqlite`."""

    @property
    def description(self) -> str:
        """Which store this is and where, for the start-up line."""

    async def ping(self) -> None:
        """Raise `Unavailable` unless the store answers."""

    async def close(self) -> None: ...
