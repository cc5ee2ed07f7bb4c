"""The daily boards: today's three, the card after a win, and the tables."""

import datetime
import json

import pytest
from playwright.async_api import expect

from cosweep.client import create, join
from cosweep.game.play import COUNTDOWN_MILLISECONDS
from cosweep.solver import analyse
from tests.browser.chromium import PHONE
from tests.browser.daily import ShiftedCosweep, clear_board
from tests.support.processes import Cosweep
from tests.support.waiting import eventually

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


@pytest.fixture(scope="module")
def shifted(tmp_path_factory):
    """Its date is years from the browser's own."""
    with ShiftedCosweep(tmp_path_factory.mktemp("shifted")) as server:
        yield server


async def start_daily(server, teammate):
    """A game on today's beginner's board, and its host, who is a program."""
    game = await create(server.url, daily=True, difficulty="beginner")
    host = await teammate(game.host_url, "Otter")
    await start(server, host)
    return game, host


async def start(server, host):
    await host.start()
    server.skip(COUNTDOWN_MILLISECONDS)


async def finish(player):
    while player.board.status == "ongoing":
        await player.reveal(*min(analyse(player.board.rows(), 10).safe))


def a_mine(player):
    return min(analyse(player.board.rows(), 10).mines)


async def test_a_board_begun_before_midnight_is_published_after_it_under_its_own_date(
    shifted, visit
):
    shifted.set_clock("2031-03-09T23:50Z")
    tab = await visit(shifted.url, timezone_id="Pacific/Auckland", script=NOTE_SHARES)
    await tab["#daily-way"].click()
    await tab.joined()
    await expect(tab.page).not_to_have_url(f"{tab.page.url.split('?')[0]}?start")
    async with join(game := tab.page.url) as watcher:
        await eventually(lambda: watcher.board.started_at)
        shifted.set_clock("2031-03-10T00:01Z")
        await tab.page.reload()
        await clear_board(await tab.joined(), watcher)
        name = watcher.board.players[0].name

    await tab.sees("#daily-result", "Sun, Mar 9")
    await tab.sees("#daily-result", "would place1st")
    await tab["#again"].click()
    await tab.sees("#details", "Round 2")
    await tab.open_pane("scores")
    await tab.sees(".daily-win .terms", name)
    await tab.button("Publish").dblclick()
    await tab.sees("#daily-result", "solo place1st")
    await tab.button("Share").click()
    await tab.sees(".daily-win .news", "Copied")
    [(how, text)] = await tab.page.evaluate("shared")
    assert how == "copy"
    assert text.startswith("Cosweep daily 2031-03-09 · Beginner · solo\n")
    assert text.endswith(f"no mines hit\n1st place · 1-day streak\n{shifted.url}/")
    assert game.rpartition("/")[2] not in text

    await tab.page.get_by_role("link", name="See the solo table").click()
    await expect(tab["#solo-rows th"]).to_have_text([f"\u2068{name}\u2069you"])
    await tab.sees("#history", "Sun, Mar 9")
    await tab.sees("#daily-beginner", "9×9")
    await tab["#later"].click()
    await tab.sees("#solo-news", "No result yet")


async def test_a_guest_who_only_flags_and_unflags_shares_a_team_win(shifted, teammate, enter):
    shifted.set_clock("2031-04-01T12:00Z")
    game, host = await start_daily(shifted, teammate)
    tab = await enter(game.play_url, script=NOTE_SHARES, **PHONE)
    for flagged in (True, False):
        await tab.glance()
        await tab.click(*a_mine(host), button="right")
        await eventually(lambda flagged=flagged: bool(host.board.owners) == flagged)
    await finish(host)
    await tab.sees(".daily-win .terms", "The host can publish this")
    await host.publish()
    await tab.sees(".daily-win .terms", "under \u2068Otter\u2069")
    await tab.sees("#daily-result", "team place1st")
    await tab.button("Share").tap()
    await tab.page.wait_for_function("() => shared[0]?.[0] === 'sheet'")


async def test_a_host_who_made_no_move_publishes_after_a_practice_win_but_has_nothing_to_share(
    shifted, teammate, enter
):
    shifted.set_clock("2031-04-02T12:00Z")
    game = await create(shifted.url, daily=True, difficulty="beginner")
    friend = await teammate(game.play_url, "Otter")
    for first in (True, False):
        if not first:
            await friend.new_round()
        await start(shifted, friend)
        await finish(friend)
    tab = await enter(game.host_url, script=having_won(win("2031-04-02")))
    await tab.open_pane("scores")
    await expect(tab[".daily-win .terms"]).to_contain_text(["first try", "Publishing shows"])
    await expect(tab.button("Share")).to_have_count(0)
    await tab.button("Publish").click()
    await tab.sees("#daily-result", "solo place1st")


async def test_a_guest_who_is_away_at_the_win_keeps_it_and_their_streak(shifted, teammate, enter):
    shifted.set_clock("2031-04-03T12:00Z")
    game, host = await start_daily(shifted, teammate)
    tab = await enter(game.play_url, script=having_won(win("2031-04-02")))
    await tab.click(*a_mine(host), button="right")
    await eventually(lambda: host.board.owners)
    await tab.page.goto(f"{shifted.url}/learn")
    await finish(host)
    await tab.page.goto(f"{shifted.url}/daily")
    await tab.sees("#daily-streak", "2-day streak")
    await tab.sees("#history tr:first-child", "Beginner · team")


async def test_a_link_to_an_expired_day_says_so_and_fits_the_narrowest_phone(shifted, visit):
    shifted.set_clock("2031-04-04T12:00Z")
    script = having_won(win("2029-09-26", "intermediate", "team", 12, 3_754_000))
    narrow = {"viewport": {"width": 320, "height": 568}, "script": script}
    tab = await visit(f"{shifted.url}/daily?date=2031-03-04&difficulty=expert", **narrow)
    await tab.sees("#solo-news", "This table is gone")
    await expect(tab["#day"]).to_have_value("2031-03-04")
    assert await tab.page.evaluate("document.documentElement.scrollWidth") == 320


async def test_a_crew_is_invited_before_the_board_starts(server, visit):
    tab = await visit(f"{server.url}/daily")
    await tab["#daily-expert-crew"].click()
    await tab.sees("dialog[open]", "Invite to play")
    assert await tab.sent("start") == []
    assert "?" not in tab.page.url


async def test_daily_starts_the_first_board_left_and_a_begun_one_is_carried_on(server, visit):
    today = datetime.datetime.now(datetime.UTC).date()
    days = [str(today + datetime.timedelta(days)) for days in (0, 1)]  # Midnight may come.
    tab = await visit(server.url, script=having_won(*map(win, days)), **PHONE)
    await tab.sees("#daily-way-detail", "1 of 3 done")
    await tab["#daily-way"].tap()
    await tab.joined()
    await tab.sees("#title", "Daily intermediate")
    await expect(tab["#progress"]).not_to_have_text("0%")
    game = tab.page.url
    await tab.page.goto(server.url)
    await tab["#daily-way"].tap()
    await expect(tab.page).to_have_url(game)


@pytest.mark.parametrize(
    ("zone", "local"), [("America/Los_Angeles", "4:00 PM"), ("Asia/Kolkata", "5:30 AM")]
)
async def test_the_day_turns_at_the_servers_midnight_whatever_the_devices_clock(
    shifted, visit, zone, local
):
    script = having_won(win("2031-01-09"), win("2031-01-08", "expert"), win("2031-01-06"))
    tab = await visit(f"{shifted.url}/daily", timezone_id=zone, script=script)
    await tab.page.clock.install()
    shifted.set_clock("2031-01-09T23:30Z")
    await tab.page.reload()
    await tab.sees("#daily-next", f"in 30 min, at {local}")
    await tab.sees("#daily-beginner", "9.0 s")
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
