"""The seams between rounds and ways to play: nobody is stuck, left out or misinformed."""

import pytest
from playwright.async_api import expect

from cosweep import Cell, SeededPlacement, Size
from cosweep.client import create, join
from tests.browser.boards import LAYOUT
from tests.browser.chromium import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

SEED = 7
MINES = SeededPlacement(SEED).lay(Size(9, 9), 10, Cell(4, 4), "opening").mask
CELLS = [(row, col) for row in range(9) for col in range(9)]
A_MINE = next(cell for cell in CELLS if MINES[cell])
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
KEEP_SOCKET = """{
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) { window.socket = this; send.call(this, text); };
}"""
RECEIVE = (
    "(said) => socket.dispatchEvent(new MessageEvent('message', {data: JSON.stringify(said)}))"
)


async def test_a_race_is_finished_as_it_stands_and_its_rematch_waits_for_the_absent(server, enter):
    game = await create(server.url, teams=2, seed=SEED)
    tab = await enter(game.host_url, **PHONE)
    async with join(game.play_url, name="Mole") as mole:
        await tab.sees("#team-2", "Mole")
        await tab["#start-round"].tap()
        await tab["#race"].wait_for()
        await tab["body:not(.held)"].wait_for()
        await mole.reveal(*next(c for c in CELLS if not MINES[c] and mole.board[c] == "#"))
    await tab.tap(*A_MINE)
    await tab["#finish"].tap()
    await tab["#confirm-finish"].tap()
    await tab.sees("#outcome", "2nd placeTeam 2 got furthest")
    await tab.sees("#rounds", "Team 2 won")
    assert (await tab["#replay"].get_attribute("href")).endswith("/rounds/1?team=1")

    await tab.button("Rematch").tap()
    await tab.sees("#left-out", "would leave out Mole")
    await expect(tab["#start-round"]).to_be_visible()


async def test_a_countdown_closes_the_drawer_and_shows_the_opening(server, enter, teammate):
    game = await create(server.url, teams=2, difficulty="expert")
    host, tab = await teammate(game.host_url), await enter(game.play_url, **PHONE)
    await tab["#open-side"].tap()
    await expect(tab["#side"]).to_be_visible()
    await host.start()
    await expect(tab["#side"]).to_be_hidden()
    row, col = await tab.cell_in_the_middle()
    assert max(abs(row - 8), abs(col - 15)) <= 2


async def test_a_newcomers_phone_names_the_way_to_play_and_its_rules(server, enter, teammate):
    game = await create(server.url, layout=LAYOUT, lives=99, stun=5)
    host = await teammate(game.host_url)
    tab = await enter(game.play_url, newcomer=True, **SMALL_PHONE)
    await expect(tab["#way"]).to_have_text("Party")
    await expect(tab["#way"]).to_be_in_viewport(ratio=1)

    await host.new_round(difficulty="beginner")
    await tab.sees("#note", "New rules. Together: 1 mine ends the round for everyone.")
    await tab["#open-rules"].tap()
    await tab.sees("#rule-list", "The board may call for a guess.")


async def test_an_open_new_round_warns_once_a_teammate_has_begun(game, enter, teammate):
    tab, mole = await enter(game.host_url), await teammate(game.play_url)
    await tab["#open-setup"].click()
    await tab["#setup"].wait_for()
    await expect(tab["#abandons"]).to_be_hidden()
    await mole.reveal(0, 0)
    await tab.sees("#abandons", "its points will not count")


async def test_a_stun_counts_down_through_a_click_and_ends_on_time(server, enter):
    tab = await enter((await create(server.url, layout=LAYOUT, lives=99, stun=2)).host_url)
    await tab["#note"].evaluate(
        """(note) => {
            window.said = [];
            const watcher = new MutationObserver(() => said.push(note.textContent));
            watcher.observe(note, {childList: true});
        }"""
    )
    await tab.click(0, 4)
    await tab["body.stunned"].wait_for()
    await tab.click(0, 0)
    await tab["body:not(.stunned)"].wait_for()
    *counted, after = await tab.page.evaluate("said")
    assert "stunned" not in after
    assert {line[-4:] for line in counted if "stunned" in line} <= {"2 s.", "1 s."}


async def test_a_player_is_offered_finish_when_the_server_says_the_race_is_deserted(server, visit):
    """The server's own 15 s are tested without a browser. Here its message comes at once."""
    game = await create(server.url, teams=2)
    async with join(game.host_url) as host, join(game.play_url):
        await host.start()
    tab = await (await visit(game.play_url, script=KEEP_SOCKET)).joined()
    await tab["#countdown"].wait_for(state="hidden")
    await tab.sees("#note", "You are not in this race")
    await expect(tab["#finish"]).to_be_hidden()
    await tab.page.evaluate(RECEIVE, {"type": "deserted", "deal": host.board.deal, "on": True})
    await tab.sees("#note", "so you can finish the race")
    await expect(tab["#finish"]).to_be_visible()
