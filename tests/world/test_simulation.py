"""For a longer run: COSWEEP_SIMULATIONS=2000 pytest tests/world/test_simulation.py"""

import os

import pytest

from cosweep.live.world.reader import Reader
from tests.faults.simulation.expedition import simulate_expedition
from tests.support.careless import AppendsTwice

SEEDS = range(int(os.environ.get("COSWEEP_SIMULATIONS", "10")))


def test_every_window_ends_true_over_a_log_that_delays_drops_and_rewinds(caplog):
    runs = []
    for seed in SEEDS:
        print("seed", seed)
        expedition = simulate_expedition(seed)
        runs.append((expedition.final.number, len(expedition.log.lost_histories)))
    # An actor that crashes is replaced, so only the log would tell.
    assert [each.getMessage() for each in caplog.records if each.levelname == "ERROR"] == []
    assert any(number > 1 for number, _ in runs), "no run came to a second world"
    assert any(rewinds for _, rewinds in runs)


def test_the_simulation_finds_a_log_that_stores_twice():
    with pytest.raises(AssertionError, match="stored twice"):
        all(simulate_expedition(seed, AppendsTwice) for seed in range(100))


def test_the_simulation_finds_windows_that_are_not_sent_again_after_a_rewind(monkeypatch):
    start_over = Reader.start_over

    def without_tiles(reader, tiles):
        start_over(reader, tiles)
        reader.owed.clear()

    monkeypatch.setattr(Reader, "start_over", without_tiles)
    with pytest.raises(AssertionError):
        all(map(simulate_expedition, range(100)))
