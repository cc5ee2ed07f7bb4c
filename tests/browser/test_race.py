"""A race, from its teams to the rematch. A daily round starts in the same way."""

import pytest
from playwright.async_api import expect

from cosweep import Cell, SeededPlacement, Size
from cosweep.client import create
from tests.browser.chromium import PHONE
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

SEED = 7
MINES = SeededPlacement(SEED).lay(Size(9, 9), 10, Cell(4, 4), "opening").mask
CELLS = [(row, col) for row in range(9) for col in range(9)]
NOTE_COUNTDOWN = """(display) => {
    window.counted = [];
    new MutationObserver(() => display.hidden || counted.push(display.textContent))
        .observe(display, {childList: true});
}"""


async def test_teams_are_changed_before_the_start(server, enter, teammate):
    game = await create(server.url, teams=2, show_boards=True)
    host, guest = await enter(game.host_url), await enter(game.play_url, **PHONE)
    await guest.sees("#lineup", "a racer could peek")
    await guest.sees("#lineup", "Waiting for the start")
    await guest["#join-1"].tap()
    await expect(host["#team-1 li"]).to_have_count(2)
    await host["#start-round"].click()
    await host.sees("#lineup-problem", "needs two teams")

    await host["#lineup-bot"].click()
    await guest.sees("#team-2", "bot")
    await host["#move-2"].select_option("Sit out")
    await guest.sees("#team-none", "you")
    await host["#start-round"].click()
    await guest.sees("#note", "You are not in this race")
    await expect(guest["#race li"]).to_have_count(2)


async def test_a_race_runs_from_its_countdown_to_a_rematch(server, enter, teammate):
    game = await create(server.url, teams=2, seed=SEED)
    tab, watcher = await enter(game.host_url), await enter(game.watch_url)
    mole = await teammate(game.play_url)
    await tab["#countdown"].evaluate(NOTE_COUNTDOWN)
    await tab["#start-round"].click()
    await tab.shows("0", top=4, left=4)
    await tab["body:not(.held)"].wait_for()
    counted = await tab.page.evaluate("counted")
    assert counted
    assert counted == sorted({*counted} & {"1", "2", "3"}, reverse=True)
    await watcher.sees("#note", "boards are hidden")

    await tab.click(*next(cell for cell in CELLS if MINES[cell]))
    await tab.sees("#note", "Your team is out of lives")
    await watcher.sees("#race li:first-child", "out")
    opening = await tab["#race li:last-child .figure"].inner_text()
    *most, last = [cell for cell in CELLS if not MINES[cell] and mole.board[cell] == "#"]
    await mole.reveal(*last)
    await expect(tab["#race li:last-child .figure"]).not_to_have_text(opening)
    assert await tab["#crew li:last-child .points"].inner_text() == ""
    for cell in most:
        if mole.board[cell] == "#":
            await mole.reveal(*cell)

    await tab.sees("#outcome", "2nd placeTeam 2 cleared it")
    await watcher.sees("#outcome", "Team 2 wins!")
    await expect(tab["#places li"]).to_contain_text(["1stTeam 2Mole100%", "2ndTeam 1 (yours)"])
    await expect(tab["#standings .wins:visible"]).to_have_attribute("title", "1 race won")
    await tab.button("Rematch").click()
    await eventually(lambda: mole.board.round == 2 and mole.board.started_at)


async def test_a_player_starts_a_daily_round_while_no_host_is_here(server, enter):
    tab = await enter((await create(server.url, daily=True, difficulty="beginner")).play_url)
    await tab.sees("#lineup", "The daily board of")
    await tab["#start-round"].click()
    await tab.shows("0", top=4, left=4)
    await expect(tab["#lineup"]).to_be_hidden()
