"""Several processes behind the nginx configuration that docs/deploying.md shows."""

import contextlib
import re
import urllib.request

import pytest

from tests.support.nginx import Nginx, upstreams
from tests.support.peers import Visit, same_state
from tests.support.processes import Cosweep
from tests.support.waiting import eventually

AT_HOME = 6  # in place of 250


@pytest.fixture(scope="module")
def site(tmp_path_factory, redis):
    folder = tmp_path_factory.mktemp("site")
    with contextlib.ExitStack() as stack:
        servers = [stack.enter_context(Cosweep(folder, redis_url=redis.url)) for _ in range(3)]
        changes = upstreams([server.port for server in servers])
        changes["limit_conn games 250"] = f"limit_conn games {AT_HOME}"
        yield stack.enter_context(Nginx(folder, "Scaling out", changes, tls=False)), servers


@pytest.fixture
async def visit(site):
    nginx, servers = site
    await eventually(lambda: not any(sockets(servers)))
    async with Visit(nginx.origin) as visit:
        yield visit


def sockets(servers):
    texts = (urllib.request.urlopen(f"{each.url}/metrics").read().decode() for each in servers)
    return [float(re.search(r"^cosweep_sockets (\S+)", text, re.MULTILINE)[1]) for text in texts]


async def test_a_games_players_share_a_process(site, visit):
    game = await visit.create()
    for _ in range(4):
        await game.player()
    assert sorted(sockets(site[1])) == [0, 0, 4]


async def test_different_games_use_every_process(site, visit):
    # That 40 random ids all miss one of three processes has a chance of about one in a million.
    for _ in range(40):
        await (await visit.create()).host()
    assert all(sockets(site[1]))


async def test_a_large_audience_is_spread_and_sees_every_move(site, visit):
    game = await visit.create("*..", "...", "..*")
    host = await game.host()
    watchers = [await game.watcher() for _ in range(AT_HOME + 8)]
    assert min(sockets(site[1])) >= 2
    assert await host.reveal(0, 2) is None
    for watcher in watchers:
        assert same_state((await watcher.catches_up(host)).state, host.state)
    assert "limiting connections" not in site[0].log  # that line would hold the game's id


async def test_metrics_are_kept_from_the_public(visit):
    assert (await visit.http.get("/metrics")).status_code == 403


async def test_the_players_of_a_dead_process_meet_again_on_one_other(site, visit):
    """It comes last, since it leaves that process dead."""
    servers, game = site[1], await visit.create()
    players = [await game.player() for _ in range(3)]
    assert await players[0].flag(0, 0) is None
    home = servers.pop(sockets(servers).index(3))
    home.kill()
    for player in players:
        back = await game.player(token=player.welcome["token"])
        assert (back.id, back["board"][0]) == (player.id, "F")
    assert sorted(sockets(servers)) == [0, 3]
