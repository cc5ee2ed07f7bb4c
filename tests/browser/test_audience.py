"""A stream's evening through the screens: the host's panel, votes, the queue and the invite."""

import pytest
from msgspec import to_builtins
from playwright.async_api import expect

from cosweep.client import create
from tests.browser.boards import HOTTEST, LAYOUT, OPENED, opened_with
from tests.browser.chromium import PHONE
from tests.support.inprocess import serve
from tests.support.peers import Game, Visit
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


async def ask_for_a_seat(tab, name):
    await tab["#knock"].click()
    await tab["#knock-name"].fill(name)
    await tab.button("Ask").click()


async def test_a_locked_table_leads_to_the_queue_and_a_double_click_admits_one(
    server, enter, visit
):
    game = await create(server.url, layout=LAYOUT, knocking=True)
    host = await enter(game.host_url)
    await host.open_pane("host")
    async with Visit(server.url) as visitor:
        await (await Game(visitor, to_builtins(game)).host()).ask("lock", on=True)
    await host.sees("#who-joins-meaning", "The invite seats nobody new")
    late = await visit(game.play_url)
    await late.page.get_by_role("link", name="Ask for a seat").click()
    await late["#knock-name"].fill("Late")
    await late.keys("Enter")
    await late.sees("#knock", "1st in the queue")
    async with Visit(server.url) as visitor:
        await (await Game(visitor, to_builtins(game)).watcher()).say("knock", name="Next")
        await host.button("Admit Next").wait_for()
        await host.button("Admit Late").hover()
        for _ in range(2):
            await host.page.mouse.down()
            await host.page.mouse.up()
            await host.sees("#queue", "Admitted")
    await late.sees("#crew", "you")
    assert len(await host.sent("admit", "decline")) == 1
    await late.page.reload()
    await late["[data-role=player]"].wait_for()


async def test_a_knock_is_made_again_after_a_reconnect_and_can_be_taken_back(server, enter):
    game = await create(server.url, layout=LAYOUT, knocking=True)
    keep = """const spied = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) { window.ws = this; spied.call(this, text); };"""
    host, watcher = await enter(game.host_url), await enter(game.watch_url, script=keep)
    await host.open_pane("host")
    await ask_for_a_seat(watcher, "Ada")
    await host.button("Admit Ada").evaluate("(button) => button.classList.add('first')")
    await watcher.page.evaluate("ws.close()")
    await expect(host["#queue .first"]).to_have_count(0)
    await host.button("Admit Ada").wait_for()

    await watcher["#knock"].click()
    await watcher.button("Leave the queue").click()
    await host.sees("#queue-section", "Nobody is waiting")


async def test_a_public_games_invite_copies_its_key_without_showing_it(server, enter):
    game = await create(server.url, layout=LAYOUT, public=True)
    host, coded = await enter(game.host_url, **CLIPBOARD), []
    host.page.on("request", lambda sent: sent.url.endswith("/qr") and coded.append(sent.post_data))
    await host["#open-invite"].click()
    await host["#qr svg"].wait_for()
    await expect(host["#copy-watch"]).to_be_focused()
    await host["#copy-play"].click()
    await host.sees("#invite-news", "Copied")
    assert await host.page.evaluate("navigator.clipboard.readText()") == game.play_url
    assert await host["#play-link"].input_value() == ""
    assert game.play_key not in await host.page.content() + host.page.url + "".join(coded)

    await host["#show-play"].click()
    await expect(host["#play-link"]).to_have_value(game.play_url)
    await host.sees("#qr-caption", "Scan to play")
    await host["#new-invite"].click()
    await host.sees("#qr-caption", "Scan to watch")
    await expect(host["#play-link"]).to_have_value("")


async def test_one_who_never_spoke_and_was_removed_before_is_erased_from_every_host_tab(
    game, host, enter, teammate
):
    second = await enter(game.host_url)
    await teammate(game.play_url, name="Troll")
    await host.sees("#chat-lines", "Troll joined")
    for tab in (host, second):
        await tab.open_pane("host")
    await second["#open-removal"].click()
    for label in ("Troll", "Troll (gone)"):
        await second.sees("#whom", label)
        await host["#open-removal"].click()
        await host["#whom"].select_option(label=label)
        await host["#confirm-removal"].click()
    await expect(host["#chat-lines"]).not_to_contain_text("Troll")
    await expect(second["#whom"]).not_to_contain_text("Troll")


async def test_anyone_can_sit_down_at_an_open_table_and_keeps_the_seat_when_it_closes(
    game, host, enter
):
    stranger = await enter(game.watch_url, **PHONE)
    await expect(stranger["#sit"]).to_be_hidden()
    await host.open_pane("host")
    await host.page.get_by_label("Who can join").select_option(label="Anyone")
    await host["#use-party"].click()
    await host.button("Start the round").click()
    await expect(host["#party-advice"]).to_be_hidden()

    await stranger.button("Take a seat").tap()
    await stranger["[data-role=player][data-connection=live]"].wait_for()
    await host["#who-joins"].select_option(label="Nobody new")
    await host.sees("#who-joins-meaning", "newcomers can only watch")
    await stranger.page.reload()
    await stranger["[data-role=player][data-connection=live]"].wait_for()


async def test_a_refused_setting_is_named_as_the_page_names_it(server, enter):
    host = await enter((await create(server.url, audience="play")).host_url)
    await host.open_pane("host")
    await host["#vote-seconds"].fill("500")
    await host.keys("Enter")
    await host.sees("#host-problem", "Seconds for each vote must be 2 to 120")
    await expect(host["#vote-seconds"]).to_have_value("10")


async def test_a_double_click_adds_one_bot_and_its_button_fits_with_large_text(host):
    await host["html"].evaluate("(root) => root.style.fontSize = '200%'")
    await expect(host["#add-bot"]).to_be_in_viewport(ratio=1)
    await host["#add-bot"].dblclick()
    await expect(host["#crew > li"]).to_have_count(2)
    assert len(await host.sent("add_bot")) == 1


async def test_a_host_a_phone_and_watchers_on_two_servers(server, redis, enter, visit):
    game = await create(server.url, layout=LAYOUT, vote_seconds=120)
    async with serve(redis.url) as other:
        host, near = await enter(game.host_url), await enter(game.watch_url)
        phone = await enter(f"{other}/g/{game.id}", **PHONE)
        await host.click(0, 0)
        await host.open_pane("host")
        await host["#set-title"].fill("Friday crowd")
        await host.page.get_by_label("List in the lobby").check()
        await host["#who-joins"].select_option(label="Those I admit")
        await host.page.get_by_role("radio", name="Advise").check()
        await phone.sees("#title", "Friday crowd")
        await phone.shows(*OPENED)

        await host["#open-stream"].click()
        link = await host.link("#overlay-address")
        await host.keys("Escape")
        overlay = await visit(link.replace(server.url, other))
        await near.click(1, 4)
        await phone.sees("#note", "The audience says dig E2 (1 of 1 vote)")
        await phone.tap(1, 4)
        await overlay.sees("body", "dig E2 (2 of 2 votes)")
        await eventually(lambda: host.marked(1, 4, HOTTEST))

        await host.page.get_by_role("radio", name="Play").check()
        for tab in (near, phone):
            await tab.sees("#note", "a cell to vote to dig it")
        await near.click(1, 4)
        await phone.tap(1, 4)
        await host.sees("#note", "(2 of 2 votes)")
        await host["#vote-seconds"].fill("2")
        await host.keys("Enter")
        await phone.sees("#note", "The crowd dug E2: 2 of 2 chose it.")
        await host.shows(*opened_with(E2="2"))

        await ask_for_a_seat(near, "Nosy")
        await near.sees("#knock", "1st in the queue")
        await ask_for_a_seat(phone, "Pia")
        await phone.sees("#knock", "2nd in the queue")
        await host.sees("#host-tab", "2")
        await host.button("Decline Nosy").click()
        await near.sees("#note", "The host said no")
        await phone.sees("#knock", "1st in the queue")

        await phone.page.evaluate("window.samePage = true")
        await host.button("Admit Pia").click()
        await phone["[data-role=player][data-connection=live]"].wait_for()
        await phone.tap(3, 5)
        await host.shows(*opened_with(E2="2", F4="2"))
        await phone["#toggle-chat"].tap()
        await phone["#chat-text"].fill("something nasty")
        await phone.button("Send").tap()
        await host.sees("#chat-lines", "Pia: something nasty")
        assert await phone.page.evaluate("window.samePage")

        await host["#open-removal"].click()
        await host["#whom"].select_option(label="Pia")
        await host["#erase"].check()
        await host["#confirm-removal"].click()
        await phone.sees("#notice", "The host removed you")
        await expect(host["#chat-lines"]).not_to_contain_text("Pia")
        await host["#open-invite"].click()
        await host["#show-play"].click()
        await expect(host["#play-link"]).to_have_value(game.play_url)

        await host.keys("Escape")
        await host.click(0, 4)
        await near.sees("#crowd-countdown:visible", "Next round in")
