"""The main path through the pages, in the two engines that `tests/browser` does not use."""

import httpx
import pytest

from cosweep.client import create, join
from tests.browser.boards import FRESH, LAYOUT, OPENED, STILL_SAFE, WON, opened_with
from tests.engines import drivers
from tests.support.processes import Cosweep
from tests.support.waiting import wait_until

# Selenium's WebKit driver uses an argument that Selenium itself has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@pytest.fixture(scope="module", params=[drivers.firefox, drivers.webkit])
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as window:
        yield window


@pytest.fixture
def window(browser):
    yield browser
    assert not browser.errors


async def host_a_game(window, server):
    """Opens a new game as its host, and digs the board's opening."""
    game = await create(server.url, layout=LAYOUT)
    window.open(game.host_url)
    window.joined()
    window.shows(*FRESH)
    window.click(0, 0)
    window.shows(*OPENED)
    return game


def test_start_makes_a_game_that_can_be_dug(window, server):
    window.open(server.url)
    window.find("#start").click()
    window.joined()
    window.click(0, 0)

    window.shows("0")


async def test_the_invite_seats_a_newcomer(window, server):
    game = await host_a_game(window, server)
    window.find("#open-invite").click()
    invite = wait_until(lambda: window.find("#play-link").get_property("value"), "the invite")
    window.open(server.url)
    window.forget_everything()

    window.open(invite)
    window.joined()
    window.click(1, 4)

    window.shows(*opened_with(E2="2"))
    assert "#" not in window.driver.current_url
    assert [player["host"] for player in players(server, game)] == [True, False]


async def test_a_right_click_flags_and_a_click_on_a_number_chords(window, server):
    await host_a_game(window, server)

    window.right_click(0, 4)
    window.shows(*opened_with(E1="F"))
    window.click(0, 3)
    window.shows(*opened_with(E1="F", E2="2"))


async def test_the_page_outlives_a_killed_server_with_its_seat(window, redis, tmp_path):
    with Cosweep(tmp_path, redis_url=redis.url) as server:
        game = await host_a_game(window, server)
        server.kill()
        window.sees("#connection", "Reconnecting")
        server.start()
        window.sees("#connection", "Live")
        window.click(1, 4)

        window.shows(*opened_with(E2="2"))
        assert len(players(server, game)) == 1


async def test_a_won_round_leads_to_its_replay_which_steps_back(window, server):
    game = await host_a_game(window, server)
    async with join(game.play_url) as teammate:
        for cell in STILL_SAFE:
            await teammate.reveal(*cell)
    window.shows(*WON)

    window.find("a#replay").click()
    window.sees("#position", "Move 6 of 6")
    window.watch_for_errors()
    window.find("#back").click()

    window.shows(*opened_with(E2="2", F1="1", F2="2", F3="1"))


def players(server, game):
    return httpx.get(f"{server.url}/api/games/{game.id}", trust_env=False).json()["players"]
