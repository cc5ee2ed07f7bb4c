"""For a longer run: COSWEEP_SIMULATIONS=2000 pytest tests/faults/test_simulation.py"""

import os

import pytest

from cosweep.live import actor, journal
from cosweep.runtime import ids
from tests.faults.simulation.world import simulate
from tests.support.careless import AppendsTwice, TrustsNumbers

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


@pytest.mark.parametrize(
    ("careless", "harm"), [(TrustsNumbers, "fork|another board"), (AppendsTwice, "stored twice")]
)
def test_the_simulation_finds_a_log_that_breaks_a_promise(careless, harm):
    with pytest.raises(AssertionError, match=harm):
        all(simulate(seed, careless) for seed in range(200))


async def assume_a_rewind(_):
    return True


@pytest.mark.parametrize(
    ("owner", "guard", "instead", "harm"),
    [
        (journal.Journal, "was_rewound", assume_a_rewind, "stored twice"),
        (actor, "SLOW_TIMER_SECONDS", 10**6, "another board"),
    ],
    ids=["dropped rounds", "slow timer"],
)
def test_the_simulation_finds_a_guard_that_is_off(monkeypatch, owner, guard, instead, harm):
    monkeypatch.setattr(owner, guard, instead)
    with pytest.raises(AssertionError, match=harm):
        all(map(simulate, range(200)))
