"""Format 2 is frozen: its games must load in every later release.

The files in `format2/` hold one evening: a party round with chat, an erased player, a ballot and
an admitted watcher; a race; a published daily round; and a race that still runs. Add to them, but
never make them anew.
"""

from pathlib import Path

import pytest

from cosweep.game import entries
from cosweep.runtime import clock
from tests.support.daily import StoppedClock, table
from tests.support.frozen import Sample

SAMPLE = Sample(Path(__file__).parent / "format2")
SAFE_CELLS_LEFT = [(0, 1), (0, 3), (1, 0), (2, 0), (3, 0), (3, 1), (4, 0), (4, 2)]


@pytest.mark.parametrize("checkpoints", [False, True], ids=["replayed", "through checkpoints"])
def test_the_golden_log_leads_to_the_recorded_states(checkpoints):
    SAMPLE.assert_replays_as_recorded(checkpoints)


def test_entries_are_still_written_as_recorded_and_every_new_kind_is_there():
    SAMPLE.assert_is_written_as_recorded(entries.Format2Event)


@pytest.mark.parametrize("store", ["sqlite", "redis"])
async def test_a_stored_evening_is_read_and_its_race_won_with_the_old_keys(
    store, tmp_path, monkeypatch
):
    monkeypatch.setattr(clock, "now", StoppedClock("2026-03-31T13:00"))
    async with SAMPLE.served(store, tmp_path) as game:
        visit, keys = game.visit, game.created
        host, rival = (
            await game.host(token=keys["token"]),
            await game.join(key=keys["admitted_key"]),
        )
        assert (host.id, host["round"], host["settings"]["title"]) == (1, 4, "Friday")
        assert host.rows == ["1#####", "##3222", "##2000", "##3110", "####10"]
        assert (rival.id, rival["race"]["team"], rival.rows[0]) == (5, 2, "######")
        assert [line["text"] for line in (await host.hears("chat"))["lines"]] == ["Привет"]
        assert await host.ask("configure", settings={"public": True}) == "forbidden"

        party = (await visit.http.get(f"/api/games/{game.id}/rounds/1")).json()
        names = [player["name"] for player in party["players"]]
        assert names == ["Host", "Second", "Removed", "The crowd", "Knocker"]
        assert (await table(visit))["results"] == [
            {"rank": 1, "names": ["Host"], "mines": 0, "milliseconds": 12000}
        ]

        for cell in SAFE_CELLS_LEFT:
            assert await host.reveal(*cell) is None
        assert (host["status"], (await rival.catches_up(host))["status"]) == ("won", "lost")
        assert {row["player"]: row["wins"] for row in host["standings"]} == {1: 1, 2: 1, 4: 0, 5: 1}
