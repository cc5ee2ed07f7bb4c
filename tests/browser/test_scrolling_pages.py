"""The home, daily and replay pages over a sweep of sizes, under a finger and a screen reader."""

import pytest

from cosweep.client import create
from tests.browser.boards import LAYOUT
from tests.browser.test_accessibility import AUDIT, AXE
from tests.support.needs import missing

pytestmark = pytest.mark.asyncio(loop_scope="session")

SIZES = [
    *((320, 568), (390, 664), (601, 900), (761, 1024), (900, 600), (901, 500), (1024, 768)),
    *((568, 320), (844, 340), (915, 360), (932, 430), (1920, 1080)),
]
LONG_NAME = "W" * 24
FAULTS = """async () => {
    await new Promise(requestAnimationFrame);
    const name = (part) => part.id || part.textContent.trim().slice(0, 30) || part.className;
    const parts = [...document.querySelectorAll(
        "a, button, input, select, textarea, summary, #board, #note, #position, .gauge",
    )].filter((part) => part.checkVisibility({visibilityProperty: true}));
    const boxes = parts.map((part) => part.getBoundingClientRect());
    const faults = document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : [];
    parts.forEach((part, at) => {
        const box = boxes[at];
        if (!part.matches("p, div") && Math.min(box.width, box.height) < 43.5) {
            faults.push(`${name(part)} is ${box.width}×${box.height}`);
        }
        if (part.matches("a, button") && part.scrollWidth > part.clientWidth + 1) {
            faults.push(`${name(part)} spills its words`);
        }
        boxes.slice(0, at).forEach((other, before) => {
            const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
            const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
            if (across > 1 && down > 1) faults.push(`${name(part)} covers ${name(parts[before])}`);
        });
    });
    return faults;
}"""


async def faults_of(tab):
    found = []
    for width, height in SIZES:
        await tab.page.set_viewport_size({"width": width, "height": height})
        found += [f"{width}×{height}: {fault}" for fault in await tab.page.evaluate(FAULTS)]
    return found


async def test_the_home_page_fits_every_window_with_all_its_settings_open(server, visit):
    await create(server.url, public=True, title="W" * 40, audience="play", knocking=True)
    tab = await visit(server.url, has_touch=True)
    await tab["#lobby a"].first.wait_for()
    await tab["summary"].click()
    await tab["#set-title"].fill("W" * 40)
    await tab["#set-teams"].select_option("8")
    await tab.page.get_by_label("Custom").check()
    assert await faults_of(tab) == []
    await tab["#set-layout"].fill("Garden,,\n,,\nx,,\n,,x")
    await tab["#file-warnings li"].wait_for()
    assert await faults_of(tab) == []


async def test_the_replay_fits_every_window_and_shows_its_whole_board(server, teammate, visit):
    game = await create(server.url, layout=LAYOUT, lives=4, title="W" * 40)
    mole = await teammate(game.host_url, LONG_NAME)
    for cell in [(0, 0), (4, 0), (4, 5), (0, 4), (2, 4)]:
        await mole.reveal(*cell)
    tab = await visit(f"{game.watch_url}/rounds/1", has_touch=True)
    await tab["#more-hits"].click()
    await tab["#hits li:nth-child(4) button"].click()
    assert await faults_of(tab) == []
    for width, height in SIZES:
        await tab.page.set_viewport_size({"width": width, "height": height})
        await tab.page.evaluate("scrollTo(0, 0)")
        for part in ("#board", ".playback"):
            box = await tab[part].bounding_box()
            assert box["y"] + box["height"] <= height, (part, width, height)


@pytest.mark.parametrize("theme", ["light", "dark"])
async def test_the_daily_tables_fit_every_window_and_pass_axe(server, visit, theme):
    if not AXE.exists():
        missing("axe-core is absent: run npm ci in scripts/node")
    tab = await visit(server.url, has_touch=True, color_scheme=theme, script=AXE.read_text())
    result = {"rank": 100, "names": [LONG_NAME] * 3, "mines": 99, "milliseconds": 3_700_000}
    await tab.page.route("**/api/daily/**", lambda route: route.fulfill(json={"results": [result]}))
    await tab.page.get_by_role("link", name="Tables").click()
    await tab.sees("#team-rows", "1:01:40.0")
    assert await tab.page.evaluate(AUDIT) == []
    assert await faults_of(tab) == []


@pytest.mark.parametrize("query", ["", "?lesson=counting"])
async def test_the_lessons_fit_every_window_and_pass_axe(server, visit, query):
    if not AXE.exists():
        missing("axe-core is absent: run npm ci in scripts/node")
    tab = await visit(f"{server.url}/learn{query}", has_touch=True, script=AXE.read_text())
    await tab["main:not([hidden])"].wait_for()
    assert await tab.page.evaluate(AUDIT) == []
    assert await faults_of(tab) == []
