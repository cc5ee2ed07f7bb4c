"""Several browsers on one board."""

import pytest

from cosweep.client import create
from tests.browser.boards import (
    FRESH,
    LAYOUT,
    OPENED,
    SEAT_COLOURS,
    STILL_SAFE,
    WON,
    opened_with,
)
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_two_browsers_clear_a_board_while_a_third_watches(game, host, enter):
    guest, watcher = await enter(game.play_url), await enter(game.watch_url)
    await watcher.sees("#head-count", "2 playing · 1 watching")
    await guest.click(2, 4, "right")
    await host.shows(*opened_with(E3="F"))
    await watcher.sees("#mines-left", "3")
    for turn, cell in enumerate(STILL_SAFE):
        await (guest, host)[turn % 2].click(*cell)

    for tab in (host, guest, watcher):
        await tab.shows(*WON)
        await tab.sees("#outcome", "All clear")
    await watcher.sees("#standings tbody tr:nth-child(2)", "23 cells · 0 flags · 0 mines hit")
    await watcher.sees("#standings tbody tr:nth-child(1)", "3 cells · 1 flag · 0 mines hit")
    assert not await watcher["#again"].is_visible()

    await guest["#again"].click()
    await watcher.shows(*FRESH)
    await watcher.sees("#details", "Round 2")


async def test_a_lost_board_shows_who_hit_which_mine_and_why(game, host, teammate):
    mole = await teammate(game.play_url)
    await host.click(1, 4, "right")
    await eventually(lambda: mole.board[1, 4] == "F")
    view = await host.view()
    await mole.chord(2, 3)

    await host.shows("0001*#", "0002!#", "0001X#", "11012#", "*1001*")
    assert await host.view() == view
    await host.sees("#standings tr:has-text('Mole')", "1 mine hit")
    await host.sees("#note", "flag on E2 had no mine under it")
    await host.hover(2, 4)
    await host.sees("#note", "E3: a mine, hit by Mole")


async def test_a_hit_costs_a_life_and_play_goes_on(server, enter, teammate):
    game = await create(server.url, layout=LAYOUT, lives=3)
    tab = await enter(game.host_url)
    await (await teammate(game.play_url)).reveal(0, 4)
    await tab.sees("#note", "Mole hit a mine. 2 lives left.")
    await tab.sees("#lives", "2")
    await tab.ends("ongoing")


async def test_flags_wear_their_owners_colour_and_shape(game, host, teammate):
    await (await teammate(game.play_url)).flag(0, 4)
    await host.click(2, 4, "right")
    await host.shows(*opened_with(E1="F", E3="F"))
    assert await host.drawn([0, 2], [4]) == [[["F", 2]], [["F", 1]]]
    shapes = await host["#crew .badge path:last-child"].evaluate_all(
        "(paths) => paths.map((path) => path.getAttribute('d'))"
    )
    assert len(set(shapes)) == 2


async def test_cursors_and_pings_reach_the_other_browser(game, host, enter):
    guest = await enter(game.play_url)
    await guest.hover(3, 5)
    await eventually(lambda: host.marked(3, 5, SEAT_COLOURS[2]))

    await guest.keys("ArrowDown", "p")
    await host.sees("#note", "points at A2")
    await host.page.keyboard.down("Shift")
    await host.click(0, 5)
    await host.page.keyboard.up("Shift")
    await guest.sees("#note", "points at F1")
    await guest.keys("g")
    await guest.sees("#spoken-cell", "F1: hidden")
    assert await host.moves() == [("reveal", 0, 0)]


async def test_a_flood_of_mouse_moves_is_sent_as_one_cursor(host):
    await eventually(lambda: host.sent("cursor"))
    await host.page.evaluate(
        """([x, y, side]) => {
            socketSpy.sent = [];
            for (let step = 0; step < 600; step++) {
                const at = {clientX: x + (step % 6 + 0.5) * side, clientY: y + 1, bubbles: true};
                document.getElementById("board").dispatchEvent(new MouseEvent("mousemove", at));
            }
        }""",
        await host.view(),
    )
    assert await eventually(lambda: host.sent("cursor")) == [{"type": "cursor", "row": 0, "col": 5}]


async def test_a_name_can_be_changed_and_stays_text(game, host, enter):
    guest = await enter(game.play_url)
    await guest["#name"].fill("<img src=x>\u202e&amp;")
    await guest.keys("Enter")
    await host.sees("#crew li:nth-child(2) bdi", "<img src=x>&amp;")
    assert await host["#crew img"].count() == 0


async def test_a_watcher_sees_everything_and_sends_no_move(game, enter, teammate):
    watcher = await enter(game.watch_url)
    await (await teammate(game.play_url)).reveal(0, 0)
    await watcher.shows(*OPENED)
    await watcher.click(1, 4)
    await watcher.click(2, 4, "right")
    await watcher.keys("Enter", "f", "c", "p", "h")
    await watcher.sees("#note", "You are watching")
    assert not await watcher.sent("reveal", "flag", "chord", "ping", "cursor", "hint")
    assert not await watcher["#tools, #name, #add-bot"].filter(visible=True).count()


async def test_the_overlay_is_the_board_alone_on_a_transparent_page(game, host, enter):
    overlay = await enter(f"{game.watch_url}?overlay", beside=host)
    await overlay.shows(*OPENED)
    assert (await overlay.page.inner_text("body")).count("Crew") == 0
    backgrounds = await overlay["html, body, #overlay, #board"].evaluate_all(
        "(all) => all.map((element) => getComputedStyle(element).backgroundColor)"
    )
    assert set(backgrounds) == {"rgba(0, 0, 0, 0)"}
    await host.sees("#head-count", "1 playing · 1 watching")
