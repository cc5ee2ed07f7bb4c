"""What the page shows follows its state, whatever it was that changed."""

import pytest
from playwright.async_api import expect

from cosweep.client import create, join
from tests.browser.boards import LAYOUT, OPENED, PROOF
from tests.support.processes import Cosweep

pytestmark = pytest.mark.asyncio(loop_scope="session")

TILE_COLOURS = """async () => {
    await new Promise(requestAnimationFrame);
    return document.querySelector("#board canvas").toDataURL();
}"""


async def test_a_hint_outlasts_a_change_of_the_games_settings(game, host, teammate):
    await host["#hint"].click()
    await host.sees("#note", "A5 is a mine")
    await (await teammate(game.host_url)).configure(title="Friday")
    await host.sees("#title", "Friday")
    await host.sees("#note", "A5 is a mine")
    assert await host.marked(3, 0, PROOF)


async def test_the_tip_follows_the_tool_and_the_way_to_chord(host):
    await host["#tool-flag"].check()
    await host.sees("#note", "A click on a number still digs around it")
    await host["#tool-dig"].check()
    await host["#open-preferences"].click()
    await host["#prefer-chording"].select_option("both")
    await host.sees("#note", "Both buttons on a number")


async def test_a_change_of_theme_during_a_ping_repaints_the_whole_board(game, host, enter):
    await host.keys("End", "p")
    await host.page.emulate_media(color_scheme="dark")
    await expect(host["html"]).to_have_attribute("data-theme", "dark")
    fresh = await enter(game.host_url, color_scheme="dark")
    await fresh.shows(*OPENED)
    assert await host.page.evaluate(TILE_COLOURS) == await fresh.page.evaluate(TILE_COLOURS)


async def test_a_restart_leaves_neither_a_lost_ballot_nor_its_own_error_behind(tmp_path, enter):
    with Cosweep(tmp_path) as server:
        game = await create(server.url, layout=LAYOUT, audience="play", vote_seconds=60)
        tabs = host, _ = [
            await enter(url) for url in (game.host_url, f"{game.watch_url}?overlay&votes")
        ]
        async with join(game.watch_url) as voter:
            await voter.vote(0, 0)
            for tab in tabs:
                tab.expect_outage()
                await tab.sees("body", "The crowd will dig A1")
            server.kill()
        await host["#add-bot"].click()
        await host.sees("#host-problem", "onnect")
        server.start()
        for tab in tabs:
            await tab.wake()
            await expect(tab["body"]).not_to_contain_text("The crowd will")
        await expect(host["#host-problem"]).to_be_empty()
