"""What clients may see of a game. Every board that leaves the server is built here, from `face`."""

from collections.abc import Mapping
from typing import TypedDict

from msgspec import Struct
from msgspec.structs import asdict

from cosweep.core.board import Status
from cosweep.core.geometry import merge_spans
from cosweep.game.effect import BoardChange
from cosweep.game.round import FLAG, Round
from cosweep.game.state import GameState
from cosweep.live.fanout import owners_json
from cosweep.protocol import Diff, Player, Race, Result, Snapshot, Standing, describe

# A run costs about this many characters, so a shorter gap is cheaper to repeat than to skip.
_RUN_COST = 8
NO_CHANGE = BoardChange()


class Summary(Struct, gc=False):
    """The fields of a snapshot that any move may change, and that most moves leave alone."""

    deal: str
    status: Status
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
    change: BoardChange
    next: "Revision | None" = None


def revision(state: GameState, feed: int, lineup: Lineup) -> Revision:
    round = state.round_of(feed)
    summary = Summary(
        state.deal,
        round.status,
        round.board.lives,
        round.mines_left,
        round.started_at,
        round.ended_at,
        describe.stunned(state, round) if round.stunned else [],
        describe.race(state, feed),
    )
    return Revision(state.seq, round, round.board.safe_left, summary, lineup, NO_CHANGE)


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
        points=sorted(describe.points(state, round).items()),
        **asdict(now.summary),
        **now.lineup,
    )


def diff(state: GameState, seen: Revision) -> Diff | Snapshot:
    """All that changed from `seen` to the latest revision; a snapshot where no diff can say."""
    now, change = seen.next or seen, seen.change
    if now.next:
        now, change = _changes_since(seen)
    face, owners, spans = now.round.face, now.round.owners, change.spans
    if len(spans) > 1:
        spans = merge_spans(spans, _RUN_COST)
    cells = [(start, face[start:stop].decode()) for start, stop in spans]
    diff = Diff(from_=seen.seq, seq=now.seq, cells=cells)
    if now.safe_left != seen.safe_left:
        diff.safe_left = now.safe_left
    if change.movers:
        diff.by = sorted(change.movers)
    if change.points:
        diff.new_points = sorted(change.points.items())
    if now.summary != seen.summary:
        _set_changed(diff, asdict(seen.summary), asdict(now.summary))
    if now.lineup is not seen.lineup:
        _set_changed(diff, seen.lineup, now.lineup)
    if marked := change.marked:
        # A win flags a cell that was unflagged meanwhile, and its reader would keep the old owner.
        if now.round.over and any(face[cell] == FLAG and cell not in owners for cell in marked):
            return snapshot(state, now)
        if new_owners := {(cell, owners[cell]) for cell in marked if cell in owners}:
            diff.new_owners = sorted(new_owners)
    return diff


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


def _changes_since(revision: Revision) -> tuple[Revision, BoardChange]:
    """The latest revision, and all the changes up to it as one."""
    total = BoardChange()
    while revision.next:
        change = revision.change
        total.spans += change.spans
        total.marked += change.marked
        total.movers |= change.movers
        total.points |= change.points
        revision = revision.next
    return revision, total


def _set_changed(diff: Diff, before: Mapping[str, object], now: Mapping[str, object]) -> None:
    for name, value in now.items():
        if value != before[name]:
            setattr(diff, name, value)
