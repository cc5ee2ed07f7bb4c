"""A move acts only on a cell that the player could see and meant, and a refused input says why."""

import pytest
from playwright.async_api import expect

from cosweep.client import create
from tests.browser.boards import FRESH, LAYOUT, OPENED, PAPER, opened_with
from tests.browser.chromium import PHONE
from tests.browser.devices import Fingers, Pointer
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

LARGE = {"rows": 200, "cols": 200, "mines": 6000, "seed": 1, "lives": 1000}
FIRST = [("reveal", 0, 0)]


@pytest.fixture
def large(server, enter):
    async def large(**options):
        return await enter((await create(server.url, **LARGE)).host_url, **options)

    return large


async def test_a_key_on_an_unmarked_cell_only_marks_it(game, enter):
    tab = await enter(game.host_url)
    for key in ("Space", "Enter", "f"):
        await tab["#board"].blur()
        await tab["#board"].focus()
        await tab.keys(key)
        assert await tab.marked(0, 0, PAPER)
    assert await tab.moves() == []
    await tab.keys("Space")
    await tab.shows(*OPENED)


async def test_a_new_round_takes_the_mark_and_the_spoken_cell_away(game, host, teammate):
    await host.keys("End")
    await host.sees("#spoken-cell", "F1: hidden")
    await (await teammate(game.host_url)).new_round()
    await host.shows(*FRESH)
    await expect(host["#spoken-cell"]).to_be_empty()
    await host.keys("Enter")
    assert await host.moves() == FIRST


async def test_enter_after_a_click_on_hint_digs_the_hinted_cell(host):
    await host.click(4, 0, "right")
    await host.click(2, 4, "right")
    await host["#hint"].click()
    await host.sees("#note", "E2 is safe")
    await host.keys("Enter")
    await host.shows(*opened_with(A5="F", E3="F", E2="2"))


async def test_enter_on_the_hint_button_never_reaches_the_board(host):
    await host["#hint"].focus()
    await host.keys("Enter")
    await host.sees("#note", "is a mine")
    await host.keys("Enter", "Enter")
    assert await host.moves() == FIRST


async def test_enter_on_a_cell_too_small_to_read_zooms_in(large):
    tab = await large()
    await tab.keys("ArrowDown", "0", "Enter")
    assert (await tab.view())[2] == 32
    assert await tab.moves() == []


async def test_enter_obeys_the_tools_as_a_click_does(game, host, teammate):
    await teammate(game.play_url)
    await host["#ping"].click()
    await host["#board"].focus()
    await host.keys("End", "ArrowLeft", "Enter")
    assert await host.sent("ping") == [{"type": "ping", "row": 0, "col": 4}]
    await host["#tool-flag"].check()
    await host["#board"].focus()
    await host.keys("Enter", "Enter")
    await host.shows(*opened_with(E1="F"))
    assert await host.moves() == [*FIRST, ("flag", 0, 4)]


async def test_typing_plays_no_move(host):
    await host.keys("End")
    await host.page.evaluate(
        "document.querySelector('.stage').appendChild(document.createElement('input')).focus()"
    )
    await host.page.keyboard.type("f c p h n\n")
    await host.keys("F2")
    assert len(await host.sent("reveal", "flag", "chord", "ping", "hint", "new_round")) == 1


async def test_a_double_tap_from_afar_only_zooms_in(large):
    tab = await large(**PHONE)
    await tab["#board"].press("0")
    touch, spot = await Fingers.on(tab), await tab.spot(100, 100)
    for kind in ("Start", "End", "Start", "End"):
        await touch(kind, *([spot] if kind == "Start" else []), after=0.1)
    await tab.sees("#note", "The view has just moved")
    assert (await tab.view())[2] == 32
    assert await tab.moves() == []

    await touch("Start", spot, after=60)
    await touch("End")
    assert await eventually(tab.moves) == [("reveal", 100, 100)]


async def test_the_minimaps_frame_and_a_pinch_that_strays_off_the_board_dig_nothing(large):
    tab = await large(**PHONE)
    touch, cell = await Fingers.on(tab), await tab.spot(3, 3)
    minimap, board = await tab[".minimap"].bounding_box(), await tab["#board"].bounding_box()
    await touch("Start", (minimap["x"] - 3, minimap["y"] + 30))
    await touch("End")
    for other in [(minimap["x"] + 9, minimap["y"] + 9), (4, board["y"] + board["height"] + 12)]:
        for first, second in [(cell, other), (other, cell)]:
            await touch("Start", first)
            await touch("Start", first, second)
            await touch("End")
    await tab.view()
    assert await tab.moves() == []


async def test_a_finger_that_rests_and_then_pans_leaves_no_flag(large):
    tab = await large(**PHONE)
    touch, (x, y) = await Fingers.on(tab), await tab.spot(5, 5)
    await touch("Start", (x, y))
    await tab.shows("F", top=5, left=5)
    await touch("Move", (x - 40, y - 40), after=0.6)
    await touch("End", after=0.2)
    await tab.shows("#", top=5, left=5)
    assert await tab.moves() == []


async def test_a_pen_flags_with_its_barrel_button_and_digs_without(host):
    pen = await Pointer.on(host)
    for cell, button in [((2, 4), "right"), ((1, 4), "left")]:
        for kind in ("Pressed", "Released"):
            await pen(kind, await host.spot(*cell), button=button, device="pen")
    await host.shows(*opened_with(E2="2", E3="F"))
    assert await host.moves() == [*FIRST, ("flag", 2, 4), ("reveal", 1, 4)]


async def test_a_quick_click_that_slides_digs_where_it_began_and_a_slow_one_drags(large):
    tab = await large()
    mouse, (x, y) = await Pointer.on(tab), await tab.spot(5, 5)
    for pause, moves in [(0.5, []), (0.03, [("reveal", 5, 5)])]:
        await mouse("Pressed", (x + 10, y))
        await mouse("Moved", (x + 22, y), after=pause)
        await mouse("Released", (x + 22, y))
        await tab.view()
        assert await tab.moves() == moves


async def test_a_press_on_a_cell_that_a_teammate_opens_is_no_chord(game, host, teammate):
    mole = await teammate(game.play_url)
    await mole.flag(0, 4)
    await mole.flag(2, 4)
    await host.hover(1, 4)
    await host.page.mouse.down()
    await mole.reveal(1, 4)
    await host.shows(*opened_with(E1="F", E2="2", E3="F"))
    await host.page.mouse.up()
    assert await host.moves() == FIRST


async def test_an_input_that_does_nothing_says_why(host):
    await host.click(1, 4, "right")
    await host.click(1, 4)
    await host.sees("#note", "E2 is flagged. Right-click to take the flag off")
    await host.keys("ArrowLeft", "c")
    await host.sees("#note", "A chord at D2 needs 2 flags around it, not 1.")
    await host.keys("End", "c")
    await host.sees("#note", "F2 is none")
    assert await host.moves() == [*FIRST, ("flag", 1, 4)]


async def test_a_touch_between_a_tap_and_a_hold_says_what_to_do(game, enter):
    tab = await enter(game.host_url, script="window.setTimeout = () => 0;", **PHONE)
    touch = await Fingers.on(tab)
    await touch("Start", await tab.spot(2, 4))
    await touch("End", after=0.34)
    await tab.sees("#note", "Tap quickly to dig, or hold")
    assert await tab.moves() == []


async def test_a_stunned_player_sends_no_move_and_is_told_for_how_long(server, enter):
    tab = await enter((await create(server.url, layout=LAYOUT, lives=3, stun=60)).host_url)
    await tab.click(0, 4)
    await tab.shows("####X#")
    await tab.click(0, 0)
    await tab.click(2, 4, "right")
    await tab.sees("#note[data-kind=status]", "tunned for")
    assert await tab.moves() == [("reveal", 0, 4)]
