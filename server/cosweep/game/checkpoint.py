"""A state as bytes. A checkpoint only shortens loading: the log alone gives the same state.

So one of another version needs no migration. It is ignored, and the log is read in its place.
"""

import zlib
from typing import Literal

import msgspec
import numpy as np

from cosweep.core.board import Status
from cosweep.core.errors import Refusal
from cosweep.core.minefield import Minefield, pack_mask, unpack_mask
from cosweep.game.entries import (
    GameOptions,
    Open,
    OpenWithExtras,
    OpenWithOptions,
    Roster,
    Stored,
    encode,
)
from cosweep.game.owners import Owners
from cosweep.game.race import Race
from cosweep.game.round import Round
from cosweep.game.standings import PastRound
from cosweep.game.state import GameState


class _SavedOwners(Stored):
    cells: bytes  # a bit a cell
    players: bytes  # of those cells, as deflated 32-bit numbers


class _SavedRound(Stored):
    status: Status
    revealed: bytes
    owners: _SavedOwners | None
    first_flaggers: _SavedOwners | None
    opened: dict[int, int]
    points: dict[int, int]
    stunned: dict[int, int]
    hints: int
    bots: set[int]
    started_at: int | None
    ended_at: int | None


class _Checkpoint(Stored):
    version: Literal[3]
    opening: Open | OpenWithOptions | OpenWithExtras
    first: int
    seq: int
    log_bytes: int
    past: list[PastRound]
    roster: Roster
    options: GameOptions
    public: bool
    open_table: bool
    deal: str
    time: int
    ballots: int
    mines: bytes | None
    round: _SavedRound
    racers: dict[int, int]
    out_at: dict[int, int]
    boards: dict[int, _SavedRound]


_COPIED = (
    "first",
    "seq",
    "log_bytes",
    "past",
    "roster",
    "options",
    "public",
    "open_table",
    "deal",
    "time",
    "ballots",
)
_COPIED_OF_ROUND = (
    "status",
    "opened",
    "points",
    "stunned",
    "hints",
    "bots",
    "started_at",
    "ended_at",
)


def pack(state: GameState) -> bytes:
    """Not for a halted state, which a later release may be able to replay."""
    minefield, mode = state.round.board.minefield, state.mode
    return encode(
        _Checkpoint(
            version=3,
            opening=state.opening,
            mines=minefield.pack() if minefield else None,
            round=_save_round(state.round),
            racers=mode.racers,
            out_at=mode.out_at,
            boards={team: _save_round(round) for team, round in mode.boards.items() if team},
            **{name: getattr(state, name) for name in _COPIED},
        )
    )


def unpack(number: int, data: bytes) -> GameState | None:
    """The state after entry `number`, or None if this release cannot use the checkpoint."""
    try:
        return _restore(number, msgspec.msgpack.decode(data, type=_Checkpoint))
    except (msgspec.DecodeError, Refusal, ValueError, IndexError, zlib.error):
        return None


def _restore(number: int, saved: _Checkpoint) -> GameState:
    state = GameState(number, saved.opening)
    for name in _COPIED:
        setattr(state, name, getattr(saved, name))
    state.clear_boards()  # The mode keeps its teams in the options, which were just replaced.
    minefield = None if saved.mines is None else Minefield.unpack(state.round.size, saved.mines)
    _restore_round(state.round, saved.round, minefield)
    if isinstance(state.mode, Race) and saved.racers:
        state.mode.line_up(saved.racers)
        state.mode.out_at = saved.out_at
    for team, saved_round in saved.boards.items():
        _restore_round(state.round_of(team), saved_round, minefield)
    for round in state.mode.boards.values():
        round.redraw()
    return state


def _save_round(round: Round) -> _SavedRound:
    return _SavedRound(
        revealed=pack_mask(round.board.revealed) if round.board.minefield else b"",
        owners=_save_owners(round.owners, round.size.cells),
        first_flaggers=_save_owners(round.first_flaggers, round.size.cells),
        **{name: getattr(round, name) for name in _COPIED_OF_ROUND},
    )


def _restore_round(round: Round, saved: _SavedRound, minefield: Minefield | None) -> None:
    for name in _COPIED_OF_ROUND:
        setattr(round, name, getattr(saved, name))
    round.over = saved.status is not Status.ONGOING
    if minefield is not None:
        round.board.resume(minefield, unpack_mask(round.size, saved.revealed))
    for owners, kept in (round.owners, saved.owners), (round.first_flaggers, saved.first_flaggers):
        if kept is not None:
            players = np.frombuffer(zlib.decompress(kept.players), dtype="<u4").astype(np.intp)
            owners.fill(np.flatnonzero(unpack_mask(round.size, kept.cells)), players)


def _save_owners(owners: Owners, cell_count: int) -> _SavedOwners | None:
    if not owners:
        return None
    cells, mask = owners.cells(), np.zeros(cell_count, dtype=np.bool_)
    mask[cells] = True
    players = owners.players(cells).astype("<u4").tobytes()
    return _SavedOwners(pack_mask(mask), zlib.compress(players, 1))
