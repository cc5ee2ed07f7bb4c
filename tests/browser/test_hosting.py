"""The host's controls, and the solver's help."""

import re

import pytest
from playwright.async_api import expect

from cosweep.client import create
from tests.browser.boards import FRESH, LAYOUT, PROOF, SAFE, opened_with

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_host_restarts_with_new_settings(host):
    await host["#open-setup"].click()
    await host.sees("#setup", "ends the round in progress")
    await host.page.get_by_label("Intermediate").check()
    await host.page.get_by_label("Team lives").fill("2")
    await host.button("Start the round").click()
    await host.sees("#details", "Round 2 · 16×16, 40 mines · 2 lives")
    await host.sees("#rounds", "Abandoned")
    await expect(host["#board"]).to_be_focused()


async def test_one_press_sets_the_rules_of_another_way_to_play(server, enter):
    tab = await enter((await create(server.url)).host_url)
    for way, rules in [
        ("party", "10 mines · no limit on lives · 5 s stun · no guessing"),
        ("race", "10 mines · 2 teams · 3 lives · no guessing"),
        ("together", "10 mines"),
    ]:
        await tab["#open-setup"].click()
        await tab[f"[value={way}]"].check()
        await expect(tab.button("Start the round")).to_be_in_viewport(ratio=1)
        await tab.button("Start the round").click()
        await expect(tab["#details"]).to_have_text(re.compile(f"{rules}$"))


async def test_a_locked_game_turns_new_players_away(game, host, visit):
    await host.open_pane("host")
    await host["#who-joins"].select_option(label="Nobody new")
    await expect(host["#locked"]).to_have_js_property("hidden", False)
    late = await visit(game.play_url)
    await late.sees("#notice", "locked")
    await host["#who-joins"].select_option(label="Those with the invite")
    await expect(host["#locked"]).to_have_js_property("hidden", True)
    await late.page.reload()
    await late.sees("#crew", "you")


async def test_a_removed_player_is_told_and_the_others_keep_their_seats(game, host, enter):
    removed, kept = await enter(game.play_url), await enter(game.play_url)
    await host["#remove-2"].click()
    await host.button("Remove").click()
    await removed.sees("#notice", "The host removed you")
    await removed.page.reload()
    await removed.sees("#notice", "The host removed you")

    await kept.page.reload()
    await kept.joined()
    await kept.click(2, 4, "right")
    await host.shows(*opened_with(E3="F"))
    await kept["#open-invite"].click()
    await kept["#invite-replaced"].wait_for()


async def test_the_host_replaces_the_invite(game, host, teammate):
    await host["#open-invite"].click()
    await expect(host["#play-link"]).to_have_value(game.play_url)
    await host["#new-invite"].click()
    await expect(host["#play-link"]).not_to_have_value(game.play_url)
    mole = await teammate(await host.link("#play-link"))
    assert mole.role == "player"


async def test_the_host_adds_a_bot_that_plays_and_removes_it(host):
    await host["#add-bot"].click()
    await host.sees("#crew li:nth-child(2) small >> nth=0", "bot")
    await expect(host["#progress"]).not_to_have_text("81%")
    await host["#remove-2"].click()
    await expect(host["#crew"]).not_to_contain_text("Robo")


async def test_a_hint_highlights_its_proof_until_it_is_followed(server, enter):
    tab = await enter((await create(server.url, layout="..*...\n")).host_url)
    await tab.click(0, 0)
    await tab.shows("01####")
    await tab["#hint"].click()
    await tab.sees("#note[data-kind=explanation]", "C1 is a mine")
    await tab.click(0, 2, "right")
    await tab["#hint"].click()
    await tab.sees("#note[data-kind=explanation]", "D1 is safe")
    assert await tab.marked(0, 3, SAFE)
    assert await tab.marked(0, 1, PROOF)
    await tab.keys("g", "Enter")
    await tab.shows("01F1##")
    assert not await tab.marked(0, 1, PROOF)


async def test_a_game_without_hints_offers_none(server, enter):
    tab = await enter((await create(server.url, layout=LAYOUT, hints=False)).host_url)
    assert not await tab["#hint"].is_visible()


async def test_everyone_sees_that_a_no_guess_board_is_being_prepared(server, enter, teammate):
    game = await create(server.url, rows=100, cols=100, mines=2200, no_guess=True, seed=1)
    tab = await enter(game.watch_url)
    await tab["#preparing"].evaluate(
        """(banner) => new MutationObserver(() => { window.seen ||= !banner.hidden; })
            .observe(banner, {attributes: true})"""
    )
    await (await teammate(game.play_url)).reveal(50, 50)
    await expect(tab["#progress"]).not_to_have_text("0%")
    assert await tab.page.evaluate("window.seen")
    assert not await tab["#preparing"].is_visible()


async def test_try_this_board_again_deals_the_same_mines(server, enter, teammate):
    game = await create(server.url, rows=5, cols=6, mines=20, seed=3)
    tab, mole = await enter(game.host_url), await teammate(game.play_url)
    await mole.reveal(2, 2)
    opening = [mole.board[1, col] for col in range(6)]
    while mole.board.status == "ongoing":
        await mole.reveal(
            *next((r, c) for r in range(5) for c in range(6) if mole.board[r, c] == "#")
        )
    await tab.button("Same board").click()
    await tab.shows(*FRESH)
    await tab.click(2, 2)
    await tab.shows("".join(opening), top=1)
