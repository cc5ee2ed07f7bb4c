"""Whole games and days, for an operator's commands. A server uses none of this.

The dumps are part of the backup file's format, so no field may change its place or meaning.
"""

from collections.abc import AsyncIterator, Iterable
from typing import NamedTuple, Protocol

from cosweep.store.chat import Line
from cosweep.store.daily import Day, Result
from cosweep.store.log import Entry, Position


class Listed(NamedTuple):
    rank: int  # the lobby shows the highest first
    listing: bytes


class GameDump(NamedTuple):
    """All of a game at one moment but its entries, which run from `first` to `last`."""

    id: str
    lifetime_ms: int | None  # the time that it has left; None keeps it
    first: int
    last: Position
    checkpoint: Entry | None
    chat: list[Line]
    last_line: int  # the last id that the chat gave, which may be an erased line's
    listed: Listed | None


class DayDump(NamedTuple):
    day: Day
    lifetime_ms: int
    board: bytes
    results: list[Result]
    struck: list[str]  # ids


class Archive(Protocol):
    def games(self) -> AsyncIterator[str]:
        """The id of each game that exists throughout. One may come twice, or be gone already.

        The world's log is not among them, though the other calls take its id.
        """

    async def dump_game(self, game: str) -> GameDump:
        """Raises `Missing`."""

    async def restore_game(
        self, dump: GameDump, pages: Iterable[list[Entry]], over: Position | None = None
    ) -> bool:
        """Add a game whole or not at all. False if the store has one of that id, which stays.

        One whose last entry is `over` does not stay, but is replaced.
        """

    async def delete_game(self, game: str) -> None:
        """Remove all of a game, and prompt its servers to notice. Raises `Missing`."""

    def days(self) -> AsyncIterator[Day]:
        """As `games`."""

    async def dump_day(self, day: Day) -> DayDump:
        """Raises `Missing`."""

    async def restore_day(self, dump: DayDump) -> bool:
        """False if the store has a board for that day, which stays with its own tables."""
