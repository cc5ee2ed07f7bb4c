"""The overlay for streams, and the dialog that builds it."""

import pytest
from playwright.async_api import expect

from cosweep.client import create
from tests.browser.boards import HOTTEST, LAYOUT, OPENED
from tests.support.processes import Cosweep
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

EVERYTHING = "?overlay&gauges&rulers&points&votes&qr&theme=dark"
CONTROLS = "button, a, input, select, dialog"


async def test_a_bare_overlay_shows_no_text_even_with_votes_on(server, enter, teammate):
    game = await create(server.url, layout=LAYOUT, audience="advise")
    host = await teammate(game.host_url)
    await host.reveal(0, 0)
    await host.vote(1, 4, voter="chat")
    overlay = await enter(f"{game.watch_url}?overlay&theme=pink&team=x&gauges=0")
    await overlay.shows(*OPENED)
    assert (await overlay.page.inner_text("body")).strip() == ""
    assert not await overlay.marked(1, 4, HOTTEST)


async def test_each_switch_adds_its_part_and_none_adds_a_control(server, enter, teammate):
    game = await create(server.url, layout=LAYOUT, lives=3, audience="advise")
    host = await teammate(game.host_url, "Otter")
    overlay = await enter(game.watch_url + EVERYTHING)
    await host.reveal(0, 0)
    await host.vote(1, 4, voter="chat")
    await expect(overlay["html"]).to_have_attribute("data-theme", "dark")
    await expect(overlay["#overlay-gauges b:not(:first-child)"]).to_have_text(
        ["4", "3", "81% swept"]
    )
    await overlay.sees("#overlay-points", "Otter1")
    await overlay.sees("#overlay-votes", "dig E2 (1 of 1 vote)")
    await expect(overlay["#overlay-qr svg"]).to_be_visible()
    assert await overlay.marked(1, 4, HOTTEST)
    assert await overlay[CONTROLS].filter(visible=True).count() == 0


async def test_a_public_game_shows_names_only_when_asked(server, enter, teammate):
    game = await create(server.url, layout=LAYOUT, public=True)
    await teammate(game.host_url, "Otter")
    for switches, name in [("points", "Player 1"), ("points&names", "Otter")]:
        overlay = await enter(f"{game.watch_url}?overlay&{switches}")
        await expect(overlay["#overlay-points bdi"]).to_have_text(name)


async def test_the_overlay_shows_the_team_that_it_names(server, enter, teammate):
    game = await create(server.url, rows=9, cols=9, mines=30, teams=2, show_boards=True)
    host, _ = await teammate(game.host_url, "Otter"), await teammate(game.play_url, "Mole")
    await host.start()
    overlay = await enter(f"{game.watch_url}?overlay&team=2&points&gauges")
    await expect(overlay["#overlay-points bdi"]).to_have_text("Mole")
    await overlay.sees("#overlay-gauges", "Team 1: ")


async def test_no_error_goes_on_stream(tmp_path, enter, visit):
    with Cosweep(tmp_path) as server:
        overlay = await enter((await create(server.url)).watch_url + "?overlay")
        overlay.expect_error("WebSocket")
        missing = await visit(f"{server.url}/g/{'a' * 16}?overlay&gauges")
        await missing["[data-connection=closed]"].wait_for(state="attached")
        server.kill()
        await overlay["[data-connection=reconnecting]"].wait_for(state="attached")
        await expect(overlay["#board"]).to_have_css("opacity", "1")
        for tab in (overlay, missing):
            assert (await tab.page.inner_text("body")).strip() == ""


async def test_the_host_builds_an_overlay_with_a_live_preview(game, host):
    await host.open_pane("host")
    await host["#open-overlay"].click()
    preview = host.page.frame_locator("#overlay-builder iframe")
    await expect(preview.locator("#overlay-gauges")).to_contain_text("81% swept")
    await host.page.get_by_label("Points", exact=True).check()
    await host.page.get_by_label("Players’ names").uncheck()
    await host["#overlay-with-theme"].select_option("light")
    await expect(preview.locator("#overlay-points")).to_contain_text("Player 1")
    link = f"{game.watch_url}?overlay&gauges&rulers&points&votes&names=0&theme=light"
    await expect(host["#overlay-address"]).to_have_value(link)
    await host.keys("Escape")
    await eventually(lambda: len(host.page.frames) == 1)
