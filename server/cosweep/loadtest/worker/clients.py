"""The clients of one worker process, through the three stages of a run."""

import asyncio
import contextlib
import math
import time
from collections.abc import Callable, Coroutine, Iterable, Iterator
from functools import partial
from typing import Any

from cosweep.client.connection import Connection
from cosweep.client.links import Link
from cosweep.loadtest.board import TargetQueue
from cosweep.loadtest.counters import Recorder
from cosweep.loadtest.ipc import Compared, Join, Played, Tick
from cosweep.loadtest.plan import Assignment
from cosweep.loadtest.worker.client import Client, TimedWatcher, now
from cosweep.loadtest.worker.player import Player, PlayerContext
from cosweep.protocol import Snapshot

JOINING_AT_ONCE = 16
TIMED_WATCHERS = 16  # of a game; timing them all would cost more than the server's sending
LAST_CALL_SECONDS = 0.05  # for a command that falls due just before the end

Job = Coroutine[Any, Any, None]


class ClientGroup:
    def __init__(self, request: Join, listeners: asyncio.TaskGroup) -> None:
        self._request = request
        self._plan = request.plan
        self._listeners = listeners
        self._recorder = Recorder()
        self._join_slots = asyncio.Semaphore(JOINING_AT_ONCE)
        self._clients: list[tuple[int, Client]] = []  # with its game
        self._players: dict[tuple[int, int], Player] = {}  # by game and seat number

    async def join(self) -> None:
        async with asyncio.TaskGroup() as joining:
            for assignment in self._request.assignments:
                for job in self._connections(assignment):
                    joining.create_task(job)

    async def play(self, report: Callable[[Tick], None]) -> Played:
        plan, players = self._plan, self._players.values()
        start, cpu_before = now(), time.process_time()
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(job) for job in self._jobs(start)]
            for step in range(math.ceil(plan.duration / plan.tick_seconds)):
                end = start + min((step + 1) * plan.tick_seconds, plan.duration)
                await asyncio.sleep(end - now())
                report(Tick(self._recorder.read()))
                if all(player.violation for player in players):
                    break
            if plan.rate and any(player.unsent for player in players):
                await asyncio.sleep(LAST_CALL_SECONDS)
            for task in playing:
                task.cancel()
        await self._wait_for_all(player.settle for player in players)
        seconds = now() - start
        for player in players:
            player.check_settled()
        busy = (time.process_time() - cpu_before) / seconds
        return Played(seconds, busy, unsent=sum(player.unsent for player in players))

    async def compare(self, finals: dict[int, Snapshot]) -> Compared:
        """A game is missing from `finals` if the server would not show it."""
        clients = [(client, finals[game]) for game, client in self._clients if game in finals]
        await self._wait_for_all(partial(client.catch_up, final) for client, final in clients)
        for client, final in clients:
            client.compare(final)
        violations = [client.violation for _, client in self._clients if client.violation]
        return Compared(self._recorder.read(), violations)

    def _connections(self, assignment: Assignment) -> Iterator[Job]:
        plan, board = self._plan, self._request.board
        timed: list[TimedWatcher] = []
        shared = TargetQueue(
            [c for n in assignment.players for c in board.targets[n :: plan.players]]
        )
        for number in assignment.players:
            queue = TargetQueue(board.targets) if plan.fight else shared
            yield self._connect_player(
                assignment.game, number, PlayerContext(board, queue, timed, self._recorder)
            )
        stride = math.ceil(assignment.watchers / TIMED_WATCHERS)
        for number in range(assignment.watchers):
            yield self._connect_watcher(assignment.game, timed if number % stride == 0 else None)

    async def _connect_player(self, game: int, number: int, context: PlayerContext) -> None:
        created = self._request.games[game]
        key = created.play_key if number else created.host_key
        opened = await self._connect(game, key, f"Load {number + 1}")
        player = Player(f"game {game + 1}, player {number + 1}", *opened, context)
        self._players[game, number] = player
        self._add(game, player)

    async def _connect_watcher(self, game: int, timed: list[TimedWatcher] | None) -> None:
        name, opened = f"game {game + 1}, a watcher", await self._connect(game)
        if timed is None:
            self._add(game, Client(name, *opened))
        else:
            timed.append(TimedWatcher(name, *opened, self._recorder))
            self._add(game, timed[-1])

    async def _connect(
        self, game: int, key: str | None = None, name: str | None = None
    ) -> tuple[Connection, Snapshot]:
        link = Link(self._request.server, self._request.games[game].id, key)
        async with self._join_slots:
            return await Connection.open(link, name=name)

    def _add(self, game: int, client: Client) -> None:
        self._clients.append((game, client))
        self._listeners.create_task(client.listen())

    def _jobs(self, start: float) -> Iterator[Job]:
        plan = self._plan
        for (game, number), player in self._players.items():
            if number == 0:
                yield player.keep_rounds_going()
            if plan.rate is None:
                yield player.play_closed_loop()
                continue
            interval = plan.games * plan.players / plan.rate
            # Players take turns evenly, but those who fight all strike at once.
            turn = game / plan.games
            offset = turn if plan.fight else (number + turn) / plan.players
            count = math.ceil(plan.duration / interval - offset)
            yield player.play_at_fixed_rate(start + offset * interval, interval, count)

    async def _wait_for_all(self, waits: Iterable[Callable[[], Job]]) -> None:
        """Wait for them all, but no longer than the plan's timeout."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self._plan.timeout):
                for wait in waits:
                    await wait()
