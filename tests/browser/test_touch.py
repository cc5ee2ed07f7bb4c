"""Fingers on a phone."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from cosweep.client import create
from tests.browser.boards import OPENED, SEAT_COLOURS, opened_with
from tests.browser.chromium import PHONE
from tests.browser.devices import Fingers
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(loop_scope="session")
async def phone(game, enter):
    """A phone whose timers stand still, so that no touch turns into a hold by accident."""
    tab = await enter(game.host_url, **PHONE)
    await tab.page.evaluate("() => { window.realTimeout = setTimeout; setTimeout = () => 0; }")
    await tab.tap(0, 0)
    await tab.shows(*OPENED)
    return tab


async def test_a_hold_shows_its_progress_and_then_flags(phone):
    touch = await Fingers.on(phone)
    await touch("Start", await phone.spot(2, 4))
    await eventually(lambda: phone.marked(1, 4, "#ffc93c"))
    await touch("Cancel")

    await phone.page.evaluate("() => { setTimeout = realTimeout; }")
    await touch("Start", await phone.spot(2, 4))
    await phone.shows(*opened_with(E3="F"))
    await touch("End")
    await phone.tap(2, 3)
    await phone.shows(*opened_with(E2="2", E3="F"))


async def test_only_a_short_still_touch_by_one_finger_digs(phone):
    touch = await Fingers.on(phone)
    x, y = spot = await phone.spot(2, 4)

    await touch("Start", spot)
    await touch("End", after=0.4)  # a hold, released just too early
    await touch("Start", spot)
    await touch("Cancel")
    await touch("Start", spot)
    await touch("Move", (x, y + 25))
    await touch("Move", spot)
    await touch("End")
    await touch("Start", spot)
    await touch("Start", spot, (x - 80, y))
    await touch("End")
    assert await phone.moves() == [("reveal", 0, 0)]

    await touch("Start", await phone.spot(1, 4))
    await touch("End", after=0.15)
    await phone.shows(*opened_with(E2="2"))


async def test_the_switch_makes_taps_flag(phone):
    await phone.page.get_by_role("radio", name="Flag").tap()
    await phone.sees("#note", "Flag mode")
    await phone.tap(2, 4)
    await phone.shows(*opened_with(E3="F"))
    await phone.tap(2, 4)
    await phone.shows(*OPENED)


async def test_the_ping_button_makes_one_tap_a_ping(game, phone, teammate):
    await expect(phone["#ping"]).to_be_hidden()
    await teammate(game.play_url)
    await phone["#ping"].tap()
    await phone.tap(2, 4)
    assert await phone.sent("ping") == [{"type": "ping", "row": 2, "col": 4}]
    assert await phone.marked(2, 4, SEAT_COLOURS[1])
    await phone.tap(1, 4)
    await phone.shows(*opened_with(E2="2"))


async def test_a_drag_pans_and_a_pinch_zooms_and_neither_digs(server, enter):
    tab = await enter((await create(server.url, rows=60, cols=60, mines=9)).host_url, **PHONE)
    touch = await Fingers.on(tab)
    x, y, side = await tab.view()

    await touch("Start", (250, 400))
    await touch("Move", (200, 350))
    await touch("Move", (150, 300))
    await touch("End", after=0.2)
    assert await tab.view() == [x - 100, y - 100, side]

    await touch("Start", (150, 300), (210, 300))
    await touch("Move", (120, 300), (240, 300))
    await touch("End")
    assert (await tab.view())[2] == 2 * side
    assert not await tab.sent("reveal", "chord")


async def test_the_crew_and_the_hosts_controls_slide_in(phone):
    assert not await phone["#add-bot"].is_visible()
    await phone["#open-host"].tap()
    await phone["#who-joins"].select_option(label="Nobody new")
    await phone["#crew-tab"].tap()
    await phone["#locked"].wait_for()
    await phone["#close-side"].tap()
    await phone["#add-bot"].wait_for(state="hidden")
    assert await phone.page.evaluate("document.documentElement.scrollWidth") == 390
