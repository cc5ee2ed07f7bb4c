"""What every store promises."""

from typing import NamedTuple, Protocol

from cosweep.store.limits import PAGE_BYTES, PAGE_ENTRIES


class StoreError(Exception):
    """Base of the store's errors. The message is one line, and never holds a password."""


class Unavailable(StoreError):
    """The store is silent, unreachable or full. A write may or may not have happened."""


class Diverged(StoreError):
    """The log holds another entry, or none, where the caller stands. Nothing was written."""


class Missing(StoreError):
    """There is no such game: it never existed, or it expired. Nothing was written."""


class Position(NamedTuple):
    """An entry's identity. Numbers run from 1 with no gaps.

    A stamp is `write/try`, and `write` joins the writer's random id and its counter. No try is
    sent twice, so a position stands for the log up to it: after a failover, a retry may take the
    number that its first try had, behind other entries, and the positions still differ.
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


class Listener(Protocol):
    """Hears a game's news. Bus is a hint: any of it may be late or lost. Calls must not block."""

    def on_entry(self, previous: Position, entry: Entry) -> None:
        """An entry was appended after `previous`. A writer may or may not hear its own."""

    def on_note(self, note: bytes) -> None:
        """Some process published a note, perhaps this one."""

    def on_gap(self) -> None:
        """Bus may have been lost, as when the subscription is made or made again."""


class Store(Protocol):
    """Calls never resend a write by themselves, and raise `Unavailable` rather than hang."""

    @property
    def kind(self) -> str:
        """`redis` or `sqlite`."""

    @property
    def description(self) -> str:
        """Which store this is and where, for the start-up line."""

    async def create(self, game: str, stamp: str, data: bytes) -> None:
        """Start a log with entry 1. No other call brings a game into being."""

    async def append(self, game: str, after: Position, stamp: str, data: bytes) -> list[Entry]:
        """Add an entry at the log's end, renew the game's expiry, and tell its listeners.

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

    async def subscribe(self, game: str, listener: Listener) -> None:
        """Pass the game's news to `listener`, in place of any listener that it had."""

    def unsubscribe(self, game: str, listener: Listener) -> None:
        """Stop passing news, if `listener` is still the game's listener."""

    def publish(self, game: str, note: bytes) -> None:
        """Send an ephemeral note to other processes' listeners. Never waits or raises."""

    async def advertise(self, game: str, card: bytes, at: int) -> None:
        """Put a game's card in the lobby, which keeps those with the latest `at` (Unix ms)."""

    async def lobby(self, offset: int, limit: int) -> list[bytes]:
        """Cards, the latest first. Games that have expired are pruned on the way."""

    async def ping(self) -> None:
        """Raise `Unavailable` unless the store answers."""

    async def close(self) -> None: ...
