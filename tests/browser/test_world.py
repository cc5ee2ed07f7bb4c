"""The world's page, dug as people dig it."""

import itertools
import re

import pytest
from playwright.async_api import expect

from tests.support.processes import Cosweep, Redis
from tests.support.waiting import eventually
from tests.support.worlds import in_reach, new_world, partly_cleared, plant, stored_world

pytestmark = pytest.mark.asyncio(loop_scope="session")

PHONE = {"viewport": {"width": 412, "height": 800}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    with Cosweep(tmp_path_factory.mktemp("world")) as server:
        yield server


@pytest.fixture
def nearest(large):
    """The cells within reach of a half-cleared world, nearest to the middle of the view first."""

    async def nearest(tab, *, mine):
        row, col = await tab.cell_in_the_middle()
        cells = in_reach(await stored_world(data=large.folder / "data"), mine=mine)
        return min(cells, key=lambda cell: abs(cell[0] - row) + abs(cell[1] - col))

    return nearest


@pytest.fixture
def arrive(large, enter):
    async def arrive(rest="", **options):
        if not getattr(large, "planted", False):
            large.planted = True
            await plant(partly_cleared(400, seats=12), data=large.folder / "data")
        tab = await enter(f"{large.url}/world{rest}", **options)
        if "overlay" not in rest:
            await expect(tab.page).to_have_url(re.compile(r"#\d+,\d+$"))
        return tab

    return arrive


async def test_a_visitor_lands_by_a_move_and_the_first_move_takes_a_seat_that_is_kept(
    arrive, nearest
):
    tab = await arrive()
    await expect(tab["body"]).to_have_attribute("data-role", "watcher")
    mine = await nearest(tab, mine=True)
    await tab.click(*mine, button="right")
    await tab.sees("#my-points", "1")
    name = await tab["#my-name"].inner_text()

    await tab.click(*mine, button="right")
    await tab.sees("#note", "Every flag here is true")
    assert await tab.moves() == [("flag", *mine)]

    place = await tab.cell_in_the_middle()
    await tab.page.reload()
    await tab.joined()
    await expect(tab["#my-name"]).to_have_text(name)
    assert await tab.cell_in_the_middle() == place

    await tab.click(*await nearest(tab, mine=False), button="right")
    await tab.sees("#note", "A mistake costs 5 points")
    await tab.sees("#my-points", "−4")


async def test_a_cell_out_of_reach_or_not_arrived_is_not_dug(arrive):
    tab = await arrive("#20,30")
    assert await tab.cell_in_the_middle() == (20, 30)
    await tab.click(20, 30)
    await tab.sees("#note", "Dig next to open ground: the lighter")
    async with tab.lagging():
        await tab.page.evaluate("location.hash = '#370,360'")
        await tab.click(370, 360)
        await tab.sees("#note", "has not arrived yet")
    assert await tab.moves() == []


async def test_a_return_tells_what_was_cleared_and_the_overlay_goes_where_people_dig(
    arrive, nearest
):
    away, digger = await arrive(), await arrive()
    url = away.page.url
    await away.page.goto("about:blank")
    await digger.sees("#details", " · ")
    before = await digger["#details"].inner_text()
    await digger.click(*await nearest(digger, mine=False))
    await expect(digger["#details"]).not_to_contain_text(before.split(" · ")[-2])
    await away.page.goto(url)
    await away.sees("#news", "cleared since your last visit")
    await away["#show-new"].click()
    await away.sees("#note", "Yellow land")

    overlay = await arrive("?overlay")
    await expect(overlay["#leaders li"]).to_have_count(5)
    dug = await digger.cell_in_the_middle()

    async def beside_the_digger():
        row, col = await overlay.cell_in_the_middle()
        return max(abs(row - dug[0]), abs(col - dug[1])) < 24

    await eventually(beside_the_digger)


async def test_three_browsers_on_two_servers_clear_a_world_though_one_server_dies(tmp_path, enter):
    pause = {"COSWEEP_WORLD_PAUSE_SECONDS": "4"}
    for name in "rab":
        (tmp_path / name).mkdir()
    with Redis(tmp_path / "r") as redis:
        await plant(new_world(20), redis_url=redis.url)
        with (
            Cosweep(tmp_path / "a", redis_url=redis.url, env=pause) as first,
            Cosweep(tmp_path / "b", redis_url=redis.url, env=pause) as second,
        ):
            room = {"viewport": {"width": 1000, "height": 720}}
            tabs = [await enter(f"{server.url}/world", **room) for server in (first, second)]
            tabs.append(phone := await enter(f"{first.url}/world", **PHONE))
            await phone.sees("#note", "There is a move to make")
            await phone["#zoom-fit"].click()
            for tab in tabs:
                tab.expect_error("WebSocket", "Failed to load")
                await tab.settled()
            views = [await tab.view() for tab in tabs]
            turns = itertools.cycle(zip(tabs, views, strict=True))
            for wave in range(60):
                if wave == 2:
                    second.kill()
                    await expect(tabs[1]["#offline"]).to_be_visible()
                    second.start()
                    await tabs[1].wake()
                    await tabs[1].joined()
                cells = in_reach(await stored_world(redis_url=redis.url), mine=False)
                if not cells:
                    break
                for (row, col), (tab, (x, y, side)) in zip(cells, turns, strict=False):
                    press = tab.page.touchscreen.tap if tab is phone else tab.page.mouse.click
                    await press(x + (col + 0.5) * side, y + (row + 0.5) * side)
            for tab in tabs:
                await tab.sees("#cleared-title", "World 1 is cleared!")
                await expect(tab["#cleared-leaders li"]).to_have_count(3)
                await expect(tab["#find"]).to_have_css("opacity", "0.5")
            for tab in tabs:
                await tab.sees("#title", "World 2")
                await tab.ends("ongoing")
                await expect(tab["#cleared"]).to_be_hidden()
            await tabs[0]["#past > summary"].click()
            await tabs[0].sees("#past-worlds", "World 1 · 20×20")
            await tabs[0].sees("#past-worlds", "3 diggers · 0 mistakes")
