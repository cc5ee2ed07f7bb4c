"""Spots, the overview and the home page's glimpse, all from one recent look at the frontier."""

import math
import time
from collections.abc import Container
from itertools import islice
from random import Random

from cosweep.core.geometry import Cell
from cosweep.core.minefield import as_grid
from cosweep.core.symbols import ZERO
from cosweep.protocol import encode
from cosweep.protocol.world import Glimpse, Overview
from cosweep.world.frontier import Frontier
from cosweep.world.state import Effect, WorldState

FRESH_SECONDS = 2.0
PLACES_SHOWN = 200
GLIMPSE_ROWS, GLIMPSE_COLS = 16, 28
_PLACES_KEPT = 2000
_CELLS_A_SECOND = 200_000  # a small world is quick to look at, so its look is kept less long


class Lookout:
    """For one world, as one load of it stands."""

    def __init__(self, state: WorldState, online: Container[int]) -> None:
        self._state = state
        self._online = online
        self._random = Random()
        self._places: dict[int, int] = {}  # where each player last dug or was sent, latest last
        self._frontier: Frontier | None = None
        self._looked_at = self._drawn_at = -math.inf
        self._frontier_is_behind = self.overview_is_behind = True
        self._overview = b""

    def record(self, effect: Effect) -> None:
        for player, cell in effect.movers.items():
            self._place(player, cell)
        if effect.spans:
            self._frontier_is_behind = self.overview_is_behind = True

    def spot(self, asker: int | None) -> Cell:
        """Near another digger, or else near the latest digging. The world must be ongoing."""
        size = self._state.land.size
        others = [cell for player, cell in self._places.items() if self._is_other(player, asker)]
        near = self._random.choice(others) if others else self._latest_place()
        cell = self._recent_look().spot(near, others, self._random)
        if cell is None:
            cell = self._look().spot(near, others, self._random)
        assert cell is not None, "the mines were laid so that logic always finds a safe cell"
        if asker is not None:
            self._place(asker, cell)
        return size.cell(cell)

    def overview(self) -> bytes:
        """The message, drawn again if it is behind and some seconds old."""
        if self.overview_is_behind and time.monotonic() - self._drawn_at >= FRESH_SECONDS:
            state = self._state
            block, cleared = self._recent_look().cleared_blocks()
            if state.status == "won":
                cleared[:] = 9
            places = (cell for who, cell in reversed(self._places.items()) if self._is_other(who))
            message = Overview(
                deal=state.deal,
                block=block,
                rows=len(cleared),
                cols=len(cleared),
                cleared=(cleared + ZERO).tobytes().decode(),
                diggers=[state.land.size.cell(cell) for cell in islice(places, PLACES_SHOWN)],
            )
            self._overview, self._drawn_at = encode(message), time.monotonic()
            self.overview_is_behind = self._frontier_is_behind
        return self._overview

    def glimpse(self) -> Glimpse | None:
        state, size = self._state, self._state.land.size
        if state.status == "preparing":
            return None
        centre = self._latest_place()
        if state.status == "ongoing":
            # Seeded, so that the picture holds still while nobody digs.
            centre = self._recent_look().spot(centre, (), Random(0)) or centre
        row, col = size.cell(centre)
        rows, cols = min(GLIMPSE_ROWS, size.rows), min(GLIMPSE_COLS, size.cols)
        top = min(max(row - rows // 2, 0), size.rows - rows)
        left = min(max(col - cols // 2, 0), size.cols - cols)
        board = as_grid(size, state.land.face)[top : top + rows, left : left + cols]
        return Glimpse(top, left, rows, cols, board.tobytes().decode())

    def _is_other(self, player: int, asker: int | None = None) -> bool:
        return player != asker and player in self._online

    def _place(self, player: int, cell: int) -> None:
        self._places.pop(player, None)
        self._places[player] = cell
        if len(self._places) > _PLACES_KEPT:
            del self._places[next(iter(self._places))]

    def _latest_place(self) -> int:
        size = self._state.land.size
        return next(reversed(self._places.values()), size.index(*size.centre))

    def _recent_look(self) -> Frontier:
        lifetime = min(self._state.land.size.cells / _CELLS_A_SECOND, FRESH_SECONDS)
        expired = self._frontier_is_behind and time.monotonic() - self._looked_at >= lifetime
        return self._look() if self._frontier is None or expired else self._frontier

    def _look(self) -> Frontier:
        land = self._state.land
        self._frontier = Frontier(land.size, land.face)
        self._looked_at, self._frontier_is_behind = time.monotonic(), False
        return self._frontier
