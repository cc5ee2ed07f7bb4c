"""What the server sends over a socket."""

from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType, field

from cosweep.game.entries import VoteKind
from cosweep.protocol.client import Emoji
from cosweep.protocol.daily import DailyWin
from cosweep.protocol.finished import Hit, RoundListing
from cosweep.protocol.settings import ShownSettings

Role = Literal["host", "player", "watcher"]
RoundStatus = Literal["ongoing", "won", "lost"]
AwardKind = Literal["bomb_squad", "flag_bearer", "lucky_spade", "steady_hands"]
Run = tuple[int, str]
"""The index of a first cell, and the characters from there on."""
Owner = tuple[int, int]
"""A cell's index, and the player who flagged it or blew it up."""


class Player(Struct, frozen=True):
    id: int
    name: str
    host: bool = False
    bot: bool = False
    crowd: bool = False  # the seat that plays the watchers' votes
    added: bool = False  # a bot that the host added, and the server runs
    open: bool = False  # a stranger, who sat down at an open table


class Tally(Struct, frozen=True):
    """One player's part in a round: safe cells opened, flags left standing, mines hit."""

    player: int
    cells: int
    flags: int
    mines: int
    points: int = 0


class Award(Struct, frozen=True):
    kind: AwardKind
    player: int
    count: int  # the mines hit, the flags planted, or for the last two kinds the cells opened


class Result(Struct, frozen=True, omit_defaults=True):
    tallies: list[Tally]
    hints: int
    bots: bool  # whether a bot changed the board
    awards: list[Award] = []  # of the whole round, so the same for every team


class Standing(Struct, frozen=True):
    """One player's sum over the won and lost rounds that the game keeps."""

    player: int
    points: int
    wins: int  # first places in races, unless every team shared it


class TeamProgress(Struct, frozen=True, omit_defaults=True):
    team: int
    players: list[int]
    safe_left: int
    lives: int
    place: int | None  # null until the race ends
    out_at: int | None = None  # when it lost its last life, which stops its clock


class Race(Struct, frozen=True, omit_defaults=True):
    team: int | None  # whose board this connection sees
    boards: list[TeamProgress]
    winners: list[int] = []  # the teams in first place, unless all share it


class Pace(Struct, frozen=True):
    """How much of the 3BV was opened on one board, in the time for which that was in play."""

    team: int | None
    bbbv_solved: int
    milliseconds: int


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
    stunned: list[tuple[int, int]] = []  # player, until; some of these times may have passed
    points: list[tuple[int, int]] = []  # player, points in this round
    standings: list[Standing] = []
    standings_rounds: int = 0  # how many rounds the standings cover
    race: Race | None = None


class Diff(Acking, tag="diff", kw_only=True):
    """`cells`, `new_owners` and `new_points` patch the state; other fields replace their twins.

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
    stunned: list[tuple[int, int]] | UnsetType = UNSET
    new_points: list[tuple[int, int]] | UnsetType = UNSET  # the new totals that changed
    standings: list[Standing] | UnsetType = UNSET
    standings_rounds: int | UnsetType = UNSET
    race: Race | UnsetType | None = UNSET


class Ack(Acking, tag="ack", kw_only=True):
    pass


class Error(Acking, tag="error", kw_only=True):
    id: int | None
    code: str
    message: str
    key: str | UnsetType = UNSET  # with `args`, what a page words the message from; not public
    args: dict[str, Any] | UnsetType = UNSET
    field: str | UnsetType = UNSET  # the setting at fault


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
    idle: list[tuple[int, str]] = []  # a bot, and why it makes no move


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
    key: str | None = None  # with `args`, from which a page words the reason
    args: dict[str, Any] | None = None


class ChatLine(Struct, frozen=True):
    id: int
    player: int
    name: str
    text: str
    at: int
    team_only: bool = False  # said during a race, and shown only to the speaker's team


class Chat(Acking, tag="chat", kw_only=True):
    """For players only. With `all`, the lines replace those that the client holds."""

    lines: list[ChatLine]
    all: bool
    erased: list[int] | UnsetType = UNSET  # with `all`: the players whose names were erased


class Reactions(Acking, tag="reactions", kw_only=True):
    """Those that came since the last such message."""

    players: list[tuple[int, Emoji]]
    watchers: dict[Emoji, int]


class VoteCount(Struct, frozen=True):
    row: int
    col: int
    kind: VoteKind
    count: int


class CrowdMove(Struct, frozen=True):
    """A ballot's move: `count` of its `voters` chose it."""

    ballot: int  # counts from 1 in each round
    row: int
    col: int
    kind: VoteKind
    count: int
    voters: int


class Votes(Acking, tag="votes", kw_only=True):
    """The watchers' votes as they stand. Each replaces the one before."""

    deal: str
    voters: int
    top: list[VoteCount]
    closes_at: int | None  # null unless a ballot is open
    played: CrowdMove | None = None  # the crowd's last move in this round


class Receipt(Acking, tag="receipt", kw_only=True):
    """For a vote that asked. It is not `counted` if its address has all the voters that it may."""

    row: int
    col: int
    kind: VoteKind
    counted: bool


class WaitingKnock(Struct, frozen=True):
    knock: str
    name: str


class Knocks(Acking, tag="knocks", kw_only=True):
    """For hosts only: who asks for a seat, oldest first."""

    waiting: list[WaitingKnock]


class Queued(Acking, tag="queued", kw_only=True):
    """For one who knocked: their place from 1, or null and the reason why they have none."""

    place: int | None
    reason: str | None = None
    key: str | UnsetType = UNSET  # with `args`, what a page words the reason from
    args: dict[str, Any] | UnsetType = UNSET


class Admitted(Acking, tag="admitted", kw_only=True):
    """The host has seated this watcher. Connect again with this key."""

    key: str


class Declined(Acking, tag="declined", kw_only=True):
    """The host has turned down this watcher's knock."""


class PastRounds(Acking, tag="rounds", kw_only=True):
    """What the route for the list of rounds would give. Each replaces the one before."""

    rounds: list[RoundListing]


class Recap(Acking, tag="recap", kw_only=True, omit_defaults=True):
    """The gist of the record of a round that has just been won or lost."""

    round: int
    team: int | None
    bbbv: int | None
    bbbv_solved: int
    hits: list[Hit]  # the last one, if any
    players: list[Player]  # those whom it names
    pace: Pace | None = None  # of this board
    winner_pace: Pace | None = None  # of a race's first winner


class Deserted(Acking, tag="deserted", kw_only=True):
    """While `on`, nobody is left to end this deal's race, and any player may `finish` it."""

    deal: str
    on: bool


class Daily(Acking, tag="daily", kw_only=True):
    """The daily wins among the rounds that the game keeps. Each replaces the one before."""

    wins: list[DailyWin]


class Time(Acking, tag="time", kw_only=True):
    now: int


ServerMessage = (
    Welcome
    | Snapshot
    | Diff
    | Ack
    | Error
    | Invite
    | Presence
    | Advice
    | Time
    | Chat
    | Reactions
    | Votes
    | Receipt
    | Knocks
    | Queued
    | Admitted
    | Declined
    | PastRounds
    | Recap
    | Deserted
    | Daily
)
