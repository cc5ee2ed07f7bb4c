"""What the socket pushes of finished rounds, so that pages need not ask."""

from tests.support.inprocess import serve
from tests.support.peers import Visit

STRIP = "..*.*.."


async def record_of(game, number=1):
    return (await game.visit.http.get(f"/api/games/{game.id}/rounds/{number}")).json()


async def test_a_rounds_end_brings_everyone_the_list_and_the_last_verdict(visit):
    game = await visit.create(STRIP, lives=2)
    ada, watcher = await game.player(name="Ada", recap=True), await game.join(recap=True)
    for col in (0, 2, 4):
        await ada.reveal(0, col)
    record = await record_of(game)
    listed = (await visit.http.get(f"/api/games/{game.id}/rounds")).json()["rounds"]
    for peer in (ada, watcher, await game.join(recap=True)):
        recap = await peer.hears("recap", round=1, team=None, bbbv=3, bbbv_solved=1)
        assert recap["hits"] == record["hits"][1:]
        assert [player["name"] for player in recap["players"]] == ["Ada"]
        await peer.hears("rounds", rounds=listed)


async def test_a_new_round_keeps_the_list_and_drops_the_recap(visit):
    game = await visit.create(STRIP)
    host = await game.host(recap=True)
    await host.reveal(0, 2)
    await host.hears("recap")
    await host.new_round()
    await host.new_round()
    late = await game.join(recap=True)
    told = await late.hears("rounds")
    assert [each["status"] for each in told["rounds"]] == ["abandoned", "lost"]
    assert late.heard("recap") == []


async def test_a_game_in_which_nobody_asks_for_them_has_neither(visit):
    game = await visit.create(STRIP)
    ada = await game.player()
    await ada.reveal(0, 2)
    await record_of(game)
    await ada.ask("rename", name="Ada")
    assert ada.heard("recap") == ada.heard("rounds") == []


async def test_an_erased_name_leaves_the_recap(visit):
    game = await visit.create(STRIP)
    host, pest = await game.host(recap=True), await game.player(name="Pest")
    await pest.reveal(0, 2)
    await host.hears("recap")
    await host.ask("remove", player=pest.id, erase=True)
    await host.until(lambda: host.heard("recap")[-1]["players"][0]["name"] == "Removed")


async def test_a_round_is_read_from_the_log_once_for_all_who_ask(redis):
    reads = []

    async def open_store(config):
        store = await config.open_store()
        read_range = store.log.read_range
        store.log.read_range = lambda *range: reads.append(range) or read_range(*range)
        return store

    async with serve(redis.url, open_store=open_store) as url, Visit(url) as visit:
        game = await visit.create(STRIP)
        ada = await game.player(recap=True)
        await ada.reveal(0, 2)
        await ada.hears("recap")
        for _ in range(5):
            assert (await record_of(game))["status"] == "lost"
        assert (await visit.http.get(f"/api/games/{game.id}/rounds/1/board.txt")).is_success
    assert len(reads) == 1
