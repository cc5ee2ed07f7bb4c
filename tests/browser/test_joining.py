"""From the home page or a link to the first move."""

import re

import pytest
from playwright.async_api import expect

from cosweep.client import create
from tests.browser.boards import LAYOUT, OPENED
from tests.browser.chromium import PLAIN_HOST
from tests.support.processes import Cosweep

pytestmark = pytest.mark.asyncio(loop_scope="session")

# The lobby refreshes itself, and a test need not wait for that.
HURRY = """
    const wait = setTimeout;
    if (!location.pathname.includes("/g/")) setTimeout = (act, ms) => wait(act, ms / 20);
"""
BLOCK_STORAGE = """
    Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("Blocked", "SecurityError"); },
    });
"""


async def test_one_click_starts_a_game_and_the_keys_work_at_once(server, visit):
    tab = await visit(server.url)
    await tab["#start"].click()
    await tab.joined()
    assert "#" not in tab.page.url
    await tab.keys("Enter", "Enter")  # the first shows which cell the keys are on
    await tab["#progress"].filter(has_not_text=re.compile("^0%")).wait_for()
    assert len(await tab.moves()) == 1

    await tab[".brand"].click()
    await tab["#recent a"].filter(has_text="Beginner").click()
    await tab.sees("#crew", "you · host")
    await expect(tab["#crew li"]).to_have_count(1)


async def test_errors_stand_beside_their_fields_until_the_settings_are_right(server, visit):
    tab = await visit(server.url)
    tab.expect_error("400")
    field = tab.page.get_by_label
    await field("Custom").check()
    await field("Rows").fill("1001")
    await tab["#start"].click()
    await tab.sees("#set-rows-error", "1 to 1,000")
    await expect(field("Rows")).to_be_focused()

    await field("Rows").fill("5")
    await field("Columns").fill("8")
    await tab["#start"].click()
    await tab.sees("#set-mines-error", "0 to 39")

    await field("Mines", exact=True).fill("30")
    await tab["summary"].click()
    await field("No guessing").check()
    await tab["#start"].click()
    await tab.sees("#set-no_guess-error", "at most 16 mines")

    await field("No guessing").uncheck()
    await field("Team lives").fill("4")
    await field("Flagless").check()
    await tab["#start"].click()
    await tab.sees("#details", "30 mines · 4 lives · flagless")


async def test_a_board_file_is_read_as_it_was_saved(server, visit):
    tab = await visit(server.url)
    await tab["summary"].click()
    saved = f"My café\r\n{LAYOUT}".encode("utf-16")
    await tab["#set-file"].set_input_files({"name": "b", "mimeType": "text/plain", "buffer": saved})
    await tab.sees("#file-news", "5×6, 4 mines. Its first line, “My café”")
    await tab["#start"].click()
    await tab.joined()
    await tab.click(0, 0)
    await tab.shows(*OPENED)


async def test_a_pasted_board_is_refused_with_its_line_or_played(server, visit):
    tab = await visit(server.url)
    tab.expect_error("400")
    await tab["summary"].click()
    await tab["#set-layout"].fill("*..\n...\n..\n...")
    await tab["#start"].click()
    await expect(tab["#set-layout-error"]).to_contain_text("line 3", ignore_case=True)
    await tab["#set-layout"].fill(LAYOUT)
    await tab["#start"].click()
    await tab.sees("#title", "5×6")


async def test_a_server_on_a_sub_path_lists_public_games_to_watch(tmp_path, visit, teammate):
    with Cosweep(tmp_path, "--root-path", "/mines") as server:
        game = await create(f"{server.url}/mines", layout=LAYOUT, public=True)
        await (await teammate(game.play_url)).reveal(0, 0)
        tab = await visit(f"{server.url}/mines/", script=HURRY)
        tab.expect_error("WebSocket", "ERR_CONNECTION")
        await tab.sees("#lobby", "81% swept")
        await tab.sees("#lobby", "1 playing · 0 watching")
        await tab["#lobby .entry"].click()
        await tab.joined()
        await tab.shows(*OPENED)
        assert tab.page.url == f"{server.url}/mines/g/{game.id}?watch"


async def test_the_invite_copies_on_plain_http_and_has_a_qr_code(game, enter):
    url = game.host_url.replace("127.0.0.1", PLAIN_HOST)
    tab = await enter(url)
    assert not await tab.page.evaluate("isSecureContext")
    assert game.play_key not in await tab.page.content()
    await tab["#open-invite"].click()
    await tab["#qr svg"].wait_for()
    await tab["#copy-play"].click()
    await tab.sees("#invite-news", "Copied")
    await tab.keys("Escape")

    await tab["#open-setup"].click()
    await tab["#set-layout"].press("ControlOrMeta+v")
    await expect(tab["#set-layout"]).to_have_value(url.replace(game.host_key, game.play_key))


async def test_blocked_storage_breaks_nothing_and_a_reload_keeps_the_seat(server, visit):
    tab = await visit(server.url, script=BLOCK_STORAGE)
    await tab["#theme"].click()
    await tab["#start"].click()
    await tab.joined()
    await tab["#name"].fill("Ada")
    await tab.keys("Enter")
    await tab.sees("#crew", "Ada")
    await tab.page.reload()
    await tab.sees("#crew", "Adayou · host")
    await expect(tab["#crew li"]).to_have_count(1)


async def test_a_host_who_opens_their_own_invite_stays_the_host(game, host, enter):
    second = await enter(game.play_url, beside=host)
    await expect(second["#crew li"]).to_have_count(2)
    assert not await second["#add-bot"].is_visible()
    third = await enter(game.watch_url, beside=host)
    await third.sees("#crew li:first-child", "you · host")


async def test_a_key_pasted_into_a_watching_tab_takes_a_seat(game, enter):
    tab = await enter(game.watch_url)
    await tab.page.goto(game.play_url)
    await tab.sees("#crew", "you")
    assert tab.page.url == game.watch_url


async def test_an_unknown_game_and_a_wrong_key_get_a_page_that_explains(server, game, visit):
    tab = await visit(f"{server.url}/g/{'a' * 16}")
    await tab.sees("#notice", "There is no such game")
    await tab.page.goto(f"{game.watch_url}#wrong")
    await tab.sees("#notice", "key is wrong")
    await tab.page.get_by_role("link", name="Watch this game").click()
    await tab.sees("#connection", "Watching")
