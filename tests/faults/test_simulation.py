"""For a longer run: COSWEEP_SIMULATIONS=2000 pytest tests/faults/test_simulation.py"""

import json
import os
from typing import get_args

import pytest

from cosweep.game import entries
from cosweep.live import actor, game_journal, journal
from cosweep.runtime import ids
from tests.faults.simulation.party import simulate_party
from tests.faults.simulation.storm import simulate
from tests.support.careless import AppendsTwice, TrustsNumbers

SEEDS = range(int(os.environ.get("COSWEEP_SIMULATIONS", "12")))


@pytest.fixture(autouse=True)
def frequent_checkpoints_and_one_game_id(monkeypatch):
    monkeypatch.setattr(ids, "new_game_id", lambda: "A" * 16)  # it sets the slow timer's phase
    monkeypatch.setattr(game_journal, "CHECKPOINT_EVENTS", 25)


@pytest.fixture
def no_faults(caplog):
    """An actor that crashes is replaced, so only the log would tell."""
    yield
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"] == []


@pytest.mark.usefixtures("no_faults")
@pytest.mark.parametrize("seed", SEEDS)
def test_actors_agree_over_a_log_that_delays_drops_and_rewinds(seed):
    simulate(seed)


@pytest.mark.usefixtures("no_faults")
def test_they_agree_on_races_ballots_and_every_other_event_of_format_2():
    seen = set()
    for seed in SEEDS[::2]:
        party = simulate_party(seed)
        kinds = get_args(entries.Format2Event)
        seen |= {kind for kind in kinds if any(party.taken(party.log.history, kind))}
    assert seen == set(kinds) - {entries.Unlist}  # an operator's, which no server writes


def test_a_seed_repeats_its_run():
    def story(storm):
        shown = [json.loads(text) for v in storm.visitors for run in v.runs for _, text in run]
        return [(view["seq"], view["board"]) for view in shown]

    assert story(simulate(1)) == story(simulate(1)) != story(simulate(2))


@pytest.mark.parametrize(
    ("careless", "harm"), [(TrustsNumbers, "fork|another board"), (AppendsTwice, "stored twice")]
)
def test_the_simulation_finds_a_log_that_breaks_a_promise(careless, harm):
    with pytest.raises(AssertionError, match=harm):
        all(simulate(seed, careless) for seed in range(200))


async def assume_a_rewind(_):
    return True


# Few seeds show these harms, so each search begins at one that did. If a change to the server
# shifts the seeds' stories, the search only takes longer.
@pytest.mark.parametrize(
    ("owner", "guard", "instead", "harm", "first_seed"),
    [
        (journal.Journal, "was_rewound", assume_a_rewind, "stored twice", 31),
        (actor, "SLOW_TIMER_SECONDS", 10**6, "another board", 28),
    ],
    ids=["dropped rounds", "slow timer"],
)
def test_the_simulation_finds_a_guard_that_is_off(
    monkeypatch, owner, guard, instead, harm, first_seed
):
    monkeypatch.setattr(owner, guard, instead)
    with pytest.raises(AssertionError, match=harm):
        all(map(simulate, range(first_seed, first_seed + 200)))
