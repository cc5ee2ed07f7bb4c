"""Screenshots of real games, played by the solver under several names.

The README's pictures:  python -m tests.browser.screenshots [play] [world] [watch] [load-test]
Every state, for review:  python -m tests.browser.screenshots FOLDER [SCREEN-THEME[-SCENE] …]
"""

import asyncio
import itertools
import sys
import tempfile
from pathlib import Path

from tests.browser.chromium import PHONE, launch
from tests.browser.readme_pictures import PICTURES
from tests.browser.solver_crew import Crew
from tests.browser.studio import PARTY, Studio, talk
from tests.support.fonts import PREFERRED
from tests.support.needs import ROOT
from tests.support.processes import Cosweep

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 720}},
    "phone": PHONE | {"viewport": {"width": 390, "height": 664}},
    "sideways": PHONE | {"viewport": {"width": 844, "height": 340}},
}


async def together(studio):
    tab, page = studio.tab, studio.page
    async with studio.game(16, 30, 99, (8, 14), difficulty="expert") as (game, crew):
        await studio.shoot("fresh")
        await crew.play(150)
        await tab["#hint"].click()
        await tab["#note[data-kind=explanation]"].wait_for()
        await studio.shoot("playing")
        for state in ("invite", "setup", "help", "preferences"):
            await studio.shoot_dialog(state)
        await page.goto(f"{game.watch_url}?watch")
        await studio.shoot("watching")
        await page.goto(f"{game.watch_url}?overlay")
        await studio.shoot("overlay", omit_background=True)
        await page.goto(game.host_url)
        await crew.blunder()
        await studio.shoot("lost")
        await tab["#replay"].click()
        await tab.button("Show me").click()
        await studio.shoot("replay", full_page=True)


async def party(studio):
    tab = studio.tab
    async with studio.game(16, 16, 40, (8, 8), **PARTY) as (_, crew):
        await crew.play(30)
        await tab["#zoom-fit"].click()
        await studio.shoot("party")
        await crew.assist(tab, 4)
        await talk(crew)
        await crew.blunder()
        await tab.click(*next(c for c in crew.hidden(crew.players[0]) if crew.field.mask[c]))
        await studio.shoot("stunned")
        for pane in ("crew", "host"):
            await tab.open_pane(pane)
            await studio.shoot(pane)
        await tab.open_pane("crew")
        await tab.keys("Escape")
        if await tab["#toggle-chat"].is_visible():
            await tab["#toggle-chat"].click()
            await studio.shoot("chat")
            await tab["#toggle-chat"].click()
        await tab["body:not(.held)"].wait_for()
        await crew.play(256)
        await studio.shoot("won")
        await studio.shoot("scores")


async def race(studio):
    tab = studio.tab
    async with studio.game(9, 9, 10, (4, 4), teams=3, show_boards=True) as (game, crew):
        await studio.shoot("teams")
        await tab["#start-round"].click()
        await studio.shoot("countdown")
        await tab["body:not(.held)"].wait_for()
        rivals = Crew(crew.players[:1], 9, 9, 10, (4, 4))
        await rivals.play(8)
        await tab.click(*next(c for c in crew.hidden(crew.players[2]) if crew.field.mask[c]))
        await studio.shoot("out")
        await studio.page.goto(f"{game.watch_url}?watch")
        await studio.shoot("race-watched")
        await studio.page.goto(game.host_url)
        await rivals.play(81)
        await studio.shoot("places")


async def huge(studio):
    async with studio.game(1000, 1000, 130_000, (8, 8), lives=1000) as (_, crew):
        await crew.play(0)
        for row, col in itertools.product(range(2, 300, 9), range(3, 300, 19)):
            if not crew.field.mask[row, col]:
                player = crew.chance.choice(crew.players)
                await crew.catch_up(player)
                await player.point(row, col)
                await player.reveal(row, col)
        await studio.shoot("huge")
        studio.server.kill()
        await studio.shoot("reconnecting")
        studio.server.start()


async def home(studio):
    tab, page = studio.tab, studio.page
    await page.goto(f"{studio.server.url}/g/{'a' * 16}")
    await studio.shoot("unknown")
    await page.goto(studio.server.url)
    await studio.shoot("home")
    await page.get_by_label("Custom").check()
    await tab["#more-settings > summary"].click()
    await page.get_by_label("Mines", exact=True).fill("9999")
    await tab["#start"].click()
    await studio.shoot("settings", full_page=True)


SCENES = {scene.__name__: scene for scene in (together, party, race, huge, home)}


async def review(browser, server, folder, looks):
    every_look = [f"{screen}-{theme}" for screen in SCREENS for theme in ("light", "dark")]
    for screen, theme, *scenes in (look.split("-") for look in looks or every_look):
        options = SCREENS[screen] | {"color_scheme": theme}
        studio = await Studio.open(browser, server, folder / f"{screen}-{theme}-", **options)
        for scene in scenes or SCENES:
            await SCENES[scene](studio)
        await studio.page.context.close()


async def main(*asked):
    with tempfile.TemporaryDirectory() as data, Cosweep(data) as server:
        async with launch(PREFERRED) as browser:
            if asked and asked[0] not in PICTURES:
                await review(browser, server, Path(asked[0]), asked[1:])
                return
            for name in asked or PICTURES:
                picture = await PICTURES[name](browser, server)
                (ROOT / "docs" / f"{name}.png").write_bytes(picture)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
