"""Talking, on both stores and over two servers."""

import pytest

from cosweep.store.redis.keys import game_keys
from tests.support.peers import Visit
from tests.support.processes import Cosweep
from tests.support.redises import ask


def held(peer):
    """The lines that a client holds, as the protocol tells it to keep them."""
    lines = []
    for message in peer.heard("chat"):
        lines = message["lines"] if message["all"] else lines + message["lines"]
    return lines


async def comes_to(peer, texts):
    await peer.until(lambda: peer.heard("chat") and [line["text"] for line in held(peer)] == texts)


async def test_a_line_reaches_players_before_its_ack_and_never_watchers(create):
    here, there = await create()
    ada, bob, watcher = await here.player(name="Ada"), await there.player(), await there.watcher()
    await bob.hears("chat", lines=[], all=True)
    assert await ada.ask("say", text="  <b>hi</b>\x1b\n there ") is None
    (line,) = held(ada)
    assert (line["player"], line["name"], line["text"]) == (ada.id, "Ada", "<b>hi</b> there")
    await bob.hears("chat", lines=[line], all=False)
    assert await watcher.ask("say", text="me too") == "forbidden"
    assert watcher.heard("chat") == []


@pytest.mark.parametrize(
    ("text", "code"),
    [("x" * 300, None), ("x" * 301, "bad_message"), (" \x00", "bad_message")],
    ids=["longest", "too long", "empty"],
)
async def test_a_line_has_one_to_three_hundred_characters(visit, text, code):
    assert await (await (await visit.create()).player()).ask("say", text=text) == code


async def test_the_last_hundred_lines_outlast_rounds_and_greet_a_newcomer(create):
    here, there = await create()
    host = await here.host()
    await host.outcome(max([await host.send("say", text=str(n)) for n in range(105)]))
    await host.new_round()
    newcomer = await there.player()
    await comes_to(newcomer, [str(n) for n in range(5, 105)])
    assert [line["id"] for line in held(newcomer)] == list(range(6, 106))
    assert [message["type"] for message in newcomer.messages[:2]] == ["welcome", "snapshot"]


async def test_a_seat_says_one_line_a_second_from_all_its_tabs(tmp_path):
    slow = {"COSWEEP_CHAT_LINES_PER_SECOND": "0.001"}
    with Cosweep(tmp_path, rate_limits=True, env=slow) as server:
        async with Visit(server.url) as visit:
            game = await visit.create()
            ada, bob = await game.player(), await game.player()
            tab = await game.player(token=ada.welcome["token"])
            said = [await peer.ask("say", text="hi") for peer in (ada, tab, bob)]
    assert said == [None, "rate_limited", None]


@pytest.mark.parametrize("gone", [False, True], ids=["seated", "gone already"])
async def test_erasing_takes_a_players_lines_from_everyone(create, gone):
    here, there = await create()
    host, ada, troll = await here.host(), await there.player(), await there.player()
    await troll.ask("say", text="rude")
    await ada.ask("say", text="kind")
    if gone:
        await host.ask("remove", player=troll.id)
    assert await host.ask("remove", player=troll.id, erase=True) is None
    assert await troll.closed() == (4403, "forbidden")
    assert [line["text"] for line in held(host)] == ["kind"]
    await comes_to(ada, ["kind"])
    await comes_to(await there.host(), ["kind"])
    assert await host.ask("remove", player=99, erase=True) == "not_found"


async def test_erased_lines_leave_the_store(visit, redis):
    game = await visit.create()
    host, troll = await game.host(), await game.player()
    await troll.ask("say", text="rude")
    key = game_keys(game.id)[2]
    assert "rude" in str(ask(redis, "HVALS", key))
    await host.ask("remove", player=troll.id, erase=True)
    assert "rude" not in str(ask(redis, "HVALS", key))


async def test_a_racers_lines_are_their_teams_alone(create):
    here, there = await create(teams=2, difficulty="expert")
    host, rival, mate = await here.host(), await there.player(), await there.player()
    await rival.ask("say", text="good luck")
    await host.ask("start", deal=host["deal"])
    await host.ask("say", text="left side first")
    late = await there.player()
    await late.ask("say", text="go")
    await comes_to(mate, ["good luck", "left side first", "go"])
    for outsider in (rival, late):
        await comes_to(outsider, ["good luck", "go"])
    lines = [line for chat in mate.heard("chat") for line in chat["lines"]]
    assert [line["text"] for line in lines if line["team_only"]] == ["left side first"]


async def test_lines_that_a_failover_lost_are_taken_back(visit, redis):
    game = await visit.create()
    ada = await game.player()
    await ada.ask("say", text="kept")
    key = game_keys(game.id)[2]
    earlier = ask(redis, "DUMP", key)
    await ada.ask("say", text="lost")
    ask(redis, "RESTORE", key, 0, earlier, "REPLACE")
    await ada.ask("say", text="new")
    await comes_to(ada, ["kept", "new"])
