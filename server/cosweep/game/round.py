"""One round as a team plays it: the core's board, with flags, chords, credit and times."""

from collections.abc import Collection

import numpy as np

from cosweep.core.board import Board, Status
from cosweep.core.errors import Forbidden, Stale, round_is_over
from cosweep.core.geometry import Size, Span
from cosweep.core.minefield import Minefield, as_grid, blend
from cosweep.core.symbols import EIGHT, EXPLODED, HIDDEN, MINE, ZERO
from cosweep.game.owners import Owners

FLAG = ord("F")
WRONG_FLAG = ord("!")
MINE_POINTS = -5


class Round:
    """Moves return spans that cover what they changed on `face`; a harmless one returns none.

    Invariants: `face` is the board's visible cells with flags on hidden ones, until the round
    is `over` and its mines are shown; `owners` has exactly the cells that a player flagged or blew
    up; `points` depends on nothing hidden until then, which is why flags score only at the end.
    """

    __slots__ = (
        "board",
        "bots",
        "ended_at",
        "face",
        "first_flaggers",
        "flags",
        "hints",
        "in_race",
        "opened",
        "over",
        "owners",
        "points",
        "size",
        "started_at",
        "status",
        "stunned",
    )

    def __init__(self, size: Size, mines: int, lives: int = 1, flags: bool = True) -> None:
        self.size = size
        self.board = Board(size, mines, lives)
        self.flags = flags
        self.in_race = False  # then only the race's end finishes it, since rivals share its mines
        self.status = Status.ONGOING
        self.over = False
        self.face = bytearray(self.board.visible)
        self.owners = Owners(size.cells)
        self.first_flaggers = Owners(size.cells)
        self.opened: dict[int, int] = {}  # safe cells, by player
        self.points: dict[int, int] = {}
        self.stunned: dict[int, int] = {}  # until when, by player
        self.hints = 0
        self.bots: set[int] = set()  # those that have changed the board
        self.started_at: int | None = None
        self.ended_at: int | None = None

    @property
    def mines_left(self) -> int:
        if self.over and self.status is Status.WON and self.flags:
            return 0
        return self.board.mines - len(self.owners)

    def rows(self) -> list[str]:
        return self.size.split(self.face.decode())

    def needs_mines(self, row: int, col: int) -> bool:
        """Whether a reveal here would be the round's first, so that `start` must come before."""
        return self.started_at is None and self.face[self.size.index(row, col)] == HIDDEN

    def check_ongoing(self) -> None:
        if self.over:
            raise round_is_over(self.status)

    def check_aim(self, row: int, col: int, *, uses_flags: bool) -> int:
        """The cell's index, if the round takes such a move there."""
        if uses_flags and not self.flags:
            raise Forbidden("This round is flagless: it has no flags or chords.")
        index = self.size.index(row, col)
        self.check_ongoing()
        return index

    def start(self, minefield: Minefield, at: int) -> None:
        self.board.lay(minefield)
        self.started_at = at

    def open_unclaimed(self, index: int, at: int) -> list[Span]:
        """Open a cell to nobody's credit."""
        self._show(spans := self.board.open(index))
        return self._settle(spans, at)

    def reveal(self, row: int, col: int, player: int, at: int) -> list[Span]:
        index = self.size.index(row, col)
        if self.over or self.face[index] != HIDDEN:
            self.check_ongoing()
            return []
        spans = self._dig(index, player)
        return self._settle(spans, at) if self.board.over else spans

    def flag(self, row: int, col: int, on: bool, player: int) -> list[Span]:
        index = self.check_aim(row, col, uses_flags=True)
        if self.face[index] != (HIDDEN if on else FLAG):
            return []
        if on:
            self.face[index] = FLAG
            self.owners[index] = player
            if index not in self.first_flaggers:
                self.first_flaggers[index] = player
        else:
            self.face[index] = HIDDEN
            del self.owners[index]
        return [(index, index + 1)]

    def chord(
        self, row: int, col: int, player: int, at: int, marks: Collection[int] | None = None
    ) -> list[Span]:
        """`marks` are the neighbours that the player saw flagged or exploded, if they say."""
        index = self.check_aim(row, col, uses_flags=True)
        around = self.size.neighbours(index)
        marked = {cell for cell in around if cell in self.owners}
        if marks is not None and set(marks) != marked:
            raise Stale("The flags around that number have changed. Look again.")
        hidden = [cell for cell in around if self.face[cell] == HIDDEN]
        number = self.face[index]
        if not (hidden and ZERO <= number <= EIGHT and number - ZERO == len(marked)):
            return []
        return self._settle([span for cell in hidden for span in self._dig(cell, player)], at)

    def end(self, status: Status, at: int) -> None:
        """Stop the clock, and show nothing."""
        self.status, self.over = status, True
        # Servers' clocks differ a little, and a round never ends before it starts.
        self.ended_at = max(at, self.started_at or at)

    def finish(self, at: int) -> list[Span]:
        """End the round, score its flags and show its mines."""
        self.end(Status.WON if self.board.status is Status.WON else Status.LOST, at)
        self._score_flags()
        self._show_mines()
        return [(0, len(self.face))]

    def redraw(self) -> None:
        """Derive `face` from the board, the owners and the status, as after a resume."""
        self.face[:] = self.board.visible
        face, owned = np.frombuffer(self.face, dtype=np.uint8), self.owners.cells()
        face[owned[face[owned] == HIDDEN]] = FLAG
        if self.over:
            self._show_mines()

    def _dig(self, index: int, player: int) -> list[Span]:
        board, points = self.board, 1
        safe_before = board.safe_left
        spans = board.open(index)
        self.face[index] = shown = board.visible[index]
        if shown == ZERO:
            self._show(spans)
        elif shown == EXPLODED:
            self.owners[index], points = player, MINE_POINTS
        self.opened[player] = self.opened.get(player, 0) + safe_before - board.safe_left
        self.points[player] = self.points.get(player, 0) + points
        return spans

    def _show(self, spans: list[Span]) -> None:
        for start, stop in spans:
            if self.face.find(FLAG, start, stop) < 0:
                self.face[start:stop] = self.board.visible[start:stop]
            else:
                self._show_among_flags(start, stop)

    def _settle(self, spans: list[Span], at: int) -> list[Span]:
        return self.finish(at) if self.board.over and not self.in_race else spans

    def _show_among_flags(self, start: int, stop: int) -> None:
        face = np.frombuffer(self.face, dtype=np.uint8)[start:stop]
        visible = np.frombuffer(self.board.visible, dtype=np.uint8)[start:stop]
        revealed = visible != HIDDEN
        self.owners.clear_cells(start + np.flatnonzero(revealed & (face == FLAG)))
        face[:] = blend(face, visible, revealed)

    def _score_flags(self) -> None:
        assert self.board.minefield is not None
        flagged = np.flatnonzero(np.frombuffer(self.face, dtype=np.uint8) == FLAG)
        right = np.frombuffer(self.board.minefield.cells, dtype=np.uint8)[flagged] == MINE
        for player, count in self.first_flaggers.count_by_player(flagged[right]).items():
            self.points[player] = self.points.get(player, 0) + count
        for player, count in self.owners.count_by_player(flagged[~right]).items():
            self.points[player] = self.points.get(player, 0) - count

    def _show_mines(self) -> None:
        assert self.board.minefield is not None
        face, mines = as_grid(self.size, self.face), self.board.minefield.mask
        unmarked = mines & (face == HIDDEN)
        if self.status is Status.LOST:
            face[(face == FLAG) & ~mines] = WRONG_FLAG
            face[:] = blend(face, np.uint8(MINE), unmarked)
        elif self.flags:
            face[:] = blend(face, np.uint8(FLAG), unmarked)
