"""The review on a replay's page."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from cosweep.client import create
from tests.browser.boards import GUESS, LAYOUT, OPENED, SAFE, opened_with
from tests.browser.chromium import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

NO_RISK = "#7df0a6"


@pytest_asyncio.fixture(loop_scope="session")
async def lost(server, teammate):
    """A game, and its host: one sure move, a needless guess at F4, and a certain mine."""
    game = await create(server.url, layout=LAYOUT)
    otter = await teammate(game.host_url, "Otter")
    for cell in [(0, 0), (3, 5), (1, 4), (4, 0)]:
        await otter.reveal(*cell)
    return game, otter


async def test_the_review_sums_up_and_steps_through_each_guess_by_keyboard(lost, visit):
    tab = await visit(f"{lost[0].watch_url}/rounds/1")
    await tab.sees("#review-line", "1 guess could have been avoided")
    await expect(tab["#sure-shares tr > *"]).to_have_text(["Otter", "3", "33%"])
    await tab.sees("#luck", "50%")
    await expect(tab["#guess-marks i"]).to_have_count(2)

    await tab["#board"].focus()
    await tab.keys("n")
    await tab.shows(*OPENED)
    await tab.sees("#note", "The risk at F4 was 50%. F3 was sure to be safe. The ringed")
    assert await tab.marked(3, 5, GUESS)
    assert await tab.marked(2, 5, SAFE)
    await tab.keys("n")
    await tab.sees("#note", "A5 had to be a mine")
    await tab.sees("#guess-position", "Guess 2 of 2")

    await tab.keys("b", "o")
    await tab.hover(4, 5)
    await tab.sees("#cell-odds", "50% risk")
    assert await tab.marked(1, 4, NO_RISK)


async def test_a_missed_move_is_tried_on_a_phone_without_giving_it_away(lost, visit):
    tab = await visit(f"{lost[0].watch_url}/rounds/1", **PHONE)
    await tab["#try-missed"].tap()
    await tab.sees("#note", "Dig one cell that is sure to be safe.")
    assert not await tab.marked(2, 5, SAFE)
    await tab.tap(4, 5)
    await tab.sees("#note", "The risk at F5 is 50%. Try another cell.")
    await tab.tap(1, 4)
    await tab.sees("#note", "Right! E2 is sure to be safe.")
    await tab["#forward"].tap()
    await tab.shows(*opened_with(F4="2"))


async def test_the_results_link_opens_at_the_first_missed_move(lost, visit):
    tab = await visit(f"{lost[0].watch_url}/rounds/1#review")
    await tab.sees("#guess-position", "Guess 1 of 2")


async def test_a_seated_reader_is_told_that_play_goes_on(lost, enter):
    game, otter = lost
    tab = await enter(game.play_url)
    await otter.new_round()
    await otter.reveal(0, 0)
    await tab.page.goto(f"{game.watch_url}/rounds/1")
    await tab.sees("#next-round", "round 2 has begun")


async def test_only_a_guess_that_passed_over_a_safe_cell_can_be_tried(server, visit, teammate):
    game = await create(server.url, layout="..\n..\n*.\n..\n..\n*.")
    otter = await teammate(game.host_url, "Otter")
    for cell in [(0, 0), (2, 1), (5, 0)]:
        await otter.reveal(*cell)
    tab = await visit(f"{game.watch_url}/rounds/1#review")
    await tab.sees("#guess-position", "Guess 2 of 2")
    await tab["#previous-guess"].click()
    await tab.sees("#note", "Someone had to guess")
    await expect(tab["#try-guess"]).to_be_disabled()

    await tab["#next-guess"].click()
    await tab["#try-guess"].click()
    await tab.sees("#note", "Dig one cell that is sure to be safe.")
    await tab.sees("#try-guess", "Show me")
    await tab["#try-guess"].click()
    await tab.sees("#note", "4 was sure to be safe.")
