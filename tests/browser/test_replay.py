"""The page of a finished round."""

import itertools

import pytest
import pytest_asyncio
from playwright.async_api import expect

from cosweep.client import create
from tests.browser.boards import FRESH, LAYOUT, OPENED, PROOF, SAFE, opened_with
from tests.browser.chromium import PHONE
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

LOST = ["0001*#", "0002!#", "0001X#", "11012#", "X1001X"]


@pytest_asyncio.fixture(loop_scope="session")
async def replay(server, teammate, visit):
    """Five moves by two players, which hit three mines for three different reasons."""
    game = await create(server.url, layout=LAYOUT, lives=3)
    otter = await teammate(game.host_url, "Otter")
    await otter.reveal(0, 0)
    await otter.flag(1, 4)
    mole = await teammate(game.play_url)
    await mole.reveal(4, 0)
    await mole.reveal(4, 5)
    await mole.chord(2, 3)
    tab = await visit(f"{game.watch_url}/rounds/1")
    await tab.sees("#position", "Move 5 of 5")
    return tab


async def test_a_replay_steps_scrubs_and_plays_in_each_players_colour(replay):
    await replay.shows(*LOST)
    await replay["#back"].click()
    await replay.shows(*opened_with(E2="F", A5="X", F5="X"))
    assert await replay.drawn([1], [3, 4]) == [[["2", 1], ["F", 1]]]
    await replay["#scrubber"].fill("0")
    await replay.shows(*FRESH)
    await replay["#forward"].click()
    await replay.shows(*OPENED)
    await replay.sees("#note", "Otter dug A1, opening 21 cells")

    await replay["#speed"].select_option("64")
    await replay.button("Play").click()
    await replay.shows(*LOST)
    await replay.button("Play").wait_for()
    await replay.hover(4, 0)
    await replay.sees("#inspection", "A5: a mine, hit by Mole")


async def test_the_post_mortem_explains_each_hit_on_the_board_as_it_stood(replay):
    await replay.sees("#hits li:nth-child(2)", "A5 had to be a mine")
    await replay.sees("#hits li:nth-child(3)", "The risk at F5 was 50%")
    await replay.sees("#hits li:nth-child(1)", "Otter’s flag on E2")
    await replay["#hits li:nth-child(3) button"].click()
    await replay.shows(*opened_with(E2="F", A5="X"))
    await replay.sees("#note", "F3 was sure to be safe")
    assert await replay.marked(2, 5, SAFE)
    await replay["#hits li:nth-child(1) button"].click()
    assert await replay.marked(1, 4, PROOF)


async def test_the_figures_and_the_chart_tell_each_players_part(replay):
    await replay.sees("#figures", "3BV1 / 6")
    await replay.sees("#figures", "Efficiency20%")
    await expect(replay["#aids li"]).to_have_text(["Used extra lives", "Chosen board"])
    await expect(replay["#tallies tr:first-child > *"]).to_have_text(
        ["Otter", "100%", "21", "1", "0", "0"]
    )
    await expect(replay["#chart polygon"]).to_have_count(1)


async def test_the_board_downloads_and_can_be_tried_again(replay):
    files = {}
    for form in ("txt", "mbf"):
        async with replay.page.expect_download() as download:
            await replay[f"#download-{form}"].click()
        files[form] = (await (await download.value).path()).read_bytes()
    assert files["txt"].decode().split() == LAYOUT.split()
    assert files["mbf"][:4] == bytes([6, 5, 0, 4])

    await replay["#to-game"].click()
    await (await replay.joined()).open_pane("scores")
    await replay["#rounds a"].click()
    await replay["#retry"].click()
    await replay.joined()
    await replay.click(0, 0)
    await replay.shows(*OPENED)


async def test_a_forced_guess_on_a_board_too_wide_for_mbf(server, teammate, visit):
    game = await create(server.url, layout=f"*{'.' * 299}\n{'.' * 300}")
    mole = await teammate(game.host_url)
    await mole.reveal(0, 299)
    await mole.reveal(0, 0)
    await eventually(lambda: mole.board.status == "lost")
    tab = await visit(f"{game.watch_url}/rounds/1")
    await tab.sees("#hits", "The risk at A1 was 50%. Someone had to guess")
    await tab["#mbf-limit"].wait_for()
    assert not await tab["#download-mbf"].is_visible()


async def test_an_ongoing_round_has_no_replay(game, visit):
    tab = await visit(f"{game.watch_url}/rounds/1")
    tab.expect_error("409")
    await tab.sees("#notice", "not over yet")


async def test_a_losing_chords_caption_names_the_mine_and_its_hit_comes_first(replay):
    await replay.sees("#note", "Mole chorded D3")
    await replay.sees("#note", "That hit the mine at E3.")
    await expect(replay["#hits li:first-child .chip"]).to_have_text("Last life")
    await expect(replay["#hits li:first-child button"]).to_be_in_viewport(ratio=1)


async def test_a_cells_caption_follows_the_replay(replay):
    await replay.hover(4, 0)
    await replay.sees("#inspection", "hit by Mole")
    await replay["#scrubber"].fill("1")
    await expect(replay["#inspection"]).to_have_text("A5: hidden")


async def test_a_proof_that_needs_the_total_of_mines_says_so(server, teammate, visit):
    game = await create(server.url, layout="..**")
    mole = await teammate(game.host_url)
    await mole.reveal(0, 1)
    await mole.reveal(0, 3)
    tab = await visit(f"{game.watch_url}/rounds/1")
    await tab.sees("#hits", "total of mines")


async def test_a_finger_on_a_board_that_fits_scrolls_the_page(replay, visit):
    tab = await visit(replay.page.url, **PHONE)
    await tab["#board.fits"].wait_for()
    await tab.tap(4, 0)
    await tab.sees("#inspection", "A5")
    x, y = await tab.spot(4, 3)
    devtools = await tab.page.context.new_cdp_session(tab.page)
    for kind, rise in [("touchStart", 0), *(("touchMove", step) for step in range(20, 200, 20))]:
        touch = {"type": kind, "touchPoints": [{"x": x, "y": y - rise}]}
        await devtools.send("Input.dispatchTouchEvent", touch)
    await eventually(lambda: tab.page.evaluate("scrollY > 100"))


async def test_a_races_replay_switches_between_teams_and_ends_on_their_mines(
    server, teammate, visit
):
    game = await create(server.url, difficulty="beginner", teams=2, seed=1)
    otter, mole = await teammate(game.host_url, "Otter"), await teammate(game.play_url)
    await otter.start()
    await eventually(lambda: mole.board[4, 4] != "#")
    cells = list(itertools.product(range(9), repeat=2))
    for player in (otter, mole):
        await player.ready()
        while player.board.lives:
            await player.reveal(*next(cell for cell in cells if player.board[cell] == "#"))
    await eventually(lambda: otter.board.status == "lost")
    ending = ["".join(otter.board[row, col] for col in range(9)) for row in range(9)]
    assert "".join(ending).count("*") == 9

    tab = await visit(f"{game.watch_url}/rounds/1?team=1")
    await tab.sees("#note", "Otter dug")
    await tab.shows(*ending)
    record = await (await tab.page.request.get(f"{server.url}/api/games/{game.id}/rounds/1")).json()
    out_at = next(board["out_at"] for board in record["race"]["boards"] if board["team"] == 1)
    await tab.sees("#time", f"{max(out_at - record['started_at'], 0) // 100 / 10:.1f} s")
    await tab["#back"].click()
    await tab.shows(*(row.replace("*", "#").replace("X", "#") for row in ending))
    await tab["#teams a:not([aria-current])"].click()
    await tab.sees("#title", "team 2")
    await tab.sees("#note", "Mole dug")
