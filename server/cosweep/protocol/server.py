"""What the server sends over a socket."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType, field

from cosweep.protocol.settings import ShownSettings

Role = Literal["host", "player", "watcher"]
RoundStatus = Literal["ongoing", "won", "lost"]
Run = tuple[int, str]
"""The index of a first cell, and the characters from there on."""
Owner = tuple[int, int]
"""A cell's index, and the player who flagged it or blew it up."""


class Player(Struct, frozen=True):
    id: int
    name: str
    host: bool = False
    bot: bool = False


class Tally(Struct, frozen=True):
    """One player's part in a round: safe cells opened, flags left standing, mines hit."""

    player: int
    cells: int
    flags: int
    mines: int


class Result(Struct, frozen=True):
    tallies: list[Tally]
    hints: int
    bots: bool  # whether a bot changed the board


class Acking(Struct, kw_only=True):
    """Any server message may settle every command up to `ack`."""

    ack: int | UnsetType = UNSET


class Welcome(Acking, tag="welcome", kw_only=True):
    role: Role
    player: int | None  # null for a watcher, like `token`
    token: str | None
    play_key: str | None  # the invite, if this client may pass it on
    now: int


class Snapshot(Acking, tag="snapshot", kw_only=True):
    seq: int
    round: int
    deal: str
    status: RoundStatus
    board: str
    lives: int
    mines_left: int
    safe_left: int
    started_at: int | None
    ended_at: int | None
    settings: ShownSettings
    players: list[Player]
    owners: list[Owner]
    locked: bool
    halted: bool  # the server could not go on with this round; start another
    result: Result | None  # null until the round ends


class Diff(Acking, tag="diff", kw_only=True):
    """`cells` patches the board and `new_owners` the owners; other fields replace their twins.

    A cell loses its owner when it becomes anything but `F`, `X` or `!`.
    """

    from_: int = field(name="from")
    seq: int
    cells: list[Run]
    new_owners: list[Owner] | UnsetType = UNSET
    by: list[int] | UnsetType = UNSET  # the players whose moves these are
    deal: str | UnsetType = UNSET
    status: RoundStatus | UnsetType = UNSET
    lives: int | UnsetType = UNSET
    mines_left: int | UnsetType = UNSET
    safe_left: int | UnsetType = UNSET
    started_at: int | UnsetType | None = UNSET
    ended_at: int | UnsetType | None = UNSET
    players: list[Player] | UnsetType = UNSET
    locked: bool | UnsetType = UNSET
    result: Result | UnsetType | None = UNSET


class Ack(Acking, tag="ack", kw_only=True):
    pass


class Error(Acking, tag="error", kw_only=True):
    id: int | None
    code: str
    message: str


class Invite(Acking, tag="invite", kw_only=True):
    """The play key was replaced. Only hosts learn the new one; players get null."""

    play_key: str | None


class Presence(Acking, tag="presence", kw_only=True):
    """Who is here now. Each replaces the one before, and some are skipped under load."""

    online: list[int]
    watchers: int
    cursors: list[tuple[int, int, int]]  # player, row, col
    pings: list[tuple[int, int, int, int]]  # player, row, col, time; repeated for a few seconds
    preparing: bool  # a no-guess board is being made


class Advice(Acking, tag="advice", kw_only=True):
    """The answer to the `hint` with this id. With `none`, `reason` says why there is no cell."""

    id: int
    deal: str
    kind: Literal["safe", "mine", "guess", "none"]
    row: int | None
    col: int | None
    risk: float | None
    because: list[tuple[int, int]]  # the numbers that prove it, as row and col
    reason: str


class Time(Acking, tag="time", kw_only=True):
    now: int


ServerMessage = Welcome | Snapshot | Diff | Ack | Error | Invite | Presence | Advice | Time
