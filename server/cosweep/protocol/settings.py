"""A game's settings, as they are asked for and as they are shown."""

from msgspec import UNSET, Struct, UnsetType

from cosweep.core.placement import FirstClick
from cosweep.game.entries import Audience
from cosweep.game.presets import Difficulty, Logic

MAX_TITLE = 40
MAX_STUN = 60
MAX_TEAMS = 8
MAX_RACE_CELLS = 1_000_000
MIN_VOTE_SECONDS = 2
MAX_VOTE_SECONDS = 120
GAME_SETTINGS = ("public", "title", "audience", "vote_seconds", "knocking", "open")
"""Those that `configure` changes and `new_round` leaves alone."""


class Settings(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a host asks for."""

    difficulty: Difficulty | None = None
    rows: int | None = None
    cols: int | None = None
    mines: int | None = None
    layout: str | None = None
    first_click: FirstClick = "opening"
    lives: int = 1
    flags: bool = True
    no_guess: bool = False
    hints: bool = True
    seed: int | None = None
    public: bool = False
    stun: int | float = 0
    teams: int = 0
    show_boards: bool = False
    daily: bool = False
    title: str | None = None
    audience: Audience = "watch"
    vote_seconds: int | float = 10
    knocking: bool = False
    open: bool = False
    logic: Logic | None = None


class FixedMines(Struct, frozen=True, omit_defaults=True):
    """Why a round's mines were fixed in advance, and the settings that this has set aside."""

    layout: bool  # false if a random board is being played again
    first_click: FirstClick
    no_guess: bool
    logic: Logic | None = None


class ShownSettings(Struct, frozen=True, kw_only=True):
    """The settings as everyone sees them: no seed and no layout."""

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
    custom: bool  # someone may know the mines: a seed, a layout, a daily or a repeated board
    stun: int | float = 0
    teams: int = 0
    show_boards: bool = False
    daily: bool = False
    date: str | None = None  # of a daily board
    title: str | None = None
    audience: Audience = "watch"
    vote_seconds: int | float = 10
    knocking: bool = False
    open: bool = False
    logic: Logic | None = None
    fixed_mines: FixedMines | UnsetType = UNSET
