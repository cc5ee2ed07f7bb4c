"""Format 3 is frozen: its games must load in every later release.

The files in `format3/` hold one evening at an open table: an easy round, a stranger who is removed,
a race that the host finishes while the table is closed, and a hard round that still runs. Add to
them, but never make them anew.
"""

from pathlib import Path

import pytest

from cosweep.game import entries
from cosweep.runtime import clock
from tests.support.daily import StoppedClock
from tests.support.frozen import Sample

SAMPLE = Sample(Path(__file__).parent / "format3")


@pytest.mark.parametrize("checkpoints", [False, True], ids=["replayed", "through checkpoints"])
def test_the_golden_log_leads_to_the_recorded_states(checkpoints):
    SAMPLE.assert_replays_as_recorded(checkpoints)


def test_entries_are_still_written_as_recorded_and_every_new_kind_is_there():
    SAMPLE.assert_is_written_as_recorded(entries.Format3Event)


@pytest.mark.parametrize("store", ["sqlite", "redis"])
async def test_a_stored_evening_keeps_its_open_seats_removals_and_results(
    store, tmp_path, monkeypatch
):
    monkeypatch.setattr(clock, "now", time := StoppedClock("2026-12-26T12:30"))
    async with SAMPLE.served(store, tmp_path, rate_limits=True) as game:
        regular = await game.join(sit=True, token=game.created["open_token"])
        settings = regular["settings"]
        assert (regular.id, settings["open"], settings["logic"]) == (2, True, "hard")
        assert {row["player"]: row["wins"] for row in regular["standings"]} == {1: 0, 2: 1}
        race = (await game.visit.http.get(f"/api/games/{game.id}/rounds/2")).json()
        assert (race["status"], race["race"]["winners"]) == ("lost", [2])

        removed = await game.knock(sit=True, token=game.created["removed_token"])
        await removed.closed()
        assert removed.heard("error")[0]["message"] == "The host removed you from this game."
        assert await (await game.knock(sit=True)).closed() == (4403, "forbidden")
        time.now += 3_600_000
        assert (await game.join(sit=True)).id == 4
