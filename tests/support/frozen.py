"""Reading a frozen sample of the games' stored format."""

import contextlib
import json
import shutil
from typing import get_args

from cosweep.game import checkpoint, entries
from cosweep.game.apply import apply
from cosweep.game.state import GameState
from tests.support.inprocess import serve
from tests.support.logs import snapshot_of
from tests.support.peers import Game, Visit
from tests.support.processes import Redis
from tests.support.redises import ask


class Sample:
    """A folder with one evening: as a log and its states, as SQLite's file, and as Redis's keys."""

    def __init__(self, folder):
        self._folder = folder

    def assert_replays_as_recorded(self, through_checkpoints):
        (opening, _, _), *rest = self._log()
        state = GameState.start(1, entries.decode(opening), len(opening))
        for number, (data, refused, feeds) in enumerate(rest, 2):
            if through_checkpoints:
                state = checkpoint.unpack(number - 1, checkpoint.pack(state))
            refusals = apply(state, number, entries.decode(data), len(data)).refusals
            assert [refusal.code for refusal in refusals.values()] == refused
            shown = [snapshot_of(state, feed) for feed in state.mode.feeds]
            assert as_recorded(shown, feeds) == feeds

    def assert_is_written_as_recorded(self, new_events):
        log = [data for data, _, _ in self._log()]
        batches = [entries.decode(data) for data in log]
        assert [entries.encode(batch) for batch in batches] == log
        kinds = {type(event) for batch in batches for event in batch.events}
        assert kinds >= set(get_args(new_events))

    @contextlib.asynccontextmanager
    async def served(self, store, folder, **options):
        """The game, on a server with a copy of the `sqlite` or the `redis` store."""
        async with contextlib.AsyncExitStack() as stack:
            if store == "sqlite":
                shutil.copy(self._folder / "games.sqlite3", folder)
                server = serve(data=folder, **options)
            else:
                redis = stack.enter_context(Redis(folder))
                for command in self._lines("redis.jsonl"):
                    ask(redis, *(word.encode("latin-1") for word in command))
                server = serve(redis.url, **options)
            visit = await stack.enter_async_context(Visit(await stack.enter_async_context(server)))
            yield Game(visit, json.loads((self._folder / "keys.json").read_text("utf-8"))[store])

    def _lines(self, name):
        return [json.loads(line) for line in (self._folder / name).read_text("utf-8").splitlines()]

    def _log(self):
        """Each entry, its refusals, and each feed's snapshot, of which the file has the changes."""
        feeds = []
        for line in self._lines("evening.jsonl"):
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
