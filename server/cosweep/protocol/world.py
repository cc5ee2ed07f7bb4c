"""The messages of the world's socket, and the reply of its route.

`hello`, the moves, `cursor`, `ping`, `clock`, `ack`, `error` and `time` are those of a game.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from cosweep.protocol.client import Chord, Clock, CommandId, Cursor, Flag, Ping, Reveal
from cosweep.protocol.server import Ack, Acking, Error, Owner, Run, Time

MAX_WINDOW_SIDE = 256

WorldStatus = Literal["preparing", "ongoing", "won"]


class Look(Struct, tag="look", gc=False):
    """Replace the sender's window: the rectangle whose cells it is sent. Never answered."""

    row: CommandId
    col: CommandId
    rows: CommandId
    cols: CommandId


class Survey(Struct, tag="survey"):
    """Start or stop the `Overview` messages. Never answered."""

    on: bool


class Sit(Struct, tag="sit"):
    """Take a seat, or keep the one held. A `Seat` comes before the ack."""

    id: CommandId


class Find(Struct, tag="find", omit_defaults=True):
    """Ask where there is a move to make. A `Spot` comes before the ack.

    With `around`, the window moves to that many cells on each side of it, which saves a round trip.
    """

    id: CommandId
    around: Annotated[int, Meta(ge=0, lt=MAX_WINDOW_SIDE // 2)] = 0


class WorldWelcome(Acking, tag="welcome", kw_only=True):
    player: int | None  # null without a seat, like `name`
    name: str | None = None
    now: int


class Seat(Acking, tag="seat", kw_only=True):
    player: int
    token: str  # in a later `hello`, it returns to this seat
    name: str


class Spot(Acking, tag="spot", kw_only=True):
    """An open cell within five cells of a hidden one that is proved safe."""

    row: int
    col: int


class Leader(Struct, frozen=True):
    player: int
    name: str
    points: int


class World(Acking, tag="world", kw_only=True):
    """The world as a whole. With a new `deal`, forget all cells: tiles follow."""

    number: int  # counts from 1
    deal: str
    status: WorldStatus
    rows: int
    cols: int
    mines: int
    safe_left: int
    started_at: int | None
    ended_at: int | None
    next_at: int | None  # when the next world begins, once this one is won
    diggers: int  # seats online
    leaders: list[Leader]


class Tile(Acking, tag="tile", kw_only=True):
    """Replaces the cells and the owners of a rectangle. `owners` has the whole board's indexes."""

    deal: str
    row: int
    col: int
    rows: int
    cols: int
    board: str
    owners: list[Owner]


class WorldDiff(Acking, tag="diff", kw_only=True):
    """Patches tiles that were sent, by the whole board's indexes."""

    deal: str
    cells: list[Run]
    new_owners: list[Owner]


class Me(Acking, tag="me", kw_only=True):
    points: int
    rank: int  # one more than the number of seats with more points
    stunned_until: int | None  # the time may have passed


class Nearby(Acking, tag="nearby", kw_only=True):
    """Cursors and pings in and around the window, the reader's own included.

    Each replaces the one before. A crowd is thinned.
    """

    cursors: list[tuple[int, str, int, int]]  # player, name, row, col
    pings: list[tuple[int, str, int, int, int]]  # those, and the time; repeated for a few seconds


class Overview(Acking, tag="overview", kw_only=True):
    """The whole world in square blocks, for those who sent `survey`."""

    deal: str
    block: int  # cells along a block's side
    rows: int  # of blocks, like `cols`; at most 128
    cols: int
    cleared: str  # a digit a block, row by row: 0 if untouched, 9 if cleared, else 1 to 8
    diggers: list[tuple[int, int]]  # the cells where some dig now, the latest to move first


class Glimpse(Struct):
    """A small piece of the frontier."""

    row: int
    col: int
    rows: int
    cols: int
    board: str


class WorldSummary(Struct, frozen=True):
    """A world that was cleared."""

    number: int
    rows: int
    cols: int
    mines: int
    started_at: int
    ended_at: int
    diggers: int  # seats that changed the board
    mistakes: int
    leaders: list[Leader]


class WorldReport(World, tag=False, kw_only=True):
    past: list[WorldSummary]  # newest first
    glimpse: Glimpse | None  # null while the mines are being laid


WorldCommand = Reveal | Flag | Chord | Sit | Find
WorldSignal = Look | Survey | Cursor | Ping | Clock
WorldMessage = (
    WorldWelcome
    | World
    | Seat
    | Spot
    | Tile
    | WorldDiff
    | Me
    | Nearby
    | Overview
    | Ack
    | Error
    | Time
)
