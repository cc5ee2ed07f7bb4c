"""What the page shows when a round ends, and what a late or doubled press does then."""

import pytest
from playwright.async_api import expect

from cosweep.client import create
from tests.browser.boards import FRESH, STILL_SAFE
from tests.browser.chromium import PHONE
from tests.browser.devices import Fingers
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 340}}


def overlap(a, b):
    sides = [("x", "width"), ("y", "height")]
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in sides)


async def win(player):
    for cell in [(0, 0), *STILL_SAFE]:
        await player.reveal(*cell)


async def test_the_end_of_a_round_causes_no_request_but_a_players_review(
    game, host, enter, teammate
):
    watcher, mole = await enter(game.watch_url), await teammate(game.play_url)
    requests = []
    for tab in (host, watcher):
        await tab.page.wait_for_load_state("networkidle")
        tab.page.on("request", lambda request: requests.append(request.url))
    await mole.reveal(4, 0)
    for tab in (host, watcher):
        await tab.sees("#note", "A5 had to be a mine")
        await tab.sees("#rounds", "Lost")
        await tab.sees("#scores", "3BV/s")
    await host.sees("#review", "1 mine could have been spotted")
    await watcher.sees("#review", "Review the round")
    assert [url.rsplit("/", 1)[1] for url in requests] == ["review"]


@pytest.mark.parametrize("screen", [{}, PHONE, SIDEWAYS], ids=["desktop", "phone", "sideways"])
async def test_neither_a_late_tap_nor_a_second_click_meets_a_button(game, enter, teammate, screen):
    tab, mole = await enter(game.host_url, **screen), await teammate(game.play_url)
    before = [await tab[part].bounding_box() for part in ("#tools", "#board")]
    await mole.reveal(0, 4)
    await tab["#again"].wait_for()
    buttons = await tab["#next"].bounding_box()
    assert not any(overlap(buttons, box) for box in before)
    assert await tab["#board"].bounding_box() == before[1]

    await tab["#again"].dblclick(delay=100)
    await tab.sees("#details", "Round 2")
    assert len(await tab.sent("new_round", "hint", "reveal")) == 1
    assert await tab["#tool-dig"].is_checked()


async def test_the_second_click_on_a_dialogs_button_does_not_reach_the_board(server, enter):
    tab = await enter((await create(server.url, difficulty="expert")).host_url)
    await tab["#open-help"].click()
    await tab.page.mouse.move(*await tab.spot(8, 1))  # the backdrop, with a cell behind it
    for count in (1, 2):
        await tab.page.mouse.down(click_count=count)
        await tab.page.mouse.up(click_count=count)
    assert not await tab["#help"].is_visible()
    await tab.click(8, 5)
    assert await tab.moves() == [("reveal", 8, 5)]


async def test_the_second_tap_on_the_drawers_backdrop_does_not_reach_the_board(game, enter):
    tab = await enter(game.host_url, has_touch=True, viewport={"width": 800, "height": 900})
    await tab["#open-side"].tap()
    touch, spot = await Fingers.on(tab), await tab.spot(2, 1)
    for _ in range(2):
        await touch("Start", spot, after=0.1)
        await touch("End")
        await expect(tab["#scrim"]).to_be_hidden()
    assert await tab.moves() == []


async def test_a_round_ends_with_points_awards_and_standings(game, host, teammate):
    mole = await teammate(game.play_url)
    await mole.flag(2, 4)
    await win(mole)
    await expect(host["#scores"]).to_be_visible()
    await host.sees("#standings-title", "over 1 round")
    await expect(host["#standings tbody td"]).to_have_text(["+6", "6", "+1", "1"])
    await expect(host["#awards b"]).to_have_text(["Lucky spade", "Flag bearer"])

    await host["#again"].click()
    await host.shows(*FRESH)
    await expect(host["#crew"]).to_be_visible()
    await host.sees("#scores", "Round 1 · Swept in")
    await win(mole)
    await host.sees("#standings-title", "over 2 rounds")
    await expect(host["#standings tbody td"]).to_have_text(["+6", "12", "–", "1"])


async def test_a_laptop_shows_the_standings_of_five_without_scrolling(game, enter, teammate):
    tab = await enter(game.host_url, viewport={"width": 1280, "height": 720})
    await tab.click(0, 0)
    await tab.shows("0001")
    crew = [await teammate(game.play_url, name) for name in ("Mole", "Gecko", "Puffin", "Newt")]
    await crew[0].flag(2, 4)
    for player, cell in zip([*crew, crew[0]], STILL_SAFE, strict=True):
        await player.reveal(*cell)
    await tab.sees("#scores", "3BV/s")
    await expect(tab["#awards li"]).to_have_count(2)
    await expect(tab["#standings tbody tr:nth-child(5)"]).to_be_in_viewport(ratio=0.99)


async def test_on_a_phone_the_result_covers_a_won_board_but_not_a_lost_one(game, enter, teammate):
    tab = await enter(game.host_url, **PHONE)
    mole, gecko = await teammate(game.play_url), await teammate(game.play_url, "Gecko")
    await gecko.reveal(0, 0)
    await eventually(lambda: mole.board[0, 0] == "0")
    await win(mole)
    await expect(tab["#result-card #standings"]).to_be_visible()
    await tab["#again"].tap()
    await expect(tab["#result-card"]).to_be_hidden()

    await tab.tap(0, 0)
    await tab.shows("0001")
    await tab.tap(4, 0)
    await tab.ends("lost")
    assert not await tab["#result-card"].is_visible()
    await tab["#open-result"].tap()
    await tab.sees("#result-card", "over 2 rounds")
    await tab["#close-result"].tap()
    await expect(tab["#result-card"]).to_be_hidden()


async def test_a_best_time_is_kept_for_each_size_of_crew(game, host, teammate):
    async def finish(player):
        await host.click(0, 0)
        await host.shows("0001")
        for cell in STILL_SAFE:
            await (player.reveal if player else host.click)(*cell)
        await host.ends("won")

    async def again_with_best(milliseconds):
        await host.page.evaluate(
            """(milliseconds) => {
                const bests = JSON.parse(localStorage["cosweep:bests"]);
                localStorage["cosweep:bests"] = JSON.stringify([{...bests[0], milliseconds}]);
            }""",
            milliseconds,
        )
        await host["#again"].click()
        await host.shows(*FRESH)

    await finish(None)
    await host.sees("#note", "3BV/s · Your best alone so far")
    await again_with_best(3_600_000)
    await finish(None)
    await host.page.reload()
    await host.sees("#note", "A new best alone! It was 1:00:00")
    await again_with_best(1)
    await finish(None)
    await host.sees("#note", "Your best alone: 0.0 s")
    await again_with_best(1)
    await finish(await teammate(game.play_url))
    await host.sees("#note", "Your best in a crew of 2 so far")
