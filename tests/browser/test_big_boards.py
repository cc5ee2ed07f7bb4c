"""Boards that do not fit the window."""

import re

import pytest
from playwright.async_api import expect

from cosweep.client import create
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

HUGE = {"rows": 1000, "cols": 1000, "mines": 110_000, "seed": 1, "lives": 1000}
LARGE = {"rows": 120, "cols": 120, "mines": 1200, "seed": 1, "lives": 1000}

COUNT_CELLS_DRAWN = """
    window.cellsDrawn = 0;
    const draw = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (image, ...rest) {
        const isTiles = this.canvas === document.querySelector("#board canvas");
        if (isTiles && image !== this.canvas) cellsDrawn++;
        draw.call(this, image, ...rest);
    };
"""


async def shows_what_the_server_has(tab, player):
    row, col = await tab.cell_in_the_middle()
    rows, cols = range(row - 5, row + 6), range(col - 8, col + 9)
    picture = ["".join(player.board[r, c] for c in cols) for r in rows]
    await tab.shows(*picture, top=rows[0], left=cols[0])


@pytest.mark.parametrize("density", [1, 1.5])
async def test_panning_and_zooming_keep_every_cell_crisp_and_true(server, enter, teammate, density):
    game = await create(server.url, **LARGE)
    tab = await enter(game.host_url, device_scale_factor=density)
    mole, mouse = await teammate(game.play_url), tab.page.mouse
    await mole.reveal(20, 20)
    await expect(tab["#progress"]).not_to_have_text("0%")
    await mouse.move(500, 400)
    await mouse.down()
    for spot in [(420, 380), (133, 171), (150, 200), (61, 149)]:
        await mouse.move(*spot)
        await tab.view()
    await mouse.up()
    assert await tab.cell_in_the_middle() > (10, 10)
    await shows_what_the_server_has(tab, mole)
    await tab.keys("-")
    await shows_what_the_server_has(tab, mole)
    assert await tab.moves() == []


async def test_only_cells_that_are_in_view_and_have_changed_are_drawn(server, enter, teammate):
    game = await create(server.url, **HUGE)
    tab = await enter(game.host_url, script=COUNT_CELLS_DRAWN)
    mole = await teammate(game.play_url)
    await tab.sees("#crew", "Mole")

    async def cells_drawn():
        await tab.view()
        return await tab.page.evaluate("[cellsDrawn, (cellsDrawn = 0)][0]")

    assert 0 < await cells_drawn() < 1000
    await mole.flag(900, 900)
    await mole.flag(2, 2)
    await tab.sees("#mines-left", "109,998")
    assert await cells_drawn() in (1, 2)  # the cell, and its owner

    before = await tab.view()
    await tab.hover(5, 5)
    await tab.page.mouse.wheel(0, 20)
    await eventually(lambda: _differs(tab, before))
    assert 0 < await cells_drawn() < 60


async def _differs(tab, view):
    return await tab.view() != view


async def test_the_minimap_leads_anywhere_and_labels_match_the_terminals(server, enter):
    tab = await enter((await create(server.url, **HUGE)).host_url)
    await tab[".minimap"].click()
    row, col = await tab.cell_in_the_middle()
    assert abs(row - 500) < 8
    assert abs(col - 500) < 8
    await tab["#board"].focus()
    await tab.keys("Home", "ArrowRight", *["Shift+ArrowRight"] * 3)
    await tab.sees("#spoken-cell", re.compile(r"^AF(49|50)\d: hidden"))
    await tab.keys("End")
    await tab.sees("#spoken-cell", re.compile(r"^ALL(49|50)\d: hidden"))


async def test_a_click_from_afar_zooms_in_instead_of_digging(server, enter):
    tab = await enter((await create(server.url, **LARGE)).host_url)
    await tab["#zoom-fit"].click()
    await tab.click(60, 60)
    assert (await tab.view())[2] == 32
    assert await tab.moves() == []


async def test_a_watcher_follows_a_player_until_they_take_the_view_back(server, enter, teammate):
    game = await create(server.url, **HUGE)
    mole, watcher = await teammate(game.play_url), await enter(game.watch_url)
    follow = watcher.button("Follow Mole")
    await follow.click()

    for cell in [(700, 300), (40, 900)]:
        await mole.point(*cell)

        async def is_near(cell=cell):
            row, col = await watcher.cell_in_the_middle()
            return (await watcher.view())[2] == 32 and abs(row - cell[0]) + abs(col - cell[1]) < 15

        await eventually(is_near)
    await watcher["#zoom-out"].click()
    await expect(follow).to_have_attribute("aria-pressed", "false")
