"""The seats that a browser holds, and links that have been altered or outdated."""

import json

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_watched_games_neither_hide_nor_erase_a_seat(server, game, enter):
    tab = await enter(game.host_url)
    await tab.page.goto(server.url)
    await tab.page.evaluate(
        """async () => {
            const {noteVisit} = await import("/static/js/shared/visits.js");
            for (let n = 0; n < 100; n++) noteVisit(`watched${n}`, {});
        }"""
    )
    await tab.page.reload()
    await tab.sees("#recent li:first-child", "Hosted")
    await expect(tab["#recent li"]).to_have_count(4)
    await tab["#more-recent"].click()
    await expect(tab["#recent li"]).to_have_count(28)
    await tab["#recent a"].first.click()
    await expect(tab["body"]).to_have_attribute("data-role", "host")


@pytest.mark.parametrize("form", ["%23{}", ".#{}&e=1"])
async def test_an_altered_invite_gives_a_seat_and_leaves_no_key_in_sight(game, enter, form):
    tab = await enter(game.watch_url + form.format(game.play_key))
    await expect(tab["body"]).to_have_attribute("data-role", "player")
    assert game.play_key not in tab.page.url


async def replace_invite(host):
    await host["#open-invite"].click()
    before = await host.link("#play-link")
    await host["#new-invite"].click()
    await expect(host["#play-link"]).not_to_have_value(before)
    return await host.link("#play-link")


async def test_a_host_who_opens_an_outdated_invite_gets_their_seat(game, host, enter):
    await replace_invite(host)
    again = await enter(game.play_url, beside=host)
    await expect(again["body"]).to_have_attribute("data-role", "host")


async def test_an_older_tab_and_invite_keep_working_after_the_new_invite(game, host, enter):
    older = await enter(game.play_url)
    await enter(await replace_invite(host), beside=older)
    await older.page.reload()
    await older.joined()
    latest = await enter(game.play_url, beside=older)
    for tab in (older, latest):
        await expect(tab["body"]).to_have_attribute("data-role", "player")
        await expect(tab["#crew li"]).to_have_count(2)


@pytest.mark.parametrize("link", ["{0.watch_url}?watch", "{0.play_url}"])
async def test_a_host_who_comes_in_another_way_is_offered_their_seat(game, host, enter, link):
    await expect(host["#seat-offer"]).to_be_hidden()
    again = await enter(link.format(game), beside=host)
    await again.button("Take your seat").click()
    await expect(again["body"]).to_have_attribute("data-role", "host")
    await expect(again["#seat-offer"]).to_be_hidden()
    await again.page.reload()
    await expect(again["body"]).to_have_attribute("data-role", "host")


async def test_a_removed_player_is_told_so_by_any_link_until_a_new_invite(game, enter, teammate):
    host, tab = await teammate(game.host_url), await enter(game.play_url)
    await host.remove(host.player + 1)
    await tab.sees("#notice", "The host removed you")
    for link in (game.watch_url, game.play_url):
        await tab.page.goto("about:blank")
        await tab.page.goto(link)
        await tab.sees("#notice", "The host removed you")
    await tab.page.goto(host.invite)
    await expect(tab["body"]).to_have_attribute("data-role", "player")


async def test_damaged_storage_leaves_the_home_page_working(server, visit):
    junk = {"games": [None, 3], "daily": [None, {"date": "x"}], "daily-begun": {"expert": None}}
    script = "".join(f"localStorage['cosweep:{k}'] = '{json.dumps(v)}';" for k, v in junk.items())
    tab = await visit(server.url, script=script)
    await tab.sees("#today", "The same mines for everyone")
    await expect(tab["#no-recent"]).to_be_visible()
