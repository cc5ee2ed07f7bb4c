"""Chat, reactions and sound."""

import pytest
from playwright.async_api import expect

from cosweep.client import create, join
from tests.browser.boards import LAYOUT, OPENED, opened_with
from tests.browser.chromium import PHONE
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

TONE_SPY = """
    window.tones = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (...when) {
        tones.push(Math.round(this.frequency.value));
        return start.apply(this, when);
    };
"""
DIG, MINE, CHAT, PING, COUNT, GO = 420, 150, 784, 1175, 523, 1047
SPEAKER, SAID = "#chat-lines .speaker", "#chat-lines .said"

# As on Android and iOS, the keyboard shrinks the visual viewport and leaves the page's alone.
KEYBOARD = """
    window.showKeyboard = (height) => {
        const value = innerHeight - height;
        Object.defineProperty(visualViewport, "height", {value, configurable: true});
        visualViewport.dispatchEvent(new Event("resize"));
    };
"""
# The link drops as a line is sent: just after it, or for the line "lost" just before.
DROP_ON_SAY = """
    const spied = WebSocket.prototype.send;
    WebSocket.prototype.send = function (message) {
        const {type, text} = JSON.parse(message);
        if (text !== "lost") spied.call(this, message);
        if (type !== "say") return;
        this.onmessage = null;
        setTimeout(() => this.close(), 200);
    };
"""
NO_GRACE = """
    const later = setTimeout;
    window.setTimeout = (work, ms, ...rest) => later(work, ms === 5000 ? 0 : ms, ...rest);
"""


async def hears(tab, pitch):
    await eventually(lambda: tab.page.evaluate("(pitch) => tones.includes(pitch)", pitch), pitch)


async def test_typing_never_plays_a_move_and_quick_lines_all_arrive(game, host, enter):
    other = await enter(game.play_url)
    await host.keys("t")
    for line in ("f c n h 0 ?", "  second  "):
        await host.page.keyboard.type(line)
        await host.keys("ArrowLeft", "Enter")
    await expect(other[SAID]).to_have_text(["f c n h 0 ?", "second"])
    assert await host.moves() == [("reveal", 0, 0)]
    assert not await host.sent("hint", "new_round")

    await other.click(0, 4)
    await host.ends("lost")
    await other["#again"].click()
    await host.ends("ongoing")
    await expect(host["#chat-text"]).to_be_focused()
    await host.keys("Escape")
    await expect(host["#board"]).to_be_focused()


async def test_text_stays_text_and_a_refused_line_comes_back(game, host, teammate):
    texts = [
        "<img src=x onerror=alert(1)>",
        "مرحبا بالجميع! " * 5 + "E3",
        "W" * 300,
        "Z" + "\u0301" * 99,
    ]
    for text in texts:
        await (await teammate(game.play_url, name="<b>שרה")).say(text)
    await expect(host[SAID]).to_have_text(texts)
    assert await host["#chat :is(img, b)"].count() == 0
    assert await host["#chat-lines"].evaluate("(list) => list.scrollWidth <= list.clientWidth")
    name, said = [await host[part].nth(1).bounding_box() for part in (SPEAKER, SAID)]
    assert name["y"] < said["y"] or name["x"] < said["x"], "the speaker comes first"

    await host["#chat-text"].fill("\u200b")
    await host.keys("Enter")
    await expect(host["#chat-problem"]).not_to_be_empty()
    await expect(host["#chat-text"]).to_have_value("\u200b")


async def test_a_phone_counts_unread_lines_and_keeps_its_board_in_view_while_it_chats(
    server, enter, teammate
):
    game = await create(server.url, difficulty="intermediate")
    mole = await teammate(game.play_url)
    await mole.say("before you came")
    phone = await enter(game.play_url, script=KEYBOARD, **PHONE)
    await phone[SAID].wait_for(state="attached")
    for text in ("one", "two"):
        await mole.say(text)
    await expect(phone["#unread"]).to_have_text("2")
    await phone.sees("#chat-preview", "two")

    async def shows_board_then_chat(height):
        _, top, side = await phone.view()
        talk = await phone["#talk"].bounding_box()
        return 0 <= top < top + 16 * side <= talk["y"] < talk["y"] + talk["height"] <= height

    await phone["#toggle-chat"].tap()
    await expect(phone["#unread"]).to_be_empty()
    await eventually(lambda: shows_board_then_chat(800))
    await phone["#chat-text"].fill("hi")
    await phone.page.evaluate("showKeyboard(340)")
    await eventually(lambda: shows_board_then_chat(800 - 340))
    await phone.button("Send").tap()
    await expect(phone[SAID].last).to_have_text("hi")
    await expect(phone["#chat-text"]).to_be_focused()

    view = await phone.view()
    await phone.tap(8, 8)
    await expect(phone["#chat-text"]).not_to_be_focused()
    assert (await phone.moves(), await phone.view()) == ([], view)


async def test_the_chat_tells_who_came_hit_a_mine_reacted_and_left(server, enter):
    game = await create(server.url, layout=LAYOUT, lives=3)
    host = await enter(game.host_url, script=NO_GRACE)
    watcher = await enter(game.watch_url, **PHONE)
    async with join(game.play_url, name="Mole") as mole:
        await host.sees("#chat-lines", "Mole joined")
        await mole.reveal(0, 4)
        await mole.react("oops")
        await host.sees("#reacted", "Mole")
    await expect(host[".chat-event"]).to_have_text(["Mole joined", "Mole hit a mine", "Mole left"])

    await watcher.button("Cheer").tap()
    await host.sees("#react-cheer", "1")
    await host.button("Heart").click()
    await watcher.sees("#react-heart", "1")
    await expect(watcher["#chat"]).to_be_hidden()


async def test_alone_the_chat_the_reactions_and_ping_fold_away(game, host, teammate):
    for part in ("#chat", "#reactions", "#ping"):
        await expect(host[part]).to_be_hidden()
    await teammate(game.watch_url)
    await expect(host["#reactions"]).to_be_visible()
    await expect(host["#ping"]).to_be_visible()
    await expect(host["#chat"]).to_be_hidden()
    await teammate(game.play_url)
    await expect(host["#chat"]).to_be_visible()


async def test_a_teams_line_is_marked_and_a_second_bob_is_numbered(server, enter, teammate):
    game = await create(server.url, teams=2)
    host, bob = await teammate(game.host_url, "Bob"), await teammate(game.play_url, "Bob")
    tab = await enter(game.play_url)
    await bob.say("to all")
    await host.start()
    await host.say("to mine")
    await expect(tab[".chat-line"]).to_have_text(["Bob (2): to all", "Team only Bob: to mine"])


async def test_a_reaction_leaves_the_focus_in_a_half_typed_line(game, host, teammate):
    await teammate(game.play_url)
    await host["#chat-text"].fill("half a")
    await host.button("Heart").click()
    await host.sees("#react-heart", "1")
    await expect(host["#chat-text"]).to_be_focused()


async def test_after_a_drop_only_a_line_that_never_arrived_comes_back(game, enter, teammate):
    await teammate(game.play_url)
    tab = await enter(game.host_url, script=DROP_ON_SAY)
    for text in ("arrives", "lost"):
        await tab["#chat-text"].fill(text)
        await tab.keys("Enter")
        await expect(tab[SAID]).to_have_text(["arrives"])
    await expect(tab["#chat-text"]).to_have_value("lost")
    await tab.sees("#chat-problem", "dropped")


async def test_moves_mines_pings_and_lines_sound_until_a_mute_that_is_remembered(
    server, enter, teammate
):
    game = await create(server.url, layout=LAYOUT, lives=3)
    tab, mole = await enter(game.host_url, script=TONE_SPY), await teammate(game.play_url)
    await tab["#mute"].wait_for()
    await tab.click(0, 0)
    await tab.shows(*OPENED)
    await tab.click(1, 4)
    await hears(tab, DIG)
    await mole.reveal(0, 4)
    await mole.say("oops")
    await tab["#ping"].click()
    await tab.click(2, 4)
    for pitch in (MINE, CHAT, PING):
        await hears(tab, pitch)

    await tab["#mute"].click()
    await tab.page.reload()
    await tab.joined()
    await expect(tab["#mute"]).to_have_attribute("aria-pressed", "true")
    await tab.click(2, 4, "right")
    await tab.shows(*opened_with(E1="X", E2="2", E3="F"))
    assert await tab.page.evaluate("tones") == []


async def test_a_countdown_sounds_and_so_does_its_end(server, enter, teammate):
    game = await create(server.url, daily=True, difficulty="beginner")
    tab = await enter(game.play_url, script=TONE_SPY)
    host = await teammate(game.host_url)
    await tab["#mute"].wait_for()
    await tab["#chat-text"].click()
    await host.start()
    await hears(tab, GO)
    assert set(await tab.page.evaluate("tones")) == {COUNT, GO}
