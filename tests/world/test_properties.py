"""What a window is sent, whatever is done in it: on one process, in virtual time."""

import asyncio
import random
from unittest import mock

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from cosweep.core.minefield import Minefield, as_grid, sum_around
from cosweep.live.registry import Registry
from cosweep.live.world import lookout, tiles
from cosweep.live.world.journal import batch_of
from cosweep.live.world.kind import WORLD
from cosweep.runtime.limits import Limits
from cosweep.store.log import WORLD_LOG, Position
from cosweep.world import entries, saved
from tests.faults.simulation.clock import run_in_virtual_time
from tests.faults.simulation.expedition import PipedDigger
from tests.faults.simulation.log import Link, ShakyLog
from tests.support.diggers import true_view
from tests.support.worlds import in_reach, new_world

SIDE = 80
PLACES, SIZES = st.integers(-20, SIDE), st.integers(0, 50)
LOOKS = st.tuples(st.just("look"), PLACES, PLACES, SIZES, SIZES)
MOVES = st.tuples(st.sampled_from(["reveal", "flag", "chord"]), st.booleans(), st.integers(0, 999))
OTHERS = st.tuples(st.sampled_from(["lag", "wait", "find", "survey"]))
STEPS = st.lists(st.tuples(st.integers(0, 2), LOOKS | MOVES | MOVES | OTHERS), min_size=15)


def pockets(seed):
    """So few mines that cascades cross tiles, and a ring of them that keeps the opening small."""
    mask = np.random.default_rng(seed).random((SIDE, SIDE)) < 0.07
    mask[37:44, 37:44] = np.indices((7, 7)).sum(axis=0) % 2 == 0
    mask[38:43, 38:43] = False
    return Minefield(mask).pack()


async def play(make_state, steps):
    """Three seats take the steps. Returns them, the last state, and a fresh view of each window."""
    log = ShakyLog(random.Random(0), lambda log: log)
    log.run("create", WORLD_LOG, "planted", entries.encode(batch_of([])))
    log.run("save_checkpoint", WORLD_LOG, Position(1, "planted"), saved.pack(make_state()), 1)
    registry = Registry(Link(log), Limits().for_load_tests())
    room = registry.actor(WORLD, WORLD_LOG).room

    async def arrive(token=None, window=None):
        await (visitor := PipedDigger(registry)).say("hello", v=1, token=token)
        await visitor.until(lambda: visitor.sight.world)
        await visitor.pan(**window or {"row": 20, "col": 20, "rows": 40, "cols": 40})
        return visitor

    visitors = [await arrive(f"token-{number}") for number in (1, 2, 3)]
    windows = [None] * 3
    for who, (kind, *details) in steps(room):
        visitor = visitors[who]
        if kind == "look":
            windows[who] = dict(zip(("row", "col", "rows", "cols"), details, strict=True))
            await visitor.pan(**windows[who])
        elif kind == "lag":
            visitor.fall_behind(not visitor.pipe.backlogged)
        elif kind == "survey":
            await visitor.say("survey", on=True)
        elif kind == "find" and room.state.land.mines == SIDE * SIDE * 18 // 100:
            await visitor.send("find")  # only a world that was laid fairly is sure to have a spot
        elif details:
            number = await visitor.send(kind, row=details[0], col=details[1], on=True)
            if kind != "chord":
                visitor.moves[number] = room.state.deal, tuple(details)
        await asyncio.sleep(3 if kind == "wait" else 0.02)
    for visitor in visitors:
        visitor.fall_behind(False)
    fresh = [await arrive(window=window) for window in windows]
    await asyncio.sleep(6)
    assert all(visitor.connected for visitor in visitors)
    registry.close()
    log.close()
    return visitors, room.state, [visitor.sight.view() for visitor in fresh]


def aimed(steps, taken):
    """Gives each move a cell in reach, as the world then stands, and notes the steps in `taken`."""

    def as_it_stands(room):
        for who, (kind, *details) in steps:
            if len(details) == 2:
                cells = in_reach(room.state, mine=details[0] and kind == "flag") or [(0, 0)]
                row, col = cells[details[1] % len(cells)]
                details = row + (kind == "chord"), col
            taken.append((who, (kind, *details)))
            yield taken[-1]

    return as_it_stands


@settings(max_examples=25)
@given(st.integers(0, 99), STEPS)
def test_a_window_always_equals_a_fresh_one(seed, steps):
    def world():
        return new_world(SIDE, seats=3, mines=pockets(seed))

    with mock.patch.object(tiles, "CHANGES_KEPT", 1):
        visitors, state, fresh = run_in_virtual_time(play(world, aimed(steps, [])))
    for visitor, view in zip(visitors, fresh, strict=True):
        assert visitor.sight.view() == view == true_view(state, visitor.sight.window())
        assert (visitor.acked, visitor.early_acks) == (visitor.last_sent, 0)


FAIR = new_world(SIDE).land.minefield.pack()


@settings(max_examples=12)
@given(st.integers(0, 99), STEPS)
def test_nothing_sent_depends_on_where_unseen_mines_lie(seed, steps):
    def transcript(mines, steps):
        with mock.patch.object(lookout, "Random", return_value=random.Random(seed)):
            story = play(lambda: new_world(SIDE, seats=3, mines=mines), steps)
            visitors, state, _ = run_in_virtual_time(story)
        return [visitor.messages for visitor in visitors], state.land

    steps = [*steps, (0, ("find",)), (1, ("survey",))]
    sent, land = transcript(FAIR, aimed(steps, taken := []))
    unseen = sum_around(as_grid(land.size, land.face) != ord("#")) == 0
    other = land.minefield.mask
    other[unseen] = np.random.default_rng(seed).permutation(other[unseen])
    assert Minefield(other) != land.minefield
    assert transcript(Minefield(other).pack(), lambda room: taken)[0] == sent
    assert any(message["type"] == "spot" for message in sent[0])
