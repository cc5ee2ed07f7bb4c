"""What a reader gets after it could not be sent anything for a while."""

import asyncio
import json
from types import SimpleNamespace

import pytest

from cosweep.live.fanout.broadcaster import MAX_BEHIND, Broadcaster
from cosweep.live.fanout.connection import Connection
from tests.support.states import Script


async def stalled_watcher():
    game, broadcaster, sent = Script(["*...*", ".....", "*...*"]), Broadcaster(), []
    transport = SimpleNamespace(backlogged=False, send=lambda text: sent.append(json.loads(text)))
    watcher = Connection(transport)
    watcher.role = "watcher"
    broadcaster.start_over(game.state)
    broadcaster.add(watcher)
    await asyncio.sleep(0)
    sent.clear()
    transport.backlogged, watcher.served_at = True, 0
    return game, broadcaster, transport, sent


async def drain(broadcaster, transport):
    transport.backlogged = False
    broadcaster.sweep()
    await asyncio.sleep(0)


@pytest.mark.parametrize(("missed", "kind"), [(MAX_BEHIND, "diff"), (MAX_BEHIND + 1, "snapshot")])
async def test_a_reader_gets_one_diff_unless_it_missed_too_much(missed, kind):
    game, broadcaster, transport, sent = await stalled_watcher()
    for move in range(missed):
        game.flag(1, 0, 0, on=move % 2 == 0)
        broadcaster.record(game.effect)
        await asyncio.sleep(0)
    await drain(broadcaster, transport)
    assert [(message["type"], message["seq"]) for message in sent] == [(kind, game.state.seq)]


async def test_a_reader_gets_the_latest_notice_that_it_missed():
    _, broadcaster, transport, sent = await stalled_watcher()
    for message in (b'"earlier"', b'"latest"'):
        broadcaster.announce("presence", message)
        await asyncio.sleep(0)
    assert sent == []
    await drain(broadcaster, transport)
    assert sent == ["latest"]
