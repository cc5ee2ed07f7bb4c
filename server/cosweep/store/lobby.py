"""The list of public games."""

from collections.abc import Sequence
from typing import Protocol


class Lobby(Protocol):
    async def put(self, game: str, listing: bytes, number: int, at: int) -> None:
        """Make this the game's listing, and the lobby's first, as of entry `number` and time `at`.

        The log orders a game's listings, since clocks step back: one from an earlier entry than
        the lobby's is late, and is dropped. If it is `LATE_LISTING_MS` newer it counts after all,
        because a failover has rewound the log.
        """

    async def withdraw(self, game: str) -> None:
        """Take a game out, until it is put in again."""

    async def games(self) -> list[str]:
        """At most `LOBBY_GAMES` ids, the latest to be put first. Some may have no listing."""

    async def listings(self, games: Sequence[str], /) -> dict[str, bytes]:
        """In the order given, without games that have expired or been withdrawn."""
