"""A game behind the nginx configuration that the operator's page shows."""

import contextlib
import re
from urllib.parse import urljoin

import pytest

from tests.support.needs import ROOT
from tests.support.nginx import Nginx
from tests.support.peers import Visit, same_state
from tests.support.processes import Cosweep

PAGE = (ROOT / "docs" / "deploying.md").read_text("utf-8")
IDLE_SECONDS = 3


class SubPathNginx(Nginx):
    def __init__(self, folder, server):
        changes = {
            "http://127.0.0.1:8000": server.url,
            "proxy_read_timeout 60s": f"proxy_read_timeout {IDLE_SECONDS}s",
        }
        super().__init__(folder, "Behind nginx", changes)
        self.url = f"{self.origin}/mines"


class BrowserVisit(Visit):
    """Like a browser, it checks the certificate, names its origin, and sends no pings."""

    def __init__(self, nginx):
        super().__init__(nginx.url)
        self.http.headers["Origin"] = nginx.origin
        self._options = {"ssl": nginx.tls, "origin": nginx.origin, "ping_interval": None}

    async def connect(self, game):
        return await super().connect(game, **self._options)


@contextlib.contextmanager
def site(folder, keepalive_seconds):
    shown = re.search(r"^(COSWEEP_\w+)=(\S+) cosweep serve (.*)", PAGE, re.MULTILINE)
    env = {shown[1]: shown[2], "COSWEEP_KEEPALIVE_SECONDS": str(keepalive_seconds)}
    with (
        Cosweep(folder, *shown[3].split(), env=env, rate_limits=True) as server,
        SubPathNginx(folder, server) as nginx,
    ):
        yield nginx


@pytest.fixture(scope="module")
def nginx(tmp_path_factory):
    with site(tmp_path_factory.mktemp("site"), keepalive_seconds=IDLE_SECONDS / 3) as nginx:
        yield nginx


@pytest.fixture
async def visit(nginx):
    async with BrowserVisit(nginx) as visit:
        yield visit


async def test_a_game_is_won_over_tls_under_the_sub_path(nginx, visit):
    game = await visit.create("*..", "...", "..*")
    assert game.created["watch_url"] == f"{nginx.url}/g/{game.id}"
    host, player, watcher = await game.host(), await game.player(), await game.watcher()
    await host.reveal(0, 2)
    await player.reveal(2, 0)
    await watcher.catches_up(player)
    assert watcher["status"] == "won"
    assert same_state(watcher.state, await game.snapshot())


@pytest.mark.parametrize("path", ["", "/g/0123456789abcdef", "/g/0123456789abcdef/rounds/1"])
async def test_a_page_finds_its_files_under_the_sub_path(nginx, visit, path):
    page = (await visit.http.get(nginx.url + path, follow_redirects=True)).text
    base = urljoin(nginx.origin, re.search(r'<base href="(.*?)"', page)[1])
    files = re.findall(r'<(?:link|script)\b[^>]*(?:href|src)="(.*?)"', page)
    statuses = {(await visit.http.get(urljoin(base, file))).status_code for file in files}
    assert (base, statuses) == (f"{nginx.url}/", {200})


async def test_the_largest_layout_gets_through(visit):
    game = await visit.create(*[",".join("*" + "." * 999)] * 1000)
    assert len((await game.watcher())["board"]) == 1_000_000


async def test_metrics_are_kept_from_the_public(visit):
    assert (await visit.http.get("/readyz")).status_code == 200
    assert (await visit.http.get("/metrics")).status_code == 403


async def test_an_idle_socket_outlasts_the_timeout_that_cuts_one_without_pings(visit, tmp_path):
    with site(tmp_path, keepalive_seconds=1000) as unpinged:
        host = await (await visit.create()).host()
        async with BrowserVisit(unpinged) as other:
            later = await (await other.create()).host()
            assert await later.closed() == (1006, None)
    assert await host.reveal(0, 0) is None
