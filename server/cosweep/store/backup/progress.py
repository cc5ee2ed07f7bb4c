"""How far an export or an import has come."""

from dataclasses import dataclass


@dataclass
class Progress:
    """The work updates these counts as it goes, for whoever shows them."""

    games: int = 0
    entries: int = 0
    days: int = 0
    world: bool = False
    games_kept: int = 0  # an import left these alone, since the store has them
    days_kept: int = 0
    world_kept: bool = False
