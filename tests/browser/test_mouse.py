"""How the mouse feels."""

import pytest

from cosweep.client import create
from tests.browser.boards import FRESH, LAYOUT, OPENED, PRESSED, opened_with
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_press_shows_in_the_next_frame_and_digs_where_it_is_released(host):
    await host.hover(2, 4)
    await host.page.mouse.down()
    assert await host.marked(2, 4, PRESSED)
    await host.hover(1, 4)
    assert not await host.marked(2, 4, PRESSED)
    await host.page.mouse.up()
    await host.shows(*opened_with(E2="2"))


async def test_a_button_released_off_the_board_leaves_nothing_stuck(host):
    await host.hover(2, 4)
    await host.page.mouse.down()
    await host.page.mouse.move(5, 5)
    await host.page.mouse.up()
    await host.hover(2, 4)
    assert not await host.marked(2, 4, PRESSED)
    assert await host.moves() == [("reveal", 0, 0)]


async def test_every_way_to_chord_sends_one_chord(host):
    mouse = host.page.mouse
    await host.click(2, 4, "right")
    await host.hover(2, 3)
    await host.glance()
    gestures = [
        (["left"], ["left"]),
        (["middle"], ["middle"]),
        (["left", "right"], ["left", "right"]),
        (["left", "right"], ["right", "left"]),
        (["right", "left"], ["left", "right"]),
        (["right", "left"], ["right", "left"]),
    ]
    async with host.lagging():
        for done, (downs, ups) in enumerate(gestures, 1):
            for button in downs:
                await mouse.down(button=button)
            for button in ups:
                await mouse.up(button=button)
            assert (await host.moves())[2:] == [("chord", 2, 3)] * done
    await host.shows(*opened_with(E2="2", E3="F"))


async def test_a_flag_is_drawn_at_once_and_rolled_back_if_refused(game, enter, teammate):
    tab, mole = await enter(game.host_url), await teammate(game.play_url)
    async with tab.lagging():
        await tab.click(0, 4, "right")
        assert await tab.picture([0], range(6)) == ["####F#"]
        await mole.reveal(0, 0)
        await tab.shows(*opened_with(E1="F"))
    await tab.shows(*OPENED)
    await tab.sees("#note", "The board has changed")


async def test_a_chord_on_flags_that_have_changed_gets_a_quiet_cue(game, host, teammate):
    mole = await teammate(game.play_url)
    await mole.flag(2, 4)
    await host.shows(*opened_with(E3="F"))
    await host.glance()
    async with host.lagging():
        await host.click(2, 3)
        await mole.flag(2, 4, on=False)
        await mole.flag(1, 4)
    await host.sees("#note", "The flags around that number have changed")
    await host.shows(*opened_with(E2="F"))
    assert not await host.marked(1, 4, PRESSED)


async def test_a_press_that_began_on_the_last_board_does_not_land_on_the_next(game, host, teammate):
    other_host = await teammate(game.host_url)
    await host.hover(2, 4)
    await host.page.mouse.down()
    await other_host.new_round()
    await host.shows(*FRESH)
    await host.page.mouse.up()
    assert await host.moves() == [("reveal", 0, 0)]


async def test_quick_moves_after_ones_own_first_reveal_are_not_lost(game, enter):
    tab = await enter(game.host_url)
    async with tab.lagging():
        await tab.click(0, 0)
        await tab.click(2, 4, "right")
        await tab.click(1, 4)
    await tab.shows(*opened_with(E2="2", E3="F"))


async def test_a_flagless_round_offers_no_flags_and_says_so(server, enter):
    tab = await enter((await create(server.url, layout=LAYOUT, flags=False)).host_url)
    await tab.click(0, 4, "right")
    await tab.sees("#note", "flagless")
    assert not await tab["#tool-flag"].is_visible()
    assert await tab.moves() == []


async def test_the_clock_follows_the_servers_from_first_reveal_to_end(game, enter, teammate):
    an_hour_fast = "const now = Date.now; Date.now = () => now() + 3_600_000;"
    tab, mole = await enter(game.host_url, script=an_hour_fast), await teammate(game.play_url)
    assert await tab["#clock"].inner_text() == "0:00"
    await mole.reveal(0, 0)

    async def ticked():
        text = await tab["#clock"].inner_text()
        return text != "0:00" and text

    assert (await eventually(ticked)).count(":") == 1  # and so shows no hours
    await mole.reveal(0, 4)
    await tab.ends("lost")
    seconds = (mole.board.ended_at - mole.board.started_at) // 1000
    assert await tab["#clock"].inner_text() == f"{seconds // 60}:{seconds % 60:02}"


async def test_the_clock_does_not_stall_when_its_timer_fires_early(game, enter, teammate):
    tab = await enter(game.host_url)
    await (await teammate(game.play_url)).reveal(0, 0)
    await tab.shows(*OPENED)
    # The page's own time becomes the test's, and each timer fires 2 ms early.
    stalls = await tab.page.evaluate(
        """async () => {
            let [now, next] = [performance.now(), null];
            performance.now = () => now;
            setTimeout = (act, ms) => { if (ms <= 1000) next = [act, ms]; };
            while (!next) await new Promise(requestAnimationFrame), (now += 16);
            const clock = document.getElementById("clock"), stalls = [];
            let inStep = false;  // the first timer caught may be any, and may be partly spent
            for (let tick = 0; tick < 12; tick++) {
                now += next[1] > 10 ? next[1] - 2 : next[1];
                const before = clock.textContent;
                next[0]();
                await new Promise(requestAnimationFrame);
                if (clock.textContent !== before) inStep = true;
                else if (inStep) stalls.push(next[1]);
            }
            return stalls;
        }"""
    )
    assert 0 < max(stalls) < 10
