"""What the rounds routes tell of finished rounds."""

from typing import Literal

from msgspec import Struct

from cosweep.protocol.server import Player, Race, Result, Run
from cosweep.protocol.settings import ShownSettings

Ending = Literal["won", "lost", "abandoned"]


class Move(Struct, omit_defaults=True, gc=False):
    """A move that changed the board. `cells` patches it as a diff would."""

    type: Literal["reveal", "flag", "chord"]
    player: int
    row: int
    col: int
    at: int
    cells: list[Run]
    opened: int  # safe cells
    on: bool | None = None
    votes: int | None = None  # how many watchers chose a move of the crowd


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


class Record(Struct, kw_only=True):
    """All but the moves, which are streamed before it."""

    round: int
    status: Ending
    settings: ShownSettings
    started_at: int | None
    ended_at: int | None
    layout: str | None  # null, like `bbbv`, if the round never had mines, or they are secret
    bbbv: int | None
    bbbv_solved: int
    players: list[Player]
    result: Result
    hits: list[Hit]
    opening: list[Run] = []  # the cells that a `start` opened; the first move repeats them
    race: Race | None = None  # its `team` is the one whose moves, hits and result these are


class RoundListing(Struct):
    round: int
    status: Ending
    rows: int
    cols: int
    mines: int
    started_at: int | None
    ended_at: int | None


class Rounds(Struct):
    rounds: list[RoundListing]
