"""The home page's doors: a game of one's own, an open table, and the world."""

import pytest
from playwright.async_api import expect

from cosweep.client import create
from tests.browser.test_settings import settings_of
from tests.support.processes import Cosweep

pytestmark = pytest.mark.asyncio(loop_scope="session")

STALL_ONE_POST = """() => {
    const real = fetch;
    window.fetch = (address, options) => {
        if (options.method !== "POST") return real(address, options);
        window.fetch = real;
        return new Promise(() => {});
    };
}"""


async def test_every_door_fits_a_laptops_screen(server, visit):
    tab = await visit(server.url, viewport={"width": 1280, "height": 640})
    await tab.sees("#world-progress", "swept")
    await tab["#world-board[data-view]"].wait_for()
    for door in ("#settings", "#world", "#today", "#learn", ".lists h2 >> nth=0"):
        await expect(tab[door]).to_be_in_viewport(ratio=1)


async def test_a_server_without_a_world_offers_none(tmp_path, visit):
    with Cosweep(tmp_path, env={"COSWEEP_WORLD_SIDE": "0"}) as server:
        tab = await visit(server.url)
        await expect(tab["#world"]).to_be_hidden()
        await expect(tab["#learn"]).to_be_visible()
        await tab.page.close()


async def test_a_stranger_joins_an_open_table_and_finds_that_seat_again(server, visit, teammate):
    game = await create(server.url, public=True, open=True)
    await teammate(game.host_url)
    tab = await visit(server.url)
    await tab[f"#join-{game.id}"].click()
    await tab.joined()
    await expect(tab["body"]).to_have_attribute("data-role", "player")
    await tab.page.goto(server.url)
    await expect(tab[f"#join-{game.id}"]).to_have_text("Rejoin")


async def test_a_stalled_start_says_so_and_can_be_tried_again(server, visit):
    tab = await visit(server.url)
    await tab.page.evaluate(STALL_ONE_POST)
    await tab["#start"].click()
    await tab.sees("#start-news", "Starting…")
    await tab.sees("#start-news", "slow to answer")
    await tab["#start"].click()
    await tab.joined()


async def test_a_refused_setting_is_named_as_the_page_names_it(server, visit):
    tab = await visit(server.url)
    tab.expect_error("400")
    field = tab.page.get_by_label
    await field("Custom").check()
    await field("Rows").fill("60")
    await tab["summary"].click()
    await field("No guessing").check()
    await field("Logic needed").select_option("Medium")
    await tab["summary"].click()
    await tab["#start"].click()
    await tab.sees("#set-logic-error", "“Logic needed”")
    await expect(field("Logic needed")).to_be_focused()

    await field("Beginner").check()
    await tab["#start"].click()
    assert (await settings_of(tab))["logic"] == "medium"


async def test_a_pasted_board_is_pictured_with_its_warnings_before_the_start(server, visit):
    tab = await visit(server.url)
    await tab["summary"].click()
    await tab["#set-layout"].fill("Garden,,\n,,\nx,,\n,,x")
    await tab.sees("#file-warnings", "Line 2: This empty row was read as safe cells.")
    await expect(tab["#file-picture[data-view]"]).to_be_in_viewport()
    await expect(tab.page.get_by_label("Your file")).to_be_checked()
