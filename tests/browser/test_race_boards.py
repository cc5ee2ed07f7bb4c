"""The board in a race: when it takes moves, and what those outside the race see of it."""

import pytest
from playwright.async_api import expect

from cosweep.client import create
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

RACE = {"rows": 9, "cols": 9, "mines": 30, "teams": 2}
PICTURE = "(id) => document.querySelector(`${id} canvas`).toDataURL()"


def hidden_cell(player):
    cells = ((row, col) for row in range(9) for col in range(9))
    return next(cell for cell in cells if player.board[cell] == "#")


async def test_no_move_is_sent_before_the_start_or_from_outside(server, enter, teammate):
    game = await create(server.url, **RACE)
    host = await teammate(game.host_url)
    # The page's clock stands still, so the countdown lasts as long as the test needs.
    racer = await enter(game.play_url, script="performance.now = () => 0;")
    await racer["#board"].focus()
    await racer.keys("Home", "Enter")
    await racer.sees("#note", "when the round is started")
    await host.start()
    await racer.shows("0", top=4, left=4)
    await racer.keys("Home", "Enter")
    await racer.sees("#note", "wait for the end of the countdown")

    late = await enter(game.play_url)
    await late.click(0, 0)
    await late.sees("#note", "You are not in this race")
    assert await racer.moves() == await late.moves() == []


async def test_a_watcher_sees_the_boards_side_by_side_and_can_enlarge_one(server, enter, teammate):
    game = await create(server.url, **RACE, show_boards=True)
    host, rival = await teammate(game.host_url), await teammate(game.play_url)
    tab = await enter(game.watch_url)
    await host.start()
    await tab.shows("0", top=4, left=4)
    await tab["#board-2 [data-view]"].wait_for()
    one, two = await tab["#board"].bounding_box(), await tab["#board-2"].bounding_box()
    assert one["x"] + one["width"] <= two["x"]
    await tab.sees("#head-count", "1 watching")

    before = await tab.page.evaluate(PICTURE, "#board-2")
    await eventually(lambda: tab.page.evaluate(f"Date.now() > {rival.board.started_at}"))
    row, col = hidden_cell(rival)
    await rival.flag(row, col)

    async def repainted():
        return await tab.page.evaluate(PICTURE, "#board-2") != before

    await eventually(repainted)
    await tab.shows("#", top=row, left=col)
    await tab["#board-2 button"].click()
    await expect(tab["#board-1"]).to_be_hidden()
    await tab.shows("F", top=row, left=col)

    await host.new_round(difficulty="beginner")
    await expect(tab[".team-board"].filter(visible=True)).to_have_count(0)


async def test_hidden_boards_are_not_laid_out(server, enter, teammate):
    game = await create(server.url, **RACE)
    host, _ = await teammate(game.host_url), await teammate(game.play_url)
    await host.start()
    tab = await enter(game.watch_url)
    await tab.shows(*["#" * 9] * 9)
    assert len(await tab.sent("hello")) == 1
    assert await tab[".team-board"].count() == 0
