"""Keyboards, screen readers, contrast and motion."""

import pytest
from playwright.async_api import expect

from cosweep.client import create
from tests.browser.boards import FRESH, LAYOUT, OPENED, opened_with
from tests.browser.chromium import DESKTOP, PHONE
from tests.support.needs import ROOT, missing
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

AXE = ROOT / "scripts" / "node" / "node_modules" / "axe-core" / "axe.min.js"
AUDIT = """async () => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const options = {runOnly: tags, resultTypes: ["violations"], preload: false};
    const {violations} = await axe.run(options);
    return violations.flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html}`));
}"""

# For each number on each player's tint: the colour of its ground, and that of its stroke.
NUMBER_COLOURS = """async () => {
    const load = (path) => $modules.exports[`js/draw/${path}.js`];
    const [{Sprites}, {palette}] = await Promise.all(["sprites", "palette"].map(load));
    const sprites = new Sprites(60, palette());
    return [0, 1, 2, 3, 4, 5, 6, 7, 8].flatMap((player) => [..."12345678"].map((number) => {
        const pen = sprites.get(number.charCodeAt(0), player).getContext("2d");
        const pixels = new Uint32Array(pen.getImageData(0, 0, 58, 58).data.buffer);
        const commonest = [...Map.groupBy(pixels, (pixel) => pixel).values()]
            .sort((a, b) => b.length - a.length);
        return commonest.slice(0, 2).map(([pixel]) => [0, 8, 16].map((at) => pixel >> at & 255));
    }));
}"""


def luminance(colour):
    shares = [channel / 255 for channel in colour]
    linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(pair):
    darker, lighter = sorted(map(luminance, pair))
    return (lighter + 0.05) / (darker + 0.05)


async def test_a_whole_round_by_keyboard_with_each_cell_spoken(game, enter):
    tab = await enter(game.play_url)
    await tab.keys("ArrowUp", "ArrowLeft", "Space")
    await tab.shows(*OPENED)
    await tab.sees("#spoken-cell", "A1: clear. 21 cells opened.")
    await tab.keys("ArrowDown", "ArrowDown", *["ArrowRight"] * 4)
    await tab.sees("#spoken-cell", "E3: hidden")
    await tab.keys("f")
    await tab.sees("#spoken-cell", "E3: flagged by")
    await tab.keys("Enter", "ArrowLeft")
    await tab.sees("#spoken-cell", "D3: 1 mine nearby")
    await tab.keys("C")
    await tab.shows(*opened_with(E2="2", E3="F"))

    await tab.keys("?")
    await tab.sees("dialog[open]", "How to play")
    await tab.keys("Escape")
    await expect(tab["#board"]).to_be_focused()
    await tab.keys("PageUp", "ArrowRight", "Enter")
    await tab.sees("#spoken-outcome", "Boom")
    await tab.keys("n")
    await tab.shows(*FRESH)


async def test_teammates_moves_are_summed_up_for_a_screen_reader(game, enter, teammate):
    tab, mole = await enter(game.host_url), await teammate(game.play_url)
    await tab.page.evaluate(
        "() => { window.timers = []; setTimeout = (act, ms) => timers.push([act, ms]); }"
    )
    await mole.reveal(0, 0)
    await mole.flag(2, 4)
    await mole.flag(0, 4)
    await mole.reveal(1, 4)
    await tab.shows(*opened_with(E1="F", E2="2", E3="F"))
    assert await tab["#spoken-team"].text_content() == ""
    await tab.page.evaluate("timers.filter(([, ms]) => ms === 5000).forEach(([act]) => act())")
    await tab.sees("#spoken-team", "Moves by Mole. 22 cells opened. 2 flags set. 4 safe cells")


async def test_numbers_meet_wcag_aa_in_both_themes(server, visit):
    tab = await visit(server.url)
    for theme in ("light", "dark"):
        await expect(tab["html"]).to_have_attribute("data-theme", theme)
        assert min(map(contrast, await tab.page.evaluate(NUMBER_COLOURS))) >= 4.5
        await tab["#theme"].click()


async def test_a_chosen_theme_repaints_the_board_and_is_remembered(host):
    await host["#theme"].click()
    await host.shows(*OPENED)
    await host.page.reload()
    await expect(host["html"]).to_have_attribute("data-theme", "dark")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
async def test_tiles_sink_only_where_motion_is_welcome(game, enter, motion, moves):
    note_fading = """
        const draw = CanvasRenderingContext2D.prototype.drawImage;
        CanvasRenderingContext2D.prototype.drawImage = function (...details) {
            window.scaled ||= this.canvas.parentNode?.id === "board" && details.length === 5;
            draw.apply(this, details);
        };
        // Time stands still, so that no machine is too slow to catch the motion.
        const frame = requestAnimationFrame;
        performance.now = () => 0;
        requestAnimationFrame = (paint) => frame(() => paint(0));
    """
    tab = await enter(game.host_url, reduced_motion=motion, script=note_fading)
    await tab.click(0, 0)
    await tab.shows(*OPENED)
    assert await tab.page.evaluate("window.scaled") is moves


@pytest.mark.parametrize(
    ("screen", "theme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"]
)
async def test_axe_finds_no_violation_on_any_page(server, visit, teammate, screen, theme):
    if not AXE.exists():
        missing("axe-core is absent: run npm ci in scripts/node")
    game = await create(server.url, layout=LAYOUT, lives=2, public=True)
    tab = await visit(game.host_url, color_scheme=theme, script=AXE.read_text(), **screen)

    async def audit():
        assert await tab.page.evaluate(AUDIT) == []

    await tab.joined()
    mole = await teammate(game.play_url)
    await mole.reveal(0, 0)
    await audit()
    for dialog in ("invite", "setup", "help"):
        if not await tab[f"#open-{dialog}"].is_visible():
            await tab["#open-side"].click()
        await tab[f"#open-{dialog}"].click()
        # It may load on first use, and is worded in the frame in which it first shows.
        await tab["dialog:modal"].wait_for()
        await tab.view()
        await audit()
        await tab.keys("Escape")
    await mole.reveal(0, 4)
    await mole.reveal(4, 5)
    await eventually(lambda: tab["#note[data-kind=explanation]"].count())
    await audit()

    await tab.page.goto(f"{game.watch_url}/rounds/1")
    await tab["#hits li"].first.wait_for()
    await audit()
    await tab.page.goto(f"{server.url}/g/{'a' * len(game.id)}")
    await tab["#notice h1"].wait_for()
    await audit()
    await tab.page.goto(server.url)
    await tab["summary"].click()
    await tab["#set-layout"].fill("Garden,,\n,,\nx,,\n,,x")
    await tab["#set-stun"].fill("61")
    await tab["#start"].click()
    await tab["[aria-invalid]"].wait_for()
    await tab["#lobby a"].first.wait_for()
    await audit()
