"""Pushes what a page shows of finished rounds, so that a round's end causes no request."""

import asyncio

from cosweep.core.errors import Refusal
from cosweep.game.effect import Effect
from cosweep.game.state import GameState
from cosweep.live.feature import Feature
from cosweep.live.room import Room
from cosweep.protocol import encode
from cosweep.protocol.records import Record
from cosweep.protocol.server import Pace, PastRounds, Recap
from cosweep.replay.reading import list_rounds
from cosweep.replay.records import RoundRecords
from cosweep.replay.secrecy import without_erased_names
from cosweep.store.errors import StoreError


class Recaps(Feature):
    """A recap costs a replay, so a game that only programs play makes none."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._wanted = False
        self._task: asyncio.Task[None] | None = None
        self._records: dict[int, Record] = {}  # by team

    def switch_on(self) -> None:
        if not self._wanted:
            self._wanted = True
            self._update()

    def on_reset(self) -> None:
        if self._task is not None:
            self._task.cancel()
        for team in self._records:
            self.room.broadcaster.announce("recap", b"", feed=team)
        self._task, self._records = None, {}
        self._update()

    def on_change(self, effect: Effect) -> None:
        if effect.ended:
            self._update()
        elif effect.erased is not None:
            self._announce()

    def on_tick(self) -> None:
        if self._task is not None and self._task.done() and not self._records and self.room.loaded:
            self._task = self.room.start(self._work_out())  # the last try met a limit or an outage

    def _update(self) -> None:
        if not self._wanted:
            return
        room, rounds = self.room, list_rounds(self.room.state)
        room.broadcaster.announce("rounds", encode(PastRounds(rounds=rounds)) if rounds else b"")
        if room.state.round.over:
            self._task = room.start(self._work_out())

    async def _work_out(self) -> None:
        room = self.room
        round, payer = room.state.opening.round, room.shares.payer()
        try:
            with RoundRecords.reading(room.services, room.game, room.state, round, payer) as found:
                self._records = await found.records()
        except (Refusal, StoreError):
            return
        self._announce()

    def _announce(self) -> None:
        for team in self._records:
            recap = _recap(self._records, team, self.room.state)
            self.room.broadcaster.announce("recap", encode(recap), feed=team)


def _recap(records: dict[int, Record], team: int, state: GameState) -> Recap:
    record = records[team]
    hits, winners = record.hits[-1:], record.race.winners if record.race else []
    named = {hit.player for hit in hits} | {flag[0] for hit in hits for flag in hit.wrong_flags}
    return Recap(
        round=record.round,
        team=team or None,
        bbbv=record.bbbv,
        bbbv_solved=record.bbbv_solved,
        hits=hits,
        players=without_erased_names([each for each in record.players if each.id in named], state),
        pace=_pace(record, team, state),
        winner_pace=_pace(records[winners[0]], winners[0], state) if winners else None,
    )


def _pace(record: Record, team: int, state: GameState) -> Pace:
    ended_at = state.mode.out_at.get(team, record.ended_at or 0)
    return Pace(team or None, record.bbbv_solved, ended_at - (record.started_at or 0))
