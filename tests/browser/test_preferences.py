"""What a fast player can set, and F2."""

import pytest
from playwright.async_api import expect

from tests.browser.boards import FRESH, opened_with
from tests.browser.chromium import PHONE
from tests.browser.devices import Fingers

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def prefer(tab, label, value):
    await tab["#open-preferences"].click()
    await tab.page.get_by_label(label).select_option(value)
    await tab.keys("Escape")


async def test_chording_only_by_both_buttons_outlasts_a_reload(host):
    await prefer(host, "Chord with the mouse", "both")
    await host.page.reload()
    await host.joined()
    await host.click(2, 4, "right")
    await host.click(2, 3)
    assert await host.moves() == [("flag", 2, 4)]
    await host.click(2, 3, "middle")
    await host.shows(*opened_with(E2="2", E3="F"))


async def test_a_short_hold_time_flags_sooner(game, enter):
    stored = """localStorage["cosweep:preferences"] = '{"holdMs": 280, "chording": 7}';"""
    tab = await enter(game.host_url, script=f"{stored} window.setTimeout = () => 0;", **PHONE)
    touch = await Fingers.on(tab)
    await touch("Start", await tab.spot(2, 4))
    await touch("End", after=0.3)
    await tab.shows("F", top=2, left=4)


async def test_reduced_motion_stills_the_page_whatever_the_device_says(game, enter):
    tab = await enter(game.host_url, reduced_motion="no-preference")
    await expect(tab["html"]).to_have_css("--moves", "running")
    await prefer(tab, "Motion", "reduced")
    await expect(tab["html"]).to_have_css("--moves", "paused")


async def test_f2_restarts_for_a_host_alone_but_never_under_a_teammate(game, host, teammate):
    await host.keys("F2")
    await host.shows(*FRESH)
    await host.sees("#details", "Round 2")

    mole = await teammate(game.play_url)
    await host.sees("#head-count", "2 playing")
    await mole.flag(0, 0)
    await host.keys("F2")
    await host.sees("#note", "only for a host who plays alone")
    assert len(await host.sent("new_round")) == 1
