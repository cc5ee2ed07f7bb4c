"""The README's pictures, by the names of their files in docs/."""

import asyncio
import base64
import contextlib
import math
import random
import sys
import tempfile
from pathlib import Path

from cosweep.client import join
from tests.browser.chromium import PHONE
from tests.browser.studio import PARTY, Studio, talk
from tests.support.processes import clean_env
from tests.support.worlds import in_reach, partly_cleared, plant, stored_world

# The solver plays in an instant, and the clock should show a human pace.
PACE_MS = 30_000
FRAME = """<!doctype html>
    <body style="margin: 0; width: max-content; display: flex; gap: 24px; align-items: center">
    <img src="data:image/png;base64,{}" style="border: 1px solid #cbbd9b; border-radius: 12px">
    <img src="data:image/png;base64,{}" style="border: 8px solid #3a4658; border-radius: 28px">
"""


async def play(browser, server):
    """A party round, on a laptop and on a phone."""
    laptop = await Studio.open(browser, server, viewport={"width": 1100, "height": 720})
    options = PHONE | {"viewport": {"width": 390, "height": 700}, "color_scheme": "dark"}
    phone = await Studio.open(browser, server, name="Newt", **options)
    async with laptop.game(16, 16, 40, (8, 8), **PARTY) as (game, crew):
        await phone.page.goto(game.play_url)
        await phone.tab.joined()
        await crew.play(36)
        await crew.assist(laptop.tab, 12)
        await crew.assist(phone.tab, 8)
        await crew.play(6)
        await laptop.page.wait_for_timeout(PACE_MS)
        await crew.blunder()
        await talk(crew)
        await laptop.page.wait_for_timeout(1500)
        return await side_by_side(browser, laptop, phone)


async def world(browser, server):
    """The coast of a large world on a laptop, and all of it on a phone."""
    data = server.folder / "data"
    await plant(partly_cleared(1000, share=0.4), data=data)
    laptop = await Studio.open(browser, server, viewport={"width": 1100, "height": 720})
    phone = await Studio.open(
        browser, server, **PHONE | {"viewport": {"width": 390, "height": 700}}
    )
    for studio in (laptop, phone):
        await studio.page.goto(f"{server.url}/world")
        await studio.tab.sees("#note", "There is a move to make")
    safe = in_reach(await stored_world(data=data), mine=False)
    for studio in (phone, laptop):
        middle = await studio.tab.cell_in_the_middle()
        safe.sort(key=lambda cell, middle=middle: math.dist(cell, middle))
        for _ in range(3):
            await studio.tab.click(*safe.pop(0))
    await phone.tab["#zoom-fit"].click()
    await laptop.page.wait_for_timeout(2500)
    return await side_by_side(browser, laptop, phone)


async def side_by_side(browser, laptop, phone):
    shots = await asyncio.gather(laptop.page.screenshot(), phone.page.screenshot())
    page = await browser.new_page(viewport={"width": 1600, "height": 800})
    await page.set_content(FRAME.format(*(base64.b64encode(shot).decode() for shot in shots)))
    return await page.locator("body").screenshot(omit_background=True)


async def watch(browser, server):
    """A watcher's page, with the audience's votes on the board."""
    host = await Studio.open(browser, server)
    watcher = await Studio.open(browser, server, viewport={"width": 1200, "height": 720})
    settings = {"lives": 3, "title": "Ask the audience", "audience": "advise", "knocking": True}
    async with (
        host.game(11, 20, 42, (5, 6), **settings) as (game, crew),
        contextlib.AsyncExitStack() as stack,
    ):
        await watcher.page.goto(game.watch_url)
        await crew.play(24)
        await crew.assist(host.tab, 6)
        await watcher.page.wait_for_timeout(PACE_MS)
        chance = random.Random(1)
        cells = sorted(crew.proven(crew.players[0]), key=lambda cell: math.dist(cell, (5, 10)))[:8]
        weights = [1 / (1 + at) for at in range(len(cells))]
        voters = [await stack.enter_async_context(join(game.watch_url)) for _ in range(80)]
        for voter, cell in zip(voters, chance.choices(cells, weights, k=80), strict=True):
            await voter.vote(*cell, "flag" if crew.field.mask[cell] else "dig")
            if chance.random() < 0.3:
                await voter.react(chance.choice(["cheer", "think", "think", "heart"]))
        await watcher.page.wait_for_timeout(1500)
        return await watcher.page.screenshot()


async def load_test(browser, _server):
    """The top of a ramp's report. Its figures are real, so make it on a quiet machine."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.html"
        ramp = ["loadtest", "--ramp", "--duration", "3", "--games", "10", "--html", report]
        run = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "cosweep", *ramp, env=clean_env()
        )
        assert await run.wait() == 0
        page = await browser.new_page(viewport={"width": 1000, "height": 900})
        await page.set_content(report.read_text())
    return await page.screenshot()


PICTURES = {"play": play, "world": world, "watch": watch, "load-test": load_test}
