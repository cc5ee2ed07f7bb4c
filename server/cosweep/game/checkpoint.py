"""A state as bytes. A checkpoint only shortens loading: the log alone gives the same state."""

from typing import Literal

import msgspec

from cosweep.core.errors import Refusal
from cosweep.core.minefield import Minefield, pack_mask, unpack_mask
from cosweep.game.entries import Open, Roster, Stored, encode
from cosweep.game.state import GameState, PastRound


class _Checkpoint(Stored):
    version: Literal[1]
    opening: Open
    first: int
    seq: int
    log_bytes: int
    past: list[PastRound]
    roster: Roster
    deal: str
    hints: int
    bots: bool
    mines: bytes | None
    revealed: bytes
    owners: dict[int, int]
    opened: dict[int, int]
    started_at: int | None
    ended_at: int | None


def pack(state: GameState) -> bytes:
    """Not for a halted state, which a later release may be able to replay."""
    round, minefield = state.round, state.round.board.minefield
    return encode(
        _Checkpoint(
            version=1,
            opening=state.opening,
            first=state.first,
            seq=state.seq,
            log_bytes=state.log_bytes,
            past=state.past,
            roster=state.roster,
            deal=state.deal,
            hints=state.hints,
            bots=state.bots,
            mines=minefield.pack() if minefield else None,
            revealed=pack_mask(round.board.revealed) if minefield else b"",
            owners=round.owners,
            opened=round.opened,
            started_at=round.started_at,
            ended_at=round.ended_at,
        )
    )


def unpack(number: int, data: bytes) -> GameState | None:
    """The state after entry `number`, or None if this release cannot use the checkpoint."""
    try:
        return _restore(number, msgspec.msgpack.decode(data, type=_Checkpoint))
    except (msgspec.DecodeError, Refusal, ValueError, IndexError):
        return None


def _restore(number: int, saved: _Checkpoint) -> GameState:
    state = GameState(number, saved.opening)
    state.first, state.seq, state.log_bytes = saved.first, saved.seq, saved.log_bytes
    state.past, state.roster, state.deal = saved.past, saved.roster, saved.deal
    state.hints, state.bots = saved.hints, saved.bots
    round = state.round
    if saved.mines is not None:
        minefield = Minefield.unpack(round.size, saved.mines)
        round.board.resume(minefield, unpack_mask(round.size, saved.revealed))
    round.owners, round.opened = saved.owners, saved.opened
    round.started_at, round.ended_at = saved.started_at, saved.ended_at
    round.redraw()
    return state
