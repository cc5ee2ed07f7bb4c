"""However many changes a diff spans, a mirror equals a fresh snapshot in every field."""

import json
import random

import pytest

from cosweep.game import checkpoint, entries
from cosweep.live.fanout.history import History
from tests.support.logs import snapshot_of
from tests.support.peers import patched, same_state
from tests.support.states import Script


class Reader:
    def __init__(self, state, feed):
        self.history, self.feed, self.mirror = History(state, feed), feed, None
        self.read()

    def read(self):
        text = self.history.since(self.seen) if self.mirror else self.history.snapshot()
        message, self.seen = json.loads(text), self.history.latest
        self.mirror = patched(self.mirror, message) if message["type"] == "diff" else message
        return self.mirror


def random_event(game, dice):
    size, state = game.field.size, game.state
    player = dice.choice(list(state.roster.seats))
    cell = dice.randrange(size.rows), dice.randrange(size.cols)
    game.now += dice.choice([0, 400, 1500])
    common = [
        lambda: game.reveal(player, *cell),
        lambda: game.flag(player, *cell),
        lambda: game.flag(player, *cell, on=False),
        lambda: game.chord(player, *cell),
    ]
    rare = [
        game.join,
        lambda: game.start(wait=0),
        lambda: game.start(wait=3000),
        lambda: game.ballot(dice.choice(["dig", "flag"]), *cell),
        lambda: game.apply(entries.SetTeam(player, dice.choice([None, 1, 2]))),
        lambda: game.apply(entries.Rename(player, str(dice.random()))),
        lambda: game.apply(entries.Hinted(player, None)),
        lambda: game.apply(entries.Erase(player, "next")),
    ]
    if state.over and dice.random() < 0.2:
        game.next_round()
    else:
        dice.choice(common if dice.random() < 0.8 else rare)()


@pytest.mark.parametrize("seed", range(40))
def test_a_mirror_and_a_checkpoint_always_equal_a_fresh_snapshot(seed):
    dice = random.Random(seed)
    mode = dice.choice([{}, {"stun": 1}, {"teams": 2}, {"teams": 3, "stun": 1}, {"date": "x"}])
    picture = dice.choice([["*...*", ".....", "*...*"], ["*.*..", ".....", "....*"]])
    game = Script(picture, players=3, lives=dice.choice([1, 9]), keep=2, audience="play", **mode)
    state, readers = game.state, None
    for _ in range(200):
        readers = readers or [Reader(state, feed) for feed in state.mode.feeds]
        random_event(game, dice)
        if game.effect.replaced:
            readers = None
            continue
        for reader in readers:
            if state.seq == state.number:
                reader.history.record(game.effect)
            if reader.mirror["seq"] != state.seq and dice.random() < 0.2:
                fresh = game.shown(reader.feed)
                resumed = checkpoint.unpack(state.number, checkpoint.pack(state))
                assert same_state(reader.read(), fresh)
                assert snapshot_of(resumed, reader.feed) == fresh


def test_a_win_that_flags_an_unflagged_mine_leaves_it_no_owner():
    game = Script(["*.", ".."])
    game.flag(1, 0, 0)
    reader = Reader(game.state, 0)
    game.flag(1, 0, 0, on=False)
    reader.history.record(game.effect)
    for cell in [(0, 1), (1, 0), (1, 1)]:
        game.reveal(1, *cell)
        reader.history.record(game.effect)
    mirror = reader.read()
    assert (mirror["board"], mirror["owners"]) == ("F111", [])


def test_a_diff_has_only_the_totals_that_changed_even_at_the_end():
    game = Script(["*.", ".."], players=3)
    history, sent = History(game.state, 0), []
    moves = [(game.flag, 1, 0, 0), (game.reveal, 2, 0, 1), (game.reveal, 3, 1, 0)]
    for move, *aim in [*moves, (game.reveal, 3, 1, 1)]:
        seen = history.latest
        move(*aim)
        history.record(game.effect)
        sent.append(json.loads(history.since(seen)).get("new_points"))
    assert sent == [None, [[2, 1]], [[3, 1]], [[1, 1], [3, 2]]]
