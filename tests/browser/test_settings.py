"""The home page's ways to play, and the settings form there and in New round."""

import asyncio

import httpx
import pytest
from playwright.async_api import expect

from tests.browser.boards import OPENED
from tests.browser.chromium import PHONE
from tests.support.peers import Visit

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def settings_of(tab):
    await tab.joined()
    async with httpx.AsyncClient(trust_env=False) as http:
        return (await http.get(tab.page.url.replace("/g/", "/api/games/"))).json()["settings"]


@pytest.mark.parametrize(
    ("way", "wanted"),
    [
        ("Party", {"no_guess": True, "lives": 10**6, "stun": 5}),
        ("Race", {"teams": 2, "lives": 3, "show_boards": False}),
    ],
)
async def test_one_picker_of_boards_serves_every_way_to_play(server, visit, way, wanted):
    tab = await visit(server.url)
    await tab.page.get_by_label("Expert").check()
    await tab.page.get_by_role("radio", name=way).check()
    await tab["#start"].click()
    assert (wanted | {"difficulty": "expert"}).items() <= (await settings_of(tab)).items()


async def test_a_double_click_on_start_makes_one_game(server, visit):
    tab = await visit(server.url)
    made, leaving = [], asyncio.Event()
    tab.page.on("request", lambda request: request.method == "POST" and made.append(request))
    # No content: the page stays up, as it does while a slow next page is on its way.
    await tab.page.route("**/g/*", lambda route: leaving.set() or route.fulfill(status=204))
    await tab["#start"].dblclick()
    await leaving.wait()
    await tab["#start"].click()
    await tab["#daily-way"].click()
    await tab.page.evaluate("fetch('healthz')")
    assert len(made) == 1


async def test_a_games_own_settings_are_given_at_creation_and_shown_in_the_lists(server, visit):
    tab = await visit(server.url)
    field = tab.page.get_by_label
    await tab["summary"].click()
    await field("Title").fill("<b>Friday</b>")
    await field("Public").check()
    await field("Watchers may").select_option("play")
    await field("Seconds to vote").fill("4")
    await field("Who can join").select_option("admit")
    await field("No limit on lives").check()
    await field("Stun, in seconds").fill("3")
    await tab["#start"].click()
    wanted = {"audience": "play", "vote_seconds": 4, "knocking": True, "stun": 3, "lives": 10**6}
    assert wanted.items() <= (await settings_of(tab)).items()

    await tab.page.goto(server.url)
    await tab.sees("#recent", "<b>Friday</b>")
    await tab["#more-games"].dispatch_event("click")  # other tests' games may come first
    listed = tab["#lobby li"].filter(has_text="<b>Friday</b>")
    await expect(listed.locator(".chip")).to_have_text(["Vote to play"])  # no host to knock for


async def test_after_back_all_that_is_in_force_shows(server, visit):
    tab = await visit(server.url)
    field = tab.page.get_by_label
    await field("Custom").check()
    await field("Mines", exact=True).fill("100")
    await tab["summary"].click()
    await field("Public").check()
    await tab["summary"].click()
    await tab.sees("summary", "public")
    await tab["#start"].click()
    await tab.joined()
    await tab.page.go_back()
    await expect(field("Mines", exact=True)).to_be_visible()
    await expect(field("Mines", exact=True)).to_have_value("100")
    await tab.sees("summary", "public")
    await expect(field("Public")).to_be_checked()


async def test_a_greyed_control_shows_the_value_in_force_and_gets_its_own_back(server, visit):
    tab = await visit(server.url)
    field = tab.page.get_by_label
    await tab["summary"].click()
    await field("The first dig").select_option("safe")
    await field("No guessing").check()
    await expect(field("The first dig")).to_have_value("opening")
    await field("Or paste one").fill("*.\n..")
    await expect(field("The first dig")).to_have_value("any")
    await expect(field("No guessing")).not_to_be_checked()
    await field("Expert").check()
    await field("No guessing").uncheck()
    await expect(field("The first dig")).to_have_value("safe")


async def test_showing_a_races_boards_comes_with_a_warning(server, visit):
    tab = await visit(server.url)
    await tab["summary"].click()
    await tab.page.get_by_label("Teams").select_option("3")
    await tab.page.get_by_label("Show watchers the boards").check()
    await expect(tab.page.get_by_text("peek at a rival")).to_be_visible()
    await tab["#start"].click()
    assert {"teams": 3, "show_boards": True}.items() <= (await settings_of(tab)).items()


async def test_a_failed_start_shows_its_error_on_a_phones_screen(server, visit):
    tab = await visit(server.url, **PHONE)
    tab.expect_error("ERR_FAILED")
    await tab.page.route("**/api/games", lambda route: route.abort())
    await tab["summary"].click()
    await tab["#start"].click()
    await tab.sees("#settings-problem", "did not answer")
    await expect(tab["#settings-problem"]).to_be_in_viewport(ratio=1)
    await tab["#set-stun"].fill("61")
    await tab["#start"].click()
    await expect(tab["#set-stun-error"]).to_be_in_viewport(ratio=1)


async def test_new_round_keeps_no_guessing_after_a_repeated_board(server, enter):
    async with Visit(server.url) as api:
        game = await api.create(no_guess=True)
        other = await game.host()
        await other.reveal(4, 4)
        await other.new_round(same_board=True)
    tab = await enter(game.created["host_url"])
    await tab["#open-setup"].click()
    await expect(tab.page.get_by_label("No guessing")).to_be_checked()


async def test_new_round_keeps_a_files_board_under_new_rules(host):
    await host["#open-setup"].click()
    await host.sees("#file-news", "The board in play stays")
    await host.page.get_by_label("Team lives").fill("2")
    await host.button("Start the round").click()
    await host.sees("#details", "2 lives · chosen board")
    await host["#board"].focus()
    await host.keys("PageUp", "Home", "Enter")
    await host.shows(*OPENED)
