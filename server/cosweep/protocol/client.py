"""What a client sends over a socket: a hello, then commands and signals."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from cosweep.game.entries import VoteKind

VERSION = 1
MAX_NAME = 24
MAX_CHAT_TEXT = 300

CommandId = Annotated[int, Meta(ge=-(2**53), le=2**53)]
Word = Annotated[str, Meta(max_length=256)]
Emoji = Literal["cheer", "laugh", "wow", "oops", "think", "heart"]
IdleReason = Literal["guess", "first_click", "busy", "stunned", "countdown", "sidelined", "over"]


class Hello(Struct, tag="hello", omit_defaults=True):
    v: int
    key: Word | None = None
    name: str | None = None
    token: Word | None = None
    bot: bool = False
    team: CommandId | None = None  # whose board to see from outside a race, where that is allowed
    recap: bool = False  # asks for the `rounds` and `recap` messages
    extra: bool = False  # a watcher's further socket, which `presence` does not count
    sit: bool = False  # without a key, asks for a seat at an open table


class Reveal(Struct, tag="reveal", omit_defaults=True, gc=False):
    id: CommandId
    row: int
    col: int
    deal: Word | None = None


class Flag(Struct, tag="flag", omit_defaults=True, gc=False):
    id: CommandId
    row: int
    col: int
    on: bool
    deal: Word | None = None


class Chord(Struct, tag="chord", omit_defaults=True):
    id: CommandId
    row: int
    col: int
    deal: Word | None = None
    marks: Annotated[list[CommandId], Meta(max_length=8)] | None = None


class NewRound(Struct, tag="new_round", omit_defaults=True):
    id: CommandId
    deal: Word
    settings: dict[str, Any] | None = None  # checked later, so that faults are `invalid_settings`
    same_board: bool = False  # the mines of the round that just ended, for this round only
    keep_layout: bool = False  # `settings` name no board, and go with the present layout


class Hint(Struct, tag="hint", omit_defaults=True):
    """Ask the solver, near a cell if one is given. An `Advice` follows the ack."""

    id: CommandId
    deal: Word | None = None
    row: int | None = None
    col: int | None = None
    simplest: bool = False  # prefer what one number shows, even a mine, to a longer proof


class Rename(Struct, tag="rename"):
    id: CommandId
    name: str


class Lock(Struct, tag="lock"):
    """Host only: keep new players out, or let them in again."""

    id: CommandId
    on: bool


class Remove(Struct, tag="remove", omit_defaults=True):
    """Host only: take a seat away. If its player knew the play key, that is replaced."""

    id: CommandId
    player: CommandId
    erase: bool = False  # also withhold their name and their lines of chat


class NewInvite(Struct, tag="new_invite"):
    """Host only: replace the play key. Seated players stay."""

    id: CommandId


class AddBot(Struct, tag="add_bot"):
    """Host only: seat a bot that the server runs."""

    id: CommandId


class Say(Struct, tag="say"):
    """Add a line to the chat."""

    id: CommandId
    text: str


class Start(Struct, tag="start", omit_defaults=True):
    """Begin the countdown of a race or a daily round."""

    id: CommandId
    deal: Word
    everyone: bool = False  # refuse it if a team's player is offline, or someone here sits out


class Finish(Struct, tag="finish"):
    """End a running race as it stands. Any player may once it is deserted, and the host always."""

    id: CommandId
    deal: Word


class Team(Struct, tag="team", omit_defaults=True):
    """Before a race starts, move oneself or, for the host, anyone. A null team sits out."""

    id: CommandId
    team: CommandId | None
    player: CommandId | None = None


class Configure(Struct, tag="configure"):
    """Host only: change some of the game's settings."""

    id: CommandId
    settings: dict[str, Any]


class Admit(Struct, tag="admit"):
    """Host only: seat a watcher who knocked."""

    id: CommandId
    knock: Word


class Decline(Struct, tag="decline"):
    """Host only: turn down a watcher who knocked."""

    id: CommandId
    knock: Word


class Publish(Struct, tag="publish"):
    """Host only: put a daily round that was won in its date's table."""

    id: CommandId
    round: CommandId


class React(Struct, tag="react", gc=False):
    emoji: Emoji


class Vote(Struct, tag="vote", omit_defaults=True, gc=False):
    """A watcher's choice of the next move. A host may relay those of others, each by `voter`."""

    deal: Word
    row: int
    col: int
    kind: VoteKind
    voter: Word | None = None
    shared: bool = False  # other connections may be relaying the same voters
    receipt: bool = False  # asks for a `Receipt`


class Knock(Struct, tag="knock"):
    """A watcher asks for a seat."""

    name: str = ""
    on: bool = True  # false leaves the queue


class Cursor(Struct, tag="cursor", gc=False):
    """Where the sender points; nulls take the cursor off the board. Never answered."""

    row: int | None
    col: int | None


class Ping(Struct, tag="ping", gc=False):
    """Draw everyone's eye to a cell. Never answered."""

    row: int
    col: int


class Idle(Struct, tag="idle"):
    """Why the sender, a bot, makes no move; null when it moves again. Never answered."""

    reason: IdleReason | None


class Clock(Struct, tag="clock"):
    """Ask for a `Time`, which also proves that the connection is alive."""


Command = (
    Reveal
    | Flag
    | Chord
    | NewRound
    | Hint
    | Rename
    | Lock
    | Remove
    | NewInvite
    | AddBot
    | Say
    | Start
    | Finish
    | Team
    | Configure
    | Publish
    | Admit
    | Decline
)
Signal = Cursor | Ping | Idle | Clock | React | Vote | Knock
