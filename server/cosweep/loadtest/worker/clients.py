"""One worker process's clients in games."""

import asyncio
import math
from collections.abc import Iterator
from functools import partial

from cosweep.client.links import Link
from cosweep.client.mirror import Mirror
from cosweep.loadtest.board import TargetQueue
from cosweep.loadtest.ipc import Compared, Join
from cosweep.loadtest.plan import Assignment, server_of
from cosweep.loadtest.violations import LostMove
from cosweep.loadtest.worker.client import Client
from cosweep.loadtest.worker.group import Group
from cosweep.loadtest.worker.player import Player, PlayerContext
from cosweep.loadtest.worker.watcher import TimedWatcher
from cosweep.protocol import Snapshot

TIMED_WATCHERS = 16  # of a game; timing them all would cost more than the server's sending
# With --reconnect, how far back a loss can be traced.
REVEALS_KEPT, ROUNDS_KEPT = 20_000_000, 1000


class ClientGroup(Group):
    _clients: list[tuple[int, Client]]
    _players: dict[tuple[int, int], Player]

    def __init__(self, request: Join, tasks: asyncio.TaskGroup) -> None:
        super().__init__(request.plan, tasks)
        self._request = request
        self._players = {}
        self._clients = [
            (assignment.game, client)
            for assignment in request.assignments
            for client in self._make_clients(assignment)
        ]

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
