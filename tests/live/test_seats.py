"""Keys, seats, names and the host's controls."""

import pytest


def names(peer):
    return [player["name"] for player in peer["players"]]


async def test_the_key_decides_the_role(visit):
    game = await visit.create()
    peers = [await game.host(), await game.player(), await game.watcher()]
    assert [peer.welcome["role"] for peer in peers] == ["host", "player", "watcher"]
    assert [peer.welcome["play_key"] for peer in peers] == [game.created["play_key"]] * 2 + [None]


async def test_the_token_decides_the_seat_but_gives_no_rights(visit):
    game = await visit.create()
    host = await game.host(name="Ada")
    token = host.welcome["token"]
    again = await game.player(token=token)
    assert (again.id, again.welcome["role"], names(again)) == (host.id, "player", ["Ada"])
    assert await again.ask("lock", on=True) == "forbidden"
    assert (await game.join(token=token)).welcome["role"] == "watcher"
    assert (await game.player(token="unknown")).id != host.id


async def test_a_wrong_key_is_told_so_and_closed(visit):
    stranger = await (await visit.create()).knock(key="wrong")
    assert await stranger.closed() == (4403, "forbidden")
    assert stranger.state is None


@pytest.mark.parametrize("game", ["A" * 16, "short", "%7Bx%7D"])
async def test_an_unknown_game_is_told_so_and_closed(visit, game):
    peer = await visit.connect(game)
    await peer.say("hello", v=1)
    assert await peer.closed() == (4404, "not_found")


async def test_a_watcher_changes_nothing_and_learns_no_secret(visit):
    game = await visit.create()
    host, watcher = await game.host(), await game.watcher()
    before = await game.snapshot()
    cell = {"row": 0, "col": 0, "on": True, "deal": before["deal"], "name": "x", "player": host.id}
    for kind in [
        "reveal",
        "flag",
        "chord",
        "new_round",
        "hint",
        "rename",
        "lock",
        "remove",
        "new_invite",
        "add_bot",
    ]:
        assert await watcher.ask(kind, **cell) == "forbidden"
    assert await game.snapshot() == before
    await host.ask("new_invite")
    await watcher.catches_up(host)
    secrets = [*(game.created[key] for key in ("host_key", "play_key")), host.welcome["token"]]
    secrets.append((await host.hears("invite"))["play_key"])
    assert not [secret for secret in secrets if secret in str(watcher.messages)]


@pytest.mark.parametrize("kind", ["lock", "remove", "new_invite", "add_bot"])
async def test_only_the_host_runs_the_table(visit, kind):
    ada = await (await visit.create()).player()
    assert await ada.ask(kind, on=True, player=ada.id) == "forbidden"


async def test_a_locked_game_lets_in_only_those_who_have_a_seat(visit):
    game = await visit.create()
    host, ada = await game.host(), await game.player()
    await host.ask("lock", on=True)
    assert (await game.watcher())["locked"] is True
    assert await (await game.knock(key=game.created["play_key"])).closed() == (4403, "forbidden")
    assert (await game.player(token=ada.welcome["token"])).id == ada.id
    await host.ask("lock", on=False)
    assert len((await game.player())["players"]) == 3


async def test_a_removed_player_cannot_return_while_the_others_keep_their_seats(visit):
    game = await visit.create()
    host, ada, bob = await game.host(), await game.player(), await game.player()
    assert await host.ask("remove", player=bob.id) is None
    assert await bob.closed() == (4403, "forbidden")
    old_key = game.created["play_key"]
    back = await game.knock(key=old_key, token=bob.welcome["token"])
    assert await back.closed() == (4403, "forbidden")
    assert (await ada.hears("invite"))["play_key"] is None
    ada_again = await game.join(key=old_key, token=ada.welcome["token"])
    assert (ada_again.id, ada_again.welcome["play_key"]) == (ada.id, None)
    newcomer = await game.join(key=(await host.hears("invite"))["play_key"])
    assert [player["id"] for player in newcomer["players"]] == [host.id, ada.id, newcomer.id]


async def test_neither_a_host_nor_a_stranger_can_be_removed(visit):
    host = await (await visit.create()).host()
    assert await host.ask("remove", player=host.id) == "forbidden"
    assert await host.ask("remove", player=99) == "not_found"


async def test_seats_and_the_lock_outlast_the_round(visit):
    game = await visit.create()
    host, ada = await game.host(), await game.player(name="Ada")
    await host.ask("lock", on=True)
    await host.new_round()
    assert await ada.reveal(0, 0) is None
    assert (ada["round"], ada["locked"], names(ada)[1]) == (2, True, "Ada")


@pytest.mark.parametrize(
    ("asked", "shown"),
    [
        ("  Ada \n Lovelace\t", "Ada Lovelace"),
        ("\x1b[2JAda\x07\x9b", "[2JAda"),
        ("\u202eadA", "adA"),
        ("<b>Ada</b>", "<b>Ada</b>"),
        ("é" * 500, "é" * 24),
        ("👩\u200d🔬", "👩\u200d🔬"),
    ],
)
async def test_a_name_is_kept_as_short_plain_text(visit, asked, shown):
    game = await visit.create()
    ada, bob = await game.player(name=asked), await game.player()
    await bob.ask("rename", name=asked)
    assert names(await ada.catches_up(bob)) == [shown, shown]


async def test_players_without_a_name_get_different_ones(visit):
    game = await visit.create()
    players = [await game.player(name=" \x00") for _ in range(30)]
    assert len(set(filter(None, names(players[-1])))) == 30
    assert await players[0].ask("rename", name="\x00 ") == "bad_message"
