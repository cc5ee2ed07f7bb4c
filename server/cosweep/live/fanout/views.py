"""What clients may see of a game. Every board that leaves the server is built here, from `face`."""

from collections.abc import Mapping
from typing import Any, TypedDict

from msgspec import Struct

from cosweep.core.geometry import Span, merge_spans
from cosweep.game.effect import BoardChange
from cosweep.game.round import FLAG, Round
from cosweep.game.state import GameState
from cosweep.live.fanout import owners_json
from cosweep.protocol import Diff, Player, Race, Result, Snapshot, Standing, describe
from cosweep.protocol.server import RoundStatus

# A run costs about this many characters, so a shorter gap is cheaper to repeat than to skip.
_RUN_COST = 8


class Summary(TypedDict):
    """The fields of a snapshot that any move may change, and that most moves leave alone."""

    deal: str
    status: RoundStatus
    lives: int
    mines_left: int
    started_at: int | None
    ended_at: int | None
    stunned: list[tuple[int, int]]
    race: Race | None


class Lineup(TypedDict):
    """The fields that change only with the roster or at a round's end, and cost more to make."""

    players: list[Player]
    locked: bool
    result: Result | None
    standings: list[Standing]
    standings_rounds: int


class Revision(Struct, gc=False, eq=False):
    """A feed at one `seq`. Once there is a `next`, `change` is what that did to the board."""

    seq: int
    round: Round
    safe_left: int
    summary: Summary
    lineup: Lineup
    points: dict[int, int]
    next: "Revision | None" = None
    change: BoardChange | None = None


def revision(state: GameState, feed: int, lineup: Lineup) -> Revision:
    round = state.round_of(feed)
    summary: Summary = {
        "deal": state.deal,
        "status": round.status,  # type: ignore[typeddict-item]  # the enum's values are these words
        "lives": round.board.lives,
        "mines_left": round.mines_left,
        "started_at": round.started_at,
        "ended_at": round.ended_at,
        "stunned": describe.stunned(state, round) if round.stunned else [],
        "race": describe.race(state, feed),
    }
    points = describe.points(state, feed)
    return Revision(state.seq, round, round.board.safe_left, summary, lineup, points)


def snapshot(state: GameState, now: Revision) -> Snapshot:
    round = now.round
    return Snapshot(
        seq=state.seq,
        round=state.opening.round,
        board=round.face.decode(),
        settings=describe.settings(state),
        owners=owners_json.encodable(round.owners),
        halted=state.halted,
        safe_left=now.safe_left,
        points=sorted(now.points.items()),
        **now.summary,
        **now.lineup,
    )


def diff(state: GameState, seen: Revision) -> Diff | Snapshot:
    """All that changed from `seen` to the latest revision; a snapshot where no diff can say."""
    spans: list[Span] = []
    marked: list[int] = []
    movers: set[int] = set()
    now = seen
    while now.next:
        if change := now.change:
            spans += change.spans
            marked += change.marked
            movers |= change.movers
        now = now.next
    face = now.round.face
    changed = {} if now.summary == seen.summary else _changed_fields(seen.summary, now.summary)
    if now.safe_left != seen.safe_left:
        changed["safe_left"] = now.safe_left
    if now.lineup is not seen.lineup:
        changed |= _changed_fields(seen.lineup, now.lineup)
    if now.points != seen.points:
        changed["new_points"] = sorted(now.points.items() - seen.points.items())
    if movers:
        changed["by"] = sorted(movers)
    if marked:
        owners = now.round.owners
        # A win flags a cell that was unflagged meanwhile, and its reader would keep the old owner.
        if now.round.over and any(face[cell] == FLAG and cell not in owners for cell in marked):
            return snapshot(state, now)
        if new_owners := {(cell, owners[cell]) for cell in marked if cell in owners}:
            changed["new_owners"] = sorted(new_owners)
    if len(spans) > 1:
        spans = merge_spans(spans, _RUN_COST)
    cells = [(start, face[start:stop].decode()) for start, stop in spans]
    return Diff(from_=seen.seq, seq=now.seq, cells=cells, **changed)


def lineup(state: GameState, feed: int, result: Result | None = None) -> Lineup:
    """A result never changes, so it is worked out once."""
    if result is None and state.round.over:
        result = describe.result(state, feed)
    standings, rounds = describe.standings(state)
    return {
        "players": describe.players(state),
        "locked": state.roster.locked,
        "result": result,
        "standings": standings,
        "standings_rounds": rounds,
    }


def _changed_fields(before: Mapping[str, object], now: Mapping[str, object]) -> dict[str, Any]:
    return {name: value for name, value in now.items() if value != before[name]}
