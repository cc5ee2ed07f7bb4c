"""Entries that this release cannot apply or cannot read, and a game that expires."""

import msgspec
import pytest

from cosweep.game import entries
from cosweep.live import actor
from cosweep.store.redis.keys import game_keys
from tests.support.inprocess import serve
from tests.support.logs import extend, read_all
from tests.support.peers import Game, Visit, same_state
from tests.support.redises import ask

pack = msgspec.msgpack.encode


@pytest.fixture
async def visit(redis):
    async with serve(redis.url) as url, Visit(url) as visit:
        yield visit


async def plant(store, game, data):
    await extend(store, game.id, (await read_all(store, game.id))[-1].position, 1, data)


async def test_an_entry_that_cannot_be_applied_halts_only_its_round(redis, visit, store, caplog):
    game, neighbour = await visit.create(), await visit.create()
    host, bystander = await game.host(), await neighbour.host()
    await host.reveal(0, 0)
    await host.new_round()
    too_few_mines = entries.FirstReveal(host.id, None, 0, 0, host["deal"], "next", b"\x01")
    await plant(store, game, entries.encode(entries.Batch(1, 0, [too_few_mines])))

    await host.hears("snapshot", halted=True)
    assert await host.reveal(0, 0) == "game_over"
    assert "a round was halted" in caplog.text
    assert await bystander.reveal(0, 0) is None
    assert (await visit.http.get(f"/api/games/{game.id}/rounds/1")).status_code == 200

    async with serve(redis.url) as url, Visit(url) as later:
        newcomer = await Game(later, game.created).player()
        assert newcomer["halted"]
        assert await host.new_round() is None
        assert await host.reveal(0, 0) is None
        await newcomer.catches_up(host)
        assert same_state(newcomer.state, host.state)
        assert (host["round"], host["halted"], host["board"][0]) == (3, False, "0")


def later_rules(opening):
    version, at, [[tag, _, *fields]] = msgspec.msgpack.decode(opening)
    return pack([version, at, [[tag, 2, *fields]]])


UNKNOWN = {
    "version": lambda _: pack([2, 0, []]),
    "kind": lambda _: pack([1, 0, [["undo", 1]]]),
    "field": lambda _: pack([1, 0, [["lock", True, "until"]]]),
    "rules": later_rules,
    "bytes": lambda _: b"\xc1",
}


@pytest.mark.parametrize("unknown", UNKNOWN)
async def test_an_unknown_entry_is_never_skipped(visit, store, unknown):
    game, neighbour = await visit.create(), await visit.create()
    host, watcher, bystander = await game.host(), await game.watcher(), await neighbour.host()
    await plant(store, game, UNKNOWN[unknown]((await read_all(store, game.id))[0].data))
    log = await read_all(store, game.id)

    assert await host.closed() == await watcher.closed() == (1012, None)
    again = await game.knock(key=game.created["play_key"])
    assert (await again.closed(), again.state) == ((1012, None), None)
    assert (await visit.http.get(f"/api/games/{game.id}")).status_code == 503
    assert await read_all(store, game.id) == log
    assert await bystander.reveal(0, 0) is None


async def test_a_game_lives_thirty_days_from_its_last_move(redis, visit):
    game = await visit.create()
    host, keys = await game.host(), game_keys(game.id)[1:]
    for key in keys:
        ask(redis, "EXPIRE", key, 1000)
    await host.reveal(0, 0)
    assert [round(ask(redis, "TTL", key) / 86_400, 1) for key in keys] == [30, 30]


@pytest.mark.parametrize("moving", [True, False], ids=["at a move", "in silence"])
async def test_an_expired_game_closes_with_4404_and_leaves_nothing(
    redis, visit, monkeypatch, moving
):
    monkeypatch.setattr(actor, "SLOW_TIMER_SECONDS", 10**6 if moving else 0.2)
    game = await visit.create(public=True)
    host = await game.host()
    for key in game_keys(game.id)[1:]:
        ask(redis, "PEXPIREAT", key, 1)
    if moving:
        await host.send("reveal", row=0, col=0)

    assert await host.closed() == (4404, "not_found")
    assert (await visit.http.get(f"/api/games/{game.id}")).status_code == 404
    assert game.id not in (await visit.http.get("/api/games")).text
    assert ask(redis, "KEYS", f"*{game.id}*") == []
