"""The world through real sockets, on both stores and over two servers."""

import asyncio

import pytest
from websockets.exceptions import InvalidStatus

from cosweep.live.world import fanout, reader
from cosweep.store.log import WORLD_LOG
from tests.support.diggers import digger, onlooker, true_view
from tests.support.worlds import in_reach, new_world, partly_cleared, store_at, stored_world


@pytest.fixture(autouse=True)
def quick_summaries(monkeypatch):
    monkeypatch.setattr(fanout, "WORLD_SECONDS", 0.02)
    monkeypatch.setattr(fanout, "SWEEP_SECONDS", 0.01)
    monkeypatch.setattr(reader, "RANK_SECONDS", 0.05)


async def clear(peer, state):
    """Dig every safe cell of a copy of the world, and of the server's."""
    while safe := in_reach(state, mine=False):
        for row, col in safe:
            last = await peer.send("reveal", row=row, col=col)
            state.land.open(state.land.size.index(row, col))
    assert await peer.outcome(last) is None


async def test_a_world_is_made_when_first_asked_for_and_outlasts_its_server(start, on_either_store):
    visit = await start(store=on_either_store)
    world = (await visit.http.get("/api/world")).json()
    wanted = {"number": 1, "status": "ongoing", "rows": 20, "cols": 20, "mines": 72, "past": []}
    assert wanted.items() <= world.items()
    assert "0" in world["glimpse"]["board"]

    ann = await digger(visit)
    row, col = in_reach(await stored_world(**on_either_store), mine=True)[0]
    assert await ann.flag(row, col) is None
    assert ann.sight.view()[row, col] == ("F", ann.id)
    assert ann.heard("me")[-1]["points"] == 1
    state = await stored_world(**on_either_store)
    assert ann.sight.view() == true_view(state, ann.sight.window())


async def test_a_cleared_world_is_remembered_and_two_servers_start_one_next_world(start, on_redis):
    one, two = await start(world_pause_seconds=0.2), await start(world_pause_seconds=0.2)
    ann, bob = await asyncio.gather(digger(one), digger(two))
    assert ann["deal"] == bob["deal"]
    assert ann.id != bob.id
    first = ann["deal"]

    await clear(ann, await stored_world(**on_redis))
    for peer in (ann, bob):
        await peer.hears("world", number=2, status="ongoing", rows=40)
        await peer.until(lambda: peer.sight.cells.get((20, 20)) == "0")  # noqa: B023
    assert ann["deal"] == bob["deal"] != first
    won = next(world for world in bob.heard("world") if world["status"] == "won")
    assert won["next_at"] == won["ended_at"] + 200
    assert await ann.reveal(0, 0, deal=first) == "stale"
    assert ann.heard("me")[-1]["points"] == 0
    (past,) = (await two.http.get("/api/world")).json()["past"]
    assert (past["number"], past["diggers"], past["leaders"]) == (1, 1, won["leaders"])
    assert past["leaders"][0]["player"] == ann.id


async def test_a_large_world_is_laid_in_the_pool_while_visitors_wait(start):
    ann = await digger(await start(world_side=130))
    assert ann.heard("world")[0]["status"] == "preparing"
    await ann.hears("world", status="ongoing")
    await ann.until(lambda: ann.sight.cells[65, 65] == "0")
    assert ann.sight.cells[await ann.find()] in "012345678"


async def test_a_token_returns_to_its_seat_on_any_server(start):
    one, two = await start(new_world()), await start()
    ann = await digger(one)
    again = await onlooker(two, token=ann.token)
    assert (again.id, again.welcome["name"]) == (ann.id, ann.heard("seat")[0]["name"])
    assert await again.ask("sit") is None
    assert again.heard("seat") == ann.heard("seat")
    assert (await onlooker(two, token="unknown")).id is None


async def test_without_a_seat_one_may_look_and_find_but_not_move(start):
    watcher = await onlooker(await start(new_world()))
    assert await watcher.reveal(*await watcher.find()) == "forbidden"
    assert await watcher.reveal(0, 0, deal="other") == "stale"
    assert not watcher.heard("me")


async def test_diggers_are_counted_and_their_cursors_shown_across_servers(start):
    one, two = await start(new_world(100)), await start()
    ann, bob = await digger(one), await digger(two, {"row": 0, "col": 0, "rows": 9, "cols": 9})
    far = await onlooker(two, {"row": 90, "col": 90, "rows": 9, "cols": 9})
    await far.hears("world", diggers=2)
    await ann.say("cursor", row=3, col=4)
    await ann.say("ping", row=5, col=6)
    name = ann.heard("seat")[0]["name"]
    await bob.hears("nearby", cursors=[[ann.id, name, 3, 4]])
    await bob.until(lambda: bob.heard("nearby")[-1]["pings"])
    assert bob.heard("nearby")[-1]["pings"][0][:4] == [ann.id, name, 5, 6]
    await ann.leave()
    await bob.hears("nearby", cursors=[])
    await far.hears("world", diggers=1)
    assert not far.heard("nearby")


async def test_a_seat_hears_when_another_overtakes_it(start):
    state = new_world()
    visit = await start(state)
    ann, bob = await digger(visit), await digger(visit)
    await ann.flag(*in_reach(state, mine=True)[0])
    await bob.hears("me", points=0, rank=2)


async def test_the_overview_shows_the_continent_and_who_digs_on_it(start):
    state = partly_cleared(300, seats=3)
    ann = await onlooker(await start(state), None, token="token-2")
    await ann.reveal(*(cell := in_reach(state, mine=False)[0]))
    await ann.say("survey", on=True)
    overview = await ann.hears("overview", block=3, rows=100, cols=100, diggers=[list(cell)])
    assert (overview["cleared"][0], overview["cleared"][5050]) == ("0", "9")


async def test_a_window_is_cut_to_its_limit_and_to_the_board(start):
    visit = await start(new_world(400))
    ann = await onlooker(visit, {"row": -10, "col": 390, "rows": 10**9, "cols": 50})
    await ann.find()
    assert max(row for row, _ in ann.sight.cells) == 255
    assert {col for _, col in ann.sight.cells} == set(range(384, 400))


async def test_at_the_limit_the_absent_seat_with_fewest_points_goes(start):
    state = new_world(seats=3)
    state.seats.score(state.seats.by_id[1], 5)
    visit = await start(state, world_seats=3)
    await (await onlooker(visit, token="token-2")).leave()  # so 3 is the longest absent
    assert (await digger(visit)).id == 4
    assert [(await onlooker(visit, token=f"token-{n}")).id for n in (1, 2, 3)] == [1, 2, None]
    assert await (await onlooker(visit)).ask("sit") == "rate_limited"


async def test_those_who_are_there_at_a_reset_go_on_in_a_new_world(start, on_redis):
    visit = await start(new_world())
    ann, watcher = await digger(visit), await onlooker(visit)
    async with store_at(**on_redis) as store:
        await store.archive.delete_game(WORLD_LOG)
    assert await ann.closed() == (1012, None)
    await watcher.until(lambda: watcher["deal"] != "deal-one" and watcher.sight.cells)


async def test_the_world_is_no_game(start):
    visit = await start(new_world())
    await onlooker(visit)
    assert (await visit.http.get("/api/games/world")).status_code == 404
    assert (await visit.http.get("/api/games")).json()["games"] == []


async def test_a_side_of_zero_turns_the_routes_off(start):
    visit = await start(world_side=0)
    assert (await visit.http.get("/api/world")).status_code == 404
    with pytest.raises(InvalidStatus, match="404"):
        await visit.connect("world")


async def test_a_seat_and_an_address_each_have_a_rate_of_moves(start):
    limits = {"world_moves_per_second": 0.4, "address_world_moves_per_second": 0.6}
    visit = await start(new_world(), rate_limits=True, **limits)
    ann, bob = await digger(visit), await digger(visit)
    assert [await ann.reveal(10, 10) for _ in range(3)] == [None, None, "rate_limited"]
    assert [await bob.reveal(10, 10) for _ in range(2)] == [None, "rate_limited"]
    assert "this seat" in ann.heard("error")[0]["message"]
    assert "this address" in bob.heard("error")[0]["message"]


async def test_an_address_takes_only_so_many_seats(start):
    visit = await start(new_world(), rate_limits=True, address_world_seats_per_hour=1)
    ann = await digger(visit)
    assert await (await onlooker(visit)).ask("sit") == "rate_limited"
    assert await ann.ask("sit") is None


async def test_too_many_mistakes_stop_every_seat_of_an_address(start):
    state = new_world()
    visit = await start(state, rate_limits=True, address_world_mistakes_per_minute=2)
    ann, bob, cat = [await digger(visit) for _ in range(3)]
    mines = in_reach(state, mine=True)
    assert (await ann.reveal(*mines[0]), await bob.reveal(*mines[1])) == (None, None)
    assert await cat.flag(*mines[2]) == "rate_limited"


async def test_a_find_sent_behind_the_hello_can_bring_the_cells_around_its_spot(start):
    peer = await (await start(new_world(100))).connect("world")
    await peer.say("hello", v=1)
    await peer.ask("find", around=3)
    spot = await peer.hears("spot")
    await peer.until(
        lambda: any(
            0 <= spot["row"] - tile["row"] < tile["rows"]
            and 0 <= spot["col"] - tile["col"] < tile["cols"]
            for tile in peer.heard("tile")
        )
    )
