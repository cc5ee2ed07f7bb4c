"""What is drawn over the cells hides no number, is in view, and is true."""

import pytest
from playwright.async_api import expect

from cosweep.client import create
from tests.browser.boards import GUESS, OPENED, PROOF, SEAT_COLOURS, overlap
from tests.browser.chromium import PHONE
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Keeps the boxes of the name tags in the last frame, in cells: left, top, right, bottom.
WATCH_TAGS = """
    const context = CanvasRenderingContext2D.prototype;
    const {clearRect, drawImage} = context;
    const isTop = ({canvas}) => canvas === document.getElementById("board")?.lastElementChild;
    context.clearRect = function (...box) {
        if (isTop(this)) window.tags = [];
        clearRect.apply(this, box);
    };
    context.drawImage = function (image, left, top, ...rest) {
        if (isTop(this) && image.width !== image.height) {
            const [x, y, side] = this.canvas.parentNode.dataset.view.split(" ").map(Number);
            const box = [left - x, top - y, left + image.width - x, top + image.height - y];
            tags.push(box.map((length) => length / side));
        }
        drawImage.call(this, image, left, top, ...rest);
    };
"""
ALWAYS = """localStorage["cosweep:preferences"] = '{"nameTags": "always"}';"""
KEEP_CANVASES = """
    window.canvases = [];
    const create = document.createElement.bind(document);
    document.createElement = (tag) => {
        const made = create(tag);
        if (tag === "canvas") canvases.push(made);
        return made;
    };
"""


async def tags(tab):
    return await tab.page.evaluate("window.tags")


async def in_view(tab, row, col):
    """Whether the board itself is what one sees at the middle of a cell."""
    at = "([x, y]) => document.elementFromPoint(x, y)?.parentNode.id === 'board'"
    return await tab.page.evaluate(at, await tab.spot(row, col))


async def test_names_on_one_frontier_cover_no_number_and_no_other_name(game, enter, teammate):
    tab = await enter(game.host_url, script=WATCH_TAGS + ALWAYS)
    crew = [await teammate(game.play_url, f"Player {n}") for n in range(5)]
    await crew[0].reveal(0, 0)
    await tab.shows(*OPENED)
    for player, cell in zip(crew, [(1, 4), (0, 4), (2, 4), (3, 5), (4, 0)], strict=True):
        await player.point(*cell)
    await tab.page.wait_for_function("() => tags.length >= 4")

    boxes = await tags(tab)
    numbers = [
        (col, row, col + 1, row + 1)
        for row, line in enumerate(OPENED)
        for col, symbol in enumerate(line)
        if symbol not in "#0"
    ]
    for place, box in enumerate(boxes):
        assert not any(overlap(box, other) for other in numbers + boxes[:place])


async def test_a_name_goes_after_a_moment_and_returns_when_pointed_at(game, enter, teammate):
    tab = await enter(game.host_url, script=WATCH_TAGS)
    await (await teammate(game.play_url)).point(2, 2)
    await eventually(lambda: tab.marked(2, 2, SEAT_COLOURS[2]))
    await tab.page.wait_for_function("() => tags.length === 0")
    assert await tab.marked(2, 2, SEAT_COLOURS[2])
    await tab.hover(2, 2)
    assert len(await eventually(lambda: tags(tab))) == 1


async def test_an_exploded_mine_wears_its_players_colour(game, host, teammate):
    await (await teammate(game.play_url)).reveal(0, 4)
    await host.ends("lost")
    assert await host.drawn([0], [4]) == [[["X", 2]]]


@pytest.mark.parametrize("cell", [(15, 29), (2, 20)])
async def test_a_phone_goes_to_a_teammates_first_opening(server, enter, teammate, cell):
    game = await create(server.url, rows=16, cols=30, mines=170, seed=1)
    tab = await enter(game.host_url, **PHONE)
    assert not await in_view(tab, *cell)
    await (await teammate(game.play_url)).reveal(*cell)
    await eventually(lambda: in_view(tab, *cell))
    await tab.page.reload()
    await tab.joined()
    await eventually(lambda: in_view(tab, *cell))


async def test_a_hint_is_brought_into_view_with_its_proof(server, enter, teammate):
    rows = ["." * 60] * 38 + ["." * 57 + "*..", "." * 57 + "*.*"]
    game = await create(server.url, layout="\n".join(rows))
    tab = await enter(game.host_url, **PHONE)
    await tab.tap(0, 0)
    await expect(tab["#progress"]).to_have_text("99%")
    await tab["#hint"].tap()
    await tab.sees("#note", "BF39 is a mine")
    for cell in [(38, 57), (37, 57)]:
        await eventually(lambda cell=cell: in_view(tab, *cell))
    assert await tab.marked(37, 57, PROOF)


async def test_show_me_brings_a_far_proof_onto_a_phones_screen(server, visit, teammate):
    rows = ["." * 60] * 38 + ["." * 57 + "*..", "." * 57 + "*.*"]
    game = await create(server.url, layout="\n".join(rows))
    mole = await teammate(game.host_url)
    await mole.reveal(0, 0)
    await mole.reveal(38, 57)
    tab = await visit(f"{game.watch_url}/rounds/1", **PHONE)
    await tab["#board[data-view]"].wait_for()
    await tab["#board"].press("+")
    await tab.button("Show me").tap()
    await eventually(lambda: in_view(tab, 38, 57))
    assert (await tab.view())[2] >= 16


async def test_a_guess_is_withdrawn_once_a_teammate_opens_a_cell(server, enter, teammate):
    game = await create(server.url, layout="....\n.*..\n....\n..**")
    tab, mole = await enter(game.host_url), await teammate(game.play_url)
    await mole.reveal(0, 0)
    await tab.shows("1###")
    await tab["#hint"].click()
    await tab["#note[data-kind=explanation]"].wait_for()
    cells = [(row, col) for row in range(4) for col in range(4)]
    [guess] = [cell for cell in cells if await tab.marked(*cell, GUESS)]
    await mole.reveal(*((0, 1) if guess != (0, 1) else (1, 0)))
    await expect(tab["#note[data-kind=explanation]"]).to_have_count(0)
    assert not await tab.marked(*guess, GUESS)


async def test_a_lost_canvas_takes_no_click_and_is_painted_again(game, enter):
    tab = await enter(game.host_url, script=KEEP_CANVASES)
    await tab.click(0, 0)
    await tab.shows(*OPENED)
    tell = "(name) => canvases.slice().forEach((c) => c.dispatchEvent(new Event(name)))"
    await tab.page.evaluate("canvases.forEach((canvas) => canvas.getContext('2d').reset())")
    await tab.page.evaluate(tell, "contextlost")
    await tab.click(1, 4)
    await tab.page.evaluate(tell, "contextrestored")
    await tab.shows(*OPENED)
    assert await tab.moves() == [("reveal", 0, 0)]
