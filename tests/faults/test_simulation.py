"""For a longer run: COSWEEP_SIMULATIONS=2000 pytest tests/faults/test_simulation.py"""

import os

import pytest

from cosweep.live import actor, journal
from cosweep.runtime import ids
from cosweep.store.sqlite.log import BlockingLog
from tests.faults.simulation.world import simulate

SEEDS = range(int(os.environ.get("COSWEEP_SIMULATIONS", "30")))


@pytest.fixture(autouse=True)
def frequent_checkpoints_and_one_game_id(monkeypatch):
    monkeypatch.setattr(ids, "new_game_id", lambda: "A" * 16)  # it sets the slow timer's phase
    monkeypatch.setattr(journal, "CHECKPOINT_EVENTS", 25)


@pytest.mark.parametrize("seed", SEEDS)
def test_actors_agree_over_a_log_that_delays_drops_and_rewinds(seed):
    simulate(seed)


def test_a_seed_repeats_its_run():
    def story(world):
        return [[view[0::2] for run in visitor.runs for view in run] for visitor in world.visitors]

    assert story(simulate(1)) == story(simulate(1)) != story(simulate(2))


def trust_numbers(tables, game, mark, require=BlockingLog._require):
    found = tables.read_range(game, mark.number, mark.number)
    require(tables, game, found[0].position if found else mark)


def append_blindly(tables, game, after, *entry, append=BlockingLog.append):
    missed = tables.read(game, after)
    return missed + append(tables, game, missed[-1].position if missed else after, *entry)


async def assume_a_rewind(_):
    return True


@pytest.mark.parametrize(
    ("owner", "guard", "instead", "harm"),
    [
        (BlockingLog, "_require", trust_numbers, "fork|another board"),
        (BlockingLog, "append", append_blindly, "stored twice"),
        (journal.Journal, "was_rewound", assume_a_rewind, "stored twice"),
        (actor, "SLOW_TIMER_SECONDS", 10**6, "another board"),
    ],
    ids=["stamps", "retries", "dropped rounds", "slow timer"],
)
def test_the_simulation_finds_a_guard_that_is_off(monkeypatch, owner, guard, instead, harm):
    monkeypatch.setattr(owner, guard, instead)
    with pytest.raises(AssertionError, match=harm):
        all(map(simulate, range(200)))
