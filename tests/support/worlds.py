"""Worlds for tests: made to order, planted in a store, and read back with their mines."""

import contextlib
import random

import numpy as np

from cosweep.core.geometry import Size
from cosweep.core.minefield import Minefield, as_grid, sum_around
from cosweep.core.placement import SeededPlacement
from cosweep.core.symbols import HIDDEN, ZERO
from cosweep.game.roster import digest
from cosweep.live.world.journal import WorldJournal, batch_of
from cosweep.store.errors import Missing
from cosweep.store.log import WORLD_LOG, Position
from cosweep.store.opening import open_store
from cosweep.world import entries, rules, saved
from cosweep.world.land import mines_on
from cosweep.world.laying import lay_mines

LARGEST_FAIR_SIDE = 200


def new_world(side=20, seed=0, seats=0, mines=None):
    """A world just opened. Seat N has the token `token-N`.

    Laying a fair one over `LARGEST_FAIR_SIDE` takes seconds, so those may need a guess somewhere.
    """
    size = Size(side, side)
    if mines is None and side <= LARGEST_FAIR_SIDE:
        mines = lay_mines(side, b"%d" % seed)
    elif mines is None:
        mines = SeededPlacement(seed).lay(size, mines_on(size), size.centre, "opening").pack()
    tokens = [digest(f"token-{number}") for number in range(1, seats + 1)]
    events = [entries.Plan(1, "deal-one", side), entries.Lay("deal-one", mines)]
    return rules.start(batch_of([*events, entries.Seating(tokens, seats, [])]))


def partly_cleared(side=1000, share=0.5, seed=0, seats=200, mines=None):
    """A world in which a ragged continent is dug and flagged, and the seats have points."""
    state = new_world(side, seed, seats, mines)
    land, rng = state.land, np.random.default_rng(seed)
    rows, cols = np.indices((side, side)) - side // 2
    angle = np.arctan2(rows, cols)
    waves = sum(0.22 / k * np.sin(k * angle + rng.uniform(0, 7)) for k in (3, 5, 8, 13, 29, 71))
    height = np.hypot(rows, cols) / (1 + waves)
    continent = height <= np.quantile(height, share)
    face, field = as_grid(land.size, land.face), land.minefield
    cells = as_grid(land.size, field.cells)
    inland = continent & ~field.mask & (face == HIDDEN)
    # Zeros on the coast are left to `open`, so that their cascades run.
    coast = inland & (cells == ZERO) & (sum_around(~continent) > 0)
    face[inland & ~coast] = cells[inland & ~coast]
    land.safe_left -= int((inland & ~coast).sum())
    for index in np.flatnonzero(coast).tolist():
        land.open(index)
    dice = random.Random(seed)
    for index in np.flatnonzero(continent & field.mask).tolist():
        if land.in_reach(index):
            land.mark(index, dice.randint(1, seats), flag=dice.random() > 0.01)
    for seat in state.seats.by_id.values():
        state.seats.score(seat, int(share * side * side / seats * dice.expovariate(2)))
        seat.has_dug = state.dug = True
    return state


@contextlib.asynccontextmanager
async def store_at(redis_url=None, data=None):
    assert redis_url or data, "the user's own data folder is not for tests"
    store = await open_store(redis_url, data, expiry_seconds=None, serving=False)
    try:
        yield store
    finally:
        await store.close()


async def plant(state, redis_url=None, data=None):
    """Make this the store's world. A server that has the old one open takes seconds to notice."""
    async with store_at(redis_url, data) as store:
        with contextlib.suppress(Missing):
            await store.archive.delete_game(WORLD_LOG)
        stamp = f"planted-{random.random()}"
        await store.log.create(WORLD_LOG, stamp, entries.encode(batch_of([])))
        await store.log.save_checkpoint(WORLD_LOG, Position(1, stamp), saved.pack(state), 1)


async def stored_world(redis_url=None, data=None):
    """The store's world as it stands, secrets and all. It works beside a running server."""
    async with store_at(redis_url, data) as store:
        journal = WorldJournal(WORLD_LOG, store.log, lambda effect: None)
        await journal.load()
        return journal.state


def mines_of(state):
    """Every mine, as (row, col)."""
    return {tuple(cell) for cell in np.argwhere(state.land.minefield.mask).tolist()}


def in_reach(state, *, mine):
    """The hidden mines or safe cells that touch an open cell, as (row, col)."""
    land = state.land
    face = as_grid(land.size, land.face)
    beside = sum_around((face != HIDDEN) & ~land.minefield.mask) > 0
    wanted = (face == HIDDEN) & beside & (land.minefield.mask == mine)
    return [tuple(cell) for cell in np.argwhere(wanted).tolist()]


def world_from(*picture, seats=2):
    """A world whose mines are the stars of a square picture."""
    mask = np.array([[char == "*" for char in line] for line in picture])
    return new_world(len(picture), seats=seats, mines=Minefield(mask).pack())
