"""The log's entries: format 1.

Stored games are made of these, so no tag or field here may change its place or meaning. An entry
holds all that is not deterministic, which makes a game's state a pure function of its log.
"""

from typing import Literal

import msgspec
from msgspec import Struct

from cosweep.core.placement import FirstClick
from cosweep.game.presets import Difficulty


class Unreadable(Exception):
    """An entry is of a version or kind that this release does not know. It is never skipped."""


class Stored(Struct, array_like=True, forbid_unknown_fields=True):
    """A MessagePack array: the tag if there is one, then the fields in order."""


class RoundSettings(Stored):
    """Checked settings. They serve round after round until the host replaces them."""

    difficulty: Difficulty | None
    rows: int
    cols: int
    mines: int
    first_click: FirstClick
    lives: int
    flags: bool
    no_guess: bool
    hints: bool
    public: bool
    seed: int | None
    layout: bytes | None  # a bit a cell

    def __repr__(self) -> str:
        # The seed and the layout must stay out of logs.
        return f"<RoundSettings {self.rows}×{self.cols} with {self.mines} mines>"


class Seat(Stored):
    id: int
    name: str
    host: bool
    bot: bool
    token: bytes | None  # a digest; None for a bot that the server runs
    key: bytes | None  # a digest of the key last shown, which serves this seat after a new invite


class Roster(Stored):
    """Who may play. `revision` rises with every change."""

    host_key: bytes  # a digest
    play_key: str
    revision: int = 0
    locked: bool = False
    last_seat: int = 0
    seats: dict[int, Seat] = msgspec.field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Roster of {len(self.seats)}>"


class Open(Stored, tag="open"):
    """Starts a round. It is alone in its entry, and needs nothing before it to be understood.

    It counts only if it comes next: it names the round, deal and roster that it follows.
    """

    rules: Literal[1]
    round: int
    follows: str | None  # None after a halted round, whose deal is in doubt
    deal: str
    settings: RoundSettings
    rematch: bytes | None  # the mines of the round before, for this round only
    roster: Roster
    keep: int  # how many earlier rounds stay in the log


class Reveal(Stored, tag="r", gc=False):
    player: int
    deal: str | None
    row: int
    col: int


class FirstReveal(Stored, tag="lay"):
    """A reveal with mines for it, which count only if it is the first to take effect in `aim`."""

    player: int
    deal: str | None
    row: int
    col: int
    aim: str
    next_deal: str
    mines: bytes | None  # None where the opening has fixed them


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
    marks: list[int] | None


class Hinted(Stored, tag="hint"):
    player: int
    deal: str | None


class Join(Stored, tag="sit"):
    """Takes a new seat, or brings the token's seat up to date. With no key, it seats a bot."""

    key: bytes | None
    token: bytes | None
    name: str
    bot: bool
    capacity: int
    spare: int | None  # an absent player's seat, given up if the roster is full


class Rename(Stored, tag="name"):
    player: int
    name: str


class Lock(Stored, tag="lock"):
    on: bool


class Remove(Stored, tag="remove"):
    player: int
    play_key: str  # replaces the invite, unless the seat is a bot's that the server runs


class Invite(Stored, tag="invite"):
    play_key: str


Move = Reveal | FirstReveal | Flag | Chord
RosterEvent = Join | Rename | Lock | Remove | Invite
Event = Move | Hinted | RosterEvent | Open


class Batch(Stored):
    """What one entry holds."""

    version: Literal[1]
    at: int  # Unix milliseconds
    events: list[Event]


encode = msgspec.msgpack.Encoder().encode
_decoder = msgspec.msgpack.Decoder(Batch)


def decode(data: bytes) -> Batch:
    try:
        return _decoder.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Unreadable(str(error)) from None
