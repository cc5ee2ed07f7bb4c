"""Three processes and six clients in one game. The seed decides every move and every mishap."""

import asyncio
import random
from collections import Counter

from cosweep.game import entries
from cosweep.game.apply import apply
from cosweep.game.state import GameState
from cosweep.live.registry import Registry
from cosweep.live.settings import check_settings
from cosweep.runtime.limits import Limits
from tests.faults.simulation.clients import Visitor, view
from tests.faults.simulation.clock import run_in_virtual_time
from tests.faults.simulation.log import Link, ShakyLog, Weather
from tests.support.logs import replay, snapshot_of

SIDE = 8
BOARD = {"rows": SIDE, "cols": SIDE, "mines": 12, "lives": 4, "seed": 1}


def simulate(seed, wrap_log=lambda log: log):
    """Raises an AssertionError if a promise is broken."""
    return run_in_virtual_time(Storm(seed, wrap_log).run())


class Storm:
    storm_seconds = 8
    calm_seconds = 15
    settings = BOARD

    def __init__(self, seed, wrap_log=lambda log: log):
        self.dice = dice = random.Random(seed)
        self.log = ShakyLog(dice, wrap_log)
        self.limits = Limits(rounds_kept=dice.choice([0, 1, 20])).for_load_tests()
        self.visitors = []
        self.storming = True
        self._tried = set()

    async def run(self):
        dice, log = self.dice, self.log
        self.processes = [Registry(Link(log), self.limits) for _ in range(3)]
        clients = [asyncio.create_task(client) for client in await self.clients()]
        log.replicate()
        # Each run has its own few kinds of trouble, since one kind can hide another.
        log.weather = Weather(dice.choice([0.002, 0.1]), *dice.choices([0, 0, 0.05, 0.3], k=4))
        mishaps = [m for m in (self._kill, self._cut_off, log.rewind) if log.befalls(0.6)]
        try:
            await self._storm([*mishaps, log.replicate, log.replicate])
            self.storming, log.weather = False, Weather()
            await asyncio.sleep(self.calm_seconds)
            for client in filter(asyncio.Task.done, clients):
                client.result()
            self.audit(present=len(clients))
        finally:
            # Else a second failure is logged when its task is freed, during some later test.
            for task in [*clients, *(visitor.reader for visitor in self.visitors)]:
                task.cancel()
            for process in self.processes:
                process.close()
            log.close()
        return self

    async def clients(self):
        self.game = await self.processes[0].create(await check_settings(self.settings))
        keys = [self.game.host_key] * 2 + [self.game.play_key] * 3 + [None]
        return map(self._client, keys)

    async def _storm(self, mishaps):
        for _ in range(self.storm_seconds * 10):
            await asyncio.sleep(0.1)
            self.dice.choice(mishaps)()

    def _kill(self):
        if self.log.befalls(0.1):
            self.processes.pop(self.dice.randrange(3)).close()
            self.processes.append(Registry(Link(self.log), self.limits))

    def _cut_off(self):
        if self.log.reachable and self.log.befalls(0.05):
            self.log.reachable = False
            seconds = self.dice.choice([0.3, 0.3, 6])
            asyncio.get_running_loop().call_later(seconds, setattr, self.log, "reachable", True)

    async def _client(self, key):
        token, refused = None, False
        while True:
            self.visitors.append(visitor := Visitor(self.game.id, self.dice.choice(self.processes)))
            if key not in (None, self.game.host_key):  # a removal replaces the invite
                key = replay(self.log.history).roster.play_key if refused else key
            await visitor.say("hello", v=1, key=key, token=token)
            while visitor.connected:
                await asyncio.sleep(self.dice.random() / 5 if self.storming else 1)
                token = visitor.welcome["token"] if visitor.welcome else token
                if visitor.state and self.storming:
                    await self.act(visitor)
            refused = visitor.pipe.close_code == 4403

    async def next_round(self, visitor):
        await visitor.send("new_round", deal=visitor["deal"])

    async def act(self, visitor):
        if visitor.id is None:
            return
        dice, deal = self.dice, visitor["deal"]
        kind = dice.choice(["reveal", "reveal", "flag", "flag", "chord"])
        row, col = dice.randrange(SIDE), dice.randrange(SIDE)
        if self.log.befalls(0.02):
            visitor.pipe.close(1001)
        elif self.log.befalls(0.02 if visitor["status"] == "ongoing" else 0.5):
            await self.next_round(visitor)
        # No move is made twice, so that each can be found in the log.
        elif (move := (kind, deal, row, col)) not in self._tried:
            self._tried.add(move)
            number = await visitor.send(kind, deal=deal, row=row, col=col, on=dice.random() < 0.8)
            visitor.commands[number] = move

    @staticmethod
    def taken(history, kind):
        """The events of this kind that `apply` did not refuse."""
        state = GameState.start(1, entries.decode(history[0].data), 0)
        for position, data in history[1:]:
            refused = apply(state, position.number, batch := entries.decode(data), 0).refusals
            yield from (
                e for n, e in enumerate(batch.events) if type(e) is kind and n not in refused
            )

    def audit(self, present):
        histories = [*self.log.lost_histories, self.log.history]
        truths = [_views(history) for history in histories]
        moves = [_moves(history) for history in histories]
        assert all(count == 1 for m in moves for count in m.values()), "a move was stored twice"

        here = [visitor for visitor in self.visitors if visitor.connected and visitor.state]
        assert len(here) == present, "a client never got back in"
        for visitor in here:
            assert visitor.runs[-1][-1] in truths[-1][-1], "a client ends on another board"
            assert visitor.acked >= max(visitor.commands, default=0), "a command is not settled"

        truths, stored = [set().union(*truth) for truth in truths], set().union(*moves)
        for visitor in self.visitors:
            for run in visitor.runs:
                assert any(truth.issuperset(run) for truth in truths), "a client saw a fork"
            for number, move in visitor.commands.items():
                # A reveal of an open cell needs no entry.
                if number <= visitor.acked and number not in visitor.errors and move[0] != "reveal":
                    assert move in stored, "an acknowledged move was never stored"


def _views(history):
    """What a client may be shown after each entry."""
    state = GameState.start(1, entries.decode(history[0].data), 0)
    views = [_of_each_feed(state)]
    for position, data in history[1:]:
        apply(state, position.number, entries.decode(data), 0)
        if state.seq == position.number:
            views.append(_of_each_feed(state))
    return views


def _of_each_feed(state):
    return {view(snapshot_of(state, feed)) for feed in state.mode.feeds}


def _moves(history):
    kinds = {entries.Flag: "flag", entries.Chord: "chord"}
    return Counter(
        (kinds.get(type(event), "reveal"), event.deal, event.row, event.col)
        for entry in history
        for event in entries.decode(entry.data).events
        if isinstance(event, entries.Move)
    )
