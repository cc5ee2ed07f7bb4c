"""The mines for a round's first reveal. They go into the log themselves, never as a seed."""

import asyncio
import os
import secrets

from cosweep.core.geometry import Cell
from cosweep.core.minefield import Minefield
from cosweep.core.placement import Placement, RandomPlacement, SeededPlacement
from cosweep.game.entries import FirstReveal, Reveal
from cosweep.game.state import GameState
from cosweep.live.room import Room
from cosweep.runtime import ids
from cosweep.solver import NoGuessPlacement

# Laying more cells than this takes over a millisecond, which other games should not wait for.
_THREAD_CELLS = 20_000


def is_first(state: GameState, reveal: Reveal) -> bool:
    round = state.round
    return (
        round.started_at is None
        and not state.halted
        and reveal.deal in (None, state.deal)
        and round.size.holds(reveal.row, reveal.col)
        and round.needs_mines(reveal.row, reveal.col)
    )


async def lay(room: Room, reveal: Reveal) -> FirstReveal:
    """Raises `NoBoard`, or `RateLimited` if the solver is busy."""
    aim, mines = room.state.deal, None
    if room.state.fixed_mines is None:
        mines = (await _draw(room, Cell(reveal.row, reveal.col))).pack()
    return FirstReveal(
        reveal.player, reveal.deal, reveal.row, reveal.col, aim, ids.new_deal(), mines
    )


async def _draw(room: Room, first: Cell) -> Minefield:
    opening, size = room.state.opening, room.state.round.size
    terms = opening.settings
    order = (size, terms.mines, first, terms.first_click)
    placement: Placement
    if terms.no_guess:
        seed = secrets.randbits(128) if terms.seed is None else terms.seed
        room.presence.prepare(True)
        try:
            return await room.services.solver.run(NoGuessPlacement(seed, opening.round).lay, *order)
        finally:
            room.presence.prepare(False)
    if terms.seed is None:
        placement = RandomPlacement(os.urandom)
    else:
        placement = SeededPlacement(terms.seed, opening.round)
    if size.cells > _THREAD_CELLS:
        return await asyncio.to_thread(placement.lay, *order)
    return placement.lay(*order)
