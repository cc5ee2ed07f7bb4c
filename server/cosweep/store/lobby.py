"""The list of public games."""

from typing import Protocol


class Lobby(Protocol):
    async def put(self, game: str, listing: bytes, at: int) -> None:
        """Set a game's listing. The lobby keeps those with the latest `at` (Unix ms)."""

    async def page(self, offset: int, limit: int) -> list[bytes]:
        """Listings, the latest first. Games that have expired are pruned on the way."""
