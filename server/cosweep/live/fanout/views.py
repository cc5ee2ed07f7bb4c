"""What clients may see of a game. Every board that leaves the server is built here, from `face`."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, cast

from msgspec import Struct

from cosweep.core.geometry import Span, merge_spans
from cosweep.game.effect import BoardChange, Effect
from cosweep.game.round import FLAG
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


class Revision(Struct, gc=False):
    """A feed at one `seq`, and what changed on its board to get there."""

    seq: int
    safe_left: int
    summary: Summary
    lineup: Lineup
    points: dict[int, int]
    change: BoardChange | None


def first_revision(state: GameState, feed: int) -> Revision:
    return _revision(state, feed, _lineup(state, feed, None), None)


def next_revision(state: GameState, feed: int, last: Revision, effect: Effect) -> Revision:
    lineup = last.lineup
    if effect.roster_changed or effect.ended:
        lineup = _lineup(state, feed, lineup["result"])
    return _revision(state, feed, lineup, effect.boards.get(feed))


def snapshot(state: GameState, feed: int, now: Revision) -> Snapshot:
    round = state.round_of(feed)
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


def diff(state: GameState, feed: int, seen: Revision, missed: Sequence[Revision]) -> Diff | None:
    """All that changed from `seen` through the revisions after it, or None if no diff can say."""
    round, now = state.round_of(feed), missed[-1]
    face, owners = round.face, round.owners
    spans: list[Span] = []
    marked: set[int] = set()
    movers: set[int] = set()
    for revision in missed:
        if change := revision.change:
            spans += change.spans
            marked.update(change.marked)
            movers |= change.movers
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
        # A win flags a cell that was unflagged meanwhile, and its reader would keep the old owner.
        if round.over and any(face[cell] == FLAG and cell not in owners for cell in marked):
            return None
        if new_owners := [(cell, owners[cell]) for cell in marked if cell in owners]:
            changed["new_owners"] = sorted(new_owners)
    cells = [(start, face[start:stop].decode()) for start, stop in merge_spans(spans, _RUN_COST)]
    return Diff(from_=seen.seq, seq=state.seq, cells=cells, **changed)


def _revision(state: GameState, feed: int, lineup: Lineup, change: BoardChange | None) -> Revision:
    round = state.round_of(feed)
    summary: Summary = {
        "deal": state.deal,
        "status": cast(RoundStatus, round.status),
        "lives": round.board.lives,
        "mines_left": round.mines_left,
        "started_at": round.started_at,
        "ended_at": round.ended_at,
        "stunned": sorted(round.stunned.items()),
        "race": describe.race(state, feed),
    }
    points = describe.points(state, feed)
    return Revision(state.seq, round.board.safe_left, summary, lineup, points, change)


def _lineup(state: GameState, feed: int, result: Result | None) -> Lineup:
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
