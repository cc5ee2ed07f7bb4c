"""The ways to close a drawer or a dialog."""

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_request_to_close_such_as_back_closes_the_drawer(game, enter):
    tab = await enter(game.host_url, **PHONE)
    await tab["#open-side"].tap()
    # With the focus nowhere, Escape reaches the drawer only by the way that Android's Back does.
    await tab.page.evaluate("document.activeElement.blur()")
    await tab.keys("Escape")
    await expect(tab["#side"]).to_be_hidden()


async def test_a_press_beside_the_help_closes_it_and_one_on_its_scrollbar_does_not(host):
    await host.keys("?")
    box = await host["#help"].bounding_box()
    bar = {"clientX": box["x"] + box["width"] - 4, "clientY": box["y"] + 99}
    await host["#help"].dispatch_event("mousedown", bar)
    assert await host["#help"].is_visible()
    await host.page.mouse.click(box["x"] - 20, box["y"] + 99)
    await expect(host["#help"]).to_be_hidden()
