"""A browser tab to take screenshots of, and games with a crew to take them in."""

import contextlib

from cosweep.client import create, join
from tests.browser.solver_crew import SEED, Crew
from tests.browser.tab import Tab

NAMES = ("Puffin", "Mole", "Gecko")
PARTY = {"difficulty": "intermediate", "lives": 1_000_000, "stun": 5, "title": "Friday night"}
TALK = ("I’ll take the top left", "that one was a mine, sorry", "flags on the right are sure")


class Studio:
    """A host's tab, and the games that it is pictured in."""

    def __init__(self, server, tab, prefix):
        self.server, self.tab, self.page, self.prefix = server, tab, tab.page, prefix

    @classmethod
    async def open(cls, browser, server, prefix="", name="Otter", **options):
        context = await browser.new_context(**options)
        await context.add_init_script(f"""localStorage.setItem("cosweep:name", '"{name}"')""")
        return cls(server, Tab(await context.new_page()), prefix)

    @contextlib.asynccontextmanager
    async def game(self, rows, cols, mines, first, **settings):
        size = {} if "difficulty" in settings else {"rows": rows, "cols": cols, "mines": mines}
        game = await create(self.server.url, seed=SEED, public=True, **size, **settings)
        await self.page.goto(game.host_url)
        await self.tab.joined()
        async with contextlib.AsyncExitStack() as stack:
            players = [await stack.enter_async_context(join(game.play_url, name=n)) for n in NAMES]
            for _ in range(5):
                await stack.enter_async_context(join(game.watch_url))
            yield game, Crew(players, rows, cols, mines, first)

    async def shoot(self, state, **options):
        await self.page.wait_for_timeout(700)  # for motion to end
        await self.page.screenshot(path=f"{self.prefix}{state}.png", **options)

    async def shoot_dialog(self, state):
        if not await self.tab[f"#open-{state}"].is_visible():
            await self.tab["#open-side"].click()
        await self.tab[f"#open-{state}"].click()
        await self.shoot(state)
        await self.tab.keys("Escape", "Escape")


async def talk(crew):
    for player, line in zip(crew.players, TALK, strict=True):
        await player.say(line)
