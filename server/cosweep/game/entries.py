"""The log's entries: the events of format 1, and those that formats 2 and 3 add.

Stored games are made of these, so no tag or field here may change its place or meaning. An entry
holds all that is not deterministic, which makes a game's state a pure function of its log.
A release refuses a longer array as it does an unknown tag, so anything new is a new tagged event.
"""

from typing import Literal, final

import msgspec
from msgspec import Struct

from cosweep.core.placement import FirstClick
from cosweep.game.presets import Difficulty, Logic

Audience = Literal["watch", "advise", "play"]
VoteKind = Literal["dig", "flag"]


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

    @property
    def is_open(self) -> bool:
        """Whether a stranger took this seat at an open table, showing no key."""
        return self.token is not None and self.key is None

    @property
    def was_admitted(self) -> bool:
        """Whether the host let this seat in after a knock, so that it never saw the invite."""
        return self.token is not None and self.token == self.key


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


@final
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


@final
class Flag(Stored, tag="f", gc=False):
    player: int
    deal: str | None
    row: int
    col: int
    on: bool


@final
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


# Format 2


class ModeSettings(Stored):
    """A round's settings beyond those of format 1."""

    stun: int | float = 0  # seconds
    teams: int = 0  # 0 unless it is a race
    show_boards: bool = False
    date: str | None = None  # of a daily board, as YYYY-MM-DD

    def cells(self, settings: RoundSettings) -> int:
        """Of all the round's boards: one for each team, and one for everyone else."""
        return settings.rows * settings.cols * (self.teams + 1)


class GameOptions(Stored):
    """What a game keeps from round to round, beside its roster."""

    title: str | None = None
    audience: Audience = "watch"
    vote_seconds: int | float = 10
    knocking: bool = False
    unlisted: bool = False  # by the operator, for good
    teams: dict[int, int] = msgspec.field(default_factory=dict)  # by player; 0 sits out
    crowd: int | None = None  # the seat that plays the watchers' votes
    erased: dict[int, int] = msgspec.field(default_factory=dict)  # by player, in which round
    dailies: list[str] = msgspec.field(default_factory=list)  # "date/difficulty" of those started


class OpenWithOptions(Open, tag="open2"):
    """The opening of a round that needs more than format 1 can say."""

    mode: ModeSettings
    options: GameOptions


class Start(Stored, tag="start"):
    """Lays the mines of a race or a daily round, opens the middle cell, and counts down."""

    deal: str
    next_deal: str
    mines: bytes
    online: list[int]


class SetTeam(Stored, tag="team"):
    player: int
    team: int | None  # None sits out


class Configure(Stored, tag="configure"):
    """Changes the game's settings. None leaves one as it is, and an empty title removes it."""

    public: bool | None = None
    title: str | None = None
    audience: Audience | None = None
    vote_seconds: int | float | None = None
    knocking: bool | None = None


class Unlist(Stored, tag="unlist"):
    """The operator takes the game out of the lobby, for good."""


class Erase(Stored, tag="erase"):
    """A `Remove` that also withholds the player's name and lines. The seat may be gone already."""

    player: int
    play_key: str


class Admit(Stored, tag="admit"):
    """Seats a watcher who knocked. Their key is also their token, so it opens that seat alone."""

    key: bytes  # a digest
    name: str
    capacity: int
    spare: int | None


class Ballot(Stored, tag="ballot"):
    """The crowd's move. `number` counts the ballots that the round has played before it."""

    deal: str
    number: int
    kind: VoteKind
    row: int
    col: int
    votes: int  # how many chose it
    next_deal: str  # these two serve a dig that is the round's first reveal
    mines: bytes | None
    voters: int = 0  # how many voted at all


# Format 3


class Finish(Stored, tag="finish"):
    """Ends a running race as it stands, as if every team were out."""

    deal: str


class OpenWithExtras(OpenWithOptions, tag="open3"):
    """The opening of a round that needs more than format 2 can say."""

    logic: Logic | None  # the reasoning that its no-guess board calls for
    open_table: bool


class SetOpenTable(Stored, tag="table"):
    """Lets anyone take a seat, or stops that. The seats already taken stay."""

    on: bool


class Sit(Stored, tag="stranger"):
    """Takes an open seat, which needs no key, or brings the token's open seat up to date."""

    token: bytes  # a digest
    name: str
    bot: bool
    capacity: int
    spare: int | None  # an absent open seat, given up if the roster is full


Move = Reveal | FirstReveal | Flag | Chord
RosterEvent = Join | Rename | Lock | Remove | Invite | Admit | Sit
Format1Event = Move | Hinted | Join | Rename | Lock | Remove | Invite | Open
Format2Event = OpenWithOptions | Start | SetTeam | Configure | Unlist | Erase | Admit | Ballot
Format3Event = Finish | OpenWithExtras | SetOpenTable | Sit
Event = Format1Event | Format2Event | Format3Event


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
