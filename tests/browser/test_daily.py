"""The daily boards: the home page's three, the panel after a win, and the tables."""

import datetime
import json

import pytest
from playwright.async_api import expect

from cosweep.client import create, join
from tests.browser.chromium import PHONE
from tests.browser.daily import ShiftedCosweep, clear_board
from tests.support.processes import Cosweep

pytestmark = pytest.mark.asyncio(loop_scope="session")

NOTE_SHARES = """
    window.shared = [];
    navigator.share = async ({text}) => void shared.push(["sheet", text]);
    navigator.clipboard.writeText = async (text) => void shared.push(["copy", text]);
"""


def win(date, difficulty="beginner", crew="solo", mines=0, milliseconds=9000):
    return locals() | {"game": "gone", "round": 1}


def having_won(*wins):
    return f"localStorage['cosweep:daily'] ??= {json.dumps(json.dumps(wins))};"


async def at(visit, url, moment, **options):
    """A page whose clock reads this, and runs on from there."""
    tab = await visit(url, **options)
    await tab.page.clock.install(time=datetime.datetime.fromisoformat(moment))
    await tab.page.reload()
    return tab


async def test_a_board_begun_before_midnight_is_published_after_it_under_its_own_date(
    tmp_path, visit
):
    with ShiftedCosweep(tmp_path) as server:
        server.set_clock("2031-03-09T23:50Z")
        far_east = {"timezone_id": "Pacific/Auckland", "script": NOTE_SHARES}
        tab = await at(visit, server.url, "2031-03-09T23:50Z", **far_east)
        tab.expect_error("WebSocket", "ERR_CONNECTION")
        await tab["#daily-way"].click()
        await tab.joined()
        await expect(tab.page).not_to_have_url(f"{tab.page.url.split('?')[0]}?start")
        async with join(game := tab.page.url) as watcher:
            await tab.sees("#title", "Daily")
            await expect(tab["#progress"]).not_to_have_text("0%")
            server.set_clock("2031-03-10T00:01Z")
            await tab.page.clock.set_system_time(
                datetime.datetime.fromisoformat("2031-03-10T00:01Z")
            )
            await tab.page.reload()
            await clear_board(await tab.joined(), watcher)
            name = watcher.board.players[0].name

        await tab.sees("#daily-result", "Sun 9 Mar")
        await tab.sees("#daily-result", "would place1st")
        await tab["#again"].click()
        await tab.sees("#details", "Round 2")
        await tab.open_pane("scores")
        await tab.sees("#daily-terms", name)
        await tab["#daily-publish"].dblclick()
        await tab.sees("#daily-result", "solo place1st")
        await tab["#daily-share"].click()
        await tab.sees("#daily-news", "Copied")
        [(how, text)] = await tab.page.evaluate("shared")
        assert how == "copy"
        assert text.startswith("Cosweep daily 2031-03-09 · Beginner · solo\n")
        assert text.endswith(f"no mines hit\n1st place · 1-day streak\n{server.url}/")
        assert game.rpartition("/")[2] not in text

        await tab.page.get_by_role("link", name="See the solo table").click()
        await expect(tab["#solo-rows th"]).to_have_text([f"{name}you"])
        await tab.sees("#history", "Sun 9 Mar")
        await tab.sees("#daily-beginner", "9×9")
        await tab["#later"].click()
        await tab.sees("#solo-news", "No result yet")


async def test_a_phone_shares_through_its_sheet_and_a_second_win_is_practice(tmp_path, visit):
    with ShiftedCosweep(tmp_path) as server:
        server.set_clock("2031-03-09T12:00Z")
        script = NOTE_SHARES + having_won(win("2031-03-09"))
        tab = await at(visit, server.url, "2031-03-09T12:00Z", script=script, **PHONE)
        tab.expect_error("WebSocket", "ERR_CONNECTION")
        await tab["#daily-beginner"].tap()
        await tab.joined()
        async with join(tab.page.url) as watcher:

            async def a_strangers_equal(route):
                took = watcher.board.ended_at - watcher.board.started_at
                equal = {"rank": 1, "names": ["Stranger"], "mines": 0, "milliseconds": took}
                await route.fulfill(json={"results": [equal]})

            await tab.page.route("**/api/daily/**", a_strangers_equal)
            await clear_board(tab, watcher)
            await tab.sees("#daily-result", "would place1st")
        await tab.sees("#daily-terms", "practice")
        await expect(tab["#daily-publish"]).to_be_hidden()
        await tab["#daily-share"].tap()
        await tab.page.wait_for_function("() => shared[0]?.[0] === 'sheet'")


async def test_a_crew_is_invited_before_the_board_starts(server, visit):
    tab = await visit(server.url)
    await tab["#daily-expert-crew"].click()
    await tab.sees("dialog[open]", "Invite to play")
    assert await tab.sent("start") == []
    assert "?" not in tab.page.url


async def test_a_teammate_sees_that_the_host_has_published(server, teammate, enter):
    game = await create(server.url, daily=True, difficulty="beginner")
    host = await teammate(game.host_url, "Otter")
    tab = await enter(game.play_url)
    await host.start()
    await host.ready()
    await clear_board(tab, host)
    await tab.sees("#daily-terms", "The host can publish this")
    await host.publish()
    await tab.sees("#daily-terms", "This result is in the solo table")


async def test_daily_starts_the_first_board_left_and_a_begun_one_is_carried_on(server, visit):
    today = datetime.datetime.now(datetime.UTC).date()
    days = [str(today + datetime.timedelta(days)) for days in (0, 1)]  # Midnight may come.
    tab = await visit(server.url, script=having_won(*map(win, days)), **PHONE)
    await tab.sees("#daily-way", "1 of 3 done")
    await expect(tab["#daily-way"]).to_be_in_viewport(ratio=1)
    await tab["#daily-way"].tap()
    await tab.joined()
    await tab.sees("#title", "Daily intermediate")
    await expect(tab["#progress"]).not_to_have_text("0%")
    game = tab.page.url
    await tab.page.goto(server.url)
    await expect(tab["a#daily-intermediate"]).to_have_attribute("href", game)
    await tab["#daily-way"].tap()
    await expect(tab.page).to_have_url(game)


@pytest.mark.parametrize(
    ("zone", "local"), [("America/Los_Angeles", "4:00 PM"), ("Asia/Kolkata", "5:30 AM")]
)
async def test_the_day_turns_at_midnight_utc_in_any_time_zone(server, visit, zone, local):
    script = having_won(win("2031-01-09"), win("2031-01-08", "expert"), win("2031-01-06"))
    tab = await at(visit, server.url, "2031-01-09T23:30Z", timezone_id=zone, script=script)
    await tab.sees("#daily-next", f"in 30 min, at {local}")
    await tab.sees("#daily-beginner", "done 9.0 s")
    await tab.sees("#daily-streak", "2-day streak")
    await tab.page.clock.fast_forward("31:00")
    await tab.sees("#daily-beginner", "Beginner 9×9")
    await tab.sees("#daily-next", "in 23 h 59 min")
    await tab.sees("#daily-streak", "2-day streak")
    await tab.page.clock.fast_forward("24:00:00")
    await expect(tab["#daily-streak"]).to_be_hidden()


async def test_bests_go_by_mines_before_time_for_each_crew(server, visit):
    script = having_won(
        win("2031-01-09", mines=1, milliseconds=4000),
        win("2031-01-08", milliseconds=61_500),
        win("2031-01-07", crew="team", mines=2),
    )
    tab = await visit(f"{server.url}/daily", script=script)
    await expect(tab["#bests tr:first-child > *"]).to_have_text(
        ["Beginner", "1:01.5 no mines hit", "9.0 s 2 mines hit"]
    )
    await expect(tab["#history tr"]).to_have_count(3)


async def test_the_site_can_be_added_to_a_home_screen_under_a_sub_path(tmp_path, visit):
    with Cosweep(tmp_path, "--root-path", "/mines") as server:
        tab = await visit(f"{server.url}/mines/daily")
        await tab.sees("#team-news", "No result yet")
        devtools = await tab.page.context.new_cdp_session(tab.page)
        read = await devtools.send("Page.getAppManifest")
        assert read["errors"] == []
        assert read["manifest"]["startUrl"] == read["manifest"]["scope"] == f"{server.url}/mines/"
        for icon in read["manifest"]["icons"]:
            assert icon["url"].startswith(f"{server.url}/mines/")
            picture = await (await tab.page.request.get(icon["url"])).body()
            assert icon["sizes"].startswith(f"{int.from_bytes(picture[16:20])}x")
        assert {icon["sizes"] for icon in read["manifest"]["icons"]} == {"192x192", "512x512"}
