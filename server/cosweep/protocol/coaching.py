"""What the review and puzzle routes answer."""

from typing import Any, Literal

from msgspec import Struct

from cosweep.game.presets import Logic


class ReviewedMove(Struct, kw_only=True):
    """A reveal or a chord, graded on the board just before the record's move with this index."""

    move: int
    player: int
    grade: Literal["first", "sure", "blunder", "unknown", "needless", "forced"]
    risk: float | None  # null, like `best_risk`, past the limit on a review's work
    best_risk: float | None  # the lowest on the board
    safe_cell: tuple[int, int] | None = None
    because: list[tuple[int, int]] = []  # numbers that prove a blunder, or else the safe cell
    exact: bool
    counts_mines: bool = False  # the proof also needs the total of mines
    cell: tuple[int, int]  # the riskiest of those aimed at
    left_out: list[int] = []  # teammates' moves that the graded board goes without


class Review(Struct):
    moves: list[ReviewedMove]


class Odds(Struct):
    probability: list[list[float]]  # of a mine, by row and column
    exact: bool


class PuzzleProof(Struct, kw_only=True):
    row: int
    col: int
    because: list[tuple[int, int]]
    reason: str
    key: str  # with `args`, from which a page words the reason
    args: dict[str, Any]


class Puzzle(Struct, kw_only=True):
    seed: int
    logic: Logic
    rows: list[str]
    mines: int
    safe: list[tuple[int, int]]
    probability: list[list[float]]
    proofs: list[PuzzleProof]  # one for each safe cell, the shortest first
