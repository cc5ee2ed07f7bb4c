"""A game on this machine, with no server."""

import asyncio
import os
import secrets
import time
from collections.abc import Callable

from cosweep.core.board import Status
from cosweep.core.geometry import Cell, Size
from cosweep.core.minefield import Minefield
from cosweep.core.placement import FixedPlacement, Placement, RandomPlacement, SeededPlacement
from cosweep.game.entries import VoteKind
from cosweep.game.presets import PRESETS, Difficulty, Logic
from cosweep.game.solo import Game
from cosweep.terminal.backend import Declined, Scene, ShownHint
from cosweep.terminal.commands import LiveCommand

_NEEDS_A_LINK = "That needs a live game. Join one with cosweep play URL."


def placement_for(
    seed: int | None, round: int = 1, *, no_guess: bool, logic: Logic | None = None
) -> Placement:
    if no_guess or logic:
        from cosweep.solver import NoGuessPlacement  # most games never load the solver

        return NoGuessPlacement(secrets.randbits(128) if seed is None else seed, round, logic)
    return RandomPlacement(os.urandom) if seed is None else SeededPlacement(seed, round)


class OfflineBackend:
    """Boards are numbered like a live game's rounds, so a seed gives the same ones in both."""

    def __init__(
        self,
        board: Difficulty | Minefield = "beginner",
        *,
        seed: int | None = None,
        no_guess: bool = False,
        logic: Logic | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._board = board
        self._seed = seed
        self._no_guess = no_guess
        self._logic = logic
        self._clock = clock
        self._round = 0
        self._deal()

    def scene(self) -> Scene:
        view = self._view
        now = self._clock() if self._ended is None else self._ended
        return Scene(
            size=self._size,
            cells=self._cells,
            deal=str(self._round),
            status=view.status,
            mines=view.mines,
            mines_left=view.mines_left,
            seconds=0 if self._started is None else int(now - self._started),
        )

    def situation(self, *, keys: bool) -> None:
        """Every round here is a plain one."""

    def point(self, cell: Cell) -> None:
        """Nobody is looking."""

    async def reveal(self, cell: Cell) -> None:
        self._game.reveal(*cell)
        self._refresh()

    async def flag(self, cell: Cell, on: bool) -> None:
        self._game.flag(*cell, on)
        self._refresh()

    async def chord(self, cell: Cell) -> None:
        self._game.chord(*cell)
        self._refresh()

    async def vote(self, cell: Cell, kind: VoteKind) -> None:
        raise Declined(_NEEDS_A_LINK)

    async def perform(self, command: LiveCommand) -> None:
        raise Declined(_NEEDS_A_LINK)

    async def hint(self, near: Cell) -> ShownHint:
        from cosweep.solver.hints import hint

        protected = not isinstance(self._board, Minefield)
        found = hint(self._view.rows, self._view.mines, near, protected=protected)
        return ShownHint(found.cell, tuple(found.because), found.reason)

    async def new_board(self, difficulty: Difficulty | None) -> None:
        self._board = difficulty or self._board
        self._deal()

    async def changed(self) -> None:
        await asyncio.Future()  # nobody else plays here

    def _deal(self) -> None:
        self._round += 1
        placement: Placement
        if isinstance(board := self._board, Minefield):
            self._size, mines, placement = board.size, board.mines, FixedPlacement(board)
        else:
            rows, cols, mines = PRESETS[board]
            self._size = Size(rows, cols)
            placement = placement_for(
                self._seed, self._round, no_guess=self._no_guess, logic=self._logic
            )
        self._game = Game(self._size.rows, self._size.cols, mines, placement)
        self._started: float | None = None
        self._ended: float | None = None
        self._refresh()

    def _refresh(self) -> None:
        self._view = view = self._game.view()
        self._cells = "".join(view.rows).encode()
        if view.started and self._started is None:
            self._started = self._clock()
        if view.status is not Status.ONGOING and self._ended is None:
            self._ended = self._clock()
