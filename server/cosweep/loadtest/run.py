"""A load test from start to finish: create the games, direct the workers, add up."""

import contextlib
from typing import Protocol

from cosweep.client.links import host_of
from cosweep.loadtest import processes
from cosweep.loadtest.board import KnownBoard
from cosweep.loadtest.counters import Counters
from cosweep.loadtest.ipc import Compare, Compared, Join, Play, Played, Tick
from cosweep.loadtest.plan import LoadError, Plan
from cosweep.loadtest.processes import Worker
from cosweep.loadtest.report.summary import Measurements, Report, TimelinePoint, summarise
from cosweep.loadtest.server_api import ServerApi
from cosweep.loadtest.violations import Violation
from cosweep.open_files import allow_many_sockets
from cosweep.protocol import Created, Snapshot


class Progress(Protocol):
    def stage(self, doing: str) -> None: ...

    def point(self, point: TimelinePoint) -> None: ...


def run(plan: Plan, url: str | None, redis_url: str | None, progress: Progress) -> Report:
    """Test the server at `url`, or one of our own. However it ends, no process is left."""
    allow_many_sockets()
    shares = plan.shares()
    with contextlib.ExitStack() as stack:
        workers = [stack.enter_context(processes.worker()) for _ in shares]
        if url is None:
            progress.stage("Starting a server")
            url = stack.enter_context(processes.own_server(redis_url))
        api = stack.enter_context(contextlib.closing(ServerApi(url)))
        measured = Measurements(server=host_of(url), store=api.store())

        progress.stage("Creating games")
        board = KnownBoard.lay(plan.rows, plan.cols, plan.mines)
        layout = board.layout
        games = [api.create(layout) for _ in range(plan.games)]

        progress.stage(f"Connecting {plan.clients:,} clients")
        for worker, assignments in zip(workers, shares, strict=True):
            own_games = {assignment.game: games[assignment.game] for assignment in assignments}
            worker.send(Join(url, plan, board, assignments, own_games))
        for worker in workers:
            worker.receive()

        progress.stage("Playing")
        _play(plan, workers, measured, progress)

        progress.stage("Checking")
        finals = _final_boards(api, games, measured)
        measured.useful = sum(board.useful_reveals(t.round, t.board) for t in finals.values())
        for worker, assignments in zip(workers, shares, strict=True):
            worker.send(Compare({t.game: finals[t.game] for t in assignments if t.game in finals}))
        for worker in workers:
            compared = worker.receive()
            assert isinstance(compared, Compared)
            measured.total.merge(compared.rest)
            measured.violations += compared.violations
        measured.requests_limited = api.was_limited
    return summarise(plan, measured)


def _play(plan: Plan, workers: list[Worker], measured: Measurements, progress: Progress) -> None:
    for worker in workers:
        worker.send(Play())
    began = 0.0
    while workers:
        counters, ticking = Counters(), []
        for worker in workers:
            reply = worker.receive()
            if isinstance(reply, Played):
                measured.workers.append(reply)
            elif isinstance(reply, Tick):
                counters.merge(reply.counters)
                ticking.append(worker)
        if workers := ticking:
            ended = min(began + plan.tick_seconds, plan.duration)
            measured.timeline.append(TimelinePoint.of(counters, began, ended))
            measured.total.merge(counters)
            progress.point(measured.timeline[-1])
            began = ended


def _final_boards(
    api: ServerApi, games: list[Created], measured: Measurements
) -> dict[int, Snapshot]:
    """A server that fails now still gets its report, which is when one is most wanted."""
    finals = {}
    for number, game in enumerate(games):
        try:
            finals[number] = api.snapshot(game.id)
        except LoadError as error:
            detail = f"The server's board could not be read. {error}"
            measured.violations.append(Violation("boards_equal", f"game {number + 1}", detail))
            measured.boards_read = False
            break
    return finals
