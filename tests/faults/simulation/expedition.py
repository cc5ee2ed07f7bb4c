"""The same storm over the world, whose visitors also pan, fall behind and lose their seats."""

import asyncio
import functools
from collections import Counter
from dataclasses import replace
from unittest import mock

from cosweep.live.world import journal, tiles
from cosweep.live.world.kind import WORLD
from cosweep.live.world.succession import Succession
from cosweep.store.log import WORLD_LOG
from cosweep.world import entries, rules
from cosweep.world.laying import lay_mines
from tests.faults.simulation.clients import ClientEnd, Pipe
from tests.faults.simulation.clock import run_in_virtual_time
from tests.faults.simulation.storm import Storm
from tests.support.diggers import Digger, true_view
from tests.support.worlds import in_reach

_layout = functools.cache(lay_mines)


def simulate_expedition(seed, wrap_log=lambda log: log):
    """Raises an AssertionError if a promise is broken."""
    expedition = Expedition(seed, wrap_log)
    with (
        mock.patch.object(Succession, "_lay", expedition.lay),
        mock.patch.object(journal, "UNSAVED_BYTES", 1500),
        mock.patch.multiple(tiles, TILE_SIDE=6, CHANGES_KEPT=2),
    ):
        return run_in_virtual_time(expedition.run())


class PipedDigger(Digger):
    """It remembers each cell that it was shown, and each move that was acknowledged."""

    def __init__(self, registry):
        self.registry = registry
        self.pipe = Pipe(WORLD_LOG, registry, WORLD)
        self.moves = {}  # deal and cell, by command
        self.last_sent = 0
        self.shown = set()  # deal, cell and character
        self.early_acks = 0  # that came before their move's effect
        self.looked_after = 0  # the last command before the window moved
        super().__init__(ClientEnd(self.pipe))

    @property
    def connected(self):
        if self.reader.done():
            self.reader.result()
        return self.pipe.close_code is None

    async def send(self, kind, **fields):
        self.last_sent = await super().send(kind, **fields)
        return self.last_sent

    async def pan(self, **window):
        self.sight.look(**window)
        self.looked_after = self.last_sent
        await self.say("look", **window)

    def fall_behind(self, behind):
        self.pipe.backlogged = behind
        if not behind:
            self.pipe.session.drained()

    def _take(self, message):
        before = self.acked
        super()._take(message)
        if message["type"] in ("tile", "diff"):
            self.shown |= {(self["deal"], *cell) for cell in self.sight.cells.items()}
        for number in range(max(before, self.looked_after) + 1, self.acked + 1):
            deal, cell = self.moves.get(number, (None, None))
            if deal == self["deal"] and number not in self.errors and cell in self.sight.window():
                self.early_acks += self.sight.cells.get(cell, "#") == "#"


class Expedition(Storm):
    def __init__(self, seed, wrap_log):
        super().__init__(seed, wrap_log)
        self.limits = replace(self.limits, world_side=20, world_pause_seconds=0.5, world_seats=5)

    async def lay(self, side):
        await asyncio.sleep(self.dice.choice([0.01, 0.3, 1]))
        return _layout(side, b"%d" % self.dice.randrange(3))

    async def clients(self):
        return [self._client(digs) for digs in (True, True, True, True, False)]

    async def _client(self, digs):
        token = None
        while True:
            self.visitors.append(visitor := PipedDigger(self.dice.choice(self.processes)))
            await visitor.say("hello", v=1, token=token)
            while visitor.connected:
                await asyncio.sleep(self.dice.random() / 5 if self.storming else 1)
                token = visitor.token if visitor.heard("seat") else token
                if not self.storming:
                    visitor.fall_behind(False)
                elif visitor.sight.world and visitor.connected:
                    await self._wander(visitor)
                    if digs:
                        await self._dig(visitor)
            token = None if self.log.befalls(0.3) else token

    async def _wander(self, visitor):
        dice = self.dice
        if self.log.befalls(0.1):
            visitor.fall_behind(not visitor.pipe.backlogged)
        if self.log.befalls(0.15) or not visitor.sight.window():
            row, col = dice.randrange(-4, 16), dice.randrange(-4, 16)
            await visitor.pan(row=row, col=col, rows=dice.randrange(25), cols=dice.randrange(25))
        if self.log.befalls(0.02):
            visitor.pipe.close(1001)

    async def _dig(self, visitor):
        room = visitor.registry.actor(WORLD, WORLD_LOG).room if visitor.connected else None
        if not (room and room.loaded and room.state.status == "ongoing"):
            return
        if visitor.id is None or self.log.befalls(0.05):
            await visitor.send("find" if visitor.id else "sit")
        mine, deal = self.log.befalls(0.2), room.state.deal
        kind = "flag" if mine != self.log.befalls(0.01) else "reveal"
        cells = in_reach(room.state, mine=mine)
        for row, col in self.dice.sample(cells, min(len(cells), 4)):
            number = await visitor.send(kind, deal=deal, row=row, col=col, on=True)
            visitor.moves[number] = deal, (row, col)

    def audit(self, present):
        histories = [history for history in (*self.log.lost_histories, self.log.history) if history]
        for history in histories:
            events = [event for entry in history for event in entries.decode(entry.data).events]
            seatings = (event for event in events if isinstance(event, entries.Seating))
            tokens = Counter(token for event in seatings for token in event.tokens)
            assert max(tokens.values(), default=1) == 1, "a seat was stored twice"
        stored = set().union(*map(_cells_of, histories))
        dug = {(deal, cell) for deal, cell, _ in stored}
        for visitor in self.visitors:
            shown = {each for each in visitor.shown if each[2] != "#"}
            assert shown <= stored, "a client was shown a cell that was never stored"
            # A rewind may take a move away between its ack and a slow reader's next message.
            assert self.log.lost_histories or not visitor.early_acks, "an ack came too early"
            for number, move in visitor.moves.items():
                if number <= visitor.acked and number not in visitor.errors:
                    assert move in dug, "an acknowledged move was never stored"

        *_, self.final = _states(self.log.history)
        here = [visitor for visitor in self.visitors if visitor.connected and visitor.sight.world]
        assert len(here) == present, "a client never got back in"
        for visitor in here:
            self._audit_the_end(visitor, online={each.id for each in here} - {None})

    def _audit_the_end(self, visitor, online):
        state, sight = self.final, visitor.sight
        assert visitor.acked == visitor.last_sent, "a command is not settled"
        world = (visitor["deal"], visitor["status"], visitor["safe_left"], visitor["diggers"])
        assert world == (state.deal, "ongoing", state.land.safe_left, len(online))
        assert sight.view() == true_view(state, sight.window()), "a window ends on another board"
        if visitor.id:
            seat, me = state.seats.by_id[visitor.id], visitor.heard("me")[-1]
            assert (me["points"], me["rank"]) == (seat.points, state.seats.rank(seat))


def _states(history):
    """One state, as it stands before each entry that may begin a world, and at the end."""
    state = rules.start(entries.decode(history[0].data))
    for entry in history[1:]:
        batch = entries.decode(entry.data)
        if any(isinstance(event, entries.Plan) for event in batch.events):
            yield state
        rules.apply(state, batch)
    yield state


def _cells_of(history):
    return {
        (state.deal, tuple(state.land.size.cell(index)), chr(char))
        for state in _states(history)
        for index, char in enumerate(state.land.face)
        if char != ord("#")
    }
