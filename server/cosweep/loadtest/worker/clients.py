"""The clients of one worker process, through the three stages of a run."""

import asyncio
import contextlib
import math
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from cosweep.client.links import Link
from cosweep.client.mirror import Mirror
from cosweep.loadtest.board import TargetQueue
from cosweep.loadtest.counters import Recorder
from cosweep.loadtest.ipc import Compared, Join, Played, Tick
from cosweep.loadtest.plan import Assignment, Plan, server_of
from cosweep.loadtest.violations import LostMove
from cosweep.loadtest.worker.client import Client, now
from cosweep.loadtest.worker.player import Player, PlayerContext
from cosweep.loadtest.worker.timetable import Timetable, keep_timetables
from cosweep.loadtest.worker.watcher import TimedWatcher
from cosweep.protocol import Snapshot

JOINING_AT_ONCE = 16
TIMED_WATCHERS = 16  # of a game; timing them all would cost more than the server's sending
LAST_CALL_SECONDS = 0.05  # for a command that falls due just before the end
POLL_SECONDS = 0.002
# With --reconnect, how far back a loss can be traced.
REVEALS_KEPT, ROUNDS_KEPT = 20_000_000, 1000


class ClientGroup:
    def __init__(self, request: Join, tasks: asyncio.TaskGroup) -> None:
        self._request = request
        self._plan = request.plan
        self._tasks = tasks
        self._recorder = Recorder()
        self._stopped = asyncio.Event()
        self._players: dict[tuple[int, int], Player] = {}  # by game and number
        self._clients = [
            (assignment.game, client)
            for assignment in request.assignments
            for client in self._make_clients(assignment)
        ]

    async def join(self) -> None:
        async def join_in_turn() -> None:
            for _, client in waiting:
                await client.join()
                self._tasks.create_task(client.stay(self._plan.reconnect))

        waiting = iter(self._clients)
        async with asyncio.TaskGroup() as joining:
            for _ in range(JOINING_AT_ONCE):
                joining.create_task(join_in_turn())

    async def play(self, duration: float, report: Callable[[Tick], None]) -> Played:
        """Plays until the duration is over or `stop` is called, then lets everything settle."""
        self._recorder.read()  # what was left of a warm-up
        plan, start, cpu_before = replace(self._plan, duration=duration), now(), time.process_time()
        timetables = []
        for (game, number), player in self._players.items():
            timetable = Timetable.of(plan, game, number, start) if plan.rate else None
            timetables += [(timetable, player.act)] if timetable else []
            player.start(timetable)
        keeping = asyncio.create_task(keep_timetables(timetables, plan.duration, self._recorder))
        played = await self._report_ticks(plan, start, report)
        if played == plan.duration:
            await asyncio.wait([keeping], timeout=LAST_CALL_SECONDS)
        keeping.cancel()
        for player in self._players.values():
            player.stop()

        await self._wait_for_all(player.is_settled for player in self._players.values())
        seconds = now() - start
        busy = (time.process_time() - cpu_before) / seconds
        await self._wait_for_all(
            client.is_settled for _, client in self._clients if not isinstance(client, Player)
        )
        for _, client in self._clients:
            client.check_settled()
        planned = played if self._stopped.is_set() else plan.duration
        unsent = sum(max(0, each.turns_within(planned) - each.sent) for each, _ in timetables)
        return Played(seconds, busy, unsent)

    def stop(self) -> None:
        self._stopped.set()

    async def compare(self, snapshots: dict[int, Snapshot]) -> Compared:
        """A game is missing from `snapshots` if no server would show it."""
        finals = {game: Mirror(snapshot) for game, snapshot in snapshots.items()}
        pairs = [(client, finals[game]) for game, client in self._clients if game in finals]
        await self._wait_for_all(partial(client.has_caught_up, final) for client, final in pairs)
        for client, final in pairs:
            client.compare(final)
        violations = [client.violation for _, client in self._clients if client.violation]
        lost = [
            LostMove(
                player.name, self._request.games[game].id, round, *divmod(cell, self._plan.cols)
            )
            for (game, _), player in self._players.items()
            for round, cell in player.lost
        ]
        return Compared(self._recorder.read(), violations, lost)

    async def _report_ticks(
        self, plan: Plan, start: float, report: Callable[[Tick], None]
    ) -> float:
        """Returns the seconds that were played."""
        played = 0.0
        for step in range(math.ceil(plan.duration / plan.tick_seconds)):
            played = min((step + 1) * plan.tick_seconds, plan.duration)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._stopped.wait(), start + played - now())
                played = min(played, round(now() - start, 3))
            report(Tick(played, self._recorder.read()))
            if self._stopped.is_set() or all(p.violation for p in self._players.values()):
                break
        return played

    async def _wait_for_all(self, conditions: Iterable[Callable[[], bool]]) -> None:
        """Wait for each in turn, but no longer in all than the plan's timeout."""
        deadline = now() + self._plan.timeout
        for holds in conditions:
            while not holds() and now() < deadline:
                await asyncio.sleep(POLL_SECONDS)

    def _make_clients(self, assignment: Assignment) -> Iterator[Client]:
        plan, board, game = self._plan, self._request.board, assignment.game
        created = self._request.games[game]
        stride = math.ceil(len(assignment.watchers) / TIMED_WATCHERS)
        watchers = [
            (Client if place % stride else TimedWatcher)(
                f"game {game + 1}, a watcher",
                self._links(game, plan.players + number, None),
                self._recorder,
            )
            for place, number in enumerate(assignment.watchers)
        ]
        timed = [watcher for watcher in watchers if isinstance(watcher, TimedWatcher)]
        shared = TargetQueue(
            [c for n in assignment.players for c in board.targets[n :: plan.players]]
        )
        fitting = REVEALS_KEPT // (plan.games * len(board.targets))
        rounds_kept = max(2, min(fitting, ROUNDS_KEPT)) if plan.reconnect else 1
        for number in assignment.players:
            queue = TargetQueue(board.targets) if plan.fight else shared
            context = PlayerContext(
                board, queue, timed, self._recorder, rounds_kept, plan.reconnect, plan.mix
            )
            links = self._links(game, number, created.play_key if number else created.host_key)
            player = Player(f"game {game + 1}, player {number + 1}", links, number, context)
            self._players[game, number] = player
            yield player
        yield from watchers

    def _links(self, game: int, client: int, key: str | None) -> list[Link]:
        """The game on every server, starting with this client's own."""
        servers, id = self._request.servers, self._request.games[game].id
        own = server_of(game, client, len(servers))
        return [Link(server, id, key) for server in servers[own:] + servers[:own]]
