"""A game for programs: the server's rules, with no server."""

from dataclasses import dataclass
from numbers import Integral
from typing import get_args

import numpy as np

from cosweep.core.board import Reveal, Status
from cosweep.core.errors import bad_setting
from cosweep.core.geometry import Cell, Size, Span
from cosweep.core.placement import FirstClick, Placement
from cosweep.game.round import Round

# A game alone has one player and keeps no time.
_PLAYER = 0
_NO_TIME = 0


@dataclass(frozen=True, slots=True)
class Flag:
    """The action of setting or clearing a flag."""

    row: int
    col: int
    on: bool = True


@dataclass(frozen=True, slots=True)
class Chord:
    """The action of opening the neighbours of a number whose flags match."""

    row: int
    col: int


Action = Reveal | Flag | Chord


@dataclass(frozen=True, slots=True)
class View:
    """All that a player may see. While the status is `ongoing` it holds no hidden mine.

    `rows` has a character a cell: `#` hidden, `0`–`8`, `F` flag, `X` exploded, and after a loss
    `*` for an unflagged mine and `!` for a wrong flag.
    """

    rows: tuple[str, ...]
    status: Status
    mines: int
    mines_left: int
    safe_left: int
    lives: int
    started: bool


@dataclass(frozen=True, slots=True)
class Outcome:
    """What an action did: the new character of each cell that it changed, and the status."""

    changes: dict[Cell, str]
    status: Status


class Game:
    """One board, whose mines `placement` lays at the first reveal. Not thread-safe.

    A refused action raises a `Refusal` and changes nothing.
    """

    def __init__(
        self,
        rows: int,
        cols: int,
        mines: int,
        placement: Placement,
        *,
        first_click: FirstClick = "opening",
        lives: int = 1,
        flags: bool = True,
    ) -> None:
        for field, value in (("rows", rows), ("cols", cols), ("mines", mines), ("lives", lives)):
            if isinstance(value, bool) or not isinstance(value, Integral):
                raise bad_setting(field, f"{field} must be a whole number, not {value!r}.")
        if first_click not in get_args(FirstClick):
            raise bad_setting(
                "first_click", f"first_click is opening, safe or any, not {first_click!r}."
            )
        self._round = Round(Size(rows, cols), int(mines), int(lives), flags)
        self._placement = placement
        self._first_click = first_click
        self._shown = bytearray(self._round.face)

    @property
    def status(self) -> Status:
        return self._round.board.status

    def view(self) -> View:
        round, board = self._round, self._round.board
        return View(
            rows=tuple(round.rows()),
            status=board.status,
            mines=board.mines,
            mines_left=round.mines_left,
            safe_left=board.safe_left,
            lives=board.lives,
            started=round.started_at is not None,
        )

    def reveal(self, row: int, col: int) -> Outcome:
        round = self._round
        if round.needs_mines(row, col):
            first, mines = Cell(int(row), int(col)), round.board.mines
            round.start(self._placement.lay(round.size, mines, first, self._first_click), _NO_TIME)
        return self._outcome(round.reveal(row, col, _PLAYER, _NO_TIME))

    def flag(self, row: int, col: int, on: bool = True) -> Outcome:
        return self._outcome(self._round.flag(row, col, on, _PLAYER))

    def chord(self, row: int, col: int) -> Outcome:
        return self._outcome(self._round.chord(row, col, _PLAYER, _NO_TIME))

    def play(self, action: Action) -> Outcome:
        """Take an action given as data."""
        match action:
            case Reveal(row, col):
                return self.reveal(row, col)
            case Flag(row, col, on):
                return self.flag(row, col, on)
            case Chord(row, col):
                return self.chord(row, col)
        raise TypeError(f"{action!r} is no Reveal, Flag or Chord")

    def _outcome(self, spans: list[Span]) -> Outcome:
        face, cell = self._round.face, self._round.size.cell
        changes = {}
        for start, stop in spans:
            now, before = face[start:stop], self._shown[start:stop]
            differs = np.frombuffer(now, np.uint8) != np.frombuffer(before, np.uint8)
            for offset in np.flatnonzero(differs).tolist():
                changes[cell(start + offset)] = chr(now[offset])
            self._shown[start:stop] = now
        return Outcome(changes, self.status)
