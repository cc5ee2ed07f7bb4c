"""/learn in a browser: a lesson by touch and by keys, a puzzle, the offer and the progress."""

import httpx
import pytest
from playwright.async_api import expect

from cosweep.client import create, join
from tests.browser.boards import SAFE
from tests.browser.chromium import PHONE
from tests.browser.daily import clear_board
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_wrong_tap_is_explained_and_the_lesson_goes_on(server, visit):
    tab = await visit(f"{server.url}/learn", **PHONE)
    await tab["#carry-on"].tap()
    await tab["#board[data-view]"].wait_for()
    await tab.sees("#note", "Tap a cell to dig it")
    await tab.tap(1, 1)
    await tab["#next"].tap()
    await tab.page.wait_for_timeout(400)  # or the next tap could be the second of a double one
    await tab.tap(2, 3)
    await tab.sees("#note", "D3 is a mine: the 1 at C2")
    for cell in ((2, 4), (3, 3), (3, 4)):
        await tab.tap(*cell)
    await tab.sees("#prompt", "That is the whole game")
    await tab.page.go_back()
    await expect(tab["#lessons"]).to_be_visible()


async def test_the_keyboard_alone_finishes_a_lesson_which_is_then_remembered(server, visit):
    tab = await visit(f"{server.url}/learn?lesson=pairs")
    await tab["#board[data-view]"].wait_for()
    await tab.keys("ArrowDown", "ArrowRight", "ArrowRight")
    await tab.settled()
    await tab.keys("Enter")
    await expect(tab["#next"]).to_be_focused()
    await tab.keys("Enter", "ArrowUp", "ArrowRight", "ArrowRight")
    await tab.settled()
    await tab.keys("f")
    await tab.sees("#next", "Next lesson")
    await tab.page.goto(f"{server.url}/learn")
    await expect(tab["#lessons li:has-text('Done') b"]).to_have_text(["1-1 and 1-2"])


async def test_show_me_marks_a_lessons_answer_and_leaves_the_move_to_the_learner(server, visit):
    tab = await visit(f"{server.url}/learn?lesson=pairs", **PHONE)
    await tab["#board[data-view]"].wait_for()
    assert not await tab.marked(1, 2, SAFE)
    await tab.button("Show me").tap()
    await eventually(lambda: tab.marked(1, 2, SAFE))
    await expect(tab["#next"]).to_be_hidden()
    await tab.tap(1, 2)
    await expect(tab["#next"]).to_be_visible()


async def test_a_shared_puzzle_says_why_a_guess_is_wrong_and_proves_the_answer(server, visit):
    async with httpx.AsyncClient(trust_env=False) as http:
        puzzle = (await http.get(f"{server.url}/api/puzzle?logic=medium&seed=7")).json()
    rows = enumerate(puzzle["probability"])
    guess = next((row, col) for row, risks in rows for col, p in enumerate(risks) if 0 < p < 1)
    proof = puzzle["proofs"][0]
    tab = await visit(f"{server.url}/learn?puzzle=7&logic=medium")
    await tab["#board[data-view]"].wait_for()
    await tab.click(*guess)
    await tab.sees("#note", "is a guess")
    await tab.click(proof["row"], proof["col"])
    await tab.sees("#note", proof["reason"])
    await tab["#next"].click()
    await tab.page.wait_for_url("**/learn?puzzle=*&logic=easy")


async def test_a_first_game_offers_the_lessons_once(server, enter):
    tab = await enter((await create(server.url)).host_url, newcomer=True)
    await expect(tab["#lessons-offer"]).to_be_visible()
    await tab.click(4, 4)
    await expect(tab["#lessons-offer"]).to_be_hidden()
    await tab.page.reload()
    await tab.joined()
    await expect(tab["#lessons-offer"]).to_have_count(0)


async def test_a_win_is_counted_once_and_reaches_another_device_in_a_file(server, visit, enter):
    game = await create(server.url, difficulty="beginner", no_guess=True)
    tab = await enter(game.host_url)
    async with join(game.watch_url) as watcher:
        await tab.click(4, 4)
        await clear_board(tab, watcher)
    await tab.page.reload()
    await tab.sees("#note", "3BV/s")
    await tab.page.goto(f"{server.url}/learn")
    async with tab.page.expect_download() as download:
        await tab["#save-progress"].click()

    other = await visit(f"{server.url}/learn")
    await other["#progress-file"].set_input_files(await (await download.value).path())
    await other.sees("#presets li:first-child", "games1")
    await other.sees("#presets li:first-child", "wins1")
    await other.sees("#presets li:first-child figure", "3BV/s of your last 1 win")
