"""Small values beside a game's log, which last as long as the game and are never exported."""

from collections.abc import Mapping
from typing import Protocol


class Memos(Protocol):
    """Calls raise `Missing` without the game. Callers keep the number of memos small."""

    async def read(self, game: str) -> dict[str, bytes]: ...

    async def update(self, game: str, changes: Mapping[str, bytes]) -> dict[str, bytes]:
        """Set these memos, of which an empty one is deleted, and read all in the same step."""
