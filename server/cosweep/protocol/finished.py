"""What both the rounds routes and the socket tell of finished rounds."""

from typing import Literal

from msgspec import Struct

Ending = Literal["won", "lost", "abandoned"]


class Hit(Struct, kw_only=True):
    """A mine that went off in the move with this index, and what could have been known of it."""

    move: int
    player: int
    row: int
    col: int
    verdict: Literal["forced", "risk", "provable", "wrong_flag", "unknown"] = "unknown"
    risk: float | None = None
    best_risk: float | None = None  # the lowest on the board
    exact: bool = False
    safe_cell: tuple[int, int] | None = None
    because: list[tuple[int, int]] = []  # numbers that prove the mine, or else the safe cell
    wrong_flags: list[tuple[int, int, int]] = []  # player, row, col
    counts_mines: bool = False  # the proof also needs the total of mines


class Placing(Struct, frozen=True):
    team: int
    place: int
    players: list[int]


class RoundListing(Struct, omit_defaults=True):
    round: int
    status: Ending
    rows: int
    cols: int
    mines: int
    started_at: int | None
    ended_at: int | None
    places: list[Placing] = []  # of a race that ended
    winners: list[int] = []  # its teams in first place, unless all share it
