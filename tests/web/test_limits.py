"""Each limit answers clearly, and leaves the game in order."""

import asyncio

from tests.support.waiting import eventually

SPARSE = ("*." * 20,) * 2


async def test_commands_over_the_rate_are_refused_in_their_turn(limited):
    game = await (await limited(commands_per_second=1)).create(*SPARSE)
    ada, bob = await game.player(), await game.player()
    numbers = [await ada.send("reveal", row=0, col=col) for col in range(1, 40, 2)]
    codes = [await ada.outcome(number) for number in numbers]
    assert codes[:5] == [None] * 5
    assert set(codes) == {None, "rate_limited"}
    assert [face != "#" for face in ada.rows[0][1::2]] == [code is None for code in codes]
    assert await bob.reveal(1, 1) is None


async def test_hints_pings_and_controls_have_rates_of_their_own(limited):
    visit = await limited(hints_per_minute=1, controls_per_second=0.01, pings_per_second=0.01)
    ada = await (await visit.create(rows=50, cols=50, mines=10)).player()
    assert [await ada.ask("hint") for _ in range(2)] == [None, "rate_limited"]
    assert [await ada.ask("rename", name="Ada") for _ in range(2)] == [None, "rate_limited"]
    await ada.say("ping", row=1, col=1)
    await ada.say("ping", row=2, col=2)
    await ada.say("cursor", row=3, col=3)
    await ada.hears("presence", cursors=[[ada.id, 3, 3]])
    assert {ping[1] for told in ada.heard("presence") for ping in told["pings"]} == {1}
    assert await ada.reveal(0, 0) is None


async def test_cursor_moves_over_the_rate_are_dropped(limited):
    ada = await (await (await limited(cursors_per_second=0.01)).create()).player()
    await ada.say("cursor", row=1, col=1)
    await ada.say("cursor", row=2, col=2)
    await ada.say("ping", row=3, col=3)
    told = await ada.until(lambda: [told for told in ada.heard("presence") if told["pings"]])
    assert told[0]["cursors"] == [[ada.id, 1, 1]]


async def test_an_address_has_only_so_many_connections_at_once(limited):
    visit = await limited(connections_per_address=2)
    game = await visit.create()
    ada, bob = await game.player(), await game.player()
    assert await (await visit.connect(game.id)).closed() == (1013, "rate_limited")
    await bob.leave()
    await ada.hears("presence", online=[ada.id])
    assert (await game.player())["round"] == 1


async def test_each_address_behind_a_proxy_has_its_own_rates(limited):
    visit = await limited(games_per_minute=2, requests_per_second=1, trusted_proxies="127.0.0.1")

    async def statuses(method, address, count):
        headers = {"X-Forwarded-For": address}
        replies = [
            await visit.http.request(method, "/api/games", headers=headers) for _ in range(count)
        ]
        return [reply.status_code for reply in replies]

    assert await statuses("POST", "192.0.2.1", 3) == [201, 201, 429]
    assert await statuses("POST", "192.0.2.2", 1) == [201]
    assert 429 in await statuses("GET", "192.0.2.3", 40)
    assert (await visit.http.get("/readyz", headers={"X-Forwarded-For": "192.0.2.3"})).is_success


async def test_a_full_table_gives_away_only_the_seats_of_those_who_left(limited):
    game = await (await limited(players_per_game=2, watchers_per_game=1)).create()
    ada, bob, watcher = await game.player(), await game.player(), await game.watcher()
    assert await (await game.knock(key=game.created["play_key"])).closed() == (1013, "rate_limited")
    assert await (await game.knock()).closed() == (1013, "rate_limited")
    await bob.leave()
    await watcher.hears("presence", online=[ada.id])
    cy = await game.player()
    assert [player["id"] for player in cy["players"]] == [ada.id, cy.id]
    assert (await game.host()).welcome["role"] == "host"


async def test_a_process_holds_only_so_many_cells(limited):
    visit, big = await limited(live_cells=15_000), {"rows": 100, "cols": 100, "mines": 1}
    first, second = await visit.create(**big), await visit.create(**big)
    ada = await first.host()
    assert await (await second.knock()).closed() == (1013, "rate_limited")
    assert (await visit.http.post("/api/games", json=big)).status_code == 429
    assert await ada.new_round(settings=big | {"rows": 200}) == "rate_limited"
    await ada.leave()

    async def there_is_room():
        return (await visit.http.get(f"/api/games/{second.id}")).is_success

    await eventually(there_is_room)


async def test_a_round_with_a_full_log_takes_no_more_moves_until_the_next(limited):
    host = await (await (await limited(round_log_bytes=1000)).create()).host()
    codes = [await host.flag(0, 0, on=turn % 2 == 0) for turn in range(60)]
    assert (codes[0], codes[-1]) == (None, "rate_limited")
    assert await host.new_round() is None
    assert await host.reveal(0, 0) is None


async def test_without_rate_limits_a_game_seats_two_hundred(visit):
    game = await visit.create()
    crowd = await asyncio.gather(*(visit.connect(game.id) for _ in range(200)))
    for peer in crowd:
        await peer.say("hello", v=1, key=game.created["play_key"])
    assert len({(await peer.hears("welcome"))["player"] for peer in crowd}) == 200


async def test_no_key_token_or_layout_reaches_the_log(limited_process):
    visit = await limited_process(log_level="debug")
    game = await visit.create("*..*..*.*", seed=987_654_321)
    host = await game.host(name="Ada\nERROR forged")
    await host.reveal(0, 1)
    await host.socket.send("{" + game.created["host_key"])
    await host.new_round(settings={"layout": "*..*..*.*\n?"})
    await (await game.knock(key=game.created["play_key"] + "x")).closed()
    assert visit.server.terminate() == 0
    secrets = [*game.created.values(), host.welcome["token"], "*..*", "987654321", "forged"]
    assert [secret for secret in secrets if secret in visit.server.log] == []


async def test_an_expiry_past_the_end_of_the_clock_keeps_games(limited):
    visit = await limited(expiry_days=999_999_999_999)
    ada = await (await visit.create()).player()
    assert await ada.reveal(0, 0) is None
