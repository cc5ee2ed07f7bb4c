"""A finished round, played again from its log, one move at a time."""

import asyncio
import time
from collections.abc import AsyncIterator
from functools import partial

from cosweep.core.errors import NotFound
from cosweep.core.geometry import merge_spans
from cosweep.core.minefield import Minefield
from cosweep.formats import write_grid
from cosweep.game import entries
from cosweep.game.race import NO_TEAM
from cosweep.game.standings import PastRound
from cosweep.game.state import GameState
from cosweep.protocol import Player, describe
from cosweep.protocol.errors import Dropped, Ongoing, TooNew
from cosweep.protocol.records import Move, Record
from cosweep.replay.postmortem import PostMortem
from cosweep.runtime.solver_pool import SolverPool
from cosweep.solver.bbbv import bbbv
from cosweep.store import Store
from cosweep.store.log import Entry
from cosweep.store.retry import with_retry

_TURN_SECONDS = 0.002


class Replay:
    """Run through `moves`, and then read `minefield` or make the `record`."""

    _state: GameState

    def __init__(
        self, store: Store, solver: SolverPool, game: str, state: GameState, round: int
    ) -> None:
        self._store, self._game = store, game
        self._round = _find(state, round)
        self._post_mortem = PostMortem(solver)
        self._players: dict[int, Player] = {}
        self._count = 0
        self.minefield: Minefield | None = None

    async def moves(self) -> AsyncIterator[list[Move]]:
        """In small lists, with the event loop free between them."""
        moves: list[Move] = []
        turn_ends = time.monotonic() + _TURN_SECONDS
        async for (number, _), data in self._entries():
            batch = _decode(data)
            if number == self._round.first:
                self._state = GameState.start(number, batch, len(data))
                self._note_players()
                continue
            if number > self._round.last:
                self._check_abandoned(batch)
                break
            moves += filter(None, (self._take(number, batch.at, event) for event in batch.events))
            if time.monotonic() > turn_ends:
                yield moves
                await asyncio.sleep(0)
                moves, turn_ends = [], time.monotonic() + _TURN_SECONDS
        else:
            if not self._state.round.board.over:
                raise _lost()
        yield moves

    async def record(self) -> Record:
        state, past, field = self._state, self._round, self.minefield
        revealed = state.round.board.revealed
        return Record(
            round=past.round,
            status=past.status,
            settings=describe.settings(state),
            started_at=past.started_at,
            ended_at=past.ended_at,
            layout=write_grid(field) if field else None,
            bbbv=await asyncio.to_thread(bbbv, field) if field else None,
            bbbv_solved=await asyncio.to_thread(bbbv, field, revealed) if field else 0,
            players=list(self._players.values()),
            result=describe.result(state),
            hits=await self._post_mortem.hits(state.opening.settings.mines),
        )

    async def _entries(self) -> AsyncIterator[Entry]:
        first, last = self._round.first, self._round.last + (self._round.status == "abandoned")
        while first <= last:
            page = await with_retry(partial(self._store.log.read_range, self._game, first, last))
            if not page or page[0].position.number != first:
                raise _lost()
            for entry in page:
                yield entry
            first += len(page)

    def _check_abandoned(self, batch: entries.Batch) -> None:
        """A failover may have made the round ongoing again, so the log itself must show its end."""
        opening = batch.events[0]
        if not (isinstance(opening, entries.Open) and opening.round == self._round.round + 1):
            raise _lost()

    def _take(self, number: int, at: int, event: entries.Event) -> Move | None:
        state = self._state
        round = state.round
        if not isinstance(event, entries.Move):
            if state.apply(number, entries.Batch(1, at, [event]), 0).roster_changed:
                self._note_players()
            return None
        safe_left = round.board.safe_left
        self._post_mortem.before(round, event)
        effect = state.apply(number, entries.Batch(1, at, [event]), 0)
        if not effect.boards[NO_TEAM].spans or effect.replaced:
            return None
        self.minefield = round.board.minefield
        self._post_mortem.after(round, event, self._count)
        self._count += 1
        cells = [
            (a, round.face[a:b].decode()) for a, b in merge_spans(effect.boards[NO_TEAM].spans)
        ]
        opened = safe_left - round.board.safe_left
        move = Move("reveal", event.player, event.row, event.col, at, cells, opened)
        if isinstance(event, entries.Flag):
            move.type, move.on = "flag", event.on
        elif isinstance(event, entries.Chord):
            move.type = "chord"
        return move

    def _note_players(self) -> None:
        """Someone who has left since is still named."""
        self._players.update((player.id, player) for player in describe.players(self._state))


def _find(state: GameState, round: int) -> PastRound:
    for past in state.finished_rounds():
        if past.round == round:
            return past
    latest = state.opening.round
    if round == latest:
        raise Ongoing(f"Round {round} is still being played. Its replay opens when it ends.")
    if 1 <= round < latest:
        raise Dropped(f"Round {round} is no longer kept. A game keeps only its latest rounds.")
    raise NotFound(f"There is no such round. This game's rounds run from 1 to {latest}.")


def _decode(data: bytes) -> entries.Batch:
    try:
        return entries.decode(data)
    except entries.Unreadable:
        raise TooNew("This server cannot read that round. Try again once it is upgraded.") from None


def _lost() -> Dropped:
    return Dropped("This round is no longer in the game's log.")
