"""What a client sends over a socket: a hello, then commands and signals."""

from typing import Annotated, Any

from msgspec import Meta, Struct

VERSION = 1
MAX_NAME = 24

CommandId = Annotated[int, Meta(ge=-(2**53), le=2**53)]
Word = Annotated[str, Meta(max_length=256)]


class Hello(Struct, tag="hello", omit_defaults=True):
    v: int
    key: Word | None = None
    name: str | None = None
    token: Word | None = None
    bot: bool = False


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


class Hint(Struct, tag="hint", omit_defaults=True):
    """Ask the solver, near a cell if one is given. An `Advice` follows the ack."""

    id: CommandId
    deal: Word | None = None
    row: int | None = None
    col: int | None = None


class Rename(Struct, tag="rename"):
    id: CommandId
    name: str


class Lock(Struct, tag="lock"):
    """Host only: keep new players out, or let them in again."""

    id: CommandId
    on: bool


class Remove(Struct, tag="remove"):
    """Host only: take a seat away. Unless it is an added bot's, the play key is replaced."""

    id: CommandId
    player: CommandId


class NewInvite(Struct, tag="new_invite"):
    """Host only: replace the play key. Seated players stay."""

    id: CommandId


class AddBot(Struct, tag="add_bot"):
    """Host only: seat a bot that the server runs."""

    id: CommandId


class Cursor(Struct, tag="cursor", gc=False):
    """Where the sender points; nulls take the cursor off the board. Never answered."""

    row: int | None
    col: int | None


class Ping(Struct, tag="ping", gc=False):
    """Draw everyone's eye to a cell. Never answered."""

    row: int
    col: int


class Clock(Struct, tag="clock"):
    """Ask for a `Time`, which also proves that the connection is alive."""


Command = Reveal | Flag | Chord | NewRound | Hint | Rename | Lock | Remove | NewInvite | AddBot
Signal = Cursor | Ping | Clock
