"""A load test from start to finish: create the games, direct the workers, add up."""

import contextlib
import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec.structs import replace

from cosweep.loadtest import processes, server_metrics
from cosweep.loadtest.board import KnownBoard
from cosweep.loadtest.counters import Counters
from cosweep.loadtest.interrupt import Interrupt
from cosweep.loadtest.ipc import Compare, Compared, Join, JoinWorld, Play, Played, Stop, Tick
from cosweep.loadtest.plan import MIN_SECONDS, Assignment, LoadError, Plan, server_of
from cosweep.loadtest.processes import Worker
from cosweep.loadtest.report.model import Report, Server, TimelinePoint
from cosweep.loadtest.report.summary import Measurements, summarise
from cosweep.loadtest.server_api import ServerApi, ServerGroup
from cosweep.loadtest.violations import Violation
from cosweep.open_files import allow_many_sockets
from cosweep.protocol import Created, Snapshot

Workers = dict[Worker, list[Assignment]]


class Progress(Protocol):
    def stage(self, doing: str) -> None: ...

    def point(self, point: TimelinePoint) -> None: ...


class LoadTest(contextlib.ExitStack):
    """Runs plans against the servers at `urls`, or against one of its own if there are none.

    However its `with` block ends, no process is left.
    """

    def __init__(
        self, urls: Sequence[str], redis_url: str | None, progress: Progress, interrupt: Interrupt
    ) -> None:
        super().__init__()
        self._urls = list(urls)
        self._redis_url = redis_url
        self._progress = progress
        self._interrupt = interrupt
        allow_many_sockets()

    def run(self, plan: Plan) -> Report:
        """One run, on new games. An interrupted one reports what it has."""
        measured = Measurements()
        with contextlib.ExitStack() as stack, self._interrupt.aborting():
            if not self._interrupt.requested:
                workers = {stack.enter_context(processes.worker()): s for s in plan.shares()}
                servers = ServerGroup(self._start_servers(plan))
                stack.callback(servers.close)
                if plan.world:
                    self._progress.stage("Waiting for the world")
                    world = servers.world()
                    plan = replace(plan, rows=world.rows, cols=world.cols, mines=world.mines)
                self._measure(plan, workers, servers, measured)
        measured.interrupted = self._interrupt.requested
        return summarise(plan, measured)

    def _start_servers(self, plan: Plan) -> list[str]:
        if not self._urls:
            self._progress.stage("Starting a server")
            server = processes.own_server(self._redis_url, plan.rows if plan.world else 0)
            self._urls = [self.enter_context(server)]
        return self._urls

    def _measure(
        self, plan: Plan, workers: Workers, servers: ServerGroup, measured: Measurements
    ) -> None:
        measured.servers = _describe(plan, servers.apis)
        board, games = None, []
        if not plan.world:
            self._progress.stage("Creating games")
            board = KnownBoard.lay(plan.rows, plan.cols, plan.mines, plan.mix)
            games = servers.create(board.layout, plan.games)

        self._progress.stage(f"Connecting {plan.clients:,} clients")
        for worker, assignments in workers.items():
            if board is None:
                worker.send(JoinWorld(self._urls, plan, *assignments))
            else:
                own_games = {each.game: games[each.game] for each in assignments}
                worker.send(Join(self._urls, plan, board, assignments, own_games))
        for worker in workers:
            worker.receive()

        def useful_reveals(finals: dict[int, Snapshot]) -> int:
            return sum(board.useful_reveals(f.round, f.board) for f in finals.values() if board)

        useful_before = 0
        if plan.warmup:
            self._progress.stage("Warming up")
            self._play(list(workers), max(plan.warmup, MIN_SECONDS), Measurements(), lambda _: None)
            useful_before = useful_reveals(_final_snapshots(servers, games, plan, Measurements()))

        self._progress.stage("Playing")
        readings = [api.metrics() for api in servers.apis]
        if not self._interrupt.requested:
            self._play(list(workers), plan.duration, measured, self._progress.point)
        for server, api, before in zip(measured.servers, servers.apis, readings, strict=True):
            server.metrics = server_metrics.between(before, before and api.metrics())

        self._progress.stage("Checking")
        finals = _final_snapshots(servers, games, plan, measured)
        if games and len(finals) == len(games):
            measured.useful = max(0, useful_reveals(finals) - useful_before)
        _compare(workers, finals, measured)
        measured.requests_limited = any(api.was_limited for api in servers.apis)

    def _play(
        self,
        workers: list[Worker],
        seconds: float,
        measured: Measurements,
        on_point: Callable[[TimelinePoint], None],
    ) -> None:
        def stop() -> None:
            for worker in workers:
                worker.send(Stop())

        for worker in workers:
            worker.send(Play(seconds))
        self._interrupt.first_call(stop)
        playing, began = workers, 0.0
        while playing:
            replies = {worker: worker.receive() for worker in playing}
            measured.workers += [each for each in replies.values() if isinstance(each, Played)]
            ticks = {worker: each for worker, each in replies.items() if isinstance(each, Tick)}
            playing, counters = list(ticks), Counters()
            for tick in ticks.values():
                counters.merge(tick.counters)
            measured.total.merge(counters)
            if (ended := max((tick.at for tick in ticks.values()), default=0)) > began:
                measured.timeline.append(TimelinePoint.of(counters, began, ended))
                on_point(measured.timeline[-1])
                began = ended


def _describe(plan: Plan, apis: Sequence[ServerApi]) -> list[Server]:
    clients = itertools.product(range(plan.games), range(plan.players + plan.watchers))
    spread = Counter((server_of(game, n, len(apis)), n < plan.players) for game, n in clients)
    return [
        Server(api.host, api.store(), spread[number, True], spread[number, False])
        for number, api in enumerate(apis)
    ]


def _final_snapshots(
    servers: ServerGroup, games: list[Created], plan: Plan, measured: Measurements
) -> dict[int, Snapshot]:
    """A server that fails now still gets its report, which is when one is most wanted."""
    finals = {}
    for number, game in enumerate(games):
        try:
            final = servers.snapshot(game.id, plan.timeout if plan.reconnect else 0)
        except LoadError as error:
            detail = f"The server's board could not be read. {error}"
            measured.violations.append(Violation("boards_equal", f"game {number + 1}", detail))
            break
        if final is None:
            detail = "The server no longer has this game."
            measured.violations.append(Violation("boards_equal", f"game {number + 1}", detail))
        else:
            finals[number] = final
    return finals


def _compare(workers: Workers, finals: dict[int, Snapshot], measured: Measurements) -> None:
    for worker, assignments in workers.items():
        worker.send(Compare({a.game: finals[a.game] for a in assignments if a.game in finals}))
    for worker in workers:
        compared = worker.receive()
        assert isinstance(compared, Compared)
        measured.total.merge(compared.rest)
        measured.violations += compared.violations
        measured.lost += compared.lost
    measured.checked = True
