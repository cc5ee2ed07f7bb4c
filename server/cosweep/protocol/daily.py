"""What the server states about a game's daily wins, so that no client has to work it out."""

from typing import Any, Literal

from msgspec import Struct

from cosweep.game.presets import Difficulty


class Obstacle(Struct, frozen=True):
    """Why a win cannot be published. A page words it from `key` and `args`; they are not public."""

    text: str
    key: str
    args: dict[str, Any]


class DailyWin(Struct, frozen=True, kw_only=True):
    """A daily round that was won, and how it stands with its table."""

    round: int
    date: str
    difficulty: Difficulty
    crew: Literal["solo", "team"]
    mines: int  # that were hit
    milliseconds: int
    players: list[int]  # everyone who changed the board, whether or not they saw the win
    names: list[str]  # as the table shows them, or would
    place: int | None  # that it has or would take; null if it can have none
    published: bool
    practice: bool  # this game had started the board before
    obstacle: Obstacle | None


class DailyWins(Struct):
    wins: list[DailyWin]
