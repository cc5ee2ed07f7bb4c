"""A game's settings, as they are asked for and as they are shown."""

from msgspec import Struct

from cosweep.core.placement import FirstClick
from cosweep.game.presets import Difficulty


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


class ShownSettings(Struct, frozen=True, kw_only=True):
    """A round's settings as everyone sees them: no seed and no layout."""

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
    custom: bool  # someone may know the mines: a seed, a layout or a board played before
