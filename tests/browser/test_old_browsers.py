"""What the pages do for a browser that lacks the newest CSS."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

WARNING = "getComputedStyle(document.documentElement, '::before').content"


async def test_a_dialog_is_opaque_in_both_themes_with_no_help_from_light_dark(game, enter):
    tab = await enter(game.host_url, color_scheme="dark")
    await tab["#open-help"].click()
    await expect(tab["#help"]).to_have_css("background-color", "rgb(17, 34, 54)")
    await tab.page.emulate_media(color_scheme="light")
    await expect(tab["#help"]).to_have_css("background-color", "rgb(255, 251, 240)")


async def test_a_browser_that_is_too_old_is_told_so(server, visit):
    tab = await visit(server.url)
    assert await tab.page.evaluate(WARNING) == "none"

    async def ask_for_what_no_browser_has(route):
        styles = await (await route.fetch()).text()
        await route.fulfill(
            body=styles.replace("selector(&)", "selector(:unheard-of)"), content_type="text/css"
        )

    await tab.page.route("**/*.html.css", ask_for_what_no_browser_has)
    await tab.page.reload()
    assert "too old for Cosweep" in await tab.page.evaluate(WARNING)
