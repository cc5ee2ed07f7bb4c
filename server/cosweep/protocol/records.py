"""What the rounds routes tell of finished rounds."""

from typing import Literal

from msgspec import Struct

from cosweep.protocol.finished import Ending, Hit, RoundListing
from cosweep.protocol.server import Player, Race, Result, Run
from cosweep.protocol.settings import ShownSettings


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


class Rounds(Struct):
    rounds: list[RoundListing]
