"""The world's state as bytes, in world format 1.

A game's checkpoint only shortens loading, but the world's entries are dropped once this holds
them. So it is a stored format: no field may change its place or meaning, and a later version must
go on reading this one.
"""

from typing import Literal

import msgspec
import numpy as np

from cosweep.core.minefield import Minefield, as_grid, blend, pack_mask, unpack_mask
from cosweep.core.symbols import EXPLODED, HIDDEN
from cosweep.game.entries import Stored, Unreadable
from cosweep.game.round import FLAG
from cosweep.world.entries import Plan, encode
from cosweep.world.land import Land
from cosweep.world.seats import Seat, Seats
from cosweep.world.state import Summary, WorldState

_OWNER = np.dtype("<u4")


class _SavedLand(Stored):
    mines: bytes  # a bit a cell, like the next two
    shown: bytes
    exploded: bytes
    owners: bytes  # of the mines that are shown, in order


class _SavedWorld(Stored):
    version: Literal["world 1"]
    plan: Plan
    land: _SavedLand | None  # None while the mines are being laid
    time: int
    started_at: int | None
    ended_at: int | None
    mistakes: int
    dug: bool
    seats: list[Seat]
    last_id: int
    past: list[Summary]


def pack(state: WorldState) -> bytes:
    saved = _SavedWorld(
        version="world 1",
        plan=Plan(state.number, state.deal, state.land.size.rows),
        land=_pack_land(state.land),
        time=state.time,
        started_at=state.started_at,
        ended_at=state.ended_at,
        mistakes=state.mistakes,
        dug=state.dug,
        seats=list(state.seats.by_id.values()),
        last_id=state.seats.last_id,
        past=state.past,
    )
    return encode(saved)


def unpack(data: bytes) -> WorldState:
    """Raises `Unreadable`."""
    try:
        saved = msgspec.msgpack.decode(data, type=_SavedWorld)
        state = WorldState(saved.plan)
        if saved.land:
            _restore_land(state.land, saved.land)
    except (msgspec.DecodeError, ValueError) as error:
        raise Unreadable(f"The world's saved state cannot be read: {error}") from None
    state.time, state.started_at, state.ended_at = saved.time, saved.started_at, saved.ended_at
    state.mistakes, state.dug, state.past = saved.mistakes, saved.dug, saved.past
    state.seats = Seats(saved.seats, saved.last_id)
    return state


def _pack_land(land: Land) -> _SavedLand | None:
    if land.minefield is None:
        return None
    face, mines = as_grid(land.size, land.face), land.minefield.mask
    shown = face != HIDDEN
    owners = np.asarray(land.owners)[np.flatnonzero(shown & mines)].astype(_OWNER)
    exploded = face == EXPLODED
    return _SavedLand(pack_mask(mines), pack_mask(shown), pack_mask(exploded), owners.tobytes())


def _restore_land(land: Land, saved: _SavedLand) -> None:
    size = land.size
    mines, shown, exploded = (
        unpack_mask(size, bits) for bits in (saved.mines, saved.shown, saved.exploded)
    )
    land.lay(minefield := Minefield(mines))
    land.safe_left -= int(np.count_nonzero(shown & ~mines))
    uncovered = blend(as_grid(size, minefield.cells), np.uint8(FLAG), mines)
    face = as_grid(size, land.face)
    face[:] = blend(face, blend(uncovered, np.uint8(EXPLODED), exploded), shown)
    np.asarray(land.owners)[np.flatnonzero(shown & mines)] = np.frombuffer(saved.owners, _OWNER)
