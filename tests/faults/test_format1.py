"""Format 1 is frozen: games stored by the first release must load in every later one.

The files in `format1/` stand for those games. Add to them, but never make them anew.
"""

import ast
import re
import shutil
from pathlib import Path
from typing import get_args

import pytest

from cosweep.game import checkpoint, entries
from cosweep.game.apply import apply
from cosweep.game.state import GameState
from tests.support.inprocess import serve
from tests.support.logs import snapshot_of
from tests.support.peers import Game, Visit
from tests.support.redises import ask

FOLDER = Path(__file__).parent / "format1"
LOGS = sorted(FOLDER.glob("*.log"))
GAME = {"id": "FormatOneFormat1", "host_key": "host", "play_key": "third"}


def read_log(path):
    """Each paragraph is a remark, an entry's bytes, and what that entry must lead to."""
    for paragraph in path.read_text("utf-8").split("\n\n"):
        _, data, *outcome = paragraph.splitlines()
        yield bytes.fromhex(data), [re.sub(r"(?<=owners=){.*?}", by_cell, line) for line in outcome]


def by_cell(owners):
    """Owners come in no set order."""
    return str(dict(sorted(ast.literal_eval(owners[0]).items())))


def outcome_of(state, refusals):
    shown, cols = snapshot_of(state), state.round.size.cols
    facts = ("round", "deal", "seq", "status", "lives", "mines_left", "started_at", "ended_at")
    seats = [f"{seat['id']}:{seat['name']}" for seat in shown["players"]]
    return [
        " ".join(f"{name}={shown[name]}" for name in facts),
        f"refused={ {position: refusal.code for position, refusal in refusals.items()} }",
        f"seats={seats} invite={state.roster.play_key} locked={state.roster.locked}",
        f"owners={dict(state.round.owners)} opened={state.round.opened} hints={state.round.hints}",
        f"halted={state.halted} past={[(past.round, past.status) for past in state.past]}",
        *(shown["board"][start : start + cols] for start in range(0, len(shown["board"]), cols)),
    ]


def outcomes(log):
    state = GameState.start(1, entries.decode(log[0]), len(log[0]))
    yield outcome_of(state, {})
    for number, data in enumerate(log[1:], 2):
        refusals = apply(state, number, entries.decode(data), len(data)).refusals
        yield outcome_of(state, refusals)


@pytest.mark.parametrize("path", LOGS, ids=lambda path: path.stem)
def test_a_golden_log_leads_to_the_recorded_states(path):
    log, recorded = zip(*read_log(path), strict=True)
    assert tuple(outcomes(log)) == recorded


def test_entries_are_still_written_as_recorded_and_every_kind_is_there():
    log = [data for path in LOGS for data, _ in read_log(path)]
    batches = [entries.decode(data) for data in log]
    assert [entries.encode(batch) for batch in batches] == log
    kinds = {type(event) for batch in batches for event in batch.events}
    assert kinds == set(get_args(entries.Format1Event))


@pytest.mark.parametrize("path", LOGS, ids=lambda path: path.stem)
def test_a_checkpoint_after_any_entry_changes_nothing(path):
    (opening, _), *rest = read_log(path)
    state = GameState.start(1, entries.decode(opening), len(opening))
    for number, (data, recorded) in enumerate(rest, 2):
        if not state.halted:
            state = checkpoint.unpack(number - 1, checkpoint.pack(state))
        refusals = apply(state, number, entries.decode(data), len(data)).refusals
        assert outcome_of(state, refusals) == recorded


async def carry_on(url):
    """Finish the game of `team.log`, with its old keys and tokens."""
    async with Visit(url) as visit:
        host = await Game(visit, GAME).host(token="ada")
        assert (host.id, host["round"], host.rows) == (1, 3, ["F1000", "#1011", "#101#", "#101#"])
        first = (await visit.http.get(f"/api/games/{GAME['id']}/rounds/1")).json()
        assert (first["status"], first["layout"].count("*")) == ("won", 3)
        assert await Game(visit, GAME).player()
        for cell in [(1, 0), (2, 0), (3, 4)]:
            assert await host.reveal(*cell) is None
        assert host["status"] == "won"
        return (await visit.http.get("/api/games")).json()["games"]


async def test_a_stored_sqlite_file_carries_on(tmp_path):
    shutil.copy(FOLDER / "games.sqlite3", tmp_path)
    async with serve(data=tmp_path) as url:
        assert [card["id"] for card in await carry_on(url)] == [GAME["id"]]


async def test_a_stored_redis_stream_carries_on(redis):
    key = f"cosweep:{{game:{GAME['id']}}}:log"
    for number, (data, _) in enumerate(read_log(FOLDER / "team.log"), 1):
        ask(redis, "XADD", key, f"{number}-0", "stamp", f"w.{number}/1", "data", data)
    async with serve(redis.url) as url:
        await carry_on(url)
