"""Writing, reading and listening to a store's logs."""

import json
import secrets

from cosweep.game import entries
from cosweep.game.apply import apply
from cosweep.game.state import GameState
from cosweep.live.fanout.history import History
from cosweep.store.log import Position

FIRST = Position(1, "created")


class RecordingListener:
    """A listener that keeps what it hears."""

    def __init__(self):
        self.entries, self.notes, self.gaps = [], [], 0

    def on_entry(self, previous, entry):
        self.entries.append((previous, entry))

    def on_note(self, topic, note):
        self.notes.append((topic, note))

    def on_gap(self):
        self.gaps += 1


async def extend(store, game, after, count, data=b"x"):
    """Append `count` entries, and return them."""
    added = []
    for _ in range(count):
        added.append((await store.log.append(game, after, secrets.token_hex(6), data))[-1])
        after = added[-1].position
    return added


async def read_all(store, game):
    log = []
    while page := await store.log.read(game, log[-1].position if log else None):
        log += page
    return log


def replay(log):
    """The state that these entries give, with no help from a checkpoint or a server."""
    (position, data), *rest = log
    state = GameState.start(position.number, entries.decode(data), len(data))
    for position, data in rest:
        apply(state, position.number, entries.decode(data), len(data))
    return state


def snapshot_of(state, feed=0):
    return json.loads(History(state, feed).snapshot())
