"""The list of players, names, and what the page says when someone cannot move."""

import pytest
from playwright.async_api import expect

from cosweep.client import create, join
from tests.browser.boards import LAYOUT, OPENED, opened_with
from tests.browser.chromium import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_points_show_live_and_do_not_reorder_the_list(game, host, teammate):
    mole = await teammate(game.play_url)
    await mole.reveal(1, 4)
    await mole.reveal(0, 5)
    await expect(host["#crew .points"]).to_have_text(["1", "2"])
    await host.sees("#my-points", "1")


async def test_rows_stay_put_under_the_pointer_as_players_leave(game, host, teammate):
    async with join(game.play_url, name="Leaver"):
        await teammate(game.play_url)
        await host["#add-bot"].click()
        await host["#remove-4"].wait_for()
        await teammate(game.play_url, "Last")
        await host.sees("#head-count", "5 playing")
        await host["#remove-4"].hover()
        places = [await host[f"#remove-{seat}"].bounding_box() for seat in (3, 5)]
    await host.sees("#crew", "away")
    await host["#remove-4"].click()
    await expect(host["#remove-4"]).to_have_count(0)
    assert [await host[f"#remove-{seat}"].bounding_box() for seat in (3, 5)] == places

    await host.page.mouse.move(0, 0)
    await expect(host["#crew li"]).to_contain_text(["you", "Mole", "Last", "Leaver"])
    await expect(host["#crew li"]).to_have_count(4)


async def test_two_seats_of_one_name_are_told_apart(game, host, teammate):
    await teammate(game.play_url, "Sam")
    second = await teammate(game.play_url, "Sam")
    await expect(host["#crew li:not(:first-child) bdi"]).to_have_text(["Sam", "Sam (2)"])
    await second.reveal(4, 0)
    await host.ends("lost")
    await host.sees("#standings", "Sam (2)")


async def test_a_newcomer_is_offered_another_name_once_and_can_play_meanwhile(game, enter):
    tab = await enter(game.play_url, newcomer=True, **PHONE)
    await tab.tap(0, 0)
    await tab.shows(*OPENED)
    await tab["#name-offer"].tap()
    await tab.page.keyboard.type("Ada\n")
    await expect(tab["#crew bdi"]).to_have_text("Ada")
    await tab.page.reload()
    await tab.joined()
    assert not await tab["#name-offer"].is_visible()


async def test_the_host_copies_a_link_that_hosts_on_another_device(game, enter):
    tab = await enter(game.host_url, permissions=["clipboard-read", "clipboard-write"])
    await tab.open_pane("host")
    await tab["#copy-host"].click()
    await tab.sees("#host-pane", "Copied")
    assert await tab.page.evaluate("navigator.clipboard.readText()") == game.host_url
    assert game.host_key not in await tab.page.content()


async def test_a_failure_to_replace_the_invite_is_shown_as_an_error(host):
    await host["#open-invite"].click()
    await host["#new-invite"].wait_for()
    await host.page.evaluate("() => { WebSocket.prototype.send = function () { this.close(); }; }")
    await host["#new-invite"].click()
    await host.sees("#invite-news.error", "Not replaced")


async def test_an_idle_bot_says_why(server, enter):
    tab = await enter((await create(server.url, layout="*...\n....\n")).host_url)
    await tab.click(0, 3)
    await tab["#add-bot"].click()
    await tab.sees("#crew li:nth-child(2)", "leaves the guess to you")
    await tab.sees("#note", "sees no safe cell")


async def test_a_party_shows_its_title_and_no_limit_on_lives(server, enter):
    game = await create(server.url, layout=LAYOUT, lives=5, title="<b>Friday</b>")
    tab = await enter(game.watch_url)
    await expect(tab["#title"]).to_have_text("<b>Friday</b>")
    await expect(tab.page).to_have_title("<b>Friday</b> · Cosweep")
    await expect(tab["#lives"]).to_have_text("No limit")


async def test_a_stunned_player_and_the_crew_see_why_and_for_how_long(server, enter):
    game = await create(server.url, layout=LAYOUT, lives=99, stun=60)
    tab, other = await enter(game.host_url), await enter(game.play_url, **PHONE)
    await tab.click(0, 4)
    await tab.sees("#note", "You hit a mine, and are stunned for 5")
    await other.sees("#note", "hit a mine: stunned for 5")
    await other.sees("#crew .stunned", "hit a mine · stunned 5")


async def test_a_stun_wears_off_by_itself(server, enter):
    tab = await enter((await create(server.url, layout=LAYOUT, lives=99, stun=1)).host_url)
    await tab.click(0, 4)
    await tab.sees("#crew .points", "−5")
    await tab.sees("#note", "Click to dig")
    await tab.click(0, 0)
    await tab.shows(*opened_with(E1="X"))
