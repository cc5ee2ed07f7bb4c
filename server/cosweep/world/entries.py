"""The entries of the world's log, in world format 1.

Stored worlds are made of these, so no tag or field here may change its place or meaning. A release
refuses a longer array as it does an unknown tag, so anything new is a new tagged event.
"""

from typing import Literal

import msgspec

from cosweep.game.entries import Stored, Unreadable


class Plan(Stored, tag="plan"):
    """A world begins, as yet without mines. Only the first plan to name a number counts."""

    number: int
    deal: str
    side: int


class Lay(Stored, tag="lay"):
    """The mines are down, and the centre is opened. Only the first to name a deal counts."""

    deal: str
    mines: bytes  # a bit a cell


class Seating(Stored, tag="seating"):
    """A new seat for each token's digest.

    At `most` seats, each takes the place of the first of `absent` that is still seated. The writer
    chooses those, because the log does not say who is online.
    """

    tokens: list[bytes]
    most: int
    absent: list[int]


class Left(Stored, tag="left"):
    """These seats were online until now."""

    players: list[int]


class Reveal(Stored, tag="r", gc=False):
    player: int
    deal: str | None
    row: int
    col: int


class Flag(Stored, tag="f", gc=False):
    player: int
    deal: str | None
    row: int
    col: int
    on: bool


class Chord(Stored, tag="c"):
    player: int
    deal: str | None
    row: int
    col: int
    marks: list[int] | None = None


Move = Reveal | Flag | Chord
Event = Plan | Lay | Seating | Left | Move


class Batch(Stored):
    """What one entry holds."""

    version: Literal["world 1"]
    at: int  # Unix milliseconds
    events: list[Event]


encode = msgspec.msgpack.Encoder().encode
_decoder = msgspec.msgpack.Decoder(Batch)


def decode(data: bytes) -> Batch:
    try:
        return _decoder.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Unreadable(str(error)) from None
