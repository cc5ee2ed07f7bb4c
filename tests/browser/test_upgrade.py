"""A tab that stays open while the server is upgraded."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

LOOK_AGAIN = "document.dispatchEvent(new Event('visibilitychange'))"


async def test_a_tab_reloads_once_for_a_version_and_not_over_a_half_typed_line(
    game, host, teammate
):
    await teammate(game.play_url)
    page, loads = host.page, []
    page.on("load", lambda _: loads.append(True))
    await page.route("**/static/version", lambda route: route.fulfill(body="newer"))
    await page.clock.install()

    async def look_again():
        async with page.expect_response("**/static/version") as asked:
            await page.evaluate(LOOK_AGAIN)
        await (await asked.value).finished()
        await host.view()

    await host["#chat-text"].fill("half a li")
    await look_again()
    await page.clock.run_for(3000)
    await expect(host["#chat-text"]).to_have_value("half a li")
    assert not loads

    async with page.expect_event("load"):
        await host["#chat-text"].press("Enter")
    await host.joined()
    await expect(host["body"]).to_have_attribute("data-role", "host")

    await look_again()
    await page.clock.run_for(3000)
    await host.view()
    assert len(loads) == 1
