"""Losing the server, and finding it again."""

import time

import pytest
import pytest_asyncio
from playwright.async_api import expect

from cosweep.client import create, join
from tests.browser.boards import LAYOUT, OPENED, PAPER, opened_with
from tests.support.processes import Cosweep
from tests.support.waiting import PATIENCE, eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Lets a test make the page's socket deaf, as one that died while the phone slept.
DEAFEN = """
    const {set} = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    Object.defineProperty(WebSocket.prototype, "onmessage", {
        set(hear) {
            if (hear) window.socket = this;
            set.call(this, hear && ((event) => {
                if (this.deaf) this.missed = event.data + this.missed;
                else hear(event);
            }));
        },
    });
"""


async def test_the_page_outlives_a_killed_server_with_its_seat_and_board(tmp_path, redis, enter):
    with Cosweep(tmp_path, redis_url=redis.url) as server:
        tab = await enter((await create(server.url, layout=LAYOUT)).host_url)
        tab.expect_outage()
        await tab.click(0, 0)
        await tab.shows(*OPENED)
        server.kill()
        await tab.sees("#connection", "Reconnecting")
        await tab.click(2, 4, "right")
        await tab.sees("#note", "Not connected")
        await tab.shows(*OPENED)

        server.start()
        await tab.sees("#connection", "Live")
        await tab.click(1, 4)
        await tab.shows(*opened_with(E2="2"))
        await expect(tab["#crew li"]).to_have_count(1)


async def test_a_game_that_was_missing_for_a_while_comes_back_with_its_host(game, enter):
    tab = await enter(game.host_url, script=DEAFEN)
    await tab.page.clock.install()
    await tab.page.evaluate(
        """() => {
            const error = {type: "error", id: null, code: "not_found", message: ""};
            socket.dispatchEvent(new MessageEvent("message", {data: JSON.stringify(error)}));
            socket.onclose({code: 4404});
        }"""
    )
    await tab.sees("#notice", "There is no such game")
    assert game.host_key in await tab.page.evaluate("localStorage['cosweep:games']")
    await tab.page.clock.fast_forward(20_000)
    await tab.joined()
    await expect(tab["#notice"]).to_be_hidden()


async def test_a_tab_that_wakes_on_a_dead_socket_resynchronises(game, enter, teammate):
    tab, mole = await enter(game.host_url, script=DEAFEN), await teammate(game.play_url)
    await tab.page.evaluate("socket.deaf = true")
    await mole.reveal(0, 0)
    await tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert await tab.sent("clock")
    await tab.shows(*OPENED)


async def test_a_missed_diff_brings_a_fresh_snapshot(game, enter, teammate):
    tab, mole = await enter(game.host_url, script=DEAFEN), await teammate(game.play_url)
    await tab.page.evaluate("socket.deaf = true")
    await mole.reveal(0, 0)
    await eventually(lambda: tab.page.evaluate("socket.missed?.includes('safe_left')"))
    await tab.page.evaluate("socket.deaf = false")
    await mole.flag(2, 4)
    await tab.shows(*opened_with(E3="F"))


async def test_a_full_game_says_so_and_lets_the_player_in_when_a_seat_is_free(tmp_path, visit):
    with Cosweep(tmp_path, rate_limits=True, env={"COSWEEP_PLAYERS_PER_GAME": "1"}) as server:
        game = await create(server.url)
        async with join(game.play_url):
            tab = await visit(game.play_url)
            tab.expect_error("WebSocket", "ERR_CONNECTION")
            await tab.sees("#notice", "seats are taken")
        await tab.joined()
        await tab.sees("#crew", "you")


@pytest_asyncio.fixture(loop_scope="session")
async def frozen(game, enter):
    """The host's tab on an opened board, where time passes only when the test says so."""
    tab = await enter(game.host_url, script=DEAFEN)
    await tab.click(0, 0)
    await tab.shows(*OPENED)
    await tab.page.clock.install()
    # The moment must still lie ahead when the browser hears of it, however busy the machine is.
    await tab.page.clock.pause_at(time.time() + PATIENCE)
    return tab


async def test_a_move_that_meets_silence_raises_the_warning_and_looks_unconfirmed(frozen):
    # Any message ends a silence, and the echo of the page's cursor may still be on its way.
    await frozen.page.evaluate("socket.deaf = true")
    async with frozen.lagging():
        await frozen.keys("End", "ArrowLeft", "f")
        await frozen.page.clock.run_for(2900)
        assert "Reconnecting" in await frozen["#connection"].inner_text()
        assert await frozen["#offline"].is_visible()
        await frozen["#board"].blur()
        await frozen.page.clock.resume()
        assert await frozen.marked(0, 4, PAPER)
        await frozen.page.evaluate("socket.deaf = false")
    await frozen.sees("#connection", "Live")
    await frozen.shows(*opened_with(E1="F"))
    assert not await frozen.marked(0, 4, PAPER)
    assert len(await frozen.sent("hello")) == 1


async def test_a_slow_move_raises_no_warning_while_the_server_is_heard(game, frozen, teammate):
    async with frozen.lagging():
        await frozen.keys("End", "ArrowLeft", "f")
        await frozen.page.clock.run_for(900)
        await frozen.page.evaluate("socket.addEventListener('message', () => window.heard = true)")
        await teammate(game.play_url)
        await eventually(lambda: frozen.page.evaluate("window.heard"))
        await frozen.page.clock.run_for(2000)
        assert await frozen.sent("flag")
        assert "Live" in await frozen["#connection"].inner_text()


async def test_a_redial_waits_for_the_health_check_and_gives_up_if_that_hangs(frozen):
    tab, checks = frozen, []
    await tab.page.route("**/healthz", lambda route: checks.append(route))
    await tab.page.evaluate("socket.onclose({code: 1006})")
    await tab.page.clock.run_for(250)
    await eventually(lambda: checks)
    await tab.page.clock.run_for(5500)
    await eventually(lambda: len(checks) > 1)
    assert len(await tab.sent("hello")) == 1
    for check in checks:
        await check.abort()
    await tab.page.unroute_all(behavior="ignoreErrors")
    await tab.page.clock.run_for(5000)
    await tab.page.clock.resume()
    await tab.sees("#connection", "Live")
