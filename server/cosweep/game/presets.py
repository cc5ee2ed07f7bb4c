"""The classic difficulties."""

from typing import Literal, NamedTuple

Logic = Literal["easy", "medium", "hard"]
"""How much reasoning a board asks for: see `solver.levels`."""
LEVELS: tuple[Logic, ...] = ("easy", "medium", "hard")

Difficulty = Literal["beginner", "intermediate", "expert"]


class Preset(NamedTuple):
    rows: int
    cols: int
    mines: int


PRESETS: dict[Difficulty, Preset] = {
    "beginner": Preset(9, 9, 10),
    "intermediate": Preset(16, 16, 40),
    "expert": Preset(16, 30, 99),
}
