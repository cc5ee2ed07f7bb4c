"""One worker process's clients in the world."""

import asyncio
import math
from collections.abc import Callable

from cosweep.client import ClientError, WorldClient, join_world
from cosweep.client.links import Link
from cosweep.client.world import world_link
from cosweep.loadtest.ipc import Compared, JoinWorld, Played, Tick
from cosweep.loadtest.plan import server_of
from cosweep.loadtest.worker.checks import CheckFailed
from cosweep.loadtest.worker.client import now
from cosweep.loadtest.worker.group import Group
from cosweep.loadtest.world.digger import Digger
from cosweep.loadtest.world.onlooker import Onlooker, difference
from cosweep.protocol import Snapshot

TIMED_ONLOOKERS = 64
UNREAD_BYTES = 2**30  # that all onlookers together may leave for later
_MOST_UNREAD_BYTES = 2**20  # and one of them
_RECHECK_SECONDS = 0.1


class Crowd(Group):
    """Each onlooker follows a digger, so every window has digging in it."""

    _clients: list[tuple[int, Onlooker]]

    def __init__(self, request: JoinWorld, tasks: asyncio.TaskGroup) -> None:
        plan, share = request.plan, request.assignment
        super().__init__(plan, tasks)
        self._servers = request.servers
        self._diggers = [
            Digger(f"digger {number + 1}", self._link(number), self._recorder)
            for number in share.players
        ]
        stride = math.ceil(len(share.watchers) / TIMED_ONLOOKERS)
        patience = min(UNREAD_BYTES // max(plan.watchers, 1), _MOST_UNREAD_BYTES)
        onlookers = []
        for place, number in enumerate(share.watchers):
            name, link = f"onlooker {number + 1}", self._link(plan.players + number)
            onlookers.append(Onlooker(name, link, self._recorder, patience * bool(place % stride)))
            self._diggers[place % len(self._diggers)].followers.append(onlookers[-1])
        self._clients = [(0, client) for client in (*onlookers, *self._diggers)]
        self._players = dict(zip(((0, n) for n in share.players), self._diggers, strict=True))

    async def join(self) -> None:
        await super().join()
        await self._wait_for_all(digger.is_settled for digger in self._diggers)

    async def play(self, duration: float, report: Callable[[Tick], None]) -> Played:
        for _, client in self._clients:
            client.received = 0
        played = await super().play(duration, report)
        played.received = [client.received for _, client in self._clients]
        return played

    async def compare(self, snapshots: dict[int, Snapshot]) -> Compared:
        """Each window is held against a fresh one, and again for as long as it may be behind."""
        unequal = [client for _, client in self._clients if not client.violation]
        for client in unequal:
            client.catch_up()
            await asyncio.sleep(0)  # the server drops a socket that goes unread for long
        try:
            async with join_world(self._servers[0], patience=self._plan.timeout) as fresh:
                details = await self._differences(fresh, unequal)
                deadline = now() + self._plan.timeout
                while details and now() < deadline:
                    await asyncio.sleep(_RECHECK_SECONDS)
                    details = await self._differences(fresh, list(details))
        except ClientError as error:
            details = dict.fromkeys(unequal, f"No fresh window could be had. {error}")
        for client, detail in details.items():
            client.fail(CheckFailed("boards_equal", detail))
        violations = [client.violation for _, client in self._clients if client.violation]
        return Compared(self._recorder.read(), violations, [])

    async def _differences(
        self, fresh: WorldClient, clients: list[Onlooker]
    ) -> dict[Onlooker, str]:
        details = {}
        for client in sorted(clients, key=lambda client: client.mirror.window):
            asked = client.mirror.asked
            if asked != fresh.board.asked or difference(client.mirror, fresh.board):
                await fresh.look(0, 0, 0, 0)  # so that every cell is sent anew
                await fresh.look(asked.row, asked.col, asked.rows, asked.cols)
            client.catch_up()
            if detail := difference(client.mirror, fresh.board):
                details[client] = detail
        return details

    def _link(self, client: int) -> Link:
        return world_link(self._servers[server_of(0, client, len(self._servers))])
