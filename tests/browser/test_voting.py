"""Watchers voting, and how the votes show."""

import pytest
from playwright.async_api import expect

from cosweep.client import create
from tests.browser.boards import HOTTEST, LAYOUT, OWN_VOTE, PAPER, opened_with
from tests.browser.chromium import PHONE
from tests.browser.devices import Fingers
from tests.support.processes import Cosweep
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def opened(server, teammate):
    """A game with its opening dug, and its host, who needs no browser."""

    async def opened(**settings):
        game = await create(server.url, layout=LAYOUT, **settings)
        host = await teammate(game.host_url)
        await host.reveal(0, 0)
        return game, host

    return opened


async def votes(tab):
    return [(vote["kind"], vote["row"], vote["col"]) for vote in await tab.sent("vote")]


async def test_a_watcher_votes_by_mouse_and_keys_and_sees_their_own_vote(opened, enter):
    game, host = await opened()
    tab = await enter(game.watch_url)
    await tab.click(0, 5)
    await tab.sees("#note", "You are watching")
    await host.configure(audience="advise")
    await tab.sees("#note", "Click a cell to vote")
    await tab.click(1, 4)
    await tab.sees("#note", "Your vote: dig E2. The audience says dig E2 (1 of 1 vote).")
    await tab.click(2, 4, "right")
    await tab.page.mouse.move(0, 0)
    assert await tab.marked(2, 4, OWN_VOTE)
    assert not await tab.marked(1, 4, OWN_VOTE)
    await tab.keys("ArrowRight", "f", "Enter")
    await tab.sees("#spoken-cell", "You voted to dig it")
    await tab.click(0, 0)
    await tab.sees("#note", "Vote on a hidden cell")
    assert await votes(tab) == [("dig", 1, 4), ("flag", 2, 4), ("flag", 2, 5), ("dig", 2, 5)]

    await host.reveal(2, 5)
    await tab.shows(*opened_with(F3="1"))
    assert not await tab.marked(2, 5, OWN_VOTE)


async def test_a_phone_votes_by_tap_and_by_hold(opened, enter):
    game, _ = await opened(audience="advise")
    tab = await enter(game.watch_url, script="window.setTimeout = () => 0;", **PHONE)
    touch = await Fingers.on(tab)
    for cell, held in [((1, 4), 0.05), ((2, 4), 0.5)]:
        await touch("Start", await tab.spot(*cell))
        await touch("End", after=held)
    await tab.sees("#note", "Your vote: flag E3")
    assert await votes(tab) == [("dig", 1, 4), ("flag", 2, 4)]


async def test_a_press_that_began_as_a_vote_is_no_dig_once_the_watcher_is_seated(opened, enter):
    game, host = await opened(audience="advise", knocking=True)
    tab = await enter(game.watch_url)
    await tab["#knock"].click()
    await tab["#knock-name"].press("Enter")
    [knock] = await eventually(lambda: host.board.knocks)
    await tab.hover(0, 4)
    await tab.page.mouse.down()
    await host.admit(knock.knock)
    await tab["[data-role=player][data-connection=live]"].wait_for()
    await tab.page.mouse.up()
    assert await tab.moves() == []


async def test_the_heat_map_touches_no_number_and_a_player_can_turn_it_off(opened, enter):
    game, _ = await opened(audience="advise")
    player, watcher = await enter(game.play_url), await enter(game.watch_url)
    await watcher.click(2, 4)
    await eventually(lambda: player.marked(2, 4, HOTTEST))
    for tab in (player, watcher):
        await tab.page.mouse.move(0, 0)
        assert not await tab.covered(2, 3)
        assert not await tab.covered(3, 4)

    await player["#heat-map"].click()
    assert not await player.marked(2, 4, HOTTEST)
    await expect(player["#note"]).not_to_contain_text("audience")
    assert await watcher.marked(2, 4, HOTTEST)


async def test_a_ring_counts_down_to_the_crowds_move_which_says_who_chose_it(opened, enter):
    game, host = await opened(audience="play", vote_seconds=120)
    tab = await enter(game.watch_url)
    for voter in ("Ada", "Bo"):
        await host.vote(1, 4, voter=voter)
    await tab.click(0, 5)
    await tab.sees("#note", "(2 of 3 votes)")
    await tab.sees("#note", "The crowd will dig E2 in")
    assert await tab.marked(1, 4, PAPER)

    await host.configure(vote_seconds=2)
    await tab.sees("#note", "The crowd dug E2: 2 of 3 chose it.")
    await tab.shows(*opened_with(E2="2"))
    assert not await tab.marked(0, 5, OWN_VOTE)


async def test_a_vote_that_was_dropped_is_not_shown_as_cast(tmp_path, enter, teammate):
    with Cosweep(tmp_path, rate_limits=True, env={"COSWEEP_ADDRESS_VOTERS": "1"}) as server:
        game = await create(server.url, layout=LAYOUT, audience="advise")
        tab = await enter(game.watch_url)
        await (await teammate(game.watch_url)).vote(1, 4)
        await tab.sees("#note", "(1 of 1 vote)")
        await tab.click(2, 4)
        await tab.sees("#note", "Your vote was not counted")
        assert not await tab.marked(2, 4, OWN_VOTE)
        await tab.page.goto("about:blank")
