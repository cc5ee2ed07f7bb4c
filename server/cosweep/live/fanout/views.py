"""What clients may see of a game. Every board that leaves the server is built here, from `face`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cosweep.core.geometry import Span, merge_spans
from cosweep.game.state import GameState
from cosweep.protocol import (
    Diff,
    Player,
    Result,
    RoundStatus,
    Snapshot,
    describe,
)

# A run costs about this many characters, so a shorter gap is cheaper to repeat than to skip.
_RUN_COST = 8


class Summary(NamedTuple):
    """The fields of a snapshot that a diff replaces."""

    deal: str
    status: RoundStatus
    lives: int
    mines_left: int
    safe_left: int
    started_at: int | None
    ended_at: int | None
    players: list[Player]
    locked: bool
    result: Result | None


class Revision(NamedTuple):
    """The summary at one `seq`, and what changed on the board to get there."""

    seq: int
    summary: Summary
    spans: Sequence[Span] = ()
    owned: Sequence[int] = ()
    movers: frozenset[int] | set[int] = frozenset()


def summary(state: GameState, seated: list[Player]) -> Summary:
    round, board = state.round, state.round.board
    return Summary(
        state.deal,
        board.status.value,
        board.lives,
        round.mines_left,
        board.safe_left,
        round.started_at,
        round.ended_at,
        seated,
        state.roster.locked,
        describe.result(state) if board.over else None,
    )


def snapshot(state: GameState, now: Summary) -> Snapshot:
    return Snapshot(
        seq=state.seq,
        round=state.opening.round,
        board=state.round.face.decode(),
        settings=describe.settings(state),
        owners=list(state.round.owners.items()),
        halted=state.halted,
        **now._asdict(),
    )


def diff(state: GameState, seen: Revision, missed: Sequence[Revision]) -> Diff:
    """All that changed from `seen` through the revisions after it, the last of which is now."""
    face, owners = state.round.face, state.round.owners
    spans: list[Span] = []
    owned: set[int] = set()
    movers: set[int] = set()
    for revision in missed:
        spans += revision.spans
        owned.update(revision.owned)
        movers |= revision.movers
    changed: dict[str, Any] = {
        name: now
        for name, before, now in zip(Summary._fields, seen.summary, missed[-1].summary, strict=True)
        if now is not before and now != before
    }
    if movers:
        changed["by"] = sorted(movers)
    if new_owners := [(cell, owners[cell]) for cell in owned if cell in owners]:
        changed["new_owners"] = sorted(new_owners)
    cells = [(start, face[start:stop].decode()) for start, stop in merge_spans(spans, _RUN_COST)]
    return Diff(from_=seen.seq, seq=state.seq, cells=cells, **changed)
