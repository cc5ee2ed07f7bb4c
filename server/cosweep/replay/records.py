"""Works a finished round out once, however many ask for it, and keeps the result for a while."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator

from cosweep.core.errors import RateLimited
from cosweep.core.geometry import Size
from cosweep.core.minefield import Minefield
from cosweep.game.modes import NO_TEAM
from cosweep.game.standings import PastRound
from cosweep.game.state import GameState
from cosweep.protocol import encode
from cosweep.protocol.records import Record
from cosweep.replay.reading import find_round, lost, read_round
from cosweep.replay.replay import Chunk, Replay
from cosweep.runtime import costs
from cosweep.runtime.services import Services

_TURN_SECONDS = 0.002
_OBJECT_BYTES = 4  # in memory, for each byte of a record's JSON


class RoundRecords:
    """The record of each board of one round. It holds mines: show it through `secrecy`.

    The work goes on for as long as someone is `reading`, at the cost of their shares.
    """

    def __init__(self, services: Services, game: str, past: PastRound) -> None:
        self.past = past
        self.mines: bytes | None = None  # packed
        self.date: str | None = None  # of a daily board
        self.size = 0  # in bytes, once the work is done
        self._services, self._game = services, game
        self.key = _key(game, past)
        self._chunks: dict[int, list[Chunk]] = {}  # by team
        self._records: dict[int, Record] = {}  # by team, the first placed first
        self._played = False  # whether the log has been seen to hold the round's end
        self._readers: list[str] = []
        self._progress = asyncio.Event()
        self._task = asyncio.create_task(self._work())
        self._task.add_done_callback(self._finish)

    @classmethod
    @contextlib.contextmanager
    def reading(
        cls, services: Services, game: str, state: GameState, round: int, address: str
    ) -> Iterator["RoundRecords"]:
        """Raises unless the game's state now shows that this round is finished and kept."""
        past = find_round(state, round)
        self: RoundRecords | None = services.records.get(_key(game, past))
        if self is None:
            self = cls(services, game, past)
            services.records.put(self.key, self, 0)
        self._readers.append(address)
        try:
            yield self
        finally:
            self._readers.remove(address)
            if not self._readers and self._task.cancel():
                self._forget()

    async def records(self) -> dict[int, Record]:
        """By team, the first placed first. They lack `layout`, and all readers share them."""
        await asyncio.wait([self._task])
        self._task.result()
        return self._records

    async def record(self, asked: int | None) -> Record:
        team = await self.team(asked)
        return self._records[team]

    async def moves(self, asked: int | None) -> AsyncIterator[Chunk]:
        """A `Track`'s chunks. Outside a race they come while the work goes on."""
        sent = 0
        while not self._task.done():
            if sent < len(chunks := self._chunks.get(NO_TEAM, ())):
                yield chunks[sent]
                sent += 1
            else:
                await self._progress.wait()
        team = await self.team(asked)
        for chunk in self._chunks[team][sent:]:
            yield chunk

    async def minefield(self) -> Minefield | None:
        """This waits for no verdict. None if the round never had its first reveal."""
        while not (self._played or self._task.done()):
            await self._progress.wait()
        if not self._played:
            self._task.result()
        if self.mines is None:
            return None
        return Minefield.unpack(Size(self.past.rows, self.past.cols), self.mines)

    async def team(self, asked: int | None) -> int:
        """The team asked for if it raced, and otherwise the first placed."""
        records = await self.records()
        return asked if asked is not None and asked in records else next(iter(records))

    async def _work(self) -> bool:
        """Returns whether the verdicts are all there."""
        with await self._services.quotas.replays.acquire(self._payer()):
            replay = await self._play()
            tracks, places = replay.tracks, replay.state.mode.places()
            for team in sorted(tracks, key=lambda team: places.get(team, 0)):
                self._records[team] = await replay.record(self.past, team)
            try:
                for track in tracks.values():
                    await track.post_mortem.judge(self._services.solver, self._payer())
            except RateLimited:
                return False
            return True

    async def _play(self) -> Replay:
        past, replay = self.past, None
        await self._spend(past.rows * past.cols * costs.DEALT_CELL)
        prepaid = _TURN_SECONDS
        async for number, batch in read_round(self._services.store, self._game, past):
            if replay is None:
                replay = Replay(GameState.start(number, batch, 0))
                self.date = replay.state.mode.settings.date
                continue
            for event in batch.events:
                spans = replay.take(number, batch.at, event)
                prepaid -= costs.REPLAYED_EVENT + costs.cascades(spans)
                if prepaid < 0:
                    self._publish(replay)
                    await self._spend(_TURN_SECONDS - prepaid)
                    prepaid = _TURN_SECONDS
        if replay is None or not (replay.state.round.over or past.status == "abandoned"):
            raise lost()
        for track in replay.tracks.values():
            track.flush()
        self.mines = replay.minefield.pack() if replay.minefield else None
        self._played = True
        self._publish(replay)
        return replay

    def _publish(self, replay: Replay) -> None:
        self._chunks = {team: track.chunks for team, track in replay.tracks.items()}
        self._wake()

    async def _spend(self, seconds: float) -> None:
        await self._services.quotas.spend(self._payer(), seconds)
        await asyncio.sleep(0)

    def _payer(self) -> str:
        """The least busy reader, so that a greedy one holds up no other."""
        return min(set(self._readers), key=self._services.quotas.work.delay)

    def _finish(self, task: asyncio.Task[bool]) -> None:
        self._wake()
        if task.cancelled() or task.exception() or not task.result():
            self._forget()
            return
        chunks = [chunk.data for track in self._chunks.values() for chunk in track]
        self.size = sum(map(len, (*chunks, self.mines or b"")))
        self.size += _OBJECT_BYTES * len(encode(self._records)) + 2048
        self._services.records.put(self.key, self, self.size)

    def _wake(self) -> None:
        self._progress.set()
        self._progress.clear()

    def _forget(self) -> None:
        if self._services.records.get(self.key) is self:
            self._services.records.discard(self.key)


def _key(game: str, past: PastRound) -> tuple[object, ...]:
    """With its times, since after a failover other entries can take the same numbers."""
    return game, past.round, past.first, past.last, past.started_at, past.ended_at
