"""Two servers decide on the same state, and the log takes one before the other."""

import asyncio
import random

import pytest

from cosweep.game.state import GameState
from cosweep.store.redis.log import RedisLog
from tests.support.inprocess import serve
from tests.support.logs import read_all, replay, snapshot_of
from tests.support.peers import Game, Visit, same_state
from tests.support.waiting import PATIENCE, eventually


@pytest.fixture
async def sides(redis):
    """One game, as each of two servers shows it."""
    async with (
        serve(redis.url, rounds_kept=99) as one,
        serve(redis.url, rounds_kept=99) as two,
        Visit(one) as here,
        Visit(two) as there,
    ):
        game = await here.create(rows=30, cols=30, mines=300, lives=1000)
        yield game, Game(there, game.created)


@pytest.fixture
def overtake(monkeypatch):
    """Runs `slow` until its entry is on its way, then all of `fast`, then the rest of `slow`."""

    async def overtake(slow, fast):
        append, sent, passed = RedisLog.append, asyncio.Event(), asyncio.Event()

        async def held(*arguments):
            monkeypatch.setattr(RedisLog, "append", append)
            sent.set()
            await passed.wait()
            return await append(*arguments)

        monkeypatch.setattr(RedisLog, "append", held)
        slow = asyncio.create_task(slow)
        await asyncio.wait_for(sent.wait(), PATIENCE)
        first = await fast
        passed.set()
        return await slow, first

    return overtake


@pytest.fixture
def agreed(store, sides):
    """Waits until these peers show the store's state, and returns that."""

    async def agreed(*peers):
        truth = snapshot_of(replay(await read_all(store, sides[0].id)))
        await eventually(lambda: all(peer["seq"] == truth["seq"] for peer in peers))
        assert all(same_state(peer.state, truth) for peer in peers)
        return truth

    return agreed


async def test_of_two_first_reveals_one_lays_the_mines_and_one_is_stale(sides, overtake, agreed):
    ada, bob = [await side.player() for side in sides]
    aim = {"deal": ada["deal"]}
    assert await overtake(ada.reveal(0, 0, **aim), bob.reveal(29, 29, **aim)) == ("stale", None)
    assert (await agreed(ada, bob))["board"][-1] == "0"


async def test_a_losing_first_reveal_without_a_deal_lands_on_the_winners_mines(
    sides, overtake, agreed
):
    ada, bob = [await side.player() for side in sides]
    assert await overtake(ada.reveal(0, 0), bob.reveal(29, 29)) == (None, None)
    board = (await agreed(ada, bob))["board"]
    assert (board[0] != "#", board[-1]) == (True, "0")


async def test_mines_laid_for_one_round_never_reach_the_next(sides, overtake, agreed):
    ada, host = await sides[0].player(), await sides[1].host()
    assert await overtake(ada.reveal(0, 0), host.new_round()) == ("stale", None)
    assert set((await agreed(ada, host))["board"]) == {"#"}


async def test_of_two_new_rounds_one_begins(sides, overtake, agreed):
    one, two = [await side.host() for side in sides]
    assert await overtake(one.new_round(), two.new_round()) == ("stale", None)
    assert (await agreed(one, two))["round"] == 2


async def test_a_new_round_does_not_wipe_a_board_that_was_just_opened(sides, overtake, agreed):
    host, bob = await sides[0].host(), await sides[1].player()
    assert await overtake(host.new_round(), bob.reveal(0, 0)) == ("stale", None)
    assert (await agreed(host, bob))["board"][0] == "0"


async def test_two_who_join_at_once_get_two_seats(sides, overtake, agreed):
    ada, bob = await overtake(sides[0].player(name="Ada"), sides[1].player(name="Bob"))
    seats = {seat["name"]: seat["id"] for seat in (await agreed(ada, bob))["players"]}
    assert seats == {"Bob": 1, "Ada": 2} == {"Bob": bob.id, "Ada": ada.id}


async def test_a_join_that_a_lock_overtakes_is_refused(sides, overtake, agreed):
    host = await sides[1].host()
    late, _ = await overtake(
        sides[0].knock(key=sides[0].created["play_key"]), host.ask("lock", on=True)
    )
    assert await late.closed() == (4403, "forbidden")
    assert len((await agreed(host))["players"]) == 1


async def test_a_new_round_keeps_the_seat_of_one_who_joined_meanwhile(sides, overtake, agreed):
    host = await sides[0].host()
    refusal, bob = await overtake(host.new_round(), sides[1].player())
    truth = await agreed(host, bob)
    assert (refusal, truth["round"], len(truth["players"])) == (None, 2, 2)


async def test_that_seat_is_lost_if_an_opening_need_not_name_its_roster(
    sides, overtake, agreed, monkeypatch
):
    monkeypatch.setattr(GameState, "check_opening", lambda *_: None)
    host = await sides[0].host()
    await overtake(host.new_round(), sides[1].player())
    assert len((await agreed(host))["players"]) == 1


async def test_a_free_for_all_of_joins_rounds_and_first_reveals_ends_on_one_board(sides, agreed):
    dice = random.Random(1)
    peers = [await side.host() for side in sides]
    for round in range(1, 11):
        cells = [(dice.randrange(30), dice.randrange(30)) for _ in peers]
        before = await agreed(*peers)
        *begun, ada, bob = await asyncio.gather(
            *(host.new_round() for host in peers[:2]), *(side.player() for side in sides)
        )
        assert sorted(begun, key=bool) == [None, "stale"]
        deal = (await agreed(*peers))["deal"]
        aims = list(zip(peers, cells, strict=True))
        refusals = await asyncio.gather(*(peer.reveal(*cell, deal=deal) for peer, cell in aims))
        peers += [ada, bob]
        truth = await agreed(*peers)
        assert refusals.count(None) == 1
        row, col = cells[refusals.index(None)]
        assert (truth["round"], truth["board"][row * 30 + col]) == (round + 1, "0")
        assert len(truth["players"]) == len(before["players"]) + 2
