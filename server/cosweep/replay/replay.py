"""A finished round, played again from its log, with a track of the moves on each of its boards."""

import asyncio
import zlib
from typing import NamedTuple

from msgspec.structs import replace

from cosweep.core.geometry import Span, merge_spans
from cosweep.core.minefield import Minefield
from cosweep.game import entries
from cosweep.game.apply import apply
from cosweep.game.modes import NO_TEAM
from cosweep.game.round import Round
from cosweep.game.standings import PastRound
from cosweep.game.state import GameState
from cosweep.protocol import Player, Run, describe, encode
from cosweep.protocol.records import Move, Record
from cosweep.protocol.server import Race
from cosweep.replay.postmortem import PostMortem
from cosweep.solver.bbbv import bbbv

CHUNK_BYTES = 48 * 1024


class Chunk(NamedTuple):
    """`size` bytes of JSON, compressed with zlib."""

    data: bytes
    size: int


class Track:
    """One board's moves, as the items of a JSON array in `chunks`."""

    def __init__(self, round: Round, boards: int, opening: list[Run]) -> None:
        self.round = round
        self.opening = opening
        self.post_mortem = PostMortem(round, boards)
        self.chunks: list[Chunk] = []
        self.count = 0
        self._text = bytearray()

    def add(self, move: Move) -> None:
        if self.count:
            self._text += b","
        else:
            # So a reader that knows nothing of openings still gets the right board.
            move.cells[:0] = self.opening
        self._text += encode(move)
        self.count += 1
        if len(self._text) > CHUNK_BYTES:
            self.flush()

    def flush(self) -> None:
        if self._text:
            self.chunks.append(Chunk(zlib.compress(self._text, 1), len(self._text)))
            self._text.clear()


class Replay:
    """Give it the round's events with `take`, and then make a `record` of each of its `tracks`."""

    def __init__(self, state: GameState) -> None:
        self.state = state
        self.tracks = {NO_TEAM: Track(state.round, 1, [])}  # by team
        self._seats = dict(state.roster.seats)  # someone who has left since is still named

    @property
    def minefield(self) -> Minefield | None:
        return next(iter(self.tracks.values())).round.board.minefield

    def take(self, number: int, at: int, event: entries.Event) -> list[Span]:
        """Returns the spans that it changed."""
        state, move = self.state, _as_move(event, at)
        team = state.team_of(move.player if move else None)
        track = self.tracks.get(team) if move else None
        safe_left = track.round.board.safe_left if track else 0
        if track and move and move.type != "flag":
            track.post_mortem.before(move.row, move.col, chord=move.type == "chord")
        effect = apply(state, number, entries.Batch(1, at, [event]), 0)
        if effect.roster_changed:
            self._seats.update(state.roster.seats)
        if effect.refusals or state.halted:
            return []
        if isinstance(event, entries.Start):
            boards = state.mode.boards
            self.tracks = {
                team: Track(round, len(boards), _runs(round, effect.boards[team].spans))
                for team, round in boards.items()
            }
        elif track and move and team in effect.boards and (spans := effect.boards[team].spans):
            if isinstance(event, entries.Ballot):
                move.player = state.options.crowd or 0
            move.cells = _runs(track.round, spans)
            move.opened = safe_left - track.round.board.safe_left
            if move.type != "flag":
                track.post_mortem.after(move, track.count)
            track.add(move)
        return [span for change in effect.boards.values() for span in change.spans]

    async def record(self, past: PastRound, team: int) -> Record:
        """Without its `layout`, which is long and quick to make."""
        state, field, track = self.state, self.minefield, self.tracks[team]
        crowd, round = state.options.crowd, track.round
        return Record(
            round=past.round,
            status="lost" if round.status == "lost" else past.status,
            settings=describe.settings(state),
            started_at=past.started_at,
            ended_at=past.ended_at,
            layout=None,
            bbbv=await asyncio.to_thread(bbbv, field) if field else None,
            bbbv_solved=await asyncio.to_thread(bbbv, field, round.board.revealed) if field else 0,
            players=[
                Player(seat.id, seat.name, seat.host, seat.bot, seat.id == crowd)
                for seat in self._seats.values()
            ],
            result=describe.result(state, team),
            hits=track.post_mortem.hits,
            opening=track.opening,
            race=self._race(team),
        )

    def _race(self, team: int) -> Race | None:
        """Unlike a snapshot's, it lists the racers who have lost their seats."""
        race = describe.race(self.state, team)
        if race is None:
            return None
        lineup = sorted(self.state.mode.lineup.items())
        boards = [
            replace(board, players=[player for player, side in lineup if side == board.team])
            for board in race.boards
        ]
        return replace(race, boards=boards)


def _as_move(event: entries.Event, at: int) -> Move | None:
    """As yet without its effect."""
    if isinstance(event, entries.Flag):
        return Move("flag", event.player, event.row, event.col, at, [], 0, event.on)
    if isinstance(event, entries.Chord):
        return Move("chord", event.player, event.row, event.col, at, [], 0)
    if isinstance(event, (entries.Reveal, entries.FirstReveal)):
        return Move("reveal", event.player, event.row, event.col, at, [], 0)
    if isinstance(event, entries.Ballot):
        move = Move("reveal", 0, event.row, event.col, at, [], 0, votes=event.votes)
        if event.kind == "flag":
            move.type, move.on = "flag", True
        return move
    return None


def _runs(round: Round, spans: list[Span]) -> list[Run]:
    return [(start, round.face[start:stop].decode()) for start, stop in merge_spans(spans)]
