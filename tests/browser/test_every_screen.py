"""Every screen in the two test languages: no English left, no clipped text, no sideways scroll.

Each scene is played in English, and the language is switched at every stop. So this also shows
that the picker reaches every word that is already on the page.
"""

import asyncio
import os
from pathlib import Path

import pytest

from cosweep.client import create
from cosweep.solver import analyse
from tests.browser.boards import LAYOUT, STILL_SAFE

pytestmark = pytest.mark.asyncio(loop_scope="session")

FAULTS = Path(__file__).with_name("word_faults.js").read_text().replace("export default ", "")
LANGUAGES = os.environ.get("COSWEEP_TEST_LANGUAGES", "en-XA ar-XB").split()
SCREENS = {
    "phone": {"viewport": {"width": 320, "height": 568}, "has_touch": True},
    "desktop": {"viewport": {"width": 1024, "height": 700}},
}
# What people type stays as it is, so here it has no Latin letters.
NAMED = """localStorage["cosweep:name"] = '"Выдра"';"""
MOLE = "Крот"
# Clearing a world takes thousands of moves, so the page is only told that it is cleared.
TELL_CLEARED = """
    const send_ = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        this.addEventListener("message", ({data}) => {
            const message = JSON.parse(data);
            if (message.type !== "world") return;
            const won = JSON.stringify({...message, status: "won", ended_at: Date.now()});
            window.tellCleared = () => this.dispatchEvent(new MessageEvent("message", {data: won}));
        });
        send_.call(this, text);
    };
"""


class Tour:
    def __init__(self, visit, screen):
        self._visit, self._screen = visit, screen
        self.faults = []

    async def open(self, url, script="", **options):
        options |= SCREENS[self._screen]
        self.tab = await self._visit(url, script=NAMED + script, newcomer=True, **options)
        return self.tab

    async def stop(self, state, waiting_for=None):
        if waiting_for:
            await self.tab[waiting_for].first.wait_for()
        for code in LANGUAGES:
            script = f"(code) => {{ {FAULTS}; return wordFaults(code); }}"
            found = await self.tab.page.evaluate(script, code)
            self.faults += [f"{state}, {code}: {fault}" for fault in found]

    async def press(self, selector):
        """As a script would, since on a phone the control may be in the drawer."""
        await self.tab[selector].first.evaluate("(control) => control.click()")

    async def dialogs(self, *buttons):
        for button in buttons:
            await self.press(button)
            await self.stop(button, "dialog:modal")
            await self.tab["dialog:modal"].evaluate("(dialog) => dialog.close()")

    async def panes(self, *panes):
        for pane in panes:
            await self.tab.open_pane(pane)
            await self.stop(f"{pane} pane")
        if await self.tab["#close-side"].is_visible():
            await self.press("#close-side")


@pytest.fixture
def tour(request, visit):
    return Tour(visit, getattr(request, "param", "phone"))


# Words are cut off on a phone first. These scenes have columns that only a desktop shows.
on_both_screens = pytest.mark.parametrize("tour", SCREENS, indirect=True)


@on_both_screens
async def test_the_pages_before_a_game(server, tour, teammate):
    game = await create(server.url, layout=LAYOUT, public=True, open=True, title="Вечер")
    await create(server.url, public=True, title="Another test's game")
    await teammate(game.play_url, MOLE)
    tab = await tour.open(server.url)
    tab.expect_error("Failed to load")
    # Other tests' games, with their English titles, are in the same lobby.
    lobby = await (await tab.page.request.get(f"{server.url}/api/games")).json()
    ours = {"games": [each for each in lobby["games"] if each["id"] == game.id], "next": None}
    await tab.page.route("**/api/games*", lambda route: route.fulfill(json=ours))
    await tab.page.reload()
    await tour.stop("home", "#world-dial")
    await tour.press("#more-settings > summary")
    await tour.stop("settings")
    for path, part in [
        ("daily", "#daily-boards li"),
        ("learn", "#lessons li"),
        ("learn?lesson=pairs", "#board[data-view]"),
        ("learn?puzzle=7&logic=medium", "#board[data-view]"),
        ("nowhere", ".language"),
        (f"g/{'a' * 16}", "#notice h1"),
    ]:
        await tab.page.goto(f"{server.url}/{path}")
        await tour.stop(path, part)
    assert not tour.faults, "\n".join(tour.faults)


@on_both_screens
async def test_a_hosts_round_and_its_replay(server, tour, teammate):
    game = await create(server.url, layout=LAYOUT, lives=2, stun=30, knocking=True)
    tab = await (await tour.open(game.host_url)).joined()
    await tour.stop("alone")
    mole = await teammate(game.play_url, MOLE)
    await mole.reveal(0, 0)
    await mole.say("Привет")
    await tour.press("#hint")
    await tour.stop("hint", "#note[data-kind=explanation]")
    knock = asyncio.create_task((await teammate(game.watch_url)).knock("Бобр"))
    await tab.page.get_by_text("Бобр").first.wait_for(state="attached")
    await tour.panes("crew", "host")
    knock.cancel()
    await tour.dialogs("#open-invite", "#open-setup", "#open-help", "#open-preferences")
    await tour.dialogs("#open-rules", "#open-stream", "#open-removal")
    await mole.reveal(4, 0)
    await tour.stop("stunned", "#note[data-kind=crew]")
    await (await teammate(game.play_url, "Ёж")).reveal(0, 4)
    await tour.stop("lost", "#again")
    await tour.panes("scores")
    await tab.page.goto(f"{game.watch_url}?watch")
    await tour.stop("seat offer", "#take-seat")
    await tab.page.goto(f"{game.watch_url}/rounds/1#review")
    await tour.stop("review", "#next-guess")
    assert not tour.faults, "\n".join(tour.faults)


async def test_a_race(server, tour, teammate):
    game = await create(server.url, difficulty="beginner", teams=2, show_boards=True)
    tab = await (await tour.open(game.host_url)).joined()
    await teammate(game.play_url, MOLE)
    await tour.stop("teams", "#start-round")
    await tour.press("#start-round")
    await tour.stop("countdown", "#countdown")
    await tab["body:not(.held)"].wait_for()
    await tour.stop("racing")
    await tour.press("#finish")
    await tour.stop("finishing", "dialog:modal")
    await tour.press("#confirm-finish")
    await tour.stop("places", "#again")
    await tour.panes("scores")
    assert not tour.faults, "\n".join(tour.faults)


async def test_a_daily_win(server, tour, teammate):
    game = await create(server.url, daily=True, difficulty="beginner")
    tab = await (await tour.open(game.host_url)).joined()
    await tour.stop("ready", "#start-round")
    mole = await teammate(game.host_url, MOLE)
    await mole.start()
    await mole.ready()
    while mole.board.status == "ongoing":
        await mole.reveal(*min(analyse(mole.board.rows(), 10).safe))
    await tab[".daily-win"].wait_for()
    await tour.stop("won")
    assert not tour.faults, "\n".join(tour.faults)


async def test_a_watchers_page_and_the_overlay(server, tour, teammate):
    game = await create(server.url, layout=LAYOUT, knocking=True, audience="play", vote_seconds=60)
    mole = await teammate(game.play_url, MOLE)
    await mole.reveal(0, 0)
    tab = await (await tour.open(game.watch_url)).joined()
    await tab.click(1, 4)
    await tour.stop("voted", "#note[data-kind=votes]")
    await tour.dialogs("#knock")
    overlay = await tour.open(f"{game.watch_url}?overlay&gauges&points&votes&qr&names")
    await overlay.joined()
    await tour.stop("overlay")
    for cell in STILL_SAFE:
        await mole.reveal(*cell)
    tour.tab = tab
    await tab.ends("won")
    await tour.stop("won")
    assert not tour.faults, "\n".join(tour.faults)


async def test_the_world(server, tour):
    await (await tour.open(f"{server.url}/world", TELL_CLEARED)).joined()
    await tour.stop("world", "#note[data-kind=explanation]")
    await tour.dialogs("#open-help")
    if await tour.tab["#open-side"].is_visible():
        await tour.dialogs("#open-side")
    await tour.tab.page.evaluate("tellCleared()")
    await tour.stop("cleared", "#cleared")
    assert not tour.faults, "\n".join(tour.faults)
