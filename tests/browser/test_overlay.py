"""The overlay for streams, and the dialog that builds it."""

import pytest
from playwright.async_api import expect

from cosweep.client import create, join
from tests.browser.boards import HOTTEST, LAYOUT, OPENED, overlap
from tests.support.processes import Cosweep
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

EVERYTHING = "?overlay&gauges&rulers&points&votes&qr&theme=dark"
EDGES = """(all) => all.map((element) => element.getBoundingClientRect())
    .map(({left, top, right, bottom}) => [left, top, right, bottom].map(Math.round))"""
FRAME = """(src) => {
    document.body.append(Object.assign(document.createElement("iframe"), {src, width: 900}));
    document.body.style.background = "red";
    document.querySelector("main").style.visibility = "hidden";
}"""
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
    await overlay.sees("#overlay-chat", "such as F5 to dig it, or F5f to flag it")
    assert await overlay.marked(1, 4, HOTTEST)
    assert await overlay[CONTROLS].count() == 0
    assert await overlay["#overlay-qr figcaption"].evaluate("(c) => c.scrollWidth <= c.clientWidth")
    for width, height in [(1920, 1080), (800, 600), (600, 600), (540, 960), (1200, 300)]:
        await overlay.page.set_viewport_size({"width": width, "height": height})
        boxes = await overlay["#board, .plate:not([hidden])"].evaluate_all(EDGES)
        for place, box in enumerate(boxes):
            assert min(box[0], box[1], width - box[2], height - box[3]) >= 0
            assert not any(overlap(box, other) for other in boxes[:place])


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
    await expect(overlay["#overlay-race li"]).to_have_count(2)
    await overlay.sees("#overlay-race [aria-current]", "Team 2")


async def test_no_error_goes_on_stream(tmp_path, enter, visit):
    with Cosweep(tmp_path) as server:
        overlay = await enter((await create(server.url)).watch_url + "?overlay")
        missing = await visit(f"{server.url}/g/{'a' * 16}?overlay&gauges")
        await missing["[data-connection=closed]"].wait_for(state="attached")
        cut_short = await visit(f"{server.url}/g/abc?overlay")
        cut_short.expect_error("404")
        for tab in (overlay, missing, cut_short):
            tab.expect_outage()  # An icon may still be on the way.
        server.kill()
        await overlay["[data-connection=reconnecting]"].wait_for(state="attached")
        await expect(overlay["#board"]).to_have_css("opacity", "1")
        for tab in (overlay, missing, cut_short):
            assert (await tab.page.inner_text("body")).strip() == ""


async def test_a_ballot_that_went_with_its_server_stops_counting_down(tmp_path, enter):
    with Cosweep(tmp_path) as server:
        game = await create(server.url, layout=LAYOUT, audience="play", vote_seconds=120)
        overlay = await enter(f"{game.watch_url}?overlay&votes")
        overlay.expect_outage()
        async with join(game.host_url) as host:
            await host.vote(1, 4, voter="chat")
            await overlay.sees("#overlay-votes", "The crowd will dig E2")
            server.kill()
        await overlay.sees("#overlay-votes", "Vote for the next move.")


async def test_a_guest_finds_the_overlay_from_the_invite(game, enter):
    guest = await enter(game.play_url)
    await guest["#open-invite"].click()
    await guest["#invite-stream"].click()
    await expect(guest["#overlay-address"]).to_be_visible()
    await expect(guest["#invite"]).to_be_hidden()
    await expect(guest["#twitch"]).to_be_hidden()


async def test_the_overlay_takes_obs_custom_css(game, enter):
    overlay = await enter(f"{game.watch_url}?overlay")
    await overlay.page.add_style_tag(content="#board { opacity: 0.5; }")
    await expect(overlay["#board"]).to_have_css("opacity", "0.5")


async def test_the_overlay_stays_transparent_in_the_frame_of_a_dark_or_a_light_page(game, visit):
    # An emulated scheme would be forced on the frame, which must take its page's.
    tab = await visit(f"{game.watch_url}?overlay", color_scheme="null")
    await tab.page.evaluate(FRAME, f"{game.watch_url}?overlay&theme=dark")
    await tab.page.frame_locator("iframe").locator("#board[data-view]").wait_for()
    for scheme in ("dark", "light"):
        await tab["html"].evaluate("(root, scheme) => root.style.colorScheme = scheme", scheme)
        inside, outside = [
            await tab.page.screenshot(clip={"x": 9, "y": y, "width": 1, "height": 1})
            for y in (9, 400)
        ]
        assert inside == outside, scheme


async def test_the_host_builds_an_overlay_with_a_live_preview(game, host):
    await host.open_pane("host")
    await host["#open-stream"].click()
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
