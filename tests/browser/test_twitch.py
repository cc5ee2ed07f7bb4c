"""A channel's chat as votes. Twitch's name leads this Chromium to a stand-in on loopback."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from cosweep.client import create
from tests.browser.boards import LAYOUT
from tests.browser.chromium import launch
from tests.support.twitch import HOST, SUSPENDED, UNKNOWN, stand_in
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

TRUSTING = {"ignore_https_errors": True}
# A tab in the background gets no frames.
HIDDEN = """
    window.requestAnimationFrame = () => 0;
    Object.defineProperty(document, "hidden", {value: true});
"""
IMPATIENT = """
    const later = setTimeout;
    window.setTimeout = (work, ms, ...rest) => later(work, ms === 10000 ? 1500 : ms, ...rest);
"""


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def twitch():
    async with stand_in() as twitch:
        yield twitch


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def browser(twitch):
    async with launch(stand_ins={HOST: twitch.port}) as chromium:
        yield chromium


def relaying(game, channel):
    return f"{game.watch_url}?twitch={channel}#{game.host_key}"


async def tally(watcher, *expected):
    def counted():
        votes = watcher.board.votes
        return votes and [(v.kind, v.row, v.col, v.count) for v in votes.top] == list(expected)

    await eventually(counted)


async def test_a_streamer_types_their_channel_and_chat_plays(twitch, game, enter, teammate):
    host, watcher = await enter(game.host_url, **TRUSTING), await teammate(game.watch_url)
    await host["#go-live"].click()
    await expect(host["#twitch-channel"]).to_be_focused()
    await host.page.keyboard.type("twitch.tv/Otter_TV\n")
    await host.sees("#twitch-status", "Connected to otter_tv. Keep this tab open.")
    await expect(host["#stream-audience [value=play]"]).to_be_checked()
    await eventually(lambda: watcher.board.settings.audience == "play")
    await twitch.say("otter_tv", {1: "e2", 2: "!dig E2", 3: "nasty A1", 4: "Z99", 5: "E3f"})
    await tally(watcher, ("dig", 1, 4, 2), ("flag", 2, 4, 1))
    await host.sees("#twitch-heard", "Last vote: flag E3.")
    assert "nasty" not in await host.page.content() + str(await host.sent("vote"))
    assert not any(line.startswith("PASS") for line in twitch.heard)

    await host.button("Disconnect").click()
    await eventually(lambda: not twitch.readers("otter_tv"))
    assert host.page.url == game.watch_url


async def test_the_relay_comes_back_after_a_drop_and_a_reload(twitch, server, enter, teammate):
    game = await create(server.url, layout=LAYOUT, audience="advise")
    host = await enter(relaying(game, "comeback"), **TRUSTING)
    watcher = await teammate(game.watch_url)
    [reader] = await eventually(lambda: twitch.readers("comeback"))
    await twitch.send("comeback", "PING :are you there")
    await eventually(lambda: "PONG :are you there" in twitch.heard)
    for upset in (
        lambda old: old.send("RECONNECT"),
        lambda old: old.close(),
        lambda _: host.page.reload(),
    ):
        await upset(reader)
        [reader] = await eventually(lambda old=reader: set(twitch.readers("comeback")) - {old})
    await twitch.say("comeback", {1: "E2"})
    await tally(watcher, ("dig", 1, 4, 1))


async def test_two_tabs_in_the_background_count_a_viewer_once(twitch, server, visit, teammate):
    game = await create(server.url, layout=LAYOUT, audience="advise")
    watcher = await teammate(game.watch_url)
    tabs = [await visit(relaying(game, "twice"), script=HIDDEN, **TRUSTING) for _ in range(2)]
    await eventually(lambda: len(twitch.readers("twice")) == 2)
    await twitch.say("twice", {1: "E2", 2: "E2"})
    for tab in tabs:
        await eventually(lambda tab=tab: tab.sent("vote"))
    await twitch.say("twice", {3: "E3"})
    await tally(watcher, ("dig", 1, 4, 2), ("dig", 2, 4, 1))


async def test_a_channel_that_cannot_be_read_says_why(game, enter):
    host = await enter(game.host_url, script=IMPATIENT, **TRUSTING)
    await host["#go-live"].click()
    for name, why in [
        ("two words", "only letters"),
        (SUSPENDED, "suspended."),
        (UNKNOWN, "no channel"),
    ]:
        await host["#twitch-channel"].fill(name)
        await host.keys("Enter")
        await host.sees("#twitch-status", why)


async def test_streaming_hides_the_key_from_then_on(game, enter):
    host = await enter(game.host_url)
    await host["#go-live"].click()
    await expect(host["#hide-keys"]).to_be_checked()
    await host.page.reload()
    await host.joined()
    await host["#open-invite"].click()
    await host.sees("#qr-caption", "Scan to watch")
    await expect(host["#play-link"]).to_have_value("")
