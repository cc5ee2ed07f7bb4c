"""Each game's log: numbered entries that are only ever appended, and one checkpoint."""

from typing import NamedTuple, Protocol

from cosweep.store.limits import PAGE_BYTES, PAGE_ENTRIES

WORLD_LOG = "world"
"""The id of the one log that is no game's. No game can have it, in any release."""


class Position(NamedTuple):
    """An entry's identity. Numbers run from 1 with no gaps.

    A stamp is `write/try`, and `write` joins the writer's random id and its counter. No try is
    sent twice, so a position stands for the whole log up to it: after a failover, a retry may take
    the number that its first try had, behind other entries, and the positions still differ.
    """

    number: int
    stamp: str

    @property
    def write(self) -> str:
        return self.stamp.partition("/")[0]


class Entry(NamedTuple):
    position: Position
    data: bytes


def has_more(page: list[Entry]) -> bool:
    """Whether a bound ended this page, and not the end of the log."""
    return len(page) == PAGE_ENTRIES or sum(len(entry.data) for entry in page) >= PAGE_BYTES


class Log(Protocol):
    """Calls raise `Missing` without the game, and `Diverged` without the position they name."""

    async def create(self, game: str, stamp: str, data: bytes) -> None:
        """Start a log with entry 1. No other call of a server brings a game into being."""

    async def append(self, game: str, after: Position, stamp: str, data: bytes) -> list[Entry]:
        """Add an entry at the log's end, renew the game's expiry, and publish it on the bus.

        Returns, in order, entries that follow `after`, through this write's. If another try of
        it is there already, nothing is added, so a retry lands once. A caller that is over a page
        behind gets a page without its write, and calls again from that page's end.
        """

    async def read(self, game: str, after: Position | None) -> list[Entry]:
        """A page of the entries that follow `after`; with None, from the oldest that is kept."""

    async def read_range(self, game: str, first: int, last: int) -> list[Entry]:
        """A page of the kept entries numbered `first` to `last`, both included."""

    async def save_checkpoint(self, game: str, at: Position, data: bytes, keep_from: int) -> None:
        """Keep `data` as the state after `at`, and drop the entries below `keep_from`.

        A checkpoint at a later number stays, unless the log no longer holds its position.
        """

    async def load_checkpoint(self, game: str) -> Entry | None:
        """The last checkpoint and the position that it follows, if the log still holds that."""
