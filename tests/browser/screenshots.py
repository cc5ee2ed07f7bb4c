"""Screenshots of real games, played by the solver under several names.

The README's picture:  python -m tests.browser.screenshots
Every state, for review:  python -m tests.browser.screenshots FOLDER [desktop|phone]-[light|dark] …
"""

import asyncio
import contextlib
import itertools
import random
import sys
import tempfile
from pathlib import Path

from cosweep import Cell, SeededPlacement, Size
from cosweep.client import create, join
from cosweep.solver import analyse
from tests.browser.chromium import DESKTOP, PHONE, launch
from tests.browser.tab import Tab
from tests.support.needs import ROOT
from tests.support.processes import Cosweep
from tests.support.waiting import eventually

NAMES = ("Puffin", "Mole", "Gecko")
SEED = 7
SCREENS = {"desktop": DESKTOP, "phone": PHONE | {"device_scale_factor": 2}}


class Crew:
    """Players who each work outwards from a spot of their own."""

    def __init__(self, players, rows, cols, mines, first):
        self.players, self.rows, self.cols, self.mines = players, rows, cols, mines
        self.first = first
        self.field = SeededPlacement(SEED).lay(Size(rows, cols), mines, Cell(*first), "opening")
        self.spots = [(0, 0), (rows, cols // 2), (0, cols)]
        self.chance = random.Random(SEED)

    def hidden(self, player):
        cells = itertools.product(range(self.rows), range(self.cols))
        return [cell for cell in cells if player.board[cell] == "#"]

    async def play(self, turns):
        await self.players[0].reveal(*self.first)
        for _ in range(turns):
            seat = self.chance.randrange(len(self.players))
            player = self.players[seat]
            await self.catch_up(player)
            if player.board.status != "ongoing":
                return
            cell = self.spots[seat] = self._choose(player, self.spots[seat])
            await player.point(*cell)
            await (player.flag if self.field.mask[cell] else player.reveal)(*cell)

    async def spread_out(self, tab):
        """The host flags a few mines, and the others go to the board's far frontiers."""
        player = self.players[0]
        await self.catch_up(player)
        for _ in range(24):
            cell = self._choose(player, self.first)
            await tab.click(*cell, "right" if self.field.mask[cell] else "left")
            await eventually(lambda cell=cell: player.board[cell] != "#")
        await tab.page.mouse.move(0, 0)
        edge = [
            (row, col)
            for row, col in self.hidden(player)
            if 0 < col < self.cols - 1
            and (player.board[row, col - 1] + player.board[row, col + 1]).strip("#F")
        ]
        for other, spot in zip(self.players, [(5, 0), (13, 22), (4, 29)], strict=True):
            await other.point(*_nearest(edge, spot))

    async def blunder(self):
        player = self.players[1]
        await self.catch_up(player)
        mines = [cell for cell in self.hidden(player) if self.field.mask[cell]]
        await player.reveal(*_nearest(mines, self.spots[1]))

    async def catch_up(self, player):
        await eventually(lambda: player.board.seq == max(p.board.seq for p in self.players))

    def _choose(self, player, spot):
        face = [[player.board[r, c] for c in range(self.cols)] for r in range(self.rows)]
        known, hidden = analyse(["".join(row) for row in face], self.mines), self.hidden(player)
        sure = [cell for cell in hidden if cell in known.safe or cell in known.mines]
        return _nearest(sure or [cell for cell in hidden if not self.field.mask[cell]], spot)


def _nearest(cells, spot):
    return min(cells, key=lambda cell: (cell[0] - spot[0]) ** 2 + (cell[1] - spot[1]) ** 2)


@contextlib.asynccontextmanager
async def hosted(server, tab, rows, cols, mines, first, **settings):
    """A game whose host is at `tab`, with its crew."""
    size = {} if "difficulty" in settings else {"rows": rows, "cols": cols, "mines": mines}
    game = await create(server.url, seed=SEED, public=True, **size, **settings)
    await tab.page.goto(game.host_url)
    await tab.joined()
    async with contextlib.AsyncExitStack() as stack:
        players = [await stack.enter_async_context(join(game.play_url, name=n)) for n in NAMES]
        for _ in range(5):
            await stack.enter_async_context(join(game.watch_url))
        yield game, Crew(players, rows, cols, mines, first)


async def open_tab(browser, **options):
    context = await browser.new_context(**options)
    await context.add_init_script("""localStorage.setItem("cosweep:name", '"Otter"')""")
    return Tab(await context.new_page())


async def readme_picture(browser, server):
    tab = await open_tab(browser, viewport={"width": 1280, "height": 720})
    async with hosted(server, tab, 16, 30, 99, (8, 14), difficulty="expert", lives=3) as (_, crew):
        await crew.play(110)
        await crew.spread_out(tab)
        await tab.page.wait_for_timeout(40_000)  # for the clock to show a human pace
        await tab.page.screenshot(path=ROOT / "docs" / "screenshot.png")


async def every_state(browser, server, folder, look):
    screen, theme = look.split("-")
    tab = await open_tab(browser, color_scheme=theme, **SCREENS[screen])
    page = tab.page

    async def shoot(state, **options):
        await page.wait_for_timeout(700)  # for motion to end
        await page.screenshot(path=folder / f"{look}-{state}.png", **options)

    async def shoot_dialog(state, opener):
        if not await tab[opener].is_visible():
            await tab["#open-side"].click()
        await tab[opener].click()
        await shoot(state)
        await tab.keys("Escape", "Escape")

    async with hosted(server, tab, 16, 30, 99, (8, 14), difficulty="expert") as (game, crew):
        await shoot("fresh")
        await crew.play(150)
        await tab["#hint"].click()
        await tab["#note[data-kind=explanation]"].wait_for()
        await shoot("playing")
        for state in ("invite", "setup", "help", *(["side"] if screen == "phone" else [])):
            await shoot_dialog(state, f"#open-{state}")
        await page.goto(f"{game.watch_url}?watch")
        await shoot("watching")
        await page.goto(f"{game.watch_url}?overlay")
        await shoot("overlay", omit_background=True)
        await page.goto(game.host_url)
        await crew.blunder()
        await shoot("lost")
        await tab["#replay"].click()
        await tab.button("Show me").click()
        await shoot("replay", full_page=True)
    async with hosted(server, tab, 9, 9, 10, (4, 4), difficulty="beginner") as (_, crew):
        await crew.play(81)
        await shoot("won")
    async with hosted(server, tab, 1000, 1000, 130_000, (8, 8), lives=1000) as (_, crew):
        await crew.play(0)
        for row, col in itertools.product(range(2, 300, 9), range(3, 300, 19)):
            if not crew.field.mask[row, col]:
                player = crew.chance.choice(crew.players)
                await crew.catch_up(player)
                await player.point(row, col)
                await player.reveal(row, col)
        await shoot("huge")
        server.kill()
        await shoot("reconnecting")
        server.start()
    await page.goto(f"{server.url}/g/{'a' * 16}")
    await shoot("unknown")
    await page.goto(server.url)
    await shoot("home")
    await page.get_by_label("Custom").check()
    await tab["summary"].click()
    await page.get_by_label("Mines", exact=True).fill("9999")
    await tab["#start"].click()
    await shoot("settings", full_page=True)
    await page.context.close()


async def main(folder=None, *looks):
    with tempfile.TemporaryDirectory() as data, Cosweep(data) as server:
        async with launch() as browser:
            if folder is None:
                await readme_picture(browser, server)
                return
            every_look = [f"{screen}-{theme}" for screen in SCREENS for theme in ("light", "dark")]
            for look in looks or every_look:
                await every_state(browser, server, Path(folder), look)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
