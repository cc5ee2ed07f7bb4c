"""The game page over a sweep of window sizes."""

import asyncio
from pathlib import Path

import pytest
from playwright.async_api import expect

from cosweep.client import create
from tests.browser.boards import LAYOUT
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

FAULTS = Path(__file__).with_name("layout_faults.js").read_text().replace("export default ", "")
# The narrowest and the lowest window of each layout, and a large one.
UPRIGHT = [(320, 568), (381, 700), (601, 900)]
SIDEWAYS = [(568, 320), (844, 340), (1100, 480)]
WIDE = [(700, 481), (901, 500), (1024, 768), (1181, 700)]
SIZES = [*UPRIGHT, *SIDEWAYS, *WIDE, (1920, 1080)]
LONG_NAME = "Wolfeschlegelsteinhausen"


async def resize(tab, size):
    await tab.page.set_viewport_size({"width": size[0], "height": size[1]})
    await tab.view()


async def faults_over(tab, sizes=SIZES, prepare=None):
    found = []
    for size in sizes:
        await resize(tab, size)
        if prepare:
            await prepare()
        faults = await tab.page.evaluate(f"() => {{ {FAULTS}; return layoutFaults(); }}")
        found += [f"{size}: {fault}" for fault in faults]
    return found


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
async def test_a_round_and_its_verdict_fit_every_window(server, enter, teammate, touch):
    game = await create(server.url, layout=LAYOUT, lives=2, title="A long evening of many mines")
    tab, mole = (
        await enter(game.host_url, has_touch=touch),
        await teammate(game.play_url, LONG_NAME),
    )
    await mole.reveal(0, 0)
    await mole.reveal(4, 0)
    await tab.sees("#lives", "1")
    assert await faults_over(tab) == []

    await mole.flag(1, 4)
    await mole.chord(2, 3)
    await tab.sees("#note", "A chord opened")
    assert await faults_over(tab) == []


async def test_the_offer_of_a_name_fits_every_window(game, enter):
    tab = await enter(game.host_url, has_touch=True, newcomer=True)
    assert await tab["#name-offer"].is_visible()
    assert await faults_over(tab) == []


async def test_a_watchers_page_fits_every_window(server, enter, teammate):
    game = await create(server.url, layout=LAYOUT, knocking=True, audience="advise")
    tab, mole = await enter(game.watch_url, has_touch=True), await teammate(game.play_url)
    await mole.reveal(0, 0)
    assert await faults_over(tab) == []
    await mole.reveal(0, 4)
    await tab.ends("lost")
    assert await faults_over(tab) == []


async def test_a_race_of_eight_teams_fits_every_window(server, enter, teammate):
    game = await create(server.url, difficulty="expert", teams=8, lives=3, show_boards=True)
    tab = await enter(game.host_url, has_touch=True)
    for _ in range(7):
        await teammate(game.play_url, LONG_NAME)
    await tab.sees("#team-8", LONG_NAME)
    assert await faults_over(tab) == []
    await tab["#start-round"].click()
    await expect(tab["#race li"]).to_have_count(8)
    assert await faults_over(tab) == []


async def test_a_phone_on_its_side_shows_all_nine_rows(server, enter):
    tab = await enter((await create(server.url)).host_url, has_touch=True)
    for size in SIDEWAYS:
        await resize(tab, size)
        _, top, side = await tab.view()
        box = await tab["#board"].bounding_box()
        assert side >= 26, size
        assert box["y"] <= top < top + 9 * side <= box["y"] + box["height"], size


async def test_the_open_chat_leaves_the_board_in_view(game, enter, teammate):
    await teammate(game.play_url)
    tab = await enter(game.host_url, has_touch=True)

    async def open_chat():
        if not await tab["#chat"].is_visible():
            await tab["#toggle-chat"].tap()
        assert (await tab["#board"].bounding_box())["height"] >= 200

    assert await faults_over(tab, UPRIGHT + SIDEWAYS, open_chat) == []


async def test_with_200_seats_the_hosts_controls_stay_in_reach(game, enter, teammate):
    tab = await enter(game.host_url, has_touch=True)
    await asyncio.gather(*(teammate(game.play_url, f"Player {n}") for n in range(199)))
    await tab.sees("#head-count", "200 playing")

    for pane in ("crew", "host"):

        async def open_pane(pane=pane):
            await tab.open_pane(pane)
            for control in ("#host-tab", "#open-setup", "#add-bot"):
                await expect(tab[control]).to_be_in_viewport(ratio=1)

        assert await faults_over(tab, [(320, 568), (844, 340), (1024, 768)], open_pane) == []


async def test_the_tabs_follow_the_arrow_keys_and_skip_the_hosts_for_a_player(game, enter):
    tab = await enter(game.play_url)
    await tab["#crew-tab"].focus()
    await tab.keys("ArrowRight")
    await eventually(tab["#scores-pane"].is_visible)
    await tab.keys("ArrowRight")
    await expect(tab["#crew-tab"]).to_be_focused()
