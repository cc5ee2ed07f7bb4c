"""Each game's chat: a capped list beside its log, which lasts exactly as long as the game."""

from typing import NamedTuple, Protocol


class Line(NamedTuple):
    id: int  # from 1, rising
    player: int
    data: bytes


class Chat(Protocol):
    """Calls raise `Missing` without the game. None renews its expiry or publishes anything."""

    async def append(self, game: str, stamp: str, player: int, data: bytes) -> int:
        """Add a line and return its id.

        A stamp is one word that names the line. If a kept line has it, even an erased one, that
        line's id is returned and nothing is added, so a retry lands once.
        """

    async def read(self, game: str, after: int = 0) -> list[Line]:
        """Those of the last `CHAT_LINES` lines whose ids are above `after`, oldest first."""

    async def erase(self, game: str, player: int) -> None:
        """Drop a player's lines. Their ids are not used again."""
