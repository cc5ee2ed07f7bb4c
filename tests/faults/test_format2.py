"""Format 2 is frozen: its games must load in every later release.

The files in `format2/` hold one evening: a party round with chat, an erased player, a ballot and
an admitted watcher; a race; a published daily round; and a race that still runs. Add to them, but
never make them anew.
"""

import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from cosweep.game import checkpoint, entries
from cosweep.game.apply import apply
from cosweep.game.state import GameState
from cosweep.runtime import clock
from tests.support.daily import StoppedClock, table
from tests.support.inprocess import serve
from tests.support.logs import snapshot_of
from tests.support.peers import Game, Visit
from tests.support.processes import Redis
from tests.support.redises import ask

FOLDER = Path(__file__).parent / "format2"
SAFE_CELLS_LEFT = [(0, 1), (0, 3), (1, 0), (2, 0), (3, 0), (3, 1), (4, 0), (4, 2)]


def read_lines(name):
    return [json.loads(line) for line in (FOLDER / name).read_text("utf-8").splitlines()]


def golden_log():
    """Each entry, its refusals, and each feed's snapshot, of which the file has the changes."""
    feeds = []
    for line in read_lines("evening.jsonl"):
        before = dict(enumerate(feeds))
        feeds = [before.get(feed, {}) | changes for feed, changes in enumerate(line["feeds"])]
        yield bytes.fromhex(line["entry"]), line["refused"], feeds


def as_recorded(value, recorded):
    """The value without the fields that later releases have added."""
    if isinstance(value, dict) and isinstance(recorded, dict):
        return {key: as_recorded(value[key], recorded[key]) for key in recorded}
    if isinstance(value, list) and isinstance(recorded, list) and len(value) == len(recorded):
        return list(map(as_recorded, value, recorded))
    return value


@pytest.mark.parametrize("checkpoints", [False, True], ids=["replayed", "through checkpoints"])
def test_the_golden_log_leads_to_the_recorded_states(checkpoints):
    (opening, _, _), *rest = golden_log()
    state = GameState.start(1, entries.decode(opening), len(opening))
    for number, (data, refused, feeds) in enumerate(rest, 2):
        if checkpoints:
            state = checkpoint.unpack(number - 1, checkpoint.pack(state))
        refusals = apply(state, number, entries.decode(data), len(data)).refusals
        assert [refusal.code for refusal in refusals.values()] == refused
        assert as_recorded([snapshot_of(state, feed) for feed in state.mode.feeds], feeds) == feeds


def test_entries_are_still_written_as_recorded_and_every_new_kind_is_there():
    log = [data for data, _, _ in golden_log()]
    batches = [entries.decode(data) for data in log]
    assert [entries.encode(batch) for batch in batches] == log
    kinds = {type(event) for batch in batches for event in batch.events}
    assert kinds >= set(get_args(entries.Format2Event))


@pytest.fixture
def that_evening(monkeypatch):
    monkeypatch.setattr(clock, "now", StoppedClock("2026-03-31T13:00"))


async def carry_on(url, store):
    """Read all that the evening left, and finish its race with the old keys and tokens."""
    keys = json.loads((FOLDER / "keys.json").read_text("utf-8"))[store]
    async with Visit(url) as visit:
        game = Game(visit, keys)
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


@pytest.mark.usefixtures("that_evening")
async def test_a_stored_sqlite_file_carries_on(tmp_path):
    shutil.copy(FOLDER / "games.sqlite3", tmp_path)
    async with serve(data=tmp_path) as url:
        await carry_on(url, "sqlite")


@pytest.mark.usefixtures("that_evening")
async def test_stored_redis_keys_carry_on(tmp_path):
    with Redis(tmp_path) as redis:
        for command in read_lines("redis.jsonl"):
            ask(redis, *(word.encode("latin-1") for word in command))
        async with serve(redis.url) as url:
            await carry_on(url, "redis")
